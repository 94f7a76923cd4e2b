//! What each effect does to a card's numbers and rules.

use super::damage::Harm;
use super::fighter::{Id, Zone};
use super::standing::{Change, Lasting};
use super::{Duel, Event};
use crate::game::effect::{Action, Modifier, Stat, Stats, Trigger};

impl<'s> Duel<'s> {
    /// Does an action that needs no choice and no attack to one card.
    pub(super) fn affect(
        &mut self,
        card: Id,
        action: Action,
        amount: i64,
        lasting: Option<Lasting<'s>>,
        source: Id,
    ) {
        let fighter = &self.cards[card];
        let is_hurt = fighter.now.hearts < fighter.design.stats.hearts;
        let is_stun = matches!(action, Action::Stun | Action::Grant(Modifier::CannotAct));
        match fighter.zone {
            Zone::Table if is_stun && card != source && fighter.has(Modifier::CannotBeStunned) => {
                return;
            }
            Zone::Table if action == Action::Heal && fighter.has(Modifier::CannotBeHealed) => {
                return;
            }
            Zone::Table => {}
            Zone::Deck if action.reaches_decks() && (action != Action::Heal || is_hurt) => {
                self.show(card)
            }
            _ => return,
        }
        let (ready, turn, paired) = (
            self.is_ready(card),
            self.turn,
            card != source && self.in_play(source),
        );
        let fighter = &mut self.cards[card];
        let (place, now) = (fighter.place, fighter.now);
        match action {
            Action::Deal if amount > 0 => {
                let harm = Harm::power(source, card);
                let amount = self.scaled(harm, amount);
                self.log.add(|| Event::Damage {
                    card: place,
                    amount,
                });
                self.hurt(harm, amount);
            }
            Action::Heal => {
                let amount = amount.min(fighter.design.stats.hearts - now.hearts).max(0);
                self.log.add(|| Event::Heal {
                    card: place,
                    amount,
                });
                if amount > 0 {
                    self.set_hearts(card, now.hearts + amount, source, 0);
                    self.trigger(card, Trigger::Healed, None, 0);
                    self.end_watches(card, Some(Trigger::Healed));
                }
            }
            Action::Raise(stat) => self.change(
                card,
                stat,
                now[stat] + amount,
                Some(amount),
                lasting,
                source,
            ),
            Action::Lower(stat) => self.change(
                card,
                stat,
                now[stat] - amount,
                Some(-amount.min(now[stat])),
                lasting,
                source,
            ),
            Action::Set(stat) => self.change(card, stat, amount, None, lasting, source),
            Action::Swap(stat) if paired => {
                let ours = self.cards[source].now[stat];
                if stat != Stat::Hearts || !self.spares(card, ours, source) {
                    self.change(source, stat, now[stat], None, lasting, source);
                }
                self.change(card, stat, ours, None, lasting, source);
            }
            Action::Steal(stat) if card != source => {
                let amount = amount.min(now[stat]);
                let is_safe =
                    stat == Stat::Hearts && self.spares(card, now.hearts - amount, source);
                self.affect(card, Action::Lower(stat), amount, lasting, source);
                if !is_safe && self.in_play(source) {
                    self.affect(source, Action::Raise(stat), amount, lasting, source);
                }
            }
            Action::Deals(_) | Action::Takes(_) => {
                if let Some(Lasting { name, turns, .. }) = lasting {
                    self.log.add(|| Event::Linger {
                        card: place,
                        name,
                        turns,
                    });
                    self.mark(card, Change::Damage(amount), lasting);
                }
            }
            Action::Cure => {
                self.log.add(|| Event::Cure { card: place });
                (
                    fighter.bonus,
                    fighter.granted,
                    fighter.shield,
                    fighter.stun,
                    fighter.skipped,
                ) = Default::default();
                self.marks.retain(|mark| mark.card != card);
                self.repeats.retain(|repeat| repeat.card != card);
                self.watches.retain(|watch| watch.card != card);
                self.refresh();
            }
            Action::Stun if amount > 0 => {
                self.log.add(|| Event::Stun {
                    card: place,
                    turns: amount,
                });
                fighter.stun = fighter.stun.max(amount - i64::from(ready));
                if ready {
                    (fighter.acted, fighter.skipped) = (turn, true);
                }
            }
            Action::Shield => {
                self.log.add(|| Event::Shield {
                    card: place,
                    amount,
                });
                fighter.shield = (fighter.shield + amount).min(Stats::LIMIT);
            }
            Action::Defeat => self.change(card, Stat::Hearts, 0, None, None, source),
            Action::Grant(rule) => {
                self.log.add(|| Event::Rule {
                    card: place,
                    rule,
                    turns: lasting.and_then(|lasting| lasting.turns),
                });
                self.mark(card, Change::Modifier(rule), lasting);
            }
            _ => {}
        }
    }

    /// Whether a card is safe from being left with only so many hearts.
    fn spares(&self, card: Id, hearts: i64, source: Id) -> bool {
        hearts < self.cards[card].now.hearts && self.is_immune(Harm::power(source, card))
    }

    /// Moves a stat to `to`, or `by` so much where that is given.
    fn change(
        &mut self,
        card: Id,
        stat: Stat,
        to: i64,
        by: Option<i64>,
        lasting: Option<Lasting<'s>>,
        source: Id,
    ) {
        let (place, from, to) = (
            self.cards[card].place,
            self.cards[card].now[stat],
            to.clamp(0, Stats::LIMIT),
        );
        if stat != Stat::Hearts {
            self.mark(
                card,
                Change::Stat(stat, by.unwrap_or(to - self.cards[card].raw[stat])),
                lasting,
            );
            let (to, turns) = (
                self.cards[card].now[stat],
                lasting.and_then(|lasting| lasting.turns),
            );
            self.log.add(|| Event::Change {
                card: place,
                stat,
                from,
                to,
                turns,
            });
        } else if self.spares(card, to, source) {
            self.log.add(|| Event::Block {
                card: place,
                amount: from - to,
            });
        } else {
            self.log.add(|| Event::Change {
                card: place,
                stat,
                from,
                to,
                turns: None,
            });
            self.set_hearts(card, to, source, 0);
        }
    }
}
