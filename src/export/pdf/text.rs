//! Glyphs in a content stream, and a record of the text that each one stands for.
//!
//! A glyph's code is its number in the whole font, so a form never waits for a subset.

use std::collections::hash_map::Entry;
use std::io::Write;

use rustc_hash::FxHashMap;
use unicode_bidi::{BidiClass, bidi_class};

use crate::export::numbers::Precision;
use crate::scene::Font;
use crate::scene::{Glyph, GlyphRun};

/// The glyphs used so far, by font.
#[derive(Clone, Default)]
pub struct UsedGlyphs(FxHashMap<u128, Used>);

/// The glyphs used of one font.
pub type Used = FxHashMap<u16, UsedGlyph>;

#[derive(Clone)]
pub struct UsedGlyph {
    /// In thousandths of an em.
    pub width: i16,
    /// What a reader copies for it. Empty if it only occurs inside an `ActualText` span.
    pub text: String,
}

impl UsedGlyph {
    fn new(font: &Font, id: u16) -> Self {
        Self {
            width: font.advance(id.into()),
            text: String::new(),
        }
    }

    /// Of several texts, the shortest and then the lowest wins, so their order does not matter.
    fn stands_for(&mut self, text: &str) {
        if !text.is_empty()
            && (self.text.is_empty() || (text.len(), text) < (self.text.len(), &self.text))
        {
            text.clone_into(&mut self.text);
        }
    }
}

impl UsedGlyphs {
    pub fn of(&self, font: &Font) -> Option<&Used> {
        self.0.get(&font.id)
    }

    /// Records that a glyph stands for this text, and returns its width.
    pub fn add(&mut self, font: &Font, id: u16, text: &str) -> i16 {
        let glyph = self.0.entry(font.id).or_default().entry(id);
        let glyph = glyph.or_insert_with(|| UsedGlyph::new(font, id));
        glyph.stands_for(text);
        glyph.width
    }

    pub fn merge(&mut self, other: Self) {
        for (font, glyphs) in other.0 {
            let used = self.0.entry(font).or_default();
            for (id, letter) in glyphs {
                match used.entry(id) {
                    Entry::Occupied(known) => known.into_mut().stands_for(&letter.text),
                    Entry::Vacant(new) => drop(new.insert(letter)),
                }
            }
        }
    }

    /// Writes the operators that show a run from the present text position.
    pub fn show(&mut self, run: &GlyphRun, precision: Precision, out: &mut Vec<u8>) {
        let used = self.0.entry(run.font.id).or_default();
        let rtl = !run.text.is_ascii() && run.text.chars().any(is_rtl);
        let mut line = Line {
            out,
            open: false,
            lag: 0,
            rise: 0,
            size: run.size,
            precision,
        };
        for cluster in run
            .glyphs
            .chunk_by(|left, right| (if rtl { left } else { right }).text_len == 0)
        {
            let lead = cluster[if rtl { cluster.len() - 1 } else { 0 }];
            let start = usize::from(lead.text_start);
            let text = run
                .text
                .get(start..start + usize::from(lead.text_len))
                .unwrap_or_default();
            match (cluster, used.get(&lead.id)) {
                ([glyph], Some(letter)) if letter.text == text => line.glyph(*glyph, letter.width),
                _ => line.cluster(cluster, text, &run.font, used),
            }
        }
        line.raise(0);
        line.close();
    }
}

/// A `TJ` operator that is being written.
struct Line<'a> {
    out: &'a mut Vec<u8>,
    open: bool,
    /// How far the reader's pen is behind the run's, in thousandths of an em.
    lag: i32,
    rise: i16,
    size: f32,
    precision: Precision,
}

impl Line<'_> {
    /// Shows the glyphs that make up `text` together, and records what they mean.
    fn cluster(&mut self, glyphs: &[Glyph], text: &str, font: &Font, used: &mut Used) {
        let first = text.chars().next();
        let usual = first.and_then(|first| font.glyph(first));
        let is_usual = |glyph: &Glyph| usual == Some(glyph.id.into());
        // Readers take glyphs from left to right, and then turn right-to-left words round.
        let rtl = first.is_some_and(is_rtl);
        let text: String = if rtl {
            text.chars().rev().collect()
        } else {
            text.into()
        };
        let ligature =
            text.chars().count() > 1 && text.chars().all(|letter| letter.is_ascii_alphabetic());
        let own_glyph =
            |glyph: &Glyph| rtl || ligature || (is_usual(glyph) && text.chars().count() == 1);
        let plain = matches!(glyphs, [glyph] if own_glyph(glyph));
        if !plain {
            self.close();
            let _ = write!(
                self.out,
                "/Span<</ActualText<FEFF{}>>>BDC",
                utf16_hex(&text)
            );
        }
        for glyph in glyphs {
            let letter = used
                .entry(glyph.id)
                .or_insert_with(|| UsedGlyph::new(font, glyph.id));
            if plain {
                letter.stands_for(&text);
            } else if is_usual(glyph) {
                letter.stands_for(&String::from_iter(first));
            }
            self.glyph(*glyph, letter.width);
        }
        if !plain {
            self.close();
            self.out.extend(b"EMC\n");
        }
    }

    fn glyph(&mut self, glyph: Glyph, width: i16) {
        self.raise(glyph.dy);
        let step = self.lag + i32::from(glyph.dx);
        if !self.open || step != 0 {
            self.out.push(if self.open { b')' } else { b'[' });
            if step != 0 {
                self.out
                    .extend_from_slice(itoa::Buffer::new().format(-step).as_bytes());
            }
            self.out.push(b'(');
            self.open = true;
        }
        for byte in glyph.id.to_be_bytes() {
            match byte {
                b'(' | b')' | b'\\' => self.out.extend([b'\\', byte]),
                b'\r' => self.out.extend(b"\\r"),
                _ => self.out.push(byte),
            }
        }
        self.lag = i32::from(glyph.advance) - i32::from(glyph.dx) - i32::from(width);
    }

    fn raise(&mut self, rise: i16) {
        if rise != self.rise {
            self.rise = rise;
            self.close();
            self.out.push(b' ');
            self.precision
                .write(f32::from(rise) * self.size / 1000.0, self.out);
            self.out.extend(b"Ts");
        }
    }

    fn close(&mut self) {
        self.out
            .extend_from_slice(if std::mem::take(&mut self.open) {
                b")]TJ\n"
            } else {
                b"\n"
            });
    }
}

fn is_rtl(letter: char) -> bool {
    matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

pub fn utf16_hex(text: &str) -> String {
    text.encode_utf16()
        .map(|unit| format!("{unit:04X}"))
        .collect()
}
