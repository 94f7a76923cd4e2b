//! Every job that deckpress does, as a function from [`Files`](crate::Files) to bytes or data.
//!
//! Most jobs start with [`Job::run`], which reads, checks and draws a collection, and then write
//! what they make to a [`Sink`]. A [`Progress`] follows a job, and can cancel it.

mod balance;
mod build;
mod compiled;
mod evening;
#[cfg(test)]
mod evening_tests;
pub mod explain;
mod export;
mod fix;
#[cfg(test)]
mod fix_tests;
pub mod folder;
mod format;
mod larger;
mod leniency;
mod matchups;
mod mount;
mod night;
mod owner;
mod pack;
mod pipeline;
mod players;
mod report;
mod simulation;
mod sink;
pub mod starter;
pub mod stats;

pub use crate::progress::Progress;
pub use balance::{Balance, Balanced, Change, Copies};
pub use build::{Built, calibration};
pub use compiled::{Compiled, Problems};
pub use evening::Evening;
pub use export::{Export, Target};
pub use fix::{Fixed, fix};
pub use format::format;
pub use matchups::Matchups;
pub use owner::{Owner, owners};
pub use pipeline::{Goal, Job};
pub use players::Player;
pub use report::{Output, Report};
pub use simulation::Simulation;
pub use sink::{Fill, MemorySink, Sink};
