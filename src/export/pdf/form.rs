//! A drawing as a PDF form: its operators, and the resources that they name.
//!
//! A form names its resources by their place in its own list, so forms can be made on any thread
//! in any order.

use std::io;
use std::sync::Arc;

use lopdf::{Dictionary, Object, dictionary};
use resvg::tiny_skia::Transform;
use rustc_hash::FxHashMap;

use super::compress::Compressor;
use super::content::{Content, Tint};
use super::gradient::{SoftMask, shading_key};
use super::text::UsedGlyphs;
use crate::export::numbers::Precision;
use crate::raster::Raster;
use crate::scene::Font;
use crate::scene::geometry::{POINT, Rect};
use crate::scene::{Face, Gradient, Item, Paint, Symbol};

pub struct Form {
    /// In the form's own space.
    pub bounds: Rect,
    /// Whether it is blended with what lies below it as a whole.
    pub is_layer: bool,
    /// Its operators, compressed.
    pub content: Vec<u8>,
    /// Each resource, and the most units of the form that one of its own units or pixels covers.
    pub needs: Vec<(Resource, f32)>,
}

impl Form {
    /// The entries of its stream, but for its resources.
    pub fn entries(&self) -> Dictionary {
        let bounds = self.bounds;
        let corners = [bounds.x, bounds.y, bounds.right(), bounds.bottom()];
        // To a thousandth, and within what a reader takes.
        let rounded = |length: f32| Object::Real((length * 1000.0).round() as i32 as f32 / 1000.0);
        let mut entries = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Form",
            "BBox" => corners.map(rounded).to_vec(),
        };
        if self.is_layer {
            entries.set("Group", dictionary! { "S" => "Transparency" });
        }
        entries
    }
}

/// What forms share, and a file holds once.
#[derive(Clone)]
pub enum Resource {
    Font(Arc<Font>),
    Symbol { symbol: Arc<Symbol>, is_layer: bool },
    Picture { raster: Arc<Raster>, pale: bool },
    Shading(Arc<Gradient>),
    Opacity(u8),
    Mask(SoftMask),
}

/// Equal for resources that are the same.
pub type Key = (u8, u128);

impl Resource {
    pub fn key(&self) -> Key {
        match self {
            Self::Font(font) => (0, font.id),
            Self::Symbol { symbol, is_layer } => (1 + u8::from(*is_layer), symbol.id),
            Self::Picture { raster, pale } => (3 + u8::from(*pale), raster.id),
            Self::Shading(gradient) => (5, shading_key(gradient)),
            Self::Opacity(alpha) => (6, (*alpha).into()),
            Self::Mask(mask) => (7, mask.key()),
        }
    }

    /// The part of a resource dictionary that lists it.
    pub fn section(&self) -> &'static str {
        match self {
            Self::Font(_) => "Font",
            Self::Symbol { .. } | Self::Picture { .. } => "XObject",
            Self::Shading(_) => "Shading",
            Self::Opacity(_) | Self::Mask(_) => "ExtGState",
        }
    }
}

/// The name of the resource at this place in a list: a, b, … z, ab, bb, …
pub fn name(index: usize) -> String {
    let rests = std::iter::successors(Some(index), |rest| (*rest >= 26).then_some(rest / 26));
    rests
        .map(|rest| char::from(b'a' + (rest % 26) as u8))
        .collect()
}

/// A level as a share of 255, to three decimals.
pub fn share(level: u8) -> f32 {
    (f32::from(level) / 0.255).round() / 1000.0
}

/// From a face's millimetres to its form's points, which count upward from its bottom left corner.
pub fn to_points(height: f32) -> Transform {
    Transform::from_row(1.0 / POINT, 0.0, 0.0, -1.0 / POINT, 0.0, height / POINT)
}

/// The same for a box.
pub fn in_points(rect: Rect, height: f32) -> Rect {
    Rect::new(
        rect.x / POINT,
        (height - rect.bottom()) / POINT,
        rect.width / POINT,
        rect.height / POINT,
    )
}

/// Makes forms on one thread.
#[derive(Default)]
pub struct Encoder {
    pub compressor: Compressor,
    pub glyphs: UsedGlyphs,
    /// Whether each symbol takes a tint from its user.
    tinted: FxHashMap<u128, bool>,
    pub(super) out: Vec<u8>,
    needs: Vec<(Resource, f32)>,
    places: FxHashMap<Key, usize>,
}

impl Encoder {
    /// The form for the part `shown` of a face.
    pub fn face(&mut self, face: &Face, shown: Rect) -> io::Result<Form> {
        Precision::SHARE.write_transform(to_points(face.size.height), &mut self.out);
        self.out.extend(b"cm\n");
        Content::write(self, &face.items, shown, Precision::PAPER, Tint::Black);
        self.finish(in_points(shown, face.size.height), false)
    }

    pub fn symbol(&mut self, symbol: &Symbol, is_layer: bool) -> io::Result<Form> {
        let tint = if self.is_tinted(symbol) {
            Tint::Inherited
        } else {
            Tint::Black
        };
        Content::write(
            self,
            &symbol.items,
            symbol.bounds,
            Precision::within(symbol.bounds),
            tint,
        );
        self.finish(symbol.bounds, is_layer)
    }

    fn finish(&mut self, bounds: Rect, is_layer: bool) -> io::Result<Form> {
        let content = self.compressor.compress(&self.out)?;
        self.out.clear();
        self.places.clear();
        Ok(Form {
            bounds,
            is_layer,
            content,
            needs: self.needs.drain(..).collect(),
        })
    }

    /// Writes the name of a resource that is used at this scale.
    pub(super) fn name(&mut self, resource: Resource, scale: f32) {
        let place = *self
            .places
            .entry(resource.key())
            .or_insert(self.needs.len());
        match self.needs.get_mut(place) {
            Some((_, largest)) => *largest = largest.max(scale),
            None => self.needs.push((resource, scale)),
        }
        self.out.push(b'/');
        self.out.extend(name(place).bytes().chain([b' ']));
    }

    pub(super) fn is_tinted(&mut self, symbol: &Symbol) -> bool {
        if let Some(&tinted) = self.tinted.get(&symbol.id) {
            return tinted;
        }
        let tinted = self.any_tinted(&symbol.items);
        self.tinted.insert(symbol.id, tinted);
        tinted
    }

    fn any_tinted(&mut self, items: &[Item]) -> bool {
        items.iter().any(|item| match item {
            Item::Shape(shape) => {
                let mut paints = shape
                    .fill
                    .iter()
                    .chain(shape.stroke.iter().map(|stroke| &stroke.paint));
                paints.any(|paint| matches!(paint, Paint::Tint))
            }
            Item::Group(group) => self.any_tinted(&group.items),
            Item::Stamp(stamp) => stamp.tint.is_none() && self.is_tinted(&stamp.symbol),
            Item::Text(_) | Item::Image(_) => false,
        })
    }
}
