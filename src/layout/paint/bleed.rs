//! Carries what touches the card's edge into the bleed, also inside an element that is turned.

use resvg::tiny_skia::Point;

use super::Painter;
use crate::scene::geometry::Rect;
use crate::scene::{Path, Transform};

/// A turn that is this near to a multiple of 90 degrees keeps sides parallel to the card's.
const SQUARE: f32 = 1e-4;

impl Painter<'_> {
    /// From the present element's space to the layout's and back, unless it stands at a slant.
    fn square_turn(&self) -> Option<(Transform, Transform)> {
        let turn = self
            .turn
            .filter(|turn| turn.sx.abs().min(turn.kx.abs()) < SQUARE)?;
        Some((turn, turn.invert()?))
    }

    /// The box with each side that touches the layout's edge moved out to that of `limit`.
    pub(super) fn reach(&self, rect: Rect, limit: Rect) -> Rect {
        let Some((turn, back)) = self.square_turn() else {
            return rect;
        };
        let upright = turned(rect, turn);
        match self.card_frame.reach(upright, limit) {
            reached if reached == upright => rect,
            reached => turned(reached, back),
        }
    }

    /// The box with its sides that touch the card's edge carried into the bleed.
    pub(super) fn bled(&self, rect: Rect) -> Rect {
        self.reach(rect, self.card_frame.bleed)
    }

    /// The end of a line, carried on through the bleed if it lies on the edge.
    pub(super) fn extend_line(&self, from: Point, end: Point) -> Point {
        let Some((turn, back)) = self.square_turn() else {
            return end;
        };
        let upright = moved(end, turn);
        match self.card_frame.extend_line(moved(from, turn), upright) {
            extended if extended == upright => end,
            extended => moved(extended, back),
        }
    }

    /// Strips of bleed beside each straight piece of a path that lies along the edge.
    pub(super) fn bleed_strips(&self, path: &Path) -> Option<Path> {
        let (turn, back) = self.square_turn()?;
        if turn.is_identity() {
            return self.card_frame.bleed_strips(path);
        }
        // On a card with no bleed they would add nothing to see.
        let has_bleed = self.card_frame.bleed != self.card_frame.layout;
        let upright = path.clone().transform(turn).filter(|_| has_bleed)?;
        self.card_frame.bleed_strips(&upright)?.transform(back)
    }
}

fn moved(mut point: Point, transform: Transform) -> Point {
    transform.map_point(&mut point);
    point
}

/// A box after a turn by a multiple of 90 degrees.
fn turned(rect: Rect, turn: Transform) -> Rect {
    if turn.is_identity() {
        return rect;
    }
    let a = moved(Point::from_xy(rect.x, rect.y), turn);
    let b = moved(Point::from_xy(rect.right(), rect.bottom()), turn);
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Rect::new(x, y, (a.x - b.x).abs(), (a.y - b.y).abs())
}
