//! A print is stopped only by what it prints, and its help names only what would work.

use serde_json::Value;

use crate::pdf::Pdf;
use crate::project::{Outcome, Project};

const SENTENCE: &str = "The bog troll wades forward and drags one neighbour under the reeds. ";

/// A sheet of a short card, and a card with this many sentences.
fn bog(sentences: usize) -> Project {
    let text = SENTENCE.repeat(sentences);
    let sheet = format!("Name,Text\nEel,Slip past one guard.\nBog Troll,{text}\n");
    Project::new().file("a.csv", sheet)
}

/// Two sound cards, one with each kind of mistake, a legal deck and an illegal one.
fn mixed() -> Project {
    let cards = r#"
        card "Pebble" { hearts: 4, attack: 3, defense: 3 }
        card "Giant" { hearts: 40, attack: 3, defense: 3 }
        card "Typo" { hearts: four, attack: 3, defense: 3 }
        card "Slip" { hearts = 4, attack: 3, defense: 3 }
        card "Ghost" { hearts: 4, attack: 3, defense: 3, art: "none.png" }
        card "Twig" { hearts: 5, attack: 5, defense: 1 }
        deck "Good" { 3 x "Pebble", 2 x "Twig" }
        deck "Haunted" { 3 x "Pebble", 2 x "Ghost" }
        deck "Short" { "Pebble" }
    "#;
    Project::new().file("a.cards", cards)
}

fn run(project: &Project, command: &str) -> Outcome {
    project.run(&Vec::from_iter(command.split(' ')))
}

fn printed(project: &Project) -> usize {
    Pdf::read(&project.read("out/a.pdf")).cards().count()
}

fn all(outcome: &Outcome, key: &str) -> Vec<String> {
    let report = outcome.json();
    let text = |found: &Value| found[key].as_str().unwrap_or_default().to_owned();
    report["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(text)
        .collect()
}

#[test]
fn a_chosen_card_is_stopped_only_by_its_own_mistakes() {
    let project = mixed();
    let built = run(&project, "build a.cards --card Twig --format json").exits(0);
    assert_eq!(printed(&project), 3);
    assert!(all(&built, "severity").iter().all(|it| it == "warning"));
    assert!(built.codes().contains(&"missing-file".to_owned()));
    for name in ["Giant", "Typo", "Slip", "Ghost", "Nobody"] {
        run(&project, &format!("build a.cards --card {name}")).exits(1);
    }
    run(&project, "export a.cards --to svg --card Twig").exits(0);
}

#[test]
fn a_chosen_deck_is_stopped_by_itself_and_its_cards() {
    let project = mixed();
    run(&project, "build a.cards --deck Good").exits(0);
    assert_eq!(printed(&project), 5);
    run(&project, "build a.cards --deck Haunted").exits(1);
    run(&project, "build a.cards --deck Short").exits(1);
    run(&project, "build a.cards --deck Haunted --skip-broken").exits(0);
    assert_eq!(printed(&project), 3);
}

#[test]
fn skip_broken_prints_the_sound_cards_and_names_the_rest() {
    let project = mixed();
    let stopped = run(&project, "build a.cards").exits(1);
    assert!(stopped.stderr.contains("--skip-broken"));
    let built = run(
        &project,
        "build a.cards --skip-broken --copies 1 --format json",
    )
    .exits(0);
    assert_eq!(printed(&project), 2);
    let messages = all(&built, "message").join("\n");
    for name in ["Giant", "Typo", "Slip", "Ghost"] {
        assert!(
            messages.contains(&format!("\"{name}\" is left out")),
            "{messages}"
        );
    }
    run(&project, "build a.cards --skip-broken --force --copies 1").exits(0);
    assert_eq!(printed(&project), 3);
}

#[test]
fn a_print_block_can_skip_but_hides_nothing_from_check() {
    let project = bog(26).file(
        "a.cards",
        "game plain\nuse \"a.csv\"\nprint { skip-broken: yes }",
    );
    run(&project, "build a.cards --copies 1").exits(0);
    assert_eq!(printed(&project), 1);
    run(&project, "build a.cards --skip-broken=no").exits(1);
    run(&project, "check a.cards").exits(1);
    let checked = run(&project, "check a.cards --skip-broken").exits(0);
    assert!(!checked.stdout.contains("No mistakes"));
    run(&project, "check a.cards --card Eel").exits(0);
}

#[test]
fn a_missing_column_stops_every_card_that_needs_it() {
    let project = Project::new().file("a.csv", "Name,Hearts,Attack\nEel,2,1\nNewt,4,3\nToad,3,3\n");
    for flags in ["", " --skip-broken", " --card Newt"] {
        let stopped = run(
            &project,
            &format!("build a.csv --game thingamabobers{flags}"),
        )
        .exits(1);
        assert!(stopped.stderr.contains("has no column for `defense`"));
        assert!(!stopped.stderr.contains("--skip-broken"));
    }
}

#[test]
fn skipping_is_not_offered_where_it_would_not_help() {
    let pebble = "card \"Pebble\" { hearts: 4, attack: 3, defense: 3 }\n";
    for cards in [
        pebble.replace('4', "four"),
        format!("{pebble}layout front {{ text {{ value: nothing }} }}"),
        format!("{pebble}use \"none.cards\""),
    ] {
        let project = Project::new().file("a.cards", cards);
        let stopped = run(&project, "build a.cards").exits(1);
        assert!(!stopped.stderr.contains("--skip-broken"));
        run(&project, "build a.cards --skip-broken").exits(1);
    }
}

#[test]
fn a_larger_card_is_offered_exactly_when_the_text_fits_there() {
    let mut offers = Vec::new();
    for sentences in (18..=42).step_by(4) {
        let project = bog(sentences);
        let help = all(&run(&project, "check a.csv --format json"), "help").join(" ");
        if help.contains("cut about") {
            let fits = run(&project, "check a.csv --card-size tarot").status == 0;
            assert_eq!(
                help.contains("--card-size tarot"),
                fits,
                "{sentences}: {help}"
            );
            assert!(!help.contains("--columns"), "{help}");
            offers.push(fits);
        }
    }
    assert!(
        offers.contains(&true) && offers.contains(&false),
        "{offers:?}"
    );
}

#[test]
fn cutting_as_much_as_the_help_says_makes_the_text_fit() {
    for sentences in [23, 26, 40, 90] {
        let help = all(&run(&bog(sentences), "check a.csv --format json"), "help").join(" ");
        let share = help
            .strip_prefix("cut about ")
            .unwrap()
            .split_once('%')
            .unwrap()
            .0;
        let (text, share) = (SENTENCE.repeat(sentences), share.parse::<usize>().unwrap());
        let kept = &text[..text.len() * (100 - share) / 100];
        let sheet = format!("Name,Text\nEel,Slip past one guard.\nBog Troll,{kept}\n");
        run(&Project::new().file("a.csv", sheet), "check a.csv").exits(0);
    }
}

#[test]
fn a_spreadsheet_is_exported_although_a_text_overflows() {
    let project = bog(60);
    run(&project, "export a.csv --to svg").exits(1);
    run(&project, "export a.csv --to csv").exits(0);
    let sheet = String::from_utf8(project.read("out/a.csv")).unwrap();
    assert_eq!(sheet.matches("reeds").count(), 60);
}

#[test]
fn copies_for_all_leave_out_a_card_that_has_none() {
    let sheet = "Name,Qty,Cost,Text\nEel,2,1,Slip past one guard.\nDraft,0,1,This was cut.\n";
    let project = Project::new().file("a.csv", sheet);
    run(&project, "build a.csv --copies 1").exits(0);
    assert_eq!(printed(&project), 1);
    run(&project, "build a.csv --copies 2 --card Draft").exits(0);
    assert_eq!(printed(&project), 2);
    let exported = run(&project, "export a.csv --to svg --format json").exits(0);
    assert_eq!(exported.json()["outputs"].as_array().unwrap().len(), 2);
}
