//! The page of rules, and blank cards.

use crate::languages::{assert_says, printed};
use crate::pdf::Pdf;
use crate::project::{Project, check};

/// The words on the last page, after checking that the rules take just that one.
fn page(cards: &str, args: &[&str]) -> String {
    let project = Project::new().file("a.cards", cards);
    let build = ["build", "a.cards", "--rules", "--copies=1", "-o", "a.pdf"];
    project.run(&[&build, args].concat()).exits(0);
    let pdf = Pdf::read(&project.read("a.pdf"));
    assert_eq!(pdf.pages.len(), 2);
    Vec::from_iter(pdf.pages[1].rest.text.split_whitespace()).join(" ")
}

#[test]
fn it_starts_with_how_to_play_and_explains_the_cards_that_are_printed() {
    let words = page("use standard", &["--card=Madam Kerfuffle"]);
    let order = [
        "How to play",
        "What is on a card",
        "how much it can take",
        "An example",
        "Words on the cards",
        "The card does nothing",
        "Cards and decks",
    ];
    let places = order.map(|it| words.find(it).unwrap_or_else(|| panic!("{it}: {words}")));
    assert!(places.is_sorted(), "{words}");
    assert!(!words.contains("our ruling") && !words.contains("Heal") && !words.contains('*'));
}

#[test]
fn it_is_in_the_language_of_the_file_and_follows_the_house_rules() {
    let cards = "game battlemarch\nlanguage fr\nuse standard\nhouse rules { army-size: 20 }";
    let words = page(cards, &["--card=Magi 3", "--paper=letter"]);
    assert_says(
        &words,
        &[
            "Comment jouer",
            "un jeu de 52 cartes et en choisit 20",
            "Règles maison",
        ],
    );
}

#[test]
fn a_symbol_in_a_guide_needs_two_braces_as_the_help_says() {
    let cards = r#"define game g { kind card { } guide "Cost" { text: "Pay {E} now." } }
        icon "{E}" { fill: gold, text: "Z" }
        card "A" { }"#;
    assert!(check(cards).exits(1).stdout.contains("double the braces"));
    assert_says(
        &page(&cards.replacen("{E}", "{{E}}", 1), &[]),
        &["Pay", "Z"],
    );
}

#[test]
fn a_guide_has_markup_and_icons() {
    let cards = r#"define game g {
          kind card { cost: number, might: number }
          labels { cost: "What you **pay**." }
          guide "Setup" { text: "Shuffle **your deck**.\nGain 1 :star:." }
          rule "r" on card { require: cost * 2 * 1 < 9 }
        }
        card "A" { cost: 1, might: 2 }"#;
    let words = page(cards, &[]);
    assert_says(
        &words,
        &[
            "Shuffle your deck",
            "What you pay",
            "Might",
            "cost * 2 * 1 < 9",
        ],
    );
    assert!(!words.contains("**") && !words.contains("\\n"), "{words}");
    let shown = Project::new()
        .file("a.cards", cards)
        .run(&["rules", "a.cards"]);
    assert_says(&shown.exits(0).stdout, &["Shuffle your deck. Gain 1"]);
    let codes = check(&cards.replace("{ cost: \"W", "{ cots: \"W"))
        .exits(1)
        .codes();
    assert_eq!(codes, ["unknown-field"]);
}

#[test]
fn a_blank_says_what_goes_where_and_the_limits() {
    let own = "define game g {\n kind plant { cost: whole number, season: one of spring, summer }\n\
        rule \"r\" on plant { require: cost between 0 and 5 } }";
    for (cards, words) in [
        (
            "house rules { max-hearts: 6, max-powers: 1 }",
            ["Card: 1–6", "Powers: 1 at most"],
        ),
        ("game customizable", ["Level: 1% to 100%", "Your own rule"]),
        ("game battlemarch", ["Value: 3 to 20", "Hero of tier"]),
        (own, ["cost (0 to 5)", "season (spring / summer)"]),
    ] {
        let project = Project::new().file("a.cards", cards);
        assert_says(&printed(&project, &["a.cards", "--blank=1"])[0], &words);
        // Where a hint has no room, the blank prints without it.
        assert_eq!(
            printed(&project, &["a.cards", "--blank=1", "--card-size=mini"]).len(),
            1
        );
    }
}

#[test]
fn a_made_up_rule_prints_on_a_customizable_card() {
    let cards = "game customizable\ncard \"Joker\" { level: 5%, text: \"Swap **hands**\" }";
    let project = Project::new().file("a.cards", cards);
    assert_says(&printed(&project, &["a.cards"])[0], &["Swap hands"]);
}

#[test]
fn the_glossary_has_the_keywords_that_the_cards_use() {
    let cards = r#"language es
        define game g { kind card { text: text } }
        keyword "Flying" { name (es): "Vuela", reminder: "Too high.", reminder (es): "Muy alto." }
        keyword "Swift" { reminder: "Never used." }
        card "A" { text: "Flying", text (es): "Vuela" }"#;
    let words = page(cards, &[]);
    let (_, glossary) = words.split_once("Palabras de las cartas").unwrap();
    assert_says(glossary, &["Vuela", "Muy alto."]);
    assert!(!glossary.contains("Swift"));
}
