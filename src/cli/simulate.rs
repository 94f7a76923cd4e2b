//! `deckpress simulate`.

use std::path::PathBuf;

use clap::value_parser;
use serde::Serialize;

use super::console::{Console, Failed, Format};
use super::decks::{self, Decks};
use super::disk::Disk;
use super::input::Input;
use super::output::{self, Outputs};
use super::progress::Bar;
use crate::diagnostic::words::{counted, strip_controls};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::STACK_BYTES;
use crate::play::{Figures, Options, Pairing, Skill, Verdict};
use crate::project::{Matchups, Simulation};
use crate::rules::departures;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    decks: Decks,
    /// How many games each pairing plays
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Who plays. Give it once for all, or once for each player
    #[arg(long, value_enum, default_value = "planner", value_delimiter = ',')]
    bot: Vec<Skill>,
    /// The most games in which each card is studied; 0 skips that, and the second opinion
    #[arg(long, value_name = "N", default_value_t = 2000)]
    study: u64,
    /// How many games run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Writes every event of every game, one JSON object a line
    #[arg(long, value_name = "PATH")]
    log: Option<PathBuf>,
    /// Writes a web page with charts and the cards
    #[arg(long, value_name = "PATH.html")]
    report: Option<PathBuf>,
    /// How to give the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let disk = Disk::default();
    let mut written = [&args.log, &args.report].into_iter().flatten();
    console.is_piping = written.any(|path| output::is_standard_output(path));
    let mut matchups = args.decks.read(&args.input, &disk, args.format, console)?;
    let pairings: Result<Vec<Pairing>, _> = matchups.pairings().collect();
    let played = match pairings {
        Ok(pairings) => {
            let seats = pairings.first().map_or(0, |it| it.seats.len());
            let bots = decks::bots(&args.bot, seats, console)?;
            play(args, bots, &mut matchups, &pairings, &disk)
        }
        Err(diagnostic) => Err(diagnostic),
    };
    match played {
        Ok(verdict) => show(args, &verdict, &matchups, console),
        Err(diagnostic) => {
            matchups.run.add(diagnostic);
            return Err(decks::give_up(&matchups.run, args.format, console));
        }
    }
    Ok(())
}

fn play(
    args: &Args,
    bots: Vec<Skill>,
    matchups: &mut Matchups,
    pairings: &[Pairing],
    disk: &Disk,
) -> Result<Verdict, Diagnostic> {
    let simulation = Simulation {
        job: &args.decks.job(&args.input),
        options: Options {
            games: args.games,
            seed: args.seed,
            bots,
            study: args.study,
            // The terminal has room to speak of a card's worth only where there is one pairing.
            worth: args.format == Format::Json || pairings.len() == 1,
        },
        log: args.log.as_deref(),
        report: args.report.as_deref(),
    };
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    let pool = pool.num_threads(args.threads.map_or(0, usize::from));
    let pool = pool.build().map_err(|error| {
        let message = format!("cannot start so many threads: {error}");
        Diagnostic::error(Code::TooLarge, message).help("ask for fewer with --threads")
    })?;
    let outputs = Outputs::new(disk, "").or_else("name another place for it");
    pool.install(|| simulation.run(matchups, pairings, disk, &outputs, &Bar::start("Playing")))
}

#[derive(Serialize)]
struct Json<'a> {
    pairings: &'a [Figures],
    house_rules: Vec<String>,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

fn show(args: &Args, verdict: &Verdict, matchups: &Matchups, console: &mut Console) {
    if args.format == Format::Json {
        let (house_rules, _) = departures(&matchups.run.collection);
        console.json(&Json {
            pairings: &verdict.pairings,
            house_rules,
            verdict,
        });
    } else {
        let notices = console.notices(&matchups.run);
        let gap = if notices.is_empty() { "" } else { "\n" };
        console.say(&(verdict.text() + gap + &notices));
    }
    if let skipped @ 1.. = matchups.lineups.skipped as u64 {
        console.tell(&format!(
            "Left out {} of decks that the rules do not let meet. To play them too, add --force.\n",
            counted(skipped, "pair")
        ));
    }
    for path in [&args.log, &args.report].into_iter().flatten() {
        console.tell(&format!(
            "Wrote {}\n",
            strip_controls(&path.to_string_lossy())
        ));
    }
}
