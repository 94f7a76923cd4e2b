//! Text with a comma, a semicolon, a tab or a bar between its cells.
//!
//! Unlike a CSV library, this counts empty lines as rows, notices a quote that never closes, and
//! keeps the quotes of a cell that merely starts with one.

use std::borrow::Cow;
use std::ops::Range;

use super::sheet::{Budget, Draft};
use super::{Content, Error, Sheet};
use crate::source::Decoded;

/// The likelier of two that fit equally well comes last.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];
/// How much of the text the separator is guessed from.
const SAMPLE_BYTES: usize = 1 << 18;
const SAMPLE_ROWS: usize = 200;
/// The most unclosed quotes that are told.
const TOLD: usize = 100;

pub fn read(decoded: &Decoded, budget: &mut Budget) -> Result<Sheet, Error> {
    let whole = decoded.text.trim_end_matches('\u{1a}');
    let (separator, text) = declared(whole).unwrap_or_else(|| (guess(whole), whole));
    let mut draft = Draft::new(None, false, budget)?;
    let mut guessed = decoded.guessed_at;
    for field in Fields::new(text, separator) {
        if guessed
            .take_if(|at| *at < whole.len() - field.left)
            .is_some()
        {
            draft.sheet.guessed = Some((decoded.encoding, field.place));
        }
        if field.quoting == Quoting::Unclosed && draft.sheet.unclosed.len() < TOLD {
            draft.sheet.unclosed.push(field.place);
        }
        draft.push(field.place, unguarded(&field.text), Content::Text, budget)?;
    }
    draft.finish(budget)
}

/// The separator, and row by row where each cell stands in the text, with its quotes.
pub fn split_cells(whole: &str) -> (u8, Vec<Vec<Range<usize>>>) {
    let whole = whole.trim_end_matches('\u{1a}');
    let (separator, text) = declared(whole).unwrap_or_else(|| (guess(whole), whole));
    let (mut fields, mut rows) = (Fields::new(text, separator), Vec::new());
    while let Some((rest, field)) = fields.rest.zip(fields.next()) {
        rows.resize(field.place.0 as usize, Vec::new());
        rows[field.place.0 as usize - 1].push(whole.len() - rest.len()..whole.len() - field.left);
    }
    (separator, rows)
}

/// Excel's first line `sep=;`, which it does not show as a row, and the text after it.
fn declared(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_at(text.find(['\r', '\n'])?);
    let (word, separator) = line.trim_start_matches('"').split_once('=')?;
    let separator = separator
        .bytes()
        .next()
        .filter(|byte| SEPARATORS.contains(byte) || *byte == b':')?;
    let rest = rest.strip_prefix("\r\n").or(rest.get(1..))?;
    word.eq_ignore_ascii_case("sep")
        .then_some((separator, rest))
}

/// Whether a text needs an apostrophe before it to stay this text in a spreadsheet.
fn is_formula_like(text: &str) -> bool {
    text.trim_start_matches('\'')
        .starts_with(['=', '+', '-', '@'])
}

/// Puts an apostrophe before a text that a spreadsheet program would take for a formula.
pub fn guarded(text: &str) -> String {
    let text = text.trim();
    [if is_formula_like(text) { "'" } else { "" }, text].concat()
}

/// Takes off what keeps a cell from being a formula or a number: `'=1+1` or `="007"`.
fn unguarded(text: &str) -> &str {
    if let Some(guarded) = text.strip_prefix('\'')
        && is_formula_like(guarded)
    {
        return guarded;
    }
    let constant = text
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    constant
        .filter(|inner| !inner.is_empty() && inner.bytes().all(|b| b.is_ascii_digit()))
        .unwrap_or(text)
}

/// The separator that gives the most even table. A line end stands for none: one column.
fn guess(text: &str) -> u8 {
    let text = text.trim_start_matches(['\r', '\n']);
    let sample = text
        .get(..text.floor_char_boundary(SAMPLE_BYTES))
        .unwrap_or(text);
    let scored = SEPARATORS
        .into_iter()
        .filter_map(|it| Some((evenness(sample, it)?, it)));
    scored
        .max_by_key(|&(score, _)| score)
        .map_or(b'\n', |(_, separator)| separator)
}

fn evenness(sample: &str, separator: u8) -> Option<usize> {
    let mut widths: Vec<usize> = Vec::new();
    let (mut width, mut filled) = (0, false);
    let (mut spaced, mut tight, mut odd_quotes) = (0, 0, 0);
    for field in Fields::new(sample, separator) {
        width += 1;
        filled |= !field.text.trim().is_empty();
        odd_quotes += usize::from(field.quoting != Quoting::Proper);
        if width > 1 {
            *(if field.text.starts_with(' ') {
                &mut spaced
            } else {
                &mut tight
            }) += 1;
        }
        if field.ends_row {
            widths.extend(filled.then_some(width));
            (width, filled) = (0, false);
            if widths.len() == SAMPLE_ROWS {
                break;
            }
        }
    }
    let (rows, starts_split) = (widths.len(), *widths.first()? > 1);
    widths.retain(|&width| width > 1);
    widths.sort_unstable();
    let alike = widths.chunk_by(|a, b| a == b).map(<[usize]>::len).max()?;
    // A comma with a space after it is more likely part of a sentence.
    let is_prose = spaced > tight && matches!(separator, b',' | b';');
    let is_table = starts_split
        || if is_prose {
            alike * 3 > rows * 2
        } else {
            alike > 1
        };
    let weight = match separator {
        b'\t' => 4,
        b'|' => 2,
        _ if is_prose => 1,
        _ => 3,
    };
    is_table.then_some((widths.len() + alike).saturating_sub(odd_quotes) * weight)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    Proper,
    /// The quotes close, but not at the cell's end.
    Loose,
    Unclosed,
}

struct Field<'a> {
    text: Cow<'a, str>,
    place: (u32, u32),
    quoting: Quoting,
    ends_row: bool,
    /// How many bytes follow it.
    left: usize,
}

/// Every cell of a text, the empty ones too.
struct Fields<'a> {
    rest: Option<&'a str>,
    separator: u8,
    place: (u32, u32),
}

impl<'a> Fields<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        Self {
            rest: Some(text),
            separator,
            place: (1, 1),
        }
    }

    fn is_end(&self, byte: u8) -> bool {
        byte == self.separator || byte == b'\n' || byte == b'\r'
    }

    /// Splits where the first cell that reaches byte `from` ends.
    fn split(&self, text: &'a str, from: usize) -> (&'a str, &'a str) {
        let length = text.bytes().skip(from).position(|byte| self.is_end(byte));
        length
            .and_then(|length| text.split_at_checked(from + length))
            .unwrap_or((text, ""))
    }

    /// The first cell's text, and what follows it.
    fn cell(&self, text: &'a str) -> (Cow<'a, str>, Quoting, &'a str) {
        let as_typed = |from: usize, quoting: Quoting| {
            let (cell, rest) = self.split(text, from);
            (cell.into(), quoting, rest)
        };
        let Some(inside) = text.trim_start_matches(' ').strip_prefix('"') else {
            return as_typed(0, Quoting::Proper);
        };
        let Some(close) = closing_quote(inside) else {
            return as_typed(0, Quoting::Unclosed);
        };
        let content = inside.get(..close).unwrap_or_default();
        let past = text.len() - inside.len() + close + 1;
        let (whole, rest) = self.split(text, past);
        let opens_next_cell =
            || content.ends_with(char::from(self.separator)) && whole.matches('"').count() % 2 == 1;
        if whole.trim_end_matches(' ').len() == past {
            let undoubled = content.contains('"').then(|| content.replace("\"\"", "\""));
            (
                undoubled.map_or(content.into(), Cow::Owned),
                Quoting::Proper,
                rest,
            )
        } else if content.contains(['\r', '\n']) || opens_next_cell() {
            as_typed(0, Quoting::Unclosed)
        } else {
            (whole.into(), Quoting::Loose, rest)
        }
    }
}

/// The first quote that is not doubled.
fn closing_quote(inside: &str) -> Option<usize> {
    let mut quotes = inside.match_indices('"').map(|(at, _)| at).peekable();
    loop {
        let at = quotes.next()?;
        if quotes.next_if_eq(&(at + 1)).is_none() {
            return Some(at);
        }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        let (text, quoting, rest) = self.cell(self.rest?);
        let ends_row = rest.is_empty() || rest.starts_with(['\r', '\n']);
        let place = self.place;
        self.place = if ends_row {
            (place.0 + 1, 1)
        } else {
            (place.0, place.1 + 1)
        };
        let after_row = || {
            rest.strip_prefix("\r\n")
                .or_else(|| rest.strip_prefix("\r\r\n"))
        };
        self.rest = after_row().or(rest.get(1..));
        Some(Field {
            text,
            place,
            quoting,
            ends_row,
            left: rest.len(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(text: &str) -> Sheet {
        read(&crate::source::decode(text.into()), &mut Budget::default()).unwrap()
    }

    fn rows(text: &str) -> Vec<String> {
        let sheet = sheet(text);
        let cells = |row: super::super::Row<'_>| -> Vec<_> {
            row.0.iter().map(|cell| sheet.text(cell)).collect()
        };
        sheet
            .rows(super::super::Area::ALL)
            .map(|row| format!("{}:{}", row.number(), cells(row).join("¦")))
            .collect()
    }

    #[test]
    fn the_separator_is_the_one_that_makes_a_table() {
        assert_eq!(
            rows("a;b\n1,5;x, y\n2,5;z, w"),
            ["1:a¦b", "2:1,5¦x, y", "3:2,5¦z, w"]
        );
        assert_eq!(
            rows("Mine, all mine\na\tb\nc\td"),
            ["1:Mine, all mine", "2:a¦b", "3:c¦d"]
        );
        assert_eq!(rows("a, b\nc, \"d, e\""), ["1:a¦b", "2:c¦d, e"]);
        assert_eq!(
            rows("Dare\nSing, loudly\nHop"),
            ["1:Dare", "2:Sing, loudly", "3:Hop"]
        );
        assert_eq!(rows("sep=|\r\na,b|c\r\n"), ["1:a,b¦c"]);
    }

    #[test]
    fn rows_have_the_numbers_that_a_spreadsheet_shows() {
        assert_eq!(
            rows("a,b\r\n\r\n\"c\r\nd\",e\rf,g"),
            ["1:a¦b", "3:c\nd¦e", "4:f¦g"]
        );
    }

    #[test]
    fn quotes_that_belong_to_the_text_stay() {
        assert_eq!(
            rows("a\tb\n\"Hi,\" I said\t2\" nail")[1],
            "2:\"Hi,\" I said¦2\" nail"
        );
        assert_eq!(rows("a,b\n\"A \"\"B\"\"\",\"\"")[1], "2:A \"B\"");
    }

    #[test]
    fn an_unclosed_quote_is_told_and_swallows_no_row() {
        let text = "a,b\nc,\"d\ne,\"f\"\ng,\"h";
        assert_eq!(sheet(text).unclosed, [(2, 2), (4, 2)]);
        assert_eq!(rows(text)[2], "3:e¦f");
    }

    #[test]
    fn a_guard_against_formulas_comes_off() {
        assert_eq!(rows("'=1,''+2,'tis,=\"007\""), ["1:=1¦'+2¦'tis¦007"]);
    }
}
