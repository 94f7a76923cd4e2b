//! The files under `tests/cases`, each with the result that it must give.
//!
//! In a card file, `//~ SEVERITY CODE` expects that diagnostic inside the same top-level item, or
//! for `syntax` on that very line. `NAME.json` beside a case may give `args`, `diagnostics` as
//! `[severity, code, line]` with 0 for any line, and `cards` or `decks` to match in the keys given.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::project::{Project, repository};

type Key = (String, String, usize);

fn lines(case: &Path) -> Vec<String> {
    let bytes = fs::read(case).unwrap();
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    text.split(['\n', '\r']).map(str::to_owned).collect()
}

fn contains(got: &Value, want: &Value) -> bool {
    match (got, want) {
        (_, Value::Object(want)) => want.iter().all(|(key, want)| contains(&got[key], want)),
        (Value::Array(got), Value::Array(want)) => {
            got.len() == want.len() && got.iter().zip(want).all(|(a, b)| contains(a, b))
        }
        _ => got == want,
    }
}

fn try_case(case: &Path) {
    let spec: Value = fs::read(case.with_extension("json"))
        .map_or(json!({}), |bytes| serde_json::from_slice(&bytes).unwrap());
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let lines = if case.extension().unwrap() == "cards" {
        lines(case)
    } else {
        Vec::new()
    };
    let key = |severity: &str, code: &str, mut line: usize| -> Key {
        while code != "syntax"
            && (2..=lines.len()).contains(&line)
            && !lines[line - 1].starts_with(char::is_alphabetic)
        {
            line -= 1;
        }
        (severity.to_owned(), code.to_owned(), line)
    };
    let from_json = |severity: &Value, code: &Value, line: &Value| {
        key(
            severity.as_str().unwrap(),
            code.as_str().unwrap(),
            line.as_u64().unwrap_or(0) as usize,
        )
    };
    let mut want: Vec<Key> = list(&spec["diagnostics"])
        .iter()
        .map(|d| from_json(&d[0], &d[1], &d[2]))
        .collect();
    for (index, line) in lines.iter().enumerate() {
        for mark in line.split("//~ ").skip(1) {
            let (severity, code) = mark.trim().split_once(' ').unwrap();
            want.push(key(severity, code, index + 1));
        }
    }

    let extra = list(&spec["args"]);
    let mut args = vec![case.to_str().unwrap(), "--format", "json"];
    args.extend(extra.iter().filter_map(Value::as_str));
    let failing = want.iter().any(|(severity, ..)| severity == "error");
    let project = Project::new();
    let report = project
        .run(&[&["check"], args.as_slice()].concat())
        .exits(failing.into())
        .json();
    let anywhere = |(severity, code, line): Key| {
        let line = if want.contains(&(severity.clone(), code.clone(), 0)) {
            0
        } else {
            line
        };
        (severity, code, line)
    };
    let mut got: Vec<Key> = list(&report["diagnostics"])
        .iter()
        .map(|d| anywhere(from_json(&d["severity"], &d["code"], &d["line"])))
        .collect();
    got.sort();
    want.sort();
    assert_eq!(got, want, "{case:?}");
    assert_eq!(report["ok"], !failing, "{case:?}");
    for part in ["cards", "decks"]
        .into_iter()
        .filter(|part| !spec[part].is_null())
    {
        assert!(
            contains(&report[part], &spec[part]),
            "{case:?}: {}",
            report[part]
        );
    }
}

fn try_folder(name: &str) {
    let paths = fs::read_dir(repository(&format!("tests/cases/{name}")))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let cases: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending != "json"))
        .collect();
    assert!(!cases.is_empty());
    cases.iter().for_each(|case| try_case(case));
}

#[test]
fn the_language() {
    try_folder("core");
}

#[test]
fn games_and_house_rules() {
    try_folder("games");
}

#[test]
fn effects() {
    try_folder("effects");
}

#[test]
fn spreadsheets() {
    try_folder("sheets");
}
