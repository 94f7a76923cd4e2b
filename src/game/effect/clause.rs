//! What a power's `if` says in words.

use super::{Relation, Stat};
use crate::expr::Expr;
use crate::game::Value;
use crate::language::{Message, say};
use crate::syntax::Operator;

/// The condition about `card`, if it is simple enough to be put into words.
pub fn clause(expr: &Expr, card: Message) -> Option<Message> {
    match expr {
        Expr::Between(three) => between("has", three, card),
        Expr::Not(inner) => match inner.as_ref() {
            Expr::Chain(left, rest) if rest.len() == 1 => comparison(
                left,
                relation(rest.first()?.0)?.denied(),
                &rest.first()?.1,
                card,
            ),
            Expr::Between(three) => between("has-not", three, card),
            _ => None,
        },
        Expr::Chain(first, rest) => {
            let (operator, second) = rest.first()?;
            let joint = match operator {
                Operator::And => "both",
                Operator::Or => "either",
                _ => return comparison(first, relation(*operator)?, second, card),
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

fn comparison(left: &Expr, relation: Relation, right: &Expr, card: Message) -> Option<Message> {
    if number(left).is_some() && number(right).is_none() {
        return comparison(right, relation.mirrored(), left, card);
    }
    let stat = quantity(left)?;
    let (with_number, with_stat) = relation.wordings();
    let (verb, what) = match number(right) {
        Some(number) => {
            let amount = say("counted").with("n", number).with("thing", stat.clone());
            let is_denied = relation == Relation::Unequal;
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

fn relation(operator: Operator) -> Option<Relation> {
    Some(match operator {
        Operator::Less => Relation::Less,
        Operator::AtMost => Relation::AtMost,
        Operator::More => Relation::More,
        Operator::AtLeast => Relation::AtLeast,
        Operator::Equal => Relation::Equal,
        Operator::Unequal => Relation::Unequal,
        _ => return None,
    })
}
