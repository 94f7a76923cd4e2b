//! Every job that deckpress does, as a function from [`Files`](crate::Files) to bytes.
//!
//! Most jobs start with [`Job::run`], which reads, checks and draws a collection, and then write
//! what they make to a [`Sink`].

mod pipeline;
mod report;
mod sink;

pub use crate::progress::Progress;
pub use pipeline::{Compiled, Drawing, Goal, Job};
pub use report::{Output, Report};
pub use sink::{FileMap, Fill, MemorySink, Sink};
