//! From typed text to cells and the places where a line may end.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::draw::{EMOJI_ADVANCE, icon_advance};
use super::markup::{self, Content, ICON, Span, StyledText};
use super::word::{Shaper, Word, WordStyle, joins_previous, printed_length};
use super::{Cell, Format, IconSet, Ink, Segment, Shaped, Style, width_of};
use crate::font::{FamilyId, Fonts, Typeface, Variant};
use crate::scene::Glyph;

/// The most bytes of one text that are shaped. A card as large as a sheet of A3 holds fewer.
const TEXT_BYTES: usize = 200_000;
/// The most bytes that are shaped in one piece.
const WORD_BYTES: usize = 256;
/// The cache of words is emptied when it holds more glyphs than this.
const CACHED_GLYPHS: usize = 40_000;
/// The blank glyph that stands behind an emoji, so that the emoji can be searched and copied.
const EM_SPACE: char = '\u{2003}';
/// No letter before this one runs from right to left.
const FIRST_RTL: char = '\u{590}';

/// Shapes text for one thread, and caches the words that it has shaped.
pub struct Typesetter<'a> {
    fonts: &'a Fonts,
    icons: &'a dyn IconSet,
    shaper: Shaper<'a>,
    words: FxHashMap<WordStyle, FxHashMap<Box<str>, Word<'a>>>,
    cached_glyphs: usize,
    cap_heights: FxHashMap<FamilyId, f32>,
}

impl<'a> Typesetter<'a> {
    pub fn new(fonts: &'a Fonts, icons: &'a dyn IconSet) -> Self {
        let (words, cap_heights) = Default::default();
        Self {
            fonts,
            icons,
            shaper: Shaper::new(fonts),
            words,
            cached_glyphs: 0,
            cap_heights,
        }
    }

    /// Reads the markup of `text` and shapes it. The result serves every size and width.
    pub fn shape(&mut self, text: &str, style: Style) -> Shaped {
        let kept = &text[..text.floor_char_boundary(TEXT_BYTES)];
        let is_composed = kept.is_ascii() || is_nfc(kept);
        let composed = if is_composed {
            Cow::Borrowed(kept)
        } else {
            kept.nfc().collect()
        };
        let variant = Variant {
            bold: style.bold,
            italic: style.italic,
        };
        let styled = markup::read(&composed, style, self.icons, self.fonts);
        let tracking = (style.tracking.clamp(-1.0, 10.0) * 1000.0).round() as i16;
        let mut shaped = Shaped {
            text: String::with_capacity(styled.text.len()),
            cells: Vec::with_capacity(styled.text.len()),
            segments: Vec::with_capacity(styled.text.len() / 4 + 1),
            cap_height: self.cap_height(style.family),
            tracking,
            is_truncated: kept.len() < text.len(),
            ..Shaped::default()
        };
        let setting = WordStyle {
            family: style.family,
            variant,
            rtl: false,
            tracking,
        };
        let mut start = 0;
        for paragraph in styled.text.split_terminator('\n') {
            self.paragraph(
                &styled,
                start..start + paragraph.len(),
                setting,
                &mut shaped,
            );
            start += paragraph.len() + 1;
        }
        let mut seen = FxHashSet::default();
        shaped.missing.retain(|&letter| seen.insert(letter));
        shaped
    }

    fn cap_height(&mut self, family: FamilyId) -> f32 {
        *self.cap_heights.entry(family).or_insert_with(|| {
            let face = self
                .fonts
                .candidates(family, Variant::default(), false)
                .next();
            face.map_or(0.0, Typeface::cap_height)
        })
    }

    fn paragraph(
        &mut self,
        styled: &StyledText,
        range: Range<usize>,
        setting: WordStyle,
        out: &mut Shaped,
    ) {
        let text = &styled.text[range.clone()];
        let may_turn = !text.is_ascii() && text.chars().any(|letter| letter >= FIRST_RTL);
        let bidi =
            may_turn.then(|| ParagraphBidiInfo::new(text, is_mostly_rtl(text).then(Level::rtl)));
        let rtl = bidi
            .as_ref()
            .is_some_and(|bidi| bidi.paragraph_level.is_rtl());
        let levels = bidi.map(|bidi| bidi.levels).unwrap_or_default();
        let mut span = styled.spans.partition_point(|span| span.end <= range.start);
        let mut at = 0;
        for end in line_ends(text) {
            let first_cell = out.cells.len();
            while at < end {
                let Some(Span {
                    end: span_end,
                    content,
                    format,
                }) = styled.spans.get(span)
                else {
                    break;
                };
                let mut stop = end.min(span_end - range.start);
                let level = levels.get(at).map_or(0, |level| level.number());
                match content {
                    Content::Letters => {
                        stop = at + piece_length(&text[at..stop]);
                        let mut ahead = levels.get(at..stop).unwrap_or_default().iter();
                        stop = ahead
                            .position(|l| l.number() != level)
                            .map_or(stop, |n| at + n);
                        stop = text.ceil_char_boundary(stop);
                        let setting = WordStyle {
                            variant: format.variant,
                            rtl: level % 2 == 1,
                            ..setting
                        };
                        let (first, start) = (out.cells.len(), range.start + at);
                        self.word(&text[at..stop], setting, *format, level, out);
                        let from = styled.hyphens.partition_point(|&place| place < start);
                        let places = styled.hyphens[from..].iter().map(|place| place - start);
                        out.allow_hyphens(
                            first,
                            &text[at..stop],
                            places.take_while(|&place| place < stop - at),
                        );
                    }
                    icon => out.push_icon(icon, self.fonts, *format, level),
                }
                at = stop;
                span += usize::from(range.start + at >= *span_end);
            }
            out.end_segment(first_cell, end == text.len(), rtl);
        }
    }

    fn word(
        &mut self,
        text: &str,
        setting: WordStyle,
        format: Format,
        level: u8,
        out: &mut Shaped,
    ) {
        if self.cached_glyphs > CACHED_GLYPHS {
            self.words.clear();
            self.cached_glyphs = 0;
        }
        let words = self.words.entry(setting).or_default();
        if let Some(word) = words.get(text) {
            return out.push_word(word, format, level);
        }
        let word = self.shaper.shape(text, setting);
        out.push_word(&word, format, level);
        self.cached_glyphs += word.glyphs.len() + 1;
        words.insert(text.into(), word);
    }
}

/// A paragraph's direction goes by most of its letters, not by its first: a layout may put a few
/// English words before a card's own text.
fn is_mostly_rtl(text: &str) -> bool {
    let lean = |letter: char| match bidi_class(letter) {
        BidiClass::R | BidiClass::AL => 1,
        BidiClass::L => -1,
        _ => 0,
    };
    text.chars().map(lean).sum::<i32>() > 0
}

/// Where a line of this paragraph may end, its own end included. A row of icons may wrap.
fn line_ends(text: &str) -> Vec<usize> {
    let mut ends = Vec::with_capacity(text.len() / 4 + 1);
    ends.extend(unicode_linebreak::linebreaks(text).map(|(end, _)| end));
    if !text.is_ascii() {
        let after_icons = text.match_indices(ICON).map(|(at, icon)| at + icon.len());
        ends.extend(after_icons.filter(|&end| text[end..].starts_with(ICON)));
        ends.sort_unstable();
    }
    if ends.is_empty() {
        ends.push(0);
    }
    ends
}

/// How much of `text` is shaped in one piece. An accent stays with its letter if it can.
fn piece_length(text: &str) -> usize {
    if text.len() <= WORD_BYTES {
        return text.len();
    }
    let most = text.floor_char_boundary(WORD_BYTES);
    let mut starts = text[..most].char_indices().rev();
    starts
        .find(|&(at, letter)| at > 0 && !joins_previous(letter))
        .map_or(most, |(at, _)| at)
}

impl Shaped {
    fn push_word(&mut self, word: &Word<'_>, format: Format, level: u8) {
        let mut at = self.text.len();
        let unstyled = Format {
            variant: Variant::default(),
            ..format
        };
        for &(glyph, face) in &word.glyphs {
            let lacking = format.variant.beyond(face.variant);
            let is_same = |(ink, known): &(Ink, Format)| {
                *known == unstyled
                    && matches!(ink, Ink::Font(font, synthesized) if Arc::ptr_eq(font, &face.font) && *synthesized == lacking)
            };
            if !self.inks.last().is_some_and(is_same) {
                self.inks
                    .push((Ink::Font(face.font.clone(), lacking), unstyled));
            }
            self.push_cell(glyph, at, format, level);
            at += usize::from(glyph.text_len);
        }
        self.text.push_str(&word.text);
        self.missing.extend(&word.missing);
    }

    /// Adds a cell in the last ink.
    fn push_cell(&mut self, glyph: Glyph, at: usize, format: Format, level: u8) {
        self.cells.push(Cell {
            glyph,
            width: format.position.width(glyph.advance),
            at: at as u32,
            ink: self.inks.len() as u32 - 1,
            level,
        });
    }

    fn push_icon(&mut self, content: &Content, fonts: &Fonts, format: Format, level: u8) {
        let mut bytes = [0; 4];
        let (ink, id, advance, text) = match content {
            Content::Letters => return,
            Content::Icon(symbol, size) => {
                let text = &*ICON.encode_utf8(&mut bytes);
                (
                    Ink::Icon(symbol.clone(), *size),
                    0,
                    icon_advance(symbol, *size),
                    text,
                )
            }
            Content::Emoji(symbol, text) => {
                let mut faces = fonts.candidates(FamilyId::default(), Variant::default(), false);
                let blank = faces.find_map(|face| Some((face.font.glyph(EM_SPACE)?, face)));
                let Some((id, face)) = blank else { return };
                let ink = Ink::Emoji(symbol.clone(), face.font.clone());
                (ink, id.to_u32() as u16, EMOJI_ADVANCE, text.as_str())
            }
        };
        let glyph = Glyph {
            id,
            advance: advance.saturating_add(self.tracking),
            dx: 0,
            dy: 0,
            text_start: 0,
            text_len: text.len() as u16,
        };
        self.inks.push((ink, format));
        self.push_cell(glyph, self.text.len(), format, level);
        self.text.push_str(text);
    }

    /// Lets the word that was shaped from `typed` into the cells from `first` on be hyphenated
    /// before these of its bytes.
    fn allow_hyphens(&mut self, first: usize, typed: &str, places: impl Iterator<Item = usize>) {
        let cells = &self.cells[first..];
        for place in places {
            let printed = printed_length(&typed[..place]) as u32;
            let is_there = |cell: &Cell| cell.at == cells[0].at + printed && cell.starts_cluster();
            self.hyphens
                .extend(cells.iter().position(is_there).map(|cell| first + cell));
        }
    }

    fn end_segment(&mut self, start: usize, ends_paragraph: bool, rtl: bool) {
        let cells = &self.cells[start..];
        let is_space = |cell: &&Cell| {
            let text = self.text.get(cell.at as usize..).unwrap_or_default();
            cell.starts_cluster() && text.starts_with(char::is_whitespace)
        };
        let (word, spaces) =
            cells.split_at(cells.len() - cells.iter().rev().take_while(is_space).count());
        let word_width = width_of(word);
        self.segments.push(Segment {
            word_end: start + word.len(),
            end: self.cells.len(),
            word_width,
            width: word_width + width_of(spaces),
            ends_paragraph,
            rtl,
        });
    }
}
