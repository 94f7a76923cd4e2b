//! Turns, actions, and cards that come and go.

use super::agenda::{Strike, Task};
use super::fighter::{Id, Zone};
use super::{Duel, Event, Move};
use crate::game::effect::{Modifier, Trigger};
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
        if !self.harm_is_possible() || self.is_stalled() {
            return Some(Status::Over(Outcome::Tie));
        }
        if self.turn >= TURNS {
            return Some(Status::Over(Outcome::Cutoff));
        }
        self.begin_turn();
        None
    }

    fn begin_turn(&mut self) {
        let seat = &mut self.seats[self.active];
        if seat.extra > 0 && seat.left > 0 && self.turn > 0 {
            (seat.extra, self.streak) = (seat.extra - 1, self.streak + 1);
        } else {
            self.streak = 0;
            loop {
                self.active = (self.active + 1) % self.seats.len();
                self.clock += 1;
                if self.seats[self.active].left > 0 {
                    break;
                }
            }
        }
        self.turn += 1;
        self.seats[self.active].turns += 1;
        self.acting = true;
        self.chain.clear();
        self.log.add(|| Event::Turn {
            player: self.active,
        });
        self.expire(false);
        for at in 0..self.table.len() {
            let id = self.table[at];
            if self.cards[id].owner() != self.active {
                continue;
            }
            self.cards[id].turns += 1;
            self.end_watches(id, None);
            let card = &mut self.cards[id];
            card.skipped = card.stun > 0;
            if card.skipped {
                (card.stun, card.acted) = (card.stun - 1, self.turn);
            }
            if card.skipped || card.has(Modifier::CannotAct) {
                self.log.add(|| Event::Skip { card: card.place });
            }
        }
        self.queue_repeats();
        self.trigger_own(Trigger::TurnStarts);
        for at in 0..self.table.len() {
            if self.cards[self.table[at]].owner() != self.active {
                self.trigger(self.table[at], Trigger::EnemyTurnStarts, None, 0);
            }
        }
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
        let is_due = self.acting && card.owner() == self.active && card.acted != self.turn;
        is_due && arrived && !card.has(Modifier::CannotAct)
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
            let fighter = &self.cards[card];
            if fighter.now.attack == 0
                || fighter.has(Modifier::CannotAttack)
                || moves.len() == before
            {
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

    pub(super) fn switch(&mut self, card: Id, with: Id, by_power: bool) {
        self.log.add(|| Event::Switch {
            card: self.cards[card].place,
            r#for: self.cards[with].place,
            by_power,
        });
        self.trigger(card, Trigger::SwitchedOut, None, 0);
        self.leave(card, Zone::Deck);
        self.enter(with);
    }

    pub(super) fn enter(&mut self, card: Id) {
        let fighter = &mut self.cards[card];
        (fighter.zone, fighter.seen, fighter.entered) = (Zone::Table, true, self.turn);
        fighter.fresh = false;
        self.table.push(card);
        self.refresh();
        self.trigger(card, Trigger::Entering, None, 0);
        self.announce(Trigger::AllyEnters, card, None, 0);
        self.announce(Trigger::EnemyEnters, card, None, 0);
    }

    pub(super) fn leave(&mut self, card: Id, zone: Zone) {
        self.table.retain(|&other| other != card);
        self.shed(card, zone == Zone::Defeated);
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

    /// Defeats a player's cards in play as the enemy's attack would, so that the player acts next.
    /// Says whether it did: it waits while something is still going on.
    pub fn forfeit_cards(&mut self, player: usize) -> bool {
        if !self.agenda.is_empty() {
            return false;
        }
        (self.active, self.acting) = ((player + self.seats.len() - 1) % self.seats.len(), false);
        for card in Vec::from_iter(self.zone(player, Zone::Table)) {
            self.fall(card, None, 0);
        }
        self.advance();
        true
    }
}
