//! Files that live in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::path::tidy;
use super::{Files, FolderEntry, ReadError};

/// Files held in memory, for tests and for hosts with no disk.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Arc<Stored>>);

#[derive(Debug)]
struct Stored {
    bytes: Vec<u8>,
    hash: u128,
}

impl MemoryFiles {
    pub(crate) fn of(files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>) -> Self {
        let add = |files: Self, (path, bytes): (PathBuf, Vec<u8>)| files.with(path, bytes);
        files.into_iter().fold(Self::default(), add)
    }

    /// Adds a file, or replaces the one at that path.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.insert(path, bytes.into());
        self
    }

    pub(crate) fn insert(&mut self, path: impl AsRef<Path>, bytes: Vec<u8>) {
        let hash = xxh3_128(&bytes);
        self.0
            .insert(tidy(path.as_ref()), Arc::new(Stored { bytes, hash }));
    }

    pub(crate) fn remove(&mut self, path: impl AsRef<Path>) {
        self.0.remove(&tidy(path.as_ref()));
    }

    pub(crate) fn get(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        Some(&self.0.get(&tidy(path.as_ref()))?.bytes)
    }

    /// Every file, with `/` between the folders of its path.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (String, &[u8])> {
        let files = self.0.iter();
        files.map(|(path, stored)| (slashed(path), &stored.bytes[..]))
    }

    /// The paths of the files that are not the same in both.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = String> {
        let paths: BTreeSet<&PathBuf> = self.0.keys().chain(other.0.keys()).collect();
        let hash = |files: &Self, path: &Path| files.0.get(path).map(|stored| stored.hash);
        let paths = paths.into_iter();
        let changed = paths.filter(move |path| hash(self, path) != hash(other, path));
        changed.map(|path| slashed(path))
    }

    /// A number that changes whenever one of these files does.
    pub(crate) fn stamp_of(&self, paths: impl Iterator<Item = String>) -> u64 {
        let stamps = paths.map(|path| format!("{path} {:x?}", self.stamp(path.as_ref())));
        xxh3_64(String::from_iter(stamps).as_bytes())
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        match self.get(path) {
            None => Err(ReadError::NotFound),
            Some(bytes) if bytes.len() as u64 > limit => Err(ReadError::TooLarge),
            Some(bytes) => Ok(bytes.to_vec()),
        }
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        Some(self.0.get(&tidy(path))?.hash)
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        let folder = tidy(folder);
        let entry = |path: &PathBuf| {
            let mut below = path.strip_prefix(&folder).ok()?.components();
            let first = folder.join(below.next()?);
            Some(match below.next() {
                Some(_) => FolderEntry::Folder(first),
                None => FolderEntry::File(first),
            })
        };
        let entries: BTreeSet<FolderEntry> = self.0.keys().filter_map(entry).collect();
        entries.into_iter().collect()
    }
}
