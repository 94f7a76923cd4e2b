//! A card file's text together with its tree, for an editor.

use std::fmt;
use std::ops::Range;

use super::lines::slice;
use super::parse::Parsed;
use super::reparse::reparse;
use super::splice::Splicer;
use super::{Block, Entry, parse};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};

/// New text for some bytes of the old.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub range: Range<usize>,
    pub text: String,
}

impl TextEdit {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { range, text }
    }
}

/// The text after the edits, whose ranges all count in the old text and may come in any order. An
/// edit is left out if it overlaps an earlier one, or does not fit the text.
pub fn apply(text: &str, edits: &[TextEdit]) -> String {
    let (mut new, mut done) = (String::with_capacity(text.len()), 0);
    for TextEdit { range, text: part } in in_order(edits) {
        if let Some((kept, _)) = text.get(done..range.start).zip(text.get(range.clone())) {
            new.extend([kept, part.as_str()]);
            done = range.end;
        }
    }
    new + slice(text, done..text.len())
}

fn in_order(edits: &[TextEdit]) -> Vec<&TextEdit> {
    let mut sorted: Vec<&TextEdit> = edits.iter().collect();
    sorted.sort_by_key(|edit| (edit.range.start, edit.range.end));
    sorted
}

/// Why an edit was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditError {
    NoSuchBlock,
    BadKey,
    BadValue,
    BadWords,
    BadBlock,
    BadRange,
    /// The text around the place would be read in another way afterwards.
    Unsound,
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuchBlock => "that is no longer in the file",
            Self::BadKey => "a field's name must be one word that starts with a letter",
            Self::BadValue => "that cannot be the value of a field",
            Self::BadWords => "a kind must be plain words that start with a letter",
            Self::BadBlock => "that text is not one whole card, deck or other block",
            Self::BadRange => "the text has changed since that was worked out",
            Self::Unsound => "the text near this has a mistake that must be fixed first",
        })
    }
}

impl std::error::Error for EditError {}

/// A text and its tree, which edits keep in step.
///
/// A *path* leads to a block: each number is an index into [`Block::blocks`], and the empty path is
/// the file.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    root: Block,
    comments: Vec<Span>,
    diagnostics: Vec<Diagnostic>,
    pieces: usize,
}

impl Document {
    pub fn new(text: String) -> Self {
        Self::in_file(text, FileId::default())
    }

    /// A document whose spans name this file.
    pub fn in_file(text: String, file: FileId) -> Self {
        let parsed = parse(&text, file, 0);
        Self::of_parsed(text, file, parsed)
    }

    fn with(&self, edits: &[TextEdit]) -> Self {
        let text = apply(&self.text, edits);
        match reparse(self, edits) {
            Some(parsed) => Self::of_parsed(text, self.file(), parsed),
            None => Self::in_file(text, self.file()),
        }
    }

    fn of_parsed(text: String, file: FileId, parsed: Parsed) -> Self {
        let whole = Span::new(file, 0..text.len());
        let entry = |block: Block| Entry::Block(Box::new(block));
        Self {
            text,
            root: Block {
                entries: parsed.blocks.into_iter().map(entry).collect(),
                whole,
                body: Some(whole),
                ..Block::default()
            },
            comments: parsed.comments,
            diagnostics: parsed.diagnostics,
            pieces: parsed.pieces,
        }
    }

    pub fn file(&self) -> FileId {
        self.root.whole.file
    }

    /// What [`parse`] gave for its text.
    pub fn parsed(&self) -> Parsed {
        Parsed {
            blocks: self.root.blocks().cloned().collect(),
            comments: self.comments.clone(),
            diagnostics: self.diagnostics.clone(),
            pieces: self.pieces,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn into_text(self) -> String {
        self.text
    }

    /// The file as a block, whose entries are the top-level items.
    pub fn root(&self) -> &Block {
        &self.root
    }

    pub fn comments(&self) -> &[Span] {
        &self.comments
    }

    /// How many syntax errors it has.
    pub fn mistakes(&self) -> usize {
        self.diagnostics.len()
    }

    pub fn block(&self, path: &[usize]) -> Option<&Block> {
        // The file holds nothing but blocks, and may hold very many.
        let (item, inner) = match path.split_first() {
            Some((&first, inner)) => match self.root.entries.get(first)? {
                Entry::Block(item) => (&**item, inner),
                _ => return None,
            },
            None => (&self.root, path),
        };
        (inner.iter()).try_fold(item, |block, &index| block.blocks().nth(index))
    }

    /// The innermost block that holds a byte.
    pub fn path_at(&self, offset: usize) -> Vec<usize> {
        let holds = |(_, inner): &(usize, &Block)| inner.whole.range().contains(&offset);
        let item = (self.root.entries).partition_point(|item| item.whole().range().end <= offset);
        let mut path = Vec::new();
        let mut next = Some(item).zip(self.block(&[item])).filter(holds);
        while let Some((index, block)) = next {
            path.push(index);
            next = block.blocks().enumerate().find(holds);
        }
        path
    }

    pub fn block_text(&self, path: &[usize]) -> Option<&str> {
        self.text.get(self.block(path)?.whole.range())
    }

    /// A block's text, with the comments right above it and beside its end.
    pub fn commented_text(&self, path: &[usize]) -> Option<&str> {
        self.text
            .get(Splicer(self).with_comments(self.block(path)?))
    }

    /// Makes any edits that fit the text and do not overlap.
    pub fn replace(&mut self, edits: &[TextEdit]) -> Result<(), EditError> {
        let mut done = 0;
        for TextEdit { range, .. } in in_order(edits) {
            if range.start < done || self.text.get(range.clone()).is_none() {
                return Err(EditError::BadRange);
            }
            done = range.end;
        }
        *self = self.with(edits);
        Ok(())
    }

    /// The document after some edits, if all that they do not touch is still read in the same way,
    /// and they bring no more than `new_mistakes` syntax errors.
    pub(super) fn edited(
        &self,
        edits: &[TextEdit],
        new_mistakes: usize,
    ) -> Result<Self, EditError> {
        let new = self.with(edits);
        let moved = |bytes: Range<usize>| {
            let mut start = bytes.start;
            for TextEdit { range, text } in edits {
                if range.end <= bytes.start {
                    start = start + text.len() - range.len();
                } else if range.start < bytes.end {
                    return None;
                }
            }
            Some(start)
        };
        let (mut before, mut after) = (Vec::new(), Vec::new());
        outline(&self.root, 0, &mut before);
        outline(&new.root, 0, &mut after);
        let is_kept = |(bytes, depth): &(Range<usize>, usize)| {
            moved(bytes.clone()).is_none_or(|start| {
                let found = after.get(after.partition_point(|(it, _)| it.start < start));
                // An edit right at its end may add to it, as a name does to a head.
                let grows = edits.iter().any(|edit| edit.range.start == bytes.end);
                let shifts = edits
                    .iter()
                    .any(|edit| edit.range == (bytes.start..bytes.start));
                shifts
                    || found.is_some_and(|(it, at)| {
                        it.start == start && at == depth && (grows || it.len() == bytes.len())
                    })
            })
        };
        match new.mistakes() <= self.mistakes() + new_mistakes && before.iter().all(is_kept) {
            true => Ok(new),
            false => Err(EditError::Unsound),
        }
    }
}

/// The bytes and the depth of each field, listing and head, in the order of the text.
fn outline(block: &Block, depth: usize, found: &mut Vec<(Range<usize>, usize)>) {
    for entry in &block.entries {
        match entry {
            Entry::Block(inner) => {
                found.push((inner.span.range(), depth));
                outline(inner, depth + 1, found);
            }
            _ => found.push((entry.whole().range(), depth)),
        }
    }
}
