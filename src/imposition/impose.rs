//! Which face goes where, page by page.

use rustc_hash::FxHashMap;

use super::{Backs, CutMarks, Document, Grid, Page, Pen, Place, marks};
use crate::game::CardShape;
use crate::scene::geometry::{Rect, Size};
use crate::scene::{Outline, Transform};

/// One card to print, as indices into [`Document::faces`].
#[derive(Clone, Copy, Debug)]
pub struct Sides {
    pub front: usize,
    /// Not read if no backs are printed.
    pub back: usize,
}

/// A card in its grid.
#[derive(Clone, Copy)]
struct Piece {
    sides: Sides,
    /// It lies on its side, with the top of its front at the left.
    is_turned: bool,
    /// The face that shows where to cut a card that is not a rectangle, and all that it covers.
    cut_line: Option<(usize, Rect)>,
}

/// How a page of backs lies to its page of fronts.
#[derive(Clone, Copy, PartialEq)]
enum Flip {
    None,
    /// As in a book: the columns are mirrored.
    Sideways,
    /// As on a notepad: the rows are mirrored, and each back stands on its head.
    Over,
}

/// Adds the pages for these cards, with their marks. Each card goes on the sheets of the grid that
/// [holds](Grid::holds) its size.
pub fn impose(grids: &[Grid], cards: &[Sides], pen: &mut Pen<'_>, document: &mut Document) {
    let mut pieces = vec![Vec::new(); grids.len()];
    let mut cut_lines = FxHashMap::default();
    for &sides in cards {
        let Some(outline) = document.faces.get(sides.front).map(|face| face.outline()) else {
            continue;
        };
        let mut grids = grids.iter().zip(&mut pieces);
        let Some((grid, pieces)) = grids.find(|(grid, _)| grid.holds(outline.size)) else {
            continue;
        };
        let Outline { size, shape } = outline;
        let is_marked = shape != CardShape::Rectangle && grid.setup.marks != CutMarks::None;
        let cut_line = is_marked.then(|| {
            let key = (size.width.to_bits(), size.height.to_bits(), shape);
            let add = || document.add_guides(marks::cut_line(outline));
            let reach = marks::CUT_WIDTH;
            let covered = Rect::of(size).inset(-reach, -reach);
            (*cut_lines.entry(key).or_insert_with(add), covered)
        });
        pieces.push(Piece {
            sides,
            is_turned: size != grid.setup.card,
            cut_line,
        });
    }
    let mut last = Vec::new();
    for (grid, pieces) in grids.iter().zip(&pieces).filter(|it| !it.1.is_empty()) {
        last.extend(grid.impose(pieces, pen, document));
    }
    document.pages.append(&mut last);
}

impl Grid {
    /// Whether cards of this size fit its cells, upright or turned.
    pub fn holds(&self, card: Size) -> bool {
        card == self.setup.card || card == self.setup.card.turned()
    }

    /// Adds the sheets, and gives the pages that must come after all the fronts.
    fn impose(&self, cards: &[Piece], pen: &mut Pen<'_>, document: &mut Document) -> Vec<Page> {
        let (marks, backs) = (self.setup.marks, self.setup.backs);
        let sheets = cards.chunks(self.per_page());
        let guides = document.add_guides(self.guides(marks, pen));
        let fronts = |sheet| self.fronts(sheet, guides);
        match backs {
            Backs::None | Backs::Fold => document.pages.extend(sheets.map(fronts)),
            Backs::Separate => {
                document.pages.extend(sheets.clone().map(fronts));
                return Vec::from_iter(sheets.map(|sheet| self.backs(sheet, Flip::None, guides)));
            }
            Backs::Duplex | Backs::DuplexShort => {
                let upright = self.page.height >= self.page.width;
                let flip = if (backs == Backs::Duplex) == upright {
                    Flip::Sideways
                } else {
                    Flip::Over
                };
                // Cards are cut from the front, and a line on a back would show after any drift.
                let ticks = match marks {
                    CutMarks::Edge | CutMarks::None => guides,
                    CutMarks::Lines | CutMarks::Corners => {
                        document.add_guides(self.guides(CutMarks::Edge, pen))
                    }
                };
                document.pages.extend(
                    sheets.flat_map(|sheet| [fronts(sheet), self.backs(sheet, flip, ticks)]),
                );
            }
        }
        Vec::new()
    }

    fn fronts(&self, sheet: &[Piece], guides: usize) -> Page {
        let (mut places, mut cut_lines) = (Vec::with_capacity(sheet.len() + 1), Vec::new());
        for (slot, card) in sheet.iter().enumerate() {
            let (cut, covered) = self.cell(slot % self.across.count, slot / self.across.count);
            let (front, turns) = (card.sides.front, if card.is_turned { 3 } else { 0 });
            let first = places.len();
            if self.setup.backs == Backs::Fold {
                let fold = cut.center().0;
                let left = |all: Rect| Rect {
                    width: fold - all.x,
                    ..all
                };
                let right = |all: Rect| Rect {
                    x: fold,
                    width: all.right() - fold,
                    ..all
                };
                let back_turns = usize::from(card.is_turned);
                places.push(self.place(front, left(cut), left(covered), turns));
                places.push(self.place(card.sides.back, right(cut), right(covered), back_turns));
            } else {
                places.push(self.place(front, cut, covered, turns));
            }
            // A folded card is cut out through both layers, so only its front has the line.
            cut_lines.extend(places.get(first).and_then(|&front| card.cut_line_on(front)));
        }
        places.append(&mut cut_lines);
        places.push(Place::whole(guides, self.page));
        Page {
            size: self.page,
            places,
        }
    }

    fn backs(&self, sheet: &[Piece], flip: Flip, guides: usize) -> Page {
        let (columns, rows) = (self.across.count, self.down.count);
        let (mut places, mut cut_lines) = (Vec::with_capacity(sheet.len() + 1), Vec::new());
        for (slot, card) in sheet.iter().enumerate() {
            let (column, row) = (slot % columns, slot / columns);
            let (cut, covered) = match flip {
                Flip::None => self.cell(column, row),
                Flip::Sideways => self.cell(columns - 1 - column, row),
                Flip::Over => self.cell(column, rows - 1 - row),
            };
            let turns = usize::from(card.is_turned) + if flip == Flip::Over { 2 } else { 0 };
            let back = self.place(card.sides.back, cut, covered, turns);
            places.push(back);
            cut_lines.extend(card.cut_line_on(back).filter(|_| flip == Flip::None));
        }
        places.append(&mut cut_lines);
        places.push(Place::whole(guides, self.page));
        let (x, y) = self.back_offset();
        for place in &mut places {
            place.transform = place.transform.post_translate(x, y);
        }
        Page {
            size: self.page,
            places,
        }
    }

    /// Puts a face in a cell, after so many quarter turns clockwise.
    fn place(&self, face: usize, cut: Rect, covered: Rect, turns: usize) -> Place {
        let (x, y) = self.setup.scale;
        let transform = match turns {
            0 => Transform::from_row(x, 0.0, 0.0, y, cut.x, cut.y),
            1 => Transform::from_row(0.0, y, -x, 0.0, cut.right(), cut.y),
            2 => Transform::from_row(-x, 0.0, 0.0, -y, cut.right(), cut.bottom()),
            _ => Transform::from_row(0.0, -y, x, 0.0, cut.x, cut.bottom()),
        };
        // The bleed at the left, top, right and bottom: first of the cell, then of the face.
        let mut bleeds = [
            (cut.x - covered.x) / x,
            (cut.y - covered.y) / y,
            (covered.right() - cut.right()) / x,
            (covered.bottom() - cut.bottom()) / y,
        ];
        bleeds.rotate_left(turns);
        let mut size = Size::new(covered.width / x, covered.height / y);
        if turns % 2 == 1 {
            size = size.turned();
        }
        Place {
            face,
            transform,
            clip: Rect::new(0.0 - bleeds[0], 0.0 - bleeds[1], size.width, size.height),
        }
    }
}

impl Piece {
    fn cut_line_on(&self, side: Place) -> Option<Place> {
        let (face, clip) = self.cut_line?;
        Some(Place { face, clip, ..side })
    }
}
