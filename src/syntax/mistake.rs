//! An entry that the grammar could not read, and what can be saved of it.

use pest::Parser;
use pest::iterators::Pair;

use super::grammar::{Grammar, Rule};
use super::lines::{is_space, slice};
use super::reader::Reader;
use super::{Block, Field, Name, Value, ValueKind, Word, canonical};
use crate::source::Span;

pub const QUOTES: [char; 6] = ['"', '“', '”', '\'', '‘', '’'];

pub struct Mistake {
    pub rule: Rule,
    /// Without the `{` at its end.
    pub span: Span,
    /// It starts a block: it ends with a `{`, or is a head that lacks one.
    pub opens: bool,
    pub brace: Option<Span>,
    /// The words before a `:` or `=`, or else its first word.
    pub key: Option<Span>,
    /// The `:` or `=`.
    pub assign: Option<Span>,
    /// What follows those two.
    pub value: Span,
    /// The first string whose quotes are wrong.
    pub bad_string: Option<(Rule, Span)>,
    /// Its words and name, if it is read as the head of a block.
    pub head: Block,
}

impl Mistake {
    pub fn new(reader: Reader, pair: Pair<Rule>) -> Self {
        let (rule, whole) = (pair.as_rule(), reader.span(&pair));
        let find = |rules: &[Rule]| {
            let mut parts = pair.clone().into_inner().flatten();
            let found = parts.find(|part| rules.contains(&part.as_rule()))?;
            Some((found.as_rule(), reader.span(&found)))
        };
        let place = |rules: &[Rule]| find(rules).map(|(_, span)| span);
        let end = place(&[Rule::comment, Rule::open]).map(|it| it.range().start);
        let bytes = whole.range().start..end.unwrap_or(whole.range().end);
        let span = whole.part(0..slice(reader.text, bytes).trim_end().len());
        let key = place(&[Rule::label, Rule::word]).filter(|key| key.start() == span.start());
        let (assign, brace) = (place(&[Rule::assign]), place(&[Rule::open]));
        let after = assign.or(key).map_or(span.start(), Span::end).to(span);
        Self {
            rule,
            span,
            opens: brace.is_some(),
            brace,
            key,
            assign,
            value: trim_start(reader.text, after, is_space),
            bad_string: find(&[Rule::open_string, Rule::wrapped_string, Rule::single_quoted]),
            head: head(reader, span),
        }
    }

    /// A line such as `game plain` that stands inside a block, where it lacks a colon.
    pub fn from_statement(text: &str, head: Block) -> Self {
        let key = head.words.first().map(|word| word.span);
        let after = key.map_or(head.span, |key| key.end().to(head.span));
        Self {
            rule: Rule::error,
            span: head.span,
            opens: false,
            brace: None,
            key,
            assign: None,
            value: trim_start(text, after, is_space),
            bad_string: None,
            head,
        }
    }

    /// The field that it was probably meant to be, with its value as typed.
    pub fn field(&self, text: &str) -> Option<Field> {
        let span = self.key?;
        let key = canonical(slice(text, span.range())).replace(' ', "-");
        let typed = slice(text, self.value.range()).to_owned();
        Some(Field {
            key: Word { text: key, span },
            values: vec![Value::new(ValueKind::Broken, typed, self.value)],
        })
    }
}

fn trim_start(text: &str, span: Span, unwanted: impl Fn(char) -> bool) -> Span {
    let typed = slice(text, span.range());
    span.part(typed.len() - typed.trim_start_matches(unwanted).len()..typed.len())
}

/// Reads the words and the name at `span` as far as they go, so that nothing else reports the
/// name as missing. The head is `broken` unless only its quotes or a colon are wrong.
fn head(reader: Reader, span: Span) -> Block {
    let (text, origin) = (reader.text, span.range().start);
    let read = Grammar::parse(Rule::head, slice(text, span.range()));
    let mut head = (read.ok().and_then(|mut pairs| pairs.next()))
        .map(|pair| Reader { origin, ..reader }.head(pair))
        .unwrap_or_default();
    let is_joint = |c: char| is_space(c) || matches!(c, ':' | '=');
    let rest = head.span.end().to(span);
    let mut name = trim_start(text, rest, is_joint);
    let typed = slice(text, name.range());
    if head.words.is_empty() || head.name.is_some() || typed.is_empty() {
        head.broken = head.words.is_empty() || !typed.is_empty();
    } else {
        // In `SUPER legend Mr. Bob`, the name starts among the words.
        let has_joint = slice(text, rest.range()).contains([':', '=']);
        if !has_joint && (!typed.starts_with(QUOTES) || typed.chars().count() == 1) {
            let is_capital =
                |word: &Word| slice(text, word.span.range()).starts_with(char::is_uppercase);
            let first = head.words.iter().skip(1).position(is_capital).unwrap_or(0) + 1;
            let moved = head.words.split_off(first);
            name = moved.first().map_or(name, |word| word.span.to(span));
        }
        let inner = slice(text, name.range()).trim_matches(|c| is_joint(c) || QUOTES.contains(&c));
        head.broken = inner.is_empty() || inner.contains(['"', '“', '”']);
        head.name = (!head.broken).then(|| Name {
            text: inner.to_owned(),
            span: name,
        });
    }
    Block {
        span,
        whole: span,
        spoilt: true,
        ..head
    }
}
