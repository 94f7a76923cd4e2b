//! The numbered rules of play.

use super::*;
use crate::play::duel::Event;
use crate::play::engine::{Describe, Outcome, Place, Status};
use crate::play::tests::play;

#[test]
fn opening_cards_are_picked_unseen_and_decks_stay_hidden() {
    let pairing::Setup::Duel(setup) = duel("double", &[&["5/3/1"; 3], &["5/3/1"; 3]]).setup else {
        panic!()
    };
    let mut game = setup.start(LOGGED);
    play(&mut game, &[Move::Pick(2), Move::Pick(0), Move::Pick(3)]);
    assert!((0..3).all(|card| game.view(1).card(card).is_none()));
    play(&mut game, &[Move::Pick(4)]);
    assert_eq!(
        [0, 1, 2].map(|card| game.view(1).card(card).is_some()),
        [true, false, true]
    );
    assert!(!format!("{:?}", game.view(1).scene(2)).contains("0.1"));
}

#[test]
fn each_card_in_play_acts_once_in_any_order() {
    let mut game = start("double", &[&["5/3/1", "5/4/1"], &["9/3/1", "9/3/1"]]);
    assert_eq!(
        legal(&game),
        [attack(0, 2), attack(0, 3), attack(1, 2), attack(1, 3)]
    );
    play(&mut game, &[attack(1, 2)]);
    assert_eq!(legal(&game), [attack(0, 2), attack(0, 3)]);
    play(&mut game, &[attack(0, 2)]);
    assert_eq!((hearts(&game, 2), game.status()), (4, Status::Waiting(1)));
}

#[test]
fn damage_is_the_difference_or_one_or_nothing() {
    for (defense, left) in [(1, 6), (4, 8), (5, 9)] {
        let mut game = single(&["5/4/0"], &[&format!("9/1/{defense}")]);
        play(&mut game, &[attack(0, 1)]);
        assert_eq!(hearts(&game, 1), left);
    }
}

#[test]
fn only_attack_zero_passes_and_it_cannot_attack() {
    let mut game = single(&["5/0/0", "5/1/0"], &["5/1/0"]);
    assert_eq!(legal(&game), [switch(0, 1), Move::Pass(0)]);
    play(&mut game, &[Move::Pass(0)]);
    assert_eq!(legal(&game), [attack(2, 0)]);
}

#[test]
fn a_card_that_leaves_keeps_only_wounds_and_costs_and_one_that_enters_waits() {
    let mut game = single(
        &[
            "6/3/2 | cost: 1 defense, effect: self gets +4 attack",
            "9/1/9",
        ],
        &["9/2/0"],
    );
    play(&mut game, &[power(0), attack(2, 0)]);
    assert_eq!(stats(&game, 0), [5, 7, 1]);
    play(&mut game, &[switch(0, 1)]);
    assert_eq!(game.status(), Status::Waiting(1));
    play(&mut game, &[attack(2, 1), switch(1, 0)]);
    assert_eq!(stats(&game, 0), [5, 3, 1]);
}

#[test]
fn the_defeated_are_replaced_at_once_and_the_last_player_wins() {
    let mut game = start("single", &[&["9/9/0"], &["1/1/0", "1/1/0"], &["1/1/0"]]);
    play(&mut game, &[attack(0, 1)]);
    assert_eq!(
        (game.status(), legal(&game)),
        (Status::Waiting(1), vec![Move::Pick(2)])
    );
    play(&mut game, &[Move::Pick(2), attack(2, 3)]);
    assert_eq!(game.status(), Status::Waiting(0));
    play(&mut game, &[attack(0, 2)]);
    assert_eq!(game.status(), Status::Over(Outcome::Win(0)));
}

#[test]
fn it_is_a_tie_only_when_no_remaining_card_can_do_harm() {
    for (ours, tie) in [
        ("3/1/9", true),
        ("3/5/9", false),
        (
            "3/1/9 | effect: heal self by 1 | effect: stun enemy for 1 turn",
            true,
        ),
        ("3/1/9 | text: \"Win.\"", true),
        ("3/1/9 | effect: deal 1 damage to enemy", false),
        ("3/1/9 | effect: self gets +1 attack", false),
        ("3/1/9 | uses: 3, effect: self gets +1 attack", true),
        ("3/1/9 | uses: 4, effect: enemy gets -1 defense", false),
        ("3/1/9 | effect: self gets +1 attack for 2 turns", true),
        ("3/1/9 | always effect: self ignores defense", false),
        ("3/5/9 | always effect: enemies get +1 defense", true),
        (
            "3/1/9 | when: attacked, effect: deal 1 damage to attacker",
            false,
        ),
        (
            "3/1/9 | when: damaged, effect: deal 1 damage to attacker",
            true,
        ),
        ("3/1/9 | if: hearts < 3, effect: defeat enemy", true),
        ("3/1/9 | cost: 4 hearts, effect: defeat enemy", true),
    ] {
        let game = single(&["3/1/9", ours], &["3/1/5"]);
        assert_eq!(game.status() == Status::Over(Outcome::Tie), tie, "{ours}");
    }
}

#[test]
fn the_last_cards_falling_together_is_a_tie() {
    let mut game = single(
        &["2/1/0 | cost: 2 hearts, effect: deal 3 damage to enemy"],
        &["3/1/0"],
    );
    play(&mut game, &[power_on(0, 1)]);
    assert_eq!(game.status(), Status::Over(Outcome::Tie));
}

#[test]
fn a_game_that_goes_round_in_circles_is_a_tie() {
    let mut game = single(
        &["3/1/0 | when: turn starts, effect: heal self by 1"],
        &["3/1/0 | when: turn starts, effect: heal self by 1"],
    );
    // The first ten turns of each leave a wound, and the next forty no worse one.
    play(&mut game, &[attack(0, 1), attack(1, 0)].repeat(50));
    assert_eq!(game.status(), Status::Over(Outcome::Tie));
}

#[test]
fn a_thousand_turns_are_a_cutoff() {
    let mut game = single(
        &["900/2/0 | when: turn starts, effect: heal self by 1"],
        &["900/2/0 | when: turn starts, effect: heal self by 1"],
    );
    play(&mut game, &[attack(0, 1), attack(1, 0)].repeat(500));
    assert_eq!(
        (game.status(), game.length()),
        (Status::Over(Outcome::Cutoff), 1000)
    );
}

#[test]
fn a_cost_is_paid_first_and_in_full_and_the_last_heart_falls_after_the_effect() {
    let mut game = single(
        &["5/3/0 | cost: 2 attack, effect: attack enemy"],
        &["9/0/0"],
    );
    play(&mut game, &[power_on(0, 1), Move::Pass(1)]);
    assert_eq!((hearts(&game, 1), legal(&game)), (8, vec![attack(0, 1)]));

    let mut game = single(
        &["2/1/0 | cost: 2 hearts, effect: heal self by 2", "5/1/0"],
        &["9/1/0"],
    );
    play(&mut game, &[power(0)]);
    let card = Place(0, 0);
    assert!(
        game.take_events()
            .ends_with(&[Event::Heal { card, amount: 2 }, Event::Defeat { card }])
    );
}

#[test]
fn people_apply_a_power_with_only_a_text_by_hand() {
    let mut game = single(
        &["5/3/0 | cost: 1 heart, text: \"Shout.\""],
        &["9/1/0", "9/1/0"],
    );
    assert_eq!(legal(&game), [attack(0, 1)]);
    game.people = 1;
    play(&mut game, &[power(0)]);
    for change in ["b1 hearts -2", "B1 defence 4", "a1 attack +1"] {
        game.adjust(change, 0).unwrap();
    }
    assert!(
        game.adjust("B2 hearts -1", 0)
            .unwrap_err()
            .unwrap()
            .contains("hidden")
    );
    play(&mut game, &[Move::Done]);
    assert_eq!(
        (stats(&game, 0), stats(&game, 1), game.status()),
        ([4, 4, 0], [7, 1, 4], Status::Waiting(1))
    );
}
