//! Looks for a picture that is not where its path says.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::limits;
use crate::raster::{PICTURE_ENDINGS, is_picture_name};
use crate::source::{Files, FolderEntry, ReadError, is_zip};
use crate::syntax::name_key;

/// Levels of folders that are searched.
const LEVELS: usize = 3;
/// Folders that are searched, so that a card file in a huge folder stays quick.
const FOLDERS: usize = 5_000;
/// With more pictures than this, only another ending is suggested, not another spelling.
const SPELLINGS: usize = 200;

/// Names that people give to a folder of pictures.
const PICTURE_FOLDERS: [&str; 12] = [
    "art", "artwork", "assets", "gfx", "graphics", "icons", "image", "images", "img", "media",
    "pics", "pictures",
];

/// The files below some folders, by their names in lower case.
pub struct Index {
    paths: FxHashMap<String, Vec<PathBuf>>,
    pictures: Vec<String>,
    /// The folder that holds the first of them, and the files in its [`PICTURE_FOLDERS`].
    above: Option<(PathBuf, OnceLock<Box<Self>>)>,
}

impl Index {
    /// The files below a card file's folder, and below the folder that was named for art.
    pub fn new(files: &dyn Files, folder: &Path, art_folder: Option<&Path>) -> Self {
        let above = match folder.file_name().and(folder.parent()) {
            Some(parent) => parent.to_owned(),
            None => folder.join(".."),
        };
        let roots = [folder].into_iter().chain(art_folder);
        Self {
            // Nothing above a zip is searched.
            above: (!is_zip(folder)).then(|| (above, OnceLock::new())),
            ..Self::below(files, roots.map(Path::to_owned).collect())
        }
    }

    fn below(files: &dyn Files, mut folders: Vec<PathBuf>) -> Self {
        let mut paths: FxHashMap<String, Vec<PathBuf>> = FxHashMap::default();
        for _ in 0..=LEVELS {
            let mut entries: Vec<FolderEntry> = folders
                .drain(..)
                .take(FOLDERS)
                .flat_map(|folder| files.list(&folder))
                .collect();
            entries.sort();
            for entry in entries {
                match entry {
                    FolderEntry::File(path) => paths.entry(key(&path)).or_default().push(path),
                    FolderEntry::Folder(path) if key(&path).starts_with('.') => {}
                    FolderEntry::Folder(path) => folders.push(path),
                }
            }
        }
        let pictures = paths.keys().filter(|name| is_picture_name(name));
        let mut pictures: Vec<String> = pictures.cloned().collect();
        pictures.sort();
        Self {
            paths,
            pictures,
            above: None,
        }
    }

    /// The one file that has the name with which `typed` ends.
    pub fn find(&self, typed: &str, files: &dyn Files) -> Result<PathBuf, Diagnostic> {
        let wanted = name_key(&typed.replace('\\', "/"));
        let name = wanted.rsplit('/').next().unwrap_or_default();
        let mut found: Vec<&PathBuf> = self.paths.get(name).into_iter().flatten().collect();
        let fits =
            |path: &&PathBuf| Path::new(&name_key(&path.to_string_lossy())).ends_with(&wanted);
        if found.iter().any(fits) {
            found.retain(fits);
        }
        let diagnostic = Diagnostic::error(
            Code::MissingFile,
            format!("cannot find the picture {}", quoted(typed)),
        );
        let Some((&first, others)) = found.split_first() else {
            return self.beside(typed, files).ok_or_else(|| match self.similar(name) {
                Some(similar) => diagnostic.other_file(name, similar),
                None => diagnostic.worded_help(|wording| {
                    wording.pick(
                        "check its spelling, put it in a folder beside this file, or name its folder with --art",
                        "check its spelling, or add the picture to this project",
                    )
                }),
            });
        };
        // A copy of a picture, such as one in a folder that `balance` wrote, is the same picture.
        let bytes = |path: &Path| files.read(path, limits::ASSET_BYTES).ok();
        let is_same = |other: &&PathBuf| {
            files.identity(other) == files.identity(first)
                || bytes(other).is_some_and(|it| !it.is_empty() && Some(it) == bytes(first))
        };
        if others.iter().all(is_same) {
            return Ok(first.clone());
        }
        let paths = listed(
            found.iter().map(|path| quoted(&path.to_string_lossy())),
            "or",
        );
        Err(diagnostic.help(format!(
            "several files have that name; write the path of {paths}"
        )))
    }

    /// Looks one folder up, for projects that keep `data/cards.csv` beside `img/eel.png`. Only
    /// picture folders are searched there, since the others may belong to other projects.
    fn beside(&self, typed: &str, files: &dyn Files) -> Option<PathBuf> {
        let (above, index) = self.above.as_ref()?;
        let path = above.join(typed.trim().replace('\\', "/"));
        // With a limit of no bytes, this only asks whether the file is there.
        if files.read(&path, 0) == Err(ReadError::TooLarge) {
            return Some(path);
        }
        let index = index.get_or_init(|| {
            let folders = files
                .list(above)
                .into_iter()
                .filter_map(|entry| match entry {
                    FolderEntry::Folder(path) if PICTURE_FOLDERS.contains(&&*key(&path)) => {
                        Some(path)
                    }
                    _ => None,
                });
            Box::new(Self::below(files, folders.collect()))
        });
        index.find(typed, files).ok()
    }

    fn similar(&self, name: &str) -> Option<String> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let mut endings = PICTURE_ENDINGS
            .iter()
            .map(|ending| format!("{stem}.{ending}"));
        let spellings = self
            .pictures
            .iter()
            .map(String::as_str)
            .filter(|_| self.pictures.len() <= SPELLINGS);
        endings
            .find(|other| self.paths.contains_key(other))
            .or_else(|| nearest(name, spellings).map(str::to_owned))
    }
}

fn key(path: &Path) -> String {
    name_key(&path.file_name().unwrap_or_default().to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MemoryFiles;

    #[test]
    fn one_match_within_three_levels_is_taken() {
        let paths = [
            "a/b/c/Owl.PNG",
            "a/b/c/d/deep.png",
            "x/twin.png",
            "y/twin.png",
            "cat.jpg",
        ];
        let files = paths
            .iter()
            .fold(MemoryFiles::default(), |files, path| files.with(path, ""));
        let index = Index::new(&files, Path::new(""), None);
        let find = |typed| {
            index
                .find(typed, &files)
                .map_err(|diagnostic| diagnostic.help.unwrap())
        };
        assert_eq!(find(r"C:\Pictures\owl.png"), Ok("a/b/c/Owl.PNG".into()));
        assert_eq!(find("X/twin.png"), Ok("x/twin.png".into()));
        assert!(find("twin.png").unwrap_err().starts_with("several files"));
        assert!(find("deep.png").is_err());
        assert_eq!(find("cat.png").unwrap_err(), "did you mean \"cat.jpg\"?");
    }
}
