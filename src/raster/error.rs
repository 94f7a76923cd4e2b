//! Why a file cannot be used as a picture.

use super::memory;
use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;

const CONVERT: &str = "open it in a picture program, and save it as PNG or JPEG";
const CONVERT_PHOTO: &str = "convert it to JPEG: on Windows, open it in Photos and choose Save as; \
    on a Mac, open it in Preview and choose File > Export";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Unknown,
    CutShort,
    Damaged,
    /// A whole file of this format, but of a variety that few programs read.
    Rare(&'static str),
    TooManyPixels(u32, u32),
    TooMuchMemory,
}

impl Error {
    pub fn diagnostic(self, name: &str, bytes: &[u8]) -> Diagnostic {
        const AGAIN: &str = "copy, download or save the picture again";
        const SMALLER: &str = "save a smaller copy: 2,000 pixels across is plenty for a card";
        let (code, error, help) = match self {
            Self::Unknown if bytes.is_empty() => (Code::BadArt, "is an empty file".into(), AGAIN),
            Self::Unknown => match other_format(bytes) {
                Some((format, help)) => (
                    Code::BadArt,
                    format!("is {format}, which cannot go on a card"),
                    help,
                ),
                None => (
                    Code::BadArt,
                    "is not a PNG, JPEG, WebP, GIF, BMP, TIFF or SVG picture".into(),
                    CONVERT,
                ),
            },
            Self::CutShort => (
                Code::BadArt,
                "is cut short: the end of the picture is missing".into(),
                AGAIN,
            ),
            Self::Damaged => (
                Code::BadArt,
                "is damaged: part of the picture cannot be read".into(),
                AGAIN,
            ),
            Self::Rare(format) => (
                Code::BadArt,
                format!("is a rare kind of {format} that cannot go on a card"),
                CONVERT,
            ),
            Self::TooManyPixels(width, height) => {
                let (width, height) = (grouped(width.into()), grouped(height.into()));
                let limit = limits::PIXELS / 1_000_000;
                let error =
                    format!("is {width} × {height} pixels, and the limit is {limit} megapixels");
                (Code::TooLarge, error, SMALLER)
            }
            Self::TooMuchMemory => {
                let limit = memory::ONE_PICTURE >> 20;
                (
                    Code::TooLarge,
                    format!("needs more than {limit} MB to unpack, the limit for a picture"),
                    SMALLER,
                )
            }
        };
        Diagnostic::error(code, format!("{} {error}", quoted(name))).help(help)
    }
}

/// What a file is that people take for a usable picture, and how to convert it.
fn other_format(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let has = |at: usize, sign: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(sign));
    // HEIC and AVIF files start with a list of the formats that they conform to.
    let lists = |brand: &[u8]| has(4, b"ftyp") && (8..40).step_by(4).any(|at| has(at, brand));
    Some(match bytes {
        _ if lists(b"avi") => ("an AVIF picture", CONVERT_PHOTO),
        _ if lists(b"he") || lists(b"mif1") => ("a HEIC photo", CONVERT_PHOTO),
        _ if has(0, b"\xff\x0a") || has(4, b"JXL ") => ("a JPEG XL picture", CONVERT),
        _ if has(0, b"8BPS") => ("a Photoshop file", CONVERT),
        _ if has(0, b"%PDF") => ("a PDF", CONVERT),
        _ => return None,
    })
}
