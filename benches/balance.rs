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

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

type Outcome<T> = Result<T, Box<dyn Error>>;

const PLAYERS: [&str; 5] = ["Red", "Blue", "Green", "Gold", "Grey"];
/// The share of the evenings that must end fair, and the most seconds that one may take.
const TARGET: f64 = 0.8;
const SECONDS: f64 = 120.0;

/// `N` stands for a number from 1 to 4.
const POWERS: [&str; 14] = [
    "ability \"Zap\" { effect: deal N damage to enemy }",
    "ability \"Blast\" { uses: 1, effect: deal N damage to enemies }",
    "ability \"Gamble\" { chance: 1 in 2, effect: deal 6 damage to enemy }",
    "ability \"Mend\" { uses: 2, effect: heal self by N }",
    "ability \"Freeze\" { uses: 1, effect: stun enemy for 2 turns }",
    "ability \"Poison\" { uses: 1, effect: deal 1 damage to enemy each turn for N turns }",
    "ability \"Grow\" { effect: self gets +N attack }",
    "ability \"Rust\" { uses: 2, effect: enemy gets -N defense }",
    "sacrifice \"Burst\" { cost: 2 hearts, effect: deal 5 damage to enemy }",
    "automatic ability \"Thorns\" { when: attacked, effect: deal 1 damage to attacker }",
    "automatic ability \"Boom\" { when: defeated, effect: deal N damage to enemies }",
    "automatic ability \"Drain\" { when: attacking, effect: heal self by 1 }",
    "automatic ability \"Guard\" { when: entering, uses: 1, effect: shield self from N damage }",
    "automatic ability \"Quick\" { effect: self acts on entry }",
];

/// A legal deck of ten. Each player has a level of their own, and a liking for powers or none.
fn deck(player: &str, rng: &mut ChaCha8Rng) -> String {
    let (least_total, least_hearts) = (rng.random_range(4..=8), rng.random_range(2..=5));
    let liking = [0.0, 0.3, 0.6][rng.random_range(0..3)];
    let (legends, supers) = (rng.random_range(0..=2), rng.random_range(0..4) / 3);
    let (mut text, mut names) = (String::new(), Vec::new());
    for number in 1..=10 {
        let total: u32 = (least_total + rng.random_range(0..=3_u32)).min(10);
        let (kind, hearts, total) = match number {
            _ if number <= supers => ("SUPER legend", rng.random_range(11..=15), 12),
            _ if number > 10 - legends => ("legend", rng.random_range(9..=10), total),
            _ => ("card", least_hearts + rng.random_range(0..=3), total),
        };
        let defense = rng.random_range(total / 5..=total / 2);
        let (name, attack) = (format!("\"{player} {number}\""), total - defense);
        text += &format!(
            "{kind} {name} {{\n  hearts: {hearts}\n  attack: {attack}\n  defense: {defense}\n"
        );
        if rng.random_bool(liking) {
            let power = POWERS[rng.random_range(0..POWERS.len())];
            text += &format!(
                "  {}\n",
                power.replace('N', &rng.random_range(1..=4).to_string())
            );
        }
        text += "}\n";
        names.push(name);
    }
    text + &format!("deck \"{player}\" {{ {} }}\n", names.join(", "))
}

fn setting(name: &str, usual: u64) -> u64 {
    let given = env::var(name).ok().and_then(|it| it.parse().ok());
    given.unwrap_or(usual)
}

fn deckpress(folder: &Path, arguments: &str) -> Outcome<Value> {
    let program = env::var("DECKPRESS_PROGRAM");
    let output = Command::new(program.unwrap_or(env!("CARGO_BIN_EXE_deckpress").into()))
        .current_dir(folder)
        .args(arguments.split(' ').chain(["--format", "json"]))
        .output()?;
    match output.status.success() {
        true => Ok(serde_json::from_slice(&output.stdout)?),
        false => Err(format!("deckpress {arguments} failed in {}", folder.display()).into()),
    }
}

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
