//! The files of a small working game to start from.

use std::path::{Path, PathBuf};

use super::compiled::Problems;
use super::folder::MAIN;
use crate::collection::BUILTIN;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, suggestion};
use crate::import::{self, Choice, PLAIN, Workbook, string};
use crate::limits;
use crate::source::{Address, Files, Source, Span, builtin_files, path_from};
use crate::syntax::{canonical, is_word};

/// The starter for a game of one's own.
pub const OWN: &str = "own";
/// That game's name in it.
const OWN_NAME: &str = "my-game";

/// The names and texts of the files to write.
pub type Starter = Vec<(PathBuf, String)>;

/// The name of a starter as it was typed, if there is such a starter.
pub fn known(typed: &str) -> Result<String, Diagnostic> {
    let (game, names) = (canonical(typed), BUILTIN.into_iter().chain([PLAIN, OWN]));
    if names.clone().any(|name| name == game) {
        return Ok(game);
    }
    let message = format!("I have no starter called {}", quoted(&game));
    Err(Diagnostic::error(Code::UnknownGame, message).help(suggestion(&game, names)))
}

/// A [`known`] starter. A game of one's own is named after the folder.
pub fn built_in(game: &str, folder: &Path) -> Starter {
    let (usual, own) = (format!("game {OWN_NAME}"), format!("game {}", name(folder)));
    let text = |bytes| String::from_utf8_lossy(bytes).replace(&usual, &own);
    builtin_files(&format!("starters/{game}"))
        .map(|(name, bytes)| (name.to_owned(), text(bytes)))
        .collect()
}

/// The files for `folder` that read a spreadsheet where it lies. For the game [`OWN`], they include
/// a definition and a layout made for its columns. Gives `None` if `problems` gains an error.
pub fn from_sheet(
    files: &dyn Files,
    sheet: &Path,
    choice: &Choice,
    game: &str,
    folder: &Path,
    problems: &mut Problems,
) -> Option<Starter> {
    let workbook = open(files, sheet, choice, problems)
        .map_err(|diagnostic| problems.diagnostics.push(diagnostic))
        .ok()?
        .filter(|_| !problems.diagnostics.iter().any(Diagnostic::is_error))?;
    let path = path_from(files, folder, sheet);
    if path.starts_with("//") {
        let help = "copy the spreadsheet to this computer, or make the new folder beside it";
        (problems.diagnostics).push(Diagnostic::not_fetched(&path).help(help));
        return None;
    }
    let cards = use_sheet(&path, choice);
    if game != OWN {
        return Some(vec![(MAIN.into(), format!("game {game}\n\n{cards}"))]);
    }
    let name = name(folder);
    let written = import::write_game(&name, &[&workbook], &[]);
    let main = format!(
        "game {name}\n\n// The fields of a card, and how it looks. Both are yours to change.\n\
         use \"game.cards\"\nuse \"layout.cards\"\n\n{cards}"
    );
    Some(vec![
        ("game.cards".into(), written.definition),
        ("layout.cards".into(), written.layout),
        (MAIN.into(), main),
    ])
}

/// The lines of a card file that read a spreadsheet.
pub fn use_sheet(path: &str, choice: &Choice) -> String {
    let (path, keys) = (string(path), choice.written());
    format!("// Each row of this spreadsheet is a card.\nuse {path}{keys}\n")
}

fn open(
    files: &dyn Files,
    sheet: &Path,
    choice: &Choice,
    Problems {
        sources,
        diagnostics,
    }: &mut Problems,
) -> Result<Option<Workbook>, Diagnostic> {
    let (address, name) = (Address::User(sheet.to_owned()), sheet.to_string_lossy());
    if !import::is_spreadsheet(sheet) {
        let message = format!("{} is not a spreadsheet", quoted(&name));
        let help = "name a .csv, .tsv, .txt, .xlsx, .xls or .ods file";
        return Err(Diagnostic::error(Code::BadSheet, message).help(help));
    }
    let bytes = files.read(sheet, limits::SHEET_BYTES);
    let bytes =
        bytes.map_err(|error| Diagnostic::unreadable(&name, &error, limits::SHEET_BYTES))?;
    let whole = Span::whole(sources.add(Source::new(address.clone(), String::new(), None)));
    let workbook = Workbook::open(&address, bytes, choice, whole, sources, diagnostics);
    if workbook.as_ref().is_some_and(Workbook::is_empty) {
        let message = format!("{} holds no cards", quoted(&name));
        let help = "write a header such as Name and Text, and a row for each card below it";
        return Err(Diagnostic::error(Code::NoCards, message).help(help));
    }
    Ok(workbook)
}

/// The folder's name as that of a game, if it can be one.
fn name(folder: &Path) -> String {
    let typed = canonical(&folder.file_name().unwrap_or_default().to_string_lossy());
    let words = typed.split(|c: char| !c.is_alphanumeric());
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let is_free = is_word(&name) && name != PLAIN && !BUILTIN.contains(&name.as_str());
    if is_free { name } else { OWN_NAME.to_owned() }
}
