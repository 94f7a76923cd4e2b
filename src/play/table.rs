//! A game between people and bots, which its owner moves on one step at a time.

use std::collections::VecDeque;

use super::bots::{Bot, Skill};
use super::engine::{Describe, GameState, Outcome, Status};
use super::scene::{Choice, Scene, SeenCard};
use crate::diagnostic::words::listed;

/// How many choices can be taken back.
const UNDOS: usize = 500;

/// Who plays.
#[derive(Clone, Debug)]
pub struct Players {
    pub names: Vec<String>,
    /// The bot in each seat, or `None` for a person.
    pub seats: Vec<Option<Skill>>,
}

/// What a game is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The person in this seat has to [`choose`](Table::choose).
    Person(usize),
    /// The bot in this seat moves at the next [`step`](Table::step).
    Bot(usize),
    /// The game is over, with this result in words.
    Over(String),
}

/// A game of any kind in play. It never waits, reads or prints.
pub trait Table {
    fn turn(&self) -> Turn;

    /// What has happened since this was last asked. It names only cards that everyone has seen.
    fn take_news(&mut self) -> Vec<String>;

    fn scene(&self, player: usize) -> Scene;

    /// A player's own cards in full, where the scene does not show them so.
    fn own_cards(&self, player: usize) -> Vec<SeenCard>;

    /// The cards as they were compared, if the last move ended a battle or a round.
    fn showdown(&self, player: usize) -> Option<Scene>;

    /// Who has won, once someone has.
    fn winner(&self) -> Option<usize>;

    /// The legal moves of the player whose turn it is.
    fn moves(&self) -> Vec<Choice>;

    /// Makes the person's move at this index of [`moves`](Self::moves), if there is one.
    fn choose(&mut self, index: usize) -> bool;

    /// Lets the bot whose turn it is make one move. Says whether it did.
    fn step(&mut self) -> bool;

    /// The index of the move that the bot whose turn it is would make, with its chance from `seed`.
    fn think(&self, seed: u64) -> Option<usize>;

    /// Makes the bot's move at this index, if there is one, without asking the bot.
    fn replay(&mut self, index: usize) -> bool;

    /// Changes a card as a person typed it, or says why not. The reason is `None` if the words
    /// name no card.
    fn adjust(&mut self, typed: &str) -> Result<(), Option<String>>;

    /// How to type what [`adjust`](Self::adjust) takes, if it takes anything.
    fn how_to_adjust(&self) -> Option<&'static str>;

    /// Takes back the last thing that a person did, and the bots' moves since. Says whether it did.
    fn undo(&mut self) -> bool;
}

/// All that an undo brings back.
#[derive(Clone)]
struct Position<G> {
    game: G,
    bots: Vec<Option<Bot>>,
}

struct GameTable<G> {
    now: Position<G>,
    past: VecDeque<Position<G>>,
    players: Players,
    news: Vec<String>,
}

pub fn open<'a, G: GameState + 'a>(game: G, players: &Players, seed: u64) -> Box<dyn Table + 'a> {
    let bot =
        |(player, skill): (usize, &Option<Skill>)| skill.map(|skill| Bot::new(skill, player, seed));
    let bots = players.seats.iter().enumerate().map(bot).collect();
    let mut table = GameTable {
        now: Position { game, bots },
        past: VecDeque::new(),
        players: players.clone(),
        news: Vec::new(),
    };
    table.gather_news();
    Box::new(table)
}

impl<G: GameState> GameTable<G> {
    /// The player whose turn it is, and their legal moves.
    fn waiting(&self) -> Option<(usize, Vec<G::Move>)> {
        let Status::Waiting(player) = self.now.game.status() else {
            return None;
        };
        let mut moves = Vec::new();
        self.now.game.moves(&mut moves);
        Some((player, moves))
    }

    fn gather_news(&mut self) {
        let events = self.now.game.take_events();
        let view = self.now.game.view(0);
        let lines = events
            .iter()
            .filter_map(|it| view.tell(it, &self.players.names));
        self.news.extend(lines);
    }

    /// Does what a person asks for, so that it can be undone.
    fn act(
        &mut self,
        action: impl FnOnce(&mut G, usize) -> Result<(), Option<String>>,
    ) -> Result<(), Option<String>> {
        let Turn::Person(player) = self.turn() else {
            return Err(None);
        };
        let before = self.now.clone();
        action(&mut self.now.game, player)?;
        self.past.push_back(before);
        if self.past.len() > UNDOS {
            self.past.pop_front();
        }
        self.gather_news();
        Ok(())
    }

    fn result(&self, outcome: Outcome) -> String {
        let endless = self.now.game.endless();
        match outcome {
            Outcome::Win(winner) => {
                let name = self.players.names.get(winner).map_or("", String::as_str);
                format!("{name} wins the game!")
            }
            Outcome::Tie => "The game is a tie.".to_owned(),
            Outcome::Cutoff if endless.is_empty() => {
                "The game has gone on so long that it is cut off, with no winner.".to_owned()
            }
            Outcome::Cutoff => format!(
                "The game is cut off, because these go off without end: {}.",
                listed(endless, "and")
            ),
        }
    }
}

impl<G: GameState> Table for GameTable<G> {
    fn turn(&self) -> Turn {
        match self.now.game.status() {
            Status::Over(outcome) => Turn::Over(self.result(outcome)),
            Status::Waiting(player) => match self.now.bots.get(player) {
                Some(Some(_)) => Turn::Bot(player),
                _ => Turn::Person(player),
            },
        }
    }

    fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    fn scene(&self, player: usize) -> Scene {
        self.now.game.view(player).scene(self.players.names.len())
    }

    fn own_cards(&self, player: usize) -> Vec<SeenCard> {
        self.now.game.view(player).cards()
    }

    fn showdown(&self, player: usize) -> Option<Scene> {
        self.now.game.view(player).showdown()
    }

    fn winner(&self) -> Option<usize> {
        match self.now.game.status() {
            Status::Over(outcome) => outcome.winner(),
            Status::Waiting(_) => None,
        }
    }

    fn moves(&self) -> Vec<Choice> {
        let (player, moves) = self.waiting().unwrap_or_default();
        let view = self.now.game.view(player);
        let choice = |it| Choice {
            label: view.label(it),
            ..view.choice(it)
        };
        moves.into_iter().map(choice).collect()
    }

    fn choose(&mut self, index: usize) -> bool {
        let (_, moves) = self.waiting().unwrap_or_default();
        let chosen = self.act(|game, _| {
            game.apply(*moves.get(index).ok_or(None)?);
            Ok(())
        });
        chosen.is_ok()
    }

    fn step(&mut self) -> bool {
        let choice = self.waiting().and_then(|(player, moves)| {
            let bot = self.now.bots.get_mut(player)?.as_mut()?;
            bot.choose(&self.now.game.view(player), &moves)
        });
        let Some(choice) = choice else {
            return false;
        };
        self.now.game.apply(choice);
        self.gather_news();
        true
    }

    fn think(&self, seed: u64) -> Option<usize> {
        let (player, moves) = self.waiting()?;
        let mut bot = Bot::new((*self.players.seats.get(player)?)?, player, seed);
        let choice = bot.choose(&self.now.game.view(player), &moves)?;
        moves.iter().position(|&it| it == choice)
    }

    fn replay(&mut self, index: usize) -> bool {
        let (_, moves) = self.waiting().unwrap_or_default();
        let (Turn::Bot(_), Some(&choice)) = (self.turn(), moves.get(index)) else {
            return false;
        };
        self.now.game.apply(choice);
        self.gather_news();
        true
    }

    fn adjust(&mut self, typed: &str) -> Result<(), Option<String>> {
        self.act(|game, player| game.adjust(typed, player))
    }

    fn how_to_adjust(&self) -> Option<&'static str> {
        G::BY_HAND
    }

    fn undo(&mut self) -> bool {
        let Some(before) = self.past.pop_back() else {
            return false;
        };
        self.now = before;
        self.news.clear();
        true
    }
}
