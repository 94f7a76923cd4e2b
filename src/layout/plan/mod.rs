//! Layouts as trees of elements, with their expressions compiled and their parts filled in.

mod compile;
mod element;
mod fields;
mod property;
mod values;

pub use compile::{Library, Planner};
pub use element::{Element, Form, Slot};
pub use property::Property;
pub use values::unknown_icon;
