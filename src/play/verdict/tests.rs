use super::Verdict;
use crate::play::simulate::Call;
use crate::play::tests::{duel, pairing, verdict};
use crate::play::{Options, Skill};

fn strongest(verdict: &Verdict, count: usize) -> Vec<&str> {
    Vec::from_iter(
        verdict
            .strength
            .iter()
            .take(count)
            .map(|it| it.card.as_str()),
    )
}

/// The planner weighs the cards, whoever plays the pairing.
fn weighed(text: &str) -> Verdict {
    verdict(&pairing(text), 12, &[Skill::Greedy], 12)
}

#[test]
fn the_best_card_is_named_first_in_a_losing_deck_and_in_a_winning_one() {
    let lopsided = weighed(include_str!("../../../tests/verdicts/lopsided.cards"));
    assert_eq!(
        strongest(&lopsided, 4),
        ["Dragon", "Knight", "Guard", "Mouse"]
    );

    let killers = weighed(include_str!("../../../tests/verdicts/two-killers.cards"));
    assert_eq!(strongest(&killers, 2), ["Zap", "Zop"]);
    let spoilers = Vec::from_iter(killers.spoilers.iter().map(|it| it.card.as_str()));
    assert_eq!(spoilers, ["Zap", "Zop"]);
    // One card in two decks has one strength.
    let plain = Vec::from_iter(killers.strength.iter().filter(|it| it.card == "Plain"));
    assert_eq!((plain.len(), plain[0].value), (2, plain[1].value));
}

#[test]
fn a_card_that_is_better_in_every_stat_is_stronger() {
    let ladder = ["2/2/1", "3/4/2", "5/5/3", "7/6/4", "12/7/5"];
    let verdict = verdict(
        &duel("single", &[&ladder, &["5/5/3"]]),
        20,
        &[Skill::Greedy],
        20,
    );
    let mut order = strongest(&verdict, 6);
    order.retain(|card| card.starts_with('0'));
    assert_eq!(order, ["0.4", "0.3", "0.2", "0.1", "0.0"]);
}

#[test]
fn a_card_that_can_only_take_blows_is_no_weaker_than_one_that_falls_at_once() {
    let (worse, better) = (["1/0/0", "3/1/0", "3/2/4"], ["8/0/8", "8/1/6", "8/2/7"]);
    let verdict = verdict(
        &duel("single", &[&worse, &better]),
        60,
        &[Skill::Greedy],
        60,
    );
    let card = |name: String| verdict.strength.iter().find(|it| it.card == name).unwrap();
    for at in 0..3 {
        let [worse, better] = [0, 1].map(|deck| card(format!("{deck}.{at}")));
        assert!(better.value >= worse.value - 0.1, "{better:?} {worse:?}");
    }
}

#[test]
fn the_planner_finds_what_a_stun_is_good_for() {
    let decks = pairing(include_str!("../../../tests/verdicts/stun-flip.cards"));
    let verdict = verdict(&decks, 40, &[Skill::Planner], 0);
    assert_eq!(verdict.ranking[0].deck, "Ice");
    assert!(
        verdict.ranking[0].win_rate.low > 0.5,
        "{:?}",
        verdict.ranking
    );
}

#[test]
fn a_verdict_that_search_does_not_share_hangs_on_skill() {
    // The greedy bot never finds the stun, so it takes the wrong deck for the stronger.
    let decks = pairing(include_str!("../../../tests/verdicts/stun-flip.cards"));
    let mut figures = verdict(&decks, 50, &[Skill::Greedy], 0).pairings.remove(0);
    assert_eq!(
        (figures.judgement.verdict, figures.judgement.leader),
        (Call::MuchStronger, 1)
    );
    figures.judgement.confirm(&decks, 0, 6, &());
    let told = crate::play::report::Findings::new(&figures).balance();
    assert!(
        told.starts_with("This match hangs on skill: Plain won 100.0%"),
        "{told}"
    );
}

#[test]
fn one_heart_more_is_an_edge_and_not_a_sure_win() {
    let (usual, mut better) = (["6/5/3"; 5], ["6/5/3"; 5]);
    better[0] = "7/5/3";
    let verdict = verdict(
        &duel("single", &[&better, &usual]),
        100,
        &[Skill::Planner],
        0,
    );
    let rate = verdict.matches[0].win_rates[0];
    assert!(rate.low > 0.5 && rate.high < 0.98, "{rate:?}");
}

#[test]
fn equal_decks_seldom_get_a_verdict_and_pairings_share_no_seed() {
    let deck = [
        "6/4/3",
        "4/7/1",
        "5/5/2 | effect: deal a die roll damage to enemy",
    ];
    let pairings = vec![duel("single", &[&deck, &deck]); 10];
    let evening = |seed: u64| {
        let options = Options {
            games: 30,
            seed,
            bots: vec![Skill::Greedy],
            study: 0,
            worth: false,
        };
        Verdict::reach(&pairings, &options, None, &())
            .unwrap()
            .pairings
    };
    let wrong =
        (0..40).filter(|&seed| evening(seed).iter().any(|it| it.judgement.names_a_winner()));
    assert!(wrong.count() <= 2);
    let seeds = std::collections::BTreeSet::from_iter(evening(0).iter().map(|it| it.seed));
    assert_eq!(seeds.len(), 10);
}

#[test]
fn games_that_nobody_can_win_are_ties() {
    let leech = ["5/3/3 | when: attacking, effect: heal self by 1"];
    let turtle = ["7/4/3 | effect: self gets +1 defense | when: turn ends, effect: heal self by 2"];
    for decks in [
        pairing(include_str!("../../../tests/verdicts/stalemate.cards")),
        duel("single", &[&leech, &leech]),
        duel("single", &[&turtle, &turtle]),
    ] {
        let figures = verdict(&decks, 4, &[Skill::Planner], 0).pairings.remove(0);
        assert_eq!((figures.tally.ties, figures.tally.cutoffs), (4, 0));
        assert!(figures.length.longest <= 200, "{:?}", figures.length);
    }
}

#[test]
fn the_other_games_have_strengths_too() {
    let pile = "game customizable\ncard \"Low\" { level: 10 }\ncard \"High\" { level: 30 }";
    let bouts = weighed(pile);
    // Against Low, High gains 20 attacking and 10 blocking. Against itself it gains nothing.
    assert_eq!(
        (bouts.strength[0].card.as_str(), bouts.strength[0].value),
        ("High", 7.5)
    );
    assert_eq!(bouts.strength[1].value, -7.5);

    let army = r#"game battlemarch
        soldier "Small" { style: magi, value: 3 }  soldier "Large" { style: magi, value: 20 }
        deck "A" { 20 x "Small", 10 x "Large" }"#;
    let march = verdict(&pairing(army), 8, &[Skill::Greedy], 8);
    assert_eq!(
        (strongest(&march, 2), march.unit.as_str()),
        (vec!["Large", "Small"], "points")
    );
    assert!(march.strength[0].value > 15.0);
}
