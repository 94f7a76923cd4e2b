//! What the games of one pairing allow us to say, and a second opinion on it from the `search` bot.

use serde::Serialize;

use super::{Estimate, Figures, tally};
use crate::play::bots::Skill;
use crate::play::pairing::Pairing;
use crate::progress::Progress;

/// A deck is stronger if its share of the decided games is surely this far above a fair one,
const EDGE: f64 = 0.05;
/// and much stronger if it is this far above.
const GULF: f64 = 0.2;
/// A match is even if every share is surely this near to a fair one.
const EVEN: f64 = 0.12;
/// `search` plays this many games at a time, until its opinion is clear.
const BATCH: u64 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Call {
    MuchStronger,
    Stronger,
    Even,
    /// The games are too few to tell a small edge from none.
    TooClose,
    /// `search` does not find what the other bot found.
    HangsOnSkill,
    #[default]
    NoWinner,
}

#[derive(Debug, Default, Serialize)]
pub struct Judgement {
    pub verdict: Call,
    /// The player who won most often.
    pub leader: usize,
    /// The leader's share of the decided games, in an interval that allows for all the pairings.
    #[serde(skip)]
    pub lead: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<Sample>,
}

/// The games that `search` played.
#[derive(Debug, Serialize)]
pub struct Sample {
    pub games: u64,
    pub wins: Vec<u64>,
}

impl Judgement {
    /// The judgement of one of so many `pairings`.
    pub(super) fn new(figures: &Figures, pairings: usize) -> Self {
        let (wins, decided) = (&figures.tally.wins, figures.decided());
        let most = wins.iter().max().filter(|_| decided > 0);
        let Some(leader) = wins.iter().position(|wins| Some(wins) == most) else {
            return Self::default();
        };
        // With two players, one share gives the other.
        let intervals = pairings * if wins.len() > 2 { wins.len() } else { 1 };
        let share = |&wins: &u64| Estimate::share_among(wins as f64, decided, intervals);
        let shares: Vec<Estimate> = wins.iter().map(share).collect();
        let (lead, fair) = (shares[leader], 1.0 / wins.len() as f64);
        let is_alone = shares.iter().filter(|it| it.high >= lead.low).count() == 1;
        let is_near = |it: &Estimate| it.low > fair - EVEN && it.high < fair + EVEN;
        let verdict = match lead.low - fair {
            edge if is_alone && edge > GULF => Call::MuchStronger,
            edge if is_alone && edge > EDGE => Call::Stronger,
            _ if shares.iter().all(is_near) => Call::Even,
            _ => Call::TooClose,
        };
        Self {
            verdict,
            leader,
            lead: Some(lead),
            search: None,
        }
    }

    pub fn names_a_winner(&self) -> bool {
        matches!(self.verdict, Call::Stronger | Call::MuchStronger)
    }

    /// Lets `search` play up to so many games, and takes the verdict back if it disagrees.
    pub fn confirm(&mut self, pairing: &Pairing, seed: u64, most: u64, progress: &dyn Progress) {
        let fair = 1.0 / pairing.seats.len() as f64;
        let mut sample = Sample {
            games: 0,
            wins: vec![0; pairing.seats.len()],
        };
        let mut agrees = true;
        while sample.games + BATCH <= most && !progress.is_cancelled() {
            let games = sample.games..sample.games + BATCH;
            let batch = tally(pairing, Skill::Search, seed, games, &());
            sample.games += BATCH;
            for (sum, wins) in sample.wins.iter_mut().zip(batch.wins) {
                *sum += wins;
            }
            let decided: u64 = sample.wins.iter().sum();
            let share = |&wins: &u64| Estimate::share(wins, decided);
            let (lead, shares) = (
                share(&sample.wins[self.leader]),
                sample.wins.iter().map(share),
            );
            let is_clear;
            (agrees, is_clear) = if self.names_a_winner() {
                let is_clear = lead.low > fair || lead.high < fair;
                (decided == 0 || lead.value > fair + EDGE, is_clear)
            } else {
                // One deck must not win nearly every game.
                let is_lopsided = shares.clone().any(|it| it.low > fair + GULF);
                (
                    !is_lopsided,
                    is_lopsided || shares.clone().all(|it| it.value < 0.8),
                )
            };
            if is_clear || decided == 0 {
                break;
            }
        }
        if !agrees {
            self.verdict = Call::HangsOnSkill;
        }
        self.search = Some(sample).filter(|sample| sample.games > 0);
    }
}
