//! The findings as one web page that needs no other file.

use std::collections::BTreeMap;

use quick_xml::escape::escape;

use super::{Findings, percent, points, range};
use crate::diagnostic::words::{counted, strip_controls};
use crate::play::simulate::{Estimate, Length, Worth};

/// The most bars in the chart of game lengths.
const BARS: u64 = 24;

/// A card in the gallery.
pub struct Picture {
    pub name: String,
    /// A `data:` URL.
    pub source: String,
}

fn text(words: &str) -> String {
    escape(strip_controls(words)).into_owned()
}

fn bullets(lines: &[String]) -> String {
    let items: String = lines
        .iter()
        .map(|line| format!("<li>{}</li>", text(line)))
        .collect();
    format!("<ul>{items}</ul>")
}

/// The whole report. `pictures` are by the cards' indices in the collection.
pub fn html(
    game: &str,
    house_rules: &[String],
    all: &[Findings],
    pictures: &BTreeMap<usize, Picture>,
) -> String {
    let (game, style) = (text(game), include_str!("page.css"));
    let house = (!house_rules.is_empty()).then(|| {
        format!(
            "<section><h2>House rules in force</h2>{}</section>\n",
            bullets(house_rules)
        )
    });
    let sections: String = house
        .into_iter()
        .chain(all.iter().map(Findings::section))
        .collect();
    // With one pairing, each card stands with its worth; with more it has several.
    let worth = match all {
        [only] => only.figures.study.worth.as_slice(),
        _ => &[],
    };
    let mut cards: Vec<(Option<usize>, &Picture)> = pictures
        .iter()
        .map(|(&index, picture)| (worth.iter().position(|worth| worth.index == index), picture))
        .collect();
    cards.sort_by_key(|&(rank, _)| rank);
    let card = |&(rank, picture): &(Option<usize>, &Picture)| {
        let gain = rank.map_or(String::new(), |rank| {
            format!(
                r#"<b class="{}">{}</b> "#,
                tone(worth[rank].gain),
                points(worth[rank].gain.value)
            )
        });
        let name = text(&picture.name);
        format!(
            "<figure><img src=\"{}\" alt=\"{name}\"><figcaption>{gain}{name}</figcaption></figure>\n",
            picture.source
        )
    };
    let images: String = cards.iter().map(card).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{game}: playtest report</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
         <header><p>Playtest report</p><h1>{game}</h1></header>\n<main>\n{sections}\
         <section><h2>The cards</h2><div class=\"gallery\">\n{images}</div></section>\n</main>\n\
         <footer>Played by deckpress. A whisker shows a 95% interval. Bots are not people: take this as a first playtest.</footer>\n\
         </body>\n</html>\n"
    )
}

/// The class that colours a gain: only one whose interval leaves out 0 gets a colour.
fn tone(gain: Estimate) -> &'static str {
    match (gain.low > 0.0, gain.high < 0.0) {
        (true, _) => "good",
        (_, true) => "bad",
        _ => "plain",
    }
}

/// A bar from 0 to the estimate with a whisker for its interval, on a scale from `least` to `most`.
fn bar(estimate: Estimate, (least, most): (f64, f64), class: &str) -> String {
    let x = |value: f64| (value - least) / (most - least) * 100.0;
    let (zero, end, low, high) = (x(0.0), x(estimate.value), x(estimate.low), x(estimate.high));
    let line = |class: &str, from: f64, to: f64, top: u8, bottom: u8| {
        format!(r#"<line class="{class}" x1="{from:.2}%" x2="{to:.2}%" y1="{top}" y2="{bottom}"/>"#)
    };
    let lines = [
        line("axis", zero, zero, 0, 24),
        line("whisker", low, high, 12, 12),
        line("whisker", low, low, 8, 16),
        line("whisker", high, high, 8, 16),
    ];
    let (left, width) = (zero.min(end), (end - zero).abs());
    format!(
        r#"<svg class="bar" aria-hidden="true"><rect class="{class}" x="{left:.2}%" width="{width:.2}%" y="3" height="18" rx="2"/>{}</svg>"#,
        lines.concat()
    )
}

fn row(name: &str, note: &str, bar: &str, value: &str, interval: &str) -> String {
    format!(
        "<tr><th>{} <small>{}</small></th><td>{bar}</td><td>{value} <small>{interval}</small></td></tr>\n",
        text(name),
        text(note)
    )
}

/// The games by length. The last bar also holds the few that are much longer.
fn histogram(length: &Length) -> String {
    let step = (length.quantile(0.99) - length.shortest + 1).div_ceil(BARS);
    let bars = (length.quantile(0.99) - length.shortest) / step + 1;
    let mut counts = vec![0; bars as usize];
    for (&games_length, &count) in &length.counts {
        counts[((games_length - length.shortest) / step).min(bars - 1) as usize] += count;
    }
    let (tallest, width) = (
        counts.iter().copied().max().unwrap_or(1).max(1) as f64,
        100.0 / bars.max(8) as f64,
    );
    let column = |(at, &count): (u64, &u64)| {
        let (from, height, x) = (
            length.shortest + at * step,
            count as f64 / tallest * 130.0,
            at as f64 * width,
        );
        let to = if at + 1 == bars {
            length.longest
        } else {
            from + step - 1
        };
        let more = if to >= from + step { "+" } else { "" };
        // Counted from the end, so that the last bar has a label.
        let label = match (bars - 1 - at) % bars.div_ceil(8) {
            0 => format!(
                r#"<text x="{:.2}%" y="150">{from}{more}</text>"#,
                x + width / 2.0
            ),
            _ => String::new(),
        };
        format!(
            r#"<rect class="first" x="{:.2}%" width="{:.2}%" y="{:.1}" height="{height:.1}" rx="2"><title>{from} to {to} {}s: {}</title></rect>{label}"#,
            x + width * 0.06,
            width * 0.88,
            132.0 - height,
            length.unit,
            counted(count, "game")
        )
    };
    let columns: String = (0..).zip(&counts).map(column).collect();
    format!(
        r#"<svg class="histogram" role="img" aria-label="Games by their number of {}s">{columns}</svg>"#,
        length.unit
    )
}

impl Findings<'_> {
    fn section(&self) -> String {
        let verdict: String = self
            .verdict()
            .iter()
            .map(|sentence| format!("<p>{}</p>", text(sentence)))
            .collect();
        let players = self.players.len();
        let ending = |(at, (name, count, share)): (usize, (String, u64, Estimate))| {
            let class = if at < players {
                ["first", "second", "third", "fourth"][at % 4]
            } else {
                "plain"
            };
            row(
                &name,
                &counted(count, "game"),
                &bar(share, (0.0, 1.0), class),
                &percent(share.value),
                &range(share, percent),
            )
        };
        let endings: String = self.endings().into_iter().enumerate().map(ending).collect();
        let list =
            |(heading, lines): super::List| format!("<h3>{heading}</h3>{}\n", bullets(&lines));
        let lists: String = self.lists().into_iter().map(list).collect();
        format!(
            "<section>\n<h2>{}</h2><p class=\"note\">{}</p>\n<div class=\"verdict\">{verdict}</div>\n\
             <h3>Who wins</h3><table>\n{endings}</table><p class=\"note\">{}</p>\n{}\
             <h3>How long a game takes</h3>{}<p class=\"note\">{}</p>\n{lists}</section>\n",
            text(&self.title()),
            self.method(),
            self.first_player(),
            self.worth_chart(),
            histogram(&self.figures.length),
            self.length(),
        )
    }

    fn worth_chart(&self) -> String {
        let study = &self.figures.study;
        if study.worth.is_empty() {
            return if study.too_long {
                format!("<p class=\"note\">{}</p>\n", Self::TOO_LONG)
            } else {
                String::new()
            };
        }
        let scale = study
            .worth
            .iter()
            .fold((-0.01, 0.01), |(least, most): (f64, f64), worth| {
                (
                    least.min(worth.gain.low).min(worth.gain.value),
                    most.max(worth.gain.high).max(worth.gain.value),
                )
            });
        let card = |worth: &Worth| {
            let copies = if worth.copies > 1 {
                format!("×{}, ", worth.copies)
            } else {
                String::new()
            };
            let (note, bar) = (
                format!("{copies}{}", self.figures.decks[worth.player]),
                bar(worth.gain, scale, tone(worth.gain)),
            );
            row(
                &worth.card,
                &note,
                &bar,
                &points(worth.gain.value),
                &range(worth.gain, points),
            )
        };
        let cards: String = study.worth.iter().map(card).collect();
        format!(
            "<h3>What each card is worth</h3><table>\n{cards}</table><p class=\"note\">{}</p>\n",
            self.worth_method()
        )
    }
}
