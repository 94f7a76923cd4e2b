//! What depends on a text's language: where words are hyphenated, and the form of quotation marks.

use hypher::Lang;

/// Shorter words are not hyphenated, and no language has longer ones.
const HYPHENATED_LETTERS: std::ops::RangeInclusive<usize> = 6..=80;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Spanish,
    German,
    French,
    /// It is not hyphenated, and gets English quotation marks.
    Other,
}

impl Language {
    /// From a code such as `de` or `es-mx`.
    pub fn of(code: &str) -> Self {
        match code.split('-').next() {
            Some("en") => Self::English,
            Some("es") => Self::Spanish,
            Some("de") => Self::German,
            Some("fr") => Self::French,
            _ => Self::Other,
        }
    }

    /// Adds the bytes at which words may be hyphenated to those of the soft hyphens. A word that
    /// has a soft hyphen gets no others.
    pub(super) fn hyphenate(self, text: &str, hyphens: &mut Vec<usize>) {
        let patterns = match self {
            Self::English => Lang::English,
            Self::Spanish => Lang::Spanish,
            Self::German => Lang::German,
            Self::French => Lang::French,
            Self::Other => return,
        };
        let (typed, mut start) = (hyphens.len(), 0);
        for piece in text.split_inclusive(|c: char| !c.is_alphabetic()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
            let next = hyphens[..typed].partition_point(|&at| at < start);
            let has_own = next < typed && hyphens[next] <= start + word.len();
            if !has_own && HYPHENATED_LETTERS.contains(&word.chars().count()) {
                let mut at = start;
                for syllable in hypher::hyphenate_bounded(word, patterns, 2, 3) {
                    hyphens.extend((at > start).then_some(at));
                    at += syllable.len();
                }
            }
            start += piece.len();
        }
        hyphens.sort_unstable();
    }

    /// The opening and closing marks: double, then single.
    fn quotation_marks(self) -> [[&'static str; 2]; 2] {
        match self {
            Self::English | Self::Other => [["“", "”"], ["‘", "’"]],
            Self::Spanish => [["«", "»"], ["“", "”"]],
            Self::German => [["„", "“"], ["‚", "‘"]],
            Self::French => [["«\u{a0}", "\u{a0}»"], ["“", "”"]],
        }
    }
}

/// Turns the straight quotes of one text into curly ones, as they come.
pub(super) struct Quotes {
    language: Language,
    /// Whether a double quote is open, and a single one.
    open: [bool; 2],
}

impl Quotes {
    pub fn new(language: Language) -> Self {
        let open = [false; 2];
        Self { language, open }
    }

    /// What to print for `"` or `'` between these two texts.
    pub fn curl(&mut self, is_single: bool, before: &str, after: &str) -> &'static str {
        let [opening, closing] = self.language.quotation_marks()[usize::from(is_single)];
        let last = before.chars().next_back().unwrap_or(' ');
        let next = after.chars().next().unwrap_or(' ');
        let follows_opening = ["“", "‘", "„", "‚", "«"]
            .iter()
            .any(|it| before.ends_with(it));
        let open = &mut self.open[usize::from(is_single)];
        let starts = last.is_whitespace()
            || (!*open
                && ("([{/-–—¿¡".contains(last) || (follows_opening && !next.is_whitespace())));
        let is_apostrophe = match starts {
            true => next.is_ascii_digit(),
            false => !*open || next.is_alphabetic(),
        };
        match is_single {
            // Feet and inches.
            true if !*open && last.is_ascii_digit() && !next.is_alphabetic() => "'",
            false if !*open && last.is_ascii_digit() => "\"",
            true if is_apostrophe => "’",
            _ => {
                *open = starts && !(*open && next.is_whitespace());
                if *open { opening } else { closing }
            }
        }
    }
}
