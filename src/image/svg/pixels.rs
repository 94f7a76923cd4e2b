//! An SVG tree as pixels, for what vector items cannot show.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageKind, Node};

use super::Error;
use super::guard::too_many_steps;
use super::parse::Parsed;
use crate::limits::PIXELS;
use crate::raster::Raster;
use crate::scene::geometry::Rect;
use crate::scene::walk::is_in_reach;
use crate::scene::{Image, Item};

/// Pixels on the shorter and the longer side: those of a poker card at 600 dpi.
const SIDES: (f32, f32) = (1488.0, 2079.0);
/// A heavy drawing gets fewer pixels, but at least this share of each side.
const LEAST_SHARE: f64 = 0.25;
/// The most work on one picture, where filling a pixel is 1.
const WORK: f64 = 4e8;
/// The work for each pixel of a layer: as much as its bytes, so that memory is bounded too.
const LAYER_WORK: f64 = 4.0;
/// The work of one dash of a line, as a share of filling the picture.
const DASH_WORK: f64 = 0.001;
/// The renderer gives a filter at most this many times the picture's area.
const FILTER_AREA: f64 = 25.0;

/// The whole picture, drawn to fill `bounds`.
pub fn image(parsed: &Parsed, bounds: Rect) -> Result<Item, Error> {
    let Rect {
        x,
        y,
        width,
        height,
    } = parsed.area;
    let mut estimate = Estimate {
        filter_work: parsed.filter_work as f64,
        ..Estimate::default()
    };
    estimate.group(
        parsed.tree.root(),
        Transform::from_scale(1.0 / width, 1.0 / height),
    )?;
    let full = (SIDES.0 / width.min(height)).min(SIDES.1 / width.max(height));
    let share = (WORK / estimate.work / f64::from(width * full * height * full))
        .sqrt()
        .min(1.0);
    if share < LEAST_SHARE {
        return Err(Error::TooLarge(
            "its filters, masks and layers would take too long".to_owned(),
        ));
    }
    let pixels = |side: f32| ((side * full * share as f32).round() as u32).max(1);
    let (across, down) = (pixels(width), pixels(height));
    let mut pixmap = Pixmap::new(across, down).ok_or_else(too_many_steps)?;
    let transform =
        Transform::from_scale(across as f32 / width, down as f32 / height).pre_translate(-x, -y);
    resvg::render(&parsed.tree, transform, &mut pixmap.as_mut());
    let raster =
        Raster::from_rgba(across, down, &pixmap.take_demultiplied()).ok_or_else(too_many_steps)?;
    Ok(Item::Image(Image {
        raster: Arc::new(raster),
        rect: bounds,
        pale: false,
    }))
}

/// Adds up what drawing would take, in a space where the picture is a unit square.
#[derive(Default)]
struct Estimate {
    filter_work: f64,
    /// For each pixel of the picture.
    work: f64,
    embedded_pixels: f64,
}

impl Estimate {
    fn group(&mut self, group: &usvg::Group, outer: Transform) -> Result<(), Error> {
        let transform = outer.pre_concat(group.transform());
        let layer = group.layer_bounding_box().map(|bounds| bounds.to_rect());
        let layer = layer.map_or(0.0, |bounds| area(bounds, transform));
        let layers = [
            group.should_isolate(),
            group.mask().is_some(),
            group.clip_path().is_some(),
        ];
        self.work += layer.min(1.0) * LAYER_WORK * layers.iter().filter(|&&is| is).count() as f64;
        let filters = group.filters().len() as f64 * self.filter_work.max(2.0 * LAYER_WORK);
        self.work += layer.min(FILTER_AREA) * filters;
        group
            .children()
            .iter()
            .try_for_each(|node| self.node(node, transform))
    }

    fn node(&mut self, node: &Node, transform: Transform) -> Result<(), Error> {
        let mut inner = transform;
        match node {
            Node::Group(group) => {
                self.group(group, transform)?;
                inner = transform.pre_concat(group.transform());
            }
            Node::Text(_) => {}
            Node::Path(path) => self.path(path, transform)?,
            Node::Image(image) if matches!(image.kind(), ImageKind::SVG(_)) => {}
            Node::Image(image) => {
                self.work += area(image.bounding_box(), transform).min(1.0) * 2.0 * LAYER_WORK;
                self.embedded_pixels +=
                    f64::from(image.size().width()) * f64::from(image.size().height());
                if self.embedded_pixels > PIXELS as f64 / 2.0 {
                    let limit = PIXELS / 2_000_000;
                    return Err(Error::TooLarge(format!(
                        "it holds more than {limit} megapixels, the limit"
                    )));
                }
            }
        }
        let mut result = Ok(());
        node.subroots(|root| result = result.clone().and_then(|()| self.group(root, inner)));
        result
    }

    fn path(&mut self, path: &usvg::Path, transform: Transform) -> Result<(), Error> {
        let width = path.stroke().map_or(0.0, |pen| pen.width().get());
        if !is_in_reach(path.data(), width, transform.post_scale(SIDES.1, SIDES.1)) {
            let why = "one of its shapes reaches far beyond its edges";
            return Err(Error::TooLarge(why.to_owned()));
        }
        let covered = path
            .stroke_bounding_box()
            .map_or(0.0, |bounds| area(bounds, transform));
        // Plain fills are many times quicker than blends.
        self.work += covered.min(1.0) / 4.0;
        let paints = [
            path.fill().map(usvg::Fill::paint),
            path.stroke().map(usvg::Stroke::paint),
        ];
        for paint in paints.into_iter().flatten() {
            if let usvg::Paint::Pattern(pattern) = paint {
                let tile = area(
                    pattern.rect().to_rect(),
                    transform.pre_concat(pattern.transform()),
                );
                self.work += (tile + covered.min(1.0)) * LAYER_WORK;
            }
        }
        if let Some(dashes) = path.stroke().and_then(usvg::Stroke::dasharray) {
            let points = path.data().points();
            let length: f32 = points
                .iter()
                .zip(points.iter().skip(1))
                .map(|(a, b)| a.distance(*b))
                .sum();
            self.work += f64::from(length / dashes.iter().sum::<f32>()) * DASH_WORK;
        }
        if self.work.is_finite() {
            Ok(())
        } else {
            Err(too_many_steps())
        }
    }
}

fn area(bounds: usvg::Rect, transform: Transform) -> f64 {
    let bounds = bounds.transform(transform);
    bounds.map_or(0.0, |bounds| {
        f64::from(bounds.width()) * f64::from(bounds.height())
    })
}
