//! Card sizes.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Block, Field, Quantity, Unit, canonical};

const NAMED: [(&str, CardSize); 5] = [
    ("poker", CardSize::POKER),
    ("bridge", CardSize::new(57.0, 88.0)),
    ("mini", CardSize::new(44.0, 63.0)),
    ("tarot", CardSize::new(70.0, 120.0)),
    ("square", CardSize::new(70.0, 70.0)),
];

/// The sides that a card can have, in millimetres.
const SIDES: std::ops::RangeInclusive<f64> = 10.0..=2000.0;

/// A card's size in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardSize {
    pub width: f32,
    pub height: f32,
}

impl CardSize {
    pub const POKER: Self = Self::new(63.0, 88.0);

    pub const fn new(width: f32, height: f32) -> Self {
        Self { width, height }
    }

    pub fn short(self) -> f32 {
        self.width.min(self.height)
    }

    pub fn long(self) -> f32 {
        self.width.max(self.height)
    }

    pub fn is_wide(self) -> bool {
        self.width > self.height
    }

    pub fn turned(self) -> Self {
        Self::new(self.height, self.width)
    }

    /// With its long side down the card.
    pub fn upright(self) -> Self {
        Self::new(self.short(), self.long())
    }

    /// A block's `size`, if it has one with no mistake.
    pub fn read(block: &Block, diagnostics: &mut Vec<Diagnostic>) -> Option<Self> {
        Self::of_field(block.field("size")?, diagnostics)
    }

    pub(super) fn of_field(field: &Field, diagnostics: &mut Vec<Diagnostic>) -> Option<Self> {
        let report = |help: String| {
            let message = format!("`{}` is not a card size", shortened(&field.typed()));
            let diagnostic = Diagnostic::error(Code::WrongType, message);
            diagnostics.push(diagnostic.at(field.span()).help(help));
        };
        field.typed().replace('"', "").parse().map_err(report).ok()
    }
}

impl fmt::Display for CardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {} mm", self.width, self.height)
    }
}

impl FromStr for CardSize {
    type Err = String;

    /// Reads a size's name, `63mm, 88mm` or `63x88mm`. The error says what can be written.
    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = canonical(typed);
        if let Some((_, size)) = NAMED.iter().find(|(name, _)| *name == typed) {
            return Ok(*size);
        }
        let lengths = || {
            let (width, height) = typed.split_once([',', 'x', '×'])?;
            let unit = height.trim_start_matches(|c: char| !c.is_alphabetic());
            let width = match Quantity::parse(width)? {
                Quantity {
                    unit: Unit::None, ..
                } => Quantity::parse(&format!("{width}{unit}"))?,
                given => given,
            };
            Some((width.length()?, Quantity::parse(height)?.length()?))
        };
        match lengths() {
            Some((width, height)) if SIDES.contains(&width) && SIDES.contains(&height) => {
                Ok(Self {
                    width: width as f32,
                    height: height as f32,
                })
            }
            Some(_) => Err(format!(
                "write sides from {}mm to {}mm",
                SIDES.start(),
                SIDES.end()
            )),
            None => Err(
                "write poker, bridge, mini, tarot, square, or two lengths such as 63x88mm"
                    .to_owned(),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_by_name_and_by_length() {
        for typed in ["Poker", "63x88mm", "6.3cm, 88mm", "63 × 88 mm"] {
            assert_eq!(typed.parse(), Ok(CardSize::POKER), "{typed}");
        }
        for typed in ["63x88", "0x88mm", "huge"] {
            assert!(typed.parse::<CardSize>().is_err(), "{typed}");
        }
    }
}
