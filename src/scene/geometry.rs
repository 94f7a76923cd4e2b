//! Sizes and boxes, in millimetres from the top left corner.

use resvg::tiny_skia::{Path, PathBuilder, Transform};

use crate::game::CardSize;

/// Millimetres in a typographer's point.
pub const POINT: f32 = 25.4 / 72.0;

/// How far along its tangent a cubic curve's handle lies to draw a quarter of a circle.
const KAPPA: f32 = 0.552_284_8;

/// The length of a vector. Unlike `hypot`, it has the same digits on every system.
pub fn length(x: f32, y: f32) -> f32 {
    let (x, y) = (f64::from(x), f64::from(y));
    (x * x + y * y).sqrt() as f32
}

/// The sine and cosine of an angle in degrees. Systems disagree on the last digit of these
/// functions, so they are worked out with more digits than are kept.
pub fn sin_cos(degrees: f32) -> (f32, f32) {
    let (sin, cos) = f64::from(degrees.to_radians()).sin_cos();
    (sin as f32, cos as f32)
}

/// A clockwise turn around a point, with the same digits on every system.
pub fn rotation(degrees: f32, x: f32, y: f32) -> Transform {
    let (sin, cos) = sin_cos(degrees);
    Transform::from_translate(x, y)
        .pre_concat(Transform::from_row(cos, sin, -sin, cos, 0.0, 0.0))
        .pre_translate(-x, -y)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

impl Size {
    pub const fn new(width: f32, height: f32) -> Self {
        Self { width, height }
    }

    pub const fn turned(self) -> Self {
        Self::new(self.height, self.width)
    }
}

impl From<CardSize> for Size {
    fn from(size: CardSize) -> Self {
        Self::new(size.width, size.height)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// A box of this size with its corner at the origin.
    pub const fn of(size: Size) -> Self {
        Self::new(0.0, 0.0, size.width, size.height)
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// The box that a path lies in.
    pub fn around(path: &Path) -> Self {
        let bounds = path.bounds();
        Self::new(bounds.x(), bounds.y(), bounds.width(), bounds.height())
    }

    /// Whether every edge is nearer to the origin than `distance`.
    pub fn is_within(self, distance: f32) -> bool {
        let edges = [self.x, self.y, self.right(), self.bottom()];
        edges.iter().all(|edge| edge.abs() < distance)
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = self.right().max(other.right());
        Self::new(x, y, right - x, self.bottom().max(other.bottom()) - y)
    }

    pub fn center(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// This box with each side moved inward; a negative amount moves it outward.
    pub fn inset(self, x: f32, y: f32) -> Self {
        let (width, height) = (self.width - 2.0 * x, self.height - 2.0 * y);
        Self::new(self.x + x, self.y + y, width.max(0.0), height.max(0.0))
    }

    /// The outline with rounded corners, or `None` if the box is empty.
    pub fn rounded(self, radius: f32) -> Option<Path> {
        let radius = radius.clamp(0.0, (self.width.min(self.height) / 2.0).max(0.0));
        self.outline(radius, radius)
    }

    /// The ellipse that fills the box, or `None` if the box is empty.
    pub fn ellipse(self) -> Option<Path> {
        self.outline(self.width / 2.0, self.height / 2.0)
    }

    fn outline(self, rx: f32, ry: f32) -> Option<Path> {
        if !(self.width > 0.0 && self.height > 0.0) {
            return None;
        }
        let (left, top, right, bottom) = (self.x, self.y, self.right(), self.bottom());
        let (hx, hy) = (rx * (1.0 - KAPPA), ry * (1.0 - KAPPA));
        // Each corner: where its curve starts, the two handles, and where it ends.
        let corners = [
            [
                (right - rx, top),
                (right - hx, top),
                (right, top + hy),
                (right, top + ry),
            ],
            [
                (right, bottom - ry),
                (right, bottom - hy),
                (right - hx, bottom),
                (right - rx, bottom),
            ],
            [
                (left + rx, bottom),
                (left + hx, bottom),
                (left, bottom - hy),
                (left, bottom - ry),
            ],
            [
                (left, top + ry),
                (left, top + hy),
                (left + hx, top),
                (left + rx, top),
            ],
        ];
        let mut path = PathBuilder::with_capacity(10, 17);
        for [start, first, second, end] in corners {
            match path.last_point() {
                None => path.move_to(start.0, start.1),
                Some(last) if (last.x - start.0).abs() + (last.y - start.1).abs() < 1e-4 => {}
                Some(_) => path.line_to(start.0, start.1),
            }
            if rx > 0.0 {
                path.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
            }
        }
        path.close();
        path.finish()
    }
}
