//! The examples that `explain` gives for each code: the wrong one prints the message in its
//! snapshot, and the right one has no problem. `tests/README.md` says how to update the snapshots.

use crate::compare::assert_transcript;
use crate::manual::folder;
use crate::project::Project;

/// An example is a command line, or the text of a card file to check.
fn command<'a>(project: &Project, example: &'a str) -> (&'a str, Vec<&'a str>) {
    match example.strip_prefix("deckpress ") {
        Some(command) => ("", command.split_whitespace().collect()),
        None => {
            project.write("example.cards", example);
            (example, vec!["check", "example.cards"])
        }
    }
}

fn codes_of(project: &Project, example: &str) -> Vec<String> {
    let (_, mut args) = command(project, example);
    args.extend(["--format", "json"]);
    let outcome = project.run(&args);
    // A simulation that can start gives figures, not a list of problems.
    match outcome.json().get("pairings") {
        Some(_) => Vec::new(),
        None => outcome.codes(),
    }
}

fn try_code(test: &str) {
    let (project, code) = (folder(), test.replace('_', "-"));
    let entry = project.run(&["explain", &code]).exits(0).stdout;
    let examples = entry.split_once("Wrong:\n").unwrap().1;
    let (wrong, right) = examples.split_once("Right:\n").unwrap();
    let (wrong, right) = (textwrap::dedent(wrong), textwrap::dedent(right));
    assert_eq!(codes_of(&project, &wrong), [code]);
    assert_eq!(codes_of(&project, &right), [""; 0]);
    let (source, args) = command(&project, &wrong);
    assert_transcript("codes", test, source, &args, &project.run(&args));
}

macro_rules! codes {
    ($($test:ident,)*) => {
        const TESTS: &[&str] = &[$(stringify!($test)),*];
        $(
            #[test]
            fn $test() {
                try_code(stringify!($test));
            }
        )*
    };
}

#[test]
fn every_code_has_a_test() {
    for code in Project::new().run(&["explain"]).exits(0).stdout.lines() {
        let test = code.replace('-', "_");
        assert!(TESTS.contains(&&*test), "add {test} to {}", file!());
    }
}

codes! {
    adjusted_text,
    army_copies,
    army_size,
    automatic_sacrifice,
    bad_art,
    bad_effect,
    bad_expression,
    bad_font,
    bad_sheet,
    blurry_art,
    card_hearts,
    cropped_art,
    deck_legends,
    deck_size,
    deck_supers,
    duplicate_field,
    duplicate_name,
    encoding,
    error_cell,
    game_mismatch,
    hero_tier,
    hidden_text,
    house_conflict,
    incomplete_art,
    legend_hearts,
    level_range,
    match_deck_sizes,
    match_players,
    missing_field,
    missing_file,
    missing_glyph,
    negative_stat,
    no_cards,
    no_effect,
    no_fit,
    power_count,
    rule_waived,
    sacrifice_cost,
    skill_style,
    skipped_row,
    soldier_value,
    squeezed_art,
    stat_total,
    super_hearts,
    super_total,
    syntax,
    text_overflow,
    too_large,
    unknown_card,
    unknown_deck,
    unknown_field,
    unknown_game,
    unknown_kind,
    unknown_name,
    unknown_rule,
    unknown_setting,
    unpayable_cost,
    unplayable,
    unsure_guess,
    unused_art_setting,
    unused_column,
    write_failed,
    wrong_type,
}
