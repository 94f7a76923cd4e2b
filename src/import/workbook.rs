//! One spreadsheet file: its tables, and the cards in them.

use std::sync::Arc;

use super::choice::{Choice, Key, is_none, row_range, scoped};
use super::decks::Decks;
use super::plan::{Plan, needed};
use super::read::{self, Area, Error, Sheet};
use super::rows::RowReader;
use super::select::{self, DECISIVE};
use super::table::Table;
use super::{region, translations, warnings};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, suggestion};
use crate::game::{FieldDef, Game, Kind, Role};
use crate::limits;
use crate::source::{Address, Sources, Span};
use crate::syntax::{Block, name_key};

pub struct Workbook {
    pub address: Address,
    pub choice: Choice,
    /// Every sheet that holds anything.
    pub sheets: Vec<Arc<Sheet>>,
    /// Those of the sheets that are read, whether or not they hold cards.
    pub tables: Vec<Table>,
    /// The `use` that names the file, or else the whole file.
    pub asked: Span,
}

impl Workbook {
    /// Reads a file, and adds a source for each sheet. A problem with the file as a whole, or with
    /// the choice, is shown at `asked`: the `use` that names it, or the whole file.
    pub fn open(
        address: &Address,
        bytes: Vec<u8>,
        choice: &Choice,
        asked: Span,
        sources: &mut Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let mut book = Self {
            address: address.clone(),
            choice: choice.clone(),
            sheets: Vec::new(),
            tables: Vec::new(),
            asked,
        };
        let sheets = read::sheets(bytes, address.path());
        let problem = match sheets.and_then(|it| book.add(it, sources, diagnostics)) {
            Ok(()) => choice.values().find_map(|(key, it)| book.check(key, it)),
            Err(error) => Some(error.diagnostic(&address.to_string())),
        };
        let Some(problem) = problem else {
            return Some(book);
        };
        diagnostics.push(problem.at(asked));
        None
    }

    fn add(
        &mut self,
        sheets: Vec<Sheet>,
        sources: &mut Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), Error> {
        let wanted = self.choice.get(Key::Sheet);
        for sheet in sheets.into_iter().map(Arc::new) {
            let is_wanted = wanted.iter().any(|it| is_called(&sheet, it));
            if sheet.cells().is_empty() && !is_wanted {
                continue;
            }
            self.sheets.push(Arc::clone(&sheet));
            if !is_wanted && (sheet.hidden || !wanted.is_empty()) {
                continue;
            }
            let file = sources.add(sheet.source(self.address.clone()));
            warnings::of_text(&sheet, file, diagnostics);
            for region in region::find(&sheet, &self.choice) {
                let mut table = Table::new(&sheet, file, region);
                translations::mark(&mut table, &self.choice);
                if table.columns.len() > limits::SHEET_COLUMNS || self.tables.len() == limits::FILES
                {
                    return Err(Error::TooManyColumns);
                }
                self.tables.push(table);
            }
        }
        select::weigh(&mut self.tables, !wanted.is_empty());
        for table in &mut self.tables {
            let ranges = self.choice.on(&table.sheet, Key::Range);
            let is_chosen = ranges.into_iter().any(|it| Area::parse(it).is_some());
            let evidence = &mut table.evidence;
            evidence.add(is_chosen, DECISIVE * 20, "it was chosen");
        }
        Ok(())
    }

    /// A value that the user gives must mean something in one of the tables.
    fn check(&self, key: Key, value: &str) -> Option<Diagnostic> {
        let fits = |table: &Table| {
            let value = scoped(&table.sheet, value).unwrap_or(value).trim();
            let is_filled = |row: u32| table.sheet.row(row).is_some();
            match key {
                Key::Sheet | Key::Kind => true,
                Key::Range if table.columns.is_empty() => false,
                Key::Range => Area::parse(value) == Some(table.region.area),
                Key::Header => is_none(value) || value.parse().is_ok_and(is_filled),
                Key::SkipRows => is_none(value) || row_range(value).is_some(),
                Key::Name | Key::Columns => table.column(value).is_some(),
                _ => is_none(value) || table.column(value).is_some(),
            }
        };
        let is_read = |sheet: &Arc<Sheet>| self.cards().any(|it| Arc::ptr_eq(&it.sheet, sheet));
        let is_for_unread = |it: &Arc<Sheet>| scoped(it, value).is_some() && !is_read(it);
        let names = Vec::from_iter(self.sheets.iter().filter_map(|it| it.name.as_deref()));
        let columns = self.cards().flat_map(|table| &table.columns);
        let mut headers = Vec::from_iter(columns.map(|it| it.header.as_str()));
        headers.retain(|it| !it.is_empty());
        let help = match key {
            Key::Sheet if self.sheets.iter().any(|it| is_called(it, value)) => return None,
            Key::Sheet if names.is_empty() => "this file is one sheet with no name, so name none",
            Key::Sheet => &suggestion(value, names.iter().copied()),
            _ if self.sheets.iter().any(is_for_unread) => return None,
            _ if self.tables.is_empty() || self.tables.iter().any(fits) => return None,
            Key::Range => "write two corners, such as `A1:F20`, or two columns, such as `A:F`",
            Key::Header => "write the number of the header's row, or `none`",
            Key::SkipRows => "write numbers such as `7` or `7-9`, or `none`",
            _ if headers.is_empty() => "write its letter, such as `B`",
            _ => &suggestion(value, headers.iter().copied()),
        };
        let lacks = ["sheet called", "cells in the range", "filled row", "rows"];
        let what = lacks.get(key as usize).unwrap_or(&"column");
        let (file, value) = (quoted(&self.address.to_string()), quoted(value));
        let message = format!("{file} has no {what} {value}");
        Some(Diagnostic::error(Code::BadSheet, message).help(help))
    }

    /// The tables that hold cards.
    pub fn cards(&self) -> impl Iterator<Item = &Table> + Clone {
        self.tables.iter().filter(|it| it.evidence.is_cards())
    }

    pub fn is_empty(&self) -> bool {
        self.cards().next().is_none()
    }

    /// Whether a table has a column for every field that the game's first kind needs.
    pub fn fits(&self, game: &Game) -> bool {
        let fields = || game.kinds_of(Role::Card).take(1).flat_map(needed);
        let plan = |table| Plan::new(table, &self.choice, game);
        let fits = |plan: Plan<'_, '_>| fields().all(|def| plan.column_of(&def.name).is_some());
        self.cards().map(plan).any(fits)
    }

    /// Adds what the game's fields say about which tables hold cards.
    pub fn weigh_for(&mut self, game: &Game) {
        let signs = |table: &Table| {
            let plan = Plan::new(table, &self.choice, game);
            let is_given = |def: &FieldDef| plan.column_of(&def.name).is_some();
            let has = |kind: &Kind| needed(kind).next().is_none() || needed(kind).any(is_given);
            let fits = game.kinds_of(Role::Card).any(has) && table.rows().next().is_some();
            let known = plan.meanings.iter().filter(|it| it.is_used()).count();
            let is_known = !game.guesses_columns && known * 3 > table.columns.len().max(2) * 2;
            (fits, fits && is_known)
        };
        let signs: Vec<(bool, bool)> = self.tables.iter().map(signs).collect();
        let any_fits = signs.iter().any(|it| it.0);
        for (Table { evidence, .. }, (fits, is_known)) in self.tables.iter_mut().zip(signs) {
            let lacks = "its columns are not those of the game";
            evidence.add(any_fits && !fits, -DECISIVE * 10, lacks);
            evidence.add(is_known, 3, "its columns are the game's");
        }
    }

    /// How each table of cards is read in a game.
    pub fn plans<'t, 'g>(&'t self, game: &'g Game) -> Vec<Plan<'t, 'g>> {
        let plan = |table| Plan::new(table, &self.choice, game).with_lines(&self.choice);
        self.cards().map(plan).collect()
    }

    /// One block for each card, and then for each deck. `summary` gets a line for each table.
    pub fn into_blocks(
        mut self,
        game: &Game,
        summary: &mut Vec<String>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Block> {
        self.weigh_for(game);
        let plans = self.plans(game);
        let (guesses, in_use) = (self.guesses(&plans), !self.asked.is_whole());
        diagnostics.extend(guesses.iter().filter_map(|it| it.warning(in_use)));
        let (mut blocks, mut decks) = (Vec::new(), Decks::default());
        for plan in &plans {
            warnings::of_table(plan, diagnostics);
            let mut reader = RowReader::new(plan, &self.choice, self.asked, diagnostics);
            // One card more than a collection may hold is reported as too many.
            let room = (limits::DESIGNS + 1).saturating_sub(blocks.len());
            for (row, name) in plan.cards().take(room) {
                let card = reader.card(row, name);
                decks.add(plan, row, &card);
                blocks.push(card);
            }
        }
        blocks.append(&mut decks.blocks);
        summary.extend(warnings::summary(&self, &plans));
        blocks
    }
}

fn is_called(sheet: &Sheet, name: &str) -> bool {
    sheet.name.as_deref().map(name_key) == Some(name_key(name))
}
