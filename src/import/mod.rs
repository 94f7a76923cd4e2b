//! Spreadsheets as the same items that a card file gives, and the `plain` game.

mod cells;
mod choice;
mod contents;
mod header;
mod label;
mod leads;
mod markup;
mod number;
mod plain;
mod plan;
mod profile;
mod read;
mod remarks;
mod rows;
mod table;
mod workbook;

use std::path::Path;

pub use choice::{Choice, Key};
pub use contents::write_game;
pub use markup::protected;
pub use plain::{PLAIN, string};
pub use read::is_formula_like;
pub use workbook::Workbook;

use crate::source::decode;
use crate::syntax;

/// Whether a file of this name is read as a spreadsheet.
pub fn is_spreadsheet(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    // Notepad adds its own ending to a card file's.
    !name.ends_with(".cards.txt")
        && [".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods"]
            .iter()
            .any(|ending| name.ends_with(ending))
}

/// Whether a file is a card file all the same: Notepad saves those as `.txt`.
pub fn is_misnamed(path: &Path, bytes: &[u8]) -> bool {
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("txt") && syntax::starts_as_cards(&decode(bytes.to_vec()).text)
}
