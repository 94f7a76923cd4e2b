//! The structure of a JPEG file: its segments, and whether they are all there.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Error, Format, Header, allowed_pixels, color, orientation_in};

/// The most scans in a file. Encoders write about ten.
pub const SCANS: usize = 100;

/// The most zeros at the end of a file that are taken as its own data.
const OWN_ZEROS: usize = 4;

const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;

/// What decoding or copying a JPEG file needs to know.
pub struct Jpeg {
    /// 1 for grey, 3 for colour, or 4 for CMYK.
    pub channels: u8,
    /// Whether every PDF reader and browser shows its data alike.
    pub is_portable: bool,
    pub is_progressive: bool,
    /// The parts of the file that make up the picture.
    parts: Vec<Range<usize>>,
}

impl Jpeg {
    /// The file without stray bytes, and without metadata such as where a photo was taken.
    pub fn stripped(&self, bytes: &[u8]) -> Vec<u8> {
        let parts = self.parts.iter().filter_map(|part| bytes.get(part.clone()));
        let mut parts: Vec<&[u8]> = parts.collect();
        parts.insert(0, &[0xff, 0xd8]);
        parts.push(&[0xff, END_OF_IMAGE]);
        parts.concat()
    }
}

/// Reads the segments of a file, and skips its compressed pixels.
pub fn inspect(bytes: &[u8]) -> Result<Header, Error> {
    let mut segments = Segments::default();
    let mut at = 2;
    while !segments.is_complete() {
        let start = next_marker(bytes, at).ok_or(Error::CutShort)?;
        at = match bytes[start + 1] {
            END_OF_IMAGE => break,
            // These are stray bytes: no segment starts so.
            ..0xc0 => start + 2,
            marker => segments.read(marker, bytes, start)?,
        };
    }
    let frame = segments.frame.ok_or(Error::Damaged)?;
    let pixels = allowed_pixels(frame.size)?;
    let has_end = next_marker(bytes, at).map(|start| bytes[start + 1]) == Some(END_OF_IMAGE);
    let is_portable = frame.is_common_coding && segments.has_huffman && !segments.is_rgb();
    let is_portable = is_portable && matches!(frame.channels.len(), 1 | 3);
    // Each block of 64 pixels takes at least two bits.
    let suspicion = if !has_end || (at as u64) < pixels / 256 {
        Some(Error::CutShort)
    } else if !is_portable || !frame.has_common_sampling() {
        Some(Error::Rare("JPEG"))
    } else {
        (!segments.is_complete() || !segments.has_quantization).then_some(Error::Damaged)
    };
    Ok(Header {
        size: frame.size,
        orientation: orientation_in(segments.exif),
        profile: color::profile(&segments.icc.into_values().collect::<Vec<_>>().concat()),
        // With several scans, a decoder keeps two bytes for every sample until the last.
        working_memory: u64::from(segments.scans > 1) * frame.samples(pixels) * 2,
        suspicion,
        format: Format::Jpeg(Jpeg {
            channels: frame.channels.len() as u8,
            is_portable,
            is_progressive: frame.is_progressive,
            parts: segments.parts,
        }),
    })
}

/// Where the next marker starts. Restart markers count as part of a scan's data.
fn next_marker(bytes: &[u8], from: usize) -> Option<usize> {
    memchr::memchr_iter(0xff, bytes.get(from..)?)
        .map(|offset| from + offset)
        .find(|at| !matches!(bytes.get(at + 1), None | Some(0 | 0xd0..=0xd7 | 0xff)))
}

/// The segment that gives a picture's size and channels.
#[derive(Clone, Copy)]
struct Frame<'a> {
    size: (u32, u32),
    /// For each: its id, its sampling across and down in one byte, and its quantisation table.
    channels: &'a [[u8; 3]],
    is_progressive: bool,
    /// Eight bits a sample, with Huffman codes.
    is_common_coding: bool,
}

impl<'a> Frame<'a> {
    fn read(marker: u8, body: &'a [u8]) -> Option<Self> {
        let [bits, h1, h0, w1, w0, count, ref channels @ ..] = *body else {
            return None;
        };
        let side = |bytes| u16::from_be_bytes(bytes).into();
        Some(Self {
            size: (side([w1, w0]), side([h1, h0])),
            channels: channels.as_chunks().0.get(..count.max(1).into())?,
            is_progressive: marker & 3 == 2,
            is_common_coding: marker <= 0xc2 && bits == 8,
        })
    }

    fn has_common_sampling(&self) -> bool {
        matches!(self.channels[0][1], 0x11 | 0x12 | 0x21 | 0x22)
            && self.channels[1..].iter().all(|channel| channel[1] == 0x11)
    }

    /// The samples in all channels together.
    fn samples(&self, pixels: u64) -> u64 {
        let blocks = |channel: &[u8; 3]| u64::from((channel[1] >> 4) * (channel[1] & 15)).max(1);
        let blocks = self.channels.iter().map(blocks);
        pixels * blocks.clone().sum::<u64>() / blocks.max().unwrap_or(1)
    }
}

/// What the segments so far have said.
#[derive(Default)]
struct Segments<'a> {
    frame: Option<Frame<'a>>,
    has_huffman: bool,
    has_quantization: bool,
    is_jfif: bool,
    adobe_transform: Option<u8>,
    exif: Option<&'a [u8]>,
    /// The pieces of the colour profile, by their numbers.
    icc: BTreeMap<u8, &'a [u8]>,
    scans: usize,
    /// How many of the 64 coefficients of each channel the scans have given in full.
    coefficients: usize,
    parts: Vec<Range<usize>>,
}

impl<'a> Segments<'a> {
    /// Reads the segment at `start`, and returns where it ends.
    fn read(&mut self, marker: u8, bytes: &'a [u8], start: usize) -> Result<usize, Error> {
        let length = bytes[start + 2..].first_chunk().ok_or(Error::CutShort)?;
        let mut end = start + 2 + usize::from(u16::from_be_bytes(*length)).max(2);
        let body = bytes.get(start + 4..end).ok_or(Error::CutShort)?;
        match (marker, body) {
            (0xc4, _) => self.has_huffman = true,
            (0xdb, _) => self.has_quantization = true,
            // The tables of arithmetic coding, and the distance between restart markers.
            (0xcc | 0xdd, _) => {}
            (0xc0..=0xcf, _) if self.frame.is_none() => self.frame = Frame::read(marker, body),
            (START_OF_SCAN, &[channels, .., first, last, bits]) if self.scans < SCANS => {
                let coefficients = match self.frame.ok_or(Error::Damaged)?.is_progressive {
                    true if bits & 15 != 0 => 0,
                    true => usize::from(last.saturating_sub(first)) + 1,
                    false => 64,
                };
                self.coefficients += usize::from(channels) * coefficients;
                self.scans += 1;
                // A download that was stopped may be padded with zeros, which would decode.
                let zeros = bytes[end..].iter().rev().take_while(|b| **b == 0).count();
                let padding = if zeros > OWN_ZEROS { zeros } else { 0 };
                end = next_marker(bytes, end).unwrap_or(bytes.len() - padding);
            }
            (0xe0, [b'J', b'F', b'I', b'F', ..]) => self.is_jfif = true,
            (0xee, [b'A', b'd', b'o', b'b', b'e', ..]) => {
                self.adobe_transform = body.get(11).copied();
            }
            (0xe0..=0xfe, _) => {
                self.exif = self.exif.or(body.strip_prefix(b"Exif\0\0"));
                if let Some([number, _, piece @ ..]) = body.strip_prefix(b"ICC_PROFILE\0") {
                    self.icc.insert(*number, piece);
                }
                return Ok(end);
            }
            _ => return Err(Error::Damaged),
        }
        self.parts.push(start..end);
        Ok(end)
    }

    fn is_complete(&self) -> bool {
        self.frame
            .is_some_and(|frame| self.coefficients >= 64 * frame.channels.len())
    }

    /// Whether three channels are red, green and blue, and not the usual brightness and colour.
    fn is_rgb(&self) -> bool {
        let channels = self.frame.map_or(&[][..], |frame| frame.channels);
        let has_rgb_ids = channels.iter().map(|channel| channel[0]).eq(*b"RGB");
        let says_rgb = self.adobe_transform.map_or(has_rgb_ids, |code| code == 0);
        channels.len() == 3 && !self.is_jfif && says_rgb
    }
}
