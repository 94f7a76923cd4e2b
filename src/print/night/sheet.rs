//! Draws the pages of a game night: their headings, words and shapes.

use std::sync::Arc;

use crate::font::FamilyId;
use crate::game::Color;
use crate::imposition::Pen;
use crate::language::{Language, Message};
use crate::print::PrintJob;
use crate::scene::geometry::{Rect, Size};
use crate::scene::{Face, Item, Paint, Path, Shape, Stroke};
use crate::text::{
    Align, Extent, Measure, Shaped, Style, Typesetter, VERBATIM_END, VERBATIM_START,
};

pub const INK: Color = rgb(0x2b2135);
pub const SOFT: Color = rgb(0x63577a);
pub const LINE: Color = rgb(0xb9b0c9);
pub const TINT: Color = rgb(0xf1edf8);

/// The white rim of a page.
const RIM: f32 = 14.0;
/// Words that do not fit shrink to this share of their size, and no further.
const SHRUNK: f32 = 0.7;
/// The most letters of a line that are tried.
const LETTERS: usize = 120;

pub const fn rgb(code: u32) -> Color {
    let [_, red, green, blue] = code.to_be_bytes();
    Color {
        red,
        green,
        blue,
        alpha: u8::MAX,
    }
}

/// How a line of words is set.
#[derive(Clone, Copy)]
pub struct Type {
    pub points: f32,
    pub bold: bool,
    pub color: Color,
    pub align: Align,
}

impl Type {
    pub const fn plain(points: f32, color: Color) -> Self {
        Self {
            points,
            bold: false,
            color,
            align: Align::Left,
        }
    }

    pub const fn bold(points: f32, color: Color) -> Self {
        Self {
            bold: true,
            ..Self::plain(points, color)
        }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

/// The page that is being drawn, and those before it.
pub struct Sheet<'a> {
    typesetter: Typesetter<'a>,
    condensed: FamilyId,
    language: Arc<Language>,
    game: &'a str,
    pub icons: &'a [String],
    pub low_ink: bool,
    size: Size,
    /// What the rim leaves of the page.
    area: Rect,
    pub items: Vec<Item>,
    pages: Vec<Face>,
}

impl<'a> Sheet<'a> {
    pub fn new(job: PrintJob<'a>) -> Self {
        let size = job.grid.page;
        let side = size.width.min(size.height);
        let rim = RIM
            .min(side / 12.0)
            .max(job.plan.setup.margin.min(side / 4.0));
        Self {
            typesetter: job.templates.typesetter(),
            condensed: job.templates.fonts.family("condensed").unwrap_or_default(),
            language: job.collection.game.language(),
            game: &job.collection.game.title,
            icons: job.templates.icon_names(),
            low_ink: job.plan.low_ink,
            size,
            area: Rect::of(size).inset(rim, rim),
            items: Vec::new(),
            pages: Vec::new(),
        }
    }

    pub fn say(&self, message: Message) -> String {
        self.language.write(&message)
    }

    /// Starts a page with a title and a line under it, and gives the room that is left.
    pub fn start(&mut self, title: Message, about: Message) -> Rect {
        self.end_page();
        let Rect { x, y, width, .. } = self.area;
        let (title, about, game) = (self.say(title), self.say(about), self.game);
        let head = Rect::new(x, y, width * 0.6, 11.0);
        self.words(&title, head, Type::bold(26.0, INK));
        let beside = Rect::new(head.right(), y + 3.0, width * 0.4, 8.0);
        self.words(game, beside, Type::bold(12.0, SOFT).aligned(Align::Right));
        self.fill(Rect::new(x, y + 12.0, width, 0.7).rounded(0.35), INK);
        let below = Rect::new(x, y + 14.0, width, 6.0);
        self.words(&about, below, Type::plain(10.0, SOFT));
        Rect::new(x, y + 24.0, width, (self.area.height - 24.0).max(1.0))
    }

    fn end_page(&mut self) {
        if !self.items.is_empty() {
            let items = std::mem::take(&mut self.items);
            self.pages.push(Face::new(self.size, items));
        }
    }

    /// Gives up the pages that were drawn.
    pub fn finish(&mut self) -> Vec<Face> {
        self.end_page();
        std::mem::take(&mut self.pages)
    }

    fn shape(&mut self, markup: &str, bold: bool) -> Shaped {
        let style = Style {
            family: self.condensed,
            bold,
            ..Style::default()
        };
        self.typesetter.shape(markup, style)
    }

    /// How wide words are on one line.
    pub fn width(&mut self, words: &str, set: Type) -> f32 {
        let shaped = self.shape(&verbatim(words), set.bold);
        shaped.extent(Pen::measure(set.points, f32::MAX)).width
    }

    /// Plain words halfway down a box. Long ones shrink, then take two lines, and then are cut short.
    pub fn words(&mut self, words: &str, room: Rect, set: Type) {
        let mut letters = Vec::from_iter(words.chars().take(LETTERS));
        let mut line = String::from_iter(&letters);
        let small = Measure {
            leading: 1.05,
            ..Pen::measure(set.points * SHRUNK, room.width)
        };
        while self.width(&line, set) * SHRUNK > room.width {
            let shaped = self.shape(&verbatim(&line), set.bold);
            let Extent { height, lines, .. } = shaped.extent(small);
            if lines <= 2 && height <= room.height {
                let y = room.center().1 - height / 2.0;
                return shaped.draw(small, room.x, y, set.align, set.color, &mut self.items);
            }
            if letters.pop().is_none() {
                return;
            }
            line = String::from_iter(&letters) + "…";
        }
        self.markup(&verbatim(&line), room, set);
    }

    /// One line that may hold icons. It shrinks until it fits.
    pub fn markup(&mut self, markup: &str, room: Rect, set: Type) {
        let shaped = self.shape(markup, set.bold);
        let wanted = shaped.extent(Pen::measure(set.points, f32::MAX));
        let scale = (0.99 * room.width / wanted.width).min(1.15 * room.height / wanted.height);
        if scale > 0.0 {
            let measure = Pen::measure(set.points * scale.min(1.0), room.width);
            let y = room.center().1 - shaped.extent(measure).height / 2.0;
            shaped.draw(measure, room.x, y, set.align, set.color, &mut self.items);
        }
    }

    pub fn fill(&mut self, path: Option<Path>, color: Color) {
        self.paint(path, Some(color), None);
    }

    pub fn outline(&mut self, path: Option<Path>, color: Color, width: f32) {
        self.paint(path, None, Some(Stroke::solid(color, width)));
    }

    /// A ground of one colour, or its outline with low ink. It gives the colour for what lies on it.
    pub fn ground(&mut self, path: Option<Path>, color: Color) -> Color {
        if self.low_ink {
            self.paint(path, Some(Color::WHITE), Some(Stroke::solid(color, 0.25)));
            return color;
        }
        self.fill(path, color);
        Color::WHITE
    }

    pub fn paint(&mut self, path: Option<Path>, fill: Option<Color>, stroke: Option<Stroke>) {
        self.items.extend(path.map(|path| {
            Item::Shape(Shape {
                path,
                fill: fill.map(Paint::Solid),
                even_odd: false,
                stroke,
            })
        }));
    }
}

/// Words as markup that prints them as they are, on one line.
pub fn verbatim(words: &str) -> String {
    let words = words.replace(['\n', VERBATIM_START, VERBATIM_END], " ");
    format!("{VERBATIM_START}{words}{VERBATIM_END}")
}
