//! Finds the changes that make an evening's decks fair, and writes copies of the files with them.

mod candidates;
mod change;
mod copies;
mod draft;
mod obstacles;
mod referee;
mod spots;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use serde::Serialize;

use self::candidates::Candidates;
pub use self::change::Change;
pub use self::copies::Copies;
use self::draft::Draft;
use self::referee::Referee;
use super::compiled::Compiled;
use super::matchups::Matchups;
use super::pipeline::Job;
use super::sink::Sink;
use crate::diagnostic::words::{counted, grouped};
use crate::diagnostic::{Code, Diagnostic, choice, nearest};
use crate::game::Play;
use crate::limits;
use crate::play::balance::{Problem, balance};
use crate::play::{MatchRequest, Pairing, Rank};
use crate::progress::Progress;
use crate::source::{FileMap, Files};
use crate::syntax::name_key;

/// The games that the search may play for each deck, unless it is told otherwise.
const GAMES_A_DECK: u64 = 5_000;

/// What to balance, and how.
pub struct Balance<'a> {
    /// It names one file for each player.
    pub job: &'a Job,
    pub request: MatchRequest,
    /// The names of cards that stay as they are.
    pub keep: Vec<String>,
    pub seed: u64,
    /// The most games to play in all.
    pub games: Option<u64>,
}

/// What the search found.
#[derive(Debug, Serialize)]
pub struct Balanced {
    /// Whether every deck wins from 40% to 60% of its games after the changes.
    pub fair: bool,
    /// By deck, and then by card.
    pub changes: Vec<Change>,
    pub before: Vec<Rank>,
    /// From games that had no say in the changes.
    pub after: Vec<Rank>,
    /// What keeps the decks from being fair, in sentences.
    pub obstacles: Vec<String>,
    /// How many were played.
    pub games: u64,
}

impl Balance<'_> {
    /// The evening as it was read, and its changes. A deck with a mistake is left out, and the
    /// others are still balanced.
    pub fn find(
        &self,
        files: &dyn Files,
        progress: &dyn Progress,
    ) -> (Compiled, Result<Balanced, Diagnostic>) {
        let files = Draft::without_zipped_pictures(files, self.job);
        match self.job.evening(&files, &self.request).matchups {
            Ok(matchups) => {
                let found = self.search(&matchups, &files, progress);
                (matchups.run, found)
            }
            Err(run) => {
                let reason = nothing_to_balance(&run);
                (*run, Err(reason))
            }
        }
    }

    /// The same, and writes the changed files with all that they use into `folder`. If it writes
    /// nothing, the last diagnostic says why.
    pub fn write(
        &self,
        files: &dyn Files,
        (folder, sink): (&Path, &dyn Sink),
        progress: &dyn Progress,
    ) -> (Compiled, Option<(Balanced, Copies)>) {
        let mut unchanged = Draft::new(files, self.job);
        // The pictures that an earlier run has copied are not the originals.
        unchanged.hidden = Some(files.identity(folder));
        // A folder that will not do is refused before any game is played.
        let (mut run, found) = match Copies::of(&unchanged, folder, progress) {
            Ok(_) => self.find(&unchanged, progress),
            Err(diagnostic) => {
                let mut run = self.job.read(files);
                run.diagnostics.clear();
                (run, Err(diagnostic))
            }
        };
        let written = found.and_then(|found| {
            let draft = unchanged.with(&run, &Vec::from_iter(&found.changes));
            let copies = Copies::of(&draft.ok_or_else(changed_meanwhile)?, folder, progress)?;
            copies.write(sink)?;
            Ok((found, copies))
        });
        let written = written.map_err(|diagnostic| run.add(diagnostic));
        (run, written.ok())
    }

    fn search(
        &self,
        matchups: &Matchups,
        files: &dyn Files,
        progress: &dyn Progress,
    ) -> Result<Balanced, Diagnostic> {
        let Matchups { run, lineups } = matchups;
        if lineups.play == Play::Bouts {
            return Err(nothing_to_balance(run));
        }
        let pairings: Vec<Pairing> = matchups.pairings().collect::<Result<_, _>>()?;
        // The decks that play, as indices into the collection's.
        let mut decks = Vec::from_iter(lineups.all.iter().flat_map(|it| it.decks.clone()));
        decks.sort_unstable();
        decks.dedup();
        if decks.len() < 2 {
            return Err(nothing_to_balance(run));
        }
        let mut cards = vec![Vec::new(); decks.len()];
        let pair = |pairing: &Pairing| {
            std::array::from_fn(|seat| {
                let seat = &pairing.seats[seat];
                let at = decks.partition_point(|&deck| Some(deck) < seat.deck);
                cards[at].clone_from(&seat.designs);
                at
            })
        };
        let pairs = Vec::from_iter(pairings.iter().map(pair));
        check_size(&cards)?;

        let kept = self.kept(run)?;
        let candidates = Candidates::list(run, &decks, &kept);
        let problem = Problem {
            play: lineups.play,
            stats: candidates.stats(),
            decks: cards,
            pairs,
            candidates: candidates.all.iter().map(|it| it.0.clone()).collect(),
        };
        let changes = Vec::from_iter(candidates.all.iter().map(|it| &it.1));
        let mut referee = Referee::new(self, files, matchups, &changes);
        let budget = self.games.unwrap_or(GAMES_A_DECK * decks.len() as u64);
        let apply = &mut |proposal: &[usize]| referee.pairings(proposal);
        let solution = balance(&problem, &pairings, apply, (self.seed, budget), progress);
        progress.check()?;
        let chosen = solution.proposal.iter().map(|&at| changes[at].clone());
        let mut chosen = Vec::from_iter(chosen);
        chosen.sort_by_cached_key(|change| (change.decks.clone(), change.index));
        Ok(Balanced {
            fair: solution.after.iter().all(Rank::is_fair),
            changes: chosen,
            obstacles: obstacles::find(run, &solution, &candidates.fixed, &referee.refusals),
            before: solution.before,
            after: solution.after,
            games: solution.games,
        })
    }

    /// The cards that have one of the names to keep, whoever owns them.
    fn kept(&self, run: &Compiled) -> Result<Vec<usize>, Diagnostic> {
        let names = || run.collection.cards.iter().map(|it| &*it.record.name);
        let mut kept = Vec::new();
        for name in &self.keep {
            let holders = names()
                .zip(0..)
                .filter(|it| name_key(it.0) == name_key(name));
            let count = kept.len();
            kept.extend(holders.map(|(_, card)| card));
            if kept.len() == count {
                let help = choice("card", nearest(name, names()), names());
                return Err(Diagnostic::none_called(Code::UnknownCard, "card", name).help(help));
            }
        }
        Ok(kept)
    }
}

impl Job {
    /// The files that differ once these changes are made, and the spreadsheets that those replace.
    /// Gives `None` if a change no longer fits its card.
    pub fn changed_files(
        &self,
        files: &dyn Files,
        changes: &[Change],
    ) -> Option<(FileMap, Vec<PathBuf>)> {
        let evening = self.evening(files, &MatchRequest::default());
        let run = evening.run();
        let decks = Vec::from_iter(0..run.collection.decks.len());
        let candidates = Candidates::list(run, &decks, &[]);
        let known = |wanted: &Change| {
            let mut all = candidates.all.iter().map(|(_, change)| change);
            all.find(|change| *change == wanted)
        };
        let changes: Vec<&Change> = changes.iter().map(known).collect::<Option<_>>()?;
        let draft = Draft::new(files, self).with(run, &changes)?;
        let replaced = draft.converted.into_iter().map(|(old, _)| old);
        Some((draft.changed, replaced.collect()))
    }
}

fn check_size(decks: &[Vec<(usize, u64)>]) -> Result<(), Diagnostic> {
    let (count, most) = (decks.iter().flatten().count(), limits::BALANCED_CARDS);
    if count <= most {
        return Ok(());
    }
    let message = format!(
        "these decks hold {}, and deckpress balances {} at most",
        counted(count as u64, "different card"),
        grouped(most as u64)
    );
    Err(Diagnostic::error(Code::TooLarge, message).help("split the players into groups"))
}

fn nothing_to_balance(run: &Compiled) -> Diagnostic {
    let game = &run.collection.game;
    let (reason, help) = match game.play {
        _ if run.collection.cards.is_empty() => (
            "there are no cards".to_owned(),
            "name a file with cards and decks for each player",
        ),
        None => (
            format!(
                "deckpress can print {}, but does not know how it is played",
                game.title
            ),
            "it balances thingamabobers, battlemarch, and any game that `extends` one of them",
        ),
        Some(Play::Bouts) => (
            format!("in {} both players draw from one pile", game.title),
            "the game is fair to both as it is",
        ),
        Some(_) => (
            "no two legal decks can meet".to_owned(),
            "give it two decks or more, of one size",
        ),
    };
    Diagnostic::error(
        Code::Unplayable,
        format!("there is nothing to balance: {reason}"),
    )
    .help(help)
}

fn changed_meanwhile() -> Diagnostic {
    let message = "a file has changed while the games were played";
    Diagnostic::error(Code::WriteFailed, message).help("run the command again")
}
