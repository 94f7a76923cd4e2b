//! What a cell looks like, and what the values of a column look like together.

use super::read::{Cell, Content, Sheet};
use super::{label, number};
use crate::game::Color;
use crate::raster::is_picture_name;

/// How many different values are kept.
const KEPT: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A few words, as in a header or a name.
    Label,
    Sentence,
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
        Self::of_text(sheet.text(cell), cell.content)
    }

    fn of_text(text: &str, content: Content) -> Self {
        let is_link = text.starts_with("https://") || text.starts_with("http://");
        let path = text.split('?').next().filter(|_| is_link).unwrap_or(text);
        let words = || text.split_whitespace().take(6).count();
        let is_figure = |c: char| c.is_numeric() || "+-−.,:%$€£ /x×TZ".contains(c);
        let is_figures = !text.starts_with(['T', 'Z']) && text.chars().all(is_figure);
        let parts_date = |mark: char| text.len() >= 8 && text.matches(mark).count() == 2;
        match content {
            Content::Date => Self::Date,
            Content::Number(_) => Self::Number,
            Content::Flag(_) => Self::Flag,
            _ if is_figures && ['-', '.', '/'].into_iter().any(parts_date) => Self::Date,
            _ if is_figures && text.contains(char::is_numeric) => Self::Number,
            _ if is_picture_name(path) && !text.contains('\n') => Self::Picture,
            _ if is_link || text.contains('@') && text.contains('.') && words() == 1 => Self::Link,
            _ if text.starts_with('#') && Color::parse(text).is_some() => Self::Color,
            _ if number::flag(text).is_some() => Self::Flag,
            _ if text.len() > 80 || words() > 5 => Self::Sentence,
            _ if text.ends_with(['?', '？']) && words() > 3 => Self::Sentence,
            _ if ends_sentence(text, &[]) && !label::is_common(text) => Self::Sentence,
            _ => Self::Label,
        }
    }
}

fn ends_sentence(text: &str, more_marks: &[char]) -> bool {
    text.len() > 4 && (text.ends_with(['.', '!', '。']) || text.ends_with(more_marks))
}

/// The values of a column or a field, taken together. Lengths are in letters.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub filled: usize,
    pub letters: usize,
    pub longest: usize,
    /// How many would print the same as a number, and how many are whole numbers.
    pub numbers: usize,
    pub counts: usize,
    pub sum: f64,
    /// How many end like a sentence or have several lines.
    pub sentences: usize,
    /// The first of the different values, and how often one of them came again among them.
    pub different: Vec<String>,
    pub repeats: usize,
    dashes: usize,
    /// How many numbers are one more than the one before them.
    steps: usize,
    last_count: Option<f64>,
    /// How many have each [`Shape`].
    shapes: [usize; 8],
}

impl Profile {
    pub fn of<'a>(sheet: &Sheet, cells: impl IntoIterator<Item = &'a Cell>) -> Self {
        let mut profile = Self::default();
        for cell in cells {
            profile.add(sheet.text(cell), cell.content);
        }
        profile
    }

    pub fn add(&mut self, text: &str, content: Content) {
        let shape = Shape::of_text(text, content);
        let letters = text.chars().map(|c| 1 + usize::from(is_wide(c))).sum();
        let has_lines = text.contains('\n') || text.contains("\\n");
        self.filled += 1;
        self.letters += letters;
        self.longest = self.longest.max(letters);
        self.sentences += usize::from(has_lines || ends_sentence(text, &['?']));
        self.dashes += usize::from(number::is_dash(text));
        self.shapes[shape as usize] += 1;
        if shape == Shape::Number {
            let count = number::count(text, content);
            self.numbers += usize::from(number::is_bare(text));
            self.counts += usize::from(count.is_some());
            self.steps += usize::from(count.is_some_and(|it| self.last_count == Some(it - 1.0)));
            self.last_count = count;
            self.sum += number::amount(text, content).unwrap_or(0.0);
        }
        if self.different.len() < KEPT {
            let is_same = |known: &String| known.eq_ignore_ascii_case(text);
            match self.different.iter().any(is_same) {
                true => self.repeats += 1,
                false => self.different.push(text.to_owned()),
            }
        }
    }

    /// How many are more than a dash.
    pub fn said(&self) -> usize {
        self.filled - self.dashes
    }

    pub fn mean(&self) -> usize {
        self.letters / self.filled.max(1)
    }

    pub fn count(&self, shape: Shape) -> usize {
        self.shapes[shape as usize]
    }

    /// Whether at least half of the values have this shape.
    pub fn is(&self, shape: Shape) -> bool {
        self.count(shape) > 0 && self.count(shape) * 2 >= self.said()
    }

    pub fn is_only(&self, shape: Shape) -> bool {
        self.filled > 0 && self.count(shape) == self.filled
    }

    pub fn is_text(&self) -> bool {
        (self.count(Shape::Label) + self.count(Shape::Sentence)) * 2 > self.said()
    }

    /// Whether they count up, as the numbers of the rows do.
    pub fn is_serial(&self) -> bool {
        self.counts > 2 && self.steps * 4 >= self.counts * 3
    }

    /// Whether all the values are addresses, be they of pictures or of anything else.
    pub fn is_links(&self) -> bool {
        self.is_only(Shape::Link) || self.all(|it| it.contains("://"))
    }

    pub fn mostly_differs(&self) -> bool {
        self.different.len() > self.repeats * 2
    }

    /// Whether this holds for each of the different values that are kept.
    pub fn all(&self, test: impl Fn(&str) -> bool) -> bool {
        self.filled > 0 && self.different.iter().all(|value| test(value))
    }
}

/// Whether a letter is twice as wide as most, as Chinese ones are.
pub fn is_wide(letter: char) -> bool {
    letter >= '\u{2e80}'
}
