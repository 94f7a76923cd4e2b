//! `deckpress check`.

use std::path::{Path, PathBuf};

use super::console::{Console, Failed, Format, Tone};
use super::disk::Disk;
use super::input::Input;
use super::output;
use super::print_flags::{CardFlags, SheetFlags};
use super::progress::Bar;
use crate::collection::{Collection, Deck};
use crate::diagnostic::Severity;
use crate::diagnostic::table;
use crate::diagnostic::words::{capitalized, counted, listed, strip_controls};
use crate::game::{Kind, Role};
use crate::image::PictureCache;
use crate::project::{self, Compiled, Fixed, Goal, Report, folder};
use crate::source::is_zip;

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
    /// Mends the mistakes that have only one reading, such as a misspelt word
    #[arg(long)]
    fix: bool,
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
        if args.fix {
            let fixed = project::fix(&job, &disk, &Bar::start("Fixing"));
            for (path, fixed) in &fixed {
                ok &= save(path, fixed, args.format, console).is_ok();
            }
        }
        let run = job.run(&disk, &mut PictureCache::default(), &Bar::start("Reading"));
        let passes = !run.is_stopped(false) && (!args.strict || run.count(Severity::Warning) == 0);
        ok &= passes;
        if args.format == Format::Text {
            console.report(&run);
            if together.iter().any(|file| is_zip(file)) {
                if args.fix {
                    console.tell("The files in a zip cannot be fixed. Unpack it first.\n");
                }
            } else if !args.fix {
                offer_fix(&run, console);
            }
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

fn save(path: &Path, fixed: &Fixed, format: Format, console: &mut Console) -> Result<(), Failed> {
    output::rewrite(path, &fixed.bytes).map_err(|diagnostic| console.fail(diagnostic))?;
    let mut text = format!(
        "{} {} in {}:\n",
        console.toned("Fixed", Tone::Good),
        counted(fixed.changes.len() as u64, "mistake"),
        strip_controls(&path.to_string_lossy()),
    );
    for (line, title) in &fixed.changes {
        text += &format!("  line {line}: {}\n", strip_controls(title));
    }
    match format {
        Format::Text => console.say(&(text + "\n")),
        Format::Json => console.tell(&text),
    }
    Ok(())
}

fn offer_fix(run: &Compiled, console: &Console) {
    let fixable = run.diagnostics.iter();
    let count = fixable
        .filter(|it| it.fixes.iter().any(|fix| fix.certain))
        .count();
    if count > 0 {
        let count = counted(count as u64, "mistake");
        console.tell(&format!("To mend {count} at once, add --fix.\n"));
    }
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
        (true, _) if run.excused > 0 => {
            console.toned("Ready to build with these flags.", Tone::Good)
        }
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
