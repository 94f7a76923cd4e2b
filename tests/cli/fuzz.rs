//! Made-up expressions and markup always give a report, never a crash. `src/fuzz` tries damaged files.
//!
//! Each test runs a few seeded rounds. `FUZZ_SECONDS=600` makes it go on for that long.

use std::env;
use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use deckpress::MemoryFiles;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

const ROUNDS: u64 = 40;

const MARKUP: &str = "* ** *** : :heart: :attack: :nothing: \\n \\ { } <b> %n a I 7 - é e\u{301} \u{301} שלום مرحبا ( ) 日本 🐉 👩‍👧 \
    \u{fe0f} \u{200d} \u{202e} \u{2067} \u{ad} \u{a0} \u{fdd0} \u{fdd1} \u{2028} \t \n \u{7f} ﬃ Wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww";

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

/// Checks the card files that `make` gives, each from a seed of its own.
fn fuzz(make: impl Fn(&mut ChaCha8Rng) -> String) {
    let seconds = env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let until = Instant::now() + Duration::from_secs(seconds);
    let first = env::var("FUZZ_SEED").map_or(0, |seed| seed.parse().unwrap());
    let (mut rounds, mut slowest) = (0, (Duration::ZERO, 0));
    for seed in (first..).take_while(|&seed| seed < first + ROUNDS || Instant::now() < until) {
        let cards = make(&mut ChaCha8Rng::seed_from_u64(seed));
        let files = MemoryFiles::default().with("a.cards", &*cards);
        let start = Instant::now();
        let report = catch_unwind(|| deckpress::check(&files, "a.cards"));
        let report = report.unwrap_or_else(|_| panic!("seed {seed}:\n{cards}"));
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
        format!("{GAME}house rules {{\n{rules}}}\n{layout}")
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
        cards
    });
}
