//! Draws a compiled layout for one card.

mod arrange;
mod art;
mod avoid;
mod bleed;
mod card_frame;
mod clip;
mod edge;
mod fit;
mod flow;
mod hidden;
mod instance;
mod label;
mod lettering;
mod map;
mod painter;
mod placement;
mod shape;
mod sign;
mod subject;
mod whole_card;

pub use art::DrawnArt;
pub use card_frame::{CardFrame, SAFE_MARGIN};
pub use map::{CardMap, DrawnElement, Recorder};
pub use painter::{CardContext, Painter};
pub use placement::Fit;
pub use subject::Subject;
