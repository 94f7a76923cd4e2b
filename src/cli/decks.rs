//! The flags that say which decks meet, which `simulate` and `play` share.

use std::path::PathBuf;

use clap::CommandFactory;
use clap::error::ErrorKind;

use super::Failed;
use super::args::Arguments;
use super::console::Console;
use super::disk::Disk;
use super::input::{self, Input};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Play;
use crate::pipeline::{Goal, Run};
use crate::play::{Lineups, Mode, Pairing, Skill, Wish};

#[derive(clap::Args)]
pub struct Decks {
    /// A card file
    pub file: PathBuf,
    /// A player's deck. Give it once for each player, or once for all
    #[arg(long, value_name = "NAME")]
    deck: Vec<String>,
    /// Plays this match [default: the file's first]
    #[arg(long = "match", value_name = "NAME", conflicts_with = "deck")]
    meeting: Option<String>,
    /// How many cards each player has in play [default: the match's, else single]
    #[arg(long, value_enum)]
    mode: Option<Mode>,
    /// Plays although a deck breaks a rule
    #[arg(long)]
    force: bool,
}

/// A collection, and what is to be played with it.
pub struct Fixtures {
    pub run: Run,
    pub lineups: Lineups,
}

impl Decks {
    /// Reads the file and picks the decks, or shows why they cannot play.
    pub fn read(&self, input: &Input, disk: &Disk, console: &Console) -> Result<Fixtures, Failed> {
        let mut run = self.run(input, Goal::Rules, disk);
        if run.is_stopped(true) {
            console.report(&run);
            return Err(Failed);
        }
        // Of the rest, only what bears on play is worth a word here.
        run.problems
            .retain(|problem| problem.code == Code::BadEffect);
        if run.collection.game.play == Some(Play::Bouts) {
            self.count_printed_copies(&mut run, input, disk);
        }
        let wish = Wish {
            decks: self.deck.clone(),
            meeting: self.meeting.clone(),
            mode: self.mode,
            force: self.force,
        };
        let lineups = Lineups::choose(&mut run.collection, &wish, &mut run.problems);
        console.report(&run);
        if lineups.is_none()
            && run
                .problems
                .iter()
                .any(|problem| matches!(problem.code, Code::Rule(_)))
        {
            console.tell("To play all the same, add --force.\n");
        }
        Ok(Fixtures {
            lineups: lineups.ok_or(Failed)?,
            run,
        })
    }

    pub fn run(&self, input: &Input, goal: Goal, disk: &Disk) -> Run {
        input::run(&input.job(vec![self.file.clone()], goal), disk)
    }

    /// A shared pile holds what `build` prints, on which the file's `print` block has a say.
    fn count_printed_copies(&self, run: &mut Run, input: &Input, disk: &Disk) {
        let Some(drawing) = self.run(input, Goal::Check, disk).drawing else {
            return;
        };
        let cards = &mut run.collection.cards;
        cards.iter_mut().for_each(|card| card.copies = 0);
        for (card, copies) in drawing.plan.cards() {
            cards
                .get_mut(card)
                .into_iter()
                .for_each(|card| card.copies += copies);
        }
    }
}

impl Fixtures {
    /// The pairings, each made when it is asked for.
    pub fn pairings(&self) -> impl Iterator<Item = Result<Pairing, Diagnostic>> {
        self.lineups
            .all
            .iter()
            .map(|lineup| Pairing::new(&self.run.collection, self.lineups.play, lineup))
    }

    pub fn fail(&self, problem: Diagnostic, console: &Console) -> Failed {
        console.problems(&[problem], &self.run.sources);
        Failed
    }
}

/// One bot for each of so many seats. Any other number of `--bot` flags than 1 or that is a wrong command line.
pub fn bots(given: &[Skill], seats: usize) -> Vec<Skill> {
    if given.len() != 1 && given.len() != seats {
        let message = format!(
            "--bot is given {} times: give it once for all, or once for each of the {seats} bots",
            given.len()
        );
        Arguments::command()
            .error(ErrorKind::WrongNumberOfValues, message)
            .exit();
    }
    given.iter().copied().cycle().take(seats).collect()
}
