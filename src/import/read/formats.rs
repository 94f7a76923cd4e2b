//! Excel's number formats, which turn 0.2 into `20%` and 7 into `007`.

use rustc_hash::FxHashMap;
use ssfmt::ast::{DatePart, FormatPart, FractionDenom};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::Content;

/// Excel's own limits on a format's length, on the styles of a workbook, and on a date.
const LONGEST_CODE: usize = 255;
const STYLES: usize = 1 << 16;
const LAST_DAY: f64 = 2_958_465.0;
/// From here on a number has more digits than Excel keeps.
const PRECISE: f64 = 1e15;

/// The formats of one workbook.
#[derive(Default)]
pub struct Formats {
    pub counts_from_1904: bool,
    codes: FxHashMap<u16, String>,
    /// The id of each style's format.
    styles: Vec<u16>,
    parsed: FxHashMap<u16, Option<NumberFormat>>,
}

impl Formats {
    pub fn define(&mut self, id: u16, code: &str) {
        if code.len() <= LONGEST_CODE {
            self.codes.insert(id, code.to_owned());
        }
    }

    pub fn add_style(&mut self, format: u16) {
        if self.styles.len() < STYLES {
            self.styles.push(format);
        }
    }

    /// What a cell of this style shows for a number.
    pub fn show(&mut self, style: usize, number: f64) -> (String, Content) {
        if !number.is_finite() {
            return ("#NUM!".into(), Content::Error);
        }
        let id = self.styles.get(style).copied().unwrap_or(0);
        let format = self.parsed.entry(id).or_insert_with(|| {
            let code = self
                .codes
                .get(&id)
                .map(String::as_str)
                .or_else(|| built_in(id))?;
            let is_general = code.eq_ignore_ascii_case("general") || code == "@";
            if is_general {
                None
            } else {
                NumberFormat::parse(code).ok().filter(is_tame)
            }
        });
        let date_system = if self.counts_from_1904 {
            DateSystem::Date1904
        } else {
            DateSystem::Date1900
        };
        let options = FormatOptions {
            date_system,
            ..FormatOptions::default()
        };
        let formatted = format.as_ref().and_then(|format| {
            let (range, content) = match format.is_date_format() {
                true => (0.0..LAST_DAY, Content::Date),
                false => (-PRECISE..PRECISE, Content::Number(number)),
            };
            range.contains(&number).then_some(())?;
            Some((format.try_format(number, &options).ok()?, content))
        });
        formatted.unwrap_or_else(|| (general(number), Content::Number(number)))
    }
}

/// Whether a format asks for no more digits than Excel allows. More would overflow in `ssfmt`.
fn is_tame(format: &NumberFormat) -> bool {
    format
        .sections()
        .iter()
        .flat_map(|section| &section.parts)
        .all(|part| match part {
            FormatPart::DatePart(DatePart::SubSecond(digits)) => *digits <= 3,
            FormatPart::Fraction {
                denominator: FractionDenom::UpToDigits(digits),
                ..
            } => *digits <= 7,
            _ => true,
        })
}

/// A number in a cell with no format: whole numbers in full, others to ten digits.
pub fn general(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < PRECISE {
        return (number as i64).to_string();
    }
    let rounded: f64 = format!("{number:.9e}").parse().unwrap_or(number);
    if (1e-9..PRECISE).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:E}")
    }
}

/// The formats that a workbook need not spell out. Short dates follow the computer that shows
/// them, so they get the one order that nobody misreads.
fn built_in(id: u16) -> Option<&'static str> {
    match id {
        5 | 6 | 42 => Some("$#,##0"),
        7 | 8 | 44 => Some("$#,##0.00"),
        41 => Some("#,##0"),
        43 => Some("#,##0.00"),
        14 | 27..=31 | 36 | 50..=58 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd h:mm"),
        _ => ssfmt::format_code_from_id(id.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_the_spreadsheet_shows_them() {
        for (code, number, shown) in [
            ("General", 0.1 + 0.2, "0.3"),
            ("General", 1_234_567_890_123.0, "1234567890123"),
            ("0%", 0.07, "7%"),
            ("000", 7.0, "007"),
            ("# ?/?", 0.25, "1/4"),
            ("+0;-0;0", 2.0, "+2"),
            ("0\" HP\"", 5.0, "5 HP"),
            ("0.0", 2.25, "2.3"),
            ("#,##0.00\\ [$€-407]", 1234.5, "1,234.50 €"),
            ("d mmm yyyy", 45_352.0, "1 Mar 2024"),
            ("d mmm yyyy", -1.0, "-1"),
        ] {
            let mut formats = Formats::default();
            formats.define(164, code);
            formats.add_style(164);
            assert_eq!(formats.show(0, number).0.trim(), shown, "{code}");
        }
    }
}
