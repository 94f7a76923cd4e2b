//! The functions that work on values rather than on groups.

use std::sync::Arc;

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
    Markup,
    Length,
}

/// How a function is called.
pub struct Signature {
    pub name: &'static str,
    pub function: Function,
    pub takes: &'static [Type],
    /// The last type may come again.
    pub more: bool,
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
        gives,
        example,
    }
}

pub const SIGNATURES: [Signature; 19] = {
    use Type::{Any, Color, Number, Text};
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
        signature("markup", Function::Markup, &[Any], Some(Text), "name"),
        signature("length", Function::Length, &[Any], Some(Number), "name"),
    ]
};

impl Function {
    /// The result, or `None` if an argument is missing or of no use here.
    pub fn apply(self, arguments: &[Value]) -> Option<Value> {
        let (first, rest) = arguments.split_first()?;
        let share = || arguments.last()?.fraction();
        let toward = |other: Color| Some(Value::Color(first.color()?.mix(other, share()?)));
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
                    .map(Value::color)
                    .collect::<Option<Vec<Color>>>()?;
                Some(Value::Blend(Arc::new(Blend {
                    radial: self == Self::Glow,
                    colors,
                })))
            }
            Self::Mix => toward(rest.first()?.color()?),
            Self::Lighter => toward(Color::WHITE),
            Self::Darker => toward(Color::BLACK),
            Self::Fade => Some(Value::Color(first.color()?.faded(share()?))),
            Self::Lightness => Some(Value::Number(
                f64::from(first.color()?.lightness() * 100.0).round(),
            )),
            Self::Roll => Some(Value::Number(
                (roll(first, rest.first()?.number()? as u64)? + 1) as f64,
            )),
            // These work out only the arguments that they need, so the evaluator applies them.
            Self::Pick | Self::Given => None,
            Self::Smallest => numbers()?.into_iter().reduce(f64::min).map(Value::Number),
            Self::Largest => numbers()?.into_iter().reduce(f64::max).map(Value::Number),
            Self::Round => each(f64::round),
            Self::Floor => each(f64::floor),
            Self::Ceiling => each(f64::ceil),
            Self::Abs => each(f64::abs),
            Self::Upper => Some(Value::text(&first.to_string().to_uppercase())),
            // A name inside a call is not guarded against markup.
            Self::Markup => Some(Value::text(&first.to_string())),
            Self::Length => Some(Value::Number(first.to_string().chars().count() as f64)),
        }
    }
}

/// A number below `sides` that depends only on what `seed` says.
pub fn roll(seed: &Value, sides: u64) -> Option<u64> {
    let key = seed.as_str().map_or_else(|| seed.to_string(), name_key);
    xxh3_64(key.as_bytes()).checked_rem(sides)
}
