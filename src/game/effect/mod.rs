//! What a power does: the table of effects, its parser, its checks and its printed wording.

mod builder;
mod clause;
mod condition;
mod forms;
mod guess;
mod kinds;
mod phrase;
mod script;
#[cfg(test)]
mod tests;
mod wording;

pub use builder::{CHANCES, Values};
pub use forms::{FORMS, Form, Part, Slot, catalog};
pub use kinds::{Action, Amount, Chance, Effect, Modifier, Stat, Stats, Target, Timing, Trigger};
pub use phrase::{MOST, trigger};
pub use script::{Script, read};
