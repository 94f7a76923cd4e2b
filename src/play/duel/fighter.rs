//! One card in a game.

use super::design::{Design, Modifiers};
use crate::game::effect::{Modifier, Stats};
use crate::play::engine::Place;

/// A card's position among all the cards of a game.
pub type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Deck,
    /// Picked as an opening card, and still face down.
    Chosen,
    Table,
    Defeated,
}

#[derive(Clone, Debug)]
pub struct Fighter<'s> {
    pub design: &'s Design,
    pub place: Place,
    pub zone: Zone,
    /// It has been in play, so everyone knows it.
    pub seen: bool,
    /// Its present stats.
    pub now: Stats,
    /// Attack and defense before they are kept from going below 0.
    pub raw: Stats,
    pub paid: Stats,
    /// Changes that hold until it leaves play.
    pub bonus: Stats,
    pub granted: Modifiers,
    /// Its present modifiers, from every source.
    pub modifiers: Modifiers,
    pub shield: i64,
    /// How many more of its owner's turns it loses.
    pub stun: i64,
    /// The turns in which it last entered play, and last acted.
    pub entered: u64,
    pub acted: u64,
}

impl<'s> Fighter<'s> {
    pub fn new(design: &'s Design, place: Place) -> Self {
        let mut fighter = Self {
            design,
            place,
            zone: Zone::Deck,
            seen: false,
            now: design.stats,
            raw: Stats::default(),
            paid: Stats::default(),
            bonus: Stats::default(),
            granted: Modifiers::default(),
            modifiers: Modifiers::default(),
            shield: 0,
            stun: 0,
            entered: 0,
            acted: 0,
        };
        fighter.reset();
        fighter
    }

    pub fn owner(&self) -> usize {
        self.place.0
    }

    pub fn has(&self, modifier: Modifier) -> bool {
        self.modifiers.has(modifier)
    }

    /// Its printed attack and defense less what it has paid, with its present hearts.
    pub fn own(&self) -> Stats {
        let printed = self.design.stats;
        Stats {
            hearts: self.now.hearts,
            attack: printed.attack - self.paid.attack,
            defense: printed.defense - self.paid.defense,
        }
    }

    /// Drops every change but wounds and paid costs.
    pub fn reset(&mut self) {
        (
            self.bonus,
            self.granted,
            self.modifiers,
            self.shield,
            self.stun,
        ) = Default::default();
        self.now.hearts = self.now.hearts.min(self.design.stats.hearts);
        self.raw = self.own();
        self.settle();
    }

    /// Takes the present attack and defense from the raw ones.
    pub fn settle(&mut self) {
        self.now.attack = self.raw.attack.max(0);
        self.now.defense = self.raw.defense.max(0);
    }

    /// Whether nothing tells this card from `other`.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        std::ptr::eq(self.design, other.design) && !self.seen && !other.seen
    }

    /// The damage of its attack on `target`.
    pub fn blow(&self, target: &Self, piercing: bool) -> i64 {
        let pierces = piercing || self.has(Modifier::IgnoresDefense);
        damage(
            self.now.attack,
            if pierces { 0 } else { target.now.defense },
        )
    }
}

/// Attack minus defense; 1 if they are equal; 0 if the attack is lower, or is 0.
pub fn damage(attack: i64, defense: i64) -> i64 {
    if attack <= 0 || attack < defense {
        0
    } else {
        (attack - defense).max(1)
    }
}
