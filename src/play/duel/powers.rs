//! When a power can be used, at whom, and how it is set going.

use rand::RngExt;

use super::agenda::Task;
use super::fighter::{Id, Zone};
use super::{Duel, Event, Move};
use crate::game::effect::{Action, Effect, Modifier, Stat, Stats, Target, Timing, Trigger};

/// When more abilities than this go off after one action, they count as never ending.
const CHAIN: usize = 1_000;

/// The targets that a power's owner has chosen, which all its effects share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aim {
    pub ally: Option<Id>,
    pub enemy: Option<Id>,
}

/// One use of a power.
#[derive(Clone, Copy, Debug)]
pub struct Cast {
    pub card: Id,
    pub power: usize,
    pub aim: Aim,
    /// The attacker or target, and the damage, that the trigger gave.
    pub other: Option<Id>,
    pub damage: i64,
}

impl Cast {
    pub fn new(card: Id, power: usize) -> Self {
        Self {
            card,
            power,
            aim: Aim::default(),
            other: None,
            damage: 0,
        }
    }

    /// Whether `target` means `card`, which is in play and may be `hostile`.
    pub fn means(&self, target: Target, card: Id, hostile: bool) -> bool {
        match target {
            Target::This => card == self.card,
            Target::Ally => Some(card) == self.aim.ally,
            Target::Enemy => Some(card) == self.aim.enemy,
            Target::Allies => !hostile,
            Target::OtherAllies => !hostile && card != self.card,
            Target::Enemies => hostile,
            Target::Attacker | Target::Victim => Some(card) == self.other,
        }
    }
}

/// An effect that happens to `card` as each of its next turns starts.
#[derive(Clone, Copy, Debug)]
pub struct Repeat<'s> {
    pub card: Id,
    pub cast: Cast,
    pub effect: &'s Effect,
    pub left: i64,
}

impl<'s> Duel<'s> {
    /// The cards in play that `target` means.
    pub(super) fn targets(&self, cast: Cast, target: Target) -> impl Iterator<Item = Id> {
        self.table
            .iter()
            .copied()
            .filter(move |&card| cast.means(target, card, self.are_enemies(cast.card, card)))
    }

    pub(super) fn uses_left(&self, card: Id, power: usize) -> Option<i64> {
        let used = || self.used.get(&(card, power)).unwrap_or(&0);
        self.power(card, power)
            .script
            .uses
            .map(|uses| uses - used())
    }

    /// Whether the power has a use left, its cost is there and its `if` holds.
    pub(super) fn is_available(&self, card: Id, power: usize) -> bool {
        let (now, printed) = (self.cards[card].now, self.power(card, power));
        now.covers(printed.cost)
            && printed.script.allows(now)
            && self.uses_left(card, power).is_none_or(|left| left > 0)
    }

    /// Every way to choose the power's targets with which it has something to work on.
    pub(super) fn aims(&self, cast: Cast) -> impl Iterator<Item = Aim> {
        let script = &self.power(cast.card, cast.power).script;
        let options = move |target: Target| {
            let side = if script.lines().any(|effect| effect.target == target) {
                self.table.as_slice()
            } else {
                &[]
            };
            let mut cards = side
                .iter()
                .copied()
                .filter(move |&card| self.are_enemies(cast.card, card) == target.is_hostile());
            std::iter::once(cards.next()).chain(cards.map(Some))
        };
        options(Target::Ally)
            .flat_map(move |ally| options(Target::Enemy).map(move |enemy| Aim { ally, enemy }))
            .filter(move |&aim| {
                script
                    .lines()
                    .any(|effect| self.has_work(Cast { aim, ..cast }, effect))
            })
    }

    fn has_work(&self, cast: Cast, effect: &Effect) -> bool {
        let mut targets = self.targets(cast, effect.target);
        match effect.action {
            Action::Revive if effect.repeats.is_none() => self
                .zone(self.cards[cast.card].owner(), Zone::Defeated)
                .next()
                .is_some(),
            Action::Attack { .. } if effect.repeats.is_none() => {
                targets.any(|target| self.can_attack(cast.card, target))
            }
            _ => targets.next().is_some(),
        }
    }

    /// Adds the moves in which a card uses a power.
    pub(super) fn uses(&self, card: Id, moves: &mut Vec<Move>) {
        let fighter = &self.cards[card];
        for (power, printed) in fighter.design.timed(Timing::Action) {
            if fighter.has(Modifier::CannotUsePowers) || !self.is_available(card, power) {
                continue;
            }
            if !printed.is_by_hand() {
                moves.extend(self.aims(Cast::new(card, power)).map(|aim| Move::Use {
                    card,
                    power,
                    aim,
                }));
            } else if fighter.owner() < self.people {
                moves.push(Move::Use {
                    card,
                    power,
                    aim: Aim::default(),
                });
            }
        }
    }

    /// The tasks for the card's abilities with this trigger.
    pub(super) fn fires(
        &self,
        card: Id,
        trigger: Trigger,
        other: Option<Id>,
        damage: i64,
    ) -> Vec<Task<'s>> {
        let abilities = self.cards[card].design.timed(Timing::When(trigger));
        abilities
            .map(|(power, _)| {
                Task::Fire(Cast {
                    other,
                    damage,
                    ..Cast::new(card, power)
                })
            })
            .collect()
    }

    pub(super) fn can_fire(&self, cast: Cast) -> bool {
        let timing = self.power(cast.card, cast.power).script.timing;
        let posthumous = matches!(timing, Timing::When(Trigger::Damaged | Trigger::Defeated));
        (posthumous || self.in_play(cast.card)) && self.is_available(cast.card, cast.power)
    }

    pub(super) fn activate(&mut self, card: Id, power: usize, aim: Aim) {
        self.begin(Cast {
            aim,
            ..Cast::new(card, power)
        });
    }

    pub(super) fn fire(&mut self, cast: Cast) {
        self.chain.push((cast.card, cast.power));
        self.begin(cast);
    }

    /// Pays for a power, throws for its chance, and puts its effects first on the agenda.
    fn begin(&mut self, cast: Cast) {
        let Cast {
            card,
            power: position,
            ..
        } = cast;
        let power = self.power(card, position);
        let script = &power.script;
        if self.log.is_kept() {
            let reached = |&other: &Id| {
                script
                    .lines()
                    .any(|effect| cast.means(effect.target, other, self.are_enemies(card, other)))
            };
            let targets = self
                .table
                .iter()
                .copied()
                .filter(reached)
                .map(|other| self.cards[other].place)
                .collect();
            let automatic = script.timing != Timing::Action;
            self.log.add(|| Event::Power {
                card: self.cards[card].place,
                name: &power.name,
                targets,
                automatic,
                position,
            });
        }
        if script.uses.is_some() {
            *self.used.entry((card, position)).or_default() += 1;
        }
        if power.cost != Stats::default() {
            self.pay(card, power.cost);
        }
        if power.is_by_hand() {
            return self.agenda.push_front(Task::ByHand {
                card,
                power: position,
            });
        }
        let success = script
            .chance
            .is_none_or(|chance| self.rng.random_range(0..chance.of) < chance.hits);
        if script.chance.is_some() {
            self.log.add(|| Event::Chance { success });
        }
        let effects = if success {
            &script.effects
        } else {
            &script.otherwise
        };
        self.interrupt(effects.iter().map(|effect| Task::Step(cast, effect)));
    }

    fn pay(&mut self, card: Id, cost: Stats) {
        let fighter = &mut self.cards[card];
        self.log.add(|| Event::Pay {
            card: fighter.place,
            cost,
        });
        fighter.now.hearts -= cost.hearts;
        for stat in [Stat::Attack, Stat::Defense] {
            fighter.paid[stat] += cost[stat];
        }
        if fighter.now.hearts <= 0 {
            self.agenda.push_front(Task::Fall(card));
        }
        self.refresh();
    }

    /// Puts the repeating effects on the active player's cards on the agenda.
    pub(super) fn queue_repeats(&mut self) {
        self.repeats.retain_mut(|repeat| {
            if self.cards[repeat.card].owner() == self.active {
                self.agenda
                    .push_back(Task::Repeat(repeat.cast, repeat.effect, repeat.card));
                repeat.left -= 1;
            }
            repeat.left > 0
        });
    }

    pub(super) fn chain_is_endless(&self) -> bool {
        self.chain.len() > CHAIN
    }

    /// The abilities that were still going off when an endless chain was stopped.
    pub(super) fn endless_chain(&self) -> Vec<String> {
        let late = self
            .chain
            .iter()
            .skip(CHAIN / 2)
            .filter(|_| self.chain_is_endless());
        let names: std::collections::BTreeSet<String> = late
            .map(|&(card, power)| self.cards[card].design.title(self.power(card, power)))
            .collect();
        names.into_iter().collect()
    }
}
