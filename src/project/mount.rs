//! Lets a zip stand for a file: `game.zip` is read as `game.zip/main.cards`.

use std::path::{Path, PathBuf};

use super::folder;

use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{Files, FolderEntry, MemoryFiles, ReadError, is_zip, tidy, unzip};

/// The contents of the zips that a job names.
#[derive(Default)]
pub struct Zips {
    /// Each zip's files, below its own path.
    contents: MemoryFiles,
    roots: Vec<PathBuf>,
}

impl Zips {
    /// Unpacks each zip among `paths`, and puts the path of its main file in its place. The error
    /// comes with the zip's path.
    pub fn open(
        files: &dyn Files,
        paths: &mut [PathBuf],
    ) -> Result<Self, (PathBuf, Box<Diagnostic>)> {
        let mut zips = Self::default();
        for path in paths.iter_mut().filter(|path| is_zip(path)) {
            let main = zips.add(files, path);
            *path = main.map_err(|diagnostic| (path.clone(), diagnostic.into()))?;
        }
        Ok(zips)
    }

    fn add(&mut self, files: &dyn Files, path: &Path) -> Result<PathBuf, Diagnostic> {
        let (name, root) = (path.to_string_lossy(), tidy(path));
        let bytes = files.read(path, limits::ZIP_BYTES);
        let bytes =
            bytes.map_err(|error| Diagnostic::unreadable(&name, &error, limits::ZIP_BYTES))?;
        let contents = unzip(&bytes).map_err(|error| folder::refusal(&name, &error))?;
        let starts = folder::starts(&contents);
        let [main] = &starts[..] else {
            return Err(folder::no_start(&name, &starts));
        };
        for (inner, bytes) in contents {
            self.contents.insert(root.join(inner), bytes);
        }
        self.roots.push(root.clone());
        Ok(root.join(main))
    }

    /// `files`, with each zip as a folder.
    pub fn over<'a>(&'a self, files: &'a dyn Files) -> impl Files + 'a {
        Mounted { zips: self, files }
    }
}

struct Mounted<'a> {
    zips: &'a Zips,
    files: &'a dyn Files,
}

impl Mounted<'_> {
    fn holder(&self, path: &Path) -> &dyn Files {
        // Also `game.zip/../x` starts so, and is looked for among the zips' files alone.
        match self.zips.roots.iter().any(|root| path.starts_with(root)) {
            true => &self.zips.contents,
            false => self.files,
        }
    }
}

impl Files for Mounted<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        self.holder(path).read(path, limit)
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        self.holder(folder).list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.holder(path).identity(path)
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        self.holder(path).stamp(path)
    }
}
