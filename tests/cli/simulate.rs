//! `deckpress simulate`.

use serde_json::{Value, json};

use crate::project::{Outcome, Project, picture, repository};

const CARDS: &str = r#"
card "Jab" { hearts: 3, attack: 5, defense: 2 }
card "<b>Hum" { hearts: 5, attack: 4, defense: 3
  ability "Tune" { text: "Everyone hums." }
  ability "Luck" { chance: 1 in 2, effect: deal a die roll damage to enemy }
}
deck "A" { 3 x "Jab", 2 x "<b>Hum" }
deck "B" { 5 x "Jab" }
deck "C" { "Jab", 4 x "<b>Hum" }
"#;

fn simulate(project: &Project, flags: &str) -> Outcome {
    let flags = flags.split(' ').filter(|flag| !flag.is_empty());
    project.run(
        &["simulate", "a.cards", "--games", "40", "--study", "12"]
            .into_iter()
            .chain(flags)
            .collect::<Vec<&str>>(),
    )
}

fn project(more: &str) -> Project {
    Project::new().file("a.cards", format!("{CARDS}{more}"))
}

fn decks(outcome: Outcome) -> Value {
    outcome.exits(0).json()["pairings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pairing| pairing["decks"].clone())
        .collect()
}

fn events(project: &Project) -> Vec<Value> {
    let log = String::from_utf8(project.read("log.jsonl")).unwrap();
    log.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn plays_the_named_decks_else_the_first_match_else_every_pair() {
    assert_eq!(
        decks(simulate(&project(""), "--format json")),
        json!([["A", "B"], ["A", "C"], ["B", "C"]])
    );
    let project = project(r#"match "M" { mode: double, decks: "C", "B", "A" }"#);
    assert_eq!(
        decks(simulate(&project, "--format json")),
        json!([["C", "B", "A"]])
    );
    assert_eq!(
        decks(simulate(&project, "--format json --deck b")),
        json!([["B", "B"]])
    );
    assert!(
        simulate(&project, "--deck D")
            .exits(1)
            .stderr
            .contains("unknown-deck")
    );
    simulate(&project, "--bot random --bot greedy").exits(2);
}

#[test]
fn the_log_agrees_with_the_figures_on_any_number_of_threads() {
    let project = project("");
    let run = |flags: &str| {
        let outcome = simulate(
            &project,
            &format!("--deck A --deck B --format json --log log.jsonl {flags}"),
        )
        .exits(0);
        (outcome.json(), events(&project))
    };
    let (figures, events) = run("--threads 1");
    assert_eq!(run("--threads 3"), (figures.clone(), events.clone()));
    assert_ne!(run("--seed 1").1, events);

    let won = |player: u64| {
        events
            .iter()
            .filter(|event| **event == json!({"event": "end", "result": "win", "winner": player}))
            .count()
    };
    assert_eq!(figures["pairings"][0]["wins"], json!([won(0), won(1)]));
    assert_eq!(
        figures["pairings"][0]["unsimulated"],
        json!(["<b>Hum: Tune"])
    );
    let openers: Vec<&Value> = events
        .windows(4)
        .filter(|four| four[0]["event"] == "start")
        .map(|four| &four[3]["player"])
        .collect();
    assert_eq!(json!(openers), json!([0, 1].repeat(20)));
}

#[test]
fn an_illegal_deck_is_refused_unless_forced_and_spoils_no_other() {
    let project = project(r#"deck "Small" { 2 x "Jab" }  deck "Large" { 6 x "Jab" }"#);
    assert!(
        simulate(&project, "--deck Small")
            .exits(1)
            .stderr
            .contains("deck-size")
    );
    assert!(
        simulate(&project, "--deck A --deck Large")
            .exits(1)
            .stderr
            .contains("match-deck-sizes")
    );
    simulate(&project, "--deck Small --force").exits(0);
    assert_eq!(simulate(&project, "--deck A --deck B").exits(0).stderr, "");
}

#[test]
fn the_report_is_one_file_in_which_names_stay_text() {
    let project = project("");
    simulate(&project, "--deck A --deck B --report out/report.html").exits(0);
    let page = String::from_utf8(project.read("out/report.html")).unwrap();
    assert_eq!(page.matches("<img src=\"data:image/").count(), 2);
    assert!(page.contains("&lt;b&gt;Hum") && !page.contains("<b>Hum") && !page.contains("://"));
    simulate(&project, "--report a.cards").exits(1);
    assert_eq!(project.read("a.cards"), CARDS.as_bytes());
}

#[test]
fn the_shared_pile_holds_every_printed_copy() {
    let cards = "game customizable\nprint { copies: 2 }\ncard \"A\" { level: 5 }\ncard \"B\" { level: 12.5% }";
    let project = Project::new().file("a.cards", cards);
    simulate(&project, "--log log.jsonl").exits(0);
    assert_eq!(
        events(&project)[0],
        json!({"event": "start", "pile": [5, 5, 12.5, 12.5]})
    );
}

#[test]
fn settings_far_from_the_usual_end_in_a_game_or_a_message() {
    for (game, house, status) in [
        ("customizable", "hand-size: 0", 1),
        ("customizable", "start-hp: -5%", 1),
        (
            "customizable",
            "hand-size: 999999999999, start-hp: 999999999999%, wins-needed: 999999999999",
            0,
        ),
        ("battlemarch", "squad-size: -1", 1),
        (
            "battlemarch",
            "front-slots: 0, back-slots: 0, refresh-size: 0",
            0,
        ),
        (
            "battlemarch",
            "squad-size: 999999999999, back-slots: 999999999999, hero-value: -999999999999999",
            0,
        ),
    ] {
        let sample = std::fs::read_to_string(repository(&format!("cards/{game}.cards"))).unwrap();
        let project =
            Project::new().file("a.cards", format!("{sample}\nhouse rules {{ {house} }}"));
        let outcome = project
            .run(&["simulate", "a.cards", "--games", "2"])
            .exits(status);
        assert_eq!(
            outcome.stderr.contains("unplayable"),
            status == 1,
            "{house}"
        );
    }
}

#[test]
fn a_game_that_extends_another_plays_like_it_and_any_other_says_why_not() {
    let extended = project("game mine\ndefine game mine { extends: thingamabobers }");
    simulate(&extended, "--deck A").exits(0);
    let own = Project::new().file(
        "a.cards",
        "game mine\ndefine game mine { kind bug { legs: number } }\nbug \"Ant\" { legs: 6 }",
    );
    assert!(
        simulate(&own, "")
            .exits(1)
            .stderr
            .contains("does not know how it is played")
    );
}

#[test]
fn a_log_never_replaces_a_picture() {
    let card = "card \"Art\" { hearts: 3, attack: 5, defense: 2, art: \"art.png\" }";
    let project = project(card).file("art.png", picture(700, 0));
    simulate(&project, "--deck A --log art.png").exits(1);
    assert_eq!(project.read("art.png"), picture(700, 0));
}

#[test]
fn the_verdict_tells_of_ties_and_names_the_card_behind_them() {
    let wall = r#"card "Wall" { hearts: 8, attack: 0, defense: 10 }
                  deck "W" { 4 x "Jab", "Wall" }"#;
    let told = simulate(&project(wall), "--deck W --deck B")
        .exits(0)
        .stdout;
    assert!(
        told.lines().next().unwrap().contains("ended in a tie"),
        "{told}"
    );
    assert!(told.contains("Wall keeps games from being won"), "{told}");
}

#[test]
fn a_power_is_called_useless_only_if_the_interval_says_so() {
    let kind = r#"card "Nurse" { hearts: 6, attack: 5, defense: 2, ability "Care" { effect: heal enemy by 3 } }
                  deck "N" { 5 x "Nurse" }"#;
    let outcome = simulate(&project(kind), "--deck N --deck B --format json");
    let useless = outcome.exits(0).json()["pairings"][0]["useless"].take();
    let tried = useless
        .as_array()
        .unwrap()
        .iter()
        .filter(|power| !power["forced"].is_null());
    assert_ne!(tried.clone().count(), 0);
    for power in tried {
        let is_shown = power["forced"]["high"].as_f64().unwrap() < 0.02;
        assert_eq!(power["verdict"] == "never-worth-using", is_shown, "{power}");
    }
}

#[test]
fn several_decks_are_ranked_on_one_screen() {
    let project = project("");
    let json = simulate(&project, "--format json").exits(0).json();
    assert_eq!(json["bot"], "planner");
    let ranking = json["ranking"].as_array().unwrap();
    let decks = Vec::from_iter(ranking.iter().map(|rank| &rank["deck"]));
    assert_eq!(json!(decks), json!(["C", "A", "B"]));
    let rates = ranking
        .iter()
        .map(|rank| rank["win_rate"]["value"].as_f64().unwrap());
    assert!((rates.sum::<f64>() - 1.5).abs() < 0.001);
    let best = &json["strength"][0];
    assert_eq!(best["card"], "<b>Hum");
    assert!(
        best["low"].as_f64() < best["value"].as_f64()
            && best["value"].as_f64() < best["high"].as_f64()
    );
    assert!(!json["pairings"][0]["worth"].as_array().unwrap().is_empty());

    let told = simulate(&project, "").exits(0).stdout;
    assert!(
        told.starts_with("With the planner bot, C is too strong"),
        "{told}"
    );
    assert!(
        told.lines().count() <= 24 && told.lines().all(|line| line.len() <= 80),
        "{told}"
    );
}
