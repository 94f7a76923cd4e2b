//! Numbers and flags as people type them into cells.

use super::label::squeezed;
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
        return typed(
            &shown
                .chars()
                .map(|c| narrow(c).unwrap_or(c))
                .collect::<String>(),
        );
    }
    if shown.contains("E+") || shown.contains("E-") {
        let read = shown
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|read| read.is_finite());
        return read.map_or(Reading::NotANumber, Reading::Number);
    }
    let unsigned = shown.trim_start_matches(['+', '-', '−', '–']);
    let sign = match shown.strip_suffix(unsigned) {
        Some("" | "+") => 1.0,
        Some("-" | "−" | "–") => -1.0,
        _ => return Reading::NotANumber,
    };
    let point = unsigned
        .rfind(['.', ','])
        .and_then(|at| Some((at, *unsigned.as_bytes().get(at)?)));
    let point = point.filter(|&(_, mark)| unsigned.bytes().filter(|&it| it == mark).count() == 1);
    let (whole, fraction) = match point {
        Some((at, _)) => (
            unsigned.get(..at).unwrap_or_default(),
            unsigned.get(at + 1..).unwrap_or_default(),
        ),
        None => (unsigned, ""),
    };
    let groups: Vec<&str> = whole
        .split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’'])
        .collect();
    let are_thousands = groups.iter().skip(1).all(|group| group.len() == 3);
    let digits = groups.concat();
    if !are_thousands
        || !digits
            .bytes()
            .chain(fraction.bytes())
            .all(|byte| byte.is_ascii_digit())
    {
        return Reading::NotANumber;
    }
    let has_comma = matches!(point, Some((_, b',')));
    if has_comma && fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0')
    {
        return Reading::Ambiguous;
    }
    let read = format!("{digits}.{fraction}")
        .parse::<f64>()
        .ok()
        .filter(|read| read.is_finite());
    read.map_or(Reading::NotANumber, |read| Reading::Number(sign * read))
}

/// A whole number in a column of copies, which may be typed as `2x`.
pub fn count(shown: &str, content: Content) -> Option<f64> {
    amount(shown.trim_matches(['x', 'X', '×', ' ']), content).filter(|it| it.fract() == 0.0)
}

/// Whether a number would print as this very text: `7` and `2.5`, but not `007` or `2.50`.
pub fn is_bare(shown: &str) -> bool {
    shown.len() <= 12
        && shown != "-0"
        && shown
            .parse::<f64>()
            .is_ok_and(|it| it.is_finite() && it.to_string() == shown)
}

/// Whether the cell is only a dash, which stands for "none".
pub fn is_dash(shown: &str) -> bool {
    matches!(shown, "-" | "–" | "—" | "--")
}

/// Yes or no, also as spreadsheet programs write them in other languages.
pub fn flag(shown: &str) -> Option<bool> {
    if matches!(shown, "✓" | "✔" | "✔️" | "☑" | "✅" | "×") {
        return Some(true);
    }
    if is_dash(shown) || shown == "☐" {
        return Some(false);
    }
    if let Reading::Number(number) = typed(shown) {
        return (number == 0.0 || number == 1.0).then_some(number == 1.0);
    }
    match squeezed(shown).as_str() {
        "true" | "yes" | "y" | "x" | "wahr" | "ja" | "vrai" | "oui" | "verdadero"
        | "verdadeiro" | "vero" | "sí" | "waar" | "истина" | "да" => Some(true),
        "false" | "no" | "n" | "falsch" | "nein" | "faux" | "non" | "falso" | "onwaar" | "ложь"
        | "нет" => Some(false),
        _ => None,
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
