//! Games of one's own, and collections of several files.

use std::fs;
use std::path::Path;

use crate::project::{Project, check, repository};

const PEBBLE: &str = "card \"Pebble\" { hearts: 4, attack: 3, defense: 3 }\n";

fn copy_renamed(from: &Path, to: &str, project: &Project) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = format!("{to}/{}", entry.file_name().to_str().unwrap());
        match fs::read_to_string(entry.path()) {
            Ok(text) => project.write(&to, text.replace("thingamabobers", "doodads")),
            Err(_) => copy_renamed(&entry.path(), &to, project),
        }
    }
}

#[test]
fn a_renamed_copy_of_a_built_in_game_checks_and_prints_as_it_does() {
    let project = Project::new();
    copy_renamed(
        repository("templates/thingamabobers").as_ref(),
        "mine",
        &project,
    );
    let cards = "use standard\nlegend \"Short\" { hearts: 3, attack: 3, defense: 3 }";
    project.write("theirs/a.cards", format!("game thingamabobers\n\n{cards}"));
    project.write(
        "ours/a.cards",
        format!("game doodads\nuse \"../mine/game.cards\"\n{cards}"),
    );
    let build = |side: &str| {
        let (file, pdf) = (format!("{side}/a.cards"), format!("{side}/a.pdf"));
        let outcome = project
            .run(&[
                "build", &file, "-o", &pdf, "--force", "--backs", "duplex", "--rules", "--format",
                "json",
            ])
            .exits(0);
        (
            outcome.codes(),
            outcome.json()["cards"].clone(),
            project.read(&pdf),
        )
    };
    let (ours, theirs) = (build("ours"), build("theirs"));
    assert_eq!(ours.0, ["legend-hearts"]);
    assert!(ours == theirs);
}

#[test]
fn a_mistake_in_a_definition_is_reported_once() {
    for (inside, code) in [
        ("kind plant { cost: numbr }", "wrong-type"),
        ("kind plant { like: tree }", "unknown-kind"),
        (
            "kind plant { cost: number }\n kind plant { }",
            "duplicate-name",
        ),
        ("kind plant { cost: number, cost: text }", "duplicate-field"),
        ("kind plant { cost: number }\n size: huge", "wrong-type"),
        (
            "kind plant { cost: number }\n titel: \"T\"",
            "unknown-field",
        ),
        (
            "kind plant { cost: number }\n rule \"r\" on plnt { require: cost > 0 }",
            "unknown-kind",
        ),
        (
            "kind plant { cost: number }\n rule \"r\" on plant { message: \"m\" }",
            "missing-field",
        ),
        (
            "kind plant { cost: number }\n rule \"r\" on plant { require: cost > 0, severity: dire }",
            "wrong-type",
        ),
        (
            "kind plant { cost: number }\n rule \"r\" on plant { require: cost > 0, message: \"{cots}\" }",
            "unknown-name",
        ),
        ("kind plant { cost: number", "syntax"),
        ("extends: chess", "unknown-game"),
        ("extends: garden", "unknown-game"),
    ] {
        let cards = format!(
            "game garden\ndefine game garden {{\n {inside}\n}}\nplant \"Daisy\" {{ cost: 1 }}"
        );
        assert_eq!(check(&cards).codes(), [code], "{inside}");
    }
}

#[test]
fn a_kind_may_be_like_a_later_one_and_may_be_called_part() {
    let cards = "game bots\ndefine game bots {\n kind part { like: robot }\n kind robot { mass: number }\n}\npart \"Arm\" { mass: 2 }";
    let report = check(cards).exits(0).json();
    assert_eq!(
        (
            &report["cards"][0]["kind"],
            &report["cards"][0]["fields"]["mass"]
        ),
        (&"part".into(), &2.into())
    );
}

#[test]
fn a_slip_in_a_field_is_one_mistake() {
    for (fields, code) in [
        ("hearst: 4, attack: 3", "unknown-field"),
        ("hearts: 4 attack 3", "syntax"),
        ("hearts: \"4\", attack: 3", "wrong-type"),
    ] {
        assert_eq!(
            check(&format!("card \"A\" {{ {fields}, defense: 3 }}")).codes(),
            [code],
            "{fields}"
        );
    }
}

#[test]
fn a_file_of_another_game_is_one_mistake() {
    let project = Project::new()
        .file(
            "a.cards",
            format!("game thingamabobers\nuse \"b.cards\"\n{PEBBLE}"),
        )
        .file(
            "b.cards",
            "game battlemarch\nsoldier \"Sam\" { style: magi, value: 3 }",
        );
    let outcome = project
        .run(&["check", "a.cards", "--format", "json"])
        .exits(1);
    assert_eq!(outcome.codes(), ["game-mismatch"]);
    assert_eq!(outcome.json()["diagnostics"][0]["file"], "b.cards");
}

#[test]
fn a_broken_rule_is_waived_for_the_match_of_a_deck_that_holds_the_card() {
    let cards = format!(
        "{PEBBLE}card \"Ref\" {{ hearts: 1, attack: 1, defense: 1\n ability \"Odds\" {{ text: \"t\", breaks: match-deck-sizes }} }}
deck \"A\" {{ 5 x \"Pebble\" }}\ndeck \"B\" {{ 5 x \"Pebble\", \"Ref\" }}\nmatch \"M\" {{ decks: \"A\", \"B\" }}"
    );
    assert_eq!(check(&cards).exits(0).codes(), ["rule-waived"]);
}

#[test]
fn a_missing_picture_makes_its_deck_illegal() {
    let cards = "card \"A\" { hearts: 4, attack: 3, defense: 3, art: \"gone.png\" }\ndeck \"D\" { 5 x \"A\" }";
    assert_eq!(check(cards).json()["decks"][0]["legal"], false);
}
