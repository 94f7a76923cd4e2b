//! The decks in order of how often they win.

use serde::{Deserialize, Serialize};

use crate::play::pairing::Pairing;
use crate::play::simulate::{Estimate, Tally};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
pub struct Rank {
    pub deck: String,
    /// Its share of its games against all the others. A tie between two is half a win for each.
    /// The intervals of all the decks hold together.
    pub win_rate: Estimate,
    /// Its index among the collection's decks.
    #[serde(skip)]
    #[cfg_attr(feature = "app", ts(skip))]
    pub index: Option<usize>,
}

impl Rank {
    /// Whether it wins from 40% to 60% of its games.
    pub fn is_fair(&self) -> bool {
        (0.4..=0.6).contains(&self.win_rate.value)
    }
}

/// From the best deck to the worst. A pairing may be given more than once, with other games.
pub fn ranking(played: &[(&Pairing, &Tally)]) -> Vec<Rank> {
    let mut decks: Vec<(Option<usize>, &str, f64, u64)> = Vec::new();
    for (pairing, tally) in played {
        for (player, seat) in pairing.seats.iter().enumerate() {
            let known = decks.iter().position(|deck| deck.0 == seat.deck);
            let at = known.unwrap_or_else(|| {
                decks.push((seat.deck, &seat.name, 0.0, 0));
                decks.len() - 1
            });
            decks[at].2 += tally.points(player);
            decks[at].3 += tally.games();
        }
    }
    let rank = |&(index, deck, points, games): &(Option<usize>, &str, f64, u64)| Rank {
        deck: deck.to_owned(),
        win_rate: Estimate::share_among(points, games, decks.len()),
        index,
    };
    let mut ranking: Vec<Rank> = decks.iter().map(rank).collect();
    ranking.sort_by(|a, b| b.win_rate.value.total_cmp(&a.win_rate.value));
    ranking
}
