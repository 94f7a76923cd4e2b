//! Problems in the input: their codes, their words, and how they are shown.

mod code;
mod finish;
mod fix;
mod group;
mod message;
mod render;
mod suggest;
pub mod table;
mod wording;
pub mod words;

pub use code::Code;
pub use finish::finish;
pub use fix::Fix;
pub use group::{grouped, groups};
pub use message::{Diagnostic, Related, Severity};
pub use render::{Excerpt, Renderer, column_letters};
pub use suggest::{Misspelling, choice, nearest, suggestion};
pub use wording::Wording;
