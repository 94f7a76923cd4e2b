//! The structure of a PNG file: its chunks and their checksums.

use std::borrow::Cow;
use std::io::Cursor;
use std::ops::Range;

use moxcms::{ColorProfile, curve_from_gamma};
use png::{BitDepth, ColorType, Decoder, DecodingError, Info, Transformations};

use super::{Error, Format, Header, allowed_pixels, color, orientation_in};

/// Deflate cannot make data smaller than by this factor.
const BEST_COMPRESSION: u64 = 1032;

const END_CHUNK: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

/// The filtered and compressed rows of an opaque PNG, which a PDF can hold as they are.
pub struct Rows {
    /// The parts of the file that make up the zlib stream.
    pub parts: Vec<Range<usize>>,
    pub channels: u8,
    pub bits: u8,
    /// Red, green and blue for each index, if the one channel holds indices.
    pub palette: Option<Vec<u8>>,
}

/// A decoder that gives 8 bits a channel.
pub fn decoder(bytes: &[u8]) -> Decoder<Cursor<&[u8]>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder
}

/// The file, with an end added after its pixels if it has none. The decoder needs one.
pub fn with_end(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let chunks = Chunks::read(bytes)?;
    let Some(last) = chunks.data.last().filter(|_| !chunks.has_end) else {
        return Ok(bytes.into());
    };
    let checksum = crc32fast::hash(&bytes[last.start - 4..last.end]).to_be_bytes();
    Ok([&bytes[..last.end], &checksum, END_CHUNK].concat().into())
}

/// Reads the chunks of a file, without decompressing its pixels.
pub fn inspect(bytes: &[u8]) -> Result<Header, Error> {
    let mut decoder = decoder(bytes);
    let size = decoder.read_header_info()?.size();
    let pixels = allowed_pixels(size)?;
    let reader = decoder.read_info()?;
    let info = reader.info();
    let is_indexed = info.color_type == ColorType::Indexed;
    let palette = info.palette.as_deref().filter(|_| is_indexed);
    let usable =
        |palette: &[u8]| (3..=768).contains(&palette.len()) && palette.len().is_multiple_of(3);
    if is_indexed && !palette.is_some_and(usable) {
        return Err(Error::Damaged);
    }

    let chunks = Chunks::read(bytes)?;
    let compressed: u64 = chunks.data.iter().map(|part| part.len() as u64).sum();
    let least = pixels * info.bits_per_pixel() as u64 / 8 / BEST_COMPRESSION;
    let suspicion = (!chunks.has_end || compressed <= least).then_some(Error::CutShort);
    let is_opaque = info.trns.is_none()
        && !matches!(info.color_type, ColorType::GrayscaleAlpha | ColorType::Rgba);
    let is_plain = is_opaque && !info.interlaced && info.bit_depth != BitDepth::Sixteen;
    let rows = (is_plain && suspicion.is_none()).then(|| Rows {
        parts: chunks.data,
        channels: info.color_type.samples() as u8,
        bits: info.bit_depth as u8,
        palette: palette.map(<[u8]>::to_vec),
    });
    Ok(Header {
        format: Format::Png { rows },
        size,
        orientation: orientation_in(chunks.exif),
        profile: profile(info),
        // Only an interlaced picture is decoded whole. Rows are summed as four floats a pixel.
        working_memory: u64::from(info.interlaced) * pixels * 4 + u64::from(size.0) * 48,
        suspicion,
    })
}

/// The file's own profile, or else one for its gamma if that is not the usual 2.2.
fn profile(info: &Info<'_>) -> Option<ColorProfile> {
    if let Some(icc) = &info.icc_profile {
        return color::profile(icc);
    }
    let gamma = 1.0
        / info
            .gama_chunk
            .filter(|_| info.srgb.is_none())?
            .into_value();
    if (2.1..2.3).contains(&gamma) || !(0.1..10.0).contains(&gamma) {
        return None;
    }
    if matches!(
        info.color_type,
        ColorType::Grayscale | ColorType::GrayscaleAlpha
    ) {
        return Some(ColorProfile::new_gray_with_gamma(gamma));
    }
    let (mut profile, curve) = (ColorProfile::new_srgb(), Some(curve_from_gamma(gamma)));
    (profile.red_trc, profile.green_trc) = (curve.clone(), curve.clone());
    (profile.blue_trc, profile.cicp) = (curve, None);
    Some(profile)
}

impl From<DecodingError> for Error {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(_) => Self::CutShort,
            DecodingError::LimitsExceeded => Self::TooMuchMemory,
            _ => Self::Damaged,
        }
    }
}

#[derive(Default)]
struct Chunks<'a> {
    /// Where the compressed pixels are.
    data: Vec<Range<usize>>,
    exif: Option<&'a [u8]>,
    has_end: bool,
}

impl<'a> Chunks<'a> {
    /// Reads as many whole chunks as there are.
    fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        let number = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
        let (mut chunks, mut at, mut is_past_data) = (Self::default(), 8_usize, false);
        while let Some(end) = number(at).and_then(|length| (at + 8).checked_add(length as usize))
            && end <= bytes.len()
            && !chunks.has_end
        {
            let chunk = &bytes[at + 4..end];
            match chunk.split_at(4) {
                (b"IEND", _) => chunks.has_end = true,
                (b"eXIf", exif) => chunks.exif = Some(exif),
                (b"IDAT", [_, ..]) => {
                    if is_past_data || number(end).is_some_and(|sum| sum != crc32fast::hash(chunk))
                    {
                        return Err(Error::Damaged);
                    }
                    chunks.data.push(at + 8..end);
                }
                _ => {}
            }
            is_past_data |= !chunks.data.is_empty() && !chunk.starts_with(b"IDAT");
            at = end + 4;
        }
        Ok(chunks)
    }
}
