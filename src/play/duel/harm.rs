//! Whether one card could ever harm another.
//!
//! With powers this cannot be known without playing, so every doubt counts as "it could": a game
//! is never called a tie, nor a card untouchable, while there may be a way.

use rustc_hash::FxHashSet;

use super::Duel;
use super::fighter::{Id, Zone, damage};
use super::standing::Change;
use crate::game::effect::{
    Action, Amount, Effect, Modifier, Script, Stat, Stats, Target, Timing, Trigger,
};
use crate::play::engine::Place;

/// The most pairs of cards, times their effects, that one search for harm may weigh.
const SEARCH: usize = 20_000_000;

/// An effect that may yet happen.
struct Means<'s> {
    card: Id,
    script: &'s Script,
    effect: &'s Effect,
    uses: Option<i64>,
}

impl<'s> Duel<'s> {
    /// Whether any remaining card can harm a remaining enemy.
    pub(super) fn harm_is_possible(&mut self) -> bool {
        let hurts = |card: Id, target: Id| {
            let (attacker, defender) = (&self.cards[card], &self.cards[target]);
            let open = self.can_attack(card, target) && !defender.has(Modifier::CannotBeHarmed);
            self.are_enemies(card, target) && open && attacker.blow(defender, false) > 0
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
                .any(|repeat| brewing(repeat.effect.action))
            || self.people_have_powers()
            || self.harm_is_unknown
        {
            return true;
        }
        let means = self.means(false);
        let revives = |card: Id| {
            means.iter().any(|means| {
                means.effect.action == Action::Revive && !self.are_enemies(means.card, card)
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
        let mut budget = SEARCH / (means.len() + 1);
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
        let mut theirs = self
            .cards
            .iter()
            .take_while(|card| card.owner() < self.people);
        theirs.any(|card| {
            card.zone != Zone::Defeated && card.design.powers.iter().any(|power| power.is_by_hand())
        })
    }

    /// The effects that could still happen, or with `all` those that could at any time.
    fn means(&self, all: bool) -> Vec<Means<'s>> {
        let (mut awake, mut asleep, mut stirring) = (Vec::new(), Vec::new(), all);
        for (card, fighter) in self
            .cards
            .iter()
            .enumerate()
            .filter(|(_, fighter)| fighter.zone != Zone::Defeated)
        {
            for (position, power) in fighter.design.powers.iter().enumerate() {
                let (script, uses) = (&power.script, self.uses_left(card, position));
                if uses == Some(0) || power.is_by_hand() {
                    continue;
                }
                let waits = matches!(
                    script.timing,
                    Timing::When(Trigger::Damaged | Trigger::Defeated)
                );
                let ready = !waits && self.is_available(card, position);
                stirring |= ready
                    && (power.cost != Stats::default()
                        || script.lines().any(|effect| self.stirs(effect)));
                let list = if ready { &mut awake } else { &mut asleep };
                list.extend(script.lines().map(|effect| Means {
                    card,
                    script,
                    effect,
                    uses,
                }));
            }
        }
        if stirring {
            awake.append(&mut asleep);
        }
        awake.retain(|means| {
            !matches!(
                means.effect.action,
                Action::Heal | Action::Shield | Action::Stun | Action::SwitchOut
            )
        });
        awake
    }

    /// Whether an effect may bring about what another power is waiting for.
    fn stirs(&self, effect: &Effect) -> bool {
        match effect.action {
            Action::Heal => self.cards.iter().any(|card| {
                card.zone != Zone::Defeated && card.now.hearts < card.design.stats.hearts
            }),
            Action::Attack { .. } => !effect.target.is_hostile(),
            Action::Grant(_)
            | Action::Shield
            | Action::Stun
            | Action::SwitchOut
            | Action::Revive => false,
            _ => true,
        }
    }

    fn could_harm(&self, card: Id, target: Id, means: &[Means]) -> bool {
        let defender = &self.cards[target];
        let keeps = |modifier: Modifier| {
            defender.design.innate_modifiers.has(modifier)
                || self.is_stuck(target) && defender.granted.has(modifier)
        };
        if keeps(Modifier::CannotBeHarmed) {
            return false;
        }
        let attack = self.extreme(card, Stat::Attack, target, means);
        let attacks = attack > 0 && !keeps(Modifier::CannotBeAttacked);
        let mut pierces = self.cards[card].has(Modifier::IgnoresDefense);
        for way in means {
            let direct = way.card == card && way.effect.target.is_hostile();
            let set_off = || match way.script.timing {
                Timing::When(Trigger::Attacking) => attacks,
                Timing::When(Trigger::Attacked) => {
                    self.extreme(target, Stat::Attack, card, means) > 0
                }
                _ => true,
            };
            if direct && way.effect.action.wounds() && set_off() {
                return true;
            }
            pierces |= direct && way.effect.action == Action::Attack { piercing: true }
                || way.effect.action == Action::Grant(Modifier::IgnoresDefense)
                    && self.may_reach(way, card, target);
        }
        attacks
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
            let amount = sign
                * most(way.effect.amount)
                * if way.effect.action == Action::Lower(stat) {
                    -1
                } else {
                    1
                };
            match way.effect.action {
                Action::Set(_) if certain => fixed = fixed.max(Some(amount)),
                Action::Set(_) if way.effect.amount == Amount::Number(sign * amount) => {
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
            .saturating_mul(way.effect.repeats.map_or(1, most));
        let a_turn = match way.script.timing {
            Timing::Standing => return 1,
            Timing::Action | Timing::When(Trigger::TurnStarts | Trigger::TurnEnds) => 1,
            Timing::When(_) => (self.mode.width() * self.seats.len()) as i64,
        };
        let lasting = |turns| {
            most(turns)
                .saturating_mul(a_turn)
                .saturating_mul(way.effect.repeats.map_or(1, most))
        };
        way.effect.lasts.map_or(uses, lasting).min(uses)
    }

    /// Whether an effect could be on `card` while it faces `rival`.
    fn may_reach(&self, way: &Means, card: Id, rival: Id) -> bool {
        let beside = self.mode.width() > 1;
        if way.effect.target.is_hostile() {
            let present = way.card == rival || beside || self.are_enemies(way.card, rival);
            return self.are_enemies(way.card, card)
                && (present || way.script.timing != Timing::Standing);
        }
        let bequest = matches!(
            way.script.timing,
            Timing::When(Trigger::Damaged | Trigger::Defeated)
        );
        match way.effect.target {
            Target::This => way.card == card,
            target if way.card == card => target != Target::OtherAllies,
            _ => !self.are_enemies(way.card, card) && (beside || bequest),
        }
    }

    /// Whether an effect that may reach `card` is bound to be on it while it faces `rival`.
    fn is_certain(&self, way: &Means, card: Id, rival: Id) -> bool {
        let alone = self.mode.width() == 1 && self.seats.len() == 2;
        let aimed = matches!(way.effect.target, Target::Ally | Target::Enemy);
        let always = way.script.timing == Timing::Standing && way.script.condition.is_none();
        always && (way.card == card || way.card == rival) && (alone || !aimed)
    }
}

fn most(amount: Amount) -> i64 {
    match amount {
        Amount::Number(number) => number,
        Amount::Die => 6,
        Amount::Damage => Stats::LIMIT,
    }
}
