//! Files behind one trait, their encodings, and places in them.

mod address;
mod decode;
mod files;
mod memory;
mod span;
mod text;

pub(crate) use address::{Address, builtin_files, builtin_text, tidy};
pub(crate) use decode::{Decoded, Encoding, decode};
pub use files::{Files, FolderEntry, ReadError};
pub use memory::MemoryFiles;
pub(crate) use span::{FileId, Span};
pub(crate) use text::{CellPlace, Grid, Position, Source, Sources};
