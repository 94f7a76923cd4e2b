//! `deckpress build`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console::{Console, Failed, Format};
use super::disk::Disk;
use super::input::Input;
use super::output::{self, Outputs};
use super::print_flags::{CardFlags, SheetFlags};
use super::progress::Bar;
use crate::diagnostic::Severity;
use crate::diagnostic::words::counted;
use crate::export::names::allowed_on_windows;
use crate::image::PictureCache;
use crate::project::{Built, Compiled, Goal, Output, folder};
use crate::source::is_zip;

#[derive(clap::Args)]
pub struct Args {
    /// Card files, spreadsheets, zips, or folders of card files
    #[arg(required_unless_present_any = ["blank", "rules"], value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The PDF to write, a folder for it, or - for standard output [default: out/NAME.pdf]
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

/// How a build ended.
pub struct Outcome {
    pub written: Vec<Output>,
    pub ok: bool,
    /// There was an error or a warning.
    pub has_problems: bool,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    build(args, console)?.ok.then_some(()).ok_or(Failed)
}

pub fn build(args: &Args, console: &mut Console) -> Result<Outcome, Failed> {
    let disk = Disk::default();
    let files = args.files.iter();
    let files = Vec::from_iter(files.flat_map(|path| folder::collections(&disk, path)));
    let output = args.output.as_deref();
    output::claim(output, args.format, console)?;
    let is_pdf = |path: &Path| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("pdf"))
    };
    if files.len() > 1 && (console.is_piping || output.is_some_and(is_pdf)) {
        return Err(console.refuse("each FILE makes a PDF of its own, so -o must name a folder"));
    }
    let flags = args.sheets.options(&args.cards);
    if flags.copies.is_some() && flags.cards.is_empty() && !flags.decks.is_empty() {
        console.tell("A deck prints exactly as listed, whatever --copies says. For two, give --deck twice.\n");
    }
    let (mut runs, mut written, mut ok) = (Vec::new(), Vec::new(), true);
    for (file, path) in targets(&files, output) {
        let mut job = args.input.job(Vec::from_iter(file.cloned()), Goal::Print);
        job.options = flags.clone();
        let mut pictures = match file.is_some_and(|file| is_zip(file)) {
            true => PictureCache::quick(),
            false => PictureCache::streaming(Arc::new(Disk::default())),
        };
        let mut run = job.run(&disk, &mut pictures, &Bar::start("Reading"));
        let built = run.build(&path, &Outputs::new(&disk, "pdf"), &Bar::start("Writing"));
        for note in built.iter().flat_map(|built| &built.notes) {
            console.tell(&format!("{note}\n"));
        }
        if args.format == Format::Text {
            console.report(&run);
            summarize(&run, built.as_ref(), console);
        }
        ok &= built.is_some();
        written.extend(built.and_then(|built| built.output));
        if files.len() > 1 {
            run.drawing = None;
        }
        runs.push(run);
    }
    if args.format == Format::Json {
        console.outputs(&runs, ok, written.clone());
    }
    let mut found = runs.iter().flat_map(|run| &run.diagnostics);
    let has_problems = found.any(|it| it.severity > Severity::Note);
    // The system takes the memory back faster than dropping each card would.
    std::mem::forget(runs);
    Ok(Outcome {
        written,
        ok,
        has_problems,
    })
}

/// Each file with the PDF that it becomes. No two share one.
fn targets<'a>(files: &'a [PathBuf], output: Option<&Path>) -> Vec<(Option<&'a PathBuf>, PathBuf)> {
    let files = if files.is_empty() {
        vec![None]
    } else {
        files.iter().map(Some).collect()
    };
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

fn summarize(run: &Compiled, built: Option<&Built>, console: &mut Console) {
    let Some(drawing) = &run.drawing else { return };
    let text = match built.map(|built| &built.output) {
        None => {
            console.offer_way_on(run);
            String::new()
        }
        Some(None) => "No card has changed since the last build, so nothing was written.\n".into(),
        Some(Some(Output { path, pages, cards })) => format!(
            "{}: {} on {}. {}\n",
            console.wrote(path),
            counted(*cards, "card"),
            counted(*pages as u64, "page"),
            drawing.plan.advice(Default::default()),
        ),
    };
    console.say(&(console.notices(run) + &text));
}
