//! Rounds card by card, with numbers worked out from the rules.

use super::Row::{Back, Front};
use super::*;
use crate::play::pairing;
use crate::play::tests::{LOGGED, legal, play};

/// Two armies of cards written as `12` for a soldier, `h2` for a hero, or a skill's action.
fn setup(house: &str, armies: [&str; 2]) -> Setup {
    let mut text = format!("game battlemarch\nhouse rules {{ {house} }}\n");
    for (player, army) in armies.iter().enumerate() {
        let mut names = Vec::new();
        for card in army.split(' ') {
            let (kind, field) = match (card.parse::<u32>(), card.strip_prefix('h')) {
                (Ok(value), _) => ("soldier", format!("value: {value}")),
                (_, Some(tier)) => ("hero", format!("tier: {tier}")),
                _ => ("skill", format!("action: {card}")),
            };
            let name = format!("\"{player}.{}\"", names.len());
            text += &format!("{kind} {name} {{ style: magi, {field} }}\n");
            names.push(name);
        }
        text += &format!("deck \"{player}\" {{ {} }}\n", names.join(", "));
    }
    let pairing::Setup::March(setup) = crate::play::tests::pairing(&text).setup else {
        panic!("not a march")
    };
    setup
}

fn last_scores(game: &mut March) -> [i64; 2] {
    let scores = |event| {
        if let Event::Round { scores, .. } = event {
            Some(scores)
        } else {
            None
        }
    };
    game.take_events()
        .into_iter()
        .rev()
        .find_map(scores)
        .unwrap()
}

fn skill(card: usize, player: usize, target: usize) -> Move {
    Move::Skill(card, Some(Place(player, target)))
}

#[test]
fn the_score_is_both_rows_less_the_enemys_front_row() {
    let setup = setup("", ["10 5", "8 4"]);
    let mut game = setup.start(LOGGED);
    play(
        &mut game,
        &[
            Move::Place(0, Front),
            Move::Place(0, Back),
            Move::Place(1, Back),
            Move::Place(1, Front),
        ],
    );
    assert_eq!(
        (last_scores(&mut game), game.status()),
        ([15 - 4, 12 - 10], Status::Over(Outcome::Win(0)))
    );
}

#[test]
fn skills_guard_weaken_and_destroy_soldiers_but_never_heroes() {
    let setup = setup("", ["10 phalanx sabotage demolish", "8 6 h1 3"]);
    let mut game = setup.start(LOGGED);
    assert_eq!(legal(&game), [Move::Place(0, Front), Move::Place(0, Back)]);
    play(&mut game, &[Move::Place(0, Front), Move::Place(2, Front)]);
    assert_eq!(legal(&game), [skill(1, 0, 0), Move::Pass]);
    play(
        &mut game,
        &[
            skill(1, 0, 0),
            Move::Place(0, Front),
            skill(2, 1, 0),
            Move::Place(1, Front),
            skill(3, 1, 1),
            Move::Place(3, Front),
        ],
    );
    assert_eq!(
        last_scores(&mut game),
        [10 - (15 + 6 + 3), (15 + 6 + 3) - 13]
    );
}

#[test]
fn a_squad_is_seven_or_what_is_left_and_refresh_draws_six() {
    let setup = setup("", [&["refresh"; 20].join(" "), "3 4"]);
    let mut game = setup.start(LOGGED);
    assert_eq!(game.sides.each_ref().map(|side| side.hand.len()), [7, 2]);
    game.apply(legal(&game)[0]);
    assert_eq!((game.sides[0].hand.len(), game.sides[0].army.len()), (6, 7));
}

#[test]
fn heroes_of_one_tier_cancel_front_row_first() {
    let setup = setup("hero-value: 20", ["h1 h1", "h1 h2"]);
    let mut game = setup.start(LOGGED);
    play(
        &mut game,
        &[
            Move::Place(0, Back),
            Move::Place(0, Back),
            Move::Place(1, Front),
            Move::Place(1, Back),
        ],
    );
    assert_eq!(
        (last_scores(&mut game), game.status()),
        ([20, 20], Status::Over(Outcome::Tie))
    );
}

#[test]
fn two_passes_end_the_laying() {
    let setup = setup("", ["phalanx", "phalanx"]);
    let mut game = setup.start(LOGGED);
    play(&mut game, &[Move::Pass, Move::Pass]);
    assert_eq!(game.status(), Status::Over(Outcome::Tie));
}

#[test]
fn full_slots_end_a_round_the_lead_alternates_and_two_rounds_win() {
    let setup = setup("", [&["9"; 30].join(" "), &["3"; 30].join(" ")]);
    let mut game = setup.start(LOGGED);
    for status in [Status::Waiting(1), Status::Over(Outcome::Win(0))] {
        (0..10).for_each(|_| game.apply(legal(&game)[0]));
        assert_eq!(
            (last_scores(&mut game), game.status()),
            ([45 - 9, 15 - 27], status)
        );
    }
}
