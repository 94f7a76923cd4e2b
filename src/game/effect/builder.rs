//! Effects as menus: from a form and its values to a line, and back.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::line::{self, Line};
use super::mistakes::{line_error, timing_error};
use super::pattern::{Part, SPELLINGS, Slot};
use super::target::reachable;
use super::words::{joined, words};
use super::{Action, Effect, FORMS, Form, Stat, Target, Throw, Timing};

/// Each slot's value as it is typed, such as `enemy` or `3`.
pub type Values = BTreeMap<Slot, String>;

/// One entry of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// As it is typed.
    pub value: &'static str,
    pub label: &'static str,
}

/// The usual values of `chance:`.
#[rustfmt::skip]
pub const CHANCES: [Choice; 5] = [
    Choice { value: "1 in 2", label: "A coin shows heads" },
    Choice { value: "1 in 6", label: "A die shows 6" },
    Choice { value: "2 in 6", label: "A die shows 5 or 6" },
    Choice { value: "4 in 6", label: "A die shows 3 or more" },
    Choice { value: "5 in 6", label: "A die shows 2 or more" },
];

/// The usual words for the slots that take more than a number.
#[rustfmt::skip]
const MENUS: [(Slot, &[&str]); 5] = [
    (Slot::Amount, &["a die roll", "2 dice", "the damage", "my attack", "my defense", "my counters", "its attack", "half its hearts", "the roll", "all"]),
    (Slot::Source, &["everyone", "attacks", "powers", "fire cards", "legends"]),
    (Slot::Per, &["of my defeated cards", "of their defeated cards", "card I have defeated", "enemy", "ally", "card in my deck", "heart I have lost", "counter on me", "turn I have been in play", "heads"]),
    (Slot::Until, &["a coin shows heads", "a die shows 6", "it is attacked", "it is damaged", "it is healed", "it attacks"]),
    (Slot::Condition, &["I have 2 hearts or fewer", "it has 3 hearts or fewer", "it is stunned", "it is hurt", "my friend is in play", "I have 3 counters", "a coin shows heads", "heads", "tails", "the roll is 5 or more", "I win", "I lose"]),
];

/// The slots that may follow a form, each with the words before and after its value.
const EXTRAS: [(Slot, &str, &str); 7] = [
    (Slot::Per, "for each", ""),
    (Slot::Times, "", "times"),
    (Slot::Lasts, "for", "turns"),
    (Slot::Repeats, "each turn for", "turns"),
    (Slot::Until, "until", ""),
    (Slot::Delay, "in", "turns"),
    (Slot::Condition, "if", ""),
];

impl Slot {
    #[rustfmt::skip]
    pub const ALL: [Self; 14] = [
        Self::Target, Self::Amount, Self::Stat, Self::OtherStat, Self::Source, Self::Word, Self::Card,
        Self::Per, Self::Lasts, Self::Repeats, Self::Until, Self::Delay, Self::Times, Self::Condition,
    ];

    /// Its name for programs, and its label for people.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Target => ("target", "Who"),
            Self::Amount => ("amount", "How much"),
            Self::Stat => ("stat", "Which number"),
            Self::OtherStat => ("other-stat", "Which other number"),
            Self::Source => ("source", "Which cards or hits"),
            Self::Word => ("word", "Which word"),
            Self::Card => ("card", "Which card"),
            Self::Per => ("per", "For each"),
            Self::Lasts => ("lasts", "For how many turns"),
            Self::Repeats => ("repeats", "Each turn, for how many turns"),
            Self::Until => ("until", "Until"),
            Self::Delay => ("delay", "After how many turns"),
            Self::Times => ("times", "How many times"),
            Self::Condition => ("if", "Only if"),
        }
    }

    pub fn name(self) -> &'static str {
        self.names().0
    }

    pub fn label(self) -> &'static str {
        self.names().1
    }

    /// Whether it takes any whole number beside its choices.
    pub fn takes_number(self) -> bool {
        matches!(
            self,
            Self::Amount | Self::Lasts | Self::Repeats | Self::Delay | Self::Times
        )
    }

    fn choices(self) -> Vec<Choice> {
        let plain = |value| Choice {
            value,
            label: value,
        };
        match self {
            Self::Target => reachable()
                .map(|row| Choice {
                    value: row.words,
                    label: row.label,
                })
                .collect(),
            Self::Stat | Self::OtherStat => Stat::ALL.map(|stat| plain(stat.name())).into(),
            _ => {
                let menu = MENUS.iter().filter(|(slot, _)| *slot == self);
                menu.flat_map(|(_, all)| all.iter().copied().map(plain))
                    .collect()
            }
        }
    }
}

impl Form {
    pub fn named(id: &str) -> Option<&'static Self> {
        FORMS.iter().find(|form| form.id == id)
    }

    /// The form and the values of a typed line, if it is an effect that the menus can hold.
    pub fn read(typed: &str) -> Option<(&'static Self, Values)> {
        let all = words(typed);
        let line = line::read(&all, None)
            .ok()
            .filter(|line| line_error(line, typed).is_none())?;
        let value = |&(slot, from, to): &(Slot, usize, usize)| {
            Some((slot, joined(all.get(all.len() - from..all.len() - to)?)))
        };
        let mut values: Values = line.filled.iter().filter_map(value).collect();
        for (_, value) in values
            .iter_mut()
            .filter(|(slot, it)| slot.takes_number() && *it == "a")
        {
            *value = "1".to_owned();
        }
        let Line { form, effect, .. } = &line;
        if effect.tests.is_empty() && form.has(Slot::Target) {
            values.insert(Slot::Target, effect.target.row().words.to_owned());
        }
        let has_stat = |stat: &Stat| (form.action)(*stat) == effect.action && form.has(Slot::Stat);
        values.extend(
            Stat::ALL
                .into_iter()
                .find(has_stat)
                .map(|it| (Slot::Stat, it.name().to_owned())),
        );
        values.extend((effect.times > 1).then(|| (Slot::Times, effect.times.to_string())));
        if let (super::Amount::Number(number), true) = (&effect.amount, form.has(Slot::Amount)) {
            values.insert(Slot::Amount, number.to_string());
        }
        if form.has(Slot::Source) && effect.object == super::Object::None {
            values.insert(Slot::Source, "everyone".to_owned());
        }
        let again = line::read(&words(&form.fill(&values)), Some(form)).ok()?;
        let is_same = (&again.effect, again.when, again.uses) == (effect, line.when, line.uses);
        is_same.then_some((form, values))
    }

    /// Its words and slots, in the order of the line.
    pub fn parts(&self) -> &'static [Part] {
        static PARTS: LazyLock<BTreeMap<&str, Vec<Part>>> = LazyLock::new(|| {
            FORMS
                .iter()
                .map(|form| (form.id, form.usual_parts()))
                .collect()
        });
        PARTS.get(self.id).map_or(&[], Vec::as_slice)
    }

    fn usual_parts(&self) -> Vec<Part> {
        let usual = SPELLINGS
            .iter()
            .filter(|spelling| spelling.form.id == self.id);
        // The usual spelling, with as many of its optional pieces as the example has.
        let example = words(self.example);
        let is_shown = |part: &Part| match part {
            Part::Word(wanted) => example
                .iter()
                .any(|word| super::words::fits(&word.text, wanted)),
            Part::Slot(slot, _) => *slot != Slot::Word || self.id == "tag",
        };
        let parts = usual
            .map(|it| &it.parts)
            .find(|parts| parts.iter().all(is_shown));
        let first = |part: &Part| match *part {
            Part::Word(words) => Part::Word(words.split('|').next().unwrap_or(words)),
            slot => slot,
        };
        parts.into_iter().flatten().map(first).collect()
    }

    pub(super) fn has(&self, slot: Slot) -> bool {
        self.parts()
            .iter()
            .any(|part| matches!(part, Part::Slot(it, _) if *it == slot))
    }

    /// The slots that may follow its parts, and that may be left out.
    pub fn extras(&self) -> Vec<Slot> {
        let action = (self.action)(Stat::Attack);
        let suits = |slot: &Slot| match slot {
            Slot::Per => self.has(Slot::Amount) && !matches!(action, Action::Throw(_)),
            Slot::Lasts => action.can_last(),
            Slot::Until => action.can_last() || self.id == "poison",
            Slot::Times => matches!(action, Action::Deal | Action::Attack { .. }),
            _ => !matches!(action, Action::Throw(_)),
        };
        EXTRAS
            .iter()
            .map(|(slot, ..)| *slot)
            .filter(suits)
            .collect()
    }

    /// The values of its example.
    pub fn defaults(&self) -> Values {
        Self::read(self.example)
            .map(|(_, values)| values)
            .unwrap_or_default()
    }

    /// The line for these values. One that the form needs and `values` lacks comes from the example.
    pub fn write(&self, values: &Values) -> String {
        let mut all = self.defaults();
        all.retain(|&slot, _| slot < Slot::Per);
        all.extend(
            values
                .clone()
                .into_iter()
                .filter(|(_, value)| !value.is_empty()),
        );
        self.fill(&all)
    }

    fn fill(&self, values: &Values) -> String {
        let stat = values.get(&Slot::Stat).and_then(|stat| Stat::named(stat));
        let can_last = (self.action)(stat.unwrap_or(Stat::Attack)).can_last();
        let mut words: Vec<&str> = Vec::new();
        for &part in self.parts() {
            words.push(match part {
                Part::Word(word) => word,
                Part::Slot(slot, _) => values.get(&slot).map_or("", String::as_str),
            });
        }
        for (slot, before, after) in EXTRAS {
            if let Some(value) = values
                .get(&slot)
                .filter(|_| slot != Slot::Lasts || can_last)
            {
                words.extend([before, value, after]);
            }
        }
        sentence(&words)
    }
}

/// What a form can be in a power with one of some timings.
pub struct Menus<'a> {
    form: &'a Form,
    timings: &'a [Timing],
    /// The values nearest to the form's example that such a power can have.
    pub example: Values,
}

impl<'a> Menus<'a> {
    /// Gives `None` if no such power can have the form.
    pub fn new(form: &'a Form, timings: &'a [Timing]) -> Option<Self> {
        let mut menus = Self {
            form,
            timings,
            example: form.defaults(),
        };
        let mut bare = menus.example.clone();
        bare.retain(|&slot, _| slot < Slot::Per);
        menus.example = [menus.example.clone(), bare]
            .into_iter()
            .find_map(|mut values| {
                let mut others = reachable().filter(|_| form.has(Slot::Target));
                while !menus.is_valid(&values) {
                    values.insert(Slot::Target, others.next()?.words.to_owned());
                }
                Some(values)
            })?;
        Some(menus)
    }

    /// The words that a slot can take. So `attacker` is there only if the trigger gives one.
    pub fn choices(&self, slot: Slot) -> Vec<Choice> {
        let mut choices = slot.choices();
        choices.retain(|choice| self.allows(slot, choice.value));
        choices
    }

    pub fn allows(&self, slot: Slot, value: &str) -> bool {
        let mut values = self.example.clone();
        values.retain(|&slot, _| slot < Slot::Per);
        values.insert(slot, value.to_owned());
        self.is_valid(&values)
    }

    fn is_valid(&self, values: &Values) -> bool {
        let typed = self.form.fill(values);
        // Any throw may have come before the line.
        let throws = [
            Throw::Coin,
            Throw::Coins,
            Throw::Die,
            Throw::RockPaperScissors,
        ];
        let throws = throws.map(|throw| Effect::new(Action::Throw(throw), Target::This));
        line::read(&words(&typed), Some(self.form)).is_ok_and(|line| {
            let suits = |&timing: &Timing| {
                let earlier = throws.iter().filter(|_| timing != Timing::Standing);
                // A line that brings its own trigger gives it to an ability that has none.
                let own = line.when.map(Timing::When);
                let is_free = own.is_none_or(|own| [own, Timing::Standing].contains(&timing));
                let earlier = Vec::from_iter(earlier);
                is_free && timing_error(&line.effect, own.unwrap_or(timing), &earlier).is_none()
            };
            line_error(&line, &typed).is_none() && self.timings.iter().any(suits)
        })
    }
}

/// Joins a line's words as a person would: `1 turn`, `enemies get +2`, `enemy's hearts become`.
fn sentence(words: &[&str]) -> String {
    let mut line = String::new();
    let mut before = "";
    for &word in words.iter().filter(|word| !word.is_empty()) {
        // A verb loses its s after a plural, and a noun after 1.
        let is_plural = before == "hearts" || before.ends_with("ies") || before.ends_with("cards");
        let drops_s = (is_plural || before == "1") && word != "less";
        match (before, word) {
            ("the damage", "damage") => {}
            ("" | "+" | "-", _) => line += word,
            (_, "'s") => line += if is_plural { "'" } else { "'s" },
            (_, "has") if is_plural => line += " have",
            _ if drops_s => line += &format!(" {}", word.strip_suffix('s').unwrap_or(word)),
            _ => line += &format!(" {word}"),
        }
        before = word;
    }
    line
}
