//! What each card and power of a duel is good for, found by replaying the games with a change.
//!
//! The planner plays these, whatever the other bots are.

use std::collections::BTreeSet;

use serde::Serialize;

use super::replay::{Observations, PowerId, Replay};
use super::{Estimate, Options, deal};
use crate::game::effect::Timing;
use crate::play::duel::Setup;
use crate::play::engine::Place;
use crate::play::pairing::Seat;
use crate::progress::Progress;

/// The moves that all studies of a run may take, with small decks.
const EFFORT: u64 = 250_000;
/// Games played to see how long one takes.
const PILOT: u64 = 4;
/// A study has at least this many games, and is left out if they take over three times the effort.
const FEWEST: u64 = 30;
/// A power is judged only if its card was in play in this many games.
const FEWEST_APPEARANCES: u64 = 10;
/// A power that is chosen in under this share of the games that offer it was chosen by a slip.
const SLIPS: f64 = 0.03;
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
}

#[derive(Debug, Serialize)]
pub struct Useless {
    /// "Card: Power".
    pub power: String,
    pub player: usize,
    pub verdict: Reason,
    /// How the win rate changes if it is used at the first chance in every game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forced: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[expect(clippy::enum_variant_names, reason = "they are the JSON's words")]
pub enum Reason {
    NeverWorthUsing,
    /// The bot saw no gain in it, but the games are too few to show that it has none.
    NeverChosen,
    NeverUsable,
    NeverTriggered,
}

impl Study {
    /// The study of one of so many `pairings`, whose games came from `seed`.
    pub fn new(
        setup: &Setup,
        seats: &[Seat],
        (seed, pairings): (u64, usize),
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
            seed,
            games: wanted,
            progress,
        };
        // With no variants to play, the powers can be watched for a fifth of the effort.
        let variants = if options.worth {
            1 + designs().count() as u64
        } else {
            5
        };
        let games = affordable(replay, variants * pairings.max(1) as u64);
        replay.games = games.max(FEWEST).min(wanted);
        if wanted == 0 || 3 * games < replay.games {
            return Self {
                too_long: wanted > 0,
                ..study
            };
        }
        study.study_games = replay.games;
        let seen = replay.observe();
        let winners: Vec<Option<usize>> = seen.iter().map(|seen| seen.winner).collect();
        for (player, at, design) in designs() {
            if options.worth {
                let without = replay.without(player, at);
                let gain_of = |who| Estimate::gain(&won_by(who, &winners), &won_by(who, &without));
                study.worth.push(Worth {
                    card: design.name.clone(),
                    player,
                    copies: seats[player].designs[at].1,
                    gain: gain_of(Some(player)),
                    stalemates: gain_of(None),
                });
            }
            let appearances = seen
                .iter()
                .filter(|seen| seen.entered.contains(&(player, at)));
            if (appearances.count() as u64) < FEWEST_APPEARANCES {
                continue;
            }
            let powers = design.powers.iter().enumerate();
            for (position, power) in powers.filter(|(_, power)| !power.is_by_hand()) {
                let (id, forcing) = ((player, at, position), options.worth.then_some(replay));
                let judged = reason_for(id, power.script.timing, forcing, &seen);
                study
                    .useless
                    .extend(judged.map(|(verdict, forced)| Useless {
                        power: design.title(power),
                        player,
                        verdict,
                        forced,
                    }));
            }
        }
        study
            .worth
            .sort_by(|a, b| b.gain.value.total_cmp(&a.gain.value));
        study
    }
}

/// How many games there is time for, if each is played this many `times`.
fn affordable(replay: Replay, times: u64) -> u64 {
    let pilot = Replay {
        games: replay.games.min(PILOT),
        ..replay
    };
    let cards: u64 = replay
        .setup
        .decks
        .iter()
        .map(|deck| deck.cards.len() as u64)
        .sum();
    let moves: u64 = pilot.observe().iter().map(|seen| seen.moves).sum();
    let a_game = moves / pilot.games.max(1) * (1 + cards / 32);
    EFFORT / times / a_game.max(1)
}

fn won_by(who: Option<usize>, winners: &[Option<usize>]) -> Vec<bool> {
    winners.iter().map(|&winner| winner == who).collect()
}

/// Why a power did its owner no good, if it did none, and the gain from using it all the same.
fn reason_for(
    id: PowerId,
    timing: Timing,
    forcing: Option<Replay>,
    seen: &[Observations],
) -> Option<(Reason, Option<Estimate>)> {
    let offered = seen.iter().filter(|it| it.offered.contains(&id)).count();
    let chosen = seen.iter().filter(|it| it.chosen.contains(&id)).count();
    match (timing, forcing) {
        (Timing::Standing, _) => None,
        _ if chosen as f64 > SLIPS * offered as f64 => None,
        (Timing::When(_), _) => Some((Reason::NeverTriggered, None)),
        (Timing::Action, _) if offered == 0 => Some((Reason::NeverUsable, None)),
        (Timing::Action, None) => Some((Reason::NeverChosen, None)),
        (Timing::Action, Some(replay)) => {
            let wins: Vec<bool> = seen.iter().map(|seen| seen.winner == Some(id.0)).collect();
            match Estimate::gain(&won_by(Some(id.0), &replay.forcing(id)), &wins) {
                // The bot has misjudged it.
                gain if gain.low > 0.0 => None,
                gain if gain.high < NO_GAIN => Some((Reason::NeverWorthUsing, Some(gain))),
                gain => Some((Reason::NeverChosen, Some(gain))),
            }
        }
    }
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut known = BTreeSet::new();
    names.filter(|name| known.insert(name.clone())).collect()
}
