//! Games at the table.

use super::project;
use crate::ide::Workspace;
use crate::ide::model::{Area, Measure, Playthrough, TableAction, TableCard, TableView, Verb};

const DUEL: &str = r#"
card "Egg" { hearts: 3, attack: 7, defense: 1, ability "Sing" { text: "Everyone claps." } }
card "Toast" { hearts: 7, attack: 4, defense: 3 }
card "Secret" { hearts: 1, attack: 1, defense: 1 }
deck "Red" { 5 x "Egg" }
deck "Blue" { 4 x "Toast", "Secret" }
"#;

fn game(decks: &[&str], people: usize) -> Playthrough {
    Playthrough {
        decks: decks.iter().map(|&name| name.into()).collect(),
        double: false,
        force: false,
        names: vec!["Red".into(), "Blue".into()],
        people,
        bot: "random".into(),
        seed: 5,
        actions: Vec::new(),
    }
}

fn cards(view: &TableView, player: usize, area: Area) -> Vec<&TableCard> {
    let sides = view.scene.iter().flat_map(|scene| &scene.sides);
    let piles = sides
        .filter(|side| side.player == player)
        .flat_map(|side| &side.piles);
    piles
        .filter(|pile| pile.area == area)
        .flat_map(|pile| &pile.cards)
        .collect()
}

/// Makes the first move of this sort, and gives the table as its player then sees it.
fn make(workspace: &mut Workspace, game: &mut Playthrough, verb: Verb) -> TableView {
    let turn = workspace.table(game, None).unwrap().turn;
    let moves = workspace.table(game, turn).unwrap().moves;
    let index = moves.iter().position(|it| it.verb == verb).unwrap();
    game.actions.push(TableAction::Move { index });
    workspace.table(game, turn).unwrap()
}

#[test]
fn a_duel_shows_present_stats_and_no_hidden_card() {
    let (mut workspace, mut game) = (project(DUEL), game(&["Red", "Blue"], 2));
    let start = workspace.table(&game, Some(0)).unwrap();
    let deck = cards(&start, 0, Area::Deck);
    assert_eq!(deck.len(), 5);
    assert!(
        deck.iter()
            .all(|card| Some(&card.plays_as) == start.moves[0].card.as_ref())
    );
    assert_eq!(deck[0].design, Some(workspace.card("Egg").id));
    make(&mut workspace, &mut game, Verb::Pick);
    assert!(!format!("{:?}", workspace.table(&game, Some(1))).contains("Egg"));
    make(&mut workspace, &mut game, Verb::Pick);
    let view = make(&mut workspace, &mut game, Verb::Attack);
    let hearts = cards(&view, 1, Area::InPlay)[0].stats[0];
    assert_eq!(hearts, Measure::Hearts.of(7 - (7 - 3), 7));
    assert_eq!(
        (view.turn, view.undo, view.moves.len()),
        (Some(1), Some(2), 0)
    );
    assert!(!format!("{view:?}").contains("Secret"));
    assert_eq!(workspace.table(&game, None).unwrap().scene, None);
}

#[test]
fn a_power_with_only_a_text_is_applied_by_hand() {
    let (mut workspace, mut game) = (project(DUEL), game(&["Red", "Blue"], 2));
    make(&mut workspace, &mut game, Verb::Pick);
    make(&mut workspace, &mut game, Verb::Pick);
    let view = make(&mut workspace, &mut game, Verb::Power);
    assert_eq!(view.scene.unwrap().by_hand.unwrap(), "Everyone claps.");
    let mut change = |card: &str| {
        let (card, change) = (card.into(), "hearts -2".into());
        game.actions.push(TableAction::ByHand { card, change });
        workspace.table(&game, Some(0))
    };
    let view = change("B1").unwrap();
    assert_eq!(cards(&view, 1, Area::InPlay)[0].stats[0].now, 5.0);
    assert!(change("B5").unwrap_err().to_string().contains("hidden"));
}

#[test]
fn cards_that_powers_make_change_or_take_have_their_own_faces() {
    let witch = r#"
card "Witch" {
  hearts: 8, attack: 0, defense: 9
  ability "Brew" {
    effect: make a slime
    effect: enemy turns into "Secret"
    effect: enemy joins my team
  }
}
deck "Coven" { 5 x "Witch" }"#;
    let mut workspace = project(&format!("{DUEL}{witch}"));
    let mut game = game(&["Coven", "Red"], 2);
    make(&mut workspace, &mut game, Verb::Pick);
    make(&mut workspace, &mut game, Verb::Pick);
    let view = make(&mut workspace, &mut game, Verb::Power);
    let deck = cards(&view, 0, Area::Deck);
    let mut designs = Vec::from_iter(deck.iter().map(|card| card.design.clone()));
    designs.sort();
    designs.dedup();
    let [secret, witch] = ["Secret", "Witch"].map(|name| Some(workspace.card(name).id));
    assert_eq!((deck.len(), designs), (4 + 2, vec![None, secret, witch]));
}

#[test]
fn each_game_is_played_to_its_end_and_each_move_names_cards_in_sight() {
    let march = "game battlemarch\nuse standard\nhouse rules { army-size: 8, squad-size: 4 }\n\
        deck \"A\" { \"Magi 3\", \"Magi 4\", \"Magi 5\", \"Magi 6\", \"Phalanx\", \"Sabotage\", \"Demolish\", \"Magi 9\" }";
    let bouts = "game customizable\nuse standard\nhouse rules { start-hp: 30%, wins-needed: 1 }";
    for (text, decks, shows_down) in [
        (DUEL, &["Red"][..], false),
        (march, &["A"], true),
        (bouts, &[], true),
    ] {
        let (mut workspace, mut game) = (project(text), game(decks, 1));
        let end = loop {
            let view = workspace.table(&game, Some(0)).unwrap();
            let sides = view.scene.iter().flat_map(|scene| &scene.sides);
            let seen = Vec::from_iter(sides.flat_map(|it| &it.piles).flat_map(|it| &it.cards));
            let mut named = view
                .moves
                .iter()
                .flat_map(|it| it.card.iter().chain(&it.targets));
            assert!(named.all(|key| seen.iter().any(|card| card.key == *key)));
            assert!(seen.iter().all(|card| card.design.is_some()));
            assert!(
                cards(&view, 1, Area::Hand).is_empty() && cards(&view, 1, Area::Battle).is_empty()
            );
            // A bot's seat is nobody's to hold.
            assert_eq!(workspace.table(&game, Some(1)).unwrap().scene, None);
            game.actions.push(match view.turn {
                None => break view,
                Some(0) => TableAction::Move { index: 0 },
                Some(_) => workspace.bot_move(&game).unwrap(),
            });
        };
        assert!(end.result.is_some());
        assert_eq!(end.showdown.is_some(), shows_down);
        game.actions.push(TableAction::Move { index: 0 });
        assert!(workspace.table(&game, Some(0)).is_err());
    }
}
