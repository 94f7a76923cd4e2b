//! A power's `if` in English.

use super::Stat;
use crate::expr::Expr;
use crate::game::Value;
use crate::syntax::Operator;

/// The condition in English, if it is simple enough.
pub fn clause(expr: &Expr, card: &str) -> Option<String> {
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
