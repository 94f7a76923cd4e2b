//! An SVG tree as vector items. Each function gives `None` for what those cannot show faithfully.

use std::sync::Arc;

use resvg::tiny_skia::PathBuilder;
use resvg::usvg::{self, BlendMode, ColorInterpolation, FillRule, Node, PaintOrder, SpreadMethod};

use crate::game::Color;
use crate::scene::geometry::{Rect, length};
use crate::scene::{Gradient, Group, Item, LineJoin, Paint, Path, Shape, Stroke, Transform};

/// Stands for `currentColor`. Where it cannot become the tint, it looks black.
const TINT: usvg::Color = usvg::Color {
    red: 1,
    green: 2,
    blue: 3,
};
/// The style sheet that gives `currentColor` that value.
pub const TINT_RULE: &str = "svg { color: #010203 }";
/// PDF readers draw larger coordinates wrongly.
const MAX_COORDINATE: f32 = 1e6;
/// The most paths in one clip.
const CLIP_PATHS: usize = 64;
/// SVG's own limit on the length of a sharp corner, which every output uses.
const MITER_LIMIT: f32 = 4.0;

/// All that `root` draws, moved by `transform`.
pub fn items(root: &usvg::Group, transform: Transform) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    group(root, transform, &mut items)?;
    Some(items)
}

fn group(from: &usvg::Group, outer: Transform, out: &mut Vec<Item>) -> Option<()> {
    if from.mask().is_some() || !from.filters().is_empty() || from.blend_mode() != BlendMode::Normal
    {
        return None;
    }
    let transform = outer.pre_concat(from.transform());
    let first = out.len();
    for node in from.children() {
        match node {
            Node::Group(inner) => group(inner, transform, out)?,
            Node::Text(text) => group(text.flattened(), transform, out)?,
            Node::Path(from) if from.is_visible() => path(from, transform, out)?,
            Node::Path(_) => {}
            Node::Image(_) => return None,
        }
    }
    for clip in std::iter::successors(from.clip_path(), |clip| clip.clip_path()) {
        let items = out.split_off(first);
        out.push(Item::Group(Group {
            clip: Some(outline(clip, transform)?),
            ..Group::new(items)
        }));
    }
    if from.opacity().get() < 1.0 {
        let items = out.split_off(first);
        out.push(Item::Group(Group {
            opacity: from.opacity().get(),
            ..Group::new(items)
        }));
    }
    Some(())
}

/// A clip as one path, which it can be if its shapes lie apart.
fn outline(clip: &usvg::ClipPath, transform: Transform) -> Option<Path> {
    let mut shapes: Vec<Path> = Vec::new();
    for item in items(clip.root(), transform.pre_concat(clip.transform()))? {
        let Item::Shape(Shape { path, even_odd, .. }) = item else {
            return None;
        };
        let overlaps = shapes
            .iter()
            .any(|other| other.bounds().intersect(&path.bounds()).is_some());
        // The two fill rules agree on a shape too simple to cross itself.
        if overlaps || shapes.len() == CLIP_PATHS || (even_odd && path.points().len() > 4) {
            return None;
        }
        shapes.push(path);
    }
    let mut whole = PathBuilder::new();
    shapes.iter().for_each(|shape| whole.push_path(shape));
    whole.finish()
}

fn path(from: &usvg::Path, transform: Transform, out: &mut Vec<Item>) -> Option<()> {
    let mut layers = [None, None];
    if let Some(fill) = from.fill() {
        let (paint, opacity) = paint(fill.paint(), fill.opacity().get(), transform)?;
        let even_odd = fill.rule() == FillRule::EvenOdd;
        let path = moved(from.data().clone(), transform)?;
        layers[0] = Some((
            Shape {
                path,
                fill: Some(paint),
                even_odd,
                stroke: None,
            },
            opacity,
        ));
    }
    if let Some(from_stroke) = from.stroke() {
        let (paint, opacity) = paint(from_stroke.paint(), from_stroke.opacity().get(), transform)?;
        layers[1] = Some((
            stroked(from.data(), from_stroke, paint, transform)?,
            opacity,
        ));
    }
    match (from.paint_order(), &mut layers) {
        (PaintOrder::StrokeAndFill, _) => layers.reverse(),
        // One shape does for both, unless a PDF would show the fill's edge through the stroke.
        (
            _,
            [
                Some((filled, 1.0)),
                Some((
                    Shape {
                        stroke: stroke @ Some(_),
                        ..
                    },
                    1.0,
                )),
            ],
        ) if from
            .stroke()
            .is_some_and(|stroke| stroke.opacity().get() == 1.0) =>
        {
            filled.stroke = stroke.take();
            layers[1] = None;
        }
        _ => {}
    }
    out.extend(
        layers
            .into_iter()
            .flatten()
            .map(|(shape, opacity)| match opacity {
                1.0 => Item::Shape(shape),
                _ => Item::Group(Group {
                    opacity,
                    ..Group::new(vec![Item::Shape(shape)])
                }),
            }),
    );
    Some(())
}

/// A stroke if the display list can express it, or else its filled outline.
fn stroked(path: &Path, from: &usvg::Stroke, paint: Paint, transform: Transform) -> Option<Shape> {
    let pen = from.to_tiny_skia();
    let Transform { sx, ky, kx, sy, .. } = transform;
    let (scale, other_scale) = (length(sx, ky), length(kx, sy));
    let keeps_circles =
        (scale - other_scale).abs() + (sx * kx + ky * sy).abs() / scale < scale * 1e-3;
    let usual_corners = match pen.line_join {
        LineJoin::Miter => pen.miter_limit == MITER_LIMIT,
        join => join != LineJoin::MiterClip,
    };
    let dashes: Vec<f32> = from
        .dasharray()
        .unwrap_or_default()
        .iter()
        .map(|dash| dash * scale)
        .collect();
    if pen.width * scale > MAX_COORDINATE {
        None
    } else if keeps_circles && usual_corners && (dashes.is_empty() || from.dashoffset() == 0.0) {
        let stroke = Stroke {
            paint,
            width: pen.width * scale,
            cap: pen.line_cap,
            join: pen.line_join,
            dashes,
        };
        Some(Shape {
            path: moved(path.clone(), transform)?,
            fill: None,
            even_odd: false,
            stroke: Some(stroke),
        })
    } else if dashes.is_empty() {
        let outline = moved(path.stroke(&pen, scale.max(other_scale) * 8.0)?, transform)?;
        Some(Shape {
            path: outline,
            fill: Some(paint),
            even_odd: false,
            stroke: None,
        })
    } else {
        None
    }
}

fn moved(path: Path, transform: Transform) -> Option<Path> {
    path.transform(transform)
        .filter(|path| Rect::around(path).is_within(MAX_COORDINATE))
}

/// The paint, and the opacity that it cannot carry itself.
fn paint(from: &usvg::Paint, opacity: f32, transform: Transform) -> Option<(Paint, f32)> {
    let (base, radial, unit): (&usvg::BaseGradient, _, _) = match from {
        usvg::Paint::Color(TINT) => return Some((Paint::Tint, opacity)),
        usvg::Paint::Color(solid) => {
            return Some((Paint::Solid(color(*solid).faded(opacity)), 1.0));
        }
        usvg::Paint::LinearGradient(line) => {
            let (dx, dy) = (line.x2() - line.x1(), line.y2() - line.y1());
            (
                line,
                false,
                Transform::from_row(dx, dy, -dy, dx, line.x1(), line.y1()),
            )
        }
        usvg::Paint::RadialGradient(glow) => {
            let radius = glow.r().get();
            let off_centre = length(glow.fx() - glow.cx(), glow.fy() - glow.cy()) + glow.fr().get();
            if off_centre > radius * 0.01 {
                return None;
            }
            (
                glow,
                true,
                Transform::from_row(radius, 0.0, 0.0, radius, glow.cx(), glow.cy()),
            )
        }
        usvg::Paint::Pattern(_) => return None,
    };
    let transform = transform.pre_concat(base.transform()).pre_concat(unit);
    transform.invert()?;
    Some((
        Paint::Gradient(Arc::new(Gradient {
            radial,
            transform,
            stops: stops(base)?,
        })),
        opacity,
    ))
}

fn stops(from: &usvg::BaseGradient) -> Option<Vec<(f32, Color)>> {
    let is_plain = from.spread_method() == SpreadMethod::Pad
        && from.color_interpolation() == ColorInterpolation::SRGB;
    let stops = from.stops().iter().map(|stop| {
        (
            stop.offset().get(),
            color(stop.color()).faded(stop.opacity().get()),
        )
    });
    let (first, last) = (
        stops.clone().next().filter(|_| is_plain)?,
        stops.clone().next_back()?,
    );
    let start = (first.0 > 0.0).then_some((0.0, first.1));
    let end = (last.0 < 1.0).then_some((1.0, last.1));
    Some(start.into_iter().chain(stops).chain(end).collect())
}

fn color(usvg::Color { red, green, blue }: usvg::Color) -> Color {
    Color {
        red,
        green,
        blue,
        alpha: u8::MAX,
    }
}
