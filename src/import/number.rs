//! Numbers and flags as people type them into cells.

use super::read::Content;

/// What a cell of a number field holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Number(f64),
    /// `1,200`: a thousand and more in one country, and just over one in the next.
    Ambiguous,
    NotANumber,
}

/// Reads a number that may have a decimal comma, thousands marks or a sign.
pub fn number(shown: &str, content: Content) -> Reading {
    match (typed(shown), content) {
        (_, Content::Date) => Reading::NotANumber,
        (Reading::Ambiguous | Reading::NotANumber, Content::Number(stored))
            if !shown.ends_with('%') =>
        {
            Reading::Number(stored)
        }
        // Where points mark thousands, `1.200` is shown for 1200.
        (Reading::Number(read), Content::Number(stored)) if (read - stored).abs() > 1.0 => {
            Reading::Number(stored)
        }
        (reading, _) => reading,
    }
}

/// The number in a cell, if it can be read in only one way.
pub fn amount(shown: &str, content: Content) -> Option<f64> {
    match number(shown, content) {
        Reading::Number(amount) => Some(amount),
        _ => None,
    }
}

fn typed(shown: &str) -> Reading {
    // Japanese and Chinese keyboards type wide digits.
    let narrow =
        |c: char| char::from_u32(u32::from(c).wrapping_sub(0xfee0)).filter(char::is_ascii_graphic);
    if shown.chars().any(|c| narrow(c).is_some()) {
        let narrowed = shown.chars().map(|c| narrow(c).unwrap_or(c));
        return typed(&String::from_iter(narrowed));
    }
    let parsed = |text: String, sign: f64| match text.parse::<f64>() {
        Ok(read) if read.is_finite() => Reading::Number(sign * read),
        _ => Reading::NotANumber,
    };
    if shown.contains("E+") || shown.contains("E-") {
        return parsed(shown.replace(',', "."), 1.0);
    }
    let unsigned = shown.trim_start_matches(['+', '-', '−', '–']);
    let sign = match shown.strip_suffix(unsigned) {
        Some("" | "+") => 1.0,
        Some("-" | "−" | "–") => -1.0,
        _ => return Reading::NotANumber,
    };
    // The last point or comma starts the decimals, unless it comes more than once.
    let point = unsigned.rmatches(['.', ',']).next();
    let point = point.filter(|mark| unsigned.matches(mark).count() == 1);
    let parts = point.and_then(|mark| unsigned.split_once(mark));
    let (whole, fraction) = parts.unwrap_or((unsigned, ""));
    let groups = whole.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’']);
    let digits = String::from_iter(groups.clone());
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let could_be_thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    if !is_digits(&digits) || !is_digits(fraction) || groups.skip(1).any(|it| it.len() != 3) {
        Reading::NotANumber
    } else if point == Some(",") && fraction.len() == 3 && could_be_thousands {
        Reading::Ambiguous
    } else {
        parsed(format!("{digits}.{fraction}"), sign)
    }
}

/// A whole number in a column of copies, which may be typed as `2x`.
pub fn count(shown: &str, content: Content) -> Option<f64> {
    amount(shown.trim_matches(['x', 'X', '×', ' ']), content).filter(|it| it.fract() == 0.0)
}

/// Whether a number would print as this very text: `7` and `2.5`, but not `007` or `2.50`.
pub fn is_bare(shown: &str) -> bool {
    let is_same = |it: f64| it.is_finite() && it.to_string() == shown;
    shown.len() <= 12 && shown != "-0" && shown.parse().is_ok_and(is_same)
}

/// Whether the cell is only a dash, which stands for "none".
pub fn is_dash(shown: &str) -> bool {
    matches!(shown, "-" | "–" | "—" | "--")
}

/// Yes or no, also as spreadsheet programs write them in other languages.
pub fn flag(shown: &str) -> Option<bool> {
    let word =
        Some(shown.trim_matches(['.', '!', '(', ')', '[', ']'])).filter(|it| it.len() < 16)?;
    match word.to_lowercase().as_str() {
        "true" | "yes" | "y" | "x" | "wahr" | "ja" | "vrai" | "oui" | "verdadero"
        | "verdadeiro" | "vero" | "sí" | "waar" | "истина" | "да" | "✓" | "✔" | "✔️" | "☑"
        | "✅" | "×" => Some(true),
        "false" | "no" | "n" | "falsch" | "nein" | "faux" | "non" | "falso" | "onwaar" | "ложь"
        | "нет" | "☐" => Some(false),
        _ if is_dash(shown) => Some(false),
        _ if !shown.contains(char::is_numeric) => None,
        _ => match typed(shown) {
            Reading::Number(it) if it == 0.0 || it == 1.0 => Some(it == 1.0),
            _ => None,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_the_same_in_every_country() {
        for shown in [
            "1234.5",
            "1234,5",
            "1,234.5",
            "1.234,50",
            "1 234,5",
            "+1'234.5",
            "1.2345E+03",
            "１２３４.５",
        ] {
            assert_eq!(typed(shown), Reading::Number(1234.5), "{shown}");
        }
        assert_eq!(typed("−1,000,000"), Reading::Number(-1e6));
        assert_eq!(typed("0,125"), Reading::Number(0.125));
        for shown in ["", ".", "1/4", "1,2,3", "2D4", "--1", "1e5", "inf"] {
            assert_eq!(typed(shown), Reading::NotANumber, "{shown}");
        }
    }

    #[test]
    fn only_the_stored_number_settles_a_doubtful_comma() {
        assert_eq!(number("1,200", Content::Text), Reading::Ambiguous);
        assert_eq!(
            number("1,200", Content::Number(1200.0)),
            Reading::Number(1200.0)
        );
        assert_eq!(number("5 HP", Content::Number(5.0)), Reading::Number(5.0));
        assert_eq!(number("7", Content::Number(6.6)), Reading::Number(7.0));
    }
}
