//! Suggested changes, and taking them.

use super::project;
use crate::ide::model::{NightChoice, Side};

const CARDS: &str = r#"house rules { min-deck: 2 }
card "Ox" { hearts: 2, attack: 4, defense: 2 }
card "Ant" { hearts: 2, attack: 2, defense: 2 } // too weak
deck "Red" { 2 x "Ox" }
deck "Blue" { 2 x "Ant" }
"#;

#[test]
fn a_suggestion_shows_its_card_and_is_taken_once_even_after_other_edits() {
    let mut workspace = project(CARDS);
    let choice = NightChoice {
        games: Some(60),
        ..NightChoice::default()
    };
    let advice = workspace
        .balance(&choice, Vec::new(), &|_, _, _| {})
        .unwrap();
    let [suggestion] = &advice.suggestions[..] else {
        panic!("{advice:?}");
    };
    assert!(advice.fair && suggestion.card == "Ant");
    assert_eq!(workspace.main(), CARDS);
    let front = |workspace: &mut super::Workspace| {
        let card = workspace.card("Ant").id;
        workspace.side(&card, Side::Front).unwrap().svg
    };
    assert_eq!(front(&mut workspace), suggestion.before);

    workspace.set_file(super::MAIN, format!("// Tonight\n{CARDS}").into());
    // As the page hands it back.
    let edit = serde_json::to_string(&suggestion.edit).unwrap();
    workspace.change(serde_json::from_str(&edit).unwrap());
    let ant = "hearts: 2, attack: 2, defense: 2";
    let changed = suggestion.changes.iter().fold(ant.to_owned(), |text, it| {
        text.replace(
            &format!("{}: 2", it.field),
            &format!("{}: {}", it.field, it.to),
        )
    });
    assert_eq!(
        workspace.main(),
        format!("// Tonight\n{}", CARDS.replace(ant, &changed))
    );
    assert_eq!(front(&mut workspace), suggestion.after);
    assert!(workspace.edit(suggestion.edit.clone()).is_err());
}
