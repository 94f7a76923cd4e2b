//! How the planner plays a duel ahead: by quick habits on both sides, with the real rules.
//!
//! Scores are in the unit of [`Valued::worth`], which is about a heart.

use super::evaluate::{Evaluator, Valued};
use super::fighter::Id;
use super::{Duel, Move};
use crate::play::engine::{Effort, GameState, Outcome, Playout, Prior, Rng, Status};

/// For each card that a player has in play.
const EFFORT: Effort = Effort {
    width: 4,
    samples: 2,
    hopeless: 2.0,
    blunder: 4.5,
};
/// A playout lasts this many turns of every player, and at most this many moves.
const ROUNDS: u64 = 3;
const MOVES: usize = 64;
/// The share of a score that each round settles. The nearer a gain is, the surer it is.
const DISCOUNT: f32 = 0.4;
/// How much the fight on the table counts before it is fought.
const PROSPECT: f32 = 0.35;
/// What winning adds to taking the last card.
const VICTORY: f32 = 3.5;
/// How much of its worth counts against bringing a card into play, where it is at risk.
const RISK: f32 = 0.3;
/// The trust in an attack. Nobody switches in a playout, which makes a switch look better than it is.
const TRUST: f32 = 0.8;
/// The promise of a power whose turn it is in the card's routine, between those of an attack that
/// hurts and one that defeats.
const ROUTINE: f32 = 0.99;

pub struct DuelPlayout<'g, 's> {
    start: &'g Duel<'s>,
    player: usize,
    evaluator: Evaluator<'g, 's>,
    /// The worth of the enemies' cards at the start, and of the player's.
    material: [f32; 2],
    /// How much the player's own cards count. It fades as a game drags on, so that games end.
    caution: f32,
}

impl<'g, 's> DuelPlayout<'g, 's> {
    pub fn new(start: &'g Duel<'s>, player: usize) -> Self {
        let evaluator = Evaluator::new(start, player);
        let fading = |since: u64, from: f32, over: f32| {
            (1.0 - ((start.turn - since) as f32 - from) / over).clamp(0.0, 1.0)
        };
        Self {
            start,
            player,
            material: evaluator.material(start),
            evaluator,
            caution: fading(start.last_hurt, 3.0, 8.0)
                * fading(start.last_defeat, 16.0, 24.0)
                * fading(0, 200.0, 200.0),
        }
    }

    /// The enemy in play whom a card of `mover` has to reckon with.
    fn rival(&self, game: &Duel<'s>, mover: usize) -> Option<Valued<'s>> {
        let mut table = game.table.iter().copied();
        let rival = table.find(|&card| game.cards[card].owner() != mover)?;
        Some(self.evaluator.card(game, rival))
    }

    /// How good it looks to bring a card into play against `rival`.
    fn entrance(&self, game: &Duel<'s>, card: Id, rival: Option<&Valued>, first: bool) -> f32 {
        let card = self.evaluator.card(game, card);
        rival.map_or(0.0, |rival| card.fight(rival, first)) - RISK * card.worth()
    }

    /// Rates a move without trying it. Only a card's routine makes a power look good.
    #[inline]
    fn promise(&self, game: &Duel<'s>, choice: Move, rival: Option<&Valued>) -> f32 {
        match choice {
            Move::Attack { card, target } => {
                let blow = game.cards[card].blow(&game.cards[target], false) as f32;
                (blow / game.cards[target].now.hearts as f32).min(1.0)
            }
            Move::Use { card, power, .. } => {
                let profile = self.evaluator.card(game, card).profile;
                match rival.and_then(|rival| profile.form(&rival.profile).0.routine) {
                    Some(routine) if routine.calls_for(game, card, power) => ROUTINE,
                    _ => -0.2,
                }
            }
            Move::Pass(_) => -0.1,
            Move::Switch { .. } => -1.0,
            Move::Pick(card) => {
                self.entrance(game, card, rival, game.active != game.cards[card].owner())
            }
            _ => 0.0,
        }
    }

    /// What the player has gained since the start less what they have lost, and is about to.
    fn gain(&self, game: &Duel<'s>) -> f32 {
        let [theirs, ours] = self.evaluator.material(game);
        let mut table = game.table.iter().copied();
        let card = table.find(|&card| game.cards[card].owner() == self.player);
        let fight = |(card, rival): (Id, Valued)| {
            let card = self.evaluator.card(game, card);
            card.fight(&rival, game.active == self.player)
        };
        let prospect = card.zip(self.rival(game, self.player)).map_or(0.0, fight);
        self.material[0] - theirs + self.caution * (ours - self.material[1] + PROSPECT * prospect)
    }

    fn ending(&self, game: &Duel<'s>, outcome: Outcome) -> f32 {
        match outcome {
            Outcome::Win(winner) if winner == self.player => self.gain(game) + VICTORY,
            Outcome::Win(_) => self.gain(game) - self.caution * VICTORY,
            Outcome::Tie | Outcome::Cutoff => self.caution * (self.material[0] - self.material[1]),
        }
    }
}

impl<'s> Playout<Duel<'s>> for DuelPlayout<'_, 's> {
    fn effort(&self) -> Effort {
        Effort {
            width: EFFORT.width * self.start.mode.width(),
            blunder: EFFORT.blunder * self.caution,
            ..EFFORT
        }
    }

    fn priors(&self, moves: &[Move]) -> Vec<Prior> {
        let (game, rival) = (self.start, self.rival(self.start, self.player));
        let promises = moves
            .iter()
            .map(|&it| self.promise(game, it, rival.as_ref()));
        let mut priors = Prior::trust_best(promises.collect(), TRUST);
        for (prior, &choice) in priors.iter_mut().zip(moves) {
            match choice {
                Move::Attack { .. } | Move::Pass(_) => prior.trust = TRUST,
                // A power must gain something, so that no stat is piled up for nothing.
                Move::Use { .. } if prior.promise == ROUTINE => prior.trust = 0.97 * TRUST,
                Move::Use { .. } => prior.trust = 0.4 * TRUST,
                // All else is tried, and then as many switches as there is room for.
                Move::Switch { with, .. } => {
                    prior.promise = self.entrance(game, with, rival.as_ref(), false) - 1e3;
                    prior.trust = 0.0;
                }
                _ => {}
            }
        }
        priors
    }

    fn score(&self, game: &mut Duel<'s>, moves: &mut Vec<Move>, _: &mut Rng) -> f32 {
        let (mut score, mut rest, round) = (0.0, 1.0, game.seats.len() as u64);
        let (mut checkpoint, last) = (self.start.turn + round, self.start.turn + ROUNDS * round);
        for _ in 0..MOVES {
            let mover = match game.status() {
                Status::Waiting(mover) => mover,
                Status::Over(outcome) => return score + rest * self.ending(game, outcome),
            };
            if game.turn >= checkpoint && game.agenda.is_empty() {
                if game.turn >= last {
                    break;
                }
                score += rest * DISCOUNT * self.gain(game);
                (rest, checkpoint) = (rest * (1.0 - DISCOUNT), checkpoint + round);
            }
            moves.clear();
            game.moves(moves);
            let (rival, mut best) = (self.rival(game, mover), (None, f32::NEG_INFINITY));
            for &choice in moves.iter() {
                let promise = self.promise(game, choice, rival.as_ref());
                if promise > best.1 {
                    best = (Some(choice), promise);
                }
            }
            let Some(choice) = best.0 else { break };
            game.apply(choice);
        }
        score + rest * self.gain(game)
    }
}
