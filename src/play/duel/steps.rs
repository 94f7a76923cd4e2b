//! Carries out one line of a power: its condition, its targets, its dice, and when it happens.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::agenda::{Strike, Task};
use super::fighter::{Id, Zone};
use super::powers::{Cast, Repeat};
use super::reckon::Scope;
use super::standing::Lasting;
use super::{Duel, Event};
use crate::game::effect::{
    Action, Amount, Chance, Check, Effect, Modifier, Pick, Stat, Target, Throw, Timing, Trigger,
    Until,
};

/// The turns left to an effect that repeats with no end.
pub const ENDLESS: i64 = 1 << 40;

impl<'s> Duel<'s> {
    /// Starts one effect line, if its condition holds.
    pub(super) fn step(&mut self, mut cast: Cast<'s>, effect: &'s Effect) {
        let targets = self.draw_targets(&cast, effect);
        if effect.remembers {
            cast.subject = targets.first().copied();
            self.pass_on(&cast);
        }
        if let Some(check) = &effect.condition {
            let holds = self.decide(check, &cast, targets.first().copied());
            if !matches!(check, Check::Likewise | Check::Otherwise) {
                cast.verdict = holds;
                self.pass_on(&cast);
            }
            if !holds {
                return;
            }
        }
        let Some(turns) = &effect.delay else {
            return self.carry_out(cast, effect, &targets, cast.of.script.timing);
        };
        let (card, left) = (cast.card, self.roll_amount(turns, &cast, None).max(1));
        self.log.add(|| Event::Delay {
            card: self.cards[card].place,
            name: &cast.of.name,
            turns: left,
        });
        self.delays.push(Repeat {
            card,
            cast,
            effect,
            left,
        });
    }

    /// The time has come for a delayed line. A chosen card that has gone gives way to another.
    pub(super) fn fall_due(&mut self, mut cast: Cast<'s>, effect: &'s Effect) {
        let [ally, enemy] = cast.of.script.chooses;
        let keep = |card: Option<Id>, target: Option<Target>| {
            let mut pool = self.scope(&cast, None).pool(target?);
            let first = pool.next();
            card.filter(|_| first == card || pool.any(|it| Some(it) == card))
                .or(first)
        };
        (cast.aim.ally, cast.aim.enemy) = (keep(cast.aim.ally, ally), keep(cast.aim.enemy, enemy));
        self.log.add(|| Event::Due {
            card: self.cards[cast.card].place,
            name: &cast.of.name,
        });
        let targets = self.draw_targets(&cast, effect);
        self.carry_out(cast, effect, &targets, Timing::When(Trigger::TurnStarts));
    }

    fn draw_targets(&mut self, cast: &Cast<'s>, effect: &Effect) -> Vec<Id> {
        let has_left = cast.of.script.timing == Timing::When(Trigger::SwitchedOut);
        if has_left && effect.target == Target::This && self.cards[cast.card].zone == Zone::Deck {
            return vec![cast.card];
        }
        let mut targets = Vec::from_iter(self.scope(cast, None).targets(effect));
        if effect.target.row().pick == Pick::Random {
            targets = Vec::from_iter(targets.choose(&mut self.rng).copied());
        }
        targets
    }

    /// Tells the lines of the same power that are still to come what this one has found out.
    fn pass_on(&mut self, cast: &Cast) {
        for task in &mut self.agenda {
            match task {
                Task::Step(next, _) if (next.card, next.power) == (cast.card, cast.power) => {
                    (next.subject, next.thrown, next.verdict) =
                        (cast.subject, cast.thrown, cast.verdict);
                }
                _ => return,
            }
        }
    }

    /// Whether a condition holds, with a throw if it needs luck.
    fn decide(&mut self, check: &Check, cast: &Cast<'s>, it: Option<Id>) -> bool {
        match check {
            Check::Luck(chance) => self.try_luck(*chance),
            Check::All(all) => all.iter().all(|check| self.decide(check, cast, it)),
            Check::Any(all) => all.iter().any(|check| self.decide(check, cast, it)),
            _ => self.scope(cast, it).holds(check),
        }
    }

    pub(super) fn try_luck(&mut self, chance: Chance) -> bool {
        let success = self.rng.random_range(0..chance.of) < chance.hits;
        self.log.add(|| Event::Chance { success });
        success
    }

    fn roll(&mut self, amount: &Amount) -> i64 {
        let (count, sides) = amount.dice().unwrap_or_default();
        let mut one = |_| {
            let value = self.rng.random_range(1..=sides);
            self.log.add(|| Event::Roll { value });
            value
        };
        (0..count).map(&mut one).sum()
    }

    fn roll_amount(&mut self, amount: &Amount, cast: &Cast<'s>, it: Option<Id>) -> i64 {
        let rolled = self.roll(amount);
        Scope {
            rolled,
            ..self.scope(cast, it)
        }
        .amount(amount)
    }

    /// Does a line now, or sets it to repeat.
    fn carry_out(&mut self, cast: Cast<'s>, effect: &'s Effect, targets: &[Id], timing: Timing) {
        let left = match &effect.repeats {
            None => return self.action(cast, effect, targets, timing),
            Some(Amount::All) => ENDLESS,
            Some(turns) => self.roll_amount(turns, &cast, targets.first().copied()),
        };
        for &card in targets.iter().filter(|_| left > 0) {
            if effect.is_poison() && self.cards[card].has(Modifier::CannotBePoisoned) {
                continue;
            }
            self.log.add(|| Event::Linger {
                card: self.cards[card].place,
                name: &cast.of.name,
                turns: (left < ENDLESS).then_some(left),
            });
            self.repeats.push(Repeat {
                card,
                cast,
                effect,
                left,
            });
            self.watch(card, cast, effect);
        }
    }

    pub(super) fn repeat(&mut self, cast: Cast<'s>, effect: &'s Effect, card: Id) {
        if self.in_play(card) {
            self.log.add(|| Event::Repeat {
                card: self.cards[card].place,
                name: &cast.of.name,
            });
            self.action(cast, effect, &[card], Timing::When(Trigger::TurnStarts));
        }
    }

    fn action(&mut self, mut cast: Cast<'s>, effect: &'s Effect, targets: &[Id], timing: Timing) {
        if targets.is_empty() && effect.action.has_target() {
            return;
        }
        let rolled = self.roll(&effect.amount);
        let size = |duel: &Self, it| {
            Scope {
                rolled,
                ..duel.scope(&cast, it)
            }
            .size(effect)
        };
        let first = targets.first().copied();
        let turns = effect
            .lasts
            .as_ref()
            .map(|turns| self.roll_amount(turns, &cast, first));
        let is_scale = matches!(effect.action, Action::Deals(_) | Action::Takes(_));
        let is_marked = turns.is_some() || effect.until.is_some() || effect.permanent || is_scale;
        let lasting = is_marked.then(|| Lasting {
            turns,
            counts_this_turn: counts_this_turn(timing, effect.action),
            name: &cast.of.name,
            line: effect,
        });
        let (player, amount) = (self.cards[cast.card].owner(), size(self, first));
        match effect.action {
            Action::Revive if amount > 0 => {
                let hearts = (effect.amount != Amount::All).then_some(amount);
                self.agenda.push_front(Task::Revive { player, hearts });
            }
            Action::SwitchOut => self.interrupt(targets.iter().map(|&card| Task::Evict(card))),
            Action::Attack { piercing } => {
                let strike = |&target: &Id| {
                    Task::Strike(Strike {
                        card: cast.card,
                        target,
                        piercing,
                        by_power: true,
                    })
                };
                self.interrupt(targets.iter().map(strike));
            }
            Action::Throw(throw) => {
                let value = match throw {
                    Throw::Coins => (0..amount).map(|_| self.rng.random_range(0..=1)).sum(),
                    _ => self.rng.random_range(1..=throw.results()),
                };
                self.log.add(|| Event::Throw { throw, value });
                cast.thrown = value as u8;
                self.pass_on(&cast);
            }
            Action::ReviveAll if amount > 0 => {
                for card in Vec::from_iter(self.zone(player, Zone::Defeated)) {
                    let printed = self.cards[card].design.stats.hearts;
                    self.revive(
                        card,
                        if effect.amount == Amount::All {
                            printed
                        } else {
                            amount
                        },
                    );
                }
            }
            Action::Win => self.win(player),
            Action::ExtraTurn => self.give_turn(&cast),
            Action::Make => self.make(&cast, effect, amount),
            _ if turns == Some(0) => {}
            action => {
                // All amounts are read before any card is changed.
                let others = Vec::from_iter(targets.iter().skip(1).map(|&it| size(self, Some(it))));
                for (&card, amount) in targets.iter().zip([amount].into_iter().chain(others)) {
                    if effect.repeats.is_none() {
                        self.watch(card, cast, effect);
                    }
                    if !self.alter(card, &cast, effect, amount, lasting) {
                        self.affect(card, action, amount, lasting, cast.card);
                    }
                }
            }
        }
    }

    /// Pays a part of a cost. Nothing protects against it, and the payer falls only after the power.
    pub(super) fn pay_line(&mut self, cast: Cast<'s>, effect: &'s Effect) {
        let takes = matches!(
            effect.action,
            Action::Deal | Action::Defeat | Action::Lower(Stat::Hearts) | Action::Set(Stat::Hearts)
        );
        if !takes || effect.repeats.is_some() {
            return self.step(cast, effect);
        }
        let rolled = self.roll(&effect.amount);
        for card in self.draw_targets(&cast, effect) {
            let amount = Scope {
                rolled,
                ..self.scope(&cast, Some(card))
            }
            .size(effect);
            let fighter = &mut self.cards[card];
            let from = fighter.now.hearts;
            let to = match effect.action {
                Action::Defeat => 0,
                Action::Set(_) => amount,
                _ => (from - amount).max(0),
            };
            (fighter.now.hearts, fighter.seen, fighter.fresh) = (to, true, false);
            self.log.add(|| Event::Change {
                card: fighter.place,
                stat: Stat::Hearts,
                from,
                to,
                turns: None,
            });
            if to == 0 && card != cast.card {
                self.fall(card, None, 0);
            }
        }
        self.refresh();
    }

    /// Starts to look out for what ends a line on this card.
    fn watch(&mut self, card: Id, cast: Cast<'s>, effect: &'s Effect) {
        let is_same = |it: &Repeat| it.card == card && std::ptr::eq(it.effect, effect);
        if effect.until.is_some() && self.in_play(card) && !self.watches.iter().any(is_same) {
            self.watches.push(Repeat {
                card,
                cast,
                effect,
                left: 0,
            });
        }
    }

    /// Ends what was on a card until this happened to it, or else until a condition that holds now.
    #[inline]
    pub(super) fn end_watches(&mut self, card: Id, event: Option<Trigger>) {
        for at in (0..self.watches.len()).rev() {
            let Repeat {
                card: watched,
                cast,
                effect,
                ..
            } = self.watches[at];
            let is_over = match (&effect.until, event) {
                _ if watched != card => false,
                (Some(Until::Event(trigger)), Some(event)) => *trigger == event,
                (Some(Until::Check(check)), None) => self.decide(check, &cast, Some(card)),
                _ => false,
            };
            if is_over {
                let is_other = |on: Id, line: &Effect| on != card || !std::ptr::eq(line, effect);
                self.watches.remove(at);
                self.marks.retain(|mark| is_other(mark.card, mark.line));
                self.repeats
                    .retain(|repeat| is_other(repeat.card, repeat.effect));
                self.log.add(|| Event::Expire {
                    card: self.cards[card].place,
                    name: &cast.of.name,
                });
                self.refresh();
            }
        }
    }

    /// Puts the delayed and repeating effects of the active player's cards on the agenda.
    pub(super) fn queue_repeats(&mut self) {
        self.delays.retain_mut(|delay| {
            delay.left -= i64::from(self.cards[delay.card].owner() == self.active);
            if delay.left == 0 {
                self.agenda.push_back(Task::Due(delay.cast, delay.effect));
            }
            delay.left > 0
        });
        self.repeats.retain_mut(|repeat| {
            let card = &self.cards[repeat.card];
            if card.owner() == self.active && card.zone == Zone::Table {
                self.agenda
                    .push_back(Task::Repeat(repeat.cast, repeat.effect, repeat.card));
                repeat.left -= i64::from(repeat.left < ENDLESS);
            }
            repeat.left > 0
        });
    }
}

/// Whether the present turn is the first of `for 2 turns`: it is if the effect can still matter in it.
fn counts_this_turn(timing: Timing, action: Action) -> bool {
    match timing {
        Timing::When(Trigger::TurnStarts | Trigger::EnemyTurnStarts) => true,
        Timing::When(Trigger::Attacking | Trigger::Attacked | Trigger::AllyAttacked) => !matches!(
            action,
            Action::Grant(
                Modifier::CannotUsePowers
                    | Modifier::CannotSwitch
                    | Modifier::CannotBeAttacked
                    | Modifier::CannotAttack
                    | Modifier::CannotAct
            )
        ),
        _ => false,
    }
}
