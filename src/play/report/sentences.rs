//! The first few sentences about a pairing, which claim only what the intervals support.

use super::{Findings, percent, range};
use crate::diagnostic::words::{counted, listed};
use crate::play::simulate::{Call, Estimate, Figures};

/// The share of games from which ties spoil an evening.
pub(super) const MANY_TIES: f64 = 0.2;

/// An edge from going first that is too small to speak of.
const SMALL: f64 = 0.03;

impl Findings<'_> {
    pub(super) fn verdict(&self) -> Vec<String> {
        [
            self.ties(),
            Some(self.balance()),
            self.spoiler(),
            self.first_move(),
            self.unfinished(),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn ties(&self) -> Option<String> {
        let (ties, games) = (self.figures.tally.ties, self.figures.games);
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

    /// Which deck is the stronger, and which bot found it so.
    pub fn balance(&self) -> String {
        let Figures {
            judgement,
            bots,
            mirror,
            ..
        } = self.figures;
        let Some(lead) = judgement.lead else {
            return "Nobody won a single game.".to_owned();
        };
        let name = &self.players[judgement.leader];
        let same_bots = bots.iter().all(|&bot| bot == bots[0]);
        let with = match same_bots {
            true => format!(" with the {} bot", bots[0].name()),
            false => String::new(),
        };
        let (value, likely) = (percent(lead.value), range(lead, percent));
        let won = format!("won {value} of the decided games{with} (likely {likely})");
        match (judgement.verdict, &judgement.search) {
            _ if *mirror && same_bots => {
                "Every player has the same cards and the same bot, so any gap between them is luck."
                    .to_owned()
            }
            (Call::HangsOnSkill, Some(search)) => format!(
                "This match hangs on skill: {name} {won}, but {} of {} with the search bot.",
                search.wins[judgement.leader],
                search.wins.iter().sum::<u64>()
            ),
            // Among three, a weak deck can win because the others wear each other down.
            _ if judgement.names_a_winner() && bots.len() > 2 => {
                format!("{name} wins most often: it {won}.")
            }
            _ if judgement.names_a_winner() && !same_bots => {
                format!("{name} comes out ahead: it {won}.")
            }
            (Call::MuchStronger, _) => format!("{name} is much stronger: it {won}."),
            (Call::Stronger, _) => format!("{name} is stronger: it {won}."),
            (Call::Even, _) => format!("It is an even match: {name} {won}."),
            _ => format!("No deck is clearly stronger: {name} {won}."),
        }
    }

    fn first_move(&self) -> Option<String> {
        let (first, fair) = (self.figures.first_player, 1.0 / self.players.len() as f64);
        let effect = match (first.low > fair + SMALL, first.high < fair - SMALL) {
            (true, _) => "helps",
            (_, true) => "hurts",
            _ => return None,
        };
        Some(format!(
            "Going first {effect}: the first player won {} of the decided games.",
            percent(first.value)
        ))
    }

    fn unfinished(&self) -> Option<String> {
        let (cutoffs, endless) = (self.figures.tally.cutoffs, &self.figures.endless);
        let games = format!("{} had to be cut off", counted(cutoffs, "game"));
        match (cutoffs, endless.as_slice()) {
            (0, _) => None,
            (_, []) => Some(format!("{games}, because nobody finished.")),
            _ => Some(format!(
                "{games}; these powers go off without end: {}.",
                listed(endless, "and")
            )),
        }
    }
}
