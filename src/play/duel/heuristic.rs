//! What a move is expected to gain at once, counted in hearts.

use super::agenda::Task;
use super::design::{expected, odds};
use super::fighter::{Fighter, Id};
use super::powers::{Aim, Cast};
use super::threat::{Profile, loss, weight};
use super::view::DuelView;
use super::{Mode, Move};
use crate::game::effect::{Action, Amount, Area, Effect, Modifier, Pick, Stat, Timing, Trigger};

/// The most turns for which a change is expected to pay.
const FORESIGHT: f32 = 3.0;
/// What a line is taken to gain if nothing here knows better.
const UNRATED: f32 = 0.5;
const WIN: f32 = 100.0;
/// After this many turns in which nobody was hurt, anything is better than more of the same.
const STALLED: u64 = 4;

pub struct Heuristic<'a, 's> {
    view: DuelView<'a, 's>,
    /// The first enemies in play.
    enemies: [Option<Profile>; 4],
    stalled: bool,
    /// How much it is worth to hold out, from 1 down to 0 as the game drags on.
    patience: f32,
}

impl<'a, 's> Heuristic<'a, 's> {
    pub fn new(view: DuelView<'a, 's>) -> Self {
        let mut enemies = view
            .table()
            .filter(|(_, card)| card.owner() != view.player())
            .map(|(_, card)| Profile::of(card));

        let [age, quiet, lull] = view.ages();
        let fading =
            |turns: u64, from: f32, over: f32| (1.0 - (turns as f32 - from) / over).clamp(0.0, 1.0);
        Self {
            view,
            enemies: std::array::from_fn(|_| enemies.next()),
            stalled: quiet > STALLED,
            patience: fading(quiet, 2.0, 6.0)
                * fading(lull, 12.0, 24.0)
                * fading(age, 200.0, 200.0),
        }
    }

    pub fn rate(&self, choice: Move) -> f32 {
        let card = |card: Id| self.view.card(card);
        let rating = match (choice, self.view.question()) {
            (Move::Attack { card, target }, _) => self.attack(card, target),
            (Move::Switch { card, with }, _) => self.switch(card, with),
            (
                Move::Use {
                    card: id,
                    power,
                    aim,
                },
                _,
            ) => card(id)
                .and_then(|card| card.power(power))
                .and_then(|of| {
                    self.power(Cast {
                        aim,
                        ..Cast::new(id, power, of)
                    })
                })
                .map(|worth| worth - 0.1),
            (Move::Aim(aim), Some(Task::Fire(cast))) => self.power(Cast { aim, ..cast }),
            // With nothing on the table to go by, one card that can fight looks as good as another.
            (Move::Pick(id), Some(Task::Open(_))) => {
                card(id).map(|card| f32::from(card.now.attack > 0 || card.design.free_damage > 0.0))
            }
            (Move::Pick(id), Some(Task::Revive { .. })) => {
                card(id).map(|card| (card.now.attack + card.now.defense) as f32)
            }
            (Move::Pick(id), _) => card(id).map(|card| {
                let profile = Profile::of(card);
                self.edge(profile)
                    + 0.05 * profile.hearts
                    + self.triggers(id, Trigger::Entering, None, 0)
            }),
            _ => None,
        };
        rating.unwrap_or(0.0)
    }

    /// The most that a card can cost a rival in play in one turn, and that one can cost it.
    fn exchange(&self, card: Profile) -> (f32, f32) {
        let add = |(out, back): (f32, f32), rival: Profile| {
            (
                out.max(card.threat(rival) * rival.weight),
                back.max(rival.threat(card) * card.weight),
            )
        };
        if card.owner == self.view.player() {
            return self
                .enemies
                .iter()
                .map_while(|&enemy| enemy)
                .fold((0.0, 0.0), add);
        }
        let ours = self
            .view
            .table()
            .filter(|(_, rival)| rival.owner() == self.view.player());
        ours.map(|(_, rival)| Profile::of(rival))
            .fold((0.0, 0.0), add)
    }

    fn edge(&self, card: Profile) -> f32 {
        let (out, back) = self.exchange(card);
        out - back
    }

    /// For how many more turns a card is expected to act.
    fn life(&self, card: Profile) -> f32 {
        let (_, back) = self.exchange(card);
        if back > 0.0 {
            ((card.hearts * card.weight / back - 0.001).ceil() - 1.0).clamp(0.0, FORESIGHT)
        } else {
            FORESIGHT
        }
    }

    fn attack(&self, card: Id, target: Id) -> Option<f32> {
        let defender = self.view.card(target)?;
        let damage = self.view.blow(card, target);
        let mut answer = self.triggers(target, Trigger::Attacked, Some(card), damage);
        if damage > 0 {
            answer += self.triggers(target, Trigger::Damaged, Some(card), damage);
        }
        let ours = self.triggers(card, Trigger::Attacking, Some(target), damage);
        Some(0.02 + loss(defender, damage as f32) + ours - 0.5 * self.patience * answer)
    }

    fn switch(&self, card: Id, with: Id) -> Option<f32> {
        let (leaving, coming) = (self.view.card(card)?, self.view.card(with)?);
        let ((out, back), (new_out, new_back)) = (
            self.exchange(Profile::of(leaving)),
            self.exchange(Profile::of(coming)),
        );
        let entrance = self.triggers(with, Trigger::Entering, None, 0) * 0.5 * self.patience;
        let at_once = if coming.design.innate_modifiers.has(Modifier::ActsOnEntry) {
            0.8 * new_out
        } else {
            0.0
        };
        Some(match (self.stalled, out > 0.0) {
            (true, true) => -1.0,
            (true, false) => 0.05 + 0.01 * new_out,
            (false, _) => 0.6 * (new_out - out + back - new_back) - 0.5 + entrance + at_once,
        })
    }

    /// What a card's abilities for a trigger would gain its owner.
    fn triggers(&self, card: Id, trigger: Trigger, other: Option<Id>, damage: i64) -> f32 {
        let Some(fighter) = self.view.card(card).filter(|card| card.reacts_to(trigger)) else {
            return 0.0;
        };
        let owner = self.view.card(card).map(Fighter::owner);
        let enemy = self
            .view
            .table()
            .find(|(_, rival)| Some(rival.owner()) != owner)
            .map(|(id, _)| id);
        let cast = |(power, of)| Cast {
            aim: Aim {
                ally: Some(card),
                enemy,
                option: 0,
            },
            other,
            subject: other,
            damage,
            ..Cast::new(card, power, of)
        };
        let casts = fighter.timed(Timing::When(trigger)).map(cast);
        casts
            .filter(|cast| self.view.is_available(cast))
            .filter_map(|cast| self.power(cast))
            .sum()
    }

    /// What one line would gain the owner of its power.
    fn line(&self, cast: &Cast<'s>, effect: &Effect, source: &Fighter, dying: bool) -> f32 {
        let damage = cast.damage as f32;
        if effect.action == Action::Win && effect.delay.is_none() {
            return WIN;
        }
        if matches!(effect.action, Action::Revive | Action::ReviveAll) {
            return (2.0 + expected(&effect.amount, damage)) * self.patience;
        }
        if !is_rated(effect.action) || effect.target.row().area != Area::Table {
            return UNRATED * self.patience;
        }
        let (mut sum, mut reached) = (0.0, 0.0_f32);
        for (id, card) in self
            .view
            .table()
            .filter(|&(id, _)| !(dying && id == cast.card))
        {
            if self.view.reaches(cast, effect, id) {
                let is_plain = matches!(
                    effect.amount,
                    Amount::Number(_) | Amount::Die | Amount::Damage
                ) && effect.per.is_none();
                let known = (!is_plain)
                    .then(|| self.view.amount(cast, effect, id))
                    .flatten();
                let amount = known.map_or(expected(&effect.amount, damage), |it| it as f32);
                let good = self.good(effect, amount, source, card, damage);
                sum += if card.owner() == source.owner() {
                    good
                } else {
                    -good
                };
                reached += 1.0;
            }
        }
        if effect.target.row().pick == Pick::Random {
            sum / reached.max(1.0)
        } else {
            sum
        }
    }

    /// What a power would gain its owner, less its cost.
    fn power(&self, cast: Cast<'s>) -> Option<f32> {
        let (source, power) = (self.view.card(cast.card)?, cast.of);
        let dying = power.cost.hearts > 0 && power.cost.hearts >= source.now.hearts;
        let worth = |effects: &[Effect]| -> f32 {
            let mut sum = 0.0;
            for effect in effects.iter().filter(|effect| cast.includes(effect)) {
                let is_open = effect.option > 0 && cast.aim.option == 0;
                let share = if effect.condition.is_some() || is_open {
                    0.5
                } else {
                    1.0
                };
                sum += share * effect.times as f32 * self.line(&cast, effect, source, dying);
            }
            sum
        };
        let (script, profile) = (&power.script, Profile::of(source));
        let gain = odds(script) * worth(&script.effects)
            + (1.0 - odds(script)) * worth(&script.otherwise)
            + worth(&script.costs).min(0.0);
        let (attack, defense) = (power.cost.attack as f32, power.cost.defense as f32);
        let mut price = power.cost.hearts as f32 * 0.7 * profile.weight
            + if dying { 1.0 } else { 0.0 }
            + 0.4 * (attack + defense);
        if price > 0.0 {
            let weaker = profile
                .with(Stat::Attack, profile.attack - attack)
                .with(Stat::Defense, profile.defense - defense);
            let life = self.life(profile);
            // What a doomed card pays, it would have lost anyway.
            price = price * if life == 0.0 { 0.3 } else { 1.0 }
                + 0.6 * life * (self.edge(profile) - self.edge(weaker));
        }
        Some(gain - price)
    }

    /// How much good an effect does to the card that it reaches.
    fn good(
        &self,
        effect: &Effect,
        amount: f32,
        source: &Fighter,
        card: &Fighter,
        damage: f32,
    ) -> f32 {
        let profile = Profile::of(card);
        let (life, (out, back)) = (self.life(profile), self.exchange(profile));
        let span = effect
            .lasts
            .as_ref()
            .map_or(FORESIGHT, |turns| expected(turns, damage));
        let becoming = |card: &Fighter, changed: Profile| {
            let before = Profile::of(card);
            let ((out, back), (new_out, new_back)) =
                (self.exchange(before), self.exchange(changed));
            let turns = span.min(self.life(changed).max(self.life(before)) + 0.3);
            let (attacking, defending) = (new_out - out, back - new_back);
            // What helps a side to hold out is worth less as the game drags on.
            let fade = |gain: f32, holds: bool| if holds { gain * self.patience } else { gain };
            let step = (changed.attack - before.attack).max(0.0)
                + (changed.defense - before.defense).min(0.0);
            let idle = if effect.lasts.is_none() && attacking == 0.0 && defending == 0.0 {
                0.2 * step
            } else {
                0.0
            };
            0.7 * turns * (fade(attacking, attacking < 0.0) + fade(defending, defending > 0.0))
                + idle
        };
        let setting = |card: &Fighter, stat: Stat, value: f32| match (stat, card.now.hearts as f32)
        {
            (Stat::Hearts, hearts) if value < hearts => -loss(
                &Fighter {
                    shield: 0,
                    ..card.clone()
                },
                hearts - value,
            ),
            (Stat::Hearts, hearts) => 0.8 * weight(card) * (value - hearts) * self.patience,
            _ => becoming(card, Profile::of(card).with(stat, value)),
        };
        let (action, amount) = match effect.action {
            Action::Steal(stat) => (Action::Lower(stat), amount),
            Action::Recruit => (Action::Defeat, amount),
            Action::Grant(Modifier::CannotAct) if card.has(Modifier::CannotAct) => return 0.0,
            Action::Grant(Modifier::CannotAct) => (Action::Stun, 2.0),
            action => (action, amount),
        };
        let once = match action {
            Action::Deal => -loss(card, amount),
            Action::Heal => {
                0.8 * profile.weight
                    * amount.min((card.design.stats.hearts - card.now.hearts).max(0) as f32)
                    * self.patience
            }
            Action::Raise(stat) => setting(card, stat, card.now[stat] as f32 + amount),
            Action::Lower(stat) => setting(card, stat, card.now[stat] as f32 - amount),
            Action::Set(stat) => setting(card, stat, amount),
            Action::Swap(stat) => {
                let ours = setting(source, stat, card.now[stat] as f32);
                setting(card, stat, source.now[stat] as f32)
                    + if source.owner() == card.owner() {
                        ours
                    } else {
                        -ours
                    }
            }
            Action::Stun => {
                let tempo = if self.view.mode() == Mode::Single {
                    0.6
                } else {
                    0.3
                };
                -(out + 0.3)
                    * (amount.min(FORESIGHT) - card.stun as f32 - tempo).max(0.0)
                    * self.patience
            }
            Action::Shield => {
                0.7 * profile.weight
                    * amount
                        .min(2.0 * back / profile.weight - card.shield as f32)
                        .max(0.0)
                    * self.patience
            }
            Action::Attack { piercing } if source.now.attack > 0 && !profile.hidden => {
                -loss(card, source.blow(card, piercing) as f32)
            }
            Action::SwitchOut => 0.5 * (back - out) * self.patience,
            Action::Defeat => setting(card, Stat::Hearts, 0.0),
            Action::Grant(Modifier::CannotBeAttacked) => becoming(
                card,
                Profile {
                    hidden: true,
                    ..profile
                },
            ),
            Action::Grant(Modifier::CannotBeHarmed) => becoming(
                card,
                Profile {
                    immune: true,
                    ..profile
                },
            ),
            Action::Grant(Modifier::IgnoresDefense) => becoming(
                card,
                Profile {
                    pierces: true,
                    ..profile
                },
            ),
            Action::Grant(Modifier::CannotUsePowers) => becoming(
                card,
                Profile {
                    free_damage: 0.0,
                    ..profile
                },
            ),
            Action::Grant(Modifier::CannotSwitch) if !card.has(Modifier::CannotSwitch) => {
                -0.2 * (back - out).max(0.0) * self.patience
            }
            _ => 0.0,
        };
        once * effect
            .repeats
            .as_ref()
            .map_or(1.0, |turns| 0.85 * expected(turns, damage).min(life + 1.0))
    }
}

/// Whether [`Heuristic::good`] knows what an action does to a card.
fn is_rated(action: Action) -> bool {
    use {Action::*, Modifier::*};
    matches!(
        action,
        Deal | Heal
            | Raise(_)
            | Lower(_)
            | Set(_)
            | Swap(_)
            | Steal(_)
            | Stun
            | Shield
            | Attack { .. }
            | SwitchOut
            | Defeat
            | Recruit
            | Throw(_)
            | Grant(
                CannotBeAttacked
                    | CannotBeHarmed
                    | CannotUsePowers
                    | CannotSwitch
                    | ActsOnEntry
                    | IgnoresDefense
                    | CannotAct
            )
    )
}
