//! How fast and how strong the bots are, and whether their verdicts hold.
//!
//! Name the parts to run, or none for all: `cargo bench --bench games -- speed night`.
//! `GAMES` sets the games of each comparison, and `DECKPRESS_PROGRAM` the program to run.
#![allow(clippy::disallowed_methods, clippy::print_stdout)]

mod evening;

use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use evening::{Outcome, PLAYERS, deck, deckpress, setting};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

/// Each part says whether it met its targets.
type Part = fn(&Path) -> Outcome<bool>;

const PARTS: [(&str, Part); 4] = [
    ("speed", speed),
    ("strength", strength),
    ("verdicts", verdicts),
    ("night", night),
];
/// Each sample, with the decks that play themselves. With no deck, all its cards are one pile.
const SAMPLES: [(&str, Option<&str>); 4] = [
    ("thingamabobers", Some("Kitchen Chaos")),
    ("thingamabobers", Some("House Pests")),
    ("battlemarch", Some("Crimson Host")),
    ("customizable", None),
];

fn sample(name: &str) -> String {
    format!(
        "use \"{}/cards/{name}.cards\"\n",
        env!("CARGO_MANIFEST_DIR").replace('\\', "/")
    )
}

/// Random legal decks, with powers.
fn random_decks(seed: u64, count: usize) -> String {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let with_powers = |player: &&str| {
        let mut decks = std::iter::repeat_with(|| deck(player, rng));
        decks.find(|deck| deck.contains("effect:"))
    };
    PLAYERS.iter().take(count).filter_map(with_powers).collect()
}

/// The first pairing of `simulate` on a file with this text.
fn simulate(folder: &Path, text: &str, flags: &str) -> Outcome<Value> {
    fs::write(folder.join("a.cards"), text)?;
    Ok(deckpress(folder, &format!("simulate a.cards {flags}"))?["pairings"][0].take())
}

fn wins(pairing: &Value) -> [f64; 2] {
    [0, 1].map(|player| pairing["wins"][player].as_f64().unwrap_or(0.0))
}

/// Games a second on one core, between the two sample decks, reading the cards included.
fn speed(folder: &Path) -> Outcome<bool> {
    let mut holds = true;
    for (bot, games, target) in [
        ("greedy", 50_000, 10_000),
        ("planner", 1_500, 300),
        ("search", 30, 0),
    ] {
        let (start, flags) = (
            Instant::now(),
            format!("--bot {bot} --games {games} --threads 1 --study 0"),
        );
        simulate(folder, &sample("thingamabobers"), &flags)?;
        let speed = f64::from(games) / start.elapsed().as_secs_f64();
        println!("{bot}: {speed:.0} games a second on one core");
        holds &= speed >= f64::from(target);
    }
    Ok(holds)
}

/// The planner's share of the decided games against `search`, when a deck meets itself.
fn strength(folder: &Path) -> Outcome<bool> {
    let (games, mut holds) = (setting("GAMES", 400), true);
    let mut report = |name: &str, [won, lost]: [f64; 2]| {
        let share = 100.0 * won / (won + lost);
        println!(
            "planner against search, {name}: {share:.1}% of {}",
            won + lost
        );
        holds &= share >= 45.0;
    };
    let flags = |games: u64| format!("--bot planner,search --study 0 --games {games}");
    for (name, deck) in SAMPLES {
        let mirror =
            deck.map(|deck| format!("match \"Mirror\" {{ decks: \"{deck}\", \"{deck}\" }}"));
        let pick = if deck.is_some() {
            " --match Mirror"
        } else {
            ""
        };
        let text = sample(name) + &mirror.unwrap_or_default();
        report(
            deck.unwrap_or(name),
            wins(&simulate(folder, &text, &(flags(games) + pick))?),
        );
    }
    let mut all = [0.0; 2];
    for seed in 0..20 {
        let [won, lost] = wins(&simulate(
            folder,
            &random_decks(seed, 1),
            &flags(games / 20),
        )?);
        all = [all[0] + won, all[1] + lost];
    }
    report("20 random decks", all);
    Ok(holds)
}

/// How often a deck that is called stronger loses most of its games between two `search` bots.
fn verdicts(folder: &Path) -> Outcome<bool> {
    let (mut stronger, mut contradicted, mut skill) = (0, 0, 0);
    for seed in 100..150 {
        let decks = random_decks(seed, 2);
        fs::write(folder.join("a.cards"), &decks)?;
        let command = format!("night a.cards --games {}", setting("GAMES", 400));
        let pairing = deckpress(folder, &command)?["matches"][0].take();
        let verdict = pairing["verdict"].as_str().unwrap_or_default();
        skill += u32::from(verdict == "hangs-on-skill");
        if verdict.ends_with("stronger") {
            let leader = usize::from(pairing["win_rates"][1]["value"].as_f64() > Some(0.5));
            let wins = wins(&simulate(
                folder,
                &decks,
                "--bot search --games 20 --seed 99 --study 0",
            )?);
            stronger += 1;
            contradicted += u32::from(wins[leader] < wins[1 - leader]);
        }
    }
    println!(
        "Of 50 pairs, {stronger} have a stronger deck, {contradicted} of which search contradicts. \
         {skill} hang on skill."
    );
    Ok(contradicted <= 2)
}

/// The time of `night` on five decks of ten, on all cores.
fn night(folder: &Path) -> Outcome<bool> {
    let mut holds = true;
    for seed in 0..3 {
        fs::write(folder.join("a.cards"), random_decks(seed, 5))?;
        let start = Instant::now();
        deckpress(folder, "night a.cards")?;
        let seconds = start.elapsed().as_secs_f64();
        println!("night, evening {seed}: {seconds:.1} s");
        holds &= seconds < 20.0;
    }
    Ok(holds)
}

fn main() -> Outcome<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("games");
    fs::create_dir_all(&folder)?;
    let asked = Vec::from_iter(env::args().skip(1).filter(|it| !it.starts_with('-')));
    let mut missed = Vec::new();
    for (name, part) in PARTS {
        if (asked.is_empty() || asked.iter().any(|it| it == name)) && !part(&folder)? {
            missed.push(name);
        }
    }
    match missed.is_empty() {
        true => Ok(()),
        false => Err(format!("a target is missed in: {}", missed.join(", ")).into()),
    }
}
