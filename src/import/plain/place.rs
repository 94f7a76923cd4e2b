//! Decides where on the card each field goes. Lengths are in millimetres.

use super::paint::Paint;
use super::survey::{Field, Survey};
use crate::import::label;
use crate::import::rows::SHEET_FIELD;

/// Headers that need no printing above a card's own words.
const TEXTS: [&str; 26] = [
    "text",
    "cardtext",
    "rules",
    "rulestext",
    "ruletext",
    "description",
    "desc",
    "effect",
    "effecttext",
    "body",
    "whatitdoes",
    "texte",
    "effet",
    "texto",
    "descripción",
    "descripcion",
    "descrição",
    "efecto",
    "testo",
    "descrizione",
    "tekst",
    "beschreibung",
    "effekt",
    "описание",
    "текст",
    "popis",
];
/// Headers of the number that goes beside the name.
const BADGES: [&str; 10] = [
    "cost", "mana", "price", "coût", "coste", "costo", "kosten", "цена", "value", "points",
];
const FOOTNOTES: [&str; 6] = [
    "artist",
    "illustrator",
    "credit",
    "credits",
    "copyright",
    "version",
];

/// The room inside the card's panel.
pub const WIDTH: f32 = 52.0;
const HEIGHT: f32 = 66.0;
/// A value is short up to this many letters, and with its header up to that many.
const SHORT: usize = 24;
const SHORT_WITH_HEADER: usize = 42;
/// How many letters of running text fill a line, and how high that is.
const LINE_LETTERS: f32 = 33.0;
const LINE: f32 = 3.7;
const TILE_ROW: f32 = 10.0;
const CHIP_ROW: f32 = 5.0;
const ENTRY_ROW: f32 = 6.5;
/// The most short values that get a line each.
const ENTRIES: f32 = 6.0;

/// A field that prints as running text.
pub struct Paragraph<'a> {
    pub field: &'a Field,
    pub lead: Lead<'a>,
}

/// What stands in bold before a paragraph.
pub enum Lead<'a> {
    Nothing,
    Header,
    /// The value of this field, as `Ability` is to `Ability Text`.
    Field(&'a Field),
}

#[derive(Default)]
pub struct Places<'a> {
    pub badge: Option<&'a Field>,
    /// The field that colours the card, if it is to be printed.
    pub group: Option<&'a Field>,
    pub chips: Vec<&'a Field>,
    /// Short values that get a line each.
    pub entries: Vec<&'a Field>,
    pub pictures: Vec<&'a Field>,
    pub paragraphs: Vec<Paragraph<'a>>,
    pub flavors: Vec<&'a Field>,
    pub tiles: Vec<&'a Field>,
    pub footnotes: Vec<&'a Field>,
}

impl<'a> Places<'a> {
    pub fn new(survey: &'a Survey, paint: &Paint<'a>) -> Self {
        let mut places = Self::default();
        let leads: Vec<&Field> = survey
            .fields
            .iter()
            .filter_map(|field| lead_of(field, survey))
            .collect();
        let is_lead = |field: &Field| leads.iter().any(|lead| lead.key == field.key);
        for field in survey
            .fields
            .iter()
            .filter(|field| !paint.shows(field) && !is_lead(field))
        {
            let is_group = matches!(paint, Paint::ByGroup(group) if group.key == field.key);
            let (longest, header) = (field.values.longest, field.label.chars().count());
            if field.is_picture() {
                places
                    .pictures
                    .extend((field.key != "back").then_some(field));
            } else if field.is_called(&label::FLAVORS) {
                places.flavors.push(field);
            } else if is_group
                && (field.key == SHEET_FIELD || longest + header <= SHORT_WITH_HEADER)
            {
                places.group = Some(field);
            } else if let Some(lead) = lead_of(field, survey) {
                places.paragraphs.push(Paragraph {
                    field,
                    lead: Lead::Field(lead),
                });
            } else if field.is_called(&FOOTNOTES) && longest <= 60
                || (field.is_called(&label::IDS[1..]) || field.label == "#")
                    && longest <= 40
                    && has_digits(field)
            {
                places.footnotes.push(field);
            } else if !is_short(field) {
                let is_first = !places.paragraphs.iter().any(|it| {
                    matches!(it.lead, Lead::Nothing)
                        && survey.share(it.field) + survey.share(field) > 1.0
                });
                let lead = if field.is_called(&TEXTS) && is_first {
                    Lead::Nothing
                } else {
                    Lead::Header
                };
                places.paragraphs.push(Paragraph { field, lead });
            } else if places.badge.is_none() && field.is_called(&BADGES) && longest <= 3 {
                places.badge = Some(field);
            } else if longest <= 6
                && header <= 14
                && (field.values.numbers > 0 || has_digits(field))
            {
                places.tiles.push(field);
            } else {
                places.chips.push(field);
            }
        }
        if places.tile_rows(survey) > 2.0
            || places.height(survey, |field| field.values.longest) > 1.5 * HEIGHT
        {
            places.merge_tiles(survey);
        }
        let short: f32 = places
            .chips
            .iter()
            .chain(&places.tiles)
            .map(|field| survey.share(field))
            .sum();
        if places.paragraphs.is_empty() && !places.chips.is_empty() && short <= ENTRIES {
            places.merge_tiles(survey);
            places.entries = std::mem::take(&mut places.chips);
        }
        places
    }

    /// Makes chips of the tiles, in the order of the columns.
    fn merge_tiles(&mut self, survey: &Survey) {
        self.chips.append(&mut self.tiles);
        self.chips.sort_by_key(|field| survey.position(&field.key));
    }

    fn tile_rows(&self, survey: &Survey) -> f32 {
        (self
            .tiles
            .iter()
            .map(|field| survey.share(field) * (tile_width(field) + 1.0))
            .sum::<f32>()
            / (WIDTH + 1.0))
            .ceil()
    }

    /// About how high the running text is on a card whose values have this many letters.
    fn text_height(&self, survey: &Survey, letters: impl Fn(&Field) -> usize) -> f32 {
        let fields = self
            .paragraphs
            .iter()
            .map(|it| it.field)
            .chain(self.flavors.iter().copied());
        let height = |field: &Field| {
            ((letters(field) + field.label.len()) as f32 / LINE_LETTERS).ceil() * LINE + 1.0
        };
        fields
            .map(|field| survey.share(field).sqrt() * height(field))
            .sum()
    }

    fn height(&self, survey: &Survey, letters: impl Fn(&Field) -> usize) -> f32 {
        let chip = |field: &&Field| {
            survey.share(field)
                * ((field.label.chars().count() + field.values.mean()) as f32 * 1.3 + 5.0)
        };
        let chips = (self.chips.iter().chain(&self.group).map(chip).sum::<f32>() / WIDTH).ceil();
        self.text_height(survey, letters)
            + chips * CHIP_ROW
            + self.tile_rows(survey) * TILE_ROW
            + self.entries.len() as f32 * ENTRY_ROW
    }

    /// The room to keep for running text on every card, so that most pictures are of one size.
    pub fn text_room(&self, survey: &Survey) -> f32 {
        let usual = |field: &Field| field.values.longest.min(field.values.mean() * 3 / 2);
        let others = self.height(survey, usual) - self.text_height(survey, usual);
        match self.paragraphs.is_empty() && self.flavors.is_empty() {
            true => 0.0,
            false => self
                .text_height(survey, usual)
                .max(14.0)
                .min(HEIGHT - others - 26.0)
                .max(0.0)
                .round(),
        }
    }

    /// Whether the running text is a line or two, which looks best in the middle.
    pub fn is_terse(&self) -> bool {
        self.paragraphs
            .iter()
            .map(|it| it.field.values.mean())
            .sum::<usize>()
            <= 70
            && self
                .paragraphs
                .iter()
                .all(|it| it.field.values.longest <= 130)
            && self
                .paragraphs
                .iter()
                .all(|it| matches!(it.lead, Lead::Nothing) || self.paragraphs.len() == 1)
    }
}

pub fn tile_width(field: &Field) -> f32 {
    let header = field.label.chars().count() as f32 * 1.25;
    (header.max(field.values.longest as f32 * 2.6 + 4.0) + 1.5)
        .max(9.5)
        .ceil()
}

fn is_short(field: &Field) -> bool {
    let values = &field.values;
    values.longest <= SHORT
        && values.longest + field.label.chars().count() <= SHORT_WITH_HEADER
        && values.sentences * 3 <= values.count
        && (!field.is_called(&TEXTS) || field.is_numbers())
}

fn has_digits(field: &Field) -> bool {
    field
        .values
        .different
        .iter()
        .any(|value| value.contains(|c: char| c.is_ascii_digit()))
}

/// For `Ability Text`, the field `Ability` or `Ability Name`, if that holds short names.
fn lead_of<'a>(field: &Field, survey: &'a Survey) -> Option<&'a Field> {
    let stem = ["-text", "-description", "-effect"]
        .iter()
        .find_map(|ending| field.key.strip_suffix(ending))?;
    let is_lead = |other: &&Field| {
        other
            .key
            .strip_prefix(stem)
            .is_some_and(|rest| matches!(rest, "" | "-name"))
    };
    let is_names = |lead: &&Field| {
        lead.of.is_none()
            && lead.values.longest <= 40
            && !lead.is_numbers()
            && !lead.is_called(&label::FLAVORS)
    };
    survey
        .fields
        .iter()
        .filter(is_lead)
        .find(is_names)
        .filter(|_| !field.is_picture() && !field.is_called(&label::FLAVORS))
}
