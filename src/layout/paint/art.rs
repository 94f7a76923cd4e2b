//! Draws pictures, emblems and icons.

use std::sync::Arc;

use super::Painter;
use super::card_frame::ring;
use super::instance::{Instance, chosen};
use super::whole_card::WholeCard;
use crate::collection::Card;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::expr::{Expr, Stop};
use crate::game::{Color, FieldId, Value};
use crate::image::{Art, svg};
use crate::layout::assets::Icons;
use crate::layout::compile::{Property, unknown_icon};
use crate::scene::geometry::Rect;
use crate::scene::{Face, Group, Image, Item, Stamp, Symbol, Transform};
use crate::source::Span;
use crate::text::IconSet;

/// Below this many dots an inch, a picture looks blurry.
const SHARP_DPI: f32 = 150.0;
/// A card's art that is left less height than this is as good as lost.
const LEAST_ART: f32 = 4.0;
/// Under `--low-ink`, an icon up to this size keeps its colours.
const SMALL_ICON: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Cover,
    Contain,
    Stretch,
    /// The picture is a finished card: see [`WholeCard`].
    Card,
}

const FITS: [(&str, Fit); 4] = [
    ("cover", Fit::Cover),
    ("contain", Fit::Contain),
    ("stretch", Fit::Stretch),
    ("card", Fit::Card),
];

/// How a picture sits in its box.
#[derive(Clone, Copy)]
struct Placement {
    fit: Fit,
    across: f32,
    down: f32,
}

impl Placement {
    const COVER: Self = Self {
        fit: Fit::Cover,
        across: 0.5,
        down: 0.5,
    };

    fn read(instance: &mut Instance, usual: Fit) -> Result<Self, Stop> {
        Ok(Self {
            fit: instance.choice(Property::Fit, &FITS)?.unwrap_or(usual),
            across: instance.alignment(Property::Align)?.unwrap_or(0.5),
            down: instance.alignment(Property::Valign)?.unwrap_or(0.5),
        })
    }

    /// Where the whole picture goes.
    fn place(self, picture: Rect, within: Rect) -> Rect {
        let (x, y) = (within.width / picture.width, within.height / picture.height);
        let scale = match self.fit {
            Fit::Stretch => return within,
            Fit::Cover | Fit::Card => x.max(y),
            Fit::Contain => x.min(y),
        };
        let (width, height) = (picture.width * scale, picture.height * scale);
        Rect::new(
            within.x + (within.width - width) * self.across,
            within.y + (within.height - height) * self.down,
            width,
            height,
        )
    }
}

impl Painter<'_> {
    /// Opens every picture that a card names, drawn or not, to find its problems.
    pub fn check_pictures(&mut self, card: &Card) {
        let records =
            std::iter::once(&card.record).chain(card.powers.iter().map(|power| &power.record));
        for value in records.flat_map(|record| record.values()) {
            if let Value::Picture(picture) = value {
                self.open(&picture.0, picture.1);
            }
        }
    }

    /// The width of the card's art divided by its height, or 0 if it has none.
    pub(super) fn art_ratio(&self) -> f32 {
        let Value::Picture(picture) = self.card.record.get(FieldId::ART) else {
            return 0.0;
        };
        let art = self.images.open(&picture.0, picture.1).0;
        art.map_or(0.0, |art| art.bounds().width / art.bounds().height)
    }

    /// A back that is all one picture, if that can be read.
    pub fn picture_face(&mut self, typed: &str, span: Span, low_ink: bool) -> Option<Face> {
        let art = self.open(typed, span)?;
        (self.saves_ink, self.rotated) = (low_ink, false);
        let whole = WholeCard::matching(art.bounds(), &self.card_frame).unwrap_or_default();
        // The other way from the front, so that the tops of both sides lie at one edge.
        self.whole_card(&art, whole, -1.0, typed, span);
        let items = self.out.drain(..).collect();
        Some(self.card_frame.face(items))
    }

    pub(super) fn image(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let value = instance.value(Property::Value)?;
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
        let art = if typed.is_empty() {
            None
        } else {
            self.open(typed, span)
        };
        let mut placement = Placement::read(instance, Fit::Cover)?;
        if is_art {
            placement.fit =
                chosen(self.card.record.get(FieldId::ART_FIT), &FITS).unwrap_or(placement.fit);
        }
        self.framed(instance, rect, |this, instance| {
            let start = this.out.len();
            match &art {
                Some(art) if placement.fit == Fit::Card => {
                    let whole = WholeCard::of(art.bounds(), &this.card_frame);
                    this.whole_card(art, whole, 1.0, typed, span);
                }
                Some(art) => {
                    let boxes = this.boxes(rect, placement);
                    this.picture(art, boxes, placement, typed, span);
                }
                None => this.children(instance, rect)?,
            }
            this.clip(start, instance, rect)
        })
    }

    pub(super) fn icon(&mut self, instance: &mut Instance, rect: Rect) -> Result<(), Stop> {
        let value = instance.borrowed(Property::Value)?;
        let Some(name) = value
            .as_str()
            .filter(|name| !name.is_empty() && rect.width > 0.0 && rect.height > 0.0)
        else {
            return Ok(());
        };
        let Some(mut symbol) = self.icons.named(name) else {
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

    fn open(&mut self, typed: &str, span: Span) -> Option<Art> {
        let (art, mut diagnostic) = self.images.open(typed, span);
        if let Some(diagnostic) = diagnostic
            .as_mut()
            .filter(|p| p.code == Code::MissingFile && self.collection.game.spare_art)
        {
            diagnostic.severity = Severity::Warning;
        }
        self.report(diagnostic);
        art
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

    /// Draws a picture for a box, not yet clipped to it.
    fn picture(
        &mut self,
        art: &Art,
        (cut, bled): (Rect, Rect),
        placement: Placement,
        typed: &str,
        span: Span,
    ) {
        if bled != cut {
            // A larger copy fills the bleed, so that bleed changes nothing inside the cut.
            let larger = self.art_item(art, placement.place(art.bounds(), bled));
            self.out.push(Item::Group(Group {
                clip: ring(bled, cut.inset(0.05, 0.05)),
                ..Group::new(vec![larger])
            }));
        }
        let placed = placement.place(art.bounds(), cut);
        let item = self.art_item(art, placed);
        self.out.push(item);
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
                let help = format!(
                    "it has {width} x {height} pixels; use one with at least {} x {}",
                    needed(width),
                    needed(height)
                );
                self.report(Some(
                    Diagnostic::warning(Code::BlurryArt, message)
                        .at(span)
                        .help(help),
                ));
            }
        }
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

/// A symbol stretched over a box.
fn stamp(symbol: Arc<Symbol>, rect: Rect, tint: Option<Color>) -> Item {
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
