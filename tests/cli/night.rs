//! `night`, and the other commands that read several players' files.

use serde_json::{Value, json};

use crate::pdf::{Pdf, close};
use crate::project::{Outcome, Project, repository};

const QUICK: [&str; 4] = ["--games", "4", "--bot", "greedy"];
const FIVE: [&str; 5] = [
    "red.cards",
    "blue.csv",
    "green.zip",
    "pink.cards",
    "teal.cards",
];

fn deck(name: &str, attack: u32, size: u32) -> String {
    let card = format!("card \"Dragon\" {{ hearts: 3, attack: {attack}, defense: 1 }}");
    format!("{card}\ndeck \"{name}\" {{ {size} x \"Dragon\" }}\n")
}

/// Each has a Dragon. Red's defeats any other with one hit, and the others need two or three.
fn players() -> Project {
    let project = Project::new()
        .file("red.cards", deck("Mine", 9, 5))
        .file(
            "blue.csv",
            "Name,Hearts,Attack,Defense,Copies,Deck\nDragon,3,2,1,5,Mine\n",
        )
        .file("green/main.cards", deck("Forest", 2, 5))
        .file(
            "pink.cards",
            deck(
                "A deck with a name that is far too long for any table",
                2,
                5,
            ),
        )
        .file("teal.cards", deck("Sea", 2, 5));
    project
        .run(&["pack", "green/main.cards", "-o", "green.zip"])
        .exits(0);
    project
}

fn night(project: &Project, files: &[&str], flags: &[&str]) -> Outcome {
    project.run(&[&["night"], files, &QUICK, flags].concat())
}

fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|it| &it[key]).collect()
}

#[test]
fn five_decks_fit_one_screen_which_ends_with_the_next_command() {
    let outcome = night(&players(), &FIVE, &[]).exits(0);
    let lines = Vec::from_iter(outcome.stdout.lines());
    let rows = lines
        .iter()
        .map(|it| it.chars().count().div_ceil(80).max(1));
    assert!(
        rows.sum::<usize>() <= 24 && outcome.stderr.is_empty(),
        "{}",
        outcome.stdout
    );
    let (command, rest) = lines.split_last().unwrap();
    assert!(
        rest.iter().all(|it| it.chars().count() <= 80),
        "{}",
        outcome.stdout
    );
    assert_eq!(
        *command,
        format!("  deckpress balance {} -o fair", FIVE.join(" "))
    );
    let first = lines.iter().find(|it| it.contains(" yes ")).unwrap();
    let words = Vec::from_iter(first.split_whitespace().take(6));
    assert_eq!(words, ["Red", "Red's", "Mine", "5", "yes", "100%"]);
    assert!(lines.contains(&"All 5 decks can meet."));
}

#[test]
fn those_who_cannot_play_are_named_and_the_others_are_ranked() {
    let project = players()
        .file("pink.cards", deck("Few", 2, 3))
        .file("teal.cards", deck("Big", 2, 6));
    let files = [
        "red.cards",
        "blue.csv",
        "pink.cards",
        "teal.cards",
        "lost.cards",
    ];
    let all = night(&project, &files, &["--format", "json"])
        .exits(1)
        .json();
    assert_eq!(
        column(&all["players"], "name"),
        ["Red", "Blue", "Pink", "Teal", "Lost"]
    );
    assert_eq!(
        column(&all["players"], "legal"),
        [true, true, false, true, false]
    );
    assert_eq!(
        column(&all["ranking"], "deck"),
        ["Red's Mine", "Blue's Mine"]
    );
    assert_eq!(column(&all["strength"], "card"), ["Dragon", "Dragon"]);
    assert_eq!(
        all["apart"],
        json!([["Red's Mine", "Big"], ["Blue's Mine", "Big"]])
    );
    assert_eq!((&all["ok"], &all["bot"]), (&json!(false), &json!("greedy")));
    let checked = project
        .run(&["check", "red.cards", "--format", "json"])
        .json();
    assert!(
        checked
            .as_object()
            .unwrap()
            .keys()
            .all(|key| all.get(key).is_some())
    );

    let text = night(&project, &files, &[])
        .exits(1)
        .stdout
        .replace('\n', " ");
    for wanted in [
        "Only decks of one size can meet: Red's Mine and Blue's Mine (5 cards); Big (6 cards, so no opponent).",
        "Pink (pink.cards, line 2): the deck \"Few\" has 3 cards",
        "Lost (lost.cards): cannot find the file",
    ] {
        assert!(text.contains(wanted), "{text}");
    }
}

#[test]
fn check_and_simulate_look_a_name_up_among_its_owners_files() {
    let project = players()
        .file(
            "blue.cards",
            "use \"pets.csv\"\ndeck \"Mine\" { 5 x \"Dragon\" }",
        )
        .file("pets.csv", "Name,Hearts,Attack,Defense\nDragon,3,2,1\n");
    project
        .run(&["check", "--match", "red.cards", "blue.cards"])
        .exits(0);
    let simulate = [
        "simulate",
        "red.cards",
        "blue.cards",
        "--study",
        "0",
        "--format",
        "json",
    ];
    for more in [
        &["lost.cards"][..],
        &["--deck", "Red's Mine", "--deck", "Blue's Mine"],
    ] {
        let all = project
            .run(&[&simulate[..], &QUICK, more].concat())
            .exits(0)
            .json();
        assert_eq!(
            all["pairings"][0]["decks"],
            json!(["Red's Mine", "Blue's Mine"])
        );
        assert_eq!(all["pairings"][0]["wins"], json!([4, 0]));
    }
}

#[test]
fn the_pdf_has_marked_decks_and_the_sheets_for_the_table() {
    let lost = deck("Sea", 2, 5).replace("hearts", "art: \"lost.png\", hearts");
    let project = players()
        .file("teal.cards", lost)
        .file("pink.cards", deck("Few", 2, 3));
    let flags = ["-o", "n.pdf", "--paper", "letter", "--report", "n.html"];
    night(&project, &FIVE, &flags).exits(1);
    assert!(
        String::from_utf8(project.read("n.html"))
            .unwrap()
            .contains("Forest")
    );
    let pdf = Pdf::read(&project.read("n.pdf"));
    assert!(
        pdf.pages
            .iter()
            .all(|it| close(&[it.size.0, it.size.1], &[215.9, 279.4]))
    );
    let marks = pdf
        .cards()
        .map(|it| it.text.split_whitespace().last().unwrap());
    let owners = ["Red", "Blue", "Green", "Teal"].map(|it| [it; 5]);
    assert_eq!(Vec::from_iter(marks), owners.concat());
    let sheets = Vec::from_iter(pdf.pages[3..].iter().map(|it| &it.rest.text));
    let [rules, scores, lists, counters] = sheets[..] else {
        panic!("{sheets:?}");
    };
    assert!(rules.contains("How to play") && counters.starts_with("Counters"));
    // Four decks take three rounds, and each stands once in the table and once in each round.
    assert!(scores.contains("Round 3") && !scores.contains("Round 4"));
    assert_eq!(scores.matches("Forest").count(), 4);
    assert_eq!(lists.matches("5 × Dragon").count(), 4, "{lists}");
}

#[test]
fn each_player_may_bring_a_copy_of_a_game_that_only_people_can_play() {
    let cards = |look: &str| {
        format!(
            "define game pets {{ kind card {{ size: number }} }}\nhouse rules {{ note: \"Be kind\" }}
             layout front {{ text {{ at: 5mm, 5mm  size: 50mm, 9mm  value: \"{look} {{name}}\" }} }}
             card \"Cat\" {{ size: 1 }}\ndeck \"Mine\" {{ 2 x \"Cat\" }}"
        )
    };
    let project = Project::new()
        .file("red.cards", cards("Big"))
        .file("blue.cards", cards("Small"));
    let flags = ["-o", "n.pdf", "--format", "json"];
    let all = night(&project, &["red.cards", "blue.cards"], &flags)
        .exits(0)
        .json();
    assert_eq!(
        (&all["ranking"], &all["diagnostics"]),
        (&json!([]), &json!([]))
    );
    let pdf = Pdf::read(&project.read("n.pdf"));
    assert_eq!(pdf.first_words(), ["Big", "Big", "Small", "Small"]);
}

#[test]
fn the_other_games_are_played_and_printed() {
    for (game, cards) in [("battlemarch", 60), ("customizable", 27)] {
        let file = repository(&format!("cards/{game}.cards"));
        let flags = [
            "--games", "1", "--bot", "random", "-o", "n.pdf", "--format", "json",
        ];
        let all = Project::new()
            .run(&[&["night", &file][..], &flags].concat())
            .exits(0)
            .json();
        assert_eq!(all["outputs"][0]["cards"], cards);
        assert!(all["strength"][0]["value"].is_number(), "{game}");
    }
}

#[test]
fn a_flag_for_the_pdf_is_refused_without_one() {
    let outcome = night(&Project::new(), &["a.cards"], &["--paper", "letter"]).exits(2);
    assert!(outcome.stderr.contains("add -o"));
}

#[test]
fn the_command_that_shows_all_problems_reads_the_file_in_the_same_way() {
    let project = players().file("teal.cards", "card \"A\" { }\ncard \"B\" { }\n");
    let outcome = night(
        &project,
        &["red.cards", "teal.cards"],
        &["--no-house-rules"],
    )
    .exits(1);
    let command = "deckpress check teal.cards --no-house-rules\n";
    assert!(outcome.stdout.contains(command), "{}", outcome.stdout);
}

#[test]
fn the_pdf_and_the_report_cannot_be_two_spellings_of_one_file() {
    let flags = ["-o", "n.pdf", "--report", "./n.pdf"];
    let outcome = night(&Project::new(), &["a.cards"], &flags).exits(2);
    assert!(outcome.stderr.contains("one file"));
}
