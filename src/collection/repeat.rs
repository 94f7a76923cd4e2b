//! `repeat { suit: …  rank: 1 to 13  card "{rank} of {suit}" { … } }`: cards for each combination.

use rustc_hash::FxHashMap;

use crate::diagnostic::words::{grouped, shortened};
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Compiler, Evaluator, Expr, Frame, Level, Stop, Type, Typed, Vocabulary, Want};
use crate::game::{Record, Value, keys};
use crate::limits;
use crate::source::Span;
use crate::syntax::{self, Block, Entry, Field, Quantity, Unit, ValueKind, canonical};

/// The most bytes of card text that one `repeat` may stand for.
const BYTES: usize = 32 << 20;
/// Steps of its expressions, and bytes of its cards, that count as one of [`limits::PIECES`].
const STEPS_A_PIECE: usize = 4;
const BYTES_A_PIECE: usize = 24;

/// What a `repeat` stands for.
#[derive(Default)]
pub struct Repeated {
    pub blocks: Vec<Block>,
    /// How much of [`limits::PIECES`] it took.
    pub pieces: usize,
    /// The names and values that hold `{…}`. No fix can be written there.
    pub templates: Vec<Span>,
}

/// A card of a kind called `repeat` would have a name.
pub fn is_repeat(block: &Block) -> bool {
    block.keyword() == "repeat" && block.words.len() == 1 && block.name.is_none()
}

/// Gives `None` after a mistake, which is reported.
pub fn expand(block: &Block, diagnostics: &mut Vec<Diagnostic>) -> Option<Repeated> {
    if block.has_mistake() {
        return None;
    }
    let plan = Plan::read(block).and_then(|plan| plan.expand(block));
    plan.map_err(|diagnostic| diagnostics.push(diagnostic)).ok()
}

/// A `repeat`, compiled.
struct Plan<'a> {
    compiler: Compiler<'static>,
    /// The first locals. The last list changes fastest.
    lists: Vec<Vec<Value>>,
    /// The locals that `let` adds.
    named: Vec<Expr>,
    condition: Option<Expr>,
    cards: Vec<&'a Block>,
    /// By the place of their name or value.
    templates: FxHashMap<Span, Expr>,
}

impl<'a> Plan<'a> {
    fn read(block: &'a Block) -> Result<Self, Diagnostic> {
        let mut plan = Self {
            compiler: Compiler::new(Vocabulary::default(), Level::Deck, &[]),
            lists: Vec::new(),
            named: Vec::new(),
            condition: None,
            cards: Vec::new(),
            templates: FxHashMap::default(),
        };
        if let Some(listing) = block.listings().next() {
            return Err(keys::stray_listing(listing, "a `repeat`"));
        }
        let mut conditions = block.fields().filter(|field| field.key.text == "if");
        for field in block.fields().filter(|field| field.key.text != "if") {
            let values = list(field)?;
            let is_numbers = values.iter().all(|it| it.number().is_some());
            let words = values.iter().map(|it| it.as_str().map(str::to_owned));
            let typed = Typed {
                choices: words.collect(),
                ..Typed::new(
                    Expr::BROKEN,
                    if is_numbers { Type::Number } else { Type::Any },
                )
            };
            plan.name(field, typed)?;
            plan.lists.push(values);
            if plan.combinations() > limits::REPEATED {
                return Err(too_many(field.span()));
            }
        }
        let is_let = |inner: &&Block| inner.keyword() == "let" && inner.name.is_none();
        for inner in block.blocks().filter(is_let) {
            if let Some(other) = inner
                .entries
                .iter()
                .find(|it| !matches!(it, Entry::Field(_)))
            {
                let error = Diagnostic::error(Code::Syntax, "a `let` holds only names and values");
                return Err(error.at(other.whole()).help("move this out of the `let`"));
            }
            for field in inner.fields() {
                let typed = plan.compile(keys::single(field)?, Want::ANY)?;
                plan.named.push(typed.expr.clone());
                plan.name(field, typed)?;
            }
        }
        if let Some(field) = conditions.next() {
            plan.condition = Some(
                plan.compile(keys::single(field)?, Want::Type(Type::Flag))?
                    .expr,
            );
        }
        if let Some(second) = conditions.next() {
            return Err(keys::duplicate_field(second));
        }
        for card in block.blocks().filter(|inner| !is_let(inner)) {
            let has_name =
                card.name.is_some() && !matches!(card.keyword(), "deck" | "match" | "use");
            if !has_name {
                let error = keys::unknown_block(card, "a `repeat`", []);
                return Err(error
                    .help("a `repeat` holds its lists, a `let`, and cards with names in quotes"));
            }
            plan.compile_block(card)?;
            plan.cards.push(card);
        }
        if plan.lists.is_empty() || plan.cards.is_empty() {
            let error = Diagnostic::error(Code::MissingField, "a `repeat` needs a list and a card");
            let help = "write it like this: repeat { n: 1 to 5, card \"Card {n}\" { … } }";
            return Err(error.at(block.span).help(help));
        }
        Ok(plan)
    }

    fn combinations(&self) -> usize {
        let lengths = self.lists.iter().map(Vec::len);
        lengths.fold(1, usize::saturating_mul)
    }

    /// Makes a field's key the name of the next local.
    fn name(&mut self, field: &Field, typed: Typed) -> Result<(), Diagnostic> {
        let locals = &mut self.compiler.locals;
        if locals.iter().any(|(name, _)| *name == field.key.text) {
            return Err(keys::duplicate_field(field));
        } else if locals.len() >= limits::NESTING {
            let message = format!(
                "a `repeat` has {} lists and named values at most",
                limits::NESTING
            );
            return Err(Diagnostic::error(Code::TooLarge, message)
                .at(field.key.span)
                .help("take some out"));
        }
        let expr = Expr::Local(locals.len());
        locals.push((field.key.text.clone(), Typed { expr, ..typed }));
        Ok(())
    }

    fn compile(&mut self, value: &syntax::Value, want: Want) -> Result<Typed, Diagnostic> {
        let (typed, mut reads_card) = (self.compiler.value(value, want)?, false);
        typed.expr.walk(&mut |part| {
            reads_card |= matches!(part, Expr::Name { .. } | Expr::Kind { .. } | Expr::Over(..));
        });
        if reads_card {
            let error = Diagnostic::error(
                Code::UnknownName,
                "a `repeat` cannot read the cards that it makes",
            );
            return Err(error
                .at(value.span)
                .help("use the names of its lists and of its `let`"));
        }
        Ok(typed)
    }

    fn compile_block(&mut self, block: &Block) -> Result<(), Diagnostic> {
        let values = block.fields().flat_map(|field| &field.values);
        let names = block.name.iter().map(|name| (&name.text, name.span));
        for (text, span) in names.chain(values.map(|value| (&value.text, value.span))) {
            if text.contains('{') {
                let template = syntax::Value::new(ValueKind::Text, text.clone(), span);
                let expr = self.compile(&template, Want::ANY)?.expr;
                self.templates.insert(span, expr);
            }
        }
        block
            .blocks()
            .try_for_each(|inner| self.compile_block(inner))
    }

    fn expand(&self, block: &Block) -> Result<Repeated, Diagnostic> {
        let bytes: usize = self.cards.iter().map(|card| card.whole.range().len()).sum();
        let count = self.combinations();
        if count.saturating_mul(self.cards.len()) > limits::REPEATED
            || count.saturating_mul(bytes) > BYTES
        {
            return Err(too_many(block.span));
        }
        let (mut evaluator, mut blocks) = (Evaluator::new(Vocabulary::default()), Vec::new());
        for number in 0..count {
            self.round(number, &mut evaluator, &mut blocks)
                .map_err(|stop| {
                    let unknown = || {
                        Diagnostic::error(Code::WrongType, "this `repeat` does a sum with a text")
                            .help("calculate only with lists of numbers")
                    };
                    stop.diagnostic("this `repeat`")
                        .unwrap_or_else(unknown)
                        .at(block.span)
                })?;
        }
        Ok(Repeated {
            blocks,
            pieces: count
                + count * bytes / BYTES_A_PIECE
                + evaluator.steps as usize / STEPS_A_PIECE,
            templates: self.templates.keys().copied().collect(),
        })
    }

    /// Adds the cards of the combination with this number.
    fn round(
        &self,
        mut number: usize,
        evaluator: &mut Evaluator,
        blocks: &mut Vec<Block>,
    ) -> Result<(), Stop> {
        evaluator.locals.clear();
        for list in self.lists.iter().rev() {
            evaluator
                .locals
                .insert(0, list[number % list.len()].clone());
            number /= list.len();
        }
        let root = Frame::root(Record::unknown());
        for expr in &self.named {
            let value = evaluator.value(expr, &root)?;
            evaluator.locals.push(value);
        }
        if self
            .condition
            .as_ref()
            .map_or(Ok(true), |it| evaluator.holds(it, &root))?
        {
            for &card in &self.cards {
                let mut card = card.clone();
                self.fill_in(&mut card, evaluator)?;
                blocks.push(card);
            }
        }
        Ok(())
    }

    fn fill_in(&self, block: &mut Block, evaluator: &mut Evaluator) -> Result<(), Stop> {
        let root = Frame::root(Record::unknown());
        if let Some(name) = &mut block.name
            && let Some(expr) = self.templates.get(&name.span)
        {
            name.text = evaluator.value(expr, &root)?.to_string().trim().to_owned();
        }
        for entry in &mut block.entries {
            let values = match entry {
                Entry::Field(field) => &mut field.values,
                Entry::Block(inner) => {
                    self.fill_in(inner, evaluator)?;
                    continue;
                }
                Entry::Listing(_) => continue,
            };
            for value in values {
                let Some(expr) = self.templates.get(&value.span) else {
                    continue;
                };
                // Braces that stand alone give a text as if it were in quotes.
                let filled = match expr {
                    Expr::Text(pieces) if pieces.len() == 1 => {
                        evaluator.value(&pieces[0], &root)?
                    }
                    _ => Value::Missing,
                };
                value.text = match filled {
                    Value::Missing => evaluator.value(expr, &root)?.to_string(),
                    _ => filled.to_string(),
                };
                if matches!(filled, Value::Text(_)) {
                    value.kind = ValueKind::Text;
                }
            }
        }
        Ok(())
    }
}

/// The values of `rank: 2 to 10, "Jack"`.
fn list(field: &Field) -> Result<Vec<Value>, Diagnostic> {
    let mut values = Vec::new();
    for value in &field.values {
        let ends = canonical(&value.text);
        let ends = ends
            .split_once(" to ")
            .filter(|_| value.kind == ValueKind::Phrase);
        let ends = ends.and_then(|(first, last)| Quantity::parse(first).zip(Quantity::parse(last)));
        let number = |Quantity { amount, unit }| match unit {
            Unit::Percent => Value::Percent(amount),
            _ => Value::Number(amount),
        };
        match (ends, value.quantity().filter(|it| it.unit != Unit::Length)) {
            (Some((first, last)), _) => {
                let steps = last.amount - first.amount;
                if steps.fract() != 0.0 || last.unit == Unit::Length {
                    let message = format!("`{}` cannot be counted in ones", shortened(&value.text));
                    let error = Diagnostic::error(Code::WrongType, message).at(value.span);
                    return Err(
                        error.help("write whole numbers such as `1 to 13`, or list each value")
                    );
                } else if steps.abs() + values.len() as f64 >= limits::REPEATED as f64 {
                    return Err(too_many(value.span));
                }
                let amounts = (0..=steps.abs() as u32)
                    .map(|step| first.amount + f64::from(step).copysign(steps));
                values.extend(amounts.map(|amount| number(Quantity { amount, ..last })));
            }
            (None, Some(quantity)) => values.push(number(quantity)),
            (None, None) => values.push(Value::text(&value.text)),
        }
    }
    Ok(values)
}

fn too_many(span: Span) -> Diagnostic {
    let message = format!(
        "one `repeat` makes {} cards at most, with {} MB of text in all",
        grouped(limits::REPEATED as u64),
        BYTES >> 20
    );
    Diagnostic::error(Code::TooLarge, message)
        .at(span)
        .help("make its lists shorter")
}
