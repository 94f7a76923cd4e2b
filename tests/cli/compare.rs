//! Comparisons with stored results: snapshots of what the program prints, and JSON.

use serde_json::Value;

use crate::project::{Outcome, repository};

/// Compares a source, a command and all its output with `tests/snapshots/FOLDER/NAME.snap`.
#[track_caller]
pub fn assert_transcript(folder: &str, name: &str, source: &str, args: &[&str], outcome: &Outcome) {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let command = format!(
        "deckpress {}\nexit status {}",
        args.join(" "),
        outcome.status
    );
    let sections = [
        ("source", &source),
        ("command", &command),
        ("stderr", &outcome.stderr),
        ("stdout", &outcome.stdout),
    ];
    let transcript: String = sections
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(title, text)| format!("===== {title}\n{}\n\n", text.trim_end()))
        .collect();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(repository(&format!("tests/snapshots/{folder}")));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, transcript));
}

/// `got` equals `want`, except that its objects may have more keys. `place` names it in a failure.
pub fn assert_contains(got: &Value, want: &Value, place: &str) {
    match (got, want) {
        (Value::Object(got), Value::Object(want)) => {
            for (key, want) in want {
                let got = got.get(key).unwrap_or_else(|| panic!("no {place}.{key}"));
                assert_contains(got, want, &format!("{place}.{key}"));
            }
        }
        (Value::Array(items), Value::Array(want)) => {
            assert_eq!(items.len(), want.len(), "the length of {place}: {got}");
            for (index, (got, want)) in items.iter().zip(want).enumerate() {
                assert_contains(got, want, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(got, want, "{place}"),
    }
}
