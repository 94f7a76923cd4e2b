//! What the tests of all the engines share, and what holds for every engine.

use rand::SeedableRng;
use serde_json::json;

use super::bots::Bot;
use super::engine::{Deal, GameState, Rng, Status, View};
use super::pairing::Setup;
use super::simulate::{deal, play_out};
use super::{Figures, Lineups, MatchRequest, Options, Pairing, Skill, Verdict};
use super::{Players, Turn};
use crate::MemoryFiles;
use crate::collection::{Request, gather};

pub const LOGGED: Deal = Deal {
    first: 0,
    seed: 1,
    logged: true,
};
const SAMPLES: [&str; 3] = [
    include_str!("../../cards/thingamabobers.cards"),
    include_str!("../../cards/customizable.cards"),
    include_str!("../../cards/battlemarch.cards"),
];

/// The first pairing of a card file, whatever rules it breaks.
pub fn pairing(text: &str) -> Pairing {
    let mut read = gather(
        &MemoryFiles::default().with("a.cards", text),
        &Request::new(vec!["a.cards".into()]),
    );
    read.diagnostics.retain(|diagnostic| {
        diagnostic.is_error()
            && diagnostic
                .span
                .is_some_and(|span| !read.sources.is_builtin(span.file))
    });
    assert_eq!(read.diagnostics, []);
    let request = MatchRequest {
        force: true,
        ..MatchRequest::default()
    };
    let lineups = Lineups::choose(&mut read.collection, &request, &mut Vec::new()).unwrap();
    Pairing::new(&read.collection, lineups.play, &lineups.all[0]).unwrap()
}

/// A duel between decks of cards written as `hearts/attack/defense/tags | power | power`. A power that
/// starts with `when:` or `always` is automatic, and one that starts with `cost:` is a sacrifice.
pub fn duel(mode: &str, decks: &[&[&str]]) -> Pairing {
    let mut text = String::new();
    for (player, deck) in decks.iter().enumerate() {
        for (at, card) in deck.iter().enumerate() {
            let (stats, powers) = card.split_once('|').unwrap_or((card, ""));
            let stats: Vec<&str> = stats.trim().split('/').collect();
            text += &format!(
                "card \"{player}.{at}\" {{ hearts: {}, attack: {}, defense: {}\n",
                stats[0], stats[1], stats[2]
            );
            text.extend(stats.get(3).map(|tags| format!("tags: {tags}\n")));
            for (at, power) in powers
                .split('|')
                .map(str::trim)
                .filter(|power| !power.is_empty())
                .enumerate()
            {
                let kind = match power.split(' ').next().unwrap() {
                    "when:" | "always" => "automatic ability",
                    "cost:" => "sacrifice",
                    _ => "ability",
                };
                text += &format!(
                    "{kind} \"P{at}\" {{ {} }}\n",
                    power.trim_start_matches("always")
                );
            }
            text += "}\n";
        }
        let cards: Vec<String> = (0..deck.len())
            .map(|at| format!("\"{player}.{at}\""))
            .collect();
        text += &format!("deck \"{player}\" {{ {} }}\n", cards.join(", "));
    }
    let names: Vec<String> = (0..decks.len())
        .map(|player| format!("\"{player}\""))
        .collect();
    pairing(&format!(
        "{text}match \"M\" {{ mode: {mode}, decks: {} }}",
        names.join(", ")
    ))
}

pub fn legal<G: GameState>(game: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    game.moves(&mut moves);
    moves
}

/// Makes moves, each of which must be legal.
pub fn play<G: GameState>(game: &mut G, moves: &[G::Move])
where
    G::Move: std::fmt::Debug,
{
    for choice in moves {
        assert!(
            matches!(game.status(), Status::Waiting(_)) && legal(game).contains(choice),
            "{choice:?} is not in {:?}",
            legal(game)
        );
        game.apply(*choice);
    }
}

pub fn verdict(pairing: &Pairing, games: u64, bots: &[Skill], study: u64) -> Verdict {
    let options = Options {
        games,
        seed: 7,
        bots: bots.to_vec(),
        study,
        worth: true,
    };
    Verdict::reach(std::slice::from_ref(pairing), &options, None, &()).unwrap()
}

fn figures(pairing: &Pairing, games: u64, bots: &[Skill], study: u64) -> Figures {
    verdict(pairing, games, bots, study).pairings.remove(0)
}

const DECK: [&str; 5] = [
    "6/4/3",
    "4/7/1",
    "7/3/5",
    "5/5/2 | effect: deal 2 damage to enemy",
    "8/5/4",
];

#[test]
fn a_deck_against_itself_comes_out_even() {
    for mode in ["single", "double"] {
        let share =
            figures(&duel(mode, &[&DECK, &DECK]), 1000, &[Skill::Greedy], 0).decided_rates[0];
        assert!(share.low < 0.5 && 0.5 < share.high, "{share:?}");
    }
}

#[test]
fn a_planted_overpowered_card_is_named_first() {
    let mut planted = DECK;
    planted[2] = "5/3/3 | effect: deal 9 damage to enemy | when: turn ends, effect: heal self by 5";
    let verdict = verdict(
        &duel("single", &[&DECK, &planted]),
        30,
        &[Skill::Greedy],
        10,
    );
    assert_eq!(verdict.strength[0].card, "1.2");
    assert!(verdict.text().starts_with("1 is much stronger"));
}

#[test]
fn idle_powers_and_untouchable_cards_are_named() {
    let odd = [
        "6/5/2 | effect: heal enemy by 3 | text: \"Sing.\"",
        "6/5/2 | cost: 9 hearts, effect: defeat enemy",
        "6/0/2 | effect: deal 3 damage to enemy",
        "3/1/9",
    ];
    let study = figures(
        &duel("single", &[&odd, &["8/4/3", "8/7/1"]]),
        100,
        &[Skill::Greedy],
        100,
    )
    .study;
    let useless: Vec<_> = study
        .useless
        .iter()
        .map(|useless| json!([useless.power, useless.verdict]))
        .collect();
    assert_eq!(
        useless,
        [
            json!(["0.0: P0", "never-worth-using"]),
            json!(["0.1: P0", "never-usable"])
        ]
    );
    assert_eq!(
        (study.unsimulated, study.unharmable),
        (vec!["0.0: P1".to_owned()], vec!["0.3".to_owned()])
    );
}

#[test]
fn greedy_beats_random_and_search_beats_greedy() {
    let mirror = duel("single", &[&DECK, &DECK]);
    assert!(figures(&mirror, 200, &[Skill::Greedy, Skill::Random], 0).decided_rates[0].low > 0.7);
    assert!(figures(&mirror, 24, &[Skill::Search, Skill::Greedy], 0).decided_rates[0].value > 0.55);
}

#[test]
fn the_planner_beats_greedy() {
    for mode in ["single", "double"] {
        let figures = figures(
            &duel(mode, &[&DECK, &DECK]),
            100,
            &[Skill::Planner, Skill::Greedy],
            0,
        );
        assert!(
            figures.decided_rates[0].low > 0.5,
            "{:?}",
            figures.tally.wins
        );
    }
}

/// Plays on from every choice of a game, and from a game imagined there: the player must not be
/// able to tell the two apart, and so can have learned nothing from what is hidden.
fn views_agree<G: GameState>(mut game: G, seed: u64) {
    let sight = |game: &G, player: usize| {
        let view = game.view(player);
        let ratings: Vec<f32> = legal(game).into_iter().map(view.heuristic()).collect();
        let mut imagined = view.determinize(&mut Rng::seed_from_u64(seed));
        let outcome = play_out(&mut imagined, &[Skill::Greedy; 2], seed, |_, _, choice| {
            choice
        });
        let plan = Bot::new(Skill::Planner, player, seed).choose(&view, &legal(game));
        (
            legal(game).iter().position(|&choice| Some(choice) == plan),
            ratings,
            super::engine::Describe::scene(&view, 2),
            outcome,
            imagined.length(),
        )
    };
    play_out(&mut game, &[Skill::Random; 2], seed, |game, _, choice| {
        if let (Status::Waiting(player), true) = (game.status(), game.length() < 30) {
            let other = game
                .view(player)
                .determinize(&mut Rng::seed_from_u64(!seed));
            assert_eq!(sight(game, player), sight(&other, player));
        }
        choice
    });
}

#[test]
fn nothing_hidden_reaches_a_view() {
    for pairing in SAMPLES.map(pairing) {
        for deal in (0..4).map(|number| deal(3, number, 2, false)) {
            match &pairing.setup {
                Setup::Duel(setup) => views_agree(setup.start(deal), deal.seed),
                Setup::Bouts(setup) => views_agree(setup.start(deal), deal.seed),
                Setup::March(setup) => views_agree(setup.start(deal), deal.seed),
            }
        }
    }
}

#[test]
fn a_table_is_stepped_to_its_end_and_an_undo_brings_all_back() {
    let players = Players {
        names: vec!["Ann".into(), "Bot".into()],
        seats: vec![None, Some(Skill::Random)],
    };
    for sample in SAMPLES {
        let mut pairing = pairing(sample);
        let mut table = pairing.table(&players, 3);
        assert!(!table.undo());
        while !matches!(table.turn(), Turn::Over(_)) {
            if table.step() {
                continue;
            }
            table.take_news();
            let before = (table.scene(0), table.moves());
            assert!(!table.choose(before.1.len()));
            let play = |table: &mut dyn super::Table| {
                assert!(table.choose(0));
                while table.step() {}
                (table.take_news(), table.scene(0))
            };
            let after = play(&mut *table);
            assert!(table.undo());
            assert_eq!((table.scene(0), table.moves()), before);
            assert_eq!(play(&mut *table), after);
        }
        assert!(table.moves().is_empty() && !table.choose(0));
    }
}
