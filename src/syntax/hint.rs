//! What to say about a syntax error, and how to fix it.

use super::grammar::Rule;
use super::lines::{
    indent_before, indent_of_line, is_line_break, is_space, line_break, rest_of_line, slice,
};
use super::mistake::{Mistake, QUOTES};
use super::reader::{is_values, sound_entry};
use super::{Block, Field, Quantity, canonical, quote};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::source::Span;

const ITEM: &str = "an item looks like this: card \"Name\" { hearts: 4 }";
const LISTING: &str = "a deck lists its cards in quotes, like this: 3 x \"Name\"";

/// What a mistake stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    File,
    Deck,
    Block,
}

fn syntax(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Syntax, message).at(span).help(help)
}

fn certain(title: impl Into<String>, span: Span, text: impl Into<String>) -> Fix {
    Fix::new(title, span, text).certain_if(true)
}

/// For a block whose `{` is at `brace`. If its entries are indented, they show where it ends.
pub fn unclosed(text: &str, block: &Block, brace: Span, is_indented: bool) -> Diagnostic {
    let whole = block.whole.range();
    let rest = rest_of_line(text, whole.end);
    let fix = match slice(text, whole.clone()).contains(is_line_break) {
        true => {
            let end = Span::new(brace.file, whole.end + rest.len()..whole.end + rest.len());
            let line = [line_break(text), indent_of_line(text, whole.start), "}"];
            Fix::new("Add the }", end, line.concat())
        }
        false => Fix::new("Add the }", block.whole.end(), " }"),
    };
    let help = "add a `}` after its last line";
    // Another mistake inside it may have swallowed the brace.
    let is_clear = is_indented
        && !block.blocks().any(Block::has_mistake)
        && !block.fields().any(Field::is_broken);
    Diagnostic {
        spoils: Some(brace),
        ..syntax(brace, "this `{` is never closed", help).fix(fix.certain_if(is_clear))
    }
}

pub fn spare_brace(span: Span) -> Diagnostic {
    let help = "take it out, or add the `{` that it belongs to";
    syntax(span, "this `}` closes nothing", help).fix(Fix::new("Take it out", span, ""))
}

pub fn listing_outside(span: Span) -> Diagnostic {
    let help = "move it between a deck's `{` and `}`";
    syntax(span, "this name stands outside every deck", help)
}

pub fn field_outside(text: &str, field: &Field) -> Diagnostic {
    assignment_outside(text, field.key.span, field.span())
}

fn assignment_outside(text: &str, key: Span, value: Span) -> Diagnostic {
    let (word, typed) = (slice(text, key.range()), slice(text, value.range()));
    if !matches!(canonical(word).as_str(), "game" | "use") {
        let message = format!("`{}:` stands outside every card", shortened(word));
        return syntax(
            key.to(value),
            message,
            "move it between a card's `{` and `}`",
        );
    }
    let help = format!("write: {word} {}", shortened(typed));
    let joint = key.end().to(value.start());
    let is_plain = !slice(text, joint.range()).contains("//");
    syntax(
        key.to(value),
        format!("only a space comes after `{word}`"),
        help,
    )
    .fix(is_plain.then(|| certain("Put a space in its place", joint, " ")))
}

pub fn explain(text: &str, mistake: &Mistake, place: Place) -> Diagnostic {
    let hint = Hint { text, mistake };
    let diagnostic = match (
        mistake.rule,
        mistake.bad_string,
        mistake.key.zip(mistake.assign),
    ) {
        (Rule::foreign_comment, ..) => hint.foreign_comment(),
        (Rule::semicolon, ..) => hint.semicolon(),
        _ if mistake.opens => hint.head(),
        (_, _, Some((key, _))) if place == Place::File => {
            assignment_outside(text, key, mistake.value)
        }
        (_, _, Some((key, assign))) if hint.at(assign) != ":" && place == Place::Block => {
            hint.wrong_sign(key, assign)
        }
        (_, Some((rule, span)), _) if hint.at(span).len() > 1 || place != Place::Deck => {
            hint.bad_string(rule, span)
        }
        _ if place == Place::File => hint.item(),
        _ if place == Place::Deck => hint.listing(),
        (_, _, Some((key, _))) => hint.value(key),
        _ => hint.entry(),
    };
    Diagnostic {
        spoils: Some(mistake.span),
        ..diagnostic
    }
}

struct Hint<'a> {
    text: &'a str,
    mistake: &'a Mistake,
}

impl Hint<'_> {
    fn at(&self, span: Span) -> &str {
        slice(self.text, span.range())
    }

    /// An error for the whole entry.
    fn say(&self, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        let Mistake { span, brace, .. } = *self.mistake;
        syntax(
            brace.filter(|_| span.range().is_empty()).unwrap_or(span),
            message,
            help,
        )
    }

    fn foreign_comment(&self) -> Diagnostic {
        let span = self.mistake.span;
        let (typed, help) = (self.at(span), "to write a comment, start it with `//`");
        if typed.starts_with('/') {
            return self.say("`/*` does not start a comment here", help);
        }
        let starts_line = indent_before(self.text, span.range().start).is_some();
        let fix = Fix::new("Change # to //", span.part(0..1), "//");
        self.say("a `#` can only start a colour, such as #c0392b", help)
            .fix(fix.certain_if(starts_line || (typed.starts_with("# ") && !typed.contains('}'))))
    }

    fn semicolon(&self) -> Diagnostic {
        let span = self.mistake.span;
        let rest = slice(self.text, span.range().end..self.text.len()).trim_start_matches(is_space);
        let is_last = rest.is_empty() || rest.starts_with(['}', '/', '\n', '\r']);
        let next_word = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '-');
        let fix = match is_last {
            true => certain("Take it out", span, ""),
            false => Fix::new("Change ; to a comma", span, ",").certain_if(
                next_word
                    .trim_start_matches(is_space)
                    .starts_with([':', '=', '"', 'x']),
            ),
        };
        self.say(
            "there are no semicolons here",
            "take it out, or use a comma",
        )
        .fix(fix)
    }

    /// Before a `{`, or where one is missing.
    fn head(&self) -> Diagnostic {
        let Mistake {
            span,
            head,
            brace,
            assign,
            ..
        } = self.mistake;
        let words = head.words_from(0).map(|words| self.at(words.span));
        let name = head.name.as_ref();
        if brace.is_none() {
            return self.say("a `{` is missing after this", ITEM).fix(certain(
                "Add the {",
                span.end(),
                " {",
            ));
        }
        let Some(words) = words.filter(|_| !head.broken) else {
            return match assign {
                Some(_) => self.say(
                    "a block must start on a line of its own",
                    "press Enter before its first word",
                ),
                None => self.say("I cannot read this", ITEM),
            };
        };
        let fixed = match name {
            Some(name) => format!("{words} {}", quote(&name.text)),
            None => words.to_owned(),
        };
        let typed_name = name.map_or("", |name| self.at(name.span));
        let is_quoted = name.is_none() || sound_entry(typed_name) == Some(Rule::listing);
        let message = match self.mistake.bad_string {
            _ if is_quoted && assign.is_some() => {
                format!("only a space comes after `{}`", shortened(words))
            }
            _ if is_quoted => "only a space comes before the `{`".to_owned(),
            Some((Rule::open_string, _)) if typed_name.starts_with(QUOTES) => {
                "this quote is never closed".to_owned()
            }
            _ => "a name needs double quotes".to_owned(),
        };
        let is_clear = is_quoted
            || typed_name.starts_with(QUOTES)
            || typed_name.starts_with(char::is_uppercase);
        let fix = Fix::new(format!("Write {}", shortened(&fixed)), *span, &fixed);
        self.say(message, format!("write: {} {{", shortened(&fixed)))
            .fix(fix.certain_if(is_clear))
    }

    fn bad_string(&self, rule: Rule, span: Span) -> Diagnostic {
        let typed = self.at(span);
        let inner = typed.strip_prefix(QUOTES).unwrap_or(typed);
        if rule == Rule::single_quoted {
            let inner = inner.strip_suffix(QUOTES).unwrap_or(inner);
            let help = format!("write {}", shortened(&quote(inner)));
            let fix = Fix::new("Use double quotes", span, quote(inner));
            return syntax(span, "text needs double quotes", help)
                .fix(fix.certain_if(span.end() == self.mistake.span.end()));
        }
        if rule == Rule::wrapped_string {
            let help = "for text of several lines, put \"\"\" at both ends";
            return syntax(span, "this text goes on past the end of its line", help).fix(certain(
                "Use three quotes",
                span,
                format!("\"\"{typed}\"\""),
            ));
        }
        if inner.is_empty() && span != self.mistake.value {
            let value = self.mistake.value.start().to(span.start());
            let is_text =
                !self.at(value).contains(QUOTES[0]) && Quantity::parse(self.at(value)).is_none();
            let fix = Fix::new("Add the opening quote", value.start(), "\"");
            return syntax(
                span,
                "this quote is never opened",
                "start the text with a \"",
            )
            .fix(is_text.then(|| fix.certain_if(self.mistake.assign.is_some())));
        }
        let (help, fix) = if typed.starts_with("\"\"\"") {
            let fix = Fix::new("Add the closing quotes", span.end(), "\"\"\"");
            ("end the text with three quotes: \"\"\"", fix)
        } else {
            let help = if typed.contains("\\\"") {
                "end the text with a \" (a \\\" is a quote inside the text, and does not end it)"
            } else if typed.starts_with('“') {
                "end the text with a ”, or use plain \" quotes at both ends"
            } else {
                "end the text with a \" on the same line; for several lines, put \"\"\" at both ends"
            };
            let inner = inner.strip_suffix(['"', '“', '”']).unwrap_or(inner);
            // What follows on a line that this entry starts may be more of the text.
            let rest =
                slice(self.text, span.range().end..self.text.len()).trim_start_matches(is_space);
            let is_alone = indent_before(self.text, self.mistake.span.range().start).is_some();
            let may_go_on = rest.starts_with('{')
                || (is_alone && rest.starts_with(", ") && self.mistake.assign.is_some());
            let is_clear = !may_go_on
                && !inner.is_empty()
                && !inner.ends_with('\\')
                && !inner.contains("\\\"");
            let fix = Fix::new("Add the closing quote", span, format!("\"{inner}\""));
            (help, fix.certain_if(is_clear))
        };
        syntax(span, "this quote is never closed", help).fix(fix)
    }

    /// `hearts = 4`.
    fn wrong_sign(&self, key: Span, assign: Span) -> Diagnostic {
        let (word, value) = (shortened(self.at(key)), self.mistake.value);
        let help = format!("write `{word}: {}`", shortened(self.at(value)));
        let title = format!("Change {} to a colon", self.at(assign));
        self.say(format!("a colon is missing after `{word}`"), help)
            .fix(certain(title, key.end().to(value.start()), ": "))
    }

    /// At the top level of a file.
    fn item(&self) -> Diagnostic {
        let Mistake { head, value, .. } = self.mistake;
        let path = self.at(*value);
        if head.keyword() == "use" && path.contains('.') && !path.contains(QUOTES) {
            let help = format!("write: use {}", shortened(&quote(path)));
            self.say("a file's name needs double quotes", help)
                .fix(certain("Put it in quotes", *value, quote(path)))
        } else if !head.broken && head.name.is_some() && path.ends_with(['"', '”']) {
            self.say("a `{` is missing after this", ITEM)
        } else {
            self.say("I cannot read this", ITEM)
        }
    }

    /// In a deck: `"Ninja" x 2`, `Ninja x2`, `2 Ninja`, or two names with no comma between them.
    fn listing(&self) -> Diagnostic {
        let span = self.mistake.span;
        let typed = self.at(span);
        if let Some((second, _)) = typed.match_indices(['"', '”']).nth(1)
            && let Some(rest) = typed.get(second + 1..).filter(|rest| rest.contains('"'))
        {
            let fix = certain("Add the comma", span.part(second + 1..second + 1), ",");
            let start = typed.len() - rest.trim_start().len();
            let at = span.part(start..typed.len());
            let is_listing = rest
                .trim_start()
                .starts_with(|c: char| c == '"' || c.is_ascii_digit());
            return syntax(
                at,
                "a comma is missing before this",
                "add one, or start a new line",
            )
            .fix(is_listing.then_some(fix));
        }
        let (count, name, is_clear) = count_and_name(typed);
        let name = name.trim_matches(|c| is_space(c) || QUOTES.contains(&c));
        if !name.contains(char::is_alphabetic) || name.contains('"') {
            return self.say("I cannot read this", LISTING);
        }
        let fixed = match count {
            "" => quote(name),
            _ => format!("{count} x {}", quote(name)),
        };
        let message = match !count.is_empty() && typed.starts_with(QUOTES) {
            true => "the number goes before the name",
            false => "a card's name needs double quotes",
        };
        let fix = Fix::new(format!("Write {}", shortened(&fixed)), span, &fixed);
        self.say(
            message,
            format!("write it like this: {}", shortened(&fixed)),
        )
        .fix(fix.certain_if(is_clear))
    }

    /// After a key and its colon.
    fn value(&self, key: Span) -> Diagnostic {
        let (word, span) = (self.at(key), self.mistake.value);
        if word.contains(is_space) {
            let joined = word.split_whitespace().collect::<Vec<&str>>().join("-");
            let help = format!("did you mean `{}:`?", shortened(&joined));
            return self
                .say("only one word may stand before a colon", help)
                .fix(certain(
                    format!("Write {}", shortened(&joined)),
                    key,
                    joined,
                ));
        }
        let (word, typed) = (shortened(word), self.at(span));
        let count = |wanted: char| typed.matches(wanted).count();
        if typed.is_empty() {
            self.say(
                format!("`{word}` has no value"),
                "write one after the colon",
            )
        } else if typed.starts_with('#') {
            let help = "write 3 or 6 of the digits 0 to 9 and a to f";
            syntax(span, "a `#` can only start a colour, such as #c0392b", help)
        } else if count('(') > count(')') {
            syntax(span, "a `(` here is never closed", "add a `)`")
        } else if count('(') < count(')') {
            syntax(
                span,
                "a `)` here closes nothing",
                "take it out, or add its `(`",
            )
        } else if typed.contains(['"', '“']) {
            let help = "put all of the text in double quotes, and write \\\" for a quote inside it";
            syntax(span, format!("I cannot read the value of `{word}`"), help)
        } else if typed.starts_with(|c: char| c.is_ascii_digit()) {
            let help = "write a plain number, or put text in double quotes";
            syntax(span, format!("I cannot read the value of `{word}`"), help)
        } else {
            let help = format!("write `{word}: {}`", shortened(&quote(typed)));
            syntax(span, format!("the value of `{word}` needs quotes"), help).fix(Fix::new(
                "Put it in quotes",
                span,
                quote(typed),
            ))
        }
    }

    /// Inside a block, with no colon.
    fn entry(&self) -> Diagnostic {
        let Some(key) = self.mistake.key else {
            return self.say(
                "I cannot read this",
                "write a word, a colon and a value, like this: hearts: 4",
            );
        };
        let (word, typed) = (shortened(self.at(key)), self.at(self.mistake.value));
        if typed.is_empty() {
            return self.say(
                format!("`{word}` stands alone"),
                format!("write `{word}:` and a value"),
            );
        }
        let value = shortened(typed);
        let help = if typed.ends_with(['"', '”']) {
            format!("write `{word}: {value}`, or start a block with a `{{`")
        } else if value.split(' ').count() > 2 && !value.contains(['<', '>', '=', '(']) {
            format!("write `{word}: {value}`, or in a power `effect: {word} {value}`")
        } else {
            format!("write `{word}: {value}`")
        };
        let is_clear = Quantity::parse(typed).is_some()
            || typed.starts_with(|c: char| c.is_alphanumeric() || "\"“#(".contains(c));
        let fix = Fix::new("Add the colon", key.end(), ":").certain_if(is_clear);
        self.say(format!("a colon is missing after `{word}`"), help)
            .fix(is_values(typed).then_some(fix))
    }
}

/// Splits `2 x Ninja` or `Ninja x2` into its count, which may be empty, and its name. The flag says
/// whether the digits cannot be a part of the name, as they can in `Agent 7`.
fn count_and_name(typed: &str) -> (&str, &str, bool) {
    const TIMES: [char; 4] = ['x', 'X', '×', '*'];
    let is_digit = |c: char| c.is_ascii_digit();
    let (count, rest) = typed.split_at(typed.len() - typed.trim_start_matches(is_digit).len());
    if !count.is_empty() {
        let name = rest
            .trim_start()
            .strip_prefix(TIMES)
            .filter(|it| it.starts_with(is_space));
        return (
            count,
            name.unwrap_or(rest),
            name.is_some() || rest.starts_with(is_space),
        );
    }
    let (rest, count) = typed.split_at(typed.trim_end_matches(is_digit).len());
    let is_apart = |name: &&str| name.ends_with(is_space) || name.ends_with(QUOTES);
    let rest = rest.trim_end();
    match rest
        .strip_suffix(TIMES)
        .filter(is_apart)
        .or_else(|| rest.strip_suffix([':', '=']))
    {
        _ if count.is_empty() => ("", typed, !typed.contains(is_digit)),
        Some(name) => (count, name, true),
        None if rest.ends_with(QUOTES) => (count, rest, true),
        None => ("", typed, false),
    }
}
