//! The charts and the odds.

use super::project;
use crate::ide::model::{CardTest, Compare, Wanted};

const GAME: &str = r#"game embers
define game embers {
  copies: 2
  kind beast { cost: number, share: percent, tribe: optional text, rare: flag }
  kind land { like: beast }
}
beast "Say \"{hi}\"" { cost: -1.125, share: 20%, tribe: "A {b}", rare: yes }
beast "Imp" { cost: 2, share: 20%, tribe: "a {B}" }
land "Lake" { cost: 2, share: 5%, rare: no }
deck "Red" { 3 x "Imp", 1 x "Lake" }
"#;

#[test]
fn each_bar_and_each_value_of_a_menu_picks_its_cards() {
    let mut workspace = project(GAME);
    let stats = workspace.stats(None).unwrap();
    let mut wanted = |tests: Vec<CardTest>| {
        let odds = workspace.odds(None, Wanted::Menus { tests }, 1, 1);
        odds.unwrap().wanted
    };
    assert_eq!((stats.cards, stats.fields.len()), (6, 6));
    for field in stats.fields {
        for bar in field.bars {
            assert_eq!(wanted(bar.tests), bar.cards, "{}", bar.label);
        }
        let mut all = 0;
        for value in field.values {
            let [is, is_not] = [Compare::Is, Compare::IsNot].map(|compare| {
                let (field, value) = (field.field.clone(), value.clone());
                wanted(vec![CardTest {
                    field,
                    compare,
                    value,
                }])
            });
            assert_eq!(is + is_not, 6, "{value}");
            all += is;
        }
        assert_eq!(all + field.missing, 6, "{}", field.field);
    }
}

#[test]
fn a_deck_has_its_own_odds_and_a_typed_mistake_is_explained() {
    let mut workspace = project(GAME);
    let (deck, lake) = (
        workspace.view().decks.remove(0).id,
        workspace.card("Lake").id,
    );
    let mut odds =
        |text: &str| workspace.odds(Some(&deck), Wanted::Typed { text: text.into() }, 2, 1);
    // The Lake is in 3 of the 6 pairs.
    let lakes = odds("kind = land").unwrap();
    assert_eq!((lakes.percent.as_str(), lakes.designs), ("50%", vec![lake]));
    assert!(
        odds("cots > 1")
            .unwrap_err()
            .to_string()
            .contains("Did you mean `cost`?")
    );
}
