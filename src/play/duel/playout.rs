//! How the planner plays a duel ahead: by quick habits on both sides, with the real rules.

use super::evaluate::{Evaluator, Valued};
use super::fighter::Id;
use super::{Duel, Move};
use crate::play::engine::{Effort, GameState, Outcome, Playout, Rng, Status};

pub struct DuelPlayout<'g, 's> {
    start: &'g Duel<'s>,
    player: usize,
    evaluator: Evaluator<'s>,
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

    /// Rates moves without trying them. Only a card's routine makes a power look good.
    fn rate(
        &self,
        game: &Duel<'s>,
        mover: usize,
        moves: &[Move],
        mut rated: impl FnMut(Move, f32),
    ) {
        let (evaluator, rival) = (&self.evaluator, self.rival(game, mover));
        let p = &evaluator.p;
        let fight = |card: Id, first: bool| {
            let card = evaluator.card(game, card);
            rival.map_or(0.0, |rival| evaluator.fight(&card, &rival, first))
        };
        let mut staying: Option<(Id, f32)> = None;
        for &choice in moves {
            let rating = match choice {
                Move::Attack { card, target } => {
                    let blow = game.cards[card].blow(&game.cards[target], false) as f32;
                    let share = (blow / game.cards[target].now.hearts as f32).min(1.0);
                    0.01 + 0.01 * share
                }
                Move::Use { card, power, .. } => {
                    let profile = evaluator.card(game, card).profile;
                    let routine = rival.and_then(|rival| profile.form(&rival.profile).0.routine);
                    let turns = game.turns_in_play(card);
                    match routine {
                        Some(it) if it.power == power && it.is_due(turns) => 0.0199,
                        _ => 0.001,
                    }
                }
                Move::Switch { card, with } => {
                    let stay = match staying {
                        Some((known, stay)) if known == card => stay,
                        _ => staying.insert((card, fight(card, true))).1,
                    };
                    fight(with, false) - stay - p[12]
                }
                Move::Pick(card) => {
                    let valued = evaluator.card(game, card);
                    fight(card, game.active != mover) + p[13] * evaluator.worth(&valued)
                }
                Move::Pass(_) => 0.002,
                _ => 0.0,
            };
            rated(choice, rating);
        }
    }

    /// What the player has gained since the start, less what they have lost.
    fn gain(&self, game: &Duel<'s>) -> f32 {
        let [theirs, ours] = self.evaluator.material(game);
        self.material[0] - theirs - self.caution * (self.material[1] - ours)
    }

    /// What is about to come of the fight on the table.
    fn prospect(&self, game: &Duel<'s>) -> f32 {
        let mut table = game.table.iter().copied();
        let ours = table.find(|&card| game.cards[card].owner() == self.player);
        let both = ours.zip(self.rival(game, self.player));
        both.map_or(0.0, |(ours, rival)| {
            let ours = self.evaluator.card(game, ours);
            self.caution
                * self
                    .evaluator
                    .fight(&ours, &rival, game.active == self.player)
        })
    }
}

impl<'s> Playout<Duel<'s>> for DuelPlayout<'_, 's> {
    fn effort(&self) -> Effort {
        let p = &self.evaluator.p;
        Effort {
            width: p[20] as usize * self.start.mode.width(),
            samples: p[21] as u16,
            hopeless: p[22],
            trust: p[14],
            near: p[23],
        }
    }

    fn priors(&self, moves: &[Move]) -> Vec<f32> {
        let mut priors = Vec::with_capacity(moves.len());
        // Whatever the card in play can do is tried, and as many switches as there is room for.
        self.rate(self.start, self.player, moves, |choice, rating| {
            priors.push(match choice {
                Move::Switch { .. } => rating - 1e3,
                _ => rating,
            });
        });
        priors
    }

    /// The nearer a gain is, the surer it is, so each round counts for less than the one before.
    fn score(&self, game: &mut Duel<'s>, moves: &mut Vec<Move>, _: &mut Rng) -> f32 {
        let p = &self.evaluator.p;
        let (mut score, mut rest) = (0.0, 1.0);
        let (round, rounds) = (game.seats.len() as u64, p[24] as u64);
        let mut checkpoint = self.start.turn + round;
        let last = self.start.turn + rounds * round;
        let stake = p[18];
        for _ in 0..64 {
            let mover = match game.status() {
                Status::Waiting(mover) => mover,
                Status::Over(outcome) => {
                    let [theirs, ours] = self.material;
                    return score
                        + rest
                            * match outcome {
                                Outcome::Win(winner) if winner == self.player => {
                                    self.gain(game) + stake
                                }
                                Outcome::Win(_) => self.gain(game) - self.caution * stake,
                                Outcome::Tie | Outcome::Cutoff => self.caution * (theirs - ours),
                            };
                }
            };
            if game.turn >= checkpoint && game.agenda.is_empty() {
                if game.turn >= last {
                    break;
                }
                score += rest * p[15] * (self.gain(game) + p[17] * self.prospect(game));
                (rest, checkpoint) = (rest * (1.0 - p[15]), checkpoint + round);
            }
            moves.clear();
            game.moves(moves);
            let mut best = (moves.first().copied(), f32::NEG_INFINITY);
            self.rate(game, mover, moves, |choice, rating| {
                if rating > best.1 {
                    best = (Some(choice), rating);
                }
            });
            let Some(choice) = best.0 else { break };
            game.apply(choice);
        }
        score + rest * (self.gain(game) + p[16] * self.prospect(game))
    }
}
