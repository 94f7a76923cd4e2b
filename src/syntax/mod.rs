//! Text to tree, with recovery; and the formatter.

mod expression;
mod format;
mod hint;
mod marks;
mod parse;
mod quantity;
mod split;
mod tree;

pub use expression::{Argument, Formula, FormulaKind, Operator, Piece};
pub use format::format;
pub use parse::parse;
pub use quantity::{Quantity, Unit};
pub use tree::{Block, Entry, Field, Listing, Name, Value, ValueKind, Word, canonical, name_key};

/// Whether this is one word of the language, and so can be a key.
pub fn is_word(text: &str) -> bool {
    use pest::Parser;
    grammar::Grammar::parse(grammar::Rule::word, text).is_ok_and(|word| word.as_str() == text)
}

/// The bytes of each top-level item in a file, broken ones included.
pub fn items(text: &str) -> Vec<std::ops::Range<usize>> {
    split::Outline::new(text, crate::limits::PIECES)
        .into_iter()
        .flatten()
        .collect()
}

/// Whether a text starts with a sound item, and has a block.
pub fn starts_as_cards(text: &str) -> bool {
    let first = || {
        let bytes = split::Outline::new(text, crate::limits::PIECES)?.next()?;
        Some(parse(text.get(bytes)?, Default::default(), 0))
    };
    text.contains('{') && first().is_some_and(|parsed| parsed.diagnostics.is_empty())
}

/// The parser that pest writes from `grammar/cards.pest`.
mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/cards.pest"]
    pub struct Grammar;
}
