//! A power's `if`: an expression over the card's present stats, or words about any card.

use std::ops::RangeInclusive;

use super::mistakes::bad;
use super::words::Reader;
use super::{Amount, Check, Gauge, Piece, Stat, Stats, Target, Test};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Compiler, Evaluator, Expr, Frame, Level, Stop, Type, Vocabulary, Want};
use crate::game::{Game, Record, Value};
use crate::syntax::{Field, ValueKind};

/// The most values of one stat that are tried in looking for stats with which a condition holds.
const SAMPLES: usize = 32;

#[derive(Clone, Debug)]
pub struct Condition {
    /// Reads nothing but the three stats, which are its locals. It is `None` for one in words.
    pub(super) expr: Option<Expr>,
    /// One in words, or else what the expression says if it is simple enough.
    pub(super) check: Option<Check>,
    pub(super) typed: String,
}

impl From<Check> for Condition {
    fn from(check: Check) -> Self {
        Self {
            expr: None,
            check: Some(check),
            typed: String::new(),
        }
    }
}

impl Condition {
    /// Reads an `if`. What makes sense as an expression is one, so a game's own names come first.
    pub fn read(
        field: &Field,
        game: &Game,
        card: &Record,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let (kind, mut found) = (card.kind?, Vec::new());
        let mut expr = Compiler::new(game.vocabulary(), Level::Card, &[kind])
            .field(field, Want::Type(Type::Flag), &mut found)
            .expr;
        let typed = field.typed();
        let texts = Vec::from_iter(field.values.iter().map(|it| it.text.as_str()));
        let check = Reader::whole(&texts.join(" "), |it| it.check());
        let is_quoted = field.values.iter().all(|it| it.kind == ValueKind::Text);
        if check.is_some() && (is_quoted || found.iter().any(Diagnostic::is_error)) {
            let mut is_chancy = false;
            let mut note = |piece| is_chancy |= matches!(piece, Piece::Check(Check::Luck(_)));
            check.iter().for_each(|check| check.walk(&mut note));
            let help = "write `chance: 1 in 2` for a coin, or `chance: 1 in 6` for a die";
            diagnostics.extend(
                is_chancy.then(|| bad("luck has a line of its own", help).at(field.span())),
            );
            return Some(Self {
                expr: None,
                check,
                typed,
            });
        }
        for diagnostic in &mut found {
            if diagnostic.code == Code::UnknownName && diagnostic.misspelling.is_none() {
                let help = "write it like `if: hearts <= 4`, `if: enemy is stunned` or `if: my friend is in play`";
                diagnostic.help = Some(help.to_owned());
            }
        }
        diagnostics.append(&mut found);
        let (mut groups, mut broken) = (false, false);
        pin(&mut expr, game, card);
        expr.walk(&mut |expr| {
            groups |= matches!(expr, Expr::Over(..));
            broken |= matches!(expr, Expr::Constant(Value::Broken));
        });
        if groups && !broken {
            let message = "an `if` reads the card's own stats, and cannot count other things";
            diagnostics
                .push(bad(message, "write it like this: `if: hearts <= 4`").at(field.span()));
        }
        // A stat and a number are compared far more quickly as a check.
        let is_simple = matches!(&expr, Expr::Chain(first, rest) if matches!(
            (first.as_ref(), rest.as_slice()),
            (Expr::Local(_), [(_, Expr::Constant(Value::Number(_)))])
        ));
        let check = check.filter(|check| is_simple && own_stat(check).is_some());
        (!broken && !groups).then_some(Self {
            expr: Some(expr),
            check,
            typed,
        })
    }

    /// What it asks beyond the card's own stats, if it may ask more.
    pub fn check(&self) -> Option<&Check> {
        self.check.as_ref().filter(|_| self.expr.is_none())
    }

    /// Whether it holds as far as the card's own stats can tell. One that cannot be worked out, say
    /// for dividing by a stat of 0, does not.
    pub fn allows(&self, stats: Stats) -> bool {
        self.test(stats).unwrap_or(false)
    }

    fn test(&self, stats: Stats) -> Result<bool, Stop> {
        let (None, Some(expr)) = (&self.check, &self.expr) else {
            return Ok(self.check.iter().all(|check| allows(check, stats)));
        };
        let mut evaluator = Evaluator::new(Vocabulary::default());
        evaluator.lenient = true;
        evaluator.locals = Stat::ALL
            .map(|stat| Value::Number(stats[stat] as f64))
            .into();
        evaluator.holds(expr, &Frame::root(Record::unknown()))
    }

    /// Which of the card's own stats it reads, and the numbers that it holds.
    pub fn reads(&self) -> ([bool; 3], Vec<i64>) {
        let (mut read, mut numbers) = ([false; 3], Vec::new());
        if let Some(expr) = &self.expr {
            expr.walk(&mut |expr| match expr {
                Expr::Constant(value) => {
                    numbers.extend(value.number().map(|it| it.clamp(-1e15, 1e15) as i64))
                }
                Expr::Local(slot) => read
                    .get_mut(*slot)
                    .into_iter()
                    .for_each(|read| *read = true),
                _ => {}
            });
        }
        let mut note = |piece| {
            if let Piece::Check(check) = piece
                && let Some((stat, _, number)) = own_stat(check)
            {
                read[stat as usize] = true;
                numbers.push(number);
            }
        };
        self.check().into_iter().for_each(|it| it.walk(&mut note));
        (read, numbers)
    }

    /// The problem with a condition that holds for no stats that the card is likely to have.
    pub(super) fn never(&self, printed: Stats, hearts: RangeInclusive<i64>) -> Option<Diagnostic> {
        let (read, numbers) = self.reads();
        // Powers can raise attack and defense without end, but healing stops at the printed hearts.
        let samples = |stat: Stat| -> Vec<i64> {
            let range = if stat == Stat::Hearts {
                hearts.clone()
            } else {
                0..=i64::MAX
            };
            let near = numbers
                .iter()
                .flat_map(|&number| [number - 1, number, number + 1]);
            let all = [printed[stat], 1_000_000]
                .into_iter()
                .chain(0..=15)
                .chain(near);
            let all = all.filter(|value| range.contains(value));
            all.take(if read[stat as usize] { SAMPLES } else { 1 })
                .collect()
        };
        let [all_hearts, attacks, defenses] = Stat::ALL.map(samples);
        let mut fault = self.test(printed).err();
        for &hearts in &all_hearts {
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
        let what = match self.typed.as_str() {
            "" => "this condition".to_owned(),
            typed => format!("`if: {}`", shortened(typed)),
        };
        let help = match (read[Stat::Hearts as usize], hearts.into_inner()) {
            (true, (0, 0)) => {
                "the card has no hearts at that moment; take the condition out".to_owned()
            }
            (true, (least, most)) => {
                format!("the card has {least} to {most} hearts at that moment; change the numbers")
            }
            (false, _) => {
                "attack and defense are never below 0; change the condition, or take it out"
                    .to_owned()
            }
        };
        let message = format!("{what} is never true for this card, so the power never works");
        let fault = fault.and_then(|stop| stop.diagnostic(&what));
        Some(fault.unwrap_or_else(|| Diagnostic::warning(Code::BadEffect, message).help(help)))
    }
}

/// The parts of a check that compares one of the card's own stats with a number.
fn own_stat(check: &Check) -> Option<(Stat, super::Relation, i64)> {
    match check {
        Check::Card(who, Test::Has(Gauge::Stat(stat), relation, Amount::Number(number)))
            if who.target == Target::This =>
        {
            Some((*stat, *relation, *number))
        }
        _ => None,
    }
}

fn allows(check: &Check, stats: Stats) -> bool {
    match check {
        Check::All(all) => all.iter().all(|check| allows(check, stats)),
        Check::Any(all) => all.iter().any(|check| allows(check, stats)),
        _ => own_stat(check)
            .is_none_or(|(stat, relation, number)| relation.holds(stats[stat], number)),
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
