//! What worked with release 0.1.0 still works. The files under `tests/frozen` are never edited.

use std::collections::BTreeSet;
use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::compare::assert_contains;
use crate::project::{Project, repository};

#[path = "../frozen/0.1.0/api.rs"]
mod api;

const RELEASE: &str = "tests/frozen/0.1.0";

fn stored(name: &str) -> String {
    fs::read_to_string(repository(&format!("{RELEASE}/{name}"))).unwrap()
}

fn files() -> Project {
    Project::copy_of(&format!("{RELEASE}/files"))
}

/// One line of a file under `runs`: a command, and what the release answered.
#[derive(Deserialize)]
struct Run {
    args: Vec<String>,
    status: i32,
    /// Later output has these values, apart from the wording of messages.
    json: Option<Value>,
    /// Later output has these keys with values of these types. The figures may be corrected.
    shape: Option<Value>,
    /// Files that the command writes.
    #[serde(default)]
    writes: Vec<String>,
}

/// Empties each message and help, and the sentences about guesses, which may all be reworded.
fn without_wording(mut report: Value) -> Value {
    if let Some(Value::Array(guesses)) = report.get_mut("guesses") {
        guesses.retain(|guess| !guess.is_string());
    }
    let diagnostics = report.get_mut("diagnostics").and_then(Value::as_array_mut);
    for diagnostic in diagnostics.into_iter().flatten() {
        for key in ["message", "help"] {
            if let Some(Value::String(text)) = diagnostic.get_mut(key) {
                text.clear();
            }
        }
    }
    report
}

/// Each path through a value with the type that it leads to, such as `.pairings[].games: number`.
fn shape(value: &Value, path: &str) -> BTreeSet<String> {
    let (kind, mut paths): (_, BTreeSet<String>) = match value {
        Value::Null => return BTreeSet::new(),
        Value::Bool(_) => ("boolean", BTreeSet::new()),
        Value::Number(_) => ("number", BTreeSet::new()),
        Value::String(_) => ("string", BTreeSet::new()),
        Value::Array(items) => {
            let inner = |item| shape(item, &format!("{path}[]"));
            ("array", items.iter().flat_map(inner).collect())
        }
        Value::Object(entries) => {
            let inner = |(key, item)| shape(item, &format!("{path}.{key}"));
            ("object", entries.iter().flat_map(inner).collect())
        }
    };
    paths.insert(format!("{path}: {kind}"));
    paths
}

fn replay(name: &str) {
    let project = files();
    for line in stored(&format!("runs/{name}.jsonl")).lines() {
        let run: Run = serde_json::from_str(line).unwrap();
        println!("deckpress {}", run.args.join(" "));
        let args: Vec<&str> = run.args.iter().map(String::as_str).collect();
        let outcome = project.run(&args).exits(run.status);
        if let Some(want) = run.json {
            assert_contains(&without_wording(outcome.json()), &without_wording(want), "");
        }
        if let Some(want) = run.shape {
            let lost = &shape(&want, "") - &shape(&outcome.json(), "");
            assert!(lost.is_empty(), "the JSON has lost {lost:#?}");
        }
        for path in run.writes {
            assert!(!project.read(&path).is_empty(), "{path} is empty");
        }
    }
}

#[test]
fn samples_give_the_same_cards() {
    replay("samples");
}

#[test]
fn starters_and_users_games_give_the_same_cards() {
    replay("starters");
}

#[test]
fn build_takes_the_same_flags() {
    replay("build");
}

#[test]
fn export_writes_the_same_files() {
    replay("export");
}

#[test]
fn simulate_gives_the_same_keys() {
    replay("simulate");
}

#[test]
fn other_commands_and_failures_end_the_same_way() {
    replay("commands");
}

#[test]
fn every_command_and_flag_is_still_offered() {
    let project = Project::new();
    for line in stored("flags.txt").lines() {
        let mut words = line.split(' ');
        let command = words.next().unwrap();
        let help = project.run(&[command, "--help"]).exits(0).stdout;
        let offered: Vec<&str> = help.split([' ', '\n', ',', '[', '=']).collect();
        for flag in words {
            assert!(offered.contains(&flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn every_code_is_still_explained() {
    let explained = Project::new().run(&["explain"]).exits(0).stdout;
    for code in stored("codes.txt").lines() {
        assert!(explained.lines().any(|line| line == code), "{code}");
    }
}

/// Builds with `--changed` against the release's record. Gives the names of the cards that count
/// as changed, and checks that a PDF is written only if there are some.
fn changed(project: &Project, record: &str, args: &[&str]) -> Vec<String> {
    let old = stored(&format!("records/{record}.printed"));
    let name = args[0].rsplit('/').next().unwrap();
    let path = format!("out/{}", name.replace(".cards", ".printed"));
    project.write(&path, &old);
    let flags = ["--changed", "--backs=duplex", "--format=json"];
    let outcome = project.run(&[&["build"], args, &flags].concat()).exits(0);
    let old: Value = serde_json::from_str(&old).unwrap();
    let new: Value = serde_json::from_slice(&project.read(&path)).unwrap();
    let cards = old["cards"].as_object().unwrap();
    let differs = |name: &&String| new["cards"][name] != cards[*name];
    let names: Vec<String> = cards.keys().filter(differs).cloned().collect();
    assert_eq!(outcome.json()["outputs"][0].is_null(), names.is_empty());
    names
}

macro_rules! unchanged {
    ($($test:ident: $record:literal, $args:expr;)*) => {$(
        #[test]
        fn $test() {
            let names = changed(&files(), $record, &$args);
            assert!(names.is_empty(), "{names:?} would print again; see src/scene/fingerprint.rs");
        }
    )*};
}

unchanged! {
    record_of_every_element: "elements", ["elements/main.cards"];
    record_in_low_ink: "elements-low-ink", ["elements/main.cards", "--low-ink"];
    record_with_bleed_and_scale: "elements-bleed",
        ["elements/main.cards", "--bleed=2mm", "--gap=4mm", "--scale=101%", "--card-size=tarot"];
    record_of_customizable: "customizable", ["samples/customizable.cards"];
    record_of_towpath: "towpath", ["samples/towpath.cards"];
    record_of_an_own_game: "own", ["starters/own/main.cards"];
    record_of_finished_pictures: "pictures", ["pictures/main.cards", "--bleed=2mm", "--gap=4mm"];
    record_of_a_copied_game: "copy", ["copy/main.cards"];
    record_of_a_game_written_from_a_sheet: "from-sheet", ["from-sheet/main.cards"];
    record_of_a_game_written_from_a_sheet_of_words: "from-words", ["from-words/main.cards"];
}

#[test]
fn an_old_record_still_finds_the_card_that_changed() {
    let (project, file) = (files(), "starters/own/main.cards");
    let text = String::from_utf8(project.read(file)).unwrap();
    project.write(file, text.replace("Mostly asleep", "Wide awake"));
    assert_eq!(changed(&project, "own", &[file]), ["Moss Giant"]);
}
