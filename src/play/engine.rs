//! The one interface through which bots, statistics and people meet every game.

use rand::SeedableRng;
use serde::Serialize;

use super::scene::{Choice, Scene, SeenCard};

/// Chance that gives the same throws from a seed on every system.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// Seeds one of the separate streams of chance that come from `seed`.
pub fn stream(seed: u64, number: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&number.to_le_bytes(), seed)
}

/// How one game begins.
#[derive(Clone, Copy, Debug)]
pub struct Deal {
    /// The player who goes first.
    pub first: usize,
    pub seed: u64,
    /// Whether the game keeps its events.
    pub logged: bool,
}

impl Deal {
    pub fn rng(self) -> Rng {
        Rng::seed_from_u64(self.seed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(usize),
    Tie,
    /// The program gave up.
    Cutoff,
}

impl Outcome {
    /// A win for the player with more, else a tie.
    pub fn of_higher<T: Ord>(pair: [T; 2]) -> Self {
        match pair[0].cmp(&pair[1]) {
            std::cmp::Ordering::Greater => Self::Win(0),
            std::cmp::Ordering::Less => Self::Win(1),
            std::cmp::Ordering::Equal => Self::Tie,
        }
    }

    pub fn winner(self) -> Option<usize> {
        match self {
            Self::Win(player) => Some(player),
            Self::Tie | Self::Cutoff => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// This player has a choice to make.
    Waiting(usize),
    Over(Outcome),
}

/// A card in a log: its player and its position in that player's deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Place(pub usize, pub usize);

/// The events of a game, if anyone wants them.
#[derive(Clone, Debug)]
pub struct Log<E>(Option<Vec<E>>);

impl<E> Log<E> {
    pub fn new(kept: bool) -> Self {
        Self(kept.then(Vec::new))
    }

    pub fn is_kept(&self) -> bool {
        self.0.is_some()
    }

    pub fn add(&mut self, event: impl FnOnce() -> E) {
        if let Some(events) = &mut self.0 {
            events.push(event());
        }
    }

    pub fn take(&mut self) -> Vec<E> {
        self.0.as_mut().map(std::mem::take).unwrap_or_default()
    }
}

/// A game under way, with everything in it that is hidden. Every game ends.
pub trait GameState: Clone {
    type Move: Copy + PartialEq;
    type Event: Serialize;
    type View<'a>: Describe<State = Self>
    where
        Self: 'a;

    /// What [`length`](Self::length) counts, in the singular.
    const UNIT: &'static str;
    /// How to type what [`adjust`](Self::adjust) takes, if it takes anything.
    const BY_HAND: Option<&'static str> = None;

    fn status(&self) -> Status;

    /// Adds the waiting player's legal moves: at least one, and one only for cards that are alike.
    fn moves(&self, moves: &mut Vec<Self::Move>);

    /// Makes one of the legal moves, and plays on to the next choice.
    fn apply(&mut self, choice: Self::Move);

    fn view(&self, player: usize) -> Self::View<'_>;

    /// What has happened since this was last asked.
    fn take_events(&mut self) -> Vec<Self::Event>;

    fn length(&self) -> u64;

    /// How well a player stands, from 0 to 1.
    fn evaluate(&self, player: usize) -> f32;

    /// How the planner plays ahead for `player` from this game, which it has imagined.
    fn playout(&self, player: usize) -> impl Playout<Self>;

    /// How many bouts or rounds are over. Looking past the end of one tells little.
    fn stage(&self) -> u64 {
        0
    }

    /// The work that has been done between moves, such as by triggers, counted in moves.
    fn work(&self) -> u64 {
        0
    }

    /// The powers that set each other off without end, if that stopped the game.
    fn endless(&self) -> Vec<String> {
        Vec::new()
    }

    /// Changes a card as a person typed it, or says why not; the reason is `None` if the words name no card.
    fn adjust(&mut self, _typed: &str, _player: usize) -> Result<(), Option<String>> {
        Err(None)
    }
}

/// A quick way to play on from one imagined game, and to judge where that leads.
pub trait Playout<G: GameState> {
    fn effort(&self) -> Effort;

    /// How each of the player's moves looks before it is tried.
    fn priors(&self, moves: &[G::Move]) -> Vec<Prior>;

    /// Plays a little way on in `game`, and says how well the player then stands.
    /// `moves` is room to work in.
    fn score(&self, game: &mut G, moves: &mut Vec<G::Move>, rng: &mut Rng) -> f32;
}

#[derive(Clone, Copy, Debug)]
pub struct Prior {
    /// The most promising moves are the ones that are tried.
    pub promise: f32,
    /// Added to the move's score in one sample. It counts for less as the samples grow.
    pub trust: f32,
}

impl Prior {
    /// Trusts the most promising move alone.
    pub fn trust_best(promises: Vec<f32>, trust: f32) -> Vec<Self> {
        let best = promises.iter().copied().fold(f32::MIN, f32::max);
        let prior = |promise: f32| Self {
            promise,
            trust: if promise == best { trust } else { 0.0 },
        };
        promises.into_iter().map(prior).collect()
    }
}

/// How hard the planner thinks. Its margins are in the unit of [`Playout::score`].
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most moves that are tried.
    pub width: usize,
    /// The most imagined games in which they are tried.
    pub samples: u16,
    /// A move this far behind the best after one sample is dropped.
    pub hopeless: f32,
    /// A move this far behind the best is never made, not even by a slip.
    pub blunder: f32,
}

/// What one player may know. Bots and people get nothing else of a game.
pub trait View {
    type State: GameState;

    /// Rates the player's legal moves by what each is expected to gain at once.
    fn heuristic(&self) -> impl Fn(Move<Self>) -> f32;

    /// A whole game that agrees with all that the player knows, the rest being guessed.
    fn determinize(&self, rng: &mut Rng) -> Self::State;

    /// The same for the planner, which may guess in a way of its own.
    fn guess(&self, rng: &mut Rng) -> Self::State {
        self.determinize(rng)
    }

    /// The number of cards that a move may have to look at.
    fn size(&self) -> usize;
}

/// A view as a person is shown it.
pub trait Describe: View {
    /// The table of a game with so many players.
    fn scene(&self, players: usize) -> Scene;

    /// The player's own cards in full, where the scene does not show them so.
    fn cards(&self) -> Vec<SeenCard> {
        Vec::new()
    }

    /// The cards as they were compared, if the last move ended a battle or a round. All may see it.
    fn showdown(&self) -> Option<Scene> {
        None
    }

    fn label(&self, choice: Move<Self>) -> String;

    /// The cards that a move concerns, and the words for its button. The label is left empty.
    fn choice(&self, choice: Move<Self>) -> Choice;

    /// What everyone at the table sees of an event. `names` has one name for each player.
    fn tell(&self, event: &<Self::State as GameState>::Event, names: &[String]) -> Option<String>;
}

/// A move in the game that a view shows.
pub type Move<V> = <<V as View>::State as GameState>::Move;
