//! What the games of one pairing came to. This is the shape of `--format json`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Estimate, Judgement, Played, Study};
use crate::play::bots::Skill;
use crate::play::duel::Mode;
use crate::play::engine::Outcome;
use crate::play::pairing::Pairing;

/// Counts, as the games come in.
#[derive(Debug, Default, Serialize)]
pub struct Tally {
    /// By seat.
    pub wins: Vec<u64>,
    pub ties: u64,
    pub cutoffs: u64,
    #[serde(skip)]
    first_wins: u64,
    #[serde(skip)]
    lengths: BTreeMap<u64, u64>,
    #[serde(skip)]
    unit: &'static str,
    #[serde(skip)]
    endless: BTreeSet<String>,
}

impl Tally {
    pub(super) fn new(players: usize, unit: &'static str) -> Self {
        Self {
            wins: vec![0; players],
            unit,
            ..Self::default()
        }
    }

    pub fn games(&self) -> u64 {
        self.wins.iter().sum::<u64>() + self.ties + self.cutoffs
    }

    /// A seat's wins, with an equal share of the games that nobody won.
    pub fn points(&self, seat: usize) -> f64 {
        let shared = (self.ties + self.cutoffs) as f64 / self.wins.len().max(1) as f64;
        self.wins
            .get(seat)
            .map_or(0.0, |&wins| wins as f64 + shared)
    }

    pub(super) fn add(&mut self, game: Played) {
        match game.outcome {
            Outcome::Win(winner) => {
                self.wins[winner] += 1;
                self.first_wins += u64::from(winner == game.first);
            }
            Outcome::Tie => self.ties += 1,
            Outcome::Cutoff => self.cutoffs += 1,
        }
        *self.lengths.entry(game.length).or_default() += 1;
        self.endless.extend(game.endless);
    }
}

#[derive(Debug, Serialize)]
pub struct Figures {
    pub decks: Vec<String>,
    pub bots: Vec<Skill>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    pub seed: u64,
    pub games: u64,
    #[serde(flatten)]
    pub tally: Tally,
    /// Each player's share of all games.
    pub win_rates: Vec<Estimate>,
    /// Each player's share of the games that someone won.
    pub decided_rates: Vec<Estimate>,
    /// The share of those that went to whoever went first.
    pub first_player: Estimate,
    pub length: Length,
    /// The powers that set each other off without end.
    pub endless: Vec<String>,
    #[serde(flatten)]
    pub study: Study,
    #[serde(flatten)]
    pub judgement: Judgement,
    /// All play with the same deck.
    #[serde(skip)]
    pub mirror: bool,
}

#[derive(Debug, Serialize)]
pub struct Length {
    pub unit: &'static str,
    pub mean: f64,
    pub median: u64,
    pub shortest: u64,
    pub longest: u64,
    /// How many games had each length.
    #[serde(skip)]
    pub counts: BTreeMap<u64, u64>,
}

impl Figures {
    pub(super) fn new(pairing: &Pairing, seed: u64, bots: Vec<Skill>, tally: Tally) -> Self {
        let (wins, lengths) = (&tally.wins, &tally.lengths);
        let (decided, games) = (wins.iter().sum(), tally.games());
        let shares = |of: u64| wins.iter().map(|&wins| Estimate::share(wins, of)).collect();
        let total: f64 = lengths
            .iter()
            .map(|(&length, &count)| length as f64 * count as f64)
            .sum();
        let mut length = Length {
            unit: tally.unit,
            mean: (total / games.max(1) as f64 * 10.0).round() / 10.0,
            median: 0,
            shortest: lengths.keys().next().copied().unwrap_or(0),
            longest: lengths.keys().next_back().copied().unwrap_or(0),
            counts: lengths.clone(),
        };
        length.median = length.quantile(0.5);
        Self {
            decks: pairing.seats.iter().map(|seat| seat.name.clone()).collect(),
            bots,
            mode: None,
            seed,
            games,
            win_rates: shares(games),
            decided_rates: shares(decided),
            first_player: Estimate::share(tally.first_wins, decided),
            length,
            endless: tally.endless.iter().cloned().collect(),
            tally,
            study: Study::default(),
            judgement: Judgement::default(),
            mirror: pairing
                .seats
                .windows(2)
                .all(|pair| pair[0].deck == pair[1].deck),
        }
    }

    pub fn decided(&self) -> u64 {
        self.tally.wins.iter().sum()
    }
}

impl Length {
    /// The least length that at least this share of the games did not exceed.
    pub fn quantile(&self, share: f64) -> u64 {
        let wanted = self.counts.values().sum::<u64>() as f64 * share;
        let mut games = 0;
        let reaches = |&(_, &count): &(&u64, &u64)| {
            games += count;
            games as f64 >= wanted
        };
        self.counts
            .iter()
            .find(reaches)
            .map_or(0, |(&length, _)| length)
    }
}
