use super::{KITCHEN, project};
use crate::ide::edit::{HOUSE_RULES, PRINT};
use crate::ide::model::Edit;

fn rename(target: &str, name: &str) -> Edit {
    let (target, name) = (target.to_owned(), name.to_owned());
    Edit::Rename { target, name }
}

#[test]
fn decks_and_the_print_follow_a_new_name_in_every_file() {
    let main = format!("use \"more.cards\"\n{KITCHEN}print {{ card: \"Egg\", \"Toast\" }}\n");
    let mut kitchen = project(&main);
    kitchen.set_file("more.cards", b"deck \"Lunch\" { 5 x \"TOAST\" }\r\n".into());
    let toast = kitchen.card("Toast").id;
    kitchen.change(rename(&toast, "Say \"cheese\""));
    let name = r#""Say \"cheese\"""#;
    assert_eq!(
        kitchen.main(),
        main.replace("\"Toast\"", name).replace("\"toast\"", name)
    );
    let more = kitchen.decoded("more.cards").unwrap().text;
    assert_eq!(more, format!("deck \"Lunch\" {{ 5 x {name} }}\r\n"));
}

#[test]
fn matches_follow_a_deck() {
    let mut kitchen = project(KITCHEN);
    let deck = kitchen.view().decks.remove(0).id;
    kitchen.change(rename(&deck, "Brunch"));
    assert_eq!(kitchen.main(), KITCHEN.replace("Breakfast", "Brunch"));
}

#[test]
fn a_name_that_is_taken_or_empty_is_refused() {
    let mut kitchen = project(KITCHEN);
    let toast = kitchen.card("Toast").id;
    let refusal = kitchen.edit(rename(&toast, "egg")).unwrap_err();
    assert_eq!(refusal.to_string(), "The name \"egg\" is taken.");
    assert!(kitchen.edit(rename(&toast, " ")).is_err());
    assert_eq!(kitchen.main(), KITCHEN);
}

#[test]
fn a_card_that_is_removed_leaves_its_decks() {
    let mut kitchen = project(KITCHEN);
    let target = kitchen.card("Toast").id;
    kitchen.change(Edit::Remove { target });
    let view = kitchen.view();
    let deck = &view.decks[0];
    assert_eq!(
        (deck.size, deck.min_size, deck.max_size),
        (3, Some(5.0), Some(15.0))
    );
    assert!(!deck.legal && !view.matches[0].legal);
    let failed = Vec::from_iter(deck.checks.iter().filter(|it| it.diagnostic.is_some()));
    assert_eq!(failed.len(), 1);
    assert_eq!(failed[0].says, "A deck has 5 to 15 cards.");
    assert_eq!(kitchen.codes(), ["deck-size"]);
}

#[test]
fn a_new_deck_is_filled_by_counts() {
    let mut kitchen = project(KITCHEN);
    let deck = kitchen.change(Edit::AddDeck);
    for (card, count) in [("Egg", 1), ("Toast", 2), ("Egg", 6), ("Toast", 0)] {
        let (deck, card) = (deck.clone(), card.to_owned());
        kitchen.change(Edit::SetCount { deck, card, count });
    }
    let new = kitchen.view().decks.remove(1);
    assert_eq!(
        (new.name.as_str(), new.size, new.entries.len()),
        ("New deck", 6, 1)
    );
    assert!(new.legal);
}

#[test]
fn settings_that_are_taken_back_leave_no_trace() {
    let mut kitchen = project(KITCHEN);
    let ignore = |ignored| Edit::IgnoreRule {
        code: "deck-size".into(),
        ignored,
    };
    kitchen.put(HOUSE_RULES, "max-hearts", "6");
    kitchen.put(PRINT, "gap", "2.5");
    kitchen.change(ignore(true));
    assert!(kitchen.main().contains("gap: 2.5mm"));
    assert_eq!(kitchen.codes(), ["card-hearts"]);
    assert_eq!(kitchen.view().house_rules.changes.len(), 2);

    kitchen.change(ignore(false));
    kitchen.put(HOUSE_RULES, "max-hearts", "");
    kitchen.put(PRINT, "gap", "");
    assert_eq!(kitchen.main(), KITCHEN);
}

#[test]
fn edits_that_go_together_are_refused_together() {
    let mut kitchen = project(KITCHEN);
    let (egg, toast) = (kitchen.card("Egg").id, kitchen.card("Toast").id);
    let edits = vec![rename(&egg, "Jam"), rename(&toast, "Jam")];
    assert!(kitchen.edit(Edit::All { edits }).is_err());
    assert_eq!(kitchen.main(), KITCHEN);
    assert_eq!(kitchen.card("Egg").id, egg);
}
