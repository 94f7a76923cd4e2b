//! The input is a card file.

use rand::RngExt;

use super::document::{comments, meaning};
use super::{Random, jobs, samples};
use crate::ide::highlight;
use crate::project::{self, Goal, Job};
use crate::source::{MemoryFiles, decode};
use crate::syntax::{self, Document};

pub const WORDS: &str = "{ } \" “ ” \"\"\" \\\" \\ $\" : , // # #fff ( ) (es) {name} {1/0} ** :heart: x × - + * / = < % mm pt . \"\"";

pub fn seeds() -> Vec<Vec<u8>> {
    samples::card_files()
}

pub fn run(input: &[u8], random: &mut Random) {
    let document = Document::new(decode(input.to_vec()).text);
    highlight(document.text());
    let tidy = syntax::format(document.text()).map(Document::new);
    if let Some(tidy) = &tidy {
        assert_eq!(meaning(tidy.root()), meaning(document.root()));
        assert_eq!(comments(tidy), comments(&document));
        assert_eq!(syntax::format(tidy.text()).as_deref(), Some(tidy.text()));
    }
    if tidy.is_some() || random.random_ratio(1, 4) {
        let (job, files) = (
            jobs::job("a.cards"),
            MemoryFiles::default().with("a.cards", input),
        );
        jobs::all(&job, &files, random);
        if random.random_ratio(1, 16) {
            let goal = Goal::Plan;
            project::fix(&Job { goal, ..job }, &files, &());
        }
    }
}
