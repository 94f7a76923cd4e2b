//! Numbers in as few characters as their precision allows, for PDF and SVG alike.

use crate::scene::Transform;
use crate::scene::geometry::{Rect, length};

const MOST_DECIMALS: u32 = 9;

/// How many decimals the lengths in some space need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precision(u32);

impl Precision {
    /// For millimetres on paper: steps of 2,540 dpi.
    pub const PAPER: Self = Self(2);
    /// For shares of a whole, such as colours.
    pub const SHARE: Self = Self(3);
    pub const WHOLE: Self = Self(0);

    /// For a drawing in these bounds, which may be printed as large as a card.
    pub fn within(bounds: Rect) -> Self {
        Self::WHOLE.scaled(5_000.0 / bounds.width.min(bounds.height))
    }

    /// For a space whose lengths come out this many times as long.
    pub fn scaled(self, times: f32) -> Self {
        // One decimal more for each power of ten. `log10` could differ between systems.
        let (mut decimals, mut times) = (self.0, times / 1.5);
        while times > 1.0 && decimals < MOST_DECIMALS {
            (decimals, times) = (decimals + 1, times / 10.0);
        }
        while times <= 0.1 && decimals > 0 {
            (decimals, times) = (decimals - 1, times * 10.0);
        }
        Self(decimals)
    }

    pub fn finer(self, decimals: u32) -> Self {
        Self((self.0 + decimals).min(MOST_DECIMALS))
    }

    /// Appends the number and a space. Readers take no exponents, and no infinity.
    pub fn write(self, number: f32, out: &mut Vec<u8>) {
        let unit = 10_u64.pow(self.0);
        let scaled = f64::from(number.clamp(-2e9, 2e9)) * unit as f64;
        let digits = (scaled.abs() + 0.5) as u64;
        let (whole, fraction) = (digits / unit, digits % unit);
        let mut buffer = itoa::Buffer::new();
        if scaled < 0.0 && digits > 0 {
            out.push(b'-');
        }
        if whole > 0 || fraction == 0 {
            out.extend_from_slice(buffer.format(whole).as_bytes());
        }
        if fraction > 0 {
            // Adding the unit keeps the leading zeros, behind a 1 that is then left off.
            let decimals = &buffer.format(unit + fraction)[1..];
            out.push(b'.');
            out.extend_from_slice(decimals.trim_end_matches('0').as_bytes());
        }
        out.push(b' ');
    }

    pub fn write_all(self, numbers: &[f32], out: &mut Vec<u8>) {
        numbers.iter().for_each(|&number| self.write(number, out));
    }

    /// Appends the six numbers of a transform into this space.
    pub fn write_transform(self, t: Transform, out: &mut Vec<u8>) {
        let least = length(t.sx, t.ky).min(length(t.kx, t.sy));
        Self(4)
            .scaled(1.0 / least.min(10.0))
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
        assert_eq!(Precision::PAPER.scaled(1.0), Precision(2));
        assert_eq!(Precision::PAPER.scaled(60.0), Precision(4));
        assert_eq!(
            Precision::within(Rect::new(0.0, 0.0, 512.0, 512.0)),
            Precision(1)
        );
    }
}
