//! The functions that work on values rather than on groups.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::Type;
use super::{Blend, Color, Value};
use crate::syntax::name_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Gradient,
    Glow,
    Mix,
    Lighter,
    Darker,
    Fade,
    Lightness,
    Roll,
    Pick,
    Given,
    Smallest,
    Largest,
    Round,
    Floor,
    Ceiling,
    Abs,
    Upper,
    Lower,
    Replace,
    Contains,
    Pad,
    Markup,
    Translate,
    Length,
}

/// How a function is called.
pub struct Signature {
    pub name: &'static str,
    pub function: Function,
    pub takes: &'static [Type],
    /// The last type may come again.
    pub more: bool,
    /// The last argument may be left out.
    pub last_is_optional: bool,
    /// `None` for the type of its last arguments.
    pub gives: Option<Type>,
    pub example: &'static str,
}

const fn signature(
    name: &'static str,
    function: Function,
    takes: &'static [Type],
    gives: Option<Type>,
    example: &'static str,
) -> Signature {
    use Function::{Given, Glow, Gradient, Largest, Pick, Smallest};
    let more = matches!(
        function,
        Gradient | Glow | Pick | Given | Smallest | Largest
    );
    Signature {
        name,
        function,
        takes,
        more,
        last_is_optional: matches!(function, Function::Pad),
        gives,
        example,
    }
}

pub const SIGNATURES: [Signature; 24] = {
    use Type::{Any, Color, Flag, Number, Text};
    [
        signature(
            "gradient",
            Function::Gradient,
            &[Color, Color],
            Some(Color),
            "red, yellow",
        ),
        signature(
            "glow",
            Function::Glow,
            &[Color, Color],
            Some(Color),
            "yellow, red",
        ),
        signature(
            "mix",
            Function::Mix,
            &[Color, Color, Number],
            Some(Color),
            "red, blue, 30%",
        ),
        signature(
            "lighter",
            Function::Lighter,
            &[Color, Number],
            Some(Color),
            "red, 30%",
        ),
        signature(
            "darker",
            Function::Darker,
            &[Color, Number],
            Some(Color),
            "red, 30%",
        ),
        signature(
            "fade",
            Function::Fade,
            &[Color, Number],
            Some(Color),
            "red, 30%",
        ),
        signature(
            "lightness",
            Function::Lightness,
            &[Color],
            Some(Number),
            "red",
        ),
        signature(
            "roll",
            Function::Roll,
            &[Any, Number],
            Some(Number),
            "name, 6",
        ),
        signature("pick", Function::Pick, &[Any, Any], None, "name, red, blue"),
        signature("given", Function::Given, &[Any], None, "color, teal"),
        signature("min", Function::Smallest, &[Any, Any], None, "attack, 5"),
        signature("max", Function::Largest, &[Any, Any], None, "attack, 5"),
        signature("round", Function::Round, &[Any], None, "attack / 2"),
        signature("floor", Function::Floor, &[Any], None, "attack / 2"),
        signature("ceiling", Function::Ceiling, &[Any], None, "attack / 2"),
        signature("abs", Function::Abs, &[Any], None, "attack - defense"),
        signature("upper", Function::Upper, &[Any], Some(Text), "kind"),
        signature("lower", Function::Lower, &[Any], Some(Text), "kind"),
        signature(
            "replace",
            Function::Replace,
            &[Any, Any, Any],
            Some(Text),
            "text, \"~\", name",
        ),
        signature(
            "contains",
            Function::Contains,
            &[Any, Any],
            Some(Flag),
            "name, \"dragon\"",
        ),
        signature(
            "pad",
            Function::Pad,
            &[Any, Number, Any],
            Some(Text),
            "card-number, 3",
        ),
        signature(
            "translate",
            Function::Translate,
            &[Any],
            Some(Text),
            "\"Attack\"",
        ),
        signature("markup", Function::Markup, &[Any], Some(Text), "name"),
        signature("length", Function::Length, &[Any], Some(Number), "name"),
    ]
};

impl Function {
    /// About how many bytes a call reads and makes. They count as steps before it is applied.
    pub fn bytes(self, arguments: &[Value]) -> usize {
        let size = |value: &Value| match value {
            Value::Blend(blend) => size_of_val(&blend.colors[..]),
            other => other.as_str().map_or(0, str::len),
        };
        let made = match (self, arguments) {
            (Self::Replace, [text, old, new]) => {
                let found = text.to_string().matches(&old.to_string()).count();
                found.saturating_mul(new.to_string().len())
            }
            (Self::Pad, [_, width, ..]) => width.number().unwrap_or(0.0) as usize,
            _ => 0,
        };
        made.saturating_add(arguments.iter().map(size).sum())
    }

    /// The result, or `None` if an argument is missing or of no use here.
    pub fn apply(self, arguments: &[Value]) -> Option<Value> {
        let (first, rest) = arguments.split_first()?;
        let share = || arguments.last()?.fraction();
        let toward = |other: Color| {
            let share = share()?;
            recolored(first, |color| color.mix(other, share))
        };
        let numbers = || {
            arguments
                .iter()
                .map(Value::number)
                .collect::<Option<Vec<f64>>>()
        };
        let each = |change: fn(f64) -> f64| first.number().map(change).map(Value::Number);
        match self {
            Self::Gradient | Self::Glow => {
                let colors = arguments
                    .iter()
                    .map(colors)
                    .collect::<Option<Vec<_>>>()?
                    .concat();
                Some(Value::Blend(Arc::new(Blend {
                    radial: self == Self::Glow,
                    colors,
                })))
            }
            Self::Mix => match rest.first()? {
                blend @ Value::Blend(_) => {
                    let (own, share) = (mean(first)?, share()?);
                    recolored(blend, |color| own.mix(color, share))
                }
                other => toward(other.color()?),
            },
            Self::Lighter => toward(Color::WHITE),
            Self::Darker => toward(Color::BLACK),
            Self::Fade => share().and_then(|share| recolored(first, |color| color.faded(share))),
            Self::Lightness => Some(Value::Number(
                f64::from(mean(first)?.lightness() * 100.0).round(),
            )),
            Self::Roll => Some(Value::Number(
                (roll(first, rest.first()?.number()? as u64)? + 1) as f64,
            )),
            // These work out only the arguments that they need, so the evaluator applies them.
            Self::Pick | Self::Given | Self::Translate => None,
            Self::Smallest => numbers()?.into_iter().reduce(f64::min).map(Value::Number),
            Self::Largest => numbers()?.into_iter().reduce(f64::max).map(Value::Number),
            Self::Round => each(f64::round),
            Self::Floor => each(f64::floor),
            Self::Ceiling => each(f64::ceil),
            Self::Abs => each(f64::abs),
            Self::Upper => Some(Value::text(&first.to_string().to_uppercase())),
            Self::Lower => Some(Value::text(&first.to_string().to_lowercase())),
            Self::Replace => {
                let (text, old) = (first.to_string(), rest.first()?.to_string());
                Some(Value::text(&match old.is_empty() {
                    true => text,
                    false => text.replace(&old, &rest.get(1)?.to_string()),
                }))
            }
            Self::Contains => {
                let folded =
                    |value: &Value| String::from_iter(value.to_string().to_lowercase().nfc());
                Some(Value::Flag(folded(first).contains(&folded(rest.first()?))))
            }
            Self::Pad => padded(first, rest.first()?.number()? as usize, rest.get(1)),
            // A name inside a call is not guarded against markup.
            Self::Markup => Some(Value::text(&first.to_string())),
            Self::Length => Some(Value::Number(first.to_string().chars().count() as f64)),
        }
    }
}

/// A colour, or those of a gradient.
fn colors(value: &Value) -> Option<Vec<Color>> {
    match value {
        Value::Blend(blend) => Some(blend.colors.clone()),
        other => Some(vec![other.color()?]),
    }
}

/// A colour, or the average of a gradient's.
fn mean(value: &Value) -> Option<Color> {
    let Value::Blend(blend) = value else {
        return value.color();
    };
    let counted = blend.colors.iter().copied().zip(1_u32..);
    let mean =
        counted.reduce(|(mean, _), (color, count)| (mean.mix(color, 1.0 / count as f32), count));
    Some(mean?.0)
}

/// A colour after a change, or a gradient with each of its colours changed.
fn recolored(value: &Value, change: impl Fn(Color) -> Color) -> Option<Value> {
    Some(match value {
        Value::Blend(blend) => Value::Blend(Arc::new(Blend {
            radial: blend.radial,
            colors: blend.colors.iter().copied().map(change).collect(),
        })),
        other => Value::Color(change(other.color()?)),
    })
}

/// A value with `filler`, or else zeros, before it, so that it has at least `width` characters.
fn padded(value: &Value, width: usize, filler: Option<&Value>) -> Option<Value> {
    if *value == Value::Missing {
        return None;
    }
    let text = value.to_string();
    let lacking = width.saturating_sub(text.chars().count());
    let filler = filler.map_or("0".to_owned(), Value::to_string);
    // Zeros go after a minus sign.
    let has_sign = filler == "0" && value.number().is_some() && text.starts_with('-');
    let (sign, rest) = text.split_at(has_sign.into());
    let filling = String::from_iter(filler.chars().cycle().take(lacking));
    Some(Value::text(&[sign, &filling, rest].concat()))
}

/// A number below `sides` that depends only on what `seed` says.
pub fn roll(seed: &Value, sides: u64) -> Option<u64> {
    let key = seed.as_str().map_or_else(|| seed.to_string(), name_key);
    xxh3_64(key.as_bytes()).checked_rem(sides)
}
