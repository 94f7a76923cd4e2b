//! A hash of all that a drawing shows.
//!
//! # This is a stored format
//! Print records on users' disks hold these hashes, and `build --changed` compares them with new
//! ones. So a card that looks the same must hash the same on every system and in every later
//! version. Otherwise an upgrade makes people print all their cards again. The records under
//! `tests/frozen` check this.
//!
//! These must not change for a drawing that an earlier version could make:
//! - the bytes that this file writes, their order, and the hash function;
//! - `Raster::id`, the hash of the picture file's bytes as they are on disk;
//! - `Font::id`, the hash of a user's font file or of the first bytes of a built-in one;
//! - the items that a layout or an SVG gives: their order, their grouping into groups and
//!   symbols, and their numbers to the last bit.
//!
//! These may change:
//! - the Rust types, as long as the same bytes are written;
//! - anything that is not drawn, such as the layout element that an item came from. Leave it out.
//!
//! To add a property, write nothing while it has the value that earlier versions drew, and a new
//! tag byte followed by the value otherwise. Give a new kind of item or paint a new tag byte.
//! Colours are already written with their alpha, in gradients too.

use xxhash_rust::xxh3::xxh3_128;

use super::display::{GlyphRun, Item, Paint, Path, Shape, Transform};
use super::geometry::Rect;
use crate::game::Color;

pub fn of(bounds: Rect, items: &[Item]) -> u128 {
    let mut bytes = Bytes(Vec::with_capacity(8192));
    bytes.rect(bounds);
    bytes.items(items);
    xxh3_128(&bytes.0)
}

/// A drawing as bytes. Tags, lengths and end marks keep different drawings from sharing any.
struct Bytes(Vec<u8>);

impl Bytes {
    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Shape(shape) => self.shape(shape),
                Item::Text(run) => self.run(run),
                Item::Image(image) => {
                    self.0.extend([b'I', u8::from(image.pale)]);
                    self.0.extend(image.raster.id.to_le_bytes());
                    self.rect(image.rect);
                }
                Item::Group(group) => {
                    self.0.push(b'G');
                    self.transform(group.transform);
                    self.numbers(&[group.opacity]);
                    self.optional(group.clip.as_ref(), Self::path);
                    self.items(&group.items);
                }
                Item::Stamp(stamp) => {
                    self.0.push(b'U');
                    self.0.extend(stamp.symbol.id.to_le_bytes());
                    self.transform(stamp.transform);
                    self.optional(stamp.tint, Self::color);
                }
            }
        }
        self.0.push(0);
    }

    fn shape(&mut self, shape: &Shape) {
        self.0.extend([b'S', u8::from(shape.even_odd)]);
        self.path(&shape.path);
        self.optional(shape.fill.as_ref(), Self::paint);
        self.optional(shape.stroke.as_ref(), |bytes, stroke| {
            bytes.paint(&stroke.paint);
            bytes.0.extend([stroke.cap as u8, stroke.join as u8]);
            bytes.numbers(&[stroke.width, stroke.dashes.len() as f32]);
            bytes.numbers(&stroke.dashes);
        });
    }

    fn run(&mut self, run: &GlyphRun) {
        self.0.push(b'T');
        self.0.extend(run.font.id.to_le_bytes());
        self.numbers(&[run.size, run.x, run.y, run.glyphs.len() as f32]);
        self.color(run.color);
        for glyph in &run.glyphs {
            let lengths = [glyph.advance, glyph.dx, glyph.dy].map(i16::to_le_bytes);
            let bytes = [glyph.id.to_le_bytes(), lengths[0], lengths[1], lengths[2]];
            self.0.extend_from_slice(bytes.as_flattened());
        }
        self.0.extend(run.text.as_bytes());
        self.0.push(0xff);
    }

    fn path(&mut self, path: &Path) {
        self.0
            .extend(path.verbs().iter().map(|&verb| 1 + verb as u8));
        self.0.push(0);
        for point in path.points() {
            self.0
                .extend_from_slice([point.x, point.y].map(f32::to_le_bytes).as_flattened());
        }
    }

    fn paint(&mut self, paint: &Paint) {
        match paint {
            Paint::Tint => self.0.push(0),
            Paint::Solid(color) => {
                self.0.push(1);
                self.color(*color);
            }
            Paint::Gradient(gradient) => {
                self.0.push(2 + u8::from(gradient.radial));
                self.transform(gradient.transform);
                self.numbers(&[gradient.stops.len() as f32]);
                for &(offset, color) in &gradient.stops {
                    self.numbers(&[offset]);
                    self.color(color);
                }
            }
        }
    }

    fn optional<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.0.push(u8::from(value.is_some()));
        if let Some(value) = value {
            write(self, value);
        }
    }

    fn color(&mut self, color: Color) {
        self.0
            .extend([color.red, color.green, color.blue, color.alpha]);
    }

    fn rect(&mut self, rect: Rect) {
        self.numbers(&[rect.x, rect.y, rect.width, rect.height]);
    }

    fn transform(&mut self, t: Transform) {
        self.numbers(&[t.sx, t.ky, t.kx, t.sy, t.tx, t.ty]);
    }

    fn numbers(&mut self, numbers: &[f32]) {
        for number in numbers {
            self.0.extend(number.to_le_bytes());
        }
    }
}
