//! Reads the words after `effect:`, `when:` and `chance:`.

use super::{Amount, Chance, Deed, Effect, Modifier, Stat, Target, Trigger};
use crate::diagnostic::words::{grouped, shortened};
use crate::diagnostic::{Code, Diagnostic, nearest, suggestion};
use crate::syntax::canonical;

/// The largest number in an effect.
pub const MOST: i64 = 1_000_000;

/// One row of the effect table. In its pattern `T` is a target, `N` an amount and `S` a stat.
struct Form {
    pattern: &'static str,
    example: &'static str,
    deed: fn(Stat) -> Deed,
}

const fn form(pattern: &'static str, example: &'static str, deed: fn(Stat) -> Deed) -> Form {
    Form {
        pattern,
        example,
        deed,
    }
}

const FORMS: &[Form] = &[
    form("deal N damage to T", "deal 3 damage to enemy", |_| {
        Deed::Deal
    }),
    form("deal N to T", "deal the damage to attacker", |_| Deed::Deal),
    form("heal T by N", "heal self by 2", |_| Deed::Heal),
    form("heal T by N heart", "heal self by 2", |_| Deed::Heal),
    form("T get + N S", "self gets +2 attack", Deed::Raise),
    form("T get N S", "self gets +2 attack", Deed::Raise),
    form(
        "T get - N S",
        "enemy gets -1 defense for 2 turns",
        Deed::Lower,
    ),
    form("stun T for N turn", "stun enemy for 1 turn", |_| Deed::Stun),
    form(
        "shield T from N damage",
        "shield self from 3 damage",
        |_| Deed::Shield,
    ),
    form("shield T from N", "shield self from the damage", |_| {
        Deed::Shield
    }),
    form(
        "attack T ignoring defense",
        "attack enemy ignoring defense",
        |_| Deed::Attack { piercing: true },
    ),
    form("attack T", "attack enemy", |_| Deed::Attack {
        piercing: false,
    }),
    form("switch out T", "switch out enemy", |_| Deed::SwitchOut),
    form("defeat T", "defeat enemy", |_| Deed::Defeat),
    form("T ' S become N", "enemy's attack becomes 0", Deed::Set),
    form("T S become N", "enemy's attack becomes 0", Deed::Set),
    form("swap S with T", "swap hearts with enemy", Deed::Swap),
    form("revive with N heart", "revive with 3 hearts", |_| {
        Deed::Revive
    }),
    form(
        "T cannot be attacked",
        "self cannot be attacked for 2 turns",
        |_| Deed::Grant(Modifier::CannotBeAttacked),
    ),
    form(
        "T cannot be harmed",
        "self cannot be harmed for 1 turn",
        |_| Deed::Grant(Modifier::CannotBeHarmed),
    ),
    form(
        "T cannot use power",
        "enemy cannot use powers for 2 turns",
        |_| Deed::Grant(Modifier::CannotUsePowers),
    ),
    form("T cannot switch", "enemies cannot switch", |_| {
        Deed::Grant(Modifier::CannotSwitch)
    }),
    form("T act on entry", "self acts on entry", |_| {
        Deed::Grant(Modifier::ActsOnEntry)
    }),
    form("T ignore defense", "self ignores defense", |_| {
        Deed::Grant(Modifier::IgnoresDefense)
    }),
];

const TARGETS: &[(&str, Target)] = &[
    ("self", Target::This),
    ("ally", Target::Ally),
    ("allies", Target::Allies),
    ("other allies", Target::OtherAllies),
    ("enemy", Target::Enemy),
    ("enemies", Target::Enemies),
    ("attacker", Target::Attacker),
    ("target", Target::Victim),
];

/// The error for a phrase or a combination that means nothing.
pub fn bad(message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::BadEffect, message).help(help)
}

/// Reads one `effect` line.
pub fn effect(typed: &str) -> Result<Effect, Diagnostic> {
    let text = spaced(typed);
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut furthest: Option<(usize, &Form, Option<&str>)> = None;
    for form in FORMS {
        let mut reader = Reader {
            rest: &words,
            fitting: 0,
        };
        match reader.effect(form) {
            Ok(effect) => return sensible(effect, typed),
            Err(wanted) if furthest.is_none_or(|(best, ..)| reader.fitting > best) => {
                furthest = Some((reader.fitting, form, wanted));
            }
            Err(_) => {}
        }
    }
    let help = match furthest.filter(|&(fitting, ..)| fitting > 0) {
        Some((_, form, Some("T"))) => format!(
            "write it like `{}`; a target is self, ally, allies, other allies, enemy, enemies, attacker or target",
            form.example
        ),
        Some((_, form, Some("N"))) => format!(
            "write it like `{}`; an amount is a whole number up to {}, `a die roll` or `the damage`",
            form.example,
            grouped(MOST.unsigned_abs())
        ),
        Some((_, form, _)) => format!(
            "write it like `{}`, with one effect on each `effect:` line",
            form.example
        ),
        None => lookalike(&words),
    };
    Err(bad(
        format!(
            "`{}` is not an effect that deckpress can play",
            shortened(typed)
        ),
        help,
    ))
}

/// Help for a phrase whose start fits no form.
fn lookalike(words: &[&str]) -> String {
    let alike = |form: &&Form| {
        let key = form.pattern.split(' ').find(|part| part.len() > 2);
        words
            .iter()
            .take(4)
            .any(|word| nearest(word, key).is_some())
    };
    match FORMS.iter().find(alike) {
        Some(form) => format!("did you mean something like `{}`?", form.example),
        None => {
            "for a power that only people can play, write `text: \"…\"` in place of `effect:`; \
                 `deckpress explain bad-effect` lists the effects"
                .to_owned()
        }
    }
}

fn sensible(effect: Effect, typed: &str) -> Result<Effect, Diagnostic> {
    let typed = shortened(typed);
    let zero = Amount::Number(0);
    let idle = effect.amount == zero && !matches!(effect.deed, Deed::Set(_));
    if idle || effect.lasts == Some(zero) || effect.repeats == Some(zero) {
        return Err(bad(
            format!("`{typed}` does nothing, because of the 0"),
            "write a number of 1 or more",
        ));
    }
    if effect.lasts.is_some() && !effect.deed.can_last() {
        return Err(bad(
            format!("`{typed}` happens at once, so it cannot last for some turns"),
            "take the `for … turns` out, or write `each turn for 2 turns` to make it happen again",
        ));
    }
    match (effect.deed, effect.target) {
        (Deed::Swap(_), target) if target.is_plural() || target == Target::This => Err(bad(
            format!("`{typed}` needs exactly one other card to swap with"),
            "write `enemy` or `ally` as its target",
        )),
        (Deed::Attack { .. }, Target::This) => Err(bad(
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

struct Reader<'a> {
    rest: &'a [&'a str],
    /// How many parts of the pattern have fitted.
    fitting: usize,
}

impl Reader<'_> {
    /// Fails with the part of the pattern that did not fit, or with none if words were left over.
    fn effect(&mut self, form: &Form) -> Result<Effect, Option<&'static str>> {
        let (mut target, mut amount, mut stat) = (Target::This, Amount::Number(1), Stat::Hearts);
        for part in form.pattern.split(' ') {
            match part {
                "T" => target = self.target().ok_or(Some(part))?,
                "N" => amount = self.amount().ok_or(Some(part))?,
                "S" => stat = self.word(Stat::named).ok_or(Some(part))?,
                _ if self.take(part) => {}
                _ => return Err(Some(part)),
            }
            // A target alone starts too many forms to tell which one was meant.
            self.fitting += usize::from(part != "T" || self.fitting > 0);
        }
        let lasts = self.turns("for")?;
        let repeats = self.turns("each turn for")?;
        match self.rest {
            [] => Ok(Effect {
                deed: (form.deed)(stat),
                target,
                amount,
                lasts,
                repeats,
            }),
            _ => Err(None),
        }
    }

    fn turns(&mut self, opening: &str) -> Result<Option<Amount>, Option<&'static str>> {
        if !self.take(opening) {
            return Ok(None);
        }
        let turns = self
            .amount()
            .or_else(|| self.take("a").then_some(Amount::Number(1)))
            .ok_or(Some("N"))?;
        if self.take("turn") {
            Ok(Some(turns))
        } else {
            Err(None)
        }
    }

    fn target(&mut self) -> Option<Target> {
        let all = self.take("all");
        let _ = self.take("the") || self.take("an");
        let &(_, target) = TARGETS.iter().find(|(words, _)| self.take(words))?;
        Some(match target {
            Target::Ally if all => Target::Allies,
            Target::Enemy if all => Target::Enemies,
            _ => target,
        })
    }

    fn amount(&mut self) -> Option<Amount> {
        if self.take("a die roll") {
            Some(Amount::Die)
        } else if self.take("the damage") {
            Some(Amount::Damage)
        } else {
            self.word(|word| word.parse().ok().filter(|number| *number <= MOST))
                .map(Amount::Number)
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
        bad(message, suggestion(&words, Trigger::ALL.map(Trigger::name)))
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
        for form in FORMS {
            let deed = effect(form.example).unwrap().deed;
            let sibling = Stat::ALL.into_iter().any(|stat| (form.deed)(stat) == deed);
            assert!(sibling, "{}", form.example);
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
            deed: Deed::Lower(Stat::Defense),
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
            ("heal my friend by 2", "a target is"),
            ("sheild self from 2 damage", "`shield self from 3 damage`"),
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
