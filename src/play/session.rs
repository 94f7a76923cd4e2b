//! A game between people and bots, as lines of text in and out.

use std::collections::VecDeque;

use super::bots::{Bot, Skill};
use super::engine::{Describe, GameState, Outcome, Status};
use crate::diagnostic::words::{listed, shortened, strip_controls};

/// How many choices can be taken back.
const UNDOS: usize = 500;

/// The screen and the keyboard.
pub trait Terminal {
    fn say(&mut self, line: &str);

    /// The next line typed, or `None` when the input has ended.
    fn ask(&mut self, prompt: &str) -> Option<String>;

    /// Hides what is on the screen, and waits until `name` has the keyboard. Says whether
    /// anything was hidden.
    fn hand_over(&mut self, name: &str) -> Option<bool>;
}

/// Who plays.
#[derive(Clone, Debug)]
pub struct Players {
    pub names: Vec<String>,
    /// The bot in each seat, or `None` for a person.
    pub seats: Vec<Option<Skill>>,
}

/// All that an undo brings back.
#[derive(Clone)]
struct Moment<G> {
    game: G,
    bots: Vec<Option<Bot>>,
}

struct Session<'a, G> {
    now: Moment<G>,
    past: VecDeque<Moment<G>>,
    names: &'a [String],
    terminal: &'a mut dyn Terminal,
    /// The person who last had the keyboard, if there are several.
    holder: Option<usize>,
    /// For each player, what has happened since they last chose.
    news: Vec<Vec<String>>,
}

/// Plays a game to its end, or until the input ends.
pub fn run<G: GameState>(game: G, players: &Players, seed: u64, terminal: &mut dyn Terminal) {
    let bot =
        |(player, skill): (usize, &Option<Skill>)| skill.map(|skill| Bot::new(skill, player, seed));
    let bots = players.seats.iter().enumerate().map(bot).collect();
    let news = vec![Vec::new(); players.names.len()];
    let mut session = Session {
        now: Moment { game, bots },
        past: VecDeque::new(),
        names: &players.names,
        terminal,
        holder: None,
        news,
    };
    if session.play().is_none() {
        session.say("The game was left unfinished.");
    }
}

impl<G: GameState> Session<'_, G> {
    fn say(&mut self, line: &str) {
        self.terminal.say(&strip_controls(line));
    }

    fn name(&self, player: usize) -> &str {
        self.names.get(player).map_or("", String::as_str)
    }

    fn play(&mut self) -> Option<()> {
        let mut moves = Vec::new();
        loop {
            self.report();
            let player = match self.now.game.status() {
                Status::Waiting(player) => player,
                Status::Over(outcome) => {
                    self.conclude(outcome);
                    return Some(());
                }
            };
            moves.clear();
            self.now.game.moves(&mut moves);
            match self.now.bots.get_mut(player)? {
                Some(bot) => {
                    let choice = bot.choose(&self.now.game.view(player), &moves)?;
                    self.now.game.apply(choice);
                }
                None => self.consult(player, &moves)?,
            }
        }
    }

    /// Tells what has happened. Events name only cards that everyone has seen.
    fn report(&mut self) {
        for event in self.now.game.take_events() {
            let line = self.now.game.view(0).tell(&event, self.names);
            if let Some(line) = line {
                self.say(&line);
                self.news
                    .iter_mut()
                    .for_each(|news| news.push(line.clone()));
            }
        }
    }

    fn conclude(&mut self, outcome: Outcome) {
        let endless = self.now.game.endless();
        self.say("");
        self.say(&match outcome {
            Outcome::Win(winner) => format!("{} wins the game!", self.name(winner)),
            Outcome::Tie => "The game is a tie.".to_owned(),
            Outcome::Cutoff if endless.is_empty() => {
                "The game has gone on so long that it is cut off, with no winner.".to_owned()
            }
            Outcome::Cutoff => format!(
                "The game is cut off, because these go off without end: {}.",
                listed(endless, "and")
            ),
        });
    }

    /// Lets a person do one thing: choose a move, change a card by hand, or undo.
    fn consult(&mut self, player: usize, moves: &[G::Move]) -> Option<()> {
        let news = self
            .news
            .get_mut(player)
            .map(std::mem::take)
            .unwrap_or_default();
        let several = self.now.bots.iter().filter(|bot| bot.is_none()).count() > 1;
        if several && self.holder.replace(player) != Some(player) {
            let name = strip_controls(self.name(player)).into_owned();
            if self.terminal.hand_over(&name)? {
                news.iter().for_each(|line| self.say(line));
            }
        }
        self.show(player, moves);
        let prompt = format!(
            "{}, type a number, undo, help or quit> ",
            strip_controls(self.name(player))
        );
        loop {
            let typed = self.terminal.ask(&prompt)?.trim().to_lowercase();
            let before = self.now.clone();
            match typed.as_str() {
                "q" | "quit" | "exit" => return None,
                "u" | "undo" => match self.past.pop_back() {
                    Some(moment) => {
                        self.now = moment;
                        self.news.iter_mut().for_each(Vec::clear);
                        self.say("The last choice is undone.");
                        return Some(());
                    }
                    None => self.say("There is nothing to undo."),
                },
                "h" | "help" | "?" => self.help(),
                "c" | "cards" => {
                    let lines = self.now.game.view(player).cards();
                    lines.iter().for_each(|line| self.say(line));
                    self.show(player, moves);
                }
                "" | "l" | "look" => self.show(player, moves),
                _ => match self.obey(&typed, player, moves) {
                    Ok(()) => {
                        self.past.push_back(before);
                        if self.past.len() > UNDOS {
                            self.past.pop_front();
                        }
                        return Some(());
                    }
                    Err(Some(reason)) => self.say(&format!("That did not work: {reason}.")),
                    Err(None) => self.say(&format!(
                        "`{}` is not a choice. Type a number from 1 to {}, or help.",
                        shortened(&typed),
                        moves.len()
                    )),
                },
            }
        }
    }

    fn obey(
        &mut self,
        typed: &str,
        player: usize,
        moves: &[G::Move],
    ) -> Result<(), Option<String>> {
        let Ok(number) = typed.trim_end_matches('.').parse::<usize>() else {
            return self.now.game.adjust(typed, player);
        };
        let &choice = number
            .checked_sub(1)
            .and_then(|at| moves.get(at))
            .ok_or(None)?;
        self.now.game.apply(choice);
        Ok(())
    }

    fn show(&mut self, player: usize, moves: &[G::Move]) {
        let view = self.now.game.view(player);
        let mut lines = view.scene(self.names);
        lines.extend(
            moves
                .iter()
                .zip(1..)
                .map(|(&choice, number)| format!("{number:>3}. {}", view.label(choice))),
        );
        drop(view);
        self.say("");
        lines.iter().for_each(|line| self.say(line));
    }

    fn help(&mut self) {
        self.say("Type the number of a choice and press Enter.");
        self.say("`undo` takes back the last choice, `look` shows the table again, `cards` shows yours too, and `quit` stops the game.");
        if let Some(how) = G::BY_HAND {
            self.say(&format!("To apply a power that has only a text, {how}."));
        }
    }
}
