//! Checks a JPEG file by following its codes from first to last, without making pixels of them.
//!
//! Decoders paint over damage, and take several times as long.

mod huffman;
mod scan;

use std::cell::RefCell;
use std::ops::Range;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use self::huffman::Tables;
use self::scan::Frame;
use super::{Error, File, Format, Header, Scrutiny, memory, orientation_in};

/// The most scans in a file. Encoders write about ten.
const SCANS: usize = 100;

pub fn decoder(bytes: &[u8], colors: ColorSpace) -> JpegDecoder<ZCursor<&[u8]>> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_max_scans(SCANS)
        .jpeg_set_out_colorspace(colors);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}

/// Checks the file, and takes out of it all that is not the picture, such as where it was taken.
pub fn check(file: &mut File, scrutiny: Scrutiny) -> Result<Header, Error> {
    let Walk {
        frame,
        scans,
        exif,
        kept,
        head,
        ..
    } = Walk::through(file.held(), scrutiny)?;
    let frame = frame.filter(Frame::is_complete).ok_or(Error::Damaged)?;
    let orientation = orientation_in(exif);
    file.keep_only(kept);
    let bytes = file.held();

    let error = if frame.is_common() {
        Error::Damaged
    } else {
        Error::Rare
    };
    let colors = colors(bytes, head).ok_or(error)?;
    let channels = match (colors, frame.channels()) {
        (_, 1) => Some(1),
        (ColorSpace::YCbCr, 3) => Some(3),
        _ => None,
    };
    // With several scans, a decoder keeps two bytes for every sample until the last.
    let working_memory = memory::allowed(if scans > 1 { frame.samples() * 2 } else { 0 })?;
    let header = Header {
        format: Format::Jpeg { channels },
        size: frame.size,
        orientation,
        working_memory,
    };
    if !frame.is_common() || channels.is_none() {
        if scrutiny == Scrutiny::Deferred {
            Walk::through(bytes, Scrutiny::Full)?;
        }
        let _turn = memory::reserve(working_memory);
        super::decode::pixels(&header, bytes, (1, 1)).ok_or(Error::Rare)?;
    }
    Ok(header)
}

/// What the channels mean, if the decoder accepts the `head` bytes before the first scan's data.
fn colors(bytes: &[u8], head: usize) -> Option<ColorSpace> {
    thread_local! {
        /// Pictures that were saved together have one head, which is slow to read.
        static LAST: RefCell<(Vec<u8>, Option<ColorSpace>)> = const { RefCell::new((Vec::new(), None)) };
    }
    let head = bytes.get(..head)?;
    LAST.with_borrow_mut(|last| {
        if last.0 != head {
            let mut decoder = decoder(bytes, ColorSpace::RGB);
            let colors = decoder
                .decode_headers()
                .ok()
                .and_then(|()| decoder.input_colorspace());
            *last = (head.to_vec(), colors);
        }
        last.1
    })
}

pub fn is_whole(bytes: &[u8]) -> bool {
    Walk::through(bytes, Scrutiny::Full).is_ok()
}

/// What the segments so far have said.
#[derive(Default)]
struct Walk<'a> {
    scrutiny: Scrutiny,
    frame: Option<Frame>,
    tables: Tables,
    /// The units between restart markers, or 0 if there are none.
    restart: usize,
    scans: usize,
    exif: Option<&'a [u8]>,
    /// The parts of the file that a viewer needs.
    kept: Vec<Range<usize>>,
    /// How many of their bytes come before the first scan's data.
    head: usize,
}

impl<'a> Walk<'a> {
    fn through(bytes: &'a [u8], scrutiny: Scrutiny) -> Result<Self, Error> {
        let mut walk = Self {
            scrutiny,
            ..Self::default()
        };
        walk.keep(0..2);
        let mut at = 2;
        loop {
            at = match *bytes.get(at..).unwrap_or_default() {
                [0xff, 0xd9, ..] => {
                    walk.keep(at..at + 2);
                    return Ok(walk);
                }
                [0xff, 0xd0..=0xd7, ..] => at + 2,
                [0xff, 0xff, ..] | [0, ..] => at + 1,
                [0xff, marker, high, low, ..] => {
                    let end = at + 2 + usize::from(u16::from_be_bytes([high, low])).max(2);
                    walk.segment(marker, bytes, at..end)?
                }
                [] | [0xff, ..] => return Err(Error::CutShort),
                _ => return Err(Error::Damaged),
            };
        }
    }

    /// Reads one segment, and gives the place of the next.
    fn segment(
        &mut self,
        marker: u8,
        bytes: &'a [u8],
        mut range: Range<usize>,
    ) -> Result<usize, Error> {
        let body = bytes
            .get(range.start + 4..range.end)
            .ok_or(Error::CutShort)?;
        match (marker, body) {
            (0xc0..=0xc2, _) if self.frame.is_none() => {
                self.frame = Some(Frame::read(body, marker == 0xc2)?)
            }
            (0xc4, _) => self.tables.define(body).ok_or(Error::Damaged)?,
            (0xc3..=0xcf, _) if self.frame.is_none() => return Err(Error::Rare),
            (0xda, _) if self.scans < SCANS => {
                if self.scans == 0 {
                    self.head = self.kept.iter().map(Range::len).sum::<usize>() + range.len();
                }
                self.scans += 1;
                let frame = self.frame.as_mut().ok_or(Error::Damaged)?;
                range.end += frame.scan(
                    body,
                    &self.tables,
                    self.restart,
                    &bytes[range.end..],
                    self.scrutiny,
                )?;
            }
            (0xdd, &[high, low]) => self.restart = u16::from_be_bytes([high, low]).into(),
            // Quantisation tables, and the two notes that say what the channels mean.
            (0xdb, _)
            | (0xe0, [b'J', b'F', b'I', b'F', ..])
            | (0xee, [b'A', b'd', b'o', b'b', b'e', ..]) => {}
            (0xe0..=0xef | 0xfe, _) => {
                self.exif = self.exif.or(body.strip_prefix(b"Exif\0\0"));
                return Ok(range.end);
            }
            _ => return Err(Error::Damaged),
        }
        self.keep(range.clone());
        Ok(range.end)
    }

    fn keep(&mut self, range: Range<usize>) {
        match self.kept.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => self.kept.push(range),
        }
    }
}
