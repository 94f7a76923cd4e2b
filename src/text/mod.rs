//! Text: markup, shaping, line breaks and direction.
//!
//! [`Typesetter::shape`] turns text into cells, each a glyph or an icon, in reading order. Their
//! lengths are thousandths of an em, so one [`Shaped`] serves every size that fitting tries.

mod draw;
mod keyword;
mod language;
mod lettering;
mod lines;
mod markup;
mod plain;
mod scanner;
mod synthetic;
mod tags;
mod typesetter;
mod word;

use std::sync::Arc;

pub use keyword::{Keyword, KeywordUse, Keywords};
pub use language::Language;
pub use lettering::Lettering;
pub use lines::{Extent, Measure};
pub use plain::{NoIcons, without_markup};
pub use typesetter::Typesetter;

use crate::font::{FamilyId, Variant};
use crate::game::Color;
use crate::scene::{Font, Glyph, Symbol};

/// From this character to [`VERBATIM_END`], text prints as typed, with no markup.
pub const VERBATIM_START: char = '\u{fdd0}';
pub const VERBATIM_END: char = '\u{fdd1}';

/// The icons that text can hold.
pub trait IconSet: Sync {
    /// The icon that `:name:` stands for, or `{name}` with its braces. The name is in lower case.
    fn named(&self, name: &str) -> Option<Arc<Symbol>>;
    /// The icon named by the emoji that `text` starts with, and that emoji's length in bytes.
    fn emoji(&self, text: &str) -> Option<(Arc<Symbol>, usize)>;
    /// How large an icon is in a line, as a multiple of the usual size.
    fn size(&self, _name: &str) -> f32 {
        1.0
    }
    /// The words that have a style of their own, if there are any.
    fn keywords(&self) -> Option<&Keywords> {
        None
    }
}

/// How text looks where its markup does not change it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub family: FamilyId,
    pub bold: bool,
    pub italic: bool,
    /// Extra room after each letter, in ems.
    pub tracking: f32,
    pub language: Language,
    pub hyphenate: bool,
    pub smart_quotes: bool,
    pub keywords: KeywordUse,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Left, or right in a paragraph that runs from right to left.
    #[default]
    Start,
    Left,
    Center,
    Right,
    /// As `Start`, with spaces widened so that each line but a paragraph's last is full.
    Justify,
}

/// How markup has changed a stretch of text.
#[derive(Clone, Copy, Default, PartialEq)]
struct Format {
    variant: Variant,
    color: Option<Color>,
    underline: bool,
    strike: bool,
    position: Position,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Position {
    #[default]
    Baseline,
    Superscript,
    Subscript,
}

impl Position {
    /// The size of its letters, and how far they are raised, in ems.
    fn size_and_rise(self) -> (f32, f32) {
        match self {
            Self::Baseline => (1.0, 0.0),
            Self::Superscript => (0.68, 0.33),
            Self::Subscript => (0.68, -0.14),
        }
    }

    /// The room that a glyph takes here.
    fn width(self, advance: i16) -> i16 {
        match self {
            Self::Baseline => advance,
            _ => (f32::from(advance) * self.size_and_rise().0).round() as i16,
        }
    }
}

/// Text that is ready to be broken into lines.
#[derive(Default)]
pub struct Shaped {
    /// The letters that no font has, each once.
    pub missing: Vec<char>,
    /// The text of all the cells.
    text: String,
    cells: Vec<Cell>,
    segments: Vec<Segment>,
    inks: Vec<(Ink, Format)>,
    /// The cells before which a word may be hyphenated, in order.
    hyphens: Vec<usize>,
    /// The height of capitals, in ems.
    cap_height: f32,
    /// The room after each letter, which the last of a line does not need.
    tracking: i16,
    /// The text is too long for any card, and only its start was shaped.
    is_truncated: bool,
}

/// What a cell is drawn with.
enum Ink {
    /// A font, and the bold or italic that has to be synthesized because the font lacks it.
    Font(Arc<Font>, Variant),
    /// A drawing, and its size as a multiple of the usual one.
    Icon(Arc<Symbol>, f32),
    /// A drawing, and the font of the blank glyph that carries its text.
    Emoji(Arc<Symbol>, Arc<Font>),
}

/// A glyph or an icon.
#[derive(Clone, Copy)]
struct Cell {
    /// Its `text_start` is set when it is drawn.
    glyph: Glyph,
    /// The room that it takes: less than the glyph's advance in a superscript or subscript.
    width: i16,
    /// Where its text starts in [`Shaped::text`].
    at: u32,
    /// Its place in [`Shaped::inks`].
    ink: u32,
    /// The bidirectional level: odd runs from right to left.
    level: u8,
}

impl Cell {
    /// Whether a letter starts here, and not an accent or another part of the one before.
    fn starts_cluster(&self) -> bool {
        self.glyph.text_len > 0
    }
}

/// The cells from one place where a line may end to the next: usually a word and its space.
#[derive(Clone, Copy)]
struct Segment {
    /// Where the spaces at its end start, and where they end.
    word_end: usize,
    end: usize,
    /// Without and with those spaces.
    word_width: i64,
    width: i64,
    ends_paragraph: bool,
    /// Its paragraph runs from right to left.
    rtl: bool,
}

fn width_of(cells: &[Cell]) -> i64 {
    cells.iter().map(|cell| i64::from(cell.width)).sum()
}

#[cfg(test)]
mod tests;
