//! The `text` element: reads its keys, has it fitted, and gives it its place.

use super::Painter;
use super::card_frame::SMALLEST_TEXT;
use super::fit::{Fitted, Label, SLACK, Surroundings};
use super::instance::Instance;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Wording};
use crate::expr::{Expr, Stop};
use crate::font::BOLD_WEIGHT;
use crate::game::{Game, Value};
use crate::layout::compile::{Element, Property, weight_of};
use crate::scene::geometry::{POINT, Rect};
use crate::text::{Align, KeywordUse, Language, Style, VERBATIM_END, VERBATIM_START};

const FONT_SIZE: f32 = 9.0 * POINT;
const LINE_HEIGHT: f32 = 1.2;
/// Text that is moved less than this out of its box gets no note.
const NOTICEABLE: f32 = 0.5;

impl Painter<'_> {
    pub(super) fn text(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let Some(mut label) = self.label(instance)? else {
            return Ok(());
        };
        let room = self.room_for_text(rect);
        let Some(around) = &mut label.surroundings else {
            return self.fit_and_set(instance, label, rect);
        };
        around.area = Some(room);
        self.avoiding(room, |this, obstacles| {
            label
                .surroundings
                .iter_mut()
                .for_each(|it| it.obstacles.clone_from(&obstacles));
            this.fit_and_set(instance, label, rect)
        })
    }

    fn fit_and_set(
        &mut self,
        instance: &mut Instance,
        mut label: Label,
        rect: Rect,
    ) -> Result<(), Stop> {
        let room = self.room_for_text(rect);
        label.fit(f32::INFINITY, room.width, room.height);
        if !label.fitted.fits && instance.choice(Property::Fit, &[("hide", ())])?.is_some() {
            return Ok(());
        }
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
        let most_lines = instance
            .length(Property::Lines)?
            .map_or(usize::MAX, |lines| (lines as usize).max(1));
        let weight = weight_of(&*instance.borrowed(Property::Weight)?);
        let style = Style {
            language: Language::of(self.card.record.language()),
            hyphenate: instance.flag(Property::Hyphenate)?,
            smart_quotes: instance.flag(Property::SmartQuotes)?,
            keywords: match self.icons.keywords.all() {
                [] => KeywordUse::Plain,
                _ => keyword_use(instance, &self.collection.game, most_lines)?,
            },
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
        let asked = instance
            .length(Property::FontSize)?
            .unwrap_or(FONT_SIZE)
            .min(most.unwrap_or(f32::INFINITY));
        let size = asked.max(self.card_frame.smallest_text());
        if asked < size.min(SMALLEST_TEXT) - SLACK && self.card_frame.limits.min_font_size.is_none()
        {
            let points = (asked / POINT * 10.0).round() / 10.0;
            let message = format!(
                "this text asks for {points} pt, and is enlarged to {:.0} pt",
                SMALLEST_TEXT / POINT
            );
            let key = format!(
                "min-font-size: {}pt",
                (asked / POINT * 10.0 + 0.01).floor().max(20.0) / 10.0
            );
            self.note_limit(
                instance.element,
                message,
                "make it larger",
                [&key, "Smallest text"],
            );
        }
        let mut surroundings = None;
        if instance.flag(Property::Avoid)? {
            let centred = instance
                .alignment(Property::Align)?
                .filter(|&share| share == 0.5);
            let down = instance.alignment(Property::Valign)?.or(centred);
            surroundings = Some(Surroundings {
                down,
                ..Surroundings::default()
            });
        }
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
            most_lines,
            surroundings,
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
        let justifies = instance
            .choice(Property::Align, &[("justify", ())])?
            .is_some();
        let across = instance
            .alignment(Property::Align)?
            .or(across)
            .filter(|_| !justifies);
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
            let height = extent.height - 2.0 * air;
            let right = nudge(x + start, used, safe.x, safe.width);
            let lower = nudge(y + air, height, safe.y, safe.height);
            (x, y) = (x + right, y + lower);
            // Text that moves within its box is still where the layout wants it.
            let leaves_box = |moved: f32, back: f32| {
                moved * back < 0.0 && moved.abs().min(back.abs()) >= NOTICEABLE
            };
            if (leaves_box(right, nudge(x + start, used, rect.x, rect.width))
                || leaves_box(lower, nudge(y + air, height, rect.y, rect.height)))
                && label.fitted.fits
                && self.card_frame.scale == 1.0
                && self.card_frame.limits.safe_margin.is_none()
            {
                let message = format!(
                    "this text is moved out of its box, to keep it {} mm from the cut",
                    self.card_frame.safe_margin
                );
                self.note_limit(
                    instance.element,
                    message,
                    "keep all sides of its box that far from the edge",
                    ["safe-margin: 1mm", "Safe margin"],
                );
            }
        }
        let align = match across {
            None if justifies => Align::Justify,
            None => Align::Start,
            Some(0.0) => Align::Left,
            Some(0.5) => Align::Center,
            Some(_) => Align::Right,
        };
        let corner = (x - SLACK * across.unwrap_or(0.0), y);
        self.framed(instance, rect, |this, instance| {
            this.letter(instance, label, corner, align)
        })
    }

    /// Notes that a user's layout is overruled by a limit that the game has not chosen.
    fn note_limit(
        &mut self,
        element: &Element,
        message: String,
        change: &str,
        [key, label]: [&str; 2],
    ) {
        let is_known = |it: &Diagnostic| it.span == Some(element.span) && it.message == message;
        if !self.images.sources.is_builtin(element.span.file) {
            self.problem_count += 1;
            if self.diagnostics.iter().any(is_known) {
                return;
            }
            let help = |wording: Wording| {
                let in_file = format!("write `{key}` in the game's `define game` block");
                let in_app = format!("lower “{label}” on the Game screen");
                format!("{change}, or {}", wording.pick(in_file, in_app))
            };
            let note = Diagnostic::note(Code::AdjustedText, message).at(element.span);
            self.diagnostics.push(note.worded_help(help));
        }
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
                let points = (label.smallest * self.card_frame.scale / POINT * 10.0).round() / 10.0;
                format!(
                    "the text {} does not fit {whose}, even at {points} pt",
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

/// Unless a text says otherwise, keywords are explained in the card's own words, and only marked
/// where there is one line. The layout's words, a story and a credit have none.
fn keyword_use(
    instance: &mut Instance,
    game: &Game,
    most_lines: usize,
) -> Result<KeywordUse, Stop> {
    let choices = [
        ("none", KeywordUse::Plain),
        ("style", KeywordUse::Styled),
        ("reminders", KeywordUse::Explained),
    ];
    if let Some(chosen) = instance.choice(Property::Keywords, &choices)? {
        return Ok(chosen);
    }
    let asides = ["flavor", "artist"].map(|name| game.field_id(name));
    let mut reads_rules = false;
    if let Some(value) = instance.element.get(Property::Value) {
        value.walk(&mut |part| match part {
            Expr::Field { field, .. } => reads_rules |= !asides.contains(&Some(*field)),
            Expr::Local(_) => reads_rules = true,
            _ => {}
        });
    }
    Ok(match (reads_rules, most_lines) {
        (false, _) => KeywordUse::Plain,
        (true, 1) => KeywordUse::Styled,
        (true, _) => KeywordUse::Explained,
    })
}
