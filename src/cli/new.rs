//! `deckpress new`: a folder with a small working game in it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console::{Console, Failed};
use super::disk::Disk;
use super::spreadsheet_flags::SpreadsheetFlags;
use crate::collection::BUILTIN;
use crate::diagnostic::words::{for_shell, listed, quoted, strip_controls};
use crate::diagnostic::{Code, Diagnostic};
use crate::project::Problems;
use crate::project::folder::MAIN;
use crate::project::starter::{self, OWN, Starter};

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

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let usual = if args.from.is_some() { OWN } else { BUILTIN[0] };
    let game = starter::known(args.game.as_deref().unwrap_or(usual));
    let game = game.map_err(|diagnostic| console.fail(diagnostic))?;
    let starter = match &args.from {
        None => starter::built_in(&game, &args.folder),
        Some(sheet) => {
            let (disk, choice) = (Disk::default(), args.spreadsheet.choice());
            let mut problems = Problems::default();
            let made =
                starter::from_sheet(&disk, sheet, &choice, &game, &args.folder, &mut problems);
            console.diagnostics(&problems.diagnostics, &problems.sources);
            made.ok_or(Failed)?
        }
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
