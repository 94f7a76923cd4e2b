//! Spreadsheets as the same items that a card file gives, and the `plain` game.

use std::path::Path;

use crate::diagnostic::{Code, Diagnostic};
use crate::game::Game;
use crate::source::{Address, Sources, Span};
use crate::syntax::Block;

/// What the user has said about a spreadsheet, in `use "…" { }` or in flags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    pub sheet: Option<String>,
    /// The headers of the columns to take for these.
    pub name: Option<String>,
    pub copies: Option<String>,
    pub art: Option<String>,
    /// The only columns to print, if there are any here.
    pub columns: Vec<String>,
}

/// The sheets of one file that hold cards.
pub struct Workbook;

/// Whether a file of this name is read as a spreadsheet.
pub fn is_spreadsheet(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    // Notepad adds its own ending to a card file's.
    !name.ends_with(".cards.txt")
        && [".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods"]
            .iter()
            .any(|ending| name.ends_with(ending))
}

impl Workbook {
    /// Reads a file, and adds a source for each sheet. A problem with the file as a whole, or with
    /// the choice, is shown at `asked`: the `use` that names it, or the whole file.
    pub fn open(
        _address: &Address,
        _bytes: Vec<u8>,
        _choice: &Choice,
        asked: Span,
        _sources: &mut Sources,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        problems.push(Diagnostic::error(Code::BadSheet, "unreadable").at(asked));
        None
    }

    /// Whether there is a column for every field that the game's first kind needs.
    pub fn fits(&self, _game: &Game) -> bool {
        false
    }

    /// One block for each card. Each guess is added to `guesses` as a line for the summary.
    pub fn into_blocks(
        self,
        _game: &Game,
        _guesses: &mut Vec<String>,
        _problems: &mut Vec<Diagnostic>,
    ) -> Vec<Block> {
        Vec::new()
    }
}

/// The definition and layout of `plain` for these workbooks, and for these cards from card files.
/// The text is read as the built-in file `plain/game.cards`.
pub fn plain(_workbooks: &[&Workbook], _cards: &[&Block]) -> String {
    "define game plain { same-names: yes  missing-art: warning\n kind card { } }".to_owned()
}
