//! Draws a planned layout for one card.

mod arrange;
mod art;
mod card_frame;
mod flow;
mod label;
mod painter;
mod reading;
mod shape;

pub use card_frame::{CardFrame, SAFE_MARGIN};
pub use painter::{CardContext, Painter};
