//! Cards that a `repeat` makes.

use crate::languages::{assert_says, printed};
use crate::project::{Project, check, repository};

fn names(report: &serde_json::Value) -> Vec<&str> {
    let cards = report["cards"].as_array().unwrap().iter();
    cards.map(|card| card["name"].as_str().unwrap()).collect()
}

const GAME: &str = "define game g { kind card { n: optional number, suit: optional one of red, black, text: optional text } }\n";

#[test]
fn the_sample_is_an_ordinary_deck() {
    let sample = repository("cards/playing-cards.cards");
    let outcome = Project::new()
        .run(&["check", &sample, "--format=json"])
        .exits(0);
    assert_eq!(outcome.codes(), [""; 0]);
    let report = outcome.json();
    let names = names(&report);
    assert_eq!(
        (names.len(), names[0], names[51]),
        (52, "Ace of Spades", "King of Clubs")
    );
}

#[test]
fn lists_combine_and_an_if_leaves_some_out() {
    let dominoes =
        "repeat { a: 0 to 2, b: 2 to 1, 0, if: a <= b\n card \"{a}|{b}\" { n: {a + b} } }";
    let report = check(&format!("{GAME}{dominoes}\ndeck \"D\" {{ \"1|2\" }}"))
        .exits(0)
        .json();
    assert_eq!(names(&report), ["0|2", "0|1", "0|0", "1|2", "1|1", "2|2"]);
}

#[test]
fn braces_work_in_names_texts_numbers_effects_and_twins() {
    let cards = r#"repeat {
          size: 2 to 3
          let { word: if size = 2 then "Small" else "Big" }
          card "{word} Imp" {
            name (es): "Diablillo {size}"
            hearts: {size * 2}, attack: {size}, defense: 1, flavor: {word}
            ability "Zap {size}" { effect: deal {size} damage to enemy }
          }
        }"#;
    let project = Project::new().file("a.cards", cards);
    let words = ["Big Imp", "Zap 3", "Deal 3 damage to an enemy.", "6"];
    assert_says(&printed(&project, &["a.cards"])[1], &words);
    assert_says(
        &printed(&project, &["a.cards", "--language=es"])[0],
        &["Diablillo 2"],
    );
    project.run(&["fmt", "a.cards"]).exits(0);
    let tidy = String::from_utf8(project.read("a.cards")).unwrap();
    assert!(
        tidy.contains("\n    hearts: {size * 2}, attack: {size}, defense: 1"),
        "{tidy}"
    );
    assert_says(&printed(&project, &["a.cards"])[1], &words);
}

#[test]
fn each_mistake_is_one_error() {
    for (inside, code) in [
        ("n: 1 to 3, card \"{m}\" { }", "unknown-name"),
        ("n: 1 to 3, card \"{n} {name}\" { }", "unknown-name"),
        ("n: 1 to 3, card \"Same\" { }", "duplicate-name"),
        ("n: 1 to 2.5, card \"{n}\" { }", "wrong-type"),
        ("n: 1 to 3", "missing-field"),
        ("n: 1 to 3, deck \"{n}\" { }", "unknown-kind"),
        ("n: 1 to 999999999999, card \"{n}\" { }", "too-large"),
        (
            "a: 1 to 101, b: 1 to 100, card \"{a} {b}\" { }",
            "too-large",
        ),
    ] {
        let codes = check(&format!("{GAME}repeat {{ {inside} }}"))
            .exits(1)
            .codes();
        assert_eq!(codes, [code], "{inside}");
    }
}

#[test]
fn no_fix_writes_over_braces_and_no_wrong_card_is_skipped() {
    let cards = format!("{GAME}repeat {{ s: red, blakc\n card \"{{s}}\" {{ suit: {{s}} }} }}\n");
    let project = Project::new().file("a.cards", &cards);
    project.run(&["check", "a.cards", "--fix"]).exits(1);
    assert_eq!(project.read("a.cards"), cards.as_bytes());
    project.run(&["build", "a.cards", "--skip-broken"]).exits(1);
}
