//! A power's `if`: an expression over the card's present stats.

use super::clause::{clause, starts_in_brackets};
use super::phrase::bad;
use super::{Stat, Stats};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Compiler, Evaluator, Expr, Frame, Level, Stop, Type, Vocabulary, Want};
use crate::game::{Game, Record, Value};
use crate::language::{Message, say};
use crate::syntax::Field;

/// The most values of one stat that are tried in looking for stats with which a condition holds.
const SAMPLES: usize = 32;

#[derive(Clone, Debug)]
pub struct Condition {
    /// Reads nothing but the three stats, which are its locals.
    expr: Expr,
    typed: String,
}

impl Condition {
    /// Reads an `if`, and warns if it cannot hold while the card has at least `least_hearts`.
    pub fn read(
        field: &Field,
        game: &Game,
        card: &Record,
        least_hearts: i64,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let (kind, before) = (card.kind?, diagnostics.len());
        let mut expr = Compiler::new(game.vocabulary(), Level::Card, &[kind])
            .field(field, Want::Type(Type::Flag), diagnostics)
            .expr;
        for diagnostic in diagnostics.iter_mut().skip(before) {
            if diagnostic.code == Code::UnknownName && diagnostic.misspelling.is_none() {
                let help = "an `if` can only ask about this card's own hearts, attack and defense, \
                            like this: `if: hearts <= 4`";
                diagnostic.help = Some(help.to_owned());
            }
        }
        let typed = field.typed();
        let (mut groups, mut broken) = (false, false);
        pin(&mut expr, game, card);
        expr.walk(&mut |expr| {
            groups |= matches!(expr, Expr::Over(..));
            broken |= matches!(expr, Expr::Constant(Value::Broken));
        });
        let condition = Self { expr, typed };
        let diagnostic = match (groups, broken) {
            (_, true) => return None,
            (true, _) => Some(bad(
                "an `if` reads the card's own stats, and cannot count other things",
                "write it like this: `if: hearts <= 4`",
            )),
            _ => condition.never(Stats::of(card, game), least_hearts),
        };
        diagnostics.extend(diagnostic.map(|diagnostic| diagnostic.at(field.span())));
        Some(condition)
    }

    /// One that cannot be worked out, say for dividing by a stat of 0, does not hold.
    pub fn holds(&self, stats: Stats) -> bool {
        self.test(stats).unwrap_or(false)
    }

    fn test(&self, stats: Stats) -> Result<bool, Stop> {
        let mut evaluator = Evaluator::new(Vocabulary::default());
        evaluator.lenient = true;
        evaluator.locals = Stat::ALL
            .map(|stat| Value::Number(stats[stat] as f64))
            .into();
        evaluator.holds(&self.expr, &Frame::root(Record::unknown()))
    }

    /// The problem with a condition that holds for no stats that the card is likely to have.
    fn never(&self, printed: Option<Stats>, least_hearts: i64) -> Option<Diagnostic> {
        let printed = printed?;
        let (mut numbers, mut read) = (Vec::new(), [false; 3]);
        self.expr.walk(&mut |expr| match expr {
            Expr::Constant(value) => numbers.extend(
                value
                    .number()
                    .map(|number| number.clamp(-1e15, 1e15) as i64),
            ),
            Expr::Local(slot) => read
                .get_mut(*slot)
                .into_iter()
                .for_each(|read| *read = true),
            _ => {}
        });
        // Powers can raise attack and defense without end, but healing stops at the printed hearts.
        let samples = |stat: Stat| -> Vec<i64> {
            let range = if stat == Stat::Hearts {
                least_hearts..=printed.hearts.max(least_hearts)
            } else {
                0..=i64::MAX
            };
            let near = numbers
                .iter()
                .flat_map(|&number| [number - 1, number, number + 1]);
            let all = [printed[stat], 1_000_000]
                .into_iter()
                .chain(0..=15)
                .chain(near)
                .filter(|value| range.contains(value));
            all.take(if read[stat as usize] { SAMPLES } else { 1 })
                .collect()
        };
        let (hearts, attacks, defenses) = (
            samples(Stat::Hearts),
            samples(Stat::Attack),
            samples(Stat::Defense),
        );
        let mut fault = self.test(printed).err();
        for &hearts in &hearts {
            for &attack in &attacks {
                for &defense in &defenses {
                    match self.test(Stats {
                        hearts,
                        attack,
                        defense,
                    }) {
                        Ok(true) => return None,
                        Ok(false) => fault = None,
                        Err(_) => {}
                    }
                }
            }
        }
        let what = format!("`if: {}`", shortened(&self.typed));
        Some(fault.and_then(|stop| stop.diagnostic(&what)).unwrap_or_else(|| {
            let help = match read[Stat::Hearts as usize] {
                true => format!("the card has {least_hearts} to {} hearts at that moment; change the numbers", printed.hearts),
                false => "attack and defense are never below 0; change the condition, or take it out".to_owned(),
            };
            Diagnostic::warning(Code::BadEffect, format!("{what} is never true for this card, so the power never works")).help(help)
        }))
    }

    /// The words that follow "if" or "while", and whether they start with `card`.
    pub fn wording(&self, card: Message) -> (Message, bool) {
        match clause(&self.expr, card) {
            Some(words) => (words, !starts_in_brackets(&self.expr)),
            None => (say("as-typed").with("text", &self.typed), false),
        }
    }
}

/// Puts locals in place of the stats, and the card's own values in place of all else that it reads.
fn pin(expr: &mut Expr, game: &Game, card: &Record) {
    let inner: Vec<&mut Expr> = match expr {
        Expr::Field { .. } | Expr::Name { .. } | Expr::Kind { .. } => {
            let stat = |stat: &Stat| matches!(*expr, Expr::Field { field, .. } if game.field_id(stat.name()) == Some(field));
            let slot = Stat::ALL.iter().position(stat);
            let root = Frame::root(Record::unknown());
            let value = Evaluator::new(game.vocabulary()).value(expr, &root.inner(card));
            *expr = match (slot, value) {
                (Some(slot), _) => Expr::Local(slot),
                (None, value) => Expr::Constant(value.unwrap_or(Value::Broken)),
            };
            return;
        }
        Expr::Negative(inner) | Expr::Not(inner) => vec![inner],
        Expr::Chain(first, rest) => rest
            .iter_mut()
            .map(|(_, operand)| operand)
            .chain([first.as_mut()])
            .collect(),
        Expr::Between(three) | Expr::If(three) => three.iter_mut().collect(),
        Expr::Text(all) | Expr::Call(_, all) => all.iter_mut().collect(),
        Expr::Constant(_) | Expr::Local(_) | Expr::Over(..) => return,
    };
    inner.into_iter().for_each(|inner| pin(inner, game, card));
}
