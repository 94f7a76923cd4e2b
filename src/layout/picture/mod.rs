//! Pictures: finding them, checking them, and making them ready to draw.

mod raster;
pub mod svg;

pub use raster::{PALE_INK, Packed, Raster};
