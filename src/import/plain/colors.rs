//! Chooses the colour of a card's frame.

use super::contents::{Contents, Field, Names};
use super::literal;
use crate::game::Color;
use crate::import::label::{self, Topic};

/// Colours that print well and are easy to tell apart, each with the words that ask for it.
#[rustfmt::skip]
const PALETTE: [(&str, &str); 14] = [
    ("#2f67ad", "blue water sea blau bleu azul sapphire"),
    ("#b2393d", "red fire hearts attack rot rouge rojo ruby"),
    ("#35844f", "green grass nature forest clubs grün vert verde emerald"),
    ("#74489f", "purple violet magic poison lila amethyst"),
    ("#cf7420", "orange diamonds naranja"),
    ("#17858c", "teal cyan turquoise air wind ice"),
    ("#b84585", "pink magenta rosa"),
    ("#e5b834", "yellow gold light electric gelb jaune amarillo"),
    ("#80573a", "brown earth wood braun"),
    ("#66737f", "grey gray silver metal stone grau gris"),
    ("#7c8c2a", "olive lime"),
    ("#33397f", "navy indigo"),
    ("#2d2b33", "black dark shadow spades schwarz noir negro onyx"),
    ("#e9e4d6", "white weiß blanc blanco diamond pearl"),
];
/// The field that holds the name of a card's sheet.
pub const SHEET: &str = "sheet";
/// The frame of cards that fall into no group.
const USUAL: &str = "#2b4a73";
const MOST_GROUPS: usize = 24;
const LONGEST_GROUP: usize = 32;

pub enum Coloring<'a> {
    /// One colour for all, unless a card has its own `color`.
    Same,
    /// A colour for each value of this field.
    ByGroup(&'a Field),
    /// Nearly every name is that of a colour.
    ByName,
    /// This field holds the colour's code.
    ByCode(&'a Field),
}

impl<'a> Coloring<'a> {
    pub fn choose(contents: &'a Contents) -> Self {
        let is_usable = |field: &&Field| field.of.is_none() && field.values.filled > 0;
        let fields = contents.fields.iter().filter(is_usable);
        let is_group = |field: &&Field| {
            let values = &field.values;
            values.different.len() <= MOST_GROUPS
                && values.longest <= LONGEST_GROUP
                && values.sentences == 0
        };
        let is_color = |field: &&Field| {
            let is_about_color = Topic::Color.is_in(&field.header) || field.is_color_codes();
            let is_ink = ["text", "font"].iter().any(|it| field.key.contains(it));
            let varies = field.values.different.len() > 1 && !is_ink;
            (field.is(Topic::Color) || is_about_color && varies)
                && (is_group(field) || field.is_color_codes())
        };
        let colors = fields.clone().filter(is_color);
        match colors.min_by_key(|field| field.header.len()) {
            Some(field) if field.is_color_codes() => return Self::ByCode(field),
            Some(field) => return Self::ByGroup(field),
            None => {}
        }
        let names = &contents.name_values.different;
        let named = names.iter().filter(|name| asked_by(name).is_some());
        if contents.names == Names::Guessed && named.count() * 3 > names.len() * 2 {
            return Self::ByName;
        }
        // The sheets' names come first, then a header such as Type, then any words that repeat.
        let rank = |field: &'a Field| {
            let (count, numbers) = (field.values.filled, field.values.numbers);
            let groups = field.values.different.len();
            let repeats = groups * 2 <= count && groups <= 8 && numbers == 0 && !field.is_ticks();
            let rank = match Topic::Category.position(&field.header) {
                _ if field.key == SHEET => 0,
                Some(position) => position + 1,
                None => (repeats && field.series.mark.is_empty()).then_some(usize::MAX)?,
            };
            (groups > 1 && contents.share(field) > 0.5).then_some((rank, field))
        };
        let ranked = fields.filter(is_group).filter_map(rank);
        let best = ranked.min_by_key(|&(rank, _)| rank);
        best.map_or(Self::Same, |(_, field)| Self::ByGroup(field))
    }

    /// Whether the field has the type `color`. With only a few codes it is text, as in earlier
    /// releases, whose users' layouts may compare it with a text.
    pub fn needs_color_type(&self, field: &Field) -> bool {
        matches!(self, Self::ByCode(it) if it.key == field.key)
            && field.values.different.len() > MOST_GROUPS
    }

    /// The expression that gives the colour.
    pub fn expression(&self, contents: &Contents) -> String {
        // `lighter` reads a text as a colour.
        let of_field = |key: &str| format!("given(lighter(\"{{{key}}}\", 0%), {USUAL})");
        let (key, values) = match self {
            Self::Same => return of_field("color"),
            Self::ByCode(field) => return of_field(&field.key),
            Self::ByName => ("name", &contents.name_values),
            Self::ByGroup(field) => (field.key.as_str(), &field.values),
        };
        let groups = &values.different;
        let asked: Vec<Option<String>> = groups.iter().map(|group| asked_by(group)).collect();
        let is_spare = |code: &&str| !asked.iter().flatten().any(|it| it == code);
        let spare = PALETTE.iter().map(|(code, _)| *code).filter(is_spare);
        let mut spare = spare.cycle();
        let cases = groups.iter().zip(&asked).map(|(group, asked)| {
            let code = asked.as_deref().or_else(|| spare.next()).unwrap_or(USUAL);
            (group.as_str(), code.to_owned())
        });
        lookup(key, cases, USUAL)
    }
}

/// An expression that gives the result for a field's value, or else `otherwise`.
pub fn lookup<'a>(
    key: &str,
    cases: impl Iterator<Item = (&'a str, String)>,
    otherwise: &str,
) -> String {
    let line =
        |(value, result)| format!("if \"{{{key}}}\" = {} then {result} else\n", literal(value));
    format!("(\n{}{otherwise}\n)", String::from_iter(cases.map(line)))
}

/// The colour that a group's name suggests.
fn asked_by(group: &str) -> Option<String> {
    let word = label::squeezed(group);
    let mut palette = PALETTE.iter();
    match palette.find(|(_, words)| words.split(' ').any(|known| known == word)) {
        Some((code, _)) => Some((*code).to_owned()),
        None => {
            let mut color = Color::parse(group)?;
            color.alpha = 255;
            Some(color.to_string())
        }
    }
}
