//! The keys that each element takes, and what their values must be.

use super::Form;
use crate::expr::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    If,
    X,
    Y,
    Width,
    Height,
    Grow,
    Opacity,
    Rotate,
    KeepInk,
    Fill,
    Stroke,
    StrokeWidth,
    Dash,
    Angle,
    Radius,
    FromX,
    FromY,
    ToX,
    ToY,
    Value,
    Font,
    FontSize,
    WrapBelow,
    Bold,
    Italic,
    Color,
    Align,
    Valign,
    LineHeight,
    LetterSpacing,
    Lines,
    Fit,
    Mirror,
    Clip,
    Gap,
    PaddingX,
    PaddingY,
    Wrap,
}

/// What a key's value must be.
#[derive(Clone, Copy)]
pub enum Takes {
    Typed(Property, Type),
    /// A length, where a percentage is of the card's width.
    Across(Property),
    /// A length, where a percentage is of the card's height.
    Down(Property),
    /// Two lengths: across, then down.
    Pair(Property, Property),
    Choice(Property, &'static [&'static str]),
    Words,
    Outline,
    IconName,
    FontName,
}

type Keys = &'static [(&'static str, Takes)];

const fn flag(property: Property) -> Takes {
    Takes::Typed(property, Type::Flag)
}

const fn number(property: Property) -> Takes {
    Takes::Typed(property, Type::Number)
}

const fn color(property: Property) -> Takes {
    Takes::Typed(property, Type::Color)
}

const PLACE: Keys = &[
    ("at", Takes::Pair(Property::X, Property::Y)),
    ("size", Takes::Pair(Property::Width, Property::Height)),
    ("width", Takes::Across(Property::Width)),
    ("height", Takes::Down(Property::Height)),
    ("if", flag(Property::If)),
    ("grow", flag(Property::Grow)),
    ("opacity", number(Property::Opacity)),
    ("rotate", number(Property::Rotate)),
    ("keep-ink", flag(Property::KeepInk)),
];
const STROKE: Keys = &[
    ("stroke", color(Property::Stroke)),
    ("stroke-width", Takes::Across(Property::StrokeWidth)),
    ("dash", Takes::Across(Property::Dash)),
];
const FILL: Keys = &[
    ("fill", color(Property::Fill)),
    ("angle", number(Property::Angle)),
];
const RADIUS: Keys = &[("radius", Takes::Across(Property::Radius))];
const ALIGN: Keys = &[
    (
        "align",
        Takes::Choice(
            Property::Align,
            &["left", "center", "right", "centre", "middle"],
        ),
    ),
    (
        "valign",
        Takes::Choice(
            Property::Valign,
            &["top", "middle", "bottom", "center", "centre"],
        ),
    ),
];
const LINE: Keys = &[
    ("from", Takes::Pair(Property::FromX, Property::FromY)),
    ("to", Takes::Pair(Property::ToX, Property::ToY)),
    ("color", color(Property::Stroke)),
];
const PATH: Keys = &[("value", Takes::Outline)];
const TEXT: Keys = &[
    ("value", Takes::Words),
    ("font", Takes::FontName),
    ("font-size", Takes::Down(Property::FontSize)),
    ("wrap-below", Takes::Down(Property::WrapBelow)),
    ("bold", flag(Property::Bold)),
    ("italic", flag(Property::Italic)),
    ("color", color(Property::Color)),
    ("line-height", number(Property::LineHeight)),
    ("letter-spacing", number(Property::LetterSpacing)),
    ("lines", number(Property::Lines)),
    ("fit", Takes::Choice(Property::Fit, &["shrink", "none"])),
];
const FIT: Keys = &[(
    "fit",
    Takes::Choice(Property::Fit, &["cover", "contain", "stretch"]),
)];
const IMAGE: Keys = &[("value", Takes::Typed(Property::Value, Type::Picture))];
const ICON: Keys = &[
    ("value", Takes::IconName),
    ("name", Takes::IconName),
    ("color", color(Property::Color)),
    ("fill", color(Property::Color)),
    ("mirror", flag(Property::Mirror)),
];
const GROUP: Keys = &[("clip", flag(Property::Clip))];
const FLOW: Keys = &[(
    "padding",
    Takes::Pair(Property::PaddingX, Property::PaddingY),
)];
const ROW: Keys = &[
    ("gap", Takes::Across(Property::Gap)),
    ("wrap", flag(Property::Wrap)),
];
const COLUMN: Keys = &[("gap", Takes::Down(Property::Gap))];

/// The words that start a block in a layout.
pub const ELEMENTS: [&str; 13] = [
    "rect", "ellipse", "line", "path", "text", "image", "icon", "group", "row", "column", "draw",
    "let", "repeat",
];

/// The form and the keys of the element that a word starts, if it draws something.
pub fn drawn(
    word: &str,
) -> Option<(
    Form,
    impl Iterator<Item = (&'static str, Takes)> + Clone + use<>,
)> {
    let (form, keys): (Form, &'static [Keys]) = match word {
        "rect" => (Form::Rect, &[PLACE, FILL, STROKE, RADIUS]),
        "ellipse" => (Form::Ellipse, &[PLACE, FILL, STROKE]),
        "line" => (Form::Line, &[LINE, STROKE, PLACE]),
        "path" => (Form::Path, &[PATH, PLACE, FILL, STROKE]),
        "text" => (Form::Text, &[TEXT, ALIGN, PLACE, FILL, STROKE, RADIUS]),
        "image" => (
            Form::Image,
            &[IMAGE, FIT, ALIGN, PLACE, FILL, STROKE, RADIUS],
        ),
        "icon" => (Form::Icon, &[ICON, FIT, ALIGN, PLACE]),
        "group" | "draw" => (Form::Group, &[PLACE, GROUP, FILL, STROKE, RADIUS]),
        "row" => (Form::Row, &[PLACE, ROW, FLOW, ALIGN, FILL, STROKE, RADIUS]),
        "column" => (
            Form::Column,
            &[PLACE, COLUMN, FLOW, ALIGN, FILL, STROKE, RADIUS],
        ),
        _ => return None,
    };
    Some((form, keys.iter().flat_map(|keys| keys.iter().copied())))
}
