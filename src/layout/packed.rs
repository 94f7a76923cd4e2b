//! Drawings of shapes alone as bytes, which the build script makes of the built-in icons.
//!
//! The bytes never leave the program, so their format may change freely.

use resvg::tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Transform};
use resvg::usvg::tiny_skia_path::PathVerb;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::display::Symbol;

impl Symbol {
    /// Fails if it holds text, pixels or other symbols.
    #[allow(dead_code, reason = "the build script calls it")]
    pub fn pack(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_allocvec(self)
    }

    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Transform")]
pub struct Matrix {
    sx: f32,
    kx: f32,
    ky: f32,
    sy: f32,
    tx: f32,
    ty: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "LineCap")]
pub enum Cap {
    Butt,
    Round,
    Square,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "LineJoin")]
pub enum Join {
    Miter,
    MiterClip,
    Round,
    Bevel,
}

/// A path as a letter for each of its steps, and the bytes of its points.
#[derive(Serialize, Deserialize)]
struct Outline<Bytes>(Bytes, Bytes);

impl Outline<Vec<u8>> {
    fn of(path: &Path) -> Self {
        let letters = path.verbs().iter().map(|verb| match verb {
            PathVerb::Move => b'M',
            PathVerb::Line => b'L',
            PathVerb::Quad => b'Q',
            PathVerb::Cubic => b'C',
            PathVerb::Close => b'Z',
        });
        let numbers = path.points().iter().flat_map(|point| [point.x, point.y]);
        Self(
            letters.collect(),
            numbers.flat_map(f32::to_le_bytes).collect(),
        )
    }
}

impl Outline<&[u8]> {
    fn path<E: Error>(self) -> Result<Path, E> {
        let (letters, (numbers, _)) = (self.0, self.1.as_chunks());
        let mut path = PathBuilder::with_capacity(letters.len(), numbers.len() / 2);
        let mut numbers = numbers.iter().copied();
        let mut next = || numbers.next().map_or(f32::NAN, f32::from_le_bytes);
        for letter in letters {
            match letter {
                b'M' => path.move_to(next(), next()),
                b'L' => path.line_to(next(), next()),
                b'Q' => path.quad_to(next(), next(), next(), next()),
                b'C' => path.cubic_to(next(), next(), next(), next(), next(), next()),
                _ => path.close(),
            }
        }
        path.finish().ok_or_else(|| E::custom("not a path"))
    }
}

pub mod path {
    use super::{Deserialize, Deserializer, Outline, Path, Serialize, Serializer};

    pub fn serialize<S: Serializer>(path: &Path, out: S) -> Result<S::Ok, S::Error> {
        Outline::of(path).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Path, D::Error> {
        Outline::<&[u8]>::deserialize(from)?.path()
    }
}

pub mod clip {
    use super::{Deserialize, Deserializer, Outline, Path, Serialize, Serializer};

    pub fn serialize<S: Serializer>(clip: &Option<Path>, out: S) -> Result<S::Ok, S::Error> {
        clip.as_ref().map(Outline::of).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Path>, D::Error> {
        let outline = Option::<Outline<&[u8]>>::deserialize(from)?;
        outline.map(Outline::path).transpose()
    }
}
