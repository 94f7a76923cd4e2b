//! The examples in the manual and in `explain` do what they say.

use std::fs;

use crate::project::{Project, picture, repository};

/// The files that the examples name.
fn folder() -> Project {
    let sheet = "Name,Hearts,Attack,Defense,Flavor";
    let card = "card \"Café\" { hearts: 4, attack: 3, defense: 3 }";
    Project::new()
        .file("large.png", picture(700, 0))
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
            "extra-column.csv",
            format!("{sheet},Mood\nPebble,4,3,3,Smooth.,calm\n"),
        )
}

fn codes_of(project: &Project, example: &str) -> Vec<String> {
    project.write("example.cards", example);
    let command = example
        .strip_prefix("deckpress ")
        .unwrap_or("check example.cards");
    let words = command.split_whitespace().chain(["--format", "json"]);
    let outcome = project.run(&words.collect::<Vec<_>>());
    // A simulation that can start gives figures, not a list of problems.
    match outcome.json().get("pairings") {
        Some(_) => Vec::new(),
        None => outcome.codes(),
    }
}

#[test]
fn each_wrong_example_gives_its_code_and_each_right_one_none() {
    let project = folder();
    for code in project.run(&["explain"]).exits(0).stdout.lines() {
        let entry = project.run(&["explain", code]).exits(0).stdout;
        let (wrong, right) = entry
            .split_once("Wrong:\n")
            .unwrap()
            .1
            .split_once("Right:\n")
            .unwrap();
        assert_eq!(codes_of(&project, &textwrap::dedent(wrong)), [code]);
        assert_eq!(
            codes_of(&project, &textwrap::dedent(right)),
            [""; 0],
            "{code}"
        );
    }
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
