//! What the benchmarks of play share: seeded decks, and running the program.

use std::env;
use std::error::Error;
use std::path::Path;
use std::process::Command;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

pub const PLAYERS: [&str; 5] = ["Red", "Blue", "Green", "Gold", "Grey"];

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
pub fn deck(player: &str, rng: &mut ChaCha8Rng) -> String {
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

pub fn setting(name: &str, usual: u64) -> u64 {
    let given = env::var(name).ok().and_then(|it| it.parse().ok());
    given.unwrap_or(usual)
}

pub fn deckpress(folder: &Path, arguments: &str) -> Outcome<Value> {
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
