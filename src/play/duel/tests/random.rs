//! Games between decks of random powers: whatever they do, the game stays sound and ends.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::play::Skill;
use crate::play::duel::Zone;
use crate::play::engine::{Outcome, Rng, Status};
use crate::play::simulate::{deal, play_out};

const LASTING: [&str; 9] = [
    "T gets +2 attack",
    "T gets -2 defense",
    "T's attack becomes 1",
    "T cannot be attacked",
    "T cannot be harmed",
    "T cannot use powers",
    "T cannot switch",
    "T acts on entry",
    "T ignores defense",
];
const SUDDEN: [&str; 12] = [
    "deal a die roll damage to T",
    "deal 1 damage to T each turn for 2 turns",
    "heal T by 2",
    "stun T for 1 turn",
    "shield T from 3 damage",
    "switch out T",
    "defeat T",
    "T's hearts become 2",
    "revive with 2 hearts",
    "attack enemies",
    "swap hearts with enemy",
    "swap defense with ally",
];
const TARGETS: [&str; 6] = ["self", "ally", "allies", "other allies", "enemy", "enemies"];
const OPENINGS: [&str; 10] = [
    "uses: 2,",
    "if: hearts < 4,",
    "cost: 2 hearts,",
    "cost: 1 defense, chance: 1 in 2,",
    "when: entering,",
    "when: turn starts,",
    "when: turn ends,",
    "when: attacking,",
    "when: attacked,",
    "when: damaged,",
];

fn card(rng: &mut Rng) -> String {
    let mut card = format!(
        "{}/{}/{}",
        rng.random_range(1..9),
        rng.random_range(0..7),
        rng.random_range(0..7)
    );
    for _ in 0..rng.random_range(0..3) {
        let (lasting, opening) = (LASTING.choose(rng).unwrap(), OPENINGS.choose(rng).unwrap());
        let power = match rng.random_range(0..9) {
            0 | 1 => format!("always effect: {lasting}"),
            2 | 3 => format!("{opening} effect: {lasting} for 2 turns"),
            4 => "when: defeated, effect: deal the damage to attacker, effect: ally gets +1 attack"
                .to_owned(),
            _ => format!("{opening} effect: {}", SUDDEN.choose(rng).unwrap()),
        };
        card += &format!(" | {}", power.replace('T', TARGETS.choose(rng).unwrap()));
    }
    card
}

fn assert_sound(game: &Duel) {
    for (player, seat) in game.seats.iter().enumerate() {
        let (out, waiting) = (
            game.zone(player, Zone::Table).count(),
            game.zone(player, Zone::Deck).count(),
        );
        assert_eq!(
            seat.left,
            out + waiting + game.zone(player, Zone::Chosen).count()
        );
        assert!(out <= game.mode.width());
        assert!(!game.agenda.is_empty() || out == game.mode.width() || waiting == 0);
    }
    let alive = |&card: &Id| game.cards[card].now.hearts > 0;
    assert!(!game.agenda.is_empty() || game.table.iter().all(alive));
    assert!(
        game.cards
            .iter()
            .all(|card| card.now.attack >= 0 && card.now.defense >= 0)
    );
}

#[test]
fn any_powers_give_a_sound_game() {
    let mut rng = Rng::seed_from_u64(11);
    let mut wins = 0;
    for round in 0..36 {
        let decks: Vec<Vec<String>> = (0..2 + round % 3 / 2)
            .map(|_| (0..4).map(|_| card(&mut rng)).collect())
            .collect();
        let decks: Vec<Vec<&str>> = decks
            .iter()
            .map(|deck| deck.iter().map(String::as_str).collect())
            .collect();
        let decks: Vec<&[&str]> = decks.iter().map(Vec::as_slice).collect();
        let pairing::Setup::Duel(setup) = duel(["single", "double"][round % 2], &decks).setup
        else {
            panic!()
        };
        for (number, skill) in (0..).zip([Skill::Random, Skill::Greedy].repeat(3)) {
            let mut game = setup.start(deal(5, number, decks.len(), false));
            let outcome = play_out(&mut game, &[skill; 3], number, |game, _, choice| {
                assert_sound(game);
                choice
            });
            assert_eq!(
                game.status(),
                Status::Over(outcome),
                "someone had no move: {decks:?}"
            );
            wins += usize::from(matches!(outcome, Outcome::Win(_)));
        }
    }
    // Ties would test little, so most of the 216 games must be played to a win.
    assert!(wins > 108, "{wins}");
}
