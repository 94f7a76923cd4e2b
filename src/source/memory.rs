//! Files that live in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::path::tidy;
use super::{Files, FolderEntry, ReadError};

/// Files held in memory, for tests and for hosts with no disk.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// Adds a file, or replaces the one at that path.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(tidy(path.as_ref()), bytes.into());
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        match self.0.get(&tidy(path)) {
            None => Err(ReadError::NotFound),
            Some(bytes) if bytes.len() as u64 > limit => Err(ReadError::TooLarge),
            Some(bytes) => Ok(bytes.clone()),
        }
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
