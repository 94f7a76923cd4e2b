//! The words of the command line, made ready for the parser.

use std::env;
use std::ffi::OsString;
use std::path::{Path, is_separator};

use super::disk::Disk;
use crate::import::is_spreadsheet;
use crate::project::folder::card_files;
use crate::source::{is_card_file, is_zip};

pub struct CommandLine {
    pub words: Vec<OsString>,
    /// It was `deckpress FILE`, and `build` has been put in.
    pub is_short: bool,
}

impl CommandLine {
    pub fn read() -> Self {
        let mut words = with_wildcards_expanded(env::args_os().collect());
        let is_short = words.get(1).is_some_and(|word| is_input(word.as_ref()));
        if is_short {
            words.insert(1, "build".into());
        }
        Self { words, is_short }
    }
}

/// Whether the first word names cards, and so is no command, no flag and no slip for either.
fn is_input(path: &Path) -> bool {
    let word = path.to_string_lossy();
    let is_path = word.contains(|it| it == '.' || is_separator(it));
    let is_command = || <super::args::Command as clap::Subcommand>::has_subcommand(&word);
    match is_path {
        _ if word.is_empty() || word.starts_with('-') => false,
        true => is_card_file(path) || is_spreadsheet(path) || is_zip(path) || path.exists(),
        false => !is_command() && word != "help" && card_files(&Disk::default(), path) != [path],
    }
}

/// The shells of Windows leave `*.cards` to the program.
#[cfg(windows)]
fn with_wildcards_expanded(typed: Vec<OsString>) -> Vec<OsString> {
    // `wild` also takes brackets as a pattern, but `cards[1].csv` is a common name for a download.
    let is_pattern = |word: &OsString| word.to_string_lossy().contains(['*', '?']);
    if !typed.iter().any(is_pattern) {
        return typed;
    }
    let is_side_file = |word: &OsString| {
        Path::new(word)
            .file_name()
            .is_some_and(crate::source::is_side_file)
    };
    let words = wild::args_os();
    words
        .filter(|word| !is_side_file(word) || typed.contains(word))
        .collect()
}

#[cfg(not(windows))]
fn with_wildcards_expanded(typed: Vec<OsString>) -> Vec<OsString> {
    typed
}
