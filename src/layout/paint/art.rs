//! Draws pictures, emblems and icons.

use std::sync::Arc;

use super::card_frame::ring;
use super::instance::{Instance, chosen};
use super::placement::{FITS, Fit, Placement};
use super::subject::Subject;
use super::whole_card::WholeCard;
use super::{Painter, sign};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Wording};
use crate::expr::{Expr, Stop};
use crate::game::art::{ArtFit, Framing};
use crate::game::{Color, FieldId, Value};
use crate::image::emoji;
use crate::image::{Art, svg};
use crate::layout::assets::Icons;
use crate::layout::compile::{Property, unknown_icon};
use crate::scene::geometry::{self, Rect};
use crate::scene::{Face, Group, Image, Item, Stamp, Symbol, Transform};
use crate::source::Span;
use crate::text::IconSet;

/// Below this many dots an inch, a picture looks blurry.
const SHARP_DPI: f32 = 150.0;
/// A card's art that is left less height than this is as good as lost.
const LEAST_ART: f32 = 4.0;
/// The share of a picture that may be cut off without a note.
const MOST_CROPPED: f32 = 1.0 / 3.0;
/// Under `--low-ink`, an icon up to this size keeps its colours.
const SMALL_ICON: f32 = 12.0;

/// The card's art as it was drawn, for an editor.
#[derive(Clone, Debug)]
pub struct DrawnArt {
    pub subject: Subject,
    /// The box that the picture is fitted into, and the frame that it is cut to.
    pub room: Rect,
    pub frame: Rect,
    pub placement: Placement,
}

impl Painter<'_> {
    /// A back that is all one picture, if that can be read.
    pub fn picture_face(&mut self, typed: &str, span: Span, low_ink: bool) -> Option<Face> {
        let subject = self.open(typed, span, false)?;
        (self.saves_ink, self.rotated) = (low_ink, false);
        match &subject {
            Subject::File(art) => {
                let whole = WholeCard::matching(art.bounds(), &self.card_frame);
                // The other way from the front, so that the tops of both sides lie at one edge.
                self.whole_card(art, whole.unwrap_or_default(), -1.0, typed, span);
            }
            Subject::Sign(symbol) => {
                self.sign(symbol, self.card_frame.layout, Placement::CONTAIN, typed);
            }
            Subject::Drawing { .. } | Subject::Empty => {}
        }
        let items = self.out.drain(..).collect();
        Some(self.card_frame.face(items))
    }

    pub(super) fn image(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let (value, record) = (instance.value(Property::Value)?, &self.card.record);
        let is_art = matches!(
            instance.element.get(Property::Value),
            Some(Expr::Field {
                field: FieldId::ART,
                ..
            })
        );
        if let Value::Picture(picture) = &value
            && is_art
            && instance.element.get(Property::Height).is_none()
            && rect.height < LEAST_ART
        {
            let message = format!(
                "{} is so full that there is too little room for its picture",
                quoted(&self.card.record.name)
            );
            // A larger card would not help: the text grows with it.
            let help = "shorten its text, or give the picture more room in the layout";
            let diagnostic = Diagnostic::note(Code::SqueezedArt, message).at(picture.1);
            self.report(Some(diagnostic.help(help)));
        }
        if rect.width <= 0.0 || rect.height <= 0.0 {
            return Ok(());
        }
        let span = if let Value::Picture(picture) = &value {
            picture.1
        } else {
            instance.element.span
        };
        let typed = value.as_str().unwrap_or_default();
        // The card's art may also get here through a part's value or an expression.
        let is_own = matches!(value, Value::Picture(_)) && value == *record.get(FieldId::ART);
        let subject = match typed {
            "" => None,
            typed => self.open(typed, span, is_own),
        };
        let is_file = matches!(subject, Some(Subject::File(_)));
        let usual = if is_file { Fit::Cover } else { Fit::Contain };
        let mut placement = Placement::read(instance, usual)?;
        let own_fit = chosen(record.get(FieldId::ART_FIT), &FITS).filter(|_| is_art);
        if is_own {
            placement = self.art_placement(placement, is_file);
        }
        placement.fit = own_fit.unwrap_or(placement.fit);
        let choices = [Property::Fit, Property::Align, Property::Valign];
        let is_chosen = own_fit.is_some()
            || self.art_fit.is_some()
            || placement.framing.is_chosen()
            || choices.iter().any(|&it| instance.element.get(it).is_some());
        self.framed(instance, rect, |this, instance| {
            let start = this.out.len();
            let (mut room, bled) = this.boxes(rect, placement);
            match &subject {
                Some(Subject::File(art)) if placement.fit == Fit::Card => {
                    let whole = WholeCard::of(art.bounds(), &this.card_frame);
                    this.whole_card(art, whole, 1.0, typed, span);
                }
                Some(Subject::File(art)) => {
                    let placed = this.picture(art, (room, bled), placement, typed, span);
                    if is_own && !is_chosen {
                        this.note_crop(placed, room, span);
                    }
                }
                Some(Subject::Drawing { cleaned, .. }) => {
                    this.out.extend(sign::paper(this.bled(rect)));
                    this.drawing(cleaned, (room, bled), placement, typed, span);
                }
                Some(Subject::Sign(symbol)) if is_own => {
                    room = this.sign(symbol, rect, placement, typed);
                }
                Some(Subject::Sign(symbol)) => {
                    let placed = placement.place(symbol.bounds, rect);
                    let item = this.art_item(&Art::Vector(symbol.clone()), placed);
                    this.out.push(item);
                }
                Some(Subject::Empty) => {
                    this.out.extend(sign::paper(this.bled(rect)));
                    this.out.extend(sign::drawing_guide(rect));
                }
                None => this.children(instance, rect)?,
            }
            if let Some((recorder, subject)) = this.recorder.as_mut().zip(subject)
                && is_own
            {
                let frame = rect.union(room);
                recorder.art = Some(DrawnArt {
                    subject,
                    room,
                    frame,
                    placement,
                });
            }
            this.clip(start, instance, rect)
        })
    }

    /// The layout's placement with the card's framing, and the fit that holds unless the card has one.
    fn art_placement(&self, layout: Placement, is_file: bool) -> Placement {
        let framing = Framing::of(&self.card.record);
        let fit = match self.art_fit {
            // Drawings and signs show whole.
            _ if !is_file => Fit::Contain,
            Some(ArtFit::Contain) if !framing.is_chosen() => Fit::Contain,
            Some(ArtFit::Cover) if !framing.is_chosen() && layout.fit != Fit::Card => Fit::Cover,
            _ if layout.fit == Fit::Card && framing != Framing::default() => Fit::Cover,
            _ => layout.fit,
        };
        Placement {
            fit,
            framing,
            ..layout
        }
    }

    fn note_crop(&mut self, placed: Rect, room: Rect, span: Span) {
        let lost = 1.0 - (room.width * room.height) / (placed.width * placed.height);
        if lost <= MOST_CROPPED || room.height < LEAST_ART {
            return;
        }
        let name = quoted(&self.card.record.name);
        let message = format!("{:.0}% of the picture of {name} is cut off", lost * 100.0);
        let help = |wording: Wording| {
            wording.pick(
                "choose the part that shows with `art-focus: 50%, 20%`, or show all of it with \
                 `art-fit: contain`; `--art-fit contain` does that for every card",
                "press “Adjust” beside the picture, and choose the part that shows",
            )
        };
        let note = Diagnostic::note(Code::CroppedArt, message);
        self.report(Some(note.at(span).worded_help(help)));
    }

    /// Draws a sign on its ground, and gives the box that it is fitted into.
    fn sign(&mut self, sign: &Arc<Symbol>, frame: Rect, placement: Placement, name: &str) -> Rect {
        let room = match placement.fit {
            Fit::Contain => sign::room(frame),
            _ => frame,
        };
        let placed = placement.place(sign.bounds, room);
        let item = if self.saves_ink {
            self.art_item(&Art::Vector(sign.clone()), placed)
        } else {
            let color = sign::ground_color(sign, name);
            self.out
                .extend(sign::ground(color, frame, self.bled(frame)));
            stamp(sign.clone(), placed, Some(color.mix(Color::BLACK, 0.55)))
        };
        self.out.push(turned(item, placement, room));
        room
    }

    /// Draws a cleaned-up drawing. To save ink its coloured areas turn pale, but not its lines.
    fn drawing(
        &mut self,
        art: &Art,
        boxes: (Rect, Rect),
        placement: Placement,
        typed: &str,
        span: Span,
    ) {
        let saves_ink = std::mem::take(&mut self.saves_ink);
        let lines = match art {
            Art::Raster(raster) if saves_ink => raster.lines().ok().map(Art::Raster),
            _ => None,
        };
        self.picture(lines.as_ref().unwrap_or(art), boxes, placement, typed, span);
        self.saves_ink = saves_ink;
    }

    pub(super) fn icon(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let value = instance.borrowed(Property::Value)?;
        let Some(name) = value
            .as_str()
            .filter(|name| !name.is_empty() && rect.width > 0.0 && rect.height > 0.0)
        else {
            return Ok(());
        };
        let Some(mut symbol) = self.icons.named(name).or_else(|| emoji::symbol(name)) else {
            let unknown = !self.icons.has(&Icons::key(name));
            self.report(unknown.then(|| unknown_icon(name, self.icons, instance.element.span)));
            return Ok(());
        };
        let placement = Placement::read(instance, Fit::Contain)?;
        let within = if placement.fit == Fit::Cover {
            self.bled(rect)
        } else {
            rect
        };
        let placed = placement.place(symbol.bounds, within);
        let mut tint = instance.color(Property::Color)?;
        if let Some(painted) = self.gradient_icon(instance, &symbol)? {
            (symbol, tint) = (painted, None);
        }
        if self.saves_ink && placed.width.max(placed.height) * self.card_frame.scale > SMALL_ICON {
            (symbol, tint) = (self.pale(&symbol), Some(Color::grey(235)));
        } else if self.saves_ink {
            // It may have stood on a dark ground, which is white now.
            tint = tint.map(|tint| {
                if tint.lightness() > 0.8 {
                    Color::grey(110)
                } else {
                    tint
                }
            });
        }
        let mirrored = instance.flag(Property::Mirror)?;
        let target = if mirrored {
            Rect {
                x: placed.right(),
                width: -placed.width,
                ..placed
            }
        } else {
            placed
        };
        let stamp = stamp(
            symbol,
            target,
            tint.map(|tint| Color { alpha: 255, ..tint }),
        );
        let opacity = tint.map_or(1.0, |tint| f32::from(tint.alpha) / 255.0);
        let spills = placed.width > within.width + 0.01 || placed.height > within.height + 0.01;
        self.out.push(match spills || opacity < 1.0 {
            true => Item::Group(Group {
                clip: within.rounded(0.0).filter(|_| spills),
                opacity,
                ..Group::new(vec![stamp])
            }),
            false => stamp,
        });
        Ok(())
    }

    /// `is_own` says that this is the card's `art`.
    fn open(&mut self, typed: &str, span: Span, is_own: bool) -> Option<Subject> {
        let (subject, diagnostic) = self.find(typed, span, is_own.then_some(self.card));
        self.report(diagnostic);
        subject
    }

    /// Draws a picture over the whole card. `turn` is 1 to turn it clockwise if need be, or -1.
    fn whole_card(&mut self, art: &Art, whole: WholeCard, turn: f32, typed: &str, span: Span) {
        let (cut, bled) = self.boxes(self.card_frame.layout, Placement::COVER);
        let start = self.out.len();
        self.picture(art, whole.boxes(cut, bled), Placement::COVER, typed, span);
        if whole.is_sideways {
            let (x, y) = cut.center();
            let group = Group {
                transform: Transform::from_row(0.0, turn, -turn, 0.0, x + turn * y, y - turn * x),
                ..Group::new(self.out.split_off(start))
            };
            self.out.push(Item::Group(group));
        }
    }

    /// The box that a picture is placed in, and that box with its bleed.
    fn boxes(&self, rect: Rect, placement: Placement) -> (Rect, Rect) {
        if placement.fit != Fit::Contain {
            (self.reach(rect, self.card_frame.cut), self.bled(rect))
        } else {
            (rect, rect)
        }
    }

    /// Draws a picture for a box, not yet clipped to it, and gives the whole picture's box.
    fn picture(
        &mut self,
        art: &Art,
        (cut, bled): (Rect, Rect),
        placement: Placement,
        typed: &str,
        span: Span,
    ) -> Rect {
        let placed = placement.place(art.bounds(), cut);
        // A picture that has been zoomed may reach through the bleed by itself.
        let reaches = placement.framing.zoom.is_some_and(|zoom| zoom < 1.0)
            || placement.framing.is_chosen()
                && placement.framing.turn == 0.0
                && holds(placed, bled);
        if bled != cut && !reaches {
            // A larger copy fills the bleed, so that bleed changes nothing inside the cut.
            let larger = self.art_item(art, placement.place(art.bounds(), bled));
            self.out.push(Item::Group(Group {
                clip: ring(bled, cut.inset(0.05, 0.05)),
                ..Group::new(vec![turned(larger, placement, bled)])
            }));
        }
        let item = self.art_item(art, placed);
        self.out.push(turned(item, placement, cut));
        if let Art::Raster(raster) = art {
            let dpi =
                |pixels: u32, length: f32| pixels as f32 * 25.4 / (length * self.card_frame.scale);
            let dpi = dpi(raster.width, placed.width).min(dpi(raster.height, placed.height));
            if dpi.round() < SHARP_DPI {
                let needed = |pixels: u32| (pixels as f32 * SHARP_DPI / dpi).ceil();
                let message = format!(
                    "{} prints at {dpi:.0} dpi, and under {SHARP_DPI} it looks blurry",
                    quoted(typed)
                );
                let (width, height) = (raster.width, raster.height);
                let zoom = placement.framing.zoom.filter(|&zoom| zoom > 1.0);
                let help = format!(
                    "it has {width} x {height} pixels; use one with at least {} x {}{}",
                    needed(width),
                    needed(height),
                    zoom.map_or("", |_| ", or zoom in less")
                );
                self.report(Some(
                    Diagnostic::warning(Code::BlurryArt, message)
                        .at(span)
                        .help(help),
                ));
            }
        }
        placed
    }

    fn art_item(&mut self, art: &Art, rect: Rect) -> Item {
        match art {
            Art::Raster(raster) => Item::Image(Image {
                raster: raster.clone(),
                rect,
                pale: self.saves_ink,
            }),
            Art::Vector(symbol) if self.saves_ink => {
                stamp(self.pale(symbol), rect, Some(Color::grey(205)))
            }
            Art::Vector(symbol) => stamp(symbol.clone(), rect, None),
        }
    }

    fn pale(&mut self, symbol: &Arc<Symbol>) -> Arc<Symbol> {
        self.paled
            .entry(symbol.id)
            .or_insert_with(|| svg::pale(symbol))
            .clone()
    }
}

fn holds(outer: Rect, inner: Rect) -> bool {
    let reaches_back = outer.x <= inner.x && outer.y <= inner.y;
    reaches_back && outer.right() >= inner.right() && outer.bottom() >= inner.bottom()
}

/// A placed picture, turned about the middle of its box as its framing says.
fn turned(item: Item, placement: Placement, within: Rect) -> Item {
    if placement.framing.turn == 0.0 {
        return item;
    }
    let (x, y) = within.center();
    Item::Group(Group {
        transform: geometry::rotation(placement.framing.turn, x, y),
        ..Group::new(vec![item])
    })
}

/// A symbol stretched over a box.
pub fn stamp(symbol: Arc<Symbol>, rect: Rect, tint: Option<Color>) -> Item {
    let bounds = symbol.bounds;
    let (x, y) = (rect.width / bounds.width, rect.height / bounds.height);
    let transform =
        Transform::from_row(x, 0.0, 0.0, y, rect.x - bounds.x * x, rect.y - bounds.y * y);
    Item::Stamp(Stamp {
        symbol,
        transform,
        tint,
    })
}
