//! A file and all that it uses: typed cards, decks and matches, with names resolved.

mod card;
mod choose;
mod deck;
mod fields;
mod gather;
mod links;
mod load;
mod loose;
mod model;
mod names;
mod ownership;
mod repeat;
mod request;
mod subject;
mod translate;

pub use card::kind_of;
pub use choose::BUILTIN;
#[cfg(test)]
pub use gather::Gathered;
pub use gather::gather;
pub use load::Item;
pub use loose::LooseNames;
pub use model::{Card, Collection, Deck, DeckEntry, Match, Power};
pub use ownership::Ownership;
pub use request::{DeckColumn, Request};
pub use subject::{DeckSubject, MatchSubject};
