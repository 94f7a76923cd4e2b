//! How a picture of a finished card lies on the card: it may be sideways, and have its own bleed.

use super::card_frame::CardFrame;
use crate::scene::geometry::Rect;

/// The bleeds that print shops ask for, in millimetres. An eighth of an inch stands for 3 mm too.
const USUAL_BLEEDS: [f32; 4] = [0.0, 2.0, 3.175, 5.0];
/// How far the bleed that a picture's shape implies may be from one of them.
const TOLERANCE: f32 = 0.5;

#[derive(Clone, Copy, Default)]
pub struct WholeCard {
    pub is_sideways: bool,
    /// How much of the picture's edge belongs outside the cut, in the layout's millimetres.
    bleed: f32,
}

impl WholeCard {
    /// For a picture of any shape. It is turned if less of it is cut off that way.
    pub fn of(picture: Rect, frame: &CardFrame) -> Self {
        Self::matching(picture, frame).unwrap_or(Self {
            is_sideways: is_sideways(picture, frame.cut),
            bleed: 0.0,
        })
    }

    /// For a picture that has the shape of the card, either way up, with or without a usual bleed.
    pub fn matching(picture: Rect, frame: &CardFrame) -> Option<Self> {
        let is_sideways = is_sideways(picture, frame.cut);
        let ratio = match is_sideways {
            true => picture.height / picture.width,
            false => picture.width / picture.height,
        };
        // It may be made for the game's card or for the size that is printed.
        let cards = [(frame.layout, 1.0), (frame.cut, frame.scale)];
        cards.into_iter().find_map(|(card, scale)| {
            // Solves (width + 2 bleed) / (height + 2 bleed) = ratio.
            let implied = scale * (ratio * card.height - card.width) / (2.0 - 2.0 * ratio);
            let mut usual = USUAL_BLEEDS.into_iter();
            let bleed = usual.find(|usual| (usual - implied).abs() < TOLERANCE)? / scale;
            Some(Self { is_sideways, bleed })
        })
    }

    /// The box for the picture and that box with the card's bleed, before the picture is turned.
    pub fn boxes(self, cut: Rect, bled: Rect) -> (Rect, Rect) {
        let own = cut.inset(-self.bleed, -self.bleed);
        let bled = if bled.width > own.width { bled } else { own };
        let turned = |rect: Rect| {
            let half = (rect.width - rect.height) / 2.0;
            if self.is_sideways {
                rect.inset(half, -half)
            } else {
                rect
            }
        };
        (turned(own), turned(bled))
    }
}

/// Whether one is clearly wide and the other tall.
fn is_sideways(picture: Rect, card: Rect) -> bool {
    let is_wide = |rect: Rect| rect.width > 1.1 * rect.height;
    let is_tall = |rect: Rect| rect.height > 1.1 * rect.width;
    is_wide(picture) && is_tall(card) || is_tall(picture) && is_wide(card)
}
