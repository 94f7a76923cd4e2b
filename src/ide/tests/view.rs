use super::{KITCHEN, project};
use crate::ide::model::{Control, Edit, Severity, Side};

#[test]
fn steppers_know_the_limits_in_force() {
    let mut workspace = project("house rules { max-hearts: 20 }");
    let limits = Vec::from_iter(workspace.view().game.card_kinds.iter().map(|kind| {
        match kind.fields[0].control {
            Control::Number { min, max, .. } => (min.unwrap(), max.unwrap()),
            _ => panic!("hearts are a number"),
        }
    }));
    assert_eq!(limits, [(1.0, 20.0), (9.0, 10.0), (11.0, 15.0)]);
    assert_eq!(workspace.view().game.max_powers, Some(2.0));
}

#[test]
fn a_diagnostic_names_its_card_its_field_and_its_place_in_the_editor() {
    let mut workspace = project("// 🐉\r\ncard \"A\" { HP: 99, attack: 1 }\r\n");
    let (view, text) = (workspace.view(), workspace.text("main.cards").unwrap());
    let found = Vec::from_iter(view.diagnostics.iter().map(|diagnostic| {
        assert_eq!(diagnostic.owner.as_ref(), Some(&view.cards[0].id));
        let (range, units) = (
            diagnostic.range.unwrap(),
            Vec::from_iter(text.encode_utf16()),
        );
        let marked = String::from_utf16(&units[range.from..range.to]).unwrap();
        format!("{}: {marked}", diagnostic.field.as_ref().unwrap())
    }));
    assert_eq!(found, ["defense: card \"A\"", "hearts: 99"]);
    assert_eq!(view.cards[0].severity, Some(Severity::Error));
}

#[test]
fn a_fix_mends_its_problem_once() {
    let mut workspace = project("card \"A\" { haerts: 3, attack: 1, defense: 1 }");
    let id = workspace.view().diagnostics[0].fixes[0].id.clone();
    workspace.change(Edit::Fix { id: id.clone() });
    assert_eq!(workspace.codes(), [""; 0]);
    assert!(workspace.edit(Edit::Fix { id }).is_err());
}

#[test]
fn the_search_knows_the_printed_words() {
    let words = project(KITCHEN).card("Toast").words;
    assert!(
        words.contains("automatic") && words.contains("crust"),
        "{words}"
    );
    assert!(!words.contains("main.cards"));
}

#[test]
fn a_missing_picture_does_not_make_a_deck_illegal() {
    let mut kitchen = project(&KITCHEN.replace("HP: 3", "HP: 3, art: \"lost.png\""));
    assert_eq!(kitchen.codes(), ["missing-file"]);
    assert!(kitchen.view().decks[0].legal);
}

#[test]
fn a_side_that_is_drawn_ahead_is_the_one_that_the_view_names() {
    let mut workspace = project(KITCHEN);
    let id = workspace.view().cards.remove(0).id;
    workspace.put(&id, "hearts", "6");
    let [front, back] = [Side::Front, Side::Back].map(|it| workspace.side(&id, it).unwrap());
    let card = workspace.view().cards.remove(0);
    assert_eq!(front.svg, workspace.face(&card.front).unwrap());
    assert_eq!((front.face, Some(back.face)), (card.front, card.back));
    assert!(workspace.side("main.cards#99", Side::Front).is_err());
}

#[test]
fn faces_that_are_kept_equal_those_that_are_drawn_anew() {
    let layout =
        "layout front { text { value: \"{name} {card-number}/{card-total} {max-hearts}\" } }";
    let summing = "layout front { text { value: \"{sum(cards, hearts)}\" } }";
    let texts = [
        KITCHEN.to_owned(),
        KITCHEN.replace("HP: 3", "HP: 4"),
        KITCHEN.replace("1 damage", "2 damage"),
        format!("{KITCHEN}{layout}"),
        format!("{KITCHEN}{layout}\nhouse rules {{ max-hearts: 9 }}"),
        format!("card \"Jam\" {{ hearts: 1, attack: 1, defense: 1 }}\n{KITCHEN}{layout}"),
        format!("{KITCHEN}{summing}"),
        format!("{}{summing}", KITCHEN.replace("HP: 3", "HP: 4")),
    ];
    let mut workspace = project("");
    for text in texts {
        workspace.set_file("main.cards", text.clone().into());
        let view = workspace.view();
        assert_eq!(view, project(&text).view(), "{text}");
        assert_eq!(view.diagnostics, []);
        assert!(
            workspace
                .face(&view.cards[1].front)
                .unwrap()
                .contains("<svg")
        );
    }
}
