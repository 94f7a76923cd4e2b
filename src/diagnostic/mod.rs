//! Problems in the input: their codes, their words, and how they are shown.

mod code;
mod problem;
mod render;
mod suggest;
pub mod table;
pub mod words;

pub use code::Code;
pub use problem::{Diagnostic, Severity};
pub use render::{Excerpt, Renderer, column_letters};
pub use suggest::{choice, nearest, suggestion};
