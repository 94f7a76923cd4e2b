//! Expressions: what rules require, and what layouts draw.
//!
//! A [`Compiler`] gives names their meaning and checks types once; an [`Evaluator`] then works an
//! [`Expr`] out for each card.

mod call;
mod compile;
mod evaluate;
mod function;
mod names;
mod stop;
mod subject;
mod tree;
mod types;

pub use compile::Compiler;
pub use evaluate::Evaluator;
pub use stop::Stop;
pub use subject::{Frame, Subject, Visit};
pub use tree::{Expr, Group, Level};
pub use types::{Type, Typed, Want};
