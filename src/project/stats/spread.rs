//! How often each value of a field comes up among some cards.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::collection::{Card, Collection};
use crate::expr::{Compiler, Level};
use crate::game::{FieldId, FieldType, Game, Role, Value};
use crate::syntax::name_key;

/// One field of one deck.
#[derive(Clone, Debug, Serialize)]
pub struct Spread {
    pub field: String,
    /// The field as an expression reads it.
    #[serde(skip)]
    pub term: String,
    #[serde(rename = "type")]
    pub sort: Sort,
    /// Numbers from the lowest. Of other values, the most common comes first.
    pub values: Vec<Tally>,
    /// How many cards do not have the field.
    pub missing: u64,
    /// Of the cards that have a number in it.
    pub mean: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Number,
    Flag,
    /// One of a few words that the game lists.
    Choice,
    Text,
}

/// A value, and the cards that have it.
#[derive(Clone, Debug, Serialize)]
pub struct Tally {
    #[serde(serialize_with = "as_json")]
    pub value: Value,
    pub cards: u64,
    #[serde(skip)]
    pub designs: usize,
}

fn as_json<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    match (value, value.number()) {
        (Value::Flag(flag), _) => serializer.serialize_bool(*flag),
        (_, Some(number)) if number.fract() == 0.0 => serializer.serialize_i64(number as i64),
        (_, Some(number)) => serializer.serialize_f64(number),
        _ => serializer.collect_str(value),
    }
}

/// Gathers the values of one field.
struct Counter {
    field: String,
    term: String,
    sort: Sort,
    values: Vec<Tally>,
    /// Where each value stands in `values`. Values that `=` takes for the same have one key.
    places: FxHashMap<String, usize>,
}

impl Counter {
    fn new(field: &str, term: &str, sort: Sort) -> Self {
        Self {
            field: field.to_owned(),
            term: term.to_owned(),
            sort,
            values: Vec::new(),
            places: FxHashMap::default(),
        }
    }

    fn add(&mut self, value: &Value, cards: u64) {
        let key = match value.number() {
            Some(number) => (number + 0.0).to_string(),
            None => name_key(&value.to_string()),
        };
        if key.is_empty() {
            return;
        }
        let place = *self.places.entry(key).or_insert(self.values.len());
        match self.values.get_mut(place) {
            Some(tally) => (tally.cards, tally.designs) = (tally.cards + cards, tally.designs + 1),
            None => self.values.push(Tally {
                value: value.clone(),
                cards,
                designs: 1,
            }),
        }
    }

    fn finish(mut self, size: u64) -> Spread {
        let given = |values: &[Tally]| values.iter().map(|it| it.cards).sum::<u64>();
        // A flag that is left out says no.
        if self.sort == Sort::Flag && given(&self.values) < size {
            self.add(&Value::Flag(false), size - given(&self.values));
        }
        let number = |tally: &Tally| tally.value.number().unwrap_or_default();
        let (mut values, mut sort) = (self.values, self.sort);
        // Kinds may give one name to fields of different types.
        if sort == Sort::Number && values.iter().any(|it| it.value.number().is_none()) {
            sort = Sort::Text;
        }
        match sort {
            Sort::Number => values.sort_by(|a, b| number(a).total_cmp(&number(b))),
            _ => values.sort_by_key(|tally| Reverse(tally.cards)),
        }
        let (count, total) = (
            given(&values),
            values.iter().map(|it| number(it) * it.cards as f64),
        );
        Spread {
            field: self.field,
            term: self.term,
            sort,
            missing: size - count,
            mean: (sort == Sort::Number && count > 0).then(|| total.sum::<f64>() / count as f64),
            values,
        }
    }
}

/// The fields that the game gives its cards, but for pictures and effects.
fn fields(game: &Game) -> Vec<(FieldId, Counter)> {
    let kinds = Vec::from_iter(game.kinds_of(Role::Card).map(|kind| kind.id));
    let own = Compiler::new(game.vocabulary(), Level::Card, &kinds).own_fields();
    let counter = |field: crate::game::FieldDef| {
        let sort = match field.of {
            FieldType::WholeNumber
            | FieldType::Number
            | FieldType::Percent
            | FieldType::Cost(_) => Sort::Number,
            FieldType::Flag => Sort::Flag,
            FieldType::OneOf(_) => Sort::Choice,
            FieldType::Text | FieldType::Phrase | FieldType::Color => Sort::Text,
            FieldType::Picture | FieldType::Effect | FieldType::Unknown => return None,
        };
        Some((field.id, Counter::new(&field.name, &field.name, sort)))
    };
    own.into_iter().filter_map(counter).collect()
}

/// The kind if the game has several, each field, and the number of powers if cards can have any.
pub fn spreads(collection: &Collection, cards: &[(usize, u64)]) -> Vec<Spread> {
    let game = &collection.game;
    let (ids, mut counters): (Vec<FieldId>, Vec<Counter>) = fields(game).into_iter().unzip();
    let places: FxHashMap<FieldId, usize> = ids.into_iter().zip(0..).collect();
    let is_free = |name: &str| counters.iter().all(|it| it.field != name);
    let has_kinds = is_free("kind") && game.kinds_of(Role::Card).nth(1).is_some();
    let has_powers = is_free("powers") && game.kinds_of(Role::Power).next().is_some();
    let mut kinds = Counter::new("kind", "kind", Sort::Choice);
    let mut powers = Counter::new("powers", "count(powers)", Sort::Number);
    let card = |&(card, copies): &(usize, u64)| Some((collection.cards.get(card)?, copies));
    let cards: Vec<(&Card, u64)> = cards.iter().filter_map(card).collect();
    for &(card, copies) in &cards {
        let record = &card.record;
        for (id, value) in record.fields() {
            // Tests read a field as it was written, whatever the card's language.
            let is_translated = record.written_fields().any(|it| it == id);
            let value = if is_translated {
                record.written(id)
            } else {
                value
            };
            if let Some(counter) = places.get(&id).and_then(|&at| counters.get_mut(at)) {
                counter.add(value, copies);
            }
        }
        if let Some(kind) = record.kind.and_then(|kind| game.kind(kind)) {
            kinds.add(&Value::Text(kind.label.clone()), copies);
        }
        powers.add(&Value::Number(card.powers.len() as f64), copies);
    }
    let size = cards.iter().map(|&(_, copies)| copies).sum();
    let all = has_kinds.then_some(kinds).into_iter().chain(counters);
    let all = all.chain(has_powers.then_some(powers));
    all.map(|counter| counter.finish(size)).collect()
}
