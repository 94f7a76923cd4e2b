//! What an editor asks about the text itself: its tokens, and what stands at the cursor.

use std::ops::Range;

use pest::Parser;
use pest::iterators::Pair;

use super::grammar::{Grammar, Rule};
use super::lines::slice;
use super::reader::{Entries, is_string};
use super::{Document, canonical};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    /// A word before a block's name, or one such as `if` in an expression.
    Keyword,
    Key,
    String,
    /// Also a length or a colour's digits.
    Number,
    Brace,
}

/// The tokens that have a colour of their own, in order. Any text has them, whatever its mistakes.
pub fn tokens(text: &str) -> Vec<(Range<usize>, TokenKind)> {
    let mut found = Vec::new();
    for (origin, entry) in Entries::new(text) {
        add_tokens(entry, Rule::entry, origin, &mut found);
    }
    found
}

fn bytes(pair: &Pair<Rule>, origin: usize) -> Range<usize> {
    origin + pair.as_span().start()..origin + pair.as_span().end()
}

fn add_tokens(
    pair: Pair<Rule>,
    parent: Rule,
    origin: usize,
    found: &mut Vec<(Range<usize>, TokenKind)>,
) {
    let kind = match (pair.as_rule(), parent) {
        (Rule::comment, _) => TokenKind::Comment,
        (Rule::word | Rule::digits, Rule::head) | (Rule::hole, _) => TokenKind::Keyword,
        (Rule::word | Rule::twin, Rule::field) | (Rule::label, _) => TokenKind::Key,
        (Rule::word, Rule::phrase) if Grammar::parse(Rule::keyword, pair.as_str()).is_ok() => {
            TokenKind::Keyword
        }
        (Rule::number | Rule::hex | Rule::count, _) => TokenKind::Number,
        (Rule::open | Rule::close, _) => TokenKind::Brace,
        (Rule::open_string | Rule::wrapped_string, _) => TokenKind::String,
        (rule, _) if is_string(rule) => TokenKind::String,
        (rule, _) => {
            return (pair.into_inner()).for_each(|part| add_tokens(part, rule, origin, found));
        }
    };
    found.push((bytes(&pair, origin), kind));
}

/// What stands at a place where someone is typing. All offsets are at or before that place.
pub struct Cursor {
    /// The text with one more letter at the place, so that an entry which is still empty is there.
    pub document: Document,
    /// The innermost block whose braces are around it.
    pub path: Vec<usize>,
    /// Where its entry starts.
    pub entry: usize,
    /// The key, if the place is after a colon.
    pub key: Option<String>,
    /// Where the value starts that it is in. A value follows a colon or a comma.
    pub value: usize,
    /// That value follows a comma, so it may also be the start of the next entry.
    pub follows_comma: bool,
    /// If it is in a string: where the text starts, and whether the closing quote is there.
    pub string: Option<(usize, bool)>,
}

impl Cursor {
    /// Gives `None` inside a comment.
    pub fn new(text: &str, at: usize) -> Option<Self> {
        let (before, after) = text.split_at_checked(at)?;
        let document = Document::new([before, "x", after].concat());
        let mut entries = Entries::new(document.text());
        let (origin, entry) =
            entries.find(|(origin, entry)| bytes(entry, *origin).contains(&at))?;
        let start = bytes(&entry, origin).start;
        let has_key = matches!(entry.as_rule(), Rule::field | Rule::bad_field);
        let (mut key, mut value, mut follows_comma, mut string) = (None, start, false, None);
        let parts = std::iter::once(entry.clone()).chain(entry.into_inner().flatten());
        for part in parts {
            let (rule, bytes) = (part.as_rule(), bytes(&part, origin));
            if bytes.start > at {
                break;
            }
            let holds_cursor = bytes.contains(&at);
            let is_quoted = is_string(rule) || rule == Rule::open_string;
            match rule {
                Rule::comment | Rule::foreign_comment if holds_cursor => return None,
                Rule::word | Rule::label if has_key && bytes.start == start => {
                    key = (!holds_cursor).then(|| canonical(part.as_str()));
                }
                _ if key.is_some() && (is_quoted || rule == Rule::phrase) => {
                    let before = slice(text, start..bytes.start).trim_end();
                    if rule == Rule::phrase || before.ends_with([':', ',']) {
                        (value, follows_comma) = (bytes.start, before.ends_with(','));
                    }
                }
                _ => {}
            }
            if is_quoted && holds_cursor {
                let quote = part.as_str().chars().next().map_or(0, char::len_utf8);
                string = Some((bytes.start + quote, rule != Rule::open_string));
            }
        }
        let mut path = document.path_at(at);
        let body = document.block(&path)?.body;
        if body.is_none_or(|body| !body.range().contains(&at)) {
            path.pop();
        }
        Some(Self {
            path,
            entry: start,
            key,
            value,
            follows_comma,
            string,
            document,
        })
    }
}
