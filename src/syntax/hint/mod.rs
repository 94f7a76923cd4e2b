//! What to say about a syntax error, and how to fix it.

mod deck;
mod quotes;

use super::grammar::Rule;
use super::lines::{
    indent_before, indent_of_line, is_line_break, is_space, line_break, rest_of_line, slice,
};
use super::mistake::{Mistake, QUOTES};
use super::reader::{is_values, sound_entry};
use super::{Block, Field, Quantity, canonical, is_word, quote};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::source::Span;

const ITEM: &str = "an item looks like this: card \"Name\" { hearts: 4 }";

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
    if !matches!(canonical(word).as_str(), "game" | "use" | "language") {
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
    let title = format!("Write {word} {}", shortened(typed));
    let span = key.to(value);
    Diagnostic {
        spoils: Some(span),
        ..syntax(span, format!("only a space comes after `{word}`"), help)
            .fix(is_plain.then(|| certain(title, joint, " ")))
    }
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

    /// The rest of the file after a span and the spaces that follow it.
    fn after(&self, span: Span) -> &str {
        slice(self.text, span.range().end..self.text.len()).trim_start_matches(is_space)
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
        let rest = self.after(span);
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
            let rest = self.after(span);
            let is_whole = rest.is_empty() || rest.starts_with([',', '}', '/', '\n', '\r']);
            let is_text = !typed.contains(['<', '>', '=', '&', '|']);
            let fix = Fix::new("Put it in quotes", span, quote(typed));
            syntax(span, format!("the value of `{word}` needs quotes"), help)
                .fix(fix.certain_if(is_whole && is_text))
        }
    }

    /// Inside a block, with no colon.
    fn entry(&self) -> Diagnostic {
        let Some(key) = self.mistake.key else {
            let span = self.mistake.span;
            let quoted = self
                .at(span)
                .strip_prefix('"')
                .and_then(|it| it.split_once("\":"));
            if let Some((word, _)) = quoted.filter(|(word, _)| is_word(word)) {
                let fix = certain("Take the quotes out", span.part(0..word.len() + 2), word);
                let help = format!("write `{}:`", shortened(word));
                return self
                    .say("the word before a colon has no quotes", help)
                    .fix(fix);
            }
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
        // In `attack - 4`, the dash may stand for the colon, or be a minus.
        let bare = typed.strip_prefix("- ").unwrap_or(typed);
        let mut help = format!("write `{word}: {}`", shortened(bare));
        if typed.ends_with(['"', '”']) {
            help += ", or start a block with a `{`";
        }
        let is_clear = Quantity::parse(typed).is_some()
            || typed.starts_with(|c: char| c.is_alphanumeric() || "\"“#(".contains(c));
        let gap = key
            .end()
            .to(self.mistake.value.part(0..typed.len() - bare.len()));
        let fix = Fix::new("Add the colon", gap, ": ").certain_if(is_clear);
        self.say(format!("a colon is missing after `{word}`"), help)
            .fix(is_values(typed).then_some(fix))
    }
}
