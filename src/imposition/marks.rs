//! Cut marks, fold marks and the ruler.

use super::grid::Axis;
use super::pen::Line;
use super::{Backs, CutMarks, Grid, Pen};
use crate::game::Color;
use crate::scene::{Face, Group, Item, Outline, Shape, Stroke, Transform};
use crate::text::Align;

/// The widths of marks beside the cards, and of those on a cut, half of which may stay on a card.
const TICK_WIDTH: f32 = 0.25;
pub(super) const CUT_WIDTH: f32 = 0.15;
/// How far from the cards a tick starts, and how far it reaches at most.
const TICK_START: f32 = 0.6;
const TICK_END: f32 = 9.0;
/// The arms of a corner's cross.
const ARM: f32 = 2.0;
const RULER_LENGTH: f32 = 50.0;
/// The room that the ruler takes with its label, and the least that it keeps from the cards.
const RULER_DEPTH: f32 = 4.6;
const RULER_CLEARANCE: f32 = 1.0;
/// The rim of the paper that a home printer may leave out.
const UNPRINTED_RIM: f32 = 4.0;

/// Where the ruler lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ruler {
    /// Right of the grid, not below it.
    pub beside: bool,
    /// Where it starts along its strip.
    pub start: f32,
    /// Where its edge nearest to the cards is, across its strip.
    pub edge: f32,
}

impl Grid {
    /// The marks and the ruler, as a face of the page's size.
    pub(super) fn guides(&self, marks: CutMarks, pen: &mut Pen<'_>) -> Face {
        let ruler = self.ruler();
        let (columns, rows) = (self.across.cuts(), self.down.cuts());
        if marks != CutMarks::None {
            let fold = |column| self.across.at(column) + self.across.length / 2.0;
            let folds = (0..self.across.count)
                .filter(|_| self.setup.backs == Backs::Fold)
                .map(fold);
            let dashed = Stroke {
                dashes: vec![0.8, 0.8],
                ..Stroke::solid(Color::BLACK, TICK_WIDTH)
            };
            pen.stroke(folds.flat_map(|x| self.ticks(x, false, ruler)), dashed);
        }
        if matches!(marks, CutMarks::Edge | CutMarks::Lines) {
            let upright = columns.iter().flat_map(|&x| self.ticks(x, false, ruler));
            pen.lines(
                upright.chain(rows.iter().flat_map(|&y| self.ticks(y, true, ruler))),
                TICK_WIDTH,
            );
        }
        if marks == CutMarks::Lines {
            let span = |axis: &Axis| {
                let reach = (self.setup.bleed + TICK_START).min(axis.start);
                (axis.start - reach, axis.end() + reach)
            };
            let ((left, right), (top, bottom)) = (span(&self.across), span(&self.down));
            let upright = columns.iter().map(|&x| [(x, top), (x, bottom)]);
            on_the_cut(
                upright
                    .chain(rows.iter().map(|&y| [(left, y), (right, y)]))
                    .collect(),
                pen,
            );
        }
        if marks == CutMarks::Corners {
            let corners = columns
                .iter()
                .flat_map(|&x| rows.iter().map(move |&y| (x, y)));
            let cross = |(x, y)| [[(x - ARM, y), (x + ARM, y)], [(x, y - ARM), (x, y + ARM)]];
            on_the_cut(corners.flat_map(cross).collect(), pen);
        }
        let mut items = pen.take();
        items.extend(ruler.map(|ruler| ruler.draw(pen)));
        Face::new(self.page, items)
    }

    /// The two ticks of the cut at `at`, which runs across the page if `level`, else down it.
    fn ticks(&self, at: f32, level: bool, ruler: Option<Ruler>) -> impl Iterator<Item = Line> {
        let axis = if level { self.across } else { self.down };
        let (before, after) = (axis.strip(), axis.end() + self.setup.bleed);
        let reach = before.min(TICK_END);
        let in_the_way = |ruler: &Ruler| {
            ruler.beside == level && (-0.9..RULER_LENGTH + 0.9).contains(&(at - ruler.start))
        };
        // A tick stops well short of the ruler, so that it is not taken for one of its marks.
        let short_of = |ruler: Ruler| ruler.edge - ((ruler.edge - after) * 0.4).min(2.0);
        let end = ruler.filter(in_the_way).map_or(after + reach, short_of);
        let start = TICK_START.min(reach / 4.0).min((end - after) / 4.0);
        let point = move |along| if level { (along, at) } else { (at, along) };
        let ticks = [(before - reach, before - start), (after + start, end)];
        ticks
            .into_iter()
            .filter(|(from, to)| to - from > 0.1)
            .map(move |(from, to)| [point(from), point(to)])
    }

    /// The ruler's place in the widest strip that holds it.
    pub(super) fn ruler(&self) -> Option<Ruler> {
        let place = |beside: bool| {
            let (along, strip) = if beside {
                (self.down, self.across)
            } else {
                (self.across, self.down)
            };
            let rim = self.setup.margin.min(UNPRINTED_RIM);
            let clearance = (strip.strip() - rim - RULER_DEPTH).min(TICK_END / 2.0);
            let page = along.start + along.end();
            // Beside the middle of a card, no tick is in its way.
            let piece = if self.setup.backs == Backs::Fold && !beside {
                along.length / 2.0
            } else {
                along.length
            };
            let centred = along.at((along.count - 1) / 2) + (piece - RULER_LENGTH) / 2.0;
            let start = centred.min(page - rim - RULER_LENGTH).max(rim);
            let fits = clearance >= RULER_CLEARANCE && page >= RULER_LENGTH + 2.0 * rim;
            fits.then_some(Ruler {
                beside,
                start,
                edge: strip.end() + self.setup.bleed + clearance,
            })
        };
        let beside = self.across.strip() > self.down.strip();
        place(beside).or_else(|| place(!beside))
    }
}

/// The line around a card that is not a rectangle.
pub(super) fn cut_line(outline: Outline) -> Face {
    let strokes = [(Color::WHITE, 2.0 * CUT_WIDTH), (Color::BLACK, CUT_WIDTH)];
    let lines = strokes.into_iter().filter_map(|(color, width)| {
        Some(Item::Shape(Shape {
            path: outline.path(0.0)?,
            fill: None,
            even_odd: false,
            stroke: Some(Stroke::solid(color, width)),
        }))
    });
    Face::new(outline.size, lines.collect())
}

/// Black on white, to show on cards of any colour.
fn on_the_cut(lines: Vec<Line>, pen: &mut Pen<'_>) {
    pen.stroke(
        lines.iter().copied(),
        Stroke::solid(Color::WHITE, 2.0 * CUT_WIDTH),
    );
    pen.lines(lines, CUT_WIDTH);
}

impl Ruler {
    fn draw(self, pen: &mut Pen<'_>) -> Item {
        let tick = |fives: u8| {
            let x = f32::from(fives) * 5.0;
            [
                (x, 0.0),
                (x, if fives.is_multiple_of(2) { 1.7 } else { 1.0 }),
            ]
        };
        pen.lines(
            [[(0.0, 0.0), (RULER_LENGTH, 0.0)]]
                .into_iter()
                .chain((0..=10).map(tick)),
            CUT_WIDTH,
        );
        pen.text(
            "50 mm at actual size",
            6.5,
            (0.0, 1.7),
            RULER_LENGTH,
            Align::Center,
        );
        let transform = match self.beside {
            true => Transform::from_row(0.0, -1.0, 1.0, 0.0, self.edge, self.start + RULER_LENGTH),
            false => Transform::from_translate(self.start, self.edge),
        };
        Item::Group(Group {
            transform,
            ..Group::new(pen.take())
        })
    }
}
