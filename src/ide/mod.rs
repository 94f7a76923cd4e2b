//! What an editor shows and changes.
//!
//! The files are the project. A [`Workspace`] holds them, describes them as [`model`] data, and
//! changes them by the smallest edit of their text.

mod analysis;
mod balance;
mod complete;
mod csv;
mod definition;
mod edit;
mod editor;
mod effect;
mod export;
mod faces;
mod form;
mod guard;
mod highlight;
mod listener;
mod look;
pub mod model;
mod night;
mod open;
mod picture;
mod place;
mod play;
mod print;
mod refusal;
mod scope;
mod spreadsheet;
mod start;
mod stats;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod workspace;

pub(crate) use analysis::{Analysis, Caches};
pub(crate) use editor::{Editor, FileEdits, Heading, Location, Position, Problem, Range, Sort};
pub use effect::{read_effect, write_effect};
pub(crate) use faces::Faces;
pub use highlight::highlight;
pub use listener::Listener;
pub use night::player_files;
pub use open::open;
pub use picture::emoji;
pub use refusal::Refusal;
pub use start::{cover, starter, starters};
pub use workspace::Workspace;

use crate::project::folder::MAIN;
