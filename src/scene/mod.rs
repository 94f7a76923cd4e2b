//! The display list: what a card face shows, in a form that every output can draw.

mod arcs;
mod display;
mod fingerprint;
mod font;
pub mod geometry;
pub mod glyphs;
mod outline;
pub mod walk;

pub use arcs::has_vast_arcs;
pub use display::*;
pub use font::Font;
pub use outline::Outline;
