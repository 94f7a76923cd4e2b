//! One change to a card or a deck, as people and programs are told of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::import::CellEdit;
use crate::source::FileId;
use crate::syntax::TextEdit;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS), ts(rename = "CardChange"))]
pub struct Change {
    pub card: String,
    /// The power that changes, if one does.
    pub power: Option<String>,
    /// Such as `hearts`, `effect`, `uses` or `cost`. It is `card` where a deck swaps one card for another.
    pub field: String,
    /// Null if the field is new.
    pub from: Option<Printed>,
    pub to: Printed,
    /// The decks in which it changes.
    pub decks: Vec<String>,
    /// The file that is edited.
    pub file: String,
    /// The change in words, such as "attack 3 -> 4".
    pub text: String,
    /// The card's index in the collection.
    #[serde(skip)]
    #[cfg_attr(feature = "app", ts(skip))]
    pub index: usize,
    /// That of the card which takes its place.
    #[serde(skip)]
    #[cfg_attr(feature = "app", ts(skip))]
    pub replacement: Option<usize>,
    #[serde(skip)]
    #[cfg_attr(feature = "app", ts(skip))]
    pub(super) patch: Patch,
}

/// The value of a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS), ts(rename = "FieldValue"))]
#[serde(untagged)]
pub enum Printed {
    Number(i32),
    Words(String),
}

/// What a change does to the text of one source.
#[derive(Clone, Debug, Default)]
pub struct Patch {
    pub file: FileId,
    pub edits: Vec<TextEdit>,
    /// For a cell of a spreadsheet that was empty.
    pub fill: Option<CellEdit>,
}

impl Change {
    /// Whether both change one card in the same decks.
    pub fn goes_with(&self, other: &Self) -> bool {
        (self.index, &self.decks) == (other.index, &other.decks)
    }
}

/// A change is the same even if it was worked out from an earlier text.
impl PartialEq for Change {
    fn eq(&self, other: &Self) -> bool {
        self.card == other.card
            && self.text == other.text
            && (self.decks.iter()).any(|deck| other.decks.contains(deck))
    }
}

/// The `field` of a change in which a deck swaps a card.
pub const SWAP: &str = "card";

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Words(words) => words.fmt(f),
        }
    }
}
