//! The printed words for cards, amounts and conditions, of which an effect's wording is made.

use super::{
    Amount, Area, Blueprint, Chance, Check, Gauge, Measure, Pick, Quality, Relation, Share, Stat,
    Target, Test, Throw, Who,
};
use crate::language::{Message, say};

/// Puts one power into words, and knows what it has said so far.
#[derive(Default)]
pub struct Writer {
    pub standing: bool,
    /// The targets named so far, which can be "it" or "that enemy" from then on.
    pub named: Vec<Target>,
    /// The targets that the power's owner chooses.
    pub chosen: [Option<Target>; 2],
    /// The target of the line that is being written.
    pub reached: Option<Target>,
}

impl Writer {
    pub fn target(&mut self, target: Target) -> Message {
        let target = match (target, self.reached) {
            (Target::It, Some(reached)) if reached.is_plural() => return say("each-one"),
            (Target::It, Some(reached)) if reached.row().pick != Pick::Random => reached,
            _ => target,
        };
        let (again, just_now) = (
            self.named.contains(&target),
            self.named.last() == Some(&target),
        );
        self.named.push(target);
        let is_oldest = self.standing && self.chosen.contains(&Some(target));
        say(match target {
            Target::This if just_now => "it",
            Target::Ally | Target::OtherAlly | Target::AnyCard | Target::DeckAlly if again => {
                "same-card"
            }
            Target::Ally if is_oldest => "oldest-ally",
            Target::Enemy if again => "that-enemy",
            Target::Enemy if is_oldest => "oldest-enemy",
            _ => target.row().says,
        })
    }

    /// A target with its tests. With `one`, a form of it is asked for that speaks of one card.
    pub fn who(&mut self, target: Target, tests: &[Test], one: bool) -> Message {
        let mut words = self.target(target);
        let named = self.named.clone();
        for test in tests {
            let which = match test {
                Test::Is(Quality::Tagged(tag)) => {
                    words = say("tagged").with("head", words).with("tag", &tag.text);
                    continue;
                }
                Test::Is(Quality::Named(name)) => say("named").with("name", &name.text),
                Test::Is(quality) => {
                    say("which-is").with("what", self.quality(quality, &words, one))
                }
                Test::IsNot(quality) => {
                    say("which-is-not").with("what", self.quality(quality, &words, one))
                }
                _ => {
                    self.named.push(Target::It);
                    let (is_denied, what) = self.having(test);
                    say(if is_denied { "without" } else { "with" }).with("what", what)
                }
            };
            let count = if one || !target.is_plural() { 1 } else { 2 };
            words = say("narrowed")
                .with("head", words)
                .with("which", which.with("n", count));
        }
        self.named = named;
        words
    }

    /// What `who` is. Its wording agrees with `who`, and with the number `n`.
    fn quality(&self, quality: &Quality, who: &Message, one: bool) -> Message {
        let words = match quality {
            Quality::Tagged(tag) => say("of-tag").with("tag", &tag.text),
            Quality::Named(name) => say("of-name").with("name", &name.text),
            Quality::Stunned => say("stunned"),
            Quality::Poisoned => say("poisoned"),
            Quality::Shielded => say("shielded"),
            Quality::Hurt => say("hurt"),
        };
        let is_plural = !one && self.named.last().is_some_and(|it| it.is_plural());
        words
            .with("who", who.clone())
            .with("n", 1 + u8::from(is_plural))
    }

    /// What a card has, and whether the test is that it does not.
    fn having(&mut self, test: &Test) -> (bool, Message) {
        let (gauge, relation, amount) = match test {
            Test::Has(gauge, relation, amount) => (gauge, *relation, amount),
            Test::Most(stat) => return (false, say("most").with("stat", say(stat.name()))),
            Test::Least(stat) => return (false, say("least").with("stat", say(stat.name()))),
            Test::Is(_) | Test::IsNot(_) => return (false, say("as-typed")),
        };
        let (with_number, with_other) = relation.wordings();
        let what = match amount {
            Amount::Number(_) => {
                say(with_number).with("amount", self.amount_of(amount, thing(gauge)))
            }
            Amount::Of(other) if other.gauge == *gauge && !other.who.target.is_plural() => {
                self.named.push(Target::It);
                let other = self.who(other.who.target, &other.who.tests, false);
                say(with_other).with("other", say("rival").with("who", other))
            }
            _ => say(with_other).with("other", say("rival").with("who", self.number(amount))),
        };
        let is_denied = relation == Relation::Unequal && matches!(amount, Amount::Number(_));
        (is_denied, what.with("stat", thing(gauge)))
    }

    /// The words that follow "if", "while" or "until".
    pub fn check(&mut self, check: &Check) -> Message {
        match check {
            Check::Card(who, test) => {
                let card = self.who(who.target, &who.tests, false);
                let (verb, what) = match test {
                    Test::Is(quality) => ("card-is", self.quality(quality, &card, false)),
                    Test::IsNot(quality) => ("card-is-not", self.quality(quality, &card, false)),
                    _ => match self.having(test) {
                        (true, what) => ("has-not", what),
                        (false, what) => ("has", what),
                    },
                };
                // An enemy that is only asked about is not the one that a later line chooses.
                if who.target.row().pick == Pick::Chosen && !self.chosen.contains(&Some(who.target))
                {
                    self.named.retain(|&it| it != who.target);
                }
                say(verb)
                    .with("head", card.clone())
                    .with("card", card)
                    .with("what", what)
            }
            Check::Present(who) => self.presence("present", who),
            Check::Absent(who) => self.presence("absent", who),
            Check::Compare(left, relation, right) => {
                let key = if *relation == Relation::Unequal {
                    "differs"
                } else {
                    "compared"
                };
                let words = say(key).with("first", self.number(left));
                words.with(
                    "what",
                    say(relation.wordings().0).with("amount", self.number(right)),
                )
            }
            Check::Thrown(Throw::Die, least, most) => {
                say("die-shows").with("faces", faces(*least, *most, 6))
            }
            Check::Thrown(Throw::Coin, 2, _) => say("is-heads"),
            Check::Thrown(Throw::Coin, ..) => say("is-tails"),
            Check::Thrown(_, least, most) => {
                let results = ["you-lose", "you-tie", "you-win"].into_iter().zip(1..);
                let results = results.filter(|(_, result)| (least..=most).contains(&result));
                let results = results.map(|(key, _)| say(key)).collect();
                Message::list(results, "either", "either").unwrap_or(say("as-typed"))
            }
            Check::Every(turns) => say("every-few-turns").with("n", turns),
            Check::Luck(chance) => lucky(*chance),
            Check::Likewise | Check::Otherwise => say("as-typed"),
            Check::All(all) | Check::Any(all) => {
                let joint = if matches!(check, Check::All(_)) {
                    "both"
                } else {
                    "either"
                };
                let parts = all.iter().map(|part| match part {
                    Check::All(_) | Check::Any(_) => {
                        say("brackets").with("words", self.check(part))
                    }
                    _ => self.check(part),
                });
                Message::list(parts.collect(), joint, joint).unwrap_or(say("as-typed"))
            }
        }
    }

    fn presence(&mut self, key: &'static str, who: &Who) -> Message {
        let place = (who.target.row().area == Area::Table).then(|| say("in-play"));
        let cards = self.who(who.target.all(), &who.tests, true);
        say(key).with("who", cards).with_some("place", place)
    }

    /// "1 heart", "that much damage" after a die is rolled, or "damage equal to its attack".
    pub fn amount_of(&mut self, amount: &Amount, thing: Message) -> Message {
        let words = match amount {
            Amount::Number(number) => say("counted").with("n", number),
            Amount::Die | Amount::Dice(..) | Amount::Roll => say("rolled"),
            Amount::Damage => say("dealt"),
            _ => say("equal-to").with("number", self.number(amount)),
        };
        words.with("thing", thing)
    }

    pub fn turns(&mut self, amount: &Amount) -> Message {
        match amount {
            Amount::Number(number) => say("counted-turns").with("n", number.unsigned_abs()),
            _ => self.amount_of(amount, say("turns")),
        }
    }

    /// An amount as a bare number: "3", "half this card's attack".
    pub fn number(&mut self, amount: &Amount) -> Message {
        match amount {
            Amount::Number(number) => say("as-typed").with("text", number),
            Amount::Die | Amount::Dice(..) | Amount::Roll | Amount::All => say("rolled-number"),
            Amount::Damage => say("dealt-number"),
            Amount::Of(measure) => self.measure(measure),
            Amount::Share(share, whole) => {
                let words = match share.percent {
                    50 => say("half-of"),
                    percent if percent % 100 == 0 => say("times-of").with("n", percent / 100),
                    percent => say("percent-of").with("n", percent),
                };
                let rounded = (share.percent % 100 != 0).then(|| rounding(*share));
                words
                    .with("number", self.number(whole))
                    .with_some("rounded", rounded)
            }
            Amount::Sum(two) | Amount::Difference(two) => {
                let key = if matches!(amount, Amount::Sum(_)) {
                    "plus"
                } else {
                    "minus"
                };
                say(key)
                    .with("first", self.number(&two[0]))
                    .with("last", self.number(&two[1]))
            }
        }
    }

    fn measure(&mut self, Measure { who, gauge }: &Measure) -> Message {
        let key = match gauge {
            Gauge::Round => return say("round-number"),
            Gauge::Heads => return say("heads-number"),
            Gauge::Cards => "number-of",
            Gauge::Victories => "victories-of",
            Gauge::Turns => "turns-of",
            _ if who.target.is_plural() => "total-of",
            _ => "stat-of",
        };
        say(key)
            .with("stat", thing(gauge))
            .with("who", self.subject(who, false))
    }

    /// The cards that an amount reads. Only the line's own card is "it", since no other is near.
    fn subject(&mut self, who: &Who, one: bool) -> Message {
        if self.reached != Some(Target::This) {
            self.named.push(Target::It);
        }
        self.who(who.target, &who.tests, one)
    }

    /// "for each enemy".
    pub fn per(&mut self, Measure { who, gauge }: &Measure) -> Message {
        let key = match gauge {
            Gauge::Round => return say("per-round"),
            Gauge::Heads => return say("per-heads"),
            Gauge::Cards => "per-card",
            Gauge::Victories => "per-victory",
            Gauge::Turns => "per-turn",
            _ => "per-point",
        };
        say(key)
            .with("stat", thing(gauge))
            .with("who", self.subject(who, *gauge == Gauge::Cards))
    }

    /// A card of the collection by its name, and any other with its stats.
    pub fn new_card(&mut self, card: &Blueprint) -> Message {
        let words = say("card-named").with("name", &card.name.text);
        if card.card.is_some() && card.stats.is_none() {
            return words;
        }
        let stats = card.stats.unwrap_or(Blueprint::USUAL);
        let stat = |stat: Stat| {
            say("counted")
                .with("n", stats[stat])
                .with("thing", say(stat.name()))
        };
        let stats = Message::list(Stat::ALL.map(stat).into(), "comma", "both");
        words.with_some("stats", stats.map(|it| say("brackets").with("words", it)))
    }
}

impl Relation {
    /// The keys of its wording before a number, and between two stats.
    pub(super) fn wordings(self) -> (&'static str, &'static str) {
        match self {
            Self::Less => ("less-than", "less-than-stat"),
            Self::AtMost => ("at-most", "at-most-stat"),
            Self::More => ("more-than", "more-than-stat"),
            Self::AtLeast => ("at-least", "at-least-stat"),
            Self::Equal => ("exactly", "exactly-stat"),
            Self::Unequal => ("exactly", "unequal-stat"),
        }
    }
}

/// What a gauge counts.
pub fn thing(gauge: &Gauge) -> Message {
    match gauge {
        Gauge::Stat(stat) => say(stat.name()),
        Gauge::LostHearts => say("lost-hearts"),
        Gauge::Counters(None) => say("counters"),
        Gauge::Counters(Some(kind)) => {
            say("counters").with("kind", say("counter-kind").with("name", &kind.text))
        }
        Gauge::Victories => say("victories"),
        Gauge::Turns | Gauge::Round | Gauge::Heads | Gauge::Cards => say("turns-in-play"),
    }
}

pub fn rounding(share: Share) -> Message {
    say(if share.rounds_up {
        "rounded-up"
    } else {
        "rounded-down"
    })
}

/// "2 dice", "a 20-sided die".
pub fn dice((count, sides): (i64, i64)) -> Message {
    say("dice").with("n", count).with("sides", sides)
}

/// "a coin shows heads", "a die shows 5 or more".
pub fn lucky(chance: Chance) -> Message {
    let Some((hits, sides)) = chance.on_die() else {
        return say("coin-is-heads");
    };
    let (hits, sides) = (i64::from(hits), i64::from(sides));
    say("dice-show")
        .with("dice", dice((1, sides)))
        .with("faces", faces(sides - hits + 1, sides, sides))
}

fn faces(least: i64, most: i64, sides: i64) -> Message {
    let number = |number: i64| say("as-typed").with("text", number);
    match most - least {
        0 => number(least),
        1 => say("either")
            .with("first", number(least))
            .with("last", number(most)),
        _ if most == sides => say("at-least").with("amount", least),
        _ => say("range").with("least", least).with("most", most),
    }
}
