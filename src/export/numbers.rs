//! Numbers in as few characters as their precision allows, for PDF and SVG alike.

use crate::scene::Transform;
use crate::scene::geometry::Rect;

const POWERS: [u64; 10] = [
    1,
    10,
    100,
    1_000,
    10_000,
    100_000,
    1_000_000,
    10_000_000,
    100_000_000,
    1_000_000_000,
];

/// How many decimals the lengths in some space need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precision(usize);

impl Precision {
    /// For millimetres on paper: steps of 2,540 dpi.
    pub const PAPER: Self = Self(2);
    /// For shares of a whole, such as colours.
    pub const SHARE: Self = Self(3);
    pub const WHOLE: Self = Self(0);

    /// For a drawing in these bounds, which may be printed as large as a card.
    pub fn within(bounds: Rect) -> Self {
        Self::WHOLE.stretched(5_000.0 / bounds.width.min(bounds.height))
    }

    /// For a space whose lengths come out this many times as long.
    pub fn stretched(self, times: f32) -> Self {
        let more = (times / 1.5).log10().ceil() as isize;
        Self(self.0.saturating_add_signed(more).min(POWERS.len() - 1))
    }

    pub fn finer(self, decimals: usize) -> Self {
        Self((self.0 + decimals).min(POWERS.len() - 1))
    }

    /// Appends the number and a space. Readers take no exponents, and nothing endless.
    pub fn write(self, number: f32, out: &mut Vec<u8>) {
        let scaled = f64::from(number.clamp(-2e9, 2e9)) * POWERS[self.0] as f64;
        let mut digits = (scaled.abs() + 0.5) as u64;
        if digits == 0 {
            return out.extend_from_slice(b"0 ");
        }
        if scaled < 0.0 {
            out.push(b'-');
        }
        let mut decimals = self.0;
        while decimals > 0 && digits.is_multiple_of(10) {
            digits /= 10;
            decimals -= 1;
        }
        // The letters gather in one number, first letter lowest, which is quicker than in memory.
        let (mut text, mut length) = (u128::from(b' '), 1);
        let mut put = |letter: u8| (text, length) = (text << 8 | u128::from(letter), length + 1);
        for place in 1..=decimals {
            put(b'0' + (digits % 10) as u8);
            digits /= 10;
            if place == decimals {
                put(b'.');
            }
        }
        if digits >= 1000 {
            out.extend_from_slice(itoa::Buffer::new().format(digits).as_bytes());
            digits = 0;
        }
        while digits > 0 {
            put(b'0' + (digits % 10) as u8);
            digits /= 10;
        }
        let end = out.len() + length;
        out.extend_from_slice(&text.to_le_bytes());
        out.truncate(end);
    }

    pub fn write_all(self, numbers: &[f32], out: &mut Vec<u8>) {
        numbers.iter().for_each(|&number| self.write(number, out));
    }

    /// Appends the six numbers of a transform into this space.
    pub fn write_transform(self, t: Transform, out: &mut Vec<u8>) {
        let least = t.sx.hypot(t.ky).min(t.kx.hypot(t.sy));
        Self(4)
            .stretched(1.0 / least.min(10.0))
            .write_all(&[t.sx, t.ky, t.kx, t.sy], out);
        self.write_all(&[t.tx, t.ty], out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_always_readable() {
        let mut out = Vec::new();
        Precision::PAPER.write_all(
            &[63.0, 0.5, -0.054, 100.999, -0.001, 1e30, f32::NAN, -1200.25],
            &mut out,
        );
        assert_eq!(
            String::from_utf8(out).unwrap(),
            "63 .5 -.05 101 0 2000000000 0 -1200.25 "
        );
    }

    #[test]
    fn precision_follows_the_scale() {
        assert_eq!(Precision::PAPER.stretched(1.0), Precision(2));
        assert_eq!(Precision::PAPER.stretched(60.0), Precision(4));
        assert_eq!(
            Precision::within(Rect::new(0.0, 0.0, 512.0, 512.0)),
            Precision(1)
        );
    }
}
