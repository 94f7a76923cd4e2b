//! Copies the cards of a workbook, or of a JSON or YAML file, into CSV files that can be edited.

use std::path::Path;

use super::reading::{Reading, TableReading};
use crate::export::names::FileNames;
use crate::game::{FieldType, Role};
use crate::ide::{Analysis, Refusal, Workspace};
use crate::import::{self, Area, Cell, Choice, Column, Content, Key, Meaning, Plan, SHEET_FIELD};
use crate::source::path_from;
use crate::syntax::quote;

impl Workspace {
    /// Replaces each `use` of the file with one for each of its tables. The file itself stays.
    pub(super) fn copy_workbook(&mut self, analysis: &Analysis, path: &str) -> Result<(), Refusal> {
        let game = analysis.game();
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        // From the last, so that the places of the others hold.
        for place in analysis.uses_of(path).into_iter().rev() {
            let (parent, index) = place.parent().ok_or_else(Refusal::gone)?;
            let choice = self.choice(&place)?;
            let book = self.workbook(path, &choice, game)?;
            let plans = book.plans(game);
            for (number, plan) in plans.iter().enumerate() {
                // `plain` takes its title from the name of the first file.
                let sheet = plan.table.sheet.name.as_ref().filter(|_| number > 0);
                let sheet = sheet.map_or(String::new(), |it| {
                    format!("-{}", FileNames::default().stem(it))
                });
                let copy = self.free_path(&format!("{stem}{sheet}.csv"));
                self.set_file(&copy, csv(plan).ok_or_else(Refusal::unsuitable)?);
                let folder = Path::new(&place.file).parent().unwrap_or(Path::new(""));
                let used = path_from(&self.files, folder, copy.as_ref());
                let used =
                    self.insert(&parent, index + 1 + number, &use_of(&used, plan, &choice))?;
                let reading = reading(plan);
                self.keep_reading(&used, &copy, game, &reading, &reading)?;
            }
            self.rewrite(&place.file, |it| it.remove_block(&place.path))?;
        }
        Ok(())
    }
}

/// The header and the cards of a table, and the name of its sheet if the game has a use for that.
fn csv(plan: &Plan<'_, '_>) -> Option<Vec<u8>> {
    let table = plan.table;
    let has_field =
        plan.game.field_id(SHEET_FIELD).is_some() && plan.column_of(SHEET_FIELD).is_none();
    let sheet = table
        .sheet
        .name
        .as_deref()
        .filter(|_| has_field && table.region.header.row.is_some());
    // Without this mark, Excel misreads every letter beyond ASCII.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    if table.region.header.row.is_some() {
        let headers = table
            .columns
            .iter()
            .map(|it| it.header.as_str())
            .chain(sheet.map(|_| "Sheet"));
        writer.write_record(headers.map(import::guarded)).ok()?;
    }
    for (row, _) in plan.cards() {
        let columns = table.columns.iter().zip(&plan.meanings);
        let cells = columns
            .map(|(column, &meaning)| row.get(column.number).map(|it| text(plan, it, meaning)));
        let cells = cells
            .map(Option::unwrap_or_default)
            .chain(sheet.map(import::guarded));
        writer.write_record(cells).ok()?;
    }
    writer.into_inner().ok()
}

/// What the cell shows, or for a field of numbers or flags what it stores: `5` for `5 HP`.
fn text(plan: &Plan<'_, '_>, cell: &Cell, meaning: Meaning<'_>) -> String {
    let def = match meaning {
        Meaning::Field(name) => plan.game.kinds_of(Role::Card).find_map(|it| it.field(name)),
        Meaning::Power(_, def) => def,
        _ => None,
    };
    let shown = plan.table.text(cell);
    match (
        def.map(|it| &it.of),
        cell.content,
        import::amount(shown, cell.content),
    ) {
        (Some(FieldType::Flag), Content::Flag(flag), _) => if flag { "yes" } else { "no" }.into(),
        (Some(FieldType::Number | FieldType::WholeNumber), _, Some(number)) => number.to_string(),
        _ => import::guarded(shown),
    }
}

fn use_of(path: &str, plan: &Plan<'_, '_>, old: &Choice) -> String {
    let (table, first) = (plan.table, plan.game.kinds_of(Role::Card).next());
    let kind = plan
        .guessed_kind()
        .filter(|it| Some(it.id) != first.map(|it| it.id));
    let kind = plan.chosen_kind(old).or(kind.map(|it| it.name.as_str()));
    let is_chosen = table.chosen(old);
    let columns = table
        .columns
        .iter()
        .zip(1..)
        .filter(|it| is_chosen(it.0) && !old.get(Key::Columns).is_empty());
    let typed = |(column, number): (&Column, usize)| match table.typed(column) {
        header if header == column.header => header,
        _ => crate::diagnostic::column_letters(number),
    };
    let choice = Choice::default().with(Key::Kind, Vec::from_iter(kind.map(str::to_owned)));
    let choice = choice.with(Key::Columns, columns.map(typed).collect());
    format!("use {}{}", quote(path), choice.written())
}

/// How the copy of a table must be read.
fn reading(plan: &Plan<'_, '_>) -> Reading {
    let (columns, header) = (&plan.table.columns, plan.table.region.header.row.map(|_| 1));
    let number = |key| {
        columns
            .iter()
            .zip(1..)
            .find(|it| it.0.is(plan.keys.get(key)))
            .map(|it| it.1)
    };
    let table = TableReading {
        area: Area {
            right: columns.len() as u32 + 1,
            ..Area::ALL
        },
        header,
        columns: Key::COLUMNS.map(number),
        cards: (header.unwrap_or(0) + 1..)
            .take(plan.cards().count())
            .collect(),
        skipped: Vec::new(),
    };
    Reading {
        tables: vec![table],
        unsure: Vec::new(),
    }
}
