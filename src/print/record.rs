//! The print record, `NAME.printed`: how each card looked when it was last printed, for `--changed`.
//!
//! Users keep these files, so every later version must read them, and must compute the same
//! [`Look`] for a card that looks the same. `scene/fingerprint.rs` says what that rules out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A new optional key needs no new version. If this is ever raised, version 1 must still be read.
const VERSION: u32 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// By name. In some games, several cards have one name.
    cards: BTreeMap<String, Vec<Look>>,
}

/// The fingerprints of a card's faces as printed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Look {
    front: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    back: Option<String>,
}

impl Look {
    /// `scale` is the printer correction: a card printed at another scale counts as changed.
    pub fn new(front: u128, back: Option<u128>, scale: (f32, f32)) -> Self {
        let seed = u64::from(scale.0.to_bits()) << 32 | u64::from(scale.1.to_bits());
        let short = |face: u128| {
            format!(
                "{:016x}",
                xxhash_rust::xxh3::xxh3_64_with_seed(&face.to_le_bytes(), seed)
            )
        };
        Self {
            front: short(front),
            back: back.map(short),
        }
    }
}

impl Record {
    /// The error finishes the sentence "The record …".
    pub fn read(bytes: &[u8]) -> Result<Self, &'static str> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        const DAMAGED: &str = "is damaged";
        match serde_json::from_slice(bytes) {
            Ok(Head { version: VERSION }) => serde_json::from_slice(bytes).map_err(|_| DAMAGED),
            Ok(_) => Err("was written by another version of deckpress"),
            Err(_) => Err(DAMAGED),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// Whether a card of this name was printed with this look. Backs are compared only if `look` has one.
    pub(super) fn holds(&self, name: &str, look: &Look) -> bool {
        let same = |printed: &Look| {
            printed.front == look.front && (look.back.is_none() || printed.back == look.back)
        };
        self.cards
            .get(name)
            .is_some_and(|looks| looks.iter().any(same))
    }

    /// This record, updated with the cards just printed. Other cards keep their entries.
    pub(super) fn after<'a>(mut self, printed: impl Iterator<Item = (&'a str, Look)>) -> Self {
        let mut cards: BTreeMap<String, Vec<Look>> = BTreeMap::new();
        for (name, look) in printed {
            cards.entry(name.to_owned()).or_default().push(look);
        }
        self.cards.append(&mut cards);
        Self {
            version: VERSION,
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_knows_the_last_look_of_each_card() {
        let look = |front, back| Look::new(front, back, (1.0, 1.0));
        let first =
            Record::default().after([("A", look(1, Some(9))), ("B", look(2, None))].into_iter());
        let bytes = first.after([("B", look(3, None))].into_iter()).to_bytes();
        let record = Record::read(&bytes).unwrap();
        assert!(
            record.holds("A", &look(1, None))
                && record.holds("A", &look(1, Some(9)))
                && record.holds("B", &look(3, None))
        );
        assert!(!record.holds("A", &look(1, Some(8))) && !record.holds("B", &look(2, None)));
        assert!(!record.holds("A", &Look::new(1, None, (1.0, 1.02))));
    }

    #[test]
    fn a_record_of_another_version_is_not_read() {
        assert!(
            Record::read(br#"{"version": 2, "cards": 7}"#)
                .unwrap_err()
                .contains("version")
        );
        assert_eq!(
            Record::read(br#"{"version": 1, "cards": 7}"#).unwrap_err(),
            "is damaged"
        );
    }
}
