//! `deckpress balance`. The decks are tiny, so that their games are short.

use std::fs;

use serde_json::{Value, json};

use crate::project::{Outcome, Project, picture, repository};

const RED: &str = r#"// Red's cards
card "Ox" { hearts: 2, attack: 4, defense: 2, art: "ox.png" }
deck "Red" { 2 x "Ox" }
"#;
const BLUE: &str = r#"use "../rules.cards"
card "Ant" { hearts: 2, attack: 2, defense: 2 } // too weak
deck "Blue" { 2 x "Ant" }
"#;

fn evening(red: &str, blue: &str) -> Project {
    Project::new()
        .file("rules.cards", "house rules { min-deck: 2 }")
        .file("red/red.cards", red)
        .file("red/art/ox.png", picture(700, 0))
        .file("blue/blue.cards", blue)
}

fn run(project: &Project, command: &str) -> Outcome {
    project.run(&Vec::from_iter(command.split(' ')))
}

fn balance(project: &Project, flags: &str) -> Outcome {
    run(
        project,
        &format!("balance red/red.cards blue/blue.cards --games 1500 {flags}"),
    )
}

fn is_fair(ranking: &Value) -> bool {
    let rate = |rank: &Value| rank["win_rate"]["value"].as_f64().unwrap();
    let mut rates = ranking.as_array().unwrap().iter().map(rate);
    rates.all(|it| (0.4..=0.6).contains(&it))
}

fn changes(result: &Value) -> Value {
    let short = |it: &Value| json!([it["card"], it["field"], it["from"], it["to"]]);
    result["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(short)
        .collect()
}

#[test]
fn the_weak_deck_is_helped_in_a_folder_that_works_as_it_is() {
    let project = evening(RED, BLUE);
    let result = balance(&project, "-o fair --format json").exits(0).json();
    assert!(
        !is_fair(&result["before"]) && is_fair(&result["after"]),
        "{result}"
    );
    let [change] = &result["changes"].as_array().unwrap()[..] else {
        panic!("one change is enough: {result}");
    };
    let (field, to) = (change["field"].as_str().unwrap(), &change["to"]);
    assert!(change["card"] == "Ant" && change["from"] == 2 && to.as_i64() > Some(2));
    assert!(result["games"].as_u64().unwrap() <= 1500);
    assert_eq!(project.read("blue/blue.cards"), BLUE.as_bytes());

    for original in ["red", "blue"] {
        fs::remove_dir_all(project.path(original)).unwrap();
    }
    fs::remove_file(project.path("rules.cards")).unwrap();
    let expected = BLUE
        .replace(&format!("{field}: 2"), &format!("{field}: {to}"))
        .replace("../", "shared/");
    assert_eq!(project.read("fair/blue.cards"), expected.as_bytes());
    assert_eq!(project.read("fair/red.cards"), RED.as_bytes());
    run(&project, "check --match fair/red.cards fair/blue.cards").exits(0);
}

#[test]
fn a_kept_card_stays_and_the_strong_deck_is_cut_instead() {
    let result = balance(&evening(RED, BLUE), "-o fair --keep ant --format json");
    let result = result.exits(0).json();
    assert!(is_fair(&result["after"]), "{result}");
    assert!(
        changes(&result)
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it[0] == "Ox")
    );
}

#[test]
fn it_says_what_is_in_the_way() {
    let said = balance(&evening(RED, BLUE), "-o fair --keep Ant --keep Ox")
        .exits(0)
        .stdout;
    assert!(said.starts_with("These decks are not fair"), "{said}");
    assert!(
        said.contains("You asked to keep \"Ox\" and \"Ant\"."),
        "{said}"
    );
}

#[test]
fn fair_decks_get_no_changes_and_a_broken_deck_stops_nobody() {
    let project = evening(RED, &BLUE.replace("attack: 2", "attack: 4"));
    project.write("green.cards", "deck \"Green\" { 2 x \"Nobody\" }");
    let result = balance(&project, "green.cards -o fair --format json").exits(0);
    assert_eq!(result.codes(), ["unknown-card"]);
    let result = result.json();
    assert_eq!(
        (changes(&result), &result["fair"]),
        (json!([]), &json!(true))
    );
    assert_eq!(result["before"], result["after"]);
}

#[test]
fn copies_beside_the_originals_hide_no_picture_and_can_be_made_again() {
    let project = evening(RED, &BLUE.replace("attack: 2", "attack: 4"));
    for _ in 0..2 {
        balance(&project, "-o red/fair").exits(0);
        run(&project, "check --match red/red.cards blue/blue.cards").exits(0);
    }
    assert!(!project.path("red/fair/fair").exists());
}

#[test]
fn bad_requests_are_refused_before_anything_is_written() {
    let project = evening(RED, BLUE);
    let refusal = |outcome: Outcome| outcome.exits(1).stderr;
    assert!(refusal(balance(&project, "-o fair --keep Oxx")).contains("did you mean \"Ox\"?"));
    assert!(refusal(balance(&project, "-o blue/../red")).contains("would replace the original"));
    assert!(
        refusal(run(&project, "balance blue/blue.cards -o fair")).contains("nothing to balance")
    );
    for (sample, reason) in [
        ("customizable", "one pile"),
        ("playing-cards", "does not know"),
    ] {
        let sample = repository(&format!("cards/{sample}.cards"));
        assert!(refusal(project.run(&["balance", &sample, "-o", "fair"])).contains(reason));
    }
    assert!(!project.path("fair").exists() && !project.path("red/blue.cards").exists());
}

#[test]
fn the_next_command_plays_the_same_decks_in_the_same_mode() {
    let flags = "--deck=Red --deck=Blue --mode=double";
    let outcome = balance(&evening(RED, BLUE), &format!("-o fair {flags}")).exits(0);
    let last = outcome.stdout.lines().last().unwrap();
    assert!(
        last.starts_with("  deckpress night fair") && last.ends_with(flags),
        "{last}"
    );
}
