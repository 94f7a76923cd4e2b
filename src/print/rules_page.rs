//! The page of rules: how to play, a labelled card, and the rules in force.

use super::labelled_card::{LabelledCard, disc};
use crate::game::Color;
use crate::imposition::Pen;
use crate::rules::{RuleBook, Section, Topic};
use crate::scene::Face;
use crate::scene::geometry::{Rect, Size};
use crate::text::{Align, VERBATIM_END, VERBATIM_START};

/// The white rim, and the room between columns.
const RIM: f32 = 15.0;
const GUTTER: f32 = 8.0;
/// The least width of a column that has a neighbour.
const COLUMN: f32 = 75.0;
/// The most bytes that are set in one piece: what fits any column that is worth reading.
const PIECE: usize = 1200;
/// The sizes of the text in points. The largest at which all fits on one page is taken, or else
/// the one for several pages.
const SIZES: [f32; 6] = [11.0, 10.5, 10.0, 9.5, 9.0, 8.5];
const ON_SEVERAL_PAGES: f32 = 10.0;
/// The room for a bullet or a number.
const INDENT: f32 = 6.0;
/// Marks what a built-in game's published rules leave open. It is no help to a player.
const ASIDE: &str = " (our ruling)";

/// A multiple of the text's size, and millimetres of room above.
#[derive(Clone, Copy)]
struct Style(f32, f32);

const TITLE: Style = Style(2.0, 0.0);
const BYLINE: Style = Style(0.85, 0.5);
const HEADING: Style = Style(1.25, 4.5);
const BODY: Style = Style(1.0, 1.5);
const CHANGE: Style = Style(1.0, 0.3);

/// What stands before a paragraph.
#[derive(Clone, Copy)]
enum Marker {
    None,
    /// It goes on with a paragraph that has a marker.
    Indent,
    Bullet,
    Number(usize),
    Disc(usize),
}

/// A paragraph, and how it is set.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    /// The marks of emphasis around plain text, or `None` for a text with markup of its own.
    marks: Option<&'a str>,
    style: Style,
    marker: Marker,
    /// The room that must be left below it in its column.
    keep: f32,
}

impl<'a> Line<'a> {
    fn plain(text: &'a str, marks: &'a str, style: Style) -> Self {
        Self {
            text,
            marks: Some(marks),
            style,
            marker: Marker::None,
            keep: 0.0,
        }
    }
}

/// The pages on paper of this size and margin, and the letters on them that no font has.
pub fn pages(
    book: &RuleBook,
    card: Option<&LabelledCard>,
    (size, margin): (Size, f32),
    pen: &mut Pen<'_>,
) -> (Vec<Face>, Vec<char>) {
    let rim = RIM
        .min(size.width.min(size.height) / 12.0)
        .max(margin.min(size.width.min(size.height) / 4.0));
    let area = Rect::of(size).inset(rim, rim);
    let columns = ((area.width + GUTTER) / (COLUMN + GUTTER)).floor().max(1.0);
    let mut set = |points: f32| {
        let mut flow = Flow {
            pen,
            size,
            area,
            points,
            width: (area.width + GUTTER) / columns - GUTTER,
            x: area.x,
            y: area.y,
            pages: Vec::new(),
            missing: Vec::new(),
        };
        flow.book(book, card);
        (flow.pages, flow.missing)
    };
    let usual = set(ON_SEVERAL_PAGES);
    let sizes = SIZES.into_iter().filter(|_| usual.0.len() <= 2);
    let on_one = sizes.map(set).find(|(pages, _)| pages.len() == 1);
    on_one.unwrap_or(usual)
}

/// Text that runs down each column, and on to the next.
struct Flow<'p, 'a> {
    pen: &'p mut Pen<'a>,
    size: Size,
    area: Rect,
    points: f32,
    width: f32,
    x: f32,
    y: f32,
    pages: Vec<Face>,
    missing: Vec<char>,
}

impl Flow<'_, '_> {
    /// The first guide says how to play, step by step. The card comes right after it.
    fn book(&mut self, book: &RuleBook, card: Option<&LabelledCard>) {
        self.write(Line::plain(&book.title, "**", TITLE));
        self.write(Line::plain(
            book.by.as_deref().unwrap_or_default(),
            "*",
            BYLINE,
        ));
        let mut sections = book.sections.iter().peekable();
        if let Some(first) = sections.next_if(|it| it.topic == Topic::Guide) {
            self.section(first, first.paragraphs.len() > 1);
        }
        if let Some(card) = card {
            self.card(card);
        }
        sections.for_each(|section| self.section(section, false));
        self.finish_page();
    }

    fn heading(&mut self, heading: &str, keep: f32) {
        self.write(Line {
            keep,
            ..Line::plain(heading, "**", HEADING)
        });
        let y = self.y + 0.3;
        self.pen
            .lines([[(self.x, y), (self.x + self.width, y)]], 0.3);
        self.y += 0.5;
    }

    fn section(&mut self, section: &Section, is_numbered: bool) {
        self.heading(&section.heading, 16.0);
        for (number, paragraph) in (1..).zip(&section.paragraphs) {
            let marker = match section.topic {
                Topic::Guide if is_numbered => Marker::Number(number),
                Topic::Guide | Topic::Glossary => Marker::None,
                Topic::Rules => Marker::Bullet,
            };
            self.write(Line {
                text: &paragraph.text.replace(ASIDE, ""),
                marks: (section.topic == Topic::Rules).then_some(""),
                style: BODY,
                marker,
                keep: if paragraph.change.is_some() { 5.0 } else { 0.0 },
            });
            if let Some(change) = &paragraph.change {
                let text = format!("► {change}");
                self.write(Line {
                    marker: marker.continued(),
                    ..Line::plain(&text, "**", CHANGE)
                });
            }
        }
    }

    fn card(&mut self, card: &LabelledCard) {
        let Size { width, height } = card.size(Size::new(self.width, self.area.height));
        // The card stays in one column with all that is said about it.
        let measure = Pen::measure(self.points, self.width - INDENT);
        let texts = card
            .labels
            .iter()
            .map(|(_, text)| self.pen.shape(text).extent(measure));
        let legend: f32 = texts.map(|extent| extent.height + BODY.1).sum();
        self.heading(&card.heading, height + 4.0 + legend);
        let x = self.x + (self.width - width) / 2.0;
        card.draw(Rect::new(x, self.y + 2.5, width, height), self.pen);
        self.y += height + 3.5;
        for (number, (_, text)) in (1..).zip(&card.labels) {
            self.write(Line {
                marks: None,
                marker: Marker::Disc(number),
                ..Line::plain(text, "", BODY)
            });
        }
    }

    fn write(&mut self, line: Line<'_>) {
        let (text, Style(scale, above)) = (line.text, line.style);
        if text.is_empty() {
            return;
        }
        let indent = match line.marker {
            Marker::None => 0.0,
            _ => INDENT.min(self.width / 4.0),
        };
        let (points, width) = (self.points * scale, self.width - indent);
        let measure = Pen::measure(points, width);
        let shaped = (text.len() <= PIECE).then(|| match line.marks {
            Some(marks) => self.pen.shape(&format!(
                "{marks}{VERBATIM_START}{text}{VERBATIM_END}{marks}"
            )),
            None => self.pen.shape(text),
        });
        let height = shaped
            .as_ref()
            .map_or(f32::INFINITY, |shaped| shaped.extent(measure).height);
        if let Some((start, end)) = halves(text).filter(|_| height > self.area.height) {
            self.write(Line {
                text: start,
                keep: 0.0,
                ..line
            });
            let (style, marker) = (Style(scale, 0.0), line.marker.continued());
            return self.write(Line {
                text: end,
                style,
                marker,
                ..line
            });
        }
        let Some(shaped) = shaped else { return };
        if self.y > self.area.y {
            self.y += above;
            if self.y + height + line.keep > self.area.bottom() {
                self.next_column();
            }
        }
        let corner = (self.x, self.y);
        match line.marker {
            Marker::None | Marker::Indent => {}
            Marker::Bullet => _ = self.pen.text("•", points, corner, indent, Align::Center),
            Marker::Number(number) => {
                // A longer number reaches into the margin.
                let (digits, corner) = (format!("**{number}.**"), (self.x - GUTTER, self.y));
                self.pen
                    .text(&digits, points, corner, GUTTER + indent - 1.5, Align::Right);
            }
            Marker::Disc(number) => {
                let middle = (self.x + 2.3, self.y + measure.size * measure.leading / 2.0);
                disc(number, middle, self.pen);
            }
        }
        shaped.draw(
            measure,
            self.x + indent,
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

impl Marker {
    fn continued(self) -> Self {
        match self {
            Self::None => Self::None,
            _ => Self::Indent,
        }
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
