//! The rules in force as pages of text.

use crate::game::Color;
use crate::imposition::Pen;
use crate::rules::RuleBook;
use crate::scene::Face;
use crate::scene::geometry::{Rect, Size};
use crate::text::{Align, VERBATIM_END, VERBATIM_START};

/// The white rim, and the room between columns.
const RIM: f32 = 15.0;
const GUTTER: f32 = 8.0;
/// The least width of a column that has a neighbour.
const COLUMN: f32 = 75.0;
/// The most letters that are set in one piece: what fits any column that is worth reading.
const PIECE: usize = 600;

/// Points of size, and millimetres of room above.
#[derive(Clone, Copy)]
struct Style(f32, f32);

const TITLE: Style = Style(20.0, 0.0);
const HEADING: Style = Style(12.0, 5.0);
const BODY: Style = Style(9.5, 1.6);

/// The pages, and the letters on them that no font has.
pub fn pages(
    book: &RuleBook,
    size: Size,
    margin: f32,
    pen: &mut Pen<'_>,
) -> (Vec<Face>, Vec<char>) {
    let rim = RIM
        .min(size.width.min(size.height) / 12.0)
        .max(margin.min(size.width.min(size.height) / 4.0));
    let area = Rect::of(size).inset(rim, rim);
    let columns = ((area.width + GUTTER) / (COLUMN + GUTTER)).floor().max(1.0);
    let width = (area.width + GUTTER) / columns - GUTTER;
    let mut flow = Flow {
        pen,
        size,
        area,
        width,
        x: area.x,
        y: area.y,
        pages: Vec::new(),
        missing: Vec::new(),
    };
    flow.write(&book.title, "**", TITLE, 0.0);
    flow.write(book.by.as_deref().unwrap_or_default(), "*", BODY, 0.0);
    for (heading, paragraphs) in &book.sections {
        flow.write(heading, "**", HEADING, 18.0);
        flow.pen.lines(
            [[(flow.x, flow.y + 0.3), (flow.x + width, flow.y + 0.3)]],
            0.3,
        );
        for paragraph in paragraphs {
            flow.write(
                &paragraph.text,
                "",
                BODY,
                if paragraph.change.is_some() { 5.0 } else { 0.0 },
            );
            if let Some(change) = &paragraph.change {
                flow.write(&format!("► {change}"), "**", Style(BODY.0, 0.3), 0.0);
            }
        }
    }
    flow.finish_page();
    (flow.pages, flow.missing)
}

/// Text that runs down each column, and on to the next.
struct Flow<'p, 'a> {
    pen: &'p mut Pen<'a>,
    size: Size,
    area: Rect,
    width: f32,
    x: f32,
    y: f32,
    pages: Vec<Face>,
    missing: Vec<char>,
}

impl Flow<'_, '_> {
    /// Writes a paragraph between these `marks` of emphasis, where `keep` of room is left below it.
    fn write(&mut self, text: &str, marks: &str, style @ Style(points, above): Style, keep: f32) {
        if text.is_empty() {
            return;
        }
        let measure = Pen::measure(points, self.width);
        let shaped = (text.len() <= PIECE).then(|| {
            self.pen.shape(&format!(
                "{marks}{VERBATIM_START}{text}{VERBATIM_END}{marks}"
            ))
        });
        let height = shaped
            .as_ref()
            .map_or(f32::INFINITY, |shaped| shaped.extent(measure).height);
        if let Some((start, end)) = halves(text).filter(|_| height > self.area.height) {
            self.write(start, marks, style, 0.0);
            return self.write(end, marks, Style(points, 0.0), keep);
        }
        let Some(shaped) = shaped else { return };
        if self.y > self.area.y {
            self.y += above;
            if self.y + height + keep > self.area.bottom() {
                self.next_column();
            }
        }
        shaped.draw(
            measure,
            self.x,
            self.y,
            Align::Start,
            Color::BLACK,
            &mut self.pen.items,
        );
        self.y += height;
        self.missing.extend(shaped.missing);
    }

    fn next_column(&mut self) {
        (self.x, self.y) = (self.x + self.width + GUTTER, self.area.y);
        if self.x > self.area.right() {
            self.finish_page();
            self.x = self.area.x;
        }
    }

    fn finish_page(&mut self) {
        self.pages.push(Face::new(self.size, self.pen.take()));
    }
}

/// Splits near the middle: after a sentence, else after a word, else between letters.
fn halves(text: &str) -> Option<(&str, &str)> {
    let (middle, _) = text
        .char_indices()
        .nth(text.chars().count() / 2)
        .filter(|(at, _)| *at > 0)?;
    let before = |mark: &str| {
        text[..middle]
            .rfind(mark)
            .filter(|at| *at > middle / 2)
            .map(|at| at + mark.len())
    };
    text.split_at_checked(before(". ").or_else(|| before(" ")).unwrap_or(middle))
}
