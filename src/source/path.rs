//! How paths are spelled, and what a file's name says about it.

use std::ffi::OsStr;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::files::{Files, FolderEntry, ReadError};

/// The path without `.`, and without the `..` that can be worked out from its spelling.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            _ => tidied.push(part),
        }
    }
    tidied
}

/// A path as it is written in a file, with `/` on every system.
pub fn portable(path: &Path) -> String {
    let path = path.to_string_lossy();
    // Windows spells a whole path as `\\?\C:\…`, and one on the network as `\\?\UNC\server\…`.
    let path = match path.strip_prefix(r"\\?\UNC\") {
        Some(rest) => format!("//{rest}"),
        None => path.trim_start_matches(r"\\?\").to_owned(),
    };
    path.replace(MAIN_SEPARATOR, "/")
}

/// The path to write into a file in `folder` so that it leads to `target`.
pub fn path_from(files: &dyn Files, folder: &Path, target: &Path) -> String {
    let (folder, typed) = (files.identity(folder), target);
    let target = (files.identity(target.parent().unwrap_or(target)))
        .join(target.file_name().unwrap_or_default());
    let parts = folder.components().zip(target.components());
    let shared = parts.take_while(|(a, b)| a == b).count();
    if shared == 0 && target.is_absolute() {
        // On another drive, only the whole path leads there. A drive that stands for a network
        // folder keeps its letter, since a card file cannot name the network.
        let whole = portable(&target);
        return match whole.starts_with("//") && typed.is_absolute() {
            true => portable(&tidy(typed)),
            false => whole,
        };
    }
    let ups = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    portable(&PathBuf::from_iter(
        ups.chain(target.components().skip(shared)),
    ))
}

/// Whether this is the name of a card file. Notepad adds `.txt` to those.
pub fn is_card_file(path: &Path) -> bool {
    let name = folded(path.file_name().unwrap_or_default());
    name.ends_with(".cards") || name.ends_with(".cards.txt")
}

/// Whether a system, an editor or an office program keeps a file of this name for itself.
pub fn is_side_file(name: &OsStr) -> bool {
    const STARTS: [&str; 4] = ["._", ".#", "~$", ".~lock."];
    const NAMES: [&str; 4] = ["__macosx", ".ds_store", "thumbs.db", "desktop.ini"];
    let name = folded(name);
    STARTS.iter().any(|start| name.starts_with(start)) || NAMES.contains(&name.as_str())
}

/// For a path that leads nowhere, the one file that it means: its name differs only in letter case,
/// in how accents are stored, or by the `.txt` that Notepad adds.
pub fn respelled(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    if files.read(path, 0) != Err(ReadError::NotFound) {
        return None;
    }
    path.components().try_fold(PathBuf::new(), |folder, part| {
        let typed = folder.join(part);
        let Component::Normal(name) = part else {
            return Some(typed);
        };
        let name = folded(name);
        let with_txt = is_card_file(&typed).then(|| format!("{name}.txt"));
        let mut found: Vec<PathBuf> = (files.list(&folder).into_iter())
            .filter_map(|(FolderEntry::File(path) | FolderEntry::Folder(path))| {
                let other = folded(path.file_name()?);
                let is_it = other == name || Some(other) == with_txt;
                is_it.then_some(folder.join(path.file_name()?))
            })
            .collect();
        match found.len() {
            _ if found.contains(&typed) => Some(typed),
            1 => found.pop(),
            _ => None,
        }
    })
}

fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase().nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_windows_path_stays_whole() {
        let spelled = |path: &str| portable(path.as_ref()).replace('\\', "/");
        assert_eq!(spelled(r"\\?\C:\a\b.csv"), "C:/a/b.csv");
        assert_eq!(spelled(r"\\?\UNC\school\a\b.csv"), "//school/a/b.csv");
    }
}
