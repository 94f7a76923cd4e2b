//! Game definitions and house rules.

pub mod art;
pub mod bounds;
pub mod cost;
mod define;
pub mod effect;
mod field_type;
mod format;
mod house;
pub mod keys;
mod kind;
mod model;
mod rule;
pub mod schema;
mod size;
mod text_limits;

pub use crate::expr::{
    Blend, Color, FieldDef, FieldId, FieldType, Kind, KindId, Record, Role, Setting, Twin, Value,
};
pub use define::{Draft, name_of, title_case};
pub use format::{CardFormat, CardShape};
pub use model::{Game, Play};
pub use rule::{Rule, Test};
pub use size::CardSize;
pub use text_limits::TextLimits;
