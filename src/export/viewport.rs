//! What part of a card an exported picture shows, and with how many pixels.

use super::INCH;
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic};
use crate::scene::geometry::{Rect, Size};

/// The most pixels in an exported picture. Painting it takes several copies.
const PIXELS: u64 = 40_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// In the face's own space.
    pub view: Rect,
    pub pixels: (u32, u32),
    pub dpi: f32,
}

impl Viewport {
    /// The card and its bleed. The error is `too-large`.
    pub fn new(card: Size, bleed: f32, dpi: f32) -> Result<Self, Diagnostic> {
        let view = Rect::of(card).inset(-bleed, -bleed);
        Self::sized(view, view.width * dpi / INCH, view.height * dpi / INCH, dpi)
    }

    pub(super) fn sized(view: Rect, across: f32, down: f32, dpi: f32) -> Result<Self, Diagnostic> {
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
