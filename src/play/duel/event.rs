//! What a log says of a duel.

use serde::Serialize;

use super::Mode;
use crate::game::effect::{Modifier, Stat, Stats, Throw};
use crate::play::engine::Place;

fn is_false(flag: &bool) -> bool {
    !flag
}

/// Without powers, only the events down to `Defeat` happen.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event<'s> {
    Start {
        mode: Mode,
        decks: Vec<Vec<&'s str>>,
    },
    Enter {
        card: Place,
    },
    Turn {
        player: usize,
    },
    Attack {
        card: Place,
        target: Place,
        damage: i64,
        /// A power made the attack.
        #[serde(skip_serializing_if = "is_false")]
        by_power: bool,
    },
    Switch {
        card: Place,
        r#for: Place,
        #[serde(skip_serializing_if = "is_false")]
        by_power: bool,
    },
    Pass {
        card: Place,
    },
    Defeat {
        card: Place,
    },
    Power {
        card: Place,
        name: &'s str,
        targets: Vec<Place>,
        automatic: bool,
    },
    Pay {
        card: Place,
        cost: Stats,
    },
    Chance {
        success: bool,
    },
    Roll {
        value: i64,
    },
    /// An attack came to nothing, because a trigger took one of the two cards out of it.
    Miss {
        card: Place,
        target: Place,
    },
    Damage {
        card: Place,
        amount: i64,
    },
    /// So much of the damage just dealt did not get through.
    Block {
        card: Place,
        amount: i64,
    },
    Heal {
        card: Place,
        amount: i64,
    },
    Change {
        card: Place,
        stat: Stat,
        from: i64,
        to: i64,
        turns: Option<i64>,
    },
    Rule {
        card: Place,
        rule: Modifier,
        turns: Option<i64>,
    },
    /// A change or a rule with `turns` has run out.
    Expire {
        card: Place,
        name: &'s str,
    },
    Stun {
        card: Place,
        turns: i64,
    },
    /// A stunned card loses its action.
    Skip {
        card: Place,
    },
    Shield {
        card: Place,
        amount: i64,
    },
    /// An effect is to happen as each of the card's next turns starts, or changes its damage.
    Linger {
        card: Place,
        name: &'s str,
        turns: Option<i64>,
    },
    /// It happens now.
    Repeat {
        card: Place,
        name: &'s str,
    },
    Revive {
        card: Place,
        hearts: i64,
    },
    /// An effect of the card's power is put off.
    Delay {
        card: Place,
        name: &'s str,
        turns: i64,
    },
    /// Its time has come.
    Due {
        card: Place,
        name: &'s str,
    },
    Throw {
        throw: Throw,
        value: i64,
    },
    /// A card in a deck is turned face up.
    Show {
        card: Place,
    },
    Cure {
        card: Place,
    },
    /// The amount is below 0 for counters that are taken off.
    Counters {
        card: Place,
        name: Option<&'s str>,
        amount: i64,
    },
    Tag {
        card: Place,
        name: &'s str,
    },
    Copy {
        card: Place,
        from: Place,
    },
    /// The card is now this player's. It keeps its place in the log.
    Join {
        card: Place,
        player: usize,
    },
    Transform {
        card: Place,
        from: &'s str,
        into: &'s str,
    },
    /// A new card, whose position comes after those of its player's deck.
    Make {
        card: Place,
        name: &'s str,
    },
    ExtraTurn {
        player: usize,
    },
}
