//! Breaking shaped text into lines.

use std::ops::Range;

use super::{Segment, Shaped, width_of};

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
    /// In thousandths of an em.
    pub width: i64,
    pub rtl: bool,
    ends_in_word: bool,
}

impl Shaped {
    /// Measures without allocating: fitting calls this many times.
    pub fn extent(&self, measure: Measure) -> Extent {
        let mut lines = if self.is_truncated {
            TRUNCATED_LINES
        } else {
            0
        };
        let (mut width, mut split_word) = (0, false);
        self.each_line(measure, |line| {
            lines += 1;
            width = line.width.max(width);
            split_word |= line.ends_in_word;
        });
        let height = lines as f32 * measure.leading * measure.size;
        Extent {
            width: measure.length(width),
            height,
            lines,
            split_word,
        }
    }

    /// Fills each line with as many words as it holds.
    pub(super) fn each_line(&self, measure: Measure, mut visit: impl FnMut(Line)) {
        let tracking = i64::from(self.tracking);
        // Rounding lets text fit into the very width that was measured for it.
        let room =
            ((measure.width / measure.size * 1000.0).round() as i64).saturating_add(tracking);
        let mut emit = |cells, width: i64, segment: &Segment, ends_in_word| {
            visit(Line {
                cells,
                width: (width - tracking).max(0),
                rtl: segment.rtl,
                ends_in_word,
            });
        };
        // The line so far, its width without and with the spaces after it, and the next cell.
        let (mut line, mut width, mut pen, mut next) = (0..0, 0, 0, 0);
        for segment in &self.segments {
            let mut word_width = segment.word_width;
            if segment.word_end > next {
                if pen + word_width > room {
                    if !line.is_empty() {
                        emit(line, width, segment, false);
                    }
                    (line, pen) = (next..next, 0);
                }
                while word_width > room {
                    let (end, taken) = self.longest_start(line.start..segment.word_end, room);
                    if end == segment.word_end {
                        break;
                    }
                    emit(line.start..end, taken, segment, true);
                    line.start = end;
                    word_width -= taken;
                }
                (line.end, width) = (segment.word_end, pen + word_width);
            }
            pen += word_width + segment.width - segment.word_width;
            next = segment.end;
            if segment.ends_paragraph {
                emit(line, width, segment, false);
                (line, width, pen) = (next..next, 0, 0);
            }
        }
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
