//! Breaking shaped text into lines.

use std::ops::Range;

use super::{Ink, Segment, Shaped, width_of};
use crate::scene::Glyph;
use crate::scene::geometry::Rect;

/// Text that was too long to shape counts as this many lines, which is more than any card holds.
const TRUNCATED_LINES: usize = 100_000;

/// The size and width at which text is broken into lines, in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    /// The height of an em.
    pub size: f32,
    /// From one baseline to the next, in ems.
    pub leading: f32,
    /// The longest that a line may be. It may be infinite.
    pub width: f32,
}

impl Measure {
    /// Thousandths of an em as millimetres.
    pub(super) fn length(self, thousandths: i64) -> f32 {
        thousandths as f32 * self.size / 1000.0
    }

    /// The widest stretch of a line that no obstacle reaches into. Lines count from 0.
    fn room(self, line: usize, obstacles: &[Rect]) -> Range<f32> {
        if obstacles.is_empty() {
            return 0.0..self.width;
        }
        let middle = (line as f32 + 0.5) * self.leading * self.size;
        let (top, bottom) = (middle - self.size / 2.0, middle + self.size / 2.0);
        let in_line = obstacles
            .iter()
            .filter(|it| it.y < bottom && it.bottom() > top);
        let starts = in_line.clone().map(|it| it.right().max(0.0)).chain([0.0]);
        let stretches = starts.map(|start| {
            let ahead = in_line.clone().filter(|it| it.right() > start);
            start..ahead.map(|it| it.x).fold(self.width, f32::min).max(start)
        });
        let length = |stretch: &Range<f32>| stretch.end - stretch.start;
        stretches
            .max_by(|a, b| length(a).total_cmp(&length(b)))
            .unwrap_or(0.0..0.0)
    }
}

/// The room that text takes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    /// Of the longest line.
    pub width: f32,
    /// `lines × leading × size`. Capitals and digits stand in the middle of their line.
    pub height: f32,
    pub lines: usize,
    /// Some word was longer than a line, and had to be split between its letters.
    pub split_word: bool,
}

/// The cells of one line, without the spaces at its end.
pub(super) struct Line {
    pub cells: Range<usize>,
    /// In thousandths of an em, with its hyphen.
    pub width: i64,
    /// Where its room starts and ends, in millimetres from the left of the box.
    pub room: Range<f32>,
    pub rtl: bool,
    pub end: LineEnd,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineEnd {
    Space,
    Paragraph,
    Hyphen(Glyph),
    /// Between two letters of a word that is longer than a line.
    Split,
}

impl Shaped {
    /// Measures without allocating: fitting calls this many times.
    pub fn extent(&self, measure: Measure) -> Extent {
        self.extent_around(measure, &[])
    }

    /// The same for lines that keep clear of boxes, which are measured from the text's corner.
    pub fn extent_around(&self, measure: Measure, obstacles: &[Rect]) -> Extent {
        let mut lines = if self.is_truncated {
            TRUNCATED_LINES
        } else {
            0
        };
        let (mut width, mut split_word) = (0.0_f32, false);
        self.each_line(measure, obstacles, |line| {
            lines += 1;
            width = width.max(line.room.start + measure.length(line.width));
            split_word |= line.end == LineEnd::Split;
        });
        let height = lines as f32 * measure.leading * measure.size;
        Extent {
            width,
            height,
            lines,
            split_word,
        }
    }

    /// Fills each line with as many words as it holds.
    pub(super) fn each_line(
        &self,
        measure: Measure,
        obstacles: &[Rect],
        mut visit: impl FnMut(Line),
    ) {
        let tracking = i64::from(self.tracking);
        // Rounding lets text fit into the very width that was measured for it.
        let thousandths = |room: &Range<f32>| {
            (((room.end - room.start) / measure.size * 1000.0).round() as i64)
                .saturating_add(tracking)
        };
        let (mut number, mut free) = (0, measure.room(0, obstacles));
        let (whole, mut room) = (thousandths(&(0.0..measure.width)), thousandths(&free));
        // Ends a line, and gives the room in the next.
        let mut emit = |cells, width: i64, segment: &Segment, end| {
            number += 1;
            visit(Line {
                cells,
                width: (width - tracking).max(0),
                room: std::mem::replace(&mut free, measure.room(number, obstacles)),
                rtl: segment.rtl,
                end,
            });
            thousandths(&free)
        };
        // The line so far, its width without and with the spaces after it, and the next cell.
        let (mut line, mut width, mut pen, mut next) = (0..0, 0, 0, 0);
        for segment in &self.segments {
            let mut word_width = segment.word_width;
            if segment.word_end > next {
                while pen + word_width > room {
                    let word = next..segment.word_end;
                    if let Some((end, taken, hyphen)) = self.hyphenated(word.clone(), room - pen) {
                        let full = pen + taken + i64::from(self.hyphen_width(end, hyphen));
                        room = emit(line.start..end, full, segment, LineEnd::Hyphen(hyphen));
                        (next, word_width) = (end, word_width - taken);
                    } else if !line.is_empty() {
                        room = emit(line, width, segment, LineEnd::Space);
                    } else if pen != 0 {
                        // Spaces at the start of a paragraph give way to its first word.
                    } else if room < whole {
                        room = emit(next..next, 0, segment, LineEnd::Space);
                    } else {
                        let (end, taken) = self.longest_start(word, room);
                        if end == segment.word_end {
                            break;
                        }
                        room = emit(next..end, taken, segment, LineEnd::Split);
                        (next, word_width) = (end, word_width - taken);
                    }
                    (line, pen) = (next..next, 0);
                }
                (line.end, width) = (segment.word_end, pen + word_width);
            }
            pen += word_width + segment.width - segment.word_width;
            next = segment.end;
            if segment.ends_paragraph {
                room = emit(line, width, segment, LineEnd::Paragraph);
                (line, width, pen) = (next..next, 0, 0);
            }
        }
    }

    /// The end and width of the most syllables of a word that fit into `room` with a hyphen.
    fn hyphenated(&self, word: Range<usize>, room: i64) -> Option<(usize, i64, Glyph)> {
        let first = self.hyphens.partition_point(|&cell| cell <= word.start);
        let (mut best, mut start, mut width) = (None, word.start, 0);
        for &end in self.hyphens[first..]
            .iter()
            .take_while(|&&end| end < word.end)
        {
            width += width_of(&self.cells[std::mem::replace(&mut start, end)..end]);
            match self.hyphen_before(end) {
                _ if width > room => break,
                Some(hyphen) if width + i64::from(self.hyphen_width(end, hyphen)) <= room => {
                    best = Some((end, width, hyphen));
                }
                _ => {}
            }
        }
        best
    }

    /// A hyphen in the font of the letter before this cell.
    fn hyphen_before(&self, cell: usize) -> Option<Glyph> {
        let (Ink::Font(font, _), _) = &self.inks[self.cells[cell - 1].ink as usize] else {
            return None;
        };
        let id = font.glyph('-')?;
        Some(Glyph {
            id: id.to_u32() as u16,
            advance: font.advance(id).saturating_add(self.tracking),
            dx: 0,
            dy: 0,
            text_start: 0,
            text_len: 1,
        })
    }

    fn hyphen_width(&self, cell: usize, hyphen: Glyph) -> i16 {
        let (_, format) = &self.inks[self.cells[cell - 1].ink as usize];
        format.position.width(hyphen.advance)
    }

    /// The end and width of as many of these letters as fit into `room`, and of at least one.
    fn longest_start(&self, cells: Range<usize>, room: i64) -> (usize, i64) {
        let (mut end, mut width) = (cells.start, 0);
        for cluster in self.cells[cells.clone()].chunk_by(|_, next| !next.starts_cluster()) {
            let wider = width + width_of(cluster);
            if wider > room && end > cells.start {
                break;
            }
            (end, width) = (end + cluster.len(), wider);
        }
        (end, width)
    }
}
