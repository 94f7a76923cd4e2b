//! Expressions: what rules require, and what layouts draw.
//!
//! A [`Compiler`] gives names their meaning and checks types once; an [`Evaluator`] then works an
//! [`Expr`] out for each card.

mod call;
mod color;
mod compile;
mod evaluate;
mod function;
mod names;
mod record;
mod stop;
mod subject;
mod translate;
mod tree;
mod types;
mod value;
mod vocabulary;

pub use call::function_names;
pub use color::Color;
pub use compile::{Compiler, single};
pub use evaluate::Evaluator;
pub use function::roll;
pub use names::COLORS;
pub use record::{Record, Twin};
pub use stop::Stop;
pub use subject::{Frame, Subject, Visit};
pub use tree::{Expr, Group, Level, Summary};
pub use types::{Type, Typed, Want};
pub use value::{Blend, Value};
pub use vocabulary::{FieldDef, FieldId, FieldType, Kind, KindId, Role, Setting, Vocabulary};
