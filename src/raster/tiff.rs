//! The first page of a TIFF file.
//!
//! The `image` crate would refuse palettes and JPEG data, and convert CMYK without its profile, so
//! this uses the decoder underneath it.

use std::borrow::Cow;
use std::io::Cursor;

use image::metadata::Orientation;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::color::{self, Channels};
use super::decode::Visit;
use super::{Error, Format, Header, allowed_pixels, memory};

const RARE: Error = Error::Rare("TIFF");
/// The value of `ExtraSamples` for colours that have been multiplied by their alpha.
const PREMULTIPLIED: u16 = 1;

type Tiff<'a> = Decoder<Cursor<Cow<'a, [u8]>>>;

pub fn inspect(bytes: &[u8]) -> Result<Header, Error> {
    let mut tiff = open(bytes)?;
    let size = tiff.dimensions()?;
    let pixels = allowed_pixels(size)?;
    let orientation = tiff.get_tag_unsigned(Tag::Orientation).ok();
    let icc = tiff.get_tag_u8_vec(Tag::IccProfile).ok();
    Ok(Header {
        format: Format::Tiff,
        size,
        orientation: orientation
            .and_then(Orientation::from_exif)
            .unwrap_or(Orientation::NoTransforms),
        profile: icc.as_deref().and_then(color::profile),
        working_memory: tiff.image_buffer_layout()?.complete_len as u64 + pixels,
        suspicion: Some(Error::Damaged),
    })
}

pub fn rows(bytes: &[u8], visit: Visit<'_>) -> Result<(), Error> {
    let mut tiff = open(bytes)?;
    let (width, height) = tiff.dimensions()?;
    let colors = tiff.colortype()?;
    let palette = tiff.get_tag_u16_vec(Tag::ColorMap).ok();
    let extra = tiff.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default();
    let channels = match colors {
        ColorType::Gray(_) if palette.is_some() => Channels::Rgb,
        ColorType::Gray(_) => Channels::Grey,
        ColorType::GrayA(_) | ColorType::Multiband { num_samples: 2, .. } => Channels::GreyAlpha,
        ColorType::RGB(_) | ColorType::YCbCr(8) => Channels::Rgb,
        ColorType::RGBA(_) => Channels::Rgba,
        ColorType::CMYK(_) => Channels::Cmyk,
        _ => return Err(RARE),
    };
    let mut data = DecodingResult::U8(Vec::new());
    let layout = tiff.read_image_to_buffer(&mut data)?;
    let (bits, samples) = (
        usize::from(colors.bit_depth()),
        usize::from(colors.num_samples()),
    );
    // Channels lie side by side in one plane, or each in a plane of its own.
    let planes = layout.planes.clamp(1, samples.max(1));
    let (width, height, side_by_side) = (width as usize, height as usize, samples / planes);
    let sample = |x: usize, y: usize, channel: usize| {
        let row = channel / side_by_side * height + y;
        let place = x * side_by_side + channel % side_by_side;
        level(&data, bits, row, width * side_by_side, place).ok_or(RARE)
    };
    let mut row = Vec::new();
    for y in 0..height {
        row.clear();
        for x in 0..width {
            let start = row.len();
            for channel in 0..samples {
                row.push(sample(x, y, channel)?);
            }
            match (&mut row[start..], &palette) {
                (&mut [level], Some(palette)) => {
                    // The table has all the reds, then the greens, then the blues.
                    let index = usize::from(level) >> 8_usize.saturating_sub(bits);
                    let levels = palette.iter().skip(index).step_by(1 << bits.min(8));
                    row.pop();
                    row.extend(
                        levels
                            .chain(&[0; 3])
                            .take(3)
                            .map(|level| (level >> 8) as u8),
                    );
                }
                (pixel @ &mut [y, cb, cr], _) if colors == ColorType::YCbCr(8) => {
                    pixel.copy_from_slice(&from_ycbcr(y, cb, cr));
                }
                ([levels @ .., alpha @ 1..=254], _)
                    if samples == channels.count() && extra == [PREMULTIPLIED] =>
                {
                    for level in levels {
                        *level = (f32::from(*level) * 255.0 / f32::from(*alpha)) as u8;
                    }
                }
                _ => {}
            }
        }
        visit(channels, &row);
    }
    Ok(())
}

fn open(bytes: &[u8]) -> Result<Tiff<'_>, Error> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = memory::ONE_PICTURE as usize;
    limits.intermediate_buffer_size = bytes.len();
    limits.ifd_value_size = 64 << 20;
    Ok(Decoder::new(Cursor::new(with_indices_as_grey(bytes)))?.with_limits(limits))
}

/// The decoder refuses a picture with a palette, but reads its indices if they are called grey.
fn with_indices_as_grey(bytes: &[u8]) -> Cow<'_, [u8]> {
    // The entry "PhotometricInterpretation, one short number, palette", and where that number is.
    let (entry, number): (&[u8], _) = match bytes.starts_with(b"II") {
        true => (&[6, 1, 3, 0, 1, 0, 0, 0, 3, 0], 8),
        false => (&[1, 6, 0, 3, 0, 0, 0, 1, 0, 3], 9),
    };
    let mut file = Cow::Borrowed(bytes);
    for at in memchr::memmem::find_iter(bytes, entry) {
        file.to_mut()[at + number] = 1;
    }
    file
}

/// One sample, from 0 to 255, of a row that has `length` of them.
fn level(data: &DecodingResult, bits: usize, row: usize, length: usize, at: usize) -> Option<u8> {
    match (data, bits) {
        (DecodingResult::U8(bytes), 1 | 2 | 4 | 8) => {
            let byte = bytes.get(row * (length * bits).div_ceil(8) + at * bits / 8)?;
            let value = byte << (at * bits % 8) >> (8 - bits);
            Some(value * (255 / (255 >> (8 - bits))))
        }
        (DecodingResult::U16(levels), 16) => Some((levels.get(row * length + at)? >> 8) as u8),
        (DecodingResult::F32(levels), _) => Some((levels.get(row * length + at)? * 255.0) as u8),
        _ => None,
    }
}

fn from_ycbcr(y: u8, cb: u8, cr: u8) -> [u8; 3] {
    let (y, cb, cr) = (f32::from(y), f32::from(cb) - 128.0, f32::from(cr) - 128.0);
    [1.402 * cr, -0.344 * cb - 0.714 * cr, 1.772 * cb].map(|tint| (y + tint + 0.5) as u8)
}

impl From<TiffError> for Error {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(_) => Self::CutShort,
            TiffError::UnsupportedError(_) => RARE,
            _ => Self::Damaged,
        }
    }
}
