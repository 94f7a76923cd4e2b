//! One word as glyphs: a font for each of its letters, then shaping.

use std::collections::hash_map::Entry;

use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
};
use rustc_hash::FxHashMap;
use unicode_normalization::char::is_combining_mark;

use crate::font::{FamilyId, Fonts, Typeface, Variant};
use crate::scene::Glyph;

/// Printed in place of a letter that no font has.
const BOX: char = '□';
/// Optional ligatures are turned off, so that a search finds every letter.
const OPTIONAL_LIGATURES: [&[u8; 4]; 3] = [b"liga", b"clig", b"dlig"];

/// Everything besides its letters that decides a word's glyphs.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct WordStyle {
    pub family: FamilyId,
    pub variant: Variant,
    pub rtl: bool,
    /// In thousandths of an em.
    pub tracking: i16,
}

/// Glyphs in reading order.
#[derive(Default)]
pub struct Word<'a> {
    /// The word without its invisible characters.
    pub text: String,
    pub glyphs: Vec<(Glyph, &'a Typeface)>,
    pub missing: Vec<char>,
}

/// A stretch of a word in one face and script.
struct Part<'a> {
    start: usize,
    face: &'a Typeface,
    script: Option<Script>,
}

/// Shapes words, and caches the shaping plan of each font.
pub struct Shaper<'a> {
    fonts: &'a Fonts,
    buffer: Buffer,
    plans: FxHashMap<(u128, Option<Script>, bool), ShapePlan>,
}

impl<'a> Shaper<'a> {
    pub fn new(fonts: &'a Fonts) -> Self {
        Self {
            fonts,
            buffer: Buffer::new(),
            plans: FxHashMap::default(),
        }
    }

    /// Shapes at most a few hundred bytes.
    pub fn shape(&mut self, typed: &str, setting: WordStyle) -> Word<'a> {
        let text = typed.replace('\u{a0}', " ").replace(char::is_control, "");
        let parts = self.parts(&text, setting);
        let mut word = Word::default();
        for (place, part) in parts.iter().enumerate() {
            let end = parts.get(place + 1).map_or(text.len(), |next| next.start);
            self.shape_part(&text[part.start..end], part, setting, &mut word);
        }
        word
    }

    fn parts(&self, text: &str, setting: WordStyle) -> Vec<Part<'a>> {
        let mut parts: Vec<Part<'a>> = Vec::new();
        for (start, cluster) in clusters(text) {
            let script = cluster.chars().next().and_then(script_of);
            // A space stays in the font of its word, so that runs are long.
            let last = parts.last().map(|last| last.face);
            let kept = last.filter(|face| cluster.trim().is_empty() && face.has(' '));
            let Some(face) = kept.or_else(|| self.face_for(cluster, script, setting)) else {
                continue;
            };
            match parts.last_mut() {
                Some(last)
                    if std::ptr::eq(last.face, face)
                        && script.zip(last.script).is_none_or(|(a, b)| a == b) =>
                {
                    last.script = last.script.or(script);
                }
                _ => parts.push(Part {
                    start,
                    face,
                    script,
                }),
            }
        }
        parts
    }

    /// The first face that has the whole cluster, or else its first letter, or else any face.
    fn face_for(
        &self,
        cluster: &str,
        script: Option<Script>,
        setting: WordStyle,
    ) -> Option<&'a Typeface> {
        let foreign = script.is_some_and(|script| !is_european(script));
        let faces = || {
            self.fonts
                .candidates(setting.family, setting.variant, foreign)
        };
        faces()
            .find(|face| cluster.chars().all(|letter| prints(face, letter)))
            .or_else(|| faces().find(|face| cluster.starts_with(|letter| prints(face, letter))))
            .or_else(|| faces().next())
    }

    fn shape_part(&mut self, text: &str, part: &Part<'a>, setting: WordStyle, word: &mut Word<'a>) {
        let face = part.face;
        word.missing
            .extend(text.chars().filter(|&letter| !prints(face, letter)));
        let shaped = self.run(text, part, setting.rtl);
        // Tracking would pull the joined letters of Arabic apart.
        let tracking = if part.script == Some(Script::ARABIC) {
            0
        } else {
            setting.tracking
        };
        for (place, &(start, mut glyph)) in shaped.iter().enumerate() {
            let is_first = place == 0 || shaped[place - 1].0 != start;
            let is_last = shaped.get(place + 1).is_none_or(|next| next.0 != start);
            if is_first {
                let end = shaped[place..]
                    .iter()
                    .map(|later| later.0)
                    .find(|&end| end != start);
                let letters = text
                    .get(start..end.unwrap_or(text.len()))
                    .unwrap_or_default();
                let before = word.text.len();
                word.text
                    .extend(letters.chars().filter(|&letter| !is_invisible(letter)));
                glyph.text_len = (word.text.len() - before) as u16;
            }
            let (mut glyph, face) = match glyph.id {
                0 => self
                    .placeholder(glyph, setting.variant)
                    .unwrap_or((glyph, face)),
                _ => (glyph, face),
            };
            if if setting.rtl { is_first } else { is_last } {
                glyph.advance = glyph.advance.saturating_add(tracking);
            }
            word.glyphs.push((glyph, face));
        }
    }

    /// The glyphs of one part in reading order, each with the place of its cluster in the text.
    fn run(&mut self, text: &str, part: &Part<'a>, rtl: bool) -> Vec<(usize, Glyph)> {
        let Part { face, script, .. } = *part;
        let direction = if rtl {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let plan = match self.plans.entry((face.font.id, script, rtl)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let off = OPTIONAL_LIGATURES.map(|tag| Feature::new(Tag::new(tag), 0, ..));
                let features = if script.is_none_or(is_european) {
                    &off[..]
                } else {
                    &[]
                };
                new.insert(ShapePlan::new(
                    &face.font.tables,
                    direction,
                    script,
                    None,
                    features,
                ))
            }
        };
        let buffer = &mut self.buffer;
        buffer.clear();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.set_script(script);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        let options = ShapeOptions::new().plan(Some(plan));
        if harfrust::shape(&ShaperFont::new(&face.font.tables), buffer, options).is_err() {
            return Vec::new();
        }
        if rtl {
            buffer.reverse();
        }
        let length = |units: i32| face.font.thousandths(units as f32);
        let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        let glyphs = shaped.map(|(info, place)| {
            let id = if info.glyph_id < face.font.tables.num_glyphs() {
                info.glyph_id as u16
            } else {
                0
            };
            let (advance, dx, dy) = (
                length(place.x_advance),
                length(place.x_offset),
                length(place.y_offset),
            );
            (
                info.cluster as usize,
                Glyph {
                    id,
                    advance,
                    dx,
                    dy,
                    text_start: 0,
                    text_len: 0,
                },
            )
        });
        // A font can ask for any number of glyphs; no script needs more than these.
        glyphs.take(8 * text.len()).collect()
    }

    /// A box in place of a glyph that its font lacks.
    fn placeholder(&self, lacking: Glyph, variant: Variant) -> Option<(Glyph, &'a Typeface)> {
        let mut faces = self.fonts.candidates(FamilyId::default(), variant, false);
        let (id, face) = faces.find_map(|face| Some((face.font.glyph(BOX)?, face)))?;
        let advance = face.font.advance(id);
        Some((
            Glyph {
                id: id.to_u32() as u16,
                advance,
                dx: 0,
                dy: 0,
                ..lacking
            },
            face,
        ))
    }
}

/// Each letter with the accents and invisible characters after it, and where it starts.
fn clusters(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts = text
        .char_indices()
        .filter(|&(at, letter)| at == 0 || !joins_previous(letter));
    let ends = starts.clone().skip(1).map(|(at, _)| at).chain([text.len()]);
    starts
        .zip(ends)
        .map(|((start, _), end)| (start, &text[start..end]))
}

/// The bytes that typed text takes in [`Word::text`].
pub fn printed_length(typed: &str) -> usize {
    let shown = typed
        .chars()
        .filter(|&letter| !letter.is_control() && !is_invisible(letter));
    shown
        .map(|letter| {
            if letter == '\u{a0}' {
                1
            } else {
                letter.len_utf8()
            }
        })
        .sum()
}

/// Whether this character belongs to the letter before it.
pub fn joins_previous(letter: char) -> bool {
    !letter.is_ascii() && (is_combining_mark(letter) || is_invisible(letter))
}

/// Whether this face can print the character. The shaper makes any space from the ordinary one.
fn prints(face: &Typeface, letter: char) -> bool {
    face.has(letter) || is_invisible(letter) || (letter.is_whitespace() && face.has(' '))
}

/// Unicode's default ignorable characters, which steer text and show nothing.
fn is_invisible(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0x34f | 0x61c | 0x17b4..=0x17b5 | 0x180b..=0x180e | 0x200b..=0x200f | 0x202a..=0x202e
            | 0x2060..=0x206f | 0xfe00..=0xfe0f | 0xfeff | 0xfff0..=0xfff8 | 0x1d173..=0x1d17a
            | 0xe0000..=0xe0fff
    )
}

/// `None` for digits, signs and whatever else all scripts share.
fn script_of(letter: char) -> Option<Script> {
    let script = harfrust::unicode::script(letter.into());
    (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
}

fn is_european(script: Script) -> bool {
    [Script::LATIN, Script::GREEK, Script::CYRILLIC].contains(&script)
}
