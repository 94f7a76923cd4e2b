//! Expressions, seen through the messages of rules.

use crate::project::check;

const GAME: &str = r#"
game test
define game test {
  settings { most: 6, mood: one of calm, wild }
  kind plant { cost: number, share: optional percent, season: one of Spring, Autumn, rare: flag }
  kind giant plant { like: plant }
  kind weather { force: whole number }
  power trick { cost: optional number }
}
layout front { }
plant "Daisy" { cost: 1, share: 20%, season: spring
  trick "Wave" { cost: 5 }
  trick "Nod" { }
}
rare plant "Rose" { cost: 2.5, season: autumn }
giant plant "Oak" { cost: 9, season: autumn }
weather "Hail" { force: 3 }
deck "Bed" { 3 x "Daisy", "Rose", "Oak", "Hail", "daisy" }
"#;

/// What a message prints for the deck, or for Daisy.
fn printed(subject: &str, message: &str) -> String {
    let only = if subject == "deck" {
        "no"
    } else {
        "name != \"daisy\""
    };
    let report = check(&format!("{GAME}house rules {{ rule \"r\" on {subject} {{ require: {only}, message: \"\"\"{message}\"\"\" }} }}")).json();
    assert_eq!(
        report["diagnostics"].as_array().unwrap().len(),
        1,
        "{}",
        report["diagnostics"]
    );
    report["diagnostics"][0]["message"]
        .as_str()
        .unwrap()
        .to_owned()
}

fn codes(require: &str) -> Vec<String> {
    check(&format!(
        "{GAME}house rules {{ rule \"r\" on weather {{ require: {require} }} }}"
    ))
    .codes()
}

#[test]
fn precedence_is_the_usual_one() {
    assert_eq!(
        printed(
            "plant",
            "{1 + 2 * 3} {(1 + 2) * 3} {10 - 4 - 3} {-cost + most / 4} {7 / 3}"
        ),
        "7 9 3 0.5 2.33"
    );
    assert_eq!(
        printed(
            "plant",
            "{not cost > 1 and most = 6 or no} {cost between 1 and 2 and not rare}"
        ),
        "yes yes"
    );
    assert_eq!(
        printed(
            "plant",
            "{if cost > 1 then 1 else if season = spring then 2 else 3} {0.1 + 0.2 = 0.3}"
        ),
        "2 yes"
    );
}

#[test]
fn values_print_as_their_fields_spell_them() {
    assert_eq!(
        printed(
            "plant",
            "{name} {kind} {season} {mood} {share} {share}% {share + 1} {{x}}"
        ),
        "Daisy plant Spring calm 20% 20% 21 {x}"
    );
}

#[test]
fn groups_count_every_copy_and_pass_over_cards_without_the_field() {
    assert_eq!(
        printed(
            "deck",
            "{count(cards)} {count(plant)} {count(giant plant)} {count(powers)}"
        ),
        "7 5 1 8"
    );
    assert_eq!(
        printed(
            "deck",
            "{sum(cards, cost)} {min(cards, cost)} {max(plant, cost * 2)} {sum(trick, cost)}"
        ),
        "15.5 1 5 20"
    );
    assert_eq!(
        printed(
            "deck",
            "{repeats(cards, name)} {repeats(cards where cost > 1, season)} {repeats(cards where cost > 1, season, cost)}"
        ),
        "4 2 1"
    );
    assert_eq!(
        printed(
            "deck",
            "{count(cards where cost > 5 or force = 3)} {count(cards where kind = giant plant)} {count(cards where rare)}"
        ),
        "2 1 1"
    );
}

#[test]
fn a_mistake_in_an_expression_is_reported_once_at_the_rule() {
    for (require, code) in [
        ("forse > 1", "unknown-name"),
        ("cost > 1", "unknown-name"),
        ("mood = cross", "unknown-name"),
        ("total(cards) > 1", "unknown-name"),
        ("force + 1", "wrong-type"),
        ("force", "wrong-type"),
        ("name > 3", "wrong-type"),
        ("sum(cards) > 1", "wrong-type"),
        ("force >", "syntax"),
        ("if force > 1 then yes", "syntax"),
        ("force * 999999999 * 999999999 > 1", "bad-expression"),
    ] {
        assert_eq!(codes(require), [code], "{require}");
    }
}

#[test]
fn nesting_is_refused_however_it_is_spelled() {
    for deep in [
        "not\u{200b}".repeat(16_000) + "yes",
        "-\u{feff}".repeat(24_000) + "1 > 0",
        format!(
            "\"{{#1 + {}1{}}}\" = \"z\"",
            "(".repeat(45_000),
            ")".repeat(45_000)
        ),
    ] {
        let rule = format!("house rules {{ rule \"r\" on cards {{ require: {deep} }} }}");
        let card = "card \"A\" { hearts: 4, attack: 3, defense: 3 }";
        assert_eq!(check(&format!("{rule}\n{card}")).codes(), ["too-large"]);
    }
}

#[test]
fn a_rule_whose_help_cannot_be_worked_out_still_gives_some() {
    let cards = "define game g { kind card { cost: number, size: number }\n\
                 rule \"dear\" on card { require: cost < 3, help: \"write {size}\" } }\n\
                 card \"A\" { cost: 5, size: big }";
    let report = check(cards).json();
    let problems = report["diagnostics"].as_array().unwrap();
    assert_eq!(problems.len(), 2);
    assert!(problems.iter().all(|problem| problem["help"].is_string()));
}

#[test]
fn text_functions_change_and_search_words() {
    let message = r#"{lower(name)} {replace("~ and ~", "~", name)} {replace(name, "", "x")} {contains(name, "AIS")} {contains(name, "rose")} {pad(cost, 3)} {pad(-cost, 3)} {pad(name, 7, ".")} {pad(name, 2)}."#;
    assert_eq!(
        printed("plant", message),
        "daisy Daisy and Daisy Daisy yes no 001 -01 ..Daisy Daisy."
    );
}

#[test]
fn a_text_function_cannot_fill_the_memory() {
    let doubled = (0..9).fold("name".to_owned(), |inner, _| {
        format!("replace({inner}, \"A\", pad(\"\", 99, \"A\"))")
    });
    for vast in ["pad(name, 900000000000)", &doubled] {
        let rule = format!("house rules {{ rule \"r\" on cards {{ require: {vast} = name }} }}");
        let card = "card \"A\" { hearts: 4, attack: 3, defense: 3 }";
        assert_eq!(check(&format!("{rule}\n{card}")).codes(), ["too-large"]);
    }
}
