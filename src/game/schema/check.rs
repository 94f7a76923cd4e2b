//! Checks a block against its schema, and reads its values.

use super::{BlockSchema, Key, Property};
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::game::Value;
use crate::game::keys::{duplicate_field, stray_listing, unknown_block, unknown_field};
use crate::syntax::{Block, Entry, Field};

impl BlockSchema {
    /// Reports every entry that does not belong, and every key that is given twice.
    pub fn check(&self, block: &Block, diagnostics: &mut Vec<Diagnostic>) {
        self.check_with(block, &[], diagnostics);
    }

    /// The same for a block that also takes the keys in `extra`.
    pub fn check_with(&self, block: &Block, extra: &[&str], diagnostics: &mut Vec<Diagnostic>) {
        let mut known = extra.to_vec();
        known.extend(self.keys().map(|key| key.name));
        let mut seen: Vec<&str> = Vec::new();
        for entry in &block.entries {
            diagnostics.extend(match entry {
                Entry::Field(field) if !self.open && !known.contains(&field.key.text.as_str()) => {
                    Some(unknown_field(field, self.what, known.iter().copied()))
                }
                Entry::Field(field) if seen.contains(&field.key.text.as_str()) => {
                    Some(duplicate_field(field))
                }
                Entry::Field(field) => {
                    seen.push(&field.key.text);
                    None
                }
                Entry::Block(inner) if self.block(inner).is_some() => None,
                Entry::Block(inner) => {
                    let keywords = self.blocks.iter().map(|schema| schema.keyword());
                    Some(unknown_block(inner, self.what, keywords))
                }
                Entry::Listing(listing) => Some(stray_listing(listing, self.what)),
            });
        }
    }

    /// The field with this key. If it is missing, that is an error, unless the block has another
    /// mistake that probably hides it, such as a misspelt key.
    pub fn require<'b>(
        &self,
        block: &'b Block,
        key: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<&'b Field> {
        let is_misspelt =
            |field: &Field| nearest(&field.key.text, self.keys().map(|key| key.name)) == Some(key);
        if !block.may_hide_field() && block.field(key).is_none() && !block.fields().any(is_misspelt)
        {
            let example = self.key(key).and_then(|key| key.example);
            diagnostics.push(
                Diagnostic::error(Code::MissingField, format!("{} needs `{key}`", self.what))
                    .at(block.span)
                    .help(format!("add `{key}: {}`", example.unwrap_or("10mm, 20mm"))),
            );
        }
        block.field(key)
    }

    /// The keys of which an element needs one before `key` has an effect, or none if it has one.
    pub fn lacking(&self, block: &Block, key: &Key) -> Vec<&'static Key> {
        let is_needed = |other: &&Key| other.sets.iter().any(|it| key.needs.contains(it));
        let needed = self.keys().filter(is_needed);
        // A shape with no fill has a black line.
        let has_line = matches!(self.words, "rect" | "ellipse" | "line" | "path")
            && block.field("fill").is_none();
        let is_met = (has_line && key.needs.contains(&Property::Stroke))
            || needed
                .clone()
                .any(|other| block.field(other.name).is_some());
        needed.filter(|other| !is_met && !other.alias).collect()
    }

    /// A key's value: `Missing` if it is left out, and `Broken` once its mistake is reported.
    pub fn value(&self, block: &Block, key: &str, diagnostics: &mut Vec<Diagnostic>) -> Value {
        match self.key(key).zip(block.field(key)) {
            Some((key, field)) => key.of.field_type().read_or_report(field, diagnostics),
            None => Value::Missing,
        }
    }
}
