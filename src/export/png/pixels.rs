//! Moves pixels from one pixmap to another, with no scaling.

use std::io;

use image::DynamicImage;
use resvg::tiny_skia::{FillRule, IntRect, IntSize, Mask, Pixmap};

use super::State;
use crate::diagnostic::{Code, Diagnostic};
use crate::scene::walk::is_in_reach;
use crate::scene::{Image, Path};

/// Transparent pixels.
pub fn blank(width: u32, height: u32) -> io::Result<Pixmap> {
    Pixmap::new(width, height).ok_or_else(no_pixels)
}

fn no_pixels() -> io::Error {
    io::Error::other("a picture needs at least one pixel")
}

/// Fails if the renderer could not paint this path with a line of this width.
pub fn check_reach(path: &Path, width: f32, state: State) -> io::Result<()> {
    if is_in_reach(path, width, state.transform) {
        return Ok(());
    }
    let error = Diagnostic::error(Code::TooLarge, "a shape reaches kilometres beyond its card");
    Err(io::Error::other(
        error.help("make it smaller, in the layout or in its SVG file"),
    ))
}

/// The upright picture, at a size from `Raster::size_for`.
pub fn decoded(image: &Image, size: (u32, u32)) -> io::Result<Pixmap> {
    image.raster.with_pixels(size, image.pale, |mut pixels| {
        pixels.apply_orientation(image.raster.orientation());
        let size = IntSize::from_wh(pixels.width(), pixels.height());
        let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, u8::MAX];
        let premultiplied = |&[red, green, blue, alpha]: &[u8; 4]| {
            [red, green, blue, u8::MAX].map(|level| mix(0, level, alpha))
        };
        let pixels = match pixels {
            DynamicImage::ImageRgb8(rgb) => Vec::from_iter(rgb.as_chunks().0.iter().map(opaque)),
            other => Vec::from_iter(other.into_rgba8().as_chunks().0.iter().map(premultiplied)),
        };
        size.and_then(|size| Pixmap::from_vec(pixels.into_flattened(), size))
            .ok_or_else(no_pixels)
    })
}

/// From `under` to `over`, by `cover` out of 255.
fn mix(under: u8, over: u8, cover: u8) -> u8 {
    let (cover, rest) = (u16::from(cover), u16::from(u8::MAX - cover));
    ((u16::from(over) * cover + u16::from(under) * rest + 127) / 255) as u8
}

/// Paints `source` over the canvas, with its top left corner at this pixel.
pub fn blit(source: &Pixmap, (left, top): (i64, i64), canvas: &mut Pixmap) {
    let (source_width, canvas_width) = (source.width() as usize, canvas.width() as usize);
    let skipped = |start: i64| usize::try_from(start.max(0)).unwrap_or(usize::MAX);
    let from = source.data().as_chunks::<4>().0.chunks_exact(source_width);
    let to = canvas.data_mut().as_chunks_mut::<4>().0;
    let to = to.chunks_exact_mut(canvas_width);
    for (from, to) in from.skip(skipped(-top)).zip(to.skip(skipped(top))) {
        let Some((from, to)) = from.get(skipped(-left)..).zip(to.get_mut(skipped(left)..)) else {
            return;
        };
        let length = from.len().min(to.len());
        blit_row(&from[..length], &mut to[..length]);
    }
}

fn blit_row(from: &[[u8; 4]], to: &mut [[u8; 4]]) {
    let common_bits = |all: u32, pixel: &[u8; 4]| all & u32::from_ne_bytes(*pixel);
    let [.., least_alpha] = from.iter().fold(u32::MAX, common_bits).to_ne_bytes();
    if least_alpha == u8::MAX {
        return to.copy_from_slice(from);
    }
    for (over, under) in from.iter().zip(to) {
        match over[3] {
            u8::MAX => *under = *over,
            0 => {}
            alpha => {
                *under = std::array::from_fn(|at| over[at].saturating_add(mix(under[at], 0, alpha)))
            }
        }
    }
}

/// Paints inside a clip. `paint` works freely on a copy of that part of the canvas, and the copy
/// goes back through the clip once, which is far quicker than masking every shape.
pub fn clipped(
    clip: Option<&Path>,
    state: State,
    canvas: &mut Pixmap,
    paint: &mut dyn FnMut(State, &mut Pixmap) -> io::Result<()>,
) -> io::Result<()> {
    let Some(clip) = clip else {
        return paint(state, canvas);
    };
    check_reach(clip, 0.0, state)?;
    let whole = IntRect::from_xywh(0, 0, canvas.width(), canvas.height());
    let inside = |whole: IntRect| {
        let bounds = clip.bounds().transform(state.transform)?;
        let area = bounds.intersect(&whole.to_rect())?.round_out()?;
        area.intersect(&whole)
    };
    let Some(area) = whole.and_then(inside) else {
        return Ok(());
    };
    let (left, top, width) = (area.x() as usize, area.y() as usize, area.width() as usize);
    let mut copy = blank(area.width(), area.height())?;
    let mut mask = Mask::new(area.width(), area.height()).ok_or_else(no_pixels)?;
    let transform = state
        .transform
        .post_translate(-(left as f32), -(top as f32));
    mask.fill_path(clip, FillRule::Winding, true, transform);

    let (stride, columns) = (canvas.width() as usize * 4, left * 4..(left + width) * 4);
    let rows = canvas.data().chunks_exact(stride).skip(top);
    for (copied, row) in copy.data_mut().chunks_exact_mut(width * 4).zip(rows) {
        copied.copy_from_slice(&row[columns.clone()]);
    }
    paint(State { transform, ..state }, &mut copy)?;
    let painted = copy.data().chunks_exact(width * 4);
    let rows = canvas.data_mut().chunks_exact_mut(stride).skip(top);
    for ((row, painted), covers) in rows.zip(painted).zip(mask.data().chunks_exact(width)) {
        let pixels = row[columns.clone()].as_chunks_mut::<4>().0.iter_mut();
        for ((under, over), &cover) in pixels.zip(painted.as_chunks::<4>().0).zip(covers) {
            match cover {
                u8::MAX => *under = *over,
                0 => {}
                _ => *under = std::array::from_fn(|at| mix(under[at], over[at], cover)),
            }
        }
    }
    Ok(())
}
