//! Text to tree, with recovery from mistakes; edits of the text; and the formatter.

mod cache;
mod document;
mod edit;
mod expression;
mod format;
mod hint;
mod lines;
mod mistake;
mod parse;
mod quantity;
mod reader;
mod reparse;
mod splice;
mod string;
#[cfg(test)]
mod tests;
mod token;
mod tree;

pub use cache::DocumentCache;
pub use document::{Document, EditError, TextEdit, apply};
pub use expression::{Argument, Formula, FormulaKind, Operator, Piece};
pub use format::format;
pub use lines::{line_break, with_newlines};
pub use parse::parse;
pub use quantity::{Quantity, Unit};
pub use string::{literal, quote};
pub use token::{Cursor, TokenKind, tokens};
pub use tree::{
    Block, Entry, Field, Listing, Name, Value, ValueKind, Word, canonical, name_key, twin_key,
    unaccented,
};

/// Whether this is one word of the language, and so can be a key.
pub fn is_word(text: &str) -> bool {
    use pest::Parser;
    grammar::Grammar::parse(grammar::Rule::word, text).is_ok_and(|word| word.as_str() == text)
}

/// The bytes of each top-level item in a file, broken ones included.
pub fn items(text: &str) -> Vec<std::ops::Range<usize>> {
    let blocks = parse(text, Default::default(), 0).blocks;
    blocks.iter().map(|block| block.whole.range()).collect()
}

/// Whether a text starts with a sound item, and has a block.
pub fn starts_as_cards(text: &str) -> bool {
    let start = text.get(..text.floor_char_boundary(1 << 20));
    let parsed = parse(start.unwrap_or_default(), Default::default(), 0);
    let is_sound = |first: &Block| {
        let mut mistakes = parsed.diagnostics.iter().filter_map(|it| it.span);
        mistakes.all(|span| span.range().start >= first.whole.range().end)
    };
    text.contains('{') && parsed.blocks.first().is_some_and(is_sound)
}

/// The parser that pest writes from `grammar/cards.pest`.
mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/cards.pest"]
    pub struct Grammar;
}
