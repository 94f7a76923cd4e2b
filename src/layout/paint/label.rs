//! Fits text into a box, and draws it.

use super::Painter;
use super::instance::Instance;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Wording};
use crate::expr::{Expr, Stop};
use crate::game::{Color, Value};
use crate::layout::compile::{Element, Property, weight_of};
use crate::scene::geometry::{POINT, Rect};
use crate::text::font::BOLD_WEIGHT;
use crate::text::{Align, Extent, Measure, Shaped, Style, VERBATIM_END, VERBATIM_START};

const FONT_SIZE: f32 = 9.0 * POINT;
const LINE_HEIGHT: f32 = 1.2;
/// The height of capitals and digits in ems, with a little to spare: a box that holds this holds a line.
const INK_HEIGHT: f32 = 0.75;
/// Halvings in the search for the largest size that fits.
const HALVINGS: usize = 6;
/// Lengths closer than this are the same.
pub const SLACK: f32 = 0.01;

/// A text element's words and the ways in which they may shrink and grow.
pub struct Label {
    shaped: Shaped,
    /// The size that the layout asks for, the least and the most.
    pub size: f32,
    pub smallest: f32,
    pub largest: f32,
    wrap_below: Option<f32>,
    leading: f32,
    most_lines: usize,
    /// The start of the text, for a message.
    text: Value,
    pub fitted: Fitted,
}

/// How a label is set.
#[derive(Clone, Copy, Default)]
pub struct Fitted {
    size: f32,
    width: f32,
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
    fn extent(&self, size: f32, width: f32) -> Extent {
        self.shaped.extent(Measure {
            size,
            leading: self.leading,
            width: width + SLACK,
        })
    }

    /// The width of its longest line, when nothing wraps, at a size of 1.
    pub fn unit_width(&self) -> f32 {
        self.extent(1.0, f32::INFINITY).width
    }

    /// Its size when all the text around it has shrunk or grown by `factor`.
    pub fn size_at(&self, factor: f32) -> f32 {
        (self.size * factor).min(self.largest).max(self.smallest)
    }

    /// Chooses the largest size, from `size_at(factor)` down, that fits the box.
    pub fn fit(&mut self, factor: f32, width: f32, height: f32) {
        let set = |size: f32| {
            let extent = self.extent(size, width);
            let lone_line =
                extent.lines == 1 && size <= self.smallest && size * INK_HEIGHT <= height;
            let fits = (extent.height <= height + SLACK || lone_line)
                && extent.width <= width + 2.0 * SLACK
                && extent.lines <= self.most_lines;
            Fitted {
                size,
                width,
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

impl Painter<'_> {
    pub(super) fn text(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let Some(mut label) = self.label(instance)? else {
            return Ok(());
        };
        let room = self.room_for_text(rect);
        label.fit(f32::INFINITY, room.width, room.height);
        let card = self.card_frame.cut;
        if !self.rotated
            && (rect.x >= card.right() || rect.y >= card.bottom())
            && !label.fitted.fits
        {
            let (width, height) = (self.card_frame.layout.width, self.card_frame.layout.height);
            let diagnostic = Diagnostic::error(Code::TextOverflow, "this text starts off the card")
                .at(instance.element.span)
                .help(format!("make its `at` less than {width}mm, {height}mm"));
            self.report(Some(diagnostic));
        } else if !label.fitted.fits {
            self.overflow(
                instance.element,
                Some(&label),
                label.fitted.extent.height / room.height,
            );
        }
        self.set(instance, &label, rect, None, None)
    }

    /// Shapes a text element's value, unless there is nothing to print.
    pub(super) fn label(&mut self, instance: &mut Instance) -> Result<Option<Label>, Stop> {
        let text = match instance.value(Property::Value)? {
            text @ Value::Text(_) => text,
            other => Value::text(&other.to_string()),
        };
        let words = text.as_str().unwrap_or_default();
        if words
            .chars()
            .all(|c| c.is_whitespace() || c == VERBATIM_START || c == VERBATIM_END)
        {
            return Ok(None);
        }
        instance.evaluator.step(words.len() / 4)?;
        let family = instance
            .borrowed(Property::Font)?
            .as_str()
            .and_then(|name| self.fonts.family(name));
        let weight = weight_of(&*instance.borrowed(Property::Weight)?);
        let style = Style {
            family: family.unwrap_or_default().with_weight(weight),
            bold: instance.flag(Property::Bold)? || weight >= Some(BOLD_WEIGHT),
            italic: instance.flag(Property::Italic)?,
            tracking: ems(&instance.value(Property::LetterSpacing)?)
                .unwrap_or(0.0)
                .clamp(-0.2, 5.0),
        };
        let shaped = self.typesetter.shape(words, style);
        for &letter in &shaped.missing {
            self.problem_count += 1;
            if self.missing_letters.len() < 100 && !self.missing_letters.contains(&letter) {
                self.missing_letters.push(letter);
            }
        }
        let most = instance.length(Property::MaxFontSize)?;
        let size = instance
            .length(Property::FontSize)?
            .unwrap_or(FONT_SIZE)
            .min(most.unwrap_or(f32::INFINITY))
            .max(self.card_frame.smallest_text());
        let shrinks = instance
            .choice(Property::Fit, &[("none", false)])?
            .unwrap_or(true);
        Ok(Some(Label {
            shaped,
            size,
            smallest: if shrinks {
                self.card_frame.smallest_text()
            } else {
                size
            },
            largest: most.map_or(size, |most| most.max(size)),
            wrap_below: instance.length(Property::WrapBelow)?,
            leading: ems(&instance.value(Property::LineHeight)?)
                .unwrap_or(LINE_HEIGHT)
                .clamp(0.5, 10.0),
            most_lines: instance
                .length(Property::Lines)?
                .map_or(usize::MAX, |lines| (lines as usize).max(1)),
            text,
            fitted: Fitted::default(),
        }))
    }

    /// The box, made no larger than the safe zone.
    pub(super) fn room_for_text(&self, rect: Rect) -> Rect {
        let safe = self.card_frame.safe();
        let excess = |length: f32, most: f32| {
            if self.rotated {
                0.0
            } else {
                (length - most).max(0.0) / 2.0
            }
        };
        rect.inset(
            excess(rect.width, safe.width),
            excess(rect.height, safe.height),
        )
    }

    /// Draws a fitted label. `across` and `down` align it unless it says otherwise.
    pub(super) fn set(
        &mut self,
        instance: &mut Instance,
        label: &Label,
        rect: Rect,
        across: Option<f32>,
        down: Option<f32>,
    ) -> Result<(), Stop> {
        let Fitted {
            size,
            width,
            extent,
            ..
        } = label.fitted;
        let across = instance.alignment(Property::Align)?.or(across);
        let down = instance
            .alignment(Property::Valign)?
            .or(down)
            .unwrap_or(if across == Some(0.5) { 0.5 } else { 0.0 });
        let spare = rect.height - extent.height;
        let (mut x, mut y) = (
            rect.x + (rect.width - width) / 2.0,
            rect.y
                + spare
                    * if spare < 0.0 && extent.lines == 1 {
                        0.5
                    } else {
                        down
                    },
        );
        if !self.rotated {
            let safe = self.card_frame.safe();
            // Text that starts at the left or the right, by its script, may use the whole width.
            let (start, used) = across.map_or((0.0, width), |share| {
                ((width - extent.width) * share, extent.width)
            });
            let air = ((label.leading - 1.0) * size / 2.0).max(0.0);
            x += nudge(x + start, used, safe.x, safe.width);
            y += nudge(y + air, extent.height - 2.0 * air, safe.y, safe.height);
        }
        let align = match across {
            None => Align::Start,
            Some(0.0) => Align::Left,
            Some(0.5) => Align::Center,
            Some(_) => Align::Right,
        };
        let color = if self.saves_ink {
            Color::BLACK
        } else {
            instance.color(Property::Color)?.unwrap_or(Color::BLACK)
        };
        let measure = Measure {
            size,
            leading: label.leading,
            width: width + SLACK,
        };
        self.framed(instance, rect, |this, _| {
            label.shaped.draw(
                measure,
                x - SLACK * across.unwrap_or(0.0),
                y,
                align,
                color,
                &mut this.out,
            );
            Ok(())
        })
    }

    /// Reports that something needs `times` as much room as it has.
    pub(super) fn overflow(&mut self, element: &Element, label: Option<&Label>, times: f32) {
        let record = &self.card.record;
        // Words that stand in the layout are the layout's problem, and are reported once.
        let (whose, span) = match element.get(Property::Value) {
            Some(Expr::Constant(_)) => ("in its box".to_owned(), element.span),
            _ => (format!("on {}", quoted(&record.name)), record.span),
        };
        let message = match label {
            Some(label) => {
                let points = label.smallest * self.card_frame.scale / POINT;
                format!(
                    "the text {} does not fit {whose}, even at {points:.0} pt",
                    quoted(&label.opening())
                )
            }
            None => format!("a row or column is too full {whose}"),
        };
        // Text takes room by whole lines, so a little more must go than the excess alone.
        let cut = match ((100.0 - 90.0 / times) / 5.0).ceil() * 5.0 {
            share @ 1.0..=99.0 => format!("cut about {share}% of it"),
            _ => "make it shorter".to_owned(),
        };
        // Leaving columns out helps only where there is more than this text to leave out.
        let columns = record
            .values()
            .filter(|it| !matches!(it, Value::Picture(_)));
        let has_columns = self.collection.game.guesses_columns
            && columns.count() > 1 + usize::from(self.card.own_copies().is_some());
        let help = |wording: Wording| {
            let columns = wording.pick(" with --columns A,B,C", "");
            match label {
                Some(_) if has_columns => format!("{cut}, or print fewer columns{columns}"),
                Some(_) => cut.clone(),
                None => {
                    "in the layout, give it more room or `wrap: yes`, or put less in it".to_owned()
                }
            }
        };
        self.report(Some(
            Diagnostic::error(Code::TextOverflow, message)
                .at(span)
                .worded_help(help),
        ));
    }
}

/// `1.2` or `120%`.
fn ems(value: &Value) -> Option<f32> {
    let scale = if matches!(value, Value::Percent(_)) {
        0.01
    } else {
        1.0
    };
    value.number().map(|number| (number * scale) as f32)
}

/// How far to move a stretch so that it lies within another.
fn nudge(start: f32, length: f32, least: f32, room: f32) -> f32 {
    start.min(least + room - length).max(least) - start
}
