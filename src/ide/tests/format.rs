//! Giving a kind of card a size and a shape.

use super::project;
use crate::ide::Workspace;
use crate::ide::model::{Edit, FieldType, Side};

const GAME: &str = "define game g {\n  kind card { }\n  kind chip { }\n}\nchip \"A\" { }\n";

impl Workspace {
    fn give(&mut self, kind: &str, key: &str, value: &str) {
        let (target, key, value) = (self.kind(kind), key.to_owned(), Some(value.to_owned()));
        self.change(Edit::Set {
            target,
            key,
            value,
            code: false,
        });
    }

    fn first_size(&mut self) -> (f32, f32) {
        let view = self.view();
        assert!(
            view.diagnostics.is_empty(),
            "{}",
            view.diagnostics[0].message
        );
        (view.cards[0].format.width, view.cards[0].format.height)
    }
}

#[test]
fn a_shape_that_does_not_suit_the_size_makes_it_square() {
    let mut workspace = project(GAME);
    workspace.give("chip", "card-size", "30mm, 50mm");
    assert_eq!(workspace.first_size(), (30.0, 50.0));
    workspace.give("chip", "shape", "hex");
    assert_eq!(workspace.first_size(), (30.0, 30.0));
    assert_eq!(workspace.view().cards[0].format.corners.len(), 6);
}

#[test]
fn a_new_element_starts_on_the_token() {
    let mut workspace = project(GAME);
    workspace.change(Edit::OwnLook);
    workspace.give("chip", "card-size", "25mm");
    workspace.give("chip", "shape", "circle");
    assert_eq!(workspace.first_size(), (25.0, 25.0));
    let card = workspace.view().cards[0].id.clone();
    let parent = workspace.look(&card, Side::Front).unwrap().layout;
    let element = "rect".to_owned();
    workspace.change(Edit::AddElement { parent, element });
    let card = workspace.view().cards[0].id.clone();
    let look = workspace.look(&card, Side::Front).unwrap();
    let frame = &look.elements.last().unwrap().frames[0];
    assert_eq!((frame.x, frame.width), (5.0, 15.0));
}

#[test]
fn the_back_that_a_landscape_card_shares_is_edited_upright() {
    let mut workspace = project(GAME);
    workspace.give("chip", "card-size", "landscape");
    let card = workspace.view().cards[0].id.clone();
    let widths =
        [Side::Front, Side::Back].map(|it| workspace.look(&card, it).unwrap().format.width);
    assert_eq!(widths, [88.0, 63.0]);
}

#[test]
fn a_field_may_be_called_shape() {
    let mut workspace = project(GAME);
    let edit = workspace.field("card", "", "Shape", FieldType::Text, &[]);
    workspace.change(edit);
    let fields = workspace.definition().kinds.remove(0).form.fields;
    assert_eq!(
        Vec::from_iter(fields.iter().map(|it| &*it.key)),
        ["card-size"]
    );
}
