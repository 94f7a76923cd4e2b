//! What a new project starts from: a few cards of a game, or a finished sample.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::model::{Bytes, File, Project, Starter};
use super::{MAIN, Refusal};
use crate::collection::{BUILTIN, Request};
use crate::export::svg::{self, Pictures};
use crate::image::PictureCache;
use crate::layout::Sides;
use crate::project::starter::{OWN, built_in};
use crate::project::{Goal, Job};
use crate::source::{FileMap, MemoryFiles, portable};

static SAMPLES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/cards");

/// Starts the id of a sample, which goes on with the name of its file.
const SAMPLE: &str = "sample-";

/// Each one's id, title and line.
#[rustfmt::skip]
const STARTERS: [(&str, &str, &str); 11] = [
    ("thingamabobers", "Thingamabobers", "Turn everyday things into fighters with hearts and powers."),
    ("customizable", "Customizable Rules Game", "Quick duels, with rules that you agree on and change."),
    ("battlemarch", "Battlemarch", "Raise an army of swordsmen, magi and heroes."),
    (OWN, "Your own game", "Invent your own kinds of card, and what is on them."),
    ("plain", "A simple list", "Each row of a table is a card. Good for quizzes and quick ideas."),
    ("sample-thingamabobers", "The Kitchen Fights Back", "Two illustrated Thingamabobers decks, ready to play."),
    ("sample-lanternwild", "Lanternwild", "A trading-card game with tokens and a box, in two languages."),
    ("sample-towpath", "Towpath", "Square tiles that build a town of canals."),
    ("sample-playing-cards", "Playing Cards", "An ordinary deck of 52, made from four suits and thirteen ranks."),
    ("sample-battlemarch", "Steel and Spell", "The whole Battlemarch set, with two armies."),
    ("sample-customizable", "The Standard Set", "Every card of the Customizable Rules Game."),
];

pub fn starters() -> Vec<Starter> {
    let by = |game: &str| {
        let request = Request {
            game: Some(BUILTIN.contains(&game).then(|| game.to_owned())?),
            ..Request::new(Vec::new())
        };
        let run = Job::new(request, Goal::Rules).read(&MemoryFiles::default());
        run.collection.game.by
    };
    let starter = |(id, title, about): (&str, &str, &str)| Starter {
        id: id.to_owned(),
        title: title.to_owned(),
        about: about.to_owned(),
        by: by(id.trim_start_matches(SAMPLE)),
        sample: id.starts_with(SAMPLE),
    };
    STARTERS.map(starter).into()
}

/// The files of a new project.
pub fn starter(id: &str) -> Result<Project, Refusal> {
    let found = STARTERS.iter().find(|(known, ..)| *known == id);
    let (_, title, _) = found.ok_or_else(unknown)?;
    let (name, files) = match id.strip_prefix(SAMPLE) {
        Some(sample) => ((*title).to_owned(), sample_files(sample)),
        None if id == OWN => ("My game".to_owned(), starter_files(id)),
        None if BUILTIN.contains(&id) => (format!("My {title}"), starter_files(id)),
        None => ("My cards".to_owned(), starter_files(id)),
    };
    Ok(Project::new(name, files))
}

/// The fronts of up to `count` cards, from all through a starter, as SVG.
pub fn cover(id: &str, count: usize) -> Result<Vec<String>, Refusal> {
    let (files, main) = match id.strip_prefix(SAMPLE) {
        Some(sample) => (samples(), format!("{sample}.cards")),
        None => (MemoryFiles::of(starter_files(id)), MAIN.to_owned()),
    };
    let job = Job::new(Request::new(vec![main.into()]), Goal::Cards { bleed: 0.0 });
    let drawing = job.run(&files, &mut PictureCache::quick(), &()).drawing;
    let all = drawing.ok_or_else(unknown)?.sides;
    let spread = all.iter().step_by((all.len() / count.max(1)).max(1));
    let front = |(at, sides): (usize, &Sides)| {
        let urls = &Default::default();
        let (name, pictures) = (
            format!("{id}-{at}"),
            Pictures::Embedded { dpi: 150.0, urls },
        );
        svg::face(&sides.front, 0.0, &name, pictures).map_err(Refusal::failed)
    };
    spread.take(count).enumerate().map(front).collect()
}

fn unknown() -> Refusal {
    Refusal::new("There is no such game to start from.")
}

/// A game of one's own comes without its layout, so that the general one shows each new field.
fn starter_files(game: &str) -> FileMap {
    const LAYOUT: &str = "layout.cards";
    let without_layout = |text: String| {
        let lines = text.split_inclusive('\n');
        String::from_iter(lines.filter(|line| !line.contains(LAYOUT))).into_bytes()
    };
    let files = built_in(game, Path::new("")).into_iter();
    let files = files.filter(|(path, _)| path != Path::new(LAYOUT));
    files
        .map(|(path, text)| (path, without_layout(text)))
        .collect()
}

fn sample_files(sample: &str) -> FileMap {
    let path = format!("{sample}.cards");
    let job = Job::new(Request::new(vec![path.clone().into()]), Goal::Check);
    let (_, mut files) = job.collect(&samples(), &());
    // Its first lines show commands that name it.
    if let Some(main) = files.get_mut(Path::new(MAIN)) {
        *main = String::from_utf8_lossy(main)
            .replace(&format!("cards/{path}"), MAIN)
            .into();
    }
    files
}

fn samples() -> MemoryFiles {
    let (mut files, mut folders) = (Vec::new(), vec![&SAMPLES]);
    while let Some(folder) = folders.pop() {
        files.extend(
            folder
                .files()
                .map(|it| (it.path().into(), it.contents().into())),
        );
        folders.extend(folder.dirs());
    }
    MemoryFiles::of(files)
}

impl Project {
    pub(super) fn new(name: String, files: FileMap) -> Self {
        let file = |(path, bytes): (PathBuf, Vec<u8>)| File {
            path: portable(&path),
            bytes: Bytes(bytes),
        };
        Self {
            name,
            files: files.into_iter().map(file).collect(),
            spreadsheets: Vec::new(),
        }
    }
}
