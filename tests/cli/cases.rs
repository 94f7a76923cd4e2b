//! `check` on each file under `tests/cases`, compared with a snapshot of all that it prints.
//!
//! `NAME.json` beside a case may give `args`, and `cards` or `decks` that the JSON report must
//! contain. `tests/README.md` says how to update the snapshots.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::compare::{assert_contains, assert_transcript};
use crate::project::{Project, repository};

fn try_case(test: &str, case: &str) {
    let (folder, name) = case.split_once('/').unwrap();
    let project = Project::copy_of(&format!("tests/cases/{folder}"));
    let spec: Value = fs::read(project.path(name).with_extension("json"))
        .map_or(json!({}), |bytes| serde_json::from_slice(&bytes).unwrap());
    let mut args = vec!["check", name];
    let extra = spec["args"].as_array().into_iter().flatten();
    args.extend(extra.filter_map(Value::as_str));

    let bytes = project.read(name);
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let source = if text.contains('\0') { "" } else { &text };
    let outcome = project.run(&args);
    assert_transcript("cases", test, source, &args, &outcome);

    args.extend(["--format", "json"]);
    let report = project.run(&args).exits(outcome.status).json();
    assert_eq!(report["ok"], outcome.status == 0);
    for part in ["cards", "decks"] {
        if let Some(want) = spec.get(part) {
            assert_contains(&report[part], want, part);
        }
    }
}

macro_rules! cases {
    ($($test:ident: $case:literal,)*) => {
        const CASES: &[&str] = &[$($case),*];
        $(
            #[test]
            fn $test() {
                try_case(stringify!($test), $case);
            }
        )*
    };
}

#[test]
fn every_case_has_a_test() {
    let root = repository("tests/cases");
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|e| e.unwrap().path());
    for file in entries(root.as_ref()).flat_map(|folder| entries(&folder)) {
        let case = file.strip_prefix(&root).unwrap();
        let is_case = file.extension().is_some_and(|ending| ending != "json");
        let is_listed = CASES.iter().any(|listed| case == Path::new(listed));
        assert!(!is_case || is_listed, "add {case:?} to {}", file!());
    }
}

cases! {
    core_as_typed: "core/as-typed.cards",
    core_beginners: "core/beginners.cards",
    core_breaks: "core/breaks.cards",
    core_decks: "core/decks.cards",
    core_friends: "core/friends.cards",
    core_hearts: "core/hearts.cards",
    core_lost_file: "core/lost-file.cards",
    core_mistakes: "core/mistakes.cards",
    core_notepad_ansi: "core/notepad-ansi.cards",
    core_notepad_utf16: "core/notepad-utf16.cards",
    core_notepad_utf8: "core/notepad-utf8.cards",
    core_notepad: "core/notepad.txt",
    core_overflow: "core/overflow.cards",
    core_powers: "core/powers.cards",
    core_recovery: "core/recovery.cards",
    core_totals: "core/totals.cards",
    effects_effects: "effects/effects.cards",
    effects_plain: "effects/plain.cards",
    games_battlemarch: "games/battlemarch.cards",
    games_customizable: "games/customizable.cards",
    games_extends: "games/extends.cards",
    games_hidden_mistakes: "games/hidden-mistakes.cards",
    games_house_mistakes: "games/house-mistakes.cards",
    games_house_rules: "games/house-rules.cards",
    games_never_true: "games/never-true.cards",
    games_own_game: "games/own-game.cards",
    sheets_art_in_subfolder: "sheets/art-in-subfolder.csv",
    sheets_as_shown: "sheets/as-shown.xlsx",
    sheets_card_count: "sheets/card-count.tsv",
    sheets_clean: "sheets/clean.csv",
    sheets_european: "sheets/european.csv",
    sheets_foreign_markup: "sheets/foreign-markup.csv",
    sheets_id_is_not_a_count: "sheets/id-is-not-a-count.csv",
    sheets_row_numbers: "sheets/row-numbers.csv",
    sheets_runaway_count: "sheets/runaway-count.csv",
    sheets_sections: "sheets/sections.tsv",
    sheets_sorted_header: "sheets/sorted-header.csv",
    sheets_stray_cells: "sheets/stray-cells.csv",
    sheets_title_not_first: "sheets/title-not-first.csv",
    sheets_two_tables: "sheets/two-tables.csv",
}
