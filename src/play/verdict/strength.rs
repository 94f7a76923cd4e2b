//! Each card's strength, against one baseline that all the cards of a run share.

use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use serde::{Deserialize, Serialize};

use super::gauntlet::Gauntlet;
use super::squads::Squads;
use crate::play::pairing::{Pairing, Seat, Setup};
use crate::play::simulate::{Estimate, Options};
use crate::play::{bouts, duel, march};
use crate::progress::Progress;

/// The games for all the cards together, and the fewest and the most for one.
const GAMES: u64 = 10_000;
const GAMES_EACH: (u64, u64) = (20, 300);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
pub struct Strength {
    pub card: String,
    pub deck: String,
    pub value: f64,
    /// The intervals of all the cards hold together.
    pub low: f64,
    pub high: f64,
    /// It mostly beat all that it was given, so it may be stronger still.
    pub unbeaten: bool,
    /// Its index among the collection's cards.
    pub index: usize,
}

/// What strength is counted in.
pub struct Unit {
    pub name: &'static str,
    /// As a sentence.
    pub meaning: &'static str,
}

const HEARTS: Unit = Unit {
    name: "hearts",
    meaning: "Strength is the hearts that a card takes from a line of ordinary cards before it falls.",
};
const POINTS: Unit = Unit {
    name: "points",
    meaning: "Strength is the points that a card adds to its side's lead in a round.",
};
const HP: Unit = Unit {
    name: "HP",
    meaning: "Strength is the HP that a card gains on the enemy in a battle.",
};

/// What a card gained in one game.
pub struct Trial {
    pub gain: f64,
    pub unbeaten: bool,
}

/// One design in one deck.
struct Entry<'a> {
    seat: &'a Seat,
    /// Its position among the seat's designs.
    at: usize,
    pairing: &'a Pairing,
    player: usize,
}

impl<'a> Entry<'a> {
    /// Whether the two play alike, so that one need not be weighed.
    fn is_twin_of(&self, other: &Self) -> bool {
        let roles = self.march().zip(other.march());
        self.seat.designs[self.at].0 == other.seat.designs[other.at].0
            || roles.is_some_and(|(one, other)| one.role == other.role)
    }

    fn duel(&self) -> Option<&'a duel::Design> {
        match &self.pairing.setup {
            Setup::Duel(setup) => setup.decks.get(self.player)?.designs.get(self.at),
            _ => None,
        }
    }

    fn march(&self) -> Option<&'a march::Design> {
        let Setup::March(setup) = &self.pairing.setup else {
            return None;
        };
        setup
            .armies
            .get(self.player)?
            .get(self.seat.first_copy(self.at)?)
    }
}

/// From the strongest card to the weakest, and the unit.
pub fn measure(
    pairings: &[Pairing],
    options: &Options,
    progress: &dyn Progress,
) -> (Vec<Strength>, Unit) {
    let entries = entries(pairings);
    let each = (GAMES / entries.len().max(1) as u64).clamp(GAMES_EACH.0, GAMES_EACH.1);
    let games = each.min(options.games).min(options.study);
    let first_twin = |entry: &Entry| entries.iter().position(|it| it.is_twin_of(entry));
    let twins = Vec::from_iter(entries.iter().filter_map(first_twin));
    let run = |trial: &(dyn Fn(usize, u64) -> Trial + Sync)| -> Vec<(Estimate, bool)> {
        progress.stage("Weighing the cards", 0, entries.len());
        let weigh = |card: usize| {
            let games = if twins[card] == card { games } else { 0 };
            let numbers = (0..games).take_while(|_| !progress.is_cancelled());
            let trials = Vec::from_iter(numbers.map(|number| trial(card, number)));
            progress.step();
            let gains = Vec::from_iter(trials.iter().map(|trial| trial.gain));
            let unbeaten = trials.iter().filter(|trial| trial.unbeaten).count();
            (
                Estimate::mean_among(&gains, entries.len()),
                2 * unbeaten > trials.len(),
            )
        };
        let weighed: Vec<_> = (0..entries.len()).into_par_iter().map(weigh).collect();
        twins.iter().map(|&first| weighed[first]).collect()
    };
    let name = |entry: &Entry| entry.seat.card_name(entry.at).to_owned();
    let (measured, unit) = match pairings.first().map(|first| &first.setup) {
        Some(Setup::Bouts(setup)) => {
            let swings = swings(setup);
            let swing = |entry: &Entry| {
                let name = entry.seat.card_name(entry.at);
                let at = setup.pile.iter().position(|design| design.name == name);
                (Estimate::exact(at.map_or(0.0, |at| swings[at])), false)
            };
            (entries.iter().map(swing).collect(), HP)
        }
        Some(Setup::March(setup)) if games > 0 => {
            let designs = entries.iter().filter_map(Entry::march).collect();
            let squads = Squads::new(setup, designs, options.seed);
            (run(&|card, number| squads.trial(card, number)), POINTS)
        }
        Some(Setup::March(_)) => (Vec::new(), POINTS),
        Some(Setup::Duel(setup)) if games > 0 => {
            let cards = entries.iter().filter_map(Entry::duel).cloned().collect();
            let gauntlet = Gauntlet::new(setup.mode, cards, options.seed, games);
            (run(&|card, number| gauntlet.trial(card, number)), HEARTS)
        }
        _ => (Vec::new(), HEARTS),
    };
    let tenths = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
    let strength = |(entry, (estimate, unbeaten)): (&Entry, (Estimate, bool))| Strength {
        card: name(entry),
        deck: entry.seat.name.clone(),
        value: tenths(estimate.value),
        low: tenths(estimate.low),
        high: tenths(estimate.high),
        unbeaten,
        index: entry.seat.designs[entry.at].0,
    };
    let mut all = Vec::from_iter(entries.iter().zip(measured).map(strength));
    all.sort_by(|a, b| b.value.total_cmp(&a.value));
    (all, unit)
}

/// Every design of every deck, once.
fn entries(pairings: &[Pairing]) -> Vec<Entry<'_>> {
    let (mut known, mut entries) = (Vec::new(), Vec::new());
    for pairing in pairings {
        for (player, seat) in pairing.seats.iter().enumerate() {
            if !known.contains(&seat.deck) {
                known.push(seat.deck);
                entries.extend((0..seat.designs.len()).map(|at| Entry {
                    seat,
                    at,
                    pairing,
                    player,
                }));
            }
        }
    }
    entries
}

/// For each design of the pile, the HP that it gains on the enemy in a battle with any card of the
/// pile, as often attacking as blocking.
fn swings(setup: &bouts::Setup) -> Vec<f64> {
    let cards: f64 = setup.pile.iter().map(|it| f64::from(it.copies)).sum();
    let swing = |card: &bouts::Design| {
        let battle = |other: &bouts::Design| {
            (setup.swing(card.level, other.level) - setup.swing(other.level, card.level))
                * f64::from(other.copies)
        };
        setup.pile.iter().map(battle).sum::<f64>() / (2.0 * cards)
    };
    setup.pile.iter().map(swing).collect()
}
