//! What the user says about a spreadsheet, in `use "…" { }` or in flags, in place of a guess.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::read::Sheet;
use crate::game::schema::{self, USE_KEYS};
use crate::syntax::{Block, name_key, quote};

/// The keys of `use`, in the order of [`USE_KEYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Sheet,
    Range,
    Header,
    SkipRows,
    Name,
    Copies,
    Art,
    Back,
    Kind,
    Columns,
}

impl Key {
    /// The keys that name one column.
    pub const COLUMNS: [Self; 4] = [Self::Name, Self::Copies, Self::Art, Self::Back];

    pub fn all() -> impl Iterator<Item = Self> {
        let rows = [Self::Sheet, Self::Range, Self::Header, Self::SkipRows];
        rows.into_iter()
            .chain(Self::COLUMNS)
            .chain([Self::Kind, Self::Columns])
    }

    /// Its place in [`Self::COLUMNS`].
    pub fn column_index(self) -> usize {
        self as usize - Self::Name as usize
    }

    pub fn schema(self) -> &'static schema::Key {
        &USE_KEYS[self as usize]
    }

    /// The name of its flag, without the dashes.
    pub fn setting(self) -> String {
        match Self::COLUMNS.contains(&self) {
            true => format!("{}-column", self.schema().name),
            false => self.schema().name.to_owned(),
        }
    }
}

/// The values of the keys that are given. A value such as `Heroes!B` holds for one sheet only.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Choice(BTreeMap<Key, Vec<String>>);

impl Choice {
    /// Reads the keys of a `use`.
    pub fn of(block: &Block) -> Self {
        Key::all().fold(Self::default(), |choice, key| {
            let field = block.field(key.schema().name).filter(|it| !it.is_broken());
            let values = field.into_iter().flat_map(|it| &it.values);
            choice.with(key, values.map(|value| value.text.clone()).collect())
        })
    }

    #[must_use]
    pub fn with(mut self, key: Key, values: Vec<String>) -> Self {
        self.0.insert(key, values);
        self.0.retain(|_, values| !values.is_empty());
        self
    }

    pub fn get(&self, key: Key) -> &[String] {
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }

    /// The values of a key for one sheet: first those that name the sheet, without its name.
    pub fn on(&self, sheet: &Sheet, key: Key) -> Vec<&str> {
        let values = self.get(key).iter().map(|value| value.trim());
        let own = values.clone().filter_map(|value| scoped(sheet, value));
        own.chain(values).collect()
    }

    /// Every value, with its key.
    pub fn values(&self) -> impl Iterator<Item = (Key, &str)> {
        let keys = self.0.iter();
        keys.flat_map(|(&key, values)| values.iter().map(move |value| (key, value.as_str())))
    }

    /// The keys that pick rows. A file that is used twice with the same ones is read once.
    pub fn rows_only(&self) -> Self {
        let keys = self.0.iter().filter(|(key, _)| **key <= Key::SkipRows);
        let values = |values: &[String]| values.iter().map(|value| name_key(value)).collect();
        Self(keys.map(|(&key, all)| (key, values(all))).collect())
    }

    /// What follows the file's name in a `use` that makes this choice.
    pub fn written(&self) -> String {
        let line = |(key, values): (&Key, &Vec<String>)| format!("  {}\n", written(*key, values));
        match self.0.is_empty() {
            true => String::new(),
            false => format!(" {{\n{}}}", String::from_iter(self.0.iter().map(line))),
        }
    }
}

/// One line of a `use`.
pub fn written(key: Key, values: &[String]) -> String {
    format!("{}: {}", key.schema().name, typed(values))
}

/// Values as they stand after a key.
pub fn typed(values: &[String]) -> String {
    let one = |value: &String| match value == "none" || value.parse::<u32>().is_ok() {
        true => value.clone(),
        false => quote(value),
    };
    Vec::from_iter(values.iter().map(one)).join(", ")
}

/// The `B` of `Heroes!B`, if this sheet is "Heroes".
pub fn scoped<'a>(sheet: &Sheet, value: &'a str) -> Option<&'a str> {
    let own = name_key(sheet.name.as_ref()?);
    let mut splits = value.match_indices('!').map(|(at, _)| value.split_at(at));
    let (_, rest) = splits.find(|(name, _)| name_key(name) == own)?;
    rest.strip_prefix('!')
}

/// Whether the user asks for no column or row at all, as in `copies: none`.
pub fn is_none(typed: &str) -> bool {
    typed.trim().is_empty() || typed.eq_ignore_ascii_case("none")
}

/// Reads `7` or `7-9`.
pub fn row_range(typed: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = typed.split_once('-').unwrap_or((typed, typed));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|it| !it.is_empty())
}

/// Row numbers as [`row_range`] reads them: `2`, `5-9`.
pub fn runs(numbers: impl Iterator<Item = u32>) -> Vec<String> {
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let sorted = Vec::from_iter(BTreeSet::from_iter(numbers));
    sorted.chunk_by(|a, b| b - a == 1).map(run).collect()
}
