//! Display lists to PDF, PNG, SVG or Tabletop Simulator, and cards to CSV.

pub mod csv;
pub mod cutout;
pub mod names;
mod numbers;
pub mod pdf;
pub mod picture;
pub mod png;
mod prepared;
pub mod shop;
pub mod svg;
#[cfg(test)]
mod tests;
pub mod tts;
pub mod viewport;
pub mod vtt;

use resvg::tiny_skia::{self, StrokeDash};

use crate::scene::geometry::length;
use crate::scene::glyphs;
use crate::scene::{Item, LineJoin, Stroke, Symbol, Transform};

/// Millimetres in an inch.
pub const INCH: f32 = 25.4;

/// The larger of the factors by which a transform scales its two axes.
fn max_scale(transform: Transform) -> f32 {
    length(transform.sx, transform.ky).max(length(transform.kx, transform.sy))
}

/// Whether a symbol may draw outside its bounds. Clipping is slow, and few icons need it.
fn overflows(symbol: &Symbol) -> bool {
    !symbol.items.iter().all(|item| {
        let Item::Shape(shape) = item else {
            return false;
        };
        let reach = |stroke: &Stroke| {
            stroke.width
                * if stroke.join == LineJoin::Round {
                    0.75
                } else {
                    2.0
                }
        };
        let reach = shape.stroke.as_ref().map_or(0.0, reach);
        let (room, used) = (symbol.bounds.inset(reach, reach), shape.path.bounds());
        room.x <= used.left()
            && room.y <= used.top()
            && used.right() <= room.right()
            && used.bottom() <= room.bottom()
    })
}

/// A stroke as tiny-skia takes it.
fn skia_stroke(stroke: &Stroke) -> tiny_skia::Stroke {
    // tiny-skia needs an even number of lengths, which repeating the pattern gives.
    let dash = StrokeDash::new(stroke.dashes.repeat(2), 0.0);
    tiny_skia::Stroke {
        width: stroke.width,
        line_cap: stroke.cap,
        line_join: stroke.join,
        dash,
        miter_limit: 4.0,
    }
}
