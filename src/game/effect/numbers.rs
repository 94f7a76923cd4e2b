//! Reads the words for amounts, and for comparing them.

use super::words::Reader;
use super::{Amount, Gauge, Measure, Relation, Share, Target};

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
        if self.take("heads") {
            let (who, gauge) = (Target::This.into(), Gauge::Heads);
            return Some(Measure { who, gauge });
        }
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
}
