//! A march in words.

use super::view::MarchView;
use super::{Card, Event, Move, Role, Row, scores};
use crate::diagnostic::words::counted;
use crate::play::engine::{Describe, Place};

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
}

impl<'s> Describe for MarchView<'_, 's> {
    fn scene(&self, names: &[String]) -> Vec<String> {
        let mut lines = vec![format!("Round {}", self.round())];
        let scores = scores(self.table(0), self.table(1));
        for (player, rows) in [
            (1 - self.player(), [Row::Back, Row::Front]),
            (self.player(), [Row::Front, Row::Back]),
        ] {
            let [wins, hand, army] = self.counts(player);
            let name = names.get(player).map_or("", String::as_str);
            lines.push(format!(
                "{name}: score {}, {} won, {hand} in hand, {army} to draw",
                scores[player],
                counted(wins, "round")
            ));
            for row in rows {
                let troops = self.table(player).iter().filter(|troop| troop.row == row);
                let guard = |guard: i64| {
                    if guard == 0 {
                        String::new()
                    } else {
                        format!(" {guard:+} defense")
                    }
                };
                let mut slots: Vec<String> = troops
                    .map(|troop| {
                        self.describe(&troop.card, Some(troop.value)) + &guard(troop.guard)
                    })
                    .collect();
                let free = self.free(player, row);
                slots.extend((free > 0).then(|| format!("{free} free")));
                lines.push(format!("  {:>5}: {}", row_name(row), slots.join(" | ")));
            }
        }
        let hand: Vec<String> = self
            .hand()
            .iter()
            .map(|card| self.describe(card, None))
            .collect();
        lines.push(format!(
            "Your hand: {}",
            if hand.is_empty() {
                "empty".to_owned()
            } else {
                hand.join(", ")
            }
        ));
        lines.push("What do you play?".to_owned());
        lines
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
