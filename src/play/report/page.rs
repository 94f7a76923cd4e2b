//! A verdict as one web page that needs no other file.

use std::collections::BTreeMap;

use quick_xml::escape::escape;

use super::charts::{bar, histogram};
use super::{Findings, amount, percent, range};
use crate::diagnostic::words::{counted, strip_controls};
use crate::play::simulate::{Call, Estimate};
use crate::play::verdict::{Meeting, Rank, Strength, Verdict};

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

fn section(heading: &str, body: &str) -> String {
    match body {
        "" => String::new(),
        _ => format!("<section><h2>{heading}</h2>\n{body}</section>\n"),
    }
}

/// The whole report. `pictures` are by the cards' indices in the collection.
pub fn html(
    game: &str,
    house_rules: &[String],
    verdict: &Verdict,
    pictures: &BTreeMap<usize, Picture>,
) -> String {
    let (game, style) = (text(game), include_str!("page.css"));
    let house = if house_rules.is_empty() {
        String::new()
    } else {
        bullets(house_rules)
    };
    let is_alone = verdict.pairings.len() == 1;
    let matches = verdict.pairings.iter().map(Findings::new);
    let sections = [
        section("The verdict", &summary(verdict)),
        section("House rules in force", &house),
        section("How strong each card is", &strengths(verdict)),
        section(
            "Match by match",
            &String::from_iter(matches.map(|it| it.details(is_alone))),
        ),
        section("The cards", &gallery(verdict, pictures)),
    ]
    .concat();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{game}: playtest report</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
         <header><p>Playtest report</p><h1>{game}</h1></header>\n<main>\n{sections}</main>\n\
         <footer>Played by deckpress. A whisker shows a 95% interval. Bots are not people: take this as a first playtest.</footer>\n\
         </body>\n</html>\n"
    )
}

fn summary(verdict: &Verdict) -> String {
    let sentences = [vec![verdict.headline()], verdict.warnings()].concat();
    let sentences = String::from_iter(sentences.iter().map(|it| format!("<p>{}</p>", text(it))));
    let mut page = format!("<div class=\"verdict\">{sentences}</div>\n");
    if verdict.ranking.len() > 1 {
        let rank = |rank: &Rank| {
            let (rate, class) = (
                rank.win_rate,
                if rank.is_fair() { "good" } else { "second" },
            );
            let bar = bar(rate, (0.0, 1.0), class);
            row(
                &rank.deck,
                "",
                &bar,
                &percent(rate.value),
                &range(rate, percent),
            )
        };
        page += &format!(
            "<h3>Ranking</h3><table>\n{}</table><p class=\"note\">Each deck's share of its games, with ties shared out. \
             A green bar is fair: from 40% to 60%.</p>\n",
            String::from_iter(verdict.ranking.iter().map(rank))
        );
    }
    if verdict.matches.len() > 1 {
        page += &cross_table(verdict);
    }
    page
}

/// Each deck's win rate against each other.
fn cross_table(verdict: &Verdict) -> String {
    let decks = || verdict.ranking.iter().map(|rank| &rank.deck);
    let cell = |ours: &String, theirs: &String| {
        let meets =
            |it: &&Meeting| ours != theirs && it.decks.contains(ours) && it.decks.contains(theirs);
        let Some(meeting) = verdict.matches.iter().find(meets) else {
            return "<td></td>".to_owned();
        };
        let rate = meeting.win_rates[usize::from(meeting.decks[0] != *ours)].value;
        let (class, mark) = match meeting.verdict {
            Call::MuchStronger | Call::Stronger if rate > 0.5 => ("wins", ""),
            Call::MuchStronger | Call::Stronger => ("loses", ""),
            Call::HangsOnSkill => ("level", "*"),
            _ => ("level", ""),
        };
        let title = text(&meeting.text);
        format!(
            "<td class=\"{class}\" title=\"{title}\">{:.0}%{mark}</td>",
            rate * 100.0
        )
    };
    let head = String::from_iter(decks().map(|deck| format!("<th>{}</th>", text(deck))));
    let line = |ours: &String| {
        let cells = String::from_iter(decks().map(|theirs| cell(ours, theirs)));
        format!("<tr><th>{}</th>{cells}</tr>\n", text(ours))
    };
    format!(
        "<h3>Who beats whom</h3><div class=\"cross\"><table>\n<tr><td></td>{head}</tr>\n{}</table></div>\
         <p class=\"note\">How often the deck on the left wins. Only a clear lead has a colour. * marks a match that hangs on skill.</p>\n",
        String::from_iter(decks().map(line))
    )
}

fn strengths(verdict: &Verdict) -> String {
    let cards = &verdict.strength;
    if cards.is_empty() {
        return String::new();
    }
    // A card that was never beaten would leave no room for the others' bars.
    let beaten = cards.iter().filter(|card| !card.unbeaten);
    let most = beaten.fold(1.0, |most: f64, card| most.max(card.high)) * 1.05;
    let least = cards
        .iter()
        .fold(0.0, |least: f64, card| least.min(card.low));
    let line = |card: &Strength| {
        let [value, low, high] = [card.value, card.low, card.high].map(|it| it.min(most));
        let spoils = verdict.spoilers.iter().any(|it| it.index == card.index);
        let bar = bar(
            Estimate { value, low, high },
            (least, most),
            if spoils { "bad" } else { "first" },
        );
        let interval = format!("{:.1} to {:.1}", card.low, card.high);
        row(&card.card, &card.deck, &bar, &amount(card), &interval)
    };
    format!(
        "<p class=\"note\">{}</p><table class=\"cards\">\n{}</table>\n",
        verdict.scale,
        String::from_iter(cards.iter().map(line))
    )
}

/// The cards' faces, the strongest first.
fn gallery(verdict: &Verdict, pictures: &BTreeMap<usize, Picture>) -> String {
    let rank = |index: usize| verdict.strength.iter().position(|card| card.index == index);
    let mut cards = Vec::from_iter(pictures.iter().map(|(&index, it)| (rank(index), it)));
    cards.sort_by_key(|&(rank, _)| rank);
    let card = |&(rank, picture): &(Option<usize>, &Picture)| {
        let strength = rank.map(|rank| amount(&verdict.strength[rank]));
        let strength = strength.map_or(String::new(), |it| format!("<b>{it}</b> "));
        let name = text(&picture.name);
        format!(
            "<figure><img src=\"{}\" alt=\"{name}\"><figcaption>{strength}{name}</figcaption></figure>\n",
            picture.source
        )
    };
    match String::from_iter(cards.iter().map(card)) {
        images if images.is_empty() => images,
        images => format!("<div class=\"gallery\">\n{images}</div>"),
    }
}

fn row(name: &str, note: &str, bar: &str, value: &str, interval: &str) -> String {
    format!(
        "<tr><th>{} <small>{}</small></th><td>{bar}</td><td>{value} <small>{interval}</small></td></tr>\n",
        text(name),
        text(note)
    )
}

impl Findings<'_> {
    fn details(&self, is_open: bool) -> String {
        let open = if is_open { " open" } else { "" };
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
            "<details class=\"match\"{open}>\n<summary>{}</summary><p class=\"note\">{}</p>\n<div class=\"verdict\">{verdict}</div>\n\
             <h3>Who wins</h3><table>\n{endings}</table><p class=\"note\">{}</p>\n\
             <h3>How long a game takes</h3>{}<p class=\"note\">{}</p>\n{lists}</details>\n",
            text(&self.title()),
            self.method(),
            self.first_player(),
            histogram(&self.figures.length),
            self.length(),
        )
    }
}
