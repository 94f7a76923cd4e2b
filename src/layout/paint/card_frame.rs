//! Where a layout stands on the card: its scale, the cut, the bleed and the safe zone.

use resvg::tiny_skia::{PathBuilder, PathSegment, Point};

use crate::game::{CardShape, CardSize, TextLimits};
use crate::scene::geometry::{POINT, Rect, Size};
use crate::scene::{Face, Group, Item, Outline, Path, Transform};

/// How far text keeps from the cut, unless the game says.
pub const SAFE_MARGIN: f32 = 3.0;
/// The smallest text that is printed, likewise.
pub const SMALLEST_TEXT: f32 = 6.0 * POINT;
/// How near an edge counts as touching it.
const TOUCH: f32 = 0.05;

/// All boxes here are in the layout's own millimetres.
#[derive(Clone, Copy, Debug)]
pub struct CardFrame {
    /// The card that the layout was written for.
    pub layout: Rect,
    /// The card as it is cut.
    pub cut: Rect,
    /// The card with its bleed.
    pub bleed: Rect,
    /// Printed millimetres for one of the layout's.
    pub scale: f32,
    pub shape: CardShape,
    /// How far text keeps from the cut, in printed millimetres, unless `limits` says.
    pub safe_margin: f32,
    pub limits: TextLimits,
    size: Size,
}

impl CardFrame {
    pub fn new(layout: CardSize, card: CardSize, bleed: f32) -> Self {
        let scale = (card.width / layout.width).min(card.height / layout.height);
        let own = Rect::new(0.0, 0.0, layout.width, layout.height);
        let cut = own.inset(
            (own.width - card.width / scale) / 2.0,
            (own.height - card.height / scale) / 2.0,
        );
        let size = Size::new(card.width, card.height);
        Self {
            layout: own,
            cut,
            bleed: cut.inset(-bleed / scale, -bleed / scale),
            scale,
            shape: CardShape::Rectangle,
            safe_margin: SAFE_MARGIN,
            limits: TextLimits::default(),
            size,
        }
    }

    /// Keeps text nearer to the cut, if the card is so small that the usual margin would leave no room.
    pub fn narrow_margin(&mut self) {
        let side = self.size.width.min(self.size.height);
        self.safe_margin = self.safe_margin.min(side / 10.0);
    }

    /// From the layout's millimetres to the card's.
    pub fn transform(&self) -> Transform {
        let (scale, cut) = (self.scale, self.cut);
        Transform::from_row(scale, 0.0, 0.0, scale, -cut.x * scale, -cut.y * scale)
    }

    pub fn face(&self, items: Vec<Item>) -> Face {
        let transform = self.transform();
        let mut items = if transform.is_identity() {
            items
        } else {
            vec![Item::Group(Group {
                transform,
                ..Group::new(items)
            })]
        };
        let (size, shape) = (self.size, self.shape);
        if shape != CardShape::Rectangle && !items.is_empty() {
            let bleed = (self.cut.x - self.bleed.x) * self.scale;
            items = vec![Item::Group(Group {
                clip: Outline { size, shape }.path(bleed),
                ..Group::new(items)
            })];
        }
        Face { size, shape, items }
    }

    pub fn smallest_text(&self) -> f32 {
        self.limits.min_font_size.unwrap_or(SMALLEST_TEXT) / self.scale
    }

    /// Where text may stand.
    pub fn safe(&self) -> Rect {
        let margin = match self.limits.safe_margin {
            // A wide margin that the game gives its cards would leave a token no room.
            Some(margin) if self.safe_margin < SAFE_MARGIN => margin.min(self.safe_margin),
            margin => margin.unwrap_or(self.safe_margin),
        } / self.scale;
        self.cut.inset(margin, margin)
    }

    /// The box with each side that touches the layout's edge moved out to that of `limit`.
    pub fn reach(&self, rect: Rect, limit: Rect) -> Rect {
        let near = |side: f32, edge: f32| if side <= TOUCH { side.min(edge) } else { side };
        let far = |side: f32, own: f32, edge: f32| {
            if side >= own - TOUCH {
                side.max(edge)
            } else {
                side
            }
        };
        let (x, y) = (near(rect.x, limit.x), near(rect.y, limit.y));
        let right = far(rect.right(), self.layout.width, limit.right());
        let bottom = far(rect.bottom(), self.layout.height, limit.bottom());
        let reached = Rect::new(x, y, right - x, bottom - y);
        let moved = (reached.width - rect.width).max(reached.height - rect.height) > TOUCH / 10.0;
        if moved && rect.width > 0.0 && rect.height > 0.0 {
            reached
        } else {
            rect
        }
    }

    /// The way out of the layout from a point on its edge, as far as the bleed; else no way.
    fn outward(&self, point: Point) -> Point {
        let way = |at: f32, length: f32, overhang: f32| match at {
            _ if at.abs() <= TOUCH => -overhang,
            _ if (at - length).abs() <= TOUCH => overhang,
            _ => 0.0,
        };
        Point::from_xy(
            way(point.x, self.layout.width, -self.bleed.x),
            way(point.y, self.layout.height, -self.bleed.y),
        )
    }

    /// The end of a line, carried on through the bleed if it lies on the edge.
    pub fn extend_line(&self, from: Point, end: Point) -> Point {
        let (out, along) = (self.outward(end), end - from);
        let share = |out: f32, along: f32| if out * along > 0.0 { out / along } else { 0.0 };
        let share = share(out.x, along.x).max(share(out.y, along.y)).min(100.0);
        Point::from_xy(end.x + along.x * share, end.y + along.y * share)
    }

    /// Strips of bleed beside each straight piece of a path that lies along the edge.
    pub fn bleed_strips(&self, path: &Path) -> Option<Path> {
        let mut bleed_strips = PathBuilder::new();
        let (mut start, mut last) = (Point::zero(), Point::zero());
        for segment in path.segments() {
            let (next, straight) = match segment {
                PathSegment::MoveTo(point) => {
                    start = point;
                    (point, false)
                }
                PathSegment::LineTo(point) => (point, true),
                PathSegment::Close => (start, true),
                PathSegment::QuadTo(_, point) | PathSegment::CubicTo(_, _, point) => (point, false),
            };
            let (a, b) = (self.outward(last), self.outward(next));
            if straight && ((a.x != 0.0 && a.x == b.x) || (a.y != 0.0 && a.y == b.y)) {
                let strip = resvg::tiny_skia::Rect::from_points(&[last, next, last + a, next + b]);
                strip
                    .and_then(|strip| strip.outset(TOUCH, TOUCH))
                    .into_iter()
                    .for_each(|strip| bleed_strips.push_rect(strip));
            }
            last = next;
        }
        bleed_strips.finish()
    }
}

/// What lies in `outer` but not in `inner`.
pub fn ring(outer: Rect, inner: Rect) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.push_path(&outer.rounded(0.0)?);
    // Against the clock, so that it cuts a hole.
    path.move_to(inner.x, inner.y);
    path.line_to(inner.x, inner.bottom());
    path.line_to(inner.right(), inner.bottom());
    path.line_to(inner.right(), inner.y);
    path.close();
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sides_that_touch_the_edge_bleed() {
        let card_frame = CardFrame::new(CardSize::POKER, CardSize::POKER, 3.0);
        assert_eq!(
            card_frame.reach(Rect::new(0.0, 0.0, 63.0, 10.0), card_frame.bleed),
            Rect::new(-3.0, -3.0, 69.0, 13.0)
        );
        let inside = Rect::new(1.0, 1.0, 61.0, 86.0);
        assert_eq!(card_frame.reach(inside, card_frame.bleed), inside);
    }

    #[test]
    fn on_another_size_the_layout_is_centred_and_its_ground_reaches_the_edge() {
        let card_frame = CardFrame::new(
            CardSize::POKER,
            CardSize {
                width: 126.0,
                height: 196.0,
            },
            0.0,
        );
        assert_eq!(card_frame.scale, 2.0);
        assert_eq!(
            card_frame.reach(card_frame.layout, card_frame.bleed),
            Rect::new(0.0, -5.0, 63.0, 98.0)
        );
    }
}
