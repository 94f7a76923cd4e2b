//! `deckpress fmt`.

use std::path::{Path, PathBuf};

use super::console::{Console, Failed};
use super::disk::Disk;
use super::output;
use crate::diagnostic::words::strip_controls;
use crate::project::{self, Problems, folder};

#[derive(clap::Args)]
pub struct Args {
    /// Card files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Changes nothing, and fails if a file would change
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let disk = Disk::default();
    let files = args.files.iter();
    let files = files.flat_map(|path| folder::card_files(&disk, path));
    let outcomes = files.map(|path| one(&path, args.check, &disk, console));
    outcomes.fold(Ok(()), Result::and)
}

fn one(path: &Path, only_check: bool, disk: &Disk, console: &mut Console) -> Result<(), Failed> {
    let name = strip_controls(&path.to_string_lossy()).into_owned();
    match project::format(disk, path) {
        Ok(None) => return Ok(()),
        Ok(Some(_)) if only_check => console.say(&format!("{name} is not formatted\n")),
        Ok(Some(bytes)) => {
            output::rewrite(path, &bytes).map_err(|diagnostic| console.fail(diagnostic))?;
            console.say(&format!("Formatted {name}\n"));
            return Ok(());
        }
        Err(Problems {
            sources,
            diagnostics,
        }) if diagnostics.iter().any(|it| it.span.is_some()) => {
            console.report_all(&diagnostics, &sources);
            console.tell(&format!("{name} stays as it is.\n"));
        }
        Err(problems) => console.diagnostics(&problems.diagnostics, &problems.sources),
    }
    Err(Failed)
}
