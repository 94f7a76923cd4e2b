//! Time and peak memory of `check` and `build` as the designs grow tenfold. Needs GNU time.
#![allow(clippy::disallowed_methods, clippy::print_stdout)]

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const DESIGNS: [usize; 3] = [1_000, 10_000, 100_000];
/// A round runs each size in turn. Growth is worked out within a round, and the middle one counts.
const ROUNDS: usize = 5;
/// A short run can miss a busy moment of the machine that a long one cannot, so in each round
/// the smaller sizes run this often, and their mean counts.
const REPEATS: u32 = 10;
/// The most that ten times the designs may multiply the time or the memory by.
const GROWTH: f64 = 12.0;
const WORDS: [&str; 13] = [
    "an",
    "enemy",
    "card",
    "loses",
    "one",
    "heart",
    "whenever",
    "your",
    "sleepy",
    "teapot",
    "sings",
    "before",
    "breakfast",
];

/// What every card of a workload gets wrong.
#[derive(Clone, Copy, Debug)]
enum Mistake {
    None,
    Rule,
    Field,
    Syntax,
    Picture,
}

fn card(number: usize, mistake: Mistake) -> String {
    let text = |step: usize| {
        let words = (0..20).map(|place| WORDS[(number / (place + 1) + place * step) % WORDS.len()]);
        words.collect::<Vec<_>>().join(" ")
    };
    let hearts = match mistake {
        Mistake::None => format!("hearts: {}", 1 + number % 8),
        Mistake::Rule => "hearts: 99".to_owned(),
        Mistake::Field => "haerts: 4".to_owned(),
        Mistake::Syntax => "hearts 4".to_owned(),
        Mistake::Picture => format!("hearts: 4, art: \"{number}.png\""),
    };
    format!(
        "card \"Card {number}\" {{\n  {hearts}\n  attack: {}\n  defense: {}\n  \
         ability \"One\" {{ text: \"{}.\" }}\n  ability \"Two\" {{ text: \"{}.\" }}\n}}\n",
        1 + number % 5,
        number % 6,
        text(3),
        text(5),
    )
}

/// Seconds and megabytes.
fn measure(folder: &Path, command: &str, passes: bool) -> Result<[f64; 2], Box<dyn Error>> {
    let start = Instant::now();
    let status = Command::new("time")
        .args([
            "-q",
            "-f",
            "%M",
            "-o",
            "peak",
            env!("CARGO_BIN_EXE_deckpress"),
        ])
        .args([command, "a.cards"])
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    let seconds = start.elapsed().as_secs_f64();
    if status.code() != Some(i32::from(!passes)) {
        return Err(format!("{command} ended with {status}").into());
    }
    let kilobytes: f64 = fs::read_to_string(folder.join("peak"))?.trim().parse()?;
    Ok([seconds, kilobytes / 1024.0])
}

/// The same for a workload, as the mean of its runs.
fn mean(
    folder: &Path,
    command: &str,
    designs: usize,
    mistake: Mistake,
) -> Result<[f64; 2], Box<dyn Error>> {
    let cards: String = (0..designs).map(|number| card(number, mistake)).collect();
    fs::write(folder.join("a.cards"), cards)?;
    let repeats = if Some(&designs) == DESIGNS.last() {
        1
    } else {
        REPEATS
    };
    let mut sums = [0.0; 2];
    for _ in 0..repeats {
        let [seconds, megabytes] = measure(folder, command, matches!(mistake, Mistake::None))?;
        sums = [sums[0] + seconds, sums[1] + megabytes];
    }
    Ok(sums.map(|sum| sum / f64::from(repeats)))
}

fn median(mut values: [f64; ROUNDS]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[ROUNDS / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let mut worst: f64 = 0.0;
    let mistakes = [
        Mistake::Rule,
        Mistake::Field,
        Mistake::Syntax,
        Mistake::Picture,
    ];
    for mistake in [Mistake::None].into_iter().chain(mistakes) {
        for command in ["check", "build"] {
            let mut rounds = [[[0.0; 2]; DESIGNS.len()]; ROUNDS];
            for round in &mut rounds {
                for (designs, result) in DESIGNS.into_iter().zip(round) {
                    *result = mean(folder.path(), command, designs, mistake)?;
                }
            }
            for (size, designs) in DESIGNS.into_iter().enumerate() {
                let [seconds, megabytes] =
                    [0, 1].map(|unit| median(rounds.map(|it| it[size][unit])));
                print!(
                    "{command}, mistake {mistake:?}, {designs} designs: {seconds:.2} s, {megabytes:.0} MB"
                );
                if size > 0 {
                    let growth =
                        |unit: usize| median(rounds.map(|it| it[size][unit] / it[size - 1][unit]));
                    print!(" ({:.1} and {:.1} times)", growth(0), growth(1));
                    worst = worst.max(growth(0)).max(growth(1));
                }
                println!();
            }
        }
    }
    println!("ten times the designs took at most {worst:.1} times the time or memory");
    if worst > GROWTH {
        return Err(format!("the target is {GROWTH}").into());
    }
    Ok(())
}
