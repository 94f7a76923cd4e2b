//! One print: its options, its choice of cards, its pages, and the record of what was printed.

mod options;
mod plan;
mod press;
mod record;
mod rules_page;
mod selection;
pub mod values;

pub use options::{Named, Options};
pub use plan::Plan;
pub use press::Press;
pub use record::Record;
