//! "Did you mean…?"

use super::Diagnostic;
use super::words::{listed, quoted};

/// Longer words are not compared: the work grows with the square of their length.
const LONGEST: usize = 120;

/// A word or a name as it was typed, and what it was probably meant to be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Misspelling {
    pub typed: String,
    pub meant: String,
    /// No other known word is as near, and no digit differs.
    pub certain: bool,
}

impl Misspelling {
    /// For a word of the language or of a game.
    pub fn of_word<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        Self::of_nearest(typed, &near_words(typed, &mut known.into_iter()))
    }

    fn of_nearest(typed: &str, near: &[(usize, &str)]) -> Option<Self> {
        let &(least, meant) = near.first()?;
        let digits = |word: &str| word.replace(|c: char| !c.is_numeric(), "");
        let is_rival = |&(distance, word): &(usize, &str)| distance == least && word != meant;
        Some(Self {
            typed: typed.to_owned(),
            meant: meant.to_owned(),
            certain: !near.iter().any(is_rival) && digits(typed) == digits(meant),
        })
    }

    /// For a name that the user made up. "Wagon" may be a card that is not written yet, and no slip
    /// for "Dragon", so a name has to be nearer than a word before its fix is certain.
    pub fn of_name<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let mut found = Self::of_word(typed, known)?;
        let distance = strsim::osa_distance(&typed.to_lowercase(), &found.meant.to_lowercase());
        let last_word = typed.split_whitespace().next_back().unwrap_or_default();
        // "Guard B" and "Pope II" are numbered, and not misspelt.
        let is_numbered = last_word.len() <= 3 && !found.meant.ends_with(last_word);
        found.certain &= distance * 4 <= typed.chars().count() && !is_numbered;
        Some(found)
    }
}

impl Diagnostic {
    /// For an unknown word inside the diagnostic's span: offers the nearest known word as help and
    /// as a fix, or else lists them all.
    #[must_use]
    pub fn suggest<'a, I>(self, typed: &str, known: I) -> Self
    where
        I: IntoIterator<Item = &'a str> + Clone,
    {
        self.help(suggestion(typed, known.clone()))
            .misspelt(Misspelling::of_word(typed, known))
    }

    /// Offers a file with a similar name. That is never certain: the file may be still to come.
    #[must_use]
    pub fn other_file(self, typed: &str, meant: String) -> Self {
        self.help(format!("did you mean {}?", quoted(&meant)))
            .misspelt(Some(Misspelling {
                typed: typed.to_owned(),
                meant,
                certain: false,
            }))
    }

    /// Offers the fix for a misspelling inside the diagnostic's span, and leaves the help as it is.
    #[must_use]
    pub fn misspelt(mut self, misspelling: Option<Misspelling>) -> Self {
        self.misspelling = misspelling.map(Box::new);
        self
    }
}

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    Some(near_words(typed, &mut known.into_iter()).first()?.1)
}

/// The known words that `typed` may be a slip for, each with its distance, the nearest first.
/// It takes `dyn`, since a copy for each of its many callers would slow the build.
fn near_words<'a>(typed: &str, known: &mut dyn Iterator<Item = &'a str>) -> Vec<(usize, &'a str)> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let allowed = match length {
        0..=3 => 1,
        4..=8 => 2,
        9..=LONGEST => 3,
        _ => return Vec::new(),
    };
    let mut near: Vec<(usize, &str)> = known
        .filter(|word| word.chars().take(2 * LONGEST).count().abs_diff(length) <= allowed)
        .map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .collect();
    near.sort_by_key(|&(distance, _)| distance);
    near
}

/// Help for an unknown word: the nearest known one, or else all of them.
pub fn suggestion<'a, I>(typed: &str, known: I) -> String
where
    I: IntoIterator<Item = &'a str> + Clone,
{
    word_help(nearest(typed, known.clone()), &mut known.into_iter())
}

fn word_help(near: Option<&str>, known: &mut dyn Iterator<Item = &str>) -> String {
    match near {
        Some(word) => format!("did you mean `{word}`?"),
        None => match listed(known.map(|word| format!("`{word}`")), "or") {
            none if none.is_empty() => "take it out".to_owned(),
            all => format!("you can write {all}"),
        },
    }
}

/// Help for an unknown name of a card, deck or match: the one that is `near` it, or else all.
pub fn choice<'a>(noun: &str, near: Option<&str>, known: impl Iterator<Item = &'a str>) -> String {
    match (near, listed(known.map(quoted), "or")) {
        (Some(near), _) => format!("did you mean {}?", quoted(near)),
        (None, all) if all.is_empty() => format!("this collection has no {noun}: write one first"),
        (None, all) => format!("you can choose {all}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_finds_its_word_and_nonsense_gets_the_list() {
        let known = ["hearts", "attack", "art"];
        assert_eq!(suggestion("Haerts", known), "did you mean `hearts`?");
        assert_eq!(
            suggestion("zzz", known),
            "you can write `hearts`, `attack` or `art`"
        );
    }
}
