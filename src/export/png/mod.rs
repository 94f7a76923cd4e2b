//! Display lists as pixels.
//!
//! A glyph, a symbol or a picture is painted once for each size, as a sprite, and then copied to
//! every place that shows it.

mod encode;
mod pixels;
mod shape;

use std::io;
use std::sync::Arc;

use resvg::tiny_skia::{
    FillRule, FilterQuality, IntRect, Pattern, Pixmap, PixmapPaint, SpreadMode,
};

pub use self::encode::encode;
pub use self::pixels::blank;

use self::pixels::{blit, check_reach, clipped, decoded};
use self::shape::{brush, paint_shape};
use super::prepared::Prepared;
use super::{glyphs, max_scale, overflows};
use crate::game::Color;
use crate::scene::geometry::Rect;
use crate::scene::walk::{mapped, overlap, walk};
use crate::scene::{Face, GlyphRun, Group, Image, Item, Paint, Shape, Symbol, Transform};

/// The most bytes of sprites that are kept for later faces.
const KEPT_BYTES: usize = 48 << 20;
/// A symbol with more pixels than this is painted where it stands, and not kept.
const SPRITE_PIXELS: f32 = 4e6;
/// A sprite is painted for this many places within a pixel, across and down.
const SUBPIXELS: f32 = 4.0;

/// Paints faces on any number of threads, which share its sprites.
#[derive(Default)]
pub struct Painter {
    sprites: Prepared<Key, Option<Sprite>, KEPT_BYTES>,
}

/// All that decides a sprite's pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    /// A symbol's id, or a font's and a glyph's; the bits of its transform; and its tint.
    Drawing((u128, Option<u16>), [u32; 6], Color),
    /// A picture's id, whether it is pale, and its size in pixels.
    Picture(u128, bool, (u32, u32)),
}

struct Sprite {
    pixmap: Pixmap,
    /// Where its top left corner is, from the pixel that holds the drawing's origin.
    corner: (i64, i64),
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
        &self,
        face: &Face,
        view: Rect,
        (width, height): (u32, u32),
    ) -> io::Result<Pixmap> {
        let mut pixmap = blank(width, height)?;
        pixmap.data_mut().fill(u8::MAX);
        let scale = Transform::from_scale(width as f32 / view.width, height as f32 / view.height);
        let state = State {
            transform: scale.pre_translate(-view.x, -view.y),
            tint: Color::BLACK,
        };
        self.items(&face.items, state, &mut pixmap)?;
        Ok(pixmap)
    }

    fn items(&self, items: &[Item], state: State, canvas: &mut Pixmap) -> io::Result<()> {
        for item in items {
            match item {
                Item::Shape(shape) => paint_shape(shape, state, canvas)?,
                Item::Text(run) => self.run(run, state, canvas)?,
                Item::Image(image) => self.image(image, state, canvas)?,
                Item::Group(group) => self.group(group, state, canvas)?,
                Item::Stamp(stamp) => {
                    let state = State {
                        transform: state.transform.pre_concat(stamp.transform),
                        tint: stamp.tint.unwrap_or(state.tint),
                    };
                    let symbol = || Some(stamp.symbol.clone());
                    self.stamp((stamp.symbol.id, None), &symbol, state, canvas)?;
                }
            }
        }
        Ok(())
    }

    fn run(&self, run: &GlyphRun, state: State, canvas: &mut Pixmap) -> io::Result<()> {
        let mut transform = state.transform.pre_concat(glyphs::transform(run));
        // A level baseline lies between two rows of pixels, which makes its letters sharper too.
        if !transform.has_skew() {
            transform.ty = transform.ty.round();
        }
        for (glyph, x, y) in glyphs::placed(run) {
            let state = State {
                transform: transform.pre_translate(x, y),
                tint: run.color,
            };
            let symbol = || {
                let path = glyphs::outline(&run.font, glyph)?;
                let bounds = Rect::around(&path).inset(-1.0, -1.0);
                let shape = Shape {
                    path,
                    fill: Some(Paint::Tint),
                    even_odd: false,
                    stroke: None,
                };
                Some(Symbol::new(bounds, vec![Item::Shape(shape)]))
            };
            self.stamp((run.font.id, Some(glyph)), &symbol, state, canvas)?;
        }
        Ok(())
    }

    fn image(&self, image: &Image, state: State, canvas: &mut Pixmap) -> io::Result<()> {
        let (raster, rect, transform) = (&image.raster, image.rect, state.transform);
        let Some(outline) = rect.rounded(0.0) else {
            return Ok(());
        };
        check_reach(&outline, 0.0, state)?;
        // An upright picture is scaled straight to the pixels that it touches, if it has enough.
        let is_upright = !transform.has_skew() && transform.sx > 0.0 && transform.sy > 0.0;
        let exact = touched(mapped(rect, transform))
            .filter(|_| is_upright)
            .and_then(|area| Some((area, raster.exact_size(area.width(), area.height())?)));
        let scale = max_scale(transform);
        let near = || raster.size_for(rect.width * scale, rect.height * scale);
        let size = exact.map_or_else(near, |(_, size)| size);
        let make = || {
            let (pixmap, corner) = (decoded(image, size)?, (0, 0));
            Ok(Some(Sprite { pixmap, corner }))
        };
        let sprite = self.sprite(Key::Picture(raster.id, image.pale, size), make)?;
        let Some(Sprite { pixmap, .. }) = &*sprite else {
            return Ok(());
        };
        if let Some((area, _)) = exact {
            blit(pixmap, (area.x().into(), area.y().into()), canvas);
            return Ok(());
        }
        let (across, down) = (
            rect.width / pixmap.width() as f32,
            rect.height / pixmap.height() as f32,
        );
        let placed = Transform::from_row(across, 0.0, 0.0, down, rect.x, rect.y);
        let (spread, quality) = (SpreadMode::Pad, FilterQuality::Bilinear);
        let paint = brush(Pattern::new(pixmap.as_ref(), spread, quality, 1.0, placed));
        canvas.fill_path(&outline, &paint, FillRule::Winding, transform, None);
        Ok(())
    }

    fn group(&self, group: &Group, state: State, canvas: &mut Pixmap) -> io::Result<()> {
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

    /// Paints a symbol, for which `symbol` is asked only if it has no sprite.
    fn stamp(
        &self,
        id: (u128, Option<u16>),
        symbol: &dyn Fn() -> Option<Arc<Symbol>>,
        state: State,
        canvas: &mut Pixmap,
    ) -> io::Result<()> {
        let split = |place: f32| {
            let place = (place * SUBPIXELS).round() / SUBPIXELS;
            (place.floor() as i32, place - place.floor())
        };
        let ((left, tx), (top, ty)) = (split(state.transform.tx), split(state.transform.ty));
        let transform = Transform {
            tx,
            ty,
            ..state.transform
        };
        let Transform { sx, kx, ky, sy, .. } = transform;
        let key = Key::Drawing(id, [sx, kx, ky, sy, tx, ty].map(f32::to_bits), state.tint);
        let make = || match symbol() {
            Some(symbol) => self.new_sprite(&symbol, State { transform, ..state }),
            None => Ok(None),
        };
        match &*self.sprite(key, make)? {
            Some(Sprite { pixmap, corner }) => {
                let corner = (corner.0 + i64::from(left), corner.1 + i64::from(top));
                blit(pixmap, corner, canvas);
                Ok(())
            }
            None => symbol().map_or(Ok(()), |symbol| self.symbol(&symbol, state, canvas)),
        }
    }

    fn sprite(
        &self,
        key: Key,
        make: impl FnOnce() -> io::Result<Option<Sprite>>,
    ) -> io::Result<Arc<Option<Sprite>>> {
        self.sprites.get(key, || {
            let sprite = make()?;
            let bytes = sprite.as_ref().map_or(0, |it| it.pixmap.data().len());
            Ok((sprite, bytes))
        })
    }

    /// `None` if the symbol shows nothing, or is too large.
    fn new_sprite(&self, symbol: &Symbol, state: State) -> io::Result<Option<Sprite>> {
        let Some(area) = ink(&symbol.items)
            .and_then(|ink| overlap(ink, symbol.bounds))
            .map(|ink| mapped(ink, state.transform).inset(-1.0, -1.0))
            .filter(|area| area.width * area.height <= SPRITE_PIXELS)
            .and_then(touched)
        else {
            return Ok(None);
        };
        let mut pixmap = blank(area.width(), area.height())?;
        let transform = (state.transform).post_translate(-(area.x() as f32), -(area.y() as f32));
        self.symbol(symbol, State { transform, ..state }, &mut pixmap)?;
        let corner = (area.x().into(), area.y().into());
        Ok(Some(Sprite { pixmap, corner }))
    }

    fn symbol(&self, symbol: &Symbol, state: State, canvas: &mut Pixmap) -> io::Result<()> {
        let clip = symbol.bounds.rounded(0.0).filter(|_| overflows(symbol));
        clipped(clip.as_ref(), state, canvas, &mut |state, canvas| {
            self.items(&symbol.items, state, canvas)
        })
    }
}

/// The pixels that a box covers by more than a trace.
fn touched(area: Rect) -> Option<IntRect> {
    let area = area.inset(0.01, 0.01);
    let (left, top) = (area.x.floor() as i32, area.y.floor() as i32);
    IntRect::from_ltrb(
        left,
        top,
        area.right().ceil() as i32,
        area.bottom().ceil() as i32,
    )
}

/// A box around all that these items paint.
fn ink(items: &[Item]) -> Option<Rect> {
    let mut boxes = Vec::new();
    walk(items, &mut |item, place| {
        let mut add = |rect: Rect| boxes.extend(place.shown(rect));
        match item {
            Item::Shape(shape) => {
                // A mitred corner reaches this far.
                let reach = shape.stroke.as_ref().map_or(0.0, |it| 2.0 * it.width);
                add(Rect::around(&shape.path).inset(-reach, -reach));
            }
            Item::Text(run) => {
                for (glyph, x, y) in glyphs::placed(run) {
                    if let Some(path) = glyphs::outline(&run.font, glyph) {
                        let transform = glyphs::transform(run).pre_translate(x, y);
                        add(mapped(Rect::around(&path), transform));
                    }
                }
            }
            Item::Image(image) => add(image.rect),
            Item::Stamp(stamp) => add(mapped(stamp.symbol.bounds, stamp.transform)),
            Item::Group(_) => {}
        }
        false
    });
    boxes.into_iter().reduce(Rect::union)
}
