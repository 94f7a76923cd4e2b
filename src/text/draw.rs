//! Lines of shaped text as display items.

use std::borrow::Cow;
use std::sync::Arc;

use resvg::tiny_skia::PathBuilder;
use unicode_bidi::{BidiInfo, Level};

use super::lettering::{Lettering, Piece, Placed};
use super::lines::LineEnd;
use super::{Align, Cell, Ink, Measure, Shaped, width_of};
use crate::font::Variant;
use crate::game::Color;
use crate::scene::geometry::Rect;
use crate::scene::{Font, Glyph, GlyphRun, Item, Symbol, Transform};

/// An icon's height, how far it dips below the baseline as round letters do, the room on each
/// side of it, and its greatest width; all in ems.
const ICON_HEIGHT: f32 = 0.88;
const ICON_DIP: f32 = 0.08;
const ICON_MARGIN: f32 = 0.04;
const ICON_WIDTH: f32 = 8.0;
/// An emoji is an em high and wide, and its middle is that of a capital.
const EMOJI_DIP: f32 = 0.14;
pub(super) const EMOJI_ADVANCE: i16 = 1080;
/// How far below the baseline the lines of `<u>` and `<s>` are, and how thick; in ems.
const UNDERLINE: f32 = 0.13;
const STRIKE: f32 = -0.28;
const RULE_WIDTH: f32 = 0.06;
/// The most that justifying adds to a space, in thousandths of an em.
const WIDEST_SPACE: i64 = 20_000;
/// The most bytes of text in one run, whose offsets have 16 bits.
const RUN_BYTES: u32 = 1 << 15;

/// Where the next glyph goes, and how it looks.
#[derive(Clone, Copy)]
struct Pen {
    x: f32,
    y: f32,
    size: f32,
    color: Color,
}

impl Shaped {
    /// Draws the lines in a box of `measure.width` whose top left corner is at `x`, `y`. Icons
    /// are tinted with `color`.
    pub fn draw(
        &self,
        measure: Measure,
        x: f32,
        y: f32,
        align: Align,
        color: Color,
        out: &mut Vec<Item>,
    ) {
        self.place(measure, &[], (x, y), align, color)
            .draw(&Lettering::default(), out);
    }

    /// Gives every letter and icon its place. `obstacles` are as for [`Self::extent_around`].
    pub fn place(
        &self,
        measure: Measure,
        obstacles: &[Rect],
        (x, y): (f32, f32),
        align: Align,
        color: Color,
    ) -> Placed {
        let Measure { size, leading, .. } = measure;
        let widest = (!measure.width.is_finite()).then(|| self.extent(measure).width);
        let mut y = y + (leading + self.cap_height) / 2.0 * size;
        let mut placed = Placed::new(color);
        self.each_line(measure, obstacles, |line| {
            let mut cells = Cow::Borrowed(&self.cells[line.cells.clone()]);
            let room = widest.unwrap_or(line.room.end - line.room.start);
            let mut width = line.width;
            if align == Align::Justify && line.end != LineEnd::Paragraph {
                width += self.justify(cells.to_mut(), (room / size * 1000.0) as i64 - width);
            }
            let share = match align {
                Align::Center => 0.5,
                Align::Right => 1.0,
                Align::Start | Align::Justify if line.rtl => 1.0,
                Align::Start | Align::Justify | Align::Left => 0.0,
            };
            let x = x + line.room.start + (room - measure.length(width)) * share;
            let mut pen = Pen { x, y, size, color };
            for stretch in left_to_right(&cells) {
                let hyphen = match line.end {
                    LineEnd::Hyphen(glyph)
                        if stretch.as_ptr_range().end == cells.as_ptr_range().end =>
                    {
                        Some(glyph)
                    }
                    _ => None,
                };
                pen.x += self.stretch(stretch, hyphen, pen, &mut placed);
            }
            if !cells.is_empty() {
                let capitals = self.cap_height * size;
                placed.add_line(Rect::new(x, y - capitals, pen.x - x, capitals));
            }
            y += leading * size;
        });
        placed
    }

    /// Shares the spare room among a line's spaces, and gives how much of it they took.
    fn justify(&self, cells: &mut [Cell], spare: i64) -> i64 {
        let is_space = |cell: &&mut Cell| {
            cell.starts_cluster() && self.text.as_bytes().get(cell.at as usize) == Some(&b' ')
        };
        let spaces: Vec<&mut Cell> = cells.iter_mut().filter(is_space).collect();
        let each = spare
            .checked_div(spaces.len() as i64)
            .unwrap_or(0)
            .clamp(0, WIDEST_SPACE);
        let taken = each * spaces.len() as i64;
        for space in spaces {
            let (scale, _) = self.inks[space.ink as usize].1.position.size_and_rise();
            space.width = space.width.saturating_add(each as i16);
            space.glyph.advance = space
                .glyph
                .advance
                .saturating_add((each as f32 / scale) as i16);
        }
        taken
    }

    /// Places cells that share an ink and a direction, and gives their length.
    fn stretch(
        &self,
        cells: &[Cell],
        hyphen: Option<Glyph>,
        line: Pen,
        placed: &mut Placed,
    ) -> f32 {
        let (ink, format) = &self.inks[cells[0].ink as usize];
        let (scale, rise) = format.position.size_and_rise();
        let pen = Pen {
            y: line.y - rise * line.size,
            size: line.size * scale,
            ..line
        };
        let hyphen_width = hyphen.map_or(0, |hyphen| format.position.width(hyphen.advance));
        let length = (width_of(cells) + i64::from(hyphen_width)) as f32 * line.size / 1000.0;
        let mut add = |piece: Option<Piece>| placed.add(piece, format.color);
        let letters =
            |font, lacking| Some(Piece::Letters(self.run(cells, hyphen, font, pen)?, lacking));
        match ink {
            Ink::Font(font, lacking) => add(letters(font, *lacking)),
            Ink::Icon(symbol, size) => {
                let dip = ICON_DIP + ICON_HEIGHT * (size - 1.0) / 2.0;
                add(Some(icon(symbol, icon_scale(symbol) * size, dip, pen)));
            }
            Ink::Emoji(symbol, font) => {
                add(Some(icon(
                    symbol,
                    1.0 / symbol.bounds.width,
                    EMOJI_DIP,
                    pen,
                )));
                add(letters(font, Variant::default()));
            }
        }
        for (is_drawn, y) in [(format.underline, UNDERLINE), (format.strike, STRIKE)] {
            if is_drawn {
                add(rule(pen, y, length));
            }
        }
        length
    }

    fn run(
        &self,
        cells: &[Cell],
        hyphen: Option<Glyph>,
        font: &Arc<Font>,
        pen: Pen,
    ) -> Option<GlyphRun> {
        let (first, last) = (cells.first()?, cells.last()?);
        let bytes = first.at as usize..last.at as usize + usize::from(last.glyph.text_len);
        let mut text = self.text.get(bytes)?.to_owned();
        let placed = |cell: &Cell| Glyph {
            text_start: (cell.at - first.at) as u16,
            ..cell.glyph
        };
        let mut glyphs: Vec<Glyph> = cells.iter().map(placed).collect();
        if let Some(hyphen) = hyphen {
            let text_start = text.len() as u16;
            glyphs.push(Glyph {
                text_start,
                ..hyphen
            });
            text.push('-');
        }
        if first.level % 2 == 1 {
            glyphs.reverse();
        }
        let Pen { x, y, size, color } = pen;
        Some(GlyphRun {
            font: font.clone(),
            size,
            color,
            x,
            y,
            glyphs,
            text,
        })
    }
}

/// The stretches of a line that share a font and a direction, in the order in which they stand.
fn left_to_right(line: &[Cell]) -> Vec<&[Cell]> {
    let key = |cell: &Cell| (cell.ink, cell.level, cell.at / RUN_BYTES);
    let stretches: Vec<&[Cell]> = line.chunk_by(|a, b| key(a) == key(b)).collect();
    if stretches.iter().all(|cells| cells[0].level == 0) {
        return stretches;
    }
    let levels: Vec<Level> = stretches
        .iter()
        .map(|cells| Level::from(cells[0].level))
        .collect();
    BidiInfo::reorder_visual(&levels)
        .into_iter()
        .map(|place| stretches[place])
        .collect()
}

/// Ems for each unit of an icon's drawing.
fn icon_scale(symbol: &Symbol) -> f32 {
    (ICON_HEIGHT / symbol.bounds.height).min(ICON_WIDTH / symbol.bounds.width)
}

/// The room that an icon takes in its line, in thousandths of an em.
pub(super) fn icon_advance(symbol: &Symbol, size: f32) -> i16 {
    ((symbol.bounds.width * icon_scale(symbol) * size + 2.0 * ICON_MARGIN) * 1000.0).round() as i16
}

fn icon(symbol: &Arc<Symbol>, scale: f32, dip: f32, pen: Pen) -> Piece {
    let scale = scale * pen.size;
    let x = pen.x + ICON_MARGIN * pen.size - symbol.bounds.x * scale;
    let y = pen.y + dip * pen.size - symbol.bounds.bottom() * scale;
    Piece::Icon(
        symbol.clone(),
        Transform::from_row(scale, 0.0, 0.0, scale, x, y),
    )
}

/// A line under or through letters, so many ems below their baseline.
fn rule(pen: Pen, below: f32, length: f32) -> Option<Piece> {
    let (mut path, y) = (PathBuilder::new(), pen.y + below * pen.size);
    path.move_to(pen.x, y);
    path.line_to(pen.x + length, y);
    Some(Piece::Rule(path.finish()?, RULE_WIDTH * pen.size))
}
