//! Tells what in a sheet was guessed or passed over, so that nothing is dropped without a word.

use super::label;
use super::leads::Leads;
use super::read::{Cell, Content, Row, Sheet};
use super::table::{Column, Skip, Table};
use crate::diagnostic::words::{counted, grouped, listed, quoted};
use crate::diagnostic::{Code, Diagnostic, Severity, column_letters};
use crate::source::{FileId, Span};

/// What went wrong in reading a text file's letters and quotes.
pub fn of_text(sheet: &Sheet, file: FileId, diagnostics: &mut Vec<Diagnostic>) {
    let span = |place| {
        sheet
            .cell_from(place)
            .map_or(Span::whole(file), |cell| Span::new(file, cell.range()))
    };
    if let Some((encoding, place)) = sheet.guessed {
        let message = encoding.doubt();
        let help =
            "check that the letters are right, and save the file as \"CSV UTF-8\" or as .xlsx";
        diagnostics.push(
            Diagnostic::warning(Code::Encoding, message)
                .at(span(place))
                .help(help),
        );
    }
    for &place in &sheet.unclosed {
        let message = format!(
            "the quote that opens this cell in row {} is never closed",
            place.0
        );
        let help =
            "add a `\"` at the end of the cell; a quote inside a cell is written twice: `\"\"`";
        diagnostics.push(
            Diagnostic::error(Code::BadSheet, message)
                .at(span(place))
                .help(help),
        );
    }
}

/// A title is passed over without a word, but not rows that are as full as the header.
pub fn of_titles(table: &Table, diagnostics: &mut Vec<Diagnostic>) {
    let above = table
        .sheet
        .rows(0)
        .take_while(|row| row.number() < table.header_row);
    let is_full = |row: &Row<'_>| {
        table.columns.len() > 1 && table.columns.iter().all(|it| row.get(it.number).is_some())
    };
    let mut full = above.filter(is_full);
    let Some(first) = full.next().and_then(|row| row.0.first()) else {
        return;
    };
    let (rows, severity) = match full.count() {
        0 => (format!("row {}", first.row), Severity::Note),
        more => (
            format!("row {} and {} more", first.row, grouped(more as u64)),
            Severity::Warning,
        ),
    };
    let message = format!(
        "I passed over {rows}, since the header seems to be row {}",
        table.header_row
    );
    diagnostics.push(
        Diagnostic::new(severity, Code::SkippedRow, message)
            .at(table.span(first))
            .help("move the header, with a column called Name, above all the cards"),
    );
}

/// One warning for all the cells under no header, and one for all whose formula gave no value.
pub fn of_cells(table: &Table, diagnostics: &mut Vec<Diagnostic>) {
    let cells = || table.rows().flat_map(|row| row.0);
    let strays = || cells().filter(|cell| table.index_of(cell).is_none() && !cell.is_broken());
    if let Some(first) = strays().next() {
        let mut columns: Vec<u32> = strays().map(|cell| cell.column).collect();
        let count = counted(columns.len() as u64, "cell");
        columns.sort_unstable();
        columns.dedup();
        let letters = listed(
            columns
                .iter()
                .map(|&column| column_letters(column as usize)),
            "and",
        );
        let noun = if columns.len() == 1 {
            "column"
        } else {
            "columns"
        };
        let message = format!("I left out {count} in {noun} {letters}, with no header above");
        let help = match table.sheet.name {
            Some(_) => format!(
                "to print a column, give it a header in row {}",
                table.header_row
            ),
            None => format!(
                "to print a column, give it a header in row {}; a text with a comma or a semicolon in it needs quotes around it",
                table.header_row
            ),
        };
        diagnostics.push(
            Diagnostic::warning(Code::UnusedColumn, message)
                .at(table.span(first))
                .help(help),
        );
    }
    let broken = || cells().filter(|cell| cell.is_broken());
    if let Some(first) = broken().next() {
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
        let others = match broken().count() - 1 {
            0 => String::new(),
            more => format!(", like {} with no value", counted(more as u64, "more cell")),
        };
        let message = format!("this cell {what}, so it counts as empty{others}");
        diagnostics.push(
            Diagnostic::warning(Code::ErrorCell, message)
                .at(table.span(first))
                .help(help),
        );
    }
}

/// The note for a row that is not a card. `more` further rows were passed over without one.
pub fn of_row(
    table: &Table,
    row: Row<'_>,
    skip: Skip,
    names: &Column,
    more: u64,
) -> Option<Diagnostic> {
    let (why, help) = match skip {
        Skip::Unused => return None,
        Skip::Nameless => (
            "has no name",
            format!(
                "to make it a card, write a name under {}",
                names.described()
            ),
        ),
        Skip::Heading => (
            "looks like a heading",
            "to make it a card, fill in its count or another cell".to_owned(),
        ),
        Skip::Header => ("repeats the header", "nothing needs to change".to_owned()),
        Skip::OtherHeader => (
            "looks like the header of a second table",
            format!(
                "give that table a sheet of its own; here, its rows stand under the header in row {}",
                table.header_row
            ),
        ),
        Skip::Total => (
            "looks like a total",
            "to make it a card, move it up among the others".to_owned(),
        ),
    };
    let others = if more == 0 {
        String::new()
    } else {
        format!(", and {} below it", counted(more, "more row"))
    };
    let first: &Cell = row.sound().next()?;
    let message = format!("row {} {why}, so I passed over it{others}", row.number());
    Some(
        Diagnostic::note(Code::SkippedRow, message)
            .at(table.span(first))
            .help(help),
    )
}

/// The summary's lines for a table that gave this many cards.
pub fn of_table(
    title: &str,
    table: &Table,
    leads: &Leads<'_>,
    cards: usize,
    guesses: &mut Vec<String>,
) {
    let lead = |what: &str, column: Option<&Column>| match column {
        Some(column) => format!("{what} from {}", column.described()),
        None => format!("no column of {what}"),
    };
    let header = match table.sheet.rows(0).next().map(Row::number) {
        Some(first) if first < table.header_row => {
            format!(" below the header in row {}", table.header_row)
        }
        _ => String::new(),
    };
    let unsure = leads
        .copies
        .filter(|it| label::counts_copies(&it.header) == Some(false));
    let leads = [
        lead("names", leads.name),
        lead("copies", leads.copies),
        lead("art", leads.art),
    ]
    .join(", ");
    guesses.push(format!(
        "{title}: {}{header}; {leads}.",
        counted(cards as u64, "card")
    ));
    guesses.extend(unsure.map(|column| {
        let header = quoted(&column.header);
        format!("{title}: {header} is not printed, and 0 there prints no card. If it belongs on the cards, add a column called Copies.")
    }));
    if !table
        .columns
        .iter()
        .any(|column| label::is_common(&column.header))
    {
        let row = table.header_row;
        guesses.push(format!("{title}: I took row {row} for the header. If it is a card, add a row above it that starts with Name."));
    }
    if table.sheet.has_drawings {
        guesses.push(format!("{title}: pasted pictures are not printed; save them as files, and name those in a column."));
    }
}

/// `cards.xlsx, sheet "Heroes"`.
pub fn title(file: &str, sheet: &Sheet) -> String {
    sheet.name.as_ref().map_or(file.to_owned(), |name| {
        format!("{file}, sheet {}", quoted(name))
    })
}
