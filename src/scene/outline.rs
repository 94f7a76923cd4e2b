//! The outline along which a card is cut.

use resvg::tiny_skia::{Path, PathBuilder};

use super::geometry::{Rect, Size, length};
use crate::game::CardShape;

/// The radius of a rounded card's corners, unless the card is too small for that.
const CORNER_RADIUS: f32 = 3.0;
/// The distance from a regular hexagon's middle to a side, if that to a corner is 1.
const APOTHEM: f32 = 0.866_025_4;

#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub size: Size,
    pub shape: CardShape,
}

impl Outline {
    /// The outline, moved outward by `bleed`.
    pub fn path(self, bleed: f32) -> Option<Path> {
        let outer = Rect::of(self.size).inset(-bleed, -bleed);
        match self.shape {
            CardShape::Rectangle => outer.rounded(0.0),
            CardShape::Rounded | CardShape::Circle => outer.rounded(self.radius() + bleed),
            CardShape::Hex => {
                let ((x, y), radius) = (outer.center(), self.radius() + bleed / APOTHEM);
                let half = [(1.0, 0.0), (0.5, APOTHEM), (-0.5, APOTHEM)];
                let corners = half.into_iter().chain(half.map(|(a, b)| (-a, -b)));
                let mut path = PathBuilder::new();
                for (along, across) in corners {
                    let (dx, dy) = self.along_points(along * radius, across * radius);
                    match path.is_empty() {
                        true => path.move_to(x + dx, y + dy),
                        false => path.line_to(x + dx, y + dy),
                    }
                }
                path.close();
                path.finish()
            }
        }
    }

    /// How far outside the outline a point lies. It is negative inside.
    pub fn distance(self, x: f32, y: f32) -> f32 {
        let (middle, radius) = (Rect::of(self.size).center(), self.radius());
        let (x, y) = ((x - middle.0).abs(), (y - middle.1).abs());
        if self.shape == CardShape::Hex {
            let (along, across) = self.along_points(x, y);
            return across.max(along * APOTHEM + across / 2.0) - radius * APOTHEM;
        }
        let (x, y) = (x - middle.0 + radius, y - middle.1 + radius);
        length(x.max(0.0), y.max(0.0)) + x.max(y).min(0.0) - radius
    }

    /// Of the corners, or for a hexagon from its middle to a corner.
    pub fn radius(self) -> f32 {
        let Size { width, height } = self.size;
        let (short, long) = (width.min(height), width.max(height));
        match self.shape {
            CardShape::Rectangle => 0.0,
            CardShape::Rounded => CORNER_RADIUS.min(short * 0.15),
            CardShape::Circle => short / 2.0,
            CardShape::Hex => long.min(short / APOTHEM) / 2.0,
        }
    }

    /// Swaps the axes if a hexagon's points are at the top and the bottom.
    fn along_points(self, x: f32, y: f32) -> (f32, f32) {
        match self.size.height > self.size.width {
            true => (y, x),
            false => (x, y),
        }
    }
}
