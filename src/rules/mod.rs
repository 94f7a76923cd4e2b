//! A game's rules over a collection.

mod judge;
mod wording;

pub use judge::judge;
pub use wording::{Paragraph, RuleBook, departures};
