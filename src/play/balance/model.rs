//! Predicts a pairing's result after any changes, from the games that have been played.
//!
//! It is a ridge regression of the log-odds. Beside the [features](super::features), each deck,
//! pairing and change has a term of its own, which takes up what the printed numbers do not explain.

use rustc_hash::FxHashMap;

use super::features::{FEATURES, features, priors};
use super::games::{Results, Score};
use super::{ByBot, Candidate, Problem, Sort, Stats};

/// A bot that never varies its play makes more of the same edge.
const STEEPNESS: ByBot<f64> = [1.0, 1.6];
/// The variance of the log-odds that no term explains.
const MISFIT: f64 = 0.04;
/// Beyond these log-odds, which are about 97%, games no longer show how large an edge is.
const ROUT: f64 = 3.5;
/// Passes over the results in one fit.
const SWEEPS: usize = 150;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Term {
    Feature(usize),
    /// What the probes of powers found.
    Probe,
    Deck(usize),
    Pair(usize),
    /// A number, turned up or down.
    Knob(usize, bool),
    /// A candidate in one pairing.
    Meeting(usize, usize),
}

pub struct Model<'a> {
    pub problem: &'a Problem,
    /// For each change of a power, the log-odds of its deck against the same deck without it.
    pub probes: Vec<f64>,
    /// For each candidate, the share of the rival cards between which and its card it ends all damage.
    pub stalls: Vec<f64>,
    results: ByBot<Results>,
    /// How far each weight is from its prior.
    fitted: ByBot<FxHashMap<Term, f64>>,
}

impl<'a> Model<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let expected = |candidate: &Candidate| match candidate.sort {
            Sort::Power { helps: Some(helps) } => {
                f64::from(candidate.steps.abs()) * if helps { 0.03 } else { -0.03 }
            }
            _ => 0.0,
        };
        Self {
            problem,
            probes: problem.candidates.iter().map(expected).collect(),
            stalls: problem
                .candidates
                .iter()
                .map(|it| stalls(problem, it))
                .collect(),
            results: Default::default(),
            fitted: Default::default(),
        }
    }

    /// Whether a candidate makes its card or its deck weaker.
    pub fn cuts(&self, candidate: usize) -> bool {
        match self.problem.candidates[candidate].sort {
            Sort::Power { .. } => self.probes[candidate] < 0.0,
            _ => self.problem.candidates[candidate].steps < 0,
        }
    }

    /// The log-odds of a pairing's first deck after these changes.
    pub fn predict(&self, proposal: &[usize], pair: usize) -> ByBot<f64> {
        let terms = self.terms(proposal, pair);
        let key = (pair, self.problem.within(proposal, pair));
        std::array::from_fn(|bot| {
            let fitted = STEEPNESS[bot] * self.sum(bot, &terms);
            // Changes do not simply add up, so a pairing that has been played speaks for itself.
            self.results[bot].get(&key).map_or(fitted, |score| {
                let (seen, variance) = score.log_odds();
                match seen.abs() > ROUT && fitted / seen > 1.0 {
                    true => fitted,
                    false => fitted + (seen - fitted) * MISFIT / (MISFIT + variance),
                }
            })
        })
    }

    pub fn fit(&mut self, results: &ByBot<Results>) {
        for (bot, results) in results.iter().enumerate() {
            self.fit_bot(bot, results);
        }
        self.results.clone_from(results);
    }

    /// Coordinate ascent on the dual problem, which needs no matrix.
    fn fit_bot(&mut self, bot: usize, results: &Results) {
        self.fitted[bot].clear();
        let sample = |((pair, proposal), score): (&(usize, Vec<usize>), &Score)| {
            let ((log_odds, variance), scale) = (score.log_odds(), STEEPNESS[bot]);
            let seen = (log_odds / scale, variance / scale.powi(2));
            (self.terms(proposal, *pair), seen, 0.0)
        };
        let mut samples = Vec::from_iter(results.iter().map(sample));
        for _ in 0..SWEEPS {
            for (terms, (log_odds, variance), dual) in &mut samples {
                let reach = |&(term, value): &(Term, f64)| (self.prior(term).1 * value).powi(2);
                let miss = *log_odds - self.sum(bot, terms) - *variance * *dual;
                let mut step = miss / (*variance + terms.iter().map(reach).sum::<f64>());
                // A rout only says that the edge is at least so large.
                if log_odds.abs() * STEEPNESS[bot] > ROUT && (*dual + step) * *log_odds < 0.0 {
                    step = -*dual;
                }
                *dual += step;
                for &(term, value) in terms.iter() {
                    let variance = self.prior(term).1.powi(2);
                    *self.fitted[bot].entry(term).or_default() += variance * value * step;
                }
            }
        }
    }

    fn sum(&self, bot: usize, terms: &[(Term, f64)]) -> f64 {
        let weight = |term| self.prior(term).0 + self.fitted[bot].get(&term).unwrap_or(&0.0);
        terms
            .iter()
            .map(|&(term, value)| weight(term) * value)
            .sum()
    }

    /// A weight's mean and standard deviation before any game.
    fn prior(&self, term: Term) -> (f64, f64) {
        match term {
            Term::Feature(at) => priors(self.problem.play)[at],
            Term::Probe => (0.9, 0.3),
            Term::Deck(_) => (0.0, 2.5),
            Term::Pair(_) => (0.0, 0.8),
            Term::Knob(..) => (0.0, 0.2),
            Term::Meeting(..) => (0.0, 0.15),
        }
    }

    fn terms(&self, proposal: &[usize], pair: usize) -> Vec<(Term, f64)> {
        let problem = self.problem;
        let mut terms = Vec::with_capacity(FEATURES + 3 + 3 * proposal.len());
        terms.push((Term::Pair(pair), 1.0));
        let mut probes = 0.0;
        let [one, other] = problem.pairs[pair];
        let [one, other] = [(one, 1.0), (other, -1.0)].map(|(deck, sign)| {
            terms.push((Term::Deck(deck), sign));
            let cards = &problem.decks[deck];
            let size: u64 = cards.iter().map(|&(_, copies)| copies).sum();
            let share = |&(card, copies)| (problem.stats[card], copies as f32 / size as f32);
            let mut hand = Vec::from_iter(cards.iter().map(share));
            for &index in proposal {
                let candidate = &problem.candidates[index];
                let held = cards.iter().position(|&(card, _)| card == candidate.card);
                let Some(at) = held.filter(|_| problem.changes(index, deck)) else {
                    continue;
                };
                let mut doubt = f64::from(candidate.steps.abs()).sqrt();
                match candidate.sort {
                    Sort::Stat(stat, value) => hand[at].0[stat] = value,
                    Sort::Swap { with, .. } => (hand[at].0, doubt) = (problem.stats[with], 0.5),
                    Sort::Power { .. } => {
                        probes += sign * self.probes[index];
                        doubt = 1.0 + 2.0 * self.probes[index].abs();
                    }
                }
                let knob = Term::Knob(candidate.knob, candidate.steps > 0);
                terms.extend([knob, Term::Meeting(index, pair)].map(|it| (it, sign * doubt)));
            }
            hand
        });
        terms.push((Term::Probe, probes));
        let values = features(problem.play, &one, &other);
        terms.extend((0..FEATURES).map(|at| (Term::Feature(at), values[at])));
        terms
    }
}

/// The share of the cards in other decks that can no longer hurt a candidate's card, or that it can
/// no longer hurt.
fn stalls(problem: &Problem, candidate: &Candidate) -> f64 {
    let (Sort::Stat(stat, value), old) = (candidate.sort, problem.stats[candidate.card]) else {
        return 0.0;
    };
    let mut new = old;
    new[stat] = value;
    let hurts = |one: Stats, other: Stats| one[1] >= other[2];
    let is_stalled = |&rival: &Stats| {
        hurts(rival, old) && !hurts(rival, new) || hurts(old, rival) && !hurts(new, rival)
    };
    let is_rival = |deck: &&Vec<(usize, u64)>| deck.iter().all(|it| it.0 != candidate.card);
    let rivals = problem.decks.iter().filter(is_rival).flatten();
    let rivals = rivals.map(|&(card, _)| problem.stats[card]);
    rivals.clone().filter(is_stalled).count() as f64 / rivals.count().max(1) as f64
}
