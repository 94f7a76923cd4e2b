//! The first games of a series, played again by the planner with one thing changed.

use std::collections::BTreeSet;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::{deal, play_out};
use crate::game::effect::{Stat, Stats};
use crate::play::bots::Skill;
use crate::play::duel::{Deck, Design, Duel, Event, Move, Setup};
use crate::play::engine::{GameState, Outcome, Place};
use crate::progress::Progress;

/// A player, the position of a design in their deck, and that of a power on it.
pub type PowerId = (usize, usize, usize);

/// What was seen in one game.
#[derive(Default)]
pub struct Observations {
    pub winner: Option<usize>,
    pub moves: u64,
    /// The designs that were in play, by player and position.
    pub entered: BTreeSet<(usize, usize)>,
    pub offered: BTreeSet<PowerId>,
    /// Chosen by the bot, or set off.
    pub chosen: BTreeSet<PowerId>,
}

/// A card with the deck's average stats, rounded, and no powers.
fn average(deck: &Deck) -> Design {
    let mut stats = Stats::default();
    for stat in Stat::ALL {
        let sum: i64 = deck.iter().map(|design| design.stats[stat]).sum();
        stats[stat] = (sum as f64 / deck.cards.len() as f64).round() as i64;
    }
    Design::new("An average card".to_owned(), stats, Vec::new())
}

/// The first games of a series, to be played again.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    pub setup: &'a Setup,
    pub seed: u64,
    pub games: u64,
    pub progress: &'a dyn Progress,
}

impl Replay<'_> {
    fn power(&self, (Place(player, card), power): (Place, usize)) -> Option<PowerId> {
        Some((player, *self.setup.decks[player].cards.get(card)?, power))
    }

    fn play(
        &self,
        number: u64,
        logged: bool,
        steer: impl FnMut(&Duel, &[Move], Move) -> Move,
    ) -> (Duel<'_>, Outcome) {
        let players = self.setup.decks.len();
        let deal = deal(self.seed, number, players, logged);
        let mut game = self.setup.start(deal);
        let outcome = play_out(&mut game, &vec![Skill::Planner; players], deal.seed, steer);
        (game, outcome)
    }

    pub fn observe(&self) -> Vec<Observations> {
        let one = |number: u64| {
            let mut seen = Observations::default();
            let (mut game, outcome) = self.play(number, true, |game, moves, choice| {
                seen.moves += 1;
                seen.offered.extend(
                    moves
                        .iter()
                        .filter_map(|&choice| game.power_in(choice))
                        .filter_map(|power| self.power(power)),
                );
                choice
            });
            seen.chosen
                .extend(game.gone_off().filter_map(|power| self.power(power)));
            let events = game.take_events();
            seen.moves += events.len() as u64 / 8;
            for event in events {
                if let Event::Enter { card } | Event::Switch { r#for: card, .. } = event {
                    let design = self.power((card, 0));
                    seen.entered
                        .extend(design.map(|(player, design, _)| (player, design)));
                }
            }
            Observations {
                winner: outcome.winner(),
                ..seen
            }
        };
        self.each(&one)
    }

    /// One result for each game, or for fewer once the work is cancelled.
    fn each<T: Send>(&self, game: &(dyn Fn(u64) -> T + Sync)) -> Vec<T> {
        let numbers = (0..self.games).into_par_iter();
        let numbers = numbers.filter(|_| !self.progress.is_cancelled());
        numbers.map(game).collect()
    }

    /// Who wins each game when a player has an average card in the place of one design.
    pub fn without(&self, player: usize, design: usize) -> Vec<Option<usize>> {
        let mut setup = self.setup.clone();
        setup.decks[player].designs[design] = average(&self.setup.decks[player]);
        let replay = Replay {
            setup: &setup,
            ..*self
        };
        self.each(&|number| replay.play(number, false, |_, _, choice| choice).1.winner())
    }

    /// Who wins each game when a power's owner uses it at the first chance.
    pub fn forcing(&self, id: PowerId) -> Vec<Option<usize>> {
        let one = |number: u64| {
            let mut due = true;
            let (_, outcome) = self.play(number, false, |game, moves, choice| {
                let uses = |&choice: &Move| {
                    due && game
                        .power_in(choice)
                        .is_some_and(|power| self.power(power) == Some(id))
                };
                let forced = moves.iter().copied().find(uses);
                due &= forced.is_none();
                forced.unwrap_or(choice)
            });
            outcome.winner()
        };
        self.each(&one)
    }
}
