//! What each effect does.

use rand::RngExt;

use super::agenda::{Strike, Task};
use super::fighter::Id;
use super::powers::{Cast, Repeat};
use super::standing::{Change, Lasting};
use super::{Duel, Event};
use crate::game::effect::{Action, Amount, Effect, Modifier, Stat, Stats, Timing, Trigger};

impl<'s> Duel<'s> {
    /// Carries out one effect line on all its targets.
    pub(super) fn step(&mut self, cast: Cast, effect: &'s Effect) {
        let targets: Vec<Id> = self.targets(cast, effect.target).collect();
        let Some(turns) = effect.repeats else {
            let timing = self.power(cast.card, cast.power).script.timing;
            return self.action(cast, effect, &targets, timing);
        };
        let left = self.amount(turns, cast);
        let name = &self.power(cast.card, cast.power).name;
        for card in targets.into_iter().filter(|_| left > 0) {
            self.log.add(|| Event::Linger {
                card: self.cards[card].place,
                name,
                turns: left,
            });
            self.repeats.push(Repeat {
                card,
                cast,
                effect,
                left,
            });
        }
    }

    pub(super) fn repeat(&mut self, cast: Cast, effect: &'s Effect, card: Id) {
        if self.in_play(card) {
            let name = &self.power(cast.card, cast.power).name;
            self.log.add(|| Event::Repeat {
                card: self.cards[card].place,
                name,
            });
            self.action(cast, effect, &[card], Timing::When(Trigger::TurnStarts));
        }
    }

    fn amount(&mut self, amount: Amount, cast: Cast) -> i64 {
        match amount {
            Amount::Number(number) => number,
            Amount::Damage => cast.damage.min(Stats::LIMIT),
            Amount::Die => {
                let value = self.rng.random_range(1..=6);
                self.log.add(|| Event::Roll { value });
                value
            }
        }
    }

    fn action(&mut self, cast: Cast, effect: &'s Effect, targets: &[Id], timing: Timing) {
        if targets.is_empty() && effect.action != Action::Revive {
            return;
        }
        let amount = self.amount(effect.amount, cast);
        let name = self.power(cast.card, cast.power).name.as_str();
        let lasting = effect.lasts.map(|turns| Lasting {
            turns: self.amount(turns, cast),
            counts_this_turn: counts_this_turn(timing, effect.action),
            name,
        });
        match effect.action {
            Action::Revive if amount > 0 => {
                self.agenda.push_front(Task::Revive {
                    player: self.cards[cast.card].owner(),
                    hearts: amount,
                });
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
            _ if lasting.is_some_and(|lasting| lasting.turns == 0) => {}
            action => targets
                .iter()
                .for_each(|&card| self.affect(card, action, amount, lasting, cast.card)),
        }
    }

    /// Does an action that needs no choice and no attack to one card.
    pub(super) fn affect(
        &mut self,
        card: Id,
        action: Action,
        amount: i64,
        lasting: Option<Lasting<'s>>,
        source: Id,
    ) {
        if !self.in_play(card) {
            return;
        }
        let (ready, turn, paired) = (
            self.is_ready(card),
            self.turn,
            card != source && self.in_play(source),
        );
        let fighter = &mut self.cards[card];
        let (place, now) = (fighter.place, fighter.now);
        match action {
            Action::Deal if amount > 0 => {
                self.log.add(|| Event::Damage {
                    card: place,
                    amount,
                });
                self.hurt(card, amount, source);
            }
            Action::Heal => {
                let amount = amount.min(fighter.design.stats.hearts - now.hearts).max(0);
                self.log.add(|| Event::Heal {
                    card: place,
                    amount,
                });
                if amount > 0 {
                    self.set_hearts(card, now.hearts + amount, source, 0);
                }
            }
            Action::Raise(stat) => self.change(
                card,
                stat,
                now[stat] + amount,
                Some(amount),
                lasting,
                source,
            ),
            Action::Lower(stat) => self.change(
                card,
                stat,
                now[stat] - amount,
                Some(-amount.min(now[stat])),
                lasting,
                source,
            ),
            Action::Set(stat) => self.change(card, stat, amount, None, lasting, source),
            Action::Swap(stat) if paired => {
                let ours = self.cards[source].now[stat];
                if stat != Stat::Hearts || !self.spares(card, ours) {
                    self.change(source, stat, now[stat], None, lasting, source);
                }
                self.change(card, stat, ours, None, lasting, source);
            }
            Action::Stun if amount > 0 => {
                self.log.add(|| Event::Stun {
                    card: place,
                    turns: amount,
                });
                fighter.stun = fighter.stun.max(amount - i64::from(ready));
                if ready {
                    fighter.acted = turn;
                }
            }
            Action::Shield => {
                self.log.add(|| Event::Shield {
                    card: place,
                    amount,
                });
                fighter.shield = (fighter.shield + amount).min(Stats::LIMIT);
            }
            Action::Defeat => self.change(card, Stat::Hearts, 0, None, None, source),
            Action::Grant(rule) => {
                self.log.add(|| Event::Rule {
                    card: place,
                    rule,
                    turns: lasting.map(|lasting| lasting.turns),
                });
                self.mark(card, Change::Modifier(rule), lasting);
            }
            _ => {}
        }
    }

    /// Whether a card is safe from being left with only so many hearts.
    fn spares(&self, card: Id, hearts: i64) -> bool {
        hearts < self.cards[card].now.hearts && self.cards[card].has(Modifier::CannotBeHarmed)
    }

    /// Moves a stat to `to`, or `by` so much where that is given.
    fn change(
        &mut self,
        card: Id,
        stat: Stat,
        to: i64,
        by: Option<i64>,
        lasting: Option<Lasting<'s>>,
        source: Id,
    ) {
        let (place, from, to) = (
            self.cards[card].place,
            self.cards[card].now[stat],
            to.clamp(0, Stats::LIMIT),
        );
        if stat != Stat::Hearts {
            self.mark(
                card,
                Change::Stat(stat, by.unwrap_or(to - self.cards[card].raw[stat])),
                lasting,
            );
            let (to, turns) = (
                self.cards[card].now[stat],
                lasting.map(|lasting| lasting.turns),
            );
            self.log.add(|| Event::Change {
                card: place,
                stat,
                from,
                to,
                turns,
            });
        } else if self.spares(card, to) {
            self.log.add(|| Event::Block {
                card: place,
                amount: from - to,
            });
        } else {
            self.log.add(|| Event::Change {
                card: place,
                stat,
                from,
                to,
                turns: None,
            });
            self.set_hearts(card, to, source, 0);
        }
    }
}

/// Whether the present turn is the first of `for 2 turns`: it is if the effect can still matter in it.
fn counts_this_turn(timing: Timing, action: Action) -> bool {
    match timing {
        Timing::When(Trigger::TurnStarts) => true,
        Timing::When(Trigger::Attacking | Trigger::Attacked) => !matches!(
            action,
            Action::Grant(
                Modifier::CannotUsePowers | Modifier::CannotSwitch | Modifier::CannotBeAttacked
            )
        ),
        _ => false,
    }
}
