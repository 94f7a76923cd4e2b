//! Gradients: a shading for the colours, and a soft mask where they are see-through.

use std::io;
use std::sync::Arc;

use lopdf::{Dictionary, Object, dictionary};
use printpdf::{GradientStop, Shading, ShadingGeometry};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::compress::compress;
use super::file::File;
use super::form::share;
use crate::game::Color;
use crate::scene::{Gradient, Path};

/// A mask's sides lie on a grid with this many lines to a gradient's length, so that cards can
/// share it.
const GRID: f32 = 16.0;

/// The alpha of a gradient, over a box in the gradient's own space.
#[derive(Clone)]
pub struct SoftMask {
    gradient: Arc<Gradient>,
    corners: [f32; 4],
}

impl SoftMask {
    /// The mask that covers `path`, if the gradient needs one.
    pub fn of(gradient: &Arc<Gradient>, path: &Path) -> Option<Self> {
        let back = gradient.transform.invert();
        let area = path
            .bounds()
            .transform(back.filter(|_| !gradient.is_opaque())?)?;
        let before = |side: f32| ((side * GRID).floor() - 1.0) / GRID;
        let after = |side: f32| ((side * GRID).ceil() + 1.0) / GRID;
        Some(Self {
            gradient: gradient.clone(),
            corners: [
                before(area.left()),
                before(area.top()),
                after(area.right()),
                after(area.bottom()),
            ],
        })
    }

    /// Equal for masks that are the same.
    pub fn key(&self) -> u128 {
        let corners = self.corners.map(f32::to_le_bytes);
        hash(&self.gradient, alpha, corners.as_flattened())
    }

    /// Writes the mask's form, and gives the graphics state that turns it on.
    pub fn write(&self, file: &mut File<'_>) -> io::Result<Dictionary> {
        let shadings = dictionary! { "a" => shading_of(&self.gradient, alpha) };
        let entries = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Form",
            "BBox" => self.corners.map(Object::Real).to_vec(),
            "Group" => dictionary! { "S" => "Transparency", "CS" => "DeviceRGB" },
            "Resources" => dictionary! { "Shading" => shadings },
        };
        let form = file.add_compressed(entries, &compress(b"/a sh")?)?;
        Ok(dictionary! { "SMask" => dictionary! { "S" => "Luminosity", "G" => form } })
    }
}

/// The colours of a gradient, in its own space.
pub fn shading(gradient: &Gradient) -> Dictionary {
    shading_of(gradient, rgb)
}

/// Equal for gradients that have the same [`shading`].
pub fn shading_key(gradient: &Gradient) -> u128 {
    hash(gradient, rgb, &[])
}

/// What a shading shows of a stop's colour.
type Channels = fn(Color) -> [u8; 3];

fn rgb(color: Color) -> [u8; 3] {
    [color.red, color.green, color.blue]
}

fn alpha(color: Color) -> [u8; 3] {
    [color.alpha; 3]
}

fn hash(gradient: &Gradient, channels: Channels, more: &[u8]) -> u128 {
    let mut bytes = more.to_vec();
    for &(offset, color) in &gradient.stops {
        bytes.extend(offset.to_le_bytes().into_iter().chain(channels(color)));
    }
    xxh3_128_with_seed(&bytes, gradient.radial.into())
}

fn shading_of(gradient: &Gradient, channels: Channels) -> Dictionary {
    let geometry = match gradient.radial {
        true => ShadingGeometry::Radial {
            coords: [0.0, 0.0, 0.0, 0.0, 0.0, 1.0],
        },
        false => ShadingGeometry::Axial {
            coords: [0.0, 0.0, 1.0, 0.0],
        },
    };
    let stops = gradient.stops.iter().map(|&(offset, color)| GradientStop {
        offset,
        color: channels(color).map(share),
    });
    let shading = Shading {
        geometry,
        stops: stops.collect(),
        extend: (true, true),
    };
    shading.to_dict()
}
