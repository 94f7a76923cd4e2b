//! What the fuzzers try. `fuzz/run` guides them by coverage, and `cargo test` runs a few seeded rounds.
//!
//! A target takes any bytes through the real jobs, and panics if a promise is broken. It is not a
//! stable API.

#![allow(clippy::disallowed_methods, clippy::panic, clippy::unwrap_used)]

mod archive;
mod document;
mod edits;
mod effects;
mod jobs;
mod mutate;
mod parser;
mod samples;
mod spreadsheet;
mod svg;
#[cfg(test)]
mod tests;
mod workspace;
mod zip;

use std::sync::{LazyLock, OnceLock};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rayon::{ThreadPool, ThreadPoolBuilder};
use xxhash_rust::xxh3::xxh3_64;

use crate::limits::STACK_BYTES;
use mutate::Mutator;

pub static PARSER: Target = Target::new(parser::run, parser::seeds, parser::WORDS);
pub static EDITS: Target = Target::new(edits::run, edits::seeds, parser::WORDS);
pub static EFFECTS: Target = Target::new(effects::run, effects::seeds, effects::WORDS);
pub static SPREADSHEET: Target =
    Target::new(spreadsheet::run, spreadsheet::seeds, spreadsheet::WORDS);
pub static ZIP: Target = Target::new(zip::run, zip::seeds, zip::WORDS);
pub static SVG: Target = Target::new(svg::run, svg::seeds, svg::WORDS);

/// One kind of input.
pub struct Target {
    /// The generator picks options and the slower jobs. It is seeded from the input.
    run: fn(&[u8], &mut Random),
    seeds: fn() -> Vec<Vec<u8>>,
    /// Awkward words that the seeds lack, with spaces between them.
    words: &'static str,
    mutator: OnceLock<Mutator>,
}

impl Target {
    const fn new(
        run: fn(&[u8], &mut Random),
        seeds: fn() -> Vec<Vec<u8>>,
        words: &'static str,
    ) -> Self {
        Self {
            run,
            seeds,
            words,
            mutator: OnceLock::new(),
        }
    }

    /// Tries one input. All the work is on one thread, so the same input covers the same code.
    pub fn run(&self, input: &[u8]) {
        static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
            let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES);
            pool.num_threads(1).build().unwrap()
        });
        POOL.install(|| (self.run)(input, &mut Random::seed_from_u64(xxh3_64(input))));
    }

    /// Inputs to start from, made of the repository's files.
    pub fn seeds(&self) -> &[Vec<u8>] {
        &self.mutator().seeds
    }

    /// The input with a few of its words, numbers or lines changed.
    pub fn mutate(&self, input: &[u8], seed: u64) -> Vec<u8> {
        let random = &mut Random::seed_from_u64(seed);
        self.mutator().mutate(input, random)
    }

    fn mutator(&self) -> &Mutator {
        (self.mutator).get_or_init(|| Mutator::new((self.seeds)(), self.words))
    }
}

/// One of some words with spaces between them.
fn pick<'a>(words: &'a str, random: &mut Random) -> &'a str {
    rand::seq::IteratorRandom::choose(words.split(' '), random).unwrap()
}
