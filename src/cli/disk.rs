//! The user's own files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::UNIX_EPOCH;

use crate::source::{Files, FolderEntry, ReadError};

/// Reads from the disk, and remembers what it was asked for.
#[derive(Default)]
pub struct Disk {
    asked: Mutex<Vec<PathBuf>>,
}

impl Disk {
    /// Every path that has been asked for, found or not.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.asked
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }
}

impl Files for Disk {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        self.asked
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(path.to_owned());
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
        entries.into_iter().flatten().flatten().map(entry).collect()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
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

/// The path to write into a file in `folder` so that it leads to `target`, on any system.
pub fn path_from(folder: &Path, target: &Path) -> String {
    let (folder, target) = (
        resolved(folder),
        resolved(target.parent().unwrap_or(target)).join(target.file_name().unwrap_or_default()),
    );
    let shared = folder
        .components()
        .zip(target.components())
        .take_while(|(a, b)| a == b)
        .count();
    let ups = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    // On another drive, only the whole path leads there.
    let path: PathBuf = if shared == 0 {
        target.clone()
    } else {
        ups.chain(target.components().skip(shared)).collect()
    };
    path.to_string_lossy()
        .trim_start_matches(r"\\?\")
        .replace(std::path::MAIN_SEPARATOR, "/")
}

/// A folder's whole path with no links in it, also if its last parts are yet to be made.
fn resolved(folder: &Path) -> PathBuf {
    let whole =
        std::path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.to_owned());
    let known = whole.ancestors().find_map(|start| {
        Some(
            fs::canonicalize(start)
                .ok()?
                .join(whole.strip_prefix(start).ok()?),
        )
    });
    crate::source::tidy(&known.unwrap_or(whole))
}

fn read_error(error: io::Error) -> ReadError {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename => {
            ReadError::NotFound
        }
        _ => ReadError::Other(error.to_string()),
    }
}
