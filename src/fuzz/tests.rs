//! A few rounds of each target, with no guidance.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::seq::IndexedRandom;

use super::*;

fn fuzz(target: &Target, rounds: u64) {
    for round in 0..rounds {
        let seed = target.seeds().choose(&mut Random::seed_from_u64(!round));
        let input = target.mutate(seed.unwrap(), round);
        let outcome = catch_unwind(AssertUnwindSafe(|| target.run(&input)));
        assert!(outcome.is_ok(), "{}", String::from_utf8_lossy(&input));
    }
}

#[test]
fn parser() {
    fuzz(&PARSER, 60);
}

#[test]
fn edits() {
    fuzz(&EDITS, 60);
}

#[test]
fn effects() {
    fuzz(&EFFECTS, 60);
}

#[test]
fn spreadsheet() {
    fuzz(&SPREADSHEET, 60);
}

#[test]
fn zip() {
    fuzz(&ZIP, 100);
}

#[test]
fn svg() {
    fuzz(&SVG, 100);
}
