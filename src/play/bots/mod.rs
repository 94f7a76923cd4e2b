//! Players that the program plays. Each is given a [`View`] and never the game itself.

mod planner;
mod search;

use rand::{RngExt, SeedableRng};

pub use self::planner::GreedyPlayout;
use super::engine::{Move, Rng, View, stream};

/// How a bot chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    Random,
    Greedy,
    #[default]
    Planner,
    Search,
}

impl Skill {
    pub const ALL: [Self; 4] = [Self::Random, Self::Greedy, Self::Planner, Self::Search];

    pub fn help(self) -> &'static str {
        match self {
            Self::Random => "Any legal move",
            Self::Greedy => "The move that looks best one move ahead",
            Self::Planner => {
                "Plays a few turns ahead, as a good player does, with a slip now and then"
            }
            Self::Search => "Plays many imagined games before each move",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Planner => "planner",
            Self::Search => "search",
        }
    }
}

/// One bot in one game.
#[derive(Clone, Debug)]
pub struct Bot {
    skill: Skill,
    player: usize,
    rng: Rng,
    /// How many choices it has searched.
    searches: usize,
}

impl Bot {
    /// Each player's bot gets its own chance from the game's `seed`.
    pub fn new(skill: Skill, player: usize, seed: u64) -> Self {
        Self {
            skill,
            player,
            rng: Rng::seed_from_u64(stream(seed, player as u64)),
            searches: 0,
        }
    }

    /// Picks one of the legal moves, if there are any.
    pub fn choose<V: View>(&mut self, view: &V, moves: &[Move<V>]) -> Option<Move<V>> {
        match (self.skill, moves) {
            (_, [] | [_]) => moves.first().copied(),
            (Skill::Random, _) => moves.get(self.rng.random_range(0..moves.len())).copied(),
            (Skill::Greedy, _) => greedy(view, moves, &mut self.rng),
            (Skill::Planner, _) => planner::choose(view, moves, self.player, &mut self.rng),
            (Skill::Search, _) => {
                self.searches += 1;
                search::choose(view, moves, self.player, self.searches, &mut self.rng)
            }
        }
    }
}

/// The best rated move; among equals, any.
fn greedy<V: View>(view: &V, moves: &[Move<V>], rng: &mut Rng) -> Option<Move<V>> {
    if let [only] = moves {
        return Some(*only);
    }
    let heuristic = view.heuristic();
    let (mut best, mut best_rating, mut equals) =
        (moves.first().copied(), f32::NEG_INFINITY, 0_u32);
    for &choice in moves {
        let rating = heuristic(choice);
        if rating > best_rating {
            (best, best_rating, equals) = (Some(choice), rating, 1);
        } else if rating == best_rating {
            equals += 1;
            if rng.random_range(0..equals) == 0 {
                best = Some(choice);
            }
        }
    }
    best
}
