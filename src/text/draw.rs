//! Lines of shaped text as display items.

use std::sync::Arc;

use unicode_bidi::{BidiInfo, Level};

use super::synthetic::synthesize;
use super::{Align, Cell, Ink, Measure, Shaped, width_of};
use crate::game::Color;
use crate::scene::{Glyph, GlyphRun, Group, Item, Stamp, Symbol, Transform};

/// An icon's height, how far it dips below the baseline as round letters do, the room on each
/// side of it, and its greatest width; all in ems.
const ICON_HEIGHT: f32 = 0.88;
const ICON_DIP: f32 = 0.08;
const ICON_MARGIN: f32 = 0.04;
const ICON_WIDTH: f32 = 8.0;
/// An emoji is an em high and wide, and its middle is that of a capital.
const EMOJI_DIP: f32 = 0.14;
pub(super) const EMOJI_ADVANCE: i16 = 1080;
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
        let Measure {
            size,
            leading,
            width,
        } = measure;
        let width = if width.is_finite() {
            width
        } else {
            self.extent(measure).width
        };
        let mut y = y + (leading + self.cap_height) / 2.0 * size;
        self.each_line(measure, |line| {
            let share = match align {
                Align::Center => 0.5,
                Align::Right => 1.0,
                Align::Start if line.rtl => 1.0,
                Align::Start | Align::Left => 0.0,
            };
            let x = x + (width - measure.length(line.width)) * share;
            let mut pen = Pen { x, y, size, color };
            for cells in left_to_right(&self.cells[line.cells]) {
                if let Some(Ink::Emoji(symbol, _)) = self.inks.get(cells[0].ink as usize) {
                    out.push(icon(symbol, 1.0 / symbol.bounds.width, EMOJI_DIP, pen));
                }
                out.extend(self.item(cells, pen));
                pen.x += measure.length(width_of(cells));
            }
            y += leading * size;
        });
    }

    fn item(&self, cells: &[Cell], pen: Pen) -> Option<Item> {
        let (first, last) = (cells.first()?, cells.last()?);
        let (font, lacking) = match self.inks.get(first.ink as usize)? {
            Ink::Font(font, lacking) => (font.clone(), *lacking),
            Ink::Icon(symbol) => return Some(icon(symbol, icon_scale(symbol), ICON_DIP, pen)),
            Ink::Emoji(_, font) => (font.clone(), Default::default()),
        };
        let text = self
            .text
            .get(first.at as usize..last.at as usize + usize::from(last.glyph.text_len))?;
        let placed = |cell: &Cell| Glyph {
            text_start: (cell.at - first.at) as u16,
            ..cell.glyph
        };
        let mut glyphs: Vec<Glyph> = cells.iter().map(placed).collect();
        if first.level % 2 == 1 {
            glyphs.reverse();
        }
        let Pen { x, y, size, color } = pen;
        let run = GlyphRun {
            font,
            size,
            color,
            x,
            y,
            glyphs,
            text: text.to_owned(),
        };
        Some(synthesize(run, lacking))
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
pub(super) fn icon_advance(symbol: &Symbol) -> i16 {
    ((symbol.bounds.width * icon_scale(symbol) + 2.0 * ICON_MARGIN) * 1000.0).round() as i16
}

fn icon(symbol: &Arc<Symbol>, scale: f32, dip: f32, pen: Pen) -> Item {
    let scale = scale * pen.size;
    let x = pen.x + ICON_MARGIN * pen.size - symbol.bounds.x * scale;
    let y = pen.y + dip * pen.size - symbol.bounds.bottom() * scale;
    let stamp = Item::Stamp(Stamp {
        symbol: symbol.clone(),
        transform: Transform::from_row(scale, 0.0, 0.0, scale, x, y),
        tint: Some(Color {
            alpha: u8::MAX,
            ..pen.color
        }),
    });
    match pen.color.alpha {
        u8::MAX => stamp,
        alpha => Item::Group(Group {
            opacity: f32::from(alpha) / 255.0,
            ..Group::new(vec![stamp])
        }),
    }
}
