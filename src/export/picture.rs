//! Pictures as outputs store them.

use std::io;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::png::PngEncoder;
use image::{ColorType, DynamicImage, GenericImageView};
use jpeg_encoder::{Encoder, SamplingFactor};

use super::prepared::Prepared;
use crate::raster::{Encoded, Raster};

/// The first quality shows no loss in print. The others are tried if the file comes out too large.
const JPEG_QUALITIES: [u8; 4] = [88, 70, 50, 30];
/// A photo may take this many bytes, or one for every few pixels if that is more.
const JPEG_BYTES: usize = 900_000;
const PIXELS_A_BYTE: usize = 7;

/// Pixels on the shorter side of a picture on a screen: twice what a card's width usually takes.
const SCREEN_PIXELS: f32 = 720.0;
/// A picture for a screen that takes more bytes than this as PNG becomes JPEG if it can.
const SCREEN_PNG_BYTES: usize = 150_000;
/// The most bytes that [`DataUrls`] keeps.
const CACHED_BYTES: usize = 96 << 20;

/// Pictures as `data:` URLs. Each is scaled down once, and then found by its content.
#[derive(Default)]
pub struct DataUrls(Prepared<Key, String, CACHED_BYTES>);

/// A picture's id, whether it is pale, and its size in pixels.
type Key = (u128, bool, (u32, u32));

impl DataUrls {
    /// For a screen. The URL is empty if the picture's file can no longer be read.
    pub fn get(&self, raster: &Raster, pale: bool) -> String {
        let size = raster.size_for(SCREEN_PIXELS, SCREEN_PIXELS);
        let url = self.sized(raster, size, pale, SCREEN_PNG_BYTES);
        url.map(|url| url.to_string()).unwrap_or_default()
    }

    /// See [`data_url`].
    pub(super) fn sized(
        &self,
        raster: &Raster,
        size: (u32, u32),
        pale: bool,
        png_bytes: usize,
    ) -> io::Result<Arc<String>> {
        self.0.get((raster.id, pale, size), || {
            let url = data_url(raster, size, pale, png_bytes)?;
            let bytes = url.len();
            Ok((url, bytes))
        })
    }
}

/// A URL that holds the upright picture, at a size from [`Raster::size_for`]. An opaque picture
/// becomes JPEG if it is a photo, or if PNG would take more than `png_bytes`.
fn data_url(raster: &Raster, size: (u32, u32), pale: bool, png_bytes: usize) -> io::Result<String> {
    let url = |format: &str, file: &[u8]| {
        format!(
            "data:image/{format};base64,{}",
            BASE64_STANDARD.encode(file)
        )
    };
    match raster
        .encoded(size, pale)?
        .filter(|_| raster.needs_no_conversion())
    {
        Some(Encoded::Jpeg { file, .. }) => return Ok(url("jpeg", &file)),
        Some(Encoded::Png { file, .. }) if file.len() <= png_bytes => return Ok(url("png", &file)),
        _ => {}
    }
    raster.with_pixels(size, pale, |mut pixels| {
        pixels.apply_orientation(raster.orientation());
        let alphas = pixels.pixels().map(|(.., pixel)| pixel[3]);
        let is_opaque = !pixels.has_alpha() || alphas.min() == Some(u8::MAX);
        if !(is_opaque && raster.is_lossy()) {
            let mut file = Vec::new();
            let written = pixels.write_with_encoder(PngEncoder::new(&mut file));
            written.map_err(io::Error::other)?;
            if !is_opaque || file.len() <= png_bytes {
                return Ok(url("png", &file));
            }
        }
        let colors = if pixels.has_alpha() {
            pixels.into_rgb8().into()
        } else {
            pixels
        };
        Ok(url("jpeg", &jpeg(&colors)?))
    })
}

/// Opaque pixels as a JPEG file.
pub(super) fn jpeg(pixels: &DynamicImage) -> io::Result<Vec<u8>> {
    let side = |pixels: u32| u16::try_from(pixels).map_err(io::Error::other);
    let colors = match pixels.color() {
        ColorType::L8 => jpeg_encoder::ColorType::Luma,
        _ => jpeg_encoder::ColorType::Rgb,
    };
    let (width, height) = (side(pixels.width())?, side(pixels.height())?);
    let most = JPEG_BYTES.max(usize::from(width) * usize::from(height) / PIXELS_A_BYTE);
    let mut file = Vec::new();
    for quality in JPEG_QUALITIES {
        file.clear();
        let mut encoder = Encoder::new(&mut file, quality);
        encoder.set_sampling_factor(SamplingFactor::F_2_2);
        encoder
            .encode(pixels.as_bytes(), width, height, colors)
            .map_err(io::Error::other)?;
        if file.len() <= most {
            break;
        }
    }
    Ok(file)
}
