//! A verdict in words, for the terminal and for a web page.

mod charts;
mod notes;
mod page;
mod sentences;
mod text;

pub use self::notes::notes;
pub use self::page::{Picture, html};
use super::simulate::{Estimate, Figures, Reason, Useless};
use super::verdict::Strength;
use crate::diagnostic::words::{counted, grouped, listed};

/// One pairing, put into words once for both.
pub struct Findings<'a> {
    figures: &'a Figures,
    /// What to call each player.
    players: Vec<String>,
}

const TOO_LONG: &str =
    "The powers were not studied here: that takes too long with so many cards or such long games.";

/// A heading, and the lines under it.
type List = (&'static str, Vec<String>);

/// "52.3%".
fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// "+4.1", in percentage points.
fn points(difference: f64) -> String {
    // Adding zero turns -0.0 into 0.0.
    format!("{:+.1}", (difference * 1000.0).round() / 10.0 + 0.0)
}

/// "7.5", or "over 340".
pub fn amount(card: &Strength) -> String {
    match card.value {
        value if card.unbeaten => format!("over {value:.0}"),
        value if value.abs() >= 20.0 => format!("{value:.0}"),
        value => format!("{value:.1}"),
    }
}

fn range(estimate: Estimate, words: fn(f64) -> String) -> String {
    format!("{} to {}", words(estimate.low), words(estimate.high))
}

impl<'a> Findings<'a> {
    pub fn new(figures: &'a Figures) -> Self {
        let Figures { decks, bots, .. } = figures;
        let with_bot = |player: usize| match bots.iter().any(|&bot| bot != bots[0]) {
            true => format!("{} ({})", decks[player], bots[player].name()),
            false => decks[player].clone(),
        };
        let names: Vec<String> = (0..decks.len()).map(with_bot).collect();
        let unique = |(player, name): (usize, &String)| match names
            .iter()
            .filter(|&other| other == name)
            .count()
        {
            1 => name.clone(),
            _ => format!("{name} (seat {})", player + 1),
        };
        Self {
            figures,
            players: names.iter().enumerate().map(unique).collect(),
        }
    }

    fn title(&self) -> String {
        self.players.join(" against ")
    }

    /// "1,000 single games, planner bots, seed 0".
    fn method(&self) -> String {
        let Figures {
            games,
            bots,
            seed,
            mode,
            ..
        } = self.figures;
        let mode = mode.map_or(String::new(), |mode| format!("{} ", mode.name()));
        let mut bots: Vec<&str> = bots.iter().map(|bot| bot.name()).collect();
        bots.dedup();
        format!(
            "{}, {} bots, seed {seed}",
            counted(*games, &format!("{mode}game")),
            listed(bots, "and")
        )
    }

    /// Each way in which games ended, how many did, and their share.
    fn endings(&self) -> Vec<(String, u64, Estimate)> {
        let Figures { tally, games, .. } = self.figures;
        let wins = self.players.iter().cloned().zip(tally.wins.iter().copied());
        let others = [
            ("Ties".to_owned(), tally.ties),
            ("Cut off".to_owned(), tally.cutoffs),
        ];
        wins.chain(others)
            .map(|(name, count)| (name, count, Estimate::share(count, *games)))
            .collect()
    }

    fn first_player(&self) -> String {
        let first = self.figures.first_player;
        match self.figures.decided() {
            0 => "No game was decided, so going first cannot be judged.".to_owned(),
            _ => format!(
                "Whoever went first won {} of the decided games ({}).",
                percent(first.value),
                range(first, percent)
            ),
        }
    }

    fn length(&self) -> String {
        let length = &self.figures.length;
        let (shortest, longest) = (grouped(length.shortest), grouped(length.longest));
        format!(
            "A game took {} {}{} on average ({shortest} to {longest}).",
            length.mean,
            length.unit,
            if length.mean == 1.0 { "" } else { "s" }
        )
    }

    /// What there is to say about single cards and powers.
    fn lists(&self) -> Vec<List> {
        let Figures { study, endless, .. } = self.figures;
        let judged = |verdict: Reason| {
            let powers = study
                .useless
                .iter()
                .filter(|useless| useless.verdict == verdict);
            let line = |useless: &Useless| match useless.forced {
                Some(gain) => {
                    let (change, range) = (points(gain.value), range(gain, points));
                    format!(
                        "{} (using it once a game anyway moves the win rate by {change} points, {range})",
                        useless.power
                    )
                }
                None => useless.power.clone(),
            };
            powers.map(line).collect()
        };
        let lists = [
            (
                "Powers that set each other off without end",
                endless.clone(),
            ),
            (
                "Not studied",
                Vec::from_iter(study.too_long.then(|| TOO_LONG.to_owned())),
            ),
            (
                "Cards that nothing in the other decks can harm",
                study.unharmable.clone(),
            ),
            (
                "Powers that were never worth using, as the planner sees it",
                judged(Reason::NeverWorthUsing),
            ),
            (
                "Powers that the planner hardly ever chose; more games would show if it was right",
                judged(Reason::NeverChosen),
            ),
            (
                "Powers that never could be used",
                judged(Reason::NeverUsable),
            ),
            (
                "Automatic abilities that never went off",
                judged(Reason::NeverTriggered),
            ),
            (
                "Powers that were not simulated, because they have only a text",
                study.unsimulated.clone(),
            ),
        ];
        lists
            .into_iter()
            .filter(|(_, lines)| !lines.is_empty())
            .collect()
    }
}
