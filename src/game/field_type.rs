//! Reads a field's declared type, and reads values as that type.

use std::sync::Arc;

use super::schema::FIELD_TYPES;
use super::{Color, FieldType, Value, art, keys};
use crate::diagnostic::words::{listed, quoted, shortened};
use crate::diagnostic::{Code, Diagnostic, Fix, Misspelling, suggestion};
use crate::syntax::{self, Field, Quantity, Unit, ValueKind, canonical, quote};

/// Past this, a number has more than 15 digits, and sums of such numbers are not exact.
const LARGEST: f64 = 1e15;

impl FieldType {
    /// Reads a type such as `optional one of a, b`, and says whether it is optional.
    pub fn declared(values: &[syntax::Value]) -> Result<(Self, bool), Diagnostic> {
        let Some(first) = values.first() else {
            return Ok((Self::Unknown, true));
        };
        Self::named(values).ok_or_else(|| {
            let name = canonical(&type_words(first).0.join(" "));
            let known = FIELD_TYPES.iter().map(|(name, ..)| *name);
            Diagnostic::error(
                Code::WrongType,
                format!("`{}` is not a type", shortened(&first.typed())),
            )
            .at(first.span)
            .suggest(&name, known.chain(["one of a, b, c"]))
        })
    }

    /// The same for values that need not be a type.
    pub fn named(values: &[syntax::Value]) -> Option<(Self, bool)> {
        let (first, more) = values.split_first()?;
        let (words, optional) = type_words(first);
        let (head, tail) = words.split_at(words.len().min(2));
        let members = || {
            let first = tail.join(" ").trim_matches(['"', '“', '”']).to_owned();
            std::iter::once(first).chain(more.iter().map(|value| value.text.clone()))
        };
        let name = canonical(&words.join(" "));
        let simple = FIELD_TYPES
            .iter()
            .find(|(known, ..)| *known == name && more.is_empty());
        let declared = match (canonical(&head.join(" ")).as_str(), simple) {
            _ if first.kind != ValueKind::Phrase => None,
            ("one of", _) if !tail.is_empty() => Some(Self::OneOf(members().collect())),
            ("cost of", _) if !tail.is_empty() => {
                Some(Self::Cost(members().map(|m| canonical(&m)).collect()))
            }
            (_, simple) => simple.map(|(_, declared, _)| declared.clone()),
        };
        Some((declared?, optional))
    }

    /// The type that a setting's first value shows.
    pub fn shown_by(value: &syntax::Value) -> Self {
        match value.quantity().map(|quantity| quantity.unit) {
            Some(Unit::Percent) => Self::Percent,
            Some(_) => Self::Number,
            None if value.kind == ValueKind::Text => Self::Text,
            None if value.flag().is_some() => Self::Flag,
            None if Color::parse(&value.text).is_some() => Self::Color,
            None => Self::Phrase,
        }
    }

    /// A value to show in help.
    pub fn example(&self) -> String {
        match self {
            Self::WholeNumber | Self::Number | Self::Phrase | Self::Unknown => "4".to_owned(),
            Self::Percent => "20%".to_owned(),
            Self::Text => "\"Some words.\"".to_owned(),
            Self::Flag => "yes".to_owned(),
            Self::Color => "red".to_owned(),
            Self::Picture => "\"picture.png\"".to_owned(),
            Self::OneOf(choices) => choices.first().cloned().unwrap_or_default(),
            Self::Cost(things) => format!("2 {}", things.first().map_or("", String::as_str)),
            Self::Effect => "deal 2 damage to an enemy".to_owned(),
        }
    }

    /// A field's value, or `Broken` once its mistake is reported.
    pub fn read_or_report(&self, field: &Field, diagnostics: &mut Vec<Diagnostic>) -> Value {
        self.read(field).unwrap_or_else(|diagnostic| {
            diagnostics.push(diagnostic);
            Value::Broken
        })
    }

    /// A field's value. A cost and an effect are only kept as typed; `effect` reads those.
    pub fn read(&self, field: &Field) -> Result<Value, Diagnostic> {
        if *self == Self::Unknown || field.is_broken() {
            return Ok(Value::Broken);
        }
        if matches!(self, Self::Cost(_) | Self::Effect | Self::Phrase) {
            let texts: Vec<&str> = field
                .values
                .iter()
                .map(|value| value.text.as_str())
                .collect();
            return Ok(Value::text(&texts.join(", ")));
        }
        let value = keys::single(field).map_err(|diagnostic| match self {
            Self::Text => {
                let is_bare = !field.typed().contains(['"', '“']);
                let fix = Fix::new("Put it in quotes", field.span(), quote(&field.typed()));
                let help = "put the whole text in one pair of quotes";
                diagnostic.help(help).fix(is_bare.then_some(fix))
            }
            Self::Number | Self::Percent => {
                diagnostic.help("write one number; a decimal has a point: 2.5")
            }
            _ => diagnostic,
        })?;
        if value
            .quantity()
            .is_some_and(|quantity| quantity.amount.abs() > LARGEST)
            && *self != Self::Text
        {
            return Err(
                Diagnostic::error(Code::TooLarge, "this number has more than 15 digits")
                    .at(value.span)
                    .help("write a smaller number"),
            );
        }
        if *self == Self::Picture && field.key.text == "art" && art::is_empty_frame(&value.text) {
            return Ok(Value::Picture(Arc::new((value.text.clone(), value.span))));
        }
        self.convert(value)
            .ok_or_else(|| self.mismatch(&field.key.text, value))
    }

    fn convert(&self, value: &syntax::Value) -> Option<Value> {
        let number = |units: &[Unit]| {
            value
                .quantity()
                .filter(|q| units.contains(&q.unit))
                .map(|q| q.amount)
        };
        let string = || Some(value.text.as_str()).filter(|_| value.kind == ValueKind::Text);
        match self {
            Self::WholeNumber => number(&[Unit::None])
                .filter(|n| n.fract() == 0.0)
                .map(Value::Number),
            Self::Number => number(&[Unit::None]).map(Value::Number),
            Self::Percent => number(&[Unit::None, Unit::Percent]).map(Value::Percent),
            Self::Text => string().map(Value::text),
            Self::Flag => value.flag().map(Value::Flag),
            Self::Color => Color::parse(value.text.trim()).map(Value::Color),
            Self::Picture => string().map(|path| match path.trim() {
                "" => Value::Missing,
                path => Value::Picture(Arc::new((path.to_owned(), value.span))),
            }),
            Self::OneOf(choices) => {
                let words = value.words();
                choices
                    .iter()
                    .find(|choice| canonical(choice) == words)
                    .map(|choice| Value::text(choice))
            }
            Self::Cost(_) | Self::Effect | Self::Phrase | Self::Unknown => None,
        }
    }

    fn mismatch(&self, key: &str, value: &syntax::Value) -> Diagnostic {
        let key = shortened(key);
        let like = || format!("write it like this: `{key}: {}`", self.example());
        let in_quotes = || match value.text.contains('"') {
            true => "put one pair of quotes around it all, and write \\\" for a quote inside it"
                .to_owned(),
            false => format!("put it in quotes: `{key}: {}`", quoted(&value.text)),
        };
        let numeric = |wanted: &str| {
            let help = match Quantity::parse(&value.text) {
                Some(q) if q.unit == Unit::None && q.amount.fract() == 0.0 => {
                    format!("leave out the quotes: `{key}: {}`", q.amount)
                }
                Some(q) if q.unit == Unit::None && *self == Self::WholeNumber => {
                    format!("round it to {} or {}", q.amount.floor(), q.amount.ceil())
                }
                _ => like(),
            };
            (wanted.to_owned(), help)
        };
        let (wanted, help) = match self {
            Self::WholeNumber => numeric("a whole number"),
            Self::Percent => numeric("a percentage"),
            Self::Text => ("text in quotes".to_owned(), in_quotes()),
            Self::Picture => ("a file's name in quotes".to_owned(), in_quotes()),
            Self::Flag => ("yes or no".to_owned(), like()),
            Self::Color => (
                "a colour".to_owned(),
                "write a name such as `teal`, or digits such as #c0392b".to_owned(),
            ),
            Self::OneOf(choices) => (
                listed(choices, "or"),
                suggestion(&value.text, choices.iter().map(String::as_str)),
            ),
            _ => numeric("a number"),
        };
        Diagnostic::error(
            Code::WrongType,
            format!(
                "`{key}` must be {wanted}, but it is `{}`",
                shortened(&value.typed())
            ),
        )
        .at(value.span)
        .help(help)
        .misspelt(match self {
            Self::OneOf(choices) => {
                Misspelling::of_word(&value.text, choices.iter().map(String::as_str))
            }
            Self::Color => Misspelling::of_word(&value.text, crate::expr::COLORS),
            Self::Flag => Misspelling::of_word(&value.text, ["yes", "true", "false"]),
            _ => None,
        })
        .fix(self.requoted(value))
    }

    /// The fix for text that lacks its quotes, or for a number that has them.
    fn requoted(&self, value: &syntax::Value) -> Option<Fix> {
        let (title, text) = match (self, value.kind) {
            (Self::Text | Self::Picture, ValueKind::Phrase) => {
                ("Put it in quotes", quote(&value.text))
            }
            (_, ValueKind::Text) => {
                let bare = syntax::Value::new(ValueKind::Phrase, value.text.clone(), value.span);
                (
                    "Take the quotes out",
                    self.convert(&bare).map(|_| bare.text)?,
                )
            }
            _ => return None,
        };
        Some(Fix::new(title, value.span, text).certain_if(!value.text.contains(['"', '“', '\n'])))
    }
}

/// The words of a type, and whether `optional` stands before them.
fn type_words(value: &syntax::Value) -> (Vec<&str>, bool) {
    let mut words = value.text.split_whitespace().peekable();
    let optional = words.next_if(|word| word.eq_ignore_ascii_case("optional"));
    (words.collect(), optional.is_some())
}
