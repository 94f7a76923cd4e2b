//! Games that go round in circles, such as one in which each heals what the other deals.
//!
//! Harm is possible in them, so no rule ends them, but nobody can win.

use super::Duel;

/// The wounds are counted every so many turns of each player,
const ROUNDS: u64 = 10;
/// and a game is stalled once this many counts in a row find no side worse off than ever before.
const COUNTS: u8 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Stall {
    /// The counts in a row that have found nothing new.
    counts: u8,
    /// How many cards the game had at the last count.
    cards: usize,
}

impl Duel<'_> {
    /// Asked once at the end of each turn. A game with no powers in it is left to the rules alone.
    pub(super) fn is_stalled(&mut self) -> bool {
        if self.turn == 0 || !self.turn.is_multiple_of(ROUNDS * self.seats.len() as u64) {
            return false;
        }
        // Cards and turns without end have limits of their own, which name the power.
        let mut is_moving = self.cards.len() > self.stall.cards || self.streak > 1;
        for player in 0..self.seats.len() {
            let dealt = self.seats[player]
                .cards
                .clone()
                .map(|card| &self.cards[card]);
            let wounds = dealt
                .map(|card| card.design.stats.hearts - card.now.hearts)
                .sum();
            is_moving |= wounds > self.seats[player].wounds;
            self.seats[player].wounds = self.seats[player].wounds.max(wounds);
        }
        is_moving |= self.cards.iter().all(|card| card.gone_off == 0);
        self.stall = Stall {
            counts: if is_moving { 0 } else { self.stall.counts + 1 },
            cards: self.cards.len(),
        };
        self.stall.counts >= COUNTS
    }
}
