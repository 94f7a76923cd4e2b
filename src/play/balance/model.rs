//! Predicts a pairing's result after any changes, from the games that have been played.
//!
//! It is a ridge regression of the log-odds. Beside the [features](super::features), each deck,
//! pairing and change has a term of its own, which takes up what the printed numbers do not explain.

use rustc_hash::FxHashMap;

use super::features::{FEATURES, features, priors};
use super::games::{Results, Score};
use super::{Problem, Sort};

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
    /// How far each weight is from its prior.
    fitted: FxHashMap<Term, f64>,
}

impl<'a> Model<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let expected = |candidate: &super::Candidate| match candidate.sort {
            Sort::Power { helps: Some(helps) } => {
                f64::from(candidate.steps.abs()) * if helps { 0.03 } else { -0.03 }
            }
            _ => 0.0,
        };
        Self {
            problem,
            probes: problem.candidates.iter().map(expected).collect(),
            fitted: FxHashMap::default(),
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
    pub fn predict(&self, proposal: &[usize], pair: usize) -> f64 {
        self.sum(&self.terms(proposal, pair))
    }

    /// Coordinate ascent on the dual problem, which needs no matrix.
    pub fn fit(&mut self, results: &Results) {
        self.fitted.clear();
        let sample = |((pair, proposal), score): (&(usize, Vec<usize>), &Score)| {
            (self.terms(proposal, *pair), score.log_odds(), 0.0)
        };
        let mut samples = Vec::from_iter(results.iter().map(sample));
        for _ in 0..SWEEPS {
            for (terms, (log_odds, variance), dual) in &mut samples {
                let reach = |&(term, value): &(Term, f64)| (self.prior(term).1 * value).powi(2);
                let miss = *log_odds - self.sum(terms) - *variance * *dual;
                let step = miss / (*variance + terms.iter().map(reach).sum::<f64>());
                *dual += step;
                for &(term, value) in terms.iter() {
                    let variance = self.prior(term).1.powi(2);
                    *self.fitted.entry(term).or_default() += variance * value * step;
                }
            }
        }
    }

    fn sum(&self, terms: &[(Term, f64)]) -> f64 {
        let weight = |term| self.prior(term).0 + self.fitted.get(&term).unwrap_or(&0.0);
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
            Term::Deck(_) => (0.0, 1.2),
            Term::Pair(_) => (0.0, 0.6),
            Term::Knob(..) => (0.0, 0.12),
            Term::Meeting(..) => (0.0, 0.1),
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
                        doubt = 1.0 + 3.0 * self.probes[index].abs();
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
