//! Paints text that has been placed: plainly, or with an outline, a shadow or a gradient.
//!
//! The effects are shapes. The letters themselves stay text, so a search finds each of them once.

use std::sync::Arc;

use resvg::tiny_skia::PathBuilder;

use super::synthetic::{THICKENING, slant, synthesize};
use crate::font::Variant;
use crate::game::Color;
use crate::scene::geometry::{Rect, length};
use crate::scene::walk::walk;
use crate::scene::{
    GlyphRun, Group, Item, LineCap, Paint, Path, Shape, Stamp, Stroke, Symbol, Transform, glyphs,
};

const POINTS_A_LETTER: usize = 40;

#[derive(Default)]
pub struct Lettering {
    /// Fills the letters that markup has given no colour.
    pub gradient: Option<Paint>,
    /// Its paint, and how far it reaches from the letters.
    pub outline: Option<(Paint, f32)>,
    /// Its colour, and how far to the right and down it falls.
    pub shadow: Option<(Color, f32, f32)>,
}

/// Text in its place.
pub struct Placed {
    /// From the top of the first line's capitals to the last baseline.
    pub bounds: Option<Rect>,
    color: Color,
    /// Each with the colour that markup gave it.
    pieces: Vec<(Piece, Option<Color>)>,
}

pub(super) enum Piece {
    /// With the bold or italic that their font lacks.
    Letters(GlyphRun, Variant),
    Icon(Arc<Symbol>, Transform),
    /// A line of this width.
    Rule(Path, f32),
}

impl Placed {
    pub(super) fn new(color: Color) -> Self {
        let (bounds, pieces) = Default::default();
        Self {
            bounds,
            color,
            pieces,
        }
    }

    pub(super) fn add(&mut self, piece: Option<Piece>, color: Option<Color>) {
        self.pieces.extend(piece.map(|piece| (piece, color)));
    }

    pub(super) fn add_line(&mut self, line: Rect) {
        self.bounds = Some(self.bounds.map_or(line, |bounds| bounds.union(line)));
    }

    /// Takes away the colours that markup gave.
    pub fn in_one_color(mut self) -> Self {
        self.pieces.iter_mut().for_each(|(_, color)| *color = None);
        self
    }

    /// How much an effect adds to the display list, in shapes of about a letter's size.
    pub fn silhouette_size(&self) -> usize {
        let mut size = 0;
        for (piece, _) in &self.pieces {
            match piece {
                Piece::Letters(run, _) => size += run.glyphs.len(),
                Piece::Rule(..) => size += 1,
                Piece::Icon(symbol, _) => walk(&symbol.items, &mut |item, _| {
                    if let Item::Shape(shape) = item {
                        size += shape.path.points().len().div_ceil(POINTS_A_LETTER);
                    }
                    true
                }),
            }
        }
        size
    }

    pub fn draw(self, lettering: &Lettering, out: &mut Vec<Item>) {
        if lettering.outline.is_some() || lettering.shadow.is_some() {
            self.draw_behind(lettering, out);
        }
        for (piece, own) in self.pieces {
            let mut color = own.unwrap_or(self.color);
            let gradient = lettering.gradient.as_ref().filter(|_| own.is_none());
            if let Some(gradient) = gradient.filter(|_| !matches!(piece, Piece::Icon(..))) {
                out.extend(
                    piece
                        .silhouettes()
                        .iter()
                        .map(|it| it.painted(gradient, 0.0)),
                );
                color.alpha = 0;
            }
            out.extend(piece.into_item(color));
        }
    }

    /// Draws the shadow and the outline, which lie behind all the letters.
    fn draw_behind(&self, lettering: &Lettering, out: &mut Vec<Item>) {
        let silhouettes = self
            .pieces
            .iter()
            .flat_map(|(piece, _)| piece.silhouettes());
        let silhouettes: Vec<Silhouette> = silhouettes.collect();
        let reach = lettering.outline.as_ref().map_or(0.0, |(_, reach)| *reach);
        // Its shapes overlap, so a layer is faded as a whole.
        let mut layer = |paint: &Paint, transform: Transform| {
            let (paint, opacity) = match paint {
                Paint::Solid(color) => (&Paint::Solid(opaque(*color)), opacity(*color)),
                other => (other, 1.0),
            };
            let items = silhouettes
                .iter()
                .map(|it| it.painted(paint, reach))
                .collect();
            out.push(Item::Group(Group {
                transform,
                opacity,
                ..Group::new(items)
            }));
        };
        if let Some((color, x, y)) = lettering.shadow {
            layer(&Paint::Solid(color), Transform::from_translate(x, y));
        }
        if let Some((paint, _)) = &lettering.outline {
            layer(paint, Transform::identity());
        }
    }
}

impl Piece {
    fn into_item(self, color: Color) -> Option<Item> {
        Some(match self {
            Self::Letters(run, _) if color.alpha == 0 => Item::Text(GlyphRun { color, ..run }),
            Self::Letters(run, lacking) => synthesize(GlyphRun { color, ..run }, lacking),
            Self::Rule(..) if color.alpha == 0 => return None,
            Self::Rule(path, width) => {
                Silhouette::line(path, width).painted(&Paint::Solid(color), 0.0)
            }
            Self::Icon(symbol, transform) => {
                let tint = Some(opaque(color));
                let stamp = Item::Stamp(Stamp {
                    symbol,
                    transform,
                    tint,
                });
                match color.alpha {
                    u8::MAX => stamp,
                    _ => Item::Group(Group {
                        opacity: opacity(color),
                        ..Group::new(vec![stamp])
                    }),
                }
            }
        })
    }

    fn silhouettes(&self) -> Vec<Silhouette> {
        let mut all = Vec::new();
        match self {
            Self::Letters(run, lacking) => all.extend(Silhouette::letters(run, *lacking)),
            Self::Rule(path, width) => all.push(Silhouette::line(path.clone(), *width)),
            Self::Icon(symbol, transform) => {
                Silhouette::collect(&symbol.items, *transform, &mut all)
            }
        }
        all
    }
}

/// An area that something covers: the inside of a path, a line along it, or both.
struct Silhouette {
    path: Path,
    is_filled: bool,
    even_odd: bool,
    line_width: f32,
}

impl Silhouette {
    fn line(path: Path, line_width: f32) -> Self {
        Self {
            path,
            is_filled: false,
            even_odd: false,
            line_width,
        }
    }

    fn letters(run: &GlyphRun, lacking: Variant) -> Option<Self> {
        let mut path = PathBuilder::new();
        for (glyph, x, y) in glyphs::placed(run) {
            let moved = |outline: Path| outline.transform(Transform::from_translate(x, y));
            if let Some(outline) = glyphs::outline(&run.font, glyph).and_then(moved) {
                path.push_path(&outline);
            }
        }
        let path = path
            .finish()?
            .transform(slant(run, lacking).pre_concat(glyphs::transform(run)))?;
        let thickening = if lacking.bold { THICKENING } else { 0.0 };
        Some(Self {
            is_filled: true,
            ..Self::line(path, thickening * run.size / 1000.0)
        })
    }

    /// Those of a drawing's shapes. What is clipped or faded is shading inside the others.
    fn collect(items: &[Item], transform: Transform, all: &mut Vec<Self>) {
        for item in items {
            match item {
                Item::Shape(shape) => {
                    let width = shape.stroke.as_ref().map_or(0.0, |stroke| stroke.width);
                    all.extend(shape.path.clone().transform(transform).map(|path| Self {
                        path,
                        is_filled: shape.fill.is_some(),
                        even_odd: shape.even_odd,
                        line_width: width * length(transform.sx, transform.ky),
                    }));
                }
                Item::Group(group) if group.clip.is_none() && group.opacity == 1.0 => {
                    Self::collect(&group.items, transform.pre_concat(group.transform), all);
                }
                Item::Stamp(stamp) => {
                    Self::collect(
                        &stamp.symbol.items,
                        transform.pre_concat(stamp.transform),
                        all,
                    );
                }
                _ => {}
            }
        }
    }

    /// The area, widened by `reach` all round.
    fn painted(&self, paint: &Paint, reach: f32) -> Item {
        let width = self.line_width + 2.0 * reach;
        let stroke = (width > 0.0).then(|| Stroke {
            paint: paint.clone(),
            cap: if reach > 0.0 {
                LineCap::Round
            } else {
                LineCap::Butt
            },
            ..Stroke::solid(Color::BLACK, width)
        });
        Item::Shape(Shape {
            path: self.path.clone(),
            fill: self.is_filled.then(|| paint.clone()),
            even_odd: self.even_odd,
            stroke,
        })
    }
}

fn opaque(color: Color) -> Color {
    Color {
        alpha: u8::MAX,
        ..color
    }
}

fn opacity(color: Color) -> f32 {
    f32::from(color.alpha) / 255.0
}
