//! A summary of what the cards hold, field by field.

use rustc_hash::FxHashMap;

use crate::diagnostic::words::capitalized;
use crate::game::{FieldId, art, schema};
use crate::import::label::{self, Topic};
use crate::import::number;
use crate::import::profile::{Profile, Shape};
use crate::import::read::Content;
use crate::syntax::{Block, ValueKind};

/// The fields that a card in a card file has without being told.
const COMMON: [&str; 7] = [
    "art", "art-fit", "flavor", "artist", "color", "back", "copies",
];

/// Where the cards' names come from. If that differs between sheets, the greatest counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Names {
    /// The names of the cards' picture files.
    #[default]
    FromPictures,
    /// A column that is headed or chosen as the names, or a card file.
    Typed,
    /// Some other column, which may be the card's whole text.
    Guessed,
}

#[derive(Default)]
pub struct Contents {
    pub names: Names,
    /// The header of the column of names.
    pub name_header: String,
    /// The user has listed the columns to print, so none is left off.
    pub columns_were_chosen: bool,
    /// The field `back` holds words for the cards' backs.
    pub has_text_backs: bool,
    pub(super) title: String,
    pub(super) name_values: Profile,
    /// In the order of the columns.
    pub(super) fields: Vec<Field>,
    by_key: FxHashMap<String, usize>,
}

pub(super) struct Field {
    pub key: String,
    pub header: String,
    /// The type, for a field that is not merely text or numbers.
    pub of: Option<&'static str>,
    pub values: Profile,
    pub series: Series,
}

/// A header around its number or last lone letter: `Task 2 cost` is `task`, `2` and `cost`.
#[derive(Default)]
pub(super) struct Series {
    pub stem: String,
    pub mark: String,
    pub part: String,
}

impl Series {
    fn of(header: &str) -> Self {
        let mut words = label::words(header);
        let letter = words.pop_if(|word| word.len() == 1);
        let (whole, is_digit) = (words.concat(), |c: char| c.is_ascii_digit());
        let at = whole.find(is_digit).filter(|_| letter.is_none());
        let (stem, rest) = whole.split_at(at.unwrap_or(whole.len()));
        let (digits, part) = rest.split_at(rest.find(|c| !is_digit(c)).unwrap_or(rest.len()));
        Self {
            stem: stem.to_owned(),
            mark: letter.unwrap_or(digits.to_owned()),
            part: part.to_owned(),
        }
    }

    /// Whether the two differ only in their marks, as `Option A` and `Option B` do.
    pub fn is_like(&self, other: &Self) -> bool {
        let are_marked = !self.mark.is_empty() && !other.mark.is_empty();
        are_marked && self.stem == other.stem && self.part == other.part && self.mark != other.mark
    }

    /// Whether the two are about one thing, as `Task 2 cost` and `Task 2 text` are.
    pub fn goes_with(&self, other: &Self) -> bool {
        !self.part.is_empty() && self.stem == other.stem && self.mark == other.mark
    }
}

impl Contents {
    /// `file_stem` is the name of the first spreadsheet, which gives the game its title.
    pub fn new(file_stem: &str) -> Self {
        Self {
            title: title(file_stem),
            ..Self::default()
        }
    }

    /// The index of the field with this key, which is added if it is new.
    pub fn field(&mut self, key: &str, header: &str, is_pictures: bool) -> usize {
        *self.by_key.entry(key.to_owned()).or_insert_with(|| {
            self.fields.push(Field {
                key: key.to_owned(),
                header: header.replace('_', " ").trim().to_owned(),
                of: is_pictures.then_some("picture"),
                values: Profile::default(),
                series: Series::of(header),
            });
            self.fields.len() - 1
        })
    }

    pub fn card(&mut self, name: &str) {
        self.name_values.add(name, Content::Text);
    }

    /// Counts one card's value of the field with this index.
    pub fn value(&mut self, field: usize, text: &str) {
        if let Some(field) = self.fields.get_mut(field) {
            field.values.add(text, Content::Text);
        }
    }

    /// Adds a card from a card file.
    pub fn block(&mut self, card: &Block) {
        self.names = self.names.max(Names::Typed);
        self.card(card.name.as_ref().map_or("", |name| &name.text));
        for field in card.fields().filter(|it| it.twin().is_none()) {
            let key = field.key.text.as_str();
            let mut settings = schema::ART_SETTINGS.iter().zip(FieldId::ART_SETTINGS);
            let is_setting = settings.any(|(setting, id)| {
                setting.name == key && art::read(id, field.typed().trim_matches('"')).is_ok()
            });
            let is_own = !COMMON.contains(&key) && !is_setting || self.has(key);
            let Some(value) = field.values.first().filter(|_| is_own) else {
                continue;
            };
            let index = self.field(key, &title(key), false);
            self.value(index, &value.text);
            if let (Some(field), ValueKind::Phrase) = (self.fields.get_mut(index), value.kind) {
                let percent = value.text.ends_with('%').then_some("percent");
                field.of = field.of.or(value.flag().map(|_| "flag")).or(percent);
            }
        }
    }

    /// Whether the cards are finished pictures, with nothing to print on them.
    pub(super) fn is_all_pictures(&self) -> bool {
        self.names == Names::FromPictures
            && self.name_values.filled > 0
            && self.fields.iter().all(|field| field.key == "back")
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
    }

    /// How many of the cards have this field, from 0 to 1.
    pub(super) fn share(&self, field: &Field) -> f32 {
        field.values.filled as f32 / self.name_values.filled.max(1) as f32
    }
}

impl Field {
    pub fn is_picture(&self) -> bool {
        self.of == Some("picture")
    }

    pub fn is_numbers(&self) -> bool {
        self.values.filled > 0 && self.values.numbers == self.values.filled
    }

    pub fn is_color_codes(&self) -> bool {
        self.values.is_only(Shape::Color)
    }

    pub fn has_digits(&self) -> bool {
        let mut values = self.values.different.iter();
        values.any(|value| value.contains(|c: char| c.is_ascii_digit()))
    }

    /// Whether it holds ticks, or words such as yes and no.
    pub fn is_ticks(&self) -> bool {
        self.values.numbers == 0 && self.values.all(|value| number::flag(value).is_some())
    }

    /// Whether its header is a word of this topic.
    pub fn is(&self, topic: Topic) -> bool {
        topic.is(&self.header)
    }
}

/// Whether a name is one such as `Sheet1` or `Column 3`, which says nothing.
pub fn is_placeholder(name: &str) -> bool {
    let Series { stem, part, .. } = Series::of(name);
    name.is_empty() || Topic::Placeholder.is(&stem) && part.is_empty()
}

/// `space_pirates` as `Space pirates`.
fn title(stem: &str) -> String {
    let words = stem.split(['-', '_', ' ']).filter(|word| !word.is_empty());
    let spaced = words.collect::<Vec<&str>>().join(" ");
    capitalized(&String::from_iter(spaced.chars().take(48)))
}
