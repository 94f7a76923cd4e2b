//! `deckpress stats`.

use std::path::PathBuf;

use ::console::{Alignment, Term, measure_text_width, pad_str};
use serde::Serialize;

use super::console::{Console, Failed, Format, Tone};
use super::disk::Disk;
use super::input::Input;
use crate::diagnostic::words::{counted, grouped, listed, shortened, strip_controls};
use crate::game::Value;
use crate::print::Named;
use crate::project::stats::{Chart, Counted, Question, Stats, percent};
use crate::project::{Goal, Report};

/// The width of the lines, unless the terminal is narrower.
const WIDTH: usize = 80;
/// The most room for the values, and the least and the most for each deck.
const LABEL: usize = 20;
const COLUMN: [usize; 2] = [16, 36];
/// The most lines that give the odds of an exact number of cards.
const EXACT_LINES: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// A card file or a spreadsheet
    file: PathBuf,
    /// Counts only this deck. Give it again for more [default: each deck, or else all the cards]
    #[arg(long, value_name = "NAME")]
    deck: Vec<String>,
    /// Counts all the cards together, and not the decks
    #[arg(long, conflicts_with = "deck")]
    all_cards: bool,
    /// Gives the odds of drawing a card that passes this test, such as "cost <= 2"
    #[arg(long, value_name = "TEST", allow_hyphen_values = true)]
    want: Option<String>,
    /// How many cards you draw [default: 7, or all of a smaller deck]
    #[arg(long, value_name = "N", requires = "want")]
    draw: Option<u64>,
    /// How many of the wanted cards you need [default: 1, or 0 with --at-most]
    #[arg(long, value_name = "N", requires = "want")]
    at_least: Option<u64>,
    /// How many of the wanted cards you can bear
    #[arg(long, value_name = "N", requires = "want")]
    at_most: Option<u64>,
    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct Json<'a> {
    ok: bool,
    game: &'a str,
    /// Of the only deck. With several, each has its own.
    odds: Option<f64>,
    decks: &'a [Stats],
    guesses: &'a [String],
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failed> {
    if args.at_most.is_some_and(|most| Some(most) < args.at_least) {
        return Err(console.refuse("--at-least is more than --at-most, so no hand could do"));
    }
    let question = args.want.clone().map(|want| Question {
        want,
        draw: args.draw,
        at_least: args.at_least.unwrap_or(args.at_most.is_none().into()),
        at_most: args.at_most,
    });
    let mut job = args.input.job(vec![args.file.clone()], Goal::Rules);
    let named = |name: &String| Named {
        name: name.clone(),
        span: None,
    };
    job.options.decks = args.deck.iter().map(named).collect();
    let counted = job.stats(&Disk::default(), args.all_cards, question.as_ref());
    let Counted { run, stats } = counted.map_err(|run| {
        match args.format {
            Format::Json => console.json(&Report::new(std::slice::from_ref(&run), false)),
            Format::Text => console.report(&run),
        }
        Failed
    })?;
    if args.format == Format::Json {
        let only = stats.first().filter(|_| stats.len() == 1);
        console.json(&Json {
            ok: true,
            game: &run.collection.game.name,
            odds: only.and_then(|it| Some(it.odds.as_ref()?.odds)),
            decks: &stats,
            guesses: &run.guesses,
        });
        return Ok(());
    }
    let width = Term::stdout()
        .size_checked()
        .map_or(WIDTH, |(_, width)| WIDTH.min(width.into()));
    let page = Page { console, width };
    let parts: Vec<String> = match &question {
        Some(question) => stats.iter().map(|it| page.odds(it, question)).collect(),
        None => {
            let across = (width.saturating_sub(LABEL) / COLUMN[0]).max(1);
            stats.chunks(across).map(|it| page.charts(it)).collect()
        }
    };
    let text = parts.join("\n") + &console.notices(&run);
    console.say(&text);
    Ok(())
}

struct Page<'a> {
    console: &'a Console,
    width: usize,
}

impl Page<'_> {
    /// Decks side by side, with a chart for each field.
    fn charts(&self, decks: &[Stats]) -> String {
        let fields = decks.first().map_or(0, |deck| deck.fields.len());
        let spreads = |at| Vec::from_iter(decks.iter().filter_map(|deck| deck.fields.get(at)));
        let (mut rows, mut unshown) = (Vec::new(), Vec::new());
        let cells = |cell: &dyn Fn(&Stats) -> String| Vec::from_iter(decks.iter().map(cell));
        rows.push(Row::Heading(
            String::new(),
            cells(&|it| name(it).to_owned()),
        ));
        rows.push(Row::Words(
            String::new(),
            cells(&|it| counted(it.cards, "card")),
        ));
        rows.push(Row::Words(
            String::new(),
            cells(&|it| counted(it.designs as u64, "design")),
        ));
        for spreads in (0..fields).map(spreads) {
            let field = spreads
                .first()
                .map(|it| it.field.clone())
                .unwrap_or_default();
            let Some(chart) = Chart::new(&spreads) else {
                unshown.extend(
                    spreads
                        .iter()
                        .any(|it| !it.values.is_empty())
                        .then_some(field),
                );
                continue;
            };
            let longest = chart.bars.iter().flat_map(|bar| &bar.cards).copied().max();
            rows.extend([Row::Gap, Row::Heading(field, Vec::new())]);
            let bars = chart.bars.into_iter();
            rows.extend(bars.map(|bar| Row::Bars(bar.label, bar.cards, longest.unwrap_or(1))));
            if spreads.iter().any(|it| it.missing > 0) {
                let missing = spreads.iter().map(|it| grouped(it.missing));
                rows.push(Row::Words("(not given)".to_owned(), missing.collect()));
            }
            if spreads.iter().any(|it| it.mean.is_some()) {
                let mean = |mean: f64| Value::Number((mean * 100.0).round() / 100.0).to_string();
                let means = spreads
                    .iter()
                    .map(|it| it.mean.map(mean).unwrap_or_default());
                rows.push(Row::Words("average".to_owned(), means.collect()));
            }
        }
        let mut text = self.table(&rows, decks.len());
        if !unshown.is_empty() {
            let note = format!(
                "No chart for {}, where the cards have words of their own.",
                listed(unshown, "and")
            );
            text += &format!("\n{}\n", textwrap::fill(&strip_controls(&note), self.width));
        }
        text
    }

    fn table(&self, rows: &[Row], decks: usize) -> String {
        let widest = rows.iter().map(|row| match row {
            Row::Words(label, _) | Row::Bars(label, ..) => measure_text_width(label),
            Row::Heading(..) | Row::Gap => 0,
        });
        let label = (widest.max().unwrap_or(0) + 2).clamp(8, LABEL);
        let column =
            (self.width.saturating_sub(label) / decks.max(1)).clamp(COLUMN[0], COLUMN[1]) - 2;
        let line = |start: &str, cells: &[String]| {
            let cells = cells
                .iter()
                .map(|it| format!("  {}", fit(it, column, Alignment::Left)));
            let line = fit(start, label, Alignment::Right) + &String::from_iter(cells);
            line.trim_end().to_owned()
        };
        let draw = |row: &Row| match row {
            Row::Gap => String::new(),
            Row::Heading(field, cells) if cells.is_empty() => {
                self.strong(fit(field, self.width, Alignment::Left).trim_end())
            }
            Row::Heading(start, cells) => self.strong(&line(start, cells)),
            Row::Words(start, cells) => line(start, cells),
            Row::Bars(start, counts, longest) => {
                let room = column.saturating_sub(grouped(*longest).len() + 1);
                // Small counts get the same length for each card.
                let each = (room as f64 / *longest as f64).min(2.0);
                let each = if each >= 1.0 { each.floor() } else { each };
                let cell = |&count: &u64| match count {
                    0 => "-".to_owned(),
                    _ => format!("{} {}", bar(count as f64 * each), grouped(count)),
                };
                line(start, &Vec::from_iter(counts.iter().map(cell)))
            }
        };
        rows.iter().map(|row| draw(row) + "\n").collect()
    }

    fn odds(&self, deck: &Stats, question: &Question) -> String {
        let Some(odds) = &deck.odds else {
            return String::new();
        };
        let need = match (question.at_least, question.at_most) {
            (0, Some(0)) => "none".to_owned(),
            (least, Some(most)) if least == most => format!("exactly {least}"),
            (0, Some(most)) => format!("at most {most}"),
            (least, Some(most)) => format!("{least} to {most}"),
            (least, None) => format!("at least {least}"),
        };
        let mut text = format!(
            "{}: {} of {} with {}\nDraw {}, and the odds of {need} of them are {}.\n",
            self.strong(&strip_controls(&shortened(name(deck)))),
            grouped(odds.wanted),
            counted(deck.cards, "card"),
            strip_controls(&shortened(question.want.trim())),
            grouped(odds.draw),
            self.console.toned(&percent(odds.odds), Tone::Good),
        );
        let mut likeliest =
            Vec::from_iter(odds.exactly.iter().enumerate().filter(|it| *it.1 > 0.0));
        likeliest.sort_by(|a, b| b.1.total_cmp(a.1));
        let others = likeliest.split_off(EXACT_LINES.min(likeliest.len()));
        likeliest.sort_by_key(|&(count, _)| count);
        let digits = likeliest
            .last()
            .map_or(0, |(count, _)| count.to_string().len());
        let room = self.width.saturating_sub(24 + digits).min(40) as f64;
        for (count, &share) in likeliest {
            text += &format!(
                "  exactly {count:>digits$}  {} {}\n",
                bar(share * room),
                percent(share)
            );
        }
        if !others.is_empty() {
            let share: f64 = others.iter().map(|it| it.1).sum();
            text += &format!("  any other number: {}\n", percent(share));
        }
        text
    }

    fn strong(&self, text: &str) -> String {
        self.console.toned(text, Tone::Strong)
    }
}

/// A line of the charts: what stands on the left, and what stands under each deck.
enum Row {
    Gap,
    Heading(String, Vec<String>),
    Words(String, Vec<String>),
    /// With the count of the chart's longest bar.
    Bars(String, Vec<u64>, u64),
}

fn name(stats: &Stats) -> &str {
    stats.deck.as_deref().unwrap_or("All cards")
}

/// Whole and half blocks, which the fonts of old Windows consoles have too. It is never empty.
fn bar(length: f64) -> String {
    let halves = ((2.0 * length).round() as usize).max(1);
    "█".repeat(halves / 2) + &"▌".repeat(halves % 2)
}

/// The text, padded or cut to this width.
fn fit(text: &str, width: usize, alignment: Alignment) -> String {
    let text = text.replace(['\n', '\t'], " ");
    pad_str(&strip_controls(&text), width, alignment, Some("…")).into_owned()
}
