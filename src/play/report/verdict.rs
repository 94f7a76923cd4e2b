//! The first few sentences, which claim only what the intervals support.

use super::{Findings, percent, points, range};
use crate::diagnostic::words::{counted, listed};
use crate::play::simulate::{Estimate, Figures};

/// Decks count as evenly matched if every interval lies this near to a fair share.
const EVEN: f64 = 0.075;
/// The share of games from which ties spoil an evening.
const MANY_TIES: f64 = 0.2;

impl Findings<'_> {
    pub(super) fn verdict(&self) -> Vec<String> {
        [
            self.ties(),
            Some(self.balance()),
            self.spoiler(),
            self.first_move(),
            self.best_card(),
            self.unfinished(),
            self.unharmable(),
            self.blind_spots(),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn ties(&self) -> Option<String> {
        let Figures { ties, games, .. } = *self.figures;
        let share = Estimate::share(ties, games);
        let how_many = match share.low {
            _ if ties == games => return Some("Every game ended in a tie.".to_owned()),
            low if low > 0.5 => "Most",
            low if low > MANY_TIES => "Many",
            _ => return None,
        };
        let (value, likely) = (percent(share.value), range(share, percent));
        Some(format!(
            "{how_many} games ended in a tie: {value} (likely {likely})."
        ))
    }

    /// The card that most keeps games from being won. Its worth is low, since ties are no wins.
    fn spoiler(&self) -> Option<String> {
        let cards = self.figures.study.worth.iter();
        let worst = cards
            .filter(|card| card.stalemates.low > MANY_TIES)
            .max_by(|a, b| a.stalemates.value.total_cmp(&b.stalemates.value))?;
        Some(format!(
            "{} keeps games from being won: with an average card in its place, another {} of them have a winner.",
            worst.card,
            percent(worst.stalemates.value)
        ))
    }

    fn balance(&self) -> String {
        let Figures {
            decided_rates: rates,
            bots,
            mirror,
            ..
        } = self.figures;
        let Some((leader, &best)) = rates
            .iter()
            .enumerate()
            .rev()
            .max_by(|a, b| a.1.value.total_cmp(&b.1.value))
            .filter(|_| self.figures.decided() > 0)
        else {
            return "Nobody won a single game.".to_owned();
        };
        let (name, fair) = (&self.players[leader], 1.0 / rates.len() as f64);
        let won = format!(
            "won {} of the decided games (likely {})",
            percent(best.value),
            range(best, percent)
        );
        let same_bots = bots.iter().all(|&bot| bot == bots[0]);
        let ahead = rates
            .iter()
            .enumerate()
            .all(|(player, rate)| player == leader || rate.high < best.low);
        let behind = rates
            .iter()
            .zip(&self.players)
            .filter(|(rate, _)| rate.high < fair && rate.high < best.low);
        let behind: Vec<&String> = behind.map(|(_, name)| name).collect();
        match (ahead, same_bots) {
            (_, true) if *mirror => {
                "Every player has the same cards and the same bot, so any gap between them is luck."
                    .to_owned()
            }
            // Among three, a weak deck can win because the others wear each other down.
            (true, _) if rates.len() > 2 => format!("{name} wins most often: it {won}."),
            (true, true) if best.low > fair + 0.15 => format!("{name} is much stronger: it {won}."),
            (true, true) => format!("{name} is stronger: it {won}."),
            (true, false) => format!("{name} comes out ahead: it {won}."),
            (false, _) if !behind.is_empty() => format!(
                "No deck is clearly ahead, but {} fell behind. {name} {won}.",
                listed(behind, "and")
            ),
            (false, _)
                if rates
                    .iter()
                    .all(|rate| rate.low > fair - EVEN && rate.high < fair + EVEN) =>
            {
                format!("It is an even match, as far as these games can tell: {name} {won}.")
            }
            (false, _) => {
                format!("It is too close to call from so few decided games: {name} {won}.")
            }
        }
    }

    fn first_move(&self) -> Option<String> {
        let (first, fair) = (self.figures.first_player, 1.0 / self.players.len() as f64);
        let effect = match (first.low > fair, first.high < fair) {
            (true, _) => "helps",
            (_, true) => "hurts",
            _ => return None,
        };
        Some(format!(
            "Going first {effect}: the first player won {} of the decided games.",
            percent(first.value)
        ))
    }

    fn best_card(&self) -> Option<String> {
        let (best, others) = self
            .figures
            .study
            .worth
            .split_first()
            .filter(|(best, _)| best.gain.low > 0.0)?;
        let worth = format!(
            "{} points of win rate to {} (likely {})",
            points(best.gain.value),
            self.figures.decks[best.player],
            range(best.gain, points)
        );
        Some(
            match others.iter().all(|other| other.gain.high < best.gain.low) {
                true => format!("{} is worth more than any other card: {worth}.", best.card),
                false => format!(
                    "{} is among the cards that matter most: it is worth {worth}.",
                    best.card
                ),
            },
        )
    }

    fn unfinished(&self) -> Option<String> {
        let Figures {
            cutoffs, endless, ..
        } = self.figures;
        let games = format!("{} had to be cut off", counted(*cutoffs, "game"));
        match (cutoffs, endless.as_slice()) {
            (0, _) => None,
            (_, []) => Some(format!("{games}, because nobody finished.")),
            _ => Some(format!(
                "{games}; these powers go off without end: {}.",
                listed(endless, "and")
            )),
        }
    }

    fn unharmable(&self) -> Option<String> {
        let cards = &self.figures.study.unharmable;
        (!cards.is_empty()).then(|| format!("No enemy card can harm {}.", listed(cards, "or")))
    }

    fn blind_spots(&self) -> Option<String> {
        let powers = self.figures.study.unsimulated.len() as u64;
        (powers > 0).then(|| {
            format!(
                "These figures leave out {} that only people can play.",
                counted(powers, "power")
            )
        })
    }
}
