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
    pub deck_column: DeckColumn,
    /// How messages name settings.
    pub wording: Wording,
    /// Where an editor keeps the files that it has parsed.
    pub documents: Option<DocumentCache>,
}

/// What becomes of the decks in a spreadsheet's column `Deck`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeckColumn {
    /// An editor cannot change such decks, so it does not show them.
    Ignored,
    /// A rule that they break is a warning, since the column may only sort the cards.
    Advisory,
    Binding,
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
            deck_column: DeckColumn::Advisory,
            wording: Wording::default(),
            documents: None,
        }
    }
}
