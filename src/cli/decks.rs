//! The flags that say which decks meet, which `simulate` and `play` share.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::error::ErrorKind;
use clap::{CommandFactory, ValueEnum};

use super::Failed;
use super::args::{Arguments, Format};
use super::console::Console;
use super::disk::Disk;
use super::input::{self, Input};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Play;
use crate::play::{Lineups, MatchRequest, Mode, Pairing, Skill};
use crate::project::Report;
use crate::project::{Compiled, Goal};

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

impl ValueEnum for Skill {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.help()))
    }
}

impl ValueEnum for Mode {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Single, Self::Double]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::Single => "One card in play for each player",
            Self::Double => "Two cards in play for each player",
        }))
    }
}

/// A collection, and what is to be played with it.
pub struct Matchups {
    pub run: Compiled,
    pub lineups: Lineups,
    format: Format,
}

impl Decks {
    /// Reads the file and picks the decks, or shows why they cannot play.
    pub fn read(
        &self,
        input: &Input,
        disk: &Disk,
        format: Format,
        console: &mut Console,
    ) -> Result<Matchups, Failed> {
        let mut run = self.run(input, Goal::Rules, disk);
        if run.is_stopped(true) {
            return Err(give_up(&run, format, console));
        }
        // Of the rest, only what bears on play is worth a word here.
        run.diagnostics
            .retain(|diagnostic| diagnostic.code == Code::BadEffect);
        if run.collection.game.play == Some(Play::Bouts) {
            self.count_printed_copies(&mut run, input, disk);
        }
        let wish = MatchRequest {
            decks: self.deck.clone(),
            meeting: self.meeting.clone(),
            mode: self.mode,
            force: self.force,
        };
        let Some(lineups) = Lineups::choose(&mut run.collection, &wish, &mut run.diagnostics)
        else {
            return Err(give_up(&run, format, console));
        };
        console.report(&run);
        run.diagnostics.clear();
        Ok(Matchups {
            run,
            lineups,
            format,
        })
    }

    pub fn run(&self, input: &Input, goal: Goal, disk: &Disk) -> Compiled {
        input::run(&input.job(vec![self.file.clone()], goal), disk)
    }

    /// A shared pile holds what `build` prints, on which the file's `print` block has a say.
    fn count_printed_copies(&self, run: &mut Compiled, input: &Input, disk: &Disk) {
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

impl Matchups {
    /// The pairings, each made when it is asked for.
    pub fn pairings(&self) -> impl Iterator<Item = Result<Pairing, Diagnostic>> {
        self.lineups
            .all
            .iter()
            .map(|lineup| Pairing::new(&self.run.collection, self.lineups.play, lineup))
    }

    pub fn fail(mut self, diagnostic: Diagnostic, console: &mut Console) -> Failed {
        self.run.diagnostics.push(diagnostic);
        give_up(&self.run, self.format, console)
    }
}

/// Shows the problems that stop the games.
fn give_up(run: &Compiled, format: Format, console: &mut Console) -> Failed {
    if format == Format::Json {
        console.json(&Report::new(std::slice::from_ref(run), false));
        return Failed;
    }
    console.report(run);
    if run.is_stopped(false) && !run.is_stopped(true) {
        console.tell("To play all the same, add --force.\n");
    }
    Failed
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
