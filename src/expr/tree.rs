//! An expression whose names have their meaning.

use super::function::Function;
use super::{FieldId, KindId, Value};
use crate::syntax::Operator;

/// What a subject is. Each holds the next: a match its decks, a deck its cards, a card its powers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Match,
    Deck,
    Card,
    Power,
}

/// Where a variant holds a number `up`, it reads the subject that many frames outward.
#[derive(Clone, Debug)]
pub enum Expr {
    Constant(Value),
    Field {
        up: usize,
        field: FieldId,
    },
    Name {
        up: usize,
    },
    Kind {
        up: usize,
    },
    /// A value that a layout has named, by its place in [`Evaluator::locals`](super::Evaluator).
    Local(usize),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Between(Box<[Expr; 3]>),
    If(Box<[Expr; 3]>),
    /// Values printed one after another.
    Text(Vec<Expr>),
    Call(Function, Vec<Expr>),
    Over(Summary, Box<Group>, Vec<Expr>),
}

/// What is asked about a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summary {
    Count,
    Sum,
    Min,
    Max,
    Repeats,
}

/// Some of what a subject holds.
#[derive(Clone, Debug)]
pub struct Group {
    pub up: usize,
    /// How many levels below that subject the members are.
    pub down: usize,
    pub kind: Option<KindId>,
    pub filter: Option<Expr>,
}

impl Expr {
    pub const BROKEN: Self = Self::Constant(Value::Broken);

    pub fn text(text: &str) -> Self {
        Self::Constant(Value::text(text))
    }

    /// The subject's name, and then these words.
    pub fn about_name(words: &str) -> Self {
        Self::Text(vec![Self::Name { up: 0 }, Self::text(words)])
    }

    /// Visits this expression and all inside it, but not what stands inside a group.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        match self {
            Self::Negative(inner) | Self::Not(inner) => inner.walk(visit),
            Self::Chain(first, rest) => {
                first.walk(visit);
                rest.iter().for_each(|(_, operand)| operand.walk(visit));
            }
            Self::Between(three) | Self::If(three) => {
                three.iter().for_each(|inner| inner.walk(visit))
            }
            Self::Text(all) | Self::Call(_, all) => all.iter().for_each(|inner| inner.walk(visit)),
            _ => {}
        }
    }

    /// Whether it has the same value for every card. `inner` frames have been opened by groups
    /// within it, and the collection is `root` frames outward.
    pub(super) fn is_same_for_all(&self, inner: usize, root: usize) -> bool {
        let mut same = true;
        self.walk(&mut |part| {
            same &= match part {
                Self::Field { up, .. } | Self::Name { up } | Self::Kind { up } => *up < inner,
                Self::Local(_) => false,
                Self::Over(_, group, values) => {
                    let mut inside = group.filter.iter().chain(values);
                    (group.up < inner || group.up == root)
                        && inside.all(|it| it.is_same_for_all(inner + 1, root + 1))
                }
                _ => true,
            }
        });
        same
    }

    /// Puts `open` and `close` around every name that this prints. `is_name` knows one.
    pub fn guard_names(&mut self, is_name: &impl Fn(&Self) -> bool, open: &str, close: &str) {
        let whole = match self {
            Self::Text(pieces) | Self::Call(Function::Given, pieces) => {
                return pieces
                    .iter_mut()
                    .for_each(|piece| piece.guard_names(is_name, open, close));
            }
            Self::If(three) => {
                return three
                    .iter_mut()
                    .skip(1)
                    .for_each(|branch| branch.guard_names(is_name, open, close));
            }
            Self::Call(Function::Lower | Function::Replace, arguments) => {
                // Not what `replace` looks for, which is its second argument.
                return (arguments.iter_mut().step_by(2))
                    .for_each(|printed| printed.guard_names(is_name, open, close));
            }
            Self::Call(Function::Upper | Function::Pad, arguments) => arguments.iter().any(is_name),
            _ => is_name(self),
        };
        if whole {
            let name = std::mem::replace(self, Self::BROKEN);
            *self = Self::Text(vec![Self::text(open), name, Self::text(close)]);
        }
    }

    /// The subject's field that this reads, if it reads just one.
    pub fn only_field(&self) -> Option<FieldId> {
        let mut fields = Vec::new();
        self.walk(&mut |expr| match expr {
            Self::Field { up: 0, field } if !fields.contains(field) => fields.push(*field),
            _ => {}
        });
        fields.pop().filter(|_| fields.is_empty())
    }
}
