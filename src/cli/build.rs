//! `deckpress build`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::Format;
use super::console::{Console, Tone};
use super::disk::Disk;
use super::input::{self, Input};
use super::output::{self, Outputs};
use super::print_flags::{CardFlags, SheetFlags};
use super::progress::Bar;
use super::{Failed, check};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::{counted, strip_controls};
use crate::export::names::allowed_on_windows;
use crate::image::PictureCache;
use crate::imposition::Backs;
use crate::limits;
use crate::print::{PrintJob, Record};
use crate::project::Progress;
use crate::project::{Compiled, Goal};
use crate::project::{Output, Report};
use crate::source::{Files, ReadError};

/// How the PDF's name ends under `--changed`.
const CHANGED: &str = "-changed.pdf";

#[derive(clap::Args)]
pub struct Args {
    /// Card files, spreadsheets, or folders of card files
    #[arg(required_unless_present_any = ["blank", "rules"], value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The PDF to write, or a folder for it [default: out/NAME.pdf]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// How to give the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    cards: CardFlags,
    #[command(flatten)]
    sheets: SheetFlags,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let disk = Disk::default();
    let files = input::collections(&args.files, &disk);
    let flags = args.sheets.options(&args.cards);
    if flags.copies.is_some() && flags.cards.is_empty() && !flags.decks.is_empty() {
        console.tell("A deck prints exactly as listed, whatever --copies says. For two, give --deck twice.\n");
    }
    let (mut runs, mut written, mut ok) = (Vec::new(), Vec::new(), true);
    for (file, path) in targets(&files, args.output.as_deref()) {
        let mut job = args.input.job(Vec::from_iter(file.cloned()), Goal::Print);
        job.options = flags.clone();
        let mut pictures = PictureCache::streaming(Arc::new(Disk::default()));
        let mut run = job.run(&disk, &mut pictures, &Bar::start("Reading"));
        run.apply_force();
        let outputs = Outputs::new([disk.inputs(), files.clone()].concat());
        let built = run.print_job().map(|job| build(job, &path, &outputs, console)).transpose();
        let built = built.unwrap_or_else(|diagnostic| {
            run.diagnostics.push(diagnostic);
            None
        });
        if args.format == Format::Text {
            console.report(&run);
            summarize(&run, built.as_ref(), console);
        }
        ok &= built.is_some();
        written.extend(built.flatten());
        if files.len() > 1 {
            run.drawing = None;
        }
        runs.push(run);
    }
    if args.format == Format::Json {
        let mut report = Report::new(&runs, ok);
        report.outputs = Some(written);
        console.json(&report);
    }
    // The system takes the memory back faster than dropping each card would.
    std::mem::forget(runs);
    ok.then_some(()).ok_or(Failed)
}

/// Each file with the PDF that it becomes. No two share one.
fn targets<'a>(files: &'a [PathBuf], output: Option<&Path>) -> Vec<(Option<&'a PathBuf>, PathBuf)> {
    let files = if files.is_empty() {
        vec![None]
    } else {
        files.iter().map(Some).collect()
    };
    let is_pdf = |path: &Path| {
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
    };
    if files.len() > 1 && output.is_some_and(is_pdf) {
        super::args::refuse(
            "build",
            "each FILE makes a PDF of its own, so -o must name a folder",
        );
    }
    let mut taken = HashSet::new();
    let target = |file: Option<&'a PathBuf>| {
        let stem = file
            .and_then(|file| file.file_stem())
            .map_or("blank".into(), |stem| {
                allowed_on_windows(&stem.to_string_lossy())
            });
        let mut names = (1..).map(|count| {
            if count == 1 {
                format!("{stem}.pdf")
            } else {
                format!("{stem}-{count}.pdf")
            }
        });
        let name = names
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default();
        match output {
            Some(folder) if files.len() > 1 => (file, folder.join(name)),
            _ => (file, output::file_at(output, &name)),
        }
    };
    files.iter().copied().map(target).collect()
}

/// Writes the PDF and its record, unless a picture is damaged, or only changed cards are wanted and
/// there are none.
fn build(
    print_job: PrintJob<'_>,
    path: &Path,
    outputs: &Outputs,
    console: &Console,
) -> Result<Option<Output>, Diagnostic> {
    let (changed, record_path) = (print_job.plan.changed, beside(path, ".printed"));
    let before = changed
        .then(|| read_record(&record_path))
        .and_then(|record| {
            let tell = |error| {
                console.tell(&format!(
                    "The record of the last build ({}) {error}, so every card is printed.\n",
                    output::shown(&record_path)
                ))
            };
            record.map_err(tell).ok()
        });
    let printout = print_job.print(before.as_ref());
    if printout.document.pages.is_empty() {
        return Ok(None);
    }
    let pdf = if changed {
        beside(path, CHANGED)
    } else {
        path.to_owned()
    };
    let progress = Bar::start("Writing");
    let tell = |things, done, total| progress.stage(&format!("Writing {things}"), done, total);
    outputs.stage(&pdf, |out| printout.write_pdf(out, &tell))?;
    outputs.commit()?;
    drop(progress);

    if pdf.is_file() && !print_job.collection.cards.is_empty() {
        let before = before.or_else(|| {
            printout
                .is_partial()
                .then(|| read_record(&record_path).ok())
                .flatten()
        });
        let record = printout.record(before.unwrap_or_default());
        if let Err(diagnostic) = write_record(&record, &record_path, outputs) {
            console.tell(&format!(
                "--changed will not know of this build: {}.\n",
                strip_controls(&diagnostic.message)
            ));
        }
    }
    let path = pdf.to_string_lossy().into_owned();
    Ok(Some(Output {
        path,
        pages: printout.document.pages.len(),
        cards: printout.cards,
    }))
}

/// The same path with another ending.
fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(ending);
    path.with_file_name(name)
}

/// A file that says the same already is left alone.
fn write_record(record: &Record, path: &Path, outputs: &Outputs) -> Result<(), Diagnostic> {
    let bytes = record.to_bytes();
    let old = Disk::default().read(path, bytes.len() as u64);
    if old.is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    outputs.stage_bytes(path, &bytes)?;
    outputs.commit()
}

/// The error finishes the sentence "The record …".
fn read_record(path: &Path) -> Result<Record, &'static str> {
    match Disk::default().read(path, limits::ASSET_BYTES) {
        Ok(bytes) => Record::read(&bytes),
        Err(ReadError::NotFound) => Err("is missing"),
        Err(_) => Err("cannot be read"),
    }
}

fn summarize(run: &Compiled, built: Option<&Option<Output>>, console: &mut Console) {
    let Some(drawing) = &run.drawing else { return };
    let text = match built {
        None => {
            offer_force(run, console);
            String::new()
        }
        Some(None) => {
            "No card has changed since the last build, so nothing was written.\n".to_owned()
        }
        Some(Some(Output { path, pages, cards })) => format!(
            "{} {}: {} on {}. Print it at actual size{}.\n",
            console.toned("Wrote", Tone::Good),
            console.toned(&strip_controls(path), Tone::Strong),
            counted(*cards, "card"),
            counted(*pages as u64, "page"),
            match drawing.plan.setup.backs {
                Backs::Duplex => ", on both sides, flipped on the long edge",
                Backs::DuplexShort => ", on both sides, flipped on the short edge",
                Backs::None if drawing.plan.setup.back_offset != (0.0, 0.0) => {
                    ". It has no backs for the offset to move: --backs duplex adds them"
                }
                Backs::None | Backs::Fold | Backs::Separate => "",
            },
        ),
    };
    let text = check::notices(run, console) + &text;
    match built {
        // The PDF itself may have gone to standard output.
        Some(Some(Output { path, .. })) if !Path::new(path).is_file() => console.tell(&text),
        _ => console.say(&text),
    }
}

/// Names `--force` if only a game's rules stopped the run.
pub fn offer_force(run: &Compiled, console: &Console) {
    if run.is_stopped(false) && !run.is_stopped(true) {
        console.tell("Nothing was written. To have the cards as they are, add --force.\n");
    }
}
