//! "Did you mean…?"

use super::words::{listed, quoted};

/// Longer words are not compared: the work grows with the square of their length.
const LONGEST: usize = 120;

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let allowed = match length {
        0..=3 => 1,
        4..=8 => 2,
        9..=LONGEST => 3,
        _ => return None,
    };
    known
        .into_iter()
        .filter(|word| word.chars().take(2 * LONGEST).count().abs_diff(length) <= allowed)
        .map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}

/// Help for an unknown word: the nearest known one, or else all of them.
pub fn suggestion<'a, I>(typed: &str, known: I) -> String
where
    I: IntoIterator<Item = &'a str> + Clone,
{
    match nearest(typed, known.clone()) {
        Some(word) => format!("did you mean `{word}`?"),
        None => match listed(known.into_iter().map(|word| format!("`{word}`")), "or") {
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
