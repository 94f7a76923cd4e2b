//! A name is found with or without its emoji and accents.

use crate::languages::{assert_says, printed};
use crate::project::{Project, check};

fn cards(names: &[&str]) -> String {
    let card = |name: &&str| format!("card \"{name}\" {{ }}\n");
    "define game g { kind card { } }\n".to_owned() + &String::from_iter(names.iter().map(card))
}

#[test]
fn a_deck_finds_a_card_without_its_emoji_and_accents() {
    for (name, listed) in [
        ("Dragón 🐉", "dragon"),
        ("🔥 Fire 🔥 Fox", "Fire Fox"),
        ("Family 👨‍👩‍👧", "Family"),
        ("Heart ❤️", "Heart ❤"),
        ("Cat", "Cat 🐱"),
        ("Große Fée", "grosse fee"),
    ] {
        let deck = format!("deck \"D\" {{ \"{listed}\" }}");
        assert_eq!(
            check(&(cards(&[name, "Other"]) + &deck)).exits(0).codes(),
            [""; 0]
        );
    }
}

#[test]
fn a_name_that_could_mean_two_cards_or_another_is_an_error() {
    for (names, listed) in [
        (["Dragon 🔥", "Dragon 🌊"], "Dragon"),
        (["Pâte", "Pâté"], "Pate"),
        (["Dragon 🔥", "Other"], "Dragon 🌊"),
        (["🐉", "Other"], "🐱"),
    ] {
        let deck = format!("deck \"D\" {{ \"{listed}\" }}");
        assert_eq!(
            check(&(cards(&names) + &deck)).exits(1).codes(),
            ["unknown-card"]
        );
    }
}

#[test]
fn the_exact_name_wins_and_flags_find_names_too() {
    let text = cards(&["Pâte", "Pate", "Crème 🍮"]) + "deck \"Café ☕\" { \"Pâte\", \"Pate\" }";
    let project = Project::new().file("a.cards", text);
    let found = printed(&project, &["a.cards", "--deck=cafe", "--card=creme"]);
    assert_eq!(found.len(), 3);
    for (card, name) in found.iter().zip(["Pâte", "Pate", "Crème"]) {
        assert_says(card, &[name]);
    }
    let ambiguous = project.run(&["check", "a.cards", "--card=Paté", "--format=json"]);
    assert_eq!(ambiguous.exits(1).codes(), ["unknown-card"]);
}
