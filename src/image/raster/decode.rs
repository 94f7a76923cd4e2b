//! From a file's bytes to pixels.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, ImageDecoder, ImageError};
use zune_jpeg::ScanlineReadStatus;
use zune_jpeg::zune_core::colorspace::ColorSpace;

use super::shrink::Shrinker;
use super::{Error, Format, Header, allowed_pixels, jpeg, memory, orientation_in, png};

pub fn pixels(header: &Header, bytes: &[u8], size: (u32, u32)) -> Option<DynamicImage> {
    let shrinker = |channels| Shrinker::new(header.size, size, channels);
    match header.format {
        Format::Jpeg { channels } => jpeg_rows(bytes, channels == Some(1), shrinker),
        Format::Png { .. } => png_rows(bytes, shrinker),
        Format::WebP { .. } => all_rows(WebPDecoder::new(Cursor::new(bytes)).ok()?, shrinker),
        Format::Gif => all_rows(GifDecoder::new(Cursor::new(bytes)).ok()?, shrinker),
    }?
    .finish()
}

pub fn check_webp(bytes: &[u8]) -> Result<Header, Error> {
    let declared = bytes
        .get(4..)
        .and_then(<[u8]>::first_chunk)
        .map(|size| u32::from_le_bytes(*size));
    if declared.is_none_or(|declared| u64::from(declared) + 8 > bytes.len() as u64) {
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
    check(decoder, Format::WebP { lossy }, bytes_per_pixel)
}

/// The names of a WebP file's outermost chunks.
fn webp_chunks(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let chunks = std::iter::successors(bytes.get(12..), |rest| {
        let length = u32::from_le_bytes(*rest.get(4..)?.first_chunk()?) as usize;
        rest.get(8..)?.get(length.checked_next_multiple_of(2)?..)
    });
    chunks.filter_map(|chunk| chunk.get(..4))
}

pub fn check_gif(bytes: &[u8]) -> Result<Header, Error> {
    let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
    // A frame that does not fill the picture gets a buffer of its own, of any size that it names.
    let frame = allowed_pixels(decoder.dimensions())?
        .saturating_mul(4)
        .clamp(16 << 20, 256 << 20);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(frame);
    decoder.set_limits(limits)?;
    check(decoder, Format::Gif, 7)
}

/// Checks a picture by decoding it, for formats that offer no quicker way.
fn check(
    mut decoder: impl ImageDecoder,
    format: Format,
    bytes_per_pixel: u64,
) -> Result<Header, Error> {
    let size = decoder.dimensions();
    let working_memory = memory::allowed(allowed_pixels(size)? * bytes_per_pixel)?;
    let orientation = orientation_in(decoder.exif_metadata().ok().flatten().as_deref());
    let _turn = memory::reserve(working_memory);
    DynamicImage::from_decoder(decoder)?;
    Ok(Header {
        format,
        size,
        orientation,
        working_memory,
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

fn all_rows(decoder: impl ImageDecoder, shrinker: impl Fn(usize) -> Shrinker) -> Option<Shrinker> {
    let whole = DynamicImage::from_decoder(decoder).ok()?;
    let mut shrinker = shrinker(whole.color().channel_count().into());
    shrinker.push(whole.as_bytes());
    Some(shrinker)
}

fn png_rows(bytes: &[u8], shrinker: impl Fn(usize) -> Shrinker) -> Option<Shrinker> {
    let mut reader = png::decoder(bytes).read_info().ok()?;
    let mut shrinker = shrinker(reader.output_color_type().0.samples());
    if reader.info().interlaced {
        let mut whole = vec![0; reader.output_buffer_size()?];
        reader.next_frame(&mut whole).ok()?;
        shrinker.push(&whole);
    } else {
        for _ in 0..reader.info().height {
            shrinker.push(reader.next_row().ok()??.data());
        }
    }
    Some(shrinker)
}

fn jpeg_rows(bytes: &[u8], grey: bool, shrinker: impl Fn(usize) -> Shrinker) -> Option<Shrinker> {
    let colors = if grey {
        ColorSpace::Luma
    } else {
        ColorSpace::RGB
    };
    let mut decoder = jpeg::decoder(bytes, colors);
    let mut session = decoder.scanline_output();
    session.start().ok()?;
    let stride = session.output_row_bytes()?;
    let mut shrinker = shrinker(colors.num_components());
    let mut stripe = vec![0; stride * 64];
    while let ScanlineReadStatus::RowsProcessed { rows: rows @ 1.. } =
        session.read_scanlines(&mut stripe, stride).ok()?
    {
        shrinker.push(stripe.get(..rows * stride)?);
    }
    Some(shrinker)
}
