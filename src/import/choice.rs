//! What the user says about a spreadsheet, in `use "…" { }` or in flags, in place of a guess.

use std::collections::BTreeMap;

use super::string;
use crate::syntax::{Block, name_key};

/// A thing that can be said about a spreadsheet.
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
    /// Each key with its word in `use`, and the name of its flag.
    pub const ALL: [(Self, &'static str, &'static str); 10] = [
        (Self::Sheet, "sheet", "sheet"),
        (Self::Range, "range", "range"),
        (Self::Header, "header", "header"),
        (Self::SkipRows, "skip-rows", "skip-rows"),
        (Self::Name, "name", "name-column"),
        (Self::Copies, "copies", "copies-column"),
        (Self::Art, "art", "art-column"),
        (Self::Back, "back", "back-column"),
        (Self::Kind, "kind", "kind"),
        (Self::Columns, "columns", "columns"),
    ];

    /// As it is written in `use`.
    pub fn word(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The name of its flag, without the dashes.
    pub fn setting(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

/// The values of the keys that are given. A value such as `Heroes!B` holds for one sheet only.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Choice(BTreeMap<Key, Vec<String>>);

impl Choice {
    /// Reads the keys of a `use`.
    pub fn of(block: &Block) -> Self {
        Key::ALL
            .iter()
            .fold(Self::default(), |choice, (key, word, _)| {
                let values = block.field(word).into_iter().flat_map(|it| &it.values);
                choice.with(*key, values.map(|value| value.text.clone()).collect())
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

    /// Every value, with its key.
    pub fn values(&self) -> impl Iterator<Item = (Key, &str)> {
        let keys = self.0.iter();
        keys.flat_map(|(&key, values)| values.iter().map(move |value| (key, value.as_str())))
    }

    /// The keys that pick rows. A file that is used twice with the same ones is read once.
    pub fn rows_only(&self) -> Self {
        let keys = self.0.iter().filter(|(key, _)| **key <= Key::Header);
        let values = |values: &[String]| values.iter().map(|value| name_key(value)).collect();
        Self(keys.map(|(&key, all)| (key, values(all))).collect())
    }

    /// What follows the file's name in a `use` that makes this choice.
    pub fn written(&self) -> String {
        let line = |(key, values): (&Key, &Vec<String>)| {
            let values: Vec<String> = values.iter().map(|value| string(value)).collect();
            format!("  {}: {}\n", key.word(), values.join(", "))
        };
        match self.0.is_empty() {
            true => String::new(),
            false => format!(" {{\n{}}}", String::from_iter(self.0.iter().map(line))),
        }
    }
}
