//! The least and the most that a game's rules allow of a number.

use crate::diagnostic::Severity;
use crate::expr::{Evaluator, Expr, Level, Summary};
use crate::game::{FieldDef, FieldType, Game, Kind, KindId, Role};
use crate::syntax::Operator;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// Reads the comparisons of one term with constants.
struct Reader<'a> {
    game: &'a Game,
    is_term: &'a dyn Fn(&Expr) -> bool,
    /// How far inside a `<` or `>` the nearest allowed value lies.
    step: f64,
    bounds: Bounds,
}

impl Bounds {
    pub fn of_field(game: &Game, kind: &Kind, def: &FieldDef) -> Self {
        let level = match kind.role {
            Role::Card => Level::Card,
            Role::Power => Level::Power,
            Role::Match => Level::Match,
        };
        let is_field =
            |expr: &Expr| matches!(expr, Expr::Field { up: 0, field } if *field == def.id);
        let step = f64::from(def.of == FieldType::WholeNumber);
        Self::of(game, level, Some(kind.id), step, &is_field)
    }

    /// How many cards a deck may hold, or how many powers a card.
    pub fn of_members(game: &Game, level: Level, kind: Option<KindId>) -> Self {
        let is_count = |expr: &Expr| match expr {
            Expr::Over(Summary::Count, group, _) => {
                (group.up, group.down, group.kind) == (0, 1, None) && group.filter.is_none()
            }
            _ => false,
        };
        Self::of(game, level, kind, 1.0, &is_count)
    }

    /// Only rules whose breaking is an error count, and of those only plain comparisons.
    fn of(
        game: &Game,
        level: Level,
        kind: Option<KindId>,
        step: f64,
        is_term: &dyn Fn(&Expr) -> bool,
    ) -> Self {
        let mut reader = Reader {
            game,
            is_term,
            step,
            bounds: Self::default(),
        };
        let rules = game.rules.iter();
        let rules = rules.filter(|rule| rule.severity == Severity::Error && !rule.ignored);
        for test in rules.flat_map(|rule| &rule.tests) {
            if test.subject.level == level && kind.is_none_or(|it| test.subject.kinds.contains(&it))
            {
                reader.condition(&test.require);
            }
        }
        reader.bounds
    }

    pub fn clamp(self, number: f64) -> f64 {
        let number = self.max.map_or(number, |max| number.min(max));
        self.min.map_or(number, |min| number.max(min))
    }
}

impl Reader<'_> {
    fn condition(&mut self, condition: &Expr) {
        match condition {
            Expr::Between(three) => {
                let [term, least, most] = &**three;
                self.compare(term, Operator::AtLeast, least);
                self.compare(term, Operator::AtMost, most);
            }
            Expr::Chain(first, rest) if rest.iter().all(|(it, _)| *it == Operator::And) => {
                self.condition(first);
                rest.iter().for_each(|(_, other)| self.condition(other));
            }
            Expr::Chain(left, rest) => {
                if let [(operator, right)] = &rest[..] {
                    self.compare(left, *operator, right);
                    self.compare(right, mirrored(*operator), left);
                }
            }
            _ => {}
        }
    }

    fn compare(&mut self, term: &Expr, operator: Operator, limit: &Expr) {
        let Some(limit) = self.constant(limit).filter(|_| (self.is_term)(term)) else {
            return;
        };
        let (min, max) = match operator {
            Operator::Equal => (Some(limit), Some(limit)),
            Operator::AtLeast => (Some(limit), None),
            Operator::More => (Some(limit + self.step), None),
            Operator::AtMost => (None, Some(limit)),
            Operator::Less => (None, Some(limit - self.step)),
            _ => return,
        };
        let bounds = &mut self.bounds;
        bounds.min = bounds.min.into_iter().chain(min).reduce(f64::max);
        bounds.max = bounds.max.into_iter().chain(max).reduce(f64::min);
    }

    fn constant(&self, expr: &Expr) -> Option<f64> {
        let mut varies = false;
        expr.walk(&mut |inner| {
            varies |= matches!(
                inner,
                Expr::Field { .. } | Expr::Name { .. } | Expr::Kind { .. } | Expr::Over(..)
            );
        });
        let value = Evaluator::constant(self.game.vocabulary(), expr).ok();
        value.filter(|_| !varies)?.number()
    }
}

/// The same comparison, read from right to left.
fn mirrored(operator: Operator) -> Operator {
    match operator {
        Operator::AtLeast => Operator::AtMost,
        Operator::AtMost => Operator::AtLeast,
        Operator::More => Operator::Less,
        Operator::Less => Operator::More,
        other => other,
    }
}
