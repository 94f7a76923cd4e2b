//! Draws boxes, ellipses, lines and paths, in full colour or with little ink.

use std::sync::Arc;

use resvg::tiny_skia::{PathBuilder, Point};

use super::Painter;
use super::card_frame::ring;
use super::instance::Instance;
use crate::expr::Stop;
use crate::game::{Blend, Color, Value};
use crate::image::svg;
use crate::layout::compile::{ElementKind, Property};
use crate::layout::outline;
use crate::scene::geometry::{self, Rect};
use crate::scene::{Gradient, Item, Paint, Path, Shape, Stroke, Symbol, Transform};

const STROKE_WIDTH: f32 = 0.25;
/// Outlines under `--low-ink`.
const LOW_INK_COLOR: Color = Color::grey(70);
const LOW_INK_WIDTH: f32 = 0.2;
const LOW_INK_WIDEST: f32 = 0.35;
/// A shape thinner than this is a line, and keeps its ink.
const THIN: f32 = 0.8;
/// Under `--low-ink`, a fill with less alpha than this is left out, since white would hide things.
const SOLID: u8 = 200;

#[derive(Default)]
struct Paints {
    fill: Option<Paint>,
    stroke: Option<Stroke>,
}

impl Paints {
    /// The paint at the shape's edge.
    fn outermost(&self) -> Option<&Paint> {
        let border = self.stroke.as_ref().filter(|it| it.dashes.is_empty());
        border.map(|it| &it.paint).or(self.fill.as_ref())
    }
}

impl Painter<'_> {
    pub(super) fn shape(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        match instance.element.kind {
            ElementKind::Line => self.line(instance, rect),
            ElementKind::Path => self.path(instance, rect),
            ElementKind::Ellipse => {
                let paints = self.paints(instance, rect)?;
                let path = rect.ellipse();
                if let Some(path) = &path {
                    self.bleed_around(path, paints.outermost());
                }
                self.push(path, paints);
                Ok(())
            }
            _ => {
                let paints = self.paints(instance, rect)?;
                self.rectangle(instance, rect, paints)
            }
        }
    }

    /// Runs `draw` between the element's fill and its stroke.
    pub(super) fn framed(
        &mut self,
        instance: &mut Instance,
        rect: Rect,
        draw: impl FnOnce(&mut Self, &mut Instance) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Paints { fill, stroke } = self.paints(instance, rect)?;
        self.rectangle(instance, rect, Paints { fill, stroke: None })?;
        draw(self, instance)?;
        self.rectangle(instance, rect, Paints { fill: None, stroke })
    }

    fn rectangle(
        &mut self,
        instance: &mut Instance,
        rect: Rect,
        paints: Paints,
    ) -> Result<(), Stop> {
        if paints.fill.is_none() && paints.stroke.is_none() {
            return Ok(());
        }
        if let Some(outline) = self.clip_outline(instance, rect)? {
            self.outlined(outline, paints);
            return Ok(());
        }
        let (radius, bled) = (
            instance.length(Property::Radius)?.unwrap_or(0.0),
            self.bled(rect),
        );
        match &paints.stroke {
            // A border on the card's edge is what the scissors meet, so it fills the bleed.
            Some(stroke) if bled != rect && !self.saves_ink => {
                self.push(
                    ring(bled, rect),
                    Paints {
                        fill: Some(stroke.paint.clone()),
                        stroke: None,
                    },
                );
                self.push(rect.rounded(radius), paints);
            }
            _ => self.push(bled.rounded(radius), paints),
        }
        Ok(())
    }

    fn line(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let mut end = |x: Property, y: Property, usual: f32| {
            let (x, y) = (
                instance.number(x)?.unwrap_or(usual),
                instance.number(y)?.unwrap_or(rect.height / 2.0),
            );
            Ok(Point::from_xy(rect.x + x, rect.y + y))
        };
        let (mut from, mut to) = (
            end(Property::FromX, Property::FromY, 0.0)?,
            end(Property::ToX, Property::ToY, rect.width)?,
        );
        (from, to) = (self.extend_line(to, from), self.extend_line(from, to));
        let mut path = PathBuilder::new();
        path.move_to(from.x, from.y);
        path.line_to(to.x, to.y);
        let path = path.finish();
        let along = (f64::from(from.x - to.x).atan2(f64::from(to.y - from.y)) as f32).to_degrees();
        let paints =
            self.paints_along(instance, path.as_ref().map_or(rect, Rect::around), along)?;
        self.push(path, paints);
        Ok(())
    }

    fn path(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let value = instance.value(Property::Value)?;
        let Some(typed) = value.as_str() else {
            return Ok(());
        };
        instance.evaluator.step(typed.len() / 4)?;
        let path = outline::parse(typed)
            .map_err(|diagnostic| self.report(Some(diagnostic.at(instance.element.span))));
        let Some(path) = path
            .ok()
            .and_then(|path| path.transform(Transform::from_translate(rect.x, rect.y)))
        else {
            return Ok(());
        };
        let paints = self.paints(instance, Rect::around(&path))?;
        self.outlined(path, paints);
        Ok(())
    }

    /// Draws a path, with its fill carried into the bleed where it runs along the card's edge.
    fn outlined(&mut self, path: Path, paints: Paints) {
        self.bleed_around(&path, paints.outermost());
        if paints.fill.is_some() {
            self.push(
                self.bleed_strips(&path),
                Paints {
                    fill: paints.fill.clone(),
                    stroke: None,
                },
            );
        }
        self.push(Some(path), paints);
    }

    /// An icon with its element's `color` painted in, if that is a gradient.
    pub(super) fn gradient_icon(
        &self,
        instance: &mut Instance,
        icon: &Symbol,
    ) -> Result<Option<Arc<Symbol>>, Stop> {
        let color = instance.borrowed(Property::Color)?;
        let (Value::Blend(blend), false) = (&*color, self.saves_ink) else {
            return Ok(None);
        };
        let angle = instance.number(Property::Angle)?.unwrap_or(0.0);
        Ok(Some(svg::with_gradient(
            icon,
            &gradient(blend, icon.bounds, angle),
        )))
    }

    fn push(&mut self, path: Option<Path>, Paints { fill, stroke }: Paints) {
        if let Some(path) = path.filter(|_| fill.is_some() || stroke.is_some()) {
            self.out.push(Item::Shape(Shape {
                path,
                fill,
                even_odd: false,
                stroke,
            }));
        }
    }

    fn paints(&mut self, instance: &mut Instance, rect: Rect) -> Result<Paints, Stop> {
        self.paints_along(instance, rect, 0.0)
    }

    /// A gradient with no `angle` runs this many degrees from downward.
    fn paints_along(
        &mut self,
        instance: &mut Instance,
        rect: Rect,
        along: f32,
    ) -> Result<Paints, Stop> {
        let element = instance.element;
        let unpainted =
            element.get(Property::Fill).is_none() && element.get(Property::Stroke).is_none();
        let (fill, stroke) = match element.kind {
            _ if !unpainted => (
                instance.value(Property::Fill)?,
                instance.value(Property::Stroke)?,
            ),
            ElementKind::Rect | ElementKind::Ellipse | ElementKind::Line | ElementKind::Path => {
                (Value::Missing, Value::Color(Color::BLACK))
            }
            _ => return Ok(Paints::default()),
        };
        let angle = along + instance.number(Property::Angle)?.unwrap_or(0.0);
        let width = instance
            .length(Property::StrokeWidth)?
            .unwrap_or(STROKE_WIDTH);
        let dashes = instance
            .length(Property::Dash)?
            .filter(|&dash| dash >= 0.05)
            .map(|dash| vec![dash; 2]);
        let stroke = paint(&stroke, rect, angle)
            .filter(|_| width > 0.0)
            .map(|paint| Stroke {
                paint,
                dashes: dashes.unwrap_or_default(),
                ..Stroke::solid(Color::BLACK, width)
            });
        let paints = Paints {
            fill: paint(&fill, rect, angle),
            stroke,
        };
        Ok(if self.saves_ink {
            self.low_ink_paints(paints, rect)
        } else {
            paints
        })
    }

    /// The same shape as an outline on white.
    fn low_ink_paints(&self, Paints { fill, stroke }: Paints, rect: Rect) -> Paints {
        let fill = fill.filter(|paint| match paint {
            Paint::Solid(color) => color.alpha >= SOLID,
            Paint::Gradient(gradient) => gradient.stops.iter().all(|stop| stop.1.alpha >= SOLID),
            Paint::Tint => true,
        });
        let is_tinted = fill
            .as_ref()
            .is_some_and(|paint| !matches!(paint, Paint::Solid(color) if color.lightness() > 0.93));
        if is_tinted && rect.width.min(rect.height) < THIN {
            return Paints {
                fill: Some(Paint::Solid(LOW_INK_COLOR)),
                stroke: None,
            };
        }
        let whole = self.card_frame.layout;
        let is_ground = rect.width >= whole.width - THIN && rect.height >= whole.height - THIN;
        let stroke = match stroke {
            Some(stroke) => Some(Stroke {
                paint: Paint::Solid(LOW_INK_COLOR),
                width: stroke.width.min(LOW_INK_WIDEST),
                ..stroke
            }),
            None => (is_tinted && !is_ground).then(|| Stroke::solid(LOW_INK_COLOR, LOW_INK_WIDTH)),
        };
        Paints {
            fill: fill.map(|_| Paint::Solid(Color::WHITE)),
            stroke,
        }
    }
}

pub(super) fn paint(value: &Value, rect: Rect, angle: f32) -> Option<Paint> {
    match value {
        Value::Blend(blend) => Some(Paint::Gradient(Arc::new(gradient(blend, rect, angle)))),
        other => other
            .color()
            .filter(|color| color.alpha > 0)
            .map(Paint::Solid),
    }
}

fn gradient(blend: &Blend, rect: Rect, angle: f32) -> Gradient {
    let ((x, y), width, height) = (rect.center(), rect.width.max(0.01), rect.height.max(0.01));
    let transform = if blend.radial {
        // The last colour is reached at the corners.
        let reach = std::f32::consts::FRAC_1_SQRT_2;
        Transform::from_row(width * reach, 0.0, 0.0, height * reach, x, y)
    } else {
        let (sin, cos) = geometry::sin_cos(angle);
        let length = (width * sin).abs() + (height * cos).abs();
        let (dx, dy) = (-sin * length, cos * length);
        Transform::from_row(dx, dy, -dy, dx, x - dx / 2.0, y - dy / 2.0)
    };
    Gradient {
        radial: blend.radial,
        transform,
        stops: stops(&blend.colors),
    }
}

/// The colours, evenly spaced. One that cannot be seen takes the hue of each neighbour, so that
/// `gradient(none, gold)` does not pass through grey.
fn stops(colors: &[Color]) -> Vec<(f32, Color)> {
    let last = colors.len().saturating_sub(1).max(1) as f32;
    let mut stops = Vec::with_capacity(colors.len());
    for (index, &color) in colors.iter().enumerate() {
        let offset = index as f32 / last;
        if color.alpha > 0 {
            stops.push((offset, color));
        } else {
            let neighbours = [index.wrapping_sub(1), index + 1].map(|place| colors.get(place));
            stops.extend(
                neighbours
                    .iter()
                    .flatten()
                    .map(|it| (offset, it.faded(0.0))),
            );
        }
    }
    stops
}
