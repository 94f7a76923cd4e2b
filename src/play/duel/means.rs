//! The effects that may yet happen in a game in which no enemy is being harmed.

use super::Duel;
use super::design::Power;
use super::fighter::{Id, Zone};
use crate::game::effect::{Action, Effect, Object, Script, Side, Stat, Trigger};

/// An effect that may yet happen.
pub struct Means<'s> {
    pub card: Id,
    pub script: &'s Script,
    pub effect: &'s Effect,
    pub uses: Option<i64>,
}

/// What may change, and so let another power work.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stirred {
    stats: [bool; 3],
    /// A card may lose hearts.
    wounds: bool,
}

impl<'s> Duel<'s> {
    /// The effects that could still happen, or with `all` those that could at any time.
    pub(super) fn means(&self, all: bool) -> Vec<Means<'s>> {
        let mut stirred = Stirred {
            stats: [all; 3],
            wounds: all,
        };
        let (mut means, mut asleep) = (Vec::new(), Vec::new());
        for (card, fighter) in self.cards.iter().enumerate() {
            let (now, own) = (fighter.now, fighter.own());
            stirred.stats[0] |= now.hearts > fighter.design.stats.hearts;
            stirred.stats[1] |= now.attack != own.attack;
            stirred.stats[2] |= now.defense != own.defense;
            let is_left = |it: &&Power| !it.is_by_hand() && self.uses_left_of(card, it) != Some(0);
            asleep.extend(fighter.powers().filter(is_left).map(|power| (card, power)));
        }
        for it in self.repeats.iter().chain(&self.delays) {
            self.stir(it.effect, &mut stirred);
            means.push(Means {
                card: it.cast.card,
                script: &it.cast.of.script,
                effect: it.effect,
                uses: None,
            });
        }
        loop {
            let before = (asleep.len(), stirred);
            asleep.retain(|&(card, power)| {
                let revives = |it: &Means| {
                    matches!(it.effect.action, Action::Revive | Action::ReviveAll)
                        && !self.are_enemies(it.card, card)
                };
                let wakes = match self.cards[card].zone {
                    Zone::Defeated => means.iter().any(revives),
                    _ => self.may_work(card, power, stirred),
                };
                if wakes {
                    let (script, uses) = (&power.script, self.uses_left_of(card, power));
                    for stat in Stat::ALL.into_iter().filter(|&stat| power.cost[stat] > 0) {
                        stirred.stats[stat as usize] = true;
                        stirred.wounds |= stat == Stat::Hearts;
                    }
                    for effect in script.costs_and_lines() {
                        self.stir(effect, &mut stirred);
                        means.push(Means {
                            card,
                            script,
                            effect,
                            uses,
                        });
                    }
                }
                !wakes
            });
            if (asleep.len(), stirred) == before {
                break;
            }
        }
        means.retain(|it| {
            !matches!(
                it.effect.action,
                Action::Heal | Action::Shield | Action::Stun | Action::SwitchOut
            )
        });
        means
    }

    fn may_work(&self, card: Id, power: &Power, stirred: Stirred) -> bool {
        use Trigger::*;
        let trigger = power.script.timing.trigger();
        if matches!(
            trigger,
            Some(
                Damaged
                    | Defeated
                    | WouldBeDefeated
                    | DealsDamage
                    | DefeatsCard
                    | AllyDamaged
                    | AllyDefeated
                    | EnemyDefeated
            )
        ) {
            return stirred.wounds;
        }
        if self.is_affordable(card, power) {
            return true;
        }
        let reads = power
            .script
            .requirement()
            .map_or([false; 3], |it| it.reads().0);
        let is_needed = |stat: Stat| reads[stat as usize] || power.cost[stat] > 0;
        Stat::ALL
            .into_iter()
            .any(|stat| stirred.stats[stat as usize] && is_needed(stat))
    }

    fn stir(&self, effect: &Effect, stirred: &mut Stirred) {
        let is_friendly = effect.target.row().side != Side::Theirs;
        let wounds = effect.action.wounds()
            || effect.object == Object::Stat(Stat::Hearts)
            || is_friendly && matches!(effect.action, Action::Attack { .. });
        stirred.wounds |= wounds;
        stirred.stats[0] |= wounds;
        match effect.action {
            Action::Heal => {
                let mut left = self.cards.iter().filter(|card| card.zone != Zone::Defeated);
                stirred.stats[0] |= left.any(|card| card.now.hearts < card.design.stats.hearts);
            }
            Action::Raise(stat) | Action::Lower(stat) | Action::Set(stat) | Action::Swap(stat) => {
                stirred.stats[stat as usize] = true;
            }
            _ => {}
        }
    }
}
