//! `deckpress simulate`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use clap::value_parser;

use super::Failed;
use super::args::Format;
use super::console::Console;
use super::decks::{self, Decks, Matchups};
use super::disk::Disk;
use super::input::Input;
use super::output::Outputs;
use super::progress::Bar;
use crate::diagnostic::words::{counted, strip_controls};
use crate::diagnostic::{Code, Diagnostic};
use crate::export::svg::{self, Pictures};
use crate::play::{self, Figures, Findings, Options, Picture, Skill};
use crate::project::Progress;
use crate::project::{Compiled, Goal};
use crate::rules::departures;

/// The most cards whose pictures a report shows.
const GALLERY: usize = 300;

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
    #[arg(long, value_enum, default_value = "greedy", value_delimiter = ',')]
    bot: Vec<Skill>,
    /// The most games in which each card's worth is measured; 0 skips that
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

impl play::Progress for Bar {
    fn played(&self) {
        self.step();
    }

    fn studying(&self, games: u64) {
        self.stage("Studying the cards", 0, games as usize);
    }
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    let disk = Disk::default();
    let fixtures = args.decks.read(&args.input, &disk, args.format, console)?;
    simulate(args, &fixtures, &disk, console)
        .map_err(|diagnostic| fixtures.fail(diagnostic, console))
}

fn simulate(
    args: &Args,
    fixtures: &Matchups,
    disk: &Disk,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    // Every pairing is tried before any is played.
    let (mut seats, mut cards) = (0, BTreeSet::new());
    for pairing in fixtures.pairings() {
        let pairing = pairing?;
        seats = pairing.seats.len();
        cards.extend(
            pairing
                .seats
                .iter()
                .flat_map(|seat| &seat.designs)
                .map(|&(card, _)| card),
        );
    }
    let bots = decks::bots(&args.bot, seats);
    let options = Options {
        games: args.games,
        seed: args.seed,
        bots,
        study: args.study,
        pairings: fixtures.lineups.all.len(),
    };
    let drawn = args.report.as_ref().map(|_| {
        args.decks
            .run(&args.input, Goal::Cards { bleed: 0.0 }, disk)
    });
    if drawn.is_none() && args.log.as_ref().is_some_and(|log| log.exists()) {
        // Only drawing finds the pictures and fonts, which the log must not replace.
        args.decks.run(&args.input, Goal::Check, disk);
    }
    let outputs = Outputs::new(disk.inputs()).or_else("name another place for it");
    let (house_rules, _) = departures(&fixtures.run.collection);
    let all = play_all(args, fixtures, &options, &outputs)?;
    let findings: Vec<Findings> = all.iter().map(Findings::new).collect();
    if let Some((path, drawn)) = args.report.as_ref().zip(drawn) {
        let page = |out: &mut dyn Write| {
            out.write_all(
                play::html(
                    &drawn.collection.game.title,
                    &house_rules,
                    &findings,
                    &images(&drawn, &cards)?,
                )
                .as_bytes(),
            )
        };
        outputs.stage(path, page)?;
    }
    outputs.commit()?;
    match args.format {
        Format::Json => {
            console.json(&serde_json::json!({ "pairings": all, "house_rules": house_rules }))
        }
        Format::Text => console.say(
            &(findings
                .iter()
                .map(Findings::text)
                .collect::<Vec<String>>()
                .join("\n\n")
                + &notices(fixtures, console)),
        ),
    }
    if let skipped @ 1.. = fixtures.lineups.skipped as u64 {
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
    Ok(())
}

fn notices(fixtures: &Matchups, console: &Console) -> String {
    match super::check::notices(&fixtures.run, console) {
        none if none.is_empty() => none,
        notices => format!("\n{notices}"),
    }
}

fn play_all(
    args: &Args,
    fixtures: &Matchups,
    options: &Options,
    outputs: &Outputs,
) -> Result<Vec<Figures>, Diagnostic> {
    let place = |path: &Option<PathBuf>| {
        Some(crate::source::tidy(
            &std::path::absolute(path.as_ref()?).ok()?,
        ))
    };
    if place(&args.log).is_some_and(|log| Some(log) == place(&args.report)) {
        return Err(Diagnostic::error(
            Code::WriteFailed,
            "the log and the report cannot be one file",
        )
        .help("give them different names"));
    }
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.map_or(0, usize::from))
        .build();
    let pool = pool.map_err(|error| {
        Diagnostic::error(
            Code::TooLarge,
            format!("cannot start so many threads: {error}"),
        )
        .help("ask for fewer with --threads")
    })?;
    pool.install(|| {
        let progress = Bar::start("Playing");
        let mut all = Vec::new();
        let mut play = |mut log: Option<&mut dyn Write>| -> io::Result<()> {
            for pairing in fixtures.pairings().flatten() {
                progress.stage("Playing", 0, options.games as usize);
                all.push(play::simulate(
                    &pairing,
                    options,
                    log.as_mut().map(|log| log as &mut dyn Write),
                    &progress,
                )?);
            }
            Ok(())
        };
        match &args.log {
            Some(path) => outputs.stage(path, |log| play(Some(log)))?,
            None => play(None)
                .map_err(|error| Diagnostic::error(Code::WriteFailed, error.to_string()))?,
        }
        Ok(all)
    })
}

/// The fronts of the cards that played.
fn images(drawn: &Compiled, played: &BTreeSet<usize>) -> io::Result<BTreeMap<usize, Picture>> {
    let sides = drawn
        .drawing
        .as_ref()
        .map_or(&[][..], |drawing| &drawing.sides);
    let mut images = BTreeMap::new();
    for &index in played.iter().take(GALLERY) {
        if let Some((card, sides)) = drawn.collection.cards.get(index).zip(sides.get(index)) {
            let image = svg::face(&sides.front, 0.0, "card", Pictures::Embedded { dpi: 150.0 })?;
            let source = format!(
                "data:image/svg+xml;base64,{}",
                BASE64_STANDARD.encode(image)
            );
            images.insert(
                index,
                Picture {
                    name: card.record.name.to_string(),
                    source,
                },
            );
        }
    }
    Ok(images)
}
