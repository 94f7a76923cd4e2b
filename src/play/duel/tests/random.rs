//! Games between decks of random powers: whatever they do, the game stays sound and ends.

use rand::SeedableRng;

use super::*;
use crate::game::effect::FORMS;
use crate::play::Skill;
use crate::play::duel::{Event, Zone};
use crate::play::engine::{Describe, Outcome, Rng, Status};
use crate::play::random_decks::{Powers, random_deck};
use crate::play::simulate::{deal, play_out};

/// Decks of five cards for two or three players, in a single or a double game.
fn setup(rng: &mut Rng, round: usize, powers: Powers) -> (String, Setup) {
    let names = &["Red", "Blue", "Green"][..2 + round % 3 / 2];
    let mut text = String::from_iter(names.iter().map(|name| random_deck(rng, name, 5, powers)));
    let mode = ["single", "double"][round % 2];
    text += &format!(
        "match \"M\" {{ mode: {mode}, decks: \"{}\" }}",
        names.join("\", \"")
    );
    let pairing::Setup::Duel(setup) = crate::play::tests::pairing(&text).setup else {
        panic!("not a duel")
    };
    (text, setup)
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
    let rounds = 48;
    let (mut wins, mut unseen) = (0, Vec::from_iter(FORMS.iter()));
    for round in 0..rounds {
        let (text, setup) = setup(&mut rng, round, [Powers::Tame, Powers::Wild][round / 6 % 2]);
        let powers = setup
            .decks
            .iter()
            .flat_map(|deck| deck.iter())
            .flat_map(|design| &design.powers);
        for line in powers.flat_map(|power| power.script.lines()) {
            unseen.retain(|form| !form.does_action(line.action));
        }
        for (number, skill) in (0..).zip([Skill::Random, Skill::Greedy].repeat(2)) {
            let mut game = setup.start(deal(5, number, setup.decks.len(), number == 0));
            let outcome = play_out(&mut game, &[skill; 3], number, |game, _, choice| {
                assert_sound(game);
                choice
            });
            assert_eq!(
                game.status(),
                Status::Over(outcome),
                "someone had no move: {text}"
            );
            wins += usize::from(matches!(outcome, Outcome::Win(_)));
            let names = ["Red", "Blue", "Green"].map(String::from);
            for event in game.take_events().iter().take(300).skip(1) {
                assert!(game.view(0).tell(event, &names).is_some(), "{event:?}");
            }
            if outcome == Outcome::Tie {
                assert_no_harm(game, &text);
            }
        }
    }
    // So few decks may miss a rare form, but no more than that.
    let unseen = Vec::from_iter(unseen.iter().map(|form| form.id));
    assert!(unseen.len() <= 3, "{unseen:?}");
    // Ties would test little, so most of the games must be played to a win.
    assert!(wins > rounds * 2, "{wins}");
}

/// Plays on at random after a tie, in which no attack may then take a heart from an enemy.
fn assert_no_harm(mut game: Duel, text: &str) {
    use rand::seq::IndexedRandom;
    let mut rng = Rng::seed_from_u64(1);
    (game.harm_is_unknown, game.log) = (true, crate::play::engine::Log::new(true));
    game.advance();
    for _ in 0..60 {
        let Status::Waiting(_) = game.status() else {
            return;
        };
        game.apply(*legal(&game).choose(&mut rng).unwrap());
        let events = game.take_events();
        for (at, event) in events.iter().enumerate() {
            let is_blocked = matches!(events.get(at + 1), Some(Event::Block { .. }));
            let harms = matches!(event, Event::Attack { damage: 1.., .. });
            assert!(!harms || is_blocked, "{event:?} after a tie in {text}");
        }
    }
}
