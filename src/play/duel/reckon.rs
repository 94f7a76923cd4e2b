//! Works out which cards a target means, what an amount comes to, and whether a condition holds.

use super::Duel;
use super::fighter::{Id, Zone};
use super::powers::Cast;
use crate::game::effect::{
    Action, Amount, Area, Check, Effect, Gauge, Measure, Modifier, Name, Pick, Quality, Side, Stat,
    Stats, Target, Test, Who,
};

/// What the words of one line refer to.
#[derive(Clone, Copy)]
pub struct Scope<'a, 's> {
    pub duel: &'a Duel<'s>,
    pub cast: &'a Cast<'s>,
    /// The card that the line is reaching.
    pub it: Option<Id>,
    /// What the line's dice have shown.
    pub rolled: i64,
}

impl<'s> Duel<'s> {
    #[inline]
    pub(super) fn scope<'a>(&'a self, cast: &'a Cast<'s>, it: Option<Id>) -> Scope<'a, 's> {
        Scope {
            duel: self,
            cast,
            it,
            rolled: 0,
        }
    }

    /// A card's counters of one kind, or of every kind.
    pub(super) fn counters_on(&self, card: Id, kind: Option<&Name>) -> i64 {
        let all = self
            .counters
            .iter()
            .filter(|it| it.card == card && !it.is_tag);
        let all = all.filter(|it| kind.is_none() || it.name == kind);
        all.map(|it| it.count).sum()
    }
}

impl<'a> Scope<'a, '_> {
    /// The one card that a target stands for, in play or not.
    fn given(self, target: Target) -> Option<Id> {
        match target {
            Target::This => Some(self.cast.card),
            Target::Attacker | Target::Victim => self.cast.other,
            Target::That => self.cast.subject,
            _ => self.it.or(self.cast.subject).or(Some(self.cast.card)),
        }
    }

    fn chosen(self, target: Target) -> Option<Id> {
        let row = target.row();
        let aim = self.cast.aim;
        let card = if row.side == Side::Ours {
            aim.ally
        } else {
            aim.enemy
        };
        card.filter(|_| row.pick == Pick::Chosen)
    }

    #[inline]
    fn is_on_side(self, target: Target, card: Id) -> bool {
        let (row, source) = (target.row(), self.cast.card);
        let hostile = self.duel.are_enemies(source, card);
        (row.side == Side::Both || hostile == (row.side == Side::Theirs))
            && !(row.others && card == source)
    }

    /// All the cards from which a target picks.
    pub fn pool(self, target: Target) -> impl Iterator<Item = Id> + 'a {
        let duel = self.duel;
        let (table, all, zone): (&[Id], _, _) = match target.row().area {
            Area::Table => (&duel.table, 0, Zone::Table),
            Area::Deck => (&[], duel.cards.len(), Zone::Deck),
            Area::Defeated => (&[], duel.cards.len(), Zone::Defeated),
        };
        let others = (0..all).filter(move |&card| duel.cards[card].zone == zone);
        (table.iter().copied().chain(others))
            .filter(move |&card| target.row().pick == Pick::Given || self.is_on_side(target, card))
    }

    /// The cards that a line reaches, or from which it draws one at random.
    pub fn targets(self, effect: &'a Effect) -> impl Iterator<Item = Id> + 'a {
        self.pool(effect.target)
            .filter(move |&card| self.reaches(effect, card))
    }

    /// Whether a card in the target's area is one of those.
    #[inline]
    pub fn reaches(self, effect: &Effect, card: Id) -> bool {
        let target = effect.target;
        let is_meant = match target.row().pick {
            Pick::Given => self.given(target) == Some(card),
            Pick::Chosen => self.chosen(target) == Some(card) && self.is_on_side(target, card),
            Pick::Random | Pick::All => self.is_on_side(target, card),
        };
        is_meant && self.passes(card, target, &effect.tests)
    }

    /// The cards that an amount or a condition asks about. If none was chosen, any will do.
    pub fn asked(self, who: &'a Who) -> impl Iterator<Item = Id> + 'a {
        let is_given = who.target.row().pick == Pick::Given;
        let is_chosen = self.cast.of.script.chooses.contains(&Some(who.target));
        let one = match is_given {
            true => self.given(who.target),
            false => self.chosen(who.target).filter(|_| is_chosen),
        };
        let all = self
            .pool(who.target)
            .take_while(move |_| one.is_none() && !is_given);
        (one.into_iter().chain(all)).filter(move |&card| self.passes(card, who.target, &who.tests))
    }

    /// Whether a card is among those to or from which damage is changed.
    pub fn is_among(self, who: &Who, card: Id) -> bool {
        let is_meant = match who.target.row().pick {
            Pick::Given => self.given(who.target) == Some(card),
            _ => self.is_on_side(who.target, card),
        };
        is_meant && self.passes(card, who.target, &who.tests)
    }

    #[inline]
    fn passes(self, card: Id, target: Target, tests: &[Test]) -> bool {
        tests.iter().all(|test| self.test(card, target, test))
    }

    fn test(self, card: Id, target: Target, test: &Test) -> bool {
        let of = |card: Id, stat: Stat| self.duel.cards[card].now[stat];
        let among = if target.row().pick == Pick::Given {
            Target::Everyone
        } else {
            target
        };
        match test {
            Test::Is(quality) => self.is(card, quality),
            Test::IsNot(quality) => !self.is(card, quality),
            Test::Has(gauge, relation, amount) => {
                let it = Some(card);
                relation.holds(self.gauge(card, gauge), Self { it, ..self }.amount(amount))
            }
            Test::Most(stat) => self
                .pool(among)
                .all(|other| of(other, *stat) <= of(card, *stat)),
            Test::Least(stat) => self
                .pool(among)
                .all(|other| of(other, *stat) >= of(card, *stat)),
        }
    }

    fn is(self, card: Id, quality: &Quality) -> bool {
        let (duel, fighter) = (self.duel, &self.duel.cards[card]);
        match quality {
            Quality::Tagged(tag) => {
                let mut given = duel
                    .counters
                    .iter()
                    .filter(|it| it.card == card && it.is_tag);
                fighter.design.tags.contains(&tag.key) || given.any(|it| it.name == Some(tag))
            }
            Quality::Named(name) => fighter.design.key == name.key,
            Quality::Stunned => {
                fighter.stun > 0 || fighter.skipped || fighter.has(Modifier::CannotAct)
            }
            Quality::Poisoned => duel
                .repeats
                .iter()
                .any(|it| it.card == card && it.effect.is_poison()),
            Quality::Shielded => fighter.shield > 0,
            Quality::Hurt => fighter.now.hearts < fighter.design.stats.hearts,
        }
    }

    fn gauge(self, card: Id, gauge: &Gauge) -> i64 {
        let fighter = &self.duel.cards[card];
        match gauge {
            Gauge::Stat(stat) => fighter.now[*stat],
            Gauge::LostHearts => (fighter.design.stats.hearts - fighter.now.hearts).max(0),
            Gauge::Counters(kind) => self.duel.counters_on(card, kind.as_ref()),
            Gauge::Victories => fighter.victories.into(),
            Gauge::Turns => fighter.turns.into(),
            Gauge::Round => self.duel.seats[fighter.owner()].turns.into(),
            Gauge::Heads => self.cast.thrown.into(),
            Gauge::Cards => 1,
        }
    }

    fn measure(self, Measure { who, gauge }: &Measure) -> i64 {
        let count = if who.target.is_plural() {
            usize::MAX
        } else {
            1
        };
        let all = self.asked(who).take(count);
        all.map(|card| self.gauge(card, gauge))
            .fold(0, i64::saturating_add)
    }

    pub fn amount(self, amount: &Amount) -> i64 {
        let value = match amount {
            Amount::Number(number) => *number,
            Amount::Die | Amount::Dice(..) => self.rolled,
            Amount::Damage => self.cast.damage,
            Amount::Roll => self.cast.thrown.into(),
            Amount::All => Stats::LIMIT,
            Amount::Of(measure) => self.measure(measure),
            Amount::Share(share, whole) => share.of(self.amount(whole)),
            Amount::Sum(two) => self.amount(&two[0]) + self.amount(&two[1]),
            Amount::Difference(two) => self.amount(&two[0]) - self.amount(&two[1]),
        };
        value.clamp(0, Stats::LIMIT)
    }

    /// A line's amount, times what follows its `for each`.
    #[inline]
    pub fn size(self, effect: &Effect) -> i64 {
        let each = match (&effect.amount, effect.action, self.it) {
            (Amount::Number(number), ..) => *number,
            (Amount::All, Action::Lower(stat) | Action::Steal(stat), Some(card)) => {
                self.duel.cards[card].now[stat]
            }
            (amount, ..) => self.amount(amount),
        };
        let times = |per| each.saturating_mul(self.measure(per)).min(Stats::LIMIT);
        effect.per.as_ref().map_or(each, times)
    }

    /// Whether a condition holds. One that needs luck is thrown for elsewhere.
    pub fn holds(self, check: &Check) -> bool {
        match check {
            Check::Card(who, test) => {
                let mut results = self
                    .asked(who)
                    .map(|card| self.test(card, who.target, test));
                match who.target.is_plural() {
                    true => results.next() == Some(true) && results.all(|passed| passed),
                    false => results.any(|passed| passed),
                }
            }
            Check::Present(who) => self.asked(who).next().is_some(),
            Check::Absent(who) => self.asked(who).next().is_none(),
            Check::Compare(left, relation, right) => {
                relation.holds(self.amount(left), self.amount(right))
            }
            Check::Thrown(_, least, most) => (*least..=*most).contains(&self.cast.thrown.into()),
            Check::Every(period) => {
                let turns = self.gauge(self.cast.card, &Gauge::Turns);
                turns > 0 && turns % period == 0
            }
            Check::Luck(_) => false,
            Check::Likewise => self.cast.verdict,
            Check::Otherwise => !self.cast.verdict,
            Check::All(all) => all.iter().all(|check| self.holds(check)),
            Check::Any(all) => all.iter().any(|check| self.holds(check)),
        }
    }
}
