//! Questions about the line around a place in a text.

use std::ops::Range;

/// One level of indentation, where a file shows no other.
pub const INDENT: &str = "  ";

/// Whether this is white space inside a line.
pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{feff}' | '\u{200b}')
        || (c > '\u{85}' && c.is_whitespace() && !matches!(c, '\u{2028}' | '\u{2029}'))
}

/// Whether this may stand between two entries on a line.
pub fn is_separator(c: char) -> bool {
    is_space(c) || c == ','
}

pub fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// Some bytes of a text, or nothing if they are not in it.
pub fn slice(text: &str, bytes: Range<usize>) -> &str {
    text.get(bytes).unwrap_or_default()
}

pub fn line_start(text: &str, at: usize) -> usize {
    (slice(text, 0..at).rfind(is_line_break)).map_or(0, |found| found + 1)
}

/// From `at` to the end of its line, without the line break.
pub fn rest_of_line(text: &str, at: usize) -> &str {
    let rest = slice(text, at..text.len());
    rest.split(is_line_break).next().unwrap_or_default()
}

/// The white space before `at`, if nothing else stands before it on its line.
pub fn indent_before(text: &str, at: usize) -> Option<&str> {
    let before = slice(text, 0..at).trim_end_matches(is_space);
    (before.is_empty() || before.ends_with(is_line_break)).then(|| slice(text, before.len()..at))
}

/// The white space at the start of the line that holds `at`.
pub fn indent_of_line(text: &str, at: usize) -> &str {
    let line = slice(text, line_start(text, at)..at);
    slice(
        line,
        0..line.len() - line.trim_start_matches(is_space).len(),
    )
}

/// The kind of line break that a text uses.
pub fn line_break(text: &str) -> &'static str {
    match text.find(is_line_break).and_then(|at| text.get(at..)) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

/// The text with every line break as `\n`.
pub fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
