//! Display lists as pixels.

use std::io;
use std::rc::Rc;

use png::{BitDepth, ColorType, Compression, Encoder, PixelDimensions, Unit};
use resvg::tiny_skia::{
    self, FillRule, FilterQuality, GradientStop, IntSize, LinearGradient, Mask, Pattern, Pixmap,
    PixmapPaint, Point, RadialGradient, Shader, SpreadMode,
};
use rustc_hash::FxHashMap;

use super::{INCH, glyphs, max_scale, overflows, skia_stroke};
use crate::game::Color;
use crate::scene::geometry::Rect;
use crate::scene::{
    Face, GlyphRun, Gradient, Group, Image, Item, Paint, Path, Shape, Stamp, Transform,
};

/// The most bytes of decoded pictures that a painter keeps for later faces.
const KEPT_BYTES: usize = 32 << 20;

/// Paints faces on one thread, and remembers the glyphs and pictures that it has seen.
#[derive(Default)]
pub struct Painter {
    outlines: FxHashMap<(u128, u16), Option<Path>>,
    pictures: FxHashMap<(u128, bool, (u32, u32)), Rc<Pixmap>>,
}

/// The transform, clip and tint that an item inherits from the items around it.
#[derive(Clone, Copy)]
struct State<'a> {
    transform: Transform,
    mask: Option<&'a Mask>,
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
            mask: None,
            tint: Color::BLACK,
        };
        self.items(&face.items, state, &mut pixmap)?;
        Ok(pixmap)
    }

    fn items(&mut self, items: &[Item], state: State<'_>, canvas: &mut Pixmap) -> io::Result<()> {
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

    fn run(&mut self, run: &GlyphRun, state: State<'_>, canvas: &mut Pixmap) {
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
                    state.mask,
                );
            }
        }
    }

    fn image(&mut self, image: &Image, state: State<'_>, canvas: &mut Pixmap) -> io::Result<()> {
        let (rect, scale) = (image.rect, max_scale(state.transform));
        let Some(outline) = rect.rounded(0.0) else {
            return Ok(());
        };
        let pixels = self.pixels(
            image,
            image
                .raster
                .size_for(rect.width * scale, rect.height * scale),
        )?;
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
            state.mask,
        );
        Ok(())
    }

    fn pixels(&mut self, image: &Image, size: (u32, u32)) -> io::Result<Rc<Pixmap>> {
        let key = (image.raster.id, image.pale, size);
        if let Some(pixels) = self.pictures.get(&key) {
            return Ok(pixels.clone());
        }
        let pixels = Rc::new(image.raster.with_pixels(size, image.pale, |mut pixels| {
            pixels.apply_orientation(image.raster.orientation());
            let size = IntSize::from_wh(pixels.width(), pixels.height());
            let mut bytes = pixels.into_rgba8().into_raw();
            for [colors @ .., alpha] in bytes
                .as_chunks_mut::<4>()
                .0
                .iter_mut()
                .filter(|pixel| pixel[3] < u8::MAX)
            {
                *colors =
                    colors.map(|level| ((u16::from(level) * u16::from(*alpha) + 127) / 255) as u8);
            }
            size.and_then(|size| Pixmap::from_vec(bytes, size))
                .ok_or_else(no_pixels)
        })?);
        if self
            .pictures
            .values()
            .map(|kept| kept.data().len())
            .sum::<usize>()
            > KEPT_BYTES
        {
            self.pictures.clear();
        }
        self.pictures.insert(key, pixels.clone());
        Ok(pixels)
    }

    fn group(&mut self, group: &Group, state: State<'_>, canvas: &mut Pixmap) -> io::Result<()> {
        let state = State {
            transform: state.transform.pre_concat(group.transform),
            ..state
        };
        let mask = group
            .clip
            .as_ref()
            .and_then(|clip| state.clipped(clip, canvas));
        let mask = mask.as_ref().or(state.mask);
        if group.opacity >= 1.0 {
            return self.items(&group.items, State { mask, ..state }, canvas);
        }
        let mut layer = blank(canvas.width(), canvas.height())?;
        self.items(
            &group.items,
            State {
                mask: None,
                ..state
            },
            &mut layer,
        )?;
        let paint = PixmapPaint {
            opacity: group.opacity.max(0.0),
            ..PixmapPaint::default()
        };
        canvas.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), mask);
        Ok(())
    }

    fn stamp(&mut self, stamp: &Stamp, state: State<'_>, canvas: &mut Pixmap) -> io::Result<()> {
        let transform = state.transform.pre_concat(stamp.transform);
        let state = State {
            transform,
            tint: stamp.tint.unwrap_or(state.tint),
            ..state
        };
        let clip = stamp
            .symbol
            .bounds
            .rounded(0.0)
            .filter(|_| overflows(&stamp.symbol));
        let mask = clip.and_then(|clip| state.clipped(&clip, canvas));
        self.items(
            &stamp.symbol.items,
            State {
                mask: mask.as_ref().or(state.mask),
                ..state
            },
            canvas,
        )
    }
}

impl State<'_> {
    fn clipped(self, clip: &Path, canvas: &Pixmap) -> Option<Mask> {
        let mut mask = Mask::new(canvas.width(), canvas.height())?;
        mask.fill_path(clip, FillRule::Winding, true, self.transform);
        if let Some(outer) = self.mask {
            mask.data_mut()
                .iter_mut()
                .zip(outer.data())
                .for_each(|(cover, outer)| *cover = (*cover).min(*outer));
        }
        Some(mask)
    }

    fn paint(self, paint: &Paint) -> Option<tiny_skia::Paint<'static>> {
        Some(brush(match paint {
            Paint::Solid(color) => Shader::SolidColor(skia_color(*color)),
            Paint::Tint => Shader::SolidColor(skia_color(self.tint)),
            Paint::Gradient(gradient) => gradient_shader(gradient)?,
        }))
    }
}

fn paint_shape(shape: &Shape, state: State<'_>, canvas: &mut Pixmap) {
    if let Some(paint) = shape.fill.as_ref().and_then(|fill| state.paint(fill)) {
        let rule = if shape.even_odd {
            FillRule::EvenOdd
        } else {
            FillRule::Winding
        };
        canvas.fill_path(&shape.path, &paint, rule, state.transform, state.mask);
    }
    if let Some(stroke) = shape.stroke.as_ref().filter(|stroke| stroke.width > 0.0)
        && let Some(paint) = state.paint(&stroke.paint)
    {
        canvas.stroke_path(
            &shape.path,
            &paint,
            &skia_stroke(stroke),
            state.transform,
            state.mask,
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
