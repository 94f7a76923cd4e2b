//! Which face goes where, page by page.

use super::{Backs, CutMarks, Document, Grid, Page, Pen, Place};
use crate::scene::Transform;
use crate::scene::geometry::Rect;

/// One card to print, as indices into [`Document::faces`].
#[derive(Clone, Copy, Debug)]
pub struct Sides {
    pub front: usize,
    /// Not read if no backs are printed.
    pub back: usize,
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

impl Grid {
    /// Adds the pages for these cards, with their marks.
    pub fn impose(&self, cards: &[Sides], pen: &mut Pen<'_>, document: &mut Document) {
        let (marks, backs) = (self.setup.marks, self.setup.backs);
        let sheets = cards.chunks(self.per_page());
        let guides = document.add_guides(self.guides(marks, pen));
        let fronts = |sheet| self.fronts(sheet, guides);
        match backs {
            Backs::None | Backs::Fold => document.pages.extend(sheets.map(fronts)),
            Backs::Separate => {
                document.pages.extend(sheets.clone().map(fronts));
                document
                    .pages
                    .extend(sheets.map(|sheet| self.backs(sheet, Flip::None, guides)));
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
    }

    fn fronts(&self, sheet: &[Sides], guides: usize) -> Page {
        let mut places = Vec::with_capacity(sheet.len() + 1);
        for (slot, card) in sheet.iter().enumerate() {
            let (cut, covered) = self.cell(slot % self.across.count, slot / self.across.count);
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
                places.push(self.place(card.front, left(cut), left(covered), false));
                places.push(self.place(card.back, right(cut), right(covered), false));
            } else {
                places.push(self.place(card.front, cut, covered, false));
            }
        }
        places.push(Place::whole(guides, self.page));
        Page {
            size: self.page,
            places,
        }
    }

    fn backs(&self, sheet: &[Sides], flip: Flip, guides: usize) -> Page {
        let (columns, rows) = (self.across.count, self.down.count);
        let backs = sheet.iter().enumerate().map(|(slot, card)| {
            let (column, row) = (slot % columns, slot / columns);
            let (cut, covered) = match flip {
                Flip::None => self.cell(column, row),
                Flip::Sideways => self.cell(columns - 1 - column, row),
                Flip::Over => self.cell(column, rows - 1 - row),
            };
            self.place(card.back, cut, covered, flip == Flip::Over)
        });
        let (x, y) = self.back_offset();
        let moved = |place: Place| Place {
            transform: place.transform.post_translate(x, y),
            ..place
        };
        Page {
            size: self.page,
            places: backs
                .chain([Place::whole(guides, self.page)])
                .map(moved)
                .collect(),
        }
    }

    fn place(&self, face: usize, cut: Rect, covered: Rect, on_its_head: bool) -> Place {
        let (x, y) = self.setup.scale;
        let (transform, left, top) = if on_its_head {
            let transform = Transform::from_row(-x, 0.0, 0.0, -y, cut.right(), cut.bottom());
            (
                transform,
                cut.right() - covered.right(),
                cut.bottom() - covered.bottom(),
            )
        } else {
            (
                Transform::from_row(x, 0.0, 0.0, y, cut.x, cut.y),
                covered.x - cut.x,
                covered.y - cut.y,
            )
        };
        Place {
            face,
            transform,
            clip: Rect::new(left / x, top / y, covered.width / x, covered.height / y),
        }
    }
}
