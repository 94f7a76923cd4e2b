//! `deckpress play`, from piped input.

use crate::project::{Project, repository};

const CARDS: &str = r#"
card "Jab" { hearts: 8, attack: 5, defense: 2, 
  ability "Shout" { text: "An enemy loses 3 hearts." }
}
card "Secret" { hearts: 8, attack: 4, defense: 3 }
card "Dud" { hearts: 1, attack: 0, defense: 0 }
deck "Mine" { 5 x "Jab" }
deck "Theirs" { "Secret", 4 x "Dud" }
"#;

fn play(flags: &[&str], input: &str) -> String {
    let args = [&["play", "a.cards", "--seed", "1"], flags].concat();
    Project::new()
        .file("a.cards", CARDS)
        .typing(&args, input)
        .exits(0)
        .stdout
}

#[test]
fn each_sample_plays_to_its_end_and_a_seed_repeats_it() {
    for game in ["thingamabobers", "customizable", "battlemarch"] {
        let file = repository(&format!("cards/{game}.cards"));
        let run = || {
            Project::new()
                .typing(&["play", &file, "--seed", "3"], &"1\n".repeat(500))
                .exits(0)
                .stdout
        };
        let told = run();
        assert!(told.ends_with("wins the game!\n"), "{told}");
        assert_eq!(told, run());
    }
}

#[test]
fn a_card_is_hidden_until_it_has_been_in_play() {
    assert!(!play(&[], "").contains("Secret"));
    let told = play(&[], "1\n");
    assert!(told.contains("Secret [B1] enters play") && !told.contains("Dud"));
    assert!(told.ends_with("The game was left unfinished.\n"));
}

#[test]
fn undo_brings_back_the_table_and_nonsense_is_asked_again() {
    let told = play(&[], "undo\n1\n1\n99\nwhat\nundo\n");
    let (before, after) = told.split_once("undone").unwrap();
    assert!(before.contains("nothing to undo") && before.contains("`99` is not a choice"));
    assert!(
        before.contains("Secret [B1]: 6/8 hearts") && after.contains("Secret [B1]: 8/8 hearts")
    );
}

#[test]
fn people_apply_a_power_with_only_a_text_by_hand() {
    let told = play(&["--people", "2"], "1\n1\n2\nB1 hearts -3\n1\n");
    assert!(told.contains("Apply Shout by hand"), "{told}");
    let last = told.rsplit("Turn: ").next().unwrap();
    assert!(
        last.starts_with("Player 2") && last.contains("Secret [B1]: 5/8 hearts"),
        "{told}"
    );
}
