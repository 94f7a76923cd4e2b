//! The few marks that give a file its outline, found without parsing it.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Open,
    Close,
    OpenParen,
    CloseParen,
    LineEnd,
    Comment,
    String,
    /// A colon, comma or operator: something that will take room in the tree.
    Joint,
    /// A quote that nothing closes, and the rest of its line.
    OpenQuote,
    /// A `#` that starts no colour, and the rest of its line.
    Hash,
}

/// Walks over a text, and gives each mark with its bytes.
pub struct Marks<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Marks<'a> {
    pub fn new(text: &'a str, from: usize) -> Self {
        Self { text, at: from }
    }
}

impl Iterator for Marks<'_> {
    type Item = (Mark, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let start = self.at;
            let rest = self.text.as_bytes().get(start..)?;
            let here = || self.text.get(start..).unwrap_or_default();
            let string = |length: Option<usize>| match length {
                Some(length) => (Mark::String, length),
                None => (Mark::OpenQuote, line_length(here())),
            };
            let (mark, length) = match rest {
                [] => return None,
                [b'{', ..] => (Mark::Open, 1),
                [b'}', ..] => (Mark::Close, 1),
                [b'(', ..] => (Mark::OpenParen, 1),
                [b')', ..] => (Mark::CloseParen, 1),
                [b'\r', b'\n', ..] => (Mark::LineEnd, 2),
                [b'\r' | b'\n', ..] => (Mark::LineEnd, 1),
                [b'/', b'/', ..] => (Mark::Comment, line_length(here())),
                [b':' | b',' | b'+' | b'*' | b'/', ..] => (Mark::Joint, 1),
                [b'"', b'"', b'"', ..] => string(long_length(here())),
                [b'"', ..] => string(straight_length(rest)),
                [0xe2, 0x80, 0x9c, ..] => string(curly_length(here())),
                [b'#', after @ ..] if !starts_color(after) => (Mark::Hash, line_length(here())),
                _ => {
                    self.at += 1;
                    continue;
                }
            };
            self.at += length;
            return Some((mark, start..self.at));
        }
    }
}

/// The bytes before the first line end.
pub fn line_length(text: &str) -> usize {
    text.bytes()
        .position(|byte| matches!(byte, b'\n' | b'\r'))
        .unwrap_or(text.len())
}

/// Whether the grammar takes this for a space.
pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{feff}' | '\u{200b}')
        || (c > '\u{85}' && c.is_whitespace() && !matches!(c, '\u{2028}' | '\u{2029}'))
}

/// The text from its first character that is no space, line end or comment.
pub fn after_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c| is_space(c) || matches!(c, '\n' | '\r'));
        if !text.starts_with("//") {
            return text;
        }
        text = text.get(line_length(text)..).unwrap_or_default();
    }
}

fn long_length(text: &str) -> Option<usize> {
    let end = text.get(3..)?.find("\"\"\"")? + 6;
    Some(
        end + text
            .get(end..)?
            .bytes()
            .take_while(|&byte| byte == b'"')
            .count(),
    )
}

fn straight_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += match bytes.get(at..)? {
            [] | [b'\n' | b'\r', ..] => return None,
            [b'"', ..] => return Some(at + 1),
            [b'\\', b'"', ..] => 2,
            _ => 1,
        };
    }
}

fn curly_length(text: &str) -> Option<usize> {
    let end = text.find(['”', '\n', '\r'])?;
    text.get(end..)?
        .starts_with('”')
        .then_some(end + '”'.len_utf8())
}

fn starts_color(bytes: &[u8]) -> bool {
    let digits = bytes
        .iter()
        .take_while(|byte| byte.is_ascii_hexdigit())
        .count();
    matches!(digits, 3 | 4 | 6 | 8) && !bytes.get(digits).is_some_and(u8::is_ascii_alphabetic)
}
