//! Effects on what a card is: its counters, its powers, its design and its side. Also new cards and
//! extra turns.

use super::agenda::Task;
use super::design::{Design, Power};
use super::fighter::{Fighter, Id, Zone};
use super::powers::Cast;
use super::standing::Lasting;
use super::{Duel, Event};
use crate::game::effect::{Action, Effect, Name, Object, Stats, Trigger};
use crate::play::engine::Place;

/// When powers have made more cards than this, or one player has had more turns in a row, they count
/// as never ending.
const MADE: usize = 100;
const STREAK: u32 = 50;

/// Some counters on a card, or a tag that it has been given.
#[derive(Clone, Copy, Debug)]
pub struct Counter<'s> {
    pub card: Id,
    pub name: Option<&'s Name>,
    pub is_tag: bool,
    pub count: i64,
}

impl<'s> Duel<'s> {
    /// Does an action that needs more of its line than the amount. Says whether it was one.
    pub(super) fn alter(
        &mut self,
        card: Id,
        cast: &Cast<'s>,
        effect: &'s Effect,
        amount: i64,
        lasting: Option<Lasting<'s>>,
    ) -> bool {
        let name = match &effect.object {
            Object::Word(name) => Some(name),
            _ => None,
        };
        match (effect.action, &effect.object) {
            _ if self.cards[card].zone == Zone::Defeated => {}
            (Action::AddCounters, _) => self.add_counters(card, name, false, amount),
            (Action::RemoveCounters, _) => self.remove_counters(card, name, amount),
            (Action::Tag, _) => self.add_counters(card, name, true, 1),
            (Action::Flip(one), &Object::Stat(other)) => {
                let now = self.cards[card].now;
                let mut both = [(one, now[other]), (other, now[one])];
                // Hearts come last, since the card may fall.
                both.sort_by_key(|&(stat, _)| std::cmp::Reverse(stat as u8));
                for (stat, value) in both {
                    self.affect(card, Action::Set(stat), value, lasting, cast.card);
                }
            }
            (Action::CopyPowers, _) => self.copy_powers(cast.card, card),
            (Action::Recruit, _) => self.recruit(card, self.cards[cast.card].owner()),
            (Action::GiveAway, _) => {
                // In a trade, the next player may have no card left at this moment.
                let (ours, players) = (self.cards[cast.card].owner(), self.seats.len());
                let others = (1..players).map(|seat| (ours + seat) % players);
                let next = others
                    .clone()
                    .find(|&it| self.seats[it].left > 0)
                    .or(others.clone().next());
                if let Some(next) = next.filter(|_| !self.are_enemies(cast.card, card)) {
                    self.recruit(card, next);
                }
            }
            (Action::Transform, _) => {
                if let Some(design) = self.design_of(cast, &effect.object) {
                    self.transform(card, design);
                }
            }
            (Action::Reveal, _) => self.show(card),
            _ => return false,
        }
        true
    }

    /// Turns a card in a deck face up, as happens to each that a power changes.
    pub(super) fn show(&mut self, card: Id) {
        let fighter = &mut self.cards[card];
        fighter.fresh = false;
        if !std::mem::replace(&mut fighter.seen, true) {
            self.log.add(|| Event::Show {
                card: fighter.place,
            });
        }
    }

    /// Lays a player's whole deck open.
    pub fn show_deck(&mut self, player: usize) {
        let own = self.cards.iter_mut().filter(|card| card.owner() == player);
        own.for_each(|card| card.seen = true);
    }

    fn add_counters(&mut self, card: Id, name: Option<&'s Name>, is_tag: bool, count: i64) {
        let is_same = |it: &&mut Counter| (it.card, it.name, it.is_tag) == (card, name, is_tag);
        match self.counters.iter_mut().find(is_same) {
            Some(known) => known.count = (known.count + count).min(Stats::LIMIT),
            None => self.counters.push(Counter {
                card,
                name,
                is_tag,
                count,
            }),
        }
        let (card, name) = (self.cards[card].place, name.map(|name| &*name.text));
        self.log.add(|| match is_tag {
            true => Event::Tag {
                card,
                name: name.unwrap_or_default(),
            },
            false => Event::Counters {
                card,
                name,
                amount: count,
            },
        });
    }

    fn remove_counters(&mut self, card: Id, name: Option<&'s Name>, count: i64) {
        let mut left = count;
        self.counters.retain_mut(|it| {
            if it.card == card && !it.is_tag && (name.is_none() || it.name == name) {
                let taken = left.min(it.count);
                (it.count, left) = (it.count - taken, left - taken);
            }
            it.count > 0
        });
        self.log.add(|| Event::Counters {
            card: self.cards[card].place,
            name: name.map(|name| &*name.text),
            amount: left - count,
        });
    }

    fn copy_powers(&mut self, card: Id, from: Id) {
        if self.in_play(card) {
            self.show(from);
            self.cards[card].copied = Some(self.cards[from].design);
            self.log.add(|| Event::Copy {
                card: self.cards[card].place,
                from: self.cards[from].place,
            });
            self.refresh();
        }
    }

    fn recruit(&mut self, card: Id, player: usize) {
        let before = self.cards[card].owner();
        if before == player {
            return;
        }
        self.show(card);
        self.log.add(|| Event::Join {
            card: self.cards[card].place,
            player,
        });
        self.leave(card, Zone::Deck);
        (self.cards[card].side, self.mixed) = (player, true);
        self.seats[before].left -= 1;
        self.seats[player].left += 1;
        (self.last_hurt, self.last_defeat) = (self.turn, self.turn);
        self.agenda.extend([before, player].map(Task::Replace));
        self.refresh();
    }

    /// The design of a card that is to be made.
    fn design_of(&mut self, cast: &Cast<'s>, object: &Object) -> Option<&'s Design> {
        match object {
            Object::Card(blueprint) => {
                let (id, mut all) = (blueprint.id(), self.stock.iter().copied().flatten());
                all.find(|(known, _)| *known == id)
                    .map(|(_, design)| design)
            }
            Object::Cards(who) => {
                let model = self.scope(cast, None).asked(who).next()?;
                self.show(model);
                Some(self.cards[model].design)
            }
            _ => None,
        }
    }

    fn transform(&mut self, card: Id, design: &'s Design) {
        self.show(card);
        self.log.add(|| Event::Transform {
            card: self.cards[card].place,
            from: &self.cards[card].design.name,
            into: &design.name,
        });
        self.shed(card, true);
        let fighter = &mut self.cards[card];
        (fighter.design, fighter.now, fighter.paid) = (design, design.stats, Stats::default());
        fighter.reset();
        self.refresh();
        if self.in_play(card) {
            self.trigger(card, Trigger::Entering, None, 0);
        }
    }

    pub(super) fn make(&mut self, cast: &Cast<'s>, effect: &Effect, count: i64) {
        let Some(design) = self.design_of(cast, &effect.object) else {
            return;
        };
        let player = self.cards[cast.card].owner();
        for _ in 0..count {
            let made = self.cards.len() - self.seats.last().map_or(0, |seat| seat.cards.end);
            if self.note_excess(cast, made, MADE) {
                return;
            }
            let position = self
                .cards
                .iter()
                .filter(|card| card.place.0 == player)
                .count();
            let place = Place(player, position);
            self.cards.push(Fighter::made(design, place));
            self.log.add(|| Event::Make {
                card: place,
                name: &design.name,
            });
            self.seats[player].left += 1;
            self.mixed = true;
            self.agenda.push_back(Task::Replace(player));
        }
    }

    /// Defeats every card of the other players, with no ability going off.
    pub(super) fn win(&mut self, player: usize) {
        for card in 0..self.cards.len() {
            if self.cards[card].owner() != player && self.cards[card].zone != Zone::Defeated {
                self.show(card);
                self.fall(card, None, 0);
            }
        }
        self.agenda.clear();
    }

    pub(super) fn give_turn(&mut self, cast: &Cast<'s>) {
        let player = self.cards[cast.card].owner();
        let ahead = self.seats[player].extra
            + if player == self.active {
                self.streak
            } else {
                0
            };
        self.note_excess(cast, ahead as usize, STREAK as usize);
        self.seats[player].extra += 1;
        self.log.add(|| Event::ExtraTurn { player });
    }

    /// Stops the game at the limit, and notes the powers that bring it near.
    fn note_excess(&mut self, cast: &Cast<'s>, count: usize, limit: usize) -> bool {
        let title = (self.cards[cast.card].design, cast.of);
        let is_known =
            |it: &(&Design, &Power)| std::ptr::eq(it.0, title.0) && std::ptr::eq(it.1, title.1);
        if count >= limit * 3 / 4 && !self.excess.iter().any(is_known) {
            self.excess.push(title);
        }
        self.overflows |= count >= limit;
        self.overflows
    }
}
