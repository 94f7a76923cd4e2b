//! What an effect can say: an action, its target, an amount and how long it lasts.

use serde::Serialize;

use super::{Amount, Check, Form, Measure, Name, Stat, Stats, Target, Test, Trigger, Who};
use crate::language::{Language, say};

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
    CannotAttack,
    CannotAct,
    CannotBeStunned,
    CannotBePoisoned,
    CannotBeHealed,
    /// Not even its automatic abilities work.
    HasNoPowers,
    /// Enemies cannot attack its allies.
    MustBeAttacked,
}

impl Modifier {
    pub const ALL: [Self; 13] = [
        Self::CannotBeAttacked,
        Self::CannotBeHarmed,
        Self::CannotUsePowers,
        Self::CannotSwitch,
        Self::ActsOnEntry,
        Self::IgnoresDefense,
        Self::CannotAttack,
        Self::CannotAct,
        Self::CannotBeStunned,
        Self::CannotBePoisoned,
        Self::CannotBeHealed,
        Self::HasNoPowers,
        Self::MustBeAttacked,
    ];

    /// The English words that follow a card's name.
    pub fn predicate(self) -> String {
        Language::english().write(&say(Form::of(Action::Grant(self)).says))
    }
}

/// How the damage that a card deals or takes is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    More,
    Less,
    Times,
    Half,
    AtMost,
    /// To nothing. Nor can the card lose hearts in any other way.
    Nothing,
}

/// A game of luck, whose result the lines after it can ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Throw {
    /// 1 is tails and 2 is heads.
    Coin,
    /// As many coins as the amount says. The result is the number of heads.
    Coins,
    Die,
    /// 1 is a loss, 2 a tie and 3 a win.
    RockPaperScissors,
}

impl Throw {
    /// The results of one throw run from 1 to this, and are equally likely.
    pub fn results(self) -> i64 {
        match self {
            Self::Coin | Self::Coins => 2,
            Self::Die => 6,
            Self::RockPaperScissors => 3,
        }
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
    /// With the card whose power it is.
    Swap(Stat),
    /// With another stat of the same card.
    Flip(Stat),
    /// What the target loses, the card whose power it is gains.
    Steal(Stat),
    Stun,
    Shield,
    Attack {
        piercing: bool,
    },
    SwitchOut,
    Defeat,
    Revive,
    ReviveAll,
    Grant(Modifier),
    Deals(Scale),
    Takes(Scale),
    Cure,
    AddCounters,
    RemoveCounters,
    Tag,
    CopyPowers,
    Recruit,
    GiveAway,
    Make,
    Transform,
    ExtraTurn,
    Win,
    Reveal,
    Throw(Throw),
}

impl Action {
    /// Whether it is a state of the target, which can hold for a time, and not an event.
    pub fn can_last(self) -> bool {
        match self {
            Self::Raise(stat)
            | Self::Lower(stat)
            | Self::Set(stat)
            | Self::Swap(stat)
            | Self::Flip(stat)
            | Self::Steal(stat) => stat != Stat::Hearts,
            Self::Grant(_) | Self::Deals(_) | Self::Takes(_) => true,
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
                | Self::Flip(Stat::Hearts)
                | Self::Steal(Stat::Hearts)
        )
    }

    /// Whether it is done to cards, and not for a player.
    pub fn has_target(self) -> bool {
        !matches!(
            self,
            Self::Revive
                | Self::ReviveAll
                | Self::Win
                | Self::Make
                | Self::ExtraTurn
                | Self::Throw(_)
        )
    }

    /// Whether it can be done to a card in a deck, which keeps no change but to its hearts.
    pub fn reaches_decks(self) -> bool {
        matches!(
            self,
            Self::Deal
                | Self::Heal
                | Self::Defeat
                | Self::Lower(Stat::Hearts)
                | Self::Set(Stat::Hearts)
                | Self::Steal(Stat::Hearts)
                | Self::CopyPowers
                | Self::Recruit
                | Self::GiveAway
                | Self::Transform
                | Self::Reveal
        )
    }
}

/// A card that a power makes, or turns a card into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blueprint {
    pub name: Name,
    /// The name stood in quotes, so without stats it must be that of a card.
    pub quoted: bool,
    /// Those given beside the name.
    pub stats: Option<Stats>,
    /// The card of that name, as an index into the collection's, once it has been looked up.
    pub card: Option<usize>,
}

impl Blueprint {
    /// What a card has that is neither in the collection nor given any stats.
    pub const USUAL: Stats = Stats {
        hearts: 1,
        attack: 1,
        defense: 0,
    };

    /// A number that is the same for blueprints of the same card.
    pub fn id(&self) -> u64 {
        let stats = self.stats.unwrap_or(Self::USUAL);
        let card = self.card.map_or(-1, |card| card as i64);
        let numbers = [card, stats.hearts, stats.attack, stats.defense].map(i64::to_le_bytes);
        xxhash_rust::xxh3::xxh3_64_with_seed(numbers.as_flattened(), self.name.key)
    }
}

/// What an action needs beside its target and its amount.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Object {
    #[default]
    None,
    /// The cards to or from which damage is changed, or the one that is copied.
    Cards(Who),
    /// Damage is changed only if it comes from an attack.
    Attacks,
    /// Damage is changed only if it does not.
    Powers,
    Stat(Stat),
    /// A tag, or a kind of counter.
    Word(Name),
    Card(Blueprint),
}

/// What ends an open-ended effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Until {
    /// It is tried as each of the target's turns starts.
    Check(Check),
    /// This happens to the target.
    Event(Trigger),
}

/// One `effect` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    pub action: Action,
    pub target: Target,
    /// Only the targets that pass these are reached.
    pub tests: Vec<Test>,
    /// 1 for an action that takes none.
    pub amount: Amount,
    /// `for each enemy`, by which the amount is multiplied.
    pub per: Option<Measure>,
    pub object: Object,
    /// `for 2 turns`.
    pub lasts: Option<Amount>,
    /// `each turn for 3 turns`. With no end, it is [`Amount::All`].
    pub repeats: Option<Amount>,
    pub until: Option<Until>,
    /// `forever`: it stays when its target leaves play.
    pub permanent: bool,
    /// `in 2 turns`.
    pub delay: Option<Amount>,
    /// `twice`.
    pub times: i64,
    pub condition: Option<Check>,
    /// From 1, the one of several things parted by `or` that it belongs to. At 0 it always happens.
    pub option: u8,
    /// The lines after it call the card that it reaches `that card`.
    pub remembers: bool,
}

impl Effect {
    pub fn new(action: Action, target: Target) -> Self {
        Self {
            action,
            target,
            tests: Vec::new(),
            amount: Amount::Number(1),
            per: None,
            object: Object::None,
            lasts: None,
            repeats: None,
            until: None,
            permanent: false,
            delay: None,
            times: 1,
            condition: None,
            option: 0,
            remembers: false,
        }
    }

    pub fn amounts(&self) -> impl Iterator<Item = &Amount> {
        let turns = [&self.lasts, &self.repeats, &self.delay];
        std::iter::once(&self.amount).chain(turns.into_iter().flatten())
    }

    /// Its own condition, and the one that ends it.
    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        let until = match &self.until {
            Some(Until::Check(check)) => Some(check),
            _ => None,
        };
        self.condition.iter().chain(until)
    }

    /// Visits each amount, test and target that it holds, however deep.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Piece<'a>)) {
        visit(Piece::Target(self.target));
        self.tests.iter().for_each(|test| test.walk(visit));
        self.amounts().for_each(|amount| amount.walk(visit));
        self.per.iter().for_each(|measure| measure.walk(visit));
        self.checks().for_each(|check| check.walk(visit));
        if let Object::Cards(who) = &self.object {
            who.walk(visit);
        }
    }

    pub fn has(&self, wanted: impl Fn(Piece) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |piece| found |= wanted(piece));
        found
    }

    /// Whether it is bound to reach all its targets, with an amount that is printed.
    pub fn is_fixed(&self) -> bool {
        let is_sure = self.tests.is_empty() && self.condition.is_none() && self.option == 0;
        is_sure && self.per.is_none() && matches!(self.amount, Amount::Number(_))
    }

    /// Whether it is poison: damage that comes back each turn.
    pub fn is_poison(&self) -> bool {
        self.repeats.is_some() && self.action.wounds()
    }
}

/// A part of an effect or of a condition.
#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    Target(Target),
    Test(&'a Test),
    Amount(&'a Amount),
    Measure(&'a Measure),
    Check(&'a Check),
}

/// `2 in 6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    pub hits: u32,
    pub of: u32,
}

impl Chance {
    /// The faces that succeed and the sides of the die that is rolled for it. `None` for a coin.
    pub(super) fn on_die(self) -> Option<(u32, u32)> {
        let Self { hits, of } = self;
        match () {
            () if of != 6 && hits * 2 == of => None,
            () if hits * 6 % of == 0 => Some((hits * 6 / of, 6)),
            () => Some((hits, of)),
        }
    }
}
