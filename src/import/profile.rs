//! What a cell looks like, and what the cells of a column look like together.

use rustc_hash::FxHashSet;

use super::number;
use super::read::{Cell, Content, Sheet};
use crate::raster::is_picture_name;

/// How many values are compared to see whether they differ.
const COMPARED: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A few words, as in a header or a name.
    Label,
    Sentence,
    Question,
    Number,
    Date,
    Picture,
    /// A web or mail address that is not a picture's.
    Link,
    /// A code such as `#228833`.
    Color,
    /// Yes, no or a dash.
    Flag,
}

impl Shape {
    pub fn of(sheet: &Sheet, cell: &Cell) -> Self {
        let text = sheet.text(cell);
        let is_link = text.starts_with("https://") || text.starts_with("http://");
        let path = text.split('?').next().filter(|_| is_link).unwrap_or(text);
        let words = text.split_whitespace().take(8).count();
        let is_figure = |c: char| c.is_numeric() || "+-−.,:%$€£ /x×".contains(c);
        let is_hex = |code: &str| code.len() >= 6 && code.chars().all(|c| c.is_ascii_hexdigit());
        let marks = |mark: &char| text.matches(*mark).count() == 2 && text.len() >= 8;
        match cell.content {
            Content::Date => Self::Date,
            Content::Number(_) => Self::Number,
            Content::Flag(_) => Self::Flag,
            _ if text.contains(char::is_numeric) && text.chars().all(is_figure) => {
                match ['-', '.', '/'].iter().any(marks) {
                    true => Self::Date,
                    false => Self::Number,
                }
            }
            _ if is_picture_name(path) && !text.contains('\n') => Self::Picture,
            _ if is_link || words == 1 && text.contains('@') && text.contains('.') => Self::Link,
            _ if text.strip_prefix('#').is_some_and(is_hex) => Self::Color,
            _ if text.len() < 16 && number::flag(text).is_some() => Self::Flag,
            _ if text.ends_with(['?', '？']) && words > 3 => Self::Question,
            _ if words > 5 || text.len() > 80 => Self::Sentence,
            _ if text.ends_with(['.', '!', '。']) && text.len() > 5 => Self::Sentence,
            _ => Self::Label,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub filled: usize,
    pub dashes: usize,
    /// How many cells hold a whole number, and how many of those are one more than the one above.
    pub counts: usize,
    pub steps: usize,
    pub sum: f64,
    /// How many cells have each [`Shape`].
    shapes: [usize; 9],
    /// How many different values the first cells hold.
    different: usize,
}

impl Profile {
    pub fn of<'a>(sheet: &Sheet, cells: impl IntoIterator<Item = &'a Cell>) -> Self {
        let (mut profile, mut seen) = (Self::default(), FxHashSet::default());
        let mut above = None;
        for cell in cells {
            let (text, shape) = (sheet.text(cell), Shape::of(sheet, cell));
            profile.filled += 1;
            profile.dashes += usize::from(number::is_dash(text));
            profile.shapes[shape as usize] += 1;
            if shape == Shape::Number {
                let count = number::count(text, cell.content);
                profile.counts += usize::from(count.is_some());
                profile.steps += usize::from(count.is_some_and(|it| above == Some(it - 1.0)));
                above = count;
                profile.sum += number::amount(text, cell.content).unwrap_or(0.0);
            }
            if profile.filled <= COMPARED {
                seen.insert(text);
            }
        }
        profile.different = seen.len();
        profile
    }

    /// How many cells hold more than a dash.
    pub fn said(&self) -> usize {
        self.filled - self.dashes
    }

    pub fn count(&self, shape: Shape) -> usize {
        self.shapes[shape as usize]
    }

    /// Whether at least half of the cells have this shape.
    pub fn is(&self, shape: Shape) -> bool {
        self.count(shape) > 0 && self.count(shape) * 2 >= self.said()
    }

    pub fn is_text(&self) -> bool {
        let shapes = [Shape::Label, Shape::Sentence, Shape::Question];
        shapes.map(|it| self.count(it)).iter().sum::<usize>() * 2 > self.said()
    }

    pub fn mostly_differs(&self) -> bool {
        self.different * 3 > self.filled.min(COMPARED) * 2
    }
}
