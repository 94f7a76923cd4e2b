//! A march in words.

use super::view::MarchView;
use super::{Card, Event, Move, Role, Row, Troop, scores};
use crate::diagnostic::words::counted;
use crate::play::engine::{Describe, Place};
use crate::play::scene::{Area, Pile, Scene, SeenCard, SeenSide};

fn row_name(row: Row) -> &'static str {
    if row == Row::Front { "front" } else { "back" }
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

    fn row(&self, player: usize, row: Row) -> Pile {
        let seen = |troop: &Troop| {
            let mut text = self.describe(&troop.card, Some(troop.value));
            if troop.guard != 0 {
                text += &format!(" {:+} defense", troop.guard);
            }
            SeenCard::new(&troop.card.design.name, text)
        };
        let area = match row {
            Row::Front => Area::FrontRow,
            Row::Back => Area::BackRow,
        };
        let troops = self.table(player).iter().filter(|troop| troop.row == row);
        Pile {
            free: self.free(player, row),
            ..Pile::new(area, troops.map(seen))
        }
    }
}

impl<'s> Describe for MarchView<'_, 's> {
    fn scene(&self, _players: usize) -> Scene {
        let scores = scores(self.table(0), self.table(1));
        let side = |player: usize, rows: [Row; 2]| {
            let [wins, hand, army] = self.counts(player);
            let (score, wins) = (scores[player], counted(wins, "round"));
            SeenSide {
                player,
                status: format!("score {score}, {wins} won, {hand} in hand, {army} to draw"),
                piles: rows.map(|row| self.row(player, row)).into(),
            }
        };
        let held = |card: &Card| SeenCard::new(&card.design.name, self.describe(card, None));
        let mut own = side(self.player(), [Row::Front, Row::Back]);
        own.piles
            .push(Pile::new(Area::Hand, self.hand().iter().map(held)));
        Scene {
            title: Some(format!("Round {}", self.round())),
            sides: vec![side(1 - self.player(), [Row::Back, Row::Front]), own],
            question: "What do you play?".to_owned(),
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
