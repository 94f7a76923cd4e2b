//! Draws what the program itself puts on paper: marks, rulers and their words.

use resvg::tiny_skia::PathBuilder;

use crate::font::Fonts;
use crate::game::Color;
use crate::scene::geometry::POINT;
use crate::scene::{Item, LineJoin, Shape, Stroke};
use crate::text::{Align, Measure, NoIcons, Shaped, Style, Typesetter};

/// From one baseline to the next, in ems.
const LEADING: f32 = 1.3;

/// A straight line between two points.
pub type Line = [(f32, f32); 2];

/// Collects lines and black text.
pub struct Pen<'a> {
    typesetter: Typesetter<'a>,
    pub items: Vec<Item>,
}

impl<'a> Pen<'a> {
    pub fn new(typesetter: Typesetter<'a>) -> Self {
        Self {
            typesetter,
            items: Vec::new(),
        }
    }

    /// A pen whose text has no icons.
    pub fn plain(fonts: &'a Fonts) -> Self {
        Self::new(Typesetter::new(fonts, &NoIcons))
    }

    /// Gives up all that was drawn so far.
    pub fn take(&mut self) -> Vec<Item> {
        std::mem::take(&mut self.items)
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = Line>, width: f32) {
        self.stroke(lines, Stroke::solid(Color::BLACK, width));
    }

    pub fn stroke(&mut self, lines: impl IntoIterator<Item = Line>, stroke: Stroke) {
        let mut path = PathBuilder::new();
        for [from, to] in lines {
            path.move_to(from.0, from.1);
            path.line_to(to.0, to.1);
        }
        let stroke = Some(Stroke {
            join: LineJoin::Bevel,
            ..stroke
        });
        self.items.extend(path.finish().map(|path| {
            Item::Shape(Shape {
                path,
                fill: None,
                even_odd: false,
                stroke,
            })
        }));
    }

    /// Reads the markup of `text` and shapes it.
    pub fn shape(&mut self, text: &str) -> Shaped {
        self.typesetter.shape(text, Style::default())
    }

    /// Writes a paragraph from this top left corner, and gives its height.
    pub fn text(
        &mut self,
        text: &str,
        points: f32,
        (x, y): (f32, f32),
        width: f32,
        align: Align,
    ) -> f32 {
        let (shaped, measure) = (self.shape(text), Self::measure(points, width));
        shaped.draw(measure, x, y, align, Color::BLACK, &mut self.items);
        shaped.extent(measure).height
    }

    pub fn measure(points: f32, width: f32) -> Measure {
        Measure {
            size: points * POINT,
            leading: LEADING,
            width,
        }
    }
}
