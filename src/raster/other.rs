//! The headers of formats that have no checksums, and so are always decoded to check them.

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{ImageDecoder, ImageError};

use super::{Error, Format, Header, allowed_pixels, color, orientation_in};

pub fn inspect_webp(bytes: &[u8]) -> Result<Header, Error> {
    let declared = bytes.get(4..).and_then(<[u8]>::first_chunk);
    // The size leaves out the first 8 bytes, and the last byte may only be padding.
    if declared.is_none_or(|size| u64::from(u32::from_le_bytes(*size)) + 7 > bytes.len() as u64) {
        return Err(Error::CutShort);
    }
    let decoder = WebPDecoder::new(Cursor::new(bytes))?;
    // Beside the pixels, the decoder keeps frames of an animation, or planes of a still picture.
    let bytes_per_pixel = match bytes.get(12..16) {
        _ if decoder.has_animation() => 16,
        Some(b"VP8 ") => 5,
        Some(b"VP8L") if decoder.color_type().has_alpha() => 5,
        _ if decoder.color_type().has_alpha() => 11,
        _ => 7,
    };
    let lossy = webp_chunks(bytes).any(|name| name == b"VP8 ");
    header(decoder, Format::WebP { lossy }, bytes_per_pixel)
}

/// The names of a WebP file's outermost chunks.
fn webp_chunks(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let chunks = std::iter::successors(bytes.get(12..), |rest| {
        let length = u32::from_le_bytes(*rest.get(4..)?.first_chunk()?) as usize;
        rest.get(8..)?.get(length.checked_next_multiple_of(2)?..)
    });
    chunks.filter_map(|chunk| chunk.get(..4))
}

pub fn inspect_bmp(bytes: &[u8]) -> Result<Header, Error> {
    header(BmpDecoder::new(Cursor::new(bytes))?, Format::Bmp, 4)
}

pub fn inspect_gif(bytes: &[u8]) -> Result<Header, Error> {
    header(gif_decoder(bytes)?, Format::Gif, 7)
}

pub fn gif_decoder(bytes: &[u8]) -> Result<impl ImageDecoder, Error> {
    let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
    // A frame that does not fill the picture gets a buffer of its own, of any size that it names.
    let frame = allowed_pixels(decoder.dimensions())? * 4;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(frame.clamp(16 << 20, 256 << 20));
    decoder.set_limits(limits)?;
    Ok(decoder)
}

fn header(
    mut decoder: impl ImageDecoder,
    format: Format,
    bytes_per_pixel: u64,
) -> Result<Header, Error> {
    let size = decoder.dimensions();
    let icc = decoder.icc_profile().ok().flatten();
    Ok(Header {
        format,
        size,
        orientation: orientation_in(decoder.exif_metadata().ok().flatten().as_deref()),
        profile: icc.as_deref().and_then(color::profile),
        working_memory: allowed_pixels(size)? * bytes_per_pixel,
        suspicion: Some(Error::Damaged),
    })
}

impl From<ImageError> for Error {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(_) => Self::CutShort,
            ImageError::Limits(_) => Self::TooMuchMemory,
            _ => Self::Damaged,
        }
    }
}
