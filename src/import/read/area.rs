//! A rectangle of cells.

use std::fmt;

use crate::diagnostic::column_letters;

/// Its first and last rows and columns, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub top: u32,
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
}

impl Area {
    pub const ALL: Self = Self::new((1, 1), (u32::MAX, u32::MAX));

    /// From the row and column of one corner to those of the other.
    pub const fn new((top, left): (u32, u32), (bottom, right): (u32, u32)) -> Self {
        Self {
            top,
            left,
            bottom,
            right,
        }
    }

    /// Reads `A1:F20`. A row that is left out, as in `A:F` or `A5:F`, is the first or the last.
    pub fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once(':')?;
        let area = Self::new(place(first, 1)?, place(last, u32::MAX)?);
        (area.top <= area.bottom && area.left <= area.right).then_some(area)
    }

    /// The same columns with other rows.
    pub fn rows(self, top: u32, bottom: u32) -> Self {
        Self::new((top, self.left), (bottom, self.right))
    }

    /// The same rows with other columns.
    pub fn columns(self, left: u32, right: u32) -> Self {
        Self::new((self.top, left), (self.bottom, right))
    }

    /// The part below a row.
    pub fn below(self, row: u32) -> Self {
        self.rows(self.top.max(row.saturating_add(1)), self.bottom)
    }

    pub fn holds(self, (row, column): (u32, u32)) -> bool {
        (self.top..=self.bottom).contains(&row) && (self.left..=self.right).contains(&column)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.top.max(other.top) <= self.bottom.min(other.bottom)
            && self.left.max(other.left) <= self.right.min(other.right)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, right] = [self.left, self.right].map(|it| column_letters(it as usize));
        match self.bottom {
            u32::MAX => write!(f, "{left}{}:{right}", self.top),
            bottom => write!(f, "{left}{}:{right}{bottom}", self.top),
        }
    }
}

/// The row and column of a name such as `C4`. A bare `C` has the given row.
pub fn place(name: &str, row: u32) -> Option<(u32, u32)> {
    let digits = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let add = |column: u32, letter: u8| {
        let value = u32::from(letter.to_ascii_uppercase() - b'A') + 1;
        column.checked_mul(26)?.checked_add(value)
    };
    let column = name.strip_suffix(digits)?.bytes().try_fold(0, add)?;
    let row = digits.parse().ok().or(digits.is_empty().then_some(row))?;
    (row > 0 && column > 0).then_some((row, column))
}
