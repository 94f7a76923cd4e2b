//! The examples in the manual do what they say.

use std::fs;

use crate::project::{Project, picture, repository};

/// The files that the examples name.
pub fn folder() -> Project {
    let sheet = "Name,Hearts,Attack,Defense,Flavor";
    let card = "card \"Café\" { hearts: 4, attack: 3, defense: 3 }";
    Project::new()
        .file("large.png", picture(700, 0))
        .file(
            "sign.svg",
            r#"<svg viewBox="0 0 40 30"><text y="20">火</text></svg>"#,
        )
        .file("tiny.png", picture(20, 0))
        .file("damaged.png", &picture(700, 0)[..100])
        .file(
            "two-decks.cards",
            format!("{card}\ndeck \"A\" {{ 5 x \"Café\" }}\ndeck \"B\" {{ 5 x \"Café\" }}"),
        )
        .file("mine.ttf", notosans::REGULAR_TTF)
        .file("saved-as-utf8.cards", card)
        .file(
            "saved-as-ansi.cards",
            encoding_rs::WINDOWS_1252.encode(card).0,
        )
        .file("cards.csv", format!("{sheet}\nPebble,4,3,3,Smooth.\n"))
        .file(
            "failed-formula.csv",
            format!("{sheet}\nPebble,4,3,3,#REF!\n"),
        )
        .file(
            "nameless-row.csv",
            format!("{sheet}\nPebble,4,3,3,Smooth.\n,4,3,3,Rough.\n"),
        )
        .file(
            "stock.csv",
            format!("{sheet},Egg count\nPebble,4,3,3,Smooth.,2\n"),
        )
        .file(
            "extra-column.csv",
            format!("{sheet},Mood\nPebble,4,3,3,Smooth.,calm\n"),
        )
}

#[test]
fn every_rule_of_the_built_in_games_is_explained() {
    let project = Project::new();
    let explained = project.run(&["explain"]).stdout;
    let mut rules = 0;
    for game in ["thingamabobers", "customizable", "battlemarch"] {
        for after_bracket in project
            .run(&["rules", "--game", game])
            .exits(0)
            .stdout
            .split('[')
            .skip(1)
        {
            let code = after_bracket.split_once(']').unwrap().0;
            assert!(explained.lines().any(|line| line == code), "{code}");
            rules += 1;
        }
    }
    assert_eq!(rules, 15 + 1 + 6);
}

#[test]
fn whole_card_files_in_the_manual_have_no_errors() {
    let pages = fs::read_dir(repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    // The tutorial's files build on each other, and have a test of their own.
    let pages = pages.filter(|page| {
        page.extension().is_some_and(|ending| ending == "md") && !page.ends_with("tutorial.md")
    });
    let (project, mut examples) = (folder(), 0);
    for page in pages.chain([repository("README.md").into()]) {
        for fenced in fs::read_to_string(&page)
            .unwrap()
            .split("```cards\n")
            .skip(1)
        {
            project.write("example.cards", fenced.split_once("```").unwrap().0);
            let outcome = project.run(&["check", "example.cards"]);
            assert_eq!(outcome.status, 0, "{page:?}: {}", outcome.stderr);
            examples += 1;
        }
    }
    assert!(examples > 5);
}
