//! Pictures made of pixels. They stay packed as in their file until an output needs the pixels.

mod decode;
mod file;
mod jpeg;
mod memory;
mod png;
mod shrink;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ExtendedColorType, ImageEncoder, ImageFormat};

use self::file::{Fetch, File};
use self::png::Rows;
use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;

/// How much of its darkness a picture keeps when it is drawn pale.
pub const PALE_INK: f32 = 0.2;

/// The most pixels that an output gets of one picture: a tarot card at 1,500 dpi.
const DECODED_PIXELS: f64 = 32e6;

/// How far a picture is checked as it is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scrutiny {
    #[default]
    Full,
    /// All but the packed pixels of a JPEG or PNG, which wait for [`Raster::is_whole`].
    Deferred,
}

/// A PNG, JPEG, WebP or GIF picture.
pub struct Raster {
    /// The fingerprint of the file's bytes.
    pub id: u128,
    /// In pixels, once the picture is turned upright.
    pub width: u32,
    pub height: u32,
    header: Header,
    file: File,
    whole: OnceLock<bool>,
}

/// What checking a file finds out about it.
struct Header {
    format: Format,
    /// Width and height as stored, before any turning.
    size: (u32, u32),
    orientation: Orientation,
    /// The bytes of memory that decoding takes, besides its result.
    working_memory: u64,
}

enum Format {
    /// `channels` is given if every viewer shows the file alike.
    Jpeg {
        channels: Option<u8>,
    },
    /// `rows` is given if the data is opaque and in order.
    Png {
        rows: Option<Rows>,
    },
    WebP {
        lossy: bool,
    },
    Gif,
}

/// A picture's data in a form that outputs can copy without decoding it.
pub enum Packed<'a> {
    /// A whole JPEG file, in grey (1 channel) or colour (3).
    Jpeg { file: Cow<'a, [u8]>, channels: u8 },
    /// A whole PNG file, and where its rows are.
    Png { file: Cow<'a, [u8]>, rows: &'a Rows },
}

/// Why a file cannot be used as a picture.
#[derive(Debug, PartialEq, Eq)]
enum Error {
    Unknown,
    CutShort,
    Damaged,
    /// A whole file, of a variety that viewers and printers do not read.
    Rare,
    TooManyPixels(u32, u32),
    TooMuchMemory,
}

impl Raster {
    /// Checks a picture, whose format is told by its bytes. The error is `bad-art` or `too-large`;
    /// it calls the picture `name`, and has no place yet.
    pub fn read(name: &str, bytes: Vec<u8>, scrutiny: Scrutiny) -> Result<Self, Diagnostic> {
        let mut file = File::new(bytes);
        let header = match image::guess_format(file.held()) {
            Ok(ImageFormat::Jpeg) => jpeg::check(&mut file, scrutiny),
            Ok(ImageFormat::Png) => png::check(file.held(), scrutiny),
            Ok(ImageFormat::WebP) => decode::check_webp(file.held()),
            Ok(ImageFormat::Gif) => decode::check_gif(file.held()),
            _ => Err(Error::Unknown),
        };
        let header = header.map_err(|error| error.diagnostic(name, file.held()))?;
        let (width, height) = turned(header.size, header.orientation);
        Ok(Self {
            id: file.id,
            width,
            height,
            header,
            file,
            whole: match scrutiny {
                Scrutiny::Full => true.into(),
                Scrutiny::Deferred => OnceLock::new(),
            },
        })
    }

    /// Frees the file's bytes. Each use then reads them anew.
    pub fn let_go(&mut self, fetch: Fetch) {
        self.file.let_go(fetch);
    }

    /// Finishes a deferred check, the first time that it is asked. A picture whose file has been
    /// found changed is not whole either.
    pub fn is_whole(&self) -> bool {
        let passes = |check: fn(&[u8]) -> bool| self.file.bytes().is_some_and(|file| check(&file));
        let whole = self.whole.get_or_init(|| match self.header.format {
            Format::Jpeg { .. } => passes(jpeg::is_whole),
            Format::Png { .. } => passes(png::is_whole),
            Format::WebP { .. } | Format::Gif => true,
        });
        *whole && !self.file.has_changed()
    }

    /// A picture of red, green, blue and straight alpha bytes, row by row. `None` if there are
    /// no pixels, too many, or not four bytes for each.
    pub fn from_rgba(width: u32, height: u32, pixels: &[u8]) -> Option<Self> {
        if pixels.len() as u64 != allowed_pixels((width, height)).ok()? * 4 {
            return None;
        }
        let mut file = Vec::new();
        PngEncoder::new(&mut file)
            .write_image(pixels, width, height, ExtendedColorType::Rgba8)
            .ok()?;
        Self::read("", file, Scrutiny::Full).ok()
    }

    /// What turns the stored pixels upright.
    pub fn orientation(&self) -> Orientation {
        self.header.orientation
    }

    /// Width and height as stored, before any turning.
    pub fn stored_size(&self) -> (u32, u32) {
        self.header.size
    }

    /// The stored size at which the upright picture has about this many pixels across and down,
    /// and never more than its own.
    pub fn size_for(&self, across: f32, down: f32) -> (u32, u32) {
        let (width, height) = (f64::from(self.width), f64::from(self.height));
        let wanted = (f64::from(across) / width).max(f64::from(down) / height);
        let share = wanted.min((DECODED_PIXELS / (width * height)).sqrt());
        if share > 0.99 {
            return self.header.size;
        }
        let side = |pixels: u32| ((f64::from(pixels) * share).round() as u32).max(1);
        (side(self.header.size.0), side(self.header.size.1))
    }

    /// Whether its own data is safe to copy, and can stand for it at this size.
    pub fn can_copy(&self, size: (u32, u32), pale: bool) -> bool {
        let is_safe = matches!(
            self.header.format,
            Format::Jpeg { channels: Some(_) } | Format::Png { rows: Some(_) }
        );
        is_safe && !pale && size == self.header.size
    }

    /// The data as it is, if that is safe to copy.
    pub fn packed(&self) -> Option<Packed<'_>> {
        Some(match &self.header.format {
            Format::Jpeg { channels } => Packed::Jpeg {
                channels: (*channels)?,
                file: self.file.bytes()?,
            },
            Format::Png { rows } => Packed::Png {
                rows: rows.as_ref()?,
                file: self.file.bytes()?,
            },
            Format::WebP { .. } | Format::Gif => return None,
        })
    }

    /// Whether the file's format is one for photos, which gives up detail to save room.
    pub fn is_lossy(&self) -> bool {
        matches!(
            self.header.format,
            Format::Jpeg { .. } | Format::WebP { lossy: true }
        )
    }

    /// Decodes the picture as stored, at a size from [`Self::size_for`], with 8 bits a channel.
    ///
    /// Threads take turns when memory is short, so `work` must not decode or wait for others.
    pub fn with_pixels<T>(
        &self,
        size: (u32, u32),
        pale: bool,
        work: impl FnOnce(DynamicImage) -> T,
    ) -> Option<T> {
        if !self.is_whole() {
            return None;
        }
        // The pixels, and room for `work` to copy them twice.
        let result = u64::from(size.0) * u64::from(size.1) * 12;
        let _turn = memory::reserve(self.header.working_memory + result);
        let pixels = decode::pixels(&self.header, &self.file.bytes()?, size)?;
        Some(work(if pale { paled(&pixels) } else { pixels }))
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Raster({} × {})", self.width, self.height)
    }
}

fn turned((width, height): (u32, u32), orientation: Orientation) -> (u32, u32) {
    // The EXIF values from 5 on are those that swap the axes.
    if orientation.to_exif() >= 5 {
        (height, width)
    } else {
        (width, height)
    }
}

fn orientation_in(exif: Option<&[u8]>) -> Orientation {
    let tiff = exif.map(|exif| exif.strip_prefix(b"Exif\0\0").unwrap_or(exif));
    tiff.and_then(Orientation::from_exif_chunk)
        .unwrap_or(Orientation::NoTransforms)
}

/// The number of pixels, if a picture may have this size.
fn allowed_pixels((width, height): (u32, u32)) -> Result<u64, Error> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Error::Damaged),
        pixels if pixels > limits::PIXELS => Err(Error::TooManyPixels(width, height)),
        pixels => Ok(pixels),
    }
}

fn paled(pixels: &DynamicImage) -> DynamicImage {
    let lighten = |level: &mut u8| *level = 255 - (f32::from(255 - *level) * PALE_INK + 0.5) as u8;
    if pixels.has_alpha() {
        let mut grey = pixels.to_luma_alpha8();
        grey.iter_mut().step_by(2).for_each(lighten);
        grey.into()
    } else {
        let mut grey = pixels.to_luma8();
        grey.iter_mut().for_each(lighten);
        grey.into()
    }
}

impl Error {
    fn diagnostic(&self, name: &str, bytes: &[u8]) -> Diagnostic {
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
            Self::Rare => (
                Code::BadArt,
                "is a rare kind of JPEG that printers cannot read".into(),
                CONVERT,
            ),
            Self::TooManyPixels(width, height) => {
                let (width, height) = (grouped((*width).into()), grouped((*height).into()));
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
