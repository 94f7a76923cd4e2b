//! The errors that any block can have: an unknown or repeated key, a missing name, a stray entry.

use crate::diagnostic::words::{quoted, shortened};
use crate::diagnostic::{Code, Diagnostic};
pub use crate::expr::single;
use crate::source::Span;
use crate::syntax::{Block, Field, Listing, Name};

/// The name in a block's head. Its lack is reported.
pub fn name<'b>(block: &'b Block, diagnostics: &mut Vec<Diagnostic>) -> Option<&'b Name> {
    let name = block.name.as_ref().filter(|name| !name.text.is_empty());
    if name.is_none() && !block.broken {
        let word = shortened(block.keyword());
        let diagnostic = Diagnostic::error(Code::MissingField, format!("this {word} has no name"));
        diagnostics.push(
            diagnostic
                .at(block.span)
                .help(format!("write its name in quotes: {word} \"Name\" {{ … }}")),
        );
    }
    name
}

pub fn unknown_field<'a, I>(field: &Field, what: &str, known: I) -> Diagnostic
where
    I: IntoIterator<Item = &'a str> + Clone,
{
    Diagnostic::error(
        Code::UnknownField,
        format!("{what} has no `{}`", shortened(&field.key.text)),
    )
    .at(field.key.span)
    .suggest(&field.key.text, known)
}

pub fn duplicate_field(field: &Field) -> Diagnostic {
    Diagnostic::error(
        Code::DuplicateField,
        format!("`{}` is given twice", shortened(&field.key.text)),
    )
    .at(field.key.span)
    .help("keep one of the two")
}

pub fn duplicate_name(what: &str, name: &str, at: Span, other_place: &str) -> Diagnostic {
    Diagnostic::error(
        Code::DuplicateName,
        format!(
            "there is already {what} called {}, on {other_place}",
            quoted(name)
        ),
    )
    .at(at)
    .help("give one of the two another name")
}

pub fn unknown_block<'a, I>(block: &Block, what: &str, known: I) -> Diagnostic
where
    I: IntoIterator<Item = &'a str> + Clone,
{
    let words = block
        .words_from(0)
        .map(|word| word.text)
        .unwrap_or_default();
    Diagnostic::error(
        Code::UnknownKind,
        format!("`{}` cannot stand inside {what}", shortened(&words)),
    )
    .at(block.span)
    .suggest(&words, known)
}

pub fn stray_listing(listing: &Listing, what: &str) -> Diagnostic {
    Diagnostic::error(
        Code::Syntax,
        format!("{} stands alone in {what}", quoted(&listing.name.text)),
    )
    .at(listing.name.span)
    .help("put a word and a colon before it, such as `text:`; only a deck lists names")
}
