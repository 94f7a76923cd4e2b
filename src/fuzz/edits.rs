//! The input is a card file or a CSV file. Each line that starts with `@` is an edit of the rest.

use rand::{RngExt, SeedableRng};

use super::{Random, document, pick, samples, workspace};
use crate::syntax::Document;

/// The most edits of one input.
const STEPS: usize = 6;

/// A line such as `@set 3 1 Some text`.
#[derive(Debug)]
pub struct Step {
    pub verb: String,
    /// What it is about, and a key, kind, count or place. Both count round and round.
    pub target: usize,
    pub detail: usize,
    /// Typed with `\n` for a line break.
    pub text: String,
}

impl Step {
    fn random(verbs: &str, text: &str, random: &mut Random) -> Self {
        Self {
            verb: pick(verbs, random).to_owned(),
            target: random.random_range(0..100),
            detail: random.random_range(0..20),
            text: text.to_owned(),
        }
    }

    fn read(line: &str) -> Self {
        let mut parts = line.trim_end_matches('\n').splitn(4, ' ');
        let mut next = || parts.next().unwrap_or_default();
        Self {
            verb: next().to_owned(),
            target: next().parse().unwrap_or_default(),
            detail: next().parse().unwrap_or_default(),
            text: next().replace("\\n", "\n"),
        }
    }
}

/// The item with this number, counting round and round.
pub fn nth<T>(all: &[T], number: usize) -> Option<&T> {
    all.get(number.checked_rem(all.len())?)
}

pub fn seeds() -> Vec<Vec<u8>> {
    let random = &mut Random::seed_from_u64(0);
    let sheets = samples::files("tests/cases/sheets tests/sheets", "csv", 300);
    let mut files = [samples::card_files(), sheets].concat();
    files.retain(|file| file.len() < 1500);
    for file in &mut files {
        let verbs = [document::VERBS, workspace::VERBS][random.random_range(0..2)];
        for _ in 0..3 {
            let text = pick("4 Owl yes a\\nb 2mm \"x\" 1,2 //c red", random);
            let Step {
                verb,
                target,
                detail,
                ..
            } = Step::random(verbs, text, random);
            file.extend(format!("\n@{verb} {target} {detail} {text}").bytes());
        }
    }
    files
}

pub fn run(input: &[u8], random: &mut Random) {
    let input = String::from_utf8_lossy(input);
    let lines = input.split_inclusive('\n');
    let text = String::from_iter(lines.clone().filter(|line| !line.starts_with('@')));
    let steps = lines.filter_map(|line| line.strip_prefix('@').map(Step::read));
    let steps = Vec::from_iter(steps.take(STEPS));
    let mut document = Document::new(text.clone());
    for step in &steps {
        document::edit(&mut document, step);
    }
    // These are quick, so each text is also tried in other edits.
    for step in steps.iter().flat_map(|step| [step; 3]) {
        let other = Step::random(document::VERBS, &step.text, random);
        document::edit(&mut document, &other);
    }
    let is_for_app = |step: &Step| workspace::VERBS.split(' ').any(|verb| verb == step.verb);
    let steps = Vec::from_iter(steps.into_iter().filter(is_for_app));
    // Each of these draws the cards again.
    if !steps.is_empty() && random.random_ratio(1, 4) {
        workspace::edit(&text, &steps, random);
    }
}
