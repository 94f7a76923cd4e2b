//! A font, as the display list refers to it.

use std::borrow::Cow;
use std::sync::Arc;

use harfrust::GlyphId;

/// One face of a font file.
pub struct Font {
    /// The same on every run for the same face, and different for every other.
    pub id: u128,
    /// The PostScript name.
    pub name: String,
    /// The whole TTF, OTF or TTC file.
    pub data: Arc<Cow<'static, [u8]>>,
    /// Which face of a TTC file this is.
    pub index: u32,
    pub tables: harfrust::Font,
}

impl Font {
    pub fn glyph(&self, letter: char) -> Option<GlyphId> {
        let glyph = self.tables.charmap().map_unicode(letter)?;
        (1..self.tables.num_glyphs())
            .contains(&glyph.to_u32())
            .then_some(glyph)
    }

    /// How far a glyph moves the pen, in thousandths of an em.
    pub fn advance(&self, glyph: GlyphId) -> i16 {
        self.thousandths(self.tables.glyph_metrics().h_advance(glyph))
    }

    /// A length in the font's own units as thousandths of an em.
    pub fn thousandths(&self, units: f32) -> i16 {
        (units * 1000.0 / f32::from(self.tables.units_per_em())).round() as i16
    }
}

impl AsRef<[u8]> for Font {
    fn as_ref(&self) -> &[u8] {
        &self.data
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}
