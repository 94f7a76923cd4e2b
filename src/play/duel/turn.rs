//! Turns, actions, attacks, and cards that come and go.

use super::agenda::{Strike, Task};
use super::fighter::{Id, Zone};
use super::{Duel, Event, Move};
use crate::game::effect::{Modifier, Stats, Trigger};
use crate::play::engine::{Outcome, Status};

/// The program gives up after this many turns.
const TURNS: u64 = 1_000;

impl Duel<'_> {
    /// With nothing on the agenda: says who acts or how the game ended, or moves the turn on.
    pub(super) fn next_action(&mut self) -> Option<Status> {
        let mut players = (0..self.seats.len()).filter(|&player| self.seats[player].left > 0);
        match (players.next(), players.next()) {
            (None, _) => return Some(Status::Over(Outcome::Tie)),
            (Some(winner), None) => return Some(Status::Over(Outcome::Win(winner))),
            _ => {}
        }
        if self.acting {
            if self.table.iter().any(|&card| self.is_ready(card)) {
                return Some(Status::Waiting(self.active));
            }
            self.acting = false;
            self.trigger_own(Trigger::TurnEnds);
            return None;
        }
        self.expire(true);
        if !self.harm_is_possible() {
            return Some(Status::Over(Outcome::Tie));
        }
        if self.turn >= TURNS {
            return Some(Status::Over(Outcome::Cutoff));
        }
        self.begin_turn();
        None
    }

    fn begin_turn(&mut self) {
        loop {
            self.active = (self.active + 1) % self.seats.len();
            self.clock += 1;
            if self.seats[self.active].left > 0 {
                break;
            }
        }
        self.turn += 1;
        self.acting = true;
        self.chain.clear();
        self.log.add(|| Event::Turn {
            player: self.active,
        });
        self.expire(false);
        for &card in &self.table {
            let card = &mut self.cards[card];
            if card.stun > 0 && card.owner() == self.active {
                card.stun -= 1;
                card.acted = self.turn;
                self.log.add(|| Event::Skip { card: card.place });
            }
        }
        self.queue_repeats();
        self.trigger_own(Trigger::TurnStarts);
    }

    fn trigger_own(&mut self, trigger: Trigger) {
        for at in 0..self.table.len() {
            if self.cards[self.table[at]].owner() == self.active {
                self.trigger(self.table[at], trigger, None, 0);
            }
        }
    }

    /// Whether a card in play has yet to act in this turn. No card acts twice in one.
    pub(super) fn is_ready(&self, card: Id) -> bool {
        let card = &self.cards[card];
        let arrived = card.entered != self.turn || card.has(Modifier::ActsOnEntry);
        self.acting && card.owner() == self.active && card.acted != self.turn && arrived
    }

    pub(super) fn can_attack(&self, card: Id, target: Id) -> bool {
        let present = card != target && self.in_play(card) && self.in_play(target);
        present
            && self.cards[card].now.attack > 0
            && !self.cards[target].has(Modifier::CannotBeAttacked)
    }

    pub(super) fn actions(&self, moves: &mut Vec<Move>) {
        for &card in self.table.iter().filter(|&&card| self.is_ready(card)) {
            let before = moves.len();
            let targets = self
                .table
                .iter()
                .filter(|&&target| self.are_enemies(card, target) && self.can_attack(card, target));
            moves.extend(targets.map(|&target| Move::Attack { card, target }));
            self.uses(card, moves);
            if !self.cards[card].has(Modifier::CannotSwitch) {
                moves.extend(
                    self.distinct(self.active, Zone::Deck)
                        .map(|with| Move::Switch { card, with }),
                );
            }
            if self.cards[card].now.attack == 0 || moves.len() == before {
                moves.push(Move::Pass(card));
            }
        }
    }

    pub(super) fn act(&mut self, choice: Move) {
        let (Move::Attack { card, .. }
        | Move::Switch { card, .. }
        | Move::Pass(card)
        | Move::Use { card, .. }) = choice
        else {
            return;
        };
        self.cards[card].acted = self.turn;
        self.chain.clear();
        match choice {
            Move::Attack { target, .. } => self.strike(Strike {
                card,
                target,
                piercing: false,
                by_power: false,
            }),
            Move::Switch { with, .. } => self.switch(card, with, false),
            Move::Use { power, aim, .. } => self.activate(card, power, aim),
            _ => self.log.add(|| Event::Pass {
                card: self.cards[card].place,
            }),
        }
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
        let (attacker, defender) = (&self.cards[card], &self.cards[target]);
        if !attacker.design.reacts_to(Trigger::Attacking)
            && !defender.design.reacts_to(Trigger::Attacked)
        {
            return self.hit(strike);
        }
        let damage = attacker.blow(defender, piercing);
        let mut tasks = self.fires(card, Trigger::Attacking, Some(target), damage);
        tasks.extend(self.fires(target, Trigger::Attacked, Some(card), damage));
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
        let (attacker, defender) = (&self.cards[card], &self.cards[target]);
        if !self.in_play(card) || !self.in_play(target) {
            return self.log.add(|| Event::Miss {
                card: attacker.place,
                target: defender.place,
            });
        }
        let damage = attacker.blow(defender, piercing);
        self.log.add(|| Event::Attack {
            card: attacker.place,
            target: defender.place,
            damage,
            by_power,
        });
        self.hurt(target, damage, card);
    }

    /// Deals damage that has been logged to a card in play.
    pub(super) fn hurt(&mut self, card: Id, damage: i64, source: Id) {
        let fighter = &mut self.cards[card];
        let mut blocked = damage;
        if !fighter.has(Modifier::CannotBeHarmed) {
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
        if damage > 0 {
            self.last_hurt = self.turn;
            self.trigger(
                card,
                Trigger::Damaged,
                Some(source).filter(|&source| source != card),
                damage,
            );
            self.set_hearts(card, hearts - damage, source, damage);
        }
    }

    /// Gives a card in play so many hearts; at none it is defeated by `source`.
    pub(super) fn set_hearts(&mut self, card: Id, hearts: i64, source: Id, damage: i64) {
        self.cards[card].now.hearts = hearts.clamp(0, Stats::LIMIT);
        if hearts <= 0 {
            self.fall(card, Some(source).filter(|&source| source != card), damage);
        } else if self.cards[card].design.has_standing {
            self.refresh();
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
        self.cards[card].now.hearts = 0;
        self.leave(card, Zone::Defeated);
        self.refresh();
        self.seats[owner].left -= 1;
        (self.last_hurt, self.last_defeat) = (self.turn, self.turn);
        self.agenda.push_back(Task::Replace(owner));
        self.trigger(card, Trigger::Defeated, attacker, damage);
    }

    pub(super) fn switch(&mut self, card: Id, with: Id, by_power: bool) {
        self.log.add(|| Event::Switch {
            card: self.cards[card].place,
            r#for: self.cards[with].place,
            by_power,
        });
        self.leave(card, Zone::Deck);
        self.enter(with);
    }

    pub(super) fn enter(&mut self, card: Id) {
        let fighter = &mut self.cards[card];
        (fighter.zone, fighter.seen, fighter.entered) = (Zone::Table, true, self.turn);
        self.table.push(card);
        self.refresh();
        self.trigger(card, Trigger::Entering, None, 0);
    }

    fn leave(&mut self, card: Id, zone: Zone) {
        self.table.retain(|&other| other != card);
        self.marks.retain(|mark| mark.card != card);
        self.repeats.retain(|repeat| repeat.card != card);
        self.cards[card].zone = zone;
        self.cards[card].reset();
    }

    pub(super) fn revive(&mut self, card: Id, hearts: i64) {
        let fighter = &mut self.cards[card];
        (fighter.zone, fighter.now.hearts) = (Zone::Deck, hearts);
        self.log.add(|| Event::Revive {
            card: fighter.place,
            hearts,
        });
        self.seats[fighter.owner()].left += 1;
        self.agenda.push_back(Task::Replace(fighter.owner()));
    }
}
