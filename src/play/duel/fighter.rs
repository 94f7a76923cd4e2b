//! One card in a game.

use super::design::{Design, Modifiers, Power};
use crate::game::effect::{Modifier, Stats, Timing, Trigger};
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
    /// The design that it had in its owner's deck, unless a power has made it.
    pub dealt: Option<&'s Design>,
    /// A card whose powers it has beside its own.
    pub copied: Option<&'s Design>,
    /// Where it began, even if it has changed sides.
    pub place: Place,
    pub(super) side: usize,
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
    /// A stun took its last turn.
    pub skipped: bool,
    /// A power has made it, and nothing has happened to it since.
    pub fresh: bool,
    /// Its owner's turns since it came into play, and the enemies that it has defeated.
    pub turns: u32,
    pub victories: u32,
    /// One bit for each power of the design that it was dealt as.
    pub gone_off: u32,
}

impl<'s> Fighter<'s> {
    pub fn new(design: &'s Design, place: Place) -> Self {
        let mut fighter = Self {
            design,
            dealt: Some(design),
            copied: None,
            place,
            side: place.0,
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
            skipped: false,
            fresh: false,
            turns: 0,
            victories: 0,
            gone_off: 0,
        };
        fighter.reset();
        fighter
    }

    /// A card that a power has made, which everyone knows.
    pub fn made(design: &'s Design, place: Place) -> Self {
        Self {
            dealt: None,
            seen: true,
            fresh: true,
            ..Self::new(design, place)
        }
    }

    pub fn owner(&self) -> usize {
        self.side
    }

    /// Its own powers, and then those that it has copied.
    #[inline]
    pub fn powers(&self) -> impl Iterator<Item = &'s Power> + use<'s> {
        let copied = self.copied.map_or(&[][..], |design| &design.powers);
        self.design.powers.iter().chain(copied)
    }

    pub fn power(&self, position: usize) -> Option<&'s Power> {
        self.powers().nth(position)
    }

    /// The powers with this timing that it has not lost, and their positions.
    #[inline]
    pub fn timed(&self, timing: Timing) -> impl Iterator<Item = (usize, &'s Power)> + use<'s> {
        let works = !self.has(Modifier::HasNoPowers);
        self.powers()
            .enumerate()
            .filter(move |(_, power)| works && power.script.timing == timing)
    }

    #[inline]
    pub fn reacts_to(&self, trigger: Trigger) -> bool {
        self.design.reacts_to(trigger) || self.copied.is_some_and(|it| it.reacts_to(trigger))
    }

    #[inline]
    pub fn has_standing(&self) -> bool {
        self.design.has_standing || self.copied.is_some_and(|it| it.has_standing)
    }

    /// Whether the power at this position is one of the design that it was dealt as.
    #[inline]
    pub fn was_dealt_with(&self, position: usize, power: &Power) -> bool {
        let own = self.dealt.and_then(|design| design.powers.get(position));
        own.is_some_and(|own| std::ptr::eq(own, power))
    }

    #[inline]
    pub fn note_gone_off(&mut self, position: usize, power: &Power) {
        if self.was_dealt_with(position, power) {
            self.gone_off |= 1_u32.checked_shl(position as u32).unwrap_or(0);
        }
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
        (self.copied, self.skipped, self.turns) = Default::default();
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
        let are_new = !self.seen && !other.seen || self.fresh && other.fresh;
        are_new && std::ptr::eq(self.design, other.design)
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
