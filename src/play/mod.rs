//! Plays the games: an engine for each, bots, statistics, and games with people.

pub mod balance;
mod bots;
mod bouts;
pub mod duel;
mod engine;
mod lineup;
mod march;
mod pairing;
#[cfg(test)]
pub mod random_decks;
mod report;
mod round_robin;
mod scene;
mod simulate;
mod table;
#[cfg(test)]
mod tests;
mod verdict;

pub use bots::Skill;
pub use duel::Mode;
pub use lineup::{Lineups, MatchRequest, named_decks};
pub use pairing::Pairing;
pub use report::{Picture, amount, html};
pub use round_robin::Apart;
pub use scene::{Area, Choice, Measure, Pile, Scene, SeenCard, SeenStat, Verb};
pub use simulate::{Figures, Options, Tally, tally};
pub use table::{Players, Table, Turn};
pub use verdict::{Rank, Spoiler, Verdict, ranking};
