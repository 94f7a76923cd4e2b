//! Finds words that something later in a layout is drawn over.

use resvg::tiny_skia::Point;

use super::Painter;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Wording};
use crate::scene::geometry::Rect;
use crate::scene::walk::{Place, mapped, overlap, walk};
use crate::scene::{GlyphRun, Item, Paint, Path, Transform, glyphs};

/// What is less opaque than this lets words show through, and is not meant to be read itself.
const OPAQUE: f32 = 0.8;
/// Letters this many times larger or smaller than others are a backdrop for them, or stand on one.
const BACKDROP: f32 = 3.0;
/// The height of capitals, and of the middle of small letters, in ems.
const CAPITALS: f32 = 0.7;
const MIDDLE: f32 = 0.3;
/// The search is given up after so many comparisons on one face.
const COMPARISONS: usize = 2_000_000;

/// A run of letters on the face.
struct Words<'i> {
    run: &'i GlyphRun,
    transform: Transform,
    bounds: Rect,
    /// The first byte of its text that is hidden.
    hidden: Option<usize>,
}

struct Search<'i> {
    words: Vec<Words<'i>>,
    comparisons: usize,
}

impl Painter<'_> {
    pub(super) fn report_hidden_words(&mut self) {
        // Text that does not fit runs into its neighbours, and has its error already.
        if (self.diagnostics.iter()).any(|it| it.code == Code::TextOverflow) {
            return;
        }
        let mut search = Search {
            words: Vec::new(),
            comparisons: 0,
        };
        walk(&self.out, &mut |item, place| search.visit(item, place));
        let Some(word) = search.first_hidden() else {
            return;
        };
        let record = &self.card.record;
        let message = format!(
            "something is drawn over the word {} on {}",
            quoted(word),
            quoted(&record.name)
        );
        let help = |wording: Wording| {
            wording.pick(
                "in the layout, move one of the two, or give the text `avoid: yes` so that it flows round",
                "on the Look screen, move one of the two, or turn on “Flow round” for the text",
            )
        };
        let warning = Diagnostic::warning(Code::HiddenText, message).at(record.span);
        self.report(Some(warning.worded_help(help)));
    }
}

impl<'i> Search<'i> {
    fn visit(&mut self, item: &'i Item, place: &Place) -> bool {
        if place.opacity < OPAQUE || self.comparisons > COMPARISONS {
            return false;
        }
        match item {
            // A group that cards share stands where it was drawn, and may hold text.
            Item::Stamp(stamp) if stamp.transform.is_identity() => return true,
            Item::Stamp(stamp) => {
                let shown = place.shown(mapped(stamp.symbol.bounds, stamp.transform));
                self.comparisons += self.words.len();
                return shown.is_some_and(|it| {
                    self.words
                        .iter()
                        .any(|words| overlap(words.bounds, it).is_some())
                });
            }
            Item::Shape(shape) if shape.fill.as_ref().is_some_and(|it| opacity(it) >= OPAQUE) => {
                self.cover(&shape.path, shape.even_odd, place, |_| true);
            }
            Item::Image(image) if image.raster.is_opaque() => {
                if let Some(path) = image.rect.rounded(0.0) {
                    self.cover(&path, false, place, |_| true);
                }
            }
            // Letters with no colour at all are painted with a gradient.
            Item::Text(run)
                if run.color.alpha == 0 || opacity(&Paint::Solid(run.color)) >= OPAQUE =>
            {
                self.add(run, place);
            }
            _ => {}
        }
        false
    }

    fn add(&mut self, run: &'i GlyphRun, place: &Place) {
        let Some((bounds, path)) = place.shown(band(run)).zip(band(run).rounded(0.0)) else {
            return;
        };
        let is_alike =
            |other: &GlyphRun| (1.0 / BACKDROP..BACKDROP).contains(&(other.size / run.size));
        self.cover(&path, false, place, is_alike);
        let (transform, hidden) = (place.transform, None);
        self.words.push(Words {
            run,
            transform,
            bounds,
            hidden,
        });
    }

    /// Marks the words that have the middle of a letter under a filled path.
    fn cover(
        &mut self,
        path: &Path,
        even_odd: bool,
        place: &Place,
        counts: impl Fn(&GlyphRun) -> bool,
    ) {
        if self.words.is_empty() {
            return;
        }
        let Some(shown) = place.shown(Rect::around(path)) else {
            return;
        };
        self.comparisons += self.words.len();
        for words in self.words.iter_mut().filter(|words| words.hidden.is_none()) {
            if overlap(words.bounds, shown).is_some()
                && counts(words.run)
                && self.comparisons <= COMPARISONS
            {
                self.comparisons += words.run.glyphs.len() * path.len();
                let covered = words
                    .letters()
                    .find(|&(_, middle)| place.covers(path, even_odd, middle));
                words.hidden = covered.map(|(byte, _)| byte);
            }
        }
    }

    /// Words that are drawn again, as on a shadow of themselves, can still be read.
    fn first_hidden(&self) -> Option<&'i str> {
        let is_shown = |text: &str| {
            self.words
                .iter()
                .any(|it| it.hidden.is_none() && it.run.text == text)
        };
        let hidden = self
            .words
            .iter()
            .filter_map(|it| Some((&it.run.text, it.hidden?)));
        let (text, at) = hidden.take(1000).find(|(text, _)| !is_shown(text))?;
        let start = text.get(..at)?.rfind(' ').map_or(0, |space| space + 1);
        text[start..].split(' ').next()
    }
}

impl Words<'_> {
    /// The byte and the middle of each letter.
    fn letters(&self) -> impl Iterator<Item = (usize, Point)> {
        let transform = self.transform.pre_concat(glyphs::transform(self.run));
        let placed = self.run.glyphs.iter().zip(glyphs::placed(self.run));
        placed.filter_map(move |(glyph, (_, x, _))| {
            let byte = usize::from(glyph.text_start);
            let mut middle = Point::from_xy(x + f32::from(glyph.advance) / 2.0, -MIDDLE * 1000.0);
            transform.map_point(&mut middle);
            let is_space = self.run.text.get(byte..)?.starts_with(char::is_whitespace);
            (glyph.text_len > 0 && glyph.advance > 0 && !is_space).then_some((byte, middle))
        })
    }
}

/// The box from a run's baseline to the top of its capitals.
pub(super) fn band(run: &GlyphRun) -> Rect {
    let length: f32 = run
        .glyphs
        .iter()
        .map(|glyph| f32::from(glyph.advance))
        .sum();
    let height = CAPITALS * run.size;
    Rect::new(run.x, run.y - height, length * run.size / 1000.0, height)
}

/// From 0 to 1, where the paint is thinnest.
pub(super) fn opacity(paint: &Paint) -> f32 {
    let alpha = match paint {
        Paint::Solid(color) => color.alpha,
        Paint::Tint => u8::MAX,
        Paint::Gradient(gradient) => gradient
            .stops
            .iter()
            .map(|(_, it)| it.alpha)
            .min()
            .unwrap_or(0),
    };
    f32::from(alpha) / 255.0
}
