//! Excel's number formats, which turn 0.2 into `20%` and 7 into `007`.

use std::borrow::Cow;

use pure_rust_locales::{
    cs_CZ, da_DK, de_DE, es_ES, fi_FI, fr_FR, hu_HU, it_IT, nb_NO, nl_NL, pl_PL, pt_BR, ru_RU,
    sv_SE, tr_TR, uk_UA,
};
use rustc_hash::FxHashMap;
use ssfmt::ast::{DatePart, FormatPart, FractionDenom, Section};
use ssfmt::{DateSystem, FormatOptions, Locale, NumberFormat};

use super::Content;

/// Excel's own limits on a format's length, on the styles of a workbook, and on a date.
const LONGEST_CODE: usize = 255;
const STYLES: usize = 1 << 16;
const LAST_DAY: f64 = 2_958_465.0;
/// From here on a number has more digits than Excel keeps.
const PRECISE: f64 = 1e15;

/// Stands for `General` while `ssfmt` reads a format, since it drops the number from `"+"General`.
const GENERAL: &str = "\u{e000}";

/// What a cell shows, and what lies behind it.
pub type Shown<'a> = (Cow<'a, str>, Content);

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

    fn format(&mut self, style: usize) -> Option<&NumberFormat> {
        let id = self.styles.get(style).copied().unwrap_or(0);
        let parse = || {
            let code = self.codes.get(&id).map(String::as_str).or(built_in(id))?;
            let is_plain = code.eq_ignore_ascii_case("general") || code == "@";
            let marked = |(index, part): (usize, &str)| match index % 2 {
                0 => part
                    .replace("GENERAL", "General")
                    .replace("General", &format!("\"{GENERAL}\"")),
                _ => part.to_owned(),
            };
            let code = Vec::from_iter(code.split('"').enumerate().map(marked)).join("\"");
            NumberFormat::parse(&code)
                .ok()
                .filter(|it| !is_plain && is_tame(it))
        };
        self.parsed.entry(id).or_insert_with(parse).as_ref()
    }

    /// What a cell of this style shows for a text: `@" (rare)"` adds to it, and `;;;` hides it.
    pub fn show_text<'a>(&mut self, style: usize, text: Cow<'a, str>) -> Shown<'a> {
        let sections = self.format(style).map_or(&[][..], NumberFormat::sections);
        let last = sections
            .last()
            .filter(|it| sections.len() > 3 || it.has_text_placeholder());
        let shown = match last.filter(|_| !text.is_empty()) {
            Some(section) => spelled(section, &text).into(),
            None => text,
        };
        (shown, Content::Text)
    }

    /// What a cell of this style shows for a number.
    pub fn show(&mut self, style: usize, number: f64) -> Shown<'static> {
        if !number.is_finite() {
            return ("#NUM!".into(), Content::Error);
        }
        let date_system = match self.counts_from_1904 {
            true => DateSystem::Date1904,
            false => DateSystem::Date1900,
        };
        let formatted = self.format(style).and_then(|format| {
            let (range, content) = match format.is_date_format() {
                true => (0.0..LAST_DAY, Content::Date),
                false => (-PRECISE..PRECISE, Content::Number(number)),
            };
            range.contains(&number).then_some(())?;
            let sections = format.sections();
            let own = sections.get(usize::from(number < 0.0) + 2 * usize::from(number == 0.0));
            if own.is_some_and(|it| it.parts.is_empty()) && !format.has_condition() {
                return Some((String::new(), content));
            }
            let options = FormatOptions {
                date_system,
                locale: locale(format),
            };
            let shown = format.try_format(number, &options).ok()?;
            let lacks_sign = number < 0.0 && sections.len() == 1 && shown.contains(GENERAL);
            let sign = if lacks_sign { "-" } else { "" };
            Some((
                sign.to_owned() + &shown.replace(GENERAL, &general(number.abs())),
                content,
            ))
        });
        let (shown, content) = formatted.unwrap_or((general(number), Content::Number(number)));
        (shown.into(), content)
    }
}

/// A text in the section of a format that is for texts. Only its first `@` counts.
fn spelled(section: &Section, mut text: &str) -> String {
    let part = |part: &FormatPart| match part {
        FormatPart::TextPlaceholder => std::mem::take(&mut text).to_owned(),
        FormatPart::Literal(words) | FormatPart::EscapedLiteral(words) => {
            words.replace(GENERAL, text)
        }
        _ => String::new(),
    };
    section.parts.iter().map(part).collect()
}

/// The months and days of the language that a format names, as `[$-407]` names German.
fn locale(format: &NumberFormat) -> Locale {
    let mut parts = format.sections().iter().flat_map(|it| &it.parts);
    let id = parts.find_map(|part| match part {
        FormatPart::Locale(code) => code.lcid,
        _ => None,
    });
    macro_rules! names {
        ($($id:literal $it:ident)*) => {
            // The low bits of a Windows locale's number are its language.
            match id.unwrap_or(0) & 0x3ff {
                $($id => [$it::LC_TIME::MON, $it::LC_TIME::ABMON, $it::LC_TIME::DAY, $it::LC_TIME::ABDAY],)*
                _ => return Locale::default(),
            }
        };
    }
    let [months, short_months, days, short_days] = names!(
        0x05 cs_CZ 0x06 da_DK 0x07 de_DE 0x0a es_ES 0x0b fi_FI 0x0c fr_FR 0x0e hu_HU 0x10 it_IT
        0x13 nl_NL 0x14 nb_NO 0x15 pl_PL 0x16 pt_BR 0x19 ru_RU 0x1d sv_SE 0x1f tr_TR 0x22 uk_UA
    );
    Locale {
        month_names_full: months.try_into().unwrap_or_default(),
        month_names_short: short_months.try_into().unwrap_or_default(),
        day_names_full: days.try_into().unwrap_or_default(),
        day_names_short: short_days.try_into().unwrap_or_default(),
        ..Locale::default()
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
            ("[$-40C]dddd d mmmm", 45_352.0, "vendredi 1 mars"),
            ("\"General \"General", 2.5, "General 2.5"),
            ("\\$General", -2.0, "-$2"),
            ("General;(General)", -2.0, "(2)"),
            ("[Red]General", 2.0, "2"),
            ("0;;", -2.0, ""),
        ] {
            let mut formats = Formats::default();
            formats.define(164, code);
            formats.add_style(164);
            assert_eq!(formats.show(0, number).0.trim(), shown, "{code}");
        }
    }
}
