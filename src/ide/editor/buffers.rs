//! The disk, with the texts of the open files in place of what was saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use crate::limits;
use crate::source::{Files, FolderEntry, ReadError, decode};

#[derive(Clone)]
pub struct Buffers<'a> {
    disk: &'a dyn Files,
    /// By the file's identity.
    open: BTreeMap<PathBuf, Buffer>,
}

#[derive(Clone)]
struct Buffer {
    /// As the editor spells it.
    path: PathBuf,
    text: String,
    stamp: u128,
}

impl<'a> Buffers<'a> {
    pub fn new(disk: &'a dyn Files) -> Self {
        let open = BTreeMap::new();
        Self { disk, open }
    }

    /// Tells whether the file was not open before.
    pub fn set(&mut self, path: &Path, text: String) -> bool {
        let buffer = Buffer {
            path: path.to_owned(),
            stamp: xxh3_128(text.as_bytes()),
            text,
        };
        self.open.insert(self.identity(path), buffer).is_none()
    }

    pub fn close(&mut self, path: &Path) {
        self.open.retain(|_, buffer| buffer.path != path);
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.open.values().map(|buffer| buffer.path.as_path())
    }

    /// The text of a card file, open or not.
    pub fn text(&self, path: &Path) -> Option<String> {
        Some(decode(self.read(path, limits::CARD_FILE_BYTES).ok()?).text)
    }

    /// The path as the editor spells it, if the file is open.
    pub fn spelled(&self, path: PathBuf) -> PathBuf {
        self.buffer(&path).map_or(path, |it| it.path.clone())
    }

    fn buffer(&self, path: &Path) -> Option<&Buffer> {
        self.open.get(&self.identity(path))
    }
}

impl Files for Buffers<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        match self.buffer(path) {
            None => self.disk.read(path, limit),
            Some(buffer) if buffer.text.len() as u64 > limit => Err(ReadError::TooLarge),
            // With a byte-order mark, decoding gives back exactly the editor's text.
            Some(buffer) => Ok(["\u{feff}", &buffer.text].concat().into()),
        }
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        self.disk.list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.disk.identity(path)
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        let open = self.buffer(path).map(|buffer| buffer.stamp);
        open.or_else(|| self.disk.stamp(path))
    }
}
