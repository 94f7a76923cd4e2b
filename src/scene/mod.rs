//! The display list: what a card face shows, in a form that every output can draw.

mod display;
mod fingerprint;
pub mod geometry;
pub mod glyphs;

pub use display::*;
