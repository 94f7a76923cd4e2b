//! How hard a card hits and what its hearts count for, as the heuristic reckons it.

use super::fighter::{Fighter, Zone};
use crate::game::effect::{Modifier, Stat};

/// A card as a fighter, which can be changed to see what would come of it.
#[derive(Clone, Copy)]
pub struct Profile {
    pub owner: usize,
    pub hearts: f32,
    /// What each of its hearts counts for.
    pub weight: f32,
    pub attack: f32,
    pub defense: f32,
    pub free_damage: f32,
    pub pierces: bool,
    pub hidden: bool,
    pub immune: bool,
}

impl Profile {
    /// A card as it is in play, or would be.
    pub fn of(card: &Fighter) -> Self {
        let out = card.zone == Zone::Table;
        let stat = |stat: Stat| {
            (card.now[stat] + if out { 0 } else { card.design.innate[stat] }).max(0) as f32
        };
        let modifiers = if out {
            card.modifiers
        } else {
            card.design.innate_modifiers
        };
        Self {
            owner: card.owner(),
            hearts: card.now.hearts as f32,
            weight: weight(card),
            attack: stat(Stat::Attack),
            defense: stat(Stat::Defense),
            free_damage: if modifiers.has(Modifier::CannotUsePowers) {
                0.0
            } else {
                card.design.free_damage
            },
            pierces: modifiers.has(Modifier::IgnoresDefense),
            hidden: modifiers.has(Modifier::CannotBeAttacked),
            immune: modifiers.has(Modifier::CannotBeHarmed),
        }
    }

    pub fn with(mut self, stat: Stat, value: f32) -> Self {
        *match stat {
            Stat::Hearts => &mut self.hearts,
            Stat::Attack => &mut self.attack,
            Stat::Defense => &mut self.defense,
        } = value.max(0.0);
        self
    }

    /// The hearts that it can take from `target` with one action.
    pub fn threat(self, target: Self) -> f32 {
        let defense = if self.pierces { 0.0 } else { target.defense };
        let lands = self.attack > 0.0 && self.attack >= defense && !target.hidden;
        let blow = if lands {
            (self.attack - defense).max(1.0)
        } else {
            0.0
        };
        if target.immune {
            0.0
        } else {
            blow.max(self.free_damage).min(target.hearts)
        }
    }
}

/// What so much damage would cost a card: its hearts, and more if they are its last.
pub fn loss(card: &Fighter, damage: f32) -> f32 {
    let (hearts, shielded) = (card.now.hearts as f32, damage.min(card.shield as f32));
    match damage - shielded {
        _ if card.has(Modifier::CannotBeHarmed) => 0.0,
        wound if wound >= hearts => weight(card) * hearts + 2.0 + 0.3 * card.now.attack as f32,
        wound => weight(card) * (wound + 0.7 * shielded),
    }
}

/// What each heart of a card counts for: about 1, and more on a card that hits hard.
pub fn weight(card: &Fighter) -> f32 {
    let attack = (card.own().attack as f32).max(card.design.free_damage * 2.0);
    (1.0 + 0.08 * (attack - 4.5)).clamp(0.25, 4.0)
}
