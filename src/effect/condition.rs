//! A power's `if`: an expression over the card's present stats.

use std::sync::LazyLock;

use super::phrase::bad;
use super::{Stat, Stats};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::expr::{Compiler, Evaluator, Expr, Frame, Level, Stop, Type, Want};
use crate::game::{Game, Record, Value};
use crate::syntax::{Field, Operator};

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
        problems: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let kind = card.kind?;
        let mut expr = Compiler::new(game, Level::Card, &[kind])
            .field(field, Want::Type(Type::Flag), problems)
            .expr;
        let typed = field.typed();
        let (mut groups, mut broken) = (false, false);
        pin(&mut expr, game, card);
        expr.walk(&mut |expr| {
            groups |= matches!(expr, Expr::Over(..));
            broken |= matches!(expr, Expr::Constant(Value::Broken));
        });
        let condition = Self { expr, typed };
        let problem = match (groups, broken) {
            (_, true) => return None,
            (true, _) => Some(bad(
                "an `if` reads the card's own stats, and cannot count other things",
                "write it like this: `if: hearts <= 4`",
            )),
            _ => condition.never(Stats::of(card, game), least_hearts),
        };
        problems.extend(problem.map(|problem| problem.at(field.span())));
        Some(condition)
    }

    /// One that cannot be worked out, say for dividing by a stat of 0, does not hold.
    pub fn holds(&self, stats: Stats) -> bool {
        self.test(stats).unwrap_or(false)
    }

    fn test(&self, stats: Stats) -> Result<bool, Stop> {
        static NO_GAME: LazyLock<Game> = LazyLock::new(|| Game::empty(""));
        let mut evaluator = Evaluator::new(&NO_GAME);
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
        Some(fault.and_then(|stop| stop.problem(&what)).unwrap_or_else(|| {
            let help = match read[Stat::Hearts as usize] {
                true => format!("the card has {least_hearts} to {} hearts at that moment; change the numbers", printed.hearts),
                false => "attack and defense are never below 0; change the condition, or take it out".to_owned(),
            };
            Diagnostic::warning(Code::BadEffect, format!("{what} is never true for this card, so the power never works")).help(help)
        }))
    }

    /// The words that follow "if" or "while", where `card` is "this card" or "it".
    pub fn wording(&self, card: &str) -> String {
        clause(&self.expr, card).unwrap_or_else(|| self.typed.clone())
    }
}

/// Puts locals in place of the stats, and the card's own values in place of all else that it reads.
fn pin(expr: &mut Expr, game: &Game, card: &Record) {
    let inner: Vec<&mut Expr> = match expr {
        Expr::Field { .. } | Expr::Name { .. } | Expr::Kind { .. } => {
            let stat = |stat: &Stat| matches!(*expr, Expr::Field { field, .. } if game.field_id(stat.name()) == Some(field));
            let slot = Stat::ALL.iter().position(stat);
            let root = Frame::root(Record::unknown());
            let value = Evaluator::new(game).value(expr, &root.inner(card));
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

/// The condition in English, if it is simple enough.
fn clause(expr: &Expr, card: &str) -> Option<String> {
    match expr {
        Expr::Between(three) => {
            let [value, least, most] = three.as_ref();
            Some(format!(
                "{card} has {} to {} {}",
                number(least)?,
                number(most)?,
                quantity(value)?
            ))
        }
        Expr::Not(inner) => match inner.as_ref() {
            Expr::Chain(left, rest) if rest.len() == 1 => {
                comparison(left, denied(rest.first()?.0)?, &rest.first()?.1, card)
            }
            _ => Some(
                clause(inner, card)
                    .filter(|_| matches!(**inner, Expr::Between(_)))?
                    .replacen(" has ", " does not have ", 1),
            ),
        },
        Expr::Chain(first, rest) => {
            let (operator, second) = rest.first()?;
            let joint = match operator {
                Operator::And => " and ",
                Operator::Or => " or ",
                _ => return comparison(first, *operator, second, card),
            };
            let part = |expr: &Expr, card: &str| {
                let words = clause(expr, card)?;
                let nested = matches!(expr, Expr::Chain(_, rest) if matches!(rest.first(), Some((Operator::And | Operator::Or, _))));
                Some(if nested { format!("({words})") } else { words })
            };
            let parts = std::iter::once(part(first, card))
                .chain(rest.iter().map(|(_, operand)| part(operand, "it")));
            Some(parts.collect::<Option<Vec<String>>>()?.join(joint))
        }
        _ => None,
    }
}

fn comparison(left: &Expr, operator: Operator, right: &Expr, card: &str) -> Option<String> {
    if number(left).is_some() && number(right).is_none() {
        return comparison(right, mirrored(operator), left, card);
    }
    let stat = quantity(left)?;
    let words = match number(right) {
        Some(number) => {
            let countable = stat == Stat::Hearts.name();
            let amount = format!(
                "{number} {}",
                if countable && number == "1" {
                    "heart"
                } else {
                    &stat
                }
            );
            match operator {
                Operator::Less => {
                    format!("{} than {amount}", if countable { "fewer" } else { "less" })
                }
                Operator::AtMost => format!("at most {amount}"),
                Operator::More => format!("more than {amount}"),
                Operator::AtLeast => format!("at least {amount}"),
                Operator::Equal => format!("exactly {amount}"),
                Operator::Unequal => return Some(format!("{card} does not have exactly {amount}")),
                _ => return None,
            }
        }
        None => {
            let other = quantity(right)?;
            let (less, much) = if stat == Stat::Hearts.name() {
                ("fewer", "many")
            } else {
                ("less", "much")
            };
            match operator {
                Operator::Less => format!("{less} {stat} than {other}"),
                Operator::AtMost => format!("no more {stat} than {other}"),
                Operator::More => format!("more {stat} than {other}"),
                Operator::AtLeast => format!("at least as {much} {stat} as {other}"),
                Operator::Equal => format!("exactly as {much} {stat} as {other}"),
                Operator::Unequal => format!("more or {less} {stat} than {other}"),
                _ => return None,
            }
        }
    };
    Some(format!("{card} has {words}"))
}

fn number(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Constant(value @ Value::Number(_)) => Some(value.to_string()),
        _ => None,
    }
}

/// "hearts", or "attack and defense together".
fn quantity(expr: &Expr) -> Option<String> {
    let stat = |expr: &Expr| match expr {
        Expr::Local(slot) => Stat::ALL.get(*slot).map(|stat| stat.name()),
        _ => None,
    };
    match expr {
        Expr::Chain(first, rest) => match rest.as_slice() {
            [(Operator::Add, second)] => {
                Some(format!("{} and {} together", stat(first)?, stat(second)?))
            }
            _ => None,
        },
        _ => stat(expr).map(str::to_owned),
    }
}

/// The comparison that says the same with its sides changed over.
fn mirrored(operator: Operator) -> Operator {
    match operator {
        Operator::Less => Operator::More,
        Operator::More => Operator::Less,
        Operator::AtMost => Operator::AtLeast,
        Operator::AtLeast => Operator::AtMost,
        other => other,
    }
}

/// The comparison that says the opposite.
fn denied(operator: Operator) -> Option<Operator> {
    Some(match operator {
        Operator::Less => Operator::AtLeast,
        Operator::AtLeast => Operator::Less,
        Operator::More => Operator::AtMost,
        Operator::AtMost => Operator::More,
        Operator::Equal => Operator::Unequal,
        Operator::Unequal => Operator::Equal,
        _ => return None,
    })
}
