//! A program that uses every public Rust item of release 0.1.0.

use std::collections::HashSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use deckpress::{Files, FolderEntry, MemoryFiles, ReadError};

const CARDS: &str = r#"legend "Sir Spoon" { hearts: 12, attack: 6, defense: 4 }"#;

/// Has only the methods that the trait requires.
struct OneFile;

impl Files for OneFile {
    fn read(&self, path: &Path, _limit: u64) -> Result<Vec<u8>, ReadError> {
        match path.to_str() {
            Some("a.cards") => Ok(CARDS.into()),
            _ => Err(ReadError::NotFound),
        }
    }

    fn list(&self, _folder: &Path) -> Vec<FolderEntry> {
        vec![FolderEntry::File("a.cards".into())]
    }
}

/// Has every method of the trait.
struct Wrapper(MemoryFiles);

impl Files for Wrapper {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        self.0.read(path, limit)
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        self.0.list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.0.identity(path)
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        self.0.stamp(path)
    }
}

#[test]
fn check_gives_json_for_any_files() {
    let memory = MemoryFiles::default().with("a.cards", CARDS);
    let report: String = deckpress::check(&memory, "a.cards");
    assert!(report.contains(r#""ok":false"#) && report.contains(r#""code":"legend-hearts""#));
    assert_eq!(deckpress::check(&OneFile, Path::new("a.cards")), report);
    let wrapper = Wrapper(memory.clone());
    assert_eq!(deckpress::check(&wrapper, String::from("a.cards")), report);
    assert!(format!("{memory:?}").contains("a.cards"));
    let _: fn() -> ExitCode = deckpress::main;
}

#[test]
fn memory_files_read_and_list() {
    let files = MemoryFiles::default()
        .with("a.cards", CARDS)
        .with(Path::new("art/a.png"), vec![1, 2]);
    let files: &(dyn Files + Sync) = &files;
    assert_eq!(files.read(Path::new("art/a.png"), 2), Ok(vec![1, 2]));
    assert_eq!(
        files.read(Path::new("a.cards"), 2),
        Err(ReadError::TooLarge)
    );
    let mut entries = files.list(Path::new(""));
    entries.sort();
    assert_eq!(entries.iter().cloned().collect::<HashSet<_>>().len(), 2);
    let path = |entry: &FolderEntry| match entry {
        FolderEntry::File(path) | FolderEntry::Folder(path) => path.clone(),
    };
    assert_eq!(path(&entries[0]), Path::new("a.cards"));
    assert_eq!(entries[1], FolderEntry::Folder("art".into()));
}

#[test]
fn read_errors_are_errors() {
    let errors = [ReadError::NotAFile, ReadError::Other("busy".to_owned())];
    let boxed: Box<dyn Error + Send + Sync> = Box::new(errors[1].clone());
    assert_eq!(boxed.to_string(), "busy");
    assert_ne!(errors[0], errors[1]);
}
