//! Several players' files, read together.

use super::{Evening, Goal, Job};
use crate::collection::Request;
use crate::play::MatchRequest;
use crate::source::MemoryFiles;

const DRAGON: &str = "card \"Dragon\" { hearts: 8, attack: 7, defense: 3 }\n";
const SHEET: &str = "Name,Hearts,Attack,Defense\nDragon,7,4,4\nImp,2,5,1\n";

fn deck(name: &str, size: u32) -> String {
    format!("{DRAGON}deck \"{name}\" {{ {size} x \"Dragon\" }}\n")
}

fn job(names: &[&str]) -> Job {
    let paths = names.iter().map(Into::into).collect();
    Job::new(Request::new(paths), Goal::Rules)
}

fn memory(files: &[(&str, &str)]) -> MemoryFiles {
    let with = |all: MemoryFiles, (name, text): &(&str, &str)| all.with(name, *text);
    files.iter().fold(MemoryFiles::default(), with)
}

/// Red and Blue bring sound decks, and the first player brings `first`.
fn with_guest(first: &str, files: &[(&str, &str)]) -> Evening {
    let files = memory(files).with("red.cards", deck("Red", 5));
    let files = files.with("blue.cards", deck("Blue", 5));
    job(&[first, "red.cards", "blue.cards"]).evening(&files, &MatchRequest::default())
}

fn pairs(evening: &Evening) -> Vec<String> {
    let pairings = evening.matchups.iter().flat_map(|it| it.pairings());
    let seats = pairings.map(|it| it.unwrap().seats);
    Vec::from_iter(seats.map(|it| format!("{} v {}", it[0].name, it[1].name)))
}

fn codes(evening: &Evening, player: usize) -> Vec<&str> {
    let errors = evening.errors(&evening.players[player]);
    errors.map(|it| it.code.as_str()).collect()
}

#[test]
fn a_name_is_looked_up_among_its_owners_files_first() {
    for name in ["Dragon", "Dragón 🐉"] {
        let sheet = SHEET.replace("Dragon", name);
        let own = "use \"green.csv\"\ndeck \"Red\" { 5 x \"Dragon\" }";
        let evening = with_guest(
            "green.cards",
            &[("green.cards", own), ("green.csv", &sheet)],
        );
        let names = [
            "Green's Red v Red's Red",
            "Green's Red v Blue",
            "Red's Red v Blue",
        ];
        assert_eq!(pairs(&evening), names);
        assert_eq!(evening.run().diagnostics, []);
        assert_eq!(evening.run().collection.decks[0].entries[0].card, Some(0));
    }
}

#[test]
fn a_file_that_two_players_use_belongs_to_both() {
    let borrower = |name: &str| format!("use \"club.csv\"\ndeck \"{name}\" {{ 5 x \"Dragon\" }}");
    let (a, b, c) = (deck("A", 5), borrower("B"), borrower("C"));
    let files = [
        ("a.cards", &*a),
        ("b.cards", &b),
        ("c.cards", &c),
        ("club.csv", SHEET),
    ];
    let evening = job(&files.map(|it| it.0)).evening(&memory(&files), &Default::default());
    assert_eq!(evening.run().diagnostics, []);
    assert_eq!((evening.players.len(), pairs(&evening).len()), (3, 3));
}

#[test]
fn one_players_mistake_leaves_the_others_playing() {
    let sound = deck("Green", 5);
    let cases = [
        ("green.cards", deck("Green", 3), "deck-size"),
        ("green.cards", sound.replace("8,", "8 ]"), "syntax"),
        (
            "green.cards",
            format!("game chess\n{sound}"),
            "unknown-game",
        ),
        (
            "green.cards",
            "game battlemarch\nuse standard".into(),
            "game-mismatch",
        ),
        (
            "green.cards",
            "use \"lost.csv\"\ndeck \"G\" { 5 x \"Imp\" }".into(),
            "missing-file",
        ),
        ("green.cards", "\0\0\u{1}".into(), "syntax"),
        ("green.cards", String::new(), "unplayable"),
        ("green.cards", DRAGON.into(), "unplayable"),
        ("green.zip", "no zip".into(), "missing-file"),
        ("green.xlsx", "PK\u{3}\u{4}".into(), "bad-sheet"),
    ];
    for (name, text, code) in cases {
        let evening = with_guest(name, &[(name, &text)]);
        assert_eq!(pairs(&evening), ["Red v Blue"], "{text}");
        assert_eq!(codes(&evening, 0).first(), Some(&code), "{text}");
        let players = evening.players.iter();
        let legal = Vec::from_iter(players.map(|it| (&*it.name, evening.is_legal(it))));
        assert_eq!(legal, [("Green", false), ("Red", true), ("Blue", true)]);
    }
    assert_eq!(codes(&with_guest("lost.cards", &[]), 0), ["missing-file"]);
}

#[test]
fn the_help_for_a_player_with_no_deck_gives_a_legal_one() {
    let cards = format!("legend \"King\" {{ hearts: 9, attack: 5, defense: 5 }}\n{DRAGON}");
    let evening = with_guest("green.cards", &[("green.cards", &cards)]);
    let help = evening.run().diagnostics[0].help.clone().unwrap();
    let line = help.strip_prefix("add this line: ").unwrap();
    assert_eq!(line, "deck \"Green\" { 1 x \"King\", 4 x \"Dragon\" }");
    let evening = with_guest("green.cards", &[("green.cards", &(cards + line))]);
    assert_eq!(pairs(&evening).len(), 3);
}

#[test]
fn a_column_makes_decks_which_bind_only_when_they_are_to_meet() {
    let sheet = "Name,Hearts,Attack,Defense,Copies,Deck\n\
        Dragon,7,4,4,4,\"Fire, Few\"\nImp,2,5,1,1,fire\nSpare,2,2,2,1,\n";
    let files = [("green.csv", sheet)];
    let evening = with_guest("green.csv", &files);
    assert_eq!(pairs(&evening), ["Fire v Red", "Fire v Blue", "Red v Blue"]);
    assert_eq!(codes(&evening, 0), ["deck-size"]);
    let alone = job(&["green.csv"]).read(&memory(&files));
    assert_eq!(
        (alone.diagnostics.len(), alone.is_stopped(false)),
        (1, false)
    );
}

#[test]
fn a_sheet_that_lacks_a_column_does_not_change_the_game() {
    let sound = "Name,Hearts,Attack,Defense,Copies,Deck\nImp,2,5,1,5,Mine\n";
    let odd = "Name,Hearts,Attack,Copies,Deck\nImp,2,5,5,Odd\n";
    let files = [("a.csv", odd), ("b.csv", sound), ("c.csv", sound)];
    let evening = job(&files.map(|it| it.0)).evening(&memory(&files), &Default::default());
    assert_eq!(pairs(&evening), ["B's Mine v C's Mine"]);
    assert_eq!(codes(&evening, 0), ["missing-field"]);
}

#[test]
fn decks_of_another_size_stay_apart_and_a_written_match_narrows_nothing() {
    let more = "deck \"Small\" { 5 x \"Dragon\" }\nmatch \"M\" { decks: \"Big\", \"Big\" }";
    let evening = with_guest("g.cards", &[("g.cards", &(deck("Big", 6) + more))]);
    assert_eq!(
        pairs(&evening),
        ["Small v Red", "Small v Blue", "Red v Blue"]
    );
    let apart = Vec::from_iter(evening.apart.iter().map(|it| it.decks));
    assert_eq!(apart, [[0, 1], [0, 2], [0, 3]]);
    assert!(!evening.run().is_stopped(false));
}

#[test]
fn a_file_of_house_rules_is_no_player() {
    let evening = with_guest(
        "host.cards",
        &[("host.cards", "house rules { max-deck: 9 }")],
    );
    assert_eq!((evening.players.len(), pairs(&evening).len()), (2, 1));
}

#[test]
fn a_deck_is_not_legal_if_the_row_of_one_of_its_cards_has_an_error() {
    let cards = "game thingamabobers\nuse \"a.csv\"\n\
        deck \"D\" { 5 x \"Dragon\" }\ndeck \"I\" { 5 x \"Imp\" }";
    let no_column = "Name,Hearts,Attack\nDragon,7,4\nImp,2,5\n";
    for (sheet, expected) in [
        (SHEET.to_owned(), [true, true]),
        (SHEET.replace("Imp,2", "Imp,lots"), [true, false]),
        (SHEET.replace("Imp,2", "Imp,"), [true, false]),
        (no_column.to_owned(), [false, false]),
    ] {
        let files = memory(&[("a.cards", cards), ("a.csv", &sheet)]);
        let all = job(&["a.cards"]).read(&files).collection;
        let legal = Vec::from_iter(all.decks.iter().map(|deck| all.is_legal(deck)));
        assert_eq!(legal, expected, "{sheet}");
    }
}
