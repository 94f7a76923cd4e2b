use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{KITCHEN, project};
use crate::ide::model::{Control, Edit, Origin};

#[test]
fn a_value_changes_in_place_under_the_spelling_it_has() {
    let mut kitchen = project(KITCHEN);
    let (egg, toast) = (kitchen.card("Egg").id, kitchen.card("Toast").id);
    kitchen.put(&egg, "hearts", "4");
    kitchen.put(&toast, "hearts", "8");
    let expected = KITCHEN.replace("HP: 3", "HP: 4");
    assert_eq!(kitchen.main(), expected.replace("hearts: 7", "hearts: 8"));
    assert_eq!(kitchen.card("Egg").values["hearts"], "4");
}

#[test]
fn a_flag_in_the_head_is_shown_and_can_be_switched_off() {
    let mut kitchen = project(KITCHEN);
    let crust = kitchen.card("Toast").powers.remove(0);
    assert_eq!(crust.values["automatic"], "yes");
    kitchen.put(&crust.id, "automatic", "yes");
    assert_eq!(kitchen.main(), KITCHEN);
    kitchen.put(&crust.id, "automatic", "");
    assert_eq!(kitchen.main(), KITCHEN.replace("automatic ", ""));
}

#[test]
fn new_cards_and_powers_of_every_kind_are_legal() {
    for game in ["thingamabobers", "customizable", "battlemarch"] {
        let mut workspace = project(&format!("game {game}\n"));
        let kinds = workspace.view().game;
        for kind in kinds.card_kinds.iter().chain(&kinds.card_kinds) {
            let kind = kind.name.clone();
            let card = workspace.change(Edit::AddCard { kind });
            for kind in &kinds.power_kinds {
                let (card, kind) = (card.clone(), kind.name.clone());
                workspace.change(Edit::AddPower { card, kind });
            }
        }
        assert_eq!(workspace.view().cards.len(), 2 * kinds.card_kinds.len());
        assert_eq!(workspace.codes(), [""; 0], "{}", workspace.main());
    }
}

#[test]
fn another_kind_brings_the_numbers_within_its_rules() {
    let mut kitchen = project(KITCHEN);
    let target = kitchen.card("Toast").id;
    let kind = "super legend".to_owned();
    kitchen.change(Edit::SetKind { target, kind });
    let values = kitchen.card("Toast").values;
    let numbers = ["hearts", "attack", "defense"].map(|key| values[key].as_str());
    assert_eq!(numbers, ["11", "9", "3"]);
    assert!(
        kitchen
            .main()
            .contains("SUPER legend \"Toast\" {\n  hearts: 11 // tough")
    );
}

#[test]
fn another_kind_swaps_the_fields_that_differ() {
    let mut army = project("game battlemarch\nsoldier \"Al\" { style: magi, value: 9 }\n");
    let (target, kind) = (army.card("Al").id, "hero".to_owned());
    army.change(Edit::SetKind { target, kind });
    assert_eq!(
        army.main(),
        "game battlemarch\nhero \"Al\" { style: magi, tier: 2 }\n"
    );
}

#[test]
fn a_copy_gets_a_free_name_and_stands_after_its_original() {
    let mut kitchen = project(KITCHEN);
    for _ in 0..2 {
        let target = kitchen.card("Egg").id;
        kitchen.change(Edit::Duplicate { target });
    }
    let names = Vec::from_iter(kitchen.view().cards.into_iter().map(|card| card.name));
    assert_eq!(names, ["Egg", "Egg 3", "Egg 2", "Toast"]);
}

#[test]
fn built_in_cards_can_be_changed_once_they_are_copied() {
    let mut game = project("game customizable\nuse standard\n");
    let card = game.card("Pebble Sling");
    assert_eq!(card.origin, Origin::BuiltIn);
    let target = card.id.clone();
    assert!(game.edit(Edit::Remove { target }).is_err());

    let id = game.change(Edit::TakeCopy { card: card.id });
    assert_eq!(game.main(), "game customizable\nuse \"standard.cards\"\n");
    assert_eq!(game.card("Pebble Sling").front, card.front);
    game.put(&id, "level", "6");
    assert!(game.text("standard.cards").unwrap().contains("level: 6%"));
}

#[test]
fn whatever_is_typed_reads_back_and_leaves_the_rest_alone() {
    let pieces = [
        "7", "-", "a", "é", "🐉", " x", "\"", "“", "\\", "{", "}", "//", ":", "(", "'", "#", "%",
    ];
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(11);
    let mut kitchen = project(KITCHEN);
    let fields = kitchen.view().game.card_kinds.remove(0).fields;
    let is_typed = |control: &Control| !matches!(control, Control::Color | Control::Picture);
    let fields = Vec::from_iter(fields.iter().filter(|field| is_typed(&field.control)));
    for _ in 0..60 {
        let name = ["Egg", "Toast"].choose(&mut rng).unwrap();
        let (key, count) = (
            &fields.choose(&mut rng).unwrap().key,
            rng.random_range(1..5),
        );
        let value = String::from_iter((0..count).map(|_| *pieces.choose(&mut rng).unwrap()));
        let mut card = kitchen.card(name);
        kitchen.put(&card.id, key, value.trim());
        card.values.insert(key.clone(), value.trim().to_owned());
        assert_eq!(kitchen.card(name).values, card.values, "{}", kitchen.main());
        assert_eq!(kitchen.view().decks[0].size, 5);
        assert!(
            ["// Our cards", "// fragile", "// tough"]
                .iter()
                .all(|it| kitchen.main().contains(it))
        );
    }
}
