//! The flags that say how files are read, which every command that reads cards shares.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::disk::Disk;
use super::progress::Bar;
use super::spreadsheet_flags::SpreadsheetFlags;
use crate::collection::Request;
use crate::image::PictureCache;
use crate::project::{Compiled, Goal, Job};
use crate::source::{Address, FileId, Files, FolderEntry, decode};
use crate::{limits, syntax};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct Input {
    /// The game of a spreadsheet, or of a file that names none
    #[arg(long, value_name = "NAME")]
    pub game: Option<String>,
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
        let flags = [("--game", &self.game), ("--art", &art)];
        let given = flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value.clone()?]));
        given
            .flatten()
            .chain(self.spreadsheet.arguments())
            .chain(self.no_house_rules.then(|| "--no-house-rules".to_owned()))
            .collect()
    }

    /// The job of reading these files as one collection.
    pub fn job(&self, files: Vec<PathBuf>, goal: Goal) -> Job {
        let request = Request {
            game: self.game.clone(),
            choice: self.spreadsheet.choice(),
            house_rules: !self.no_house_rules,
            ..Request::new(files)
        };
        Job {
            art_folder: self.art.clone(),
            ..Job::new(request, goal)
        }
    }
}

/// Runs a job, with a progress bar if it takes long.
pub fn run(job: &Job, disk: &Disk) -> Compiled {
    job.run(disk, &mut PictureCache::default(), &Bar::start("Reading"))
}

/// The paths, with each folder replaced by the card files in it. An empty folder stays, so that
/// reading it gives an error.
pub fn expand(paths: &[PathBuf], disk: &Disk) -> Vec<PathBuf> {
    let inside = |path: &PathBuf| {
        let mut entries = disk.list(path);
        entries.sort();
        let is_cards = |file: &PathBuf| {
            file.extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("cards"))
        };
        let files: Vec<PathBuf> = entries
            .into_iter()
            .filter_map(|entry| {
                if let FolderEntry::File(file) = entry {
                    Some(file)
                } else {
                    None
                }
            })
            .filter(is_cards)
            .collect();
        if files.is_empty() {
            vec![path.clone()]
        } else {
            files
        }
    };
    paths.iter().flat_map(inside).collect()
}

/// The same without the definitions and layouts that other files in their folder `use`.
pub fn collections(paths: &[PathBuf], disk: &Disk) -> Vec<PathBuf> {
    let inside = |path: &PathBuf| {
        let files = expand(std::slice::from_ref(path), disk);
        if files.len() == 1 {
            return files;
        }
        let (used, defines): (Vec<_>, Vec<_>) =
            files.iter().map(|file| outline(file, disk)).unzip();
        let used: HashSet<PathBuf> = used.into_iter().flatten().collect();
        let wholes: Vec<PathBuf> = (files.iter().zip(defines))
            .filter(|&(file, defines)| !(defines && used.contains(&disk.identity(file))))
            .map(|(file, _)| file.clone())
            .collect();
        if wholes.is_empty() { files } else { wholes }
    };
    paths.iter().flat_map(inside).collect()
}

/// The files that a card file uses, and whether it defines a game or a look.
fn outline(file: &Path, disk: &Disk) -> (Vec<PathBuf>, bool) {
    let text = decode(disk.read(file, limits::CARD_FILE_BYTES).unwrap_or_default()).text;
    let blocks = syntax::parse(&text, FileId::default(), 0).blocks;
    let uses = blocks.iter().filter(|block| block.keyword() == "use");
    let address = Address::User(file.to_owned());
    let used = uses.filter_map(|block| address.follow(&block.name.as_ref()?.text));
    (
        used.map(|used| disk.identity(used.path())).collect(),
        blocks
            .iter()
            .any(|block| matches!(block.keyword(), "define" | "layout" | "part")),
    )
}
