//! Changes some cells of a spreadsheet file, and keeps the rest as it is.

mod csv;
mod xlsx;

use std::collections::BTreeMap;
use std::path::Path;

pub use self::csv::CsvText;
use super::read::{self, Sheet};
use super::{TEXTS, ends_in};
use crate::source::decode_sheet;
use crate::syntax::{TextEdit, apply, name_key};

/// The new texts of a sheet's cells, by row and column.
type Cells = BTreeMap<(u32, u32), String>;

#[derive(Clone, Debug)]
pub enum CellEdit {
    /// An edit inside one cell, by its bytes in the text of the sheet's `Source`.
    Text(TextEdit),
    /// Fills a row's cell under a header. A column is added if the row of headers lacks it.
    Fill {
        row: u32,
        headers: u32,
        header: String,
        text: String,
    },
}

pub enum Rewritten {
    Same(Vec<u8>),
    /// deckpress cannot write the file's format. This is an XLSX workbook of what its cells show.
    Converted(Vec<u8>),
}

/// The file after these edits, each with the name of its sheet. A cell that holds a formula cannot
/// be changed.
pub fn rewrite(
    bytes: Vec<u8>,
    path: &Path,
    edits: &[(Option<&str>, &CellEdit)],
) -> Option<Rewritten> {
    let sheets = read::sheets(bytes.clone(), path).ok()?;
    let changed = |sheet: &Sheet| {
        let own = edits.iter().filter(|it| it.0 == sheet.name.as_deref());
        cells(sheet, &Vec::from_iter(own.map(|it| it.1)))
    };
    let changed: Vec<Cells> = sheets.iter().map(changed).collect::<Option<_>>()?;
    if let Some(parts) = read::xlsx_parts(&bytes) {
        return xlsx::with_cells(&bytes, &parts, &changed).map(Rewritten::Same);
    }
    let ([sheet], [cells]) = (&sheets[..], &changed[..]) else {
        return xlsx::of_sheets(&sheets, &changed).map(Rewritten::Converted);
    };
    // Only the sheet of a text file has no name.
    if sheet.name.is_some() || ends_in(path, &TEXTS[3..]) {
        return xlsx::of_sheets(&sheets, &changed).map(Rewritten::Converted);
    }
    let decoded = decode_sheet(bytes.clone());
    let mut csv = CsvText::new(&decoded.text);
    for (&(row, column), text) in cells {
        csv.set(row, column, &read::guarded(text));
    }
    let is_whole = decoded.encoding.encode(&decoded.text) == bytes;
    is_whole.then(|| Rewritten::Same(decoded.encoding.encode(&csv.text())))
}

fn cells(sheet: &Sheet, edits: &[&CellEdit]) -> Option<Cells> {
    let (mut cells, mut inside) = (Cells::new(), BTreeMap::<usize, Vec<TextEdit>>::new());
    let all = sheet.cells();
    let mut added: Vec<(u32, &str)> = Vec::new();
    for edit in edits {
        match edit {
            CellEdit::Text(TextEdit { range, text }) => {
                let after = all.partition_point(|it| it.range().start <= range.start);
                let at = after.checked_sub(1)?;
                let start = all[at].range().start;
                let edit = TextEdit::new(range.start - start..range.end - start, text);
                inside.entry(at).or_default().push(edit);
            }
            CellEdit::Fill {
                row,
                headers,
                header,
                text,
            } => {
                let is_it = |it: &&read::Cell| name_key(sheet.text(it)) == name_key(header);
                let column = match sheet.row(*headers)?.0.iter().find(is_it) {
                    Some(cell) => cell.column,
                    None => {
                        let key = (*headers, header.as_str());
                        let nth = added.iter().position(|it| *it == key).unwrap_or_else(|| {
                            added.push(key);
                            added.len() - 1
                        });
                        let column = all.iter().map(|it| it.column).max()? + 1 + nth as u32;
                        cells.insert((*headers, column), header.clone());
                        column
                    }
                };
                cells.insert((*row, column), text.clone());
            }
        }
    }
    for (at, edits) in inside {
        let cell = &all[at];
        cells.insert((cell.row, cell.column), apply(sheet.text(cell), &edits));
    }
    Some(cells)
}
