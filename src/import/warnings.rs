//! Reports what in a sheet was passed over, so that nothing is dropped without a word.

use std::collections::BTreeSet;

use super::lines::{Line, Other, Reading};
use super::plan::{Meaning, Plan};
use super::read::{Content, Row, Sheet};
use super::table::{Column, Table};
use super::workbook::Workbook;
use super::{Key, label};
use crate::diagnostic::words::{counted, grouped, listed, quoted};
use crate::diagnostic::{Code, Diagnostic, Severity, Wording, column_letters, nearest};
use crate::game::{Kind, Role, title_case};
use crate::source::{FileId, Span};

/// The most rows of a table that get a note of their own for being passed over.
const NOTED_ROWS: usize = 1_000;

/// What went wrong in reading a text file's letters and quotes.
pub fn of_text(sheet: &Sheet, file: FileId, diagnostics: &mut Vec<Diagnostic>) {
    let span = |place| {
        let cell = sheet.cell_from(place);
        cell.map_or(Span::whole(file), |cell| Span::new(file, cell.range()))
    };
    if let Some((encoding, place)) = sheet.guessed {
        let help =
            "check that the letters are right, and save the file as \"CSV UTF-8\" or as .xlsx";
        let warning = Diagnostic::warning(Code::Encoding, encoding.doubt());
        diagnostics.push(warning.at(span(place)).help(help));
    }
    for &place in &sheet.unclosed {
        let message = format!(
            "the quote that opens this cell in row {} is never closed",
            place.0
        );
        let help =
            "add a `\"` at the end of the cell; a quote inside a cell is written twice: `\"\"`";
        let error = Diagnostic::error(Code::BadSheet, message);
        diagnostics.push(error.at(span(place)).help(help));
    }
}

pub fn of_table<'t>(plan: &Plan<'t, '_>, diagnostics: &mut Vec<Diagnostic>) {
    let table = plan.table;
    diagnostics.extend(plan.clashes.iter().cloned());
    let found = [above(table), strays(table), broken(table)];
    diagnostics.extend(found.into_iter().flatten());
    unknown_columns(plan, diagnostics);
    let Some(names) = plan.keys.name else {
        let message = format!("{} has no column of names", table.described());
        let error = Diagnostic::error(Code::MissingField, message).at(table.start());
        return diagnostics.push(error.help("add a column with the header \"Name\""));
    };
    let skipped = |line: &Line<'t>| match line.reading {
        Reading::Is(other) if other != Other::Skipped => Some((line.row.sound().next()?, other)),
        _ => None,
    };
    let skipped: Vec<_> = plan.lines.iter().filter_map(skipped).collect();
    for (index, &(first, other)) in skipped.iter().enumerate().take(NOTED_ROWS) {
        let mut message = format!("this row {}, so I passed over it", other.described());
        if index + 1 == NOTED_ROWS && skipped.len() > NOTED_ROWS {
            let more = (skipped.len() - NOTED_ROWS) as u64;
            message += &format!(", and {} below it", counted(more, "more row"));
        }
        let names = names.described();
        let help = match other {
            Other::Nameless => &format!("to make it a card, write a name under {names}"),
            Other::Header => "nothing needs to change",
            _ => "to make it a card, move it among the others and fill in its cells",
        };
        let note = Diagnostic::note(Code::SkippedRow, message);
        diagnostics.push(note.at(table.span(first)).help(help));
    }
}

/// A title is passed over without a word, but not rows that are as full as cards.
fn above<'t>(table: &'t Table) -> Option<Diagnostic> {
    let (header, width) = (table.region.header.row?, table.columns.len());
    let is_header = |cell| table.columns.iter().any(|it| it.span == table.span(cell));
    let is_full = |row: &Row<'t>| row.0.len() >= width.clamp(2, 4) && !row.0.iter().any(is_header);
    let mut full = table.titles().filter(is_full);
    let first = full.next()?.0.first()?;
    let (mut rows, mut severity) = (format!("row {}", first.row), Severity::Note);
    if let more @ 1.. = full.count() as u64 {
        rows += &format!(" and {} more", grouped(more));
        severity = Severity::Warning;
    }
    let message = format!("I passed over {rows}, since the header is row {header}");
    let diagnostic = Diagnostic::new(severity, Code::SkippedRow, message).at(table.span(first));
    Some(diagnostic.help("move the header above all the cards"))
}

/// One warning for all the cells under no header.
fn strays(table: &Table) -> Option<Diagnostic> {
    let cells = table.rows().flat_map(Row::sound);
    let strays = cells.filter(|cell| table.index_of(cell).is_none());
    let (first, header) = (strays.clone().next()?, table.region.header.row?);
    let columns: BTreeSet<usize> = strays.clone().map(|cell| cell.column as usize).collect();
    let noun = ["column", "columns"][usize::from(columns.len() > 1)];
    let letters = listed(columns.into_iter().map(column_letters), "and");
    let count = counted(strays.count() as u64, "cell");
    let message = format!("I left out {count} in {noun} {letters}, with no header above");
    let mut help = format!("to print a column, give it a header in row {header}");
    if table.sheet.name.is_none() {
        help += "; a text with a comma or a semicolon in it needs quotes around it";
    }
    let warning = Diagnostic::warning(Code::UnusedColumn, message);
    Some(warning.at(table.span(first)).help(help))
}

/// One warning for all the cells whose formula gave no value.
fn broken(table: &Table) -> Option<Diagnostic> {
    let cells = table.rows().flat_map(|row| row.0);
    let mut broken = cells.filter(|it| it.is_broken());
    let first = broken.next()?;
    let (what, help) = match first.content {
        Content::Unsaved => (
            "has a formula whose value was never saved".to_owned(),
            "open the file in a spreadsheet program and save it again",
        ),
        _ => (
            format!("shows the error {}", table.text(first)),
            "mend the formula, or type the value in its place",
        ),
    };
    let mut message = format!("this cell {what}, so it counts as empty");
    if let more @ 1.. = broken.count() as u64 {
        message += &format!(", like {} with no value", counted(more, "more cell"));
    }
    let warning = Diagnostic::warning(Code::ErrorCell, message);
    Some(warning.at(table.span(first)).help(help))
}

/// Warns of each filled column that the game has no use for, and names the headers that it reads.
fn unknown_columns(plan: &Plan<'_, '_>, diagnostics: &mut Vec<Diagnostic>) {
    let game = plan.game;
    let fields = game.kinds_of(Role::Card).flat_map(Kind::typed_fields);
    let fields = fields.filter(|def| plan.column_of(&def.name).is_none());
    let mut known: BTreeSet<String> = fields.map(|def| def.name.clone()).collect();
    for kind in game.kinds_of(Role::Power) {
        let parts = kind.typed_fields().filter(|def| !def.id.is_common());
        known.extend(parts.map(|def| format!("{} {}", kind.name, def.name)));
        known.insert(kind.name.clone());
    }
    let is_main = |header: &&String| header.ends_with(" text") || label::words(header).len() == 1;
    let main = known.iter().filter(is_main);
    let main = listed(main.map(|it| quoted(&title_case(it))), "and");
    for (column, meaning) in plan.table.columns.iter().zip(&plan.meanings) {
        if !matches!(meaning, Meaning::Unknown) || column.profile.filled == 0 {
            continue;
        }
        let near = nearest(&column.header, known.iter().map(String::as_str));
        let help = |wording: Wording| {
            let plain = wording.pick("`--game plain`", "the game `plain`");
            match near {
                Some(near) => format!("did you mean {}?", quoted(near)),
                None => format!("it reads headers such as {main}; {plain} prints every column"),
            }
        };
        let (game, unused) = (&game.title, column.described());
        let message = format!("{game} has no use for {unused}, so it is not printed");
        let warning = Diagnostic::warning(Code::UnusedColumn, message);
        diagnostics.push(warning.at(column.span).worded_help(help));
    }
}

/// The summary's lines: how each table was read, and why any other was not.
pub fn summary(book: &Workbook, plans: &[Plan<'_, '_>]) -> Vec<String> {
    let sheet_title = |sheet: &Sheet| match &sheet.name {
        Some(name) => format!("{}, sheet {}", book.address, quoted(name)),
        None => book.address.to_string(),
    };
    let title = |table: &Table| {
        let on_its_sheet = book.tables.iter().filter(|it| it.file == table.file);
        match on_its_sheet.count() {
            1 => sheet_title(&table.sheet),
            _ => format!("{}, table at {}", sheet_title(&table.sheet), table.area()),
        }
    };
    let mut lines = Vec::new();
    for plan in plans {
        let (table, keys) = (plan.table, plan.keys);
        let from = |what: &str, column: Option<&Column>| match column {
            Some(column) => format!("{what} from {}", column.described()),
            None => format!("no column of {what}"),
        };
        let mut columns = vec![
            from("names", keys.name),
            from("copies", keys.copies),
            from("art", keys.art),
        ];
        columns.extend(keys.back.map(|it| from("backs", Some(it))));
        let decks = plan.column(|it| matches!(it, Meaning::Deck));
        columns.extend(decks.map(|it| from("decks", Some(it))));
        let header = match table.region.header.row {
            None => " with no header".to_owned(),
            Some(row) if table.titles().next().is_some() => {
                format!(" below the header in row {row}")
            }
            Some(_) => String::new(),
        };
        let (title, cards) = (title(table), counted(plan.cards().count() as u64, "card"));
        lines.push(format!("{title}: {cards}{header}; {}.", columns.join(", ")));
        if table.sheet.has_drawings {
            lines.push(format!("{title}: pasted pictures are not printed; save them as files, and name those in a column."));
        }
    }
    for table in book.tables.iter().filter(|it| !it.evidence.is_cards()) {
        let (title, why) = (title(table), table.evidence.against());
        lines.push(format!("{title}: passed over, since {why}."));
    }
    let is_guessed = book.choice.get(Key::Sheet).is_empty();
    let hidden = book.sheets.iter().filter(|it| it.hidden && is_guessed);
    lines.extend(hidden.map(|it| format!("{}: passed over, since it is hidden.", sheet_title(it))));
    lines
}
