//! Display items as PDF operators. An operator that would change nothing is left out.

use std::sync::Arc;

use image::metadata::Orientation;
use resvg::tiny_skia::{self, PathSegment, Point};

use super::form::{Encoder, Resource};
use super::gradient::SoftMask;
use crate::export::numbers::Precision;
use crate::export::{max_scale, skia_stroke};
use crate::game::Color;
use crate::scene::geometry::Rect;
use crate::scene::{
    GlyphRun, Gradient, Group, Image, Item, LineCap, LineJoin, Paint, Path, Shape, Stamp, Stroke,
    Symbol, Transform,
};

/// What [`Paint::Tint`] means in a form.
#[derive(Clone, Copy, PartialEq)]
pub enum Tint {
    Black,
    /// The colours that the form starts with. Any other is set only between `q` and `Q`.
    Inherited,
}

/// What the reader's graphics state is known to hold.
#[derive(Clone, Copy)]
struct State {
    /// From the present space to the form's.
    transform: Transform,
    precision: Precision,
    fill: Option<Color>,
    stroke: Option<Color>,
    width: Option<f32>,
    cap: Option<LineCap>,
    join: Option<LineJoin>,
    font: Option<(u128, f32)>,
}

pub struct Content<'a> {
    encoder: &'a mut Encoder,
    bounds: Rect,
    tint: Tint,
    state: State,
    in_text: bool,
}

impl<'a> Content<'a> {
    pub fn write(
        encoder: &'a mut Encoder,
        items: &[Item],
        bounds: Rect,
        precision: Precision,
        tint: Tint,
    ) {
        let transform = Transform::identity();
        let state = State {
            transform,
            precision,
            fill: None,
            stroke: None,
            width: None,
            cap: None,
            join: None,
            font: None,
        };
        Self {
            encoder,
            bounds,
            tint,
            state,
            in_text: false,
        }
        .items(items);
    }

    fn items(&mut self, items: &[Item]) {
        for item in items {
            if !matches!(item, Item::Text(_)) {
                self.end_text();
            }
            match item {
                Item::Shape(shape) => self.shape(shape),
                // Such text is there to be searched, on top of the shapes that show it.
                Item::Text(run) if run.color.alpha == 0 => self.saved(|content| {
                    content.op("3 Tr\n");
                    content.run(run);
                }),
                Item::Text(run) => {
                    self.with_ink(&Paint::Solid(run.color), false, |content| content.run(run))
                }
                Item::Image(image) => self.saved(|content| content.image(image)),
                Item::Group(group) => self.saved(|content| content.group(group)),
                Item::Stamp(stamp) => self.saved(|content| content.stamp(stamp)),
            }
        }
        self.end_text();
    }

    fn op(&mut self, operator: &str) {
        self.encoder.out.extend_from_slice(operator.as_bytes());
    }

    fn lengths(&mut self, lengths: &[f32], operator: &str) {
        self.state
            .precision
            .write_all(lengths, &mut self.encoder.out);
        self.op(operator);
    }

    /// Draws with changes to the state that end afterwards.
    fn saved(&mut self, draw: impl FnOnce(&mut Self)) {
        let before = self.state;
        self.end_text();
        self.op("q\n");
        draw(self);
        self.end_text();
        self.op("Q\n");
        self.state = before;
    }

    fn end_text(&mut self) {
        if std::mem::take(&mut self.in_text) {
            self.op("ET\n");
        }
    }

    fn transform(&mut self, transform: Transform) {
        if !transform.is_identity() {
            self.state
                .precision
                .write_transform(transform, &mut self.encoder.out);
            self.op("cm\n");
            self.state.transform = self.state.transform.pre_concat(transform);
        }
    }

    /// Draws in a colour or the tint, for filling or for stroking.
    fn with_ink(&mut self, paint: &Paint, stroking: bool, draw: impl FnOnce(&mut Self)) {
        let color = match (paint, self.tint) {
            (Paint::Solid(color), _) => *color,
            (_, Tint::Black) => Color::BLACK,
            (_, Tint::Inherited) => return draw(self),
        };
        if color.alpha == u8::MAX && self.tint == Tint::Black {
            self.color(color, stroking);
            return draw(self);
        }
        self.saved(|content| {
            content.opacity(color.alpha);
            content.color(color, stroking);
            draw(content);
        });
    }

    fn color(&mut self, color: Color, stroking: bool) {
        let known = if stroking {
            &mut self.state.stroke
        } else {
            &mut self.state.fill
        };
        if known.replace(color) == Some(color) {
            return;
        }
        let levels = [color.red, color.green, color.blue].map(|level| f32::from(level) / 255.0);
        let grey = color.red == color.green && color.green == color.blue;
        Precision::SHARE.write_all(
            if grey { &levels[..1] } else { &levels },
            &mut self.encoder.out,
        );
        self.op([["rg\n", "RG\n"], ["g\n", "G\n"]][usize::from(grey)][usize::from(stroking)]);
    }

    fn opacity(&mut self, alpha: u8) {
        if alpha < u8::MAX {
            self.encoder.name(Resource::Opacity(alpha), 1.0);
            self.op("gs\n");
        }
    }

    fn shape(&mut self, shape: &Shape) {
        let stroke = shape.stroke.as_ref().filter(|stroke| stroke.width > 0.0);
        let rule = if shape.even_odd { "*\n" } else { "\n" };
        let fill = |content: &mut Self, operator| {
            content.path(&shape.path);
            content.op(operator);
            content.op(rule);
        };
        match (&shape.fill, stroke) {
            (
                Some(Paint::Solid(inside)),
                Some(
                    stroke @ Stroke {
                        paint: Paint::Solid(edge),
                        ..
                    },
                ),
            ) if inside.alpha & edge.alpha == u8::MAX && self.tint == Tint::Black => {
                self.color(*inside, false);
                return self.stroked(stroke, |content| fill(content, "B"));
            }
            (Some(Paint::Gradient(gradient)), _) => {
                self.shade(gradient, &shape.path, shape.even_odd)
            }
            (Some(paint), _) => self.with_ink(paint, false, |content| fill(content, "f")),
            (None, _) => {}
        }
        match stroke {
            Some(
                stroke @ Stroke {
                    paint: Paint::Gradient(gradient),
                    ..
                },
            ) => {
                if let Some(outline) = outline(&shape.path, stroke) {
                    self.shade(gradient, &outline, false);
                }
            }
            Some(stroke) => self.stroked(stroke, |content| content.traced(&shape.path, "S\n")),
            None => {}
        }
    }

    /// Draws with this stroke's colour, width, caps, joins and dashes.
    fn stroked(&mut self, stroke: &Stroke, draw: impl FnOnce(&mut Self)) {
        self.with_ink(&stroke.paint, true, |content| {
            let fine = content.state.precision.finer(1);
            if content.state.width.replace(stroke.width) != Some(stroke.width) {
                fine.write(stroke.width, &mut content.encoder.out);
                content.op("w\n");
            }
            if content.state.cap.replace(stroke.cap) != Some(stroke.cap) {
                content.op(match stroke.cap {
                    LineCap::Butt => "0 J\n",
                    LineCap::Round => "1 J\n",
                    LineCap::Square => "2 J\n",
                });
            }
            if content.state.join.replace(stroke.join) != Some(stroke.join) {
                content.op(match stroke.join {
                    LineJoin::Miter | LineJoin::MiterClip => "0 j 4 M\n",
                    LineJoin::Round => "1 j\n",
                    LineJoin::Bevel => "2 j\n",
                });
            }
            if stroke.dashes.iter().sum::<f32>() < stroke.width / 100.0
                || stroke.dashes.iter().any(|dash| *dash < 0.0)
            {
                return draw(content);
            }
            content.op("[");
            fine.write_all(&stroke.dashes, &mut content.encoder.out);
            content.op("]0 d\n");
            draw(content);
            content.op("[]0 d\n");
        });
    }

    /// Paints a gradient inside a path. A PDF's shadings are opaque, so a soft mask adds the alpha.
    fn shade(&mut self, gradient: &Arc<Gradient>, path: &Path, even_odd: bool) {
        self.saved(|content| {
            content.traced(path, if even_odd { "W*\nn\n" } else { "W\nn\n" });
            content.transform(gradient.transform);
            if let Some(mask) = SoftMask::of(gradient, path) {
                content.encoder.name(Resource::Mask(mask), 1.0);
                content.op("gs\n");
            }
            content
                .encoder
                .name(Resource::Shading(gradient.clone()), 1.0);
            content.op("sh\n");
        });
    }

    fn traced(&mut self, path: &Path, operator: &str) {
        self.path(path);
        self.op(operator);
    }

    fn path(&mut self, path: &Path) {
        let mut pen = Point::zero();
        for segment in path.segments() {
            let (lengths, operator, end): (&[f32], _, _) = match segment {
                PathSegment::MoveTo(a) => (&[a.x, a.y], "m ", a),
                PathSegment::LineTo(a) => (&[a.x, a.y], "l ", a),
                PathSegment::QuadTo(a, b) => {
                    let handle = |from: f32, toward: f32| from + (toward - from) * 2.0 / 3.0;
                    (
                        &[
                            handle(pen.x, a.x),
                            handle(pen.y, a.y),
                            handle(b.x, a.x),
                            handle(b.y, a.y),
                            b.x,
                            b.y,
                        ],
                        "c ",
                        b,
                    )
                }
                PathSegment::CubicTo(a, b, c) => (&[a.x, a.y, b.x, b.y, c.x, c.y], "c ", c),
                PathSegment::Close => (&[], "h ", pen),
            };
            self.lengths(lengths, operator);
            pen = end;
        }
    }

    fn run(&mut self, run: &GlyphRun) {
        if !std::mem::replace(&mut self.in_text, true) {
            self.op("BT\n");
        }
        let fine = self.state.precision.finer(2);
        if self.state.font.replace((run.font.id, run.size)) != Some((run.font.id, run.size)) {
            self.encoder.name(Resource::Font(run.font.clone()), 1.0);
            fine.write(run.size, &mut self.encoder.out);
            self.op("Tf\n");
        }
        self.op("1 0 0 -1 ");
        self.lengths(&[run.x, run.y], "Tm");
        self.encoder.glyphs.show(run, fine, &mut self.encoder.out);
    }

    fn image(&mut self, image: &Image) {
        let Image {
            ref raster,
            rect,
            pale,
        } = *image;
        let pixel = (rect.width / raster.width as f32).max(rect.height / raster.height as f32);
        let scale = pixel * max_scale(self.state.transform);
        let placed = Transform::from_row(rect.width, 0.0, 0.0, rect.height, rect.x, rect.y);
        self.transform(placed.pre_concat(upright(raster.orientation())));
        self.encoder.name(
            Resource::Picture {
                raster: raster.clone(),
                pale,
            },
            scale,
        );
        self.op("Do\n");
    }

    fn group(&mut self, group: &Group) {
        self.transform(group.transform);
        self.state.precision = self.state.precision.scaled(max_scale(group.transform));
        if let Some(clip) = &group.clip {
            self.traced(clip, "W n\n");
        }
        let alpha = Color::BLACK.faded(group.opacity).alpha;
        self.opacity(alpha);
        if alpha == u8::MAX || paints_once(&group.items) {
            return self.items(&group.items);
        }
        let Rect {
            x,
            y,
            width,
            height,
        } = self.bounds;
        let seen =
            tiny_skia::Rect::from_xywh(x, y, width, height).zip(self.state.transform.invert());
        if let Some(seen) = seen.and_then(|(bounds, back)| bounds.transform(back)) {
            let bounds = Rect::new(seen.x(), seen.y(), seen.width(), seen.height());
            self.symbol(Symbol::new(bounds, group.items.clone()), None, true);
        }
    }

    fn stamp(&mut self, stamp: &Stamp) {
        self.transform(stamp.transform);
        self.symbol(stamp.symbol.clone(), stamp.tint, false);
    }

    fn symbol(&mut self, symbol: Arc<Symbol>, tint: Option<Color>, is_layer: bool) {
        let tint = tint.or((self.tint == Tint::Black).then_some(Color::BLACK));
        if let Some(tint) = tint.filter(|_| self.encoder.is_tinted(&symbol)) {
            self.color(tint, false);
            self.color(tint, true);
        }
        self.encoder.name(
            Resource::Symbol { symbol, is_layer },
            max_scale(self.state.transform),
        );
        self.op("Do\n");
    }
}

/// Whether these items paint each point at most once and opaquely, so that fading them needs no layer.
fn paints_once(items: &[Item]) -> bool {
    let opaque = |paint: &Paint| match paint {
        Paint::Solid(color) => color.alpha == u8::MAX,
        Paint::Gradient(gradient) => gradient.is_opaque(),
        Paint::Tint => true,
    };
    match items {
        [
            Item::Shape(Shape {
                fill: Some(paint),
                stroke: None,
                ..
            }),
        ]
        | [
            Item::Shape(Shape {
                fill: None,
                stroke: Some(Stroke { paint, .. }),
                ..
            }),
        ] => opaque(paint),
        [] | [Item::Image(_)] => true,
        _ => false,
    }
}

/// The area that a stroke covers.
fn outline(path: &Path, stroke: &Stroke) -> Option<Path> {
    let (stroke, detail) = (skia_stroke(stroke), 10.0 / stroke.width);
    let dashed = stroke
        .dash
        .as_ref()
        .and_then(|dash| path.dash(dash, detail));
    dashed.as_ref().unwrap_or(path).stroke(&stroke, detail)
}

/// From PDF's unit square, whose top is a picture's first stored row, to the upright picture in a
/// unit square with y downward.
fn upright(orientation: Orientation) -> Transform {
    let [a, b, c, d, e, f] = match orientation {
        Orientation::NoTransforms => [1, 0, 0, -1, 0, 1],
        Orientation::FlipHorizontal => [-1, 0, 0, -1, 1, 1],
        Orientation::Rotate180 => [-1, 0, 0, 1, 1, 0],
        Orientation::FlipVertical => [1, 0, 0, 1, 0, 0],
        Orientation::Rotate90FlipH => [0, 1, -1, 0, 1, 0],
        Orientation::Rotate90 => [0, 1, 1, 0, 0, 0],
        Orientation::Rotate270FlipH => [0, -1, 1, 0, 0, 1],
        Orientation::Rotate270 => [0, -1, -1, 0, 1, 1_i8],
    }
    .map(f32::from);
    Transform::from_row(a, b, c, d, e, f)
}
