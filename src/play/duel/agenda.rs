//! What has to happen before the next action, one task at a time, and the choices on the way.

use super::design::Traits;
use super::fighter::{Id, Zone};
use super::powers::Cast;
use super::{Duel, Event, Move};
use crate::game::effect::{Effect, Modifier, Trigger};
use crate::play::engine::{Outcome, Status};

/// The most tasks in a game; past it the game is cut off.
const WORK: u64 = 100_000;

/// An attack.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub card: Id,
    pub target: Id,
    pub piercing: bool,
    pub by_power: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Task<'s> {
    /// The player picks an opening card.
    Open(usize),
    /// The opening cards are turned over.
    Reveal,
    /// The player fills a free place on the table.
    Replace(usize),
    /// The card's owner must switch it.
    Evict(Id),
    Revive {
        player: usize,
        /// `None` for all that are printed on it.
        hearts: Option<i64>,
    },
    /// An automatic ability goes off, if it still can.
    Fire(Cast<'s>),
    /// One effect line of a power.
    Step(Cast<'s>, &'s Effect),
    /// A part of a cost that is an effect.
    Pay(Cast<'s>, &'s Effect),
    /// A line that has been put off.
    Due(Cast<'s>, &'s Effect),
    /// The card's allies or enemies hear what has happened to it.
    Announce {
        trigger: Trigger,
        card: Id,
        attacker: Option<Id>,
        damage: i64,
    },
    /// The card is defeated if it still has no hearts.
    Collapse {
        card: Id,
        attacker: Option<Id>,
        damage: i64,
    },
    /// An effect happens again to this card.
    Repeat(Cast<'s>, &'s Effect, Id),
    /// An attack sets off its triggers.
    Strike(Strike),
    /// It then does its damage.
    Hit(Strike),
    /// The card has paid its last heart.
    Fall(Id),
    /// People apply the card's power themselves.
    ByHand { card: Id, power: usize },
}

impl<'s> Duel<'s> {
    /// Plays on until someone has to choose or the game is over.
    pub(super) fn advance(&mut self) {
        self.status = loop {
            if self.work > WORK || self.is_endless() {
                break Status::Over(Outcome::Cutoff);
            }
            if self.traits.has(Traits::WATCHFUL) {
                self.refresh();
            }
            let Some(&task) = self.agenda.front() else {
                match self.next_action() {
                    Some(status) => break status,
                    None => continue,
                }
            };
            if let Some(player) = self.chooser(&task) {
                break Status::Waiting(player);
            }
            self.agenda.pop_front();
            self.work += 1;
            self.run(task);
        };
    }

    /// Puts tasks, in this order, before all others.
    pub(super) fn interrupt(&mut self, tasks: impl DoubleEndedIterator<Item = Task<'s>>) {
        for task in tasks.rev() {
            self.agenda.push_front(task);
        }
    }

    /// The player who has to choose something for a task.
    fn chooser(&self, task: &Task<'s>) -> Option<usize> {
        let holding = |player: usize, zone: Zone| self.zone(player, zone).next().map(|_| player);
        match *task {
            Task::Open(player) => holding(player, Zone::Deck),
            Task::Replace(player) => {
                let out = self
                    .table
                    .iter()
                    .filter(|&&card| self.cards[card].owner() == player)
                    .count();
                holding(player, Zone::Deck).filter(|_| out < self.mode.width())
            }
            Task::Evict(card)
                if self.in_play(card) && !self.cards[card].has(Modifier::CannotSwitch) =>
            {
                holding(self.cards[card].owner(), Zone::Deck)
            }
            Task::Revive { player, .. } => holding(player, Zone::Defeated),
            Task::Fire(cast) if self.can_fire(&cast) && self.aims(cast).nth(1).is_some() => {
                Some(self.cards[cast.card].owner())
            }
            Task::ByHand { card, .. } => Some(self.cards[card].owner()),
            _ => None,
        }
    }

    /// The choices for a task that has a chooser.
    pub(super) fn answers(&self, task: &Task<'s>, moves: &mut Vec<Move>) {
        let (player, zone) = match *task {
            Task::Open(player) | Task::Replace(player) => (player, Zone::Deck),
            Task::Evict(card) => (self.cards[card].owner(), Zone::Deck),
            Task::Revive { player, .. } => (player, Zone::Defeated),
            Task::Fire(cast) => return moves.extend(self.aims(cast).map(Move::Aim)),
            _ => return moves.push(Move::Done),
        };
        moves.extend(self.distinct(player, zone).map(Move::Pick));
    }

    pub(super) fn answer(&mut self, task: Task<'s>, choice: Move) {
        self.work += 1;
        match (task, choice) {
            (Task::Open(_), Move::Pick(card)) => self.cards[card].zone = Zone::Chosen,
            (Task::Replace(_), Move::Pick(card)) => {
                self.log.add(|| Event::Enter {
                    card: self.cards[card].place,
                });
                self.enter(card);
            }
            (Task::Evict(card), Move::Pick(with)) => self.switch(card, with, true),
            (Task::Revive { hearts, .. }, Move::Pick(card)) => {
                self.revive(card, hearts.unwrap_or(self.cards[card].design.stats.hearts))
            }
            (Task::Fire(cast), Move::Aim(aim)) => self.fire(Cast { aim, ..cast }),
            _ => {}
        }
    }

    /// Does a task for which nobody has anything to choose.
    fn run(&mut self, task: Task<'s>) {
        match task {
            Task::Reveal => self.reveal(),
            Task::Fire(cast) if self.can_fire(&cast) => {
                let aim = self.aims(cast).next();
                if let Some(aim) = aim {
                    self.fire(Cast { aim, ..cast });
                }
            }
            Task::Step(cast, effect) => self.step(cast, effect),
            Task::Pay(cast, effect) => self.pay_line(cast, effect),
            Task::Due(cast, effect) => self.fall_due(cast, effect),
            Task::Announce {
                trigger,
                card,
                attacker,
                damage,
            } => {
                let hostile = matches!(
                    trigger,
                    Trigger::EnemyEnters | Trigger::EnemyUsesPower | Trigger::EnemyDefeated
                );
                for at in 0..self.table.len() {
                    let hearer = self.table[at];
                    if hearer != card && self.are_enemies(hearer, card) == hostile {
                        let fires = self.fires(hearer, trigger, [attacker, Some(card)], damage);
                        self.agenda.extend(fires);
                    }
                }
            }
            Task::Collapse {
                card,
                attacker,
                damage,
            } if self.cards[card].now.hearts <= 0 => self.fall(card, attacker, damage),
            Task::Repeat(cast, effect, card) => self.repeat(cast, effect, card),
            Task::Strike(strike) => self.strike(strike),
            Task::Hit(strike) => self.hit(strike),
            Task::Fall(card) => self.fall(card, None, 0),
            _ => {}
        }
    }

    fn reveal(&mut self) {
        let (players, last) = (self.seats.len(), self.active);
        for player in (1..=players).map(|seat| (last + seat) % players) {
            for card in self.seats[player].cards.clone() {
                if self.cards[card].zone == Zone::Chosen {
                    self.log.add(|| Event::Enter {
                        card: self.cards[card].place,
                    });
                    self.enter(card);
                }
            }
        }
    }

    /// Puts the card's abilities for this trigger at the end of the agenda.
    #[inline]
    pub(super) fn trigger(&mut self, card: Id, trigger: Trigger, other: Option<Id>, damage: i64) {
        if self.cards[card].reacts_to(trigger) {
            let fires = self.fires(card, trigger, [other; 2], damage);
            self.agenda.extend(fires);
        }
    }

    /// The same for the cards that look on, once all that is on the agenda has happened.
    #[inline]
    pub(super) fn announce(
        &mut self,
        trigger: Trigger,
        card: Id,
        attacker: Option<Id>,
        damage: i64,
    ) {
        if self.traits.reacts_to(trigger) {
            self.agenda.push_back(Task::Announce {
                trigger,
                card,
                attacker,
                damage,
            });
        }
    }
}
