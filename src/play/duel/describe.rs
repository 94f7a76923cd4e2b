//! A duel in words.

use super::agenda::Task;
use super::by_hand::tag;
use super::fighter::{Fighter, Id, Zone};
use super::powers::Aim;
use super::steps::ENDLESS;
use super::view::DuelView;
use super::{Event, Move, Power};
use crate::diagnostic::words::{counted, listed};
use crate::game::effect::{Modifier, Stat, Stats, Throw, Timing};
use crate::play::engine::{Describe, Place};
use crate::play::scene::{Area, Choice, Measure, Pile, Scene, SeenCard, SeenSide};

fn count(number: i64, noun: &str) -> String {
    counted(number.unsigned_abs(), noun)
}

fn counters(number: i64, kind: Option<&str>) -> String {
    count(
        number,
        &kind.map_or("counter".to_owned(), |kind| format!("{kind} counter")),
    )
}

/// A power's whole cost, if it has one.
pub(super) fn price(power: &Power) -> Option<String> {
    let numbers = (power.cost != Stats::default()).then(|| cost(power.cost));
    let effects = (!power.cost_text.is_empty()).then(|| format!("this: {}", power.cost_text));
    let all = Vec::from_iter(numbers.into_iter().chain(effects));
    (!all.is_empty()).then(|| all.join(", and "))
}

fn cost(cost: Stats) -> String {
    let part = |stat: Stat| match stat {
        Stat::Hearts => count(cost.hearts, "heart"),
        _ => format!("{} {}", cost[stat], stat.name()),
    };
    listed(
        Stat::ALL
            .into_iter()
            .filter(|&stat| cost[stat] > 0)
            .map(part),
        "and",
    )
}

fn stats(card: &Fighter) -> String {
    let Stats {
        hearts,
        attack,
        defense,
    } = card.now;
    format!(
        "{hearts}/{} hearts, attack {attack}, defense {defense}",
        card.design.stats.hearts
    )
}

impl DuelView<'_, '_> {
    fn name(self, card: Id) -> String {
        self.card(card).map_or("a hidden card".to_owned(), |card| {
            format!("{} [{}]", card.design.name, tag(card.place))
        })
    }

    fn name_at(self, place: Place) -> String {
        self.id(place)
            .map_or_else(String::new, |card| self.name(card))
    }

    fn summary(self, card: Id) -> String {
        let Some(fighter) = self.card(card) else {
            return self.name(card);
        };
        let powers: Vec<&str> = fighter
            .design
            .powers
            .iter()
            .map(|power| power.name.as_str())
            .collect();
        let joint = if powers.is_empty() { "" } else { "; " };
        format!(
            "{}: {}{joint}{}",
            self.name(card),
            stats(fighter),
            powers.join(", ")
        )
    }

    fn aimed(self, aim: Aim) -> String {
        listed(
            [aim.enemy, aim.ally]
                .into_iter()
                .flatten()
                .map(|card| self.name(card)),
            "and",
        )
    }

    /// The words for the one of several things that a power's owner has chosen.
    pub(super) fn option(self, card: Id, power: usize, aim: Aim) -> Option<String> {
        let power = self.card(card)?.power(power).filter(|_| aim.option > 0)?;
        Some(power.script.option_wording(aim.option))
    }

    fn power_name(self, card: Id, power: usize) -> String {
        self.card(card)
            .and_then(|card| card.power(power))
            .map_or_else(String::new, |power| power.name.clone())
    }

    /// A card with all that is on it and its powers.
    fn describe_card(self, id: Id, card: &Fighter) -> SeenCard {
        let mut notes: Vec<String> = Modifier::ALL
            .into_iter()
            .filter(|&modifier| card.has(modifier))
            .map(|modifier| modifier.predicate())
            .collect();
        notes.extend((card.shield > 0).then(|| format!("shield {}", card.shield)));
        notes.extend((card.stun > 0).then(|| format!("stunned for {}", count(card.stun, "turn"))));
        notes.extend(
            self.marks()
                .iter()
                .filter(|mark| mark.card == id)
                .map(|mark| format!("under {}", mark.name)),
        );
        for repeat in self.repeats().iter().filter(|repeat| repeat.card == id) {
            let name = &repeat.cast.of.name;
            notes.push(match repeat.left {
                ENDLESS => format!("{name} each turn"),
                left => format!("{name} for {}", count(left, "more turn")),
            });
        }
        for delay in self.delays().iter().filter(|delay| delay.card == id) {
            notes.push(format!(
                "{} in {}",
                delay.cast.of.name,
                count(delay.left, "turn")
            ));
        }
        for it in self.counters().iter().filter(|it| it.card == id) {
            let name = it.name.map(|name| &*name.text);
            notes.push(match it.is_tag {
                true => name.unwrap_or_default().to_owned(),
                false => counters(it.count, name),
            });
        }
        notes.dedup();
        let noted = if notes.is_empty() {
            String::new()
        } else {
            format!(" ({})", listed(notes.clone(), "and"))
        };
        let text = format!("{}: {}{noted}", self.name(id), stats(card));
        let mut seen = card.seen_as(text);
        seen.notes = notes;
        for (position, power) in card.powers().enumerate() {
            let facts: Vec<String> = [
                (power.script.timing != Timing::Action).then(|| "automatic".to_owned()),
                price(power).map(|price| format!("costs {price}")),
                self.uses_left(id, position)
                    .map(|left| format!("{} left", count(left, "use"))),
                power.is_by_hand().then(|| "by hand".to_owned()),
            ]
            .into_iter()
            .flatten()
            .collect();
            let facts = if facts.is_empty() {
                String::new()
            } else {
                format!(" ({})", facts.join(", "))
            };
            seen.powers
                .push(format!("{}{facts}: {}", power.name, power.text));
        }
        seen
    }

    fn side(self, player: usize) -> SeenSide {
        let known = |zone: Zone| {
            self.cards_of(player)
                .flatten()
                .filter(move |(_, card)| card.zone == zone)
        };
        let pile = |area: Area, zone: Zone, text: fn(Self, Id) -> String| {
            let seen = known(zone).map(|(id, it)| it.seen_as(text(self, id)));
            Pile::new(area, seen)
        };
        let in_play = known(Zone::Table).map(|(id, card)| self.describe_card(id, card));
        let mut piles = vec![
            Pile::new(Area::InPlay, in_play),
            pile(Area::FaceDown, Zone::Chosen, Self::name),
        ];
        if player != self.player() {
            piles.push(Pile {
                hidden: self.cards_of(player).filter(Option::is_none).count(),
                ..pile(Area::Deck, Zone::Deck, Self::summary)
            });
        }
        piles.push(pile(Area::Defeated, Zone::Defeated, Self::name));
        let all = self.cards_of(player).count();
        let left = all - known(Zone::Defeated).count();
        SeenSide {
            player,
            status: format!("{} left", counted(left as u64, "card")),
            stats: vec![Measure::Cards.of(left as i64, all as i64)],
            piles,
        }
    }
}

impl<'s> Describe for DuelView<'_, 's> {
    fn scene(&self, players: usize) -> Scene {
        let mut sides: Vec<SeenSide> = (0..players).map(|player| self.side(player)).collect();
        sides.sort_by_key(|side| side.player == self.player());
        let question = match self.question() {
            Some(Task::Open(_)) => {
                "Pick a card to start with. Nobody sees it until all have picked.".to_owned()
            }
            Some(Task::Replace(_)) => "Pick a card to bring into play.".to_owned(),
            Some(Task::Evict(card)) => format!(
                "{} must switch out. Pick the card to take its place.",
                self.name(card)
            ),
            Some(Task::Revive { hearts, .. }) => format!(
                "Pick the card that returns with {}.",
                hearts.map_or("all its hearts".to_owned(), |it| count(it, "heart"))
            ),
            Some(Task::Fire(cast)) if cast.of.script.options > 0 => {
                format!("Pick what {} does.", cast.of.name)
            }
            Some(Task::Fire(cast)) => format!("Pick the target of {}.", cast.of.name),
            Some(Task::ByHand { card, power }) => {
                format!("Apply {} by hand.", self.power_name(card, power))
            }
            _ => "What do you do?".to_owned(),
        };
        Scene {
            title: None,
            sides,
            question,
            by_hand: self.text_by_hand(),
        }
    }

    fn cards(&self) -> Vec<SeenCard> {
        self.cards_of(self.player())
            .flatten()
            .filter(|(_, card)| card.zone == Zone::Deck)
            .map(|(id, card)| self.describe_card(id, card))
            .collect()
    }

    fn choice(&self, choice: Move) -> Choice {
        self.button(choice).unwrap_or_default()
    }

    fn label(&self, choice: Move) -> String {
        match choice {
            Move::Attack { card, target } => {
                let damage = self.blow(card, target);
                format!(
                    "{}: attack {} for {damage} damage",
                    self.name(card),
                    self.name(target)
                )
            }
            Move::Switch { card, with } => {
                format!("{}: switch to {}", self.name(card), self.summary(with))
            }
            Move::Pass(card) => format!("{}: pass", self.name(card)),
            Move::Use { card, power, aim } => {
                let on = if aim.ally.or(aim.enemy).is_none() {
                    ""
                } else {
                    " on "
                };
                let option = self
                    .option(card, power, aim)
                    .map_or_else(String::new, |it| format!(" ({it})"));
                format!(
                    "{}: use {}{on}{}{option}",
                    self.name(card),
                    self.power_name(card, power),
                    self.aimed(aim)
                )
            }
            Move::Pick(card) => self.summary(card),
            Move::Aim(aim) => match self.question() {
                Some(Task::Fire(cast)) if aim.option > 0 => {
                    let option = cast.of.script.option_wording(aim.option);
                    format!("{} ({option})", self.aimed(aim))
                        .trim_start()
                        .to_owned()
                }
                _ => self.aimed(aim),
            },
            Move::Done => "Done".to_owned(),
        }
    }

    fn tell(&self, event: &Event<'s>, names: &[String]) -> Option<String> {
        let name = |place: &Place| self.name_at(*place);
        let lasting = |turns: &Option<i64>| {
            turns.map_or_else(String::new, |turns| {
                format!(" for {}", count(turns, "turn"))
            })
        };
        let action = match event {
            Event::Start { .. } => return None,
            Event::Turn { player } => return Some(format!("Turn: {}", names.get(*player)?)),
            Event::Enter { card } => format!("{} enters play", name(card)),
            Event::Attack {
                card,
                target,
                damage,
                ..
            } => format!(
                "{} attacks {} for {damage} damage",
                name(card),
                name(target)
            ),
            Event::Switch { card, r#for, .. } => {
                format!("{} switches out for {}", name(card), name(r#for))
            }
            Event::Pass { card } => format!("{} passes", name(card)),
            Event::Defeat { card } => format!("{} is defeated", name(card)),
            Event::Power {
                card,
                name: power,
                automatic: true,
                ..
            } => format!("{power} goes off for {}", name(card)),
            Event::Power {
                card, name: power, ..
            } => format!("{} uses {power}", name(card)),
            Event::Pay { card, cost: paid } => format!("{} pays {}", name(card), cost(*paid)),
            Event::Chance { success } => (if *success {
                "Luck is with it"
            } else {
                "No luck"
            })
            .to_owned(),
            Event::Roll { value } => format!("The die shows {value}"),
            Event::Miss { card, target } => format!(
                "The attack of {} on {} comes to nothing",
                name(card),
                name(target)
            ),
            Event::Damage { card, amount } => format!("{} is dealt {amount} damage", name(card)),
            Event::Block { card, amount } => format!("{} shrugs off {amount} damage", name(card)),
            Event::Heal { card, amount } => {
                format!("{} heals {}", name(card), count(*amount, "heart"))
            }
            Event::Change {
                card,
                stat,
                from,
                to,
                turns,
            } => {
                format!(
                    "{} goes from {from} to {to} {}{}",
                    name(card),
                    stat.name(),
                    lasting(turns)
                )
            }
            Event::Rule { card, rule, turns } => {
                format!("{} {}{}", name(card), rule.predicate(), lasting(turns))
            }
            Event::Expire { card, name: power } => format!("{power} wears off {}", name(card)),
            Event::Stun { card, turns } => {
                format!("{} is stunned for {}", name(card), count(*turns, "turn"))
            }
            Event::Skip { card } => format!("{} is stunned and does nothing", name(card)),
            Event::Shield { card, amount } => {
                format!("{} is shielded from the next {amount} damage", name(card))
            }
            Event::Linger {
                card,
                name: power,
                turns,
            } => format!("{power} stays on {}{}", name(card), lasting(turns)),
            Event::Delay {
                name: power, turns, ..
            } => format!("{power} will go off in {}", count(*turns, "turn")),
            Event::Due { card, name: power } => {
                format!("The time has come for {power} of {}", name(card))
            }
            Event::Throw { throw, value } => match (throw, value) {
                (Throw::Die, _) => format!("The die shows {value}"),
                (Throw::Coins, _) => format!("The coins show heads {}", count(*value, "time")),
                (Throw::Coin, 2) => "The coin shows heads".to_owned(),
                (Throw::Coin, _) => "The coin shows tails".to_owned(),
                (_, 3) => "It wins at rock, paper, scissors".to_owned(),
                (_, 2) => "Rock, paper, scissors is a tie".to_owned(),
                _ => "It loses at rock, paper, scissors".to_owned(),
            },
            Event::Show { card } => format!("{} is turned face up in its deck", name(card)),
            Event::Cure { card } => format!("{} is cured", name(card)),
            Event::Counters {
                card,
                name: kind,
                amount,
            } => {
                let verb = if *amount < 0 { "loses" } else { "gets" };
                format!("{} {verb} {}", name(card), counters(*amount, *kind))
            }
            Event::Tag { card, name: tag } => format!("{} gets the tag {tag}", name(card)),
            Event::Copy { card, from } => {
                format!("{} copies the powers of {}", name(card), name(from))
            }
            Event::Join { card, player } => format!("{} joins {}", name(card), names.get(*player)?),
            Event::Transform { card, from, into } => {
                format!("{from} [{}] turns into {into}", tag(*card))
            }
            Event::Make { card, .. } => format!("{} is made, and goes into the deck", name(card)),
            Event::ExtraTurn { player } => {
                format!("Another turn is coming for {}", names.get(*player)?)
            }
            Event::Repeat { card, name: power } => format!("{power} works on {}", name(card)),
            Event::Revive { card, hearts } => format!(
                "{} returns to the deck with {}",
                name(card),
                count(*hearts, "heart")
            ),
        };
        Some(format!("  {action}."))
    }
}
