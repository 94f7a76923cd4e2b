//! Bouts battle by battle, with numbers worked out from the rules.

use super::*;
use crate::play::pairing;
use crate::play::tests::{LOGGED, legal, play};

/// A pile of one card for each level, under these house rules.
fn setup(house: &str, levels: &[u32]) -> Setup {
    let cards: String = levels
        .iter()
        .zip(0..)
        .map(|(level, at)| format!("card \"{at}\" {{ level: {level}, copies: 1 }}\n"))
        .collect();
    let text = format!("game customizable\nhouse rules {{ {house} }}\n{cards}");
    let pairing::Setup::Bouts(setup) = crate::play::tests::pairing(&text).setup else {
        panic!("not bouts")
    };
    setup
}

fn hp(game: &Bouts) -> [f64; 2] {
    game.hp.map(Level::percent)
}

/// Plays a battle with the first card of each hand.
fn battle(game: &mut Bouts) {
    for _ in 0..2 {
        game.apply(legal(game)[0]);
    }
}

#[test]
fn both_start_with_their_hp_and_a_hand_and_a_short_pile_is_shared() {
    let setup = setup("start-hp: 150%", &[5; 13]);
    let mut game = setup.start(LOGGED);
    assert_eq!(
        (hp(&game), game.hands.each_ref().map(Vec::len)),
        ([150.0; 2], [4, 4])
    );
    (0..4).for_each(|_| battle(&mut game));
    assert_eq!(
        (game.hands.each_ref().map(Vec::len), game.left),
        ([2, 2], 1)
    );
}

#[test]
fn the_higher_card_decides_who_loses_what_and_then_the_roles_change() {
    for (house, cards, left) in [
        ("", [2, 0], [100.0, 75.0]),
        ("", [0, 2], [90.0, 100.0]),
        ("", [0, 1], [100.0, 100.0]),
        ("reflect: difference", [0, 2], [75.0, 100.0]),
        ("reflect: none", [0, 2], [100.0, 100.0]),
    ] {
        let setup = setup(house, &[10, 10, 35, 40]);
        let mut game = setup.start(LOGGED);
        game.hands = cards.map(|card| vec![card, 3]);
        play(&mut game, &cards);
        assert_eq!(
            (hp(&game), game.status()),
            (left, Status::Waiting(1)),
            "{house} {cards:?}"
        );
    }
}

#[test]
fn no_hp_loses_the_bout_and_two_bouts_win_with_the_other_player_opening() {
    let setup = setup("start-hp: 10%", &[10, 20, 40, 50]);
    let mut game = setup.start(LOGGED);
    game.hands = [vec![2, 3], vec![0, 1]];
    play(&mut game, &[3, 0]);
    assert_eq!(
        (game.wins, hp(&game), game.status()),
        ([1, 0], [10.0; 2], Status::Waiting(1))
    );
    game.hands = [vec![2, 3], vec![0, 1]];
    play(&mut game, &[0, 2]);
    assert_eq!(game.status(), Status::Over(Outcome::Win(0)));
}

#[test]
fn equal_hp_brings_sudden_death_unless_the_house_says_no() {
    for (house, wins) in [
        ("reflect: none", [0, 1]),
        ("reflect: none, sudden-death: no", [0, 0]),
    ] {
        let setup = setup(house, &[10, 30]);
        let mut game = setup.start(LOGGED);
        game.hands = [vec![0], vec![1]];
        play(&mut game, &[0, 1]);
        assert_eq!((game.bouts, game.wins), (1, wins));
    }
}

#[test]
fn a_hundred_drawn_bouts_are_a_cutoff() {
    let setup = setup("", &[10, 10]);
    let mut game = setup.start(LOGGED);
    (0..100).for_each(|_| battle(&mut game));
    assert_eq!(
        (game.status(), game.bouts),
        (Status::Over(Outcome::Cutoff), 100)
    );
}
