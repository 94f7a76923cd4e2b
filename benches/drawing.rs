//! The time to print a card whose picture is a 12-megapixel photo of a drawing.
#![allow(clippy::disallowed_methods, clippy::print_stdout)]

#[allow(dead_code)]
#[path = "../src/raster/drawing/photos.rs"]
mod photos;

use std::error::Error;
use std::fs;
use std::process::Command;
use std::time::Instant;

/// Pencil on lined paper, felt pen on plain paper, and crayon on lined paper that fills the frame.
const SEEDS: [u64; 3] = [9, 4, 35];
const RUNS: usize = 5;
const TARGET: f64 = 0.5;
const CARD: &str =
    r#"card "Monster" { hearts: 4, attack: 3, defense: 3, art: "a.jpg", art-style: drawing }"#;

/// Times the whole program, from reading the photo to writing the PDF.
fn seconds(folder: &std::path::Path) -> Result<f64, Box<dyn Error>> {
    let start = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_deckpress"))
        .args(["build", "a.cards", "-o", "a.pdf"])
        .current_dir(folder)
        .output()?;
    match output.status.success() {
        true => Ok(start.elapsed().as_secs_f64()),
        false => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (folder, mut slowest) = (tempfile::tempdir()?, 0.0_f64);
    fs::write(folder.path().join("a.cards"), CARD)?;
    for seed in SEEDS {
        let photo = photos::photo(seed, 4000);
        fs::write(folder.path().join("a.jpg"), &photo.jpeg)?;
        let runs = (0..RUNS).map(|_| seconds(folder.path()));
        let mut runs = runs.collect::<Result<Vec<f64>, _>>()?;
        runs.sort_by(f64::total_cmp);
        let median = runs[RUNS / 2];
        println!(
            "{median:.2} s (median of {RUNS} runs) for {}",
            photo.description
        );
        slowest = slowest.max(median);
    }
    match slowest < TARGET {
        true => Ok(()),
        false => Err(format!("the target is {TARGET} s").into()),
    }
}
