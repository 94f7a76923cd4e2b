//! Balances seeded evenings of five uneven decks, and checks each result with other games.
//!
//! | Variable | Default | Sets |
//! | --- | --- | --- |
//! | `EVENINGS`, `FIRST` | 20, 0 | How many evenings, and the seed of the first |
//! | `GAMES` | 25,000 | The games that `balance` may play |
//! | `PLANNER_GAMES`, `SEARCH_GAMES` | 400, 30 | The games of each pairing in the two checks; 0 skips one |
//! | `DECKPRESS_PROGRAM` | This build | The program to run |
//!
//! The files stay in `target/tmp/balance`.
#![allow(clippy::disallowed_methods, clippy::print_stdout)]

mod evening;

use std::fs;
use std::path::Path;
use std::time::Instant;

use evening::{Outcome, PLAYERS, deck, deckpress, setting};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

/// The share of the evenings that must end fair, and the most seconds that one may take.
const TARGET: f64 = 0.8;
const SECONDS: f64 = 120.0;

/// The lowest and the highest win rate of a ranking, in percent.
fn range(ranking: &Value) -> (f64, f64) {
    let ranks = ranking.as_array().into_iter().flatten();
    let rates = ranks.filter_map(|rank| Some(rank["win_rate"]["value"].as_f64()? * 100.0));
    rates.fold((100.0, 0.0), |(low, high), it| (it.min(low), it.max(high)))
}

/// The range of the copies' win rates under a bot, on seeds that `balance` has not used.
fn check(folder: &Path, bot: &str, games: u64) -> Outcome<(f64, f64)> {
    if games == 0 {
        return Ok((f64::NAN, f64::NAN));
    }
    let flags = format!("--bot {bot} --games {games} --seed 987654321 --study 0");
    Ok(range(
        &deckpress(folder, &format!("simulate all.cards {flags}"))?["ranking"],
    ))
}

fn main() -> Outcome<()> {
    let (first, count) = (setting("FIRST", 0), setting("EVENINGS", 20));
    let (mut fair, mut robust, mut slowest) = (0, 0, 0.0_f64);
    println!("evening  before   changes  games  seconds  after    planner  search");
    for seed in first..first + count {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("balance/{seed}"));
        fs::create_dir_all(&folder)?;
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let files = PLAYERS.map(|player| format!("{}.cards", player.to_lowercase()));
        for (player, file) in PLAYERS.iter().zip(&files) {
            fs::write(folder.join(file), deck(player, rng))?;
        }
        let uses = files.iter().map(|file| format!("use \"fair/{file}\"\n"));
        fs::write(folder.join("all.cards"), String::from_iter(uses))?;

        let (start, games) = (Instant::now(), setting("GAMES", 25_000));
        let command = format!("balance {} -o fair --games {games}", files.join(" "));
        let result = deckpress(&folder, &command)?;
        let seconds = start.elapsed().as_secs_f64();
        let planner = check(&folder, "planner", setting("PLANNER_GAMES", 400))?;
        let search = check(&folder, "search", setting("SEARCH_GAMES", 30))?;
        let is_fair = planner.0 >= 40.0 && planner.1 <= 60.0;
        fair += u64::from(is_fair);
        robust += u64::from(is_fair && search.0 >= 25.0 && search.1 <= 75.0);
        slowest = slowest.max(seconds);
        let shown = |(low, high): (f64, f64)| format!("{:7}", format!("{low:.0}-{high:.0}%"));
        println!(
            "{seed:7}  {}  {:7}  {:5}  {seconds:7.0}  {}  {}  {}",
            shown(range(&result["before"])),
            result["changes"].as_array().map_or(0, Vec::len),
            result["games"].as_u64().unwrap_or(0),
            shown(range(&result["after"])),
            shown(planner),
            shown(search),
        );
    }
    println!(
        "{fair} of {count} are within 40% to 60%, and {robust} of those within 25% to 75% under \
         `search`. The slowest took {slowest:.0} s."
    );
    if (fair as f64) < TARGET * count as f64 || robust < fair || slowest > SECONDS {
        return Err(
            format!("the target is {TARGET} of them, all of those, and {SECONDS} s").into(),
        );
    }
    Ok(())
}
