//! The strength of a card in a duel: the hearts that it takes from a line of ordinary cards.
//!
//! The card has two ordinary teammates, so that powers which count or help others show too. What
//! those take from the same line without it is subtracted.
//!
//! Cards on both sides come in order, and nobody switches. Otherwise a team could hide behind a
//! card that is hard to harm, and that card would come out weaker than one that falls at once.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::strength::Trial;
use crate::game::effect::Stats;
use crate::play::bots::{Bot, Skill};
use crate::play::duel::{Deck, Design, Mode, Move, Setup};
use crate::play::engine::{GameState, Outcome, Rng, Status, stream};
use crate::play::simulate::deal;

/// The hearts, attack and defense of the ordinary cards.
const ORDINARY: [[i64; 3]; 9] = [
    [4, 7, 1],
    [5, 6, 2],
    [6, 4, 2],
    [6, 5, 3],
    [7, 6, 3],
    [7, 3, 3],
    [6, 4, 4],
    [8, 5, 5],
    [5, 8, 2],
];
/// The ordinary card that a teammate is.
const TEAMMATE: usize = 3;
const TEAMMATES: usize = 2;
/// A game in which the whole line falls is played again with the next longer one.
const LINES: [usize; 2] = [10, 60];
/// After this many turns in which the line has lost no heart, the team's cards in play make way.
const STALLED: u64 = 20;

pub struct Gauntlet {
    mode: Mode,
    cards: Vec<Design>,
    ordinary: Vec<Design>,
    seed: u64,
    /// What the teammates take alone, in each game.
    alone: Vec<f64>,
}

impl Gauntlet {
    pub fn new(mode: Mode, cards: Vec<Design>, seed: u64, games: u64) -> Self {
        // Where house rules allow far larger numbers, the ordinary cards grow to match.
        let scale = |of: fn(Stats) -> i64, usual: i64| {
            let mut all = Vec::from_iter(cards.iter().map(|card| of(card.stats)));
            all.sort_unstable();
            all.get(all.len() / 2)
                .map_or(1, |median| median / usual)
                .max(1)
        };
        let (life, might) = (
            scale(|it| it.hearts, 8),
            scale(|it| it.attack + it.defense, 8),
        );
        let ordinary = |[hearts, attack, defense]: [i64; 3]| {
            let stats = Stats {
                hearts: hearts * life,
                attack: attack * might,
                defense: defense * might,
            };
            Design::new("An ordinary card".to_owned(), stats, Vec::new())
        };
        let mut gauntlet = Self {
            mode,
            cards,
            ordinary: ORDINARY.map(ordinary).into(),
            seed,
            alone: Vec::new(),
        };
        gauntlet.alone = Vec::from_iter((0..games).map(|game| gauntlet.run(None, game).gain));
        gauntlet
    }

    pub fn trial(&self, card: usize, number: u64) -> Trial {
        let mut trial = self.run(self.cards.get(card), number);
        trial.gain -= self.alone.get(number as usize).unwrap_or(&0.0);
        trial
    }

    fn run(&self, card: Option<&Design>, number: u64) -> Trial {
        let [short, long] = LINES;
        Some(self.fight(card, number, short))
            .filter(|trial| !trial.unbeaten)
            .unwrap_or_else(|| self.fight(card, number, long))
    }

    fn fight(&self, card: Option<&Design>, number: u64, length: usize) -> Trial {
        let mut rng = Rng::seed_from_u64(stream(self.seed, number));
        let kinds: [usize; ORDINARY.len()] = std::array::from_fn(|kind| kind);
        let line = (0..length).filter_map(|_| kinds.choose(&mut rng).copied());
        let mut team = Deck {
            designs: vec![self.ordinary[TEAMMATE].clone()],
            cards: vec![0; TEAMMATES],
        };
        if let Some(card) = card {
            team.designs.push(card.sparred());
            // It opens half of the games, and in the others follows a teammate.
            team.cards.insert((number / 2 % 2) as usize, 1);
        }
        let line = Deck {
            designs: self.ordinary.clone(),
            cards: line.collect(),
        };
        let setup = Setup {
            mode: self.mode,
            decks: vec![team, line],
            people: 0,
        };
        let deal = deal(self.seed, number, 2, false);
        let (mut game, mut moves) = (setup.start(deal), Vec::new());
        game.show_deck(1);
        let mut bot = Bot::new(Skill::Planner, 0, deal.seed);
        let full = game.hearts(1);
        let (mut least, mut since) = (full, 0);
        while let Status::Waiting(player) = game.status() {
            if game.length() >= since + STALLED && game.forfeit_cards(0) {
                since = game.length();
                continue;
            }
            moves.clear();
            game.moves(&mut moves);
            let first = moves.first().copied();
            moves.retain(|choice| !matches!(choice, Move::Switch { .. }));
            let choice = match first {
                Some(Move::Switch { card, .. }) if moves.is_empty() => Some(Move::Pass(card)),
                Some(Move::Pick(_)) => first,
                _ if player == 0 => bot.choose(&game.view(0), &moves),
                _ => moves.first().copied(),
            };
            let Some(choice) = choice else { break };
            game.apply(choice);
            if game.hearts(1) < least {
                (least, since) = (game.hearts(1), game.length());
            }
        }
        Trial {
            gain: (full - game.hearts(1)) as f64,
            unbeaten: game.status() == Status::Over(Outcome::Win(0)),
        }
    }
}
