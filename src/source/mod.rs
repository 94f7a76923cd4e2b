//! Files behind one trait, their encodings, and places in them.

mod address;
mod decode;
mod files;
mod memory;
mod path;
mod span;
mod text;
mod zip;

pub(crate) use address::{Address, builtin_files, builtin_text};
pub(crate) use decode::{Decoded, Encoding, decode, decode_sheet};
pub use files::{Files, FolderEntry, ReadError};
pub use memory::MemoryFiles;
pub(crate) use path::{is_card_file, is_side_file, path_from, portable, tidy};
pub(crate) use span::{FileId, Span};
pub(crate) use text::{CellPlace, Grid, Position, Source, Sources};
pub(crate) use zip::{
    FileMap, FolderError, check_sizes, common_folder, gather, is_zip, unzip, zip,
};
