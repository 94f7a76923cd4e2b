//! `deckpress check`.

use std::path::PathBuf;

use super::console::{Console, Failed, Format, Tone};
use super::disk::Disk;
use super::input::Input;
use super::print_flags::{CardFlags, SheetFlags};
use super::progress::Bar;
use crate::collection::{Collection, Deck};
use crate::diagnostic::Severity;
use crate::diagnostic::table;
use crate::diagnostic::words::{capitalized, counted, listed, strip_controls};
use crate::game::{Kind, Role};
use crate::image::PictureCache;
use crate::project::{Compiled, Goal, Report, folder};

/// The most kinds that get a column in the table of decks.
const KIND_COLUMNS: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Card files, spreadsheets, zips, or folders of card files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Reads the files together, and checks that all their decks can meet
    #[arg(long = "match")]
    all_meet: bool,
    /// Fails on warnings too
    #[arg(long)]
    strict: bool,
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
    let files = args.files.iter();
    let files = Vec::from_iter(files.flat_map(|path| folder::collections(&disk, path)));
    let (mut runs, mut ok) = (Vec::new(), true);
    for together in files.chunks(if args.all_meet { usize::MAX } else { 1 }) {
        let mut job = args.input.job(together.to_vec(), Goal::Check);
        job.request.all_meet = args.all_meet;
        job.options = args.sheets.options(&args.cards);
        let run = job.run(&disk, &mut PictureCache::default(), &Bar::start("Reading"));
        let passes = !run.is_stopped(false) && (!args.strict || run.count(Severity::Warning) == 0);
        ok &= passes;
        if args.format == Format::Text {
            console.report(&run);
            summarize(&run, together, console);
            conclude(&run, args, passes, console);
        }
        runs.push(run);
    }
    if args.format == Format::Json {
        console.json(&Report::new(&runs, ok));
    }
    // The system takes the memory back faster than dropping each card would.
    std::mem::forget(runs);
    ok.then_some(()).ok_or(Failed)
}

fn summarize(run: &Compiled, files: &[PathBuf], console: &mut Console) {
    if run.drawing.is_none() {
        return;
    }
    let Collection {
        game, cards, decks, ..
    } = &run.collection;
    let names = listed(files.iter().map(|file| file.display()), "and");
    let mut text = format!(
        "{}: {}, {}, {}\n",
        console.toned(&strip_controls(&names), Tone::Strong),
        strip_controls(&game.title),
        counted(cards.len() as u64, "card"),
        counted(decks.len() as u64, "deck"),
    );
    text += &console.notices(run);
    if !decks.is_empty() {
        text += &format!("\n{}\n", deck_table(&run.collection, console));
    }
    console.say(&text);
}

fn conclude(run: &Compiled, args: &Args, passes: bool, console: &mut Console) {
    let verdict = match (passes, args.all_meet) {
        (true, true) => console.toned("No mistakes, and all these decks can meet.", Tone::Good),
        (true, false) => console.toned("No mistakes: ready to build.", Tone::Good),
        _ if run.is_stopped(false) => return,
        _ => console.toned("With --strict, a warning is a mistake.", Tone::Bad),
    };
    console.say(&format!("{verdict}\n"));
}

/// Each deck's size, how many it holds of each kind but the game's first, and whether it is legal.
fn deck_table(collection: &Collection, console: &Console) -> String {
    let kinds: Vec<&Kind> = collection
        .game
        .kinds_of(Role::Card)
        .skip(1)
        .take(KIND_COLUMNS)
        .collect();
    let plural = |kind: &&Kind| {
        let label = capitalized(&kind.label);
        match label.chars().last() {
            Some('s') => label,
            Some('o' | 'x') => label + "es",
            _ => label + "s",
        }
    };
    let heads = ["Deck".to_owned(), "Size".to_owned()]
        .into_iter()
        .chain(kinds.iter().map(plural))
        .chain(["Legal".to_owned()]);
    let row = |deck: &Deck| {
        let of_kind = |kind: &&Kind| {
            let cards = collection
                .cards_in(deck)
                .filter(|(card, _)| card.record.kind == Some(kind.id));
            cards.map(|(_, copies)| copies).sum::<u64>().to_string()
        };
        let faulty = collection
            .cards_in(deck)
            .find(|(card, _)| card.faulty)
            .filter(|_| !deck.faulty);
        let legal = match faulty {
            _ if collection.is_legal(deck) => console.toned("yes", Tone::Good),
            Some((card, _)) => format!(
                "{}: \"{}\" has a mistake",
                console.toned("no", Tone::Bad),
                table::cell(&card.record.name)
            ),
            None => console.toned("no", Tone::Bad),
        };
        [table::cell(&deck.record.name), deck.size().to_string()]
            .into_iter()
            .chain(kinds.iter().map(of_kind))
            .chain([legal])
            .collect()
    };
    let heads: Vec<String> = heads
        .map(|head| console.toned(&table::cell(&head), Tone::Strong))
        .collect();
    let words = [0, heads.len() - 1];
    let rows: Vec<_> = std::iter::once(heads)
        .chain(collection.decks.iter().map(row))
        .collect();
    table::lines(&rows, &words).join("\n") + "\n"
}
