//! Synthetic bold and italic, for a font that has no such face.

use crate::font::Variant;
use crate::game::Color;
use crate::scene::geometry::Rect;
use crate::scene::glyphs;
use crate::scene::{GlyphRun, Group, Item, Paint, Shape, Stamp, Stroke, Symbol, Transform};

/// How much thicker strokes get, in thousandths of an em.
pub const THICKENING: f32 = 36.0;
/// How far letters lean for each unit of their height.
const SLANT: f32 = 0.2;

/// The run, thickened if it lacks bold and slanted if it lacks italic. It stays real text.
pub fn synthesize(mut run: GlyphRun, lacking: Variant) -> Item {
    if lacking == Variant::default() {
        return Item::Text(run);
    }
    let opacity = f32::from(std::mem::replace(&mut run.color.alpha, u8::MAX)) / 255.0;
    let transform = slant(&run, lacking);
    let thickened = glyphs::placed(&run).filter(|_| lacking.bold);
    let mut items: Vec<Item> = thickened
        .filter_map(|glyph| embolden(&run, glyph))
        .collect();
    items.push(Item::Text(run));
    Item::Group(Group {
        transform,
        opacity,
        ..Group::new(items)
    })
}

/// What leans a run about its baseline, if it lacks italic.
pub fn slant(run: &GlyphRun, lacking: Variant) -> Transform {
    let slant = if lacking.italic { SLANT } else { 0.0 };
    Transform::from_row(1.0, 0.0, -slant, 1.0, slant * run.y, 0.0)
}

/// A line around one glyph, as a symbol so that an output stores it once.
fn embolden(run: &GlyphRun, (glyph, x, y): (u16, f32, f32)) -> Option<Item> {
    let path = glyphs::outline(&run.font, glyph)?;
    let ink = path.bounds();
    let bounds =
        Rect::new(ink.x(), ink.y(), ink.width(), ink.height()).inset(-THICKENING, -THICKENING);
    let stroke = Some(Stroke {
        paint: Paint::Tint,
        ..Stroke::solid(Color::BLACK, THICKENING)
    });
    let shape = Shape {
        path,
        fill: None,
        even_odd: false,
        stroke,
    };
    Some(Item::Stamp(Stamp {
        symbol: Symbol::new(bounds, vec![Item::Shape(shape)]),
        transform: glyphs::transform(run).pre_translate(x, y),
        tint: Some(run.color),
    }))
}
