//! Spreadsheets as the same items that a card file gives, and the `plain` game.

mod art;
mod cells;
mod choice;
mod contents;
mod decks;
mod guess;
mod header;
mod key_columns;
mod label;
mod lines;
mod markup;
mod number;
mod plain;
mod plan;
mod profile;
mod read;
mod region;
mod rewrite;
mod rows;
mod select;
mod table;
#[cfg(test)]
mod tests;
mod translations;
mod warnings;
mod workbook;

use std::path::Path;

pub use choice::{Choice, Key, typed};
pub use contents::write_game;
pub use guess::Guess;
pub use markup::protected;
pub use number::amount;
pub use plain::{PLAIN, string};
pub use plan::{Meaning, Plan};
pub use read::{Area, Cell, Content, Row, Sheet, guarded};
pub use rewrite::{CellEdit, CsvText, Rewritten, rewrite};
pub use rows::{SHEET_FIELD, card_name};
pub use table::Column;
pub use workbook::Workbook;

use crate::source::decode;
use crate::syntax;

/// The endings of spreadsheets that are text, and of those that are not.
const TEXTS: [&str; 6] = [".csv", ".tsv", ".txt", ".json", ".yaml", ".yml"];
const WORKBOOKS: [&str; 4] = [".xlsx", ".xlsm", ".xls", ".ods"];

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file of this name is read as a spreadsheet. Notepad adds `.txt` to a card file's.
pub fn is_spreadsheet(path: &Path) -> bool {
    ends_in(path, &WORKBOOKS) || ends_in(path, &TEXTS) && !ends_in(path, &[".cards.txt"])
}

/// Whether a file with the name of a spreadsheet is a card file all the same.
pub fn is_misnamed(path: &Path, bytes: &[u8]) -> bool {
    ends_in(path, &TEXTS[2..]) && syntax::starts_as_cards(&decode(bytes.to_vec()).text)
}
