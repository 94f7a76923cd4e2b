//! What a power's printed text says. `templates/languages` has the words for it in each language.
//!
//! The table of effects names the wording of each, and [`Writer::clause`] fills its slots.

use super::clause::{clause, starts_in_brackets};
use super::condition::Condition;
use super::terms::{Writer, dice};
use super::{
    Action, Amount, Chance, Check, Effect, Form, Gauge, Object, Script, Side, Target, Timing,
    Trigger, Until,
};
use crate::language::{Language, Message, say};

impl Script {
    /// The power in words, without its name and cost.
    pub fn wording(&self, language: &Language) -> String {
        let sentences = self.sentences().into_iter().map(|it| language.sentence(it));
        Vec::from_iter(sentences).join(" ")
    }

    /// The parts of its cost that are effects, as the start of a sentence.
    pub fn cost_wording(&self) -> Option<Message> {
        Writer::default().sequence(&self.costs)
    }

    /// One of the things that its owner chooses from, in English.
    pub fn option_wording(&self, option: u8) -> String {
        let lines = Vec::from_iter(
            self.effects
                .iter()
                .filter(|it| it.option == option)
                .cloned(),
        );
        let words = Writer::default().option(&lines);
        words.map_or_else(String::new, |it| Language::english().write(&it))
    }

    pub fn sentences(&self) -> Vec<Message> {
        let mut writer = Writer {
            standing: self.timing == Timing::Standing,
            ..Writer::default()
        };
        let trigger = self.timing.trigger();
        let trigger = if self.is_last_gasp {
            Some(Trigger::Damaged)
        } else {
            trigger
        };
        if trigger.is_some_and(|it| {
            it != Trigger::TurnStarts
                && it != Trigger::TurnEnds
                && (it as u8) < Trigger::AllyEnters as u8
        }) {
            writer.named.push(Target::This);
        }
        writer.chosen = self.chooses;
        let condition = self.condition.as_ref().map(|it| writer.condition(it));
        let chance = self.chance.filter(|chance| chance.hits < chance.of);
        if chance.is_some() {
            writer.named.clear();
        }
        let mut sentences = writer.sentences(&self.effects, self.at_random);
        writer.named.clear();
        let mut otherwise = writer.sentences(&self.otherwise, false);
        let open = |sentences: &mut Vec<Message>, opening: Message| {
            let rest = sentences.drain(..sentences.len().min(1)).next();
            sentences.insert(0, opening.with_some("rest", rest));
        };
        let mut failure = self.chance.is_none().then(|| say("otherwise"));
        if let Some((throw, success, other)) = chance.map(luck) {
            open(&mut sentences, success);
            sentences.insert(0, throw);
            failure = Some(other);
        }
        if let Some(failure) = failure.filter(|_| !otherwise.is_empty()) {
            open(&mut otherwise, failure);
            sentences.append(&mut otherwise);
        }
        let opening = match (trigger, &condition) {
            (None, None) => None,
            (Some(_), None) => Some("when"),
            (Some(_), Some(_)) => Some("when-if"),
            (None, Some(_)) => Some(if writer.standing { "while" } else { "if" }),
        };
        if let Some(key) = opening {
            let opening = say(key).with_some("when", trigger.map(|it| say(it.row().says)));
            open(&mut sentences, opening.with_some("condition", condition));
        }
        sentences.extend(self.uses.map(|uses| say("uses").with("n", uses)));
        sentences
    }
}

/// What to throw, and the words for its success and its failure.
fn luck(chance: Chance) -> (Message, Message, Message) {
    let Some((hits, sides)) = chance.on_die() else {
        return (say("flip-coin"), say("on-heads"), say("on-tails"));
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

impl Writer {
    /// The words that follow "if" or "while".
    fn condition(&mut self, condition: &Condition) -> Message {
        let expr = match (&condition.expr, &condition.check) {
            (Some(expr), _) => expr,
            (None, Some(check)) => return self.check(check),
            (None, None) => return say("as-typed"),
        };
        let words = clause(expr, self.target(Target::This));
        if words.is_none() || starts_in_brackets(expr) {
            self.named.clear();
        }
        words.unwrap_or_else(|| say("as-typed").with("text", &condition.typed))
    }

    /// A throw ends a sentence. A condition starts one, and so does a choice.
    fn sentences(&mut self, effects: &[Effect], at_random: bool) -> Vec<Message> {
        let mut sentences = Vec::new();
        for run in effects.chunk_by(|one, next| one.option.min(1) == next.option.min(1)) {
            if run.iter().all(|it| it.option == 0) {
                sentences.extend(self.runs(run));
                continue;
            }
            let options = run.chunk_by(|one, next| one.option == next.option);
            let options = options.filter_map(|lines| {
                self.named.clear();
                self.option(lines)
            });
            let options = Message::list(options.collect(), "or-else", "or-else");
            let key = if at_random {
                "one-at-random"
            } else {
                "choose-one"
            };
            sentences.push(say(key).with_some("rest", options));
        }
        sentences
    }

    fn option(&mut self, lines: &[Effect]) -> Option<Message> {
        Message::list(self.runs(lines), "next", "next")
    }

    fn runs(&mut self, effects: &[Effect]) -> Vec<Message> {
        let goes_on = |one: &Effect, next: &Effect| match (&one.condition, &next.condition) {
            _ if matches!(one.action, Action::Throw(_)) => false,
            (_, Some(Check::Likewise)) => true,
            (one, next @ (None | Some(Check::Otherwise | Check::Thrown(..)))) => one == next,
            _ => false,
        };
        let mut sentences = Vec::new();
        for run in effects.chunk_by(goes_on) {
            if !sentences.is_empty() {
                self.named.retain(|&target| target != Target::This);
            }
            self.reached = run.first().map(|first| first.target);
            let opening = run
                .first()
                .and_then(|first| first.condition.as_ref())
                .map(|check| match check {
                    Check::Otherwise => say("otherwise"),
                    _ => say(if self.standing { "while" } else { "if" })
                        .with("condition", self.check(check)),
                });
            let rest = self.sequence(run);
            sentences.extend(match opening {
                Some(opening) => Some(opening.with_some("rest", rest)),
                None => rest,
            });
        }
        sentences
    }

    fn sequence(&mut self, effects: &[Effect]) -> Option<Message> {
        let clauses = Vec::from_iter(effects.iter().map(|effect| self.clause(effect)));
        match clauses.len() {
            _ if self.standing => Message::list(clauses, "comma", "and"),
            2 => Message::list(clauses, "then", "then"),
            _ => Message::list(clauses, "next", "finally"),
        }
    }

    fn clause(&mut self, effect: &Effect) -> Message {
        self.reached = Some(effect.target);
        let who = match (effect.action, effect.target) {
            (action, _) if !action.has_target() => None,
            (Action::Attack { .. } | Action::Swap(_), Target::Ally) if effect.tests.is_empty() => {
                self.named.push(Target::Ally);
                Some(say("an-ally"))
            }
            (_, target) => Some(self.who(target, &effect.tests, false)),
        };
        let words = self.action(effect).with_some("who", who);
        after_dice(effect, words.with_some("time", self.time(effect)))
    }

    /// The effect's wording with every slot but `who` and `time`.
    fn action(&mut self, effect: &Effect) -> Message {
        let (action, amount) = (effect.action, &effect.amount);
        let is_fixed = matches!(amount, Amount::Number(_));
        let kind = match &effect.object {
            Object::Word(name) => Some(name.clone()),
            _ => None,
        };
        let gauge = match action {
            Action::Raise(stat)
            | Action::Lower(stat)
            | Action::Set(stat)
            | Action::Swap(stat)
            | Action::Flip(stat)
            | Action::Steal(stat) => Some(Gauge::Stat(stat)),
            Action::Heal | Action::Revive | Action::ReviveAll => {
                Some(Gauge::Stat(super::Stat::Hearts))
            }
            Action::AddCounters | Action::RemoveCounters => Some(Gauge::Counters(kind.clone())),
            _ => None,
        };
        let thing = gauge
            .as_ref()
            .map_or_else(|| say("damage"), super::terms::thing);
        let is_own = amount
            .measure()
            .is_some_and(|it| it.is_of(effect.target) && Some(&it.gauge) == gauge.as_ref());
        let is_whole = *amount == Amount::All || is_own && matches!(amount, Amount::Of(_));
        let half = match amount {
            Amount::Share(share, whole)
                if is_own && share.percent == 50 && matches!(**whole, Amount::Of(_)) =>
            {
                Some(share)
            }
            _ => None,
        };
        let key = match action {
            Action::Raise(_) if is_whole => "doubles",
            Action::Lower(_) | Action::RemoveCounters if is_whole => "loses-all",
            Action::Lower(_) if half.is_some() => "loses-half",
            Action::Steal(_) if is_whole => "steal-all",
            Action::Heal if is_whole => "heal-fully",
            Action::Revive if is_whole => "revive-fully",
            Action::ReviveAll if is_whole => "revive-all-fully",
            Action::Raise(_) if !is_fixed => "gains",
            Action::Lower(_) if !is_fixed => "loses",
            Action::Set(_) if self.standing => "is",
            Action::Shield if is_fixed => "shield-next",
            _ => Form::of(action).says,
        };
        let words = say(key).with("stat", thing.clone());
        let words = words.with_some("rounded", half.map(|share| super::terms::rounding(*share)));
        let words = match (action, amount) {
            _ if is_whole && key != Form::of(action).says && key != "is" || key == "loses-half" => {
                words
            }
            (Action::Throw(_), Amount::Number(count)) => words.with("n", count).with("sides", 6),
            (Action::Stun, _) => words.with("turns", self.turns(amount)),
            (Action::Shield, Amount::Number(number)) => words.with("n", number),
            (Action::Deals(_) | Action::Takes(_) | Action::Make, Amount::Number(number)) => {
                words.with("n", number).with("number", self.number(amount))
            }
            (Action::Set(_) | Action::Deals(_) | Action::Takes(_) | Action::Make, _) => {
                words.with("number", self.number(amount))
            }
            _ => words.with("amount", self.amount_of(amount, thing)),
        };
        match (action, &effect.object) {
            (Action::Tag, Object::Word(tag)) => words.with("tag", &tag.text),
            (_, Object::None | Object::Word(_)) => words,
            (_, Object::Stat(other)) => words.with("other", say(other.name())),
            (_, Object::Card(card)) => words.with("card", self.new_card(card)),
            (Action::Make | Action::Transform, Object::Cards(who)) => {
                self.named.push(Target::It);
                words.with(
                    "card",
                    say("copy-of").with("who", self.who(who.target, &who.tests, false)),
                )
            }
            (_, source) => {
                let source = match source {
                    Object::Cards(who) => self.who(who.target, &who.tests, false),
                    Object::Attacks => say("attacks"),
                    _ => say("powers"),
                };
                let key = match action {
                    Action::Deals(_) if matches!(effect.object, Object::Cards(_)) => "to-cards",
                    Action::Deals(_) => "with-source",
                    _ if key == "cannot-be-harmed-by" => return words.with("source", source),
                    _ => "from-source",
                };
                words.with("source", say(key).with("who", source))
            }
        }
    }

    /// How often an effect counts, how long it lasts, and when it happens again.
    fn time(&mut self, effect: &Effect) -> Option<Message> {
        let whose = say(
            match (effect.target.row().side, effect.target.is_plural()) {
                (Side::Ours, _) => "your",
                (_, false) => "its",
                (_, true) => "their",
            },
        );
        let per = effect.per.as_ref().map(|per| self.per(per));
        let times = (effect.times > 1).then(|| say("times").with("n", effect.times));
        let lasts = effect
            .lasts
            .as_ref()
            .map(|it| say("lasting").with("turns", self.turns(it)));
        let repeats = effect.repeats.as_ref().map(|repeats| match repeats {
            Amount::Number(number) => say("next-turns").with("n", number),
            Amount::All => say("every-turn"),
            _ => say("each-turn").with("turns", self.turns(repeats)),
        });
        let repeats = repeats.map(|it| it.with("whose", whose.clone()));
        let until = effect.until.as_ref().map(|until| match until {
            Until::Check(Check::Luck(chance)) => say("until-luck")
                .with("luck", super::terms::lucky(*chance))
                .with("whose", whose),
            Until::Check(check) => say("until").with("condition", self.check(check)),
            Until::Event(trigger) => say(match trigger {
                Trigger::Attacking => "until-attacking",
                Trigger::Attacked => "until-attacked",
                Trigger::Healed => "until-healed",
                _ => "until-damaged",
            }),
        });
        let permanent = (effect.permanent && !self.standing).then(|| say("permanent"));
        let delay = effect.delay.as_ref().map(|delay| match delay {
            Amount::Number(turns) => say("delayed").with("n", turns),
            _ => say("after-turns").with("turns", self.turns(delay)),
        });
        let all = [per, times, lasts, repeats, until, permanent, delay];
        Message::list(all.into_iter().flatten().collect(), "space", "space")
    }
}

/// An effect's words, after the rolls that give its amounts.
fn after_dice(effect: &Effect, words: Message) -> Message {
    let is_order = matches!(
        effect.action,
        Action::Deal | Action::Heal | Action::Stun | Action::Shield | Action::Revive
    );
    let is_rolled_again =
        (effect.repeats.is_some() || effect.times > 1) && effect.amount.dice().is_some();
    let all = Vec::from_iter(effect.amounts().filter_map(Amount::dice));
    let key = match all.as_slice() {
        [] => return words,
        [(1, 6)] if !is_rolled_again && is_order => "roll-and",
        [(1, 6)] if !is_rolled_again => "roll-then",
        _ if all.iter().all(|&it| it == (1, 6)) => "roll-each",
        _ => {
            let all = Message::list(all.into_iter().map(dice).collect(), "comma", "both");
            return say("roll-dice")
                .with_some("dice", all)
                .with("effect", words);
        }
    };
    say(key).with("effect", words)
}
