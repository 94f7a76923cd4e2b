//! Makes a project of whatever is dropped: a card file, a spreadsheet, a zip or a folder.

use std::path::{Path, PathBuf};

use super::model::{File, Project};
use super::{MAIN, Refusal, Workspace};
use crate::collection::Request;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::{self, Choice};
use crate::project::starter::use_sheet;
use crate::project::{Compiled, Goal, Job, folder};
use crate::source::{self, FileMap, MemoryFiles, common_folder, is_zip, portable};

/// A folder that has a `main.cards` keeps its paths. Otherwise its only card file gets that name,
/// or a `main.cards` is written that uses its spreadsheets.
pub fn open(dropped: Vec<File>) -> Result<Project, Refusal> {
    let name = match &dropped[..] {
        [only] if !only.path.contains('/') || is_zip(only.path.as_ref()) => only.path.clone(),
        _ => portable(&common_folder(dropped.iter().map(|it| Path::new(&it.path)))),
    };
    let shown = if name.is_empty() {
        "What you dropped"
    } else {
        &name
    };
    let files = match &dropped[..] {
        [only] if is_zip(only.path.as_ref()) => source::unzip(&only.bytes.0),
        _ => source::gather(
            dropped
                .into_iter()
                .map(|it| (it.path, it.bytes.0))
                .collect(),
        ),
    };
    let mut files = files.map_err(|error| folder::refusal(shown, &error))?;
    let starts = folder::starts(&files);
    let is_sheet = |path: &PathBuf| {
        let bytes = files.get(path).map_or(&[][..], Vec::as_slice);
        import::is_spreadsheet(path) && !import::is_misnamed(path, bytes)
    };
    let spreadsheets = Vec::from_iter(
        starts
            .iter()
            .filter(|it| is_sheet(it))
            .map(|it| portable(it)),
    );
    let first = match &starts[..] {
        [first] => first,
        [first, ..] if !spreadsheets.is_empty() => first,
        [] if files.len() == 1 && !is_zip(name.as_ref()) => return Err(not_cards(shown)),
        _ => return Err(folder::no_start(shown, &starts).into()),
    };

    let job = Job {
        request: Request {
            files: starts.clone(),
            ..Workspace::job(Goal::Rules).request
        },
        ..Workspace::job(Goal::Rules)
    };
    let memory = MemoryFiles::of(files.clone());
    let run = job.read(&memory);
    if let Some(diagnostic) = unreadable(&run) {
        return Err(diagnostic.clone().into());
    }
    if !spreadsheets.is_empty() {
        let uses = spreadsheets
            .iter()
            .map(|path| use_sheet(path, &Choice::default()));
        let main = format!(
            "game {}\n\n{}",
            run.collection.game.name,
            String::from_iter(uses)
        );
        files.insert(MAIN.into(), main.into());
    } else if first.parent() == Some(Path::new("")) {
        let main = files.remove(first).unwrap_or_default();
        files.insert(MAIN.into(), main);
    } else {
        files = moved_to_top(&job, &memory, files, first);
    }
    let title = title(if name.is_empty() {
        first
    } else {
        name.as_ref()
    });
    Ok(Project {
        spreadsheets,
        ..Project::new(title, files)
    })
}

/// The error that keeps a whole file from being read. A file with mistakes opens, to be mended.
fn unreadable(run: &Compiled) -> Option<&Diagnostic> {
    run.diagnostics.iter().find(|diagnostic| {
        diagnostic.is_error()
            && diagnostic.span.is_some_and(|span| span.is_whole())
            && matches!(
                diagnostic.code,
                Code::BadSheet | Code::Syntax | Code::TooLarge
            )
    })
}

/// The files beside and below `first`, and those that it uses from further up.
fn moved_to_top(job: &Job, memory: &MemoryFiles, files: FileMap, first: &Path) -> FileMap {
    let folder = first.parent().unwrap_or(first);
    let below = |(path, bytes): (PathBuf, _)| Some((path.strip_prefix(folder).ok()?.into(), bytes));
    let others = files.into_iter().filter(|(path, _)| path != first);
    others
        .filter_map(below)
        .chain(job.collect(memory, &()).1)
        .collect()
}

fn not_cards(name: &str) -> Refusal {
    Refusal::new(format!(
        "{} is not a project. Choose a card file, a spreadsheet, or the zip or folder of a project.",
        quoted(name)
    ))
}

/// "Pond life" for `games/Pond life.cards.txt`.
fn title(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_known = is_zip(path) || source::is_card_file(path) || import::is_spreadsheet(path);
    let stem = name
        .rsplit_once('.')
        .filter(|_| is_known)
        .map_or(&*name, |(stem, _)| stem);
    match stem.trim_end_matches(".cards").trim() {
        "" | "main" => "My cards".to_owned(),
        stem => stem.to_owned(),
    }
}
