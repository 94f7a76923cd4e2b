//! Checks homemade game cards against their game's rules, and prints them.

mod collection;
mod diagnostic;
mod effect;
mod export;
mod game;
mod import;
mod layout;
mod limits;
mod print;
mod rules;
mod sheet;
mod source;
mod syntax;

pub use source::{Files, FolderEntry, MemoryFiles, ReadError};
