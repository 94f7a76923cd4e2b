//! Greedy games a second on one core, between the two sample decks of Thingamabobers.
#![allow(clippy::disallowed_methods, clippy::print_stdout)]

use std::error::Error;
use std::process::Command;
use std::time::Instant;

const GAMES: u32 = 100_000;
const RUNS: usize = 3;
const TARGET: f64 = 10_000.0;

/// Times the whole program, reading the cards included.
fn games_a_second() -> Result<f64, Box<dyn Error>> {
    let cards = concat!(env!("CARGO_MANIFEST_DIR"), "/cards/thingamabobers.cards");
    let start = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_deckpress"))
        .args([
            "simulate",
            cards,
            "--bot",
            "greedy",
            "--threads",
            "1",
            "--study",
            "0",
            "--format",
            "json",
        ])
        .args(["--games", &GAMES.to_string()])
        .output()?;
    let seconds = start.elapsed().as_secs_f64();
    let figures: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(figures["pairings"][0]["games"]
        .as_f64()
        .ok_or("no games were played")?
        / seconds)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut speeds = (0..RUNS)
        .map(|_| games_a_second())
        .collect::<Result<Vec<f64>, _>>()?;
    speeds.sort_by(f64::total_cmp);
    let median = speeds[RUNS / 2];
    println!(
        "{median:.0} greedy games a second on one core (median of {RUNS} runs of {GAMES} games)"
    );
    if median < TARGET {
        Err(format!("the target is {TARGET}").into())
    } else {
        Ok(())
    }
}
