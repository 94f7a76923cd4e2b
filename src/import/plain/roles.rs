//! Decides how each field is shown, and which of the two card styles suits the set.

use super::colors::{Coloring, SHEET};
use super::contents::{Contents, Field, Names, Values};
use crate::import::label::{self, Topic};

// Headers, as `label::squeezed` spells them.
/// Those that need no printing before a card's own words.
#[rustfmt::skip]
pub const TEXTS: [&str; 28] = [
    "text", "cardtext", "rules", "rulestext", "ruletext", "description", "desc", "effect",
    "effecttext", "body", "whatitdoes", "definition", "meaning", "texte", "effet", "texto",
    "descripción", "descripcion", "descrição", "efecto", "testo", "descrizione", "tekst",
    "beschreibung", "effekt", "описание", "текст", "popis",
];
#[rustfmt::skip]
const BADGES: [&str; 11] = [
    "cost", "manacost", "mana", "price", "coût", "coste", "costo", "kosten", "цена", "value", "points",
];
#[rustfmt::skip]
const FOOTNOTES: [&str; 6] = ["artist", "illustrator", "credit", "credits", "copyright", "version"];
#[rustfmt::skip]
const ANSWERS: [&str; 12] = [
    "answer", "correct", "correctanswer", "rightanswer", "solution", "antwort", "lösung", "réponse",
    "respuesta", "resposta", "risposta", "ответ",
];
/// Those of names that are the point of the card, as on a flash card.
#[rustfmt::skip]
const PROMPTS: [&str; 17] = [
    "word", "words", "term", "phrase", "question", "questions", "prompt", "clue", "front", "text",
    "wort", "begriff", "frage", "mot", "palabra", "pregunta", "слово",
];
/// The last word of a header over the maker's own notes.
#[rustfmt::skip]
const NOTES: [&str; 25] = [
    "notes", "comment", "comments", "todo", "remarks", "feedback", "changelog", "notiz", "notizen",
    "kommentar", "anmerkungen", "bemerkungen", "remarques", "commentaires", "notas", "comentarios",
    "opmerkingen", "uwagi", "заметки", "комментарий", "lastedited", "lastupdated", "lastmodified",
    "updated", "playtested",
];
/// Values that show a column called Status to be about the maker's progress.
const PROGRESS: [&str; 8] = [
    "done",
    "todo",
    "wip",
    "draft",
    "final",
    "approved",
    "tested",
    "inprogress",
];
/// Words in a header over pictures that were meant to lie behind or around the card.
#[rustfmt::skip]
const FRAMES: [&str; 8] = [
    "frame", "template", "background", "bg", "border", "overlay", "layout", "rahmen",
];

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
        let mut has_badge = false;
        for (field, role) in &mut roles.fields {
            let is_detail = matches!(role, Role::Stat | Role::Tag | Role::Paragraph);
            if roles.is_text_card && is_detail && field.is_called(&ANSWERS) {
                *role = Role::Answer;
            } else if roles.is_text_card && is_detail && is_in_list(field, contents) {
                *role = Role::ListItem;
            } else if roles.is_text_card {
                continue;
            } else if is_detail
                && field.is_called(&BADGES)
                && field.values.longest <= 3
                && !has_badge
            {
                (*role, has_badge) = (Role::Badge, true);
            } else if is_detail && field.is_ticks() && !field.header.is_empty() {
                *role = Role::Tick;
            }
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
        let is_quiz = contents.fields.iter().any(|it| it.is_called(&ANSWERS));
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
        let is_prompt = PROMPTS.contains(&label::squeezed(&contents.name_header).as_str());
        fits && (self.has_long_names || is_prompt || is_quiz || !shown.clone().any(is_for_a_game))
    }
}

/// About how many millimetres the longest of these values takes, in the smallest letters.
pub fn least_height(values: &Values) -> f32 {
    values.longest.div_ceil(40) as f32 * 2.45 + 1.2
}

/// A field's role, whatever the style of the card.
fn role(field: &Field, contents: &Contents, coloring: &Coloring<'_>) -> Role {
    let values = &field.values;
    let header = field.header.chars().count();
    let fits_a_line = values.longest + header <= SHORT_WITH_HEADER;
    let is_short = fits_a_line
        && values.longest <= SHORT
        && values.sentences * 3 <= values.count
        && (!field.is_called(&TEXTS) || field.is_numbers());
    let is_id = (field.header == "#" || Topic::Id.is(&field.header)) && !values.has_repeats();
    match coloring {
        Coloring::ByCode(it) if it.key == field.key => Role::Elsewhere,
        _ if field.key == "back" && (field.is_picture() || contents.has_text_backs) => {
            Role::Elsewhere
        }
        _ if !contents.columns_were_chosen && is_for_the_maker(field, contents) => Role::LeftOff,
        _ if field.is_picture() => Role::Picture,
        _ if Topic::Flavor.is(&field.header) => Role::Flavor,
        Coloring::ByGroup(it) if it.key == field.key && (fits_a_line || it.key == SHEET) => {
            Role::Group
        }
        Coloring::ByName if is_short && contents.fields.len() == 1 => Role::Rank,
        _ if lead_of(field, contents).is_some() => Role::Paragraph,
        _ if field.is_called(&FOOTNOTES) && values.longest <= 60 => Role::Footnote,
        _ if is_id && values.longest <= 40 && field.has_digits() => Role::Footnote,
        _ if !is_short => Role::Paragraph,
        _ if values.longest <= 6 && header <= 14 && field.has_digits() => Role::Stat,
        _ => Role::Tag,
    }
}

/// Whether a column holds notes, links or frames. Notes print if the card has nothing else.
fn is_for_the_maker(field: &Field, contents: &Contents) -> bool {
    if field.is_picture() {
        return field.mentions(&FRAMES);
    }
    let is_link = |value: &str| value.starts_with("http://") || value.starts_with("https://");
    let last_word = label::words(&field.header).pop().unwrap_or_default();
    let is_progress = |value: &String| PROGRESS.contains(&label::squeezed(value).as_str());
    let is_notes = NOTES.contains(&last_word.as_str())
        || field.is_called(&NOTES)
        || last_word == "status" && field.values.different.iter().any(is_progress);
    (is_notes && !field.is_numbers() || field.values.all(is_link)) && contents.fields.len() > 1
}

/// Whether another header differs from this one only in its last number or letter.
fn is_in_list(field: &Field, contents: &Contents) -> bool {
    let (stem, mark) = field.stem();
    let is_sibling = |other: &Field| {
        let (other_stem, other_mark) = other.stem();
        other_stem == stem && !other_mark.is_empty() && other_mark != mark
    };
    !mark.is_empty() && contents.fields.iter().any(is_sibling)
}

/// For `Ability Text`, the field `Ability` or `Ability Name`, if that holds short names.
pub fn lead_of<'a>(field: &Field, contents: &'a Contents) -> Option<&'a Field> {
    let mut endings = ["-text", "-description", "-effect"].iter();
    let stem = endings.find_map(|ending| field.key.strip_suffix(ending))?;
    let is_words = |field: &Field| !field.is_picture() && !Topic::Flavor.is(&field.header);
    contents.fields.iter().find(|lead| {
        matches!(lead.key.strip_prefix(stem), Some("" | "-name"))
            && lead.of.is_none()
            && lead.values.longest <= 40
            && !lead.is_numbers()
            && is_words(lead)
            && is_words(field)
    })
}
