//! Pictures: finding their files, loading each once, and turning SVG into display lists.

pub mod emoji;
mod loader;
mod search;
pub mod svg;

pub use loader::{Art, ImageLoader, PictureCache};
