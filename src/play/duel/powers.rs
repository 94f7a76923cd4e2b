//! When a power can be used, at whom, and how it is set going.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rand::RngExt;

use super::agenda::Task;
use super::design::Power;
use super::fighter::{Id, Zone};
use super::{Duel, Event, Move};
use crate::game::effect::{
    Action, Amount, Area, Effect, Modifier, Object, Piece, Stat, Stats, Target, Timing, Trigger,
};
use crate::play::engine::Place;

/// When more abilities than this go off after one action, they count as never ending.
const CHAIN: usize = 1_000;

/// What a power's owner has chosen, which all its effects share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aim {
    pub ally: Option<Id>,
    pub enemy: Option<Id>,
    /// From 1, one of the things parted by `or`.
    pub option: u8,
}

/// One use of a power.
#[derive(Clone, Copy, Debug)]
pub struct Cast<'s> {
    pub card: Id,
    /// Its position among the card's powers.
    pub power: usize,
    /// The power itself, which the card may have lost since.
    pub of: &'s Power,
    pub aim: Aim,
    /// The attacker or target, and the damage, that the trigger gave.
    pub other: Option<Id>,
    pub damage: i64,
    /// `that card`.
    pub subject: Option<Id>,
    /// What its last throw showed, and whether its last condition held.
    pub thrown: u8,
    pub verdict: bool,
}

impl<'s> Cast<'s> {
    pub fn new(card: Id, power: usize, of: &'s Power) -> Self {
        Self {
            card,
            power,
            of,
            aim: Aim::default(),
            other: None,
            damage: 0,
            subject: None,
            thrown: 0,
            verdict: false,
        }
    }

    /// One of no power, for reading words as a card would.
    pub fn bare(card: Id) -> Self {
        static NONE: LazyLock<Power> = LazyLock::new(Power::default);
        Self::new(card, 0, &NONE)
    }

    /// Whether a line belongs to the option that was chosen, or may belong to the one that chance picks.
    pub fn includes(&self, effect: &Effect) -> bool {
        self.aim.option == 0 || effect.option == 0 || effect.option == self.aim.option
    }
}

/// An effect that waits on `card`. If it repeats, it happens as each of that card's next turns starts.
#[derive(Clone, Copy, Debug)]
pub struct Repeat<'s> {
    pub card: Id,
    pub cast: Cast<'s>,
    pub effect: &'s Effect,
    pub left: i64,
}

impl<'s> Duel<'s> {
    pub(super) fn uses_left(&self, card: Id, power: usize) -> Option<i64> {
        self.uses_left_of(card, self.cards[card].power(power)?)
    }

    pub(super) fn uses_left_of(&self, card: Id, power: &Power) -> Option<i64> {
        let uses = power.script.uses?;
        let used = self
            .used
            .iter()
            .find(|it| it.0 == card && std::ptr::eq(it.1, power));
        Some(uses - used.map_or(0, |it| it.2))
    }

    /// Whether the power has a use left, and the card's own stats allow its cost and its `if`.
    pub(super) fn is_affordable(&self, card: Id, power: &Power) -> bool {
        let now = self.cards[card].now;
        now.covers(power.cost)
            && power.script.requirement().is_none_or(|it| it.allows(now))
            && self.uses_left_of(card, power).is_none_or(|left| left > 0)
    }

    /// Whether the part of the power's `if` that asks about more than those stats holds.
    fn is_timely(&self, cast: &Cast<'s>) -> bool {
        let check = cast.of.script.requirement().and_then(|it| it.check());
        check.is_none_or(|check| {
            self.scope(cast, cast.subject.or(cast.aim.enemy))
                .holds(check)
        })
    }

    pub(super) fn is_available(&self, cast: &Cast<'s>) -> bool {
        self.is_affordable(cast.card, cast.of) && self.is_timely(cast)
    }

    /// Every way to make the power's choices with which it has something to work on.
    pub(super) fn aims(&self, cast: Cast<'s>) -> impl Iterator<Item = Aim> {
        let script = &cast.of.script;
        let options = match script.options {
            count if count > 0 && !script.at_random => 1..=count,
            _ => 0..=0,
        };
        let allies = move |option| {
            self.candidates(cast, option, 0)
                .map(move |ally| (option, ally))
        };
        let with_enemy = move |(option, ally)| {
            self.candidates(cast, option, 1).map(move |enemy| Aim {
                ally,
                enemy,
                option,
            })
        };
        options
            .flat_map(allies)
            .flat_map(with_enemy)
            .filter(move |&aim| {
                let cast = Cast { aim, ..cast };
                let mut lines = script.lines().filter(|effect| cast.includes(effect));
                lines.any(|effect| self.has_work(&cast, effect))
                    && script.costs.iter().all(|cost| self.can_pay(&cast, cost))
                    && self.is_timely(&cast)
            })
    }

    /// The cards for one of a power's two choices, or else one `None`.
    fn candidates(
        &self,
        cast: Cast<'s>,
        option: u8,
        slot: usize,
    ) -> impl Iterator<Item = Option<Id>> {
        let (script, source) = (&cast.of.script, cast.card);
        let is_needed = |&target: &Target| {
            let mut lines = script
                .costs_and_lines()
                .filter(|it| [0, option].contains(&it.option));
            option == 0 || lines.any(|it| it.has(|piece| matches!(piece, Piece::Target(it) if it.row().side == target.row().side)))
        };
        let target = script.chooses[slot].filter(is_needed);
        let (table, deck): (&[Id], _) = match target.map(|it| it.row().area) {
            Some(Area::Deck) => (
                &[],
                Some(self.distinct(self.cards[source].owner(), Zone::Deck)),
            ),
            Some(_) => (&self.table, None),
            None => (&[], None),
        };
        let table = table.iter().copied().filter(move |&card| match target {
            Some(Target::Enemy) => self.are_enemies(source, card),
            Some(Target::AnyCard) => card != source,
            Some(Target::OtherAlly) if card == source => false,
            _ => !self.are_enemies(source, card),
        });
        let mut cards = table.chain(deck.into_iter().flatten());
        std::iter::once(cards.next()).chain(cards.map(Some))
    }

    fn has_work(&self, cast: &Cast<'s>, effect: &Effect) -> bool {
        let scope = self.scope(cast, None);
        let mut targets = scope.targets(effect);
        let is_now = effect.repeats.is_none() && effect.delay.is_none();
        match effect.action {
            Action::Revive | Action::ReviveAll if is_now => self
                .zone(self.cards[cast.card].owner(), Zone::Defeated)
                .next()
                .is_some(),
            Action::Attack { .. } if is_now => {
                targets.any(|target| self.can_attack(cast.card, target))
            }
            Action::Throw(_) => false,
            action if !action.has_target() && effect.repeats.is_none() => true,
            // Whether a hidden card passes a test must not show in the moves.
            _ if effect.target.is_hostile() && effect.target.row().area == Area::Deck => {
                scope.pool(effect.target).next().is_some()
            }
            _ if cast.of.script.timing == Timing::When(Trigger::SwitchedOut)
                && effect.target == Target::This =>
            {
                true
            }
            _ => targets.next().is_some(),
        }
    }

    /// Whether a part of a cost is there in full.
    fn can_pay(&self, cast: &Cast<'s>, cost: &Effect) -> bool {
        let has_enough = |card: Id| {
            let (fighter, size) = (&self.cards[card], self.scope(cast, Some(card)).size(cost));
            let has = match (cost.action, &cost.object) {
                (Action::Lower(stat), _) => fighter.now[stat],
                (Action::Deal, _) if cost.repeats.is_none() => fighter.now.hearts,
                (Action::RemoveCounters, Object::Word(kind)) => self.counters_on(card, Some(kind)),
                (Action::RemoveCounters, _) => self.counters_on(card, None),
                (Action::SwitchOut, _) => {
                    return !fighter.has(Modifier::CannotSwitch)
                        && self.zone(fighter.owner(), Zone::Deck).next().is_some();
                }
                _ => return true,
            };
            has >= if cost.amount == Amount::All { 1 } else { size }
        };
        let mut payers = self.scope(cast, None).targets(cost).peekable();
        payers.peek().is_some() && payers.all(has_enough)
    }

    /// Adds the moves in which a card uses a power.
    pub(super) fn uses(&self, card: Id, moves: &mut Vec<Move>) {
        let fighter = &self.cards[card];
        for (power, printed) in fighter.timed(Timing::Action) {
            if fighter.has(Modifier::CannotUsePowers) || !self.is_affordable(card, printed) {
                continue;
            }
            let (cast, to_move) = (Cast::new(card, power, printed), |aim| Move::Use {
                card,
                power,
                aim,
            });
            if !printed.is_by_hand() {
                moves.extend(self.aims(cast).map(to_move));
            } else if fighter.owner() < self.people && self.is_timely(&cast) {
                moves.push(to_move(Aim::default()));
            }
        }
    }

    /// The tasks for the card's abilities with this trigger, which gives `other` and `subject`.
    pub(super) fn fires(
        &self,
        card: Id,
        trigger: Trigger,
        [other, subject]: [Option<Id>; 2],
        damage: i64,
    ) -> Vec<Task<'s>> {
        let fire = |(power, of)| {
            Task::Fire(Cast {
                other,
                subject,
                damage,
                ..Cast::new(card, power, of)
            })
        };
        self.cards[card]
            .timed(Timing::When(trigger))
            .map(fire)
            .collect()
    }

    pub(super) fn can_fire(&self, cast: &Cast<'s>) -> bool {
        let posthumous = cast
            .of
            .script
            .timing
            .trigger()
            .is_some_and(Trigger::is_posthumous);
        let is_saved = cast.of.script.timing == Timing::When(Trigger::WouldBeDefeated)
            && self.cards[cast.card].now.hearts > 0;
        (posthumous || self.in_play(cast.card))
            && !is_saved
            && self.is_affordable(cast.card, cast.of)
    }

    pub(super) fn activate(&mut self, card: Id, power: usize, aim: Aim) {
        if let Some(of) = self.cards[card].power(power) {
            self.announce(Trigger::EnemyUsesPower, card, None, 0);
            self.begin(Cast {
                aim,
                ..Cast::new(card, power, of)
            });
        }
    }

    pub(super) fn fire(&mut self, cast: Cast<'s>) {
        self.chain.push((self.cards[cast.card].design, cast.of));
        self.begin(cast);
    }

    /// Pays for a power, throws for its chance, and puts its effects first on the agenda.
    fn begin(&mut self, mut cast: Cast<'s>) {
        let (card, power, script) = (cast.card, cast.of, &cast.of.script);
        if self.log.is_kept() {
            let scope = self.scope(&cast, None);
            let lines = || script.lines().filter(|it| cast.includes(it));
            let reached = |other: &&Id| lines().any(|it| scope.targets(it).any(|it| it == **other));
            let targets = self
                .table
                .iter()
                .filter(reached)
                .map(|&it| self.cards[it].place)
                .collect();
            self.log.add(|| Event::Power {
                card: self.cards[card].place,
                name: &power.name,
                targets,
                automatic: script.timing != Timing::Action,
            });
        }
        self.cards[card].note_gone_off(cast.power, power);
        if script.uses.is_some() {
            match self
                .used
                .iter_mut()
                .find(|it| it.0 == card && std::ptr::eq(it.1, power))
            {
                Some(used) => used.2 += 1,
                None => self.used.push((card, power, 1)),
            }
        }
        let success = match (script.chance, &script.condition) {
            _ if power.is_by_hand() => true,
            (None, Some(condition)) if !script.otherwise.is_empty() => {
                let scope = self.scope(&cast, cast.subject.or(cast.aim.enemy));
                condition.allows(self.cards[card].now)
                    && condition.check().is_none_or(|it| scope.holds(it))
            }
            _ => true,
        };
        if power.cost != Stats::default() {
            self.pay(card, power.cost);
        }
        if !script.costs.is_empty() {
            let (attacker, damage) = (None, 0);
            self.agenda.push_front(Task::Collapse {
                card,
                attacker,
                damage,
            });
        }
        if power.is_by_hand() {
            self.agenda.push_front(Task::ByHand {
                card,
                power: cast.power,
            });
        } else {
            let success = success && script.chance.is_none_or(|chance| self.try_luck(chance));
            if script.at_random && script.options > 0 {
                cast.aim.option = self.rng.random_range(1..=script.options);
            }
            let effects = if success {
                &script.effects
            } else {
                &script.otherwise
            };
            let effects = effects.iter().filter(|effect| cast.includes(effect));
            self.interrupt(
                effects.flat_map(|it| std::iter::repeat_n(Task::Step(cast, it), it.times as usize)),
            );
        }
        self.interrupt(script.costs.iter().map(|cost| Task::Pay(cast, cost)));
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

    /// The powers that have gone off or been used so far, each as a card of a deck and a position on it.
    /// An ability that always works counts once it has reached a card.
    pub fn gone_off(&self) -> impl Iterator<Item = (Place, usize)> {
        self.cards.iter().flat_map(|card| {
            let powers = (0..u32::BITS as usize).filter(|power| card.gone_off >> power & 1 == 1);
            powers.map(|power| (card.place, power))
        })
    }

    pub(super) fn is_endless(&self) -> bool {
        self.chain.len() > CHAIN || self.overflows
    }

    /// The powers that were still going off, or making cards or turns, when the game was stopped.
    pub(super) fn endless_powers(&self) -> Vec<String> {
        let late = self
            .chain
            .iter()
            .skip(CHAIN / 2)
            .filter(|_| self.chain.len() > CHAIN);
        let all = late.chain(self.excess.iter().filter(|_| self.overflows));
        Vec::from_iter(BTreeSet::from_iter(
            all.map(|(design, power)| design.title(power)),
        ))
    }
}
