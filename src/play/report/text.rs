//! A verdict in few enough lines for one screen of a terminal.

use super::{Findings, amount, percent, range};
use crate::diagnostic::table;
use crate::diagnostic::words::{counted, grouped, listed, strip_controls};
use crate::play::simulate::Call;
use crate::play::verdict::{Rank, Spoiler, Strength, Verdict};

const WIDTH: usize = 80;
/// The most cards that are named as the strongest, and as spoilers.
const STRONGEST: usize = 4;
const SPOILERS: usize = 3;
/// The characters in the bar of a deck that always wins.
const BAR: f64 = 20.0;

impl Verdict {
    /// One sentence on how fair the games are.
    pub fn headline(&self) -> String {
        if let [only] = self.matches.as_slice() {
            return only.text.clone();
        }
        let named = |is: fn(&&Rank) -> bool| {
            let decks = Vec::from_iter(self.ranking.iter().filter(is).map(|rank| &rank.deck));
            let verb = if decks.len() == 1 { "is" } else { "are" };
            (!decks.is_empty()).then(|| format!("{} {verb}", listed(decks, "and")))
        };
        let strong = named(|it| !it.is_fair() && it.win_rate.low > 0.55);
        let weak = named(|it| !it.is_fair() && it.win_rate.high < 0.45);
        let calls = || self.matches.iter().map(|meeting| meeting.verdict);
        let lopsided = calls().filter(|&call| call == Call::MuchStronger).count() as u64;
        let finding = match (strong, weak) {
            _ if calls().all(|call| call == Call::NoWinner) => "nobody won a single game".into(),
            (Some(strong), Some(weak)) => format!("{strong} too strong, and {weak} too weak"),
            (Some(strong), None) => format!("{strong} too strong"),
            (None, Some(weak)) => format!("{weak} too weak"),
            _ if !self.ranking.iter().all(Rank::is_fair) => "no deck is clearly unfair".into(),
            _ if lopsided == 0 => "the decks are evenly matched".into(),
            _ => format!(
                "the decks are even overall, with {} lopsided",
                counted(lopsided, "pair")
            ),
        };
        format!("With the {} bot, {finding}.", self.bot.name())
    }

    /// The spoilers, and then the notes, as sentences.
    pub fn warnings(&self) -> Vec<String> {
        let spoilers = self.spoilers.iter().map(Spoiler::sentence);
        spoilers.chain(self.notes.iter().cloned()).collect()
    }

    /// One line for each deck, the best first.
    pub fn ranking_lines(&self) -> Vec<String> {
        let row = |rank: &Rank| {
            let (rate, whole) = (rank.win_rate, |share: f64| format!("{:.0}%", share * 100.0));
            vec![
                table::cell(&rank.deck),
                whole(rate.value),
                format!("({})", range(rate, whole)),
                "#".repeat((rate.value * BAR).round() as usize),
            ]
        };
        table::lines(&Vec::from_iter(self.ranking.iter().map(row)), &[0, 2, 3])
    }

    /// All that `simulate` says.
    pub fn text(&self) -> String {
        let mut lines = match self.pairings.as_slice() {
            [only] => Findings::new(only).lines(),
            pairings => {
                let games = pairings.first().map_or(0, |first| first.games);
                let heading = format!(
                    "Games won, in {} of {} each",
                    counted(pairings.len() as u64, "pairing"),
                    counted(games, "game")
                );
                [
                    vec![self.headline(), String::new(), heading],
                    self.ranking_lines(),
                ]
                .concat()
            }
        };
        if !self.strength.is_empty() {
            lines.extend([
                String::new(),
                format!("The strongest cards, in {}", self.unit),
            ]);
            let row = |card: &Strength| {
                let interval = format!("({:.1} to {:.1})", card.low, card.high);
                vec![
                    table::cell(&card.card),
                    table::cell(&card.deck),
                    amount(card),
                    interval,
                ]
            };
            let rows = Vec::from_iter(self.strength.iter().take(STRONGEST).map(row));
            lines.extend(table::lines(&rows, &[0, 1, 3]));
        }
        let spoilers = self.spoilers.iter().take(SPOILERS).map(Spoiler::sentence);
        let warnings = Vec::from_iter(spoilers.chain(self.notes.iter().cloned()));
        lines.extend((!warnings.is_empty()).then(String::new));
        lines.extend(warnings);
        let wrapped = |line: &String| match line.starts_with(' ') {
            true => format!("{}\n", strip_controls(line)),
            false => textwrap::fill(&strip_controls(line), WIDTH) + "\n",
        };
        lines.iter().map(wrapped).collect()
    }
}

impl Spoiler {
    pub fn sentence(&self) -> String {
        format!("{} ({}) {}.", self.card, self.deck, self.reason)
    }
}

impl Findings<'_> {
    fn lines(&self) -> Vec<String> {
        let mut lines = self.verdict();
        lines.extend([
            String::new(),
            format!("{}: {}", self.title(), self.method()),
        ]);
        let (endings, players) = (self.endings().into_iter().enumerate(), self.players.len());
        let rows = endings.filter(|(at, ending)| *at < players || ending.1 > 0);
        let rows = rows.map(|(_, (name, count, share))| {
            let interval = format!("({})", range(share, percent));
            vec![
                table::cell(&name),
                grouped(count),
                percent(share.value),
                interval,
            ]
        });
        lines.extend(table::lines(&Vec::from_iter(rows), &[0, 3]));
        lines.push(format!("  {}", self.length()));
        lines
    }
}
