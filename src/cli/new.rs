//! `deckpress new`: a folder with a small working game in it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failed;
use super::console::Console;
use super::disk::{Disk, path_from};
use super::spreadsheet_flags::SpreadsheetFlags;
use crate::collection::BUILTIN;
use crate::diagnostic::words::{for_shell, listed, quoted, strip_controls};
use crate::diagnostic::{Code, Diagnostic, suggestion};
use crate::import::{self, Choice, PLAIN, Workbook, string};
use crate::limits;
use crate::source::{Address, Files, Source, Sources, Span, builtin_files};
use crate::syntax::{canonical, is_word};

const MAIN: &str = "main.cards";
/// The starter for a game of one's own, and that game's name in it.
const OWN: &str = "own";
const OWN_NAME: &str = "my-game";

#[derive(clap::Args)]
#[command(mut_group("SpreadsheetFlags", |flags| flags.requires("from")))]
pub struct Args {
    /// The folder to make
    folder: PathBuf,
    /// thingamabobers (the default), customizable, battlemarch, plain, or own for a new game
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Writes a game and a layout for this spreadsheet, which stays where it is
    #[arg(long, value_name = "SHEET")]
    from: Option<PathBuf>,
    #[command(flatten)]
    spreadsheet: SpreadsheetFlags,
}

/// The names and texts of the files to write.
type Starter = Vec<(PathBuf, String)>;

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let usual = if args.from.is_some() { OWN } else { BUILTIN[0] };
    let game = args.game.as_deref().map_or(usual.to_owned(), canonical);
    let known = BUILTIN.into_iter().chain([PLAIN, OWN]);
    if !known.clone().any(|name| name == game) {
        let diagnostic = Diagnostic::error(
            Code::UnknownGame,
            format!("I have no starter called {}", quoted(&game)),
        );
        return Err(console.fail(diagnostic.help(suggestion(&game, known))));
    }
    let starter = match &args.from {
        Some(sheet) => from_sheet(args, sheet, &game, console)?,
        None => built_in(&game, &game_name(&args.folder)),
    };
    write(&args.folder, &starter).map_err(|diagnostic| console.fail(diagnostic))?;

    let names = listed(starter.iter().map(|(name, _)| name.display()), "and");
    let folder = args.folder.to_string_lossy();
    let main = typed(&args.folder.join(MAIN));
    console.say(&format!(
        "Wrote {names} in the folder \"{}\".\n\nNext, make a PDF to print:\n  deckpress build {main}\n\n\
         Or see the cards while you change them:\n  deckpress preview {main}\n",
        strip_controls(&folder)
    ));
    Ok(())
}

fn built_in(game: &str, own_name: &str) -> Starter {
    let file = |(name, bytes): (&Path, &[u8])| {
        let text = String::from_utf8_lossy(bytes);
        (
            name.to_owned(),
            text.replace(&format!("game {OWN_NAME}"), &format!("game {own_name}")),
        )
    };
    builtin_files(&format!("starters/{game}"))
        .map(file)
        .collect()
}

fn from_sheet(args: &Args, sheet: &Path, game: &str, console: &Console) -> Result<Starter, Failed> {
    let choice = args.spreadsheet.choice();
    let workbook = open(sheet, &choice, console)?;
    let picks = choice.written();
    let cards = format!(
        "// Each row of this spreadsheet is a card.\nuse {}{picks}\n",
        string(&path_from(&args.folder, sheet))
    );
    if game != OWN {
        return Ok(vec![(MAIN.into(), format!("game {game}\n\n{cards}"))]);
    }
    let name = game_name(&args.folder);
    let written = import::write_game(&name, &[&workbook], &[]);
    let main = format!(
        "game {name}\n\n// The fields of a card, and how it looks. Both are yours to change.\n\
         use \"game.cards\"\nuse \"layout.cards\"\n\n{cards}"
    );
    Ok(vec![
        ("game.cards".into(), written.definition),
        ("layout.cards".into(), written.layout),
        (MAIN.into(), main),
    ])
}

fn open(sheet: &Path, choice: &Choice, console: &Console) -> Result<Workbook, Failed> {
    let (address, name) = (Address::User(sheet.to_owned()), sheet.to_string_lossy());
    if !import::is_spreadsheet(sheet) {
        let diagnostic = Diagnostic::error(
            Code::BadSheet,
            format!("{} is not a spreadsheet", quoted(&name)),
        );
        return Err(
            console.fail(diagnostic.help("name a .csv, .tsv, .txt, .xlsx, .xls or .ods file"))
        );
    }
    let bytes = Disk::default().read(sheet, limits::SHEET_BYTES);
    let bytes = bytes.map_err(|error| {
        console.fail(Diagnostic::unreadable(&name, &error, limits::SHEET_BYTES))
    })?;
    let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
    let whole = Span::whole(sources.add(Source::new(address.clone(), String::new(), None)));
    let workbook = Workbook::open(
        &address,
        bytes,
        choice,
        whole,
        &mut sources,
        &mut diagnostics,
    );
    if workbook.as_ref().is_some_and(Workbook::is_empty) {
        let diagnostic =
            Diagnostic::error(Code::NoCards, format!("{} holds no cards", quoted(&name)));
        diagnostics.push(
            diagnostic
                .help("write a header such as Name and Text, and a row for each card below it"),
        );
    }
    console.diagnostics(&diagnostics, &sources);
    workbook
        .filter(|_| !diagnostics.iter().any(Diagnostic::is_error))
        .ok_or(Failed)
}

/// The folder's name as that of a game, if it can be one.
fn game_name(folder: &Path) -> String {
    let typed = canonical(&folder.file_name().unwrap_or_default().to_string_lossy());
    let words: Vec<&str> = typed
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let name = words.join("-");
    let is_free = is_word(&name) && name != PLAIN && !BUILTIN.contains(&name.as_str());
    if is_free { name } else { OWN_NAME.to_owned() }
}

/// Writes all the files or none, and never over another.
fn write(folder: &Path, starter: &Starter) -> Result<(), Diagnostic> {
    let failed = |path: &Path, error: io::Error| {
        let name = quoted(&path.to_string_lossy());
        let message = match error.kind() {
            io::ErrorKind::AlreadyExists => {
                format!("{name} is there already, and `new` never overwrites")
            }
            _ => format!("cannot write {name}: {error}"),
        };
        Diagnostic::error(Code::WriteFailed, message).help("choose another folder")
    };
    fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    let mut made = Vec::new();
    let written = starter.iter().rev().try_for_each(|(name, text)| {
        let path = folder.join(name);
        let mut file = File::create_new(&path).map_err(|error| failed(&path, error))?;
        made.push(path.clone());
        file.write_all(text.as_bytes())
            .map_err(|error| failed(&path, error))
    });
    if written.is_err() {
        made.iter().for_each(|path| drop(fs::remove_file(path)));
    }
    written
}

/// A path as it is typed in a shell, where it must not pass for a flag.
fn typed(path: &Path) -> String {
    match strip_controls(&path.to_string_lossy()) {
        flag if flag.starts_with('-') => typed(&Path::new(".").join(&*flag)),
        path => for_shell(&path).into_owned(),
    }
}
