//! Why a whole spreadsheet file cannot be read.

use std::fmt::Display;

use crate::diagnostic::words::{grouped, quoted, shortened};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;

/// What stopped a reader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// What was found to be wrong.
    Damaged(String),
    /// What the file is instead of a spreadsheet.
    Foreign(&'static str),
    /// It is no workbook, and is full of control characters.
    NotText,
    /// The language of a text that breaks its rules, and where it does.
    Syntax(&'static str, String),
    NoRecords,
    Locked,
    TooManyColumns,
    TooManyBytes,
    TooManyCells,
    TooManySheets,
    TooMuchText,
}

impl Error {
    pub(super) fn damaged(reason: impl Display) -> Self {
        Self::Damaged(reason.to_string())
    }

    pub fn diagnostic(&self, file: &str) -> Diagnostic {
        let file = quoted(file);
        let bad = |message: String, help| Diagnostic::error(Code::BadSheet, message).help(help);
        let large = |excess: String| {
            Diagnostic::error(
                Code::TooLarge,
                format!("{file} {excess}, the limit for a spreadsheet"),
            )
            .help("copy the cards alone into a new spreadsheet, or split them into several")
        };
        match self {
            Self::Damaged(reason) => bad(
                format!(
                    "{file} is damaged, or is not a spreadsheet: {}",
                    shortened(reason)
                ),
                "open it in your spreadsheet program and save it again, or download it again",
            ),
            Self::Foreign(what) => bad(
                format!("{file} is {what}, which deckpress cannot read"),
                "open your cards in a spreadsheet program, and save them as .xlsx, .ods or .csv",
            ),
            Self::NotText => bad(
                format!("{file} is not text, or is UTF-16 text with no byte-order mark"),
                "open it in your spreadsheet program, and save it as .xlsx or as \"CSV UTF-8\"",
            ),
            Self::Syntax(language, reason) => bad(
                format!("{file} is not valid {language}: {reason}"),
                "look for a missing quote, comma or bracket at that place",
            ),
            Self::NoRecords => bad(
                format!("{file} holds no list of records"),
                "write a list with one record a card, such as [{\"name\": \"Eel\", \"cost\": 2}]",
            ),
            Self::TooManyColumns => large(format!(
                "has more than {} columns or tables",
                grouped(limits::SHEET_COLUMNS as u64)
            )),
            Self::Locked => bad(
                format!("{file} is locked with a password"),
                "open it in your spreadsheet program, and save a copy with no password",
            ),
            Self::TooManyBytes => large(format!(
                "unpacks to more than {} MB",
                limits::SHEET_BYTES >> 20
            )),
            Self::TooManyCells => large(format!(
                "has more than {} filled cells",
                grouped(limits::SHEET_CELLS)
            )),
            Self::TooManySheets => large(format!(
                "has more than {} sheets",
                grouped(limits::FILES as u64)
            )),
            Self::TooMuchText => large(format!(
                "holds more than {} MB of text",
                limits::SHEET_TEXT_BYTES >> 20
            )),
        }
    }
}
