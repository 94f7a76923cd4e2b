//! Damaged and nonsensical input always gives a report, never a crash.
//!
//! Each test runs a few seeded rounds. `FUZZ_SECONDS=600` makes it go on for that long.

use std::io::{Cursor, Read, Write};
use std::panic::catch_unwind;
use std::time::{Duration, Instant};
use std::{env, fs};

use deckpress::MemoryFiles;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::project::repository;

const ROUNDS: u64 = 40;

const SYNTAX: &str = "{ } \" “ ” \"\"\" \\\" : , // # #fff ( ) \n \r \t \u{a0} \u{feff} é 🐉 x × - -1 0 2.5 40% 9mm 99999999999999999999 \
    card deck match use standard game define extends: like: kind power rule on house rules ignore: breaks: effect: when: if: \
    layout front back for part draw repeat times: each: let text image icon row column group path line at: size: value: print copies:";
const MARKUP: &str = "* ** *** : :heart: :attack: :nothing: \\n \\ { } <b> %n a I 7 - é e\u{301} \u{301} שלום مرحبا ( ) 日本 🐉 👩‍👧 \
    \u{fe0f} \u{200d} \u{202e} \u{2067} \u{ad} \u{a0} \u{fdd0} \u{fdd1} \u{2028} \t \n \u{7f} ﬃ Wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww";
const CELLS: &str = "\" , ; \t \n \r\n Name Qty Image Kind Hearts Attack Defense Ability Cost #REF! =A1 1,5 1.000 -3 1e308 20% \
    4294967295 <b> %n { } é \0 < > /> r=\"XFD1048576\" s=\"99\" t=\"s\" table:number-columns-repeated=\"99999\"";

const GAME: &str = "game g
define game g {
  settings { most: 6, mood: one of calm, wild }
  kind a { n: number, p: optional percent, t: optional text, f: flag, c: one of x, y }
  kind b { like: a, m: whole number }
  power w { n: optional number }
}
layout back { }
a \"A\" { n: 0, c: x, t: \"**t**\"\n w \"W\" { n: -2.5 } }
f b \"B\" { n: 999999999999999, c: y, m: 3, p: 20% }
deck \"D\" { 3 x \"A\", \"B\" }
deck \"E\" { }
match \"M\" { decks: \"D\", \"E\" }
";

fn pick<'a>(words: &'a str, chance: &mut ChaCha8Rng) -> &'a str {
    words.split(' ').collect::<Vec<_>>().choose(chance).unwrap()
}

fn damage(bytes: &mut Vec<u8>, words: &str, chance: &mut ChaCha8Rng) {
    for _ in 0..chance.random_range(1..8) {
        let at = chance.random_range(0..=bytes.len());
        let end = bytes.len().min(at + chance.random_range(0..24));
        let from = chance.random_range(0..=bytes.len());
        let (gone, new) = match chance.random_range(0..7) {
            0 => (at..end, Vec::new()),
            1 => (at..end.min(at + 1), vec![chance.random()]),
            2 => (
                at..at,
                bytes[from..bytes.len().min(from + chance.random_range(0..200))].to_vec(),
            ),
            3 => (at..end, pick(words, chance).into()),
            4 => (
                at..at,
                pick(words, chance)
                    .repeat(chance.random_range(1..80))
                    .into(),
            ),
            _ => (at..at, format!(" {}", pick(words, chance)).into()),
        };
        bytes.splice(gone, new);
    }
}

/// Damages one file inside a zip archive.
fn damage_inside(archive: &[u8], chance: &mut ChaCha8Rng) -> Option<Vec<u8>> {
    let mut old = zip::ZipArchive::new(Cursor::new(archive)).ok()?;
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let (mut part, mut bytes) = (old.by_index(index).unwrap(), Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        if chance.random_ratio(1, 4) {
            damage(&mut bytes, CELLS, chance);
        }
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        new.start_file(String::from_utf8_lossy(part.name_raw()), stored)
            .unwrap();
        new.write_all(&bytes).unwrap();
    }
    Some(new.finish().unwrap().into_inner())
}

fn expression(depth: u32, chance: &mut ChaCha8Rng) -> String {
    let leaves = "n m p t f c x name kind most mood wild yes 0 1 -2.5 40% 3mm 1pt 999999999999999 red #0008 \"a\" \"{n}\" index box-width";
    let forms = "@_+_@ @_-_@ @_*_@ @_/_@ @_=_@ @_<_@ @_!=_@ (@) (@) -@ not_@ @_and_@ @_or_@ @_between_@_and_@ if_@_then_@_else_@ \
        count(cards_where_@) count(decks) sum(powers,_@) min(b,_@) max(@,_@) repeats(cards,_@,_@) roll(@,_@) pick(@,_@,_@) \
        given(@,_@) mix(@,_@,_@) gradient(@,_@) round(@) upper(@) @_*_1mm \"{n_/_m}\"";
    if depth == 0 || chance.random_ratio(1, 4) {
        return pick(leaves, chance).to_owned();
    }
    let form = pick(forms, chance).replace('_', " ");
    form.chars()
        .map(|c| {
            if c == '@' {
                expression(depth - 1, chance)
            } else {
                c.into()
            }
        })
        .collect()
}

fn samples(folders: &[&str], endings: &str) -> Vec<(String, Vec<u8>)> {
    let mut paths: Vec<_> = folders
        .iter()
        .flat_map(|folder| fs::read_dir(repository(folder)).unwrap())
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let sample = |path: &std::path::PathBuf| {
        let ending = path
            .extension()?
            .to_str()
            .filter(|ending| endings.split(' ').any(|known| known == *ending))?;
        Some((format!("a.{ending}"), fs::read(path).unwrap()))
    };
    paths.iter().filter_map(sample).collect()
}

/// Checks the files that `make` gives, each from a seed of its own.
fn fuzz(make: impl Fn(&mut ChaCha8Rng) -> (String, Vec<u8>)) {
    let seconds = env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let until = Instant::now() + Duration::from_secs(seconds);
    let first = env::var("FUZZ_SEED").map_or(0, |seed| seed.parse().unwrap());
    let (mut rounds, mut slowest) = (0, (Duration::ZERO, 0));
    for seed in (first..).take_while(|&seed| seed < first + ROUNDS || Instant::now() < until) {
        let (name, bytes) = make(&mut ChaCha8Rng::seed_from_u64(seed));
        let files = MemoryFiles::default().with(&name, bytes.clone());
        let start = Instant::now();
        let report = catch_unwind(|| deckpress::check(&files, &name));
        let report =
            report.unwrap_or_else(|_| panic!("seed {seed}:\n{}", String::from_utf8_lossy(&bytes)));
        (rounds, slowest) = (rounds + 1, slowest.max((start.elapsed(), seed)));
        let report: Value = serde_json::from_str(&report).unwrap();
        let problems = report["diagnostics"].as_array().unwrap();
        assert_eq!(
            report["ok"],
            problems
                .iter()
                .all(|problem| problem["severity"] != "error"),
            "seed {seed}"
        );
        for problem in problems {
            assert!(
                problem["file"].is_string() && problem["help"].is_string(),
                "seed {seed}: {problem}"
            );
        }
    }
    println!("{rounds} rounds; the slowest and its seed: {slowest:?}");
}

#[test]
fn parser() {
    let samples = samples(
        &[
            "tests/cases/core",
            "tests/cases/games",
            "tests/cases/effects",
            "templates/common",
        ],
        "cards",
    );
    fuzz(|chance| {
        let (name, mut bytes) = samples.choose(chance).unwrap().clone();
        damage(&mut bytes, SYNTAX, chance);
        (name, bytes)
    });
}

#[test]
fn expressions() {
    fuzz(|chance| {
        let mut rules = String::new();
        for number in 0..8 {
            let (subject, require, message) = (
                pick("cards b w deck match", chance),
                expression(3, chance),
                expression(2, chance),
            );
            rules += &format!(
                "rule \"r{number}\" on {subject} {{ require: ({require}) != 1, message: {message} }}\n"
            );
        }
        let keys = "width height opacity rotate fill radius stroke-width dash gap font-size lines line-height letter-spacing value grow if";
        let (key, value) = (pick(keys, chance), expression(2, chance));
        let element = pick(
            "rect ellipse line text\"x_y\" icon\"heart\" image row column group",
            chance,
        )
        .replace('_', " ");
        let flow = pick("group row column", chance);
        let layout = format!(
            "layout front {{ repeat {{ times: 2\n{flow} {{ {element} {{ {key}: {value} }}\ntext {{ value: name }} }} }} }}"
        );
        (
            "a.cards".to_owned(),
            format!("{GAME}house rules {{\n{rules}}}\n{layout}").into(),
        )
    });
}

#[test]
fn text_markup() {
    fuzz(|chance| {
        let mut cards = format!(
            "{GAME}layout front {{ text {{ width: {}mm  value: \"{{name}} {{t}}\"  align: center }} }}\n",
            chance.random_range(0..60)
        );
        for number in 0..8 {
            let text: String = (0..chance.random_range(0..60))
                .map(|_| pick(MARKUP, chance).to_owned() + pick(" _", chance))
                .collect();
            cards += &format!(
                "a \"{number}*\" {{ n: 1, c: x, t: \"\"\"{}\"\"\" }}\n",
                text.replace('_', " ")
            );
        }
        ("a.cards".to_owned(), cards.into())
    });
}

#[test]
fn spreadsheets() {
    let samples = samples(
        &["tests/cases/sheets", "tests/sheets"],
        "csv tsv xlsx xls ods",
    );
    fuzz(|chance| {
        let (name, mut bytes) = samples.choose(chance).unwrap().clone();
        match damage_inside(&bytes, chance).filter(|_| chance.random_ratio(4, 5)) {
            Some(damaged) => bytes = damaged,
            None => damage(&mut bytes, CELLS, chance),
        }
        (name, bytes)
    });
}
