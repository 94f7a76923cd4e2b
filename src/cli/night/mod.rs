//! `deckpress night`.

mod screen;

use std::path::PathBuf;

use clap::value_parser;
use serde_json::json;

use super::console::{Console, Failed, Format};
use super::disk::Disk;
use super::input::Input;
use super::output::{self, Outputs};
use super::print_flags::{CardFlags, SheetFlags};
use super::progress::Bar;
use crate::diagnostic::Diagnostic;
use crate::image::PictureCache;
use crate::play::{MatchRequest, Mode, Options, Skill, Verdict};
use crate::print::values;
use crate::project::{Evening, Goal, Job, Matchups, Output, Report, Sink};
use crate::source::Files;

#[derive(clap::Args)]
pub struct Args {
    /// A card file, spreadsheet or zip for each player, or a folder of card files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Writes a PDF of the decks, deck lists, counters, rules and a score sheet
    #[arg(short, long, value_name = "PDF")]
    output: Option<PathBuf>,
    /// Only these decks take part. Give it once for each
    #[arg(long, value_name = "NAME")]
    deck: Vec<String>,
    /// How many cards each player has in play [default: single]
    #[arg(long, value_enum)]
    mode: Option<Mode>,
    /// How many games each pair of decks plays [default: 100 to 1000, fewer for more decks]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: Option<u64>,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Who plays
    #[arg(long, value_enum, default_value = "planner")]
    bot: Skill,
    /// Writes a web page with charts and the cards
    #[arg(long, value_name = "PATH.html")]
    report: Option<PathBuf>,
    /// How to give the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// White grounds, outlines and pale grey art
    #[arg(long, value_name = "no", value_parser = values::yes_or_no, requires = "output")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(help_heading = "Sheets")]
    low_ink: Option<bool>,
    /// How far colours reach past the cut, such as 3mm [default: 0mm]
    #[arg(long, value_name = "LENGTH", value_parser = values::length, requires = "output")]
    #[arg(help_heading = "Sheets")]
    bleed: Option<f32>,
    #[command(flatten)]
    sheets: SheetFlags,
    #[command(flatten)]
    input: Input,
}

/// All that came of an evening.
struct Outcome {
    evening: Evening,
    verdict: Option<Verdict>,
    pdf: Option<Output>,
    report: Option<Output>,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let disk = Disk::default();
    let mut job = args.input.job(args.files.clone(), Goal::Rules);
    job.options = args.sheets.options(&CardFlags::default());
    (job.options.low_ink, job.options.bleed) = (args.low_ink, args.bleed);
    let pdf = args
        .output
        .as_deref()
        .map(|it| output::file_at(Some(it), "game-night.pdf"));
    let place = |path: &Option<PathBuf>| path.as_ref().map(|it| disk.identity(it));
    if job.options.changed == Some(true) {
        return Err(console.refuse("a game night prints whole decks; --changed is for `build`"));
    } else if pdf.is_none() && args.sheets != SheetFlags::default() {
        return Err(console.refuse("these flags set up the PDF, so add -o game-night.pdf"));
    } else if pdf.is_some() && place(&pdf) == place(&args.report) {
        return Err(console.refuse("the PDF and the report cannot be one file"));
    }
    let mut places = pdf.iter().chain(&args.report);
    let piped = places.find(|it| output::is_standard_output(it));
    output::claim(piped.map(PathBuf::as_path), args.format, console)?;

    let request = MatchRequest {
        decks: args.deck.clone(),
        mode: args.mode,
        ..MatchRequest::default()
    };
    let bar = Bar::start("Reading");
    let mut evening = job.evening(&disk, &request);
    let (verdict, report) = play(args, &job, &mut evening, &disk, &bar);
    let outputs = Outputs::new(&disk, "pdf");
    let pdf = pdf.and_then(|path| evening.print(&job, &disk, (&path, &outputs), &bar));
    drop(bar);
    let ok = !evening.run().is_stopped(false);
    let outcome = Outcome {
        evening,
        verdict,
        pdf,
        report,
    };
    match args.format {
        Format::Json => console.json(&outcome.json(args, ok)),
        Format::Text => {
            let text = screen::text(args, &outcome, console);
            console.say(&text);
        }
    }
    ok.then_some(()).ok_or(Failed)
}

/// The verdict and its report. What goes wrong is added to the evening's diagnostics.
fn play(
    args: &Args,
    job: &Job,
    evening: &mut Evening,
    disk: &Disk,
    bar: &Bar,
) -> (Option<Verdict>, Option<Output>) {
    let options = Options {
        seed: args.seed,
        bots: vec![args.bot],
        ..evening.options(args.games)
    };
    let verdict = evening
        .matchups
        .as_ref()
        .ok()
        .map(|it| it.verdict(&options, bar));
    let verdict = verdict.and_then(|it| it.map_err(|error| evening.run_mut().add(error)).ok());
    let Some((path, played)) = args.report.as_ref().zip(verdict.as_ref()) else {
        return (verdict, None);
    };
    // A card that is drawn badly plays all the same.
    evening.draw((job, 0.0), disk, &mut PictureCache::quick(), bar);
    let outputs = Outputs::new(disk, "").or_else("name another place for it");
    let write = |matchups: &Matchups| -> Result<Output, Diagnostic> {
        matchups.write_report(played, path, &outputs)?;
        outputs.commit().map(|()| Output::new(path, 0))
    };
    let report = evening.matchups.as_ref().ok().map(write);
    let report = report.and_then(|it| it.map_err(|error| evening.run_mut().add(error)).ok());
    (verdict, report)
}

impl Outcome {
    /// That of `check`, with the players and the verdict.
    fn json(self, args: &Args, ok: bool) -> serde_json::Value {
        let (evening, run) = (&self.evening, self.evening.run());
        let name = |deck: &usize| &*run.collection.decks[*deck].record.name;
        let players = evening.players.iter().map(|player| {
            json!({
                "name": player.name,
                "file": player.file.to_string_lossy(),
                "decks": Vec::from_iter(player.decks.iter().map(name)),
                "legal": evening.is_legal(player),
            })
        });
        let apart = evening.apart.iter().map(|it| it.decks.each_ref().map(name));
        let mut all = json!({
            "players": Vec::from_iter(players),
            "apart": Vec::from_iter(apart),
            "bot": args.bot,
            "ranking": [], "strength": [], "matches": [], "spoilers": [], "notes": [],
        });
        let mut report = Report::new(std::slice::from_ref(run), ok);
        report.outputs = Some(self.pdf.into_iter().chain(self.report).collect());
        for part in [json!(report), json!(self.verdict)] {
            if let (Some(all), serde_json::Value::Object(part)) = (all.as_object_mut(), part) {
                all.extend(part);
            }
        }
        all
    }
}
