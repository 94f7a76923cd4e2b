//! Where each file goes in a zip.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::project::folder::MAIN;
use crate::source::{Files, common_folder, portable};
use crate::syntax::name_key;

/// The folder for files from outside the main file's own. They keep their order among themselves.
const SHARED: &str = "shared";

/// Paths in the zip, by the files' tidied paths. Each says whether the file has been moved.
pub struct Places(BTreeMap<PathBuf, (PathBuf, bool)>);

impl Places {
    /// The `first` file becomes `main.cards`, unless it is a spreadsheet.
    pub fn new<'a>(
        files: &dyn Files,
        first: &Path,
        is_sheet: bool,
        paths: impl Iterator<Item = &'a PathBuf> + Clone,
    ) -> Self {
        let folder = first.parent().unwrap_or(Path::new(""));
        let main = Some(first).filter(|_| !is_sheet);
        Self::within(files, &[folder.to_owned()], Some(main), paths)
    }

    /// Files keep their paths below the nearest of `folders`. With `main`, the name `main.cards`
    /// goes to the file that it names, or is kept free.
    pub fn within<'a>(
        files: &dyn Files,
        folders: &[PathBuf],
        main: Option<Option<&Path>>,
        paths: impl Iterator<Item = &'a PathBuf> + Clone,
    ) -> Self {
        let inside = |path: &Path| {
            let rest = |folder: &PathBuf| {
                let real = || below(&files.identity(path), &files.identity(folder));
                below(path, folder).or_else(real)
            };
            let rests = folders.iter().filter_map(rest);
            rests.min_by_key(|rest| rest.components().count())
        };
        let outside = paths.clone().filter(|path| inside(path).is_none());
        let outside: Vec<PathBuf> = outside.map(|path| files.identity(path)).collect();
        let top = common_folder(outside.iter().map(PathBuf::as_path));

        let mut places = BTreeMap::new();
        let mut taken = FxHashSet::from_iter(main.map(|_| name_key(MAIN)));
        // Those inside come first, so that they keep their names.
        let mut paths: Vec<_> = paths.map(|path| (inside(path), path)).collect();
        paths.sort_by_key(|(inside, _)| inside.is_none());
        for (inside, path) in paths {
            let wanted = inside.clone().unwrap_or_else(|| {
                let real = files.identity(path);
                let rest = real.strip_prefix(&top).unwrap_or(&real).components();
                let names = rest.filter(|part| matches!(part, Component::Normal(_)));
                Path::new(SHARED).join(PathBuf::from_iter(names))
            });
            let place = match main == Some(Some(path)) {
                true => MAIN.into(),
                false => free(wanted, &mut taken),
            };
            let is_moved = inside.as_ref() != Some(&place);
            places.insert(path.clone(), (place, is_moved));
        }
        Self(places)
    }

    pub fn of(&self, path: &Path) -> Option<&Path> {
        Some(&self.0.get(path)?.0)
    }

    /// Whether the file has another name or folder in the zip.
    pub fn is_moved(&self, path: &Path) -> bool {
        self.0.get(path).is_some_and(|(_, is_moved)| *is_moved)
    }
}

fn below(path: &Path, folder: &Path) -> Option<PathBuf> {
    let rest = path.strip_prefix(folder).ok()?;
    let is_name = |part| matches!(part, Component::Normal(_));
    rest.components().all(is_name).then(|| rest.to_owned())
}

/// The path, with a number before its name if another file has it in any letter case.
fn free(path: PathBuf, taken: &mut FxHashSet<String>) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let numbered = (2..usize::MAX).map(|number| path.with_file_name(format!("{number}-{name}")));
    let mut paths = [path.clone()].into_iter().chain(numbered);
    paths
        .find(|path| taken.insert(name_key(&portable(path))))
        .unwrap_or_default()
}
