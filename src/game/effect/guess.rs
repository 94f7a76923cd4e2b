//! What a line that is no effect was probably meant to be.

use super::Stat;
use super::forms::{self, AMOUNTS, FORMS, Part, Slot, TARGETS};
use super::phrase::read;
use crate::diagnostic::Misspelling;

/// Everyday words for the forms, by their ids. The first line whose form fits is taken.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("lower", &["lose", "lower", "weaken", "reduce"]),
    (
        "raise",
        &["gain", "raise", "boost", "increase", "add", "give"],
    ),
    ("shield", &["shield", "block", "protect", "prevent"]),
    (
        "heal",
        &["heal", "gain", "restore", "recover", "regain", "cure"],
    ),
    (
        "stun",
        &["stun", "freeze", "paralyze", "paralyse", "sleep", "skip"],
    ),
    ("damage", &["damage", "lose", "hurt", "hit", "burn", "zap"]),
    ("defeat", &["defeat", "kill", "destroy"]),
];

/// Everyday words for the targets. A plural comes before its singular, which also fits it.
const OTHER_TARGETS: [(&str, &str); 6] = [
    ("friends", "allies"),
    ("team", "allies"),
    ("friend", "ally"),
    ("opponents", "enemies"),
    ("opponent", "enemy"),
    ("me", "self"),
];

/// The effect that `words` spell with a few slips, or say in other words.
pub fn guess(typed: &str, words: &[&str]) -> Option<Misspelling> {
    let (meant, certain) = respelled(words).or_else(|| Some((reworded(words)?, false)))?;
    Some(Misspelling {
        typed: typed.to_owned(),
        meant,
        certain,
    })
}

fn respelled(words: &[&str]) -> Option<(String, bool)> {
    let patterns = forms::spellings().map(|(_, pattern, _)| pattern);
    let phrases = (patterns.chain(TARGETS.iter().map(|(words, ..)| *words)))
        .chain(AMOUNTS.iter().map(|(words, _)| *words))
        .chain(Stat::ALL.map(Stat::name))
        .chain(["all an each"]);
    let known: Vec<&str> = (phrases.flat_map(|phrase| phrase.split(' ')))
        .filter(|word| word.starts_with(char::is_lowercase))
        .collect();
    let is_known = |word: &str| {
        let singular = word.trim_end_matches('s');
        !word.contains(char::is_alphabetic)
            || known.iter().any(|it| it.trim_end_matches('s') == singular)
    };
    let (mut line, mut certain) = (Vec::new(), true);
    for &word in words.iter().take(30) {
        if is_known(word) {
            line.push(word.to_owned());
        } else {
            let slip = Misspelling::of_word(word, known.iter().copied())?;
            certain &= slip.certain;
            line.push(slip.meant);
        }
    }
    let line = (line.join(" ").replace("+ ", "+").replace("- ", "-")).replace(" ' ", "'s ");
    (words.len() <= 30 && read(&line).is_ok()).then_some((line, certain))
}

/// Fills the form that one of the words stands for with the target, number and stat among them.
fn reworded(words: &[&str]) -> Option<String> {
    let has = |wanted: &str| {
        words
            .iter()
            .any(|word| word.strip_suffix('s').unwrap_or(word) == wanted || *word == wanted)
    };
    let targets = TARGETS.iter().map(|(words, ..)| (*words, *words));
    let target = targets.chain(OTHER_TARGETS).find(|(word, _)| has(word));
    let stat = words.iter().rev().find_map(|word| Stat::named(word));
    let is_number = |word: &&&str| word.starts_with(|first: char| first.is_ascii_digit());
    let number = words.iter().find(is_number);
    let changes_stat = stat.is_some_and(|stat| stat != Stat::Hearts);
    let (id, _) = SYNONYMS.iter().find(|(id, synonyms)| {
        synonyms.iter().any(|it| has(it)) && (changes_stat || !matches!(*id, "lower" | "raise"))
    })?;
    let &(pattern, example) = FORMS
        .iter()
        .find(|form| form.id == *id)?
        .spellings
        .first()?;
    let usual_target = if example.contains("self") {
        "self"
    } else {
        "enemy"
    };
    let parts = forms::parts(pattern).map(|part| match part {
        Part::Word(word) => word,
        Part::Slot(Slot::Target) => target.map_or(usual_target, |(_, target)| target),
        Part::Slot(Slot::Stat) => stat.unwrap_or(Stat::Hearts).name(),
        Part::Slot(_) => number.copied().unwrap_or("1"),
    });
    let line = parts.collect::<Vec<&str>>().join(" ");
    let line = line
        .replace("+ ", "+")
        .replace("- ", "-")
        .replace(" 1 turns", " 1 turn");
    read(&line).is_ok().then_some(line)
}

#[cfg(test)]
mod tests {
    use super::super::phrase::effect;

    #[test]
    fn slips_are_certain_and_other_words_are_offered() {
        for (typed, meant, certain) in [
            (
                "deel 2 damge to the enemy",
                "deal 2 damage to the enemy",
                true,
            ),
            ("self gets +2 atack", "self gets +2 attack", true),
            ("attacker loses 1 heart", "deal 1 damage to attacker", false),
            ("enemy loses 2 defense", "enemy gets -2 defense", false),
            (
                "freeze the enemy for 2 turns",
                "stun enemy for 2 turns",
                false,
            ),
            ("gain 3 hearts", "heal self by 3", false),
        ] {
            let found = effect(typed).unwrap_err().misspelling.unwrap();
            assert_eq!((found.meant.as_str(), found.certain), (meant, certain));
        }
    }
}
