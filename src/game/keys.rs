//! Reads blocks whose keys the language itself fixes, such as a rule or an element.

use super::{FieldType, Value};
use crate::diagnostic::words::{quoted, shortened};
use crate::diagnostic::{Code, Diagnostic, nearest, suggestion};
use crate::source::Span;
use crate::syntax::{self, Block, Entry, Field, Listing, Name};

/// What a block may hold.
pub struct Shape<'a> {
    /// The block in words: "a rule".
    pub what: &'a str,
    pub keys: &'a [&'a str],
    /// The first words of the blocks that may stand inside it.
    pub blocks: &'a [&'a str],
}

impl Shape<'_> {
    /// Reports every entry that does not belong, and every key that is given twice.
    pub fn check(&self, block: &Block, diagnostics: &mut Vec<Diagnostic>) {
        let mut seen: Vec<&str> = Vec::new();
        for entry in &block.entries {
            diagnostics.extend(match entry {
                Entry::Field(field) if !self.keys.contains(&field.key.text.as_str()) => {
                    Some(unknown_field(field, self.what, self.keys.iter().copied()))
                }
                Entry::Field(field) if seen.contains(&field.key.text.as_str()) => {
                    Some(duplicate_field(field))
                }
                Entry::Field(field) => {
                    seen.push(&field.key.text);
                    None
                }
                Entry::Block(inner) if self.blocks.contains(&inner.keyword()) => None,
                Entry::Block(inner) => {
                    Some(unknown_block(inner, self.what, self.blocks.iter().copied()))
                }
                Entry::Listing(listing) => Some(stray_listing(listing, self.what)),
            });
        }
    }

    /// The field with this key. Its lack is reported, unless a slip for it has been.
    pub fn require<'b>(
        &self,
        block: &'b Block,
        key: &str,
        example: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<&'b Field> {
        let slip = |field: &Field| nearest(&field.key.text, self.keys.iter().copied()) == Some(key);
        if !block.broken
            && block.field(key).is_none()
            && !block.fields().any(slip)
            && !block.has_listing()
        {
            let diagnostic =
                Diagnostic::error(Code::MissingField, format!("{} needs `{key}`", self.what));
            diagnostics.push(
                diagnostic
                    .at(block.span)
                    .help(format!("add `{key}: {example}`")),
            );
        }
        block.field(key)
    }
}

/// The value of a key as a type, or `Missing`, or `Broken` once its mistake is reported.
pub fn value(block: &Block, key: &str, of: &FieldType, diagnostics: &mut Vec<Diagnostic>) -> Value {
    block.field(key).map_or(Value::Missing, |field| {
        of.read_or_report(field, diagnostics)
    })
}

/// The text of a key.
pub fn text(block: &Block, key: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<String> {
    value(block, key, &FieldType::Text, diagnostics)
        .as_str()
        .map(str::to_owned)
}

/// The only value of a field.
pub fn single(field: &Field) -> Result<&syntax::Value, Diagnostic> {
    match field.values.as_slice() {
        [only] => Ok(only),
        all => Err(Diagnostic::error(
            Code::WrongType,
            format!(
                "`{}` takes one value, but has {}",
                shortened(&field.key.text),
                all.len()
            ),
        )
        .at(field.span())
        .help("take out the comma and what follows it")),
    }
}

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
    .help(suggestion(&field.key.text, known))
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
    .help(suggestion(&words, known))
}

pub fn stray_listing(listing: &Listing, what: &str) -> Diagnostic {
    Diagnostic::error(
        Code::Syntax,
        format!("{} stands alone in {what}", quoted(&listing.name.text)),
    )
    .at(listing.name.span)
    .help("put a word and a colon before it, such as `text:`; only a deck lists names")
}
