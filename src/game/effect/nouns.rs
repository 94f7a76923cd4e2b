//! Reads the words for cards: targets, their tests, and new cards.

use super::target::{Area, Pick, Side};
use super::words::{Reader, fits, joined};
use super::{Amount, Blueprint, Gauge, Name, Object, Quality, Relation, Stat, Target, Test, Who};

/// The words that are never a tag, a kind of counter or part of a bare name.
const RESERVED: &str = "a|an|the|all|any|each|every|one|no|not|my|your|their|its|our|this|that|who|which|\
    of|to|from|by|for|with|in|into|on|at|as|if|unless|while|when|until|after|next|and|or|then|than|per|\
    is|am|are|be|has|have|gets|can|cannot|must|do|does|i|me|you|it|self|we|they|them|only|more|less|fewer|extra|\
    card|enemy|enemies|ally|allies|attacker|target|everyone|deck|hearts|attack|defense|damage|turn|counter|\
    token|times|twice|once|half|double|forever|permanently|powers|deal|heal|stun|shield|switch|defeat|swap|revive|\
    kill|make|steal|copy|give|lose|out|up|equal|type|invisible|invincible|immune|both";

/// The targets that are one card known from the moment, and those with a word of their own.
const KNOWN: [(&str, Target); 15] = [
    ("self|me|myself|i|you|yourself|itself", Target::This),
    ("this card", Target::This),
    ("attacker", Target::Attacker),
    (
        "whoever attacks|hits|hurts|attacked|hit me",
        Target::Attacker,
    ),
    ("whoever defeats|kills|defeated|killed me", Target::Attacker),
    ("its? target", Target::Victim),
    ("that card|enemy|ally|friend", Target::That),
    ("everyone|everybody|everything else", Target::Others),
    ("everyone|everybody|everything", Target::Everyone),
    ("both cards|players|fighters", Target::Everyone),
    ("my? next card", Target::OtherAlly),
    ("them|they", Target::Enemies),
    ("us|we", Target::Allies),
    ("anyone|someone|somebody", Target::AnyCard),
    ("it", Target::It),
];

/// The words that own a stat.
const OWNERS: [(&str, Target); 3] = [
    ("my|your", Target::This),
    ("its", Target::It),
    ("their", Target::Enemy),
];

const STATES: [(&str, Quality); 4] = [
    ("stunned|frozen|asleep|sleeping|paralyzed", Quality::Stunned),
    ("poisoned|burned|burning", Quality::Poisoned),
    ("shielded", Quality::Shielded),
    ("hurt|damaged|wounded|injured", Quality::Hurt),
];

/// What the words around a noun have said so far.
struct Traits {
    side: Side,
    area: Area,
    pick: Pick,
    others: bool,
    tests: Vec<Test>,
}

impl Reader<'_> {
    pub fn stat(&mut self) -> Option<Stat> {
        self.word(|word| Stat::named(&word.text))
    }

    /// A word of the user's own, or some in quotes.
    pub fn own_word(&mut self) -> Option<Name> {
        self.word(|word| {
            let starts_well = word
                .text
                .starts_with(|it: char| it.is_alphabetic() || !it.is_ascii());
            let is_bare = starts_well && !fits(&word.text, RESERVED);
            (is_bare || word.quoted && !word.typed.trim().is_empty())
                .then(|| Name::new(&word.typed))
        })
    }

    pub fn who(&mut self) -> Option<Who> {
        self.nested(|it| it.named().or_else(|| it.described()).or_else(|| it.known()))
    }

    /// `my`, `its` or `their` before a stat, or else a target.
    pub fn owner(&mut self) -> Option<Who> {
        let short = |it: &mut Self| {
            let owner = it.one_of(&OWNERS)?;
            it.take("own");
            let follows = it.clone().gauge().is_some() || it.sees("powers|ability|abilities");
            follows.then(|| owner.into())
        };
        self.attempt(short).or_else(|| self.who())
    }

    fn known(&mut self) -> Option<Who> {
        self.attempt(|it| {
            it.take("all? the|an?");
            let mut who = Who::from(it.one_of(&KNOWN)?);
            if matches!(
                who.target,
                Target::Everyone | Target::Others | Target::AnyCard
            ) {
                who.tests.extend(it.narrowing());
            }
            Some(who)
        })
    }

    /// `"Bob"` or `my friend "Bob"`.
    fn named(&mut self) -> Option<Who> {
        self.attempt(|it| {
            let ours = it.take("my|your friend|ally?");
            let name = it.word(|word| word.quoted.then(|| Name::new(&word.typed)))?;
            (!it.sees("card|enemy|enemies|ally|allies")).then(|| Who {
                target: if ours {
                    Target::Allies
                } else {
                    Target::Everyone
                },
                tests: vec![Test::Is(Quality::Named(name))],
            })
        })
    }

    /// Such as `all my other fire cards in play with 3 hearts or fewer`.
    fn described(&mut self) -> Option<Who> {
        self.attempt(|it| {
            let mut traits = Traits {
                side: Side::Both,
                area: Area::Table,
                pick: Pick::Chosen,
                others: false,
                tests: Vec::new(),
            };
            let one_of = it.take("one|any|1 of");
            if it.take("all|every|each of?") {
                traits.pick = Pick::All;
            }
            it.take("the|a|an|any|one?");
            let side = it.one_of(&[("my|your|our", Side::Ours), ("their", Side::Theirs)]);
            traits.side = side.unwrap_or(Side::Both);
            for _ in 0..4 {
                it.adjective(&mut traits);
            }
            let is_plural = it.noun(&mut traits)?;
            if is_plural && !one_of {
                traits.pick = Pick::All;
            }
            it.whereabouts(&mut traits);
            traits.tests.extend(it.narrowing());
            let target = Target::find(traits.side, traits.area, traits.pick, traits.others)?;
            let tests = traits.tests;
            Some(Who { target, tests })
        })
    }

    fn adjective(&mut self, traits: &mut Traits) {
        if self.take("other|another") {
            traits.others = true;
        } else if self.take("random") {
            traits.pick = Pick::Random;
        } else if self.take("dead|defeated|fallen") {
            traits.area = Area::Defeated;
        } else if self.take("weakest") {
            traits.tests.push(Test::Least(Stat::Hearts));
        } else if self.take("strongest") {
            traits.tests.push(Test::Most(Stat::Attack));
        } else if self.sees("enemy|opponent 's? card|deck|team") {
            self.take("enemy|opponent 's?");
            traits.side = Side::Theirs;
        } else if !self.sees("friend|teammate|opponent|foe|team|whole|legend")
            && let Some(test) = self.attempt(|it| {
                let denied = it.take("non -?");
                let quality = it.quality()?;
                it.take("-? type");
                Some(if denied {
                    Test::IsNot(quality)
                } else {
                    Test::Is(quality)
                })
            })
        {
            traits.tests.push(test);
        }
    }

    /// Reads the noun, and says whether it is in the plural.
    fn noun(&mut self, traits: &mut Traits) -> Option<bool> {
        self.take("whole");
        let noun = self.word(|word| Some(word.text.as_str()))?;
        let is = |words| fits(noun, words);
        if is("enemy|enemies|opponent|foe") {
            traits.side = Side::Theirs;
        } else if is("ally|allies|friend|teammate") {
            traits.side = Side::Ours;
            traits.others |= is("friend|teammate");
        } else if is("team|deck") && traits.side != Side::Both {
            traits.area = if is("deck") { Area::Deck } else { traits.area };
            return Some(true);
        } else if is("legend") {
            let legend = Quality::Tagged(Name::new("legend"));
            traits.tests.push(Test::Is(legend));
        } else if !is("card") {
            return None;
        }
        Some(noun.ends_with('s') && noun != "enemys" && noun != "allys")
    }

    fn whereabouts(&mut self, traits: &mut Traits) {
        if self.take("in|from my|your|our deck") {
            (traits.side, traits.area) = (Side::Ours, Area::Deck);
        } else if self.take("in|from their|its deck")
            || self.take("in|from the|an? enemy|opponent 's? deck")
        {
            (traits.side, traits.area) = (Side::Theirs, Area::Deck);
        } else if self.take("on|in my|your team") {
            traits.side = Side::Ours;
        } else {
            self.take("in play");
        }
        if self.take("at random") {
            traits.pick = Pick::Random;
        }
    }

    /// `with 3 hearts or fewer`, `that is not stunned` or `named "Bob"`.
    fn narrowing(&mut self) -> Option<Test> {
        self.attempt(|it| match () {
            () if it.take("with the tag") => Some(Test::Is(Quality::Tagged(it.own_word()?))),
            () if it.take("with") => it.having(),
            () if it.take("that|who|which") => it.predicate(),
            () if it.sees("named|called|tagged") => it.quality().map(Test::Is),
            () => None,
        })
    }

    fn quality(&mut self) -> Option<Quality> {
        let named = |it: &mut Self| {
            it.need("named|called")?;
            it.own_word().map(Quality::Named)
        };
        let tagged = |it: &mut Self| {
            it.take("tagged");
            it.own_word().map(Quality::Tagged)
        };
        let state = self.one_of(&STATES);
        state
            .or_else(|| self.attempt(named))
            .or_else(|| self.attempt(tagged))
    }

    /// `is fire`, `is not stunned` or `has 2 counters`.
    pub fn predicate(&mut self) -> Option<Test> {
        self.attempt(|it| {
            if it.take("do|does not have") {
                return it.having()?.denied();
            }
            if it.take("has|have") {
                return it.having();
            }
            it.need("is|am|are")?;
            let denied = it.take("not");
            let test = if it.take("at full hearts?") {
                Test::IsNot(Quality::Hurt)
            } else if it.take("at|on") {
                it.having()?
            } else if let Some((relation, stat)) = it.one_of(&[
                ("stronger than", (Relation::More, Stat::Attack)),
                ("weaker than", (Relation::Less, Stat::Attack)),
            ]) {
                let gauge = Gauge::Stat(stat);
                Test::Has(gauge.clone(), relation, Amount::of(it.who()?, gauge))
            } else {
                it.take("a|an");
                let is_name =
                    it.rest.first()?.quoted && it.rest.get(1).is_none_or(|it| it.text != "card");
                let quality = if is_name {
                    Quality::Named(it.own_word()?)
                } else {
                    it.quality()?
                };
                it.take("type? card?");
                Test::Is(quality)
            };
            if denied { test.denied() } else { Some(test) }
        })
    }

    /// What follows `has` or `with`.
    pub fn having(&mut self) -> Option<Test> {
        let extreme = |it: &mut Self| {
            let most = it.one_of(&[
                ("the? most|highest", true),
                ("the? fewest|least|lowest", false),
            ]);
            Some(if most? {
                Test::Most(it.stat()?)
            } else {
                Test::Least(it.stat()?)
            })
        };
        let rival = |it: &mut Self| {
            let relation = it.one_of(&[
                ("more|higher", Relation::More),
                ("less|fewer|lower", Relation::Less),
            ])?;
            let gauge = it.gauge()?;
            it.need("than")?;
            let amount = it.amount();
            let amount = amount.or_else(|| Some(Amount::of(it.who()?, gauge.clone())))?;
            it.take("has|have|do|does");
            Some(Test::Has(gauge, relation, amount))
        };
        let counted = |it: &mut Self| {
            let before = it.relation();
            let number = it.number().or_else(|| it.take("no").then_some(0));
            let any = number.is_none() && it.take("a|an|any");
            let (between, gauge) = (it.or_so(), it.gauge()?);
            it.take("left");
            // Whoever asks for 3 counters means at least 3.
            let is_count = number != Some(0) && !matches!(gauge, Gauge::Stat(_));
            let usual = if is_count {
                Relation::AtLeast
            } else {
                Relation::Equal
            };
            let relation = before.or(between).or_else(|| it.or_so()).unwrap_or(usual);
            it.take("left");
            let number = number.or(any.then_some(1))?;
            Some(Test::Has(gauge, relation, Amount::Number(number)))
        };
        let compared = |it: &mut Self| {
            let gauge = it.gauge()?;
            let (relation, amount) = it.comparison()?;
            Some(Test::Has(gauge, relation, amount))
        };
        let tagged = |it: &mut Self| {
            it.need("the tag")?;
            Some(Test::Is(Quality::Tagged(it.own_word()?)))
        };
        if self.take("full hearts") {
            return Some(Test::IsNot(Quality::Hurt));
        }
        let found = self.attempt(extreme).or_else(|| self.attempt(rival));
        let found = found.or_else(|| self.attempt(counted));
        let found = found.or_else(|| self.attempt(tagged));
        found.or_else(|| self.attempt(compared))
    }

    /// What damage comes from or goes to. With `only`, it is all else but that.
    pub fn source(&mut self, only: bool) -> Option<Object> {
        if self.take("normal? attacks") {
            return Some(if only {
                Object::Powers
            } else {
                Object::Attacks
            });
        }
        if self.take("powers|ability|abilities|effects") {
            return Some(if only {
                Object::Attacks
            } else {
                Object::Powers
            });
        }
        let tag = |it: &mut Self| {
            let is_other = it.sees("poison|stuns|freezing|freeze|sleep");
            let tests = vec![Test::Is(Quality::Tagged(it.own_word()?))];
            it.take("attacks");
            let target = Target::Everyone;
            (!is_other).then_some(Who { target, tests })
        };
        self.attempt(|it| {
            let mut who = it.who().or_else(|| it.attempt(tag))?.all();
            if only {
                let [test] = <[Test; 1]>::try_from(who.tests).ok()?;
                who = Who {
                    target: Target::Everyone,
                    tests: vec![test.denied()?],
                };
            }
            Some(match who == Target::Everyone.into() {
                true => Object::None,
                false => Object::Cards(who),
            })
        })
    }

    /// `a "Dragon"`, `little slimes with 2 hearts and 1 attack`, or `a copy of the enemy`.
    pub fn new_card(&mut self) -> Option<Object> {
        self.attempt(|it| {
            it.take("a|an|the");
            if it.take("copy|copies|clone of") {
                return Some(Object::Cards(
                    it.who().filter(|who| !who.target.is_plural())?,
                ));
            }
            let start = it.rest;
            let first = it.own_word()?;
            let quoted = start.first()?.quoted;
            while !quoted
                && !it.rest.first().is_some_and(|word| word.after_comma)
                && it.own_word().is_some()
            {}
            let name = match quoted {
                true => first,
                false => Name::new(&joined(&start[..start.len() - it.rest.len()])),
            };
            it.take("cards|tokens");
            let mut stats = None;
            while let Some((number, stat)) = it.attempt(|it| {
                it.need(if stats.is_none() {
                    "each? with"
                } else {
                    "and?"
                })?;
                it.number().zip(it.stat())
            }) {
                stats.get_or_insert(Blueprint::USUAL)[stat] = number;
            }
            it.take("each");
            let card = None;
            Some(Object::Card(Blueprint {
                name,
                quoted,
                stats,
                card,
            }))
        })
    }
}
