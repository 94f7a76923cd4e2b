//! `avoid: yes`: text flows round whatever the layout draws over it.
//!
//! What that is can be known only afterwards, so such a face is drawn twice. The first time, each
//! such text, or the outermost row or column around it, leaves an empty symbol in the display list
//! as a marker. The items after a marker are the obstacles for the second time.

use std::sync::Arc;

use super::hidden::{band, opacity};
use super::instance::Instance;
use super::{Painter, Recorder};
use crate::expr::Stop;
use crate::scene::geometry::Rect;
use crate::scene::walk::{mapped, overlap, walk};
use crate::scene::{Item, Stamp, Symbol, Transform};

/// The room between text and an obstacle.
const CLEARANCE: f32 = 0.8;
/// What reaches over this share of the text's width and height is a frame, not an obstacle.
const FRAME: f32 = 0.9;
/// What is fainter than this is not an obstacle.
const FAINT: f32 = 0.5;
/// The most texts of one face that avoid things, and the most obstacles for each.
const MARKERS: usize = 64;
const OBSTACLES: usize = 16;

#[derive(Default)]
pub struct Avoidance {
    /// In the order in which the texts ask, with the box of each as its bounds.
    markers: Vec<Arc<Symbol>>,
    /// For each marker, on the second drawing.
    obstacles: Option<std::vec::IntoIter<Vec<Rect>>>,
}

impl Painter<'_> {
    /// Draws a whole layout, twice if need be.
    pub(super) fn place_layout(&mut self, layout: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let known = self.diagnostics.len();
        self.avoidance = Avoidance::default();
        self.place(layout, rect)?;
        if !self.avoidance.markers.is_empty() {
            let obstacles = obstacles(&self.out, &self.avoidance.markers);
            self.avoidance.obstacles = Some(obstacles.into_iter());
            self.out.clear();
            self.diagnostics.truncate(known);
            self.recorder = self.recorder.take().map(|_| Recorder::default());
            self.place(layout, rect)?;
        }
        self.report_hidden_words();
        Ok(())
    }

    /// Runs `draw` with the boxes that text in `rect` must keep clear of.
    pub(super) fn avoiding(
        &mut self,
        rect: Rect,
        draw: impl FnOnce(&mut Self, Vec<Rect>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if let Some(all) = &mut self.avoidance.obstacles {
            let obstacles = all.next().unwrap_or_default();
            return draw(self, obstacles);
        }
        if self.avoidance.markers.len() == MARKERS {
            return draw(self, Vec::new());
        }
        let symbol = Symbol::new(rect, Vec::new());
        self.avoidance.markers.push(symbol.clone());
        draw(self, Vec::new())?;
        let (transform, tint) = (Transform::identity(), None);
        self.out.push(Item::Stamp(Stamp {
            symbol,
            transform,
            tint,
        }));
        Ok(())
    }
}

/// For each marker, the boxes of what is drawn over it, in its own space.
fn obstacles(items: &[Item], markers: &[Arc<Symbol>]) -> Vec<Vec<Rect>> {
    let mut all = vec![Vec::new(); markers.len()];
    // The markers that have been passed, and the way from the face into the space of each.
    let mut passed: Vec<(usize, Transform)> = Vec::new();
    walk(items, &mut |item, place| {
        let rect = match item {
            Item::Stamp(stamp) if stamp.transform.is_identity() => {
                let marker = markers.iter().position(|it| Arc::ptr_eq(it, &stamp.symbol));
                passed.extend(marker.zip(place.transform.invert()));
                return true;
            }
            Item::Stamp(stamp) => mapped(stamp.symbol.bounds, stamp.transform),
            Item::Shape(shape) if shape.fill.as_ref().is_some_and(|it| opacity(it) >= FAINT) => {
                let rim = shape
                    .stroke
                    .as_ref()
                    .map_or(0.0, |stroke| stroke.width / 2.0);
                Rect::around(&shape.path).inset(-rim, -rim)
            }
            Item::Image(image) => image.rect,
            Item::Text(run) => band(run),
            _ => return false,
        };
        let shown = place.shown(rect).filter(|_| place.opacity >= FAINT);
        for (&(marker, back), shown) in passed.iter().filter_map(|it| Some((it, shown?))) {
            add(
                &mut all[marker],
                mapped(shown, back),
                markers[marker].bounds,
            );
        }
        false
    });
    all
}

fn add(obstacles: &mut Vec<Rect>, rect: Rect, text: Rect) {
    let is_frame =
        |shared: Rect| shared.width >= FRAME * text.width && shared.height >= FRAME * text.height;
    // A neighbour that only touches the text's box is where the layout wants it.
    if overlap(rect.inset(0.05, 0.05), text).is_none_or(is_frame) {
        return;
    }
    let rect = rect.inset(-CLEARANCE, -CLEARANCE / 2.0);
    let holds = |known: &Rect| {
        overlap(*known, rect)
            .is_some_and(|it| it.width * it.height > 0.9 * rect.width * rect.height)
    };
    let full = (obstacles.len() == OBSTACLES).then_some(OBSTACLES - 1);
    match obstacles.iter().position(holds).or(full) {
        Some(known) => obstacles[known] = obstacles[known].union(rect),
        None => obstacles.push(rect),
    }
}
