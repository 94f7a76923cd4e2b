//! What part of a card an exported picture shows, and with how many pixels.

use super::INCH;
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic};
use crate::scene::geometry::{Rect, Size};

/// The most pixels in an exported picture. Painting it takes several copies.
const PIXELS: u64 = 40_000_000;
/// The dots an inch for which print shops state their sizes.
pub const SHOP_DPI: f32 = 300.0;
/// The size of the cut card at both shops, in pixels.
const SHOP_CUT: Size = Size::new(750.0, 1050.0);

/// A print shop's size for poker cards.
#[derive(Clone, Copy, Debug)]
pub enum Preset {
    GameCrafter,
    Mpc,
}

#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// In the face's own space.
    pub view: Rect,
    pub pixels: (u32, u32),
    pub dpi: f32,
}

impl Preset {
    /// A bleed that covers what either shop's picture shows, in millimetres.
    pub const BLEED: f32 = 3.3;

    /// The card, scaled evenly to the shop's cut, in the middle of the shop's picture.
    pub fn viewport(self, card: Size, dpi: f32) -> Result<Viewport, Diagnostic> {
        // Poker cards are 63 × 88 mm, or 2.5 × 3.5 inches.
        let off = |length: f32, least: f32, most: f32| (least - length).max(length - most).max(0.0);
        let off = off(card.width, 63.0, 63.5).max(off(card.height, 88.0, 88.9));
        if off > 0.05 {
            let Size { width, height } = card;
            let message = format!(
                "print shop sizes are for poker cards of 63 × 88 mm, and these are {width} × {height} mm: {off:.1} mm off"
            );
            return Err(
                Diagnostic::error(Code::NoFit, message).worded_help(|wording| {
                    let (size, bleed) = (
                        wording.set("card-size", "poker"),
                        wording.set("bleed", "3mm"),
                    );
                    format!(
                        "add {size}, or leave out {} and give {bleed}",
                        wording.name("preset")
                    )
                }),
            );
        }
        let (across, down) = match self {
            Self::GameCrafter => (825.0, 1125.0),
            Self::Mpc => (822.0, 1122.0),
        };
        let dots = (SHOP_CUT.width / card.width).min(SHOP_CUT.height / card.height);
        let view = Rect::of(card).inset(
            (card.width - across / dots) / 2.0,
            (card.height - down / dots) / 2.0,
        );
        Viewport::sized(view, across * dpi / SHOP_DPI, down * dpi / SHOP_DPI, dpi)
    }
}

impl Viewport {
    /// The card and its bleed. The error is `too-large`.
    pub fn new(card: Size, bleed: f32, dpi: f32) -> Result<Self, Diagnostic> {
        let view = Rect::of(card).inset(-bleed, -bleed);
        Self::sized(view, view.width * dpi / INCH, view.height * dpi / INCH, dpi)
    }

    fn sized(view: Rect, across: f32, down: f32, dpi: f32) -> Result<Self, Diagnostic> {
        let whole = |pixels: f32| (pixels.round() as u32).max(1);
        let viewport = Self {
            view,
            pixels: (whole(across), whole(down)),
            dpi,
        };
        if viewport.area() <= PIXELS {
            return Ok(viewport);
        }
        let (width, height) = (
            grouped(viewport.pixels.0.into()),
            grouped(viewport.pixels.1.into()),
        );
        let message = format!(
            "each picture would be {width} × {height} pixels, and the limit is {} megapixels",
            PIXELS / 1_000_000
        );
        let most = (dpi * (PIXELS as f32 / viewport.area() as f32).sqrt() * 0.999).floor();
        Err(Diagnostic::error(Code::TooLarge, message)
            .worded_help(|wording| format!("ask for {} or less", wording.set("dpi", most))))
    }

    /// How many such pictures may be painted side by side.
    pub fn at_once(&self) -> usize {
        (PIXELS / self.area()) as usize
    }

    fn area(&self) -> u64 {
        u64::from(self.pixels.0) * u64::from(self.pixels.1)
    }
}
