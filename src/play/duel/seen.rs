//! A duel's cards and moves as data, for a table that shows the real cards.

use super::Move;
use super::agenda::Task;
use super::by_hand::tag;
use super::describe::price;
use super::fighter::{Fighter, Id};
use super::powers::Aim;
use super::view::DuelView;
use crate::play::scene::{Choice, Measure, SeenCard, Verb};

impl Fighter<'_> {
    /// Its key is its tag, by which people also change it by hand.
    pub(super) fn seen_as(&self, text: String) -> SeenCard {
        let (now, printed) = (self.now, self.design.stats);
        SeenCard {
            stats: vec![
                Measure::Hearts.of(now.hearts, printed.hearts),
                Measure::Attack.of(now.attack, printed.attack),
                Measure::Defense.of(now.defense, printed.defense),
            ],
            ..SeenCard::new(tag(self.place), &self.design.name, self.place.0, text)
        }
    }
}

impl DuelView<'_, '_> {
    pub(super) fn text_by_hand(self) -> Option<String> {
        let Task::ByHand { card, power } = self.question()? else {
            return None;
        };
        Some(self.card(card)?.power(power)?.text.clone())
    }

    /// `None` for a move that is offered by its label alone.
    pub(super) fn button(self, choice: Move) -> Option<Choice> {
        let key = |card: Id| Some(tag(self.card(card)?.place));
        let keys = |aim: Aim| [aim.enemy, aim.ally].into_iter().flatten().filter_map(key);
        Some(match choice {
            Move::Attack { card, target } => {
                let damage = self.blow(card, target);
                Choice {
                    detail: Some(format!("{damage} damage")),
                    targets: vec![key(target)?],
                    ..Choice::new(Verb::Attack, "Attack", key(card)?)
                }
            }
            Move::Switch { card, with } => Choice {
                targets: vec![key(with)?],
                ..Choice::new(Verb::Switch, "Switch", key(card)?)
            },
            Move::Use { card, power, aim } => {
                let option = self.option(card, power, aim);
                let power = self.card(card)?.power(power)?;
                let price =
                    price(power).map_or_else(String::new, |price| format!("Costs {price}. "));
                let label = option.map_or(power.name.clone(), |it| format!("{}: {it}", power.name));
                Choice {
                    detail: Some(price + &power.text),
                    targets: keys(aim).collect(),
                    ..Choice::new(Verb::Power, &label, key(card)?)
                }
            }
            Move::Pass(card) => Choice::new(Verb::Pass, "Pass", key(card)?),
            Move::Pick(card) => Choice::new(Verb::Pick, "Pick this card", key(card)?),
            Move::Aim(aim) if aim.option == 0 => Choice {
                verb: Verb::Power,
                targets: keys(aim).collect(),
                ..Choice::default()
            },
            _ => return None,
        })
    }
}
