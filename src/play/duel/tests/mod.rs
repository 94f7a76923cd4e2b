//! Duels move by move, with numbers worked out from the rules.

mod constructs;
mod effects;
mod endings;
mod powers;
mod random;
mod rules;

use super::powers::Aim;
use super::{Duel, Id, Move, Setup, Task};
use crate::game::effect::Stats;
use crate::play::engine::GameState;
use crate::play::pairing;
use crate::play::tests::{LOGGED, duel, legal};

/// A game in which each deck's first cards have opened, and the first player is to act.
fn start(mode: &str, decks: &[&[&str]]) -> Duel<'static> {
    let pairing::Setup::Duel(setup) = duel(mode, decks).setup else {
        panic!("not a duel")
    };
    let setup: &'static Setup = Box::leak(Box::new(setup));
    let mut game = setup.start(LOGGED);
    while matches!(game.agenda.front(), Some(Task::Open(_))) {
        game.apply(legal(&game)[0]);
    }
    game
}

fn single(ours: &[&str], theirs: &[&str]) -> Duel<'static> {
    start("single", &[ours, theirs])
}

fn attack(card: Id, target: Id) -> Move {
    Move::Attack { card, target }
}

fn switch(card: Id, with: Id) -> Move {
    Move::Switch { card, with }
}

/// A card uses its first power, with no target to choose.
fn power(card: Id) -> Move {
    Move::Use {
        card,
        power: 0,
        aim: Aim::default(),
    }
}

/// A card uses its first power on an enemy.
fn power_on(card: Id, enemy: Id) -> Move {
    Move::Use {
        card,
        power: 0,
        aim: Aim {
            ally: None,
            enemy: Some(enemy),
            option: 0,
        },
    }
}

fn stats(game: &Duel, card: Id) -> [i64; 3] {
    let Stats {
        hearts,
        attack,
        defense,
    } = game.cards[card].now;
    [hearts, attack, defense]
}

fn hearts(game: &Duel, card: Id) -> i64 {
    game.cards[card].now.hearts
}
