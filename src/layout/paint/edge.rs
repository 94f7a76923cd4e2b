//! What happens at the edge of a card that is not a rectangle: its bleed, and words that it cuts.

use resvg::tiny_skia::{PathBuilder, PathSegment, Point};

use super::Painter;
use crate::diagnostic::words::{quoted, shortened};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{CardShape, Color};
use crate::scene::geometry::Rect;
use crate::scene::{
    Face, GlyphRun, Group, Item, LineJoin, Outline, Paint, Path, Shape, Stroke, Transform,
};

/// How near the edge a shape must come to count as touching it.
const TOUCH: f32 = 0.3;
/// The least share of the card's width and height that a token's own outline covers.
const COVERS: f32 = 0.85;
/// The height of a capital letter, in ems.
const CAP_HEIGHT: f32 = 0.72;

impl Painter<'_> {
    /// Call this before an ellipse or a path is drawn. If it is the outline of a token, a band of
    /// its colour is laid around it as bleed.
    pub(super) fn bleed_around(&mut self, path: &Path, paint: Option<&Paint>) {
        let frame = &self.card_frame;
        let (bleed, card, own) = (frame.cut.x - frame.bleed.x, frame.cut, Rect::around(path));
        let Some(paint) = paint.filter(|_| bleed > 0.0 && !self.rotated && !self.saves_ink) else {
            return;
        };
        let gaps = [
            own.x - card.x,
            card.right() - own.right(),
            own.y - card.y,
            card.bottom() - own.bottom(),
        ];
        let spans = |gaps: &[f32]| gaps.iter().all(|gap| gap.abs() <= TOUCH);
        let fills_card = gaps.chunks(2).any(spans)
            && own.width >= COVERS * card.width
            && own.height >= COVERS * card.height;
        // On a rectangle, only a round or many-sided ground on bare paper is taken for a token.
        let is_token = frame.shape != CardShape::Rectangle
            || self.out.is_empty()
                && card.width.min(card.height) >= COVERS * card.width.max(card.height)
                && !meets_corner(path, card);
        if fills_card && is_token && is_convex(path) {
            let stroke = Stroke {
                paint: paint.clone(),
                join: LineJoin::Miter,
                ..Stroke::solid(Color::BLACK, 2.0 * bleed)
            };
            let band = Item::Shape(Shape {
                path: path.clone(),
                fill: None,
                even_odd: false,
                stroke: Some(stroke),
            });
            self.out.push(Item::Group(Group {
                clip: outside(path, frame.bleed),
                ..Group::new(vec![band])
            }));
        }
    }

    /// Reports words of which the card's outline cuts off a part.
    pub(super) fn check_edge(&mut self, face: &Face) {
        if face.shape == CardShape::Rectangle {
            return;
        }
        let Some(run) = cut_off(&face.items, Transform::identity(), face.outline()) else {
            return;
        };
        let record = &self.card.record;
        let message = format!(
            "the edge of {} cuts off some of the text {}",
            quoted(&record.name),
            quoted(&shortened(run.text.trim()))
        );
        let help = "shorten the text, or move it toward the middle in the layout";
        let diagnostic = Diagnostic::error(Code::TextOverflow, message).at(record.span);
        self.report(Some(diagnostic.help(help)));
    }
}

fn meets_corner(path: &Path, card: Rect) -> bool {
    let near = |at: f32, from: f32, to: f32| (at - from).abs().min((at - to).abs()) <= TOUCH;
    let mut points = path.points().iter();
    points.any(|it| near(it.x, card.x, card.right()) && near(it.y, card.y, card.bottom()))
}

/// The part of `all` that lies outside a convex path, overlapping it by a hair so that no gap shows.
fn outside(path: &Path, all: Rect) -> Option<Path> {
    let ((x, y), turn) = (all.center(), turns(path).iter().sum::<f32>());
    let smaller = Transform::from_translate(x, y).pre_scale(0.995, 0.995);
    let mut both = PathBuilder::new();
    both.push_path(&path.clone().transform(smaller.pre_translate(-x, -y))?);
    // The box runs the other way round, so that the path is a hole in it.
    let mirror = Transform::from_row(-turn.signum(), 0.0, 0.0, 1.0, x + turn.signum() * x, 0.0);
    both.push_path(&all.rounded(0.0)?.transform(mirror)?);
    both.finish()
}

/// Whether a path is one line that always turns the same way.
fn is_convex(path: &Path) -> bool {
    let (starts, turns) = (path.segments(), turns(path));
    let starts = starts.filter(|it| matches!(it, PathSegment::MoveTo(_)));
    starts.count() == 1 && (turns.iter().all(|&it| it > -0.01) || turns.iter().all(|&it| it < 0.01))
}

/// For each of a path's points, a number that is positive if the path turns clockwise there.
fn turns(path: &Path) -> Vec<f32> {
    let points = || path.points().iter().copied().cycle();
    let corners = points().zip(points().skip(1)).zip(points().skip(2));
    let turns = corners.take(path.points().len());
    turns.map(|((a, b), c)| (b - a).cross(c - b)).collect()
}

/// The first run of letters that reaches past the outline.
fn cut_off(items: &[Item], to_card: Transform, outline: Outline) -> Option<&GlyphRun> {
    items.iter().find_map(|item| match item {
        Item::Text(run) => {
            let advance: f32 = run.glyphs.iter().map(|it| f32::from(it.advance)).sum();
            let (right, top) = (
                run.x + advance * run.size / 1000.0,
                run.y - CAP_HEIGHT * run.size,
            );
            // Letters seldom fill the corners of their box.
            let slack = 0.1 * run.size;
            let (left, right) = (run.x + slack, right - slack);
            let mut corners = [(left, top), (right, top), (left, run.y), (right, run.y)]
                .map(|(x, y)| Point::from_xy(x, y));
            to_card.map_points(&mut corners);
            let is_outside = |point: &Point| outline.distance(point.x, point.y) > 0.0;
            corners.iter().any(is_outside).then_some(run)
        }
        Item::Group(group) => cut_off(&group.items, to_card.pre_concat(group.transform), outline),
        // A shared part of the layout. Letters inside a picture or an icon are not text.
        Item::Stamp(stamp) if stamp.transform.is_identity() => {
            cut_off(&stamp.symbol.items, to_card, outline)
        }
        _ => None,
    })
}
