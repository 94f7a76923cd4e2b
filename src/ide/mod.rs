//! What an editor shows and changes.
//!
//! The files are the project. A [`Workspace`] holds them, describes them as [`model`] data, and
//! changes them by the smallest edit of their text.

mod analysis;
mod bounds;
mod edit;
mod faces;
mod form;
pub mod model;
mod place;
mod refusal;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod workspace;

pub(crate) use analysis::{Analysis, Caches};
pub(crate) use faces::Faces;
pub use refusal::Refusal;
pub use workspace::{Listener, Workspace};

/// The file at the top of every project.
const MAIN: &str = "main.cards";
