//! The fonts of an SVG file's text: the built-in ones, whatever the system has.

use std::sync::{Arc, Mutex, MutexGuard};

use resvg::usvg::{self, FontData, FontFamily, FontKey, FontResolver, FontStyle};

use crate::font::{BOLD_WEIGHT, Fonts, Typeface, Variant};
use crate::lock::locked;
use crate::scene::Font;

#[derive(Default)]
pub struct BuiltinFonts {
    fonts: Fonts,
    /// A key is a place in this list.
    used: Mutex<Vec<Arc<Font>>>,
}

impl BuiltinFonts {
    /// Whether a letter is meant to show, and no font has it.
    pub fn lacks(&self, letter: char) -> bool {
        let is_unseen = letter.is_whitespace()
            || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}');
        let mut faces = self
            .fonts
            .candidates(Default::default(), Variant::default(), false);
        !is_unseen && !faces.any(|face| face.has(letter))
    }

    fn used(&self) -> MutexGuard<'_, Vec<Arc<Font>>> {
        locked(&self.used)
    }

    fn select(&self, wanted: &usvg::Font, serves: impl Fn(&Typeface) -> bool) -> Option<FontKey> {
        let family = wanted.families().iter().find_map(|family| match family {
            FontFamily::Named(name) => self.fonts.family(name),
            FontFamily::Serif => self.fonts.family("serif"),
            _ => self.fonts.family("sans"),
        });
        let variant = Variant {
            bold: wanted.weight() >= BOLD_WEIGHT,
            italic: wanted.style() != FontStyle::Normal,
        };
        let mut faces = self
            .fonts
            .candidates(family.unwrap_or_default(), variant, false);
        let font = &faces.find(|face| serves(face))?.font;
        let mut used = self.used();
        let place = used
            .iter()
            .position(|known| known.id == font.id)
            .unwrap_or_else(|| {
                used.push(font.clone());
                used.len() - 1
            });
        Some(FontKey(place as u64))
    }
}

impl FontResolver for BuiltinFonts {
    fn select_font(&self, wanted: &usvg::Font) -> Option<FontKey> {
        self.select(wanted, |_| true)
    }

    fn select_fallback(&self, letter: char, wanted: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        self.select(wanted, |face| face.has(letter))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let font = self.used().get(key.0 as usize)?.clone();
        Some(FontData {
            index: font.index,
            data: font,
        })
    }
}
