//! Draws elements one after another, and shares what cards have in common.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Recorder;
use super::avoid::Avoidance;
use super::card_frame::CardFrame;
use super::instance::Instance;
use crate::collection::{Card, Collection};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Evaluator, Expr, Frame, Stop};
use crate::font::Fonts;
use crate::game::Value;
use crate::game::art::ArtFit;
use crate::image::ImageLoader;
use crate::layout::assets::Icons;
use crate::layout::compile::{Element, ElementKind, Property};
use crate::scene::geometry::{self, Rect};
use crate::scene::{Face, Group, Item, Paint, Stamp, Symbol, Transform};
use crate::text::Typesetter;

/// A group that reads a longer text than this is one card's own.
const SHARED_TEXT: usize = 24;
/// How many drawings one thread remembers.
const REMEMBERED: usize = 10_000;

/// A group's address, its box and its inputs, which together decide what it draws.
type CacheKey = (usize, [u32; 4], String);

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
    pub card_frame: CardFrame,
    pub(super) images: &'a ImageLoader<'a>,
    pub(super) icons: &'a Icons,
    pub(super) fonts: &'a Fonts,
    pub(super) typesetter: Typesetter<'a>,
    /// Pale versions of symbols, by their ids.
    pub(super) paled: FxHashMap<u128, Arc<Symbol>>,
    /// What groups drew, and in how many steps.
    shared: FxHashMap<CacheKey, (Option<Item>, u64)>,
    low_ink: bool,
    /// The fit for the art of all cards that choose none.
    pub art_fit: Option<ArtFit>,

    pub(super) card: &'a Card,
    pub(super) out: Vec<Item>,
    /// Ink is saved here: `--low-ink` is on, and no element around says `keep-ink`.
    pub(super) saves_ink: bool,
    /// An element around is rotated, so the card's edges are not where they seem.
    pub(super) rotated: bool,
    /// From the present element's space to the layout's. `None` inside a line or a path that is
    /// turned, since the point that it turns about is known only once it is drawn.
    pub(super) turn: Option<Transform>,
    pub(super) avoidance: Avoidance,
    pub(super) missing_letters: Vec<char>,
    /// How often something has gone wrong, so that no such drawing is shared.
    pub(super) problem_count: usize,
    /// The problems of the card so far. Whoever draws it takes them away.
    pub diagnostics: Vec<Diagnostic>,
    /// The steps of the card so far, likewise.
    pub steps: u64,
    /// Only an editor asks for one. Nothing is shared then, so that every element is visited.
    pub recorder: Option<Recorder>,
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
            art_fit: None,
            card: &NOBODY,
            out: Vec::new(),
            saves_ink: low_ink,
            rotated: false,
            turn: Some(Transform::identity()),
            avoidance: Avoidance::default(),
            missing_letters: Vec::new(),
            problem_count: 0,
            diagnostics: Vec::new(),
            steps: 0,
            recorder: None,
        }
    }

    pub fn face(
        &mut self,
        layout: &Element,
        CardContext { card, number }: CardContext<'a>,
    ) -> Face {
        self.card_frame.limits = self.collection.game.text_limits;
        let whole = self.card_frame.layout;
        (self.card, self.saves_ink, self.rotated) = (card, self.low_ink, false);
        let mut evaluator = Evaluator::new(self.collection.game.vocabulary());
        (evaluator.lenient, evaluator.translates) = (true, true);
        evaluator.locals.extend([
            number.map_or(Value::Missing, |number| Value::Number(number as f64)),
            Value::Number(self.collection.cards.len() as f64),
            Value::Flag(number.is_none()),
            Value::Flag(self.low_ink),
            Value::Number(whole.width.into()),
            Value::Number(whole.height.into()),
            Value::Number(self.art_ratio().into()),
            Value::Flag(self.art_fills()),
        ]);
        let root = Frame::root(self.collection);
        let mut instance = Instance {
            evaluator: &mut evaluator,
            frame: &root.inner(card),
            element: layout,
        };
        if let Err(stop) = self.place_layout(&mut instance, whole) {
            let diagnostic =
                stop.diagnostic(&format!("for {}, the layout", quoted(&card.record.name)));
            self.report(diagnostic.map(|diagnostic| diagnostic.at(card.record.span)));
            self.out.clear();
        }
        self.steps += evaluator.steps;
        self.report_missing_letters();
        let items = self.out.drain(..).collect();
        let face = self.card_frame.face(items);
        self.check_edge(&face);
        face
    }

    /// Adds a problem, unless the card has one of that code at that place already.
    pub(super) fn report(&mut self, diagnostic: Option<Diagnostic>) {
        let Some(diagnostic) = diagnostic else { return };
        self.problem_count += 1;
        if !self
            .diagnostics
            .iter()
            .any(|known| known.code == diagnostic.code && known.span == diagnostic.span)
        {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Draws an element's children, each by its own `at` and `size`.
    pub(super) fn children(&mut self, instance: &mut Instance, within: Rect) -> Result<(), Stop> {
        instance.children(Some(within.size()), &mut |child| {
            let rect = child.rect(within)?;
            self.note_flow(false);
            self.place(child, rect)
        })
    }

    /// Tells the recorder whether a row or column places the next element.
    pub(super) fn note_flow(&mut self, in_flow: bool) {
        if let Some(recorder) = &mut self.recorder {
            recorder.next = Some(in_flow);
        }
    }

    /// Draws an element in a box, or takes its drawing from a card on which it looked the same.
    pub(super) fn place(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let inputs = instance
            .element
            .inputs
            .as_ref()
            .filter(|_| !self.rotated && self.recorder.is_none());
        let Some(inputs) = inputs
            .map(|inputs| self.input_key(instance, inputs))
            .transpose()?
            .flatten()
        else {
            return self.draw(instance, rect);
        };
        let address = std::ptr::from_ref(instance.element).addr();
        let key = (
            address,
            [rect.x, rect.y, rect.width, rect.height].map(f32::to_bits),
            inputs,
        );
        if let Some((item, steps)) = self.shared.get(&key) {
            self.out.extend(item.clone());
            // The count of steps must not depend on which thread drew which card.
            return instance.evaluator.step(*steps as usize);
        }
        let (start, problem_count, steps) =
            (self.out.len(), self.problem_count, instance.evaluator.steps);
        self.draw(instance, rect)?;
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
        if problem_count == self.problem_count && self.shared.len() < REMEMBERED {
            self.shared
                .insert(key, (item, instance.evaluator.steps - steps));
        }
        Ok(())
    }

    /// The values of a group's inputs as one text, unless one of them is the card's own.
    fn input_key(&self, instance: &mut Instance, inputs: &[Expr]) -> Result<Option<String>, Stop> {
        let mut key = String::from(if self.saves_ink { "s" } else { "" });
        // Hyphens and quotes follow the card's language.
        key.extend([self.card.record.language(), ";"]);
        for input in inputs {
            let written = match instance.evaluate(input)? {
                Value::Picture(_) => return Ok(None),
                Value::Text(text) if text.len() > SHARED_TEXT => return Ok(None),
                Value::Text(text) => write!(key, "t{}:{text}", text.len()),
                Value::Number(number) => write!(key, "n{:x};", number.to_bits()),
                Value::Color(color) => write!(key, "c{color}"),
                Value::Flag(flag) => key.write_char(if flag { 'y' } else { 'x' }),
                other => write!(key, "{other:?}"),
            };
            written.map_err(|_| Stop::Broken)?;
        }
        Ok(Some(key))
    }

    pub(super) fn draw(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        self.with_effects(instance, rect, |this, instance| {
            match instance.element.kind {
                ElementKind::Rect
                | ElementKind::Ellipse
                | ElementKind::Line
                | ElementKind::Path => this.shape(instance, rect),
                ElementKind::Text => this.text(instance, rect),
                ElementKind::Image => this.image(instance, rect),
                ElementKind::Icon => this.icon(instance, rect),
                ElementKind::Row | ElementKind::Column => this.flow(instance, rect),
                _ => this.framed(instance, rect, |this, instance| {
                    let start = this.out.len();
                    this.children(instance, rect)?;
                    if instance.flag(Property::Clip)? {
                        this.clip(start, instance, rect)?;
                    }
                    Ok(())
                }),
            }
        })
    }

    /// Runs `draw` with the element's `keep-ink`, `opacity` and `rotate`.
    pub(super) fn with_effects(
        &mut self,
        instance: &mut Instance,
        rect: Rect,
        draw: impl FnOnce(&mut Self, &mut Instance) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let opacity = instance.value(Property::Opacity)?.fraction().unwrap_or(1.0);
        let angle = instance.number(Property::Rotate)?.unwrap_or(0.0) % 360.0;
        let (start, outside) = (self.out.len(), (self.saves_ink, self.rotated));
        self.saves_ink &= !instance.flag(Property::KeepInk)?;
        self.rotated |= angle != 0.0;
        let outer_turn = self.turn;
        if angle != 0.0 {
            let (x, y) = rect.center();
            let has_box = !matches!(instance.element.kind, ElementKind::Path | ElementKind::Line);
            let outer = outer_turn.filter(|_| has_box);
            self.turn = outer.map(|outer| outer.pre_concat(geometry::rotation(angle, x, y)));
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.enter(instance.element, rect, angle);
        }
        let drawn = draw(self, instance);
        (self.saves_ink, self.rotated) = outside;
        self.turn = outer_turn;
        drawn?;
        // A path or a line turns about the middle of what it covers, not of its box.
        let ink = match (&instance.element.kind, self.out.get(start..)) {
            (ElementKind::Path | ElementKind::Line, Some([.., Item::Shape(shape)])) => {
                Some(Rect::around(&shape.path))
            }
            _ => None,
        };
        if let Some(recorder) = &mut self.recorder {
            recorder.leave(ink);
        }
        let faded = opacity == 1.0
            || self
                .out
                .get_mut(start..)
                .is_some_and(|items| fade(items, opacity));
        if self.out.len() > start && (angle != 0.0 || !faded) {
            let (x, y) = ink.unwrap_or(rect).center();
            let (transform, opacity) = (
                geometry::rotation(angle, x, y),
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
            let help = "add a font that has it, like this: font \"Mine\" { file: \"mine.ttf\" }";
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
