//! Changes an input by words and lines, which leaves more of it readable than changing bytes does.

use std::collections::BTreeSet;
use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Random, pick};

const NUMBERS: &str = "0 1 2 3 7 -1 0.5 0.0000001 64 65 99 255 256 999 1000 65535 65536 1000000 2147483647 \
    2147483648 4294967295 4294967296 999999999999999 9223372036854775807 18446744073709551615 \
    99999999999999999999999999999999999999999 1e38 1e308 1e-40";
const LETTERS: &str = "\n \r \r\n \t \0 \u{85} \u{a0} \u{ad} \u{200b} \u{2028} \u{202e} \u{feff} \u{301} é İ ß ﬃ ½ ٣ 日 שלום 🐉 👩‍👧";

pub struct Mutator {
    pub seeds: Vec<Vec<u8>>,
    /// Every word of the seeds, once.
    dictionary: Vec<Vec<u8>>,
    awkward: &'static str,
}

impl Mutator {
    pub fn new(seeds: Vec<Vec<u8>>, awkward: &'static str) -> Self {
        let words = (seeds.iter()).flat_map(|seed| seed.split(|byte| !is_letter(byte)));
        let words = BTreeSet::from_iter(words.filter(|word| (1..32).contains(&word.len())));
        Self {
            dictionary: words.into_iter().map(Vec::from).collect(),
            seeds,
            awkward,
        }
    }

    pub fn mutate(&self, input: &[u8], random: &mut Random) -> Vec<u8> {
        let mut bytes = input.to_vec();
        // In a binary file, all that follows a change must keep its place.
        let is_binary = input.iter().filter(|&&byte| byte == 0).count() > 16;
        for _ in 0..random.random_range(1..4) {
            let (mut old, new) = self.change(&bytes, random);
            if is_binary {
                old.end = bytes.len().min(old.start + new.len());
            }
            bytes.splice(old, new);
        }
        bytes
    }

    /// Some bytes, and what takes their place.
    fn change(&self, bytes: &[u8], random: &mut Random) -> (Range<usize>, Vec<u8>) {
        let word = run_of(bytes, is_letter, random);
        let line = run_of(bytes, is_in_line, random);
        let (after_word, after_line) = (word.end..word.end, line.end..line.end);
        let seed = self.seeds.choose(random).unwrap();
        let known = self.dictionary.choose(random).unwrap();
        let some = |from: &[u8], is: fn(&u8) -> bool, random: &mut Random| {
            from[run_of(from, is, random)].to_vec()
        };
        let behind = |first: &[u8], second: &[u8]| [first, second].concat();
        match random.random_range(0..18) {
            0 => (word, Vec::new()),
            1 => (word, known.clone()),
            2 => (word, some(bytes, is_letter, random)),
            3 => (word, pick(self.awkward, random).into()),
            4 => (after_word, behind(b" ", known)),
            5 => (after_word, pick(self.awkward, random).into()),
            6 => (after_word, pick(LETTERS, random).into()),
            7..10 => (
                run_of(bytes, u8::is_ascii_digit, random),
                pick(NUMBERS, random).into(),
            ),
            10 => (line, Vec::new()),
            11 => (line, some(seed, is_in_line, random)),
            12 => (after_line, behind(b"\n", &some(seed, is_in_line, random))),
            13 => (after_line, behind(b"\n", &some(bytes, is_in_line, random))),
            14 => {
                let start = run_of(seed, is_letter, random).start;
                let end = seed.len().min(start + random.random_range(1..60));
                (after_word, behind(b" ", &seed[start..end]))
            }
            15 => (bytes.len()..bytes.len(), behind(b"\n", seed)),
            16 => {
                let end = bytes.len().min(word.end + random.random_range(0..12));
                let part = &bytes[word.start..end];
                (end..end, part.repeat(random.random_range(1..80)))
            }
            _ => {
                let at = random.random_range(0..=bytes.len());
                (at..bytes.len().min(at + 1), vec![random.random()])
            }
        }
    }
}

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || *byte == b'-'
}

fn is_in_line(byte: &u8) -> bool {
    *byte != b'\n'
}

/// The first unbroken run of such bytes that reaches past a random place, or else the end.
fn run_of(bytes: &[u8], is: fn(&u8) -> bool, random: &mut Random) -> Range<usize> {
    let from = random.random_range(0..=bytes.len());
    let inside = bytes[from..].iter().position(is);
    let Some(at) = inside.map(|at| from + at) else {
        return bytes.len()..bytes.len();
    };
    let before = bytes[..at].iter().rev().take_while(|it| is(it)).count();
    at - before..at + bytes[at..].iter().take_while(|it| is(it)).count()
}
