//! Finds a name that is typed without its emoji or accents, or in another language.

use rustc_hash::FxHashMap;

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Record;
use crate::source::FileId;
use crate::syntax::{name_key, unaccented};

/// Names that differ only in emoji and accents are compared up to this many.
const RIVALS: usize = 100;

/// Numbered things by the bare letters of their names, each with the emoji of that name.
pub struct LooseNames(FxHashMap<String, Vec<(usize, String)>>);

/// Two names that fit equally well.
pub struct Ambiguous(String, String);

impl LooseNames {
    pub fn new<'a>(names: impl Iterator<Item = (&'a str, usize)>) -> Self {
        let mut holders: FxHashMap<String, Vec<_>> = FxHashMap::default();
        for (name, index) in names {
            let (letters, emoji) = split(name);
            holders.entry(letters).or_default().push((index, emoji));
        }
        Self(holders)
    }

    /// The names of these records, in all their languages.
    pub fn of(records: &[&Record]) -> Self {
        Self::new(records.iter().zip(0..).flat_map(|(record, index)| {
            let names = [&*record.name].into_iter().chain(record.twin_names());
            names.map(move |name| (name, index))
        }))
    }

    /// The things that a name typed in `file` means, which all have one name. Those of that file
    /// come first. `holder` gives a thing's name and its file, unless it does not count.
    pub fn find<'a>(
        &self,
        typed: &str,
        file: FileId,
        holder: impl Fn(usize) -> Option<(&'a str, FileId)>,
    ) -> Result<Vec<usize>, Ambiguous> {
        let (letters, emoji) = split(typed);
        let rivals = self.0.get(&letters).into_iter().flatten().take(RIVALS);
        let rivals = rivals.filter(|(index, _)| holder(*index).is_some());
        let with = |wanted: &dyn Fn(&str) -> bool| {
            let fitting = rivals.clone().filter(|(_, its)| wanted(its));
            Vec::from_iter(fitting.map(|&(index, _)| index))
        };
        // Another emoji makes another name, and a name of nothing but emoji needs its own.
        let mut found = with(&|its| its == emoji);
        if found.is_empty() && !letters.is_empty() {
            found = with(&|its| its.is_empty() || emoji.is_empty());
        }
        found.sort_unstable();
        found.dedup();
        let is_own = |index: &usize| holder(*index).is_some_and(|(_, its)| its == file);
        if found.iter().any(is_own) {
            found.retain(is_own);
        }
        let mut names = found.iter().filter_map(|&index| Some(holder(index)?.0));
        let first = names.next().unwrap_or_default();
        match names.find(|other| name_key(other) != name_key(first)) {
            Some(other) => Err(Ambiguous(quoted(first), quoted(other))),
            None => Ok(found),
        }
    }
}

impl Ambiguous {
    pub fn diagnostic(self, code: Code, typed: &str) -> Diagnostic {
        let message = format!("{} could be {} or {}", quoted(typed), self.0, self.1);
        Diagnostic::error(code, message).help("write the whole name, with its emoji and accents")
    }
}

/// A name's letters with no accents, and its emoji.
fn split(name: &str) -> (String, String) {
    let (mut letters, mut emoji) = (String::new(), String::new());
    for letter in unaccented(name).chars() {
        match letter {
            // These only say how to draw or join their neighbours.
            '\u{fe0e}' | '\u{fe0f}' | '\u{200d}' | '\u{20e3}' => {}
            '©'
            | '®'
            | '™'
            | '‼'
            | '⁉'
            | '〰'
            | '〽'
            | '㊗'
            | '㊙'
            | '\u{2190}'..='\u{2bff}'
            | '\u{1f000}'..='\u{1faff}'
            | '\u{e0020}'..='\u{e007f}' => emoji.push(letter),
            'ß' => letters += "ss",
            'æ' => letters += "ae",
            'œ' => letters += "oe",
            'ø' => letters.push('o'),
            'ł' => letters.push('l'),
            'đ' => letters.push('d'),
            'ı' => letters.push('i'),
            '’' => letters.push('\''),
            _ => letters.push(letter),
        }
    }
    (Vec::from_iter(letters.split_whitespace()).join(" "), emoji)
}
