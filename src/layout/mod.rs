//! The layout language: from a card and its layout to a display list for each face.

mod assets;
mod faces;
mod outline;
mod paint;
mod plan;
mod templates;

pub use faces::{Look, RenderPass, Sides};
pub use paint::SAFE_MARGIN;
pub use templates::{Needs, Templates};
