//! Runs the real program in a temporary folder.
#![allow(
    clippy::disallowed_methods,
    clippy::print_stdout,
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used
)]

mod art;
mod balance;
mod cases;
mod codes;
mod commands;
mod compare;
mod definitions;
mod exports;
mod expressions;
mod fix;
mod fonts;
mod formatter;
mod frozen;
mod fuzz;
mod guesses;
mod languages;
mod launch;
mod layouts;
mod library;
mod limits;
mod looks;
mod lsp;
mod lsp_client;
mod manual;
mod names;
mod new;
mod night;
mod paints;
mod partial;
mod paths;
mod pdf;
mod pictures;
mod plain;
mod play;
mod preview;
mod printing;
mod project;
mod repeat;
mod rules_page;
mod sheets;
mod simulate;
mod sizes;
mod stats;
mod tutorial;
mod typography;
#[cfg(windows)]
mod windows;
mod writing;
mod zips;
