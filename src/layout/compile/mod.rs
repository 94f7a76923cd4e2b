//! Layouts as trees of elements, with their expressions compiled and their parts filled in.

mod compiler;
mod effect;
mod element;
mod fields;

mod values;

pub use crate::game::schema::Property;
pub use compiler::{LayoutCompiler, Library};
pub use element::{Element, ElementKind, Slot};
pub use values::{unknown_icon, weight_of};
