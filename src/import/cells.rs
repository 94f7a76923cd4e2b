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
    let text = key.to_owned();
    let key = Word { text, span };
    Entry::Field(Field { key, values })
}

/// A field whose mistake has been reported.
pub fn broken(key: &str, span: Span) -> Entry {
    let value = Value::new(ValueKind::Broken, String::new(), span);
    entry(key, vec![value], span)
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
    let string = |text: &str| vec![Value::new(ValueKind::Text, text.to_owned(), span)];
    let phrase = |text: &str| vec![Value::new(ValueKind::Phrase, text.to_owned(), span)];
    let values = match &def.of {
        FieldType::Text => Ok(string(&markup::of_cell(table, cell))),
        FieldType::Picture | FieldType::Unknown => Ok(string(text)),
        FieldType::WholeNumber | FieldType::Number | FieldType::Percent => {
            amount(text, cell.content, def).map(|amount| phrase(&amount.to_string()))
        }
        FieldType::Flag => match (cell.content, number::flag(text)) {
            (Content::Flag(it), _) | (_, Some(it)) => Ok(phrase(if it { "yes" } else { "no" })),
            _ => Err(("yes or no", FLAG_HELP.to_owned())),
        },
        FieldType::OneOf(choices) => {
            let wanted = label::squeezed(text);
            let exact = choices.iter().find(|it| it.eq_ignore_ascii_case(text));
            let is_near = |it: &&String| !wanted.is_empty() && label::squeezed(it) == wanted;
            let choice = exact.or_else(|| choices.iter().find(is_near));
            Ok(phrase(choice.map_or(text, String::as_str)))
        }
        FieldType::Color => Ok(phrase(&text.replace(' ', ""))),
        FieldType::Phrase if def.id == FieldId::BREAKS => Ok(phrases(text, span, &[',', '\n'])),
        FieldType::Phrase if def.name != "otherwise" => Ok(phrase(text)),
        FieldType::Cost(_) => Ok(phrases(text, span, &[',', ';', '\n'])),
        FieldType::Effect | FieldType::Phrase => {
            let lines = phrases(text, span, &['\n', ';']).into_iter();
            return entries.extend(lines.map(|line| entry(&def.name, vec![line], span)));
        }
    };
    entries.push(match values {
        Ok(values) => entry(&def.name, values, span),
        Err((wanted, help)) => {
            let header = table.column_of(cell).map_or(&def.name, |it| &it.header);
            let (header, text) = (quoted(header), shortened(text));
            let message = format!("{header} must be {wanted}, but this cell holds `{text}`");
            let error = Diagnostic::error(Code::WrongType, message);
            diagnostics.push(error.at(span).help(help));
            broken(&def.name, span)
        }
    });
}

/// The parts of a cell between these marks. A cell of nothing but marks is one part.
fn phrases(text: &str, span: Span, marks: &[char]) -> Vec<Value> {
    let has_words = text.contains(|c: char| !marks.contains(&c) && !c.is_whitespace());
    let mut next = 0;
    let value = |part: &str| {
        let start = next + part.len() - part.trim_start().len();
        next += part.len() + 1;
        let text = part.trim().to_owned();
        let span = span.part(start..start + text.len());
        (!text.is_empty()).then_some(Value::new(ValueKind::Phrase, text, span))
    };
    let most = if has_words { MOST_PARTS } else { 1 };
    text.splitn(most, marks).filter_map(value).collect()
}

const FLAG_HELP: &str = "write `yes` or `x`, or leave the cell empty";
/// The most lines or list members that one cell is split into.
const MOST_PARTS: usize = 32;

/// The number in a cell, or else what was wanted and the way out.
fn amount(text: &str, content: Content, def: &FieldDef) -> Result<f64, (&'static str, String)> {
    let is_whole = def.of == FieldType::WholeNumber;
    let mut wanted = ["a number", "a whole number"][usize::from(is_whole)];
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
    let help = match reading {
        Reading::Number(amount) if !is_whole || amount.fract() == 0.0 => return Ok(amount),
        Reading::Number(amount) => format!("write {} or {}", amount.floor(), amount.ceil()),
        Reading::Ambiguous => {
            wanted = "a number that can be read in only one way";
            let (large, small) = (text.replace(',', ""), text.replace(',', "."));
            format!("the comma may mark thousands or decimals: write {large} or {small}")
        }
        Reading::NotANumber if content == Content::Date => {
            "the spreadsheet made a date of it: set the cell's format to Number, and type it again"
                .to_owned()
        }
        Reading::NotANumber => format!("write only the number, such as {}", def.of.example()),
    };
    Err((wanted, help))
}
