//! Decides how each field is shown, and which of the two card styles suits the set.

use super::colors::{Coloring, SHEET};
use super::contents::{Contents, Field, Names};
use crate::import::label::{self, Topic};
use crate::import::profile::{Profile, Shape};

/// A value is short up to this many letters, and with its header up to that many.
const SHORT: usize = 24;
const SHORT_WITH_HEADER: usize = 42;
/// Names that are longer than this on average are the cards' text.
const LONG_NAMES: usize = 36;
/// The height in millimetres that the name and the fields share on a text card.
const TEXT_CARD_HEIGHT: f32 = 50.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It shows in another way: as the frame's colour, on the back, or before a paragraph.
    Elsewhere,
    /// It is not meant for the players.
    LeftOff,
    /// The number beside the name.
    Badge,
    /// The word that gives the card its colour.
    Group,
    /// The number or word that stands large on a card whose name is its colour or suit.
    Rank,
    /// A yes or no, shown as its header or not at all.
    Tick,
    /// A short number.
    Stat,
    /// Any other short value.
    Tag,
    /// One of several columns such as `Option A` and `Option B`.
    ListItem,
    /// A short value that stands below its paragraph, as `Task 2 cost` does below `Task 2 text`.
    Attached,
    /// A quiz card's answer.
    Answer,
    Picture,
    Paragraph,
    Flavor,
    Footnote,
}

pub struct Roles<'a> {
    /// In the order of the columns.
    pub fields: Vec<(&'a Field, Role)>,
    /// The names are sentences, too long for a heading.
    pub has_long_names: bool,
    /// The name is set large in the middle of the card, and there is no emblem.
    pub is_text_card: bool,
}

impl<'a> Roles<'a> {
    pub fn new(contents: &'a Contents, coloring: &Coloring<'_>) -> Self {
        let names = &contents.name_values;
        let leads = contents.fields.iter();
        let leads: Vec<&Field> = leads.filter_map(|it| lead_of(it, contents)).collect();
        let first_role = |field: &'a Field| match leads.iter().any(|it| it.key == field.key) {
            true => (field, Role::Elsewhere),
            false => (field, role(field, contents, coloring)),
        };
        let mut roles = Self {
            fields: contents.fields.iter().map(first_role).collect(),
            has_long_names: contents.names != Names::FromPictures
                && (names.mean() > LONG_NAMES || names.longest > 4 * LONG_NAMES),
            is_text_card: false,
        };
        roles.is_text_card = roles.suits_text_card(contents);
        let (is_text_card, has_rank) = (roles.is_text_card, roles.has(Role::Rank));
        let paragraphs = Vec::from_iter(roles.with(Role::Paragraph));
        let mut has_badge = false;
        for (field, role) in &mut roles.fields {
            let is_short = matches!(role, Role::Stat | Role::Tag);
            let is_price = field.is(Topic::Price) && field.values.longest <= 3 && !has_badge;
            let is_part = |it: &&Field| field.series.goes_with(&it.series);
            *role = match is_text_card {
                _ if !is_short && *role != Role::Paragraph => continue,
                true if field.is(Topic::Answer) => Role::Answer,
                true if is_in_list(field, contents) => Role::ListItem,
                _ if is_short && paragraphs.iter().any(is_part) => Role::Attached,
                true if !has_rank => continue,
                false if is_price => Role::Badge,
                _ if field.is_ticks() && !field.header.is_empty() => Role::Tick,
                _ => continue,
            };
            has_badge |= *role == Role::Badge;
        }
        roles
    }

    pub fn with(&self, wanted: Role) -> impl Iterator<Item = &'a Field> + Clone {
        let fields = self.fields.iter();
        fields.filter_map(move |&(field, role)| (role == wanted).then_some(field))
    }

    pub fn has(&self, role: Role) -> bool {
        self.with(role).next().is_some()
    }

    /// The fields that print as running text.
    pub fn texts(&self) -> impl Iterator<Item = &'a Field> + Clone {
        self.with(Role::Paragraph).chain(self.with(Role::Flavor))
    }

    /// True of questions and words, and of cards that have neither numbers nor rules text.
    fn suits_text_card(&self, contents: &Contents) -> bool {
        let fields = self.fields.iter();
        let shown = fields.filter(|(_, role)| !matches!(role, Role::Elsewhere | Role::LeftOff));
        let is_quiz = contents.fields.iter().any(|it| it.is(Topic::Answer));
        let height = |(field, _): &(&Field, Role)| {
            let is_option = is_quiz && is_in_list(field, contents);
            least_height(&field.values) + if is_option { 2.8 } else { 0.0 }
        };
        let fields: f32 = shown.clone().map(height).sum();
        let fits = fields + least_height(&contents.name_values) * 1.2 <= TEXT_CARD_HEIGHT;
        let is_for_a_game = |&(field, role): &(&Field, Role)| match role {
            Role::Stat | Role::Tag => field.has_digits(),
            _ => matches!(role, Role::Paragraph | Role::Flavor),
        };
        let is_prompt = Topic::Prompt.is(&contents.name_header) || self.has(Role::Rank);
        fits && (self.has_long_names || is_prompt || is_quiz || !shown.clone().any(is_for_a_game))
    }
}

/// About how many millimetres the longest of these values takes, in the smallest letters.
pub fn least_height(values: &Profile) -> f32 {
    values.longest.div_ceil(40) as f32 * 2.45 + 1.2
}

/// A field's role, whatever the style of the card.
fn role(field: &Field, contents: &Contents, coloring: &Coloring<'_>) -> Role {
    let (values, header) = (&field.values, field.header.chars().count());
    let fits_a_line = values.longest + header <= SHORT_WITH_HEADER;
    // The columns of a series are shown alike.
    let mut alike = contents
        .fields
        .iter()
        .filter(|it| it.series.is_like(&field.series));
    let is_brief = |it: &Profile| it.longest <= SHORT && it.sentences * 3 <= it.filled;
    let is_short = fits_a_line
        && is_brief(values)
        && alike.all(|it| is_brief(&it.values))
        && (!field.is(Topic::Body) || field.is_numbers());
    let is_id = match field.header.as_str() {
        "" => values.is_serial(),
        header => {
            (header == "#" || field.is(Topic::Id)) && values.repeats * 8 < values.different.len()
        }
    };
    let is_first = contents
        .fields
        .first()
        .is_some_and(|it| it.key == field.key);
    let is_rank = contents.fields.len() == 1 || is_first && values.longest <= 2 && !is_id;
    match coloring {
        Coloring::ByCode(it) if it.key == field.key => Role::Elsewhere,
        _ if field.key == "back" && (field.is_picture() || contents.has_text_backs) => {
            Role::Elsewhere
        }
        _ if !contents.columns_were_chosen && is_for_the_maker(field, contents) => Role::LeftOff,
        _ if field.is_picture() => Role::Picture,
        _ if field.is(Topic::Flavor) => Role::Flavor,
        Coloring::ByGroup(it) if it.key == field.key && (fits_a_line || it.key == SHEET) => {
            Role::Group
        }
        Coloring::ByName if is_short && is_rank => Role::Rank,
        _ if lead_of(field, contents).is_some() => Role::Paragraph,
        _ if field.is(Topic::Credit) && values.longest <= 60 => Role::Footnote,
        _ if is_id && values.longest <= 40 && field.has_digits() => Role::Footnote,
        _ if !is_short => Role::Paragraph,
        _ if values.longest <= 6 && header <= 14 && field.has_digits() => Role::Stat,
        _ => Role::Tag,
    }
}

/// Whether a column holds notes, links or frames. Notes print if the card has nothing else.
fn is_for_the_maker(field: &Field, contents: &Contents) -> bool {
    let Field { header, values, .. } = field;
    if field.is_picture() {
        return Topic::Frame.is_in(header);
    }
    let last_word = label::words(header).pop().unwrap_or_default();
    let is_notes = field.is(Topic::Remark)
        || Topic::Remark.is(&last_word)
        || last_word == "status" && values.different.iter().any(|it| Topic::Progress.is(it))
        || values.is(Shape::Date) && Topic::Progress.is_in(header);
    let is_inner = field.series.part == "id" || values.is_links();
    (is_notes && !field.is_numbers() || is_inner) && contents.fields.len() > 1
}

/// Whether another header differs from this one only in its last number or letter.
fn is_in_list(field: &Field, contents: &Contents) -> bool {
    let mut others = contents.fields.iter();
    field.series.part.is_empty() && others.any(|it| it.series.is_like(&field.series))
}

/// For `Ability Text`, the field `Ability` or `Ability Name`, if that holds short names.
pub fn lead_of<'a>(field: &Field, contents: &'a Contents) -> Option<&'a Field> {
    let mut endings = ["-text", "-description", "-effect"].iter();
    let stem = endings.find_map(|ending| field.key.strip_suffix(ending))?;
    let is_words = |field: &Field| !field.is_picture() && !field.is(Topic::Flavor);
    contents.fields.iter().find(|lead| {
        matches!(lead.key.strip_prefix(stem), Some("" | "-name"))
            && lead.of.is_none()
            && lead.values.longest <= 40
            && !lead.is_numbers()
            && is_words(lead)
            && is_words(field)
    })
}
