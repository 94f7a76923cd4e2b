//! The display list: all that a card face shows, ready for any output.
//!
//! Lengths are millimetres, and y grows downward. Items are drawn in order.

use std::sync::Arc;

pub use resvg::tiny_skia::{LineCap, LineJoin, Path, Transform};

use super::geometry::{Rect, Size};
use super::{Font, Outline};
use crate::game::{CardShape, Color};
use crate::raster::Raster;

/// One side of a card, or any other drawing with a fixed size.
///
/// The origin is the top left corner of the cut. Items may reach past the cut, into the bleed
/// that the face was laid out for and beyond, so whoever draws a face clips it.
#[derive(Clone, Debug, Default)]
pub struct Face {
    pub size: Size,
    /// Its items are already clipped to this shape and its bleed.
    pub shape: CardShape,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
}

#[derive(Clone, Debug)]
pub enum Item {
    Shape(Shape),
    Group(Group),
    Text(GlyphRun),
    Image(Image),
    Stamp(Stamp),
}

/// A path that is filled, then stroked.
#[derive(Clone, Debug)]
pub struct Shape {
    pub path: Path,
    pub fill: Option<Paint>,
    /// Fills by the even-odd rule, not by winding.
    pub even_odd: bool,
    pub stroke: Option<Stroke>,
}

#[derive(Clone, Debug)]
pub struct Stroke {
    pub paint: Paint,
    pub width: f32,
    pub cap: LineCap,
    pub join: LineJoin,
    /// Lengths on and off; empty for a solid line.
    pub dashes: Vec<f32>,
}

#[derive(Clone, Debug)]
pub enum Paint {
    Solid(Color),
    /// The tint of the nearest [`Stamp`] around this item that has one, else black.
    Tint,
    Gradient(Arc<Gradient>),
}

/// Colours that blend, each channel and the alpha by itself. Past its ends, a gradient keeps its
/// end colours.
#[derive(Clone, Debug)]
pub struct Gradient {
    /// A linear one runs from (0, 0) to (1, 0); a radial one from (0, 0) to the unit circle.
    pub radial: bool,
    /// From that space to the shape's.
    pub transform: Transform,
    /// At least two, with offsets that rise from 0 to 1.
    pub stops: Vec<(f32, Color)>,
}

/// Shaped glyphs of one font, size and colour on one baseline, from left to right.
#[derive(Clone, Debug)]
pub struct GlyphRun {
    pub font: Arc<Font>,
    /// The height of an em.
    pub size: f32,
    pub color: Color,
    /// Where the first glyph's pen stands on the baseline.
    pub x: f32,
    pub y: f32,
    pub glyphs: Vec<Glyph>,
    /// The text of the glyphs, in reading order, so that it can be searched and copied.
    pub text: String,
}

/// One glyph. Its lengths are thousandths of an em.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glyph {
    pub id: u16,
    /// How far the pen moves after it, kerning included.
    pub advance: i16,
    /// How far right of the pen it is drawn.
    pub dx: i16,
    /// How far above the baseline it is drawn.
    pub dy: i16,
    /// The bytes of the run's text that it stands for: none if another glyph already does.
    pub text_start: u16,
    pub text_len: u16,
}

/// A picture of pixels.
#[derive(Clone, Debug)]
pub struct Image {
    pub raster: Arc<Raster>,
    /// The box that the whole picture fills once it is turned upright.
    pub rect: Rect,
    /// Drawn in pale grey, to save ink.
    pub pale: bool,
}

/// Items that are moved, clipped or faded together.
#[derive(Clone, Debug)]
pub struct Group {
    pub transform: Transform,
    /// In the space of the items, after `transform`.
    pub clip: Option<Path>,
    /// From 0 to 1, for the group as a whole.
    pub opacity: f32,
    pub items: Vec<Item>,
}

/// One use of a [`Symbol`].
#[derive(Clone, Debug)]
pub struct Stamp {
    pub symbol: Arc<Symbol>,
    pub transform: Transform,
    /// The opaque colour for [`Paint::Tint`] inside it.
    pub tint: Option<Color>,
}

/// A drawing that many faces share, such as an icon or a frame. An output stores it once.
#[derive(Debug)]
pub struct Symbol {
    /// The fingerprint of its bounds and items: symbols with one id are the same drawing.
    pub id: u128,
    /// Nothing outside this box is drawn.
    pub bounds: Rect,
    pub items: Vec<Item>,
}

impl Symbol {
    pub fn new(bounds: Rect, items: Vec<Item>) -> Arc<Self> {
        Arc::new(Self {
            id: super::fingerprint::of(bounds, &items),
            bounds,
            items,
        })
    }
}

impl Face {
    /// A rectangle.
    pub fn new(size: Size, items: Vec<Item>) -> Self {
        let shape = CardShape::Rectangle;
        Self { size, shape, items }
    }

    pub fn outline(&self) -> Outline {
        let (size, shape) = (self.size, self.shape);
        Outline { size, shape }
    }

    /// The same face after a quarter turn. Turning it back gives the very same items.
    pub fn turned(&self, turn: Turn) -> Self {
        let Size { width, height } = self.size;
        let transform = match turn {
            Turn::Clockwise => Transform::from_row(0.0, 1.0, -1.0, 0.0, height, 0.0),
            Turn::Anticlockwise => Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, width),
        };
        let undoes = |group: &Group| {
            let is_plain = group.clip.is_none() && group.opacity == 1.0;
            is_plain && transform.pre_concat(group.transform).is_identity()
        };
        let items = match &self.items[..] {
            [] => Vec::new(),
            [Item::Group(group)] if undoes(group) => group.items.clone(),
            items => vec![Item::Group(Group {
                transform,
                ..Group::new(items.to_vec())
            })],
        };
        Self {
            size: self.size.turned(),
            shape: self.shape,
            items,
        }
    }

    /// A number that differs between faces that look different, and is the same on every run.
    pub fn fingerprint(&self) -> u128 {
        super::fingerprint::of(Rect::of(self.size), &self.items)
    }
}

impl Group {
    /// A group that changes nothing yet.
    pub fn new(items: Vec<Item>) -> Self {
        Self {
            transform: Transform::identity(),
            clip: None,
            opacity: 1.0,
            items,
        }
    }
}

impl Gradient {
    pub fn is_opaque(&self) -> bool {
        self.stops.iter().all(|(_, color)| color.alpha == u8::MAX)
    }
}

impl Stroke {
    /// A solid line with flat ends.
    pub fn solid(color: Color, width: f32) -> Self {
        let paint = Paint::Solid(color);
        Self {
            paint,
            width,
            cap: LineCap::Butt,
            join: LineJoin::Round,
            dashes: Vec::new(),
        }
    }
}
