//! Reads the words after `effect:`, `when:` and `chance:`.

use super::forms::{self, AMOUNTS, Form, Part, Slot, TARGETS};
use super::guess::guess;
use super::{Action, Amount, Chance, Effect, Stat, Target, Trigger};
use crate::diagnostic::words::{grouped, shortened};
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::syntax::canonical;

/// The largest number in an effect.
pub const MOST: i64 = 1_000_000;

/// The error for a phrase or a combination that means nothing.
pub fn bad(message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::BadEffect, message).help(help)
}

/// Reads one `effect` line.
pub fn effect(typed: &str) -> Result<Effect, Diagnostic> {
    read(typed).map(|(_, effect)| effect).map_err(|diagnostic| {
        let text = spaced(typed);
        let words: Vec<&str> = text.split_whitespace().collect();
        match guess(typed, &words).filter(|_| fitting_form(&words).is_err()) {
            Some(found) => {
                (diagnostic.help(format!("did you mean `{}`?", found.meant))).misspelt(Some(found))
            }
            None => diagnostic,
        }
    })
}

/// The same with the line's form, and with no guess at what was meant.
pub(super) fn read(typed: &str) -> Result<(&'static Form, Effect), Diagnostic> {
    let text = spaced(typed);
    let words: Vec<&str> = text.split_whitespace().collect();
    let furthest = match fitting_form(&words) {
        Ok((form, effect)) => return Ok((form, validated(effect, typed)?)),
        Err(furthest) => furthest,
    };
    let message = format!(
        "`{}` is not an effect that deckpress can play",
        shortened(typed)
    );
    let help = match furthest.filter(|&(fitting, ..)| fitting > 0) {
        Some((_, example, Some(Slot::Target))) => format!(
            "write it like `{example}`; a target is {}",
            TARGETS
                .iter()
                .map(|(words, ..)| *words)
                .collect::<Vec<&str>>()
                .join(", ")
                .replace(", target", " or target")
        ),
        Some((_, example, Some(Slot::Amount))) => format!(
            "write it like `{example}`; an amount is a whole number up to {}, `a die roll` or `the damage`",
            grouped(MOST.unsigned_abs())
        ),
        Some((_, example, _)) => {
            format!("write it like `{example}`, with one effect on each `effect:` line")
        }
        None => return Err(unlike_any_form(message, &words)),
    };
    Err(bad(message, help))
}

/// Of the spelling that fits longest: how many parts fit, its example, and the slot that failed.
type Furthest = Option<(usize, &'static str, Option<Slot>)>;

fn fitting_form(words: &[&str]) -> Result<(&'static Form, Effect), Furthest> {
    let mut furthest: Furthest = None;
    for (form, pattern, example) in forms::spellings() {
        let mut reader = Reader {
            rest: words,
            fitting: 0,
        };
        match reader.effect(form, pattern) {
            Ok(effect) => return Ok((form, effect)),
            Err(wanted) if furthest.is_none_or(|(best, ..)| reader.fitting > best) => {
                furthest = Some((reader.fitting, example, wanted));
            }
            Err(_) => {}
        }
    }
    Err(furthest)
}

/// The error for a phrase whose start fits no form.
fn unlike_any_form(message: String, words: &[&str]) -> Diagnostic {
    let alike = |(_, pattern, _): &(&Form, &str, &str)| {
        let key = pattern.split(' ').map(singular).find(|part| part.len() > 2);
        words
            .iter()
            .take(4)
            .any(|word| nearest(word, key).is_some())
    };
    match forms::spellings().find(alike) {
        Some((.., example)) => bad(message, format!("did you mean something like `{example}`?")),
        None => Diagnostic::error(Code::BadEffect, message).worded_help(|wording| {
            wording.pick(
                "for a power that only people can play, write `text: \"…\"` in place of `effect:`; \
                 `deckpress explain bad-effect` lists the effects",
                "choose an effect from the menu, or take this one out and describe the power in words",
            )
        }),
    }
}

fn validated(effect: Effect, typed: &str) -> Result<Effect, Diagnostic> {
    let typed = shortened(typed);
    let zero = Amount::Number(0);
    let idle = effect.amount == zero && !matches!(effect.action, Action::Set(_));
    if idle || effect.lasts == Some(zero) || effect.repeats == Some(zero) {
        return Err(bad(
            format!("`{typed}` does nothing, because of the 0"),
            "write a number of 1 or more",
        ));
    }
    if effect.lasts.is_some() && !effect.action.can_last() {
        return Err(bad(
            format!("`{typed}` happens at once, so it cannot last for some turns"),
            "take the `for … turns` out, or write `each turn for 2 turns` to make it happen again",
        ));
    }
    match (effect.action, effect.target) {
        (Action::Swap(_), target) if target.is_plural() || target == Target::This => Err(bad(
            format!("`{typed}` needs exactly one other card to swap with"),
            "write `enemy` or `ally` as its target",
        )),
        (Action::Attack { .. }, Target::This) => Err(bad(
            "a card cannot attack itself",
            "write `attack enemy`, or `deal 1 damage to self`",
        )),
        _ => Ok(effect),
    }
}

/// The phrase with a space around every sign and in place of every `'s`.
fn spaced(typed: &str) -> String {
    canonical(typed.trim().trim_end_matches('.'))
        .replace('’', "'")
        .replace("can't", "cannot")
        .replace("can not", "cannot")
        .replace("'s ", "' ")
        .replace('\'', " ' ")
        .replace('+', " + ")
        .replace(['-', '−', '–'], " - ")
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

struct Reader<'a> {
    rest: &'a [&'a str],
    /// How many parts of the pattern have fitted.
    fitting: usize,
}

impl Reader<'_> {
    /// Fails with the slot that did not fit, or with `None` if it was a word.
    fn effect(&mut self, form: &Form, pattern: &'static str) -> Result<Effect, Option<Slot>> {
        let (mut target, mut amount, mut stat) = (Target::This, Amount::Number(1), Stat::Hearts);
        for part in forms::parts(pattern) {
            match part {
                Part::Slot(slot @ Slot::Target) => target = self.target().ok_or(slot)?,
                Part::Slot(slot @ Slot::Stat) => stat = self.word(Stat::named).ok_or(slot)?,
                Part::Slot(slot) => amount = self.amount().ok_or(slot)?,
                Part::Word(word) if self.take(singular(word)) => {}
                Part::Word(_) => return Err(None),
            }
            // A target alone starts too many forms to tell which one was meant.
            self.fitting += usize::from(part != Part::Slot(Slot::Target) || self.fitting > 0);
        }
        let lasts = self.turns("for")?;
        let repeats = self.turns("each turn for")?;
        match self.rest {
            [] => Ok(Effect {
                action: (form.action)(stat),
                target,
                amount,
                lasts,
                repeats,
            }),
            _ => Err(None),
        }
    }

    fn turns(&mut self, opening: &str) -> Result<Option<Amount>, Option<Slot>> {
        if !self.take(opening) {
            return Ok(None);
        }
        let turns = self
            .amount()
            .or_else(|| self.take("a").then_some(Amount::Number(1)))
            .ok_or(Slot::Amount)?;
        if self.take("turn") {
            Ok(Some(turns))
        } else {
            Err(None)
        }
    }

    fn target(&mut self) -> Option<Target> {
        let all = self.take("all");
        let _ = self.take("the") || self.take("an");
        let &(_, target, _) = TARGETS.iter().find(|(words, ..)| self.take(words))?;
        Some(match target {
            Target::Ally if all => Target::Allies,
            Target::Enemy if all => Target::Enemies,
            _ => target,
        })
    }

    fn amount(&mut self) -> Option<Amount> {
        match AMOUNTS.iter().find(|(words, _)| self.take(words)) {
            Some(&(_, amount)) => Some(amount),
            None => self
                .word(|word| word.parse().ok().filter(|number| *number <= MOST))
                .map(Amount::Number),
        }
    }

    fn word<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let (first, rest) = self.rest.split_first()?;
        read(first).inspect(|_| self.rest = rest)
    }

    /// Takes all of these words, each with or without a final s, or none of them.
    fn take(&mut self, wanted: &str) -> bool {
        let before = self.rest;
        let fits = |word: &str, part: &str| word == part || word.strip_suffix('s') == Some(part);
        let taken = wanted
            .split(' ')
            .all(|part| self.word(|word| fits(word, part).then_some(())).is_some());
        if !taken {
            self.rest = before;
        }
        taken
    }
}

/// Reads what follows `when:`.
pub fn trigger(typed: &str) -> Result<Trigger, Diagnostic> {
    let words = canonical(typed);
    let fits =
        |trigger: &Trigger| trigger.name().trim_end_matches('s') == words.trim_end_matches('s');
    Trigger::ALL.into_iter().find(fits).ok_or_else(|| {
        let message = format!(
            "`{}` is not a moment at which an ability can go off",
            shortened(typed)
        );
        Diagnostic::error(Code::BadEffect, message).suggest(&words, Trigger::ALL.map(Trigger::name))
    })
}

/// Reads what follows `chance:`.
pub fn chance(typed: &str) -> Result<Chance, Diagnostic> {
    let words = canonical(typed);
    let number = |word: &str| {
        word.trim()
            .parse::<u32>()
            .ok()
            .filter(|&number| i64::from(number) <= MOST)
    };
    let help = "write `1 in 2` for a coin, or from `1 in 6` to `5 in 6` for a die";
    match words
        .split_once("in")
        .and_then(|(hits, of)| number(hits).zip(number(of)))
    {
        Some((0, _)) => Err(bad(format!("a chance of {words} never comes true"), help)),
        Some((hits, of)) if hits > of => Err(bad(
            format!("a chance of {words} is more than always"),
            help,
        )),
        Some((hits, of)) => Ok(Chance { hits, of }),
        None => Err(bad(format!("`{}` is not a chance", shortened(typed)), help)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn every_example_in_a_message_is_an_effect_of_its_form() {
        for (form, _, example) in forms::spellings() {
            assert_eq!(read(example).unwrap().0.id, form.id);
        }
    }

    #[test]
    fn spelling_does_not_matter() {
        for (one, other) in [
            ("The Enemy’s  DEFENCE becomes 0", "enemy's defense become 0"),
            (
                "all enemies get -1 attack for 1 turn",
                "enemies gets - 1 attack for 1 turns",
            ),
            ("swap heart with an ally.", "swap hearts with ally"),
            (
                "all the enemies' attack becomes 1",
                "enemies's attack becomes 1",
            ),
            (
                "deal the damage to the attacker",
                "deal the damage damage to attacker",
            ),
            (
                "all other allies can't use power",
                "other allies cannot use powers",
            ),
        ] {
            assert_eq!(effect(one).unwrap(), effect(other).unwrap());
        }
    }

    #[test]
    fn a_lasting_effect_can_repeat() {
        let expected = Effect {
            action: Action::Lower(Stat::Defense),
            target: Target::Enemy,
            amount: Amount::Die,
            lasts: Some(Amount::Number(2)),
            repeats: Some(Amount::Number(3)),
        };
        assert_eq!(
            effect("enemy gets -a die roll defense for 2 turns each turn for 3 turns"),
            Ok(expected)
        );
    }

    #[test]
    fn a_near_miss_is_shown_the_right_form() {
        for (typed, help) in [
            ("deal 3 damage", "`deal 3 damage to enemy`"),
            ("deal 2.5 damage to enemy", "a whole number"),
            ("heal my friend by 2", "`heal ally by 2`"),
            ("swap hearts with grandma", "a target is"),
            ("sheild self from 2 damage", "`shield self from 2 damage`"),
            ("make everyone sad", "`text: "),
            ("deal 0 damage to enemy", "1 or more"),
            ("deal 1 damage to enemy for 2 turns", "each turn for"),
            ("swap hearts with enemies", "`enemy` or `ally`"),
        ] {
            let found = effect(typed).unwrap_err().help.unwrap();
            assert!(found.contains(help), "{typed}: {found}");
        }
    }

    #[test]
    fn a_chance_lies_between_never_and_always() {
        assert_eq!(chance("2 IN 6"), Ok(Chance { hits: 2, of: 6 }));
        for typed in ["0 in 6", "7 in 6", "1 in 0", "half", "-1 in 2"] {
            assert_eq!(chance(typed).unwrap_err().code, Code::BadEffect);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn any_words_give_an_effect_or_an_error_with_help(
            typed in "((deal|gets|self|enemy|'s|for|each|turn|to|damage|attack|[-+]|[0-9]{1,22}|\\PC) ?){0,9}"
        ) {
            prop_assert!(effect(&typed).err().is_none_or(|error| error.help.is_some()));
        }
    }
}
