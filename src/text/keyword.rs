//! Keywords: words of a game that have their own style, and a reminder of what they mean.

use rustc_hash::FxHashMap;

use super::{VERBATIM_END, VERBATIM_START};
use crate::game::Color;

/// In a reminder, this stands for the number after the keyword, as in "Armor 2".
const NUMBER: [&str; 2] = ["{n}", "{N}"];
/// From here on, scripts put no spaces between their words.
const FIRST_UNSPACED: char = '\u{2e80}';

#[derive(Clone, Debug, Default)]
pub struct Keyword {
    pub name: String,
    /// Other forms of the word, such as its plural.
    pub also: Vec<String>,
    pub color: Option<Color>,
    pub bold: bool,
    pub italic: bool,
    /// In markup, without brackets. It may be empty.
    pub reminder: String,
}

/// How much a text makes of the keywords in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeywordUse {
    #[default]
    Plain,
    Styled,
    /// Styled, and the first use of each is followed by its reminder.
    Explained,
}

#[derive(Default)]
pub struct Keywords {
    all: Vec<Keyword>,
    /// Each form and its keyword's place in `all`, by its first letter. Longer forms come first.
    forms: FxHashMap<char, Vec<(String, usize)>>,
}

impl Keyword {
    /// Its name in a glossary, as markup.
    pub fn heading(&self) -> String {
        let counts = NUMBER.iter().any(|it| self.reminder.contains(it));
        let number = if counts { " N" } else { "" };
        let name = format!("**{VERBATIM_START}{}{number}{VERBATIM_END}**", self.name);
        // A glossary is on white paper.
        match self.color.filter(|color| color.lightness() < 0.7) {
            Some(color) => format!("<span color={color}>{name}</span>"),
            None => name,
        }
    }

    /// What it means in a glossary, as markup.
    pub fn explanation(&self) -> String {
        self.reminder_for("")
    }

    /// Whether a text uses it.
    pub fn is_in(&self, text: &str) -> bool {
        let mut starts = text.char_indices().map(|(at, _)| at);
        starts.any(|at| self.forms().any(|form| word_at(text, at, form).is_some()))
    }

    /// The reminder for a use that `after` follows.
    pub(super) fn reminder_for(&self, after: &str) -> String {
        let after = after.trim_start_matches([' ', '\u{a0}', '*']);
        let word = after.split(|c: char| !c.is_alphanumeric()).next();
        let is_number = |word: &&str| *word == "X" || word.parse::<u32>().is_ok();
        let number = word.filter(is_number).unwrap_or("N");
        (NUMBER.iter()).fold(self.reminder.clone(), |text, it| text.replace(it, number))
    }

    fn forms(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.also)
    }
}

impl Keywords {
    pub fn add(&mut self, keyword: Keyword) {
        for form in keyword.forms() {
            let Some(first) = form.chars().flat_map(char::to_lowercase).next() else {
                continue;
            };
            let forms = self.forms.entry(first).or_default();
            let place = forms.partition_point(|(known, _)| known.len() >= form.len());
            forms.insert(place, (form.clone(), self.all.len()));
        }
        self.all.push(keyword);
    }

    /// In the order in which they were added.
    pub fn all(&self) -> &[Keyword] {
        &self.all
    }

    /// The keyword that starts at this byte of a text, and where it ends.
    pub(super) fn at(&self, text: &str, at: usize) -> Option<(&Keyword, usize)> {
        if is_inside_word(text, at) {
            return None;
        }
        let first = text[at..].chars().flat_map(char::to_lowercase).next()?;
        let mut forms = self.forms.get(&first)?.iter();
        forms.find_map(|(form, place)| Some((&self.all[*place], word_at(text, at, form)?)))
    }
}

/// Where `word` ends, if the text has it at this byte as a whole word, in any letter case.
fn word_at(text: &str, at: usize, word: &str) -> Option<usize> {
    let mut letters = text[at..].chars();
    for wanted in word.chars() {
        if !letters.next()?.to_lowercase().eq(wanted.to_lowercase()) {
            return None;
        }
    }
    let end = text.len() - letters.as_str().len();
    (end > at && !is_inside_word(text, at) && !is_inside_word(text, end)).then_some(end)
}

fn is_inside_word(text: &str, at: usize) -> bool {
    let in_word = |letter: char| letter.is_alphanumeric() && letter < FIRST_UNSPACED;
    let (before, after) = text.split_at(at);
    before.ends_with(in_word) && !before.ends_with("\\n") && after.starts_with(in_word)
}

/// Where the reminder goes for a keyword that ends at `from`: at the end of its sentence or line.
/// `None` if the author has put brackets there or after the keyword, to explain it in other words.
pub(super) fn reminder_place(text: &str, from: usize) -> Option<usize> {
    let rest = &text[from..];
    let ends = rest.char_indices().find_map(|(at, letter)| {
        let after = &rest[at + letter.len_utf8()..];
        match letter {
            '\n' | '\r' => Some(at),
            '\\' if after.starts_with('n') => Some(at),
            '。' => Some(rest.len() - after.len()),
            '.' | '!' | '?' => {
                let after = after.trim_start_matches(['*', '"', '”', '’', ')', VERBATIM_END]);
                (!after.starts_with(char::is_alphanumeric) && !after.starts_with(['.', '!', '?']))
                    .then_some(rest.len() - after.len())
            }
            _ => None,
        }
    });
    let end = ends.unwrap_or(rest.len());
    let is_explained = |after: &str| {
        let is_filler = |c: char| c.is_ascii_digit() || matches!(c, ' ' | '*' | 'X');
        after.trim_start_matches(is_filler).starts_with('(')
    };
    (!is_explained(rest) && !is_explained(&rest[end..]))
        .then_some(from + rest[..end].trim_end().len())
}
