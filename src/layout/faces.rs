//! Draws every card of a collection, on all cores.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::paint::{CardContext, CardFrame, CardMap, Painter, Recorder};
use super::templates::{Layout, Side, Templates};
use crate::collection::{Card, Collection};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::art::ArtFit;
use crate::game::{CardFormat, CardShape, CardSize, FieldId, Record, Role, Value};
use crate::image::ImageLoader;
use crate::limits;
use crate::progress::Progress;
use crate::scene::{Face, Item, Turn};

/// All faces together may take this many steps, and `STEPS_A_CARD` more for each card, so that
/// faces which are each within their limit cannot fill the memory.
const STEPS_IN_ALL: u64 = 20 * limits::STEPS;
const STEPS_A_CARD: u64 = 6_000;

/// The choices that change how a card is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Of the game's usual cards. Kinds may have other sizes.
    pub size: CardSize,
    /// Millimetres past the cut, on every side.
    pub bleed: f32,
    pub low_ink: bool,
    pub art_fit: Option<ArtFit>,
    /// Draws the backs too.
    pub backs: bool,
}

/// One design. Backs that look the same are mostly one `Face`, and always have one fingerprint.
#[derive(Clone, Debug, Default)]
pub struct Sides {
    pub front: Arc<Face>,
    /// Empty unless [`Look::backs`] asks for it.
    pub back: Arc<Face>,
}

impl Sides {
    /// Whether it is a landscape card, and not a hexagon that is a little wider than high.
    pub fn is_wide(&self) -> bool {
        let Face { size, shape, .. } = &*self.front;
        size.width > size.height && *shape != CardShape::Hex
    }

    /// The card on its side, with the top of its front at the left.
    pub fn turned(&self) -> Self {
        Self {
            front: Arc::new(self.front.turned(Turn::Anticlockwise)),
            back: Arc::new(self.back.turned(Turn::Clockwise)),
        }
    }
}

/// A card's sides, and the problems that drawing them brought out.
pub type Drawn = (Sides, Vec<Diagnostic>);

/// One drawing of a collection.
pub struct RenderPass<'a> {
    pub templates: &'a Templates,
    pub collection: &'a Collection,
    pub images: &'a ImageLoader<'a>,
    pub look: Look,
}

impl<'a> RenderPass<'a> {
    /// One result for each card. `keep` hears each card's problems, and says whether its faces are
    /// wanted. A card whose sides are `known` is drawn again only if its layout reads other cards.
    pub fn all(
        &self,
        known: &[Option<Sides>],
        progress: &dyn Progress,
        keep: &(dyn Fn(&[Diagnostic]) -> bool + Sync),
    ) -> Vec<Drawn> {
        let cards = &self.collection.cards;
        progress.stage("Drawing", 0, cards.len());
        let most_steps = STEPS_IN_ALL + STEPS_A_CARD * cards.len() as u64;
        let (next, steps) = (AtomicUsize::new(0), AtomicU64::new(0));
        // Once one card's layout has run out of steps, those after it would only do the same.
        let gave_up = AtomicBool::new(false);
        let work = |_: rayon::BroadcastContext| {
            let (mut painter, mut done) = (self.painter(), Vec::new());
            let mut usual_back = Arc::default();
            // A card that is taken is drawn, so those that are done leave no gap.
            while !gave_up.load(Relaxed)
                && !progress.is_cancelled()
                && steps.load(Relaxed) <= most_steps
                && let index = next.fetch_add(1, Relaxed)
                && let Some(card) = cards.get(index)
            {
                let context = CardContext {
                    card,
                    number: Some(index + 1),
                };
                let sides = match known.get(index) {
                    Some(Some(sides)) if !self.templates.read_all_cards() => sides.clone(),
                    _ => self.sides(&mut painter, context, &mut usual_back),
                };
                let diagnostics = std::mem::take(&mut painter.diagnostics);
                let taken = std::mem::take(&mut painter.steps);
                if ran_out(taken, &diagnostics) {
                    gave_up.store(true, Relaxed);
                }
                steps.fetch_add(taken, Relaxed);
                progress.step();
                done.push((
                    index,
                    keep(&diagnostics).then_some(sides),
                    diagnostics,
                    taken,
                ));
            }
            done
        };
        let mut done: Vec<_> = rayon::broadcast(work).into_iter().flatten().collect();
        done.sort_unstable_by_key(|&(index, ..)| index);

        // The limits are judged again in the cards' order, which no thread can change.
        let (nothing, mut all, mut steps) = (Sides::default(), Vec::with_capacity(cards.len()), 0);
        for (_, sides, diagnostics, taken) in done {
            let is_last = ran_out(taken, &diagnostics);
            all.push((sides.unwrap_or_else(|| nothing.clone()), diagnostics));
            steps += taken;
            if is_last {
                break;
            } else if steps > most_steps {
                let message = format!(
                    "drawing all the cards takes more than {} steps",
                    grouped(most_steps)
                );
                let diagnostic = Diagnostic::error(Code::TooLarge, message)
                    .help("draw fewer things on each card");
                let span = cards.first().map(|card| card.record.span);
                all = vec![(nothing.clone(), vec![Diagnostic { span, ..diagnostic }])];
                break;
            }
        }
        all.resize(cards.len(), (nothing, Vec::new()));
        all
    }

    /// What drawing the card at this index brings out.
    pub fn problems(&self, index: usize) -> Vec<Diagnostic> {
        let mut painter = self.painter();
        if let Some(card) = self.collection.cards.get(index) {
            let number = Some(index + 1);
            self.sides(
                &mut painter,
                CardContext { card, number },
                &mut Arc::default(),
            );
        }
        painter.diagnostics
    }

    /// A card of the game's first kind, to fill in by hand.
    pub fn blank(&self) -> Drawn {
        let kind = self
            .collection
            .game
            .kinds_of(Role::Card)
            .next()
            .map(|kind| kind.id);
        let layout = self
            .templates
            .layout(Side::Front, kind)
            .and_then(|layout| layout.whole.as_ref());
        let span = layout.map(|whole| whole.span).unwrap_or_default();
        let card = self.empty_card(Record::new("", kind, span));
        let mut painter = self.painter();
        let sides = self.sides(
            &mut painter,
            CardContext {
                card: &card,
                number: None,
            },
            &mut Arc::default(),
        );
        (sides, painter.diagnostics)
    }

    /// A card that is in no file, and so takes the game's language.
    fn empty_card(&self, mut record: Record) -> Card {
        record.translate(&self.collection.game.language().code);
        Card {
            record,
            ..Card::default()
        }
    }

    /// The front of a box with this name, if the game has a layout for it.
    pub fn box_front(&self, name: &str, size: CardSize) -> Option<(Face, Vec<Diagnostic>)> {
        let layout = self.templates.box_layout()?;
        let card = self.empty_card(Record::new(name, None, layout.span));
        let (card, number) = (&card, Some(1));
        let (mut painter, shape) = (self.painter(), CardShape::Rectangle);
        let format = CardFormat { size, shape };
        let face = self.draw(&mut painter, CardContext { card, number }, layout, format)?;
        Some((face, painter.diagnostics))
    }

    /// Draws one side of the card at this index, and says which element drew what. A back is
    /// empty unless the templates were made with [`Needs::backs`](super::Needs).
    pub fn map(&self, index: usize, side: Side) -> Option<CardMap> {
        let card = self.collection.cards.get(index)?;
        let mut painter = self.painter();
        painter.recorder = Some(Recorder::default());
        let face = self.face(
            &mut painter,
            CardContext {
                card,
                number: Some(index + 1),
            },
            side,
        );
        Some(painter.recorder?.finish(face, &painter.card_frame))
    }

    /// Where a layout that was drawn for this size stands on a card of this format.
    fn card_frame(&self, layout: CardSize, card: CardFormat) -> CardFrame {
        let mut frame = CardFrame::new(layout, card.size, self.look.bleed);
        frame.shape = card.shape;
        if card.is_token() && (card.shape != CardShape::Rectangle || card.size != self.look.size) {
            frame.narrow_margin();
        }
        frame
    }

    fn painter(&self) -> Painter<'a> {
        let Templates { icons, fonts, .. } = self.templates;
        let mut painter = Painter::new(
            self.collection,
            self.card_frame(self.look.size, self.collection.game.format(None)),
            self.look.low_ink,
            self.images,
            icons,
            fonts,
        );
        painter.art_fit = self.look.art_fit;
        painter
    }

    fn face<'p>(&self, painter: &mut Painter<'p>, context: CardContext<'p>, side: Side) -> Face {
        let record = &context.card.record;
        let game = &self.collection.game;
        let format = game.printed_format(record.kind, self.look.size);
        painter.card_frame = self.card_frame(game.format(record.kind).size, format);
        if let (Side::Back, Value::Picture(picture)) = (side, record.get(FieldId::BACK))
            && let Some(face) = painter.picture_face(&picture.0, picture.1, self.look.low_ink)
        {
            return face;
        }
        let layout = self
            .templates
            .layout(side, record.kind)
            .filter(|_| !record.unreadable);
        // A user's own back is drawn even when it is not printed, to find its problems.
        let layout =
            layout.filter(|layout| side == Side::Front || self.look.backs || !layout.is_builtin);
        let known = painter.diagnostics.len();
        let Some(face) = layout.and_then(|it| self.draw(painter, context, it, format)) else {
            return painter.card_frame.face(Vec::new());
        };
        let overflows = |found: &[Diagnostic]| found.iter().any(|it| it.code == Code::TextOverflow);
        if side == Side::Front
            && overflows(&painter.diagnostics[known..])
            && painter.recorder.is_none()
            && let Some(fallback) = self.templates.fallback(record.kind)
        {
            // The usual look gives a long text the whole width of the card.
            let problems = painter.diagnostics.split_off(known);
            let other = self.draw(painter, context, fallback, format);
            if let Some(other) = other.filter(|_| !overflows(&painter.diagnostics[known..])) {
                return other;
            }
            painter.diagnostics.splice(known.., problems);
        }
        face
    }

    /// Gives `None` if the layout has a mistake.
    fn draw<'p>(
        &self,
        painter: &mut Painter<'p>,
        context: CardContext<'p>,
        layout: &Layout,
        mut format: CardFormat,
    ) -> Option<Face> {
        let whole = layout.whole.as_ref()?;
        if layout.is_turned {
            format.size = format.size.turned();
        }
        painter.card_frame = self.card_frame(layout.size, format);
        let face = painter.face(whole, context);
        // An editor shows the layout the way up that it was written.
        Some(match layout.is_turned && painter.recorder.is_none() {
            true => face.turned(Turn::Anticlockwise),
            false => face,
        })
    }

    fn sides<'p>(
        &self,
        painter: &mut Painter<'p>,
        context: CardContext<'p>,
        usual_back: &mut Arc<Face>,
    ) -> Sides {
        painter.check_pictures(context.card);
        let front = Arc::new(self.face(painter, context, Side::Front));
        let back = self.face(painter, context, Side::Back);
        if (usual_back.size, usual_back.shape) != (back.size, back.shape)
            || !same_stamp(&usual_back.items, &back.items)
        {
            *usual_back = Arc::new(back);
        }
        Sides {
            front,
            back: usual_back.clone(),
        }
    }
}

/// Whether drawing a card was given up for its many steps.
fn ran_out(steps: u64, diagnostics: &[Diagnostic]) -> bool {
    steps > limits::STEPS
        && diagnostics
            .iter()
            .any(|diagnostic| diagnostic.code == Code::TooLarge)
}

/// Whether both are nothing, or the same shared drawing of a whole layout.
fn same_stamp(a: &[Item], b: &[Item]) -> bool {
    match (a, b) {
        ([], []) => true,
        ([Item::Stamp(a)], [Item::Stamp(b)]) => {
            (a.symbol.id, a.transform, a.tint) == (b.symbol.id, b.transform, b.tint)
        }
        _ => false,
    }
}
