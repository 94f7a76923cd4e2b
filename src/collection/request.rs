//! What a collection is read from.

use std::path::PathBuf;

use crate::diagnostic::Wording;
use crate::import::Choice;
use crate::syntax::DocumentCache;

/// What to read.
#[derive(Clone, Debug)]
pub struct Request {
    /// Read as one collection. With none, the collection has only its game.
    pub files: Vec<PathBuf>,
    /// `--game`.
    pub game: Option<String>,
    /// `--language`.
    pub language: Option<String>,
    /// For a spreadsheet among `files`.
    pub choice: Choice,
    pub house_rules: bool,
    /// Adds a match of all the decks.
    pub all_meet: bool,
    /// How messages name settings.
    pub wording: Wording,
    /// Where an editor keeps the files that it has parsed.
    pub documents: Option<DocumentCache>,
}

impl Request {
    pub fn new(files: Vec<PathBuf>) -> Self {
        Self {
            files,
            game: None,
            language: None,
            choice: Choice::default(),
            house_rules: true,
            all_meet: false,
            wording: Wording::default(),
            documents: None,
        }
    }
}
