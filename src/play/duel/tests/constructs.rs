//! The general constructs, beyond what the forty powers need of them.

use super::powers::{after, all_hearts, assert_even, can_use, lucky, played, run};
use super::*;
use crate::play::engine::{Describe, Outcome, Status};

#[test]
fn amounts_are_worked_out_from_the_cards() {
    for (effect, left) in [
        ("deal damage equal to my defense", 9 - 2),
        ("deal twice my attack damage", 9 - 6),
        ("deal its attack minus 1 damage", 9 - 3),
        ("enemy loses 30% of its hearts rounded up", 9 - 3),
        ("deal 2 damage for each enemy", 9 - 2),
        (
            "get 3 counters, then deal 2 damage for each counter on me",
            9 - 6,
        ),
        (
            "get 3 rage counters, get 1 ice counter, then deal 1 damage for each rage counter",
            9 - 3,
        ),
        ("deal 1 damage 3 times", 9 - 3),
    ] {
        assert_eq!(
            after(&format!("5/3/2 | effect: {effect}"), "9/4/1", "u"),
            [5, left],
            "{effect}"
        );
    }
    let aging = "9/0/0 | effect: deal 1 damage for each turn I have been in play";
    assert_eq!(after(aging, "9/0/0", "u p u p u"), [9, 9 - 1 - 2 - 3]);
}

#[test]
fn a_condition_can_ask_about_any_card() {
    for (condition, holds) in [
        ("enemy is fire", true),
        ("enemy is not fire", false),
        ("enemy has more attack than me", true),
        ("enemy's hearts <= 8", false),
        ("enemy has 9 hearts or more and I am not hurt", true),
        ("\"1.0\" is in play", true),
        ("my friend is in play or there are no fire enemies", false),
        ("turn >= 2", false),
        ("I have 1 card in my deck", true),
    ] {
        let game = single(
            &[&format!("5/3/2 | if: {condition}, effect: do 1"), "1/1/1"],
            &["9/4/1/fire"],
        );
        assert_eq!(can_use(&game), holds, "{condition}");
    }
}

#[test]
fn otherwise_follows_the_condition_as_it_was() {
    for ours in [
        "5/0/0 | effect: deal 3 damage if enemy has 4 hearts or more, otherwise defeat it",
        "5/0/0 | if: enemy has 4 hearts or more, effect: deal 3 damage, otherwise: defeat enemy",
    ] {
        assert_eq!(
            [after(ours, "5/0/0", "u"), after(ours, "5/0/0", "u p u")],
            [[5, 2], [5, 0]]
        );
    }
}

#[test]
fn a_throw_can_be_asked_about_by_several_lines() {
    let ours = "5/0/0 | effect: roll a die, on 1 or 2 deal 1 damage to me, on 5 or 6 deal 4 damage and get +1 heart";
    assert_even(
        &lucky(&[ours], &["9/0/0"], "u"),
        &[&[4, 9], &[5, 9], &[6, 5]],
    );
}

#[test]
fn the_owner_or_luck_picks_one_of_several_effects() {
    let ours = "5/0/0 | effect: deal 2 damage or get +3 hearts";
    assert_eq!(
        [after(ours, "9/0/0", "u"), after(ours, "9/0/0", "U")],
        [[5, 7], [8, 9]]
    );
    let game = single(&[ours], &["9/0/0"]);
    assert_eq!(
        game.view(0).label(legal(&game)[1]),
        "0.0 [A1]: use P0 (this card gets +3 hearts)"
    );
    let ours = "5/0/0 | effect: at random, deal 2 damage or get +3 hearts";
    assert_even(&lucky(&[ours], &["9/0/0"], "u"), &[&[5, 7], &[8, 9]]);
}

#[test]
fn a_random_target_is_the_same_card_in_the_next_line() {
    let ours = ["5/0/0 | effect: deal 1 damage to a random enemy, then deal 2 damage to it"];
    let mut game = start("double", &[&ours, &["9/0/0", "9/0/0"]]);
    run(&mut game, "u");
    assert!([vec![5, 6, 9], vec![5, 9, 6]].contains(&all_hearts(&game)));
}

#[test]
fn a_cost_may_be_any_effect_and_must_be_there_in_full() {
    assert_eq!(
        after(
            "8/0/0 | cost: 1 heart, stun self for 1 turn, effect: do 4",
            "9/2/0",
            "u a a"
        ),
        [3, 5]
    );
    let charger = "8/0/0 | cost: 2 counters, effect: do 5 | when: turn ends, effect: get 1 counter";
    assert!(!can_use(&played(&[charger], &["9/0/0"], "p p")));
    let game = played(&[charger], &["9/0/0"], "p p p p u p");
    assert_eq!((all_hearts(&game), can_use(&game)), (vec![8, 4], false));
    // No shield stops a cost, and the card falls only after its attack.
    let bomber =
        "3/4/0 | cost: defeat self, effect: attack twice | always effect: self cannot be harmed";
    assert_eq!(after(bomber, "9/0/0", "u"), [0, 1]);
    let ours = ["5/0/0 | cost: defeat another ally, effect: do 6", "2/0/0"];
    assert!(!can_use(&single(&ours, &["9/0/0"])));
    let mut game = start("double", &[&ours, &["9/0/0"]]);
    run(&mut game, "u");
    assert_eq!(all_hearts(&game), [5, 0, 3]);
}

#[test]
fn triggers_hear_of_other_cards() {
    let avenger = "8/0/0 | when: an ally is defeated, effect: deal 3 damage to attacker";
    assert_eq!(
        all_hearts(&played(&["1/0/0", avenger], &["9/1/0"], "p a k")),
        [0, 8, 6]
    );
    let trap = "8/0/0 | when: an enemy enters, effect: deal 2 damage to that card";
    assert_eq!(
        all_hearts(&played(&[trap], &["9/1/0", "5/1/0"], "p s")),
        [8, 7, 3]
    );
    assert_eq!(
        after(
            "8/0/0 | when: an enemy uses a power, effect: do 2",
            "9/0/0 | effect: do 1",
            "p u"
        ),
        [7, 7]
    );
    assert_eq!(
        after(
            "8/0/0 | when: their turn starts, effect: do 2",
            "9/0/0",
            "p p p"
        ),
        [8, 5]
    );
    let resting = "8/0/0 | when: switched out, effect: heal self by 2";
    assert_eq!(
        all_hearts(&played(&[resting, "5/0/0"], &["9/3/0"], "p a s")),
        [7, 5, 9]
    );
}

#[test]
fn changes_end_when_they_say() {
    assert_eq!(
        after(
            "8/1/0 | effect: +4 attack until it attacks",
            "9/0/0",
            "u p a p a"
        ),
        [8, 9 - 5 - 1]
    );
    let game = played(
        &["8/1/0 | effect: +2 attack forever, +1 defense", "5/1/0"],
        &["9/0/0"],
        "u p s p s",
    );
    assert_eq!(stats(&game, 0), [8, 3, 0]);
    assert_eq!(
        after(
            "8/0/0 | effect: poison enemy",
            "9/0/0 | effect: cure self",
            "u u p p p"
        ),
        [8, 8]
    );
}

#[test]
fn damage_is_added_to_before_it_is_multiplied() {
    let ours = "8/3/0 | always effect: deal 1 more damage, effect: deal double damage";
    assert_eq!(after(ours, "9/0/1", "a"), [8, 9 - 6]);
    assert_eq!(
        after(
            ours,
            "9/0/1 | always effect: take 2 less damage from attacks",
            "a"
        ),
        [8, 9 - 2]
    );
    assert_eq!(
        after(ours, "9/0/1 | always effect: I only take 1 damage", "a"),
        [8, 8]
    );
    assert_eq!(
        after("8/3/0/fire", "9/1/1 | always effect: immune to fire", "a"),
        [8, 9]
    );
}

#[test]
fn a_card_with_no_powers_loses_its_automatic_ones_too() {
    let theirs = "9/0/0 | always effect: +5 defense | when: attacked, effect: do 2";
    assert_eq!(
        after("8/3/0 | always effect: enemies have no powers", theirs, "a"),
        [8, 6]
    );
}

#[test]
fn made_cards_can_make_cards() {
    let ours = [
        "1/0/0 | when: defeated, effect: make a \"0.1\"",
        "1/0/0 | when: entering, effect: make a bee with 4 hearts",
    ];
    assert_eq!(
        all_hearts(&played(&ours, &["9/1/0"], "p a K")),
        [0, 1, 9, 1, 4]
    );
}

#[test]
fn an_ability_can_count_its_turns() {
    let ours = "8/0/0 | always effect: every 3 turns, do 2 damage";
    assert_eq!(
        [
            after(ours, "9/0/0", "pp p"),
            after(ours, "9/0/0", "pp pp"),
            after(ours, "9/0/0", &"pp".repeat(5))
        ],
        [[8, 9], [8, 7], [8, 5]]
    );
    let ours = ["8/0/0 | always effect: if I survive 3 turns, I win the game"];
    let theirs = [
        "9/1/0 | always effect: self cannot be harmed",
        "5/1/0 | when: defeated, effect: do 8",
    ];
    assert_eq!(
        played(&ours, &theirs, "pa pa").status(),
        Status::Over(Outcome::Win(0))
    );
}

#[test]
fn heads_can_be_counted() {
    let games = lucky(
        &["5/0/0 | effect: flip 2 coins and do 3 damage for each heads"],
        &["9/0/0"],
        "u",
    );
    let counts = [3, 6, 9].map(|left| games.iter().filter(|game| hearts(game, 1) == left).count());
    assert_eq!(counts.iter().sum::<usize>(), 120);
    assert!(
        counts
            .iter()
            .zip([30, 60, 30])
            .all(|(count, share)| count.abs_diff(share) <= 15),
        "{counts:?}"
    );
}

#[test]
fn cards_can_be_traded_and_all_brought_back() {
    let game = played(
        &["5/1/0 | effect: the enemy joins my team and I join their team"],
        &["9/1/0"],
        "u k k",
    );
    assert_eq!([game.cards[0].owner(), game.cards[1].owner()], [1, 0]);
    let ours = ["2/0/0", "3/0/0", "8/0/0 | effect: revive all my dead cards"];
    assert_eq!(
        all_hearts(&played(&ours, &["9/3/0"], "p a k p a k u")),
        [2, 3, 8, 9]
    );
}
