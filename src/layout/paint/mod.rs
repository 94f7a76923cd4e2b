//! Draws a planned layout for one card.

mod arrange;
mod art;
mod flow;
mod label;
mod painter;
mod reading;
mod shape;
mod stage;

pub use painter::{Painter, Sitter};
pub use stage::{SAFE_MARGIN, Stage};
