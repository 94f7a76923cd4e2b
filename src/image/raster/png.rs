//! Checks a PNG file by unpacking its data, without making pixels of it.

use std::io::Cursor;
use std::ops::Range;

use png::{BitDepth, ColorType, Decoder, DecodingError, Info, Limits, Transformations};

use super::{Error, Format, Header, Scrutiny, allowed_pixels, memory, orientation_in};

/// How far back packed data may refer.
const WINDOW: usize = 32 << 10;

/// The filtered and packed rows of an opaque PNG, which a PDF can hold as they are.
pub struct Rows {
    /// The pieces of the file that make up the zlib stream.
    pub pieces: Vec<Range<usize>>,
    pub channels: u8,
    pub bits: u8,
    /// Red, green and blue for each index, if the one channel holds indices.
    pub palette: Option<Vec<u8>>,
}

/// A decoder that gives 8 bits a channel.
pub fn decoder(bytes: &[u8]) -> Decoder<Cursor<&[u8]>> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits::default());
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

pub fn check(bytes: &[u8], scrutiny: Scrutiny) -> Result<Header, Error> {
    let mut decoder = decoder(bytes);
    let size = decoder.read_header_info()?.size();
    let pixels = allowed_pixels(size)?;
    let reader = decoder.read_info()?;
    let info = reader.info();
    let palette = info
        .palette
        .as_deref()
        .filter(|_| info.color_type == ColorType::Indexed);
    let usable =
        |palette: &[u8]| (3..=768).contains(&palette.len()) && palette.len().is_multiple_of(3);
    if info.color_type == ColorType::Indexed && !palette.is_some_and(usable) {
        return Err(Error::Damaged);
    }
    // Rows are decoded one by one, and summed as four floats a pixel.
    let whole = if info.interlaced { pixels * 4 } else { 0 };
    let working_memory = memory::allowed(whole + u64::from(size.0) * 48)?;
    let Chunks { pieces, exif } = chunks(bytes)?;
    if scrutiny == Scrutiny::Full {
        unpack(bytes, &pieces, row_lengths(info))?;
    }

    let opaque = info.trns.is_none()
        && !matches!(info.color_type, ColorType::GrayscaleAlpha | ColorType::Rgba);
    let rows = (opaque && !info.interlaced && info.bit_depth != BitDepth::Sixteen).then(|| Rows {
        pieces,
        channels: info.color_type.samples() as u8,
        bits: info.bit_depth as u8,
        palette: palette.map(<[u8]>::to_vec),
    });
    Ok(Header {
        format: Format::Png { rows },
        size,
        orientation: orientation_in(exif),
        working_memory,
    })
}

pub fn is_whole(bytes: &[u8]) -> bool {
    check(bytes, Scrutiny::Full).is_ok()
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
    pieces: Vec<Range<usize>>,
    exif: Option<&'a [u8]>,
}

/// Walks the file to its end.
fn chunks(bytes: &[u8]) -> Result<Chunks<'_>, Error> {
    let number = |at: usize| {
        let four = bytes
            .get(at..)
            .and_then(<[u8]>::first_chunk)
            .ok_or(Error::CutShort);
        four.map(|four| u32::from_be_bytes(*four))
    };
    let mut found = Chunks::default();
    let mut at = 8;
    loop {
        let end = (at + 8_usize).saturating_add(number(at)? as usize);
        number(end)?;
        match bytes[at + 4..end].split_at(4) {
            (b"IEND", _) => return Ok(found),
            (b"eXIf", exif) => found.exif = Some(exif),
            (b"IDAT", _) => {
                let follows = found.pieces.last().is_none_or(|last| last.end + 4 == at);
                if !follows {
                    return Err(Error::Damaged);
                }
                found.pieces.push(at + 8..end);
            }
            _ => {}
        }
        at = end + 4;
    }
}

/// The bytes of each stored row, its filter byte included.
fn row_lengths(info: &Info<'_>) -> impl Iterator<Item = usize> {
    /// Each pass's first column and row, and its steps across and down.
    const ADAM7: &[[u32; 4]] = &[
        [0, 0, 8, 8],
        [4, 0, 8, 8],
        [0, 4, 4, 8],
        [2, 0, 4, 4],
        [0, 2, 2, 4],
        [1, 0, 2, 2],
        [0, 1, 1, 2],
    ];
    let passes = if info.interlaced {
        ADAM7
    } else {
        &[[0, 0, 1, 1]]
    };
    passes.iter().flat_map(|&[x, y, across, down]| {
        let width = info.width.saturating_sub(x).div_ceil(across);
        let rows = if width == 0 {
            0
        } else {
            info.height.saturating_sub(y).div_ceil(down)
        };
        std::iter::repeat_n(info.raw_row_length_from_width(width), rows as usize)
    })
}

/// A chunk's sum follows its data, and takes in the four letters before.
fn has_right_sum(bytes: &[u8], data: &Range<usize>) -> bool {
    let chunk = bytes.get(data.start - 4..data.end + 4);
    chunk
        .and_then(<[u8]>::split_last_chunk)
        .is_some_and(|(chunk, sum)| crc32fast::hash(chunk) == u32::from_be_bytes(*sum))
}

/// Checks that the stream unpacks to exactly these rows, each with a known filter.
fn unpack(
    bytes: &[u8],
    pieces: &[Range<usize>],
    mut rows: impl Iterator<Item = usize>,
) -> Result<(), Error> {
    if !pieces.iter().all(|piece| has_right_sum(bytes, piece)) {
        return Err(Error::Damaged);
    }
    let pieces = pieces.iter().filter_map(|piece| bytes.get(piece.clone()));
    let mut unpacker = fdeflate::Decompressor::new();
    let mut buffer = vec![0; 8 * WINDOW];
    let (mut filled, mut row_start) = (0, 0);
    for (mut piece, last) in pieces.map(|piece| (piece, false)).chain([(&[][..], true)]) {
        while !unpacker.is_done() && (last || !piece.is_empty()) {
            let (read, written) = unpacker
                .read(piece, &mut buffer, filled, last)
                .map_err(|_| Error::Damaged)?;
            if last && written == 0 && !unpacker.is_done() {
                return Err(Error::CutShort);
            }
            piece = &piece[read..];
            filled += written;
            while row_start < filled {
                row_start += rows
                    .next()
                    .filter(|_| buffer[row_start] <= 4)
                    .ok_or(Error::Damaged)?;
            }
            if filled > 7 * WINDOW {
                buffer.copy_within(filled - WINDOW..filled, 0);
                row_start -= filled - WINDOW;
                filled = WINDOW;
            }
        }
    }
    if row_start == filled && rows.next().is_none() {
        Ok(())
    } else {
        Err(Error::CutShort)
    }
}
