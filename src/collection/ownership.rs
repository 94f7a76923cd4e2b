//! Which files belong together: each file that a request names, and all that it uses.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::load::{Item, Slot};
use crate::source::{FileId, Sources};

/// Who uses whom among the files of a collection.
#[derive(Debug, Default)]
pub struct Ownership {
    /// For each file that the request names, an empty source that uses it.
    pub roots: Vec<FileId>,
    /// The files that define a game, also with a copy of another's definition.
    pub definers: BTreeSet<FileId>,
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

    /// Each player may bring a copy of the game and of the house rules. Only the first is kept.
    pub(super) fn drop_copies(&mut self, slots: &mut Vec<Slot>, sources: &Sources) {
        let owned = Vec::from_iter(self.roots.iter().map(|&root| self.reach(root)));
        let mut first_owners = FxHashMap::default();
        slots.retain(|slot| match slot {
            Slot::Item(Item { block, .. }) if matches!(block.keyword(), "define" | "house") => {
                let file = block.span.file;
                self.definers
                    .extend((block.keyword() == "define").then_some(file));
                let text = sources
                    .get(file)
                    .and_then(|it| it.text.get(block.whole.range()));
                let words = Vec::from_iter(text.unwrap_or_default().split_whitespace());
                let owner = owned.iter().position(|it| it.contains(&file));
                *first_owners.entry(words).or_insert(owner) == owner
            }
            _ => true,
        });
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
