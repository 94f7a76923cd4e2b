//! Attacks and damage, with all that changes or stops it.

use super::agenda::{Strike, Task};
use super::fighter::{Id, Zone};
use super::powers::Cast;
use super::{Duel, Event};
use crate::game::effect::{Action, Effect, Modifier, Object, Scale, Stats, Trigger};

/// A change to the damage that a card in play deals or takes.
#[derive(Clone, Copy, Debug)]
pub struct Scaling<'s> {
    pub card: Id,
    pub line: &'s Effect,
    pub amount: i64,
}

/// Damage on its way from one card to another.
#[derive(Clone, Copy)]
pub struct Harm {
    pub source: Id,
    pub target: Id,
    pub by_attack: bool,
}

impl<'s> Duel<'s> {
    pub(super) fn can_attack(&self, card: Id, target: Id) -> bool {
        let present = card != target && self.in_play(card) && self.in_play(target);
        present
            && self.cards[card].now.attack > 0
            && !self.cards[card].has(Modifier::CannotAttack)
            && !self.cards[target].has(Modifier::CannotBeAttacked)
            && !self.is_guarded(target, card)
    }

    /// Whether an ally of the card draws this enemy's attacks to itself.
    fn is_guarded(&self, card: Id, enemy: Id) -> bool {
        let guards = |card: Id| {
            let card = &self.cards[card];
            card.has(Modifier::MustBeAttacked) && !card.has(Modifier::CannotBeAttacked)
        };
        let mut others = self.table.iter().filter(|&&other| guards(other));
        others.any(|&other| !self.are_enemies(card, other))
            && !guards(card)
            && self.are_enemies(card, enemy)
    }

    /// The changes that bear on some harm, with their amounts.
    fn scales(&self, harm: Harm) -> impl Iterator<Item = (Scale, i64)> {
        self.scalings.iter().filter_map(move |it| {
            let (scale, other) = match it.line.action {
                Action::Deals(scale) if it.card == harm.source && it.card != harm.target => {
                    (scale, harm.target)
                }
                Action::Takes(scale) if it.card == harm.target => (scale, harm.source),
                _ => return None,
            };
            let bears = match &it.line.object {
                Object::Attacks => harm.by_attack,
                Object::Powers => !harm.by_attack,
                Object::Cards(who) => self
                    .scope(&Cast::bare(it.card), Some(other))
                    .is_among(who, other),
                _ => true,
            };
            bears.then_some((scale, it.amount))
        })
    }

    /// Damage after what is added to it or taken from it, and then after it is multiplied, halved or limited.
    #[inline]
    pub(super) fn scaled(&self, harm: Harm, mut damage: i64) -> i64 {
        if self.scalings.is_empty() || damage == 0 {
            return damage;
        }
        for step in [
            Scale::More,
            Scale::Less,
            Scale::Times,
            Scale::Half,
            Scale::AtMost,
        ] {
            for (_, amount) in self.scales(harm).filter(|(scale, _)| *scale == step) {
                let changed = match step {
                    Scale::More => damage + amount,
                    Scale::Less => damage - amount,
                    Scale::Times => damage.saturating_mul(amount),
                    Scale::AtMost => damage.min(amount),
                    _ => damage / 2,
                };
                damage = changed.clamp(0, Stats::LIMIT);
            }
        }
        damage
    }

    #[inline]
    pub(super) fn is_immune(&self, harm: Harm) -> bool {
        self.cards[harm.target].has(Modifier::CannotBeHarmed)
            || self.scales(harm).any(|(scale, _)| scale == Scale::Nothing)
    }

    /// The damage of an attack, before anything stops it.
    #[inline]
    pub(super) fn blow(&self, card: Id, target: Id, piercing: bool) -> i64 {
        let damage = self.cards[card].blow(&self.cards[target], piercing);
        self.scaled(Harm::attack(card, target), damage)
    }

    pub(super) fn strike(&mut self, strike: Strike) {
        let Strike {
            card,
            target,
            piercing,
            ..
        } = strike;
        if !self.can_attack(card, target) {
            return;
        }
        if !self.cards[card].reacts_to(Trigger::Attacking)
            && !self.cards[target].reacts_to(Trigger::Attacked)
            && !self.traits.reacts_to(Trigger::AllyAttacked)
        {
            return self.hit(strike);
        }
        let damage = self.blow(card, target, piercing);
        let mut tasks = self.fires(card, Trigger::Attacking, [Some(target); 2], damage);
        tasks.extend(self.fires(target, Trigger::Attacked, [Some(card); 2], damage));
        for &ally in self
            .table
            .iter()
            .filter(|&&it| it != target && !self.are_enemies(it, target))
        {
            tasks.extend(self.fires(
                ally,
                Trigger::AllyAttacked,
                [Some(card), Some(target)],
                damage,
            ));
        }
        tasks.push(Task::Hit(strike));
        self.interrupt(tasks.into_iter());
    }

    pub(super) fn hit(
        &mut self,
        Strike {
            card,
            target,
            piercing,
            by_power,
        }: Strike,
    ) {
        let (from, to) = (self.cards[card].place, self.cards[target].place);
        if !self.in_play(card) || !self.in_play(target) {
            return self.log.add(|| Event::Miss {
                card: from,
                target: to,
            });
        }
        let damage = self.blow(card, target, piercing);
        self.log.add(|| Event::Attack {
            card: from,
            target: to,
            damage,
            by_power,
        });
        self.hurt(Harm::attack(card, target), damage);
        self.end_watches(card, Some(Trigger::Attacking));
        self.end_watches(target, Some(Trigger::Attacked));
    }

    /// Deals damage that has been logged.
    pub(super) fn hurt(&mut self, harm: Harm, damage: i64) {
        let (card, source, is_immune) = (harm.target, harm.source, self.is_immune(harm));
        let fighter = &mut self.cards[card];
        let mut blocked = damage;
        if !is_immune {
            blocked = damage.min(fighter.shield);
            fighter.shield -= blocked;
        }
        if blocked > 0 {
            self.log.add(|| Event::Block {
                card: fighter.place,
                amount: blocked,
            });
        }
        let (damage, hearts) = (damage - blocked, fighter.now.hearts);
        if damage == 0 {
            return;
        }
        self.last_hurt = self.turn;
        if self.in_play(card) {
            let attacker = Some(source).filter(|&source| source != card);
            self.trigger(card, Trigger::Damaged, attacker, damage);
            self.announce(Trigger::AllyDamaged, card, attacker, damage);
            self.end_watches(card, Some(Trigger::Damaged));
        }
        if harm.by_attack {
            self.trigger(source, Trigger::DealsDamage, Some(card), damage);
        }
        self.set_hearts(card, hearts - damage, source, damage);
    }

    /// Gives a card so many hearts. At none it is defeated by `source`, unless an ability saves it.
    pub(super) fn set_hearts(&mut self, card: Id, hearts: i64, source: Id, damage: i64) {
        self.cards[card].now.hearts = hearts.clamp(0, Stats::LIMIT);
        let attacker = Some(source).filter(|&source| source != card);
        if hearts > 0 {
            if self.cards[card].has_standing() {
                self.refresh();
            }
        } else if self.cards[card].reacts_to(Trigger::WouldBeDefeated) && self.in_play(card) {
            let mut tasks = self.fires(card, Trigger::WouldBeDefeated, [attacker; 2], damage);
            tasks.retain(|task| {
                damage > 0 || !matches!(task, Task::Fire(it) if it.of.script.is_last_gasp)
            });
            tasks.push(Task::Collapse {
                card,
                attacker,
                damage,
            });
            self.interrupt(tasks.into_iter());
        } else {
            self.fall(card, attacker, damage);
        }
    }

    /// Defeats a card, even one that has fled to the deck since it paid its last heart.
    pub(super) fn fall(&mut self, card: Id, attacker: Option<Id>, damage: i64) {
        if self.cards[card].zone == Zone::Defeated {
            return;
        }
        let owner = self.cards[card].owner();
        self.log.add(|| Event::Defeat {
            card: self.cards[card].place,
        });
        self.agenda.push_back(Task::Replace(owner));
        self.trigger(card, Trigger::Defeated, attacker, damage);
        self.cards[card].now.hearts = 0;
        self.leave(card, Zone::Defeated);
        self.refresh();
        self.seats[owner].left -= 1;
        (self.last_hurt, self.last_defeat) = (self.turn, self.turn);
        if let Some(victor) = attacker.filter(|&victor| self.are_enemies(victor, card)) {
            self.cards[victor].victories += 1;
            self.trigger(victor, Trigger::DefeatsCard, Some(card), damage);
        }
        self.announce(Trigger::AllyDefeated, card, attacker, damage);
        self.announce(Trigger::EnemyDefeated, card, attacker, damage);
    }
}

impl Harm {
    pub fn attack(source: Id, target: Id) -> Self {
        let by_attack = true;
        Self {
            source,
            target,
            by_attack,
        }
    }

    pub fn power(source: Id, target: Id) -> Self {
        let by_attack = false;
        Self {
            source,
            target,
            by_attack,
        }
    }
}
