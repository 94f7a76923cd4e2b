//! One cell as the field that a card file would hold.

use super::number::{self, Reading};
use super::read::{Cell, Content};
use super::table::Table;
use super::{label, markup};
use crate::diagnostic::words::{quoted, shortened};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{FieldDef, FieldId, FieldType, art};
use crate::source::Span;
use crate::syntax::{Entry, Field, Value, ValueKind, Word};

pub fn entry(key: &str, values: Vec<Value>, span: Span) -> Entry {
    Entry::Field(Field {
        key: Word {
            text: key.to_owned(),
            span,
        },
        values,
    })
}

/// A field whose mistake has been reported.
pub fn broken(key: &str, span: Span) -> Entry {
    entry(
        key,
        vec![Value::new(ValueKind::Broken, String::new(), span)],
        span,
    )
}

/// Whether a cell only says "none" or "no".
pub fn is_off(text: &str) -> bool {
    number::flag(text) == Some(false)
}

/// Adds what a cell says about a field, or reports why it cannot.
pub fn read(
    table: &Table,
    cell: &Cell,
    def: &FieldDef,
    entries: &mut Vec<Entry>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let (text, span) = (table.text(cell), table.span(cell));
    if number::is_dash(text) && def.of != FieldType::Text {
        return;
    }
    if def.id.is_art_setting()
        && let Err(art::Mismatch { wanted, example }) = art::read(def.id, text)
    {
        // It is no error, since the column may be the user's own notes after all.
        let (key, text) = (&def.name, shortened(text));
        let message = format!("`{text}` is passed over, since `{key}` must be {wanted}");
        let help = format!("write it like this: `{example}`");
        let warning = Diagnostic::warning(Code::UnusedArtSetting, message);
        return diagnostics.push(warning.at(span).help(help));
    }
    let one =
        |kind: ValueKind, text: String| entry(&def.name, vec![Value::new(kind, text, span)], span);
    let read = match &def.of {
        FieldType::Text => Ok(one(
            ValueKind::Text,
            markup::of_cell(table, cell).into_owned(),
        )),
        FieldType::Picture | FieldType::Unknown => Ok(one(ValueKind::Text, text.to_owned())),
        FieldType::WholeNumber | FieldType::Number | FieldType::Percent => {
            amount(text, cell.content, def).map(|amount| one(ValueKind::Phrase, amount.to_string()))
        }
        FieldType::Flag => match (cell.content, number::flag(text)) {
            (Content::Flag(flag), _) | (_, Some(flag)) => Ok(one(
                ValueKind::Phrase,
                if flag { "yes" } else { "no" }.into(),
            )),
            _ => Err((
                "yes or no",
                "write `yes` or `x`, or leave the cell empty".into(),
            )),
        },
        FieldType::OneOf(choices) => {
            let choice = choices
                .iter()
                .find(|choice| choice.eq_ignore_ascii_case(text))
                .or_else(|| {
                    let wanted = label::squeezed(text);
                    choices
                        .iter()
                        .find(|choice| !wanted.is_empty() && label::squeezed(choice) == wanted)
                });
            Ok(one(
                ValueKind::Phrase,
                choice.map_or(text, String::as_str).to_owned(),
            ))
        }
        FieldType::Color => Ok(one(ValueKind::Phrase, text.replace(' ', ""))),
        FieldType::Phrase if def.id == FieldId::BREAKS => Ok(entry(
            &def.name,
            phrases(text, span, &[',', '\n']).collect(),
            span,
        )),
        FieldType::Phrase if def.name != "otherwise" => Ok(one(ValueKind::Phrase, text.to_owned())),
        FieldType::Cost(_) => Ok(entry(
            &def.name,
            phrases(text, span, &[',', ';', '\n']).collect(),
            span,
        )),
        FieldType::Effect | FieldType::Phrase => {
            let lines = phrases(text, span, &['\n', ';']);
            return entries.extend(lines.map(|line| entry(&def.name, vec![line], span)));
        }
    };
    entries.push(read.unwrap_or_else(|(wanted, help)| {
        let column = table.column_of(cell);
        let header = quoted(column.map_or(&def.name, |column| &column.header));
        let message = format!(
            "{header} must be {wanted}, but this cell holds `{}`",
            shortened(text)
        );
        diagnostics.push(
            Diagnostic::error(Code::WrongType, message)
                .at(span)
                .help(help),
        );
        broken(&def.name, span)
    }));
}

/// The parts of a cell between these marks. A cell of nothing but marks is one part.
fn phrases<'a>(text: &'a str, span: Span, marks: &'a [char]) -> impl Iterator<Item = Value> + 'a {
    let marks = if text
        .trim_matches(|c: char| marks.contains(&c) || c.is_whitespace())
        .is_empty()
    {
        &[]
    } else {
        marks
    };
    let mut next = 0;
    text.splitn(MOST_PARTS, marks).filter_map(move |part| {
        let start = next + part.len() - part.trim_start().len();
        next += part.len() + 1;
        let text = part.trim().to_owned();
        let span = span.part(start..start + text.len());
        (!text.is_empty()).then_some(Value::new(ValueKind::Phrase, text, span))
    })
}

/// The most lines or list members that one cell is split into.
const MOST_PARTS: usize = 32;

/// The number in a cell, or else what was wanted and the way out.
fn amount(text: &str, content: Content, def: &FieldDef) -> Result<f64, (&'static str, String)> {
    let is_whole = def.of == FieldType::WholeNumber;
    let wanted = if is_whole {
        "a whole number"
    } else {
        "a number"
    };
    let reading = match text.strip_suffix('%') {
        Some(percent) if def.of == FieldType::Percent => {
            match (number::number(percent.trim_end(), Content::Text), content) {
                (Reading::Ambiguous, Content::Number(share)) => Reading::Number(share * 100.0),
                (reading, _) => reading,
            }
        }
        _ if def.id == FieldId::COPIES => {
            number::count(text, content).map_or(number::number(text, content), Reading::Number)
        }
        _ => number::number(text, content),
    };
    match reading {
        Reading::Number(amount) if is_whole && amount.fract() != 0.0 => Err((
            wanted,
            format!("write {} or {}", amount.floor(), amount.ceil()),
        )),
        Reading::Number(amount) => Ok(amount),
        Reading::Ambiguous => Err((
            "a number that can be read in only one way",
            format!(
                "the comma may mark thousands or decimals: write {} or {}",
                text.replace(',', ""),
                text.replace(',', ".")
            ),
        )),
        Reading::NotANumber if content == Content::Date => Err((
            wanted,
            "the spreadsheet made a date of it: set the cell's format to Number, and type it again"
                .to_owned(),
        )),
        Reading::NotANumber => Err((
            wanted,
            format!("write only the number, such as {}", def.of.example()),
        )),
    }
}
