//! One layout for card files.
//!
//! The author chooses which entries share a line, and where a blank line stands. Indents, spaces,
//! commas and braces are the formatter's. Words and phrases stay as typed.

use std::ops::Range;

use super::lines::{INDENT, is_space, line_break, slice, with_newlines};
use super::string::dedent;
use super::{Block, Entry, Field, Listing, ValueKind, parse};
use crate::source::{FileId, Span};

/// Formats a file that has no syntax error, and keeps its kind of line end.
pub fn format(original: &str) -> Option<String> {
    let text = with_newlines(original);
    let parsed = parse(&text, FileId::default(), 0);
    if !parsed.diagnostics.is_empty() {
        return None;
    }
    let mut writer = Writer {
        text: &text,
        comments: parsed.comments.iter().rev().map(|it| it.range()).collect(),
        ..Writer::default()
    };
    parsed.blocks.iter().for_each(|block| writer.item(block));
    writer.comments_before(text.len());
    if !writer.out.is_empty() {
        writer.out.push('\n');
    }
    Some(writer.out.replace('\n', line_break(original)))
}

#[derive(Default)]
struct Writer<'a> {
    text: &'a str,
    /// Those not yet written, the next one last.
    comments: Vec<Range<usize>>,
    out: String,
    /// How much of `text` has been written.
    done: usize,
    depth: usize,
    /// Entries on one line stand two spaces apart, since their values have commas of their own.
    wide_gaps: bool,
    /// The next line gets a blank line before it.
    apart: bool,
    ends_in_comment: bool,
}

impl<'a> Writer<'a> {
    fn typed(&self, span: Span) -> &'a str {
        slice(self.text, span.range())
    }

    /// The line ends between what has been written and `at`.
    fn breaks_before(&self, at: usize) -> usize {
        self.text
            .get(self.done..at)
            .map_or(0, |gap| gap.matches('\n').count())
    }

    /// Starts a line for what stands at `at`.
    fn new_line(&mut self, at: usize) {
        let opens = self.out.ends_with('{') && !self.ends_in_comment;
        let blank = std::mem::take(&mut self.apart) || (self.breaks_before(at) > 1 && !opens);
        if !self.out.is_empty() {
            self.out += if blank { "\n\n" } else { "\n" };
        }
        self.out += &INDENT.repeat(self.depth);
        self.ends_in_comment = false;
    }

    fn comments_before(&mut self, at: usize) {
        while let Some(bytes) = self.comments.pop_if(|bytes| bytes.start < at) {
            if self.out.is_empty() || self.ends_in_comment || self.breaks_before(bytes.start) > 0 {
                self.new_line(bytes.start);
            } else {
                self.out.push(' ');
            }
            self.out += self.text.get(bytes.clone()).unwrap_or_default().trim_end();
            (self.done, self.ends_in_comment) = (self.done.max(bytes.end), true);
        }
    }

    fn item(&mut self, block: &Block) {
        let start = block.whole.range().start;
        self.wide_gaps = ["layout", "part"].contains(&block.keyword());
        let tall = self.is_tall(block);
        // A comment right above an item stays with it.
        let has_comment_above = (self.comments.iter().rev())
            .take_while(|bytes| bytes.start < start)
            .any(|bytes| self.breaks_before(bytes.start) > 0 || self.done == 0);
        self.comments_before(start);
        self.apart |= tall && !has_comment_above;
        self.new_line(start);
        self.block(block);
        self.apart = tall;
    }

    /// Whether a block takes several lines: it did as typed, or it holds a comment or a block.
    fn is_tall(&self, block: &Block) -> bool {
        let Some(body) = block.body else {
            return false;
        };
        let whole = block.whole.range();
        let has_comment = (self.comments.iter().rev())
            .take_while(|at| at.start < whole.end)
            .any(|at| at.start > whole.start);
        let typed_tall = !block.entries.is_empty() && self.typed(body).contains('\n');
        has_comment || typed_tall || block.blocks().next().is_some()
    }

    fn block(&mut self, block: &Block) {
        let tall = self.is_tall(block);
        self.head(block);
        let Some(body) = block.body.map(Span::range) else {
            return;
        };
        self.out += " {";
        self.depth += 1;
        self.comments_before(body.start);
        self.done = body.start;
        let mut last: Option<&Entry> = None;
        for entry in &block.entries {
            let start = entry.whole().range().start;
            self.comments_before(start);
            match (last.filter(|_| self.breaks_before(start) == 0), entry) {
                (Some(Entry::Field(_)), Entry::Field(_)) if self.wide_gaps => self.out += "  ",
                // After a field and a comma, a name in quotes would be read as one more value.
                (Some(Entry::Field(_) | Entry::Listing(_)), Entry::Field(_))
                | (Some(Entry::Listing(_)), Entry::Listing(_)) => self.out += ", ",
                _ if tall => self.new_line(start),
                _ => self.out.push(' '),
            }
            match entry {
                Entry::Field(field) => self.field(field),
                Entry::Listing(listing) => self.listing(listing),
                Entry::Block(inner) => self.block(inner),
            }
            last = Some(entry);
        }
        self.comments_before(body.end);
        self.depth -= 1;
        self.done = body.end;
        if tall {
            self.new_line(body.end);
        } else {
            self.out.push(' ');
        }
        self.out.push('}');
        self.done = block.whole.range().end;
    }

    fn head(&mut self, block: &Block) {
        self.done = block.span.range().end;
        let words = block
            .words
            .iter()
            .map(|word| self.typed(word.span).to_owned());
        let name = block.name.iter().map(|name| self.string(name.span));
        self.out += &words.chain(name).collect::<Vec<String>>().join(" ");
        for (index, subject) in block.subjects.iter().enumerate() {
            let words = self.typed(subject.span).split(is_space);
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            self.out += if index == 0 { " on " } else { ", " };
            self.out += &words.join(" ");
        }
    }

    fn field(&mut self, field: &Field) {
        self.out += self.typed(field.key.span);
        self.done = field.key.span.range().end;
        for (index, value) in field.values.iter().enumerate() {
            let bytes = value.span.range();
            self.out.push(if index == 0 { ':' } else { ',' });
            let below = self.breaks_before(bytes.start) > 0;
            self.depth += usize::from(below);
            self.comments_before(bytes.start);
            if below {
                self.new_line(bytes.start);
            } else {
                self.out.push(' ');
            }
            match value.kind {
                ValueKind::Text => self.out += &self.string(value.span),
                _ => self.out += &value.text,
            }
            self.depth -= usize::from(below);
            // Comments inside a phrase have been written with it.
            while self.comments.pop_if(|it| it.start < bytes.end).is_some() {}
            self.done = bytes.end;
        }
    }

    fn listing(&mut self, listing: &Listing) {
        self.done = listing.name.span.range().end;
        if let Some((_, count)) = listing.count {
            self.out += &format!("{} x ", self.typed(count));
        }
        self.out += &self.string(listing.name.span);
    }

    /// A string as it is to be written.
    fn string(&self, span: Span) -> String {
        let typed = self.typed(span);
        let between = |open: &str, close: &str| typed.strip_prefix(open)?.strip_suffix(close);
        let is_plain = |inner: &&str| !inner.contains('"') && !inner.ends_with('\\');
        let has_own_lines = |inner: &&str| {
            inner.starts_with('\n')
                && inner.trim_end_matches(is_space).ends_with('\n')
                && !inner.trim().is_empty()
        };
        if let Some(inner) = between("“", "”").filter(is_plain) {
            return format!("\"{inner}\"");
        }
        let Some(inner) = between("\"\"\"", "\"\"\"").filter(has_own_lines) else {
            return typed.to_owned();
        };
        let indent = INDENT.repeat(self.depth);
        let line = |line: &str| match line {
            "" => "\n".to_owned(),
            _ => format!("{indent}{INDENT}{line}\n"),
        };
        let lines: String = dedent(inner).split('\n').map(line).collect();
        format!("\"\"\"\n{lines}{indent}\"\"\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_commas_and_braces_get_one_layout() {
        let typed = "game x\nCard  “A” // first\n{\n\thearts : 4   attack:3,\n\n\n\tflavor: \"\"\"\n\t\t\tHi\n\t\"\"\" } deck \"D\"{3X\"A\",\"B\",}\n\n\n// end";
        let formatted = "game x\n\nCard \"A\" { // first\n  hearts: 4, attack: 3\n\n  flavor: \"\"\"\n    Hi\n  \"\"\"\n}\n\ndeck \"D\" { 3 x \"A\", \"B\" }\n\n// end\n";
        assert_eq!(format(typed).unwrap(), formatted);
    }

    #[test]
    fn line_ends_stay() {
        assert_eq!(format("a {\r\nb: 1 }").unwrap(), "a {\r\n  b: 1\r\n}\r\n");
    }
}
