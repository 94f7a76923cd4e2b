//! Checks homemade game cards against their game's rules, and prints them.

mod diagnostic;
mod game;
mod layout;
mod limits;
mod source;
mod syntax;

pub use source::{Files, FolderEntry, MemoryFiles, ReadError};
