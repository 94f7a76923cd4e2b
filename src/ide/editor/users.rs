//! Finds the collections that a file is in, by following `use` backwards.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::buffers::Buffers;
use crate::project::folder::outline;
use crate::source::{Files, FolderEntry, is_card_file};

/// Files that use another are looked for in its folder, and in this many above it.
const FOLDERS_UP: usize = 3;
/// A search of a folder and all below it ends after this many files and folders.
const ENTRIES: usize = 20_000;

pub struct Users {
    folders: Vec<PathBuf>,
    /// The card files in and below `folders`.
    below: Option<Vec<PathBuf>>,
    /// The card files in other folders.
    beside: FxHashMap<PathBuf, Vec<PathBuf>>,
    outlines: FxHashMap<PathBuf, Outline>,
}

struct Outline {
    stamp: Option<u128>,
    /// The identities of the files that it uses.
    uses: Vec<PathBuf>,
}

impl Users {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self {
            folders,
            below: None,
            beside: FxHashMap::default(),
            outlines: FxHashMap::default(),
        }
    }

    pub fn forget(&mut self) {
        self.below = None;
        self.beside.clear();
    }

    /// The files that lead to these by `use`, and that no other file uses. A file that none uses
    /// stands for itself.
    pub fn mains(&mut self, files: &Buffers, paths: &[PathBuf]) -> BTreeSet<PathBuf> {
        let mut spellings = FxHashMap::default();
        let mut users: FxHashMap<PathBuf, Vec<PathBuf>> = FxHashMap::default();
        for path in self.candidates(files, paths) {
            let identity = files.identity(&path);
            for used in self.uses(files, &path) {
                if *used != identity {
                    users
                        .entry(used.clone())
                        .or_default()
                        .push(identity.clone());
                }
            }
            spellings.entry(identity).or_insert(path);
        }
        let mut mains = BTreeSet::new();
        for path in paths {
            let (mut seen, mut next) = (BTreeSet::new(), vec![files.identity(path)]);
            let mut last = PathBuf::new();
            while let Some(file) = next.pop() {
                if seen.insert(file.clone()) {
                    next.extend(users.get(&file).into_iter().flatten().cloned());
                    last = file;
                }
            }
            let mut tops = Vec::from_iter(seen.iter().filter(|it| !users.contains_key(*it)));
            // If files use each other in a ring, the last that was reached stands for it.
            tops.extend(tops.is_empty().then_some(&last));
            mains.extend(tops.into_iter().filter_map(|it| spellings.get(it).cloned()));
        }
        mains
    }

    /// These files, the open ones, and the card files that may use them.
    fn candidates(&mut self, files: &Buffers, paths: &[PathBuf]) -> BTreeSet<PathBuf> {
        let mut all = BTreeSet::from_iter(files.paths().map(Path::to_owned));
        all.extend(paths.iter().cloned());
        let below = self.below.get_or_insert_with(|| {
            let all = self.folders.iter().flat_map(|it| files_below(files, it));
            all.filter(|it| is_card_file(it)).collect()
        });
        all.extend(below.iter().cloned());
        let folders = paths
            .iter()
            .map(|it| it.ancestors().skip(1).take(FOLDERS_UP + 1));
        for folder in folders.flatten() {
            let list = || crate::project::folder::card_files(files, folder);
            let beside = self.beside.entry(folder.to_owned()).or_insert_with(list);
            all.extend(beside.iter().filter(|it| *it != folder).cloned());
        }
        all
    }

    fn uses(&mut self, files: &Buffers, path: &Path) -> &[PathBuf] {
        let stamp = files.stamp(path);
        if self.outlines.get(path).is_none_or(|it| it.stamp != stamp) {
            let uses = outline(files, path).0;
            self.outlines
                .insert(path.to_owned(), Outline { stamp, uses });
        }
        self.outlines.get(path).map_or(&[], |it| &it.uses)
    }
}

/// The files in a folder and below it, the nearest first. Hidden folders and those that programs
/// fill are left out.
pub fn files_below(files: &dyn Files, folder: &Path) -> Vec<PathBuf> {
    let is_passed_over = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with('.') || ["node_modules", "out", "target"].contains(&&*name)
    };
    let (mut found, mut folders) = (Vec::new(), VecDeque::from([folder.to_owned()]));
    // A link can lead back to a folder above it.
    let (mut seen, mut count) = (FxHashSet::default(), 0);
    while let Some(folder) = folders.pop_front().filter(|_| count < ENTRIES) {
        if !seen.insert(files.identity(&folder)) {
            continue;
        }
        let mut entries = files.list(&folder);
        entries.sort();
        count += entries.len();
        for entry in entries {
            match entry {
                FolderEntry::File(file) => found.push(file),
                FolderEntry::Folder(inner) if is_passed_over(&inner) => {}
                FolderEntry::Folder(inner) => folders.push_back(inner),
            }
        }
    }
    found
}
