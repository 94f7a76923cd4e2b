//! What may be changed, and how it is written. No game is played here.

use std::path::{Path, PathBuf};

use super::*;
use crate::MemoryFiles;
use crate::collection::Request;
use crate::project::Goal;
use crate::source::{unzip, zip};

const CARDS: &str = r#"// Red's cards
card "Jab" { HP: 8, attack: 6, defense: 4 } // at its limits
card "Zap" {
  hearts: 3
  attack: 2
  defense: 1

  ability "Bolt" {
    effect: deal 9 damage to enemy // ouch
  }
  sacrifice "Nap" { cost: 2 hearts, uses: 2, effect: stun enemy for 2 turns }
}
card "Bard" { hearts: 3, attack: 9, defense: 3
  ability "Song" { text: "Deal three damage.", effect: deal 3 damage to enemy }
}
deck "Red" { 2 x "Jab", 2 x "Zap", "Bard" }
deck "Blue" { 5 x "Jab" }
"#;

/// The draft after the changes that read like these, if they are offered and legal.
fn changed<'a>(files: &'a MemoryFiles, names: &[&str], wanted: &[&str]) -> Option<Draft<'a>> {
    let job = Job::new(
        Request::new(names.iter().map(PathBuf::from).collect()),
        Goal::Rules,
    );
    let balance = Balance {
        job: &job,
        request: MatchRequest::default(),
        keep: Vec::new(),
        seed: 0,
        games: None,
    };
    let matchups = job.evening(files, &balance.request).matchups.ok().unwrap();
    let candidates = Candidates::list(&matchups.run, &[0, 1], &[]);
    let all = Vec::from_iter(candidates.all.iter().map(|it| &it.1));
    let find = |text: &&str| {
        all.iter()
            .position(|it| format!("{}: {}", it.card, it.text) == *text)
    };
    let proposal: Vec<usize> = wanted.iter().map(find).collect::<Option<_>>()?;
    Referee::new(&balance, files, &matchups, &all).pairings(&proposal)?;
    let changes = Vec::from_iter(proposal.iter().map(|&at| all[at]));
    Draft::new(files, &job).with(&matchups.run, &changes)
}

fn changed_text(text: &str, wanted: &[&str]) -> Option<String> {
    let files = MemoryFiles::default().with("a.cards", text);
    let bytes = changed(&files, &["a.cards"], wanted)?
        .changed
        .pop_first()?
        .1;
    String::from_utf8(bytes).ok()
}

#[test]
fn a_change_touches_only_its_own_words() {
    let wanted = [
        "Jab: hearts 8 -> 7",
        "Zap: Bolt: deal 9 damage to enemy -> deal 4 damage to enemy",
        "Zap: Bolt: add cost: 1 heart",
        "Zap: Bolt: add uses: 2",
        "Zap: Nap: cost 2 hearts -> 1 heart",
        "Zap: Nap: uses 2 -> 3",
        "Zap: Nap: stun enemy for 2 turns -> stun enemy for 1 turn",
    ];
    let expected = CARDS
        .replace("HP: 8", "HP: 7")
        .replace("ability \"Bolt", "sacrifice \"Bolt")
        .replace(
            "9 damage to enemy // ouch",
            "4 damage to enemy // ouch\n    cost: 1 heart\n    uses: 2",
        )
        .replace("2 hearts, uses: 2", "1 heart, uses: 3")
        .replace("2 turns", "1 turn");
    assert_eq!(changed_text(CARDS, &wanted).unwrap(), expected);
}

#[test]
fn the_rules_in_force_decide_what_is_legal() {
    let is_legal =
        |more: &str, wanted: &[&str]| changed_text(&(CARDS.to_owned() + more), wanted).is_some();
    assert!(!is_legal("", &["Jab: hearts 8 -> 9"]));
    assert!(!is_legal("", &["Jab: attack 6 -> 7"]));
    assert!(is_legal("", &["Jab: attack 6 -> 7", "Jab: defense 4 -> 3"]));
    assert!(is_legal(
        "house rules { max-total: 11 }",
        &["Jab: attack 6 -> 7"]
    ));
    assert!(!is_legal("", &["Zap: Nap: cost 2 hearts -> 4 hearts"]));
    // The Bard is over the suggested total already.
    assert!(is_legal("", &["Bard: attack 9 -> 8"]));
    assert!(is_legal("", &["Bard: hearts 3 -> 4"]));
    assert!(!is_legal("", &["Bard: defense 3 -> 4"]));
}

#[test]
fn a_written_text_keeps_its_effect() {
    let less = "Bard: Song: deal 3 damage to enemy -> deal 2 damage to enemy";
    assert_eq!(changed_text(CARDS, &[less]), None);
    assert_eq!(changed_text(CARDS, &["Bard: Song: add uses: 1"]), None);
    let worded = CARDS.replace("text: \"Deal three damage.\", ", "");
    assert!(changed_text(&worded, &[less]).is_some());
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends_also_in_a_zip() {
    let encoded = |text: &str| {
        let text = text.replace('\n', "\r\n").replace("Red's", "Chloé's");
        encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
    };
    let inner = [("mine.cards", encoded(CARDS)), ("notes.md", "Hello".into())];
    let zipped = zip(inner
        .iter()
        .map(|(name, bytes)| (Path::new(name), &bytes[..])));
    let files = MemoryFiles::default().with("a.zip", zipped.unwrap());
    let draft = changed(&files, &["a.zip"], &["Zap: Bolt: add uses: 1"]).unwrap();
    let expected = [
        (
            "mine.cards".into(),
            encoded(&CARDS.replace("ouch", "ouch\n    uses: 1")),
        ),
        ("notes.md".into(), "Hello".into()),
    ];
    assert_eq!(
        unzip(&draft.changed[Path::new("a.zip")]),
        Ok(expected.into())
    );
}

const DECKS: &str = "deck \"A\" { 5 x \"Zap\" }\ndeck \"B\" { 5 x \"Jab\" }\n";
const IN_A_SHEET: [&str; 3] = [
    "Jab: attack 3 -> 4",
    "Zap: Bolt: deal 3 damage to enemy -> deal 2 damage to enemy",
    "Zap: Bolt: add uses: 1",
];

#[test]
fn a_csv_file_changes_only_in_its_cells_and_may_gain_a_column() {
    let csv = "Name;HP;Attack;Defense;Ability;Ability Effect\r\n\
               \"Jab\";4;3;2;;\r\nZap;3;2;1;Bolt;deal 3 damage to enemy\r\n";
    let files = MemoryFiles::default().with("a.csv", csv);
    let files = files.with("a.cards", format!("use \"a.csv\"\n{DECKS}"));
    let draft = changed(&files, &["a.cards"], &IN_A_SHEET).unwrap();
    let expected = "Name;HP;Attack;Defense;Ability;Ability Effect;Ability Uses\r\n\
                    \"Jab\";4;4;2;;;\r\nZap;3;2;1;Bolt;deal 2 damage to enemy;1\r\n";
    assert_eq!(draft.changed, [("a.csv".into(), expected.into())].into());
}

#[test]
fn another_format_becomes_a_workbook_and_a_workbook_stays_one() {
    let yaml = "- {Name: Jab, Hearts: 4, Attack: 3, Defense: 2}\n\
                - {Name: Zap, Hearts: 3, Attack: 2, Defense: 1, Ability: Bolt, Ability Effect: deal 3 damage to enemy}";
    let files = MemoryFiles::default().with("a.yaml", yaml);
    let files = files.with("a.cards", format!("use \"a.yaml\"\n{DECKS}"));
    let first = changed(&files, &["a.cards"], &["Jab: hearts 4 -> 5"]).unwrap();
    assert_eq!(first.converted, [("a.yaml".into(), "a.xlsx".into())]);
    assert_eq!(
        first.changed[Path::new("a.cards")],
        format!("use \"a.xlsx\"\n{DECKS}").as_bytes()
    );

    let files = MemoryFiles::of(first.changed);
    let second = changed(&files, &["a.cards"], &IN_A_SHEET).unwrap();
    assert_eq!(second.converted, []);
    let run = second.job.read(&second);
    let sheet = run
        .sources
        .iter()
        .find(|(_, it)| it.grid.is_some())
        .unwrap()
        .1;
    assert_eq!(
        sheet.text,
        "Name | Hearts | Attack | Defense | Ability | Ability Effect | Ability Uses\n\
         Jab | 5 | 4 | 2\nZap | 3 | 2 | 1 | Bolt | deal 2 damage to enemy | 1"
    );
}

#[test]
fn an_army_swaps_a_soldier_for_one_that_it_lacks() {
    let text = include_str!("../../../cards/battlemarch.cards");
    let swapped = changed_text(text, &["Swordsman 10: swap it for Magi 11"]);
    assert_eq!(swapped, Some(text.replace("Swordsman 10", "Magi 11")));
    assert_eq!(
        changed_text(text, &["Swordsman 10: swap it for Magi 20"]),
        None
    );
    assert_eq!(changed_text(text, &["Phalanx: swap it for Magi 11"]), None);
}
