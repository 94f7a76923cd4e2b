//! `check --fix`, the fixes in JSON, and like messages.

use crate::project::{Project, check};

#[test]
fn used_files_are_fixed_too_and_keep_their_encoding() {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let card = "\u{feff}card \"É\" {\r\n  hearts = 4 // ♥\r\n  atack: 3\r\n  defense 2\r\n}";
    let project = Project::new()
        .file("a.cards", "use b.cards\n")
        .file("b.cards", wide(card));
    let outcome = project.run(&["check", "a.cards"]).exits(1);
    assert!(outcome.stderr.contains("add --fix"));
    let outcome = project.run(&["check", "--fix", "a.cards"]).exits(0);
    assert!(
        outcome
            .stdout
            .contains("Fixed 3 mistakes in b.cards:\n  line 2: Change = to a colon\n")
    );
    assert_eq!(project.read("a.cards"), b"use \"b.cards\"\n");
    assert_eq!(
        project.read("b.cards"),
        wide("\u{feff}card \"É\" {\r\n  hearts: 4 // ♥\r\n  attack: 3\r\n  defense: 2\r\n}")
    );
}

#[test]
fn json_gives_each_fix_in_bytes() {
    let text = "card \"É\" { haerts: 4, attack: 3, defense: 2 }";
    let start = text.find("haerts").unwrap();
    assert_eq!(
        check(text).json()["diagnostics"][0]["fixes"],
        serde_json::json!([{
            "title": "Change it to “hearts”",
            "certain": true,
            "edits": [{ "file": "a.cards", "start": start, "end": start + 6, "text": "hearts" }],
        }])
    );
}

#[test]
fn like_messages_are_shown_as_one_and_json_keeps_each() {
    let card = |n| format!("card \"P{n}\" {{ hearts: 4, attack: 3, defense: 3, speed: 1 }}\n");
    let cards: String = (0..30).map(card).collect();
    assert_eq!(check(&cards).codes(), ["unknown-field"; 30]);
    let outcome = Project::new()
        .file("a.cards", cards)
        .run(&["check", "a.cards"]);
    assert_eq!(outcome.stderr.matches("has no `speed`").count(), 1);
    assert!(
        outcome
            .stderr
            .contains("The same in 29 more places: lines 2 to 30\n")
    );
}

#[test]
fn other_spellings_work_or_get_a_warning() {
    let game = |spellings: &str| {
        format!("define game es {{ extends: thingamabobers\n spellings {{ {spellings} }} }}\n")
    };
    let card = "superleyenda \"Q\" { hearts: 13, attack: 7, defense: 5\n \
                auto ability \"A\" { when: attacked, effect: heal self by 1 } }";
    let sound = game("SUPER-legend: \"superleyenda\", automatic: \"auto\"") + card;
    assert!(check(&sound).exits(0).codes().is_empty());
    let idle = game("deck: \"mazo\", nonsense: \"x\"") + "use standard";
    assert_eq!(check(&idle).exits(0).codes(), ["unknown-name"; 2]);
}

#[test]
fn the_effects_that_explain_lists_can_be_played() {
    let explained = Project::new().run(&["explain", "bad-effect"]).stdout;
    let (_, list) = explained.split_once("each with an example:\n").unwrap();
    let effects: Vec<&str> = list
        .lines()
        .map_while(|line| line.strip_prefix("- "))
        .collect();
    assert!(effects.len() > 15);
    let card = |effect: &&str| {
        format!(
            "card \"{effect}\" {{ hearts: 4, attack: 3, defense: 3\n ability \"A\" {{ effect: {effect} }} }}\n"
        )
    };
    let report = check(&effects.iter().map(card).collect::<String>()).json();
    for found in report["diagnostics"].as_array().unwrap() {
        assert!(
            !found["message"]
                .as_str()
                .unwrap()
                .contains("is not an effect"),
            "{found}"
        );
    }
}
