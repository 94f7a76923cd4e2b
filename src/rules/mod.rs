//! A game's rules over a collection.

mod check;
mod wording;

pub use check::check_rules;
pub use wording::{RuleBook, Section, Topic, departures, says, words};
