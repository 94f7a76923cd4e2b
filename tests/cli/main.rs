//! Runs the real program in a temporary folder.
#![allow(
    clippy::disallowed_methods,
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used
)]

mod cases;
mod play;
mod project;
mod simulate;
