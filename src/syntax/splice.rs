//! Where new text goes and how much old text goes away, so that a file keeps its style.

use std::ops::Range;

use super::lines::{
    INDENT, indent_before, indent_of_line, is_line_break, is_separator, is_space, line_break,
    line_start, rest_of_line, slice, with_newlines,
};
use super::{Block, Document, Entry, TextEdit};
use crate::source::Span;

/// A block's text without the indent that it had where it was copied from.
pub fn outdented(text: &str) -> String {
    let text = with_newlines(text);
    let mut lines = text.trim().split('\n');
    let first = lines.next().unwrap_or_default();
    let indent = |line: &str| line.chars().take_while(|&c| is_space(c)).count();
    let filled = lines.clone().filter(|line| !line.trim().is_empty());
    let shared = filled.map(indent).min().unwrap_or(0);
    let rest = lines.map(|line| format!("\n{}", line.chars().skip(shared).collect::<String>()));
    rest.fold(first.to_owned(), |all, line| all + &line)
}

#[derive(Clone, Copy)]
pub struct Splicer<'a>(pub &'a Document);

impl<'a> Splicer<'a> {
    fn text(self) -> &'a str {
        self.0.text()
    }

    fn is_tall(self, span: Span) -> bool {
        slice(self.text(), span.range()).contains(is_line_break)
    }

    /// `text` with the file's line breaks, and `indent` before each line but the first.
    fn with_indent(self, text: &str, indent: &str) -> String {
        let text = with_newlines(text);
        let lines = text.split('\n').enumerate().map(|(index, line)| {
            let indent = if index == 0 || line.is_empty() {
                ""
            } else {
                indent
            };
            [indent, line].concat()
        });
        lines.collect::<Vec<String>>().join(line_break(self.text()))
    }

    /// `text` as it is to be written on the line that holds `at`.
    pub fn indented(self, text: &str, at: usize) -> String {
        self.with_indent(text, indent_of_line(self.text(), at))
    }

    fn new_line(self, indent: &str) -> String {
        [line_break(self.text()), indent].concat()
    }

    /// The indent of a block's entries: that of the last to start a line, or one more level.
    fn inner_indent(self, block: &Block) -> String {
        let own = |entry: &Entry| indent_before(self.text(), entry.whole().range().start);
        if let Some(indent) = block.entries.iter().rev().find_map(own) {
            return indent.to_owned();
        }
        if std::ptr::eq(block, self.0.root()) {
            return String::new();
        }
        let mut indents = self
            .0
            .root()
            .blocks()
            .flat_map(|it| &it.entries)
            .filter_map(own);
        let level = indents.find(|indent| !indent.is_empty()).unwrap_or(INDENT);
        [indent_of_line(self.text(), block.span.range().start), level].concat()
    }

    fn comments(self, bytes: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let all = self.0.comments().iter().map(|comment| comment.range());
        all.filter(move |comment| bytes.contains(&comment.start))
    }

    pub fn has_comment(self, bytes: Range<usize>) -> bool {
        self.comments(bytes).next().is_some()
    }

    /// The comments in some bytes that are to be replaced, each with a new line after it.
    pub fn comments_in(self, bytes: Range<usize>) -> String {
        let new_line = self.new_line(indent_of_line(self.text(), bytes.start));
        let line = |comment: Range<usize>| [slice(self.text(), comment), &new_line].concat();
        self.comments(bytes).map(line).collect()
    }

    /// A block's bytes, with the comment lines right above it and the comment beside its end.
    pub fn with_comments(self, block: &Block) -> Range<usize> {
        let (text, mut bytes) = (self.text(), block.whole.range());
        if indent_before(text, bytes.start).is_none() {
            return bytes;
        }
        for comment in self.0.comments().iter().rev().map(|it| it.range()) {
            if comment.start >= bytes.end {
                if slice(text, bytes.end..comment.start).chars().all(is_space) {
                    bytes.end = comment.end;
                }
            } else if comment.end <= bytes.start {
                let gap = slice(text, comment.end..bytes.start).trim_matches(is_space);
                if gap != line_break(text) || indent_before(text, comment.start).is_none() {
                    break;
                }
                bytes.start = comment.start;
            }
        }
        bytes
    }

    /// The end of the line that holds `at`, if only commas and a comment come before that.
    fn free_line_end(self, at: usize) -> Option<usize> {
        let rest = rest_of_line(self.text(), at);
        let more = rest.trim_start_matches(|c| is_separator(c) || c == ';');
        (more.is_empty() || more.starts_with("//") || more.starts_with("# "))
            .then_some(at + rest.len())
    }

    /// Adds a field or a listing after the entry at `after`, or else at the start of the block.
    pub fn insert_entry(self, block: &Block, after: Option<Span>, entry: &str) -> Vec<TextEdit> {
        let text = self.text();
        let inline = self.indented(entry, block.span.range().start);
        let Some(body) = block.body else {
            return vec![TextEdit::new(
                block.whole.end().range(),
                format!(" {{ {inline} }}"),
            )];
        };
        let anchor = after.map_or(body.start(), Span::end).range();
        let edit = if self.is_tall(body) {
            let indent = match after.and_then(|it| indent_before(text, it.range().start)) {
                Some(indent) => indent.to_owned(),
                None => self.inner_indent(block),
            };
            let line = self.new_line(&indent) + &self.with_indent(entry, &indent);
            match self.free_line_end(anchor.end) {
                Some(end) if rest_of_line(text, anchor.end).starts_with(',') => {
                    TextEdit::new(end..end, line + ",")
                }
                Some(end) => TextEdit::new(end..end, line),
                None if after.is_some() => TextEdit::new(anchor, format!(", {inline}")),
                None => TextEdit::new(anchor, format!(" {inline},")),
            }
        } else if after.is_some() {
            let mut gaps = block.entries.array_windows().map(|[first, second]| {
                slice(
                    text,
                    first.whole().range().end..second.whole().range().start,
                )
            });
            let uses_spaces = gaps.next_back().is_some_and(|gap| gap == "  ")
                && !entry.starts_with(|c: char| !c.is_alphabetic());
            TextEdit::new(
                anchor,
                [if uses_spaces { "  " } else { ", " }, &inline].concat(),
            )
        } else if slice(text, body.range()).chars().all(is_separator) {
            TextEdit::new(body.range(), format!(" {inline} "))
        } else {
            TextEdit::new(anchor, format!(" {inline},"))
        };
        vec![edit]
    }

    /// Adds a block on lines of its own, before the block at `index` or after all entries.
    pub fn insert_block(self, parent: &Block, index: usize, block: &str) -> Vec<TextEdit> {
        let (text, is_file) = (self.text(), std::ptr::eq(parent, self.0.root()));
        let indent = self.inner_indent(parent);
        let (new_line, lines) = (self.new_line(&indent), self.with_indent(block, &indent));
        let last_line = self.new_line(indent_of_line(text, parent.span.range().start));
        let Some(body) = parent.body else {
            let all = format!(" {{{new_line}{lines}{last_line}}}");
            return vec![TextEdit::new(parent.whole.end().range(), all)];
        };
        let next = parent.blocks().nth(index);
        let is_before = |entry: &&Entry| next.is_none_or(|next| entry.whole() < next.whole);
        let previous = parent.entries.iter().rfind(is_before).map(Entry::whole);
        let neighbour = next.or_else(|| parent.blocks().last());
        let is_apart = match neighbour {
            _ if is_file && block.contains('\n') => true,
            Some(it) if is_file && (self.is_tall(it.whole) || it.body.is_none()) => true,
            Some(it) => self.follows_blank_line(self.with_comments(it).start),
            None => is_file,
        };
        let blank = if is_apart { line_break(text) } else { "" };
        if is_file && previous.is_none() {
            let edit = match next.map(|next| self.with_comments(next).start) {
                Some(at) => TextEdit::new(at..at, [&lines, blank, &new_line].concat()),
                None => {
                    let end = text.trim_end().len();
                    let gap = if end == 0 {
                        String::new()
                    } else {
                        new_line.repeat(2)
                    };
                    TextEdit::new(end..text.len(), [gap, lines, new_line].concat())
                }
            };
            return vec![edit];
        }
        let mut edits = Vec::new();
        let (typed, body) = (slice(text, body.range()), body.range());
        let anchor = previous.map_or(body.start, |it| it.range().end);
        // A block of one line is opened up first.
        if !is_file && previous.is_some() && !typed.contains(is_line_break) {
            let first = body.end - typed.trim_start_matches(is_separator).len();
            edits.push(TextEdit::new(body.start..first, &new_line));
        }
        let blank = if previous.is_some() { blank } else { "" };
        let added = [blank, &new_line, &lines].concat();
        edits.push(match self.free_line_end(anchor) {
            Some(end) => TextEdit::new(end..end, added),
            None => {
                let rest = rest_of_line(text, anchor);
                let end = anchor + rest.len() - rest.trim_start_matches(is_separator).len();
                let after = if end == body.end {
                    &last_line
                } else {
                    &new_line
                };
                TextEdit::new(anchor..end, added + after)
            }
        });
        edits
    }

    fn follows_blank_line(self, at: usize) -> bool {
        let before = slice(self.text(), 0..at);
        let gap = slice(before, before.trim_end().len()..at);
        with_newlines(gap).matches('\n').count() > 1
    }

    /// Removes an entry with its comma, or with its lines if it has them to itself.
    pub fn remove(self, bytes: Range<usize>) -> TextEdit {
        let text = self.text();
        let before = slice(text, 0..bytes.start).trim_end_matches(is_separator);
        let after = slice(text, bytes.end..text.len()).trim_start_matches(is_separator);
        let starts_line = before.is_empty() || before.ends_with(is_line_break);
        let ends_line = after.is_empty() || after.starts_with(is_line_break);
        let range = if starts_line && ends_line {
            // Of the gaps above and below it, the larger stays; beside a brace, the brace's own.
            let (above, below) = (before.trim_end(), after.trim_start());
            let next_line = line_start(text, text.len() - below.len());
            let is_last = below.is_empty() || below.starts_with('}');
            let is_first = above.is_empty() || above.ends_with('{');
            let keeps_gap_below = is_last || (!is_first && self.follows_blank_line(next_line));
            match keeps_gap_below && !above.is_empty() {
                true => {
                    above.len() + rest_of_line(text, above.len()).len()..text.len() - after.len()
                }
                false if below.is_empty() => before.len()..text.len(),
                false => before.len()..next_line,
            }
        } else if starts_line || (before.ends_with('{') && !ends_line && !after.starts_with('}')) {
            bytes.start..text.len() - after.len()
        } else {
            before.len()..bytes.end
        };
        TextEdit::new(range, "")
    }
}
