//! The outlines of glyphs, for wherever text is drawn as shapes.

use resvg::tiny_skia::PathBuilder;
use skrifa::instance::Size;
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

use super::{Font, GlyphRun, Path, Transform};

/// A glyph's outline in thousandths of an em, with y downward; `None` if it shows nothing.
pub fn outline(font: &Font, glyph: u16) -> Option<Path> {
    let face = FontRef::from_index(&font.data, font.index).ok()?;
    let mut pen = PathPen(PathBuilder::new());
    face.outline_glyphs()
        .get(glyph.into())?
        .draw((Size::new(1000.0), font.location()), &mut pen)
        .ok()?;
    pen.0.finish()
}

/// From the space of a run's outlines to the space that the run stands in.
pub fn transform(run: &GlyphRun) -> Transform {
    Transform::from_row(run.size / 1000.0, 0.0, 0.0, run.size / 1000.0, run.x, run.y)
}

/// Each glyph of a run, and where its outline goes.
pub fn placed(run: &GlyphRun) -> impl Iterator<Item = (u16, f32, f32)> {
    run.glyphs.iter().scan(0.0, |pen, glyph| {
        let x = *pen + f32::from(glyph.dx);
        *pen += f32::from(glyph.advance);
        Some((glyph.id, x, -f32::from(glyph.dy)))
    })
}

struct PathPen(PathBuilder);

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, -y1, x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, -y1, x2, -y2, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
