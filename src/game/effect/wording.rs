//! What a power's printed text says. `templates/languages` has the words for it in each language.
//!
//! A new effect needs one arm in [`Writer::action`], and a wording of that key in each language.

use super::{Action, Amount, Chance, Effect, Script, Target, Timing, Trigger};
use crate::language::{Language, Message, say};

impl Script {
    /// The power in words, without its name and cost.
    pub fn wording(&self, language: &Language) -> String {
        let sentences = self.sentences().into_iter().map(|it| language.sentence(it));
        Vec::from_iter(sentences).join(" ")
    }

    pub fn sentences(&self) -> Vec<Message> {
        let mut writer = Writer {
            standing: self.timing == Timing::Standing,
            named: Vec::new(),
        };
        let trigger = match self.timing {
            Timing::When(trigger) => Some(trigger),
            Timing::Action | Timing::Standing => None,
        };
        if trigger.is_some_and(|it| !matches!(it, Trigger::TurnStarts | Trigger::TurnEnds)) {
            writer.named.push(Target::This);
        }
        let condition = self.condition.as_ref().map(|condition| {
            let (words, starts_with_card) = condition.wording(writer.target(Target::This));
            if !starts_with_card {
                writer.named.clear();
            }
            words
        });
        let chance = self.chance.filter(|chance| chance.hits < chance.of);
        if chance.is_some() {
            writer.named.clear();
        }
        let effects = writer.clauses(&self.effects);
        let mut sentences = Vec::new();
        let rest = match chance.map(luck) {
            None => effects,
            Some((throw, success, failure)) => {
                sentences.push(success.with_some("rest", effects));
                writer.named.clear();
                let otherwise = writer.clauses(&self.otherwise);
                sentences.extend(otherwise.map(|rest| failure.with("rest", rest)));
                Some(throw)
            }
        };
        let opening = match (trigger, &condition) {
            (None, None) => None,
            (Some(_), None) => Some("when"),
            (Some(_), Some(_)) => Some("when-if"),
            (None, Some(_)) => Some(if writer.standing { "while" } else { "if" }),
        };
        let first = match opening {
            None => rest,
            Some(key) => Some(
                say(key)
                    .with_some("when", trigger.map(|it| say(it.wording())))
                    .with_some("condition", condition)
                    .with_some("rest", rest),
            ),
        };
        let uses = self.uses.map(|uses| say("uses").with("n", uses));
        first.into_iter().chain(sentences).chain(uses).collect()
    }
}

/// What to throw, and the words for its success and its failure.
fn luck(Chance { hits, of }: Chance) -> (Message, Message, Message) {
    if of != 6 && hits * 2 == of {
        return (say("flip-coin"), say("on-heads"), say("on-tails"));
    }
    let (hits, sides) = if hits * 6 % of == 0 {
        (hits * 6 / of, 6)
    } else {
        (hits, of)
    };
    let success = match hits {
        1 => say("on-number"),
        2 => say("on-either").with("most", sides),
        _ => say("on-at-least"),
    };
    (
        say("roll-die").with("sides", sides),
        success.with("n", sides - hits + 1),
        say("otherwise"),
    )
}

struct Writer {
    standing: bool,
    /// The targets named so far, which can be "it" or "that enemy" from then on.
    named: Vec<Target>,
}

impl Writer {
    fn clauses(&mut self, effects: &[Effect]) -> Option<Message> {
        let clauses = Vec::from_iter(effects.iter().map(|effect| self.clause(effect)));
        match clauses.len() {
            _ if self.standing => Message::list(clauses, "comma", "and"),
            2 => Message::list(clauses, "then", "then"),
            _ => Message::list(clauses, "next", "finally"),
        }
    }

    fn clause(&mut self, effect: &Effect) -> Message {
        let who = match (self.target(effect.target), effect.action, effect.target) {
            (_, Action::Attack { .. } | Action::Swap(_), Target::Ally) => say("an-ally"),
            (who, ..) => who,
        };
        let words = self.action(effect).with("who", who);
        after_dice(effect, words.with_some("time", time(effect)))
    }

    /// Each of these wordings also gets the slots `who` and `time`.
    fn action(&self, effect: &Effect) -> Message {
        let of = |thing: &'static str| amount_of(effect.amount, thing);
        let is_fixed = matches!(effect.amount, Amount::Number(_));
        match effect.action {
            Action::Deal => say("deal").with("amount", of("damage")),
            Action::Heal => say("heal").with("amount", of("hearts")),
            Action::Raise(stat) if is_fixed => say("gets-more").with("amount", of(stat.name())),
            Action::Lower(stat) if is_fixed => say("gets-less").with("amount", of(stat.name())),
            Action::Raise(stat) => say("gains").with("amount", of(stat.name())),
            Action::Lower(stat) => say("loses").with("amount", of(stat.name())),
            Action::Set(stat) => say(if self.standing { "is" } else { "becomes" })
                .with("stat", say(stat.name()))
                .with("number", number(effect.amount)),
            Action::Swap(stat) => say("swap").with("stat", say(stat.name())),
            Action::Stun => say("stun").with("turns", turns(effect.amount)),
            Action::Shield => match effect.amount {
                Amount::Number(number) => say("shield-next").with("n", number),
                _ => say("shield").with("amount", of("damage")),
            },
            Action::Attack { piercing: false } => say("strike"),
            Action::Attack { piercing: true } => say("pierce"),
            Action::SwitchOut => say("switch-out"),
            Action::Defeat => say("defeat"),
            Action::Revive => say("revive").with("amount", of("hearts")),
            Action::Grant(modifier) => say(modifier.wording()),
        }
    }

    fn target(&mut self, target: Target) -> Message {
        let (again, just_now) = (
            self.named.contains(&target),
            self.named.last() == Some(&target),
        );
        self.named.push(target);
        say(match target {
            Target::This if just_now => "it",
            Target::This => "this-card",
            Target::Ally if again => "same-card",
            Target::Ally if self.standing => "oldest-ally",
            Target::Ally => "this-card-or-ally",
            Target::Allies => "allies",
            Target::OtherAllies => "other-allies",
            Target::Enemy if again => "that-enemy",
            Target::Enemy if self.standing => "oldest-enemy",
            Target::Enemy => "an-enemy",
            Target::Enemies => "enemies",
            Target::Attacker => "attacker",
            Target::Victim => "its-target",
        })
    }
}

/// How long an effect lasts, and when it happens again.
fn time(effect: &Effect) -> Option<Message> {
    let lasts = effect
        .lasts
        .map(|it| say("lasting").with("turns", turns(it)));
    let whose = say(
        match (effect.target.is_hostile(), effect.target.is_plural()) {
            (false, _) => "your",
            (true, false) => "its",
            (true, true) => "their",
        },
    );
    let repeats = effect.repeats.map(|repeats| match repeats {
        Amount::Number(number) => say("next-turns").with("n", number),
        _ => say("each-turn").with("turns", turns(repeats)),
    });
    let all = lasts
        .into_iter()
        .chain(repeats.map(|it| it.with("whose", whose)));
    Message::list(all.collect(), "space", "space")
}

/// An effect's words, after the rolls that give its amounts.
fn after_dice(effect: &Effect, words: Message) -> Message {
    let is_order = matches!(
        effect.action,
        Action::Deal | Action::Heal | Action::Stun | Action::Shield | Action::Revive
    );
    let is_rolled_again = effect.repeats.is_some() && effect.amount == Amount::Die;
    let key = match effect.amounts().filter(|&it| it == Amount::Die).count() {
        0 => return words,
        1 if !is_rolled_again && is_order => "roll-and",
        1 if !is_rolled_again => "roll-then",
        _ => "roll-each",
    };
    say(key).with("effect", words)
}

/// "1 heart", "that much damage" after a die is rolled, or "the same damage" as a hit's.
fn amount_of(amount: Amount, thing: &'static str) -> Message {
    let words = match amount {
        Amount::Number(number) => say("counted").with("n", number),
        Amount::Die => say("rolled"),
        Amount::Damage => say("dealt"),
    };
    words.with("thing", say(thing))
}

fn number(amount: Amount) -> Message {
    match amount {
        Amount::Number(number) => say("as-typed").with("text", number),
        Amount::Die => say("rolled-number"),
        Amount::Damage => say("dealt-number"),
    }
}

fn turns(amount: Amount) -> Message {
    match amount {
        Amount::Number(number) => say("counted-turns").with("n", number.unsigned_abs()),
        _ => amount_of(amount, "turns"),
    }
}
