//! Fonts, text fitting, and one display list for each card face.

pub mod display;
mod fingerprint;
pub mod font;
pub mod geometry;
pub mod glyphs;
pub mod picture;
pub mod text;
