//! Changes that hold for a while, and the present stats that come of them.

use super::fighter::Id;
use super::powers::{Aim, Cast};
use super::{Duel, Event};
use crate::game::effect::{Action, Amount, Modifier, Stat, Stats, Timing};

#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// To attack or defense.
    Stat(Stat, i64),
    Modifier(Modifier),
}

/// `for 2 turns`.
#[derive(Clone, Copy, Debug)]
pub struct Lasting<'s> {
    pub turns: i64,
    pub counts_this_turn: bool,
    /// Of the power.
    pub name: &'s str,
}

/// A change that runs out.
#[derive(Clone, Copy, Debug)]
pub struct Mark<'s> {
    pub card: Id,
    pub change: Change,
    pub name: &'s str,
    /// The clock of the turn at whose start it runs out, or at whose end if the flag is set.
    pub until: (u64, bool),
}

impl<'s> Duel<'s> {
    /// Changes a card for some turns, or else until it leaves play.
    pub(super) fn mark(&mut self, card: Id, change: Change, lasting: Option<Lasting<'s>>) {
        let fighter = &mut self.cards[card];
        match (lasting, change) {
            (
                Some(Lasting {
                    turns,
                    counts_this_turn,
                    name,
                }),
                _,
            ) => {
                let clock = self.clock + turns.unsigned_abs() * self.seats.len() as u64;
                self.marks.push(Mark {
                    card,
                    change,
                    name,
                    until: (clock, !counts_this_turn),
                });
                self.work += self.marks.len() as u64 / 100;
            }
            (None, Change::Stat(stat, by)) => {
                fighter.bonus[stat] = (fighter.bonus[stat] + by).clamp(-Stats::LIMIT, Stats::LIMIT)
            }
            (None, Change::Modifier(modifier)) => fighter.granted.add(modifier),
        }
        self.refresh();
    }

    /// Drops the marks that run out at the start or the end of this turn.
    pub(super) fn expire(&mut self, at_end: bool) {
        let before = self.marks.len();
        self.marks.retain(|mark| {
            let holds = mark.until > (self.clock, at_end);
            if !holds {
                self.log.add(|| Event::Expire {
                    card: self.cards[mark.card].place,
                    name: mark.name,
                });
            }
            holds
        });
        if self.marks.len() < before {
            self.refresh();
        }
    }

    /// Works out the present stats of the cards in play.
    ///
    /// The `if` of a standing ability reads the stats that a card has without any such ability.
    pub(super) fn refresh(&mut self) {
        self.recount(&[]);
        let mut awake = Vec::new();
        for &card in self
            .table
            .iter()
            .filter(|&&card| self.cards[card].design.has_standing)
        {
            for (position, power) in self.cards[card].design.timed(Timing::Standing) {
                if power.script.condition.is_some() && power.script.allows(self.cards[card].now) {
                    awake.push((card, position));
                }
            }
        }
        if !awake.is_empty() {
            self.recount(&awake);
        }
    }

    /// Adds up every change, with those conditional abilities that are `awake`.
    fn recount(&mut self, awake: &[(Id, usize)]) {
        let mut standing = false;
        for &card in &self.table {
            let fighter = &mut self.cards[card];
            fighter.raw = fighter.own();
            fighter.raw.attack += fighter.bonus.attack;
            fighter.raw.defense += fighter.bonus.defense;
            fighter.modifiers = fighter.granted;
            standing |= fighter.design.has_standing;
        }
        for mark in &self.marks {
            match mark.change {
                Change::Stat(stat, by) => self.cards[mark.card].raw[stat] += by,
                Change::Modifier(modifier) => self.cards[mark.card].modifiers.add(modifier),
            }
        }
        let fixed = if standing {
            self.add_standing(awake)
        } else {
            Vec::new()
        };
        for &card in &self.table {
            self.cards[card].settle();
        }
        for (card, stat, value) in fixed {
            self.cards[card].now[stat] = value;
        }
    }

    /// Adds the standing abilities, and gives back the stats that they fix.
    fn add_standing(&mut self, awake: &[(Id, usize)]) -> Vec<(Id, Stat, i64)> {
        let mut fixed = Vec::new();
        for &source in &self.table {
            for (position, power) in self.cards[source].design.timed(Timing::Standing) {
                if power.script.condition.is_some() && !awake.contains(&(source, position)) {
                    continue;
                }
                let senior = |hostile: bool| {
                    self.table
                        .iter()
                        .copied()
                        .find(|&card| self.are_enemies(source, card) == hostile)
                };
                let cast = Cast {
                    aim: Aim {
                        ally: senior(false),
                        enemy: senior(true),
                    },
                    ..Cast::new(source, position)
                };
                for effect in &power.script.effects {
                    for &card in &self.table {
                        if !cast.means(effect.target, card, self.are_enemies(source, card)) {
                            continue;
                        }
                        let fighter = &mut self.cards[card];
                        match (effect.action, effect.amount) {
                            (Action::Raise(stat), Amount::Number(by)) => fighter.raw[stat] += by,
                            (Action::Lower(stat), Amount::Number(by)) => fighter.raw[stat] -= by,
                            (Action::Set(stat), Amount::Number(to)) => fixed.push((card, stat, to)),
                            (Action::Grant(modifier), _) => fighter.modifiers.add(modifier),
                            _ => {}
                        }
                    }
                }
            }
        }
        fixed
    }
}
