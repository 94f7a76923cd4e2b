//! Effects as menus: from a form and its values to a line, and back.

use std::collections::BTreeMap;

use super::forms::{self, AMOUNTS, FORMS, Form, Part, Slot, TARGETS};
use super::{Amount, Effect, Stat, Timing, phrase, script};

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

impl Slot {
    pub const ALL: [Self; 5] = [
        Self::Target,
        Self::Amount,
        Self::Stat,
        Self::Lasts,
        Self::Repeats,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Target => "target",
            Self::Amount => "amount",
            Self::Stat => "stat",
            Self::Lasts => "lasts",
            Self::Repeats => "repeats",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Target => "Who",
            Self::Amount => "How much",
            Self::Stat => "Which number",
            Self::Lasts => "For how many turns",
            Self::Repeats => "Each turn, for how many turns",
        }
    }

    /// Whether it takes any whole number beside its choices.
    pub fn takes_number(self) -> bool {
        matches!(self, Self::Amount | Self::Lasts | Self::Repeats)
    }

    fn choices(self) -> Vec<Choice> {
        let plain = |value| Choice {
            value,
            label: value,
        };
        match self {
            Self::Target => TARGETS
                .iter()
                .map(|&(value, _, label)| Choice { value, label })
                .collect(),
            Self::Stat => Stat::ALL.map(|stat| plain(stat.name())).into(),
            _ => AMOUNTS.iter().map(|&(value, _)| plain(value)).collect(),
        }
    }
}

impl Form {
    pub fn named(id: &str) -> Option<&'static Self> {
        FORMS.iter().find(|form| form.id == id)
    }

    /// The form and the values of a typed line, if it is an effect.
    pub fn read(line: &str) -> Option<(&'static Self, Values)> {
        let (form, effect) = phrase::read(line).ok()?;
        let slots = form.parts().into_iter().filter_map(|part| match part {
            Part::Slot(slot) => Some(slot),
            Part::Word(_) => None,
        });
        let values = slots
            .chain([Slot::Lasts, Slot::Repeats])
            .filter_map(|slot| Some((slot, form.value_in(&effect, slot)?)));
        Some((form, values.collect()))
    }

    /// Its words and slots, in the order of the line.
    pub fn parts(&self) -> Vec<Part> {
        let usual = self.spellings.iter().take(1);
        usual
            .flat_map(|(pattern, _)| forms::parts(pattern))
            .collect()
    }

    /// The slots that may follow its parts, and that may be left out.
    pub fn extras(&self) -> Vec<Slot> {
        let lasts = (self.action)(Stat::Attack)
            .can_last()
            .then_some(Slot::Lasts);
        lasts.into_iter().chain([Slot::Repeats]).collect()
    }

    /// The values of its example.
    pub fn defaults(&self) -> Values {
        let read = self
            .spellings
            .first()
            .and_then(|(_, example)| Self::read(example));
        read.map(|(_, values)| values).unwrap_or_default()
    }

    /// The values of its example that every power can have: those that count no turns.
    fn required(&self) -> Values {
        let mut values = self.defaults();
        values.retain(|slot, _| !matches!(slot, Slot::Lasts | Slot::Repeats));
        values
    }

    /// The words that a slot can take in a power with one of these timings. So `attacker` is
    /// there only if the trigger gives one.
    pub fn choices(&self, slot: Slot, timings: &[Timing]) -> Vec<Choice> {
        let mut choices = slot.choices();
        choices.retain(|choice| self.allows(slot, choice.value, timings));
        choices
    }

    /// Whether a power with one of these timings can have this value in this slot.
    pub fn allows(&self, slot: Slot, value: &str, timings: &[Timing]) -> bool {
        let mut values = self.required();
        values.insert(slot, value.to_owned());
        match slot {
            Slot::Target => self.is_valid(&values, timings),
            _ => self.with_valid_target(values, timings).is_some(),
        }
    }

    /// The values nearest to its example that such a power can have, if it can have any.
    pub fn example(&self, timings: &[Timing]) -> Option<Values> {
        self.with_valid_target(self.defaults(), timings)
            .or_else(|| self.with_valid_target(self.required(), timings))
    }

    fn with_valid_target(&self, mut values: Values, timings: &[Timing]) -> Option<Values> {
        let mut others = TARGETS.iter();
        while !self.is_valid(&values, timings) {
            values.insert(Slot::Target, others.next()?.0.to_owned());
        }
        Some(values)
    }

    fn is_valid(&self, values: &Values, timings: &[Timing]) -> bool {
        phrase::read(&self.write(values)).is_ok_and(|(_, effect)| {
            let suits = |&timing: &Timing| script::timing_error(&effect, timing).is_none();
            timings.iter().any(suits)
        })
    }

    /// The line for these values. One that the form needs and `values` lacks comes from the example.
    pub fn write(&self, values: &Values) -> String {
        let mut all = self.required();
        all.extend(
            values
                .clone()
                .into_iter()
                .filter(|(_, value)| !value.is_empty()),
        );
        let stat = all.get(&Slot::Stat).and_then(|stat| Stat::named(stat));
        let can_last = (self.action)(stat.unwrap_or(Stat::Attack)).can_last();
        let mut words: Vec<&str> = Vec::new();
        for part in self.parts() {
            words.push(match part {
                Part::Word(word) => word,
                Part::Slot(slot) => all.get(&slot).map_or("", String::as_str),
            });
        }
        if let Some(turns) = all.get(&Slot::Lasts).filter(|_| can_last) {
            words.extend(["for", turns, "turns"]);
        }
        if let Some(turns) = all.get(&Slot::Repeats) {
            words.extend(["each turn for", turns, "turns"]);
        }
        sentence(&words)
    }

    fn value_in(&self, effect: &Effect, slot: Slot) -> Option<String> {
        let amount = match slot {
            Slot::Target => {
                let (words, ..) = TARGETS
                    .iter()
                    .find(|(_, target, _)| *target == effect.target)?;
                return Some((*words).to_owned());
            }
            Slot::Stat => {
                let stat = Stat::ALL
                    .into_iter()
                    .find(|&stat| (self.action)(stat) == effect.action)?;
                return Some(stat.name().to_owned());
            }
            Slot::Amount => effect.amount,
            Slot::Lasts => effect.lasts?,
            Slot::Repeats => effect.repeats?,
        };
        Some(match amount {
            Amount::Number(number) => number.to_string(),
            _ => AMOUNTS
                .iter()
                .find(|(_, known)| *known == amount)?
                .0
                .to_owned(),
        })
    }
}

/// Joins a line's words as a person would: `1 turn`, `enemies get +2`, `enemy's hearts become`.
fn sentence(words: &[&str]) -> String {
    let mut line = String::new();
    let mut before = "";
    for &word in words {
        // A verb loses its s after a plural, and a noun after 1.
        let drops_s = before == "1" || before == "hearts" || before.ends_with("ies");
        match (before, word) {
            ("the damage", "damage") => {}
            ("" | "+" | "-", _) => line += word,
            (_, "'s") => line += if drops_s { "'" } else { "'s" },
            _ if drops_s => line += &format!(" {}", word.trim_end_matches('s')),
            _ => line += &format!(" {word}"),
        }
        before = word;
    }
    line
}

#[cfg(test)]
mod tests {
    use super::super::Trigger;
    use super::*;

    #[test]
    fn every_form_writes_its_example_and_is_in_the_manual() {
        let manual = include_str!("../../../docs/effects.md");
        for form in FORMS {
            let example = form.spellings[0].1;
            assert_eq!(form.write(&form.defaults()), example);
            assert!(manual.contains(&format!("| `{example}` |")), "{example}");
            assert_eq!(Form::named(form.id).unwrap().label, form.label);
        }
        let words = TARGETS
            .iter()
            .map(|target| target.0)
            .chain(Trigger::ALL.map(Trigger::name));
        for word in words {
            assert!(manual.contains(&format!("| `{word}` |")), "{word}");
        }
    }

    #[test]
    fn every_choice_of_every_slot_reads_back() {
        let timing = Timing::When(Trigger::Attacked);
        for form in FORMS {
            for slot in form.required().into_keys().chain(form.extras()) {
                let choices = form
                    .choices(slot, &[timing])
                    .into_iter()
                    .map(|choice| choice.value);
                for value in choices.chain(["1", "7"].into_iter().filter(|_| slot.takes_number())) {
                    let mut values = form.required();
                    if slot == Slot::Lasts && values.contains_key(&Slot::Stat) {
                        values.insert(Slot::Stat, "attack".to_owned());
                    }
                    values.insert(slot, value.to_owned());
                    let line = form.write(&values);
                    let read = Form::read(&line).map(|(form, values)| (form.id, values));
                    assert_eq!(read, Some((form.id, values)), "{line}");
                }
            }
        }
        assert!(
            CHANCES
                .iter()
                .all(|chance| phrase::chance(chance.value).is_ok())
        );
    }

    #[test]
    fn lines_are_written_in_good_english() {
        for line in [
            "other allies get +1 heart",
            "enemies' hearts become 1",
            "deal the damage to attacker each turn for 1 turn",
        ] {
            let (form, values) = Form::read(line).unwrap();
            assert_eq!(form.write(&values), line);
        }
    }

    #[test]
    fn menus_hold_only_what_the_timing_allows() {
        let damage = Form::named("damage").unwrap();
        let offers = |value, timing| {
            damage
                .choices(Slot::Target, &[timing])
                .iter()
                .any(|choice| choice.value == value)
        };
        assert!(
            offers("attacker", Timing::When(Trigger::Damaged))
                && !offers("attacker", Timing::Action)
        );
        assert!(
            damage.example(&[Timing::Standing]).is_none()
                && Form::named("lower")
                    .unwrap()
                    .example(&[Timing::Standing])
                    .is_some()
        );
    }
}
