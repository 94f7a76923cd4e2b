//! Which element of a layout drew which box, for an editor.

use resvg::tiny_skia::Point;

use super::{CardFrame, DrawnArt};
use crate::expr::{Expr, FieldId};
use crate::layout::compile::{Element, ElementKind, Property};
use crate::scene::geometry::{self, Rect, Size};
use crate::scene::{Face, Transform};
use crate::source::Span;

/// One side of a card, and where its elements are.
#[derive(Debug)]
pub struct CardMap {
    pub face: Face,
    /// Millimetres on the card for one millimetre in the layout.
    pub scale: f32,
    /// The card that the layout was drawn for.
    pub layout: Size,
    /// In drawing order: a group comes before what it holds. An element inside a `repeat` or a
    /// part is here once for each time that it is drawn.
    pub elements: Vec<DrawnElement>,
    /// The last `image` that showed the card's art.
    pub art: Option<DrawnArt>,
}

/// Boxes are in millimetres from the card's top left corner. To show one, turn it about its own
/// middle by its rotation.
#[derive(Clone, Debug)]
pub struct DrawnElement {
    /// The `span` of its block.
    pub span: Span,
    /// The index of the drawn element that holds it.
    parent: Option<usize>,
    /// The box that its `at` and `size` give.
    pub rect: Rect,
    /// What a line or a path covers, which can be more or less than `rect`.
    pub ink: Option<Rect>,
    /// Degrees clockwise, with those of the elements around it.
    pub rotation: f32,
    /// Those of the elements around it alone, which turn the way that its `at` is measured.
    pub frame_rotation: f32,
    /// A row or column gave it its place, so `at` only moves it from there.
    pub in_flow: bool,
    /// For a text: the first field that its words depend on.
    pub field: Option<FieldId>,
}

/// Notes the elements as they are drawn. Until [`finish`](Self::finish), boxes are in the layout's
/// millimetres and take no account of rotation.
#[derive(Default)]
pub struct Recorder {
    elements: Vec<DrawnElement>,
    /// The element that is being drawn.
    current: Option<usize>,
    /// Whether the next element is in a row or column. `None` for the layout as a whole.
    pub(super) next: Option<bool>,
    pub(super) art: Option<DrawnArt>,
}

fn shown_field(element: &Element) -> Option<FieldId> {
    let words = element.get(Property::Value);
    let mut first = None;
    words
        .filter(|_| matches!(element.kind, ElementKind::Text))?
        .walk(&mut |expr| {
            if let Expr::Field { field, .. } = expr {
                first = first.or(Some(*field).filter(|it| *it != FieldId::LANGUAGE));
            }
        });
    first
}

impl Recorder {
    pub(super) fn enter(&mut self, element: &Element, rect: Rect, rotation: f32) {
        let Some(in_flow) = self.next.take() else {
            return;
        };
        self.elements.push(DrawnElement {
            span: element.span,
            parent: self.current.replace(self.elements.len()),
            rect,
            ink: None,
            rotation,
            frame_rotation: 0.0,
            in_flow,
            field: shown_field(element),
        });
    }

    pub(super) fn leave(&mut self, ink: Option<Rect>) {
        if let Some(element) = self.current.and_then(|index| self.elements.get_mut(index)) {
            (element.ink, self.current) = (ink, element.parent);
        }
    }

    pub fn finish(mut self, face: Face, card_frame: &CardFrame) -> CardMap {
        let scale = card_frame.scale;
        let moved = |rect: Rect, transform: Transform| {
            let (x, y) = rect.center();
            let mut middle = Point::from_xy(x, y);
            transform.map_point(&mut middle);
            let (width, height) = (rect.width * scale, rect.height * scale);
            Rect::new(
                middle.x - width / 2.0,
                middle.y - height / 2.0,
                width,
                height,
            )
        };
        // For each element so far, what takes its content to the card, and how far that turns it.
        let mut inside: Vec<(Transform, f32)> = Vec::new();
        for element in &mut self.elements {
            let (outer, turn) = element
                .parent
                .and_then(|parent| inside.get(parent).copied())
                .unwrap_or((card_frame.transform(), 0.0));
            let (x, y) = element.ink.unwrap_or(element.rect).center();
            let inner = outer.pre_concat(geometry::rotation(element.rotation, x, y));
            element.rect = moved(element.rect, inner);
            element.ink = element.ink.map(|ink| moved(ink, inner));
            element.frame_rotation = turn;
            element.rotation += turn;
            inside.push((inner, element.rotation));
        }
        CardMap {
            face,
            scale,
            layout: card_frame.layout.size(),
            elements: self.elements,
            art: self.art,
        }
    }
}
