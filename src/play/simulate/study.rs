//! What each card and power of a duel is good for, found by replaying the games with a change.
//!
//! The greedy bot plays these, whatever the other bots are: it is quick, and it uses a power only
//! when that looks worth it.

use std::collections::BTreeSet;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use serde::Serialize;

use super::{Estimate, Options, Progress, deal, play_out};
use crate::effect::{Stat, Stats, Timing};
use crate::play::bots::Skill;
use crate::play::duel::{Deck, Design, Duel, Event, Move, Setup};
use crate::play::engine::{Game, Outcome, Place, View};
use crate::play::pairing::Seat;

/// The moves that all studies of a run may take, with small decks.
const EFFORT: u64 = 20_000_000;
/// Games played to see how long one takes.
const PILOT: u64 = 10;
/// With time for fewer games than this, the cards are not studied.
const FEWEST: u64 = 30;
/// A power is judged only if its card was in play in this many games.
const OUTINGS: u64 = 10;
/// A gain in win rate that is too small to count.
const NO_GAIN: f64 = 0.02;

#[derive(Debug, Default, Serialize)]
pub struct Study {
    /// Powers with only a text, as "Card: Power".
    pub unsimulated: Vec<String>,
    /// Cards that nothing in another deck can harm.
    pub unharmable: Vec<String>,
    /// The games in which each card was studied.
    pub study_games: u64,
    /// There was no time to study them.
    #[serde(skip)]
    pub too_long: bool,
    /// From the most valuable card to the least.
    pub worth: Vec<Worth>,
    /// Powers that did their owner no good.
    pub useless: Vec<Useless>,
}

#[derive(Debug, Serialize)]
pub struct Worth {
    pub card: String,
    pub player: usize,
    pub copies: u64,
    /// How much the deck's win rate falls when an average card takes the place of every copy.
    #[serde(flatten)]
    pub gain: Estimate,
    /// How much the share of games that nobody wins falls then.
    pub stalemates: Estimate,
    /// Its index among the collection's cards.
    #[serde(skip)]
    pub index: usize,
}

#[derive(Debug, Serialize)]
pub struct Useless {
    /// "Card: Power".
    pub power: String,
    pub player: usize,
    pub verdict: Verdict,
    /// How the win rate changes if it is used at the first chance in every game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forced: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[expect(clippy::enum_variant_names, reason = "they are the JSON's words")]
pub enum Verdict {
    NeverWorthUsing,
    /// The bot saw no gain in it, but the games are too few to show that it has none.
    NeverChosen,
    NeverUsable,
    NeverTriggered,
}

/// A player, the position of a design in their deck, and that of a power on it.
type PowerId = (usize, usize, usize);

/// What was seen in one game.
#[derive(Default)]
struct Sightings {
    winner: Option<usize>,
    moves: u64,
    /// The designs that were in play, by player and position.
    entered: BTreeSet<(usize, usize)>,
    offered: BTreeSet<PowerId>,
    /// Chosen as a gain, or set off.
    wanted: BTreeSet<PowerId>,
}

impl Study {
    pub(super) fn new(
        setup: &Setup,
        seats: &[Seat],
        options: &Options,
        progress: &dyn Progress,
    ) -> Self {
        // A deck that several players hold is studied once.
        let players: Vec<usize> = (0..seats.len())
            .filter(|&player| {
                seats[..player]
                    .iter()
                    .all(|seat| seat.deck != seats[player].deck)
            })
            .collect();
        let designs = || {
            players.iter().flat_map(|&player| {
                setup.decks[player]
                    .designs
                    .iter()
                    .enumerate()
                    .map(move |(at, design)| (player, at, design))
            })
        };
        let by_hand = designs().flat_map(|(.., design)| {
            design
                .powers
                .iter()
                .filter(|power| power.is_by_hand())
                .map(|power| design.title(power))
        });
        let safe = setup.start(deal(0, 0, seats.len(), false)).untouchable();
        let name = |Place(player, card): Place| {
            setup.decks[player].designs[setup.decks[player].cards[card]]
                .name
                .clone()
        };
        let mut study = Self {
            unsimulated: distinct(by_hand),
            unharmable: distinct(safe.into_iter().map(name)),
            ..Self::default()
        };

        let wanted = options.study.min(options.games);
        let mut replay = Replay {
            setup,
            seed: options.seed,
            games: wanted.min(PILOT),
            progress: None,
        };
        let cards: u64 = setup.decks.iter().map(|deck| deck.cards.len() as u64).sum();
        let a_game = replay.observe().iter().map(|seen| seen.moves).sum::<u64>()
            / replay.games.max(1)
            * (1 + cards / 32);
        let variants = 1 + designs().count() as u64;
        replay.games =
            wanted.min(EFFORT / options.pairings.max(1) as u64 / variants / a_game.max(1));
        if replay.games == 0 || replay.games < FEWEST.min(wanted) {
            return Self {
                too_long: wanted > 0,
                ..study
            };
        }
        progress.studying(replay.games * variants);
        (study.study_games, replay.progress) = (replay.games, Some(progress));
        let seen = replay.observe();
        let undecided: Vec<bool> = seen.iter().map(|seen| seen.winner.is_none()).collect();
        for (player, at, design) in designs() {
            let wins: Vec<bool> = seen
                .iter()
                .map(|seen| seen.winner == Some(player))
                .collect();
            let (index, copies) = seats[player].designs[at];
            let winners = replay.without(player, at);
            let won_by = |who: Option<usize>| {
                winners
                    .iter()
                    .map(|&winner| winner == who)
                    .collect::<Vec<bool>>()
            };
            study.worth.push(Worth {
                card: design.name.clone(),
                player,
                copies,
                gain: Estimate::gain(&wins, &won_by(Some(player))),
                stalemates: Estimate::gain(&undecided, &won_by(None)),
                index,
            });
            if (seen
                .iter()
                .filter(|seen| seen.entered.contains(&(player, at)))
                .count() as u64)
                < OUTINGS
            {
                continue;
            }
            for (position, power) in design
                .powers
                .iter()
                .enumerate()
                .filter(|(_, power)| !power.is_by_hand())
            {
                let id = (player, at, position);
                let (verdict, forced) = match power.script.timing {
                    Timing::Standing => continue,
                    _ if seen.iter().any(|seen| seen.wanted.contains(&id)) => continue,
                    Timing::When(_) => (Verdict::NeverTriggered, None),
                    Timing::Action if !seen.iter().any(|seen| seen.offered.contains(&id)) => {
                        (Verdict::NeverUsable, None)
                    }
                    Timing::Action => match Estimate::gain(&replay.forcing(id), &wins) {
                        gain if gain.high < NO_GAIN => (Verdict::NeverWorthUsing, Some(gain)),
                        gain => (Verdict::NeverChosen, Some(gain)),
                    },
                };
                // The bot may have misjudged it: a power whose use wins more games is not useless.
                if forced.is_none_or(|gain| gain.low <= 0.0) {
                    study.useless.push(Useless {
                        power: design.title(power),
                        player,
                        verdict,
                        forced,
                    });
                }
            }
        }
        study
            .worth
            .sort_by(|a, b| b.gain.value.total_cmp(&a.gain.value));
        study
    }
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut known = BTreeSet::new();
    names.filter(|name| known.insert(name.clone())).collect()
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
struct Replay<'a> {
    setup: &'a Setup,
    seed: u64,
    games: u64,
    progress: Option<&'a dyn Progress>,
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
        self.progress.inspect(|progress| progress.played());
        (game, outcome)
    }

    fn observe(&self) -> Vec<Sightings> {
        let one = |number: u64| {
            let mut seen = Sightings::default();
            let (mut game, outcome) = self.play(number, true, |game, moves, choice| {
                seen.moves += 1;
                seen.offered.extend(
                    moves
                        .iter()
                        .filter_map(|&choice| game.power_in(choice))
                        .map(|power| self.power(power)),
                );
                let gains = |&(Place(player, _), _): &(Place, usize)| {
                    game.view(player).judge()(choice) > 0.0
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
            Sightings {
                winner: outcome.winner(),
                ..seen
            }
        };
        (0..self.games).into_par_iter().map(one).collect()
    }

    /// Who wins each game when a player has an average card in the place of one design.
    fn without(&self, player: usize, design: usize) -> Vec<Option<usize>> {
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
    fn forcing(&self, id: PowerId) -> Vec<bool> {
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
