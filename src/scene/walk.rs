//! Visits the items of a display list with their place, to find out what lies on what.

use resvg::tiny_skia::{PathSegment, Point};

use super::geometry::Rect;
use super::{Item, Path, Transform};
use crate::limits;

/// The straight pieces that stand for one curve.
const CURVE_PIECES: u8 = 8;

/// What an item has from the groups and stamps around it.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub transform: Transform,
    pub opacity: f32,
    /// The innermost clip, and the place in whose space that is.
    clip: Option<(&'a Path, &'a Place<'a>)>,
}

/// Calls `visit` for each item but groups, in drawing order. It says whether to look inside a stamp.
pub fn walk<'i>(items: &'i [Item], visit: &mut impl FnMut(&'i Item, &Place) -> bool) {
    let (transform, opacity, clip) = (Transform::identity(), 1.0, None);
    Place {
        transform,
        opacity,
        clip,
    }
    .walk(items, visit);
}

impl Place<'_> {
    fn walk<'i>(&self, items: &'i [Item], visit: &mut impl FnMut(&'i Item, &Place) -> bool) {
        for item in items {
            match item {
                Item::Group(group) => {
                    let opacity = self.opacity * group.opacity;
                    let inner = Place {
                        opacity,
                        ..self.moved(group.transform)
                    };
                    let clip = group.clip.as_ref().map(|clip| (clip, &inner)).or(self.clip);
                    Place { clip, ..inner }.walk(&group.items, visit);
                }
                Item::Stamp(stamp) if visit(item, self) => {
                    self.moved(stamp.transform).walk(&stamp.symbol.items, visit);
                }
                Item::Stamp(_) => {}
                _ => drop(visit(item, self)),
            }
        }
    }

    fn moved(&self, transform: Transform) -> Self {
        let transform = self.transform.pre_concat(transform);
        Self { transform, ..*self }
    }

    fn clips(&self) -> impl Iterator<Item = (&Path, &Place<'_>)> {
        std::iter::successors(self.clip, |(_, place)| place.clip)
    }

    /// The box on the face around what shows of a box here.
    pub fn shown(&self, rect: Rect) -> Option<Rect> {
        self.clips()
            .try_fold(mapped(rect, self.transform), |shown, (clip, place)| {
                overlap(shown, mapped(Rect::around(clip), place.transform))
            })
    }

    /// Whether a path that is filled here covers a point of the face.
    pub fn covers(&self, path: &Path, even_odd: bool, point: Point) -> bool {
        let winding = |path: &Path, place: &Place| {
            let (mut point, back) = (point, place.transform.invert()?);
            back.map_point(&mut point);
            Some(winding(path, point))
        };
        winding(path, self).is_some_and(|turns| if even_odd { turns % 2 != 0 } else { turns != 0 })
            && self
                .clips()
                .all(|(clip, place)| winding(clip, place).is_some_and(|turns| turns != 0))
    }
}

/// The upright box around a box that is transformed.
pub fn mapped(rect: Rect, transform: Transform) -> Rect {
    let (xs, ys) = ([rect.x, rect.right()], [rect.y, rect.bottom()]);
    let mut corners = [0, 1, 2, 3].map(|corner| Point::from_xy(xs[corner % 2], ys[corner / 2]));
    transform.map_points(&mut corners);
    let [first, others @ ..] = corners.map(|corner| Rect::new(corner.x, corner.y, 0.0, 0.0));
    others.into_iter().fold(first, Rect::union)
}

/// Whether a path with a line of this width can be painted, if `transform` turns it into pixels.
pub fn is_in_reach(path: &Path, width: f32, transform: Transform) -> bool {
    mapped(Rect::around(path).inset(-width, -width), transform).is_within(limits::REACH)
}

/// The part that two boxes share.
pub fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let (right, bottom) = (a.right().min(b.right()), a.bottom().min(b.bottom()));
    (right > x && bottom > y).then(|| Rect::new(x, y, right - x, bottom - y))
}

/// How many times a path runs round a point.
fn winding(path: &Path, point: Point) -> i32 {
    let (mut turns, mut start, mut pen) = (0, Point::zero(), Point::zero());
    let mut line = |from: Point, to: Point| {
        if (from.y <= point.y) != (to.y <= point.y)
            && from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x) > point.x
        {
            turns += if to.y > from.y { 1 } else { -1 };
        }
        to
    };
    let between =
        |a: Point, b: Point, t: f32| Point::from_xy(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t);
    let quad = |a, b, c, t| between(between(a, b, t), between(b, c, t), t);
    let shares = || (1..=CURVE_PIECES).map(|piece| f32::from(piece) / f32::from(CURVE_PIECES));
    for segment in path.segments() {
        pen = match segment {
            PathSegment::MoveTo(to) => {
                line(pen, std::mem::replace(&mut start, to));
                to
            }
            PathSegment::LineTo(to) => line(pen, to),
            PathSegment::Close => line(pen, start),
            PathSegment::QuadTo(b, c) => shares().map(|t| quad(pen, b, c, t)).fold(pen, &mut line),
            PathSegment::CubicTo(b, c, d) => shares()
                .map(|t| between(quad(pen, b, c, t), quad(b, c, d, t), t))
                .fold(pen, &mut line),
        };
    }
    line(pen, start);
    turns
}
