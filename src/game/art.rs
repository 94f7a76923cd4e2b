//! A card's settings for its picture: `art-style`, `art-zoom`, `art-focus` and `art-turn`.

use std::ops::RangeInclusive;

use super::{FieldId, Record, Value};
use crate::syntax::{Quantity, Unit};

/// What `art` is for a frame that is left empty, to draw in.
const EMPTY: &str = "none";
/// In percent.
const ZOOMS: RangeInclusive<f64> = 20.0..=1000.0;

/// `art-fit`, on a card or for a whole print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArtFit {
    Cover,
    Contain,
}

impl ArtFit {
    pub const NAMES: [(&str, Self); 2] = [("cover", Self::Cover), ("contain", Self::Contain)];
}

/// Which part of a picture shows, and which way up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    /// 1 is the size that the picture's fit gives it.
    pub zoom: Option<f32>,
    /// The point to have in the middle, as shares of the picture after its quarter turns.
    pub focus: Option<(f32, f32)>,
    /// Degrees clockwise, from 0 up to 360.
    pub turn: f32,
}

impl Framing {
    pub fn of(card: &Record) -> Self {
        let share = |percent: f64| (percent / 100.0) as f32;
        let focus = card.get(FieldId::ART_FOCUS).as_str().and_then(focus);
        let turn = card.get(FieldId::ART_TURN).number().unwrap_or(0.0);
        Self {
            zoom: card.get(FieldId::ART_ZOOM).number().map(share),
            focus: focus.map(|(across, down)| (share(across), share(down))),
            turn: turn.rem_euclid(360.0) as f32,
        }
    }

    /// Whether somebody has chosen the part that shows.
    pub fn is_chosen(self) -> bool {
        self.zoom.is_some() || self.focus.is_some()
    }

    /// Whether the nearest quarter turn lays the picture on its side.
    pub fn is_sideways(self) -> bool {
        (self.turn / 90.0).round() % 2.0 == 1.0
    }

    /// The degrees that are left after the nearest quarter turn.
    pub fn tilt(self) -> f32 {
        self.turn - (self.turn / 90.0).round() * 90.0
    }
}

/// Whether a value of `art` asks for an empty frame.
pub fn is_empty_frame(typed: &str) -> bool {
    typed.trim().eq_ignore_ascii_case(EMPTY)
}

/// Whether the card's picture is a photo of a drawing, to be cleaned up.
pub fn is_drawing(card: &Record) -> bool {
    card.get(FieldId::ART_STYLE).as_str() == Some("drawing")
}

/// What is wrong with a setting's value.
pub struct Mismatch {
    pub wanted: &'static str,
    pub example: &'static str,
}

/// The value of one of [`FieldId::ART_SETTINGS`], as a card file or a cell has it.
pub fn read(setting: FieldId, typed: &str) -> Result<Value, Mismatch> {
    let typed = typed.trim().to_lowercase();
    let (value, wanted, example) = match setting {
        FieldId::ART_ZOOM => (
            percent(typed.trim_end_matches(['x', '×']), 10.0)
                .filter(|zoom| ZOOMS.contains(zoom))
                .map(Value::Percent),
            "a percentage from 20% to 1000%",
            "150%",
        ),
        FieldId::ART_FOCUS => (
            focus(&typed).map(|(across, down)| {
                let (across, down) = (Value::Percent(across), Value::Percent(down));
                Value::text(&format!("{across}, {down}"))
            }),
            "two percentages from 0% to 100%, across and then down",
            "50%, 20%",
        ),
        FieldId::ART_TURN => (
            Quantity::parse(typed.trim_end_matches("degrees"))
                .filter(|turn| turn.unit == Unit::None && turn.amount.abs() <= 360.0)
                .map(|turn| Value::Number(turn.amount)),
            "degrees clockwise, from -360 to 360",
            "90",
        ),
        _ => (
            matches!(&*typed, "photo" | "drawing").then(|| Value::text(&typed)),
            "photo or drawing",
            "drawing",
        ),
    };
    value.ok_or(Mismatch { wanted, example })
}

/// Reads `150%` or `150`. A bare number up to `most_share` is a share, such as 1.5.
fn percent(typed: &str, most_share: f64) -> Option<f64> {
    let Quantity { amount, unit } = Quantity::parse(typed)?;
    match unit {
        Unit::None if amount <= most_share => Some(amount * 100.0),
        Unit::None | Unit::Percent => Some(amount),
        Unit::Length => None,
    }
}

/// Reads `50%, 20%`, or words such as `top left`, as two percentages.
fn focus(typed: &str) -> Option<(f64, f64)> {
    let typed = typed.replace(" %", "%");
    let parts = typed.split([',', ';', ' ']).filter(|part| !part.is_empty());
    let parts: Vec<&str> = parts.take(3).collect();
    let place = |part: &str, first: &str, last: &str| match part {
        "center" | "centre" | "middle" => Some(50.0),
        _ if part == first => Some(0.0),
        _ if part == last => Some(100.0),
        _ => percent(part, 1.0).filter(|place| (0.0..=100.0).contains(place)),
    };
    let pair = |across, down| place(across, "left", "right").zip(place(down, "top", "bottom"));
    match parts[..] {
        [word] if word.starts_with(char::is_alphabetic) => {
            pair(word, "middle").or(pair("middle", word))
        }
        [first, second] => pair(first, second).or(pair(second, first)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_are_read_as_people_type_them() {
        let shown = |id, typed| read(id, typed).ok().map(|value| value.to_string());
        for typed in ["150%", "150 %", "150", "1.5", "1.5x"] {
            assert_eq!(shown(FieldId::ART_ZOOM, typed).unwrap(), "150%");
        }
        for typed in ["50%, 0%", "50 % 0 %", "0.5; 0", "Top", "top centre"] {
            assert_eq!(shown(FieldId::ART_FOCUS, typed).unwrap(), "50%, 0%");
        }
        for typed in ["-90", "-90°", "-90 deg", "-90 degrees"] {
            assert_eq!(shown(FieldId::ART_TURN, typed).unwrap(), "-90");
        }
        for typed in ["0%", "-1", "5000%", "3mm", "big"] {
            assert_eq!(shown(FieldId::ART_ZOOM, typed), None);
        }
        for typed in ["50%", "1, 2, 3", "120%, 0%", "top bottom", ""] {
            assert_eq!(shown(FieldId::ART_FOCUS, typed), None);
        }
    }
}
