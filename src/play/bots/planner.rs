//! A quick bot that tries its moves out, and plays a few turns ahead after each.
//!
//! All moves are tried in the same imagined games, so that luck cancels, and those that fall behind
//! are dropped. Now and then it makes its second-best move. People do too, and a bot that always
//! played alike would turn the smallest edge into a sure win.

use rand::{Rng as _, RngExt, SeedableRng};

use super::greedy;
use crate::play::engine::{Effort, GameState, Move, Playout, Prior, Rng, Status, View};

/// How often it makes the second-best move, unless that is a blunder.
const SLIPS: f64 = 0.06;
/// A greedy playout stops after this many moves.
const HORIZON: usize = 24;

struct Candidate<M> {
    choice: M,
    prior: Prior,
    /// The sum of its scores.
    total: f32,
    /// That sum, with the trust in the move added.
    standing: f32,
}

pub fn choose<V: View>(
    view: &V,
    moves: &[Move<V>],
    player: usize,
    rng: &mut Rng,
) -> Option<Move<V>> {
    let mut candidates: Vec<Candidate<Move<V>>> = Vec::new();
    let mut room = Vec::with_capacity(moves.len());
    for sample in 1_u16.. {
        let imagined = view.guess(rng);
        let playout = imagined.playout(player);
        let effort = playout.effort();
        if sample == 1 {
            let rated = moves.iter().zip(playout.priors(moves));
            candidates.extend(rated.map(|(&choice, prior)| Candidate {
                choice,
                prior,
                total: 0.0,
                standing: 0.0,
            }));
            keep_best(&mut candidates, effort.width, |it| it.prior.promise);
        }
        // Noise grows with the root of the samples, and so do the margins.
        let (seed, spread) = (rng.next_u64(), f32::from(sample).sqrt());
        for candidate in &mut candidates {
            let mut game = imagined.clone();
            game.apply(candidate.choice);
            candidate.total += playout.score(&mut game, &mut room, &mut Rng::seed_from_u64(seed));
            candidate.standing = candidate.total + candidate.prior.trust * spread;
        }
        // The worst third is dropped after each quarter of the samples.
        let is_due = sample.is_multiple_of(effort.samples.div_ceil(4));
        let kept = (candidates.len() * if is_due { 2 } else { 3 } / 3).max(2);
        keep_best(&mut candidates, kept, |it| it.standing);
        let best = candidates.first()?.standing;
        let second = candidates
            .get(1)
            .filter(|it| best - it.standing <= effort.blunder);
        if let Some(second) = second.filter(|_| sample == 1 && rng.random_bool(SLIPS)) {
            return Some(second.choice);
        }
        candidates.retain(|it| best - it.standing <= effort.hopeless * spread);
        // With very many cards, one sample is all that there is time for.
        let spent = usize::from(sample) * (1 + view.size() / 64);
        if candidates.len() < 2 || spent >= effort.samples.into() {
            break;
        }
    }
    candidates.first().map(|it| it.choice)
}

/// Keeps so many of the highest, in order.
fn keep_best<T>(all: &mut Vec<T>, count: usize, key: fn(&T) -> f32) {
    for at in 0..count.min(all.len()) {
        let higher = |best: usize, other: usize| match key(&all[other]) > key(&all[best]) {
            true => other,
            false => best,
        };
        let best = (at + 1..all.len()).fold(at, higher);
        all.swap(at, best);
    }
    all.truncate(count);
}

/// Plays greedily to the end of the bout or round.
pub struct GreedyPlayout<'g, G> {
    pub start: &'g G,
    pub player: usize,
    pub effort: Effort,
    /// The lead that a move needs over the greedy one.
    pub trust: f32,
}

impl<G: GameState> Playout<G> for GreedyPlayout<'_, G> {
    fn effort(&self) -> Effort {
        self.effort
    }

    fn priors(&self, moves: &[G::Move]) -> Vec<Prior> {
        let view = self.start.view(self.player);
        Prior::trust_best(
            moves.iter().copied().map(view.heuristic()).collect(),
            self.trust,
        )
    }

    fn score(&self, game: &mut G, moves: &mut Vec<G::Move>, rng: &mut Rng) -> f32 {
        for _ in 0..HORIZON {
            let (Status::Waiting(mover), true) =
                (game.status(), game.stage() == self.start.stage())
            else {
                break;
            };
            moves.clear();
            game.moves(moves);
            let Some(choice) = greedy(&game.view(mover), moves, rng) else {
                break;
            };
            game.apply(choice);
        }
        game.evaluate(self.player)
    }
}
