//! `deckpress balance`.

use std::path::PathBuf;

use clap::value_parser;
use serde_json::json;

use super::console::{Console, Failed, Format, Tone};
use super::decks;
use super::disk::Disk;
use super::input::Input;
use super::output::{self, Outputs};
use super::progress::Bar;
use crate::diagnostic::words::{counted, grouped, listed, shortened, strip_controls};
use crate::play::{MatchRequest, Mode, Rank};
use crate::project::{Balance, Balanced, Change, Copies, Goal, Report};

/// With more changed cards than this, several share a line, so that the answer fits one screen.
const LISTED: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// A card file, zip or spreadsheet for each player
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for the changed copies
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Leaves this card as it is. Give it once for each card
    #[arg(long, value_name = "CARD")]
    keep: Vec<String>,
    /// Balances only these decks. Give it once for each
    #[arg(long, value_name = "NAME")]
    deck: Vec<String>,
    /// How many cards each player has in play [default: single]
    #[arg(long, value_enum)]
    mode: Option<Mode>,
    /// The most games to play in all [default: 5000 for each deck]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(100..=1_000_000_000))]
    games: Option<u64>,
    /// The same seed gives the same changes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How to give the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    if output::is_standard_output(&args.output) {
        return Err(console.refuse("-o names a folder here, such as `-o fair`"));
    }
    let disk = Disk::default();
    let balance = Balance {
        job: &args.input.job(args.files.clone(), Goal::Rules),
        request: MatchRequest {
            decks: args.deck.clone(),
            mode: args.mode,
            ..MatchRequest::default()
        },
        keep: args.keep.clone(),
        seed: args.seed,
        games: args.games,
    };
    // The copies replace those of an earlier run, whatever their kind, but never an original.
    let outputs = Outputs::new(&disk, "cards");
    let (run, written) = balance.write(&disk, (&args.output, &outputs), &Bar::start("Reading"));
    if args.format == Format::Json {
        let mut all = json!(Report::new(std::slice::from_ref(&run), written.is_some()));
        if let (Some(all), Some((balanced, copies))) = (all.as_object_mut(), &written) {
            all.extend(json!(balanced).as_object().cloned().unwrap_or_default());
            let paths = copies.players.iter().map(|path| path.to_string_lossy());
            all.insert("copies".into(), json!(Vec::from_iter(paths)));
        }
        console.json(&all);
    } else {
        console.report(&run);
        if let Some((balanced, copies)) = &written {
            let text = [
                answer(balanced, console),
                console.notices(&run),
                next(args, copies, console),
            ];
            console.say(&text.concat());
        }
    }
    let converted = written.iter().flat_map(|(_, copies)| &copies.converted);
    for (old, new) in converted {
        let [old, new] = [old, new].map(|it| it.file_name().unwrap_or_default().to_string_lossy());
        let note = format!(
            "deckpress cannot write {old} back, so its copy is {new}, with the cells' values alone."
        );
        console.tell(&format!("{}\n", strip_controls(&note)));
    }
    written.map(drop).ok_or(Failed)
}

fn answer(balanced: &Balanced, console: &Console) -> String {
    let count = balanced.changes.len() as u64;
    let changes = counted(count, "change");
    let headline = match (balanced.fair, count) {
        (true, 0) => {
            "These decks are fair as they are: each wins 40% to 60% of its games.".to_owned()
        }
        (true, _) => {
            format!("With {changes}, each deck wins 40% to 60% of the planner bot's games.")
        }
        (false, 0) => "These decks are not fair, and no change was found that helps.".to_owned(),
        (false, _) => {
            format!("These decks are still not fair. With {changes}, this is as near as they came.")
        }
    };
    let tone = if balanced.fair { Tone::Good } else { Tone::Bad };
    let mut parts = vec![
        console.toned(&headline, tone) + "\n",
        rates(balanced, console),
    ];
    parts.extend((count > 0).then(|| list(&balanced.changes, console)));
    if !balanced.fair {
        let options = textwrap::Options::new(100)
            .initial_indent("  - ")
            .subsequent_indent("    ");
        let line = |text: &String| textwrap::fill(&strip_controls(text), &options) + "\n";
        let lines = String::from_iter(balanced.obstacles.iter().map(line));
        parts.push(format!(
            "{}\n{lines}",
            console.toned("In the way", Tone::Strong)
        ));
    }
    parts.join("\n") + "\n"
}

/// The table of win rates.
fn rates(balanced: &Balanced, console: &Console) -> String {
    let name = |rank: &Rank| strip_controls(&shortened(&rank.deck)).into_owned();
    let widths = balanced
        .before
        .iter()
        .map(|it| ::console::measure_text_width(&name(it)));
    let width = widths.fold(4, usize::max);
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    let rate = |rank: &Rank| {
        // A rate just outside the fair range is not rounded into it.
        let share = match rank.win_rate.value {
            share if rank.is_fair() => share,
            share if share > 0.5 => share.max(0.61),
            share => share.min(0.39),
        };
        let text = format!("{:>6}", percent(share));
        if rank.is_fair() {
            text
        } else {
            console.toned(&text, Tone::Bad)
        }
    };
    let has_changes = !balanced.changes.is_empty();
    let headers = if has_changes {
        "Before   After"
    } else {
        "  Wins"
    };
    let mut text = console.toned(&format!("  {:width$}  {headers}", "Deck"), Tone::Strong) + "\n";
    for before in &balanced.before {
        let after = balanced
            .after
            .iter()
            .find(|it| it.index == before.index)
            .unwrap_or(before);
        let shown = [before].into_iter().chain(has_changes.then_some(after));
        text += &format!(
            "  {}  {}  ({} to {})\n",
            ::console::pad_str(&name(before), width, ::console::Alignment::Left, None),
            Vec::from_iter(shown.map(rate)).join("  "),
            percent(after.win_rate.low),
            percent(after.win_rate.high),
        );
    }
    let fresh = if has_changes {
        " \"After\" comes from fresh games."
    } else {
        ""
    };
    text + &format!(
        "  The planner bot played {} games.{fresh}\n",
        grouped(balanced.games)
    )
}

/// A line for each card. Where those are too many, each deck's cards run on in a paragraph.
fn list(changes: &[Change], console: &Console) -> String {
    let is_long = changes.chunk_by(Change::goes_with).count() > LISTED;
    let mut text = String::new();
    for own in changes.chunk_by(|a, b| a.decks == b.decks) {
        let decks = listed(own[0].decks.iter().map(|it| shortened(it)), "and");
        text += &(console.toned(&strip_controls(&decks), Tone::Strong) + "\n");
        let cards = own.chunk_by(Change::goes_with).map(|all| {
            let texts = Vec::from_iter(all.iter().map(|change| change.text.as_str()));
            strip_controls(&format!(
                "{}: {}",
                shortened(&all[0].card),
                texts.join(", ")
            ))
            .into_owned()
        });
        let mut lines: Vec<String> = Vec::new();
        for card in cards {
            match lines.last_mut() {
                Some(last) if is_long && last.len() + card.len() < 96 => {
                    *last += &format!(";  {card}")
                }
                _ => lines.push(card),
            }
        }
        text.extend(lines.iter().map(|line| format!("  {line}\n")));
    }
    text
}

/// What was written, and the command to run on it.
fn next(args: &Args, copies: &Copies, console: &Console) -> String {
    // The pictures of `--art` are in the folder now.
    let input = Input {
        art: None,
        ..args.input.clone()
    };
    let flags = decks::arguments(&args.deck, args.mode);
    format!(
        "{}. The originals are as they were. Next:\n  {}\n",
        console.wrote(&args.output.to_string_lossy()),
        input.command_line("night", &copies.players, &flags)
    )
}
