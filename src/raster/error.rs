//! Why a file cannot be used as a picture.

use super::memory;
use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Unknown,
    CutShort,
    Damaged,
    /// A whole JPEG file, of a variety that viewers and printers do not read.
    RareJpeg,
    TooManyPixels(u32, u32),
    TooMuchMemory,
}

impl Error {
    pub fn diagnostic(self, name: &str, bytes: &[u8]) -> Diagnostic {
        const CONVERT: &str = "open it in a picture program, and save it as PNG or JPEG";
        const AGAIN: &str = "copy, download or save the picture again";
        const SMALLER: &str = "save a smaller copy: 2,000 pixels across is plenty for a card";
        let (code, error, help) = match self {
            Self::Unknown if bytes.is_empty() => (Code::BadArt, "is an empty file".into(), AGAIN),
            Self::Unknown => match other_format(bytes) {
                Some(format) => (
                    Code::BadArt,
                    format!("is {format}, which cannot go on a card"),
                    CONVERT,
                ),
                None => (
                    Code::BadArt,
                    "is not a PNG, JPEG, WebP, GIF or SVG picture".into(),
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
            Self::RareJpeg => (
                Code::BadArt,
                "is a rare kind of JPEG that printers cannot read".into(),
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

/// What a file is that people take for a usable picture.
fn other_format(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', ..] => "an AVIF picture",
        [
            _,
            _,
            _,
            _,
            b'f',
            b't',
            b'y',
            b'p',
            b'h' | b'm',
            b'e' | b'i',
            ..,
        ] => "a HEIC photo",
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "a TIFF picture",
        [b'B', b'M', _, _, _, _, 0, 0, ..] => "a BMP picture",
        [b'8', b'B', b'P', b'S', ..] => "a Photoshop file",
        [b'%', b'P', b'D', b'F', ..] => "a PDF",
        _ => return None,
    })
}
