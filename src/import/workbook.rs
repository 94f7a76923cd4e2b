//! One spreadsheet file: which of its sheets hold cards, and those cards.

use super::plan::{Plan, needed};
use super::read::{self, Sheet};
use super::rows::RowReader;
use super::table::{Skip, Table};
use super::{Choice, Key, header, label, leads, remarks};
use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{Code, Diagnostic, suggestion};
use crate::game::{Game, Role};
use crate::limits;
use crate::source::{Address, Sources, Span};
use crate::syntax::{Block, name_key};

/// The most rows of a sheet that get a note of their own for being passed over.
const NOTED_ROWS: usize = 1_000;

/// The sheets of one file that hold cards.
pub struct Workbook {
    pub(super) address: Address,
    pub(super) tables: Vec<Table>,
    pub(super) choice: Choice,
    /// A line of the summary for each other sheet.
    passed_over: Vec<String>,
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
            tables: Vec::new(),
            choice: choice.clone(),
            passed_over: Vec::new(),
        };
        let sheets = read::sheets(bytes).map_err(|error| error.diagnostic(&address.to_string()));
        let added = sheets.and_then(|sheets| book.add(sheets, sources, diagnostics));
        match added.and_then(|()| book.check_choice()) {
            Ok(()) => Some(book),
            Err(diagnostic) => {
                diagnostics.push(diagnostic.at(asked));
                None
            }
        }
    }

    fn add(
        &mut self,
        sheets: Vec<Sheet>,
        sources: &mut Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut headless = false;
        for sheet in self.asked_for(sheets)? {
            if sheet.cells().is_empty() {
                continue;
            }
            if sheet.hidden && self.choice.get(Key::Sheet).is_empty() {
                self.pass_over(&sheet, "it is hidden");
                continue;
            }
            let file = sources.add(sheet.source(self.address.clone()));
            remarks::of_text(&sheet, file, diagnostics);
            match header::find(&sheet) {
                Some(header) if header.len() > limits::SHEET_COLUMNS => {
                    let message = format!(
                        "this sheet has more than {} columns",
                        grouped(limits::SHEET_COLUMNS as u64)
                    );
                    return Err(Diagnostic::error(Code::TooLarge, message)
                        .help("give each card a row, and each field a column"));
                }
                Some(header) => self.tables.push(Table::new(sheet, file, &header)),
                None => {
                    headless = true;
                    self.pass_over(&sheet, "it has no header row");
                }
            }
        }
        self.keep(
            |table| table.rows().next().is_some(),
            "it has no rows below a header",
        );
        // One column of sentences beside real tables is somebody's notes.
        let is_cards = |table: &Table| {
            table.columns.len() > 1 || table.columns.iter().all(|it| label::is_cards(&it.header))
        };
        if self.tables.iter().any(|table| table.columns.len() > 1) {
            self.keep(is_cards, "it looks like notes");
        }
        if self.tables.is_empty() && headless {
            let message = format!(
                "I found no header row in {}",
                quoted(&self.address.to_string())
            );
            let help = "add a first row that names each column, such as Name, Cost and Text";
            return Err(Diagnostic::error(Code::BadSheet, message).help(help));
        }
        Ok(())
    }

    fn asked_for(&self, mut sheets: Vec<Sheet>) -> Result<Vec<Sheet>, Diagnostic> {
        let Some(wanted) = self.choice.get(Key::Sheet).first() else {
            return Ok(sheets);
        };
        let is_wanted =
            |sheet: &Sheet| sheet.name.as_deref().map(name_key) == Some(name_key(wanted));
        if let Some(at) = sheets.iter().position(is_wanted) {
            return Ok(vec![sheets.swap_remove(at)]);
        }
        let names = sheets.iter().filter_map(|sheet| sheet.name.as_deref());
        let help = match names.clone().next() {
            Some(_) => suggestion(wanted, names),
            None => "a CSV file is one sheet with no name, so name none".to_owned(),
        };
        let message = format!(
            "{} has no sheet called {}",
            quoted(&self.address.to_string()),
            quoted(wanted)
        );
        Err(Diagnostic::error(Code::BadSheet, message).help(help))
    }

    /// Each column that the user names must be in one of the sheets.
    fn check_choice(&self) -> Result<(), Diagnostic> {
        let [name, copies, art, columns] =
            [Key::Name, Key::Copies, Key::Art, Key::Columns].map(|key| self.choice.get(key));
        let optional = copies
            .iter()
            .chain(art)
            .filter(|typed| !leads::is_none(typed));
        let is_lacking = |typed: &&String| {
            self.tables
                .iter()
                .all(|table| table.column(typed).is_none())
        };
        let Some(typed) = name
            .iter()
            .chain(optional)
            .chain(columns)
            .find(is_lacking)
            .filter(|_| !self.tables.is_empty())
        else {
            return Ok(());
        };
        let headers = self
            .tables
            .iter()
            .flat_map(|table| &table.columns)
            .map(|column| column.header.as_str());
        let message = format!(
            "{} has no column {}",
            quoted(&self.address.to_string()),
            quoted(typed)
        );
        Err(Diagnostic::error(Code::BadSheet, message).help(suggestion(typed, headers)))
    }

    fn keep(&mut self, is_kept: impl Fn(&Table) -> bool, otherwise: &str) {
        let (kept, others): (Vec<Table>, Vec<Table>) = std::mem::take(&mut self.tables)
            .into_iter()
            .partition(is_kept);
        self.tables = kept;
        others
            .iter()
            .for_each(|table| self.pass_over(&table.sheet, otherwise));
    }

    fn pass_over(&mut self, sheet: &Sheet, why: &str) {
        let title = remarks::title(&self.address.to_string(), sheet);
        self.passed_over
            .push(format!("{title}: passed over, since {why}."));
    }

    /// Whether no sheet has a header and rows.
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// Whether a sheet has a column for every field that the game's first kind needs.
    pub fn fits(&self, game: &Game) -> bool {
        self.tables.iter().any(|table| {
            let plan = Plan::new(table, &self.choice, game, &mut Vec::new());
            game.kinds_of(Role::Card)
                .take(1)
                .flat_map(needed)
                .all(|def| plan.column_of(table, &def.name).is_some())
        })
    }

    /// One block for each card. Each guess is added to `guesses` as a line for the summary.
    pub fn into_blocks(
        mut self,
        game: &Game,
        guesses: &mut Vec<String>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Block> {
        let choice = self.choice.clone();
        let is_of_game = |table: &Table| {
            let plan = Plan::new(table, &choice, game, &mut Vec::new());
            game.kinds_of(Role::Card).any(|kind| {
                needed(kind).next().is_none()
                    || needed(kind).any(|def| plan.column_of(table, &def.name).is_some())
            })
        };
        if self.tables.iter().any(is_of_game) {
            self.keep(
                is_of_game,
                &format!("its columns are not those of {}", game.title),
            );
        }
        let mut blocks = Vec::new();
        for table in self.tables {
            let plan = Plan::new(&table, &choice, game, diagnostics);
            let before = blocks.len();
            plan.report_unknown(&table, game, diagnostics);
            remarks::of_titles(&table, diagnostics);
            remarks::of_cells(&table, diagnostics);
            read_rows(&table, &plan, game, &mut blocks, diagnostics);
            let title = remarks::title(&self.address.to_string(), &table.sheet);
            remarks::of_table(&title, &table, &plan.leads, blocks.len() - before, guesses);
        }
        guesses.append(&mut self.passed_over);
        blocks
    }
}

/// Stops at one card more than a collection may hold, which is then reported as too many.
fn read_rows(
    table: &Table,
    plan: &Plan<'_, '_>,
    game: &Game,
    blocks: &mut Vec<Block>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let Some(names) = plan.leads.name else {
        let message = format!("{} has no column of names", table.described());
        let diagnostic = Diagnostic::error(Code::MissingField, message)
            .help("add a column with the header \"Name\"");
        diagnostics.extend(
            table
                .columns
                .first()
                .map(|column| diagnostic.at(column.span)),
        );
        return;
    };
    let copies = plan.leads.copies.map(|column| column.number);
    let mut reader = RowReader::new(table, plan, game);
    let mut skipped = Vec::new();
    for row in table.rows() {
        match table.card(row, names.number, copies) {
            _ if blocks.len() > limits::DESIGNS => break,
            Ok(name) => blocks.push(reader.card(row, name, diagnostics)),
            Err(Skip::Unused) => {}
            Err(skip) => skipped.push((row, skip)),
        }
    }
    for (index, &(row, skip)) in skipped.iter().take(NOTED_ROWS).enumerate() {
        let more = if index + 1 == NOTED_ROWS {
            skipped.len() - NOTED_ROWS
        } else {
            0
        };
        diagnostics.extend(remarks::of_row(table, row, skip, names, more as u64));
    }
}
