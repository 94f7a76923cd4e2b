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
    rows_seen: u32,
    pixels: Vec<u8>,
}

impl Shrinker {
    /// Neither side of `to` may be longer than in `from`.
    pub fn new(from: (u32, u32), to: (u32, u32), channels: usize) -> Self {
        let sums = vec![
            0.0;
            if from == to {
                0
            } else {
                from.0 as usize * channels
            }
        ];
        let pixels = Vec::with_capacity(to.0 as usize * to.1 as usize * channels);
        Self {
            from,
            to,
            channels,
            sums,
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
        let (channels, has_alpha) = (self.channels, self.has_alpha());
        let (from, to) = (u64::from(self.from.0), u64::from(self.to.0));
        let unit = 1.0 / from as f32;
        let mut total = [0.0_f32; 4];
        // How much of the new pixel is still empty; an old one fills `to` of it.
        let mut room = from;
        for sums in self.sums.chunks_exact(channels) {
            let taken = room.min(to);
            total
                .iter_mut()
                .zip(sums)
                .for_each(|(total, sum)| *total += sum * taken as f32 * unit);
            room -= taken;
            if room > 0 {
                continue;
            }
            if has_alpha {
                let cover = total[channels - 1].max(f32::MIN_POSITIVE);
                total[..channels - 1]
                    .iter_mut()
                    .for_each(|total| *total /= cover);
            }
            self.pixels
                .extend(total[..channels].iter().map(|total| (total + 0.5) as u8));
            total
                .iter_mut()
                .zip(sums)
                .for_each(|(total, sum)| *total = sum * (to - taken) as f32 * unit);
            room = from - (to - taken);
        }
        self.sums.fill(0.0);
    }
}

/// The share that old row `index` has in the new row where it starts and, if it completes that
/// row, its share in the next.
fn split(index: u32, from: u32, to: u32) -> (f32, Option<f32>) {
    let (from, to) = (u64::from(from), u64::from(to));
    let room = from - u64::from(index) * to % from;
    let share = |part: u64| part as f32 / from as f32;
    (share(room.min(to)), to.checked_sub(room).map(share))
}
