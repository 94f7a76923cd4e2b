//! Pictures: finding their files, loading each once, and turning SVG into display lists.

mod loader;
mod search;
pub mod svg;

pub use loader::{Art, ImageLoader, PictureCache};
