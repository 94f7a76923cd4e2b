//! Tests of what the page is told from save to save.

use serde_json::Value;

use super::*;
use crate::collection::Request;
use crate::project::{Goal, Job};
use crate::source::MemoryFiles;

const CARDS: &str = r#"card "Ant" { hearts: 4, attack: 3, defense: 3 }
card "Bee" {
  hearts: 5, attack: 3, defense: 3
}
deck "Hive" { 2 x "Bee", "Bee", 2 x "Ant" }
"#;

/// The state after each of these saves of one file.
fn states<const N: usize>(file: &str, saves: [&str; N]) -> [Value; N] {
    let mut before = Snapshot::default();
    saves.map(|text| {
        let job = Job::new(
            Request::new(vec![file.into()]),
            Goal::Cards { bleed: BLEED },
        );
        let run = job.run(
            &MemoryFiles::default().with(file, text),
            &mut Default::default(),
            &(),
        );
        before = Snapshot::new(&run, file.to_owned(), 0, &before);
        serde_json::from_slice(&before.json).unwrap()
    })
}

#[test]
fn an_edit_renames_only_the_picture_of_its_card() {
    let [first, second] = states("a.cards", [CARDS, &CARDS.replace("hearts: 5", "hearts: 6")]);
    assert_eq!(first["cards"][0], second["cards"][0]);
    assert_ne!(first["cards"][1]["front"], second["cards"][1]["front"]);
    assert_eq!(second["cards"][1]["numbers"][0], json!(["hearts", 6.0]));
    assert_eq!(
        second["decks"][0]["cards"][1],
        json!([second["cards"][1]["key"], 3])
    );
}

#[test]
fn the_last_good_cards_stay_while_the_file_is_broken() {
    let broken = CARDS.replace("hearts: 5", "hearts 5");
    let [good, old, empty, mended] = states("a.cards", [CARDS, &broken, "", CARDS]);
    assert_eq!(
        [&good, &old, &empty, &mended].map(|state| state["old"] == true),
        [false, true, true, false]
    );
    assert_eq!(
        (&old["cards"], &empty["cards"]),
        (&good["cards"], &good["cards"])
    );
    assert_eq!(old["problems"][0]["card"], good["cards"][1]["key"]);
    assert_eq!(old["problems"][0]["line"]["number"], 3);
}

#[test]
fn a_card_that_breaks_a_rule_is_drawn_and_its_deck_says_why() {
    let [good, illegal] = states(
        "a.cards",
        [CARDS, &CARDS.replace("hearts: 5", "hearts: 12")],
    );
    assert_eq!(
        (&illegal["old"], &illegal["decks"][0]["legal"]),
        (&json!(false), &json!(false))
    );
    assert_ne!(good["cards"][1]["front"], illegal["cards"][1]["front"]);
    assert_eq!(illegal["decks"][0]["problems"][0]["subject"], "Bee");
}

#[test]
fn a_problem_outside_every_card_belongs_to_none() {
    let [state] = states(
        "a.cards",
        [&CARDS.replace("card \"Bee\"", "print { paper: tiny }\ncard \"Bee\"")],
    );
    assert_eq!(
        (&state["problems"][0]["code"], &state["problems"][0]["card"]),
        (&json!("wrong-type"), &Value::Null)
    );
    assert_eq!(state["cards"].as_array().unwrap().len(), 2);
}

#[test]
fn a_problem_in_a_spreadsheet_belongs_to_the_card_of_its_row() {
    let [state] = states(
        "a.csv",
        ["Hearts,Name,Attack,Defense\n4,Ant,3,3\nmany,Bee,3,3\n4,Cat,3,3\n"],
    );
    assert_eq!(state["problems"][0]["subject"], "Bee");
    assert_eq!(state["problems"][0]["place"], "a.csv, row 3, column A");
}
