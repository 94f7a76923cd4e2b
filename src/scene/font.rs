//! A font, as the display list refers to it.

use std::borrow::Cow;
use std::sync::Arc;

use harfrust::GlyphId;
use skrifa::instance::LocationRef;
use skrifa::{FontRef, Tag};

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
    /// For a variable font, these also hold its weight and other settings.
    pub tables: harfrust::Font,
}

impl Font {
    /// Whether its outlines are worked out from a variable font, so that a PDF cannot hold the file's own.
    pub fn is_instance(&self) -> bool {
        let has_cff2 = |face: FontRef<'_>| face.table_data(Tag::new(b"CFF2")).is_some();
        !self.tables.normalized_coords().is_empty()
            || FontRef::from_index(&self.data, self.index).is_ok_and(has_cff2)
    }

    /// Where in a variable font's range this face lies.
    pub fn location(&self) -> LocationRef<'_> {
        LocationRef::new(self.tables.normalized_coords())
    }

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
