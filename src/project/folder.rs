//! Which files a folder stands for.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Address, FileId, Files, FolderEntry, decode, is_card_file};
use crate::{limits, syntax};

/// The file that a project starts from.
pub const MAIN: &str = "main.cards";

/// The card files in a folder, by name. Any other path stands for itself, and so does a folder with
/// none, so that reading it gives an error.
pub fn card_files(files: &dyn Files, path: &Path) -> Vec<PathBuf> {
    let card_file = |entry| match entry {
        FolderEntry::File(file) if is_card_file(&file) => Some(file),
        _ => None,
    };
    let mut found: Vec<PathBuf> = files.list(path).into_iter().filter_map(card_file).collect();
    found.sort();
    found.extend(found.is_empty().then(|| path.to_owned()));
    found
}

/// The same without the definitions and layouts that other files in the folder `use`.
pub fn collections(files: &dyn Files, path: &Path) -> Vec<PathBuf> {
    let all = card_files(files, path);
    if all.len() == 1 {
        return all;
    }
    let (used, defines): (Vec<_>, Vec<_>) = all.iter().map(|file| outline(files, file)).unzip();
    let used: FxHashSet<PathBuf> = used.into_iter().flatten().collect();
    let wholes: Vec<PathBuf> = (all.iter().zip(defines))
        .filter(|&(file, defines)| !(defines && used.contains(&files.identity(file))))
        .map(|(file, _)| file.clone())
        .collect();
    if wholes.is_empty() { all } else { wholes }
}

/// The one file that a path stands for. In a folder, that is `main.cards` or the only collection.
pub fn main_file(files: &dyn Files, path: &Path) -> Result<PathBuf, Diagnostic> {
    let found = collections(files, path);
    match &found[..] {
        [only] => Ok(only.clone()),
        _ if found.contains(&path.join(MAIN)) => Ok(path.join(MAIN)),
        _ => {
            let names = found.iter().take(3).map(|it| quoted(&it.to_string_lossy()));
            let message = format!("this folder has several card files, and no {MAIN}");
            let help = format!("name one, such as {}", listed(names, "or"));
            Err(Diagnostic::error(Code::MissingFile, message).help(help))
        }
    }
}

/// The files that a card file uses, and whether it defines a game or a look.
pub fn outline(files: &dyn Files, file: &Path) -> (Vec<PathBuf>, bool) {
    let bytes = files.read(file, limits::CARD_FILE_BYTES);
    let text = decode(bytes.unwrap_or_default()).text;
    let blocks = syntax::parse(&text, FileId::default(), 0).blocks;
    let holder = Address::User(file.to_owned());
    let uses = blocks.iter().filter(|block| block.keyword() == "use");
    let used = uses.filter_map(|block| holder.follow(&block.name.as_ref()?.text));
    let used = used.map(|used| files.identity(used.respelled(files).path()));
    let defines = |block: &syntax::Block| matches!(block.keyword(), "define" | "layout" | "part");
    (used.collect(), blocks.iter().any(defines))
}
