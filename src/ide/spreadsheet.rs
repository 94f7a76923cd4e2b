//! A spreadsheet as it is read, and the form that settles its guesses through the keys of its `use`.

use std::collections::BTreeSet;

use super::edit::Created;
use super::model::{
    self, Choice, ColumnRole, Control, Edit, Field, Form, SheetColumn, SheetRow, Spreadsheet,
    Values,
};
use super::place::Place;
use super::{Analysis, Refusal, Workspace};
use crate::diagnostic::column_letters;
use crate::game::Game;
use crate::import::{self, Area, Key, Plan, Sheet, Workbook};
use crate::source::{Address, Sources, Span};
use crate::syntax::name_key;

/// How much of a sheet is shown.
const ROWS: usize = 200;
const COLUMNS: usize = 60;

impl Analysis {
    /// Each `use` that names the file at `path`.
    pub(super) fn uses_of(&self, path: &str) -> Vec<Place> {
        let uses = self.items("use").filter_map(|(place, block)| {
            let used =
                Address::User(place.file.clone().into()).follow(&block.name.as_ref()?.text)?;
            (name_key(&used.name()) == name_key(path)).then_some(place)
        });
        uses.collect()
    }
}

impl Workspace {
    pub fn spreadsheet(&mut self, path: &str) -> Result<Spreadsheet, Refusal> {
        let analysis = self.analysis();
        let place = analysis.uses_of(path).into_iter().next();
        let place = place.ok_or_else(|| Refusal::new("No cards come from this file any more."))?;
        let choice = self.choice(&place)?;
        // The form must stay at hand when one of its values is what is wrong.
        let book = self.workbook(path, &choice, analysis.game());
        let book = book.or_else(|_| self.workbook(path, &Default::default(), analysis.game()))?;
        let plans = book.plans(analysis.game());
        let guess = |guess: import::Guess| model::Guess {
            key: guess.key.schema().name.to_owned(),
            value: Some(joined(guess.key, &guess.values)),
            sure: guess.sure,
            otherwise: guess.otherwise,
            other_value: Some(joined(guess.key, &guess.other_values)).filter(|it| !it.is_empty()),
            says: guess.says + ".",
        };
        let given = Key::all().filter(|&key| !choice.get(key).is_empty());
        let values = given.map(|key| (key.schema().name.to_owned(), joined(key, choice.get(key))));
        let has_kinds = analysis.names(crate::game::schema::Named::Kind).len() > 1;
        let is_asked = |key: &Key| match key {
            _ if !choice.get(*key).is_empty() => true,
            Key::Sheet => book.sheets.len() > 1,
            Key::Kind => has_kinds,
            _ => true,
        };
        let fields = Key::all()
            .filter(is_asked)
            .map(|key| field(&analysis, &book, key));
        let sheet = |it: &std::sync::Arc<Sheet>| sheet(&analysis, path, &book, &plans, it);
        Ok(Spreadsheet {
            path: path.to_owned(),
            form: Form {
                id: place.id(),
                fields: fields.collect(),
                values: Values::from_iter(values),
                formulas: Vec::new(),
            },
            guesses: book.guesses(&plans).into_iter().map(guess).collect(),
            sheets: book.sheets.iter().map(sheet).collect(),
        })
    }

    pub(super) fn edit_use(&mut self, edit: Edit) -> Created {
        let Edit::Set {
            target, key, value, ..
        } = edit
        else {
            return Err(Refusal::unsuitable());
        };
        let key = Key::all().find(|it| it.schema().name == key);
        let (key, place) = key
            .zip(Place::parse(&target))
            .ok_or_else(Refusal::unsuitable)?;
        let value = value.unwrap_or_default();
        let values = split(key, &value);
        self.set_key(&place, key, &values).map(|()| None)
    }

    pub(super) fn set_key(
        &mut self,
        place: &Place,
        key: Key,
        values: &[String],
    ) -> Result<(), Refusal> {
        self.rewrite(&place.file, |document| match values {
            [] => document.remove_field(&place.path, key.schema().name),
            _ => document.set_field(&place.path, key.schema().name, &import::typed(values)),
        })
    }

    /// What a `use` says now.
    pub(super) fn choice(&mut self, place: &Place) -> Result<import::Choice, Refusal> {
        let document = self.document(&place.file)?;
        document
            .block(&place.path)
            .map(import::Choice::of)
            .ok_or_else(Refusal::gone)
    }

    pub(super) fn workbook(
        &self,
        path: &str,
        choice: &import::Choice,
        game: &Game,
    ) -> Result<Workbook, Refusal> {
        let bytes = self.files.get(path).ok_or_else(Refusal::gone)?.to_vec();
        let (address, sources, mut problems) = (
            Address::User(path.into()),
            &mut Sources::default(),
            Vec::new(),
        );
        let book = Workbook::open(
            &address,
            bytes,
            choice,
            Span::default(),
            sources,
            &mut problems,
        );
        let mut book =
            book.ok_or_else(|| problems.pop().map_or_else(Refusal::gone, Refusal::from))?;
        book.weigh_for(game);
        Ok(book)
    }
}

/// What stands between several values in a form. A header may hold a comma, but no line break.
fn separator(key: Key) -> &'static str {
    match key {
        Key::Range | Key::Header | Key::SkipRows => ", ",
        _ => "\n",
    }
}

fn joined(key: Key, values: &[String]) -> String {
    values.join(separator(key))
}

fn split(key: Key, joined: &str) -> Vec<String> {
    let mut values: Vec<String> = Vec::new();
    for part in joined.split(separator(key).trim_end_matches(' ')) {
        // A comma that follows no row or range is part of a sheet's name.
        let is_start = |it: &str| !it.contains(['!', ':']) && it.starts_with(char::is_alphabetic);
        match values.last_mut().filter(|_| separator(key) != "\n") {
            Some(start) if is_start(start) && start != "none" => *start += &format!(",{part}"),
            _ => values.push(part.trim().to_owned()),
        }
    }
    values.retain(|it| !it.is_empty());
    values
}

fn field(analysis: &Analysis, book: &Workbook, key: Key) -> Field {
    let mut seen = BTreeSet::new();
    let columns = book.cards().flat_map(|table| {
        table.columns.iter().map(|it| match it.header.as_str() {
            "" => Choice::new(&it.letters(), &format!("Column {}", it.letters())),
            header => Choice::new(&table.typed(it), &format!("{}: {header}", it.letters())),
        })
    });
    let mut choices: Vec<Choice> = columns.filter(|it| seen.insert(it.value.clone())).collect();
    let usual = analysis.key_field(key.schema());
    let control = match key {
        Key::Sheet => {
            let names = book.sheets.iter().filter_map(|it| it.name.as_deref());
            Control::List {
                choices: names.map(|it| Choice::new(it, it)).collect(),
            }
        }
        Key::Range | Key::Header | Key::SkipRows => Control::Text { long: false },
        Key::Kind => usual.control.clone(),
        Key::Columns => Control::List { choices },
        _ => {
            choices.extend((key != Key::Name).then(|| Choice::new("none", "None")));
            let given = joined(key, book.choice.get(key));
            if !given.is_empty() && choices.iter().all(|it| it.value != given) {
                choices.push(Choice::new(&given, &given.replace('\n', ", ")));
            }
            Control::Choice {
                choices,
                open: false,
            }
        }
    };
    let advanced = matches!(key, Key::Range | Key::SkipRows | Key::Back | Key::Columns);
    Field {
        control,
        advanced,
        ..usual
    }
}

fn sheet(
    analysis: &Analysis,
    path: &str,
    book: &Workbook,
    plans: &[Plan<'_, '_>],
    sheet: &Sheet,
) -> model::Sheet {
    let plans = Vec::from_iter(plans.iter().filter(|it| it.table.sheet.name == sheet.name));
    let rows = sheet.rows(Area::ALL);
    let cells = rows.clone().take(ROWS).flat_map(|row| row.0);
    let used: BTreeSet<u32> = cells.map(|it| it.column).collect();
    let used = Vec::from_iter(used.into_iter().take(COLUMNS));
    let role = |number: u32, plan: &Plan<'_, '_>| {
        let mut columns = plan.table.columns.iter().zip(&plan.meanings);
        let (column, meaning) = columns.find(|it| it.0.number == number)?;
        let roles = [
            ColumnRole::Name,
            ColumnRole::Copies,
            ColumnRole::Art,
            ColumnRole::Back,
        ];
        let key = Key::COLUMNS
            .iter()
            .position(|&key| column.is(plan.keys.get(key)));
        let is_used = meaning.is_used();
        key.map(|at| roles[at])
            .or(is_used.then_some(ColumnRole::Field))
    };
    let column = |&number: &u32| SheetColumn {
        letter: column_letters(number as usize),
        role: plans
            .iter()
            .find_map(|it| role(number, it))
            .unwrap_or(ColumnRole::Unused),
    };
    let cards = analysis.row_cards(path, sheet.name.as_deref());
    let row = |row: import::Row<'_>| {
        let text = |&number: &u32| {
            row.0
                .iter()
                .find(|it| it.column == number)
                .map_or("", |it| sheet.text(it))
        };
        let own = cards.iter().filter(|(_, at)| at.0 == row.number());
        SheetRow {
            number: row.number(),
            cells: used.iter().map(text).map(str::to_owned).collect(),
            header: plans
                .iter()
                .any(|it| it.table.region.header.row == Some(row.number())),
            cards: own.map(|&(node, _)| analysis.id(node)).collect(),
        }
    };
    let why = match book.tables.iter().find(|it| it.sheet.name == sheet.name) {
        Some(table) => table.evidence.against(),
        None if book.choice.get(Key::Sheet).is_empty() => "it is hidden".to_owned(),
        None => "it is not among the chosen sheets".to_owned(),
    };
    model::Sheet {
        name: sheet.name.clone(),
        passed_over: plans.is_empty().then(|| why + "."),
        columns: used.iter().map(column).collect(),
        rows: rows.clone().take(ROWS).map(row).collect(),
        more_rows: rows.skip(ROWS).count(),
    }
}
