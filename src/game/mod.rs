//! Game definitions, expressions and house rules.

mod color;

pub use color::Color;
