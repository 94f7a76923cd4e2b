//! Game definitions and house rules.

mod color;
mod define;
mod field_type;
mod house;
pub mod keys;
mod kind;
mod model;
mod record;
mod rule;
mod size;
mod value;

pub use color::Color;
pub use define::{Draft, name_of, title_case};
pub use field_type::FieldType;
pub use kind::{FieldDef, FieldId, Kind, KindId, Role};
pub use model::{Game, Play, Setting};
pub use record::Record;
pub use rule::{Rule, Test};
pub use size::CardSize;
pub use value::{Blend, Value};
