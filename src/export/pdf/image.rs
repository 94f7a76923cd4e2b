//! Embeds a picture: its own data where that is safe, else its pixels compressed anew.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use image::{DynamicImage, GrayImage};
use lopdf::{Dictionary, Object, StringFormat, dictionary};

use super::compress::compress;
use super::file::{File, Number};
use crate::export::picture;
use crate::raster::{Encoded, Raster};

/// Pixels that compress to more bytes each than this are a photo or a painting, not a drawing.
const PHOTO_BYTES: f32 = 0.4;
/// PNG's filter that predicts each byte from the one above it.
const FILTER_UP: u8 = 2;

/// A picture that is ready to be written.
pub struct Embedded<'a> {
    colors: Stream<'a>,
    alpha: Option<Stream<'a>>,
}

struct Stream<'a> {
    entries: Dictionary,
    bytes: Cow<'a, [u8]>,
    /// The parts of `bytes` that make up the data, if not all.
    parts: Option<&'a [Range<usize>]>,
}

impl<'a> Embedded<'a> {
    /// The picture at a size from [`Raster::size_for`].
    pub fn new(raster: &'a Raster, size: (u32, u32), pale: bool) -> io::Result<Self> {
        let Some(encoded) = raster.encoded(size, pale)? else {
            return Self::decoded(raster, size, pale);
        };
        let colors = match encoded {
            Encoded::Jpeg { file, channels } => Stream::jpeg(size, channels, file.into()),
            Encoded::Png { file, rows } => {
                let mut stream = Stream::rows(size, rows.channels, rows.bits, file);
                stream.parts = Some(&rows.parts);
                if let Some(palette) = &rows.palette {
                    let last = (palette.len() / 3).min(1 << rows.bits) - 1;
                    let table = Object::String(
                        palette[..=last * 3 + 2].to_vec(),
                        StringFormat::Hexadecimal,
                    );
                    stream.entries.set(
                        "ColorSpace",
                        vec![
                            "Indexed".into(),
                            "DeviceRGB".into(),
                            (last as i64).into(),
                            table,
                        ],
                    );
                }
                stream
            }
        };
        Ok(Self {
            colors,
            alpha: None,
        })
    }

    fn decoded(raster: &Raster, size: (u32, u32), pale: bool) -> io::Result<Self> {
        raster.with_pixels(size, pale, |pixels| {
            let (colors, alpha) = split(pixels);
            let as_jpeg = || {
                Ok::<_, io::Error>(Stream::jpeg(
                    size,
                    colors.color().channel_count(),
                    picture::jpeg(&colors)?.into(),
                ))
            };
            let may_lose =
                (pale || size != raster.stored_size()) && size.0.max(size.1) <= u16::MAX.into();
            let colors = if raster.is_lossy() || (may_lose && is_photo(&colors)?) {
                as_jpeg()?
            } else {
                Stream::exact(&colors)?
            };
            Ok(Self {
                colors,
                alpha: alpha
                    .map(|alpha| Stream::exact(&alpha.into()))
                    .transpose()?,
            })
        })
    }

    pub fn write(mut self, number: Number, file: &mut File<'_>) -> io::Result<()> {
        if let Some(alpha) = self.alpha {
            let mask = file.reserve();
            alpha.write(mask, file)?;
            self.colors
                .entries
                .set("SMask", super::file::reference(mask));
        }
        self.colors.write(number, file)
    }
}

impl<'a> Stream<'a> {
    fn new(
        (width, height): (u32, u32),
        channels: u8,
        bits: u8,
        filter: &str,
        bytes: Cow<'a, [u8]>,
    ) -> Self {
        let entries = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Image",
            "Width" => width,
            "Height" => height,
            "ColorSpace" => if channels == 1 { "DeviceGray" } else { "DeviceRGB" },
            "BitsPerComponent" => bits,
            "Filter" => filter,
        };
        Self {
            entries,
            bytes,
            parts: None,
        }
    }

    fn jpeg(size: (u32, u32), channels: u8, file: Cow<'a, [u8]>) -> Self {
        Self::new(size, channels, 8, "DCTDecode", file)
    }

    /// Rows that are filtered and compressed as in a PNG file.
    fn rows(size: (u32, u32), channels: u8, bits: u8, bytes: Cow<'a, [u8]>) -> Self {
        let mut stream = Self::new(size, channels, bits, "FlateDecode", bytes);
        let filters = dictionary! { "Predictor" => 15, "Colors" => channels, "BitsPerComponent" => bits, "Columns" => size.0 };
        stream.entries.set("DecodeParms", filters);
        stream
    }

    fn exact(pixels: &DynamicImage) -> io::Result<Self> {
        let compressed = compress(&filtered(pixels, 1))?;
        Ok(Self::rows(
            (pixels.width(), pixels.height()),
            pixels.color().channel_count(),
            8,
            compressed.into(),
        ))
    }

    fn write(self, number: Number, file: &mut File<'_>) -> io::Result<()> {
        let part = |part: &Range<usize>| self.bytes.get(part.clone());
        let data = match self.parts {
            Some(parts) => parts.iter().filter_map(part).collect(),
            None => vec![&self.bytes[..]],
        };
        file.write_stream(number, self.entries, &data)
    }
}

/// Every `step`th row, as its difference from the row above.
fn filtered(pixels: &DynamicImage, step: usize) -> Vec<u8> {
    let length = pixels.as_bytes().len() / pixels.height() as usize;
    let (rows, blank) = (pixels.as_bytes().chunks_exact(length), vec![0; length]);
    let mut bytes = Vec::with_capacity((length + 1) * rows.len().div_ceil(step));
    for (row, above) in rows
        .clone()
        .zip(std::iter::once(&blank[..]).chain(rows))
        .step_by(step)
    {
        bytes.push(FILTER_UP);
        bytes.extend(
            row.iter()
                .zip(above)
                .map(|(level, above)| level.wrapping_sub(*above)),
        );
    }
    bytes
}

/// Whether the pixels compress as badly as a photo's, going by every sixteenth row.
fn is_photo(pixels: &DynamicImage) -> io::Result<bool> {
    let sample = filtered(pixels, 16);
    let sampled = sample.len() / usize::from(pixels.color().channel_count());
    Ok(compress(&sample)?.len() as f32 > sampled as f32 * PHOTO_BYTES)
}

/// The colours, and the alpha unless every pixel is opaque.
fn split(pixels: DynamicImage) -> (DynamicImage, Option<GrayImage>) {
    if !pixels.has_alpha() {
        return (pixels, None);
    }
    let channels = usize::from(pixels.color().channel_count());
    let alpha: Vec<u8> = pixels
        .as_bytes()
        .iter()
        .copied()
        .skip(channels - 1)
        .step_by(channels)
        .collect();
    let alpha = GrayImage::from_raw(pixels.width(), pixels.height(), alpha);
    let colors = if channels == 2 {
        pixels.into_luma8().into()
    } else {
        pixels.into_rgb8().into()
    };
    (
        colors,
        alpha.filter(|alpha| alpha.iter().any(|&level| level < u8::MAX)),
    )
}
