//! Each effect, trigger and companion.

use super::*;
use crate::play::duel::Event;
use crate::play::engine::{Outcome, Status};
use crate::play::tests::play;

/// Both cards' stats after a 5/3/2 card has used a power on a 8/4/3 one.
fn after(effects: &str) -> [[i64; 3]; 2] {
    let mut game = single(&[&format!("5/3/2 | {effects}")], &["8/4/3", "1/1/1"]);
    play(&mut game, &[power_on(0, 1)]);
    [stats(&game, 0), stats(&game, 1)]
}

#[test]
fn effects_that_change_stats_at_once() {
    assert_eq!(after("effect: deal 3 damage to enemy")[1], [5, 4, 3]);
    assert_eq!(
        after("effect: deal 3 damage to enemy, effect: heal enemy by 2")[1],
        [7, 4, 3]
    );
    assert_eq!(
        after("effect: deal 1 damage to enemy, effect: heal enemy by 9")[1],
        [8, 4, 3]
    );
    assert_eq!(
        after("effect: enemy gets -9 attack, effect: enemy gets +2 attack")[1],
        [8, 2, 3]
    );
    assert_eq!(
        after(
            "effect: shield enemy from 3 damage, effect: deal 2 damage to enemy, effect: deal 2 damage to enemy"
        )[1],
        [7, 4, 3]
    );
    assert_eq!(after("effect: attack enemy")[1], [7, 4, 3]);
    assert_eq!(after("effect: attack enemy ignoring defense")[1], [5, 4, 3]);
    assert_eq!(after("effect: defeat enemy")[1][0], 0);
    assert_eq!(
        after("effect: enemy's attack becomes 0, effect: enemy's hearts become 1")[1],
        [1, 0, 3]
    );
    assert_eq!(
        after("effect: swap hearts with enemy, effect: swap defense with enemy"),
        [[8, 3, 3], [5, 4, 2]]
    );
    assert_eq!(
        after(
            "effect: enemy cannot be harmed, effect: deal 3 damage to enemy, effect: defeat enemy"
        )[1],
        [8, 4, 3]
    );
}

#[test]
fn a_change_for_two_turns_gives_each_player_two_turns_under_it() {
    let mut game = single(
        &["9/3/0 | effect: enemy gets -2 defense for 2 turns"],
        &["20/1/3"],
    );
    play(&mut game, &[power_on(0, 1)]);
    play(&mut game, &[attack(1, 0), attack(0, 1)].repeat(3));
    assert_eq!(hearts(&game, 1), 20 - 2 - 2 - 1);

    let mut game = single(
        &["9/3/0 | when: turn starts, effect: self gets +2 attack for 1 turn"],
        &["20/1/0"],
    );
    play(&mut game, &[attack(0, 1), attack(1, 0)].repeat(2));
    assert_eq!(hearts(&game, 1), 20 - 5 - 5);
}

#[test]
fn a_standing_ability_holds_while_its_card_is_in_play_and_its_if_is_true() {
    let ours = [
        "5/1/0 | always effect: other allies get +2 attack",
        "5/3/0 | always if: hearts < 5, effect: self gets +3 defense",
        "5/1/0",
    ];
    let mut game = start("double", &[&ours, &["9/1/0"]]);
    assert_eq!([stats(&game, 0), stats(&game, 1)], [[5, 1, 0], [5, 5, 0]]);
    play(&mut game, &[switch(0, 2), attack(1, 3), attack(3, 1)]);
    assert_eq!((stats(&game, 1), hearts(&game, 3)), ([4, 3, 3], 6));
}

#[test]
fn a_stunned_card_loses_that_many_turns() {
    let mut game = single(&["5/1/0 | effect: stun enemy for 2 turns"], &["9/1/0"]);
    play(
        &mut game,
        &[power_on(0, 1), attack(0, 1), attack(0, 1), attack(1, 0)],
    );
    assert_eq!(game.length(), 7);
}

#[test]
fn the_owner_picks_for_a_card_that_is_switched_out_if_there_is_one() {
    let mut game = single(
        &["5/1/0 | effect: switch out enemy"],
        &["9/1/0", "8/1/0", "7/1/0"],
    );
    play(&mut game, &[power_on(0, 1)]);
    assert_eq!(
        (game.status(), legal(&game)),
        (Status::Waiting(1), vec![Move::Pick(2), Move::Pick(3)])
    );

    let mut game = single(
        &["5/1/0 | effect: switch out enemy"],
        &["9/1/0 | always effect: self cannot switch", "8/1/0"],
    );
    play(&mut game, &[power_on(0, 1)]);
    assert_eq!(legal(&game), [attack(1, 0)]);
}

#[test]
fn a_card_with_nothing_that_it_may_do_passes() {
    let mut game = single(
        &[
            "5/1/0 | effect: self cannot be attacked for 1 turn, effect: enemy cannot use powers for 1 turn",
        ],
        &["9/1/0 | effect: defeat enemy"],
    );
    play(&mut game, &[power_on(0, 1)]);
    assert_eq!(legal(&game), [Move::Pass(1)]);
    play(&mut game, &[Move::Pass(1), attack(0, 1)]);
    assert_eq!(legal(&game), [attack(1, 0), power_on(1, 0)]);
}

#[test]
fn poison_works_as_its_targets_turns_start_until_it_leaves() {
    let mut game = single(
        &["9/0/0 | effect: deal 2 damage to enemy each turn for 3 turns"],
        &["9/1/0", "9/1/0"],
    );
    play(&mut game, &[power_on(0, 1)]);
    let mut fled = game.clone();
    play(&mut game, &[attack(1, 0), Move::Pass(0)].repeat(4));
    play(
        &mut fled,
        &[switch(1, 2), Move::Pass(0), switch(2, 1), Move::Pass(0)],
    );
    assert_eq!(
        (hearts(&game, 1), hearts(&fled, 1), hearts(&fled, 2)),
        (3, 7, 9)
    );
}

#[test]
fn a_revived_card_returns_to_the_deck_and_uses_are_counted() {
    let mut game = single(
        &["5/1/0 | when: defeated, uses: 1, effect: revive with 3 hearts"],
        &["9/9/0"],
    );
    play(
        &mut game,
        &[attack(0, 1), attack(1, 0), Move::Pick(0), Move::Pick(0)],
    );
    assert_eq!(hearts(&game, 0), 3);
    play(&mut game, &[attack(0, 1), attack(1, 0)]);
    assert_eq!(game.status(), Status::Over(Outcome::Win(1)));
}

#[test]
fn a_card_that_acts_on_entry_does_so_once_a_turn() {
    let jack = "5/2/5 | always effect: self acts on entry, effect: self ignores defense";
    let mut game = single(&[jack, jack], &["9/1/9"]);
    let mut back = game.clone();
    play(&mut game, &[switch(0, 1), attack(1, 2)]);
    play(&mut back, &[switch(0, 1), switch(1, 0)]);
    assert_eq!((hearts(&game, 2), back.status()), (7, Status::Waiting(1)));
}

#[test]
fn each_trigger_goes_off_at_its_moment() {
    // The enemy's hearts at the start, after our attack of 3, and after its attack of 2 on our 2 or 9 hearts.
    for (ours, left) in [
        (
            "9/3/0 | when: entering, effect: deal 1 damage to enemy",
            [19, 16, 16],
        ),
        (
            "9/3/0 | when: turn starts, effect: deal 1 damage to enemy",
            [19, 16, 15],
        ),
        (
            "9/3/0 | when: turn ends, effect: deal 1 damage to enemy",
            [20, 16, 16],
        ),
        (
            "9/3/0 | when: attacking, effect: deal the damage to target",
            [20, 14, 14],
        ),
        (
            "9/3/5 | when: attacked, effect: deal 1 damage to attacker",
            [20, 17, 16],
        ),
        (
            "9/3/5 | when: damaged, effect: deal 1 damage to attacker",
            [20, 17, 17],
        ),
        (
            "9/3/0 | when: damaged, effect: deal the damage to attacker",
            [20, 17, 15],
        ),
        (
            "2/3/0 | when: defeated, effect: deal 5 damage to attacker",
            [20, 17, 12],
        ),
    ] {
        let mut game = single(&[ours], &["20/2/0"]);
        let at_the_start = hearts(&game, 1);
        play(&mut game, &[attack(0, 1)]);
        let between = hearts(&game, 1);
        play(&mut game, &[attack(1, 0)]);
        assert_eq!([at_the_start, between, hearts(&game, 1)], left, "{ours}");
    }
}

#[test]
fn attacked_comes_before_the_damage() {
    for (guard, left) in [
        ("self gets +2 defense", 4),
        ("shield self from the damage", 5),
        ("defeat attacker", 5),
    ] {
        let mut game = single(
            &["5/3/0"],
            &[&format!("5/1/0 | when: attacked, effect: {guard}")],
        );
        play(&mut game, &[attack(0, 1)]);
        assert_eq!(hearts(&game, 1), left, "{guard}");
    }
}

#[test]
fn the_owner_aims_a_trigger_and_its_effects_share_the_target() {
    let ours =
        ["5/3/0 | when: turn starts, effect: deal 1 damage to enemy, effect: enemy gets -1 attack"];
    let mut game = start("double", &[&ours, &["9/2/0", "9/2/0"]]);
    play(
        &mut game,
        &[Move::Aim(Aim {
            ally: None,
            enemy: Some(2),
            option: 0,
        })],
    );
    assert_eq!([stats(&game, 1), stats(&game, 2)], [[9, 2, 0], [8, 1, 0]]);
}

#[test]
fn chance_and_dice_fall_as_often_as_they_should() {
    let mut game = single(
        &[
            "9000/1/0 | chance: 2 in 6, effect: deal a die roll damage to enemy, otherwise: deal 1 damage to self",
        ],
        &["9000/0/0"],
    );
    play(&mut game, &[power_on(0, 1), Move::Pass(1)].repeat(450));
    let rolls: Vec<i64> = game
        .take_events()
        .iter()
        .filter_map(|event| {
            if let Event::Roll { value } = event {
                Some(*value)
            } else {
                None
            }
        })
        .collect();
    assert!((125..175).contains(&rolls.len()), "{}", rolls.len());
    assert_eq!(
        (rolls.iter().min(), rolls.iter().max()),
        (Some(&1), Some(&6))
    );
    assert_eq!(
        [hearts(&game, 0), hearts(&game, 1)],
        [
            9000 - 450 + rolls.len() as i64,
            9000 - rolls.iter().sum::<i64>()
        ]
    );
}

#[test]
fn triggers_without_end_are_a_cutoff_that_names_them() {
    for endless in [
        "when: damaged, effect: deal 1 damage to attacker, effect: heal self by 1",
        "when: attacked, effect: attack attacker",
    ] {
        let card = format!("5/1/0 | {endless}");
        let mut game = single(&[&card], &[&card]);
        play(&mut game, &[attack(0, 1)]);
        assert_eq!(
            (game.status(), game.endless()),
            (
                Status::Over(Outcome::Cutoff),
                vec!["0.0: P0".to_owned(), "1.0: P0".to_owned()]
            )
        );
    }
}
