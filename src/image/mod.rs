//! Pictures: finding them, checking them, and making them ready to draw.

mod loader;
mod raster;
mod search;
pub mod svg;

pub use loader::{Art, ImageLoader, PictureCache};
pub use raster::{Encoded, PALE_INK, Raster, Validation};
