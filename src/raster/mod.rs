//! Pictures made of pixels. They stay compressed as in their file until an output needs the pixels.

mod color;
mod decode;
mod drawing;
mod error;
mod jpeg;
mod memory;
mod names;
mod other;
mod png;
mod shrink;
#[cfg(test)]
mod tests;
mod tiff;

use std::borrow::Cow;
use std::{fmt, io};

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ExtendedColorType, ImageEncoder, ImageFormat};
use moxcms::ColorProfile;
use xxhash_rust::xxh3::xxh3_128;

pub use self::names::{PICTURE_ENDINGS, is_picture_name, split_fragment};

use self::color::Converter;
use self::error::Error;
use self::jpeg::Jpeg;
use self::png::Rows;
use self::shrink::Shrinker;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::quoted;
use crate::limits;

/// How much of its darkness a picture keeps when it is drawn pale.
pub const PALE_INK: f32 = 0.2;

/// The most pixels that an output gets of one picture: a tarot card at 1,500 dpi.
const DECODED_PIXELS: f64 = 32e6;

/// How thoroughly a picture is checked as it is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Validation {
    /// Decodes every picture.
    #[default]
    Full,
    /// Checks structure, lengths and checksums, and decodes only what looks cut or odd.
    Quick,
}

/// A PNG, JPEG, WebP, GIF, BMP or TIFF picture.
pub struct Raster {
    /// The fingerprint of the file's bytes.
    pub id: u128,
    /// In pixels, once the picture is turned upright.
    pub width: u32,
    pub height: u32,
    name: String,
    header: Header,
    /// Whether its colour profile, if it has one, changes nothing.
    is_srgb: bool,
    file: File,
    derived: drawing::Derived,
}

enum File {
    InMemory(Vec<u8>),
    /// Reads the file as it is now.
    Reread(Box<dyn Fn() -> Option<Vec<u8>> + Send + Sync>),
}

/// What a file says about itself, without decoding its pixels.
struct Header {
    format: Format,
    /// Width and height as stored, before any turning.
    size: (u32, u32),
    orientation: Orientation,
    /// A [`Raster`] does not keep this, since it can take megabytes.
    profile: Option<ColorProfile>,
    /// The bytes of memory that decoding takes, besides its result.
    working_memory: u64,
    /// What may be wrong with it, if only decoding can tell.
    suspicion: Option<Error>,
}

enum Format {
    Jpeg(Jpeg),
    /// `rows` is given if the picture is opaque and not interlaced.
    Png {
        rows: Option<Rows>,
    },
    WebP {
        lossy: bool,
    },
    Gif,
    Bmp,
    Tiff,
}

/// A picture's data in a form that outputs can copy without decoding it.
pub enum Encoded<'a> {
    /// A whole JPEG file, in grey (1 channel) or colour (3).
    Jpeg { file: Vec<u8>, channels: u8 },
    /// A whole PNG file, and where its rows are.
    Png { file: Cow<'a, [u8]>, rows: &'a Rows },
}

impl Header {
    fn inspect(bytes: &[u8]) -> Result<Self, Error> {
        match image::guess_format(bytes) {
            Ok(ImageFormat::Jpeg) => jpeg::inspect(bytes),
            Ok(ImageFormat::Png) => png::inspect(bytes),
            Ok(ImageFormat::WebP) => other::inspect_webp(bytes),
            Ok(ImageFormat::Gif) => other::inspect_gif(bytes),
            Ok(ImageFormat::Bmp) => other::inspect_bmp(bytes),
            Ok(ImageFormat::Tiff) => tiff::inspect(bytes),
            _ if bytes.starts_with(b"II+\0") || bytes.starts_with(b"MM\0+") => tiff::inspect(bytes),
            _ => Err(Error::Unknown),
        }
    }

    fn read(bytes: &[u8], validation: Validation) -> Result<Self, Error> {
        let header = Self::inspect(bytes)?;
        if header.working_memory > memory::ONE_PICTURE {
            return Err(Error::TooMuchMemory);
        }
        if validation == Validation::Full || header.suspicion.is_some() {
            let _reserved = memory::reserve(header.working_memory);
            decode::check(&header.format, bytes).map_err(|error| match error {
                Error::Damaged => header.suspicion.unwrap_or(error),
                error => error,
            })?;
        }
        Ok(header)
    }
}

impl Raster {
    /// Checks a picture, whose format is told by its bytes. The error is `bad-art` or `too-large`;
    /// it calls the picture `name`, and has no place yet.
    pub fn read(name: &str, bytes: Vec<u8>, validation: Validation) -> Result<Self, Diagnostic> {
        let mut header =
            Header::read(&bytes, validation).map_err(|error| error.diagnostic(name, &bytes))?;
        let (width, height) = turned(header.size, header.orientation);
        Ok(Self {
            id: xxh3_128(&bytes),
            width,
            height,
            name: name.to_owned(),
            is_srgb: header.profile.take().as_ref().is_none_or(color::is_srgb),
            header,
            file: File::InMemory(bytes),
            derived: drawing::Derived::default(),
        })
    }

    /// Frees the file's bytes. Each use then gets them from `reread`.
    pub fn unload(&mut self, reread: impl Fn() -> Option<Vec<u8>> + Send + Sync + 'static) {
        self.file = File::Reread(Box::new(reread));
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
        Self::read("", file, Validation::Full).ok()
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

    /// The stored size at which the upright picture has just these pixels, if it has as many.
    pub fn exact_size(&self, across: u32, down: u32) -> Option<(u32, u32)> {
        let is_allowed = f64::from(across) * f64::from(down) <= DECODED_PIXELS;
        (is_allowed && across <= self.width && down <= self.height)
            .then(|| turned((across, down), self.orientation()))
    }

    /// The picture's own data, if that is safe to copy and can stand for it at this size.
    pub fn encoded(&self, size: (u32, u32), pale: bool) -> io::Result<Option<Encoded<'_>>> {
        Ok(match &self.header.format {
            _ if pale || size != self.header.size || !self.is_srgb => None,
            Format::Jpeg(jpeg) if jpeg.is_portable => Some(Encoded::Jpeg {
                file: jpeg.stripped(&self.bytes()?),
                channels: jpeg.channels,
            }),
            Format::Png { rows: Some(rows) } => Some(Encoded::Png {
                file: self.bytes()?,
                rows,
            }),
            _ => None,
        })
    }

    /// Whether a decoder that ignores orientation and colour profiles would show it rightly.
    pub fn needs_no_conversion(&self) -> bool {
        let is_cmyk = matches!(&self.header.format, Format::Jpeg(jpeg) if jpeg.channels == 4);
        self.is_srgb && !is_cmyk && self.orientation() == Orientation::NoTransforms
    }

    /// Whether the file is known to have no pixel that can be seen through.
    pub fn is_opaque(&self) -> bool {
        matches!(
            self.header.format,
            Format::Jpeg(_) | Format::Png { rows: Some(_) }
        )
    }

    /// Whether the file's format is one for photos, which gives up detail to save room.
    pub fn is_lossy(&self) -> bool {
        matches!(
            self.header.format,
            Format::Jpeg(_) | Format::WebP { lossy: true }
        )
    }

    /// Decodes the picture as stored, at a size from [`Self::size_for`], in sRGB with 8 bits
    /// a channel.
    ///
    /// Threads take turns when memory is short, so `work` must not decode or wait for others.
    pub fn with_pixels<T>(
        &self,
        size: (u32, u32),
        pale: bool,
        work: impl FnOnce(DynamicImage) -> io::Result<T>,
    ) -> io::Result<T> {
        // The pixels, and room for `work` to copy them twice.
        let result = u64::from(size.0) * u64::from(size.1) * 12;
        let _reserved = memory::reserve(self.header.working_memory + result);
        let bytes = self.bytes()?;
        let header = (!self.is_srgb).then(|| Header::inspect(&bytes));
        let profile = header.and_then(|header| header.ok()?.profile);
        let mut stages = None;
        let decoded = decode::rows(&self.header.format, &bytes, &mut |channels, rows| {
            let (converter, shrinker) = stages.get_or_insert_with(|| {
                let converter = Converter::new(profile.as_ref(), channels);
                let shrinker = Shrinker::new(self.header.size, size, converter.to.count());
                (converter, shrinker)
            });
            for row in rows.chunks(self.header.size.0 as usize * channels.count()) {
                shrinker.push(converter.convert(row));
            }
        });
        drop(bytes);
        let pixels =
            decoded.and_then(|()| stages.and_then(|it| it.1.finish()).ok_or(Error::Damaged));
        let pixels = pixels.map_err(|error| io::Error::other(error.diagnostic(&self.name, &[])))?;
        work(if pale { paled(&pixels) } else { pixels })
    }

    fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match &self.file {
            File::InMemory(bytes) => Ok(bytes.into()),
            File::Reread(reread) => reread()
                .filter(|bytes| xxh3_128(bytes) == self.id)
                .map(Cow::Owned)
                .ok_or_else(|| {
                    let name = quoted(&self.name);
                    io::Error::other(format!("the picture {name} has changed since it was read"))
                }),
        }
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
