//! Changes that hold for a while, and the present stats that come of them.

use super::damage::Scaling;
use super::design::Traits;
use super::fighter::{Id, Zone};
use super::powers::{Aim, Cast};
use super::{Duel, Event};
use crate::game::effect::{Action, Check, Effect, Modifier, Stat, Stats, Timing};

#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// To attack or defense.
    Stat(Stat, i64),
    Modifier(Modifier),
    /// To damage, by this amount and as the mark's line says.
    Damage(i64),
}

/// `for 2 turns`, `until …` or `forever`.
#[derive(Clone, Copy, Debug)]
pub struct Lasting<'s> {
    pub turns: Option<i64>,
    pub counts_this_turn: bool,
    /// Of the power.
    pub name: &'s str,
    pub line: &'s Effect,
}

/// A change that can end while its card stays in play, or last when it leaves.
#[derive(Clone, Copy, Debug)]
pub struct Mark<'s> {
    pub card: Id,
    pub change: Change,
    pub name: &'s str,
    pub line: &'s Effect,
    /// The clock of the turn at whose start it runs out, or at whose end if the flag is set.
    pub until: (u64, bool),
}

impl<'s> Duel<'s> {
    /// Changes a card for as long as a line says, or else until it leaves play.
    pub(super) fn mark(&mut self, card: Id, change: Change, lasting: Option<Lasting<'s>>) {
        let fighter = &mut self.cards[card];
        let add = |sum: &mut i64, by: i64| *sum = (*sum + by).clamp(-Stats::LIMIT, Stats::LIMIT);
        match (lasting, change) {
            (
                Some(Lasting {
                    turns: None, line, ..
                }),
                Change::Stat(stat, by),
            ) if line.until.is_none() => {
                add(&mut fighter.paid[stat], -by);
            }
            (
                Some(Lasting {
                    turns,
                    counts_this_turn,
                    name,
                    line,
                }),
                _,
            ) => {
                let end = |turns: i64| self.clock + turns.unsigned_abs() * self.seats.len() as u64;
                let until = (turns.map_or(u64::MAX, end), !counts_this_turn);
                self.marks.push(Mark {
                    card,
                    change,
                    name,
                    line,
                    until,
                });
                self.work += self.marks.len() as u64 / 100;
            }
            (None, Change::Stat(stat, by)) => add(&mut fighter.bonus[stat], by),
            (None, Change::Modifier(modifier)) => fighter.granted.add(modifier),
            (None, Change::Damage(_)) => {}
        }
        self.refresh();
    }

    /// Drops what is on a card that leaves play. With `all`, even what was to stay.
    pub(super) fn shed(&mut self, card: Id, all: bool) {
        let stays = |on: Id, line: &Effect| on != card || line.permanent && !all;
        self.marks.retain(|mark| stays(mark.card, mark.line));
        self.repeats
            .retain(|repeat| stays(repeat.card, repeat.effect));
        self.watches.retain(|watch| stays(watch.card, watch.effect));
        self.delays.retain(|delay| delay.card != card);
        self.counters.retain(|counter| counter.card != card);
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
    /// The conditions and amounts of standing abilities read the stats that cards have without them.
    pub(super) fn refresh(&mut self) {
        let mut standing = false;
        self.scalings.clear();
        for &card in &self.table {
            let fighter = &mut self.cards[card];
            fighter.raw = fighter.own();
            fighter.raw.attack += fighter.bonus.attack;
            fighter.raw.defense += fighter.bonus.defense;
            fighter.modifiers = fighter.granted;
            standing |= fighter.has_standing();
        }
        for &Mark {
            card, change, line, ..
        } in &self.marks
        {
            let fighter = &mut self.cards[card];
            match change {
                _ if fighter.zone != Zone::Table => {}
                Change::Stat(stat, by) => fighter.raw[stat] += by,
                Change::Modifier(modifier) => fighter.modifiers.add(modifier),
                Change::Damage(amount) => self.scalings.push(Scaling { card, line, amount }),
            }
        }
        self.settle();
        if !standing {
            return;
        }
        let mut fixed = Vec::new();
        // An ability that takes powers away comes before those that it stops.
        if self.traits.has(Traits::SILENCES) {
            self.add_standing(true, &mut fixed);
        }
        self.add_standing(false, &mut fixed);
        self.settle();
        for (card, stat, value) in fixed {
            self.cards[card].now[stat] = value;
        }
    }

    fn settle(&mut self) {
        for &card in &self.table {
            self.cards[card].settle();
        }
    }

    /// Adds the standing abilities, and notes the stats that they fix.
    fn add_standing(&mut self, silences: bool, fixed: &mut Vec<(Id, Stat, i64)>) {
        for at in 0..self.table.len() {
            let source = self.table[at];
            if !self.cards[source].has_standing() {
                continue;
            }
            let senior = |hostile: bool, others: bool| {
                let mut all = self
                    .table
                    .iter()
                    .copied()
                    .filter(|&it| !others || it != source);
                all.find(|&card| self.are_enemies(source, card) == hostile)
            };
            let (ally, friend, enemy) = (
                senior(false, false),
                senior(false, true),
                senior(true, false),
            );
            for (position, power) in self.cards[source].timed(Timing::Standing) {
                let script = &power.script;
                let ally = if script.chooses[0].is_some_and(|it| it.row().others) {
                    friend
                } else {
                    ally
                };
                let aim = Aim {
                    ally,
                    enemy,
                    option: 0,
                };
                let mut cast = Cast {
                    aim,
                    ..Cast::new(source, position, power)
                };
                let holds = script.condition.as_ref().is_none_or(|condition| {
                    let check = condition.check();
                    condition.allows(self.cards[source].now)
                        && check.is_none_or(|it| self.scope(&cast, None).holds(it))
                });
                for line in if holds {
                    &script.effects
                } else {
                    &script.otherwise
                } {
                    if let Some(check) = &line.condition {
                        let it = self.scope(&cast, None).targets(line).next();
                        let holds = self.scope(&cast, it).holds(check);
                        if !matches!(check, Check::Likewise | Check::Otherwise) {
                            cast.verdict = holds;
                        }
                        if !holds {
                            continue;
                        }
                    }
                    if silences == (line.action == Action::Grant(Modifier::HasNoPowers)) {
                        self.add_line(&cast, line, fixed);
                    }
                }
            }
        }
    }

    fn add_line(&mut self, cast: &Cast<'s>, line: &'s Effect, fixed: &mut Vec<(Id, Stat, i64)>) {
        for at in 0..self.table.len() {
            let card = self.table[at];
            if !self.scope(cast, None).reaches(line, card) {
                continue;
            }
            let amount = self.scope(cast, Some(card)).size(line);
            let fighter = &mut self.cards[card];
            match line.action {
                Action::Raise(_) | Action::Lower(_) if amount == 0 => continue,
                Action::Raise(stat) => fighter.raw[stat] += amount,
                Action::Lower(stat) => fighter.raw[stat] -= amount,
                Action::Set(stat) => fixed.push((card, stat, amount)),
                Action::Grant(Modifier::CannotAct)
                    if card != cast.card
                        && fighter
                            .design
                            .innate_modifiers
                            .has(Modifier::CannotBeStunned) => {}
                Action::Grant(modifier) => fighter.modifiers.add(modifier),
                _ => self.scalings.push(Scaling { card, line, amount }),
            }
            self.cards[cast.card].note_gone_off(cast.power, cast.of);
        }
    }
}
