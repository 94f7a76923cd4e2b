//! Gives an expression's names their meaning, and checks its types.

use super::names::Scope;
use super::tree::Summary;
use super::{Color, KindId, Role, Value, Vocabulary};
use super::{Evaluator, Expr, Level, Type, Typed, Want};
use crate::diagnostic::words::{quoted, shortened};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;
use crate::syntax::{
    self, Field, Formula, FormulaKind, Operator, Piece, Quantity, Unit, ValueKind,
};

/// The most bytes of a text that is put together ahead of time.
const LONGEST_JOINED: usize = 4096;

/// Compiles expressions about one kind of subject.
pub struct Compiler<'g> {
    pub(super) game: Vocabulary<'g>,
    /// One for each [`Frame`](super::Frame) that evaluation will have, outermost first.
    pub(super) scopes: Vec<Scope>,
    /// The values that a layout has named, in the order of [`Evaluator::locals`]. The last wins.
    pub locals: Vec<(String, Typed)>,
    /// The fields of every kind of card are in reach, as in a part that several layouts share.
    pub any_kind: bool,
    /// The settings that have been read so far.
    pub settings_read: Vec<String>,
    /// Something compiled so far ranges over the whole collection.
    pub reads_all_cards: bool,
}

impl<'g> Compiler<'g> {
    /// For a subject of this level and one of these kinds. Evaluation needs a frame for the
    /// collection, then one for the card if the subject is a power, then one for the subject.
    pub fn new(game: Vocabulary<'g>, level: Level, kinds: &[KindId]) -> Self {
        let mut scopes = vec![Scope {
            level: Level::Deck,
            kinds: Vec::new(),
        }];
        if level == Level::Power {
            scopes.push(Scope {
                level: Level::Card,
                kinds: game.kinds_of(Role::Card).map(|kind| kind.id).collect(),
            });
        }
        scopes.push(Scope {
            level,
            kinds: kinds.to_vec(),
        });
        Self {
            game,
            scopes,
            locals: Vec::new(),
            any_kind: false,
            settings_read: Vec::new(),
            reads_all_cards: false,
        }
    }

    /// A field's only value. After a mistake, the result is one that stays silent.
    pub fn field(&mut self, field: &Field, want: Want, diagnostics: &mut Vec<Diagnostic>) -> Typed {
        single(field)
            .and_then(|value| self.value(value, want))
            .unwrap_or_else(|diagnostic| {
                diagnostics.push(diagnostic);
                Typed::new(Expr::BROKEN, Type::Any)
            })
    }

    /// A field whose value is printed.
    pub fn words(&mut self, field: &Field, diagnostics: &mut Vec<Diagnostic>) -> Expr {
        self.field(field, Want::ANY, diagnostics).expr
    }

    pub fn value(&mut self, value: &syntax::Value, want: Want) -> Result<Typed, Diagnostic> {
        match value.kind {
            ValueKind::Broken => Ok(Typed::new(Expr::BROKEN, Type::Any)),
            _ => self.checked(&Formula::parse(value)?, want),
        }
    }

    /// Compiles a formula, and makes sure that it fits.
    pub(super) fn checked(&mut self, formula: &Formula, want: Want) -> Result<Typed, Diagnostic> {
        let typed = self.compile(formula, want)?;
        // A bare word may be asked whether it is given, unless it always is.
        let asks_if_given = want.of() == Type::Flag
            && matches!(formula.kind, FormulaKind::Name(_))
            && !self.is_required(&typed.expr);
        if !typed.fits(want.of()) && !asks_if_given {
            return Err(mismatch(&typed, want.of(), formula.span));
        }
        match (&typed.expr, want) {
            (Expr::Constant(text @ Value::Text(_)), Want::Type(Type::Color))
                if text.color().is_none() =>
            {
                Err(mismatch(&typed, Type::Color, formula.span))
            }
            _ => Ok(typed),
        }
    }

    /// Compiles a formula, with `want` as a hint for its bare words and percentages.
    pub(super) fn compile(&mut self, formula: &Formula, want: Want) -> Result<Typed, Diagnostic> {
        let flag = Want::Type(Type::Flag);
        let typed = match &formula.kind {
            FormulaKind::Quantity(quantity) => literal(*quantity, want),
            FormulaKind::Hex(hex) => {
                let color = Color::parse(hex).ok_or_else(|| {
                    Diagnostic::error(
                        Code::WrongType,
                        "this colour has too few or too many digits",
                    )
                    .at(formula.span)
                    .help("write six, such as #c0392b")
                })?;
                Typed::constant(Value::Color(color), Type::Color)
            }
            FormulaKind::Text(pieces) => self.text(pieces)?,
            FormulaKind::Name(name) => self.name(name, want, formula.span)?,
            FormulaKind::Negative(inner) => {
                let inner = self.numeric(inner, want)?;
                Typed::new(Expr::Negative(Box::new(inner.expr)), inner.of)
            }
            FormulaKind::Not(inner) => Typed::new(
                Expr::Not(Box::new(self.checked(inner, flag)?.expr)),
                Type::Flag,
            ),
            FormulaKind::Between(three) => {
                let [value, least, most] = three.as_ref();
                let value = self.numeric(value, Want::ANY)?;
                let (least, most) = (
                    self.checked(least, Want::Type(value.of))?,
                    self.checked(most, Want::Type(value.of))?,
                );
                Typed::new(
                    Expr::Between(Box::new([value.expr, least.expr, most.expr])),
                    Type::Flag,
                )
            }
            FormulaKind::If(three) => {
                let [condition, then, otherwise] = three.as_ref();
                let condition = self.checked(condition, flag)?;
                let (then, otherwise) = (self.checked(then, want)?, self.checked(otherwise, want)?);
                let of = then.of.or(otherwise.of);
                Typed::new(
                    Expr::If(Box::new([condition.expr, then.expr, otherwise.expr])),
                    of,
                )
            }
            FormulaKind::Chain(first, rest) => self.chain(first, rest, want)?,
            FormulaKind::Call(name, arguments) => self.call(name, arguments, want)?,
        };
        Ok(self.folded(typed))
    }

    fn text(&mut self, pieces: &[Piece]) -> Result<Typed, Diagnostic> {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => Ok(Expr::text(text)),
            Piece::Formula(formula) => match self.compile(formula, Want::ANY) {
                Ok(typed) => Ok(typed.expr),
                Err(problem) => Err(or_plain_braces(problem, formula)),
            },
        };
        Ok(Typed::new(
            Expr::Text(pieces.iter().map(piece).collect::<Result<_, _>>()?),
            Type::Text,
        ))
    }

    /// A number or a length.
    pub(super) fn numeric(&mut self, formula: &Formula, want: Want) -> Result<Typed, Diagnostic> {
        let typed = self.compile(formula, want)?;
        match typed.of {
            Type::Number | Type::Length | Type::Any => Ok(typed),
            _ => Err(mismatch(&typed, Type::Number, formula.span)),
        }
    }

    fn chain(
        &mut self,
        first: &Formula,
        rest: &[(Operator, Formula)],
        want: Want,
    ) -> Result<Typed, Diagnostic> {
        let formulas = || std::iter::once(first).chain(rest.iter().map(|(_, formula)| formula));
        let mut each =
            |compile: &mut dyn FnMut(&mut Self, &Formula) -> Result<Typed, Diagnostic>| {
                formulas()
                    .map(|formula| compile(self, formula))
                    .collect::<Result<Vec<Typed>, Diagnostic>>()
            };
        let (operands, of) = match rest.first() {
            None | Some((Operator::Or | Operator::And, _)) => (
                each(&mut |this, formula| this.checked(formula, Want::Type(Type::Flag)))?,
                Type::Flag,
            ),
            Some((Operator::Add | Operator::Subtract, _)) => {
                let operands = each(&mut |this, formula| this.numeric(formula, want))?;
                let of = common_measure(&operands, formulas())?;
                (operands, of)
            }
            Some((Operator::Multiply | Operator::Divide, _)) => {
                let mut operands = each(&mut |this, formula| this.numeric(formula, Want::ANY))?;
                let of = product_type(&mut operands, rest, want);
                (operands, of)
            }
            Some((Operator::Equal | Operator::Unequal, second)) => {
                (self.equality(first, second)?, Type::Flag)
            }
            Some(_) => {
                let operands = each(&mut |this, formula| this.numeric(formula, Want::ANY))?;
                common_measure(&operands, formulas())?;
                if let [a, b] = operands.as_slice()
                    && (is_share_and_percent(&a.expr, &b.expr)
                        || is_share_and_percent(&b.expr, &a.expr))
                {
                    let message =
                        "one count divided by another is a share from 0 to 1, but 50% counts as 50";
                    let help = "multiply the share by 100: 100 * count(…) / count(…)";
                    return Err(Diagnostic::error(Code::WrongType, message)
                        .at(first.span)
                        .help(help));
                }
                (operands, Type::Flag)
            }
        };
        let mut exprs = operands.into_iter().map(|operand| operand.expr);
        let head = Box::new(exprs.next().unwrap_or(Expr::BROKEN));
        Ok(Typed::new(
            Expr::Chain(
                head,
                rest.iter()
                    .map(|(operator, _)| *operator)
                    .zip(exprs)
                    .collect(),
            ),
            of,
        ))
    }

    /// The two sides of `=`, in either order. One tells which bare words fit the other.
    fn equality(&mut self, left: &Formula, right: &Formula) -> Result<Vec<Typed>, Diagnostic> {
        let (leader, follower) = match &left.kind {
            FormulaKind::Name(name) if self.lookup(name).is_none() => (right, left),
            _ => (left, right),
        };
        let first = self.compile(leader, Want::ANY)?;
        let second = self.compile(
            follower,
            first
                .choices
                .as_deref()
                .map_or(Want::Type(first.of), Want::Choice),
        )?;
        let given = first.of == Type::Flag || second.of == Type::Flag;
        let alike = first.of == second.of || first.of == Type::Any || second.of == Type::Any;
        if !alike && (given || !(second.fits(first.of) || first.fits(second.of))) {
            return Err(mismatch(&second, first.of, follower.span));
        }
        if let (Expr::Field { .. }, Some(choices), Expr::Constant(typed @ Value::Text(text))) =
            (&first.expr, &first.choices, &second.expr)
            && !text.is_empty()
            && matches!(follower.kind, FormulaKind::Text(_))
            && !choices
                .iter()
                .any(|choice| typed.same(&Value::text(choice)))
        {
            let message = format!("{} is none of this field's choices", quoted(text));
            return Err(Diagnostic::error(Code::UnknownName, message)
                .at(follower.span)
                .suggest(text, choices.iter().map(String::as_str)));
        }
        Ok(vec![first, second])
    }

    /// Works out at once what no card can change.
    fn folded(&self, typed: Typed) -> Typed {
        let mut constant = !matches!(typed.expr, Expr::Constant(_));
        typed.expr.walk(&mut |expr| {
            constant &= !matches!(
                expr,
                Expr::Field { .. }
                    | Expr::Name { .. }
                    | Expr::Kind { .. }
                    | Expr::Local(_)
                    | Expr::Over(..)
            );
        });
        if !constant {
            return typed;
        }
        let is_literal = matches!(&typed.expr, Expr::Text(pieces) if matches!(pieces.as_slice(), [Expr::Constant(_)]));
        // What fails here fails again where it is used, unless an `if` guards it.
        match Evaluator::constant(self.game, &typed.expr) {
            // Texts that are joined over and over must count as steps, or they could fill the memory.
            Ok(Value::Text(text)) if text.len() > LONGEST_JOINED && !is_literal => typed,
            Ok(value) => Typed::constant(value, typed.of),
            Err(_) => typed,
        }
    }
}

/// The only value of a field.
pub fn single(field: &Field) -> Result<&syntax::Value, Diagnostic> {
    match field.values.as_slice() {
        [only] => Ok(only),
        all => Err(Diagnostic::error(
            Code::WrongType,
            format!(
                "`{}` takes one value, but has {}",
                shortened(&field.key.text),
                all.len()
            ),
        )
        .at(field.span())
        .help("take out the comma and what follows it")),
    }
}

/// Whether comparing these would always give the same answer.
fn is_share_and_percent(share: &Expr, percent: &Expr) -> bool {
    let is_count = |expr: &Expr| matches!(expr, Expr::Over(Summary::Count, ..));
    matches!(percent, Expr::Constant(Value::Percent(_)))
        && matches!(share, Expr::Chain(part, rest) if is_count(part)
            && matches!(rest.as_slice(), [(Operator::Divide, whole)] if is_count(whole)))
}

fn literal(Quantity { amount, unit }: Quantity, want: Want) -> Typed {
    match (unit, want) {
        (Unit::None, _) => Typed::constant(Value::Number(amount), Type::Number),
        (Unit::Length, _) => Typed::constant(Value::Number(amount), Type::Length),
        (Unit::Percent, Want::Length(whole)) => Typed::constant(
            Value::Number(amount * f64::from(whole) / 100.0),
            Type::Length,
        ),
        (Unit::Percent, _) => Typed::constant(Value::Percent(amount), Type::Number),
    }
}

/// The type of things that are added or compared: all numbers, or all lengths.
fn common_measure<'a>(
    operands: &[Typed],
    formulas: impl Iterator<Item = &'a Formula>,
) -> Result<Type, Diagnostic> {
    let any = |of: Type| operands.iter().any(|operand| operand.of == of);
    let of = [Type::Length, Type::Any]
        .into_iter()
        .find(|&of| any(of))
        .unwrap_or(Type::Number);
    match operands
        .iter()
        .zip(formulas)
        .find(|(operand, _)| !operand.fits(of))
    {
        Some((operand, formula)) => Err(mismatch(operand, of, formula.span)),
        None => Ok(of),
    }
}

/// The type of a product. Beside a length, a percentage is a share of it; where a length is
/// wanted and none is there, it is a share of the card.
fn product_type(operands: &mut [Typed], rest: &[(Operator, Formula)], want: Want) -> Type {
    let mut has_length = operands.iter().any(|operand| operand.of == Type::Length);
    for operand in operands.iter_mut() {
        if let Expr::Constant(Value::Percent(amount)) = operand.expr {
            *operand = match has_length {
                true => Typed::constant(Value::Number(amount / 100.0), Type::Number),
                false => literal(
                    Quantity {
                        amount,
                        unit: Unit::Percent,
                    },
                    want,
                ),
            };
            has_length |= operand.of == Type::Length;
        }
    }
    let operators =
        std::iter::once(Operator::Multiply).chain(rest.iter().map(|(operator, _)| *operator));
    let lengths = operands
        .iter()
        .zip(operators)
        .filter(|(operand, _)| operand.of == Type::Length);
    let power: i32 = lengths
        .map(|(_, operator)| if operator == Operator::Divide { -1 } else { 1 })
        .sum();
    match power {
        _ if operands.iter().any(|operand| operand.of == Type::Any) => Type::Any,
        1 => Type::Length,
        _ => Type::Number,
    }
}

fn mismatch(found: &Typed, wanted: Type, span: Span) -> Diagnostic {
    let help = match (wanted, &found.expr) {
        (Type::Length, Expr::Constant(Value::Number(number))) => {
            format!("give it a unit: {number}mm or {number}pt")
        }
        (Type::Length, _) => {
            "write a length such as 4mm, or multiply by one: hearts * 2mm".to_owned()
        }
        (Type::Flag, _) => {
            "compare it with something, like this: attack + defense <= 10".to_owned()
        }
        (Type::Color, _) => {
            "write a colour's name such as `teal`, or digits such as #c0392b".to_owned()
        }
        (Type::Text | Type::Picture, _) => "put it in quotes".to_owned(),
        _ => "write a number, or the name of a field that holds one".to_owned(),
    };
    let message = format!(
        "this is {}, but {} is needed here",
        found.of.in_words(),
        wanted.in_words()
    );
    Diagnostic::error(Code::WrongType, message)
        .at(span)
        .help(help)
}

/// An unknown name that stands alone in braces may be meant as it is, like the symbol `{R}`.
fn or_plain_braces(problem: Diagnostic, formula: &Formula) -> Diagnostic {
    let is_name = matches!(formula.kind, FormulaKind::Name(_));
    if !is_name || problem.code != Code::UnknownName || problem.misspelling.is_some() {
        return problem;
    }
    let mut help = Vec::from_iter(problem.help.as_deref());
    help.push("to print braces or a symbol, double the braces, as in `{{R}}`");
    let help = help.join("; ");
    problem.help(help)
}
