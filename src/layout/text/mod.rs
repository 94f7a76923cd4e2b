//! Text: markup, shaping, line breaks and direction.

use std::sync::Arc;

use super::display::{Item, Symbol};
use super::font::{FamilyId, Fonts};
use crate::game::Color;

/// From this character to [`VERBATIM_END`], text prints as typed, with no markup.
pub const VERBATIM_START: char = '\u{fdd0}';
pub const VERBATIM_END: char = '\u{fdd1}';

/// The icons that text can hold.
pub trait IconSet: Sync {
    /// The icon that `:name:` stands for; the name is in lower case.
    fn named(&self, name: &str) -> Option<Arc<Symbol>>;
    /// The icon named by the emoji that `text` starts with, and that emoji's length in bytes.
    fn emoji(&self, text: &str) -> Option<(Arc<Symbol>, usize)>;
}

/// How text looks before its markup has a say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub family: FamilyId,
    pub bold: bool,
    pub italic: bool,
    /// Extra room after each letter, in ems.
    pub tracking: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Left, or right in a paragraph that runs from right to left.
    #[default]
    Start,
    Left,
    Center,
    Right,
}

/// Shapes text for one thread, and remembers the words that it has seen.
pub struct Typesetter<'a> {
    fonts: &'a Fonts,
    icons: &'a dyn IconSet,
}

impl<'a> Typesetter<'a> {
    pub fn new(fonts: &'a Fonts, icons: &'a dyn IconSet) -> Self {
        Self { fonts, icons }
    }

    /// Reads the markup of `text` and shapes it. The result serves every size and width.
    pub fn shape(&mut self, _text: &str, _style: Style) -> Shaped {
        Shaped { missing: Vec::new() }
    }
}

/// Text that is ready to be broken into lines.
pub struct Shaped {
    /// The letters that no font has, each once.
    pub missing: Vec<char>,
}

/// The measures by which text is broken into lines, in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    /// The height of an em.
    pub size: f32,
    /// From one baseline to the next, in ems.
    pub leading: f32,
    /// The longest that a line may be. It may be infinite.
    pub width: f32,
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

impl Shaped {
    /// Measures without allocating: fitting calls this many times.
    pub fn extent(&self, _measure: Measure) -> Extent {
        Extent::default()
    }

    /// Draws the lines in a box of `measure.width` whose top left corner is at `x`, `y`. Icons
    /// are tinted with `color`.
    pub fn draw(&self, _measure: Measure, _x: f32, _y: f32, _align: Align, _color: Color, _out: &mut Vec<Item>) {}
}
