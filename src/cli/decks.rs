//! The flags that say which decks meet, which `simulate` and `play` share.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::console::{Console, Failed, Format};
use super::disk::Disk;
use super::input::Input;
use crate::play::{MatchRequest, Mode, Skill};
use crate::project::{Compiled, Goal, Job, Matchups, Report};

#[derive(clap::Args)]
pub struct Decks {
    /// Card files, spreadsheets or zips: one for all, or one for each player
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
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

impl Decks {
    pub fn job(&self, input: &Input) -> Job {
        input.job(self.files.clone(), Goal::Rules)
    }

    /// Reads the files and picks the decks, or shows why they cannot play.
    pub fn read(
        &self,
        input: &Input,
        disk: &Disk,
        format: Format,
        console: &mut Console,
    ) -> Result<Matchups, Failed> {
        let request = MatchRequest {
            decks: self.deck.clone(),
            meeting: self.meeting.clone(),
            mode: self.mode,
            force: self.force,
            ..MatchRequest::default()
        };
        let matchups = self.job(input).matchups(disk, &request);
        let mut matchups = matchups.map_err(|run| give_up(&run, format, console))?;
        console.report(&matchups.run);
        matchups.run.diagnostics.clear();
        Ok(matchups)
    }
}

/// `--deck` and `--mode` as they are typed.
pub fn arguments(decks: &[String], mode: Option<Mode>) -> Vec<String> {
    let decks = decks.iter().map(|it| format!("--deck={it}"));
    decks
        .chain(mode.map(|it| format!("--mode={}", it.name())))
        .collect()
}

/// Shows the problems that stop the games.
pub fn give_up(run: &Compiled, format: Format, console: &mut Console) -> Failed {
    if format == Format::Json {
        console.json(&Report::new(std::slice::from_ref(run), false));
        return Failed;
    }
    console.report(run);
    if run.is_forcible() {
        console.tell("To play all the same, add --force.\n");
    }
    Failed
}

/// One bot for each of so many seats, from one `--bot` for all or one for each.
pub fn bots(given: &[Skill], seats: usize, console: &mut Console) -> Result<Vec<Skill>, Failed> {
    if given.len() != 1 && given.len() != seats {
        return Err(console.refuse(format!(
            "--bot is given {} times: give it once for all, or once for each of the {seats} bots",
            given.len()
        )));
    }
    Ok(given.iter().copied().cycle().take(seats).collect())
}
