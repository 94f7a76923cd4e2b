//! The strength of a card in Battlemarch: the points that it adds to its side's lead in a round.
//!
//! Both armies are drawn by lot from all the cards of the run. The round is played once with the
//! card in the first squad, and once with a soldier of no value in its place.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::strength::Trial;
use crate::play::bots::Skill;
use crate::play::engine::{GameState, Place, Rng, stream};
use crate::play::march::{Design, Event, Role, Setup};
use crate::play::simulate::{deal, play_out};

/// An army has a squad and a hand for a Refresh, but at most this many cards.
const LARGEST_ARMY: usize = 40;

pub struct Squads<'a> {
    /// With the settings in force.
    setup: &'a Setup,
    cards: Vec<&'a Design>,
    seed: u64,
}

impl<'a> Squads<'a> {
    pub fn new(setup: &'a Setup, cards: Vec<&'a Design>, seed: u64) -> Self {
        Self { setup, cards, seed }
    }

    pub fn trial(&self, card: usize, number: u64) -> Trial {
        let mut rng = Rng::seed_from_u64(stream(self.seed, number));
        let size = (self.setup.squad_size + self.setup.refresh_size).min(LARGEST_ARMY);
        let nameless = |role: Role| Design {
            name: String::new(),
            role,
        };
        let mut army = || {
            let drawn = (0..size).filter_map(|_| self.cards.choose(&mut rng));
            Vec::from_iter(drawn.map(|design| nameless(design.role)))
        };
        let mut setup = Setup {
            armies: [army(), army()],
            wins_needed: 1,
            ..*self.setup
        };
        let deal = deal(self.seed, number, 2, true);
        let first_drawn = setup
            .start(deal)
            .take_events()
            .iter()
            .find_map(|event| match event {
                Event::Draw { cards, .. } => cards.first().map(|&Place(_, at)| at),
                _ => None,
            });
        let mut lead = |role: Role| {
            setup.armies[0][first_drawn.unwrap_or(0)].role = role;
            let mut game = setup.start(deal);
            play_out(&mut game, &[Skill::Planner; 2], deal.seed, |_, _, it| it);
            let lead = game.take_events().iter().find_map(|event| match event {
                Event::Round { scores, .. } => Some(scores[0] - scores[1]),
                _ => None,
            });
            lead.unwrap_or(0) as f64
        };
        Trial {
            gain: lead(self.cards[card].role) - lead(Role::Soldier { value: 0 }),
            unbeaten: false,
        }
    }
}
