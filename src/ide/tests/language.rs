//! The project's language, a card's translations, loose names and repeated cards.

use super::project;
use crate::ide::model::{Edit, Origin};

const FOX: &str =
    "card \"Fox\" {\n  hearts: 4\n  attack: 3\n  defense: 3\n  flavor (Spanish): \"a\"\n}\n";

#[test]
fn the_language_is_one_line_in_each_file_of_cards() {
    let main = "game thingamabobers\n\nuse \"more.cards\"\n";
    let mut workspace = project(main);
    workspace.set_file("more.cards", FOX.into());
    workspace.put("language", "language", "de");
    workspace.put("language", "language", "fr");
    assert_eq!(workspace.view().game.language.values["language"], "fr");
    assert!(
        workspace
            .text("more.cards")
            .unwrap()
            .starts_with("language fr\n")
    );
    assert_eq!(workspace.main().matches("language").count(), 1);
    workspace.put("language", "language", "en");
    assert_eq!(workspace.main(), main);
}

#[test]
fn a_translation_is_set_in_a_block_and_in_a_row() {
    let mut workspace = project(&format!("{FOX}use \"a.csv\"\n"));
    let sheet = "Name,Hearts,Attack,Defense,Flavor\nOwl,4,3,3,Wise.\nBat,4,3,3,Dark.\n";
    workspace.set_file("a.csv", sheet.into());
    for name in ["Fox", "Owl", "Bat"] {
        for (key, value) in [("name (es)", "Nombre"), ("flavor (es)", "Hola, \"tú\"")] {
            let id = workspace.card(name).id;
            workspace.put(&id, key, value);
            assert_eq!(workspace.card(name).values[key], value);
        }
    }
    assert_eq!(workspace.codes(), [""; 0]);
    assert!(
        workspace
            .text("a.csv")
            .unwrap()
            .contains("Flavor,Name (es),Flavor (es)\n")
    );
    workspace.put("print", "language", "es");
    let owl = workspace.card("Owl");
    assert!(owl.words.contains("nombre") && owl.values["flavor"] == "Wise.");
}

#[test]
fn a_deck_follows_a_card_that_it_lists_without_its_emoji() {
    let mut workspace = project(&(FOX.replace("Fox", "Fóx 🦊") + "deck \"D\" { 5 x \"Fox\" }\n"));
    assert_eq!(workspace.view().decks[0].entries.len(), 1);
    let (target, name) = (workspace.card("Fóx 🦊").id, "Wolf".to_owned());
    workspace.change(Edit::Rename { target, name });
    assert!(workspace.main().contains("5 x \"Wolf\""));
}

#[test]
fn repeated_cards_are_shown_and_changed_only_in_their_text() {
    let main =
        "repeat {\n  n: 1 to 3\n  card \"Pup {n}\" { hearts: {n}, attack: 2, defense: 1 }\n}\n";
    let mut workspace = project(main);
    let (first, last) = (workspace.card("Pup 1"), workspace.card("Pup 3"));
    assert!(first.id != last.id && first.front != last.front);
    assert_eq!(
        (last.origin, &*last.values["hearts"]),
        (Origin::Repeat, "3")
    );
    assert_eq!(last.range.unwrap().from, main.find("card").unwrap());
    assert!(workspace.edit(Edit::Remove { target: last.id }).is_err());
}
