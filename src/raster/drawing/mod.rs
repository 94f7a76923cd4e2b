//! Turns a photo of a drawing on paper into the drawing alone, on white.
//!
//! Only whole numbers, the four operations and square roots are used, which give the same digits
//! on every system. So a photo gives the same bytes on the command line and in the app.

mod clean;
mod light;
mod lines;
mod paper;
#[cfg(test)]
mod photos;
mod plane;
mod ruling;
mod strokes;
#[cfg(test)]
mod tests;
mod warp;

use std::io;
use std::sync::{Arc, OnceLock};

use image::DynamicImage;
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

use self::plane::{Pixel, Plane, each};
use super::{Error, Raster, Validation};
use crate::diagnostic::Diagnostic;

/// A photo is scaled down to this many pixels along its long side before anything else.
const PHOTO_PIXELS: f32 = 1600.0;
const JPEG_QUALITY: u8 = 90;

/// What has been made from a picture. It lasts as long as the picture does, so an editor that
/// keeps its pictures cleans each photo once.
#[derive(Default)]
pub(super) struct Derived {
    drawing: OnceLock<Option<Arc<Raster>>>,
    lines: OnceLock<Option<Arc<Raster>>>,
}

impl Raster {
    /// The drawing in this photo: straightened, on white paper, and cut to its strokes.
    pub fn drawing(&self) -> Result<Arc<Self>, Diagnostic> {
        self.derive(&self.derived.drawing, |photo| {
            let drawing = clean::clean(photo).0;
            jpeg(drawing.cells.as_flattened(), &drawing, ColorType::Rgb)
        })
    }

    /// A [`drawing`](Self::drawing) in grey, with dark lines and pale areas, to save ink.
    pub fn lines(&self) -> Result<Arc<Self>, Diagnostic> {
        self.derive(&self.derived.lines, |drawing| {
            let lines = strokes::lines(drawing);
            jpeg(&lines.cells, &lines, ColorType::Luma)
        })
    }

    fn derive(
        &self,
        kept: &OnceLock<Option<Arc<Self>>>,
        make: impl FnOnce(&Plane<Pixel>) -> io::Result<Vec<u8>>,
    ) -> Result<Arc<Self>, Diagnostic> {
        let derive = || {
            let share = PHOTO_PIXELS / self.width.max(self.height) as f32;
            let size = self.size_for(self.width as f32 * share, self.height as f32 * share);
            let file = self.with_pixels(size, false, |mut pixels| {
                pixels.apply_orientation(self.orientation());
                make(&on_white(pixels))
            });
            Self::read(&self.name, file.ok()?, Validation::Quick)
                .ok()
                .map(Arc::new)
        };
        let derived = kept.get_or_init(derive).clone();
        derived.ok_or_else(|| Error::Damaged.diagnostic(&self.name, &[]))
    }
}

fn on_white(pixels: DynamicImage) -> Plane<Pixel> {
    let (width, height) = (pixels.width() as usize, pixels.height() as usize);
    let cells = if pixels.has_alpha() {
        let over = |pixel: &[u8; 4]| {
            each(|k| 255 - (u16::from(255 - pixel[k]) * u16::from(pixel[3]) / 255) as u8)
        };
        pixels.into_rgba8().as_chunks().0.iter().map(over).collect()
    } else {
        pixels.into_rgb8().as_chunks().0.to_vec()
    };
    Plane {
        width,
        height,
        cells,
    }
}

fn jpeg<T>(bytes: &[u8], size: &Plane<T>, colors: ColorType) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, JPEG_QUALITY);
    // Thin coloured lines need their colour at full resolution.
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    let encoded = encoder.encode(bytes, size.width as u16, size.height as u16, colors);
    encoded.map_err(io::Error::other)?;
    Ok(file)
}
