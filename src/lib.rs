//! Checks homemade game cards against their game's rules, and prints them.
//!
//! ```
//! let cards = r#"legend "Sir Spoon" { hearts: 12, attack: 6, defense: 4 }"#;
//! let files = deckpress::MemoryFiles::default().with("a.cards", cards);
//! let report = deckpress::check(&files, "a.cards");
//! assert!(report.contains(r#""code":"legend-hearts""#));
//! ```

// What only one face uses is judged with both of them.
#![cfg_attr(
    not(all(feature = "cli", feature = "app")),
    allow(dead_code, unused_imports)
)]

#[cfg(feature = "cli")]
mod cli;
mod collection;
mod diagnostic;
mod export;
mod expr;
mod game;
mod image;
mod import;
mod imposition;
mod layout;
mod limits;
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

#[cfg(feature = "cli")]
pub use cli::main;
pub use source::{Files, FolderEntry, MemoryFiles, ReadError};

use collection::Request;
use project::{Goal, Job, Report};

/// Checks a card file or a spreadsheet, and gives the JSON of `deckpress check --format json`.
pub fn check(files: &dyn Files, path: impl Into<PathBuf>) -> String {
    let job = Job::new(Request::new(vec![path.into()]), Goal::Check);
    let runs = [job.run(files, &mut Default::default(), &())];
    let ok = !runs.iter().any(|run| run.is_stopped(false));
    serde_json::to_string(&Report::new(&runs, ok)).unwrap_or_default()
}
