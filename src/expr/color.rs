//! Colours.

use std::fmt;

/// An sRGB colour. An `alpha` of 255 is opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    pub alpha: u8,
}

impl Color {
    pub const BLACK: Self = Self::grey(0);
    pub const WHITE: Self = Self::grey(255);

    pub const fn grey(level: u8) -> Self {
        Self {
            red: level,
            green: level,
            blue: level,
            alpha: 255,
        }
    }

    /// Reads `#c0392b`, `#fff`, either with an alpha, or a CSS name such as `dark green`.
    pub fn parse(typed: &str) -> Option<Self> {
        let compact = match typed.eq_ignore_ascii_case("none") {
            true => "transparent".to_owned(),
            false => typed.replace([' ', '-'], ""),
        };
        let plain = compact
            .bytes()
            .all(|byte| byte == b'#' || byte.is_ascii_alphanumeric());
        let svgtypes::Color {
            red,
            green,
            blue,
            alpha,
        } = compact.parse().ok().filter(|_| plain)?;
        Some(Self {
            red,
            green,
            blue,
            alpha,
        })
    }

    /// The colour that lies `share` (0 to 1) of the way from this one to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let blend =
            |a: u8, b: u8| (f32::from(a) * (1.0 - share) + f32::from(b) * share).round() as u8;
        Self {
            red: blend(self.red, other.red),
            green: blend(self.green, other.green),
            blue: blend(self.blue, other.blue),
            alpha: blend(self.alpha, other.alpha),
        }
    }

    /// This colour with `opacity` (0 to 1) of its alpha.
    pub fn faded(self, opacity: f32) -> Self {
        Self {
            alpha: (f32::from(self.alpha) * opacity.clamp(0.0, 1.0)).round() as u8,
            ..self
        }
    }

    /// How light the colour looks, from 0 for black to 1 for white.
    pub fn lightness(self) -> f32 {
        (0.299 * f32::from(self.red) + 0.587 * f32::from(self.green) + 0.114 * f32::from(self.blue))
            / 255.0
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.red, self.green, self.blue)?;
        if self.alpha < 255 {
            write!(f, "{:02x}", self.alpha)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_and_names_are_read_in_any_case() {
        let read = |typed| Color::parse(typed).map(|color| color.to_string());
        assert_eq!(read("#C0392B").as_deref(), Some("#c0392b"));
        assert_eq!(read("Dark Green").as_deref(), Some("#006400"));
        assert_eq!(read("#0008").as_deref(), Some("#00000088"));
        assert_eq!(read("#12345"), None);
        assert_eq!(read("hearts"), None);
    }
}
