//! Single phrases: other words for the same thing, and near misses.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::super::companions::chance;
use super::super::*;
use crate::diagnostic::{Code, Diagnostic};

fn effects(typed: &str) -> Result<Vec<Effect>, Diagnostic> {
    Ok(phrase::effects(typed)?
        .into_iter()
        .map(|(line, _)| line.effect)
        .collect())
}

#[test]
fn spelling_does_not_matter() {
    for (one, other) in [
        ("The Enemy’s  DEFENCE becomes 0", "enemy's defense become 0"),
        (
            "all enemies get -1 attack for 1 turn",
            "enemies gets - 1 attack for 1 turns",
        ),
        ("swap heart with an ally.", "swap hearts with ally"),
        (
            "all the enemies' attack becomes 1",
            "enemies's attack becomes 1",
        ),
        (
            "deal the damage to the attacker",
            "deal the damage damage to attacker",
        ),
        (
            "all other allies can't use power",
            "other allies cannot use powers",
        ),
        (
            "freeze my opponent for two turns!",
            "stun enemy for 2 turns",
        ),
        ("make the enemy skip a turn", "stun enemy for 1 turn"),
        (
            "copy the enemy's attack",
            "my attack becomes the enemy's attack",
        ),
        (
            "everyone loses 1 heart except me",
            "everyone else gets -1 heart",
        ),
        (
            "my next attack does double damage",
            "self deals double damage until it attacks",
        ),
        (
            "enemy loses 1 attack and 1 defense for 2 turns",
            "enemy gets -1 attack for 2 turns, it gets -1 defense for 2 turns",
        ),
        (
            "enemy takes 2 damage and cannot switch",
            "deal 2 damage to enemy, then it cannot switch",
        ),
        ("kill everyone", "defeat all cards"),
        ("the enemy loses 2 HP", "enemy gets -2 hearts"),
        ("do 1d6 damage", "deal a die roll damage to enemy"),
        (
            "poison the enemy for 3 turns",
            "deal 1 damage to enemy each turn for 3 turns",
        ),
        ("heal my friend by 2", "heal another ally by 2"),
    ] {
        assert_eq!(effects(one).unwrap(), effects(other).unwrap());
    }
}

#[test]
fn a_lasting_effect_can_repeat() {
    let expected = Effect {
        amount: Amount::Die,
        lasts: Some(Amount::Number(2)),
        repeats: Some(Amount::Number(3)),
        ..Effect::new(Action::Lower(Stat::Defense), Target::Enemy)
    };
    let typed = "enemy gets -a die roll defense for 2 turns each turn for 3 turns";
    assert_eq!(effects(typed), Ok(vec![expected]));
}

#[test]
fn a_near_miss_is_shown_the_right_form() {
    for (typed, help) in [
        ("deal 2.5 damage to enemy", "a whole number"),
        ("swap hearts with grandma", "the usual targets are"),
        ("sheild self from 2 damage", "`shield self from 2 damage`"),
        ("make everyone sad", "`text: "),
        ("deal 0 damage to enemy", "1 or more"),
        ("deal 1 damage to enemy for 2 turns", "each turn for"),
        ("swap hearts with enemies", "`enemy` or `ally`"),
        ("stun their deck", "a target in play"),
    ] {
        let found = effects(typed).unwrap_err().help.unwrap();
        assert!(found.contains(help), "{typed}: {found}");
    }
}

#[test]
fn a_chance_lies_between_never_and_always() {
    for (typed, hits, of) in [
        ("2 IN 6", 2, 6),
        ("1in2", 1, 2),
        ("50%", 1, 2),
        ("30 %", 3, 10),
        ("1/6", 1, 6),
        ("a coin", 1, 2),
    ] {
        assert_eq!(chance(typed), Ok(Some(Chance { hits, of })), "{typed}");
    }
    for typed in [
        "0 in 6", "7 in 6", "1 in 0", "half", "-1 in 2", "0%", "101%",
    ] {
        assert_eq!(chance(typed).unwrap_err().code, Code::BadEffect);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 96, ..ProptestConfig::default() })]

    #[test]
    fn any_words_give_an_effect_or_an_error_with_help(
        typed in "((deal|gets|self|enemy|'s|for|each|turn|to|damage|attack|if|with|half|my|or|\"|,|[-+]|[0-9]{1,22}|\\PC) ?){0,9}"
    ) {
        prop_assert!(effects(&typed).err().is_none_or(|error| error.help.is_some()));
    }
}
