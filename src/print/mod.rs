//! One print: its options, its choice of cards, its pages, and the record of what was printed.

mod box_page;
mod box_plan;
mod job;
mod labelled_card;
mod night;
mod options;
mod plan;
mod record;
mod rules_page;
mod selection;
mod sizes;
pub mod values;

pub use box_plan::{BoxPlan, Thickness};
pub use job::PrintJob;
pub use labelled_card::LabelledCard;
pub use night::{Entrant, Mark, Night};
pub use options::{Named, Options};
pub use plan::PrintPlan;
pub use record::Record;
pub use selection::select;
