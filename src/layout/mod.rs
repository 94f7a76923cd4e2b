//! Fonts, text fitting, and one display list for each card face.

mod assets;
pub mod display;
mod faces;
mod fingerprint;
pub mod font;
pub mod geometry;
pub mod glyphs;
mod outline;
mod paint;
pub mod picture;
mod plan;
mod studio;
pub mod text;

pub use faces::{Look, Sides, Sitting};
pub use paint::SAFE_MARGIN;
pub use studio::{Needs, Studio};
