//! The players of a game night.

use super::project;
use crate::ide::model::{Bytes, File, NightChoice};
use crate::ide::{Workspace, player_files};

fn deck(name: &str) -> String {
    format!(
        "card \"Cat\" {{ hearts: 2, attack: 4, defense: 1 }}\ndeck \"{name}\" {{ 5 x \"Cat\" }}"
    )
}

fn bring(workspace: &mut Workspace, files: &[(&str, &[u8])]) {
    let file = |(path, bytes): &(&str, &[u8])| File {
        path: (*path).into(),
        bytes: Bytes(bytes.to_vec()),
    };
    for file in player_files(files.iter().map(file).collect()).unwrap() {
        workspace.set_file(&file.path, file.bytes.0);
    }
}

#[test]
fn each_dropped_file_zip_or_folder_is_a_player_with_files_of_their_own() {
    let mut workspace = project(&deck("Home"));
    let zip = project(&deck("Forest")).pack("green").unwrap();
    let blue = b"use \"pets.csv\"\ndeck \"Sea\" { 5 x \"Cat\" }";
    let pets = b"Name,Hearts,Attack,Defense\nCat,3,4,1\n";
    bring(
        &mut workspace,
        &[
            ("blue.cards", blue),
            ("pets.csv", pets),
            ("green.zip", &zip.bytes.0),
            ("torn.zip", b"PK"),
        ],
    );
    bring(
        &mut workspace,
        &[("pink/main.cards", deck("Candy").as_bytes())],
    );
    let party = workspace.party(&NightChoice::default());
    let players = party.players.iter();
    let mut players = Vec::from_iter(players.map(|it| (&*it.name, it.legal, it.files.join(" "))));
    players.sort();
    let wanted = [
        ("Blue", true, "game-night/blue.cards game-night/pets.csv"),
        ("Green", true, "game-night/green/main.cards"),
        ("Host", true, ""),
        ("Pink", true, "game-night/pink/main.cards"),
        ("Torn", false, "game-night/torn.zip"),
    ];
    assert_eq!(players, wanted.map(|(a, b, c)| (a, b, c.to_owned())));
    assert_eq!(party.meeting, "All 4 decks can meet.");
    assert!(
        party
            .cards
            .iter()
            .all(|it| workspace.face(&it.face).is_ok())
    );
    assert_eq!(workspace.view().cards.len(), 1);

    let choice = NightChoice {
        out: vec!["Home".into(), "Candy".into()],
        games: Some(1),
        ..NightChoice::default()
    };
    let played = workspace.night(&choice, &|_, _, _| {}).unwrap().verdict;
    assert_eq!(played.matches.len(), 1);
    assert_eq!(played.matches[0].decks, ["Sea", "Forest"]);
}
