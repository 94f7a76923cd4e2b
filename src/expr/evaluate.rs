//! Works expressions out.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::function::{Function, roll};
use super::tree::Summary;
use super::{Expr, Frame, Group, Stop, Subject, Visit};
use super::{FieldId, Record, Value, Vocabulary};
use crate::limits;
use crate::syntax::{Operator, name_key};

/// Past this, a number no longer holds every whole number exactly.
const LARGEST: f64 = 9e15;
/// Bytes of text that count as one step.
const BYTES_A_STEP: usize = 16;

/// Works out the expressions of one collection.
pub struct Evaluator<'g> {
    game: Vocabulary<'g>,
    /// The values that a layout has named.
    pub locals: Vec<Value>,
    /// The steps taken so far.
    pub steps: u64,
    /// A comparison with a missing field is false, where a rule would stay silent.
    pub lenient: bool,
    /// Names and fields are read in the card's language, and not as they were written.
    pub translates: bool,
    /// A member of unknown kind counts as being of every kind, not of none.
    pub unknown_kind_matches: bool,
    /// The answers that are the same for every card, such as `sum(cards, attack)`, by the address
    /// of their expression and by `unknown_kind_matches`.
    totals: FxHashMap<(usize, bool), Result<Value, Stop>>,
}

impl<'g> Evaluator<'g> {
    pub fn new(game: Vocabulary<'g>) -> Self {
        Self {
            game,
            locals: Vec::new(),
            steps: 0,
            lenient: false,
            translates: false,
            unknown_kind_matches: false,
            totals: FxHashMap::default(),
        }
    }

    /// The value of an expression that reads no subject.
    pub fn constant(game: Vocabulary, expr: &Expr) -> Result<Value, Stop> {
        Evaluator::new(game).value(expr, &Frame::root(&Record::default()))
    }

    /// Counts work, and stops at the limit.
    pub fn step(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps as u64;
        if self.steps > limits::STEPS {
            Err(Stop::TooManySteps)
        } else {
            Ok(())
        }
    }

    pub fn holds(&mut self, expr: &Expr, frame: &Frame) -> Result<bool, Stop> {
        self.read(expr, frame, Value::holds)
    }

    /// Looks at a value without copying one that is stored: threads fight over a text's owners.
    fn read<T>(
        &mut self,
        expr: &Expr,
        frame: &Frame,
        look: impl FnOnce(&Value) -> T,
    ) -> Result<T, Stop> {
        let stored = match expr {
            Expr::Constant(value) => value,
            Expr::Field { up, field } => self.field(frame.up(*up)?.record(), *field),
            Expr::Local(slot) => self.locals.get(*slot).unwrap_or(&Value::Missing),
            _ => return self.value(expr, frame).map(|value| look(&value)),
        };
        let seen = (!matches!(stored, Value::Broken)).then(|| look(stored));
        self.step(1)?;
        seen.ok_or(Stop::Broken)
    }

    pub fn value(&mut self, expr: &Expr, frame: &Frame) -> Result<Value, Stop> {
        self.step(1)?;
        let value = match expr {
            Expr::Constant(value) => value.clone(),
            Expr::Field { up, field } => self.field(frame.up(*up)?.record(), *field).clone(),
            Expr::Name { up } => match frame.up(*up)?.record() {
                record if record.unreadable && record.name.is_empty() => Value::Broken,
                record if self.translates => Value::Text(record.printed_name().clone()),
                record => Value::Text(record.name.clone()),
            },
            Expr::Kind { up } => {
                let kind = frame
                    .up(*up)?
                    .record()
                    .kind
                    .and_then(|id| self.game.kind(id));
                kind.map_or(Value::Broken, |kind| Value::Text(kind.label.clone()))
            }
            Expr::Local(slot) => self.locals.get(*slot).cloned().unwrap_or_default(),
            Expr::Negative(inner) => Value::Number(-self.number(inner, frame)?),
            Expr::Not(inner) => Value::Flag(!self.holds(inner, frame)?),
            Expr::Chain(first, rest)
                if matches!(rest[..], [(Operator::Equal | Operator::Unequal, _)]) =>
            {
                self.as_written(|this| this.chain(first, rest, frame))?
            }
            Expr::Chain(first, rest) => self.chain(first, rest, frame)?,
            Expr::Between(three) => {
                let [value, least, most] = three.as_ref();
                let (value, least, most) = (
                    self.value(value, frame)?,
                    self.value(least, frame)?,
                    self.value(most, frame)?,
                );
                Value::Flag(
                    self.compare(Operator::AtLeast, &value, &least)?
                        && self.compare(Operator::AtMost, &value, &most)?,
                )
            }
            Expr::If(three) => {
                let [condition, then, otherwise] = three.as_ref();
                let branch = if self.holds(condition, frame)? {
                    then
                } else {
                    otherwise
                };
                self.value(branch, frame)?
            }
            Expr::Text(pieces) => self.text(pieces, frame)?,
            Expr::Call(Function::Given, arguments) => self.first_given(arguments, frame)?,
            Expr::Call(Function::Pick, arguments) => {
                let (seed, choices) = arguments.split_first().ok_or(Stop::Absent)?;
                let seed = self.as_written(|this| this.value(seed, frame))?;
                self.step(seed.as_str().map_or(0, str::len) / BYTES_A_STEP)?;
                let place = roll(&seed, choices.len() as u64);
                let choice = place.and_then(|place| choices.get(place as usize));
                self.value(choice.ok_or(Stop::Absent)?, frame)?
            }
            Expr::Call(Function::Translate, arguments) => self.translated(arguments, frame)?,
            Expr::Call(function, arguments) => {
                let arguments = match function {
                    Function::Roll | Function::Contains => {
                        self.as_written(|this| this.values(arguments, frame))?
                    }
                    _ => self.values(arguments, frame)?,
                };
                self.step(function.bytes(&arguments) / BYTES_A_STEP)?;
                function.apply(&arguments).ok_or(Stop::Absent)?
            }
            Expr::Over(summary, group, values) => {
                let key = (std::ptr::from_ref(expr).addr(), self.unknown_kind_matches);
                if let Some(total) = self.totals.get(&key) {
                    return total.clone();
                }
                let total = self.over(*summary, group, values, frame);
                if total != Err(Stop::TooManySteps) && expr.is_same_for_all(0, frame.depth()) {
                    self.totals.insert(key, total.clone());
                }
                total?
            }
        };
        if matches!(value, Value::Broken) {
            Err(Stop::Broken)
        } else {
            Ok(value)
        }
    }

    /// Visits the members of a group, each in a frame of its own inside `frame`.
    pub fn each(
        &mut self,
        group: &Group,
        frame: &Frame,
        visit: &mut dyn FnMut(&mut Self, &Frame, u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        descend(frame.up(group.up)?, group.down, 1, &mut |member, copies| {
            self.step(1)?;
            let kind = member.record().kind;
            if group.kind.is_some()
                && kind != group.kind
                && !(kind.is_none() && self.unknown_kind_matches)
            {
                return Ok(());
            }
            // A member that lacks a field which is asked for is no part of the answer.
            let inner = frame.inner(member);
            let wanted = group
                .filter
                .as_ref()
                .map_or(Ok(true), |filter| self.holds(filter, &inner));
            match wanted.and_then(|wanted| {
                if wanted {
                    visit(self, &inner, copies)
                } else {
                    Ok(())
                }
            }) {
                Err(Stop::Absent) => Ok(()),
                done => done,
            }
        })
    }

    fn field<'r>(&self, record: &'r Record, field: FieldId) -> &'r Value {
        match self.translates {
            true => record.get(field),
            false => record.written(field),
        }
    }

    /// What is compared or rolled is the same in every language, so a card keeps its look.
    fn as_written<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let translates = std::mem::replace(&mut self.translates, false);
        let result = inside(self);
        self.translates = translates;
        result
    }

    /// The phrase for a text, which is the first argument, in the language that is the second.
    fn translated(&mut self, arguments: &[Expr], frame: &Frame) -> Result<Value, Stop> {
        let Ok([text, code]) = <[Value; 2]>::try_from(self.values(arguments, frame)?) else {
            return Err(Stop::Absent);
        };
        self.step(text.as_str().map_or(0, str::len) / BYTES_A_STEP)?;
        let mut languages = self.game.languages.iter();
        let language = languages.find(|it| code.as_str() == Some(&it.code));
        let phrase = language.and_then(|it| it.phrase(text.as_str()?));
        Ok(phrase.map_or(text, |it| Value::text(&it.text.text)))
    }

    /// An argument that reads a missing field is not given.
    fn first_given(&mut self, arguments: &[Expr], frame: &Frame) -> Result<Value, Stop> {
        for argument in arguments {
            match self.value(argument, frame) {
                Ok(value) if value.holds() => return Ok(value),
                Ok(_) | Err(Stop::Absent) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(Value::Missing)
    }

    fn number(&mut self, expr: &Expr, frame: &Frame) -> Result<f64, Stop> {
        self.read(expr, frame, Value::number)?.ok_or(Stop::Absent)
    }

    fn values(&mut self, exprs: &[Expr], frame: &Frame) -> Result<Vec<Value>, Stop> {
        exprs.iter().map(|expr| self.value(expr, frame)).collect()
    }

    fn text(&mut self, pieces: &[Expr], frame: &Frame) -> Result<Value, Stop> {
        let mut text = String::new();
        let mut after_percent = false;
        for piece in pieces {
            let value = match self.value(piece, frame) {
                Err(Stop::Absent) => Value::Missing,
                value => value?,
            };
            let before = text.len();
            match value.as_str() {
                // Both "{level}" and "{level}%" print one sign.
                Some(words) => text.push_str(
                    words
                        .strip_prefix('%')
                        .filter(|_| after_percent)
                        .unwrap_or(words),
                ),
                None => write!(text, "{value}").map_err(|_| Stop::Broken)?,
            }
            after_percent = matches!(value, Value::Percent(_));
            self.step((text.len() - before) / BYTES_A_STEP)?;
        }
        Ok(Value::text(&text))
    }

    fn chain(
        &mut self,
        first: &Expr,
        rest: &[(Operator, Expr)],
        frame: &Frame,
    ) -> Result<Value, Stop> {
        if let Some((Operator::Or, _)) = rest.first() {
            return self.any(
                std::iter::once(first).chain(rest.iter().map(|(_, operand)| operand)),
                frame,
            );
        }
        let mut value = self.value(first, frame)?;
        for (operator, operand) in rest {
            value = match operator {
                Operator::And => Value::Flag(value.holds() && self.holds(operand, frame)?),
                Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide => {
                    let right = self.number(operand, frame)?;
                    arithmetic(*operator, value.number().ok_or(Stop::Absent)?, right)?
                }
                _ => Value::Flag(match operand {
                    Expr::Constant(right @ Value::Text(_)) => {
                        self.compare(*operator, &value, right)?
                    }
                    _ => {
                        let right = self.value(operand, frame)?;
                        self.compare(*operator, &value, &right)?
                    }
                }),
            };
        }
        Ok(value)
    }

    /// One operand that holds is enough, even if another reads a missing field.
    fn any<'e>(
        &mut self,
        operands: impl Iterator<Item = &'e Expr>,
        frame: &Frame,
    ) -> Result<Value, Stop> {
        let mut otherwise = Ok(Value::Flag(false));
        for operand in operands {
            match self.holds(operand, frame) {
                Ok(true) => return Ok(Value::Flag(true)),
                Ok(false) => {}
                Err(Stop::Absent) => otherwise = Err(Stop::Absent),
                Err(stop) => return Err(stop),
            }
        }
        otherwise
    }

    fn compare(&mut self, operator: Operator, left: &Value, right: &Value) -> Result<bool, Stop> {
        self.step(left.as_str().map_or(0, str::len) / BYTES_A_STEP)?;
        let missing = *left == Value::Missing || *right == Value::Missing;
        let flags = matches!(left, Value::Flag(_)) || matches!(right, Value::Flag(_));
        // A flag that is left out is `no`.
        let same = if flags {
            left.holds() == right.holds()
        } else {
            !missing && left.same(right)
        };
        if missing && !flags && !self.lenient {
            return Err(Stop::Absent);
        }
        let below =
            |a: &Value, b: &Value| !same && a.number().zip(b.number()).is_some_and(|(a, b)| a < b);
        Ok(match operator {
            Operator::Unequal => !same,
            Operator::Less => below(left, right),
            Operator::More => below(right, left),
            Operator::AtMost => same || below(left, right),
            Operator::AtLeast => same || below(right, left),
            _ => same,
        })
    }

    fn over(
        &mut self,
        summary: Summary,
        group: &Group,
        values: &[Expr],
        frame: &Frame,
    ) -> Result<Value, Stop> {
        let mut result: Option<f64> = None;
        let mut alike: FxHashMap<String, f64> = FxHashMap::default();
        self.each(group, frame, &mut |this, member, copies| {
            let copies = copies as f64;
            let mut number = || {
                values
                    .first()
                    .map_or(Ok(1.0), |value| this.number(value, member))
            };
            result = Some(match summary {
                Summary::Count | Summary::Sum => result.unwrap_or(0.0) + number()? * copies,
                Summary::Min => number()?.min(result.unwrap_or(f64::INFINITY)),
                Summary::Max => number()?.max(result.unwrap_or(f64::NEG_INFINITY)),
                Summary::Repeats => {
                    let count = alike.entry(this.likeness(values, member)?).or_default();
                    *count += copies;
                    count.max(result.unwrap_or(0.0))
                }
            });
            Ok(())
        })?;
        match summary {
            Summary::Min | Summary::Max => result.map(Value::Number).ok_or(Stop::Absent),
            _ => arithmetic(Operator::Add, result.unwrap_or(0.0), 0.0),
        }
    }

    /// What members have in common if they agree on all these values.
    fn likeness(&mut self, values: &[Expr], member: &Frame) -> Result<String, Stop> {
        let mut key = String::new();
        for value in self.values(values, member)? {
            if value == Value::Missing {
                return Err(Stop::Absent);
            }
            key += &name_key(&value.to_string());
            key.push('\0');
        }
        self.step(key.len() / BYTES_A_STEP / 4)?;
        Ok(key)
    }
}

fn descend(
    subject: &dyn Subject,
    levels: usize,
    copies: u64,
    visit: &mut Visit,
) -> Result<(), Stop> {
    match levels.checked_sub(1) {
        None => visit(subject, copies),
        Some(below) => subject.members(&mut |member, each| {
            descend(member, below, copies.saturating_mul(each), visit)
        }),
    }
}

fn arithmetic(operator: Operator, left: f64, right: f64) -> Result<Value, Stop> {
    let result = match operator {
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide if right == 0.0 => return Err(Stop::DivisionByZero),
        Operator::Divide => left / right,
        _ => left + right,
    };
    if result.abs() <= LARGEST {
        Ok(Value::Number(result))
    } else {
        Err(Stop::Overflow)
    }
}
