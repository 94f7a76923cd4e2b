//! Powers that can never go off, because of the rest of their card or of the collection.

use rustc_hash::FxHashSet;

use super::{
    Action, Amount, Area, Check, Effect, Gauge, Measure, Modifier, Name, Object, Pick, Piece,
    Quality, Relation, Script, Side, Stat, Stats, Target, Test, Timing, Trigger, Who,
};
use crate::diagnostic::words::{quoted, shortened};
use crate::diagnostic::{Code, Diagnostic, Severity};

/// A card, as far as its powers depend on it.
pub struct Holder<'a> {
    pub name: Name,
    pub tags: Vec<Name>,
    pub stats: Option<Stats>,
    pub scripts: Vec<&'a Script>,
}

/// What the cards of a collection have, and what their powers can bring about.
#[derive(Default)]
pub struct Surroundings {
    names: FxHashSet<u64>,
    tags: FxHashSet<u64>,
    given_tags: FxHashSet<u64>,
    /// `None` stands for counters of any kind.
    counters: FxHashSet<Option<u64>>,
    heals: bool,
    has_double_game: bool,
}

impl Surroundings {
    pub fn new(cards: &[Holder], has_double_game: bool) -> Self {
        let mut all = Self {
            has_double_game,
            ..Self::default()
        };
        for card in cards {
            all.names.insert(card.name.key);
            all.tags.extend(card.tags.iter().map(|tag| tag.key));
            for line in card.scripts.iter().flat_map(|it| it.costs_and_lines()) {
                match (line.action, &line.object) {
                    (Action::Tag, Object::Word(tag)) => all.given_tags.extend([tag.key]),
                    (Action::AddCounters, Object::Word(kind)) => {
                        all.counters.extend([Some(kind.key), None])
                    }
                    (Action::AddCounters, _) => all.counters.extend([None]),
                    (_, Object::Card(made)) => all.names.extend([made.name.key]),
                    (action, _) => all.heals |= action == Action::Heal,
                }
            }
        }
        all.tags.extend(&all.given_tags);
        // Anyone may bring a legend.
        all.tags.insert(Name::new("legend").key);
        all
    }

    /// Why one of a card's powers will never work, or why it may not.
    pub fn idleness(&self, script: &Script, card: &Holder) -> Option<Diagnostic> {
        let mut found = Vec::from_iter(self.missing_moment(script, card));
        let mut asks = |who: Target, test: &Test| found.extend(self.impossible(who, test, card));
        for line in script.costs_and_lines() {
            line.tests.iter().for_each(|test| asks(line.target, test));
            if let Object::Cards(who) = &line.object {
                who.tests.iter().for_each(|test| asks(who.target, test));
            }
        }
        let mut needs_friend = false;
        script.walk(&mut |piece| match piece {
            Piece::Check(Check::Card(who, test)) => asks(who.target, test),
            Piece::Check(Check::Present(who)) | Piece::Measure(Measure { who, .. }) => {
                who.tests.iter().for_each(|test| asks(who.target, test));
                needs_friend |= is_friend(who, card) && matches!(piece, Piece::Check(_));
            }
            _ => {}
        });
        found.extend(self.missing_counters(script));
        let hears = [
            Trigger::AllyEnters,
            Trigger::AllyAttacked,
            Trigger::AllyDamaged,
        ];
        needs_friend |= hears.map(Timing::When).contains(&script.timing)
            || script
                .costs_and_lines()
                .any(|it| it.action == Action::Grant(Modifier::MustBeAttacked))
            || script.costs.iter().any(|it| it.target == Target::OtherAlly);
        found.extend((needs_friend && !self.has_double_game).then(|| {
            Diagnostic::note(
                Code::BadEffect,
                "this power needs two of your cards in play, so it works only in a double game",
            )
            .help("play it in a match with `mode: double`")
        }));
        found
            .into_iter()
            .min_by_key(|it| it.severity != Severity::Warning)
    }

    fn missing_moment(&self, script: &Script, card: &Holder) -> Option<Diagnostic> {
        let always = |modifier: Modifier| {
            let standing = card
                .scripts
                .iter()
                .filter(|it| it.timing == Timing::Standing && it.condition.is_none());
            standing.flat_map(|it| &it.effects).any(|line| {
                let on_itself = matches!(
                    line.target,
                    Target::This | Target::Allies | Target::Everyone
                );
                line.action == Action::Grant(modifier) && on_itself && line.is_fixed()
            })
        };
        let stoppers: &[Modifier] = match script.timing {
            Timing::Action => &[
                Modifier::CannotUsePowers,
                Modifier::HasNoPowers,
                Modifier::CannotAct,
            ],
            Timing::When(Trigger::Attacked) => &[Modifier::CannotBeAttacked],
            Timing::When(Trigger::Damaged | Trigger::WouldBeDefeated) => {
                &[Modifier::CannotBeHarmed]
            }
            Timing::When(Trigger::Attacking | Trigger::DealsDamage) => &[Modifier::CannotAttack],
            Timing::When(Trigger::SwitchedOut) => &[Modifier::CannotSwitch],
            Timing::When(Trigger::Healed) => &[Modifier::CannotBeHealed, Modifier::CannotBeHarmed],
            _ => &[],
        };
        if let Some(modifier) = stoppers.iter().find(|&&it| always(it)) {
            let message = format!(
                "this power can never go off, because its card {}",
                modifier.predicate()
            );
            return Some(warning(
                message,
                "take one of the two out, or give the other an `if`",
            ));
        }
        let others = card.scripts.iter().filter(|it| !std::ptr::eq(**it, script));
        let is_mild = |line: &Effect| {
            matches!(
                line.action,
                Action::Heal | Action::Shield | Action::Stun | Action::Grant(_)
            )
        };
        let is_harmless = card.stats.is_some_and(|it| it.attack == 0)
            && others.flat_map(|it| it.lines()).all(is_mild);
        match script.timing.trigger()? {
            Trigger::Healed if !self.heals => Some(warning(
                "no power here heals, so this ability can never go off",
                "give one of your cards an effect such as `heal ally by 2`",
            )),
            Trigger::DefeatsCard if is_harmless => Some(warning(
                "a card with attack 0 defeats nobody, so this works only if another power gives it some",
                "give the card some attack, or a power such as `deal 1 damage to enemy`",
            )),
            _ => None,
        }
    }

    /// The problem with a test that no card passes.
    fn impossible(&self, target: Target, test: &Test, card: &Holder) -> Option<Diagnostic> {
        let row = target.row();
        // Another player may well bring what this file lacks.
        let tell = |message: String, help: String| match row.side {
            Side::Ours => warning(message, help),
            _ => Diagnostic::note(Code::BadEffect, message).help(help),
        };
        match test {
            Test::Is(Quality::Tagged(tag)) => {
                let typed = shortened(&tag.text);
                let has_it = card.tags.contains(tag) || self.given_tags.contains(&tag.key);
                let whose = match target {
                    Target::This if !has_it => "this card does not have",
                    _ if !self.tags.contains(&tag.key) => "no card here has",
                    _ => return None,
                };
                let message = format!("this power asks for the tag `{typed}`, which {whose}");
                Some(tell(
                    message,
                    format!("a card gets it with `tags: {typed}`"),
                ))
            }
            Test::Is(Quality::Named(name)) if !self.names.contains(&name.key) => Some(tell(
                format!(
                    "this power asks for a card called {}, and there is none here",
                    quoted(&name.text)
                ),
                "spell the name as it stands on that card".to_owned(),
            )),
            &Test::Has(ref gauge, relation, Amount::Number(number)) => {
                let is_alive = *gauge == Gauge::Stat(Stat::Hearts)
                    && row.pick != Pick::Given
                    && row.area != Area::Defeated;
                let least = i64::from(is_alive);
                let is_capped = matches!(
                    relation,
                    Relation::Less | Relation::AtMost | Relation::Equal
                );
                let is_never = is_capped
                    && !relation.holds(least, number)
                    && number <= least
                    && target != Target::This;
                is_never.then(|| warning(format!("no such card ever has less than {least} of that, so this power never works"), "write a larger number"))
            }
            _ => None,
        }
    }

    fn missing_counters(&self, script: &Script) -> Option<Diagnostic> {
        let mut kinds = Vec::new();
        script.walk(&mut |piece| match piece {
            Piece::Test(Test::Has(Gauge::Counters(kind), ..))
            | Piece::Measure(Measure {
                gauge: Gauge::Counters(kind),
                ..
            }) => kinds.push(kind.as_ref()),
            _ => {}
        });
        let spent = script
            .costs_and_lines()
            .filter(|it| it.action == Action::RemoveCounters);
        kinds.extend(spent.map(|it| match &it.object {
            Object::Word(kind) => Some(kind),
            _ => None,
        }));
        let kind = kinds
            .into_iter()
            .find(|kind| !self.counters.contains(&kind.map(|it| it.key)))?;
        let kind = kind.map_or_else(String::new, |it| format!("{} ", shortened(&it.text)));
        Some(warning(
            format!("this power counts on {kind}counters, but no power gives any"),
            format!("give a card an effect such as `self gets 1 {kind}counter`"),
        ))
    }
}

/// Whether it means another of the owner's cards in play.
fn is_friend(who: &Who, card: &Holder) -> bool {
    let is_another =
        |test: &Test| matches!(test, Test::Is(Quality::Named(name)) if *name != card.name);
    matches!(who.target, Target::OtherAlly | Target::OtherAllies)
        || who.target == Target::Allies && who.tests.iter().any(is_another)
}

fn warning(message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::warning(Code::BadEffect, message).help(help)
}
