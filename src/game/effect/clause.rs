//! What a power's `if` says in words.

use super::Stat;
use crate::expr::Expr;
use crate::game::Value;
use crate::language::{Message, say};
use crate::syntax::Operator;

/// The condition about `card`, if it is simple enough to be put into words.
pub fn clause(expr: &Expr, card: Message) -> Option<Message> {
    match expr {
        Expr::Between(three) => between("has", three, card),
        Expr::Not(inner) => match inner.as_ref() {
            Expr::Chain(left, rest) if rest.len() == 1 => {
                comparison(left, denied(rest.first()?.0)?, &rest.first()?.1, card)
            }
            Expr::Between(three) => between("has-not", three, card),
            _ => None,
        },
        Expr::Chain(first, rest) => {
            let (operator, second) = rest.first()?;
            let joint = match operator {
                Operator::And => "both",
                Operator::Or => "either",
                _ => return comparison(first, *operator, second, card),
            };
            let part = |expr: &Expr, card: Message| {
                let words = clause(expr, card)?;
                Some(match is_joined(expr) {
                    true => say("brackets").with("words", words),
                    false => words,
                })
            };
            let parts = std::iter::once(part(first, card))
                .chain(rest.iter().map(|(_, operand)| part(operand, say("it"))));
            Message::list(parts.collect::<Option<_>>()?, joint, joint)
        }
        _ => None,
    }
}

/// Whether its words start with a bracket, and not with the card.
pub fn starts_in_brackets(expr: &Expr) -> bool {
    matches!(expr, Expr::Chain(first, _) if is_joined(expr) && is_joined(first))
}

fn is_joined(expr: &Expr) -> bool {
    matches!(expr, Expr::Chain(_, rest) if matches!(rest.first(), Some((Operator::And | Operator::Or, _))))
}

fn between(verb: &'static str, [value, least, most]: &[Expr; 3], card: Message) -> Option<Message> {
    let range = say("between").with("least", number(least)?);
    let range = range
        .with("most", number(most)?)
        .with("stat", quantity(value)?);
    Some(say(verb).with("card", card).with("what", range))
}

fn comparison(left: &Expr, operator: Operator, right: &Expr, card: Message) -> Option<Message> {
    if number(left).is_some() && number(right).is_none() {
        return comparison(right, mirrored(operator), left, card);
    }
    let stat = quantity(left)?;
    let (with_number, with_stat) = match operator {
        Operator::Less => ("less-than", "less-than-stat"),
        Operator::AtMost => ("at-most", "at-most-stat"),
        Operator::More => ("more-than", "more-than-stat"),
        Operator::AtLeast => ("at-least", "at-least-stat"),
        Operator::Equal => ("exactly", "exactly-stat"),
        Operator::Unequal => ("exactly", "unequal-stat"),
        _ => return None,
    };
    let (verb, what) = match number(right) {
        Some(number) => {
            let amount = say("counted").with("n", number).with("thing", stat.clone());
            let is_denied = operator == Operator::Unequal;
            let verb = if is_denied { "has-not" } else { "has" };
            (verb, say(with_number).with("amount", amount))
        }
        None => ("has", say(with_stat).with("other", quantity(right)?)),
    };
    Some(
        say(verb)
            .with("card", card)
            .with("what", what.with("stat", stat)),
    )
}

fn number(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Constant(value @ Value::Number(_)) => Some(value.to_string()),
        _ => None,
    }
}

/// "hearts", or "attack and defense together".
fn quantity(expr: &Expr) -> Option<Message> {
    let stat = |expr: &Expr| match expr {
        Expr::Local(slot) => Stat::ALL.get(*slot).map(|stat| say(stat.name())),
        _ => None,
    };
    match expr {
        Expr::Chain(first, rest) => match rest.as_slice() {
            [(Operator::Add, last)] => Some(
                say("together")
                    .with("first", stat(first)?)
                    .with("last", stat(last)?),
            ),
            _ => None,
        },
        _ => stat(expr),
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
