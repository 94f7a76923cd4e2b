//! The test that says which cards a player wants: an expression about one card.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::collection::{Card, Collection};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Compiler, Evaluator, Expr, Frame, Level, Stop, Type, Vocabulary, Want};
use crate::game::{FieldDef, FieldId, FieldType, Role, Value};
use crate::limits;
use crate::source::Span;
use crate::syntax::{self, ValueKind, quote};

/// The steps that a test may take on all the cards together.
const STEPS: u64 = 50 * limits::STEPS;

pub struct Test<'a> {
    collection: &'a Collection,
    expr: Expr,
    span: Span,
    /// Fields of text that the test reads as numbers, on the cards where they are.
    numbers: Vec<FieldId>,
    evaluator: Evaluator<'a>,
    steps: u64,
    known: FxHashMap<usize, bool>,
}

impl<'a> Test<'a> {
    /// `span` is where `want` stands.
    pub fn new(collection: &'a Collection, want: &str, span: Span) -> Result<Self, Diagnostic> {
        let (start, text) = (want.len() - want.trim_start().len(), want.trim());
        if text.is_empty() {
            let message = "this does not say which cards you want";
            let help = "write a test of one card, such as `cost <= 2` or `name = \"Dragon\"`";
            return Err(Diagnostic::error(Code::BadExpression, message).help(help));
        }
        let span = span.part(start..start + text.len());
        let phrase = syntax::Value::new(ValueKind::Phrase, text.to_owned(), span);
        let game = collection.game.vocabulary();
        let (mut compiled, mut numbers) = (compile(game, &phrase), Vec::new());
        // One cost of "X" makes a spreadsheet's whole column text, yet `cost <= 2` has a plain meaning.
        if compiled
            .as_ref()
            .is_err_and(|it| it.code == Code::WrongType)
        {
            let fields = collection
                .cards
                .iter()
                .flat_map(|card| card.record.fields());
            numbers.extend(fields.filter_map(|(id, value)| number_in(value).map(|_| id)));
            numbers.sort_by_key(|id| id.0);
            numbers.dedup();
            let mut kinds = game.kinds.to_vec();
            let fields = kinds.iter_mut().flat_map(|kind| &mut kind.fields);
            for field in fields.filter(|field| numbers.contains(&field.id)) {
                field.of = FieldType::Unknown;
            }
            compiled = compile(
                Vocabulary {
                    kinds: &kinds,
                    ..game
                },
                &phrase,
            );
        }
        let expr = compiled.map_err(|problem| {
            let word = problem.span.and_then(|span| want.get(span.range()));
            match word.and_then(|word| holder_of(collection, word)) {
                Some(test) if problem.code == Code::UnknownName && problem.fixes.is_empty() => {
                    problem.help(format!("text goes in quotes: {test}"))
                }
                _ => problem,
            }
        })?;
        // A text counts as true where a rule asks whether it is given. Here it would want every card.
        if let Expr::Constant(word @ (Value::Text(_) | Value::Color(_))) = &expr {
            let test = holder_of(collection, word.as_str().unwrap_or(text));
            let test = test.unwrap_or_else(|| "cost <= 2".to_owned());
            let problem = Diagnostic::error(Code::WrongType, "this alone is not a test of a card");
            return Err(problem
                .at(span)
                .help(format!("say which field has it, like this: {test}")));
        }
        let mut evaluator = Evaluator::new(game);
        evaluator.lenient = true;
        Ok(Self {
            collection,
            expr,
            span,
            numbers,
            evaluator,
            steps: 0,
            known: FxHashMap::default(),
        })
    }

    /// Whether the collection's card at this index is wanted. It is not if it lacks what the test needs.
    pub fn passes(&mut self, index: usize) -> Result<bool, Diagnostic> {
        let (None, Some(card)) = (self.known.get(&index), self.collection.cards.get(index)) else {
            return Ok(self.known.get(&index) == Some(&true));
        };
        let mut card = Cow::Borrowed(card);
        for &field in &self.numbers {
            if let Some(number) = number_in(card.record.get(field)) {
                card.to_mut()
                    .record
                    .set(field, Value::Number(number), self.span);
            }
        }
        let root = Frame::root(self.collection);
        let mut holds = self.evaluator.holds(&self.expr, &root.inner(&*card));
        self.steps += std::mem::take(&mut self.evaluator.steps);
        if self.steps > STEPS {
            holds = Err(Stop::TooManySteps);
        }
        let what =
            |stop: Stop| stop.diagnostic(&format!("for {}, this", quoted(&card.record.name)));
        if let Some(problem) = holds.err().and_then(what) {
            return Err(problem.at(self.span));
        }
        self.known.insert(index, holds == Ok(true));
        Ok(holds == Ok(true))
    }
}

fn compile(game: Vocabulary, phrase: &syntax::Value) -> Result<Expr, Diagnostic> {
    let kinds = Vec::from_iter(game.kinds_of(Role::Card).map(|kind| kind.id));
    let typed = Compiler::new(game, Level::Card, &kinds).value(phrase, Want::Type(Type::Flag));
    typed.map(|typed| typed.expr)
}

/// The number that a text spells.
pub fn number_in(value: &Value) -> Option<f64> {
    let number: f64 = value.as_str()?.trim().parse().ok()?;
    number.is_finite().then_some(number)
}

/// A test for the cards that have this word as their name, their kind or a field.
fn holder_of(collection: &Collection, word: &str) -> Option<String> {
    let word = Value::text(word);
    let holder = |card: &Card| {
        let (record, kind) = (&card.record, collection.game.kind(card.record.kind?)?);
        let heads = [("name", &record.name), ("kind", &kind.label)];
        let heads = heads.map(|(field, text)| (field, Value::Text(text.clone())));
        let value = |field: &FieldDef| record.written(field.id).clone();
        let fields = kind.typed_fields().map(|it| (it.name.as_str(), value(it)));
        let (field, value) = heads
            .into_iter()
            .chain(fields)
            .find(|it| it.1.same(&word))?;
        Some(format!("{field} = {}", quote(value.as_str()?)))
    };
    collection.cards.iter().find_map(holder)
}
