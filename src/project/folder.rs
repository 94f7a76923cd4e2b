//! Which files a folder stands for.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::diagnostic::words::{grouped, listed, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{
    Address, FileId, FileMap, Files, FolderEntry, FolderError, MemoryFiles, decode, is_card_file,
    portable,
};
use crate::{import, limits, syntax};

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

/// The files from which the contents of a zip or a dropped folder could be read: its `main.cards`,
/// else the card files that no other uses, else the spreadsheets. Those nearest the top win.
pub fn starts(folder: &FileMap) -> Vec<PathBuf> {
    let is_cards = |(path, bytes): &(&PathBuf, &Vec<u8>)| {
        is_card_file(path) || import::is_misnamed(path, bytes)
    };
    let cards = folder.iter().filter(is_cards);
    let files = MemoryFiles::of(cards.map(|(path, bytes)| (path.clone(), bytes.clone())));
    let cards = || folder.iter().filter(is_cards).map(|(path, _)| path);
    let used: FxHashSet<PathBuf> = cards().flat_map(|path| outline(&files, path).0).collect();
    // The less the better. A README.txt or a package.json is seldom a list of cards.
    let rank = |file @ (path, _): (&PathBuf, &Vec<u8>)| {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let class = match is_cards(&file) {
            true if name == MAIN => 0,
            true => 1 + usize::from(used.contains(path)),
            false if !import::is_spreadsheet(path) => return None,
            false => {
                3 + usize::from(
                    [".txt", ".json", ".yml", ".yaml"]
                        .iter()
                        .any(|it| name.ends_with(it)),
                )
            }
        };
        Some((class, path.components().count()))
    };
    let best = folder.iter().filter_map(rank).min();
    let found = folder
        .iter()
        .filter(|&file| best.is_some() && rank(file) == best);
    found.map(|(path, _)| path.clone()).collect()
}

/// The error for a zip or a folder that has none of those, or several.
pub fn no_start(name: &str, starts: &[PathBuf]) -> Diagnostic {
    let (name, some) = (quoted(name), starts.iter().take(3));
    let some = listed(some.map(|path| quoted(&portable(path))), "and");
    let (message, help) = match starts {
        [] => (
            format!("{name} holds no card file and no spreadsheet"),
            "choose one that has a file ending in .cards, .csv or .xlsx",
        ),
        _ => (
            format!("{name} holds several sets of cards, such as {some}, and no {MAIN}"),
            "give the name main.cards to the card file that you want, or open one set by itself",
        ),
    };
    Diagnostic::error(Code::MissingFile, message).help(help)
}

/// The error for a zip or a folder that cannot be taken.
pub fn refusal(name: &str, error: &FolderError) -> Diagnostic {
    let (code, what, help) = match error {
        FolderError::Damaged => (
            Code::MissingFile,
            "is damaged, or is not a zip".to_owned(),
            "download it again, or ask for a new copy",
        ),
        FolderError::Unsupported => (
            Code::MissingFile,
            "has a password, or is packed in an unusual way".to_owned(),
            "unpack it yourself, and open its folder",
        ),
        FolderError::Outside(path) => (
            Code::MissingFile,
            format!("holds the path {}, which leads out of it", quoted(path)),
            "ask for a new zip of the project's folder",
        ),
        FolderError::TooLarge => (
            Code::TooLarge,
            format!(
                "holds too much: the limits are {} files, {} MB in all, and {} MB for one file",
                grouped(limits::ZIP_FILES as u64),
                limits::ZIP_BYTES >> 20,
                limits::ASSET_BYTES >> 20,
            ),
            "leave out files that the cards do not need, or use smaller pictures",
        ),
    };
    Diagnostic::error(code, format!("{} {what}", quoted(name))).help(help)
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
