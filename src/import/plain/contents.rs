//! A summary of what the cards hold, field by field.

use rustc_hash::FxHashMap;

use crate::diagnostic::words::capitalized;
use crate::game::Color;
use crate::import::{label, number};
use crate::syntax::{Block, ValueKind};

/// How many different values are kept of a field.
const KEPT: usize = 36;
/// The fields that a card in a card file has without being told.
const COMMON: [&str; 7] = [
    "art", "art-fit", "flavor", "artist", "color", "back", "copies",
];
/// What programs call a file, a sheet or a column until somebody names it.
#[rustfmt::skip]
const PLACEHOLDERS: [&str; 20] = [
    "", "column", "col", "field", "unnamed", "untitled", "untitledspreadsheet", "spalte", "colonne",
    "sheet", "table", "tabelle", "feuil", "feuille", "hoja", "foglio", "blad", "planilha", "лист",
    "mappe",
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
    pub(super) name_values: Values,
    /// In the order of the columns.
    pub(super) fields: Vec<Field>,
    by_key: FxHashMap<String, usize>,
}

pub(super) struct Field {
    pub key: String,
    pub header: String,
    /// The type, for a field that is not merely text or numbers.
    pub of: Option<&'static str>,
    pub values: Values,
}

/// The values of one field, taken together. Lengths are in letters.
#[derive(Default)]
pub(super) struct Values {
    pub count: usize,
    pub letters: usize,
    pub longest: usize,
    /// How many would print the same as a number.
    pub numbers: usize,
    /// How many are colour codes such as `#228833`.
    pub color_codes: usize,
    /// How many end like a sentence or have several lines.
    pub sentences: usize,
    /// The first of the different values.
    pub different: Vec<String>,
}

impl Values {
    fn add(&mut self, text: &str) {
        let letters = text.chars().map(|c| 1 + usize::from(is_wide(c))).sum();
        self.count += 1;
        self.letters += letters;
        self.longest = self.longest.max(letters);
        self.numbers += usize::from(number::is_bare(text));
        self.color_codes += usize::from(text.starts_with('#') && Color::parse(text).is_some());
        let has_lines = text.contains('\n') || text.contains("\\n");
        self.sentences +=
            usize::from(has_lines || text.ends_with(['.', '!', '?', '。']) && letters > 4);
        let is_known = |known: &String| known.eq_ignore_ascii_case(text);
        if self.different.len() < KEPT && !self.different.iter().any(is_known) {
            self.different.push(text.to_owned());
        }
    }

    pub fn mean(&self) -> usize {
        self.letters / self.count.max(1)
    }

    /// Whether some are known to be the same.
    pub fn has_repeats(&self) -> bool {
        self.different.len() < self.count.min(KEPT)
    }

    /// Whether this holds for each of the different values that are kept.
    pub fn all(&self, test: impl Fn(&str) -> bool) -> bool {
        self.count > 0 && self.different.iter().all(|value| test(value))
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
                values: Values::default(),
            });
            self.fields.len() - 1
        })
    }

    pub fn card(&mut self, name: &str) {
        self.name_values.add(name);
    }

    /// Counts one card's value of the field with this index.
    pub fn value(&mut self, field: usize, text: &str) {
        if let Some(field) = self.fields.get_mut(field) {
            field.values.add(text);
        }
    }

    /// Adds a card from a card file.
    pub fn block(&mut self, card: &Block) {
        self.names = self.names.max(Names::Typed);
        self.card(card.name.as_ref().map_or("", |name| &name.text));
        for field in card.fields().filter(|it| it.twin().is_none()) {
            let key = field.key.text.as_str();
            let is_own = !COMMON.contains(&key) || self.has(key);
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
            && self.name_values.count > 0
            && self.fields.iter().all(|field| field.key == "back")
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
    }

    /// How many of the cards have this field, from 0 to 1.
    pub(super) fn share(&self, field: &Field) -> f32 {
        field.values.count as f32 / self.name_values.count.max(1) as f32
    }
}

impl Field {
    pub fn is_picture(&self) -> bool {
        self.of == Some("picture")
    }

    pub fn is_numbers(&self) -> bool {
        self.values.count > 0 && self.values.numbers == self.values.count
    }

    pub fn is_color_codes(&self) -> bool {
        self.values.count > 0 && self.values.color_codes == self.values.count
    }

    pub fn has_digits(&self) -> bool {
        let mut values = self.values.different.iter();
        values.any(|value| value.contains(|c: char| c.is_ascii_digit()))
    }

    /// Whether it holds ticks, or words such as yes and no.
    pub fn is_ticks(&self) -> bool {
        self.values.numbers == 0 && self.values.all(|value| number::flag(value).is_some())
    }

    /// Whether its header is one of these, as [`label::squeezed`] spells them.
    pub fn is_called(&self, any: &[&str]) -> bool {
        any.contains(&label::squeezed(&self.header).as_str())
    }

    /// Whether one of these is a word of its header.
    pub fn mentions(&self, any: &[&str]) -> bool {
        let words = label::words(&self.header);
        words.iter().any(|word| any.contains(&word.as_str()))
    }

    /// Its header without a last number or lone letter, and that: `Option B` is `option` and `b`.
    pub fn stem(&self) -> (String, String) {
        let mut words = label::words(&self.header);
        let letter = words.pop_if(|word| word.len() == 1);
        let whole = words.concat();
        let stem = whole.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = whole.trim_start_matches(stem).to_owned();
        (stem.to_owned(), letter.unwrap_or(digits))
    }
}

/// Whether a name is one such as `Sheet1` or `Column 3`, which says nothing.
pub fn is_placeholder(name: &str) -> bool {
    let mut words = label::words(name);
    if words.len() > 1 {
        words.pop_if(|word| word.len() == 1);
    }
    let whole = words.concat();
    let stem = whole.trim_end_matches(|c: char| c.is_ascii_digit());
    // A header such as `2024` or `#` does say something.
    PLACEHOLDERS.contains(&stem) && (!stem.is_empty() || name.is_empty())
}

/// Whether a letter is twice as wide as most, as Chinese ones are.
pub fn is_wide(letter: char) -> bool {
    letter >= '\u{2e80}'
}

/// `space_pirates` as `Space pirates`.
fn title(stem: &str) -> String {
    let words = stem.split(['-', '_', ' ']).filter(|word| !word.is_empty());
    let spaced = words.collect::<Vec<&str>>().join(" ");
    capitalized(&String::from_iter(spaced.chars().take(48)))
}
