//! Cut marks and the ruler as printpdf operations, which draw on the page itself.

use std::sync::Arc;

use printpdf::{
    Codepoint, CurTransMat, FontId, Line, LineCapStyle, LineDashPattern, LineJoinStyle, LinePoint,
    Op, PdfFontHandle, Pt, Rgb, TextItem, TextMatrix,
};
use resvg::tiny_skia::PathSegment;

use super::form::{self, Resource};
use super::text::UsedGlyphs;
use crate::game::Color;
use crate::imposition::Document;
use crate::scene::{GlyphRun, Item, LineCap, LineJoin, Paint, Shape, Transform};

/// A document's guides. One that is more than straight lines and plain words is left out, and
/// becomes a form as a card does.
#[derive(Default)]
pub struct Guides {
    /// The operations for each face, in millimetres with y downward.
    faces: Vec<(usize, Vec<Op>)>,
    /// The fonts that they name, by position.
    pub fonts: Vec<Resource>,
    pub glyphs: UsedGlyphs,
}

impl Guides {
    pub fn new(document: &Document) -> Self {
        let mut guides = Self::default();
        for &index in &document.guides {
            let (mut ops, face) = (Vec::new(), document.faces.get(index));
            if face.is_some_and(|face| guides.items(&face.items, &mut ops).is_some()) {
                guides.faces.push((index, ops));
            }
        }
        guides
    }

    /// The operations that draw a face, if it is one of these.
    pub fn ops(&self, face: usize) -> Option<&[Op]> {
        let (_, ops) = self.faces.iter().find(|(index, _)| *index == face)?;
        Some(ops)
    }

    fn items(&mut self, items: &[Item], ops: &mut Vec<Op>) -> Option<()> {
        items.iter().try_for_each(|item| match item {
            Item::Shape(shape) => lines(shape, ops),
            Item::Text(run) => self.text(run, ops),
            Item::Group(group) if group.clip.is_none() && group.opacity == 1.0 => {
                ops.extend([Op::SaveGraphicsState, transform(group.transform)]);
                self.items(&group.items, ops)?;
                ops.push(Op::RestoreGraphicsState);
                Some(())
            }
            _ => None,
        })
    }

    /// The text uses the same font subset as the cards.
    fn text(&mut self, run: &GlyphRun, ops: &mut Vec<Op>) -> Option<()> {
        let mut glyphs = Vec::new();
        for glyph in &run.glyphs {
            let text = run.text.get(glyph.text_start.into()..)?.get(..1);
            let text = text.filter(|_| (glyph.text_len, glyph.dx, glyph.dy) == (1, 0, 0))?;
            let width = self.glyphs.add(&run.font, glyph.id, text);
            let kerning = f32::from(width) - f32::from(glyph.advance);
            glyphs.push(Codepoint::new(glyph.id, kerning));
        }
        let font = PdfFontHandle::External(FontId(form::name(self.fonts.len())));
        self.fonts.push(Resource::Font(Arc::clone(&run.font)));
        let (col, size) = (color(run.color)?, Pt(run.size));
        let matrix = TextMatrix::Raw([1.0, 0.0, 0.0, -1.0, run.x, run.y]);
        let items = vec![TextItem::GlyphIds(glyphs)];
        ops.extend([
            Op::SetFillColor { col },
            Op::StartTextSection,
            Op::SetFont { font, size },
            Op::SetTextMatrix { matrix },
            Op::ShowText { items },
            Op::EndTextSection,
        ]);
        Some(())
    }
}

fn lines(shape: &Shape, ops: &mut Vec<Op>) -> Option<()> {
    let stroke = shape.stroke.as_ref().filter(|_| shape.fill.is_none())?;
    let (Paint::Solid(ink), LineCap::Butt, LineJoin::Bevel) =
        (&stroke.paint, stroke.cap, stroke.join)
    else {
        return None;
    };
    let (col, pt) = (color(*ink)?, Pt(stroke.width));
    let (cap, join) = (LineCapStyle::Butt, LineJoinStyle::Bevel);
    let dash = LineDashPattern::new(0.0, &stroke.dashes);
    ops.extend([
        Op::SetOutlineColor { col },
        Op::SetOutlineThickness { pt },
        Op::SetLineCapStyle { cap },
        Op::SetLineJoinStyle { join },
        Op::SetLineDashPattern { dash },
    ]);
    for segment in shape.path.segments() {
        let (PathSegment::MoveTo(to) | PathSegment::LineTo(to)) = segment else {
            return None;
        };
        let (x, y) = (Pt(to.x), Pt(to.y));
        let point = LinePoint {
            p: printpdf::Point { x, y },
            bezier: false,
        };
        match (segment, ops.last_mut()) {
            (PathSegment::LineTo(_), Some(Op::DrawLine { line })) => line.points.push(point),
            _ => ops.push(Op::DrawLine {
                line: Line {
                    points: vec![point],
                    is_closed: false,
                },
            }),
        }
    }
    Some(())
}

/// An opaque colour. A grey stays a grey, so that a printer uses only black ink for it.
fn color(color: Color) -> Option<printpdf::Color> {
    let [red, green, blue] = [color.red, color.green, color.blue].map(form::share);
    (color.alpha == u8::MAX).then(|| match red == green && green == blue {
        true => printpdf::Color::Greyscale(printpdf::Greyscale::new(red, None)),
        false => printpdf::Color::Rgb(Rgb::new(red, green, blue, None)),
    })
}

pub fn transform(t: Transform) -> Op {
    // Adding zero turns -0 into 0.
    let matrix = CurTransMat::Raw([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(|n| n + 0.0));
    Op::SetTransformationMatrix { matrix }
}
