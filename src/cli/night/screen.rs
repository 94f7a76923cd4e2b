//! The answer of `night`, in few enough lines for one screen.

use super::{Args, Outcome};
use crate::cli::console::{Console, Tone};
use crate::cli::decks;
use crate::diagnostic::words::{capitalized, counted, strip_controls};
use crate::diagnostic::{Code, Diagnostic, Severity, table};
use crate::play::{Rank, Spoiler, Verdict, amount};
use crate::project::{Evening, Player};
use crate::rules::departures;
use crate::source::Sources;

const WIDTH: usize = 80;
/// One more line is left for the prompt.
const HEIGHT: usize = 23;
/// The most columns for a player's name, and for that and the deck's together.
const PLAYER: usize = 12;
const NAMES: usize = 32;
/// The length of the bar of a deck that always wins.
const BAR: f64 = 10.0;

/// All that must be said, and then as many notes as there is room for.
pub fn text(args: &Args, outcome: &Outcome, console: &Console) -> String {
    let (evening, verdict) = (&outcome.evening, outcome.verdict.as_ref());
    let game = &evening.run().collection.game;
    let headline = match verdict {
        Some(verdict) if evening.has_rivals() => verdict.headline(),
        _ if game.play.is_none() => format!(
            "deckpress checks and prints {}, but cannot play it.",
            game.title
        ),
        _ => format!("A game night of {}.", game.title),
    };
    let strong = |line: &String| console.toned(line, Tone::Strong);
    let mut top = Vec::from_iter(wrapped(&headline, "").iter().map(strong));
    top.push(String::new());
    top.extend(roster(evening, verdict, console));
    top.extend(wrapped(&evening.who_meets(), ""));
    let mistakes = mistakes(evening, console);
    top.extend((!mistakes.is_empty()).then(String::new));
    top.extend(mistakes);
    let end = next(args, outcome, console);

    let mut notes = notes(evening, verdict)
        .into_iter()
        .map(|it| wrapped(&it, ""));
    top.extend((notes.len() > 0).then(String::new));
    if verdict.is_some_and(|it| !it.spoilers.is_empty()) {
        top.extend(notes.next().into_iter().flatten());
    }
    let rows = |lines: &[String]| -> usize {
        let rows = |line: &String| ::console::measure_text_width(line).div_ceil(WIDTH).max(1);
        lines.iter().map(rows).sum()
    };
    while let Some(note) = notes.next() {
        // The last line is kept for saying that there is more.
        let more = notes.len();
        if rows(&top) + note.len() + rows(&end) + more.min(1) > HEIGHT {
            let more = counted(more as u64 + 1, "more note");
            top.push(match verdict.filter(|_| outcome.report.is_none()) {
                Some(_) => format!("For {more} and charts, add --report night.html"),
                None => format!("There is no room here for {more}."),
            });
            break;
        }
        top.extend(note);
    }
    top.into_iter().chain(end).map(|line| line + "\n").collect()
}

fn wrapped(text: &str, indent: &str) -> Vec<String> {
    let options = textwrap::Options::new(WIDTH).initial_indent(indent);
    let options = options.subsequent_indent(indent).break_words(false);
    let options = options.word_separator(textwrap::WordSeparator::AsciiSpace);
    let text = strip_controls(text);
    let lines = textwrap::wrap(
        &text,
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    );
    lines
        .into_iter()
        .filter(|it| !it.is_empty())
        .map(Into::into)
        .collect()
}

/// A line for each deck, the best first, and one for each player who has none.
fn roster(evening: &Evening, verdict: Option<&Verdict>, console: &Console) -> Vec<String> {
    let collection = &evening.run().collection;
    let ranking = verdict
        .filter(|_| evening.has_rivals())
        .map_or(&[][..], |it| &it.ranking);
    let names = evening
        .players
        .iter()
        .map(|it| ::console::measure_text_width(&it.name));
    let taken = names
        .max()
        .filter(|_| evening.players.len() > 1)
        .unwrap_or(0)
        .min(PLAYER);
    let short =
        |name: &str, width| ::console::truncate_str(&table::cell(name), width, "…").into_owned();
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    let row = |player: &Player, deck: Option<usize>| {
        let place = ranking.iter().position(|it| it.index == deck);
        let deck = deck.map(|it| &collection.decks[it]);
        let legal =
            match deck.map_or_else(|| evening.is_legal(player), |it| collection.is_legal(it)) {
                true => console.toned("yes", Tone::Good),
                false => console.toned("no", Tone::Bad),
            };
        let wins = place.map(|at| &ranking[at]).map(|rank| {
            let Rank { win_rate: rate, .. } = rank;
            let value = format!("{:>4}", percent(rate.value));
            let value = if rank.is_fair() {
                value
            } else {
                console.toned(&value, Tone::Changed)
            };
            let range = format!("({:.0} to {:.0})", rate.low * 100.0, rate.high * 100.0);
            format!(
                "{value} {range:12} {}",
                "#".repeat((rate.value * BAR).round() as usize)
            )
        });
        let cells = vec![
            short(&player.name, PLAYER),
            deck.map_or("-".into(), |it| {
                short(&it.record.name, NAMES - taken.max(6))
            }),
            deck.map_or("-".into(), |it| it.size().to_string()),
            legal,
            wins.unwrap_or_default(),
        ];
        (place.unwrap_or(usize::MAX), cells)
    };
    let mut rows = Vec::new();
    for player in &evening.players {
        rows.extend(player.decks.is_empty().then(|| row(player, None)));
        rows.extend(player.decks.iter().map(|&deck| row(player, Some(deck))));
    }
    rows.sort_by_key(|(place, _)| *place);
    let wins = if ranking.is_empty() { "" } else { "Wins" };
    let heads =
        ["Player", "Deck", "Cards", "Legal", wins].map(|it| console.toned(it, Tone::Strong));
    let mut rows = Vec::from_iter(
        [heads.into()]
            .into_iter()
            .chain(rows.into_iter().map(|it| it.1)),
    );
    if evening.players.len() == 1 && !collection.decks.is_empty() {
        rows.iter_mut()
            .for_each(|row: &mut Vec<String>| drop(row.remove(0)));
        return table::lines(&rows, &[0, 2, 3]);
    }
    table::lines(&rows, &[0, 1, 3, 4])
}

/// Each player's first error with its help, and every error that is no player's.
fn mistakes(evening: &Evening, console: &Console) -> Vec<String> {
    let run = evening.run();
    let (mut lines, mut told) = (Vec::new(), Vec::new());
    let mut tell = |who: &str, error: &Diagnostic, more: usize| {
        let place = place(error, &run.sources).map_or(String::new(), |it| format!(" ({it})"));
        let more = match more as u64 {
            0 => String::new(),
            count => format!(", and {}", counted(count, "more mistake")),
        };
        let (message, code) = (&error.message, &error.code);
        let mut first = wrapped(&format!("{who}{place}: {message} [{code}]{more}"), "");
        if let Some(rest) = first.first().and_then(|it| it.strip_prefix(who)) {
            first[0] = console.toned(who, Tone::Bad) + rest;
        }
        lines.append(&mut first);
        lines.extend(
            error
                .help
                .iter()
                .flat_map(|it| wrapped(&capitalized(it), "  ")),
        );
    };
    for player in &evening.players {
        let own = evening
            .errors(player)
            .filter(|it| !evening.is_about_a_pair(it));
        let mut own = Vec::from_iter(own);
        // A mistake in the cards comes before the lack of a deck.
        own.sort_by_key(|it| it.code == Code::Unplayable);
        if let Some(first) = own.first().filter(|it| !told.contains(*it)) {
            tell(&player.name, first, own.len() - 1);
        }
        told.extend(own);
    }
    let errors = run.diagnostics.iter().filter(|it| it.is_error());
    let told = rustc_hash::FxHashSet::from_iter(told);
    for error in errors.filter(|it| !told.contains(it) && !evening.is_about_a_pair(it)) {
        tell("Error", error, 0);
    }
    lines
}

/// "green.cards, line 2".
fn place(diagnostic: &Diagnostic, sources: &Sources) -> Option<String> {
    let span = diagnostic.span?;
    let source = sources.get(span.file)?;
    let unit = if source.grid.is_some() { "row" } else { "line" };
    Some(match sources.position(span) {
        Some(at) => format!("{}, {unit} {}", source.address, at.line),
        None => source.address.to_string(),
    })
}

/// What else there is to say, the gravest first.
fn notes(evening: &Evening, verdict: Option<&Verdict>) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(verdict) = verdict {
        let spoiler = |it: &Spoiler| format!("Spoils the evening: {}", it.sentence());
        notes.extend(verdict.spoilers.iter().map(spoiler));
        let strongest = verdict.strength.first().filter(|_| notes.is_empty());
        notes.extend(strongest.map(|it| {
            let (card, deck, worth, unit) = (&it.card, &it.deck, amount(it), &verdict.unit);
            format!("No card stands out as a spoiler. The strongest is {card} ({deck}), worth {worth} {unit}.")
        }));
    }
    let run = evening.run();
    let warnings = run
        .diagnostics
        .iter()
        .filter(|it| it.severity == Severity::Warning);
    let warnings = Vec::from_iter(warnings.filter(|it| !evening.is_about_a_pair(it)));
    let warning = warnings.first().map(|first| {
        let place = place(first, &run.sources).map_or(String::new(), |it| format!(" ({it})"));
        let which = match warnings.len() {
            1 => "Warning".to_owned(),
            count => format!("Warning 1 of {count}"),
        };
        format!("{which}{place}: {}.", first.message)
    });
    let (house_rules, waived) = departures(&evening.run().collection);
    for (heading, lines) in [
        ("House rules", house_rules),
        ("Rules that cards break", waived),
    ] {
        notes.extend(
            (!lines.is_empty())
                .then(|| format!("{heading}: {}.", lines.join("; ").trim_end_matches('.'))),
        );
    }
    notes.extend(verdict.iter().flat_map(|it| it.notes.clone()));
    notes.extend(warning);
    notes
}

/// What was written, and the commands to run next.
fn next(args: &Args, outcome: &Outcome, console: &Console) -> Vec<String> {
    let (evening, run) = (&outcome.evening, outcome.evening.run());
    let mut lines = vec![String::new()];
    if let Some(pdf) = &outcome.pdf {
        let (cards, pages) = (
            counted(pdf.cards, "card"),
            counted(pdf.pages as u64, "page"),
        );
        let advice = run
            .drawing
            .as_ref()
            .map(|it| it.plan.advice(Default::default()));
        let text = format!(
            "{}: {cards} on {pages}. {}",
            console.wrote(&pdf.path),
            advice.unwrap_or_default()
        );
        lines.extend(textwrap::wrap(&text, WIDTH).into_iter().map(String::from));
    }
    lines.extend(outcome.report.iter().map(|it| console.wrote(&it.path)));
    let is_unplayed = args.report.is_some() && outcome.verdict.is_none();
    lines.extend(is_unplayed.then(|| "No game was played, so there is no report.".to_owned()));

    let command = |name: &str, output: &str| {
        let mut flags = decks::arguments(&args.deck, args.mode);
        flags.extend(["-o".to_owned(), output.to_owned()]);
        format!("  {}", args.input.command_line(name, &args.files, &flags))
    };
    let mut ranking = outcome.verdict.iter().flat_map(|it| &it.ranking);
    // A file whose problems did not all fit here.
    let crowded = evening.players.iter().find(|player| {
        let own = run
            .diagnostics
            .iter()
            .filter(|it| player.has_diagnostic(it));
        let mut own = own.filter(|it| it.severity > Severity::Note && !evening.is_about_a_pair(it));
        own.next().is_some_and(|it| !it.is_error()) || own.next().is_some()
    });
    lines.extend(crowded.map(|it| {
        let check = args
            .input
            .command_line("check", std::slice::from_ref(&it.file), &[]);
        format!("For a file's problems in full: {check}")
    }));
    if evening.has_rivals() && !ranking.all(Rank::is_fair) {
        // The copies must not take the place of the files that they are made from.
        let is_free = |name: &String| !std::path::Path::new(name).exists();
        let mut names = ["fair".to_owned()]
            .into_iter()
            .chain((2..1000).map(|it| format!("fair-{it}")));
        let folder = names.find(is_free).unwrap_or_default();
        lines.extend(["To make it fair:".to_owned(), command("balance", &folder)]);
    } else if !run.is_stopped(false) && args.output.is_none() {
        lines.extend([
            "To print it all:".to_owned(),
            command("night", "game-night.pdf"),
        ]);
    }
    if lines.len() == 1 { Vec::new() } else { lines }
}
