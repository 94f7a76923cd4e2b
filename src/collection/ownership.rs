//! Which files belong together: each file that a request names, and all that it uses.

use std::collections::{BTreeMap, BTreeSet};

use crate::source::FileId;

/// Who uses whom among the files of a collection.
#[derive(Debug, Default)]
pub struct Ownership {
    /// For each file that the request names, an empty source that uses it.
    pub roots: Vec<FileId>,
    uses: BTreeMap<FileId, Vec<FileId>>,
    users: BTreeMap<FileId, Vec<FileId>>,
}

impl Ownership {
    pub(super) fn add(&mut self, user: FileId, used: &[FileId]) {
        self.uses.entry(user).or_default().extend(used);
        for &file in used {
            self.users.entry(file).or_default().push(user);
        }
    }

    /// The sources that a file uses itself. A workbook is one source for each sheet.
    pub fn used_by(&self, file: FileId) -> &[FileId] {
        self.uses.get(&file).map_or(&[], Vec::as_slice)
    }

    /// A file, and all that it uses through any number of others.
    pub fn reach(&self, file: FileId) -> BTreeSet<FileId> {
        follow(vec![file], |file| self.used_by(file).to_vec())
    }

    /// All the files of the named files that lead to one of these.
    pub(super) fn fellows(&self, files: impl IntoIterator<Item = FileId>) -> BTreeSet<FileId> {
        let users = |file| self.users.get(&file).cloned().unwrap_or_default();
        let above = follow(Vec::from_iter(files), users);
        follow(Vec::from_iter(above), |file| self.used_by(file).to_vec())
    }
}

fn follow(mut open: Vec<FileId>, next: impl Fn(FileId) -> Vec<FileId>) -> BTreeSet<FileId> {
    let mut found = BTreeSet::new();
    while let Some(file) = open.pop() {
        if found.insert(file) {
            open.extend(next(file));
        }
    }
    found
}
