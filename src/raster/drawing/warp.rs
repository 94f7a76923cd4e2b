//! Lays a sheet that was photographed at an angle flat.

use super::plane::{Pixel, Plane, each};

/// Across and down.
pub type Point = (f32, f32);

/// The perspective from a flat sheet's pixels to the photo's.
#[derive(Clone, Copy)]
pub struct Warp {
    /// For `x`, `y` and the divisor: the factors of the sheet's `x` and `y`, and a constant.
    matrix: [[f32; 3]; 3],
    width: usize,
    height: usize,
}

impl Warp {
    /// For a sheet with these corners, clockwise from the top left. It keeps the photo's own
    /// resolution, up to `most` pixels along its long side.
    pub fn new([a, b, c, d]: [Point; 4], most: f32) -> Self {
        let length =
            |p: Point, q: Point| ((p.0 - q.0) * (p.0 - q.0) + (p.1 - q.1) * (p.1 - q.1)).sqrt();
        let width = (length(a, b) + length(d, c)) / 2.0;
        let height = (length(a, d) + length(b, c)) / 2.0;
        let scale = (most / width.max(height)).min(1.0);
        let (width, height) = (
            (width * scale).round().max(1.0),
            (height * scale).round().max(1.0),
        );

        // The usual map from a square to any four corners.
        let skew = (a.0 - b.0 + c.0 - d.0, a.1 - b.1 + c.1 - d.1);
        let (p, q) = ((b.0 - c.0, b.1 - c.1), (d.0 - c.0, d.1 - c.1));
        let cross = |p: Point, q: Point| p.0 * q.1 - p.1 * q.0;
        let (g, h) = (cross(skew, q) / cross(p, q), cross(p, skew) / cross(p, q));
        let row = |a: f32, b: f32, d: f32| [(b - a + g * b) / width, (d - a + h * d) / height, a];
        Self {
            matrix: [row(a.0, b.0, d.0), row(a.1, b.1, d.1), row(1.0, 1.0, 1.0)],
            width: width as usize,
            height: height as usize,
        }
    }

    #[inline]
    pub fn to_photo(self, (x, y): Point) -> Point {
        let [across, down, divisor] = each(|k| {
            let row = &self.matrix[k];
            row[0] * x + row[1] * y + row[2]
        });
        (across / divisor, down / divisor)
    }

    /// The same for a part of the sheet that starts at this point.
    pub fn moved(self, (x, y): Point) -> Self {
        let matrix = self.matrix.map(|[a, b, c]| [a, b, a * x + b * y + c]);
        Self { matrix, ..self }
    }

    /// The flat sheet, and which of its pixels are in the photo. The others repeat the photo's border.
    pub fn sheet(self, photo: &Plane<Pixel>) -> (Plane<Pixel>, Plane<bool>) {
        let mut is_seen = Plane::new(self.width, self.height, |_, _| true);
        let (across, down) = (0.0..photo.width as f32, 0.0..photo.height as f32);
        let sheet = Plane::new(self.width, self.height, |column, row| {
            let (x, y) = self.to_photo((column as f32 + 0.5, row as f32 + 0.5));
            is_seen[(column, row)] = across.contains(&x) && down.contains(&y);
            let color = photo.blend(x, y);
            each(|k| (color[k] + 0.5) as u8)
        });
        (sheet, is_seen)
    }
}
