//! Scales a picture down as its rows arrive, so that a large one is never whole in memory.

use image::{DynamicImage, ImageBuffer};

/// Makes each new pixel the average of the area that it covers.
pub struct Shrinker {
    from: (u32, u32),
    to: (u32, u32),
    /// Grey, grey with alpha, colour, or colour with alpha.
    channels: usize,
    /// The weighted sum of the rows so far for the next new row, with colours times alpha.
    sums: Vec<f32>,
    /// What [`split`] gives for each old column.
    columns: Vec<(f32, Option<f32>)>,
    rows_seen: u32,
    pixels: Vec<u8>,
}

impl Shrinker {
    /// Neither side of `to` may be longer than in `from`.
    pub fn new(from: (u32, u32), to: (u32, u32), channels: usize) -> Self {
        let summed = if from == to { 0 } else { from.0 };
        let sums = vec![0.0; summed as usize * channels];
        let columns = Vec::from_iter((0..summed).map(|column| split(column, from.0, to.0)));
        let pixels = Vec::with_capacity(to.0 as usize * to.1 as usize * channels);
        Self {
            from,
            to,
            channels,
            sums,
            columns,
            rows_seen: 0,
            pixels,
        }
    }

    /// Takes the next whole rows.
    pub fn push(&mut self, rows: &[u8]) {
        if self.from == self.to {
            return self.pixels.extend_from_slice(rows);
        }
        for row in rows.chunks_exact(self.sums.len()) {
            let (share, rest) = split(self.rows_seen, self.from.1, self.to.1);
            self.rows_seen += 1;
            self.add(row, share);
            if let Some(rest) = rest {
                self.finish_row();
                self.add(row, rest);
            }
        }
    }

    /// The picture, or `None` if rows are missing.
    pub fn finish(self) -> Option<DynamicImage> {
        let (width, height) = self.to;
        match self.channels {
            1 => ImageBuffer::from_raw(width, height, self.pixels).map(DynamicImage::ImageLuma8),
            2 => ImageBuffer::from_raw(width, height, self.pixels).map(DynamicImage::ImageLumaA8),
            3 => ImageBuffer::from_raw(width, height, self.pixels).map(DynamicImage::ImageRgb8),
            _ => ImageBuffer::from_raw(width, height, self.pixels).map(DynamicImage::ImageRgba8),
        }
    }

    fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    fn add(&mut self, row: &[u8], weight: f32) {
        if !self.has_alpha() {
            return self
                .sums
                .iter_mut()
                .zip(row)
                .for_each(|(sum, &level)| *sum += f32::from(level) * weight);
        }
        let alpha = self.channels - 1;
        for (sums, pixel) in self
            .sums
            .chunks_exact_mut(self.channels)
            .zip(row.chunks_exact(self.channels))
        {
            let cover = f32::from(pixel[alpha]) * weight;
            sums.iter_mut()
                .zip(&pixel[..alpha])
                .for_each(|(sum, &level)| *sum += f32::from(level) * cover);
            sums[alpha] += cover;
        }
    }

    fn finish_row(&mut self) {
        match self.channels {
            1 => self.shrink_row::<1>(),
            2 => self.shrink_row::<2>(),
            3 => self.shrink_row::<3>(),
            _ => self.shrink_row::<4>(),
        }
        self.sums.fill(0.0);
    }

    fn shrink_row<const CHANNELS: usize>(&mut self) {
        let mut total = [0.0_f32; CHANNELS];
        for (sums, &(share, rest)) in self
            .sums
            .as_chunks::<CHANNELS>()
            .0
            .iter()
            .zip(&self.columns)
        {
            total = std::array::from_fn(|at| total[at] + sums[at] * share);
            let Some(rest) = rest else { continue };
            if CHANNELS.is_multiple_of(2) {
                let cover = total[CHANNELS - 1].max(f32::MIN_POSITIVE);
                total[..CHANNELS - 1]
                    .iter_mut()
                    .for_each(|total| *total /= cover);
            }
            self.pixels
                .extend_from_slice(&total.map(|total| (total + 0.5) as u8));
            total = sums.map(|sum| sum * rest);
        }
    }
}

/// The share that an old row or column has in the new one where it starts and, if it completes
/// that one, its share in the next.
fn split(index: u32, from: u32, to: u32) -> (f32, Option<f32>) {
    let (from, to) = (u64::from(from), u64::from(to));
    let room = from - u64::from(index) * to % from;
    let share = |part: u64| part as f32 / from as f32;
    (share(room.min(to)), to.checked_sub(room).map(share))
}
