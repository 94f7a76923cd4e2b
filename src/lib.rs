//! Checks homemade game cards against their game's rules, and prints them.
//!
//! Start with a [`Project`]. The library opens no file itself: it reads through [`Files`], which
//! [`MemoryFiles`] implements. Without the default feature `cli`, it also builds for WebAssembly.

// What only one face uses is judged with both of them.
#![cfg_attr(
    not(all(feature = "cli", feature = "app")),
    allow(dead_code, unused_imports)
)]

mod api;
#[cfg(feature = "cli")]
mod cli;
mod collection;
mod diagnostic;
mod export;
mod expr;
mod font;
#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzz;
mod game;
#[cfg(feature = "app")]
pub mod ide;
#[cfg(not(feature = "app"))]
mod ide;
mod image;
mod import;
mod imposition;
mod language;
mod layout;
mod limits;
mod lock;
mod play;
mod print;
mod progress;
mod project;
mod raster;
mod rules;
mod scene;
mod source;
mod syntax;
mod text;

use std::path::PathBuf;

pub use api::{Card, Checked, Diagnostic, Error, Project, Severity};
#[cfg(feature = "cli")]
pub use cli::main;
pub use source::{Files, FolderEntry, MemoryFiles, ReadError};

/// Checks a card file or a spreadsheet, and gives the JSON of `deckpress check --format json`.
///
/// ```
/// let cards = r#"legend "Sir Spoon" { hearts: 12, attack: 6, defense: 4 }"#;
/// let files = deckpress::MemoryFiles::default().with("a.cards", cards);
/// let report = deckpress::check(&files, "a.cards");
/// assert!(report.contains(r#""code":"legend-hearts""#));
/// ```
pub fn check(files: &dyn Files, path: impl Into<PathBuf>) -> String {
    Project::new(files, path).check().json().to_owned()
}
