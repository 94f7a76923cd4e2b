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
        let real_folder = files.identity(folder);
        let inside = |path: &Path| {
            below(path, folder).or_else(|| below(&files.identity(path), &real_folder))
        };
        let outside = paths.clone().filter(|path| inside(path).is_none());
        let outside: Vec<PathBuf> = outside.map(|path| files.identity(path)).collect();
        let top = common_folder(outside.iter().map(PathBuf::as_path));

        let (mut places, mut taken) = (BTreeMap::new(), FxHashSet::from_iter([name_key(MAIN)]));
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
            let place = match path == first && !is_sheet {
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
