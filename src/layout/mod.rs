//! Fonts, text fitting, and one display list for each card face.

pub mod display;
mod fingerprint;
pub mod font;
pub mod geometry;
pub mod glyphs;
pub mod picture;
pub mod text;
mod assets;
mod faces;
mod outline;
mod paint;
mod plan;
mod studio;

pub use faces::{Look, Sides, Sitting};
pub use studio::Studio;
