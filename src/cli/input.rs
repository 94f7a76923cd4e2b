//! The flags that say how files are read, which every command that reads cards shares.

use std::path::PathBuf;

use super::disk::Disk;
use super::spreadsheet_flags::SpreadsheetFlags;
use crate::collection::Request;
use crate::diagnostic::words::{for_shell, strip_controls};
use crate::print::values;
use crate::project::{Goal, Job, folder};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct Input {
    /// The game of a spreadsheet, or of a file that names none
    #[arg(long, value_name = "NAME")]
    pub game: Option<String>,
    /// Puts every card into this language: en, es, de, fr, or one that your files add
    #[arg(long, value_name = "CODE", value_parser = values::language)]
    pub language: Option<String>,
    /// Also looks for pictures in this folder
    #[arg(long, value_name = "FOLDER")]
    pub art: Option<PathBuf>,
    /// Goes by the game's own rules alone
    #[arg(long)]
    pub no_house_rules: bool,
    #[command(flatten)]
    pub spreadsheet: SpreadsheetFlags,
}

impl Input {
    /// These flags as they are typed.
    pub fn arguments(&self) -> Vec<String> {
        let art = self.art.as_ref().map(|folder| folder.display().to_string());
        let flags = [
            ("--game", &self.game),
            ("--language", &self.language),
            ("--art", &art),
        ];
        let given = flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value.clone()?]));
        given
            .flatten()
            .chain(self.spreadsheet.arguments())
            .chain(self.no_house_rules.then(|| "--no-house-rules".to_owned()))
            .collect()
    }

    /// A command that reads these files in the same way, as it is typed in a shell.
    pub fn command_line(&self, name: &str, files: &[PathBuf], flags: &[String]) -> String {
        // A file whose name starts with a dash must not pass for a flag.
        let files = files.iter().map(|path| match path.to_string_lossy() {
            file if file.starts_with('-') => format!("./{file}"),
            file => file.into_owned(),
        });
        let words = files.chain(self.arguments()).chain(flags.iter().cloned());
        let words = Vec::from_iter(words.map(|it| for_shell(&it).into_owned()));
        strip_controls(&format!("deckpress {name} {}", words.join(" "))).into_owned()
    }

    /// The job of reading these files, and those in these folders, as one collection.
    pub fn job(&self, paths: Vec<PathBuf>, goal: Goal) -> Job {
        let files = (paths.iter()).flat_map(|path| folder::collections(&Disk::default(), path));
        let request = Request {
            game: self.game.clone(),
            language: self.language.clone(),
            choice: self.spreadsheet.choice(),
            house_rules: !self.no_house_rules,
            ..Request::new(files.collect())
        };
        Job {
            art_folder: self.art.clone(),
            ..Job::new(request, goal)
        }
    }
}
