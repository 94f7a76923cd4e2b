//! The rows and columns of cards on a page.

use super::{Backs, Setup, no_fit};
use crate::diagnostic::Diagnostic;
use crate::scene::geometry::{Rect, Size};

/// Lengths that differ by less than this are the same, so that rounding never costs a row.
pub(super) const SLACK: f32 = 0.002;

/// As many pieces as fit, centred on the page.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub(super) setup: Setup,
    /// The paper, turned if more fit that way.
    pub page: Size,
    pub(super) across: Axis,
    pub(super) down: Axis,
}

/// The columns, or the rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub count: usize,
    /// Where the first piece starts.
    pub start: f32,
    /// Of one piece.
    pub length: f32,
    gap: f32,
    bleed: f32,
}

impl Grid {
    /// The error is `no-fit`, and has no place yet.
    pub fn new(setup: &Setup) -> Result<Self, Diagnostic> {
        let grid = Self::best(setup).ok_or_else(|| no_fit::paper_too_small(setup))?;
        let (x, y) = grid.back_offset();
        if x.abs() > grid.across.start + SLACK || y.abs() > grid.down.start + SLACK {
            return Err(no_fit::backs_off_the_paper(&grid));
        }
        Ok(grid)
    }

    pub(super) fn best(setup: &Setup) -> Option<Self> {
        let on = |page: Size| {
            let piece = setup.piece();
            let (across, down) = (
                Axis::new(page.width, piece.width, setup),
                Axis::new(page.height, piece.height, setup),
            );
            Self {
                setup: *setup,
                page,
                across,
                down,
            }
        };
        let (given, turned) = (on(setup.paper), on(setup.paper.turned()));
        let best = if turned.per_page() > given.per_page() {
            turned
        } else {
            given
        };
        (best.per_page() > 0).then_some(best)
    }

    pub fn per_page(&self) -> usize {
        self.across.count.saturating_mul(self.down.count)
    }

    /// How far pages of backs are moved, if there are any.
    pub(super) fn back_offset(&self) -> (f32, f32) {
        match self.setup.backs {
            Backs::None | Backs::Fold => (0.0, 0.0),
            Backs::Duplex | Backs::DuplexShort | Backs::Separate => self.setup.back_offset,
        }
    }

    /// The cut of the piece in this column and row, and all that it covers with its bleed.
    pub(super) fn cell(&self, column: usize, row: usize) -> (Rect, Rect) {
        let cut = Rect::new(
            self.across.at(column),
            self.down.at(row),
            self.across.length,
            self.down.length,
        );
        let ((left, right), (top, bottom)) = (self.across.bleeds(column), self.down.bleeds(row));
        (
            cut,
            Rect::new(
                cut.x - left,
                cut.y - top,
                cut.width + left + right,
                cut.height + top + bottom,
            ),
        )
    }
}

impl Axis {
    fn new(page: f32, length: f32, setup: &Setup) -> Self {
        let Setup {
            gap, bleed, margin, ..
        } = *setup;
        let room = page - 2.0 * (margin + bleed) + SLACK;
        let count = ((room + gap) / (length + gap)) as usize;
        let start = (page - (count as f32 * (length + gap) - gap)) / 2.0;
        Self {
            count,
            start,
            length,
            gap,
            bleed,
        }
    }

    /// Where a piece starts.
    pub fn at(&self, index: usize) -> f32 {
        self.start + index as f32 * (self.length + self.gap)
    }

    /// Where the last piece ends.
    pub fn end(&self) -> f32 {
        self.at(self.count) - self.gap
    }

    /// The paper that stays white at each end.
    pub fn strip(&self) -> f32 {
        self.start - self.bleed
    }

    /// Every place to cut, in order. Neighbours with no gap share one.
    pub fn cuts(&self) -> Vec<f32> {
        let sides = |index| [self.at(index), self.at(index) + self.length];
        let mut cuts: Vec<f32> = (0..self.count).flat_map(sides).collect();
        cuts.dedup_by(|a, b| (*a - *b).abs() < SLACK);
        cuts
    }

    /// How far a piece bleeds before and after itself.
    fn bleeds(&self, index: usize) -> (f32, f32) {
        let side = |outer: bool| {
            if outer {
                self.bleed
            } else {
                self.bleed.min(self.gap / 2.0)
            }
        };
        (side(index == 0), side(index + 1 == self.count))
    }
}
