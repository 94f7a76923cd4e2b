//! What an effect can say: an action, its target, an amount and how long it lasts.

use serde::Serialize;

use crate::game::{Game, Record};
use crate::language::{Language, say};

/// A number on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stat {
    Hearts,
    Attack,
    Defense,
}

impl Stat {
    /// In the order in which [`Stats`] holds them.
    pub const ALL: [Self; 3] = [Self::Hearts, Self::Attack, Self::Defense];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hearts => "hearts",
            Self::Attack => "attack",
            Self::Defense => "defense",
        }
    }

    /// The stat that a canonical word names, in the singular or the plural.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|stat| stat.name().trim_end_matches('s') == word.trim_end_matches('s'))
    }
}

/// One number for each [`Stat`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stats {
    pub hearts: i64,
    pub attack: i64,
    pub defense: i64,
}

impl Stats {
    /// No stat goes past this, so that no sum of them overflows.
    pub const LIMIT: i64 = 1_000_000_000_000;

    /// A card's printed stats, if it has all three.
    pub fn of(card: &Record, game: &Game) -> Option<Self> {
        Self::read(|stat| card.get(game.field_id(stat.name())?).number())
    }

    /// What a power costs.
    pub fn cost_of(power: &Record, game: &Game) -> Self {
        let part = |stat: Stat| {
            power
                .get(game.field_id(&format!("cost-{}", stat.name()))?)
                .number()
        };
        Self::read(|stat| part(stat).or(Some(0.0))).unwrap_or_default()
    }

    fn read(number: impl Fn(Stat) -> Option<f64>) -> Option<Self> {
        let whole =
            |stat| number(stat).map(|number| (number as i64).clamp(-Self::LIMIT, Self::LIMIT));
        Some(Self {
            hearts: whole(Stat::Hearts)?,
            attack: whole(Stat::Attack)?,
            defense: whole(Stat::Defense)?,
        })
    }

    /// Whether there is at least `cost` of every stat.
    pub fn covers(self, cost: Self) -> bool {
        Stat::ALL.into_iter().all(|stat| self[stat] >= cost[stat])
    }
}

impl std::ops::Index<Stat> for Stats {
    type Output = i64;

    fn index(&self, stat: Stat) -> &i64 {
        match stat {
            Stat::Hearts => &self.hearts,
            Stat::Attack => &self.attack,
            Stat::Defense => &self.defense,
        }
    }
}

impl std::ops::IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i64 {
        match stat {
            Stat::Hearts => &mut self.hearts,
            Stat::Attack => &mut self.attack,
            Stat::Defense => &mut self.defense,
        }
    }
}

/// Whom an effect reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// `self`.
    This,
    Ally,
    Allies,
    OtherAllies,
    Enemy,
    Enemies,
    Attacker,
    /// `target`: the card that this one is attacking.
    Victim,
}

impl Target {
    pub fn is_plural(self) -> bool {
        matches!(self, Self::Allies | Self::OtherAllies | Self::Enemies)
    }

    pub fn is_hostile(self) -> bool {
        matches!(
            self,
            Self::Enemy | Self::Enemies | Self::Attacker | Self::Victim
        )
    }
}

/// How much, or how many turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Number(i64),
    Die,
    /// The damage of the trigger.
    Damage,
}

/// A change to the rules for one card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Modifier {
    CannotBeAttacked,
    CannotBeHarmed,
    CannotUsePowers,
    CannotSwitch,
    ActsOnEntry,
    IgnoresDefense,
}

impl Modifier {
    pub const ALL: [Self; 6] = [
        Self::CannotBeAttacked,
        Self::CannotBeHarmed,
        Self::CannotUsePowers,
        Self::CannotSwitch,
        Self::ActsOnEntry,
        Self::IgnoresDefense,
    ];

    /// The key of its wording.
    pub fn wording(self) -> &'static str {
        match self {
            Self::CannotBeAttacked => "cannot-be-attacked",
            Self::CannotBeHarmed => "cannot-be-harmed",
            Self::CannotUsePowers => "cannot-use-powers",
            Self::CannotSwitch => "cannot-switch",
            Self::ActsOnEntry => "acts-on-entry",
            Self::IgnoresDefense => "ignores-defense",
        }
    }

    /// The English words that follow a card's name.
    pub fn predicate(self) -> String {
        Language::english().write(&say(self.wording()))
    }
}

/// What an effect does to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Deal,
    Heal,
    Raise(Stat),
    Lower(Stat),
    Set(Stat),
    Swap(Stat),
    Stun,
    Shield,
    Attack { piercing: bool },
    SwitchOut,
    Defeat,
    Revive,
    Grant(Modifier),
}

impl Action {
    /// Whether it is a state of the target, which can hold for a time, and not an event.
    pub fn can_last(self) -> bool {
        match self {
            Self::Raise(stat) | Self::Lower(stat) | Self::Set(stat) | Self::Swap(stat) => {
                stat != Stat::Hearts
            }
            Self::Grant(_) => true,
            _ => false,
        }
    }

    /// Whether it can take hearts from its target, whatever the target's defense.
    pub fn wounds(self) -> bool {
        matches!(
            self,
            Self::Deal
                | Self::Defeat
                | Self::Lower(Stat::Hearts)
                | Self::Set(Stat::Hearts)
                | Self::Swap(Stat::Hearts)
        )
    }
}

/// One `effect` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub action: Action,
    pub target: Target,
    /// 1 for an action that takes none.
    pub amount: Amount,
    /// `for 2 turns`.
    pub lasts: Option<Amount>,
    /// `each turn for 3 turns`.
    pub repeats: Option<Amount>,
}

impl Effect {
    pub fn amounts(&self) -> impl Iterator<Item = Amount> {
        [Some(self.amount), self.lasts, self.repeats]
            .into_iter()
            .flatten()
    }
}

/// What sets off an automatic ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Entering,
    TurnStarts,
    TurnEnds,
    Attacking,
    Attacked,
    Damaged,
    Defeated,
}

impl Trigger {
    pub const ALL: [Self; 7] = [
        Self::Entering,
        Self::TurnStarts,
        Self::TurnEnds,
        Self::Attacking,
        Self::Attacked,
        Self::Damaged,
        Self::Defeated,
    ];

    /// As typed after `when:`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Entering => "entering",
            Self::TurnStarts => "turn starts",
            Self::TurnEnds => "turn ends",
            Self::Attacking => "attacking",
            Self::Attacked => "attacked",
            Self::Damaged => "damaged",
            Self::Defeated => "defeated",
        }
    }

    /// The key of its wording.
    pub fn wording(self) -> &'static str {
        match self {
            Self::Entering => "when-entering",
            Self::TurnStarts => "when-turn-starts",
            Self::TurnEnds => "when-turn-ends",
            Self::Attacking => "when-attacking",
            Self::Attacked => "when-attacked",
            Self::Damaged => "when-damaged",
            Self::Defeated => "when-defeated",
        }
    }

    /// As an English card prints it.
    pub fn label(self) -> String {
        Language::english().write(&say(self.wording()))
    }

    /// The target that it gives, and with it `the damage`.
    pub fn gives(self) -> Option<Target> {
        match self {
            Self::Attacking => Some(Target::Victim),
            Self::Attacked | Self::Damaged | Self::Defeated => Some(Target::Attacker),
            Self::Entering | Self::TurnStarts | Self::TurnEnds => None,
        }
    }
}

/// When a power works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    /// When its owner spends the card's action on it.
    #[default]
    Action,
    /// All the time while the card is in play.
    Standing,
    When(Trigger),
}

impl Timing {
    pub fn new(trigger: Option<Trigger>, automatic: bool) -> Self {
        match (trigger, automatic) {
            (Some(trigger), _) => Self::When(trigger),
            (None, true) => Self::Standing,
            (None, false) => Self::Action,
        }
    }
}

/// `2 in 6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    pub hits: u32,
    pub of: u32,
}
