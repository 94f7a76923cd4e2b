//! The layout language: from a card and its layout to a display list for each face.

mod assets;
mod choice;
mod compile;
mod faces;
mod keywords;
mod outline;
mod paint;
mod pip;
mod templates;

pub use compile::weight_of;
pub use faces::{Look, RenderPass, Sides};
pub use paint::{CardMap, DrawnArt, DrawnElement, Fit, SAFE_MARGIN, Subject};
pub use templates::{Needs, Side, Templates};
