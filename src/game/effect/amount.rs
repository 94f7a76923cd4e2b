//! Numbers that are worked out in play, and conditions on them and on cards.

use super::{Chance, Name, Piece, Stat, Target, Test, Throw, Who};

/// How much, or how many turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amount {
    Number(i64),
    Die,
    /// So many dice with so many sides, added up.
    Dice(i64, i64),
    /// The damage of the trigger.
    Damage,
    /// What an earlier `roll a die` showed.
    Roll,
    /// As much as there is.
    All,
    Of(Box<Measure>),
    Share(Share, Box<Amount>),
    Sum(Box<[Amount; 2]>),
    /// Never below 0.
    Difference(Box<[Amount; 2]>),
}

/// Half, double or 30% of an amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub percent: i64,
    pub rounds_up: bool,
}

impl Share {
    pub fn of(self, whole: i64) -> i64 {
        let spare = if self.rounds_up { 99 } else { 0 };
        whole.saturating_mul(self.percent).saturating_add(spare) / 100
    }
}

impl Amount {
    pub fn of(who: impl Into<Who>, gauge: Gauge) -> Self {
        let who = who.into();
        Self::Of(Box::new(Measure { who, gauge }))
    }

    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Piece<'a>)) {
        visit(Piece::Amount(self));
        match self {
            Self::Of(measure) => measure.walk(visit),
            Self::Share(_, whole) => whole.walk(visit),
            Self::Sum(two) | Self::Difference(two) => two.iter().for_each(|it| it.walk(visit)),
            _ => {}
        }
    }

    /// The first dice in it: how many, and their sides.
    pub fn dice(&self) -> Option<(i64, i64)> {
        match self {
            Self::Die => Some((1, 6)),
            Self::Dice(count, sides) => Some((*count, *sides)),
            Self::Share(_, whole) => whole.dice(),
            Self::Sum(two) | Self::Difference(two) => two.iter().find_map(Self::dice),
            _ => None,
        }
    }

    /// What it is, or is a share of.
    pub fn measure(&self) -> Option<&Measure> {
        match self {
            Self::Of(measure) => Some(measure),
            Self::Share(_, whole) => whole.measure(),
            _ => None,
        }
    }
}

/// A number that can be read off a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gauge {
    Stat(Stat),
    LostHearts,
    /// Those of one kind, or else of every kind.
    Counters(Option<Name>),
    /// The cards that it has defeated in this game.
    Victories,
    /// How many of its owner's turns have started since it came into play.
    Turns,
    /// How many of its owner's turns have started in this game.
    Round,
    /// The heads among the coins that an earlier line has flipped.
    Heads,
    /// 1, so that cards can be counted.
    Cards,
}

/// A gauge added up over some cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measure {
    pub who: Who,
    pub gauge: Gauge,
}

impl Measure {
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Piece<'a>)) {
        visit(Piece::Measure(self));
        self.who.walk(visit);
    }

    /// Whether it reads the card that a line with this target reaches.
    pub fn is_of(&self, target: Target) -> bool {
        self.who.target == Target::It || self.who.target == target && !target.is_plural()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
}

impl Relation {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::More => left > right,
        }
    }

    /// The comparison that says the opposite.
    pub(super) fn denied(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
            Self::More => Self::AtMost,
            Self::AtMost => Self::More,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
        }
    }

    /// The comparison that says the same with its sides changed over.
    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::More,
            Self::More => Self::Less,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            other => other,
        }
    }
}

/// Something that is true or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// The card passes the test, or all the cards do, and there is at least one.
    Card(Who, Test),
    /// There is such a card.
    Present(Who),
    Absent(Who),
    Compare(Amount, Relation, Amount),
    /// What an earlier line has thrown lies between these two.
    Thrown(Throw, i64, i64),
    /// The card has been in play for a multiple of so many turns.
    Every(i64),
    /// It comes true by a throw of its own.
    Luck(Chance),
    /// The last condition of an earlier line came true.
    Likewise,
    /// It did not.
    Otherwise,
    All(Vec<Check>),
    Any(Vec<Check>),
}

impl Check {
    /// The check that says the opposite, if there is one.
    pub(super) fn denied(self) -> Option<Self> {
        let each = |all: Vec<Self>| all.into_iter().map(Self::denied).collect::<Option<_>>();
        Some(match self {
            Self::Card(who, test) if !who.target.is_plural() => Self::Card(who, test.denied()?),
            Self::Card(..) => return None,
            Self::Present(who) => Self::Absent(who),
            Self::Absent(who) => Self::Present(who),
            Self::Compare(left, relation, right) => Self::Compare(left, relation.denied(), right),
            Self::Thrown(throw, 1, most) if most < throw.results() => {
                Self::Thrown(throw, most + 1, throw.results())
            }
            Self::Thrown(throw, least, most) if most == throw.results() && least > 1 => {
                Self::Thrown(throw, 1, least - 1)
            }
            Self::Thrown(throw, least, most) if least > 1 => Self::Any(vec![
                Self::Thrown(throw, 1, least - 1),
                Self::Thrown(throw, most + 1, throw.results()),
            ]),
            Self::Thrown(..)
            | Self::Every(_)
            | Self::Luck(_)
            | Self::Likewise
            | Self::Otherwise => return None,
            Self::All(all) => Self::Any(each(all)?),
            Self::Any(all) => Self::All(each(all)?),
        })
    }

    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Piece<'a>)) {
        visit(Piece::Check(self));
        match self {
            Self::Card(who, test) => {
                who.walk(visit);
                test.walk(visit);
            }
            Self::Present(who) | Self::Absent(who) => who.walk(visit),
            Self::Compare(left, _, right) => [left, right].iter().for_each(|it| it.walk(visit)),
            Self::All(all) | Self::Any(all) => all.iter().for_each(|it| it.walk(visit)),
            Self::Thrown(..)
            | Self::Every(_)
            | Self::Luck(_)
            | Self::Likewise
            | Self::Otherwise => {}
        }
    }
}
