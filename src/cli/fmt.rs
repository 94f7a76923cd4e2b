//! `deckpress fmt`.

use std::fs;
use std::path::{Path, PathBuf};

use super::Failed;
use super::console::Console;
use super::disk::Disk;
use super::input::{self, Input};
use super::output::Outputs;
use crate::diagnostic::words::{quoted, strip_controls};
use crate::diagnostic::{Code, Diagnostic};
use crate::project::Goal;
use crate::source::{Address, Files, decode};
use crate::{import, limits, syntax};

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
    let files = input::expand(&args.files, &disk);
    let failures = files
        .iter()
        .filter(|path| one(path, args.check, &disk, console).is_err())
        .count();
    (failures == 0).then_some(()).ok_or(Failed)
}

fn one(path: &Path, only_check: bool, disk: &Disk, console: &mut Console) -> Result<(), Failed> {
    let name = path.to_string_lossy();
    let bytes = disk.read(path, limits::CARD_FILE_BYTES);
    let bytes = bytes.map_err(|error| {
        console.fail(Diagnostic::unreadable(
            &name,
            &error,
            limits::CARD_FILE_BYTES,
        ))
    })?;
    if import::is_spreadsheet(path) && !import::is_misnamed(path, &bytes) {
        let diagnostic = Diagnostic::error(
            Code::WrongType,
            format!("{} is a spreadsheet, not a card file", quoted(&name)),
        );
        return Err(console.fail(diagnostic.help("name a file that ends in .cards")));
    }
    refuse_syntax_errors(path, disk, console)?;
    let decoded = decode(bytes.clone());
    let formatted =
        syntax::format(&decoded.text).filter(|_| decoded.encoding.encode(&decoded.text) == bytes);
    let formatted = formatted
        .map(|text| decoded.encoding.encode(&text))
        .ok_or_else(|| {
            let diagnostic = Diagnostic::error(
                Code::Encoding,
                format!("{} has letters in more than one encoding", quoted(&name)),
            );
            console.fail(diagnostic.help("open it in your editor, and save it as UTF-8"))
        })?;
    if formatted == bytes {
        return Ok(());
    }
    if only_check {
        console.say(&format!("{} is not formatted\n", strip_controls(&name)));
        return Err(Failed);
    }
    replace(path, &formatted).map_err(|diagnostic| console.fail(diagnostic))?;
    console.say(&format!("Formatted {}\n", strip_controls(&name)));
    Ok(())
}

/// Some syntax errors, such as those in expressions, only show once the game is known.
fn refuse_syntax_errors(path: &Path, disk: &Disk, console: &Console) -> Result<(), Failed> {
    let mut run = input::run(
        &Input::default().job(vec![path.to_owned()], Goal::Check),
        disk,
    );
    let own = Address::User(path.to_owned());
    let is_here = |diagnostic: &Diagnostic| {
        diagnostic
            .span
            .and_then(|span| run.sources.get(span.file))
            .is_some_and(|source| source.address == own)
    };
    run.diagnostics.retain(|diagnostic| {
        matches!(diagnostic.code, Code::Syntax | Code::TooLarge) && is_here(diagnostic)
    });
    if run.diagnostics.is_empty() {
        return Ok(());
    }
    console.report(&run);
    console.tell(&format!(
        "{} stays as it is.\n",
        strip_controls(&own.to_string())
    ));
    Err(Failed)
}

fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let permissions = fs::metadata(path).map(|found| found.permissions()).ok();
    let outputs = Outputs::new(Vec::new()).or_else("tidy a copy in another folder");
    outputs.stage_bytes(path, bytes)?;
    outputs.commit()?;
    // Some disks keep no permissions, and the file is whole without them.
    let _ = permissions.map(|permissions| fs::set_permissions(path, permissions));
    Ok(())
}
