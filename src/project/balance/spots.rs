//! Finds the bytes that hold a value, in a card file or in a spreadsheet's text.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::change::Patch;
use crate::game::{Game, Record, title_case};
use crate::import::CellEdit;
use crate::source::{CellPlace, FileId, Grid, Sources};
use crate::syntax::{Block, Document, TextEdit, ValueKind};

/// The user's sources.
pub struct Texts<'a> {
    sources: &'a Sources,
    documents: FxHashMap<FileId, Document>,
}

impl<'a> Texts<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let own = sources
            .iter()
            .filter(|(_, it)| it.grid.is_none() && !it.address.is_builtin());
        let documents = own.map(|(file, it)| (file, Document::in_file(it.text.clone(), file)));
        Self {
            sources,
            documents: documents.collect(),
        }
    }

    pub fn slice(&self, file: FileId, bytes: &Range<usize>) -> &'a str {
        let source = self.sources.get(file);
        source
            .and_then(|it| it.text.get(bytes.clone()))
            .unwrap_or_default()
    }

    /// Whether a card has a row or a block of its own.
    pub fn is_written(&self, card: &Record) -> bool {
        self.grid(card).is_some() || self.block(card).is_some_and(|(_, path, _)| path.len() == 1)
    }

    /// The bytes of a field's whole value, if it is given.
    pub fn value(&self, record: &Record, game: &Game, field: &str) -> Option<Range<usize>> {
        let place = record.place(game.field_id(field)?);
        let bytes = place.filter(|place| *place != record.span)?.range();
        match self.grid(record) {
            Some(grid) => Some(self.cell(record.span.file, grid, bytes.start)?.1),
            None => Some(bytes),
        }
    }

    /// The same for a field that may be given several times. Quotes around a line are left out.
    pub fn lines(&self, record: &Record, game: &Game, field: &str) -> Vec<Range<usize>> {
        let Some((.., block)) = self.block(record) else {
            return Vec::from_iter(self.value(record, game, field));
        };
        let fields = block.fields().filter(|it| it.key.text == field);
        let bytes = |value: &crate::syntax::Value| {
            let whole = value.span.range();
            let inner = self.slice(record.span.file, &whole).find(&value.text);
            let inner = inner.filter(|_| value.kind == ValueKind::Text);
            inner.map_or(whole.clone(), |at| {
                whole.start + at..whole.start + at + value.text.len()
            })
        };
        fields.flat_map(|it| &it.values).map(bytes).collect()
    }

    /// The words before a power's name.
    pub fn words(&self, power: &Record) -> Option<Range<usize>> {
        Some(self.block(power)?.2.words_from(0)?.span.range())
    }

    /// The name by which a deck lists a card, with its quotes.
    pub fn listing(&self, deck: &Record, name: &str) -> Option<Range<usize>> {
        let listing = self
            .block(deck)?
            .2
            .listings()
            .find(|it| it.name.text == name);
        Some(listing?.name.span.range())
    }

    /// Gives a power a field that it lacks.
    pub fn new_field(&self, power: &Record, game: &Game, field: &str, text: &str) -> Option<Patch> {
        let mut patch = Patch {
            file: power.span.file,
            ..Patch::default()
        };
        let Some(grid) = self.grid(power) else {
            let (old, path, _) = self.block(power)?;
            let mut new = old.clone();
            new.set_field(&path, field, text).ok()?;
            patch.edits.push(insertion(old.text(), new.text())?);
            return Some(patch);
        };
        // Beside "Ability 2 Effect", its column is "Ability 2 Uses".
        let (effect, _) = self.cell(patch.file, grid, self.value(power, game, "effect")?.start)?;
        let above = grid
            .cells
            .iter()
            .filter(|it| it.column == effect.column && it.row < effect.row);
        patch.fill = above.rev().find_map(|cell| {
            let header = self.slice(
                patch.file,
                &self.cell(patch.file, grid, cell.offset as usize)?.1,
            );
            let at = header.to_ascii_lowercase().find("effect")?;
            let (before, after) = (&header[..at], &header[at + "effect".len()..]);
            Some(CellEdit::Fill {
                row: effect.row,
                headers: cell.row,
                header: [before, &title_case(field), after].concat(),
                text: text.to_owned(),
            })
        });
        patch.fill.is_some().then_some(patch)
    }

    fn grid(&self, record: &Record) -> Option<&'a Grid> {
        self.sources.get(record.span.file)?.grid.as_ref()
    }

    /// The cell that holds a byte, and all its bytes.
    fn cell(&self, file: FileId, grid: &Grid, at: usize) -> Option<(CellPlace, Range<usize>)> {
        let next = grid
            .cells
            .partition_point(|cell| cell.offset as usize <= at);
        let (cell, text) = (
            *grid.cells.get(next.checked_sub(1)?)?,
            &self.sources.get(file)?.text,
        );
        let end = grid
            .cells
            .get(next)
            .map_or(text.len(), |it| it.offset as usize);
        let start = cell.offset as usize;
        let shown = text
            .get(start..end)?
            .trim_end_matches([' ', '|', '…', '\n']);
        Some((cell, start..start + shown.len()))
    }

    fn block(&self, record: &Record) -> Option<(&Document, Vec<usize>, &Block)> {
        let document = self.documents.get(&record.span.file)?;
        let path = document.path_at(record.span.range().start);
        let block = document.block(&path).filter(|it| it.span == record.span)?;
        Some((document, path, block))
    }
}

/// The one insertion that makes `new` of `old`.
fn insertion(old: &str, new: &str) -> Option<TextEdit> {
    let same = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b);
    let at = old.floor_char_boundary(same.count());
    let added = new.get(at..)?.strip_suffix(old.get(at..)?)?;
    Some(TextEdit::new(at..at, added))
}

/// The numbers in a text that stand alone, with their bytes. Those in quotes belong to a name.
pub fn numbers(text: &str) -> impl Iterator<Item = (Range<usize>, i32)> {
    let words = text.split_inclusive(|it: char| !it.is_alphanumeric());
    let (mut at, mut is_quoted) = (0, false);
    words.filter_map(move |piece| {
        let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
        let number = word
            .parse()
            .ok()
            .filter(|it| !is_quoted && (1..1_000_000).contains(it));
        let found = number.map(|number| (at..at + word.len(), number));
        is_quoted ^= piece.ends_with(['"', '“', '”']);
        at += piece.len();
        found
    })
}

/// A text that starts with a number, with "heart" or "turn" after it in the right plural.
pub fn agreed(text: &str) -> String {
    let Some((number, rest)) = text.split_once(' ') else {
        return text.to_owned();
    };
    let (noun, rest) = rest.split_at(
        rest.find(|it: char| !it.is_alphabetic())
            .unwrap_or(rest.len()),
    );
    match noun.trim_end_matches('s') {
        noun @ ("heart" | "turn") if number == "1" => format!("1 {noun}{rest}"),
        noun @ ("heart" | "turn") => format!("{number} {noun}s{rest}"),
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_numbers_that_stand_alone_are_amounts() {
        let text = "make 2 \"Slime 3\" with 1d6 or +4 attack, 0 or 50%";
        let found = Vec::from_iter(numbers(text).map(|(bytes, number)| (&text[bytes], number)));
        assert_eq!(found, [("2", 2), ("4", 4), ("50", 50)]);
    }

    #[test]
    fn a_noun_follows_its_number() {
        assert_eq!(agreed("1 hearts, 2 attack"), "1 heart, 2 attack");
        assert_eq!(agreed("2 turn"), "2 turns");
        assert_eq!(agreed("2 defense"), "2 defense");
    }
}
