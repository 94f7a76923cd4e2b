//! Writes a power's printed text from what it does.

use super::{Action, Amount, Chance, Effect, Script, Stat, Target, Timing, Trigger};
use crate::diagnostic::words::{capitalized, counted, listed};

impl Script {
    /// The power in English, without its name and cost.
    pub fn wording(&self) -> String {
        let mut writer = Writer {
            standing: self.timing == Timing::Standing,
            named: Vec::new(),
        };
        let mut opening: Vec<String> = Vec::new();
        if let Timing::When(trigger) = self.timing {
            opening.push(trigger.label().to_owned());
            writer.named.extend(
                (!matches!(trigger, Trigger::TurnStarts | Trigger::TurnEnds))
                    .then_some(Target::This),
            );
        }
        if let Some(condition) = &self.condition {
            let (card, _) = writer.target(Target::This);
            let words = condition.wording(card);
            if !words.starts_with(card) {
                writer.named.clear();
            }
            opening.push(format!(
                "{} {words}",
                if writer.standing { "while" } else { "if" }
            ));
        }
        let chance = self.chance.filter(|chance| chance.hits < chance.of);
        if chance.is_some() {
            writer.named.clear();
        }
        let effects = writer.clauses(&self.effects);
        let mut sentences = Vec::new();
        match chance {
            None => opening.push(effects),
            Some(chance) => {
                let (throw, success, failure) = luck(chance);
                opening.push(throw);
                sentences.push(format!("{success}, {effects}"));
                if !self.otherwise.is_empty() {
                    writer.named.clear();
                    sentences.push(format!("{failure}, {}", writer.clauses(&self.otherwise)));
                }
            }
        }
        sentences.insert(0, opening.join(", "));
        sentences.extend(self.uses.map(|uses| match uses {
            1 => "once a game".to_owned(),
            2 => "twice a game".to_owned(),
            _ => format!("{uses} times a game"),
        }));
        sentences
            .iter()
            .map(|words| capitalized(words) + ".")
            .collect::<Vec<String>>()
            .join(" ")
    }
}

/// What to throw, and the words for its success and its failure.
fn luck(Chance { hits, of }: Chance) -> (String, String, &'static str) {
    if of != 6 && hits * 2 == of {
        return ("flip a coin".to_owned(), "on heads".to_owned(), "on tails");
    }
    let (hits, sides) = if hits * 6 % of == 0 {
        (hits * 6 / of, 6)
    } else {
        (hits, of)
    };
    let spoken_with_vowel = sides.to_string().starts_with('8') || matches!(sides, 11 | 18);
    let throw = match sides {
        6 => "roll a die".to_owned(),
        _ => format!(
            "roll {} {sides}-sided die",
            if spoken_with_vowel { "an" } else { "a" }
        ),
    };
    let success = match hits {
        1 => format!("on {sides}"),
        2 => format!("on {} or {sides}", sides - 1),
        _ => format!("on {} or more", sides - hits + 1),
    };
    (throw, success, "otherwise")
}

struct Writer {
    standing: bool,
    /// The targets named so far, which can be "it" or "that enemy" from then on.
    named: Vec<Target>,
}

impl Writer {
    fn clauses(&mut self, effects: &[Effect]) -> String {
        let clauses: Vec<String> = effects.iter().map(|effect| self.clause(effect)).collect();
        match (self.standing, clauses.split_last()) {
            (false, Some((last, [first]))) => format!("{first}, then {last}"),
            (false, Some((last, others @ [_, ..]))) => {
                format!("{}; then {last}", others.join("; "))
            }
            _ => listed(clauses, "and"),
        }
    }

    fn clause(&mut self, effect: &Effect) -> String {
        let (amount, plural) = (effect.amount, effect.target.is_plural());
        let (who, whose) = self.target(effect.target);
        let who = match (effect.action, effect.target) {
            (Action::Attack { .. } | Action::Swap(_), Target::Ally) => "an ally",
            // "All enemies cannot" would leave open that some can.
            (Action::Grant(_), _) => who.trim_start_matches("all "),
            _ => who,
        };
        let gets = if plural { "get" } else { "gets" };
        let mut words = match effect.action {
            Action::Deal => format!("deal {} to {who}", of(amount, "damage")),
            Action::Heal => format!("heal {who} by {}", of(amount, "hearts")),
            Action::Raise(stat) | Action::Lower(stat) => {
                let raises = effect.action == Action::Raise(stat);
                match amount {
                    Amount::Number(_) => format!(
                        "{who} {gets} {}{}",
                        if raises { '+' } else { '-' },
                        of(amount, stat.name())
                    ),
                    _ => {
                        let verb = if raises { "gain" } else { "lose" };
                        format!(
                            "{who} {verb}{} {}",
                            if plural { "" } else { "s" },
                            of(amount, stat.name())
                        )
                    }
                }
            }
            Action::Set(stat) => {
                let verb = match (self.standing, stat) {
                    (true, _) => "is",
                    (false, Stat::Hearts) => "become",
                    (false, _) => "becomes",
                };
                format!("{whose} {} {verb} {}", stat.name(), bare(amount))
            }
            Action::Swap(stat) => format!("this card swaps {} with {who}", stat.name()),
            Action::Stun => format!("stun {who} for {}", turns(amount)),
            Action::Shield => match amount {
                Amount::Number(number) => format!("shield {who} from the next {number} damage"),
                _ => format!("shield {who} from {}", of(amount, "damage")),
            },
            Action::Attack { piercing: false } => format!("attack {who}"),
            Action::Attack { piercing: true } => format!("attack {who}, ignoring defense"),
            Action::SwitchOut => format!("{who} must switch out"),
            Action::Defeat => format!("defeat {who}"),
            Action::Revive => format!(
                "return one of your defeated cards to your deck with {}",
                of(amount, "hearts")
            ),
            Action::Grant(modifier) => format!("{who} {}", modifier.predicate(plural)),
        };
        if let Some(lasts) = effect.lasts {
            words += &format!(" for {}", turns(lasts));
        }
        if let Some(repeats) = effect.repeats {
            let whose = match (effect.target.is_hostile(), plural) {
                (false, _) => "your",
                (true, false) => "its",
                (true, true) => "their",
            };
            words += &match repeats {
                Amount::Number(1) => format!(" as {whose} next turn starts"),
                Amount::Number(number) => format!(" as each of {whose} next {number} turns starts"),
                _ => format!(" as each of {whose} turns starts, for {}", turns(repeats)),
            };
        }
        after_dice(effect, words)
    }

    /// The target's name, and its possessive.
    fn target(&mut self, target: Target) -> (&'static str, &'static str) {
        let (again, just_now) = (
            self.named.contains(&target),
            self.named.last() == Some(&target),
        );
        self.named.push(target);
        match target {
            Target::This if just_now => ("it", "its"),
            Target::This => ("this card", "this card's"),
            Target::Ally if again => ("the same card", "the same card's"),
            Target::Ally if self.standing => {
                ("your card longest in play", "your longest-standing card's")
            }
            Target::Ally => ("this card or an ally", "this card's or an ally's"),
            Target::Allies => ("all your cards in play", "this card's and each ally's"),
            Target::OtherAllies => ("your other cards in play", "each other ally's"),
            Target::Enemy if again => ("that enemy", "that enemy's"),
            Target::Enemy if self.standing => {
                ("the enemy longest in play", "the longest-standing enemy's")
            }
            Target::Enemy => ("an enemy", "an enemy's"),
            Target::Enemies => ("all enemies", "each enemy's"),
            Target::Attacker => ("the attacker", "the attacker's"),
            Target::Victim => ("its target", "its target's"),
        }
    }
}

/// An effect's words, after the rolls that give its amounts.
fn after_dice(effect: &Effect, words: String) -> String {
    let is_order = matches!(
        effect.action,
        Action::Deal | Action::Heal | Action::Stun | Action::Shield | Action::Revive
    );
    let joint = if is_order { " and" } else { ":" };
    let is_rolled_again = effect.repeats.is_some() && effect.amount == Amount::Die;
    match effect
        .amounts()
        .filter(|&amount| amount == Amount::Die)
        .count()
    {
        0 => words,
        1 if !is_rolled_again => format!("roll a die{joint} {words}"),
        _ => format!("roll a die for each amount: {words}"),
    }
}

/// "1 heart", "that much damage" after a die is rolled, or "the same damage" as a hit's.
fn of(amount: Amount, noun: &str) -> String {
    match amount {
        Amount::Number(1) => format!("1 {}", noun.trim_end_matches('s')),
        Amount::Number(number) => format!("{number} {noun}"),
        Amount::Die if noun.ends_with('s') => format!("that many {noun}"),
        Amount::Die => format!("that much {noun}"),
        Amount::Damage if noun == "damage" => "the same damage".to_owned(),
        Amount::Damage if noun.ends_with('s') => format!("as many {noun} as that hit's damage"),
        Amount::Damage => format!("as much {noun} as that hit's damage"),
    }
}

fn bare(amount: Amount) -> String {
    match amount {
        Amount::Number(number) => number.to_string(),
        Amount::Die => "that number".to_owned(),
        Amount::Damage => "that hit's damage".to_owned(),
    }
}

fn turns(amount: Amount) -> String {
    match amount {
        Amount::Number(number) => counted(number.unsigned_abs(), "turn"),
        _ => of(amount, "turns"),
    }
}
