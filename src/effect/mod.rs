//! Costs and effects: their types, checks and wording.

pub mod cost;

use crate::diagnostic::Diagnostic;
use crate::game::{Game, Record};
use crate::syntax::Block;

/// What a power does, in a form that the program can play.
#[derive(Clone, Debug)]
pub struct Script(String);

impl Script {
    /// The text to print on a power that has none of its own.
    pub fn wording(&self) -> String {
        self.0.clone()
    }
}

/// Reads the `effect` lines of a power's block, and their companions. The records hold the card's
/// and the power's other fields, already typed. It is called for every power whose kind can have
/// an effect, and gives `None` for one with no effect or with a mistake.
pub fn read(
    block: &Block,
    _game: &Game,
    _card: &Record,
    _power: &Record,
    _problems: &mut Vec<Diagnostic>,
) -> Option<Script> {
    Some(Script(block.field("effect")?.typed()))
}
