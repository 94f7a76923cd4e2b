//! Card files as a text editor has them open: on a disk, some with changes that are not saved.
//!
//! A file that others `use` is read as part of their collections, so it can be in several.

mod buffers;
mod checked;
mod complete;
mod hover;
mod mentions;
mod outline;
mod position;
mod problems;
mod rename;
mod users;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub use outline::{Heading, Sort};
pub use position::{FileEdits, Location, Position, Range};
pub use problems::Problem;

use super::model::Style;
use crate::source::{Files, decode};
use buffers::Buffers;
use checked::Checked;
use mentions::Symbol;
use position::{Edit, Lines, edits_between};
use users::Users;

/// All paths are absolute.
pub struct Editor<'a> {
    buffers: Buffers<'a>,
    users: Users,
    /// The collections that the open files are in, by their first files.
    checked: BTreeMap<PathBuf, Checked>,
}

impl<'a> Editor<'a> {
    /// `folders` are those that are open in the editor.
    pub fn new(disk: &'a dyn Files, folders: Vec<PathBuf>) -> Self {
        Self {
            buffers: Buffers::new(disk),
            users: Users::new(folders),
            checked: BTreeMap::new(),
        }
    }

    /// Opens a file, or changes the text of an open one.
    pub fn set_text(&mut self, path: &Path, text: String) {
        if self.buffers.set(path, text) {
            self.look_again();
        }
    }

    /// From now on, the file is read from the disk.
    pub fn close(&mut self, path: &Path) {
        self.buffers.close(path);
    }

    /// Files may have been added or removed.
    pub fn look_again(&mut self) {
        self.users.forget();
    }

    /// Whether a file has changed since it was checked, here or on the disk.
    pub fn is_stale(&self) -> bool {
        self.checked.values().any(|it| it.is_stale(&self.buffers))
    }

    /// The problems of every collection that an open file is in, by file.
    pub fn problems(&mut self) -> BTreeMap<PathBuf, Vec<Problem>> {
        let open = Vec::from_iter(self.buffers.paths().map(Path::to_owned));
        let mains = self.check(&open);
        self.checked.retain(|main, _| mains.contains(main));
        problems::of_all(self.checked.values())
    }

    /// Where the thing is written that is named at a place.
    pub fn definitions(&mut self, path: &Path, at: Position) -> BTreeSet<Location> {
        let mains = self.check(&[path.to_owned()]);
        let found = self.symbols_at(&mains, path, at);
        let places = found.iter().map(|(it, symbol)| it.definitions(symbol));
        places.flatten().collect()
    }

    /// Every place that names the same thing as this one, in all the collections that have it.
    pub fn references(&mut self, path: &Path, at: Position, with_own: bool) -> BTreeSet<Location> {
        let mut places = BTreeSet::new();
        for (checked, symbol) in self.everywhere(path, at) {
            let all = checked.mentions_of(&symbol);
            let wanted = all.filter(|it| with_own || !it.defines);
            places.extend(wanted.filter_map(|it| checked.location(it.span)));
        }
        places
    }

    /// The edits that tidy a file. One with a syntax error stays as it is.
    pub fn format(&self, path: &Path) -> Option<Vec<Edit>> {
        let old = self.buffers.text(path)?;
        let new = crate::project::format(&self.buffers, path).ok()?;
        Some(new.map_or(Vec::new(), |new| edits_between(&old, &decode(new).text)))
    }

    /// The stretches of a file that have a colour, in order. None goes past the end of its line.
    pub fn colors(&self, path: &Path) -> Vec<(Range, Style)> {
        let text = self.buffers.text(path).unwrap_or_default();
        let (lines, mut found) = (Lines::new(&text), Vec::new());
        for (bytes, kind) in crate::syntax::tokens(&text) {
            let mut start = bytes.start;
            for part in text.get(bytes).unwrap_or_default().split(['\r', '\n']) {
                let range = lines.range(start..start + part.len());
                found.extend((!part.is_empty()).then_some((range, kind.into())));
                start += part.len() + 1;
            }
        }
        found
    }

    /// Brings up to date the collections that these files are in, and gives their first files.
    fn check(&mut self, paths: &[PathBuf]) -> BTreeSet<PathBuf> {
        let mains = self.users.mains(&self.buffers, paths);
        for main in &mains {
            let checked = match self.checked.remove(main) {
                Some(old) if !old.is_stale(&self.buffers) => old,
                old => {
                    let caches = old.map(|old| old.caches).unwrap_or_default();
                    Checked::new(main, &self.buffers, caches)
                }
            };
            self.checked.insert(main.clone(), checked);
        }
        mains
    }

    /// One of the collections that a file is in.
    fn collection_of(&mut self, path: &Path) -> Option<&Checked> {
        let main = self.check(&[path.to_owned()]).pop_first()?;
        self.checked.get(&main)
    }

    /// What a place names in each of these collections.
    fn symbols_at(
        &self,
        mains: &BTreeSet<PathBuf>,
        path: &Path,
        at: Position,
    ) -> Vec<(&Checked, Symbol)> {
        let identity = self.buffers.identity(path);
        let all = mains.iter().filter_map(|main| self.checked.get(main));
        all.filter_map(|it| Some((it, it.mention_at(&identity, at)?.symbol.clone())))
            .collect()
    }

    /// What a place names, also in the collections that only share the file that defines it.
    fn everywhere(&mut self, path: &Path, at: Position) -> Vec<(&Checked, Symbol)> {
        self.look_again();
        let mut places = Vec::from_iter(
            self.definitions(path, at)
                .into_iter()
                .map(|it| (it.path, it.range.start)),
        );
        // A `use` leads to the start of a file, where another thing may be named.
        let mains = self.check(&[path.to_owned()]);
        let here = self.symbols_at(&mains, path, at);
        places.retain(|_| !here.iter().any(|(_, it)| matches!(it, Symbol::File(_))));
        places.push((path.to_owned(), at));
        let mains = self.check(&Vec::from_iter(places.iter().map(|(path, _)| path.clone())));
        let mut found: Vec<(&Checked, Symbol)> = Vec::new();
        for (path, at) in places {
            for (checked, symbol) in self.symbols_at(&mains, &path, at) {
                if !found
                    .iter()
                    .any(|(it, known)| it.main == checked.main && *known == symbol)
                {
                    found.push((checked, symbol));
                }
            }
        }
        found
    }
}
