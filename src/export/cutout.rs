//! A picture of a card as it is once it is cut out.

use std::io;

use resvg::tiny_skia::{FillRule, Mask, Transform};

use super::png::{self, Painter};
use super::viewport::Viewport;
use crate::game::CardShape;
use crate::scene::Face;

/// A PNG file that is clear outside the card's outline.
pub fn png(painter: &Painter, face: &Face, viewport: &Viewport) -> io::Result<Vec<u8>> {
    let Viewport { view, pixels, dpi } = *viewport;
    let mut pixmap = painter.paint(face, view, pixels)?;
    if face.shape != CardShape::Rectangle
        && let Some((outline, mut mask)) =
            face.outline().path(0.0).zip(Mask::new(pixels.0, pixels.1))
    {
        let scale =
            Transform::from_scale(pixels.0 as f32 / view.width, pixels.1 as f32 / view.height);
        mask.fill_path(
            &outline,
            FillRule::Winding,
            true,
            scale.pre_translate(-view.x, -view.y),
        );
        pixmap.apply_mask(&mask);
    }
    png::encode(pixmap, dpi)
}
