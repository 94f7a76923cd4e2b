//! Finds few and small changes that make decks fair.
//!
//! Games are slow, so few proposals are played. A [`model`] predicts what any change would do, and
//! [`propose`] picks changes by it. The [`search`] plays them, fits the model to the result, and
//! asks again. What looks fair at last is confirmed on seeds that have not been used.

mod features;
mod games;
mod model;
mod propose;
mod search;

pub use self::search::balance;
use super::{Pairing, Rank, Skill};
use crate::game::Play;

/// The ways of playing. The first decides what is fair. The second costs next to nothing, and steers
/// away from decks that are even only for as long as both players think alike.
const BOTS: [Skill; 2] = [Skill::Planner, Skill::Greedy];

/// Something for each of the [`BOTS`].
type ByBot<T> = [T; BOTS.len()];

/// One change that could be made.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// An index into the collection's cards.
    pub card: usize,
    /// The number that it changes. A proposal has one candidate at most for each.
    pub knob: usize,
    /// How far it turns that number up, or down if it is negative.
    pub steps: i32,
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    /// One of the card's [`Stats`] gets this value.
    Stat(usize, f32),
    /// A number in a power changes. Whether that helps the card may not be known beforehand.
    Power { helps: Option<bool> },
    /// In one of the problem's decks, another card takes this one's place.
    Swap { deck: usize, with: usize },
}

/// Hearts, attack and defense. In Battlemarch, only the first counts: the card's value.
pub type Stats = [f32; 3];

/// Indices into the problem's candidates, in rising order.
pub type Proposal = Vec<usize>;

/// Gives the pairings after a proposal's changes, or `None` if the rules do not allow them.
pub type Apply<'a> = &'a mut dyn FnMut(&[usize]) -> Option<Vec<Pairing>>;

/// The decks, and what may be done to them.
pub struct Problem {
    pub play: Play,
    /// For each of the collection's cards.
    pub stats: Vec<Stats>,
    /// Each deck's cards, with their copies.
    pub decks: Vec<Vec<(usize, u64)>>,
    /// The decks of each pairing.
    pub pairs: Vec<[usize; 2]>,
    pub candidates: Vec<Candidate>,
}

/// The best that the search found.
pub struct Solution {
    pub proposal: Proposal,
    pub before: Vec<Rank>,
    /// From games that had no say in the proposal.
    pub after: Vec<Rank>,
    pub games: u64,
    /// More games might have found more.
    pub ran_out: bool,
}

impl Problem {
    /// Whether a candidate changes a deck.
    pub fn changes(&self, candidate: usize, deck: usize) -> bool {
        let Candidate { card, sort, .. } = self.candidates[candidate];
        match sort {
            Sort::Swap { deck: only, .. } => only == deck,
            _ => self.decks[deck].iter().any(|&(held, _)| held == card),
        }
    }

    /// Those of a proposal's changes that bear on a pairing.
    fn within(&self, proposal: &[usize], pair: usize) -> Proposal {
        let decks = self.pairs[pair];
        let bears = |&candidate: &usize| decks.iter().any(|&deck| self.changes(candidate, deck));
        proposal.iter().copied().filter(bears).collect()
    }

    /// Each deck's win rate, from the first deck's share of each pairing.
    fn rates(&self, shares: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut sums = vec![(0.0, 0.0); self.decks.len()];
        for (&[one, other], share) in self.pairs.iter().zip(shares) {
            for (deck, share) in [(one, share), (other, 1.0 - share)] {
                sums[deck] = (sums[deck].0 + share, sums[deck].1 + 1.0);
            }
        }
        sums.iter().map(|(sum, count)| sum / count).collect()
    }
}

/// How far the furthest of these win rates is from a half.
fn spread(rates: &[f64]) -> f64 {
    let distances = rates.iter().map(|rate| (rate - 0.5).abs());
    distances.fold(0.0, f64::max)
}
