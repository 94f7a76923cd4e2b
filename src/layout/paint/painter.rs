//! Draws elements one after another, and shares what cards have in common.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::card_frame::CardFrame;
use super::reading::Reading;
use crate::collection::{Card, Collection};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Evaluator, Expr, Frame, Stop};
use crate::game::Value;
use crate::image::ImageLoader;
use crate::layout::assets::Icons;
use crate::layout::plan::{Element, Form, Property};
use crate::scene::geometry::Rect;
use crate::scene::{Face, Group, Item, Paint, Stamp, Symbol, Transform};
use crate::text::Typesetter;
use crate::text::font::Fonts;

/// A group that reads a longer text than this is one card's own.
const SHARED_TEXT: usize = 24;
/// How many drawings one thread remembers.
const REMEMBERED: usize = 10_000;

/// A group's address, its box and its inputs, which together decide what it draws.
type Occasion = (usize, [u32; 4], String);

/// The card that is being drawn.
#[derive(Clone, Copy)]
pub struct CardContext<'a> {
    pub card: &'a Card,
    /// Counted from 1; `None` for a card to fill in by hand.
    pub number: Option<usize>,
}

/// Draws faces on one thread.
pub struct Painter<'a> {
    pub(super) collection: &'a Collection,
    pub(super) card_frame: CardFrame,
    pub(super) images: &'a ImageLoader<'a>,
    pub(super) icons: &'a Icons,
    pub(super) fonts: &'a Fonts,
    pub(super) typesetter: Typesetter<'a>,
    /// Pale versions of symbols, by their ids.
    pub(super) paled: FxHashMap<u128, Arc<Symbol>>,
    /// What groups drew, and in how many steps.
    shared: FxHashMap<Occasion, (Option<Item>, u64)>,
    low_ink: bool,

    pub(super) card: &'a Card,
    pub(super) out: Vec<Item>,
    /// Ink is saved here: `--low-ink` is on, and no element around says `keep-ink`.
    pub(super) sparing: bool,
    /// An element around is rotated, so the card's edges are not where they seem.
    pub(super) turned: bool,
    pub(super) missing_letters: Vec<char>,
    /// How often something has gone wrong, so that no such drawing is shared.
    pub(super) mishaps: usize,
    /// The problems of the card so far. Whoever draws it takes them away.
    pub diagnostics: Vec<Diagnostic>,
    /// The steps of the card so far, likewise.
    pub steps: u64,
}

impl<'a> Painter<'a> {
    pub fn new(
        collection: &'a Collection,
        card_frame: CardFrame,
        low_ink: bool,
        images: &'a ImageLoader,
        icons: &'a Icons,
        fonts: &'a Fonts,
    ) -> Self {
        static NOBODY: std::sync::LazyLock<Card> = std::sync::LazyLock::new(Card::default);
        Self {
            collection,
            card_frame,
            images,
            icons,
            fonts,
            typesetter: Typesetter::new(fonts, icons),
            paled: FxHashMap::default(),
            shared: FxHashMap::default(),
            low_ink,
            card: &NOBODY,
            out: Vec::new(),
            sparing: low_ink,
            turned: false,
            missing_letters: Vec::new(),
            mishaps: 0,
            diagnostics: Vec::new(),
            steps: 0,
        }
    }

    pub fn face(
        &mut self,
        layout: &Element,
        CardContext { card, number }: CardContext<'a>,
    ) -> Face {
        let whole = self.card_frame.layout;
        (self.card, self.sparing, self.turned) = (card, self.low_ink, false);
        let mut evaluator = Evaluator::new(&self.collection.game);
        evaluator.lenient = true;
        evaluator.locals.extend([
            number.map_or(Value::Missing, |number| Value::Number(number as f64)),
            Value::Number(self.collection.cards.len() as f64),
            Value::Flag(number.is_none()),
            Value::Flag(self.low_ink),
            Value::Number(whole.width.into()),
            Value::Number(whole.height.into()),
        ]);
        let root = Frame::root(self.collection);
        let mut reading = Reading {
            evaluator: &mut evaluator,
            frame: &root.inner(card),
            element: layout,
        };
        if let Err(stop) = self.place(&mut reading, whole) {
            let diagnostic =
                stop.diagnostic(&format!("for {}, the layout", quoted(&card.record.name)));
            self.report(diagnostic.map(|diagnostic| diagnostic.at(card.record.span)));
            self.out.clear();
        }
        self.steps += evaluator.steps;
        self.report_missing_letters();
        let items = self.out.drain(..).collect();
        self.card_frame.face(items)
    }

    /// Adds a problem, unless the card has one of that code at that place already.
    pub(super) fn report(&mut self, diagnostic: Option<Diagnostic>) {
        let Some(diagnostic) = diagnostic else { return };
        self.mishaps += 1;
        if !self
            .diagnostics
            .iter()
            .any(|known| known.code == diagnostic.code && known.span == diagnostic.span)
        {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Draws an element's children, each by its own `at` and `size`.
    pub(super) fn children(&mut self, reading: &mut Reading, within: Rect) -> Result<(), Stop> {
        reading.children(Some(within.size()), &mut |child| {
            let rect = child.rect(within)?;
            self.place(child, rect)
        })
    }

    /// Draws an element in a box, or takes its drawing from a card on which it looked the same.
    fn place(&mut self, reading: &mut Reading, rect: Rect) -> Result<(), Stop> {
        let inputs = reading.element.inputs.as_ref().filter(|_| !self.turned);
        let Some(inputs) = inputs
            .map(|inputs| self.spell(reading, inputs))
            .transpose()?
            .flatten()
        else {
            return self.draw(reading, rect);
        };
        let address = std::ptr::from_ref(reading.element).addr();
        let key = (
            address,
            [rect.x, rect.y, rect.width, rect.height].map(f32::to_bits),
            inputs,
        );
        if let Some((item, steps)) = self.shared.get(&key) {
            self.out.extend(item.clone());
            // The count of steps must not depend on which thread drew which card.
            return reading.evaluator.step(*steps as usize);
        }
        let (start, mishaps, steps) = (self.out.len(), self.mishaps, reading.evaluator.steps);
        self.draw(reading, rect)?;
        let mut items = self.out.split_off(start);
        let item = match items.as_slice() {
            [] | [Item::Stamp(_)] => items.pop(),
            _ => {
                let symbol = Symbol::new(self.card_frame.bleed, items);
                Some(Item::Stamp(Stamp {
                    symbol,
                    transform: Transform::identity(),
                    tint: None,
                }))
            }
        };
        self.out.extend(item.clone());
        if mishaps == self.mishaps && self.shared.len() < REMEMBERED {
            self.shared
                .insert(key, (item, reading.evaluator.steps - steps));
        }
        Ok(())
    }

    /// The values of a group's inputs as one text, unless one of them is the card's own.
    fn spell(&self, reading: &mut Reading, inputs: &[Expr]) -> Result<Option<String>, Stop> {
        let mut spelled = String::from(if self.sparing { "s" } else { "" });
        for input in inputs {
            let written = match reading.evaluate(input)? {
                Value::Picture(_) => return Ok(None),
                Value::Text(text) if text.len() > SHARED_TEXT => return Ok(None),
                Value::Text(text) => write!(spelled, "t{}:{text}", text.len()),
                Value::Number(number) => write!(spelled, "n{:x};", number.to_bits()),
                Value::Color(color) => write!(spelled, "c{color}"),
                Value::Flag(flag) => spelled.write_char(if flag { 'y' } else { 'x' }),
                other => write!(spelled, "{other:?}"),
            };
            written.map_err(|_| Stop::Broken)?;
        }
        Ok(Some(spelled))
    }

    pub(super) fn draw(&mut self, reading: &mut Reading, rect: Rect) -> Result<(), Stop> {
        self.dressed(reading, rect, |this, reading| match reading.element.form {
            Form::Rect | Form::Ellipse | Form::Line | Form::Path => this.shape(reading, rect),
            Form::Text => this.text(reading, rect),
            Form::Image => this.image(reading, rect),
            Form::Icon => this.icon(reading, rect),
            Form::Row | Form::Column => this.flow(reading, rect),
            _ => this.framed(reading, rect, |this, reading| {
                let start = this.out.len();
                this.children(reading, rect)?;
                if reading.flag(Property::Clip)? {
                    this.clip(start, reading, rect)?;
                }
                Ok(())
            }),
        })
    }

    /// Runs `draw` with the element's `keep-ink`, `opacity` and `rotate`.
    pub(super) fn dressed(
        &mut self,
        reading: &mut Reading,
        rect: Rect,
        draw: impl FnOnce(&mut Self, &mut Reading) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let opacity = reading.value(Property::Opacity)?.fraction().unwrap_or(1.0);
        let angle = reading.number(Property::Rotate)?.unwrap_or(0.0) % 360.0;
        let (start, outside) = (self.out.len(), (self.sparing, self.turned));
        self.sparing &= !reading.flag(Property::KeepInk)?;
        self.turned |= angle != 0.0;
        draw(self, reading)?;
        (self.sparing, self.turned) = outside;
        let faded = opacity == 1.0
            || self
                .out
                .get_mut(start..)
                .is_some_and(|items| fade(items, opacity));
        if self.out.len() > start && (angle != 0.0 || !faded) {
            // A path or a line has no box of its own but what it covers.
            let (x, y) = match (&reading.element.form, self.out.last()) {
                (Form::Path | Form::Line, Some(Item::Shape(shape))) => Rect::around(&shape.path),
                _ => rect,
            }
            .center();
            let (transform, opacity) = (
                Transform::from_rotate_at(angle, x, y),
                if faded { 1.0 } else { opacity },
            );
            let group = Group {
                transform,
                opacity,
                ..Group::new(self.out.split_off(start))
            };
            self.out.push(Item::Group(group));
        }
        Ok(())
    }

    /// Cuts the items from `start` on to the element's box.
    pub(super) fn clip(
        &mut self,
        start: usize,
        reading: &mut Reading,
        rect: Rect,
    ) -> Result<(), Stop> {
        let clip = self
            .bled(rect)
            .rounded(reading.length(Property::Radius)?.unwrap_or(0.0));
        let items = self.out.split_off(start);
        if clip.is_some() && !items.is_empty() {
            self.out.push(Item::Group(Group {
                clip,
                ..Group::new(items)
            }));
        }
        Ok(())
    }

    /// The box with its sides that touch the card's edge carried into the bleed.
    pub(super) fn bled(&self, rect: Rect) -> Rect {
        if self.turned {
            rect
        } else {
            self.card_frame.reach(rect, self.card_frame.bleed)
        }
    }

    fn report_missing_letters(&mut self) {
        let letters: Vec<String> = self
            .missing_letters
            .drain(..)
            .map(|c| format!("{c} (U+{:04X})", u32::from(c)))
            .collect();
        if !letters.is_empty() {
            let letters = crate::diagnostic::words::listed(letters, "and");
            let message = format!(
                "no font has {letters}, so {} prints a box there",
                quoted(&self.card.record.name)
            );
            let help = "add a font that has it, like this: font \"Mine\" { file: \"mine.ttf\" }; \
                        for an emoji, add a picture: icon \"🐉\" { file: \"dragon.svg\" }";
            self.report(Some(
                Diagnostic::warning(Code::MissingGlyph, message)
                    .at(self.card.record.span)
                    .help(help),
            ));
        }
    }
}

/// Fades a lone item that has one colour, which is cheaper to print than a faded group.
fn fade(items: &mut [Item], opacity: f32) -> bool {
    let color = match items {
        [Item::Text(run)] => &mut run.color,
        [Item::Shape(shape)] => match (
            &mut shape.fill,
            shape.stroke.as_mut().map(|stroke| &mut stroke.paint),
        ) {
            (Some(Paint::Solid(color)), None) | (None, Some(Paint::Solid(color))) => color,
            _ => return false,
        },
        _ => return false,
    };
    *color = color.faded(opacity);
    true
}
