//! The user's own files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::UNIX_EPOCH;

use crate::lock::locked;
use crate::source::{Files, FolderEntry, ReadError, is_side_file, tidy};

/// Reads from the disk, and remembers what it was asked for.
#[derive(Default)]
pub struct Disk {
    asked: Mutex<BTreeSet<PathBuf>>,
}

impl Disk {
    /// Every path that has been asked for, found or not.
    pub fn inputs(&self) -> BTreeSet<PathBuf> {
        locked(&self.asked).clone()
    }
}

impl Files for Disk {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        locked(&self.asked).insert(path.to_owned());
        // Asked before opening, since opening a pipe waits for its other end.
        let found = fs::metadata(path).map_err(read_error)?;
        if !found.is_file() {
            return Err(ReadError::NotAFile);
        }
        if found.len() > limit {
            return Err(ReadError::TooLarge);
        }
        // The system's own files may claim to be empty and then never end.
        let mut bytes = Vec::with_capacity(found.len() as usize);
        File::open(path)
            .and_then(|file| file.take(found.len()).read_to_end(&mut bytes))
            .map_err(read_error)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        let entries = fs::read_dir(if folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            folder
        });
        let entry = |entry: fs::DirEntry| {
            let path = folder.join(entry.file_name());
            let is_folder = entry
                .file_type()
                .is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && path.is_dir()));
            if is_folder {
                FolderEntry::Folder(path)
            } else {
                FolderEntry::File(path)
            }
        };
        let entries = entries.into_iter().flatten().flatten();
        entries
            .filter(|entry| !is_side_file(&entry.file_name()))
            .map(entry)
            .collect()
    }

    /// The whole path with no links in it, also if its last parts are yet to be made.
    fn identity(&self, path: &Path) -> PathBuf {
        let whole = std::path::absolute(Path::new(".").join(path)).unwrap_or(path.to_owned());
        let real = |start: &Path| {
            let rest = whole.strip_prefix(start).ok()?;
            Some(fs::canonicalize(start).ok()?.join(rest))
        };
        tidy(&whole.ancestors().find_map(real).unwrap_or(whole.clone()))
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        let found = fs::metadata(path).ok()?;
        let changed = found.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
        let stamp = changed.as_nanos() ^ (u128::from(found.len()) << 80);
        // Another file of the same age and size may have been renamed to this path.
        #[cfg(unix)]
        let stamp =
            stamp ^ u128::from(std::os::unix::fs::MetadataExt::ino(&found).reverse_bits()) << 64;
        Some(stamp)
    }
}

fn read_error(error: io::Error) -> ReadError {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename => {
            ReadError::NotFound
        }
        _ => ReadError::Other(error.to_string()),
    }
}
