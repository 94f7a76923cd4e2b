//! Display lists as pixels.

use std::io;
use std::sync::Arc;

use png::{BitDepth, ColorType, Compression, Encoder, PixelDimensions, Unit};
use resvg::tiny_skia::{
    self, FillRule, FilterQuality, GradientStop, IntRect, IntSize, LinearGradient, Mask, Pattern,
    Pixmap, PixmapPaint, Point, RadialGradient, Shader, SpreadMode,
};
use rustc_hash::FxHashMap;

use super::prepared::Prepared;
use super::{INCH, glyphs, max_scale, overflows, skia_stroke};
use crate::game::Color;
use crate::scene::geometry::Rect;
use crate::scene::{
    Face, GlyphRun, Gradient, Group, Image, Item, Paint, Path, Shape, Stamp, Transform,
};

/// The most bytes of decoded pictures that painters keep for later faces.
const KEPT_BYTES: usize = 24 << 20;

/// Paints faces on one thread, and remembers the glyphs and pictures that it has seen. Its
/// clones share the pictures.
#[derive(Clone, Default)]
pub struct Painter {
    outlines: FxHashMap<(u128, u16), Option<Path>>,
    pictures: Arc<Prepared<Pixmap, KEPT_BYTES>>,
}

/// The transform and tint that an item inherits from the items around it.
#[derive(Clone, Copy)]
struct State {
    transform: Transform,
    tint: Color,
}

impl Painter {
    /// Paints the part `view` of a face on white, stretched to this many pixels.
    pub fn paint(
        &mut self,
        face: &Face,
        view: Rect,
        (width, height): (u32, u32),
    ) -> io::Result<Pixmap> {
        let mut pixmap = blank(width, height)?;
        pixmap.fill(tiny_skia::Color::WHITE);
        let scale = Transform::from_scale(width as f32 / view.width, height as f32 / view.height);
        let state = State {
            transform: scale.pre_translate(-view.x, -view.y),
            tint: Color::BLACK,
        };
        self.items(&face.items, state, &mut pixmap)?;
        Ok(pixmap)
    }

    fn items(&mut self, items: &[Item], state: State, canvas: &mut Pixmap) -> io::Result<()> {
        for item in items {
            match item {
                Item::Shape(shape) => paint_shape(shape, state, canvas),
                Item::Text(run) => self.run(run, state, canvas),
                Item::Image(image) => self.image(image, state, canvas)?,
                Item::Group(group) => self.group(group, state, canvas)?,
                Item::Stamp(stamp) => self.stamp(stamp, state, canvas)?,
            }
        }
        Ok(())
    }

    fn run(&mut self, run: &GlyphRun, state: State, canvas: &mut Pixmap) {
        let paint = brush(Shader::SolidColor(skia_color(run.color)));
        let transform = state.transform.pre_concat(glyphs::transform(run));
        for (glyph, x, y) in glyphs::placed(run) {
            let outline = self.outlines.entry((run.font.id, glyph));
            if let Some(path) = outline.or_insert_with(|| glyphs::outline(&run.font, glyph)) {
                canvas.fill_path(
                    path,
                    &paint,
                    FillRule::Winding,
                    transform.pre_translate(x, y),
                    None,
                );
            }
        }
    }

    fn image(&mut self, image: &Image, state: State, canvas: &mut Pixmap) -> io::Result<()> {
        let (rect, scale) = (image.rect, max_scale(state.transform));
        let Some(outline) = rect.rounded(0.0) else {
            return Ok(());
        };
        let raster = &image.raster;
        let size = raster.size_for(rect.width * scale, rect.height * scale);
        let bytes = size.0 as usize * size.1 as usize * 4;
        let make = || Ok((decoded(image, size)?, bytes));
        let pixels = self.pictures.get(raster, image.pale, size, make)?;
        let (across, down) = (
            rect.width / pixels.width() as f32,
            rect.height / pixels.height() as f32,
        );
        let placed = Transform::from_row(across, 0.0, 0.0, down, rect.x, rect.y);
        let pattern = Pattern::new(
            Pixmap::as_ref(&pixels),
            SpreadMode::Pad,
            FilterQuality::Bilinear,
            1.0,
            placed,
        );
        canvas.fill_path(
            &outline,
            &brush(pattern),
            FillRule::Winding,
            state.transform,
            None,
        );
        Ok(())
    }

    fn group(&mut self, group: &Group, state: State, canvas: &mut Pixmap) -> io::Result<()> {
        let state = State {
            transform: state.transform.pre_concat(group.transform),
            ..state
        };
        clipped(group.clip.as_ref(), state, canvas, &mut |state, canvas| {
            if group.opacity >= 1.0 {
                return self.items(&group.items, state, canvas);
            }
            let mut layer = blank(canvas.width(), canvas.height())?;
            self.items(&group.items, state, &mut layer)?;
            let paint = PixmapPaint {
                opacity: group.opacity.max(0.0),
                ..PixmapPaint::default()
            };
            canvas.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
            Ok(())
        })
    }

    fn stamp(&mut self, stamp: &Stamp, state: State, canvas: &mut Pixmap) -> io::Result<()> {
        let state = State {
            transform: state.transform.pre_concat(stamp.transform),
            tint: stamp.tint.unwrap_or(state.tint),
        };
        let symbol = &stamp.symbol;
        let clip = symbol.bounds.rounded(0.0).filter(|_| overflows(symbol));
        clipped(clip.as_ref(), state, canvas, &mut |state, canvas| {
            self.items(&symbol.items, state, canvas)
        })
    }
}

/// The upright picture, at a size from `Raster::size_for`.
fn decoded(image: &Image, size: (u32, u32)) -> io::Result<Pixmap> {
    image.raster.with_pixels(size, image.pale, |mut pixels| {
        pixels.apply_orientation(image.raster.orientation());
        let size = IntSize::from_wh(pixels.width(), pixels.height());
        let mut bytes = pixels.into_rgba8().into_raw();
        let pixels = bytes.as_chunks_mut::<4>().0.iter_mut();
        for [colors @ .., alpha] in pixels.filter(|pixel| pixel[3] < u8::MAX) {
            *colors = colors.map(|level| mix(0, level, *alpha));
        }
        size.and_then(|size| Pixmap::from_vec(bytes, size))
            .ok_or_else(no_pixels)
    })
}

/// From `under` to `over`, by `cover` out of 255.
fn mix(under: u8, over: u8, cover: u8) -> u8 {
    let (cover, rest) = (u16::from(cover), u16::from(u8::MAX - cover));
    ((u16::from(over) * cover + u16::from(under) * rest + 127) / 255) as u8
}

/// Paints inside a clip. `paint` works freely on a copy of that part of the canvas, and the copy
/// goes back through the clip once, which is far quicker than masking every shape.
fn clipped(
    clip: Option<&Path>,
    state: State,
    canvas: &mut Pixmap,
    paint: &mut dyn FnMut(State, &mut Pixmap) -> io::Result<()>,
) -> io::Result<()> {
    let Some(clip) = clip else {
        return paint(state, canvas);
    };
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

impl State {
    fn paint(self, paint: &Paint) -> Option<tiny_skia::Paint<'static>> {
        Some(brush(match paint {
            Paint::Solid(color) => Shader::SolidColor(skia_color(*color)),
            Paint::Tint => Shader::SolidColor(skia_color(self.tint)),
            Paint::Gradient(gradient) => gradient_shader(gradient)?,
        }))
    }
}

fn paint_shape(shape: &Shape, state: State, canvas: &mut Pixmap) {
    if let Some(paint) = shape.fill.as_ref().and_then(|fill| state.paint(fill)) {
        let rule = if shape.even_odd {
            FillRule::EvenOdd
        } else {
            FillRule::Winding
        };
        canvas.fill_path(&shape.path, &paint, rule, state.transform, None);
    }
    if let Some(stroke) = shape.stroke.as_ref().filter(|stroke| stroke.width > 0.0)
        && let Some(paint) = state.paint(&stroke.paint)
    {
        canvas.stroke_path(
            &shape.path,
            &paint,
            &skia_stroke(stroke),
            state.transform,
            None,
        );
    }
}

fn gradient_shader(gradient: &Gradient) -> Option<Shader<'static>> {
    let stops = gradient
        .stops
        .iter()
        .map(|&(offset, color)| GradientStop::new(offset, skia_color(color)))
        .collect();
    let origin = Point::zero();
    match gradient.radial {
        true => RadialGradient::new(
            origin,
            0.0,
            origin,
            1.0,
            stops,
            SpreadMode::Pad,
            gradient.transform,
        ),
        false => LinearGradient::new(
            origin,
            Point::from_xy(1.0, 0.0),
            stops,
            SpreadMode::Pad,
            gradient.transform,
        ),
    }
}

fn brush(shader: Shader<'_>) -> tiny_skia::Paint<'_> {
    tiny_skia::Paint {
        shader,
        anti_alias: true,
        ..Default::default()
    }
}

fn skia_color(
    Color {
        red,
        green,
        blue,
        alpha,
    }: Color,
) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

/// Transparent pixels.
pub fn blank(width: u32, height: u32) -> io::Result<Pixmap> {
    Pixmap::new(width, height).ok_or_else(no_pixels)
}

fn no_pixels() -> io::Error {
    io::Error::other("a picture needs at least one pixel")
}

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
    encoder.set_compression(Compression::Fast);
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: dots,
        yppu: dots,
        unit: Unit::Meter,
    }));
    let bytes = if is_opaque {
        let mut bytes = pixmap.take();
        let pixels = bytes.len() / 4;
        (0..pixels).for_each(|pixel| bytes.copy_within(pixel * 4..pixel * 4 + 3, pixel * 3));
        bytes.truncate(pixels * 3);
        bytes
    } else {
        pixmap.take_demultiplied()
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    Ok(file)
}
