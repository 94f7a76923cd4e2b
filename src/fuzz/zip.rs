//! The input is a project's zip, as it is or as [text](super::archive).

use std::path::Path;

use rand::RngExt;

use super::{Random, archive, jobs, samples};
use crate::ide::model::{Bytes, File};
use crate::project::MemorySink;
use crate::source::{self, MemoryFiles, unzip};

pub const WORDS: &str = "/ \\ .. ../ ./ C: __MACOSX/ ._ .zip .cards .txt .csv .svg # main.cards MAIN \
    PK\x03\x04 PK\x01\x02 PK\x05\x06 PK\x06\x06 PK\x06\x07 PK\x07\x08 \x01\0\x10\0 up \x7f\x7f\x7f\x7f";

/// Small projects whose files name each other, each as text, stored and compressed.
pub fn seeds() -> Vec<Vec<u8>> {
    let file = |path| samples::files(path, "cards csv svg", usize::MAX).concat();
    let own = "tests/frozen/0.1.0/files/starters/own";
    let parts = ["main", "game", "layout"].map(|name| format!("{own}/{name}.cards"));
    let [main, game, layout] = parts.each_ref().map(|path| file(path));
    let (cards, picture) = (
        file("tests/verdicts/stun-flip.cards"),
        file("cards/playing-cards/clubs.svg"),
    );
    let sheet = b"Name,Art\nOwl,art/owl.svg\nFox,\n";
    let user = b"use \"../sets/a.cards\"\ncard \"Owl\" { hearts: 1, attack: 1, defense: 1, art: \"../owl.svg\" }";
    let projects: [&[(&str, &[u8])]; 4] = [
        &[("a.cards", &cards)],
        &[("a.csv", sheet), ("art/owl.svg", &picture)],
        &[
            ("top/mine/main.cards", user),
            ("top/sets/a.cards", &cards),
            ("top/owl.svg", &picture),
        ],
        &[
            ("main.cards", &main),
            ("game.cards", &game),
            ("layout.cards", &layout),
        ],
    ];
    let forms = |files: &[(&str, &[u8])]| {
        let text = archive::as_text(files.iter().copied());
        let files = files.iter().map(|&(name, bytes)| (Path::new(name), bytes));
        [archive::zipped(&text), source::zip(files).unwrap(), text]
    };
    let workbooks = samples::files("tests/sheets", "xlsx ods", 4900);
    (projects.into_iter().flat_map(forms).chain(workbooks)).collect()
}

pub fn run(input: &[u8], random: &mut Random) {
    let bytes = archive::zipped(input);
    let contents = unzip(&bytes);
    for path in contents.iter().flat_map(|files| files.keys()) {
        let is_name = |part| matches!(part, std::path::Component::Normal(_));
        assert!(path.components().all(is_name), "{path:?}");
    }
    if !random.random_ratio(1, if contents.is_ok() { 3 } else { 12 }) {
        return;
    }
    // A workbook is a zip too, and has a reader of its own.
    let is_workbook = memchr::memmem::find(input, b".xml").is_some();
    let path = if is_workbook { "a.xlsx" } else { "a.zip" };
    let (job, files) = (jobs::job(path), MemoryFiles::default().with(path, &*bytes));
    match random.random_range(0..4) {
        0 => drop(crate::ide::open(vec![File {
            path: path.into(),
            bytes: Bytes(bytes),
        }])),
        1 if job.read(&files).collection.cards.len() <= jobs::DESIGNS => {
            let sink = MemorySink::default();
            job.pack(&files, Path::new("b.zip"), &sink, &());
            assert!(sink.into_files().values().all(|it| unzip(it).is_ok()));
        }
        _ => jobs::all(&job, &files, random),
    }
}
