//! The table of effects. The parser reads lines by it, and the app builds its menus from it.

use super::{Action, Amount, Modifier, Stat, Target};
use crate::diagnostic::words::listed;

/// One thing that an `effect` line can say.
#[derive(Debug)]
pub struct Form {
    /// A name that stays the same, for the app.
    pub id: &'static str,
    pub label: &'static str,
    /// The ways to write it, each a pattern and an example. The first is the usual one.
    ///
    /// In a pattern, `T` is a target, `N` an amount and `S` a stat. A word's final s may be left
    /// out or added, so `gets` also reads `get`.
    pub(super) spellings: &'static [(&'static str, &'static str)],
    /// Its action, given the stat that `S` names.
    pub(super) action: fn(Stat) -> Action,
}

/// A line is read as the first form that fits all of it.
#[rustfmt::skip]
pub const FORMS: &[Form] = &[
    Form { id: "damage", label: "Deal damage", action: |_| Action::Deal, spellings: &[
        ("deal N damage to T", "deal 3 damage to enemy"),
        ("deal N to T", "deal the damage to attacker"),
    ] },
    Form { id: "heal", label: "Heal", action: |_| Action::Heal, spellings: &[
        ("heal T by N", "heal self by 2"),
        ("heal T by N hearts", "heal self by 2"),
    ] },
    Form { id: "raise", label: "Make stronger", action: Action::Raise, spellings: &[
        ("T gets + N S", "self gets +2 attack"),
        ("T gets N S", "self gets +2 attack"),
    ] },
    Form { id: "lower", label: "Make weaker", action: Action::Lower, spellings: &[
        ("T gets - N S", "enemy gets -1 defense for 2 turns"),
    ] },
    Form { id: "stun", label: "Stun", action: |_| Action::Stun, spellings: &[
        ("stun T for N turns", "stun enemy for 1 turn"),
    ] },
    Form { id: "shield", label: "Shield", action: |_| Action::Shield, spellings: &[
        ("shield T from N damage", "shield self from 3 damage"),
        ("shield T from N", "shield self from the damage"),
    ] },
    Form { id: "pierce", label: "Attack through defense", action: |_| Action::Attack { piercing: true }, spellings: &[
        ("attack T ignoring defense", "attack enemy ignoring defense"),
    ] },
    Form { id: "attack", label: "Attack", action: |_| Action::Attack { piercing: false }, spellings: &[
        ("attack T", "attack enemy"),
    ] },
    Form { id: "switch-out", label: "Force a switch", action: |_| Action::SwitchOut, spellings: &[
        ("switch out T", "switch out enemy"),
    ] },
    Form { id: "defeat", label: "Defeat a card", action: |_| Action::Defeat, spellings: &[
        ("defeat T", "defeat enemy"),
    ] },
    Form { id: "set", label: "Set a number", action: Action::Set, spellings: &[
        ("T 's S becomes N", "enemy's attack becomes 0"),
        ("T S becomes N", "enemy's attack becomes 0"),
    ] },
    Form { id: "swap", label: "Swap numbers", action: Action::Swap, spellings: &[
        ("swap S with T", "swap hearts with enemy"),
    ] },
    Form { id: "revive", label: "Bring a card back", action: |_| Action::Revive, spellings: &[
        ("revive with N hearts", "revive with 3 hearts"),
    ] },
    Form { id: "no-attacks", label: "Safe from attacks", action: |_| Action::Grant(Modifier::CannotBeAttacked), spellings: &[
        ("T cannot be attacked", "self cannot be attacked for 2 turns"),
    ] },
    Form { id: "no-harm", label: "Safe from all harm", action: |_| Action::Grant(Modifier::CannotBeHarmed), spellings: &[
        ("T cannot be harmed", "self cannot be harmed for 1 turn"),
    ] },
    Form { id: "no-powers", label: "Block powers", action: |_| Action::Grant(Modifier::CannotUsePowers), spellings: &[
        ("T cannot use powers", "enemy cannot use powers for 2 turns"),
    ] },
    Form { id: "no-switch", label: "Trap", action: |_| Action::Grant(Modifier::CannotSwitch), spellings: &[
        ("T cannot switch", "enemies cannot switch"),
    ] },
    Form { id: "act-on-entry", label: "Act at once", action: |_| Action::Grant(Modifier::ActsOnEntry), spellings: &[
        ("T acts on entry", "self acts on entry"),
    ] },
    Form { id: "ignore-defense", label: "Ignore defense", action: |_| Action::Grant(Modifier::IgnoresDefense), spellings: &[
        ("T ignores defense", "self ignores defense"),
    ] },
];

/// Each target as it is typed, and its label.
pub(super) const TARGETS: &[(&str, Target, &str)] = &[
    ("self", Target::This, "this card"),
    ("ally", Target::Ally, "one of my cards"),
    ("allies", Target::Allies, "all my cards"),
    ("other allies", Target::OtherAllies, "my other cards"),
    ("enemy", Target::Enemy, "an enemy"),
    ("enemies", Target::Enemies, "all enemies"),
    ("attacker", Target::Attacker, "the attacker"),
    ("target", Target::Victim, "the card it attacks"),
];

/// The amounts that are not numbers, as they are typed.
pub(super) const AMOUNTS: &[(&str, Amount)] =
    &[("a die roll", Amount::Die), ("the damage", Amount::Damage)];

/// A place in a line that takes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Target,
    Amount,
    Stat,
    /// The turns in `for 2 turns`, which may follow an effect that can last.
    Lasts,
    /// The turns in `each turn for 3 turns`, which may follow any effect.
    Repeats,
}

/// A piece of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Word(&'static str),
    Slot(Slot),
}

pub(super) fn parts(pattern: &'static str) -> impl Iterator<Item = Part> {
    pattern.split(' ').map(|part| match part {
        "T" => Part::Slot(Slot::Target),
        "N" => Part::Slot(Slot::Amount),
        "S" => Part::Slot(Slot::Stat),
        word => Part::Word(word),
    })
}

/// One example of each effect, and the targets, as lines for people.
pub fn catalog() -> String {
    let examples = FORMS.iter().filter_map(|form| form.spellings.first());
    let lines: String = examples
        .map(|(_, example)| format!("- {example}\n"))
        .collect();
    let targets = listed(TARGETS.iter().map(|(words, ..)| words), "or");
    format!("The effects, each with an example:\n{lines}\nA target is {targets}.\n")
}

/// Every spelling of every form: the form, the pattern and the example.
pub(super) fn spellings() -> impl Iterator<Item = (&'static Form, &'static str, &'static str)> {
    FORMS.iter().flat_map(|form| {
        form.spellings
            .iter()
            .map(move |&(pattern, example)| (form, pattern, example))
    })
}
