//! Changes that people type, for powers that have only a text.

use super::agenda::Task;
use super::fighter::{Id, Zone};
use super::{Duel, Event};
use crate::game::effect::{Action, MOST, Stat};
use crate::play::engine::{GameState, Place};
use crate::syntax::canonical;

/// How to type a change.
pub const HOW: &str = "type a card's tag and a change: `B2 hearts -2`, `A1 attack +1`, `A1 defense 5`, `B2 stun 1`, \
                       `A1 shield 3`, `B2 switch` or `B2 defeat`";

/// "B2" for the second card of the second player.
pub fn tag(Place(player, position): Place) -> String {
    format!("{}{}", ('A'..='Z').nth(player).unwrap_or('?'), position + 1)
}

impl Duel<'_> {
    /// Fails with `None` if the words do not start with a tag.
    pub(super) fn adjust_by_hand(
        &mut self,
        typed: &str,
        player: usize,
    ) -> Result<(), Option<String>> {
        let typed = canonical(typed).replace("+ ", "+").replace("- ", "-");
        let words: Vec<&str> = typed.split(' ').collect();
        let (first, change) = words.split_first().ok_or(None)?;
        let card = self
            .cards
            .iter()
            .position(|card| tag(card.place).eq_ignore_ascii_case(first))
            .ok_or(None)?;
        if self.view(player).card(card).is_none() {
            return Err(Some(
                "that card is hidden, so it cannot be changed".to_owned(),
            ));
        }
        let number = |word: &str| {
            word.parse::<i64>()
                .ok()
                .filter(|number| (-MOST..=MOST).contains(number))
        };
        let read = match *change {
            ["switch"] => Some((Action::SwitchOut, 0)),
            ["defeat"] => Some((Action::Defeat, 0)),
            ["stun", turns] => number(turns)
                .filter(|&turns| turns > 0)
                .map(|turns| (Action::Stun, turns)),
            ["shield", amount] => number(amount)
                .filter(|&amount| amount > 0)
                .map(|amount| (Action::Shield, amount)),
            [stat, amount] => Stat::named(stat)
                .zip(number(amount))
                .map(|(stat, by)| match amount.chars().next() {
                    Some('+') => (Action::Raise(stat), by),
                    Some('-') => (Action::Lower(stat), -by),
                    _ => (Action::Set(stat), by),
                }),
            _ => None,
        };
        let (action, amount) = read.ok_or_else(|| HOW.to_owned())?;
        self.chain.clear();
        match (self.in_play(card), action) {
            (true, Action::SwitchOut) => self.agenda.push_front(Task::Evict(card)),
            (true, _) => self.affect(card, action, amount, None, card),
            (false, _) => self.adjust_outside(card, action, amount)?,
        }
        self.advance();
        Ok(())
    }

    /// A card that is not in play has only hearts to change.
    fn adjust_outside(&mut self, card: Id, action: Action, amount: i64) -> Result<(), String> {
        let fighter = &mut self.cards[card];
        let from = fighter.now.hearts;
        let to = match action {
            Action::Raise(Stat::Hearts) => from + amount,
            Action::Lower(Stat::Hearts) => (from - amount).max(0),
            Action::Set(Stat::Hearts) => amount,
            Action::Defeat => 0,
            _ => return Err("that card is not in play, so only its hearts can change".to_owned()),
        };
        match (fighter.zone, to) {
            (Zone::Chosen, _) => {
                return Err("wait until the opening cards are turned over".to_owned());
            }
            (Zone::Defeated, 0) => return Err("that card is defeated already".to_owned()),
            (Zone::Defeated, _) => self.revive(card, to),
            _ => {
                (fighter.now.hearts, fighter.seen) = (to, true);
                self.log.add(|| Event::Change {
                    card: fighter.place,
                    stat: Stat::Hearts,
                    from,
                    to,
                    turns: None,
                });
                if to == 0 {
                    self.fall(card, None, 0);
                }
            }
        }
        Ok(())
    }
}
