//! What the cards hold, field by field.

use rustc_hash::FxHashMap;

use crate::diagnostic::words::capitalized;
use crate::import::leads::Leads;
use crate::import::rows::SHEET_FIELD;
use crate::import::table::{Column, Table};
use crate::import::{Choice, Key, Workbook, label, markup, number};
use crate::syntax::{Block, ValueKind};

/// The most different values that are kept of a field.
pub const FEW: usize = 24;
/// The fields that a card in a card file has without being told.
const COMMON: [&str; 7] = [
    "art", "art-fit", "flavor", "artist", "color", "back", "copies",
];

#[derive(Default)]
pub struct Survey {
    /// The name of the first spreadsheet.
    pub title: String,
    pub cards: usize,
    pub names: Values,
    /// A sheet has no column of names, so a card's words may stand in for one.
    pub has_guessed_names: bool,
    /// A sheet has names in a column, and not only in those of its picture files.
    pub has_typed_names: bool,
    /// In the order of the columns.
    pub fields: Vec<Field>,
    by_key: FxHashMap<String, usize>,
}

pub struct Field {
    pub key: String,
    /// The header as typed.
    pub label: String,
    /// The type, for a field that is not merely text or numbers.
    pub of: Option<&'static str>,
    pub values: Values,
}

/// The values of one field, taken together. Lengths are in letters.
#[derive(Default)]
pub struct Values {
    pub count: usize,
    pub letters: usize,
    pub longest: usize,
    /// How many would print the same as a number.
    pub numbers: usize,
    /// How many end like a sentence or have several lines.
    pub sentences: usize,
    /// The first of the different values: one more than [`FEW`] at most.
    pub different: Vec<String>,
}

impl Values {
    fn add(&mut self, text: &str) {
        let letters = text
            .chars()
            .map(|c| if c >= '\u{2e80}' { 2 } else { 1 })
            .sum();
        self.count += 1;
        self.letters += letters;
        self.longest = self.longest.max(letters);
        self.numbers += usize::from(number::is_bare(text));
        self.sentences += usize::from(
            text.ends_with(['.', '!', '?', '。']) && letters > 4
                || text.contains('\n')
                || text.contains("\\n"),
        );
        if self.different.len() <= FEW
            && !self
                .different
                .iter()
                .any(|known| known.eq_ignore_ascii_case(text))
        {
            self.different.push(text.to_owned());
        }
    }

    pub fn mean(&self) -> usize {
        self.letters / self.count.max(1)
    }
}

impl Survey {
    pub fn new(workbooks: &[&Workbook], cards: &[&Block]) -> Self {
        let stem = workbooks
            .first()
            .and_then(|book| book.address.path().file_stem());
        let mut survey = Self {
            title: stem.map_or("Cards".into(), |it| title(&it.to_string_lossy())),
            ..Self::default()
        };
        let tables = || {
            workbooks
                .iter()
                .flat_map(|book| book.tables.iter().map(|table| (table, &book.choice)))
        };
        let has_art = tables().any(|(table, choice)| Leads::find(table, choice).art.is_some());
        let tells_sheets = workbooks
            .iter()
            .any(|book| book.tables.len() > 1 && book.choice.get(Key::Columns).is_empty());
        for (table, choice) in tables() {
            let cards = survey.add_table(table, choice, has_art);
            if let Some(name) = table.sheet.name.as_ref().filter(|_| tells_sheets) {
                let index = survey.index(SHEET_FIELD, "");
                (0..cards).for_each(|_| survey.add(index, name));
            }
        }
        cards.iter().for_each(|card| survey.add_block(card));
        survey
    }

    /// Gives the number of its cards.
    fn add_table(&mut self, table: &Table, choice: &Choice, has_art: bool) -> usize {
        let leads = Leads::find(table, choice);
        let Some(names) = leads.name else { return 0 };
        self.has_guessed_names |= leads.name_is_guessed;
        self.has_typed_names |= !leads.is_named_by_art();
        let is_asked = table.chosen(choice.get(Key::Columns));
        let mut field = |column: &Column| {
            let is_pictures = column.profile.is_pictures();
            let key = match column.key.as_str() {
                "art" if has_art => "art-text",
                _ if is_pictures && is_back(column) && table.column("back").is_none() => "back",
                key => key,
            };
            let index = self.index(key, column.header.replace('_', " ").trim());
            if let Some(field) = self
                .fields
                .get_mut(index)
                .filter(|field| is_pictures && field.values.count == 0)
            {
                field.of = Some("picture");
            }
            index
        };
        let is_field = |column: &&Column| {
            column.profile.filled > 0 && !leads.holds(column) && is_asked(column)
        };
        let fields: Vec<Option<usize>> = table
            .columns
            .iter()
            .map(|it| Some(it).filter(is_field).map(&mut field))
            .collect();
        let before = self.cards;
        for row in table.rows() {
            let Ok(name) = table.card(row, names.number, leads.copies.map(|column| column.number))
            else {
                continue;
            };
            self.cards += 1;
            self.names.add(table.text(name));
            for cell in row.sound() {
                if let Some(&Some(index)) = table.index_of(cell).and_then(|index| fields.get(index))
                {
                    self.add(index, &markup::translated(table.text(cell)));
                }
            }
        }
        self.cards - before
    }

    fn add_block(&mut self, card: &Block) {
        self.has_typed_names = true;
        self.cards += 1;
        self.names
            .add(card.name.as_ref().map_or("", |name| &name.text));
        for field in card.fields() {
            let key = field.key.text.as_str();
            let Some(value) = field
                .values
                .first()
                .filter(|_| !COMMON.contains(&key) || self.by_key.contains_key(key))
            else {
                continue;
            };
            let index = self.index(key, &title(key));
            self.add(index, &value.text);
            if let Some(field) = self
                .fields
                .get_mut(index)
                .filter(|_| value.kind == ValueKind::Phrase)
            {
                let percent = value.text.ends_with('%').then_some("percent");
                field.of = field.of.or(value.flag().map(|_| "flag")).or(percent);
            }
        }
    }

    fn index(&mut self, key: &str, label: &str) -> usize {
        *self.by_key.entry(key.to_owned()).or_insert_with(|| {
            self.fields.push(Field {
                key: key.to_owned(),
                label: label.to_owned(),
                of: None,
                values: Values::default(),
            });
            self.fields.len() - 1
        })
    }

    fn add(&mut self, index: usize, text: &str) {
        if let Some(field) = self.fields.get_mut(index) {
            field.values.add(text);
        }
    }

    /// Whether the cards are finished pictures, with nothing to print on them.
    pub fn is_all_pictures(&self) -> bool {
        !self.has_typed_names
            && self.cards > 0
            && self.fields.iter().all(|field| field.key == "back")
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    pub fn has(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
    }

    /// How many of the cards have this field, from 0 to 1.
    pub fn share(&self, field: &Field) -> f32 {
        field.values.count as f32 / self.cards.max(1) as f32
    }
}

impl Field {
    pub fn is_picture(&self) -> bool {
        self.of == Some("picture")
    }

    pub fn is_numbers(&self) -> bool {
        self.values.count > 0 && self.values.numbers == self.values.count
    }

    /// Whether its header is one of these, as [`label::squeezed`] spells them.
    pub fn is_called(&self, any: &[&str]) -> bool {
        any.contains(&label::squeezed(&self.label).as_str())
    }
}

fn is_back(column: &Column) -> bool {
    label::BACKS.contains(&label::squeezed(&column.header).as_str())
}

/// `space_pirates` as `Space pirates`.
fn title(stem: &str) -> String {
    let spaced = stem
        .split(['-', '_', ' '])
        .filter(|word| !word.is_empty())
        .collect::<Vec<&str>>()
        .join(" ");
    capitalized(&String::from_iter(spaced.chars().take(48)))
}
