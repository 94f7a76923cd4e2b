//! Text to tree, with recovery; and the formatter.

mod expression;
mod hint;
mod marks;
mod parse;
mod quantity;
mod split;
mod tree;

pub use expression::{Argument, Formula, FormulaKind, Operator, Piece};
pub use parse::{Parsed, parse};
pub use quantity::{Quantity, Unit};
pub use tree::{Block, Entry, Field, Listing, Name, Value, ValueKind, Word, canonical, name_key};

/// The parser that pest writes from `grammar/cards.pest`.
mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/cards.pest"]
    pub struct Grammar;
}
