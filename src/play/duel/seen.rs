//! A duel's cards and moves as data, for a table that shows the real cards.

use super::Move;
use super::agenda::Task;
use super::by_hand::tag;
use super::describe::cost;
use super::fighter::{Fighter, Id};
use super::powers::Aim;
use super::view::DuelView;
use crate::game::effect::Stats;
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
        Some(self.card(card)?.design.powers.get(power)?.text.clone())
    }

    /// `None` for a move that is offered by its label alone.
    pub(super) fn button(self, choice: Move) -> Option<Choice> {
        let key = |card: Id| Some(tag(self.card(card)?.place));
        let keys = |aim: Aim| [aim.enemy, aim.ally].into_iter().flatten().filter_map(key);
        Some(match choice {
            Move::Attack { card, target } => {
                let damage = self.card(card)?.blow(self.card(target)?, false);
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
                let power = self.card(card)?.design.powers.get(power)?;
                let price = match power.cost == Stats::default() {
                    true => String::new(),
                    false => format!("Costs {}. ", cost(power.cost)),
                };
                Choice {
                    detail: Some(price + &power.text),
                    targets: keys(aim).collect(),
                    ..Choice::new(Verb::Power, &power.name, key(card)?)
                }
            }
            Move::Pass(card) => Choice::new(Verb::Pass, "Pass", key(card)?),
            Move::Pick(card) => Choice::new(Verb::Pick, "Pick this card", key(card)?),
            Move::Aim(aim) => Choice {
                verb: Verb::Power,
                targets: keys(aim).collect(),
                ..Choice::default()
            },
            _ => return None,
        })
    }
}
