//! The one door from the core to the outside world.

use std::fmt;
use std::path::{Path, PathBuf};

/// Where card files, spreadsheets, pictures and fonts come from.
pub trait Files: Sync {
    /// The bytes of a regular file of at most `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError>;

    /// What a folder holds, in any order. A folder that cannot be read holds nothing.
    fn list(&self, folder: &Path) -> Vec<FolderEntry>;

    /// One spelling for all the paths that lead to the same file.
    fn identity(&self, path: &Path) -> PathBuf {
        super::path::tidy(path)
    }

    /// A number that changes whenever the file does. Without one, nothing is kept between runs.
    fn stamp(&self, _path: &Path) -> Option<u128> {
        None
    }
}

/// One thing in a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FolderEntry {
    /// The path of a file.
    File(PathBuf),
    /// The path of a folder.
    Folder(PathBuf),
}

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadError {
    /// Nothing has this path.
    NotFound,
    /// The path leads to a folder, a device or a pipe.
    NotAFile,
    /// The file has more bytes than the limit.
    TooLarge,
    /// The system's own words for another fault.
    Other(String),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotFound => "there is no such file",
            Self::NotAFile => "it is a device, a pipe, or a folder with no file to read",
            Self::TooLarge => "it is too large",
            Self::Other(reason) => reason,
        })
    }
}

impl std::error::Error for ReadError {}
