//! A grid of values, and the filters that the clean-up needs.

use std::ops::{Index, IndexMut};

/// Red, green and blue, from 0 to 255.
pub type Rgb = [f32; 3];
pub type Pixel = [u8; 3];

/// Values in rows, from the top left. A plane is never empty.
#[derive(Clone)]
pub struct Plane<T> {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<T>,
}

impl<T: Copy> Plane<T> {
    pub fn new(width: usize, height: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let mut cells = Vec::with_capacity(width * height);
        for y in 0..height {
            cells.extend((0..width).map(|x| cell(x, y)));
        }
        Self {
            width,
            height,
            cells,
        }
    }

    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Plane<U> {
        Plane {
            width: self.width,
            height: self.height,
            cells: self.cells.iter().copied().map(change).collect(),
        }
    }

    pub fn long_side(&self) -> usize {
        self.width.max(self.height)
    }

    pub fn transposed(&self) -> Self {
        Self::new(self.height, self.width, |x, y| self[(y, x)])
    }

    /// The cell in which a point lies, or the nearest one.
    #[inline]
    pub fn nearest(&self, x: f32, y: f32) -> T {
        let (x, y) = (x as usize, y as usize);
        self[(x.min(self.width - 1), y.min(self.height - 1))]
    }

    /// The indexes of the cells that share a side with this one.
    #[inline]
    pub fn beside(&self, index: usize) -> impl Iterator<Item = usize> + use<T> {
        let (x, width) = (index % self.width, self.width);
        let sides = [
            (x > 0).then(|| index - 1),
            (x + 1 < width).then_some(index + 1),
            index.checked_sub(width),
            Some(index + width).filter(|&below| below < self.cells.len()),
        ];
        sides.into_iter().flatten()
    }

    /// Makes each cell from itself and its two neighbours, across and then down, `times` over.
    pub fn filtered(&self, times: usize, join: impl Fn(T, T, T) -> T) -> Self {
        let (mut plane, width) = (self.clone(), self.width);
        let mut across = self.cells.clone();
        for _ in 0..times {
            for (new, old) in across.chunks_mut(width).zip(plane.cells.chunks(width)) {
                for (x, new) in new.iter_mut().enumerate() {
                    *new = join(
                        old[x.saturating_sub(1)],
                        old[x],
                        old[(x + 1).min(width - 1)],
                    );
                }
            }
            let row = |y: usize| &across[y.min(self.height - 1) * width..][..width];
            for (y, new) in plane.cells.chunks_mut(width).enumerate() {
                let (above, own, below) = (row(y.saturating_sub(1)), row(y), row(y + 1));
                for (x, new) in new.iter_mut().enumerate() {
                    *new = join(above[x], own[x], below[x]);
                }
            }
        }
        plane
    }
}

impl<T: Copy + Into<f32>> Plane<[T; 3]> {
    /// The colour at a point, blended from the four cells around it. The middle of the first cell
    /// is at a half.
    #[inline]
    pub fn blend(&self, x: f32, y: f32) -> Rgb {
        let (x, y) = ((x - 0.5).max(0.0), (y - 0.5).max(0.0));
        let (last_x, last_y) = (self.width - 1, self.height - 1);
        let (left, top) = ((x as usize).min(last_x), (y as usize).min(last_y));
        let (across, down) = ((x - left as f32).min(1.0), (y - top as f32).min(1.0));
        let at = top * self.width + left;
        let right = usize::from(left < last_x);
        let below = if top < last_y { self.width } else { 0 };
        let (a, b) = (self.cells[at], self.cells[at + right]);
        let (c, d) = (self.cells[at + below], self.cells[at + below + right]);
        let level = |k: usize| {
            let upper = a[k].into() + (b[k].into() - a[k].into()) * across;
            let lower = c[k].into() + (d[k].into() - c[k].into()) * across;
            upper + (lower - upper) * down
        };
        [level(0), level(1), level(2)]
    }
}

impl Plane<Pixel> {
    /// The mean of each square of `side` by `side` pixels.
    pub fn shrunk(&self, side: usize) -> Plane<Rgb> {
        let (width, height) = (self.width.div_ceil(side), self.height.div_ceil(side));
        Plane::new(width, height, |x, y| {
            let (mut sum, mut count) = ([0_u32; 3], 0);
            for row in self.cells.chunks(self.width).skip(y * side).take(side) {
                for pixel in &row[x * side..(x * side + side).min(self.width)] {
                    sum[0] += u32::from(pixel[0]);
                    sum[1] += u32::from(pixel[1]);
                    sum[2] += u32::from(pixel[2]);
                    count += 1;
                }
            }
            each(|k| sum[k] as f32 / count as f32)
        })
    }
}

impl Plane<Rgb> {
    /// The picture without its dark lines of up to `2 * radius` cells. Wider areas keep their edges.
    pub fn closed(&self, radius: usize) -> Self {
        self.filtered(radius, |a, b, c| each(|k| a[k].max(b[k]).max(c[k])))
            .filtered(radius, |a, b, c| each(|k| a[k].min(b[k]).min(c[k])))
    }
}

impl<T> Index<(usize, usize)> for Plane<T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, y): (usize, usize)) -> &T {
        &self.cells[y * self.width + x]
    }
}

impl<T> IndexMut<(usize, usize)> for Plane<T> {
    #[inline]
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut T {
        &mut self.cells[y * self.width + x]
    }
}

/// A value for each channel.
#[inline(always)]
pub fn each<T>(channel: impl Fn(usize) -> T) -> [T; 3] {
    [channel(0), channel(1), channel(2)]
}

/// Never 0, so that it can divide.
#[inline]
pub fn brightness(color: Rgb) -> f32 {
    (color[0] + color[1] + color[2]) / 3.0 + 1.0
}

/// How far a colour is from a darker or lighter `paper`: the largest share by which a channel is off.
#[inline]
pub fn tint(color: Rgb, paper: Rgb) -> f32 {
    let scale = brightness(paper) / brightness(color);
    let off = |k: usize| ((color[k] + 1.0) * scale / (paper[k] + 1.0) - 1.0).abs();
    off(0).max(off(1)).max(off(2))
}

/// The value that this share of the values lies below, or the default if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    match values.len().checked_sub(1) {
        Some(last) => {
            let rank = (last as f32 * share + 0.5) as usize;
            *values.select_nth_unstable_by(rank, f32::total_cmp).1
        }
        None => 0.0,
    }
}

/// The colour of paper among these: that of the ones which are light in every channel.
pub fn paper_color(colors: impl Iterator<Item = Rgb> + Clone) -> Rgb {
    let least = |color: &Rgb| color[0].min(color[1]).min(color[2]);
    let light = quantile(colors.clone().map(|color| least(&color)), 0.7);
    let lightest = colors.filter(|color| least(color) >= light);
    each(|k| quantile(lightest.clone().map(|color| color[k]), 0.5))
}

/// Goes from 0 to 1 as `value` goes from `from` to `to`.
#[inline]
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
