//! A file's text as a browser's editor holds it: with `\n` line ends, counted in UTF-16 units.

use super::model::TextRange;
use crate::source::{Source, Span};
use crate::syntax::with_newlines;

/// The text with this at the end of each line.
pub fn with_line_end(text: &str, line_end: &str) -> String {
    with_newlines(text).replace('\n', line_end)
}

/// Turns the byte offsets of one source into the editor's.
pub struct Offsets<'a> {
    source: &'a Source,
    /// The editor's offset of each line.
    lines: Vec<usize>,
}

impl<'a> Offsets<'a> {
    pub fn new(source: &'a Source) -> Self {
        let mut lines = vec![0];
        for line in source.lines() {
            lines.push(lines.last().unwrap_or(&0) + units(line) + 1);
        }
        Self { source, lines }
    }

    pub fn range(&self, span: Span) -> TextRange {
        TextRange {
            from: self.offset(span.range().start),
            to: self.offset(span.range().end),
        }
    }

    fn offset(&self, byte: usize) -> usize {
        let (number, line) = self.source.line(byte);
        let before = self.source.text.get(line.start..byte.min(line.end));
        let start = self.lines.get(number - 1).unwrap_or(&0);
        start + units(before.unwrap_or_default())
    }
}

fn units(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}
