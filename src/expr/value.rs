//! What a field, a setting or an expression holds.

use std::fmt;
use std::sync::Arc;

use super::Color;
use crate::source::Span;
use crate::syntax::name_key;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// An optional field that was not given.
    #[default]
    Missing,
    /// Its mistake has been reported, so whatever reads it stays silent.
    Broken,
    /// A plain number, or the millimetres of a length.
    Number(f64),
    /// `20%` is 20.
    Percent(f64),
    Flag(bool),
    /// Also one of a field's choices, as the definition spells it.
    Text(Arc<str>),
    Color(Color),
    Blend(Arc<Blend>),
    /// A path as typed, and where: it is relative to that file.
    Picture(Arc<(String, Span)>),
}

/// The colours of a gradient, evenly spaced.
#[derive(Clone, Debug, PartialEq)]
pub struct Blend {
    pub radial: bool,
    pub colors: Vec<Color>,
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) | Self::Percent(number) => Some(*number),
            _ => None,
        }
    }

    /// A share from 0 to 1, from `30%`, `0.3` or `30`.
    pub fn fraction(&self) -> Option<f32> {
        let share = match self {
            Self::Number(number) if *number <= 1.0 => *number,
            _ => self.number()? / 100.0,
        };
        Some(share.clamp(0.0, 1.0) as f32)
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Picture(picture) => Some(&picture.0),
            _ => None,
        }
    }

    /// A colour, or a text that names one.
    pub fn color(&self) -> Option<Color> {
        match self {
            Self::Color(color) => Some(*color),
            Self::Text(text) => Color::parse(text),
            _ => None,
        }
    }

    /// Whether this counts as true: it is given, and is neither `no` nor an empty text.
    pub fn holds(&self) -> bool {
        match self {
            Self::Missing | Self::Broken | Self::Flag(false) => false,
            Self::Text(text) => !text.is_empty(),
            _ => true,
        }
    }

    /// What `=` means: letter case never matters, nor the last bits of a sum such as 0.1 + 0.2.
    pub fn same(&self, other: &Self) -> bool {
        if let (Some(a), Some(b)) = (self.number(), other.number()) {
            return (a - b).abs() < 1e-9;
        }
        match (self.as_str(), other.as_str()) {
            (Some(a), Some(b)) if a.is_ascii() && b.is_ascii() => {
                a.trim().eq_ignore_ascii_case(b.trim())
            }
            (Some(a), Some(b)) => name_key(a) == name_key(b),
            _ => {
                self == other
                    || self
                        .color()
                        .is_some_and(|color| other.color() == Some(color))
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing | Self::Broken | Self::Blend(_) => Ok(()),
            Self::Number(number) => write_number(*number, f),
            Self::Percent(number) => write_number(*number, f).and_then(|()| f.write_str("%")),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Text(text) => f.write_str(text),
            Self::Color(color) => color.fmt(f),
            Self::Picture(picture) => f.write_str(&picture.0),
        }
    }
}

/// Writes a number as it was typed, or to two decimals if it is the endless result of a sum.
fn write_number(number: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return write!(f, "{}", number as i64);
    }
    let exact = number.to_string();
    let rounded = |places: i32| (number * 10_f64.powi(places)).round() / 10_f64.powi(places) + 0.0;
    match exact.split_once('.') {
        Some((whole, decimals)) if decimals.len() > 2 && whole.len() + decimals.len() > 13 => {
            let near = rounded(6);
            write!(
                f,
                "{}",
                if (near - number).abs() < 1e-12 {
                    near
                } else {
                    rounded(2)
                }
            )
        }
        _ => f.write_str(&exact),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_as_people_write_them() {
        let printed = [7.0, -0.0, 0.125, 0.1 + 0.2, 10.0 / 3.0, 1e6 / 3.0]
            .map(|n| Value::Number(n).to_string());
        assert_eq!(printed, ["7", "0", "0.125", "0.3", "3.33", "333333.33"]);
    }
}
