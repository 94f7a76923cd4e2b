//! What a power does: the table of effects, its parser, its checks and its printed wording.

mod affixes;
mod amount;
mod block;
mod builder;
mod checks;
mod clause;
mod companions;
mod condition;
mod forms;
mod guess;
mod idle;
mod kinds;
mod line;
mod mistakes;
mod nouns;
mod numbers;
mod pattern;
mod phrase;
mod script;
mod stats;
mod target;
mod terms;
#[cfg(test)]
mod tests;
mod trigger;
mod warnings;
mod wording;
mod words;

pub use amount::{Amount, Check, Gauge, Measure, Relation, Share};
pub use builder::{CHANCES, Menus, Values};
pub use companions::{is_cost, trigger};
pub use forms::{FORMS, Form, catalog};
pub use idle::{Holder, Surroundings};
pub use kinds::{Action, Blueprint, Chance, Effect, Modifier, Object, Piece, Scale, Throw, Until};
pub use pattern::{Part, Slot};
pub use script::{Script, read};
pub use stats::{Stat, Stats};
pub use target::{Area, Name, Pick, Quality, Side, Target, Test, Who};
pub use trigger::{Timing, Trigger};
pub use words::MOST;
