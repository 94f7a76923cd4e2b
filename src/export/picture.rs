//! Pictures as outputs store them.

use std::borrow::Cow;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{ColorType, DynamicImage};
use jpeg_encoder::{Encoder, SamplingFactor};

use crate::raster::{Encoded, Raster};

/// The first quality shows no loss in print. The others are tried if the file comes out too large.
const JPEG_QUALITIES: [u8; 4] = [88, 70, 50, 30];
/// A photo may take this many bytes, or one for every few pixels if that is more.
const JPEG_BYTES: usize = 900_000;
const PIXELS_A_BYTE: usize = 7;

/// A picture file that any browser shows.
pub struct WebPicture<'a> {
    pub media_type: &'static str,
    pub bytes: Cow<'a, [u8]>,
}

impl WebPicture<'_> {
    /// A URL that holds the whole file.
    pub fn data_url(&self) -> String {
        format!(
            "data:{};base64,{}",
            self.media_type,
            BASE64_STANDARD.encode(&self.bytes)
        )
    }
}

/// The picture, upright and with at most about `across` by `down` pixels.
pub fn for_web(raster: &Raster, across: f32, down: f32, pale: bool) -> io::Result<WebPicture<'_>> {
    let size = raster.size_for(across, down);
    let is_upright = raster.orientation() == Orientation::NoTransforms;
    let (is_jpeg, bytes) = match raster.encoded(size, pale)?.filter(|_| is_upright) {
        Some(Encoded::Jpeg { file, .. }) => (true, file.into()),
        Some(Encoded::Png { file, .. }) => (false, file),
        None => raster.with_pixels(size, pale, |mut pixels| {
            pixels.apply_orientation(raster.orientation());
            if raster.is_lossy() && !pixels.has_alpha() {
                return Ok((true, jpeg(&pixels)?.into()));
            }
            let mut file = Vec::new();
            pixels
                .write_with_encoder(PngEncoder::new(&mut file))
                .map_err(io::Error::other)?;
            Ok((false, file.into()))
        })?,
    };
    Ok(WebPicture {
        media_type: if is_jpeg { "image/jpeg" } else { "image/png" },
        bytes,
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
