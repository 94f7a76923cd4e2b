//! A march in words.

use super::view::MarchView;
use super::{Card, Event, Move, Role, Row, Troop, count_troops, scores, totals};
use crate::diagnostic::words::{capitalized, counted};
use crate::play::engine::{Describe, Place};
use crate::play::scene::{Area, Choice, Measure, Pile, Scene, SeenCard, SeenSide, Verb};

fn row_name(row: Row) -> &'static str {
    if row == Row::Front { "front" } else { "back" }
}

fn area(row: Row) -> Area {
    match row {
        Row::Front => Area::FrontRow,
        Row::Back => Area::BackRow,
    }
}

fn key(Place(player, position): Place) -> String {
    format!("{player} {position}")
}

/// The heroes of a table that count in no total.
fn cancelled(table: &[Troop], facing: &[Troop]) -> Vec<Place> {
    let mut places = Vec::from_iter(table.iter().map(|troop| troop.card.place));
    count_troops(table, facing, |troop| {
        places.retain(|&it| it != troop.card.place)
    });
    places
}

impl MarchView<'_, '_> {
    fn describe(&self, card: &Card, value: Option<i64>) -> String {
        let (name, value) = (&card.design.name, value.or(self.value(card)).unwrap_or(0));
        match card.design.role {
            Role::Soldier { .. } => format!("{name} ({value})"),
            Role::Hero { tier } => format!("{name} ({value}, hero of tier {tier})"),
            Role::Skill(_) => name.clone(),
        }
    }

    fn seen(&self, card: &Card, value: Option<i64>) -> SeenCard {
        let text = self.describe(card, value);
        let mut seen = SeenCard::new(key(card.place), &card.design.name, card.place.0, text);
        let values = value.zip(self.value(card));
        seen.stats
            .extend(values.map(|(now, printed)| Measure::Value.of(now, printed)));
        seen
    }

    fn row(&self, table: &[Troop], facing: &[Troop], row: Row) -> Pile {
        let cancelled = cancelled(table, facing);
        let seen = |troop: &Troop| {
            let mut seen = self.seen(&troop.card, Some(troop.value));
            if troop.guard != 0 {
                let guard = format!("{:+} defense", troop.guard);
                seen.text += &format!(" {guard}");
                seen.notes.push(guard);
            }
            if cancelled.contains(&troop.card.place) {
                seen.stats.iter_mut().for_each(|stat| stat.now = 0.0);
                seen.notes.push("cancelled".to_owned());
            }
            seen
        };
        let troops = table.iter().filter(|troop| troop.row == row);
        Pile {
            free: self.setup().free(table, row),
            ..Pile::new(area(row), troops.map(seen))
        }
    }

    /// Both sides with these tables, and no hands.
    fn sides(&self, tables: [&[Troop]; 2]) -> Vec<SeenSide> {
        let scores = scores(tables[0], tables[1]);
        let side = |player: usize, rows: [Row; 2]| {
            let [wins, hand, army] = self.counts(player);
            let (table, facing, setup) = (tables[player], tables[1 - player], self.setup());
            let (score, (attack, defense)) = (scores[player], totals(table, facing));
            let won = counted(wins, "round");
            SeenSide {
                player,
                status: format!("score {score}, {won} won, {hand} in hand, {army} to draw"),
                stats: vec![
                    Measure::Score.of(score, score),
                    Measure::Attack.of(attack, attack),
                    Measure::Defense.of(defense, defense),
                    Measure::Wins.of(wins as i64, setup.wins_needed as i64),
                    Measure::Cards.of(army as i64, setup.armies[player].len() as i64),
                ],
                piles: rows.map(|row| self.row(table, facing, row)).into(),
            }
        };
        vec![
            side(1 - self.player(), [Row::Back, Row::Front]),
            side(self.player(), [Row::Front, Row::Back]),
        ]
    }
}

impl<'s> Describe for MarchView<'_, 's> {
    fn scene(&self, _players: usize) -> Scene {
        let mut sides = self.sides([self.table(0), self.table(1)]);
        for side in &mut sides {
            let mut hand = Pile::new(Area::Hand, []);
            match side.player == self.player() {
                true => hand.cards = self.hand().iter().map(|it| self.seen(it, None)).collect(),
                false => hand.hidden = self.counts(side.player)[1] as usize,
            }
            side.piles.push(hand);
        }
        Scene {
            title: Some(format!("Round {}", self.round())),
            sides,
            question: "What do you play?".to_owned(),
            by_hand: None,
        }
    }

    fn showdown(&self) -> Option<Scene> {
        let [one, other] = self.scored()?;
        Some(Scene {
            title: Some(format!("Round {}", self.round() - 1)),
            sides: self.sides([one, other]),
            ..Scene::default()
        })
    }

    fn choice(&self, choice: Move) -> Choice {
        let own = |card: usize| key(Place(self.player(), card));
        match choice {
            Move::Place(card, row) => {
                let (verb, caption, detail) = match row {
                    Row::Front => (Verb::Block, "Front row", "Attacks and defends"),
                    Row::Back => (Verb::Attack, "Back row", "Only attacks"),
                };
                Choice {
                    detail: Some(detail.to_owned()),
                    area: Some(area(row)),
                    ..Choice::new(verb, caption, own(card))
                }
            }
            Move::Skill(card, target) => {
                let held = self.hand().iter().find(|held| held.place.1 == card);
                let detail = held.and_then(|held| match held.design.role {
                    Role::Skill(action) => Some(capitalized(&self.explain(action))),
                    _ => None,
                });
                let name = self.name(Place(self.player(), card));
                Choice {
                    detail,
                    targets: Vec::from_iter(target.map(key)),
                    ..Choice::new(Verb::Power, name, own(card))
                }
            }
            Move::Pass => Choice {
                verb: Verb::Pass,
                ..Choice::default()
            },
        }
    }

    fn label(&self, choice: Move) -> String {
        let (Move::Place(card, _) | Move::Skill(card, _)) = choice else {
            return "Pass".to_owned();
        };
        let Some(card) = self.hand().iter().find(|held| held.place.1 == card) else {
            return String::new();
        };
        let described = self.describe(card, None);
        match (choice, card.design.role) {
            (Move::Place(_, row), _) => format!("{described} to the {} row", row_name(row)),
            (Move::Skill(_, Some(target)), Role::Skill(action)) => format!(
                "{described} on {}: {}",
                self.name(target),
                self.explain(action)
            ),
            (_, Role::Skill(action)) => format!("{described}: {}", self.explain(action)),
            _ => described,
        }
    }

    fn tell(&self, event: &Event<'s>, names: &[String]) -> Option<String> {
        let owner = |&Place(player, _): &Place| names.get(player);
        Some(match event {
            Event::Start { .. } => return None,
            Event::Draw { player, cards } => format!(
                "  {} draws {}.",
                names.get(*player)?,
                counted(cards.len() as u64, "card")
            ),
            Event::Place { card, row } => format!(
                "  {} puts {} in the {} row.",
                owner(card)?,
                self.name(*card),
                row_name(*row)
            ),
            Event::Skill { card, target: None } => {
                format!("  {} plays {}.", owner(card)?, self.name(*card))
            }
            Event::Skill {
                card,
                target: Some(target),
            } => format!(
                "  {} plays {} on {}.",
                owner(card)?,
                self.name(*card),
                self.name(*target)
            ),
            Event::Pass { player } => format!("  {} passes.", names.get(*player)?),
            Event::Round {
                scores: [one, other],
                winner: Some(winner),
            } => {
                format!(
                    "{} wins the round, {} to {}.",
                    names.get(*winner)?,
                    one.max(other),
                    one.min(other)
                )
            }
            Event::Round {
                scores: [score, _],
                winner: None,
            } => format!("The round is a tie at {score}."),
        })
    }
}
