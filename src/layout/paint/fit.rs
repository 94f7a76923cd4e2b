//! Finds the size at which a text suits its box.

use crate::game::Value;
use crate::scene::geometry::Rect;
use crate::text::{Extent, Measure, Shaped, VERBATIM_END, VERBATIM_START};

/// The height of capitals and digits in ems, with a little to spare: a box that holds this holds a line.
const INK_HEIGHT: f32 = 0.75;
/// Halvings in the search for the largest size that fits.
const HALVINGS: usize = 6;
/// How many lines are added one by one in the search for the place of a text that flows round things.
const MORE_LINES: usize = 20;
/// Lengths closer than this are the same.
pub const SLACK: f32 = 0.01;

/// A text element's words and the ways in which they may shrink and grow.
pub struct Label {
    pub shaped: Shaped,
    /// The size that the layout asks for, the least and the most.
    pub size: f32,
    pub smallest: f32,
    pub largest: f32,
    pub wrap_below: Option<f32>,
    pub leading: f32,
    pub most_lines: usize,
    /// The start of the text, for a message.
    pub text: Value,
    /// Given if it flows round things.
    pub surroundings: Option<Surroundings>,
    pub fitted: Fitted,
}

/// What a label flows round. Which of its lines meet those things depends on where it stands.
#[derive(Default)]
pub struct Surroundings {
    pub obstacles: Vec<Rect>,
    /// Its box, once that is known.
    pub area: Option<Rect>,
    /// The share of the box's spare height that lies above the text.
    pub down: Option<f32>,
    /// It takes the room of at least this many lines.
    pub least_lines: usize,
}

impl Surroundings {
    /// The obstacles, measured from the corner of a text whose first line starts at `top`.
    fn seen_from(&self, top: f32) -> Vec<Rect> {
        let moved = |it: &Rect| {
            Some(Rect {
                x: it.x - self.area?.x,
                y: it.y - top,
                ..*it
            })
        };
        self.obstacles.iter().filter_map(moved).collect()
    }
}

/// How a label is set.
#[derive(Clone, Copy, Default)]
pub struct Fitted {
    pub size: f32,
    pub width: f32,
    /// Where its first line starts, if it flows round things.
    top: f32,
    pub extent: Extent,
    pub fits: bool,
}

/// The largest value from `least` to `most` that `fits`, given that `least` does and `most` does not.
pub fn largest(mut least: f32, mut most: f32, mut fits: impl FnMut(f32) -> bool) -> f32 {
    for _ in 0..HALVINGS {
        let middle = f32::midpoint(least, most);
        *(if fits(middle) { &mut least } else { &mut most }) = middle;
    }
    least
}

impl Label {
    pub fn measure(&self, size: f32, width: f32) -> Measure {
        Measure {
            size,
            leading: self.leading,
            width: width + SLACK,
        }
    }

    /// The room that it takes, and its top if it flows round things.
    fn extent(&self, size: f32, width: f32) -> (Extent, f32) {
        let measure = self.measure(size, width);
        let free = self.shaped.extent(measure);
        let Some((around, area)) = self
            .surroundings
            .as_ref()
            .and_then(|it| Some((it, it.area?)))
        else {
            return (free, 0.0);
        };
        // More lines start higher up, and may then meet other obstacles.
        let mut lines = free.lines.max(around.least_lines);
        loop {
            let height = lines as f32 * self.leading * size;
            let above = (area.height - height).max(0.0) * around.down.unwrap_or(0.0);
            let top = area.y + above;
            let extent = self.shaped.extent_around(measure, &around.seen_from(top));
            if extent.lines <= lines {
                return (
                    Extent {
                        lines,
                        height,
                        ..extent
                    },
                    top,
                );
            } else if above == 0.0 || lines > free.lines + MORE_LINES {
                return (extent, top);
            }
            lines += 1;
        }
    }

    /// What it flows round as it is fitted, measured from its corner.
    pub fn obstacles(&self) -> Vec<Rect> {
        let around = self.surroundings.as_ref();
        around
            .map(|it| it.seen_from(self.fitted.top))
            .unwrap_or_default()
    }

    /// The width of its longest line, when nothing wraps, at a size of 1.
    pub fn unit_width(&self) -> f32 {
        self.shaped.extent(self.measure(1.0, f32::INFINITY)).width
    }

    /// Its size when all the text around it has shrunk or grown by `factor`.
    pub fn size_at(&self, factor: f32) -> f32 {
        (self.size * factor).min(self.largest).max(self.smallest)
    }

    /// Chooses the largest size, from `size_at(factor)` down, that fits the box.
    pub fn fit(&mut self, factor: f32, width: f32, height: f32) {
        let set = |size: f32| {
            let (extent, top) = self.extent(size, width);
            let lone_line =
                extent.lines == 1 && size <= self.smallest && size * INK_HEIGHT <= height;
            let fits = (extent.height <= height + SLACK || lone_line)
                && extent.width <= width + 2.0 * SLACK
                && extent.lines <= self.most_lines;
            Fitted {
                size,
                width,
                top,
                extent,
                fits,
            }
        };
        let mut first = set(self.size_at(factor.min(1.0)));
        if let Some(least) = self.wrap_below.filter(|_| first.extent.lines > 1) {
            let on_one_line = width / self.unit_width();
            if on_one_line >= least.max(self.smallest) && on_one_line < first.size {
                first = set(on_one_line);
            }
        }
        let whole = |fitted: Fitted| fitted.fits && !fitted.extent.split_word;
        if whole(first) {
            // A text that would rather shrink than wrap does not wrap in order to grow.
            let may_wrap = self.wrap_below.is_none() || first.extent.lines > 1;
            let suits = |size| {
                let grown = set(size);
                whole(grown) && (may_wrap || grown.extent.lines == 1)
            };
            let most = self.size_at(factor);
            self.fitted = match most > self.size && first.size == self.size {
                true if suits(most) => set(most),
                true => set(largest(first.size, most, suits)),
                false => first,
            };
            return;
        }
        // A word is split only if it would not fit at any size.
        let last = set(self.smallest);
        self.fitted = match (whole(last), last.fits, first.fits) {
            (true, ..) => set(largest(last.size, first.size, |size| whole(set(size)))),
            (_, true, true) => first,
            (_, true, false) => set(largest(last.size, first.size, |size| set(size).fits)),
            _ => last,
        };
    }

    /// How the text starts, without markup.
    pub fn opening(&self) -> String {
        let text = self.text.as_str().unwrap_or_default();
        let mut letters = text
            .chars()
            .filter(|c| !matches!(*c, '*' | VERBATIM_START | VERBATIM_END));
        let opening: String = letters.by_ref().take(30).collect();
        opening + if letters.next().is_some() { "…" } else { "" }
    }

    pub fn length(&self) -> usize {
        self.text.as_str().map_or(0, str::len)
    }
}
