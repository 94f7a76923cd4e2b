//! Cards in other languages, and one deck in two.

use crate::pdf::Pdf;
use crate::project::{Project, check};

/// The words on the cards that this command prints, with one space between them.
pub fn printed(project: &Project, args: &[&str]) -> Vec<String> {
    let flags = ["--copies=1", "-o", "out.pdf"];
    project.run(&[&["build"], args, &flags].concat()).exits(0);
    let pdf = Pdf::read(&project.read("out.pdf"));
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    pdf.cards().map(|card| words(&card.text)).collect()
}

#[track_caller]
pub fn assert_says(card: &str, texts: &[&str]) {
    for text in texts {
        assert!(card.contains(text), "`{text}` is not in `{card}`");
    }
}

const STATS: &str = "hearts: 4, attack: 3, defense: 3";

fn burning(name: &str) -> String {
    format!("card \"{name}\" {{ {STATS}, ability \"P\" {{ effect: defeat enemy }} }}\n")
}

#[test]
fn a_language_holds_for_its_file_and_its_spreadsheets() {
    let sheet = "Name,Hearts,Attack,Defense,Ability,Ability Effect\nRow,4,3,3,P,defeat enemy\n";
    let main = "language Español\nuse \"a.csv\"\nuse \"de.cards\"\nuse \"en.cards\"\n";
    let project = Project::new()
        .file("main.cards", main.to_owned() + &burning("Own"))
        .file("a.csv", sheet)
        .file("de.cards", burning("German") + "language DE")
        .file("en.cards", burning("English"));
    let (es, de, en) = (
        "Derrota a un enemigo.",
        "Besiege einen Gegner.",
        "Defeat an enemy.",
    );
    let cards = printed(&project, &["main.cards"]);
    assert_eq!(cards.len(), 4);
    for (card, words) in cards.iter().zip([es, de, en, es]) {
        assert_says(card, &[words]);
    }
    for card in printed(&project, &["main.cards", "--language=fr"]) {
        assert_says(&card, &["Élimine un ennemi."]);
    }
}

#[test]
fn twins_change_what_is_printed_and_decks_still_find_their_cards() {
    let cards = format!(
        r#"card "Fox" {{
          name (es): "Zorro", {STATS}, flavor: "Sly." flavor(ES): "Astuto."
          ability "Bite" {{ name (es): "Mordisco", text: "Chomp.", text (Spanish): "Ñam." }}
        }}
        deck "Five" {{ 5 x "Fox" }}"#
    );
    let project = Project::new().file("a.cards", &cards);
    let english = printed(&project, &["a.cards"]);
    assert_says(&english[0], &["Fox", "Sly.", "Bite", "Chomp."]);
    let spanish = printed(&project, &["a.cards", "--deck=Five", "--language=es-MX"]);
    assert_eq!(spanish.len(), 5);
    assert_says(&spanish[0], &["Zorro", "Astuto.", "Mordisco", "Ñam."]);
    project.write("a.cards", cards + "\nprint { language: es }");
    assert_eq!(printed(&project, &["a.cards", "--card=Fox"]), spanish[..1]);
    assert_eq!(printed(&project, &["a.cards", "--language=en"]), english);
}

#[test]
fn a_column_can_translate_another() {
    let project = Project::new()
        .file("a.csv", "Name,Name (es),Cost,Text,Text (es)\nFox,Zorro,2,Draw a card.,Roba una carta.\nOwl,Búho,3,Look around.,\n")
        .file("b.csv", "Name (en),Name [de],Size,Size (pt)\nFox,Fuchs,2,24\nOwl,Eule,3,36\n");
    let english = printed(&project, &["a.csv"]);
    assert!(english[0].contains("Draw a card.") && !english[0].contains("Roba"));
    let spanish = printed(&project, &["a.csv", "--language=es"]);
    assert_says(&spanish[0], &["Zorro", "Roba una carta."]);
    assert_says(&spanish[1], &["Búho", "Look around."]);
    let notes = project.run(&["check", "a.csv", "--language=es", "--format=json"]);
    assert_eq!(notes.exits(0).codes(), ["missing-field"]);
    assert_says(
        &printed(&project, &["b.csv", "--language=de"])[0],
        &["Fuchs", "24"],
    );
}

#[test]
fn a_users_own_field_wins_over_a_twin() {
    let cards = "define game g { kind card { text: text, text-es: text }\n kind language { } }\n\
        use \"a.csv\"\nlanguage \"Latin\" { }";
    let project = Project::new()
        .file("a.cards", cards)
        .file("a.csv", "Name,Text,Text (es)\nFox,Hello,Hola\n");
    let cards = printed(&project, &["a.cards"]);
    assert_says(&cards[0], &["Hello", "Hola"]);
    assert_says(&cards[1], &["Latin"]);
}

#[test]
fn a_translated_card_keeps_its_look() {
    let cards = r#"define game g { kind card { type: text } }
        layout front {
          text { value: "{name} {type} {roll(name, 1000)} {pick(type, 1, 2, 3, 4, 5, 6, 7)}" }
          text { at: 5mm, 40mm  if: type = "Beast" and name = "Fox"  value: "wild" }
        }
        card "Fox" { name (fr): "Renard", type: "Beast", type (fr): "Bête" }"#;
    let project = Project::new().file("a.cards", cards);
    let english = printed(&project, &["a.cards"]).remove(0);
    assert_says(&english, &["wild"]);
    let french = english.replace("Fox Beast", "Renard Bête");
    assert_eq!(printed(&project, &["a.cards", "--language=fr"]), [french]);
}

#[test]
fn a_user_adds_a_language_and_words_for_their_own_game() {
    let cards = r#"language it
        define game g {
          title: "Garden", title (it): "Giardino"
          kind plant { cost: whole number }
          power trick { text: optional text, effect: effect }
        }
        layout front { column {
          text { value: "{game-title} {translate(kind)} {language}" }
          text { value: translate("Costs {cost}") }
          text { value: "Sun"  value (it): "Sole" }
          repeat { each: powers, text { value: text } }
        } }
        translation it {
          phrase "plant" { text: "pianta" }
          phrase "Costs {cost}" { text: "Costa {cost + 0}" }
          wording { defeat: "sconfiggi {who}", an-enemy: "un nemico" }
        }
        plant "Rosa" { cost: 2, trick "T" { effect: defeat enemy } }"#;
    assert_eq!(check(cards).exits(0).codes(), ["missing-field"]);
    let project = Project::new().file("a.cards", cards);
    let italian = "Giardino pianta it Costa 2 Sole Sconfiggi un nemico.";
    assert_eq!(printed(&project, &["a.cards"]), [italian]);
    let english = "Garden plant en Costs 2 Sun Defeat an enemy.";
    assert_eq!(printed(&project, &["a.cards", "--language=en"]), [english]);
}

#[test]
fn each_mistake_about_a_language_is_one_error() {
    let twin = |line: &str| format!("card \"B\" {{ {STATS}\n{line} }}");
    for (text, code) in [
        ("language klingon".to_owned(), "unknown-name"),
        ("language".to_owned(), "syntax"),
        ("language: es".to_owned(), "syntax"),
        ("language es\nlanguage de".to_owned(), "duplicate-field"),
        ("print { language: xx }".to_owned(), "unknown-name"),
        (
            "translation es { wording { dael: \"x\" } }".to_owned(),
            "unknown-name",
        ),
        (
            "translation es { wording { deal: \"{whom}\" } }".to_owned(),
            "unknown-name",
        ),
        (
            "translation es { wording { deal: \"{who\" } }".to_owned(),
            "syntax",
        ),
        (
            "translation es { phrase \"a\" { } }".to_owned(),
            "missing-field",
        ),
        (twin("hearts (es): 5"), "wrong-type"),
        (twin("flavr (es): \"a\""), "unknown-field"),
        (
            twin("name (es): \"a\", name (Spanish): \"b\""),
            "duplicate-field",
        ),
    ] {
        let codes = check(&format!("{text}\n{}", burning("A"))).exits(1).codes();
        assert_eq!(codes, [code], "{text}");
    }
    let project = Project::new().file("a.cards", burning("A"));
    let outcome = project.run(&["check", "a.cards", "--language=it", "--format=json"]);
    assert_eq!(outcome.exits(1).codes(), ["unknown-name"]);
}

/// Read as the user's own, a phrase that names something unknown is an error.
fn prints_whole(game: &str) {
    for code in ["es", "de", "fr"] {
        let cards = format!(
            "game {game}\nlanguage {code}\nuse standard\nuse \"<built in>/languages/{code}.cards\"\nprint {{ blank: 1, rules: yes, backs: duplex }}"
        );
        assert_eq!(check(&cards).exits(0).codes(), [""; 0], "{code}");
    }
}

#[test]
fn thingamabobers_prints_in_every_language() {
    prints_whole("thingamabobers");
    let project = Project::new().file("a.cards", "language de\nuse standard");
    let cards = printed(
        &project,
        &["a.cards", "--card=The Big Kablooey", "--blank=1"],
    );
    let words = [
        "Der große Kawumm",
        "SUPER-LEGENDE",
        "OPFER",
        "Zahle 4 Herzen: Füge allen Gegnern 6 Schaden zu.",
    ];
    assert_says(&cards[0], &words);
    assert_says(&cards[1], &["Male hier", "Karte: 1–8"]);
}

#[test]
fn the_customizable_rules_game_prints_in_every_language() {
    prints_whole("customizable");
}

#[test]
fn battlemarch_prints_in_every_language() {
    prints_whole("battlemarch");
}
