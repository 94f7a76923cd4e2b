//! What a line that is no effect was probably meant to be.

use super::pattern::{Part, SPELLINGS, Slot};
use super::phrase::is_effect;
use super::target::reachable;
use super::{Form, Stat, Values};
use crate::diagnostic::Misspelling;

/// Of a longer phrase, one effect would leave out too much.
const WORDS: usize = 8;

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
    let (meant, certain) = respelled(words).or_else(|| {
        Some((
            reworded(Some(words).filter(|it| it.len() <= WORDS)?)?,
            false,
        ))
    })?;
    Some(Misspelling {
        typed: typed.to_owned(),
        meant,
        certain,
    })
}

fn respelled(words: &[&str]) -> Option<(String, bool)> {
    let parts = SPELLINGS.iter().flat_map(|spelling| &spelling.parts);
    let phrases = parts.filter_map(|part| match part {
        Part::Word(words) => Some(*words),
        Part::Slot(..) => None,
    });
    let phrases = (phrases.chain(reachable().map(|row| row.words)))
        .chain(Stat::ALL.map(Stat::name))
        .chain(["all an each die roll until if half"]);
    let all = std::collections::BTreeSet::from_iter(phrases.flat_map(|it| it.split([' ', '|'])));
    // Of two words that are as near to a slip, one from the examples wins.
    let examples = super::FORMS.iter().flat_map(|form| form.example.split(' '));
    let usual = Vec::from_iter(examples.filter(|word| all.contains(word)));
    let known = Vec::from_iter(all);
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
            let slips = [&usual, &known].map(|it| Misspelling::of_word(word, it.iter().copied()));
            let distance = |slip: &Misspelling| strsim::damerau_levenshtein(word, &slip.meant);
            let slip = slips.into_iter().flatten().min_by_key(distance)?;
            certain &= slip.certain;
            line.push(slip.meant);
        }
    }
    let line = (line.join(" ").replace("+ ", "+").replace("- ", "-")).replace(" 's", "'s");
    (words.len() <= 30 && is_effect(&line)).then_some((line, certain))
}

/// Fills the form that one of the words stands for with the target, number and stat among them.
fn reworded(words: &[&str]) -> Option<String> {
    let has = |wanted: &str| {
        words
            .iter()
            .any(|word| word.strip_suffix('s').unwrap_or(word) == wanted || *word == wanted)
    };
    let targets = reachable().map(|row| (row.words, row.words));
    let target = targets.chain(OTHER_TARGETS).find(|(word, _)| has(word));
    let stat = words.iter().rev().find_map(|word| Stat::named(word));
    let is_number = |word: &&&str| word.starts_with(|first: char| first.is_ascii_digit());
    let number = words.iter().find(is_number);
    let changes_stat = stat.is_some_and(|stat| stat != Stat::Hearts);
    let (id, _) = SYNONYMS.iter().find(|(id, synonyms)| {
        synonyms.iter().any(|it| has(it)) && (changes_stat || !matches!(*id, "lower" | "raise"))
    })?;
    let form = Form::named(id)?;
    let values = [
        (Slot::Target, target.map(|(_, target)| target)),
        (Slot::Stat, Some(stat.unwrap_or(Stat::Hearts).name())),
        (Slot::Amount, Some(number.copied().unwrap_or("1"))),
    ];
    let given = values
        .into_iter()
        .filter_map(|(slot, it)| Some((slot, it?.to_owned())));
    let line = form.write(&Values::from_iter(given));
    is_effect(&line).then_some(line)
}

#[cfg(test)]
mod tests {
    use super::super::phrase::effects;

    #[test]
    fn slips_are_certain_and_other_words_are_offered() {
        for (typed, meant, certain) in [
            (
                "deel 2 damge to the enemy",
                "deal 2 damage to the enemy",
                true,
            ),
            ("self gets +2 atack", "self gets +2 attack", true),
            (
                "weaken the defense of an enemy by 2",
                "enemy gets -2 defense",
                false,
            ),
            (
                "please freeze the enemy for 2 turns",
                "stun enemy for 2 turns",
                false,
            ),
        ] {
            let found = effects(typed).unwrap_err().misspelling.unwrap();
            assert_eq!((found.meant.as_str(), found.certain), (meant, certain));
        }
    }
}
