//! Whether one card could ever harm another.
//!
//! With powers this cannot be known without playing, so every doubt counts as "it could": a game
//! is never called a tie, nor a card untouchable, while there may be a way.

use rustc_hash::FxHashSet;

use super::Duel;
use super::damage::Harm;
use super::fighter::{Id, Zone, damage};
use super::means::Means;
use super::powers::Repeat;
use super::standing::Change;
use super::steps::ENDLESS;
use crate::game::effect::{
    Action, Amount, Area, Effect, Modifier, Object, Pick, Side, Stat, Stats, Target, Timing,
    Trigger,
};
use crate::play::engine::Place;

/// The most pairs of cards, times their effects, that one search for harm may weigh.
const SEARCH: usize = 20_000_000;

impl<'s> Duel<'s> {
    /// Whether any remaining card can harm a remaining enemy.
    pub(super) fn harm_is_possible(&mut self) -> bool {
        let hurts = |card: Id, target: Id| {
            self.are_enemies(card, target)
                && self.can_attack(card, target)
                && self.blow(card, target, false) > 0
                && !self.is_immune(Harm::attack(card, target))
        };
        let brewing =
            |action: Action| !matches!(action, Action::Heal | Action::Shield | Action::Stun);
        if self
            .table
            .iter()
            .any(|&card| self.table.iter().any(|&target| hurts(card, target)))
            || self
                .repeats
                .iter()
                .any(|it| it.left < ENDLESS && brewing(it.effect.action))
            || self.delays.iter().any(|it| it.effect.action.wounds())
            || self.people_have_powers()
            || self.harm_is_unknown
        {
            return true;
        }
        let means = self.means(false);
        let is_poisoned =
            |it: &Repeat| it.effect.is_poison() && !self.is_proof(it.card, &Object::Powers);
        let is_silenced = |&card: &Id| self.cards[card].has(Modifier::HasNoPowers);
        let is_off = self.table.iter().any(is_silenced)
            || self
                .marks
                .iter()
                .any(|it| matches!(it.change, Change::Modifier(Modifier::HasNoPowers)));
        if is_off || is_wild(&means) || self.repeats.iter().any(is_poisoned) {
            return true;
        }
        let revives = |card: Id| {
            means.iter().any(|means| {
                matches!(means.effect.action, Action::Revive | Action::ReviveAll)
                    && !self.are_enemies(means.card, card)
            })
        };
        let remains = |&card: &Id| self.cards[card].zone != Zone::Defeated || revives(card);
        let harms = |&(card, target): &(Id, Id)| {
            self.are_enemies(card, target) && self.could_harm(card, target, &means)
        };
        if remains(&self.threat.0) && remains(&self.threat.1) && harms(&self.threat) {
            return true;
        }
        let remaining = self.without_twins((0..self.cards.len()).filter(remains));
        let mut pairs = remaining
            .iter()
            .flat_map(|&card| remaining.iter().map(move |&target| (card, target)))
            .filter(|&(card, target)| self.are_enemies(card, target));
        let found = pairs.by_ref().take(SEARCH / (means.len() + 1)).find(harms);
        self.harm_is_unknown = found.is_none() && pairs.next().is_some();
        self.threat = found.unwrap_or_default();
        found.is_some() || self.harm_is_unknown
    }

    /// The cards that nothing in another deck can harm. Of twins, the first stands for all.
    pub fn untouchable(&self) -> Vec<Place> {
        let (means, all) = (self.means(true), self.without_twins(0..self.cards.len()));
        let mut budget = if is_wild(&means) {
            0
        } else {
            SEARCH / (means.len() + 1)
        };
        let mut is_safe = |target: Id| {
            all.iter()
                .filter(|&&card| self.are_enemies(card, target))
                .all(|&card| {
                    budget = budget.saturating_sub(1);
                    budget > 0 && !self.could_harm(card, target, &means)
                })
        };
        let safe = all.iter().filter(|&&card| is_safe(card));
        safe.map(|&card| self.cards[card].place).collect()
    }

    fn without_twins(&self, cards: impl Iterator<Item = Id>) -> Vec<Id> {
        let mut designs = FxHashSet::default();
        let is_first = |&card: &Id| {
            let fighter = &self.cards[card];
            fighter.seen || designs.insert((fighter.owner(), std::ptr::from_ref(fighter.design)))
        };
        cards.filter(is_first).collect()
    }

    /// A power that people apply by hand may do anything.
    fn people_have_powers(&self) -> bool {
        let all = if self.people == 0 {
            &[]
        } else {
            self.cards.as_slice()
        };
        let mut theirs = all.iter().filter(|card| card.owner() < self.people);
        theirs.any(|card| {
            card.zone != Zone::Defeated && card.powers().any(|power| power.is_by_hand())
        })
    }

    /// Whether a card has this modifier whenever it is in play, from now on.
    fn keeps(&self, card: Id, modifier: Modifier) -> bool {
        let fighter = &self.cards[card];
        fighter.design.innate_modifiers.has(modifier)
            || self.is_stuck(card) && fighter.granted.has(modifier)
    }

    /// Whether a card in play will never again be harmed by attacks, or by powers.
    fn is_proof(&self, card: Id, against: &Object) -> bool {
        self.keeps(card, Modifier::CannotBeHarmed)
            || self.cards[card].design.innate_wards.contains(against)
    }

    fn could_harm(&self, card: Id, target: Id, means: &[Means]) -> bool {
        let attack = self.extreme(card, Stat::Attack, target, means);
        let attacks = attack > 0
            && !self.keeps(target, Modifier::CannotBeAttacked)
            && !self.keeps(card, Modifier::CannotAttack);
        let mut pierces = self.cards[card].has(Modifier::IgnoresDefense)
            || self.marks.iter().any(|it| {
                it.card == card && matches!(it.change, Change::Modifier(Modifier::IgnoresDefense))
            });
        for way in means {
            let row = way.effect.target.row();
            let direct = way.card == card && row.side != Side::Ours;
            let is_open = match row.area {
                Area::Deck => !self.is_stuck(target),
                _ => !self.is_proof(target, &Object::Powers),
            };
            let set_off = || match way.script.timing {
                Timing::When(Trigger::Attacking) if row.pick == Pick::Given => attacks,
                Timing::When(Trigger::Attacking) => {
                    attacks || attack > 0 && self.mode.width() * self.seats.len() > 2
                }
                Timing::When(Trigger::Attacked) if row.area == Area::Table => {
                    self.extreme(target, Stat::Attack, card, means) > 0
                }
                _ => true,
            };
            if direct && is_open && way.effect.action.wounds() && set_off() {
                return true;
            }
            pierces |= direct && way.effect.action == Action::Attack { piercing: true }
                || way.effect.action == Action::Grant(Modifier::IgnoresDefense)
                    && self.may_reach(way, card, target);
        }
        attacks
            && !self.is_proof(target, &Object::Attacks)
            && (pierces
                || damage(
                    attack,
                    self.extreme(target, Stat::Defense, card, means).max(0),
                ) > 0)
    }

    /// Whether a card can never again leave play and so shed its changes.
    fn is_stuck(&self, card: Id) -> bool {
        self.in_play(card)
            && self
                .zone(self.cards[card].owner(), Zone::Deck)
                .next()
                .is_none()
    }

    /// The highest attack or the lowest defense that `card` could have when it faces `rival`.
    fn extreme(&self, card: Id, stat: Stat, rival: Id, means: &[Means]) -> i64 {
        // All is reckoned as for attack, where more is better; defense is turned round.
        let sign = if stat == Stat::Attack { 1 } else { -1 };
        let fighter = &self.cards[card];
        let bonus = sign * fighter.bonus[stat];
        let mut base = sign * fighter.own()[stat]
            + if self.is_stuck(card) {
                bonus
            } else {
                bonus.max(0)
            };
        let (mut gains, mut fixed) = (0_i64, None);
        for mark in self.marks.iter().filter(|mark| mark.card == card) {
            match mark.change {
                Change::Stat(changed, by) if changed == stat => gains += (sign * by).max(0),
                _ => {}
            }
        }
        for way in means {
            if way.effect.action == Action::Swap(stat)
                && (way.card == card || self.may_reach(way, card, rival))
            {
                base = Stats::LIMIT;
            }
            let (Action::Raise(changed) | Action::Lower(changed) | Action::Set(changed)) =
                way.effect.action
            else {
                continue;
            };
            if changed != stat || !self.may_reach(way, card, rival) {
                continue;
            }
            let certain = self.is_certain(way, card, rival);
            let amount =
                sign * if way.effect.per.is_some() {
                    Stats::LIMIT
                } else {
                    most(&way.effect.amount)
                } * if way.effect.action == Action::Lower(stat) {
                    -1
                } else {
                    1
                };
            match way.effect.action {
                Action::Set(_) if certain => fixed = fixed.max(Some(amount)),
                Action::Set(_)
                    if way.effect.per.is_none()
                        && way.effect.amount == Amount::Number(sign * amount) =>
                {
                    base = base.max(amount)
                }
                Action::Set(_) => base = base.max(amount.max(0)),
                _ if certain || amount > 0 => {
                    gains = gains.saturating_add(amount.saturating_mul(self.stack(way)))
                }
                _ => {}
            }
        }
        sign * fixed
            .unwrap_or(base.saturating_add(gains))
            .clamp(-Stats::LIMIT, Stats::LIMIT)
    }

    /// How many of the same change a card could carry at once.
    fn stack(&self, way: &Means) -> i64 {
        let uses = way
            .uses
            .unwrap_or(Stats::LIMIT)
            .saturating_mul(way.effect.times)
            .saturating_mul(way.effect.repeats.as_ref().map_or(1, most));
        let a_turn = match way.script.timing {
            Timing::Standing => return 1,
            Timing::Action | Timing::When(Trigger::TurnStarts | Trigger::TurnEnds) => 1,
            Timing::When(
                Trigger::Entering
                | Trigger::Attacking
                | Trigger::Attacked
                | Trigger::Damaged
                | Trigger::Defeated,
            ) => (self.mode.width() * self.seats.len()) as i64,
            Timing::When(_) => return uses,
        };
        let lasting = |turns| {
            most(turns)
                .saturating_mul(a_turn * way.effect.times)
                .saturating_mul(way.effect.repeats.as_ref().map_or(1, most))
        };
        way.effect.lasts.as_ref().map_or(uses, lasting).min(uses)
    }

    /// Whether an effect could be on `card` while it faces `rival`.
    fn may_reach(&self, way: &Means, card: Id, rival: Id) -> bool {
        let beside = self.mode.width() > 1;
        if way.effect.target.row().side == Side::Both {
            return true;
        }
        if way.effect.target.is_hostile() {
            let present = way.card == rival || beside || self.are_enemies(way.card, rival);
            return self.are_enemies(way.card, card)
                && (present || way.script.timing != Timing::Standing);
        }
        let leaves = |line: &Effect| {
            !line.target.is_hostile() && (line.action == Action::SwitchOut || line.action.wounds())
        };
        let bequest = way
            .script
            .timing
            .trigger()
            .is_some_and(Trigger::is_posthumous)
            || way.script.costs_and_lines().any(leaves);
        match way.effect.target {
            Target::This => way.card == card,
            target if way.card == card => !target.row().others,
            _ => !self.are_enemies(way.card, card) && (beside || bequest),
        }
    }

    /// Whether an effect that may reach `card` is bound to be on it while it faces `rival`.
    fn is_certain(&self, way: &Means, card: Id, rival: Id) -> bool {
        let alone = self.mode.width() == 1 && self.seats.len() == 2;
        let aimed = way.effect.target.row().pick == Pick::Chosen
            || way.effect.target.row().side == Side::Both;
        let aimed = aimed && way.effect.target != Target::Everyone;
        let is_own = self.cards[way.card]
            .design
            .powers
            .iter()
            .any(|it| std::ptr::eq(&it.script, way.script));
        let always = way.script.timing == Timing::Standing
            && way.script.condition.is_none()
            && way.effect.is_fixed()
            && is_own;
        let always = always && !(way.effect.target.row().others && way.card == card);
        always && (way.card == card || way.card == rival) && (alone || !aimed)
    }
}

fn most(amount: &Amount) -> i64 {
    match amount {
        Amount::Number(number) => *number,
        Amount::Die | Amount::Roll => 6,
        Amount::Dice(count, sides) => count * sides,
        _ => Stats::LIMIT,
    }
}

/// Whether cards may become so different that nothing can be said of them.
fn is_wild(means: &[Means]) -> bool {
    let lasts = || means.iter().any(|way| way.effect.lasts.is_some());
    means.iter().any(|way| match way.effect.action {
        Action::Make
        | Action::Transform
        | Action::CopyPowers
        | Action::Recruit
        | Action::GiveAway
        | Action::Win
        | Action::Cure => true,
        Action::Flip(_) | Action::Grant(Modifier::HasNoPowers) => true,
        Action::Steal(stat) => stat != Stat::Hearts,
        // Changes that run out with the rounds can then pile up.
        Action::ExtraTurn => lasts(),
        _ => false,
    })
}
