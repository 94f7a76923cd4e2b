//! One face, read and ready for shaping.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use skrifa::attribute::Style;
use skrifa::raw::{FileRef, TableProvider};
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::variable::Instances;
use super::{BOLD_WEIGHT, Variant, woff};
use crate::scene::Font;

/// The start of a font file lists the checksum of every table, so it tells whole files apart.
const DIRECTORY_BYTES: usize = 512;
/// The height of capitals, in ems, in a font that has none.
const USUAL_CAP_HEIGHT: f32 = 0.714;
const DAMAGED: &str = "it is damaged or cut short";

/// A [`Font`] as a member of its family.
pub struct Typeface {
    pub font: Arc<Font>,
    /// The style that the file declares, or the one under which the user added it.
    pub variant: Variant,
    instances: Option<Instances>,
}

impl Typeface {
    /// Reads a built-in file. Print records depend on its id.
    pub(super) fn builtin(data: &'static [u8]) -> Option<Self> {
        let id = xxh3_128_with_seed(data.get(..DIRECTORY_BYTES)?, 0);
        Self::new(id, Cow::Borrowed(data), 0)
    }

    /// Reads a user's file, or says in plain words why it cannot be printed with.
    pub(super) fn check(data: Cow<'static, [u8]>, index: u32) -> Result<Self, String> {
        let data = match woff::is_woff(&data) {
            true => woff::unpack(&data).ok_or(DAMAGED)?.into(),
            false => data,
        };
        let faces = match data.get(..4) {
            Some(b"PK\x03\x04") => return Err("it is a ZIP file; unpack the font first".into()),
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => match FileRef::new(&data) {
                Ok(FileRef::Font(_)) => 1,
                Ok(FileRef::Collection(collection)) if !collection.is_empty() => collection.len(),
                _ => return Err(DAMAGED.into()),
            },
            _ => return Err("it is not a TTF, OTF, TTC, WOFF or WOFF2 font".into()),
        };
        if index >= faces {
            return Err(format!(
                "it has no font at index {index}; its last index is {}",
                faces - 1
            ));
        }
        let face = FontRef::from_index(&data, index).map_err(|_| DAMAGED)?;
        printable(&face, data.len())?;
        let id = xxh3_128_with_seed(&data, index.into());
        let mut face = Self::new(id, data, index).ok_or(DAMAGED)?;
        if !face.font.is_instance() {
            let glyphs = subsetter::GlyphRemapper::new();
            subsetter::subset(&face.font.data, index, &glyphs).map_err(|_| DAMAGED)?;
        }
        face.instances = Instances::of(&face.font);
        Ok(face)
    }

    /// A face that has no other weights.
    pub(super) fn fixed(font: Arc<Font>, variant: Variant) -> Self {
        Self {
            font,
            variant,
            instances: None,
        }
    }

    /// The weights of a variable font.
    pub(super) fn weights(&self) -> Option<RangeInclusive<u16>> {
        self.instances.as_ref()?.weights.clone()
    }

    /// A variable font at this weight and slant. Any other is what it is.
    pub(super) fn at(&self, weight: u16, italic: bool) -> &Self {
        let instances = self.instances.as_ref();
        instances.map_or(self, |instances| instances.get(self, weight, italic))
    }

    fn new(id: u128, data: Cow<'static, [u8]>, index: u32) -> Option<Self> {
        let face = FontRef::from_index(&data, index).ok()?;
        let (name, attributes) = (postscript_name(&face), face.attributes());
        let variant = Variant {
            bold: attributes.weight.value() >= f32::from(BOLD_WEIGHT),
            italic: attributes.style != Style::Normal,
        };
        let data = Arc::new(data);
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = data.clone();
        let font = Arc::new(Font {
            id,
            name,
            data,
            index,
            tables: harfrust::Font::new(shared, index)?,
        });
        Some(Self::fixed(font, variant))
    }

    pub fn has(&self, letter: char) -> bool {
        self.font.glyph(letter).is_some()
    }

    /// How tall capitals are, in ems.
    pub fn cap_height(&self) -> f32 {
        let font = &self.font;
        let extents = font
            .glyph('H')
            .and_then(|glyph| font.tables.glyph_metrics().extents(glyph));
        let height = extents.map(|extents| f32::from(font.thousandths(extents.y_bearing)) / 1000.0);
        height
            .filter(|height| (0.3..1.2).contains(height))
            .unwrap_or(USUAL_CAP_HEIGHT)
    }
}

impl std::fmt::Debug for Typeface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.font.fmt(f)
    }
}

/// Checks that the face is whole, and has outlines of a kind that a PDF can hold.
fn printable(face: &FontRef<'_>, file_bytes: usize) -> Result<(), &'static str> {
    let mut tables = face.table_directory().table_records().iter();
    let whole = tables.all(|t| u64::from(t.offset()) + u64::from(t.length()) <= file_bytes as u64);
    let sane = face
        .head()
        .is_ok_and(|head| (16..=16384).contains(&head.units_per_em()));
    let has = |tag: &[u8; 4]| face.table_data(Tag::new(tag)).is_some();
    if !whole || !sane || face.hmtx().is_err() || !face.charmap().has_map() {
        Err(DAMAGED)
    } else if has(b"CBDT") || has(b"sbix") || !(has(b"glyf") || has(b"CFF ") || has(b"CFF2")) {
        Err("its letters are pictures, not outlines; add each emoji as an `icon` instead")
    } else {
        Ok(())
    }
}

/// The name, with only what any PDF reader takes.
fn postscript_name(face: &FontRef<'_>) -> String {
    let typed = face
        .localized_strings(StringId::POSTSCRIPT_NAME)
        .english_or_first();
    let letters = typed.iter().flat_map(|name| name.chars());
    let name: String = letters
        .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
        .take(63)
        .collect();
    if name.is_empty() {
        "Unnamed".to_owned()
    } else {
        name
    }
}
