//! `deckpress fmt`.

use std::fs;
use std::path::{Path, PathBuf};

use super::Failed;
use super::console::Console;
use super::disk::Disk;
use super::input::{self, Input};
use super::output::Outputs;
use crate::diagnostic::words::{harmless, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::pipeline::Goal;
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
    let bytes = bytes.map_err(|fault| {
        console.fail(Diagnostic::unreadable(
            &name,
            &fault,
            limits::CARD_FILE_BYTES,
        ))
    })?;
    if import::is_spreadsheet(path) && !import::is_misnamed(path, &bytes) {
        let problem = Diagnostic::error(
            Code::WrongType,
            format!("{} is a spreadsheet, not a card file", quoted(&name)),
        );
        return Err(console.fail(problem.help("name a file that ends in .cards")));
    }
    refuse_syntax_errors(path, disk, console)?;
    let decoded = decode(bytes.clone());
    let formatted =
        syntax::format(&decoded.text).filter(|_| decoded.encoding.encode(&decoded.text) == bytes);
    let formatted = formatted
        .map(|text| decoded.encoding.encode(&text))
        .ok_or_else(|| {
            let problem = Diagnostic::error(
                Code::Encoding,
                format!("{} has letters in more than one encoding", quoted(&name)),
            );
            console.fail(problem.help("open it in your editor, and save it as UTF-8"))
        })?;
    if formatted == bytes {
        return Ok(());
    }
    if only_check {
        console.say(&format!("{} is not formatted\n", harmless(&name)));
        return Err(Failed);
    }
    replace(path, &formatted).map_err(|problem| console.fail(problem))?;
    console.say(&format!("Formatted {}\n", harmless(&name)));
    Ok(())
}

/// Some syntax errors, such as those in expressions, only show once the game is known.
fn refuse_syntax_errors(path: &Path, disk: &Disk, console: &Console) -> Result<(), Failed> {
    let mut run = input::run(
        &Input::default().job(vec![path.to_owned()], Goal::Check),
        disk,
    );
    let own = Address::User(path.to_owned());
    let is_here = |problem: &Diagnostic| {
        problem
            .span
            .and_then(|span| run.sources.get(span.file))
            .is_some_and(|source| source.address == own)
    };
    run.problems.retain(|problem| {
        matches!(problem.code, Code::Syntax | Code::TooLarge) && is_here(problem)
    });
    if run.problems.is_empty() {
        return Ok(());
    }
    console.report(&run);
    console.tell(&format!("{} stays as it is.\n", harmless(&own.to_string())));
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
