//! What to say about a syntax error.

use std::ops::Range;

use super::marks::{Mark, Marks, after_gap, is_space, line_length};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::Span;

fn syntax(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Syntax, message).at(span).help(help)
}

/// The mistake in an item's outline: a quote or brace left open, a `#`, or too much of something.
pub fn outline_fault(text: &str, span: Span) -> Option<Diagnostic> {
    let indent = |line: usize| {
        text.get(line..)
            .unwrap_or_default()
            .chars()
            .take_while(|&c| is_space(c))
            .count()
    };
    let too_large = |bytes: Range<usize>, message: String| {
        let diagnostic = Diagnostic::error(Code::TooLarge, message).at(span.part(bytes));
        Some(diagnostic.help("split it into smaller pieces"))
    };
    // Each open brace with the indent of its line, and the first that the indents say was skipped.
    let mut open: Vec<(Range<usize>, usize)> = Vec::new();
    let mut skipped = None;
    let (mut parens, mut pieces, mut line, mut line_indent) = (0_usize, 0, 0, 0);
    for (mark, bytes) in Marks::new(text, 0) {
        let found = text.get(bytes.clone()).unwrap_or_default();
        match mark {
            Mark::OpenQuote => return Some(open_quote(found, span.part(bytes))),
            Mark::Hash => {
                return Some(syntax(
                    span.part(bytes),
                    "a `#` can only start a colour, such as #c0392b",
                    "to write a comment, start it with `//`",
                ));
            }
            Mark::LineEnd => (line, line_indent) = (bytes.end, indent(bytes.end)),
            Mark::Open => open.push((bytes.clone(), line_indent)),
            Mark::Close => {
                let outdented = |(_, at): &(Range<usize>, usize)| {
                    line_indent < *at && bytes.start == line + line_indent
                };
                skipped = skipped.or(open.pop().filter(outdented));
            }
            Mark::OpenParen => parens += 1,
            Mark::CloseParen => parens = parens.saturating_sub(1),
            Mark::Joint | Mark::String => pieces += 1,
            Mark::Comment => {}
        }
        if open.len().max(parens) > limits::NESTING {
            return too_large(
                bytes,
                format!("this is nested more than {} deep", limits::NESTING),
            );
        }
        if pieces > limits::ITEM_PIECES {
            return too_large(
                bytes,
                format!("this item has more than {} entries", limits::ITEM_PIECES),
            );
        }
        pieces += usize::from(mark == Mark::Open);
    }
    let innermost = open.pop()?;
    Some(syntax(
        span.part(skipped.unwrap_or(innermost).0),
        "this `{` is never closed",
        "add a `}` after its last line",
    ))
}

fn open_quote(found: &str, span: Span) -> Diagnostic {
    let help = if found.starts_with("\"\"\"") {
        "end the text with three quotes: \"\"\""
    } else if found.contains("\\\"") {
        "end the text with a \" (a \\\" is a quote inside the text, and does not end it)"
    } else if found.starts_with('“') {
        "end the text with a ”, or use plain \" quotes at both ends"
    } else {
        "end the text with a \" on the same line; for several lines, put \"\"\" at both ends"
    };
    syntax(span, "this quote is never closed", help)
}

/// The error for an item that the grammar could not read from byte `at` on.
pub fn unreadable(text: &str, at: usize, span: Span) -> Diagnostic {
    let (before, rest) = text.split_at_checked(at).unwrap_or((text, ""));
    let start = text.len() - rest.trim_start_matches(is_space).len();
    let rest = rest.trim_start_matches(is_space);
    let line = rest.get(..line_length(rest)).unwrap_or_default();
    let line = line.split("//").next().unwrap_or_default().trim_end();
    let entry = line
        .split([',', '}'])
        .next()
        .filter(|entry| !entry.is_empty())
        .unwrap_or(line)
        .trim_end();
    let before = before.trim_end_matches(is_space);
    let after_value = !before.is_empty() && !before.ends_with(['\n', '\r', '{', '}', ',']);
    let (message, help) = if is_bare_path(text) {
        let path = shortened(split_word(text).1.trim_end());
        (
            "a file's name needs double quotes".to_owned(),
            format!("write: use \"{path}\""),
        )
    } else if at == 0 {
        bad_item(line, rest)
    } else if after_value {
        bad_ending(before, entry)
    } else {
        bad_entry(entry)
    };
    syntax(span.part(start..start + entry.len().max(1)), message, help)
}

type Words = (String, String);

fn say(message: &str, help: &str) -> Words {
    (message.to_owned(), help.to_owned())
}

fn split_word(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '-' && c != '_');
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_start_matches(is_space))
}

/// Whether an item is `use` and a path with no quotes.
fn is_bare_path(item: &str) -> bool {
    let (word, rest) = split_word(item);
    word.eq_ignore_ascii_case("use")
        && rest.contains('.')
        && !rest.contains(['"', '“', '\'', '{', ':'])
}

/// At the top level of a file.
fn bad_item(line: &str, item: &str) -> Words {
    let (word, rest) = split_word(line);
    let shape = "an item looks like this: card \"Name\" { hearts: 4 }";
    if line.starts_with('}') {
        say(
            "this `}` closes nothing",
            "take it out, or add the `{` that it belongs to",
        )
    } else if rest.starts_with([':', '='])
        && ["game", "use"].contains(&word.to_lowercase().as_str())
    {
        let fixed = format!(
            "write: {word} {}",
            shortened(rest.trim_start_matches([':', '=']).trim())
        );
        (format!("only a space comes after `{word}`"), fixed)
    } else if rest.starts_with(':') && line.contains('{') {
        (
            format!("only a space comes after `{}`", shortened(word)),
            shape.to_owned(),
        )
    } else if rest.starts_with(':') {
        let message = format!("`{}:` stands outside every card", shortened(word));
        (message, "move it between a card's `{` and `}`".to_owned())
    } else if line.contains(['\'', '‘']) && !line.contains(['"', '“']) {
        say("a name needs double quotes", shape)
    } else if !word.is_empty()
        && line.ends_with(['"', '”'])
        && !after_gap(item.get(line.len()..).unwrap_or_default()).starts_with('{')
    {
        say("a `{` is missing after this", shape)
    } else {
        say("I cannot read this", shape)
    }
}

/// Where an entry should start.
fn bad_entry(entry: &str) -> Words {
    let (word, rest) = split_word(entry);
    let key = shortened(word);
    if entry.starts_with(|c: char| c.is_ascii_digit()) {
        say(
            "I cannot read this",
            "a deck lists its cards in quotes, like this: 3 x \"Name\"",
        )
    } else if word.is_empty() {
        say(
            "I cannot read this",
            "write a word, a colon and a value, like this: hearts: 4",
        )
    } else if let Some(value) = rest.strip_prefix(':') {
        match value.trim().chars().next() {
            Some('(') => say("this `(` is never closed", "add a `)`"),
            Some(c) if !c.is_alphabetic() => (
                format!("I cannot read the value of `{key}`"),
                "put text in double quotes".to_owned(),
            ),
            Some(_) if value.contains(['\\', '/']) => (
                format!("the value of `{key}` needs quotes"),
                format!("write {key}: \"{}\"", shortened(value.trim())),
            ),
            _ => (
                format!("`{key}` has no value"),
                "write one after the colon".to_owned(),
            ),
        }
    } else if let Some((more, _)) = rest
        .split_once(':')
        .filter(|(more, _)| more.chars().all(|c| c.is_alphabetic() || c == ' '))
    {
        let joined = format!("{word} {more}")
            .split_whitespace()
            .collect::<Vec<&str>>()
            .join("-");
        (
            "only one word may stand before a colon".to_owned(),
            format!("did you mean `{}:`?", shortened(&joined)),
        )
    } else if rest.is_empty() {
        let help =
            format!("write `{key}:` and a value, or for a card in a deck \"{key}\" in quotes");
        (format!("`{key}` stands alone"), help)
    } else {
        let value = shortened(rest.trim_start_matches(['=', ';']).trim());
        let help = match rest.ends_with(['"', '”']) {
            true => format!("write `{key}: {value}`, or start a block with a `{{`"),
            false if value.split(' ').count() > 2 && !value.contains(['<', '>', '=', '(']) => {
                format!(
                    "write `{key}: {value}`, or in a power `effect: {}`",
                    shortened(entry)
                )
            }
            false => format!("write `{key}: {value}`"),
        };
        (format!("a colon is missing after `{key}`"), help)
    }
}

/// After a value or a deck's entry.
fn bad_ending(before: &str, entry: &str) -> Words {
    match entry.chars().next() {
        Some('{') => say(
            "a block must start on a line of its own",
            "press Enter before its first word",
        ),
        Some(';') => say(
            "there are no semicolons here",
            "take it out, or use a comma",
        ),
        Some('(') => say("this `(` is never closed", "add a `)`"),
        Some(')') => say("this `)` closes nothing", "take it out, or add its `(`"),
        Some('x' | 'X' | '×') if before.ends_with(['"', '”']) => say(
            "the number goes before the name",
            "write it like this: 3 x \"Name\"",
        ),
        Some('"' | '“' | '0'..='9') => say(
            "a comma is missing before this",
            "add one, or start a new line",
        ),
        _ => (
            format!("I did not expect `{}` here", shortened(entry)),
            "put text in double quotes, and write \\\" for a quote inside it".to_owned(),
        ),
    }
}
