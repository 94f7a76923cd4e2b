//! The first games of a series, played again by greedy bots with one thing changed.

use std::collections::BTreeSet;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::{deal, play_out};
use crate::game::effect::{Stat, Stats};
use crate::play::bots::Skill;
use crate::play::duel::{Deck, Design, Duel, Event, Move, Setup};
use crate::play::engine::{GameState, Outcome, Place, View};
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
    /// Chosen as a gain, or set off.
    pub wanted: BTreeSet<PowerId>,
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
    pub progress: Option<&'a dyn Progress>,
}

impl Replay<'_> {
    fn power(&self, (Place(player, card), power): (Place, usize)) -> PowerId {
        (player, self.setup.decks[player].cards[card], power)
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
        let outcome = play_out(&mut game, &vec![Skill::Greedy; players], deal.seed, steer);
        self.progress.inspect(|progress| progress.step());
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
                        .map(|power| self.power(power)),
                );
                let gains = |&(Place(player, _), _): &(Place, usize)| {
                    game.view(player).heuristic()(choice) > 0.0
                };
                seen.wanted.extend(
                    game.power_in(choice)
                        .filter(gains)
                        .map(|power| self.power(power)),
                );
                choice
            });
            let events = game.take_events();
            seen.moves += events.len() as u64 / 8;
            for event in events {
                match event {
                    Event::Enter { card } | Event::Switch { r#for: card, .. } => {
                        let (player, design, _) = self.power((card, 0));
                        seen.entered.insert((player, design));
                    }
                    Event::Power {
                        card,
                        position,
                        automatic: true,
                        ..
                    } => drop(seen.wanted.insert(self.power((card, position)))),
                    _ => {}
                }
            }
            Observations {
                winner: outcome.winner(),
                ..seen
            }
        };
        (0..self.games).into_par_iter().map(one).collect()
    }

    /// Who wins each game when a player has an average card in the place of one design.
    pub fn without(&self, player: usize, design: usize) -> Vec<Option<usize>> {
        let mut setup = self.setup.clone();
        setup.decks[player].designs[design] = average(&self.setup.decks[player]);
        let replay = Replay {
            setup: &setup,
            ..*self
        };
        (0..self.games)
            .into_par_iter()
            .map(|number| replay.play(number, false, |_, _, choice| choice).1.winner())
            .collect()
    }

    /// Which games a power's owner wins by using it at the first chance.
    pub fn forcing(&self, id: PowerId) -> Vec<bool> {
        let one = |number: u64| {
            let mut due = true;
            let (_, outcome) = Replay {
                progress: None,
                ..*self
            }
            .play(number, false, |game, moves, choice| {
                let uses = |&choice: &Move| {
                    due && game
                        .power_in(choice)
                        .is_some_and(|power| self.power(power) == id)
                };
                let forced = moves.iter().copied().find(uses);
                due &= forced.is_none();
                forced.unwrap_or(choice)
            });
            outcome == Outcome::Win(id.0)
        };
        (0..self.games).into_par_iter().map(one).collect()
    }
}
