//! A card's elements, and the edits of a look.

use super::project;
use crate::ide::model::{Edit, Element, Frame, Look, Side};
use crate::ide::{Workspace, starter};
use crate::source::builtin_files;

pub(super) fn started(id: &str) -> Workspace {
    let mut workspace = Workspace::default();
    for file in starter(id).unwrap().files {
        workspace.set_file(&file.path, file.bytes.0);
    }
    // The command line's starter also has a layout, which names its fields and kinds.
    for (path, bytes) in builtin_files("starters/own").filter(|_| id == "own") {
        workspace.set_file(path.to_str().unwrap(), bytes.into());
    }
    workspace
}

const GENERAL: &str =
    "define game g { kind beast { speed: number } }\nbeast \"Hare\" { speed: 9 }\n";

fn flat(elements: &[Element]) -> Vec<&Element> {
    elements
        .iter()
        .flat_map(|it| [vec![it], flat(&it.children)].concat())
        .collect()
}

impl Workspace {
    /// Ids of the faces, which change only if a card looks different.
    pub(super) fn faces(&mut self) -> Vec<(String, Option<String>)> {
        self.view()
            .cards
            .into_iter()
            .map(|it| (it.front, it.back))
            .collect()
    }

    fn front(&mut self) -> Look {
        let card = self.view().cards.remove(0);
        self.look(&card.id, Side::Front).unwrap()
    }

    pub(super) fn element(&mut self, label_or_id: &str) -> Element {
        let look = self.front();
        let mut all = flat(&look.elements).into_iter();
        all.find(|it| it.label == label_or_id || it.id == label_or_id)
            .unwrap()
            .clone()
    }

    /// Drags an element's first frame, and gives the frame that was asked for.
    fn drag(&mut self, element: &Element, [x, y, width, height]: [f32; 4]) -> Frame {
        let from = element.frames[0];
        let to = Frame {
            x: from.x + x,
            y: from.y + y,
            width: from.width + width,
            height: from.height + height,
        };
        let target = element.id.clone();
        self.change(Edit::Place { target, from, to });
        to
    }
}

fn with_layout(elements: &str) -> Workspace {
    project(&format!("{GENERAL}layout front {{\n{elements}\n}}\n"))
}

fn assert_near(a: Frame, b: Frame) {
    let gaps = [a.x - b.x, a.y - b.y, a.width - b.width, a.height - b.height];
    assert!(gaps.iter().all(|gap| gap.abs() < 0.02), "{a:?} {b:?}");
}

#[test]
fn a_copy_of_any_builtin_look_draws_the_same_cards() {
    let games = [
        "thingamabobers",
        "customizable",
        "battlemarch",
        "plain",
        "own",
    ];
    for mut workspace in games.map(started).into_iter().chain([project(GENERAL)]) {
        let before = (workspace.faces(), workspace.codes());
        workspace.change(Edit::OwnLook);
        assert_eq!((workspace.faces(), workspace.codes()), before);
        let card = workspace.view().cards.pop().unwrap();
        for side in [Side::Front, Side::Back] {
            let look = workspace.look(&card.id, side).unwrap();
            assert!(look.own && workspace.face(&look.face).is_ok());
            assert!(flat(&look.elements).iter().any(|it| !it.frames.is_empty()));
        }
        assert_eq!(workspace.edit(Edit::OwnLook).unwrap().changes, []);
    }
}

#[test]
fn a_builtin_look_is_shown_but_not_changed() {
    let mut workspace = started("thingamabobers");
    assert!(!workspace.front().own);
    let target = workspace.element("Text: name").id;
    assert!(workspace.edit(Edit::Remove { target }).is_err());
}

#[test]
fn setting_what_a_form_shows_changes_no_card() {
    let mut workspace = started("own");
    workspace.change(Edit::OwnLook);
    let (before, look) = (workspace.faces(), workspace.front());
    for element in flat(&look.elements) {
        for (key, value) in &element.form.values {
            workspace.change(Edit::Set {
                target: element.id.clone(),
                key: key.clone(),
                value: Some(value.clone()),
                code: element.form.formulas.contains(key),
            });
        }
    }
    assert_eq!(workspace.faces(), before);
}

#[test]
fn a_drag_changes_numbers_and_leaves_expressions() {
    let mut workspace =
        with_layout("  text { at: 1cm, speed * 2mm  size: 50%, 9mm  value: name } // title");
    let text = workspace.element("Text: name");
    assert!(text.free.x && !text.free.y && text.form.formulas == ["at"]);
    workspace.drag(&text, [2.5, 7.0, 6.3, 1.0]);
    let line = "text { at: 12.5mm, speed * 2mm  size: 60%, 10mm  value: name } // title";
    assert!(workspace.main().contains(line), "{}", workspace.main());
}

#[test]
fn an_element_ends_where_it_is_dragged() {
    for elements in [
        "rect { fill: red }",
        "rect { at: 5mm, 5mm  width: 20mm  rotate: 30  fill: red }",
        "group { at: 9mm, 9mm  size: 40mm, 40mm  rotate: 90, rect { size: 9mm, 5mm  fill: red } }",
        "column { text { value: name }  rect { height: 9mm  fill: red } }",
        "size: 126mm, 176mm, rect { at: 50%, 8mm  size: 9mm, 5mm  fill: red }",
    ] {
        let mut workspace = with_layout(elements);
        let before = workspace.element("Box");
        let to = workspace.drag(&before, [3.0, 4.0, -2.0, 1.0]);
        assert_near(workspace.element("Box").frames[0], to);
    }
    let mut workspace = with_layout("path { value: \"M5 5 L9 5 L5 9 Z\"  fill: red }");
    let shape = workspace.element("Shape");
    let to = workspace.drag(&shape, [3.0, 4.0, 0.0, 0.0]);
    assert_near(workspace.element("Shape").frames[0], to);
    assert!(!shape.free.width && !workspace.main().contains("size"));
}

#[test]
fn lettering_and_small_print_are_set_in_forms() {
    let mut workspace =
        with_layout("text { at: 5mm, 5mm  size: 50mm, 9mm  value: name  font-size: 4pt }");
    assert_eq!(workspace.codes(), ["adjusted-text"]);
    let game = workspace.definition().form.unwrap().id;
    workspace.put(&game, "min-font-size", "3.5");
    assert_eq!(
        workspace.definition().form.unwrap().values["min-font-size"],
        "3.5"
    );
    assert_eq!(workspace.codes(), [""; 0]);
    for (key, value) in [
        ("max-font-size", "20"),
        ("outline", "#ff0000"),
        ("outline-width", "0.2"),
        ("shadow", "#0000ff"),
        ("shadow-offset", "0.6"),
    ] {
        let (before, text) = (workspace.faces(), workspace.front().elements.remove(0));
        workspace.put(&text.id, key, value);
        assert_ne!(workspace.faces(), before, "{key}");
        assert_eq!(workspace.codes(), [""; 0], "{key}");
    }
}

#[test]
fn everything_that_can_be_added_is_drawn() {
    let mut workspace = started("thingamabobers");
    workspace.change(Edit::OwnLook);
    let look = workspace.front();
    for choice in look.addable.iter().take(12) {
        let (parent, element) = (look.layout.clone(), choice.value.clone());
        let id = workspace.change(Edit::AddElement { parent, element });
        assert_eq!(workspace.element(&id).frames.len(), 1, "{}", choice.value);
    }
    // New elements land in the middle of the card, on whatever is there.
    let codes = workspace.codes();
    assert!(codes.iter().all(|code| code == "hidden-text"), "{codes:?}");
}

#[test]
fn own_words_stay_words_and_a_field_stays_a_field() {
    let mut workspace = with_layout("text { value: name }");
    let id = workspace.element("Text: name").id;
    for (value, typed) in [
        ("speed", "value: speed"),
        ("say \"{hi}\"", r#"value: "say \"{{hi}}\"""#),
    ] {
        workspace.put(&id, "value", value);
        assert!(workspace.main().contains(typed), "{}", workspace.main());
        assert_eq!(workspace.element(&id).form.values["value"], value);
    }
    workspace.put(&id, "font-size", "11.5");
    workspace.put(&id, "value", "");
    assert!(workspace.main().contains("font-size: 11.5pt") && workspace.codes().is_empty());
}

#[test]
fn elements_are_copied_reordered_and_removed_but_not_parted_from_their_names() {
    let mut workspace =
        with_layout("  let { paint: red }\n  rect { fill: paint }\n  ellipse { fill: blue }");
    let target = workspace.element("Circle").id;
    let target = workspace.change(Edit::Duplicate { target });
    let target = workspace.change(Edit::Move { target, by: -2 });
    let types =
        |it: &mut Workspace| Vec::from_iter(it.front().elements.into_iter().map(|it| it.r#type));
    assert_eq!(types(&mut workspace), ["let", "ellipse", "rect", "ellipse"]);
    workspace.change(Edit::Remove { target });
    let target = workspace.element("Box").id;
    assert!(workspace.edit(Edit::Move { target, by: -1 }).is_err());
    assert_eq!(types(&mut workspace), ["let", "rect", "ellipse"]);
}

#[test]
fn a_part_that_draws_itself_is_listed_once() {
    let part = "part \"a\" { draw \"a\" { }  draw \"a\" { } }";
    let mut workspace = project(&format!(
        "{GENERAL}{part}\nlayout front {{ draw \"a\" {{ }} }}"
    ));
    assert_eq!(flat(&workspace.front().elements).len(), 3);
}
