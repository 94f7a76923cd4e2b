//! Rewrites the value of a CSS property in the older syntax that the SVG renderer reads.

use std::collections::BTreeMap;

use color::{ColorSpaceTag, DynamicColor, HueDirection, Srgb, parse_color};

use super::css::split;

/// The custom properties that an element has, such as `--ink`.
pub type Variables = BTreeMap<String, String>;

/// How deep brackets and variables may be nested.
const DEPTH: usize = 8;
/// The most functions and variables in one value, and the most bytes in one variable.
const CALLS: usize = 256;
const VARIABLE_BYTES: usize = 1024;

const COLOR_PROPERTIES: [&str; 7] = [
    "fill",
    "stroke",
    "color",
    "stop-color",
    "flood-color",
    "lighting-color",
    "background-color",
];

/// The value with its variables filled in, and its colours as `#rrggbbaa`. `None` if it uses a
/// variable that has no value.
pub fn resolved(value: &str, variables: &Variables) -> Option<String> {
    resolve(value, variables, DEPTH, &mut { CALLS })
}

/// A resolved value as the renderer needs it, or `None` if it would be drawn wrongly.
pub fn readable(name: &str, value: String) -> Option<String> {
    let lower = value.to_ascii_lowercase();
    match (name, lower.as_str()) {
        (_, "currentcolor") => Some("currentColor".to_owned()),
        (_, "none" | "inherit") => Some(lower),
        ("fill" | "stroke" | "color", "unset") => Some("inherit".to_owned()),
        ("stroke", "initial") => Some("none".to_owned()),
        ("fill" | "color", "initial") => Some("black".to_owned()),
        _ if COLOR_PROPERTIES.contains(&name) => match svgtypes::Paint::from_str(&value) {
            Ok(_) => Some(value),
            Err(_) => parse_color(&lower).ok().map(hex),
        },
        ("transform", _) => {
            let plain = value.replace("px", "").replace("deg", "");
            plain
                .parse::<svgtypes::Transform>()
                .is_ok()
                .then_some(plain)
        }
        // The renderer stumbles over the line height in `12px/1.5 serif`.
        ("font", _) => Some(match value.split_once('/') {
            Some((size, rest)) => format!("{size} {}", rest.trim().split_once(' ')?.1),
            None => value,
        }),
        ("clip-path" | "mask", _) => lower.starts_with("url(").then_some(value),
        ("text-transform" | "text-shadow" | "vector-effect" | "mask-image", _) => None,
        ("rotate" | "scale" | "translate", _) => None,
        _ => (!lower.contains("calc(")).then_some(value),
    }
}

fn resolve(value: &str, variables: &Variables, depth: usize, calls: &mut usize) -> Option<String> {
    let (mut done, mut rest) = (String::new(), value);
    while let Some((before, after)) = rest.split_once('(') {
        let is_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
        let (before, name) = before.split_at(before.trim_end_matches(is_name).len());
        let Some(length) = closing_bracket(after).filter(|_| depth > 0 && *calls > 0) else {
            break;
        };
        *calls -= 1;
        let inside = &after[..length];
        let mut inner = |text: &str| resolve(text.trim(), variables, depth - 1, calls);
        let call = match name.to_ascii_lowercase().as_str() {
            "url" => format!("url({inside})"),
            "var" => {
                let (name, fallback) = inside.split_once(',').unzip();
                let set = variables.get(name.unwrap_or(inside).trim());
                let set = set.filter(|value| value.len() <= VARIABLE_BYTES);
                set.and_then(|value| inner(value))
                    .or_else(|| inner(fallback?))?
            }
            "light-dark" => inner(split(inside, ',').first()?)?,
            lower => {
                let inside = inner(inside)?;
                older(lower, &inside).unwrap_or_else(|| format!("{name}({inside})"))
            }
        };
        done.extend([before, &call]);
        rest = &after[length + 1..];
    }
    Some(done + rest)
}

/// Where the bracket closes that was opened just before `text`.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })
}

/// An older way to write a function, if it needs one.
fn older(name: &str, arguments: &str) -> Option<String> {
    let call = format!("{name}({arguments})");
    let color = match name {
        "translatex" => return Some(format!("translate({arguments})")),
        "translatey" => return Some(format!("translate(0 {arguments})")),
        "scalex" => return Some(format!("scale({arguments} 1)")),
        "scaley" => return Some(format!("scale(1 {arguments})")),
        _ if arguments.contains(',') && call.parse::<svgtypes::Color>().is_ok() => return None,
        "color-mix" => mix(arguments)?,
        _ => parse_color(&call).ok()?,
    };
    Some(hex(color))
}

fn hex(color: DynamicColor) -> String {
    let bytes = color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array();
    format!("#{:08x}", u32::from_be_bytes(bytes))
}

/// The colour of `color-mix(in oklab, red 30%, blue)`.
fn mix(arguments: &str) -> Option<DynamicColor> {
    let [space, first, second] = split(arguments, ',')[..] else {
        return None;
    };
    let part = |text: &str| {
        let (shares, color): (Vec<_>, Vec<_>) = split(text, ' ')
            .into_iter()
            .partition(|word| word.ends_with('%'));
        let share = shares
            .first()
            .and_then(|share| share.trim_end_matches('%').parse().ok());
        Some((parse_color(&color.concat()).ok()?, share))
    };
    let ((first, a), (second, b)): ((_, Option<f32>), (_, Option<f32>)) =
        (part(first)?, part(second)?);
    let a = a.unwrap_or(100.0 - b.unwrap_or(50.0));
    let b = b.unwrap_or(100.0 - a);
    let space: ColorSpaceTag = space.strip_prefix("in ")?.trim().parse().ok()?;
    let mixed = first
        .interpolate(second, space, HueDirection::Shorter)
        .eval(b / (a + b));
    Some(mixed.multiply_alpha(((a + b) / 100.0).min(1.0)))
}
