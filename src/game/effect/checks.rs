//! Reads the words for conditions and for luck.

use super::words::Reader;
use super::{Amount, Chance, Check, Gauge, Relation, Target, Test, Throw, Trigger, Until, Who};

const THROWN: [(&str, Check); 6] = [
    ("it? is? heads", Check::Thrown(Throw::Coin, 2, 2)),
    ("it? is? tails", Check::Thrown(Throw::Coin, 1, 1)),
    ("i|you win", Check::Thrown(Throw::RockPaperScissors, 3, 3)),
    ("i|you lose", Check::Thrown(Throw::RockPaperScissors, 1, 1)),
    ("they win", Check::Thrown(Throw::RockPaperScissors, 1, 1)),
    (
        "we|it? is? a? tie|draw",
        Check::Thrown(Throw::RockPaperScissors, 2, 2),
    ),
];

impl Reader<'_> {
    pub fn check(&mut self) -> Option<Check> {
        let chain =
            |it: &mut Self, joint, part: &dyn Fn(&mut Self) -> Option<Check>, all: fn(_) -> _| {
                let mut parts = vec![part(it)?];
                while let Some(next) = it.attempt(|it| it.need(joint).and_then(|()| part(it))) {
                    parts.push(next);
                }
                if parts.len() == 1 {
                    parts.pop()
                } else {
                    Some(all(parts))
                }
            };
        let both = |it: &mut Self| chain(it, "and", &Self::fact, Check::All);
        self.attempt(|it| chain(it, "or", &both, Check::Any))
    }

    fn fact(&mut self) -> Option<Check> {
        let denied = self.take("not");
        let found = self
            .every()
            .or_else(|| self.one_of(&THROWN))
            .or_else(|| self.attempt(Self::rolled));
        let found = found.or_else(|| self.attempt(Self::luck));
        let found = found.or_else(|| self.attempt(Self::endured));
        let found = found.or_else(|| self.attempt(Self::presence));
        let found =
            found.or_else(|| self.attempt(|it| Some(Check::Card(it.who()?, it.predicate()?))));
        let found = found.or_else(|| self.attempt(Self::compared))?;
        if denied { found.denied() } else { Some(found) }
    }

    /// `I survive 5 turns`.
    fn endured(&mut self) -> Option<Check> {
        let who = self.who()?;
        let verbs = [
            "has|have? survives|survived|lasts|lasted for?",
            "has|have been in play for",
        ];
        let turns = verbs
            .iter()
            .find_map(|verb| self.need(verb))
            .and_then(|()| self.number())?;
        let test = Test::Has(Gauge::Turns, Relation::AtLeast, Amount::Number(turns));
        self.need("turns").map(|()| Check::Card(who, test))
    }

    /// `every 3 turns` or `every other turn`.
    pub fn every(&mut self) -> Option<Check> {
        self.attempt(|it| {
            it.need("every|each")?;
            let words = [("other|second|2nd", 2), ("third|3rd", 3), ("fourth|4th", 4)];
            let turns = it
                .one_of(&words)
                .or_else(|| it.number())
                .filter(|&turns| turns > 0)?;
            it.need("turns").map(|()| Check::Every(turns))
        })
    }

    /// `6`, `5 or 6`, `1 to 3`, `4 or more` or `at least 4`, as the least and the most.
    pub fn faces(&mut self) -> Option<(i64, i64)> {
        self.attempt(|it| {
            let before = it.relation();
            it.take("a");
            let number = it.number()?;
            let next = |it: &mut Self| {
                it.need("or a?")
                    .and_then(|()| it.number())
                    .filter(|&it| it == number + 1)
            };
            let last = |it: &mut Self| it.need("to|-").and_then(|()| it.number());
            let faces = match before.or_else(|| it.or_so()) {
                Some(Relation::AtLeast) => (number, 6),
                Some(Relation::More) => (number + 1, 6),
                Some(Relation::AtMost) => (1, number),
                Some(Relation::Less) => (1, number - 1),
                Some(Relation::Unequal) => return None,
                _ => (
                    number,
                    it.attempt(next)
                        .or_else(|| it.attempt(last))
                        .unwrap_or(number),
                ),
            };
            (1 <= faces.0 && faces.0 <= faces.1 && faces.1 <= 6).then_some(faces)
        })
    }

    fn rolled(&mut self) -> Option<Check> {
        let is_roll = self.take("the roll|die|dice is|shows?")
            || self.take("it shows")
            || self.take("i|you roll|rolled")
            || self.sees("it is a? 1|2|3|4|5|6") && self.take("it is");
        let (least, most) = is_roll.then(|| self.faces())??;
        Some(Check::Thrown(Throw::Die, least, most))
    }

    fn luck(&mut self) -> Option<Check> {
        if self.take("a|the coin shows|is|lands|comes on|up? heads|tails")
            || self.take("i|you flip heads|tails")
        {
            return Some(Check::Luck(Chance { hits: 1, of: 2 }));
        }
        self.need("a die|dice shows|is|rolls")?;
        self.faces()
            .map(|faces| Check::Luck(Chance::of_faces(faces)))
    }

    /// `my friend is out`, `there are no fire enemies` or `I have 2 defeated cards`.
    fn presence(&mut self) -> Option<Check> {
        if self.take("i|this card? am|is alone") {
            return Some(Check::Absent(Target::OtherAllies.into()));
        }
        if self.take("i|this card? am|is the|my|your last card|one? left?") {
            let others = [Target::OtherAllies, Target::DeckAllies];
            return Some(Check::All(others.map(|it| Check::Absent(it.into())).into()));
        }
        let ours = self.take("i|you have");
        if !ours && !self.take("there is|are") {
            let none = self.take("no");
            let mut who = self.who()?;
            self.need("is|are")
                .filter(|()| who.target.all().is_plural())?;
            let denied = self.take("not") != none;
            if self.take("dead|defeated") {
                who.target = who.target.fallen()?;
            } else if !(self.take("in play") || self.take("out|here") || self.take("on the table"))
            {
                return None;
            }
            return Some(if denied {
                Check::Absent(who)
            } else {
                Check::Present(who)
            });
        }
        let (none, before, number) = (self.take("no"), self.relation(), self.number());
        let relation = before.or_else(|| self.or_so()).unwrap_or(Relation::AtLeast);
        let mut who = self.who()?;
        if ours {
            who.target = who.target.ours()?;
        }
        Some(match number {
            Some(number) => Check::Compare(
                Amount::of(who.all(), Gauge::Cards),
                relation,
                Amount::Number(number),
            ),
            None if none => Check::Absent(who),
            None => Check::Present(who),
        })
    }

    /// `enemy's hearts <= 3`, `counters >= 3` or `turn >= 5`.
    fn compared(&mut self) -> Option<Check> {
        let round = || Amount::of(Target::This, Gauge::Round);
        if self.take("it is turn") {
            let number = Amount::Number(self.number()?);
            return Some(Check::Compare(
                round(),
                self.or_so().unwrap_or(Relation::Equal),
                number,
            ));
        }
        let side = |it: &mut Self| {
            let own = |it: &mut Self| Some(Amount::of(Target::This, it.gauge()?));
            let amount = it.amount().filter(|amount| amount.dice().is_none());
            amount
                .or_else(|| own(it))
                .or_else(|| it.take("the? turn|round").then(round))
        };
        let left = side(self)?;
        let bare = |it: &mut Self| it.relation().zip(side(it));
        let (relation, right) = self.comparison().or_else(|| bare(self))?;
        let is_one_card =
            |who: &Who, gauge: &Gauge| !who.target.is_plural() && *gauge != Gauge::Round;
        Some(match left {
            Amount::Of(it) if is_one_card(&it.who, &it.gauge) => {
                Check::Card(it.who, Test::Has(it.gauge, relation, right))
            }
            left => Check::Compare(left, relation, right),
        })
    }

    /// What follows `until`.
    pub fn until(&mut self) -> Option<Until> {
        let events = [
            ("is|am|gets attacked", Trigger::Attacked),
            ("is|am|gets damaged|hurt|hit", Trigger::Damaged),
            ("takes damage", Trigger::Damaged),
            ("is|am|gets healed", Trigger::Healed),
            ("attacks", Trigger::Attacking),
        ];
        let event = |it: &mut Self| it.need("it|i").and_then(|()| it.one_of(&events));
        if let Some(trigger) = self.attempt(event) {
            return Some(Until::Event(trigger));
        }
        Some(Until::Check(match self.check()? {
            Check::Thrown(throw, least, most) => Check::Luck(Chance {
                hits: (most - least + 1) as u32,
                of: throw.results() as u32,
            }),
            check => check,
        }))
    }

    /// `1 in 6`, `50%`, `a coin` or `5 or 6`.
    pub fn chance(&mut self) -> Option<Chance> {
        let share = |it: &mut Self| {
            let hits = it.number()? as u32;
            if it.take("%|percent") {
                let common = (1..=100)
                    .rev()
                    .find(|it| hits.is_multiple_of(*it) && 100 % it == 0)?;
                return Some(Chance {
                    hits: hits / common,
                    of: 100 / common,
                });
            }
            it.need("in|/").or_else(|| it.need("out of"))?;
            Some(Chance {
                hits,
                of: it.number()? as u32,
            })
        };
        let die = |it: &mut Self| {
            it.need("a? die|dice|roll shows?")?;
            it.faces().map(Chance::of_faces)
        };
        let coin = self.take("flip|toss? a? coin flip|toss?") || self.take("heads|tails");
        let found = coin.then_some(Chance { hits: 1, of: 2 });
        found
            .or_else(|| self.attempt(share))
            .or_else(|| self.attempt(die))
    }
}

impl Chance {
    fn of_faces((least, most): (i64, i64)) -> Self {
        let hits = (most - least + 1) as u32;
        Self { hits, of: 6 }
    }
}
