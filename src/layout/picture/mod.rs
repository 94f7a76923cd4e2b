//! Pictures: finding them, checking them, and making them ready to draw.

mod gallery;
mod raster;
mod search;
pub mod svg;

pub use gallery::{Art, Gallery, PictureCache};
pub use raster::{PALE_INK, Packed, Raster, Scrutiny};
