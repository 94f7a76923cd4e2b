//! The exact odds of drawing some of the cards that a player wants.

use serde::Serialize;

use super::Group;
use super::want::Test;
use crate::collection::Collection;
use crate::diagnostic::words::{counted, grouped, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::Span;

/// The size of a hand, unless the deck is smaller.
const USUAL_DRAW: u64 = 7;

/// How likely is it that a hand has so many of these cards?
#[derive(Clone, Debug)]
pub struct Question {
    /// An expression that is true of each card that is wanted.
    pub want: String,
    pub draw: Option<u64>,
    pub at_least: u64,
    pub at_most: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Odds {
    /// From 0 to 1.
    pub odds: f64,
    pub draw: u64,
    /// How many cards of the deck are wanted.
    pub wanted: u64,
    /// The odds of drawing exactly none of them, exactly one, and so on.
    pub exactly: Vec<f64>,
    /// The wanted designs, as indices into the collection's cards, with their copies.
    #[serde(skip)]
    pub cards: Vec<(usize, u64)>,
}

impl Question {
    /// The odds for each group. `span` is where `want` stands.
    pub fn answer(
        &self,
        collection: &Collection,
        groups: &[Group],
        span: Span,
    ) -> Result<Vec<Odds>, Diagnostic> {
        let mut test = Test::new(collection, &self.want, span)?;
        let odds = |group: &Group| {
            let mut cards = Vec::new();
            for &(card, copies) in &group.cards {
                cards.extend(test.passes(card)?.then_some((card, copies)));
            }
            let (size, wanted) = (group.size(), cards.iter().map(|it| it.1).sum());
            let draw = self.draw.unwrap_or(USUAL_DRAW.min(size));
            if draw > size.min(limits::DECK_CARDS) {
                return Err(too_many(draw, size, group.name(collection)));
            }
            let exactly = hypergeometric(size, wanted, draw);
            Ok(Odds {
                odds: self.share_of(&exactly, draw.saturating_sub(size - wanted)),
                draw,
                wanted,
                exactly,
                cards,
            })
        };
        groups.iter().map(odds).collect()
    }

    /// It is 1 only if it is sure, and 0 only if it cannot be. A hand has at least `fewest`.
    fn share_of(&self, exactly: &[f64], fewest: u64) -> f64 {
        let asked = self.at_least..=self.at_most.unwrap_or(u64::MAX);
        let possible = || (0..).zip(exactly).filter(|(count, _)| *count >= fewest);
        let hits = || possible().filter(|(count, _)| asked.contains(count));
        match hits().count() {
            0 => 0.0,
            count if count == possible().count() => 1.0,
            _ => {
                let sum: f64 = hits().map(|(_, odds)| odds).sum();
                sum.clamp(f64::MIN_POSITIVE, 1.0_f64.next_down())
            }
        }
    }
}

fn too_many(draw: u64, size: u64, deck: Option<&str>) -> Diagnostic {
    let (draw, cards) = (grouped(draw), counted(size, "card"));
    let most = size.min(limits::DECK_CARDS);
    let message = match deck {
        _ if most < size => format!("a draw of {draw} cards is more than deckpress can count"),
        Some(name) => format!(
            "{} has only {cards}, so you cannot draw {draw}",
            quoted(name)
        ),
        None => format!("you cannot draw {draw} from only {cards}"),
    };
    Diagnostic::error(Code::TooLarge, message).help(format!("draw {} at most", grouped(most)))
}

/// The odds of each number of wanted cards in a hand, from none to the most that it can have.
///
/// Neighbouring odds have a simple ratio. Starting from the likeliest number, nothing overflows.
fn hypergeometric(size: u64, wanted: u64, draw: u64) -> Vec<f64> {
    let (fewest, most) = (draw.saturating_sub(size - wanted), draw.min(wanted));
    let (others, wanted, draw) = ((size - wanted) as f64, wanted as f64, draw as f64);
    let ratio = |count: usize| {
        let count = count as f64;
        (wanted - count) * (draw - count) / ((count + 1.0) * (others - draw + count + 1.0))
    };
    let likeliest = ((draw + 1.0) * (wanted + 1.0) / (size as f64 + 2.0)) as u64;
    let likeliest = likeliest.clamp(fewest, most) as usize;
    let mut odds = vec![0.0; most as usize + 1];
    odds[likeliest] = 1.0;
    for count in likeliest..most as usize {
        odds[count + 1] = odds[count] * ratio(count);
    }
    for count in (fewest as usize..likeliest).rev() {
        odds[count] = odds[count + 1] / ratio(count);
    }
    let total: f64 = odds.iter().sum();
    odds.iter().map(|odds| odds / total).collect()
}

/// "39.9%". What is not sure is never rounded to 100%, nor what can happen to 0%.
pub fn percent(odds: f64) -> String {
    match (odds * 1000.0).round() as u64 {
        0 if odds > 0.0 => "under 0.1%".to_owned(),
        1000 if odds < 1.0 => "over 99.9%".to_owned(),
        tenths => format!("{}%", tenths as f64 / 10.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_are_those_of_counting_every_hand() {
        for (size, wanted) in (0..=9).flat_map(|size| (0..=size).map(move |it| (size, it))) {
            for draw in 0..=size {
                let hands = (0..1_u32 << size).filter(|hand| u64::from(hand.count_ones()) == draw);
                let hits = Vec::from_iter(hands.map(|hand| (hand % (1 << wanted)).count_ones()));
                let odds = hypergeometric(size, wanted, draw);
                assert_eq!(odds.len() as u64, draw.min(wanted) + 1);
                for (count, odds) in (0..).zip(odds) {
                    let share = hits.iter().filter(|&&it| it == count).count() as f64;
                    assert!((odds - share / hits.len() as f64).abs() < 1e-12);
                }
            }
        }
    }

    #[test]
    fn a_huge_deck_neither_overflows_nor_rounds_to_sure() {
        // One card of 100,000 is in half of all the halves.
        assert!((hypergeometric(100_000, 1, 50_000)[1] - 0.5).abs() < 1e-12);
        let question = Question {
            want: String::new(),
            draw: None,
            at_least: 1,
            at_most: None,
        };
        let odds = question.share_of(&hypergeometric(100_000, 50_000, 50_000), 0);
        assert_eq!(percent(odds), "over 99.9%");
        assert_eq!(
            [0.0, 1e-9, 0.3995, 0.5, 1.0].map(percent),
            ["0%", "under 0.1%", "40%", "50%", "100%"]
        );
    }
}
