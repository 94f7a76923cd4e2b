//! Places in files.

use std::ops::Range;

/// Names one [`Source`](super::Source) among the [`Sources`](super::Sources) of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub(super) u32);

/// A stretch of bytes in a source's text, or a whole file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        let narrow = |offset: usize| u32::try_from(offset).unwrap_or(u32::MAX - 1);
        Self {
            file,
            start: narrow(range.start),
            end: narrow(range.end),
        }
    }

    /// The file as a whole, with no line or column.
    pub fn whole(file: FileId) -> Self {
        Self {
            file,
            start: 0,
            end: u32::MAX,
        }
    }

    pub fn is_whole(self) -> bool {
        self.end == u32::MAX
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The empty span where this one starts.
    pub fn start(self) -> Self {
        Self {
            end: self.start,
            ..self
        }
    }

    /// The empty span where this one ends.
    pub fn end(self) -> Self {
        Self {
            start: self.end,
            ..self
        }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self {
            end: last.end.max(self.end),
            ..self
        }
    }

    /// A part of this span, counted from its start and kept inside it.
    pub fn part(self, part: Range<usize>) -> Self {
        let Range { start, end } = self.range();
        Self::new(
            self.file,
            (start + part.start).min(end)..(start + part.end).min(end),
        )
    }
}
