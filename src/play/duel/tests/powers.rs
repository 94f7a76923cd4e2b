//! Forty powers as children invented them, each with numbers worked out by hand from its wording.

use super::*;
use crate::play::duel::Event;
use crate::play::engine::{Deal, Outcome, Status};

/// Plays one move for each letter: the first way to **u**se a power, **a**ttack, **p**ass, **s**witch or
/// pic**k**. Capital letters take the last way.
pub(super) fn run(game: &mut Duel, letters: &str) {
    for letter in letters.chars().filter(|it| *it != ' ') {
        let is_meant = |choice: &Move| {
            matches!(
                (letter.to_ascii_lowercase(), choice),
                ('u', Move::Use { .. })
                    | ('a', Move::Attack { .. })
                    | ('p', Move::Pass(_))
                    | ('s', Move::Switch { .. })
                    | ('k', Move::Pick(_) | Move::Aim(_))
            )
        };
        assert!(
            matches!(game.status(), Status::Waiting(_)),
            "over at `{letter}` of `{letters}`"
        );
        let mut moves = legal(game).into_iter().filter(is_meant);
        let choice = if letter.is_lowercase() {
            moves.next()
        } else {
            moves.next_back()
        };
        game.apply(
            choice.unwrap_or_else(|| panic!("no `{letter}` of `{letters}` in {:?}", legal(game))),
        );
    }
}

pub(super) fn played(ours: &[&str], theirs: &[&str], letters: &str) -> Duel<'static> {
    let mut game = single(ours, theirs);
    run(&mut game, letters);
    game
}

/// The hearts of every card.
pub(super) fn all_hearts(game: &Duel) -> Vec<i64> {
    game.cards.iter().map(|card| card.now.hearts).collect()
}

/// The hearts of two cards after some moves.
pub(super) fn after(ours: &str, theirs: &str, letters: &str) -> Vec<i64> {
    all_hearts(&played(&[ours], &[theirs], letters))
}

/// The same game with 120 different runs of luck.
pub(super) fn lucky(ours: &[&str], theirs: &[&str], letters: &str) -> Vec<Duel<'static>> {
    let start = single(ours, theirs);
    let one = |seed| {
        let mut game = start.clone();
        game.rng = Deal { seed, ..LOGGED }.rng();
        run(&mut game, letters);
        game
    };
    (0..120).map(one).collect()
}

/// Each set of hearts that luck gives, and in how many of the 120 games.
pub(super) fn outcomes(games: &[Duel]) -> Vec<(Vec<i64>, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    games
        .iter()
        .for_each(|game| *counts.entry(all_hearts(game)).or_default() += 1);
    counts.into_iter().collect()
}

pub(super) fn assert_even(games: &[Duel], expected: &[&[i64]]) {
    let found = outcomes(games);
    assert_eq!(
        Vec::from_iter(found.iter().map(|(hearts, _)| hearts.as_slice())),
        expected
    );
    let share = games.len() / expected.len();
    assert!(
        found.iter().all(|&(_, count)| count.abs_diff(share) <= 15),
        "{found:?}"
    );
}

pub(super) fn can(game: &Duel, wanted: fn(&Move) -> bool) -> bool {
    legal(game).iter().any(wanted)
}

pub(super) fn can_use(game: &Duel) -> bool {
    can(game, |it| matches!(it, Move::Use { .. }))
}

#[test]
fn three_damage_to_one_enemy() {
    assert_eq!(
        after("5/1/0 | effect: 3 damage to one enemy", "8/1/9", "u"),
        [5, 5]
    );
}

#[test]
fn one_damage_to_every_card() {
    let mut game = start(
        "double",
        &[
            &["5/1/0 | effect: 1 damage to every card", "4/1/0"],
            &["8/1/9", "7/1/9", "6/1/9"],
        ],
    );
    run(&mut game, "u");
    assert_eq!(all_hearts(&game), [4, 3, 7, 6, 6]);
}

#[test]
fn heal_two() {
    assert_eq!(
        after("8/1/0 | effect: Heal 2", "8/3/0", "a a u"),
        [8 - 3 + 2, 7]
    );
}

#[test]
fn freeze_for_two_turns() {
    // The enemy's first move comes after two more of ours.
    assert_eq!(
        after("8/1/0 | effect: Freeze for 2 turns", "8/3/0", "u a a a"),
        [5, 6]
    );
}

#[test]
fn whoever_attacks_me_loses_one() {
    assert_eq!(
        after(
            "8/0/0 | always effect: Whoever attacks me loses 1",
            "8/3/0",
            "p a p a"
        ),
        [2, 6]
    );
}

#[test]
fn i_die_and_do_five() {
    assert_eq!(
        after("8/1/0 | effect: I die, and do 5", "8/3/9", "u"),
        [0, 3]
    );
}

#[test]
fn heal_by_the_damage_i_do() {
    assert_eq!(
        after(
            "8/3/0 | always effect: Heal by the damage I do",
            "9/4/1",
            "a a a"
        ),
        [8 - 4 + 2, 5]
    );
}

#[test]
fn a_dies_worth_of_damage() {
    for typed in ["A die's worth of damage", "deal 1d6 damage"] {
        let games = lucky(&[&format!("5/1/0 | effect: {typed}")], &["7/1/9"], "u");
        assert_even(
            &games,
            &[&[5, 1], &[5, 2], &[5, 3], &[5, 4], &[5, 5], &[5, 6]],
        );
    }
}

#[test]
fn a_coin_to_dodge() {
    for typed in [
        "always effect: A coin to dodge",
        "when: attacked, chance: 50%, effect: dodge",
    ] {
        assert_even(
            &lucky(&[&format!("5/0/0 | {typed}")], &["7/3/0"], "p a"),
            &[&[2, 7], &[5, 7]],
        );
    }
}

#[test]
fn cannot_be_attacked_for_a_turn() {
    assert_eq!(
        after(
            "5/1/0 | effect: Cannot be attacked for a turn",
            "7/3/0",
            "u p a a"
        ),
        [2, 6]
    );
}

#[test]
fn attack_twice() {
    assert_eq!(after("5/4/0 | effect: Attack twice", "8/1/1", "u"), [5, 2]);
}

#[test]
fn more_attack_at_two_hearts_or_fewer() {
    let ours = "5/1/0 | always effect: +3 attack at 2 hearts or fewer";
    assert_eq!(after(ours, "9/3/0", "a a a"), [2, 9 - 1 - 4]);
}

#[test]
fn bring_back_a_dead_card() {
    let game = played(
        &["4/0/0", "5/1/0 | effect: Bring back a dead card"],
        &["9/4/0"],
        "p a k u k",
    );
    assert_eq!((all_hearts(&game), game.seats[0].left), (vec![4, 5, 9], 2));
}

#[test]
fn ignore_defense() {
    assert_eq!(
        after("5/4/0 | always effect: Ignore defense", "8/1/9", "a"),
        [5, 4]
    );
}

#[test]
fn damage_bounces_back() {
    assert_eq!(
        after("8/0/1 | always effect: Damage bounces back", "8/4/9", "p a"),
        [5, 5]
    );
}

#[test]
fn swap_hearts() {
    assert_eq!(after("2/1/0 | effect: Swap hearts", "8/1/0", "u"), [8, 2]);
}

#[test]
fn the_enemy_must_switch() {
    let game = played(
        &["2/1/0 | effect: The enemy must switch"],
        &["8/1/0", "7/1/0"],
        "u k",
    );
    assert_eq!(game.table, [0, 2]);
}

#[test]
fn enemies_cannot_use_abilities() {
    let theirs = "8/1/0 | effect: kill the enemy";
    assert!(can_use(&played(&["5/1/0"], &[theirs], "a")));
    assert!(!can_use(&played(
        &["5/1/0 | always effect: Enemies cannot use abilities"],
        &[theirs],
        "a"
    )));
}

#[test]
fn they_must_attack_me_not_my_friend() {
    let ours = [
        "3/0/0",
        "8/0/0 | always effect: They must attack me, not my friend",
    ];
    let mut game = start("double", &[&ours, &["8/2/0"]]);
    run(&mut game, "p p");
    assert_eq!(legal(&game), [attack(2, 1)]);
}

#[test]
fn block_the_first_hit() {
    assert_eq!(
        after(
            "8/0/0 | always effect: Block the first hit",
            "8/3/0",
            "p a p a"
        ),
        [5, 8]
    );
}

#[test]
fn steal_one_attack() {
    let game = played(&["8/2/0 | effect: Steal 1 attack"], &["8/1/0"], "u p u");
    // The second time there is none left to steal.
    assert_eq!([stats(&game, 0), stats(&game, 1)], [[8, 3, 0], [8, 0, 0]]);
}

#[test]
fn poison_that_never_ends() {
    let (ours, theirs) = (
        ["8/0/0 | effect: Poison that never ends"],
        ["8/0/0", "7/0/0"],
    );
    assert_eq!(
        all_hearts(&played(&ours, &theirs, "u p p p p p p p p")),
        [8, 8 - 5, 7]
    );
    // It rests while the card is in the deck, and goes on when the card is back.
    assert_eq!(
        all_hearts(&played(&ours, &theirs, "u s p s p")),
        [8, 8 - 2, 7]
    );
}

#[test]
fn come_back_once_with_one_heart() {
    let ours = "3/0/0 | always effect: Come back once with 1 heart";
    assert_eq!(after(ours, "8/5/0", "p a"), [1, 8]);
    assert_eq!(
        played(&[ours], &["8/5/0"], "p a p a").status(),
        Status::Over(Outcome::Win(1))
    );
}

#[test]
fn copy_the_enemys_ability() {
    let theirs = "9/0/0 | effect: deal 3 damage | always effect: +2 defense";
    let game = played(
        &["8/0/0 | effect: Copy the enemy's ability"],
        &[theirs],
        "u p U",
    );
    assert_eq!([stats(&game, 0), stats(&game, 1)], [[8, 0, 2], [6, 0, 2]]);
}

#[test]
fn the_enemy_joins_my_team() {
    let mut game = played(
        &["8/1/0 | effect: The enemy joins my team"],
        &["7/4/0", "9/1/0"],
        "a a u k a s a a",
    );
    // It came with its wound, took a hit of 1, and now deals its 4 to its old friend.
    assert_eq!(
        (all_hearts(&game), game.cards[1].owner()),
        (vec![8 - 4 - 1, 5, 5], 0)
    );
    run(&mut game, "a s a u");
    assert_eq!(game.status(), Status::Over(Outcome::Win(0)));
}

#[test]
fn more_attack_for_each_card_i_defeat() {
    for typed in [
        "always effect: +1 attack for each card I defeat",
        "when: I defeat a card, effect: +1 attack",
    ] {
        let game = played(
            &[&format!("8/2/0 | {typed}")],
            &["2/0/0", "3/0/0", "9/0/0"],
            "a k p a k p a",
        );
        assert_eq!(all_hearts(&game), [8, 0, 0, 9 - 4]);
    }
}

#[test]
fn make_two_little_slimes() {
    let game = played(
        &["2/0/0 | effect: Make 2 little slimes"],
        &["8/2/0"],
        "u a k a a k a",
    );
    assert_eq!(all_hearts(&game), [0, 8 - 1 - 1, 0, 1]);
    assert_eq!((stats(&game, 3), game.cards[3].owner()), ([1, 1, 0], 0));
}

#[test]
fn after_three_turns_turn_into_another_card() {
    let ours = [
        "4/0/0 | always effect: After 3 turns, turn into \"0.1\"",
        "8/6/2",
    ];
    assert_eq!(stats(&played(&ours, &["9/1/0"], "p a p"), 0), [3, 0, 0]);
    let game = played(&ours, &["9/1/0"], "p a p a a");
    assert_eq!((stats(&game, 0), hearts(&game, 2)), ([8, 6, 2], 3));
}

#[test]
fn double_damage_to_fire_cards() {
    let ours = "8/3/0 | always effect: Double damage to fire cards";
    assert_eq!(after(ours, "8/1/1/Fire, flying", "a"), [8, 4]);
    assert_eq!(after(ours, "8/1/1/water", "a"), [8, 6]);
}

#[test]
fn more_attack_if_my_friend_is_out() {
    let ours = [
        "8/1/0 | always effect: +2 attack if my friend is out",
        "2/0/0",
    ];
    let mut game = start("double", &[&ours, &["9/2/0"]]);
    run(&mut game, "a p A a");
    assert_eq!(all_hearts(&game), [8, 0, 9 - 3 - 1]);
}

#[test]
fn swap_the_enemys_attack_and_defense() {
    let game = played(
        &["8/1/0 | effect: Swap the enemy's attack and defense"],
        &["8/6/2"],
        "u",
    );
    assert_eq!(stats(&game, 1), [8, 2, 6]);
}

#[test]
fn wait_a_turn_then_do_eight() {
    let ours = "8/1/0 | effect: Wait a turn, then do 8";
    assert_eq!(after(ours, "9/2/9", "u"), [8, 9]);
    // Our second turn is spent on it, so the enemy attacks twice in a row.
    assert_eq!(after(ours, "9/2/9", "u a a"), [4, 1]);
    // A card that falls while it waits does nothing.
    assert_eq!(
        all_hearts(&played(&[ours, "5/1/0"], &["9/8/0"], "u a k")),
        [0, 5, 9]
    );
}

#[test]
fn take_another_turn() {
    let ours = "8/2/0 | uses: 1, effect: attack enemy, effect: Take another turn";
    assert_eq!(after(ours, "9/3/0", "u a a"), [5, 5]);
    let game = played(&["8/2/0 | effect: Take another turn"], &["9/3/0"], "u");
    assert_eq!((game.status(), game.length()), (Status::Waiting(0), 2));
}

#[test]
fn eat_any_card_with_three_hearts_or_fewer() {
    let ours = ["3/1/0 | effect: Eat any card with 3 hearts or fewer"];
    assert!(!can_use(&single(&ours, &["4/0/0"])));
    assert_eq!(all_hearts(&played(&ours, &["4/0/0"], "a p u")), [3, 0]);
}

#[test]
fn sleep_until_a_coin_shows_heads() {
    let ours = ["9/0/0 | effect: The enemy sleeps until a coin shows heads"];
    let games = lucky(&ours, &["9/1/0"], "u");
    let is_awake = |game: &&Duel| game.status() == Status::Waiting(1);
    assert!((45..=75).contains(&games.iter().filter(is_awake).count()));
    for mut game in games {
        while game.status() == Status::Waiting(0) {
            run(&mut game, "p");
        }
        let coins = Vec::from_iter(game.take_events().into_iter().filter_map(
            |event| match event {
                Event::Chance { success } => Some(success),
                _ => None,
            },
        ));
        // One coin for each of its turns, and it acts in that of the first heads.
        assert_eq!(game.length(), 2 * coins.len() as u64);
        assert_eq!(coins.iter().position(|&heads| heads), Some(coins.len() - 1));
    }
    // With no target, the card itself sleeps.
    let game = played(
        &["9/0/0 | effect: heal 2, effect: Sleep until a coin shows heads"],
        &["9/1/0"],
        "u",
    );
    assert!(game.cards[0].has(crate::game::effect::Modifier::CannotAct));
}

#[test]
fn lose_half_your_hearts() {
    assert_eq!(
        after("7/1/0 | effect: Lose half your hearts", "8/1/0", "u"),
        [4, 8]
    );
    assert_eq!(
        after(
            "7/1/0 | effect: The enemy loses half its hearts",
            "8/1/0",
            "u"
        ),
        [7, 4]
    );
    assert_eq!(
        after(
            "7/1/0 | cost: half my hearts rounded up, effect: do 5",
            "8/1/0",
            "u"
        ),
        [3, 3]
    );
}

#[test]
fn more_attack_for_each_of_my_dead_cards() {
    let ours = [
        "1/0/0",
        "1/0/0",
        "8/1/0 | always effect: +1 attack for each of my dead cards",
    ];
    assert_eq!(
        all_hearts(&played(&ours, &["9/1/0"], "p a k p a k a")),
        [0, 0, 8, 9 - 3]
    );
}

#[test]
fn two_damage_to_a_card_in_their_deck() {
    let games = lucky(
        &["8/1/0 | effect: 2 damage to a card in their deck"],
        &["8/1/0", "5/1/0", "2/1/0"],
        "u",
    );
    assert_even(&games, &[&[8, 8, 3, 2], &[8, 8, 5, 0]]);
    // Only the card that was hit is turned face up.
    assert!(
        games
            .iter()
            .all(|game| game.cards[2].seen == (hearts(game, 2) == 3)
                && game.cards[2].seen != game.cards[3].seen)
    );
}

#[test]
fn only_attacks_can_hurt_me() {
    let ours = "8/0/0 | always effect: Only attacks can hurt me";
    assert_eq!(
        after(
            ours,
            "8/2/0 | effect: do 3 | effect: kill enemy",
            "p u p U p a"
        ),
        [6, 8]
    );
}

#[test]
fn rock_paper_scissors() {
    for typed in [
        "effect: \"Rock, paper, scissors: 4 damage if I win, 2 to me if I lose\"",
        "chance: rock paper scissors, effect: 4 damage, otherwise: 2 to me",
    ] {
        assert_even(
            &lucky(&[&format!("8/1/0 | {typed}")], &["8/1/0"], "u"),
            &[&[6, 8], &[8, 4], &[8, 8]],
        );
    }
}
