//! Chooses what colours a card's frame.

use super::literal;
use super::survey::{FEW, Field, Survey};
use crate::game::Color;
use crate::import::label;
use crate::import::rows::SHEET_FIELD;

/// Colours that print well and are told apart, each with the words that ask for it.
const PALETTE: [(&str, &[&str]); 14] = [
    ("#2f67ad", &["blue", "water", "sea", "blau", "bleu", "azul"]),
    (
        "#b2393d",
        &["red", "fire", "hearts", "attack", "rot", "rouge", "rojo"],
    ),
    (
        "#35844f",
        &[
            "green", "grass", "nature", "forest", "clubs", "grün", "vert", "verde",
        ],
    ),
    ("#74489f", &["purple", "violet", "magic", "poison", "lila"]),
    ("#cf7420", &["orange", "diamonds", "naranja"]),
    (
        "#17858c",
        &["teal", "cyan", "turquoise", "air", "wind", "ice"],
    ),
    ("#b84585", &["pink", "magenta", "rosa"]),
    (
        "#e5b834",
        &[
            "yellow", "gold", "light", "electric", "gelb", "jaune", "amarillo",
        ],
    ),
    ("#80573a", &["brown", "earth", "wood", "braun"]),
    (
        "#66737f",
        &["grey", "gray", "silver", "metal", "stone", "grau", "gris"],
    ),
    ("#7c8c2a", &["olive", "lime"]),
    ("#33397f", &["navy", "indigo"]),
    (
        "#2d2b33",
        &[
            "black", "dark", "shadow", "spades", "schwarz", "noir", "negro",
        ],
    ),
    ("#e9e4d6", &["white", "weiß", "blanc", "blanco"]),
];
const COLORS: [&str; 6] = ["color", "farbe", "couleur", "cor", "colore", "цвет"];
/// The frame of cards that fall into no group.
const USUAL: &str = "#2b4a73";
/// A group's name is no longer than this.
const LONGEST_GROUP: usize = 32;

pub enum Paint<'a> {
    /// One colour for all, unless a card has its own `color`.
    Same,
    /// A colour for each value of this field.
    ByGroup(&'a Field),
    /// Every name is that of a colour.
    ByName,
    /// This field holds the colour itself.
    Typed(&'a Field),
}

impl<'a> Paint<'a> {
    pub fn choose(survey: &'a Survey) -> Self {
        let fields = || {
            survey
                .fields
                .iter()
                .filter(|field| field.of.is_none() && field.values.count > 0)
        };
        let is_group = |field: &&Field| {
            let values = &field.values;
            values.different.len() <= FEW
                && values.longest <= LONGEST_GROUP
                && values.sentences == 0
        };
        let is_color = |field: &&Field| {
            let words = label::words(&field.label);
            let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
            let is_exact = field.is_called(&COLORS);
            is_exact
                || (has(&COLORS) && !has(&["text", "font"]) && field.values.different.len() > 1)
        };
        let colors = fields().filter(is_color).filter_map(|field| match field {
            _ if is_group(&field) => Some((field, Self::ByGroup(field))),
            _ if is_codes(field) && field.values.longest <= "#rrggbbaa".len() => {
                Some((field, Self::Typed(field)))
            }
            _ => None,
        });
        if let Some((_, paint)) = colors.min_by_key(|(field, _)| field.label.len()) {
            return paint;
        }
        let names = &survey.names.different;
        if survey.has_guessed_names
            && names.len() > 1
            && names.iter().all(|name| asked_by(name).is_some())
        {
            return Self::ByName;
        }
        let rank = |field: &'a Field| {
            let groups = field.values.different.len();
            let repeats = groups * 2 <= field.values.count
                && groups <= 8
                && field.values.numbers == 0
                && !is_ticks(field);
            let named = label::CATEGORIES
                .iter()
                .position(|word| field.is_called(&[word]));
            let rank = if field.key == SHEET_FIELD {
                Some(0)
            } else {
                named.map(|at| at + 1)
            };
            (groups > 1 && survey.share(field) > 0.5)
                .then_some((rank.or(repeats.then_some(usize::MAX))?, field))
        };
        let best = fields()
            .filter(is_group)
            .filter_map(rank)
            .min_by_key(|&(rank, _)| rank);
        best.map_or(Self::Same, |(_, field)| Self::ByGroup(field))
    }

    pub fn is_typed_in(&self, field: &Field) -> bool {
        matches!(self, Self::Typed(typed) if typed.key == field.key)
    }

    /// Whether the frame's colour says all that the field does.
    pub fn shows(&self, field: &Field) -> bool {
        matches!(self, Self::Typed(it) | Self::ByGroup(it) if it.key == field.key && is_codes(field))
    }

    /// The expression that gives the colour.
    pub fn expression(&self, survey: &Survey) -> String {
        let (key, values, is_numbers) = match self {
            Self::Same if survey.has("color") => return USUAL.to_owned(),
            Self::Same => return format!("given(color, {USUAL})"),
            Self::Typed(field) => return format!("given({}, {USUAL})", field.key),
            Self::ByName => ("name", &survey.names, false),
            Self::ByGroup(field) => (field.key.as_str(), &field.values, field.is_numbers()),
        };
        let groups = &values.different;
        let asked: Vec<Option<String>> = groups.iter().map(|group| asked_by(group)).collect();
        let spare = PALETTE
            .iter()
            .map(|(code, _)| *code)
            .filter(|code| !asked.iter().flatten().any(|it| it == code));
        let mut spare = spare.cycle();
        let mut chain = format!("(\n  if not {key} then {USUAL}\n");
        for (group, asked) in groups.iter().zip(&asked) {
            let value = if is_numbers {
                group.clone()
            } else {
                literal(group)
            };
            let code = asked.as_deref().or_else(|| spare.next()).unwrap_or(USUAL);
            chain += &format!("  else if {key} = {value} then {code}\n");
        }
        chain + &format!("  else {USUAL})")
    }
}

/// The colour that a group's name suggests.
fn asked_by(group: &str) -> Option<String> {
    let word = label::squeezed(group);
    let suggested = PALETTE
        .iter()
        .find(|(_, words)| words.contains(&word.as_str()));
    let parsed = || {
        Some(
            Color {
                alpha: u8::MAX,
                ..Color::parse(group)?
            }
            .to_string(),
        )
    };
    suggested
        .map(|(code, _)| (*code).to_owned())
        .or_else(parsed)
}

fn is_codes(field: &Field) -> bool {
    field
        .values
        .different
        .iter()
        .all(|value| value.starts_with('#') && Color::parse(value).is_some())
}

fn is_ticks(field: &Field) -> bool {
    field
        .values
        .different
        .iter()
        .all(|value| crate::import::number::flag(value).is_some())
}
