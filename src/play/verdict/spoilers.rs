//! The cards that will spoil an evening.

use serde::{Deserialize, Serialize};

use super::Strength;
use crate::play::report::amount;
use crate::play::simulate::Figures;

/// A spoiler is surely this many times as strong as the best card of a typical other deck,
const OVER_THE_BEST: f64 = 1.5;
/// and this many times as strong as a typical card, which counts as 6 at least.
const OVER_THE_TYPICAL: f64 = 3.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
pub struct Spoiler {
    pub card: String,
    pub deck: String,
    /// Its index among the collection's cards.
    pub index: usize,
    /// Why, to follow its name: "is worth 80 hearts, and a typical card 6".
    pub reason: String,
}

/// `cards` starts with the strongest.
pub fn find(cards: &[Strength], unit: &str, pairings: &[Figures]) -> Vec<Spoiler> {
    let median = |cards: &[&Strength]| cards.get(cards.len() / 2).map(|card| card.value);
    let typical = median(&Vec::from_iter(cards)).unwrap_or(0.0);
    let mut best: Vec<&Strength> = Vec::new();
    for card in cards {
        if best.iter().all(|known| known.deck != card.deck) {
            best.push(card);
        }
    }
    let reason = |card: &Strength| {
        let rivals = Vec::from_iter(best.iter().copied().filter(|it| it.deck != card.deck));
        let stands_out = median(&rivals).is_some_and(|rival| card.low > OVER_THE_BEST * rival)
            && card.low > OVER_THE_TYPICAL * typical.max(6.0);
        let own = || pairings.iter().filter(|it| it.decks.contains(&card.deck));
        let is_its_own = |power: &String| power.starts_with(&format!("{}: ", card.card));
        let safe = own().filter(|it| it.study.unharmable.contains(&card.card));
        if own().any(|it| it.endless.iter().any(is_its_own)) {
            Some("has a power that goes on without end".to_owned())
        } else if stands_out {
            Some(format!(
                "is worth {} {unit}, and a typical card {typical:.0}",
                amount(card)
            ))
        } else {
            match (safe.count(), own().count()) {
                (0, _) => None,
                (safe, all) if safe == all => Some("cannot be harmed by any enemy card".to_owned()),
                (1, _) => Some("cannot be harmed by one of the other decks".to_owned()),
                (safe, _) => Some(format!("cannot be harmed by {safe} of the other decks")),
            }
        }
    };
    let spoiler = |card: &Strength| {
        Some(Spoiler {
            reason: reason(card)?,
            card: card.card.clone(),
            deck: card.deck.clone(),
            index: card.index,
        })
    };
    cards.iter().filter_map(spoiler).collect()
}
