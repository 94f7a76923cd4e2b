//! Games that powers could keep from ending, and those in which nobody can win.

use super::powers::{after, played, run};
use super::*;
use crate::play::engine::{Outcome, Place, Status};

#[test]
fn powers_that_make_cards_or_turns_without_end_are_a_cutoff_that_names_them() {
    for (power, letters) in [
        ("when: turn ends, effect: take another turn", "p".repeat(51)),
        ("effect: take another turn", "u".repeat(51)),
        ("effect: make 60 slimes", "u a u".to_owned()),
        ("effect: make 1000000 slimes", "u".to_owned()),
        (
            "when: entering, effect: turn into a copy of self",
            String::new(),
        ),
    ] {
        let game = played(&[&format!("8/0/0 | {power}")], &["8/1/0"], &letters);
        let cutoff = (Status::Over(Outcome::Cutoff), vec!["0.0: P0".to_owned()]);
        assert_eq!((game.status(), game.endless()), cutoff, "{power}");
    }
}

#[test]
fn an_ability_for_a_damaged_card_with_no_hearts_saves_it() {
    let cat = "2/1/0 | when: damaged, if: hearts <= 0, uses: 1, effect: self's hearts becomes 1";
    assert_eq!(after(cat, "5/5/5", "a a"), [1, 5]);
    assert_eq!(after(cat, "5/5/5", "a a a a"), [0, 5]);
    // One that heals after every hit comes too late for the last.
    assert_eq!(
        after(
            "2/1/0 | when: damaged, effect: heal self by 1",
            "5/5/5",
            "a a"
        ),
        [0, 5]
    );
}

#[test]
fn it_is_a_tie_when_powers_can_bring_no_harm_about() {
    let wall = "8/0/9";
    for (ours, theirs, is_tie) in [
        (
            "8/0/9 | effect: enemies get -1 attack",
            "4/0/4 | when: defeated, effect: deal 3 damage to attacker",
            true,
        ),
        (
            "8/0/9 | effect: self gets +1 defense",
            "4/0/4 | if: hearts < 4, effect: deal 3 damage",
            true,
        ),
        (
            "8/0/9 | effect: self gets 1 counter",
            "4/5/4 | effect: heal 2",
            true,
        ),
        (
            "8/0/9 | effect: deal 3 damage",
            "8/0/9 | always effect: only attacks can hurt me",
            true,
        ),
        (
            "8/9/9",
            "8/0/0 | always effect: only powers can hurt me",
            true,
        ),
        (
            "8/0/9 | effect: 2 damage to a card in their deck",
            wall,
            true,
        ),
        (
            "8/0/9 | cost: 1 heart, effect: heal 1",
            "4/0/4 | when: an enemy is defeated, effect: do 1",
            false,
        ),
        ("8/0/9 | effect: swap my attack and defense", wall, false),
        ("8/0/9 | effect: enemy joins my team", wall, false),
        ("8/0/9 | if: turn >= 5, effect: deal 1 damage", wall, false),
        (
            "8/0/9 | effect: get 1 counter | always effect: +1 attack for each counter on me",
            wall,
            false,
        ),
    ] {
        let status = single(&[ours], &[theirs]).status();
        assert_eq!(
            status == Status::Over(Outcome::Tie),
            is_tie,
            "{ours} against {theirs}"
        );
    }
}

#[test]
fn a_game_knows_which_powers_have_gone_off() {
    let ours = "8/1/0 | always if: hearts < 8, effect: +1 attack | effect: do 1";
    let mut game = single(
        &[ours],
        &["8/1/0 | when: defeated, effect: do 1 | when: attacked, effect: do 1"],
    );
    assert_eq!(game.gone_off().count(), 0);
    run(&mut game, "a");
    assert_eq!(
        Vec::from_iter(game.gone_off()),
        [(Place(0, 0), 0), (Place(1, 0), 1)]
    );
}
