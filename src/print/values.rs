//! Reads the values of print options, as typed in a flag or a `print` block. Each error says what
//! can be written.

use std::ops::RangeInclusive;

use super::Thickness;
use crate::diagnostic::suggestion;
use crate::diagnostic::words::grouped;
use crate::game::CardSize;
use crate::game::art::ArtFit;
use crate::imposition::{Backs, CutMarks, PAPERS};
use crate::scene::geometry::Size;
use crate::syntax::{Quantity, Unit, canonical};

/// The most millimetres of a gap, bleed, margin or offset.
const LENGTH: f64 = 1000.0;
const SCALES: RangeInclusive<f64> = 10.0..=1000.0;
const THICKNESSES: RangeInclusive<f32> = 0.05..=5.0;
const DPI: RangeInclusive<u32> = 10..=10_000;

pub fn paper(typed: &str) -> Result<Size, String> {
    one_of(typed, &PAPERS).or_else(|names| match typed.parse() {
        Ok(CardSize { width, height }) => Ok(Size::new(width, height)),
        Err(_) if names.ends_with('?') => Err(names),
        Err(_) => Err(
            "write a4, letter, a3, a5, legal, or two sides of 10mm to 2000mm such as 200x300mm"
                .into(),
        ),
    })
}

/// Whether anything is written in the language is known only once the files are read.
pub fn language(typed: &str) -> Result<String, String> {
    let code = Some(crate::language::code(typed)).filter(|code| crate::syntax::is_word(code));
    code.ok_or_else(|| "write one language's code, such as en, es, de or fr".to_owned())
}

pub fn backs(typed: &str) -> Result<Backs, String> {
    one_of(typed, &Backs::NAMES)
}

pub fn marks(typed: &str) -> Result<CutMarks, String> {
    one_of(typed, &CutMarks::NAMES)
}

/// What the cards in a box are made of, or the thickness of one.
pub fn thickness(typed: &str) -> Result<Thickness, String> {
    let measured = signed_length(typed).filter(|length| THICKNESSES.contains(length));
    let named = one_of(typed, &Thickness::NAMES);
    measured
        .map(Thickness::bare)
        .map_or(named, Ok)
        .map_err(|names| match names.ends_with('?') {
            true => names,
            false => format!(
                "write paper, card, sleeved, or one card's thickness from {}mm to {}mm",
                THICKNESSES.start(),
                THICKNESSES.end()
            ),
        })
}

pub fn art_fit(typed: &str) -> Result<ArtFit, String> {
    one_of(typed, &ArtFit::NAMES)
}

pub fn yes_or_no(typed: &str) -> Result<bool, String> {
    let words = [
        ("yes", true),
        ("no", false),
        ("true", true),
        ("false", false),
    ];
    one_of(typed, &words).map_err(|_| "write yes or no".into())
}

/// A count too large to hold is read as the largest, for the limit on cards to refuse.
pub fn count(typed: &str) -> Result<u64, String> {
    let typed = typed.trim();
    let typed = typed.strip_suffix(".0").unwrap_or(typed);
    let digits = !typed.is_empty() && typed.bytes().all(|byte| byte.is_ascii_digit());
    digits
        .then(|| typed.parse().unwrap_or(u64::MAX))
        .ok_or_else(|| "write a whole number, such as 2".into())
}

pub fn dpi(typed: &str) -> Result<f32, String> {
    let dots = typed.trim().parse().ok().filter(|dots| DPI.contains(dots));
    let help = || {
        format!(
            "write a whole number from {} to {}, such as 300",
            DPI.start(),
            grouped((*DPI.end()).into())
        )
    };
    dots.map(|dots: u32| dots as f32).ok_or_else(help)
}

pub fn length(typed: &str) -> Result<f32, String> {
    let length = signed_length(typed).filter(|length| *length >= 0.0);
    length.ok_or_else(|| {
        format!("write a length from 0mm to {LENGTH}mm with its unit, such as 3mm or 0.125in")
    })
}

pub fn offset(typed: &str) -> Result<(f32, f32), String> {
    let pair = typed
        .split_once(',')
        .and_then(|(x, y)| signed_length(x).zip(signed_length(y)));
    pair.ok_or_else(|| "write how far right and how far down, such as 1.5mm,-0.5mm".into())
}

/// One percentage, or one for the width and one for the height.
pub fn scale(typed: &str) -> Result<(f32, f32), String> {
    let factor = |typed| {
        let percent = Quantity::parse(typed)
            .filter(|q| q.unit == Unit::Percent && SCALES.contains(&q.amount));
        percent.map(|percent| (percent.amount / 100.0) as f32)
    };
    let (across, down) = typed.split_once(',').unwrap_or((typed, typed));
    factor(across).zip(factor(down)).ok_or_else(|| {
        format!(
            "write {}% to {}%, such as 102%, or 100%,101% for width and height",
            SCALES.start(),
            SCALES.end()
        )
    })
}

fn signed_length(typed: &str) -> Option<f32> {
    Quantity::parse(typed)?
        .length()
        .filter(|length| length.abs() <= LENGTH)
        .map(|length| length as f32)
}

fn one_of<T: Copy>(typed: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let word = canonical(typed).replace(' ', "-");
    let chosen = choices
        .iter()
        .find(|(name, _)| *name == word)
        .map(|(_, choice)| *choice);
    chosen.ok_or_else(|| suggestion(&word, choices.iter().map(|(name, _)| *name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_as_people_type_them() {
        assert_eq!(paper("Letter"), paper("8.5x11in"));
        assert_eq!(paper("200mm, 300mm"), Ok(Size::new(200.0, 300.0)));
        assert_eq!(backs("Duplex Short"), Ok(Backs::DuplexShort));
        assert_eq!(offset("-1.5mm, 0"), Ok((-1.5, 0.0)));
        assert_eq!(
            [scale("50%"), scale("100%,101%")],
            [Ok((0.5, 0.5)), Ok((1.0, 1.01))]
        );
        assert_eq!(count(&"9".repeat(30)), Ok(u64::MAX));
    }

    #[test]
    fn a_wrong_value_is_told_what_to_be() {
        assert_eq!(paper("leter").unwrap_err(), "did you mean `letter`?");
        assert!(length("3").is_err() && length("-1mm").is_err() && scale("0%").is_err());
        assert!(
            count("-1").is_err()
                && count("2.5").is_err()
                && dpi("0").is_err()
                && offset("1mm").is_err()
        );
    }
}
