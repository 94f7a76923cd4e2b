//! From a file's bytes to rows of pixels.
//!
//! JPEG and PNG go through the decoders that the `image` crate itself uses, a few rows at a time,
//! so that a large photo is never whole in memory.

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, ImageDecoder};
use xxhash_rust::xxh3::Xxh3;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, ScanlineReadStatus};

use super::color::Channels;
use super::jpeg::{self, Jpeg};
use super::{Error, Format, other, png, tiff};

/// Takes some whole rows with 8 bits a channel.
pub type Visit<'a> = &'a mut dyn FnMut(Channels, &[u8]);

/// Hands all rows to `visit`, from the top. Damage is an error: it is never painted over.
pub fn rows(format: &Format, bytes: &[u8], visit: Visit<'_>) -> Result<(), Error> {
    match format {
        Format::Jpeg(jpeg) => jpeg_rows(jpeg, jpeg.stripped(bytes), visit).ok_or(Error::Damaged),
        Format::Png { .. } => png_rows(bytes, visit),
        Format::WebP { .. } => all_rows(WebPDecoder::new(Cursor::new(bytes))?, visit),
        Format::Gif => all_rows(other::gif_decoder(bytes)?, visit),
        Format::Bmp => all_rows(BmpDecoder::new(Cursor::new(bytes))?, visit),
        Format::Tiff => tiff::rows(bytes, visit),
    }
}

/// Decodes a picture only to see that it is whole.
pub fn check(format: &Format, bytes: &[u8]) -> Result<(), Error> {
    let Format::Jpeg(
        jpeg @ Jpeg {
            is_progressive: true,
            ..
        },
    ) = format
    else {
        return rows(format, bytes, &mut |_, _| {});
    };
    // The decoder does not say if a progressive file stops in the middle of a scan. But then bytes
    // that are added to the scan change the picture.
    let picture = |added: &[u8]| {
        let (mut file, mut hasher) = (jpeg.stripped(bytes), Xxh3::new());
        file.splice(file.len() - 2..file.len() - 2, added.iter().copied());
        jpeg_rows(jpeg, file, &mut |_, rows| hasher.update(rows))?;
        Some(hasher.digest())
    };
    match picture(&[]).ok_or(Error::Damaged)? {
        whole if picture(&[0x5a; 64]) == Some(whole) => Ok(()),
        _ => Err(Error::CutShort),
    }
}

fn all_rows(decoder: impl ImageDecoder, visit: Visit<'_>) -> Result<(), Error> {
    let whole = DynamicImage::from_decoder(decoder)?;
    let channels = Channels::with_count(whole.color().channel_count().into());
    visit(channels, whole.as_bytes());
    Ok(())
}

fn png_rows(bytes: &[u8], visit: Visit<'_>) -> Result<(), Error> {
    let bytes = png::with_end(bytes)?;
    let mut reader = png::decoder(&bytes).read_info()?;
    let channels = Channels::with_count(reader.output_color_type().0.samples());
    if reader.info().interlaced {
        let mut whole = vec![0; reader.output_buffer_size().ok_or(Error::TooMuchMemory)?];
        reader.next_frame(&mut whole)?;
        visit(channels, &whole);
    } else {
        for _ in 0..reader.info().height {
            visit(channels, reader.next_row()?.ok_or(Error::CutShort)?.data());
        }
    }
    Ok(())
}

fn jpeg_rows(jpeg: &Jpeg, file: Vec<u8>, visit: Visit<'_>) -> Option<()> {
    let (colors, channels) = match jpeg.channels {
        1 => (ColorSpace::Luma, Channels::Grey),
        4 => (ColorSpace::CMYK, Channels::Cmyk),
        _ => (ColorSpace::RGB, Channels::Rgb),
    };
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_max_scans(jpeg::SCANS)
        .jpeg_set_out_colorspace(colors);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    let mut session = decoder.scanline_output();
    session.start().ok()?;
    let (stride, height) = (session.output_row_bytes()?, session.output_height()?);
    let mut stripe = vec![0; stride * 64];
    while session.output_scanline() < height {
        let status = session.read_scanlines(&mut stripe, stride).ok()?;
        let ScanlineReadStatus::RowsProcessed { rows: rows @ 1.. } = status else {
            return None;
        };
        let rows = stripe.get_mut(..rows * stride)?;
        if channels == Channels::Cmyk {
            // JPEG files store inks inverted, with 255 for none.
            rows.iter_mut().for_each(|ink| *ink = !*ink);
        }
        visit(channels, rows);
    }
    Some(())
}
