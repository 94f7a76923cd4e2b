//! What the printed numbers say about a pairing, with no game played and no power counted.

use super::Stats;
use crate::game::Play;

pub const FEATURES: usize = 4;

/// A deck's cards, each with its share of the deck.
pub type Hand = [(Stats, f32)];

/// The share of a card that is lost in a turn even to a card that cannot hurt it, since powers and
/// other cards can.
const WEAR: f32 = 0.04;

/// The weight that each feature is expected to have in the log-odds, and how far that may be off.
/// Those of the duel were fitted to the planner's games between random decks. Its first and last
/// feature mostly cancel, which leaves a bonus for a deck whose strength lies in a few cards.
pub fn priors(play: Play) -> [(f64, f64); FEATURES] {
    match play {
        Play::March => [(1.0, 0.4), (0.0, 0.0), (0.0, 0.0), (0.0, 0.0)],
        _ => [(-12.0, 2.0), (10.0, 5.0), (2.0, 3.0), (12.0, 1.5)],
    }
}

/// Each is positive where `one` has the better of `other`.
pub fn features(play: Play, one: &Hand, other: &Hand) -> [f64; FEATURES] {
    let side = |own: &Hand, enemy: &Hand| match play {
        // Only the best cards of a squad are laid, so a high value counts for more than its share.
        Play::March => [mean(own, |[value, ..]| value * value / 28.0), 0.0, 0.0, 0.0],
        _ => duel(own, enemy),
    };
    let (ours, theirs) = (side(one, other), side(other, one));
    std::array::from_fn(|at| f64::from(ours[at] - theirs[at]))
}

fn duel(own: &Hand, enemy: &Hand) -> [f32; FEATURES] {
    let edge = |card: Stats, foe: Stats| {
        let (deals, takes) = (pace(card, foe), pace(foe, card));
        deals / (deals + takes)
    };
    let deals = |card: Stats| mean(enemy, |foe| pace(card, foe));
    let best_answer = |foe: Stats| {
        let edges = own.iter().map(|&(card, _)| edge(card, foe));
        edges.fold(0.0, f32::max)
    };
    // How many enemies a card defeats before it falls.
    let toll = |card: Stats| deals(card) / mean(enemy, |foe| pace(foe, card));
    [
        mean(own, deals).ln(),
        mean(own, |card| mean(enemy, |foe| edge(card, foe))),
        mean(enemy, best_answer),
        mean(own, toll).ln(),
    ]
}

/// The share of a foe that a card defeats in one turn.
fn pace([_, attack, _]: Stats, [hearts, _, defense]: Stats) -> f32 {
    if attack < defense || attack <= 0.0 {
        return WEAR;
    }
    // On average, half of the last blow is wasted.
    let damage = (attack - defense).max(1.0);
    WEAR + (damage / (hearts + (damage - 1.0) / 2.0)).min(1.0)
}

fn mean(hand: &Hand, of: impl Fn(Stats) -> f32) -> f32 {
    hand.iter().map(|&(card, share)| of(card) * share).sum()
}
