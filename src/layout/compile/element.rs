//! One element of a layout.

use super::Property;
use crate::expr::{Expr, Group};
use crate::source::Span;

/// The values that every layout can read, in the order of the evaluator's first locals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    CardNumber,
    CardTotal,
    Blank,
    LowInk,
    BoxWidth,
    BoxHeight,
    ArtRatio,
    ArtFills,
}

#[derive(Debug)]
pub struct Element {
    pub kind: ElementKind,
    pub span: Span,
    properties: Vec<(Property, Expr)>,
    /// A bit for each of them: most that are asked for are not there.
    given: u128,
    /// The values that it names: a `let` for the elements after it, a part for those inside it.
    pub names: Vec<Expr>,
    /// For an image, its emblem.
    pub children: Vec<Element>,
    /// All that a group reads of its card, if that is little enough for cards to share it.
    pub inputs: Option<Vec<Expr>>,
    /// For a whole layout: something in it reads other cards than the one that it draws.
    pub reads_all_cards: bool,
}

#[derive(Debug)]
pub enum ElementKind {
    Rect,
    Ellipse,
    Line,
    Path,
    Text,
    Image,
    Icon,
    Group,
    /// A part that holds one row, column or text, and so can flow as that.
    FlowingPart,
    Row,
    Column,
    Let,
    /// Its children so many times, with `index` as a new local.
    Times(Expr),
    /// Its children for each member, with `index` as a new local.
    Each(Group),
}

impl ElementKind {
    /// The kind that a word starts, if it draws something.
    pub(super) fn named(word: &str) -> Option<Self> {
        Some(match word {
            "rect" => Self::Rect,
            "ellipse" => Self::Ellipse,
            "line" => Self::Line,
            "path" => Self::Path,
            "text" => Self::Text,
            "image" => Self::Image,
            "icon" => Self::Icon,
            "group" | "draw" => Self::Group,
            "row" => Self::Row,
            "column" => Self::Column,
            _ => return None,
        })
    }
}

impl Element {
    pub fn new(kind: ElementKind, span: Span) -> Self {
        Self {
            kind,
            span,
            properties: Vec::new(),
            given: 0,
            names: Vec::new(),
            children: Vec::new(),
            inputs: None,
            reads_all_cards: false,
        }
    }

    pub(super) fn set(&mut self, property: Property, expr: Expr) {
        self.given |= 1 << property as u8;
        self.properties.push((property, expr));
    }

    pub(super) fn has_none_but(&self, property: Property) -> bool {
        self.given & !(1 << property as u8) == 0
    }

    pub fn get(&self, property: Property) -> Option<&Expr> {
        if self.given & 1 << property as u8 == 0 {
            return None;
        }
        self.properties
            .iter()
            .find(|(known, _)| *known == property)
            .map(|(_, expr)| expr)
    }

    /// What this reads from outside, where `outer` locals are in reach. `None` if it reads
    /// something that differs from card to card, as `is_per_card` tells.
    pub(super) fn find_inputs(
        &self,
        outer: usize,
        is_per_card: &impl Fn(&Expr) -> bool,
    ) -> Option<Vec<Expr>> {
        let mut inputs = Vec::new();
        self.collect_inputs(outer, is_per_card, &mut inputs)
            .then_some(inputs)
    }

    fn collect_inputs(
        &self,
        outer: usize,
        is_per_card: &impl Fn(&Expr) -> bool,
        inputs: &mut Vec<Expr>,
    ) -> bool {
        let mut common = !matches!(self.kind, ElementKind::Each(_) | ElementKind::Image);
        // Such a text depends on what is drawn after it.
        common &= self.get(Property::Avoid).is_none();
        let times = if let ElementKind::Times(times) = &self.kind {
            Some(times)
        } else {
            None
        };
        for expr in self
            .properties
            .iter()
            .map(|(_, expr)| expr)
            .chain(&self.names)
            .chain(times)
        {
            expr.walk(&mut |part| match part {
                Expr::Local(slot) if *slot >= outer => {}
                Expr::Over(..) => common = false,
                _ if is_per_card(part) => common = false,
                Expr::Field { .. } | Expr::Kind { .. } | Expr::Local(_)
                    if !inputs.iter().any(|known| same(known, part)) =>
                {
                    inputs.push(part.clone());
                }
                _ => {}
            });
        }
        common
            && self
                .children
                .iter()
                .all(|child| child.collect_inputs(outer, is_per_card, inputs))
    }
}

fn same(a: &Expr, b: &Expr) -> bool {
    match (a, b) {
        (
            Expr::Field { up, field },
            Expr::Field {
                up: other_up,
                field: other,
            },
        ) => (up, field) == (other_up, other),
        (Expr::Kind { up: a }, Expr::Kind { up: b }) | (Expr::Local(a), Expr::Local(b)) => a == b,
        _ => false,
    }
}
