//! Reads the words for amounts and conditions.

use super::words::Reader;
use super::{
    Amount, Chance, Check, Gauge, Measure, Relation, Share, Target, Test, Throw, Trigger, Until,
    Who,
};

/// The most dice in one throw.
const DICE: i64 = 20;

const RELATIONS: [(&str, Relation); 13] = [
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("<", Relation::Less),
    (">", Relation::More),
    ("=|==|exactly|equals", Relation::Equal),
    ("equal to", Relation::Equal),
    ("!=", Relation::Unequal),
    ("at most", Relation::AtMost),
    ("at least", Relation::AtLeast),
    ("less|fewer|lower than", Relation::Less),
    ("more|higher|greater than", Relation::More),
    ("under|below", Relation::Less),
    ("over|above", Relation::More),
];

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
    pub fn amount(&mut self) -> Option<Amount> {
        self.nested(|it| {
            let first = it.term()?;
            let more = it.attempt(|it| {
                let adds = it.one_of(&[("plus|+", true), ("minus|-", false)])?;
                // One throw serves a whole amount.
                let second = it
                    .term()
                    .filter(|it| it.dice().and(first.dice()).is_none())?;
                Some((adds, second))
            });
            Some(match more {
                Some((true, second)) => Amount::Sum(Box::new([first, second])),
                Some((false, second)) => Amount::Difference(Box::new([first, second])),
                None => first,
            })
        })
    }

    /// An amount, or `a` or `all` for one.
    pub fn quantity(&mut self) -> Option<Amount> {
        let is_all = |it: &mut Self| {
            it.need("all|full of? my|your|its|their?")
                .map(|()| Amount::All)
        };
        let is_one = |it: &mut Self| it.need("a|an").map(|()| Amount::Number(1));
        is_all(self)
            .or_else(|| self.amount())
            .or_else(|| is_one(self))
    }

    fn term(&mut self) -> Option<Amount> {
        if let Some(dice) = self.attempt(Self::dice) {
            return Some(dice);
        }
        if let Some(share) = self.nested(Self::share) {
            return Some(share);
        }
        if self.take("the|that|same damage") || self.take("the same damage") {
            let _ = self.take("i|it do|does|deal|take|dealt|took") || self.take("dealt|taken|done");
            return Some(Amount::Damage);
        }
        if self.take("the roll") || self.take("that much|many|number") {
            return Some(Amount::Roll);
        }
        let measure = |it: &mut Self| Some(Amount::Of(Box::new(it.measure()?)));
        self.number().map(Amount::Number).or_else(|| measure(self))
    }

    fn dice(&mut self) -> Option<Amount> {
        if self.take("a|one|1 die|dice roll? 's? worth? of?") {
            return Some(Amount::Die);
        }
        let written = |it: &mut Self| {
            it.take("a");
            it.word(|word| match word.text.split_once('d')? {
                ("", sides) => Some((1, sides.parse().ok()?)),
                (count, sides) => count.parse().ok().zip(sides.parse().ok()),
            })
        };
        let counted = |it: &mut Self| it.number().zip(it.need("dice|die rolls?").map(|()| 6));
        match self.attempt(written).or_else(|| counted(self))? {
            (1, 6) => Some(Amount::Die),
            (count @ 1..=DICE, sides @ 2..=100) => Some(Amount::Dice(count, sides)),
            _ => None,
        }
    }

    /// `half its hearts`, `twice my attack` or `25% of its hearts`.
    fn share(&mut self) -> Option<Amount> {
        let words = [
            ("half", 50),
            ("a quarter", 25),
            ("double|twice", 200),
            ("triple", 300),
        ];
        let percent = self.one_of(&words).or_else(|| {
            let number = self.number()?;
            self.one_of(&[("%|percent", number), ("times|x|*|×", number * 100)])
        })?;
        self.take("of");
        // In `half hearts`, the hearts are those of the card that is reached.
        let bare = |it: &mut Self| Some(Amount::of(Target::It, Gauge::Stat(it.stat()?)));
        let whole = bare(self).or_else(|| self.term())?;
        let rounds_up = self.take("rounded|round|rounding up");
        self.take("rounded|round|rounding down");
        Some(Amount::Share(Share { percent, rounds_up }, Box::new(whole)))
    }

    pub fn gauge(&mut self) -> Option<Gauge> {
        let counters = |it: &mut Self| {
            let kind = it.own_word();
            it.need("counters|tokens").map(|()| Gauge::Counters(kind))
        };
        let others = [
            ("lost|missing hearts", Gauge::LostHearts),
            ("wounds", Gauge::LostHearts),
            ("victories|victory|kills", Gauge::Victories),
            ("turns in play", Gauge::Turns),
        ];
        let gauge = self
            .one_of(&others)
            .or_else(|| self.stat().map(Gauge::Stat));
        gauge.or_else(|| self.attempt(counters))
    }

    /// `my attack`, `the enemy's counters` or `the number of my defeated cards`.
    fn measure(&mut self) -> Option<Measure> {
        let owned = |it: &mut Self| {
            let who = it.owner()?;
            it.take("'s");
            Some(Measure {
                who,
                gauge: it.gauge()?,
            })
        };
        let counted = |it: &mut Self| it.need("the? number of").and_then(|()| it.counted());
        let of = |it: &mut Self| {
            let gauge = it.need("the").and_then(|()| it.gauge())?;
            let who = it.need("of|on").and_then(|()| it.who())?;
            Some(Measure { who, gauge })
        };
        let found = self.attempt(counted).or_else(|| self.attempt(owned));
        found.or_else(|| self.attempt(of))
    }

    /// What follows `for each` or `the number of`.
    pub fn counted(&mut self) -> Option<Measure> {
        let deed = |it: &mut Self, verb: &str, gauge: Gauge| {
            it.take("that");
            let who = it.who()?;
            it.need(verb).map(|()| Measure { who, gauge })
        };
        let victories = |it: &mut Self| {
            it.need("card|enemy|enemies")?;
            deed(
                it,
                "has|have? defeats|defeated|kills|killed|beats|beaten",
                Gauge::Victories,
            )
        };
        let turns = |it: &mut Self| {
            it.need("turns")?;
            let verb = "has|have? been|am|is|stays in|out play?";
            it.attempt(|it| deed(it, verb, Gauge::Turns)).or_else(|| {
                let gauge = if it.take("in play") {
                    Gauge::Turns
                } else {
                    Gauge::Round
                };
                it.take("of the game");
                Some(Measure {
                    who: Target::This.into(),
                    gauge,
                })
            })
        };
        let lost = |it: &mut Self| {
            it.need("hearts")?;
            deed(it, "has|have|am|is? lost|missing", Gauge::LostHearts)
        };
        let held = |it: &mut Self| {
            let owner = it.attempt(|it| {
                it.take("of?")
                    .then(|| it.owner())?
                    .inspect(|_| _ = it.take("'s"))
            });
            let gauge = it.gauge()?;
            let on = |it: &mut Self| it.need("on|of").and_then(|()| it.who());
            let has = |it: &mut Self| Some(deed(it, "has|have", Gauge::Cards)?.who);
            let who = owner.or_else(|| it.attempt(on)).or_else(|| it.attempt(has));
            Some(Measure {
                who: who.unwrap_or(Target::This.into()),
                gauge,
            })
        };
        let cards = |it: &mut Self| {
            it.take("of");
            let who = it.who()?.all();
            who.target.is_plural().then_some(Measure {
                who,
                gauge: Gauge::Cards,
            })
        };
        let found = self.attempt(victories).or_else(|| self.attempt(turns));
        let found = found.or_else(|| self.attempt(lost));
        let found = found.or_else(|| self.attempt(held));
        found.or_else(|| self.attempt(cards))
    }

    pub fn relation(&mut self) -> Option<Relation> {
        self.one_of(&RELATIONS)
    }

    /// `or fewer`, `or more`.
    pub fn or_so(&mut self) -> Option<Relation> {
        self.one_of(&[
            ("or fewer|less|lower|under", Relation::AtMost),
            ("or more|higher|over|later", Relation::AtLeast),
        ])
    }

    /// `<= 3`, `is at least my attack` or `is 3 or less`.
    pub fn comparison(&mut self) -> Option<(Relation, Amount)> {
        self.attempt(|it| {
            let is = it.take("is|are");
            let denied = is && it.take("not");
            let before = it.relation();
            let amount = it.amount().filter(|amount| amount.dice().is_none())?;
            let relation = before
                .or_else(|| it.or_so())
                .or(is.then_some(Relation::Equal))?;
            Some((if denied { relation.denied() } else { relation }, amount))
        })
    }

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
        let found = self.one_of(&THROWN).or_else(|| self.attempt(Self::rolled));
        let found = found.or_else(|| self.attempt(Self::luck));
        let found = found.or_else(|| self.attempt(Self::presence));
        let found =
            found.or_else(|| self.attempt(|it| Some(Check::Card(it.who()?, it.predicate()?))));
        let found = found.or_else(|| self.attempt(Self::compared))?;
        if denied { found.denied() } else { Some(found) }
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
