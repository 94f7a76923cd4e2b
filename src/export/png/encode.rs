//! Pixels as a PNG file.

use std::io;

use png::{BitDepth, ColorType, Compression, Encoder, PixelDimensions, Unit};
use resvg::tiny_skia::Pixmap;

use crate::export::INCH;

/// Opaque pixels as a PNG file that says how large they print.
pub fn encode(pixmap: Pixmap, dpi: f32) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, pixmap.width(), pixmap.height());
    let dots = (dpi / INCH * 1000.0).round() as u32;
    // Only a cut-out card is clear anywhere, and then it is at its corners.
    let is_opaque = pixmap.pixel(0, 0).is_none_or(|corner| corner.is_opaque());
    encoder.set_color(if is_opaque {
        ColorType::Rgb
    } else {
        ColorType::Rgba
    });
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(Compression::Fastest);
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: dots,
        yppu: dots,
        unit: Unit::Meter,
    }));
    let bytes = if is_opaque {
        let pixels = pixmap.data().as_chunks().0.iter();
        Vec::from_iter(pixels.map(|&[red, green, blue, _]| [red, green, blue])).into_flattened()
    } else {
        pixmap.take_demultiplied()
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    Ok(file)
}
