//! The repository's files, from which the seeds are made.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The different files below these folders that have one of these endings and at most so many bytes.
pub fn files(folders: &str, endings: &str, most: usize) -> Vec<Vec<u8>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut open = Vec::from_iter(folders.split(' ').map(|folder| root.join(folder)));
    let mut found = BTreeSet::new();
    let is_wanted =
        |path: &PathBuf| (endings.split(' ')).any(|it| path.extension() == Some(it.as_ref()));
    while let Some(path) = open.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => open.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) if is_wanted(&path) => drop(found.insert(fs::read(path).unwrap())),
            Err(_) => {}
        }
    }
    found.into_iter().filter(|it| it.len() <= most).collect()
}

/// The pages of the manual at or below this path, as one text.
pub fn manual(path: &str) -> String {
    String::from_utf8(files(path, "md", usize::MAX).concat()).unwrap()
}

/// The manual's examples in this language.
pub fn examples(language: &str) -> Vec<Vec<u8>> {
    let manual = manual("docs");
    let blocks = manual.split("```").skip(1).step_by(2);
    let examples = blocks.filter_map(|block| block.strip_prefix(language)?.split_once('\n'));
    examples.map(|(_, example)| example.into()).collect()
}

pub fn card_files() -> Vec<Vec<u8>> {
    let files = files("cards templates/starters tests", "cards", 4000);
    [files, examples("cards")].concat()
}
