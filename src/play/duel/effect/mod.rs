//! Costs and effects: their types, checks and wording.

mod clause;
mod condition;
pub mod cost;
mod kinds;
mod phrase;
mod script;
#[cfg(test)]
mod tests;
mod wording;

pub use kinds::{Amount, Chance, Deed, Effect, Modifier, Stat, Stats, Target, Timing, Trigger};
pub use phrase::MOST;
pub use script::{Script, read};
