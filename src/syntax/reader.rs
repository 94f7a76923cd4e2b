//! Reads a file's entries one at a time, as the grammar's `entry` finds them.

use pest::Parser;
use pest::iterators::Pair;

use super::grammar::{Grammar, Rule};
use super::lines::{indent_before, is_line_break, rest_of_line, slice};
use super::mistake::Mistake;
use super::string::unquote;
use super::{Block, Entry, Field, Listing, Name, Value, ValueKind, Word, canonical};
use crate::limits;
use crate::source::{FileId, Span};

/// After this many mistakes on one line, the rest of it is passed over. Each may have looked to
/// the end of the line for a closing quote.
const MISTAKES_IN_A_LINE: usize = 50;

/// The grammar's entries in a text, each with the offset from which its own spans count. It ends
/// early, at [`Entries::too_long`], if an entry is longer than [`limits::ENTRY_BYTES`].
pub struct Entries<'a> {
    text: &'a str,
    at: usize,
    mistakes_in_line: usize,
    pub too_long: Option<usize>,
}

impl<'a> Entries<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            mistakes_in_line: 0,
            too_long: None,
        }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = (usize, Pair<'a, Rule>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.mistakes_in_line >= MISTAKES_IN_A_LINE {
            self.at += rest_of_line(self.text, self.at).len();
        }
        while self.at < self.text.len() {
            let origin = self.at;
            let end = (self.text).floor_char_boundary(origin + 2 * limits::ENTRY_BYTES);
            let window = slice(self.text, origin..end);
            let pair = Grammar::parse(Rule::entry, window).ok()?.next()?;
            let (start, end) = (pair.as_span().start(), pair.as_span().end());
            if slice(window, 0..start).contains(is_line_break) {
                self.mistakes_in_line = 0;
            }
            if end <= limits::ENTRY_BYTES && start < end {
                self.at += end;
                self.mistakes_in_line += usize::from(is_mistake(pair.as_rule()));
                return Some((origin, pair));
            }
            if start == 0 {
                self.too_long = Some(origin);
                break;
            }
            self.at += start;
        }
        None
    }
}

pub fn is_mistake(rule: Rule) -> bool {
    use Rule::{bad_field, bare_head, error, foreign_comment, semicolon};
    [bad_field, bare_head, error, foreign_comment, semicolon].contains(&rule)
}

pub fn is_string(rule: Rule) -> bool {
    [Rule::long, Rule::straight, Rule::curly, Rule::exact].contains(&rule)
}

/// The rule that reads all of `text` as one entry with no mistake and no comment.
pub fn sound_entry(text: &str) -> Option<Rule> {
    let (_, pair) = Entries::new(text).next()?;
    let rule = pair.as_rule();
    let is_whole = pair.as_str().len() == text.len();
    let mut parts = pair.into_inner().flatten();
    (is_whole && !is_mistake(rule) && parts.all(|it| it.as_rule() != Rule::comment)).then_some(rule)
}

/// Whether all of `text` can stand after a key and its colon.
pub fn is_values(text: &str) -> bool {
    sound_entry(&format!("key: {text}")) == Some(Rule::field)
}

/// One entry, before the braces are paired.
pub struct Event {
    pub kind: EventKind,
    pub span: Span,
    /// The width of the white space before it, if it starts a line.
    pub indent: Option<usize>,
}

pub enum EventKind {
    /// A head and its `{`, or a line such as `game plain`, which has no `body`.
    Head(Box<Block>),
    Close,
    /// A field or a listing.
    Entry(Entry),
    Mistake(Box<Mistake>),
}

/// Turns the grammar's pairs into parts of the tree.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub text: &'a str,
    pub file: FileId,
    /// Where in `text` the spans of the pairs count from.
    pub origin: usize,
}

impl Reader<'_> {
    pub fn span(self, pair: &Pair<Rule>) -> Span {
        let (start, end) = (pair.as_span().start(), pair.as_span().end());
        Span::new(self.file, self.origin + start..self.origin + end)
    }

    /// The event for an entry that is no comment. The comments in it are added to `comments`.
    pub fn event(self, pair: Pair<Rule>, comments: &mut Vec<Span>) -> Option<Event> {
        let span = self.span(&pair);
        if pair.as_str().contains("//") {
            let all = std::iter::once(pair.clone()).chain(pair.clone().into_inner().flatten());
            let found = all.filter(|part| part.as_rule() == Rule::comment);
            comments.extend(found.map(|comment| self.span(&comment)));
        }
        let kind = match pair.as_rule() {
            Rule::comment => return None,
            Rule::close => EventKind::Close,
            Rule::field => EventKind::Entry(Entry::Field(self.field(pair)?)),
            Rule::listing => EventKind::Entry(Entry::Listing(self.listing(pair)?)),
            rule @ (Rule::opening | Rule::statement) => EventKind::Head(Box::new(Block {
                whole: span,
                body: (rule == Rule::opening).then(|| span.end()),
                ..self.head(pair.into_inner().next()?)
            })),
            _ => EventKind::Mistake(Box::new(Mistake::new(self, pair))),
        };
        let indent = indent_before(self.text, span.range().start);
        Some(Event {
            kind,
            span,
            indent: indent.map(|indent| indent.chars().count()),
        })
    }

    pub fn head(self, pair: Pair<Rule>) -> Block {
        let mut block = Block {
            span: self.span(&pair),
            ..Block::default()
        };
        block.words.reserve_exact(1);
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::word | Rule::digits => block.words.push(self.word(&part)),
                Rule::subject => block.subjects.push(self.word(&part)),
                Rule::comment => {}
                _ => block.name = Some(self.name(&part)),
            }
        }
        block
    }

    fn field(self, pair: Pair<Rule>) -> Option<Field> {
        let mut parts = pair.into_inner();
        let mut key = self.word(&parts.next()?);
        let mut values = Vec::with_capacity(parts.len());
        for part in parts {
            let (kind, text) = match part.as_rule() {
                Rule::comment => continue,
                Rule::twin => {
                    let language = canonical(part.as_str().trim_matches(['(', ')']));
                    key.text = format!("{} ({language})", key.text);
                    key.span = key.span.to(self.span(&part));
                    continue;
                }
                Rule::phrase => (ValueKind::Phrase, part.as_str().to_owned()),
                _ => (ValueKind::Text, unquote(part.as_str())),
            };
            values.push(Value::new(kind, text, self.span(&part)));
        }
        Some(Field { key, values })
    }

    fn listing(self, pair: Pair<Rule>) -> Option<Listing> {
        let mut parts = pair.into_inner();
        let name = self.name(&parts.next_back()?);
        let count = parts
            .next()
            .and_then(|count| Some((count.as_str().parse().ok()?, self.span(&count))));
        Some(Listing { count, name })
    }

    fn word(self, pair: &Pair<Rule>) -> Word {
        Word {
            text: canonical(pair.as_str()),
            span: self.span(pair),
        }
    }

    fn name(self, pair: &Pair<Rule>) -> Name {
        Name {
            text: unquote(pair.as_str()).trim().to_owned(),
            span: self.span(pair),
        }
    }
}
