//! A game's rules over a collection.

mod judge;
mod wording;

pub use judge::judge;
pub use wording::{RuleBook, departures};
