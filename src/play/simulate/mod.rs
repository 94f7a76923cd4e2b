//! Many games between bots. Game `n` depends only on the seed and on `n`, never on a thread.

mod figures;
mod interval;
mod judgement;
mod replay;
mod study;

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

pub use self::figures::{Figures, Length, Tally};
pub use self::interval::Estimate;
pub use self::judgement::{Call, Judgement};
pub use self::study::{Reason, Study, Useless};
use super::bots::{Bot, Skill};
use super::engine::{Deal, GameState, Outcome, Status, stream};
use super::pairing::{Pairing, Setup};
use crate::progress::Progress;

/// Games that are played before their results are added up. Logs take room, so theirs are fewer.
const BATCH: u64 = 4_096;
const LOGGED_BATCH: u64 = 32;

#[derive(Clone, Debug)]
pub struct Options {
    /// For each pairing.
    pub games: u64,
    pub seed: u64,
    /// One for each player, or one for all.
    pub bots: Vec<Skill>,
    /// The most games in which each card is studied. With 0, the pairings' own games are all.
    pub study: u64,
    /// Whether to find each card's worth to its deck in each pairing, as well as its strength.
    pub worth: bool,
}

impl Options {
    /// Enough for a verdict on so many pairings in a few seconds.
    pub fn for_evening(pairings: usize) -> Self {
        Self {
            games: (3_000 / pairings.max(1) as u64).clamp(100, 1_000),
            seed: 0,
            bots: vec![Skill::Planner],
            study: 2_000,
            worth: false,
        }
    }
}

/// What is kept of one game.
struct Played {
    first: usize,
    outcome: Outcome,
    length: u64,
    endless: Vec<String>,
    log: Vec<u8>,
}

/// How the game with this number begins. Players take turns at going first.
pub fn deal(seed: u64, number: u64, players: usize, logged: bool) -> Deal {
    Deal {
        first: (number % players as u64) as usize,
        seed: stream(!seed, number),
        logged,
    }
}

/// Plays the games with these numbers, on all cores, with one kind of bot in every seat.
pub fn tally(
    pairing: &Pairing,
    skill: Skill,
    seed: u64,
    games: Range<u64>,
    progress: &dyn Progress,
) -> Tally {
    let series = Series {
        bots: &vec![skill; pairing.seats.len()],
        seed,
        games,
        progress,
    };
    // Only writing a log can fail.
    series.of(pairing, None).unwrap_or_default()
}

/// Plays all the games of the `nth` of so many `pairings`, and writes their events to `log`. If the
/// work is cancelled, the figures mean nothing.
pub fn simulate(
    pairing: &Pairing,
    (nth, pairings): (usize, usize),
    options: &Options,
    log: Option<&mut dyn Write>,
    progress: &dyn Progress,
) -> io::Result<Figures> {
    // Pairings that shared a seed would share their luck too. 32 bits fit any reader of JSON.
    let seed = match nth {
        0 => options.seed,
        _ => stream(options.seed, nth as u64) >> 32,
    };
    let bots = options.bots.iter().copied().cycle();
    let series = Series {
        bots: &Vec::from_iter(bots.take(pairing.seats.len())),
        seed,
        games: 0..options.games,
        progress,
    };
    let tally = series.of(pairing, log)?;
    let mut figures = Figures::new(pairing, seed, series.bots.to_vec(), tally);
    figures.judgement = Judgement::new(&figures, pairings);
    if let Setup::Duel(setup) = &pairing.setup {
        figures.mode = Some(setup.mode);
    }
    Ok(figures)
}

struct Series<'a> {
    bots: &'a [Skill],
    seed: u64,
    games: Range<u64>,
    progress: &'a dyn Progress,
}

impl Series<'_> {
    fn of(&self, pairing: &Pairing, log: Option<&mut dyn Write>) -> io::Result<Tally> {
        match &pairing.setup {
            Setup::Duel(setup) => self.play(|deal| setup.start(deal), log),
            Setup::Bouts(setup) => self.play(|deal| setup.start(deal), log),
            Setup::March(setup) => self.play(|deal| setup.start(deal), log),
        }
    }

    fn play<G: GameState>(
        &self,
        start: impl Fn(Deal) -> G + Sync,
        mut log: Option<&mut dyn Write>,
    ) -> io::Result<Tally> {
        let (&Self { bots, seed, .. }, logged) = (self, log.is_some());
        let batch = if logged { LOGGED_BATCH } else { BATCH };
        let one = |number: u64| -> io::Result<Played> {
            let deal = deal(seed, number, bots.len(), logged);
            let mut game = start(deal);
            let outcome = play_out(&mut game, bots, deal.seed, |_, _, choice| choice);
            self.progress.step();
            let log = if logged {
                lines(&mut game, outcome)?
            } else {
                Vec::new()
            };
            Ok(Played {
                first: deal.first,
                outcome,
                length: game.length(),
                endless: game.endless(),
                log,
            })
        };
        let mut tally = Tally::new(bots.len(), G::UNIT);
        for from in self.games.clone().step_by(batch as usize) {
            if self.progress.is_cancelled() {
                break;
            }
            let played: Vec<Played> = (from..self.games.end.min(from + batch))
                .into_par_iter()
                .filter(|_| !self.progress.is_cancelled())
                .map(one)
                .collect::<io::Result<_>>()?;
            for played in played {
                if let Some(log) = &mut log {
                    log.write_all(&played.log)?;
                }
                tally.add(played);
            }
        }
        Ok(tally)
    }
}

/// Lets bots finish a game. `steer` sees the legal moves and each bot's choice, and has the last word.
pub fn play_out<G: GameState>(
    game: &mut G,
    skills: &[Skill],
    seed: u64,
    mut steer: impl FnMut(&G, &[G::Move], G::Move) -> G::Move,
) -> Outcome {
    let mut bots: Vec<Bot> = skills
        .iter()
        .enumerate()
        .map(|(player, &skill)| Bot::new(skill, player, seed))
        .collect();
    let mut moves = Vec::with_capacity(32);
    loop {
        let player = match game.status() {
            Status::Waiting(player) => player,
            Status::Over(outcome) => return outcome,
        };
        moves.clear();
        game.moves(&mut moves);
        let Some(choice) = bots
            .get_mut(player)
            .and_then(|bot| bot.choose(&game.view(player), &moves))
        else {
            return Outcome::Cutoff;
        };
        let choice = steer(game, &moves, choice);
        game.apply(choice);
    }
}

/// A finished game's events, one JSON object a line.
fn lines<G: GameState>(game: &mut G, outcome: Outcome) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for event in game.take_events() {
        serde_json::to_writer(&mut lines, &event)?;
        lines.push(b'\n');
    }
    let result = match outcome {
        Outcome::Win(_) => "win",
        Outcome::Tie => "tie",
        Outcome::Cutoff => "cutoff",
    };
    let mut end =
        serde_json::json!({ "event": "end", "result": result, "winner": outcome.winner() });
    if let endless @ [_, ..] = game.endless().as_slice() {
        end["endless"] = endless.into();
    }
    writeln!(lines, "{end}")?;
    Ok(lines)
}
