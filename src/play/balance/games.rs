//! Plays the search's games, counts them, and keeps their results.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{BOTS, ByBot, Problem, Proposal};
use crate::play::engine::stream;
use crate::play::pairing::{Pairing, Setup};
use crate::play::{Rank, Tally, ranking, tally};
use crate::progress::Progress;

/// The quick bot's games for one proposal, in hundredths of the budget. They are not counted.
const QUICK: u64 = 4;

/// By pairing, and by the changes that bear on it.
pub type Results = BTreeMap<(usize, Proposal), Score>;

/// The first deck's points in so many games.
#[derive(Clone, Copy, Default)]
pub struct Score {
    points: f64,
    games: u64,
}

impl Score {
    fn add(&mut self, tally: &Tally) {
        self.points += tally.points(0);
        self.games += tally.games();
    }

    /// The log-odds, and their variance. Half a game more on each side keeps both finite.
    pub fn log_odds(self) -> (f64, f64) {
        let (won, lost) = (self.points + 0.5, self.games as f64 - self.points + 0.5);
        ((won / lost).ln(), 1.0 / won + 1.0 / lost)
    }

    /// How many standard errors it is from an even score.
    pub fn surprise(self) -> f64 {
        (2.0 * self.points - self.games as f64).abs() / (self.games.max(1) as f64).sqrt()
    }
}

pub struct Games<'a> {
    problem: &'a Problem,
    seed: u64,
    progress: &'a dyn Progress,
    pub budget: u64,
    pub spent: u64,
    pub results: ByBot<Results>,
    /// How many sets of fresh seeds have been used.
    fresh: u64,
}

impl<'a> Games<'a> {
    pub fn new(problem: &'a Problem, seed: u64, budget: u64, progress: &'a dyn Progress) -> Self {
        Self {
            problem,
            seed,
            progress,
            budget,
            spent: 0,
            results: Default::default(),
            fresh: 0,
        }
    }

    /// A pairing's part of so many hundredths of the budget. It is even, so that both start as often.
    pub fn each(&self, percent: u64) -> u64 {
        (self.budget * percent / 200 / self.problem.pairs.len() as u64).max(1) * 2
    }

    /// Whether so many more games in every pairing are within the budget.
    pub fn can_play(&self, each: u64) -> bool {
        self.spent + each * self.problem.pairs.len() as u64 <= self.budget
            && !self.progress.is_cancelled()
    }

    /// Plays each pairing until it has had so many games under this proposal. All proposals share
    /// their seeds, and a pairing that none of the changes bears on is not played again.
    pub fn try_out(&mut self, proposal: &[usize], pairings: &[Pairing], each: u64) {
        for (pair, pairing) in pairings.iter().enumerate() {
            let key = (pair, self.problem.within(proposal, pair));
            let done = self.results[0].get(&key).map_or(0, |score| score.games);
            if done < each {
                let seed = stream(self.seed, pair as u64);
                let tally = self.play("Trying changes", pairing, seed, done..each);
                self.keep(key, pairing, &tally);
            }
        }
    }

    /// Plays every pairing on seeds that have not been used.
    pub fn afresh(
        &mut self,
        doing: &str,
        (proposal, pairings): (&[usize], &[Pairing]),
        each: u64,
    ) -> Vec<Tally> {
        self.fresh += 1;
        let seed = stream(!self.seed, self.fresh);
        let play = |(pair, pairing)| {
            let tally = self.play(doing, pairing, stream(seed, pair as u64), 0..each);
            let key = (pair, self.problem.within(proposal, pair));
            self.keep(key, pairing, &tally);
            tally
        };
        pairings.iter().enumerate().map(play).collect()
    }

    /// Adds games of a changed deck against itself as it was. That match is even unless the change
    /// matters, so it shows the change's worth even in a deck that wins or loses all else.
    pub fn mirror(&mut self, pairings: [&Pairing; 2], seat: usize, score: &mut Score, games: u64) {
        let [changed, printed] = pairings;
        let mut mirror = changed.clone();
        if let (Setup::Duel(new), Setup::Duel(old)) = (&mut mirror.setup, &printed.setup) {
            new.decks = vec![new.decks[seat].clone(), old.decks[seat].clone()];
            let seed = stream(!self.seed, 0);
            let games = score.games..score.games + games;
            score.add(&self.play("Trying powers", &mirror, seed, games));
        }
    }

    /// Keeps a result. The first time, the quick bot plays the pairing too.
    fn keep(&mut self, key: (usize, Proposal), pairing: &Pairing, result: &Tally) {
        if !self.results[1].contains_key(&key) && !self.progress.is_cancelled() {
            let (seed, games) = (stream(self.seed, key.0 as u64), 0..self.each(QUICK));
            let quick = tally(pairing, BOTS[1], seed, games, &());
            self.results[1].entry(key.clone()).or_default().add(&quick);
        }
        self.results[0].entry(key).or_default().add(result);
    }

    fn play(&mut self, doing: &str, pairing: &Pairing, seed: u64, games: Range<u64>) -> Tally {
        let total = self.budget.max(self.spent + games.end - games.start);
        self.progress
            .stage(doing, self.spent as usize, total as usize);
        self.spent += games.end - games.start;
        tally(pairing, BOTS[0], seed, games, self.progress)
    }
}

/// The ranking from one or more tallies of each pairing, given pairing by pairing and then again.
pub fn ranked(pairings: &[Pairing], tallies: &[Tally]) -> Vec<Rank> {
    ranking(&Vec::from_iter(pairings.iter().cycle().zip(tallies)))
}
