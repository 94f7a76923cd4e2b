//! Keeps an edit from changing how the rest of a CSV file is read.

use crate::diagnostic::column_letters;
use crate::game::Game;
use crate::ide::place::Place;
use crate::ide::{Refusal, Workspace};
use crate::import::{Area, Key, Plan, Workbook};

/// The keys that decide the reading, each before those that depend on it.
const KEYS: [Key; 7] = [
    Key::Range,
    Key::Header,
    Key::Name,
    Key::Copies,
    Key::Art,
    Key::Back,
    Key::SkipRows,
];

/// The importer's decisions about a file.
#[derive(Clone)]
pub struct Reading {
    pub tables: Vec<TableReading>,
    /// The keys of the guesses that are unsure.
    pub unsure: Vec<Key>,
}

#[derive(Clone)]
pub struct TableReading {
    pub area: Area,
    pub header: Option<u32>,
    /// One for each of [`Key::COLUMNS`].
    pub columns: [Option<u32>; 4],
    pub cards: Vec<u32>,
    pub skipped: Vec<u32>,
}

impl Reading {
    pub fn of(book: &Workbook, plans: &[Plan<'_, '_>]) -> Self {
        let table = |plan: &Plan<'_, '_>| {
            let rows = |is_card: bool| {
                let lines = plan.lines.iter().filter(|it| it.name.is_some() == is_card);
                lines.map(|it| it.row.number()).collect()
            };
            TableReading {
                area: plan.table.area(),
                header: plan.table.region.header.row,
                columns: Key::COLUMNS.map(|key| plan.keys.get(key).map(|it| it.number)),
                cards: rows(true),
                skipped: rows(false),
            }
        };
        let unsure = book.guesses(plans).into_iter().filter(|it| !it.sure);
        Self {
            tables: plans.iter().map(table).collect(),
            unsure: unsure.map(|it| it.key).collect(),
        }
    }

    /// Follows a row that was added below this one (`by` is 1), or this row's removal (-1).
    pub fn shift(&mut self, row: u32, by: i32) {
        for table in &mut self.tables {
            let Area { top, bottom, .. } = &mut table.area;
            if (row..u32::MAX).contains(bottom) {
                *bottom = bottom.saturating_add_signed(by);
            }
            let rows = table.cards.iter_mut().chain(&mut table.skipped);
            for number in rows
                .chain(&mut table.header)
                .chain([top])
                .filter(|it| **it > row)
            {
                *number = number.saturating_add_signed(by);
            }
        }
    }

    /// The numbers that show what was decided about a key.
    fn decided(&self, key: Key) -> Vec<u32> {
        let numbers = |table: &TableReading| match key {
            Key::Range => vec![table.area.left],
            Key::Header => Vec::from_iter(table.header),
            Key::SkipRows => table.cards.clone(),
            _ => vec![table.columns[key.column_index()].unwrap_or(0)],
        };
        self.tables.iter().flat_map(numbers).collect()
    }

    /// The values of a key that ask for this reading.
    fn values(&self, key: Key, book: &Workbook) -> Vec<String> {
        let column = |(index, number): (usize, u32)| {
            let table = book.cards().nth(index);
            let typed = table
                .and_then(|it| Some(it.typed(it.columns.iter().find(|it| it.number == number)?)));
            (number > 0).then(|| typed.unwrap_or_else(|| column_letters(number as usize)))
        };
        let tables = self.tables.iter();
        let mut values: Vec<String> = match key {
            Key::Range => tables.map(|it| it.area.to_string()).collect(),
            Key::Header => tables
                .filter_map(|it| Some(it.header?.to_string()))
                .collect(),
            Key::SkipRows => tables
                .flat_map(|it| &it.skipped)
                .map(u32::to_string)
                .collect(),
            _ => self
                .decided(key)
                .into_iter()
                .enumerate()
                .filter_map(column)
                .collect(),
        };
        values.dedup();
        let lacks = Key::COLUMNS.contains(&key) && self.decided(key).contains(&0);
        values.extend((values.is_empty() || lacks).then(|| "none".to_owned()));
        values
    }
}

impl Workspace {
    /// Writes into a `use` whatever the importer would now guess otherwise, or less surely, than
    /// `wanted` says. `before` is the reading before the edit.
    pub(super) fn keep_reading(
        &mut self,
        place: &Place,
        path: &str,
        game: &Game,
        before: &Reading,
        wanted: &Reading,
    ) -> Result<(), Refusal> {
        if wanted.tables.is_empty() {
            return Ok(());
        }
        let choice = self.choice(place)?;
        let unchosen = self.workbook(path, &Default::default(), game)?;
        // Rows and ranges that the `use` names have moved.
        for key in [Key::Range, Key::Header, Key::SkipRows] {
            let values = wanted.values(key, &unchosen);
            if !choice.get(key).is_empty() && values != before.values(key, &unchosen) {
                self.set_key(place, key, &values)?;
            }
        }
        let mut keys = KEYS.into_iter();
        loop {
            let choice = self.choice(place)?;
            let book = self.workbook(path, &choice, game)?;
            let now = Reading::of(&book, &book.plans(game));
            let differs = |key: &Key| now.decided(*key) != wanted.decided(*key);
            let is_shaken = |key: &Key| now.unsure.contains(key) && !wanted.unsure.contains(key);
            match keys.find(|key| differs(key) || is_shaken(key)) {
                Some(key) => self.set_key(place, key, &wanted.values(key, &book))?,
                None if !KEYS.iter().any(differs) => return Ok(()),
                None => {
                    return Err(Refusal::new(
                        "A spreadsheet cannot hold that here without changing other cards.",
                    ));
                }
            }
        }
    }
}
