//! Finds values for a card or power that the game's rules allow.

use crate::collection::{Card, Collection};
use crate::diagnostic::Severity;
use crate::expr::{Evaluator, Frame, Level};
use crate::game::bounds::Bounds;
use crate::game::{FieldDef, FieldType, Kind, Record, Value};

/// Where a number starts if the rules do not give it a range.
const USUAL: f64 = 3.0;
/// How far from its start a number is tried, in steps of 1.
const REACH: i32 = 20;

/// The keys to set in `record`, with their values as a form gives them. What is missing is filled
/// in, and numbers and choices are moved no further than the rules ask.
pub fn legal_values(all: &Collection, kind: &Kind, record: &Record) -> Vec<(String, String)> {
    let lacks = |def: &FieldDef| {
        record
            .place(def.id)
            .is_none_or(|place| place == record.span)
    };
    let needs_more = !kind.needs.is_empty() && kind.needs.iter().all(|&id| !record.get(id).holds());
    // Of `text or effect`, the last gives a power that works at once.
    let is_needed = |def: &FieldDef| needs_more && kind.needs.last() == Some(&def.id);
    let mut card = Card {
        record: record.clone(),
        ..Card::default()
    };
    let mut texts = Vec::new();
    for def in kind.typed_fields().filter(|def| lacks(def)) {
        match first_value(all, kind, def).filter(|_| !def.optional || is_needed(def)) {
            Some(Value::Text(text)) if !matches!(def.of, FieldType::OneOf(_)) => {
                texts.push((def, text))
            }
            Some(value) => card.record.set(def.id, value, record.span),
            None => {}
        }
    }
    // One field at a time takes the nearest value that breaks fewest rules.
    for def in kind.typed_fields().chain(kind.typed_fields()) {
        let mut trial = card.clone();
        let best = alternatives(all, kind, def, card.record.get(def.id)).min_by_key(|value| {
            trial.record.set(def.id, value.clone(), record.span);
            penalty(all, kind, &trial)
        });
        if let Some(value) = best {
            card.record.set(def.id, value, record.span);
        }
    }
    let changed = kind.typed_fields().filter_map(|def| {
        let text = texts.iter().find(|(other, _)| other.id == def.id);
        let value = match (text, card.record.get(def.id)) {
            (Some((_, text)), _) => text.to_string(),
            (_, value) if value == record.get(def.id) => return None,
            (_, Value::Percent(number)) => Value::Number(*number).to_string(),
            (_, value) => value.to_string(),
        };
        Some((def.name.clone(), value))
    });
    changed.collect()
}

fn first_value(all: &Collection, kind: &Kind, def: &FieldDef) -> Option<Value> {
    let bounds = Bounds::of_field(&all.game, kind, def);
    let middle = bounds
        .min
        .zip(bounds.max)
        .map(|(min, max)| ((min + max) / 2.0).ceil());
    let number = bounds.clamp(middle.unwrap_or(USUAL));
    Some(match &def.of {
        FieldType::WholeNumber | FieldType::Number => Value::Number(number),
        FieldType::Percent => Value::Percent(number),
        FieldType::Flag | FieldType::Phrase | FieldType::Unknown => return None,
        FieldType::Text | FieldType::Picture => Value::text(""),
        FieldType::Cost(things) => {
            Value::text(&format!("1 {}", things.first()?.trim_end_matches('s')))
        }
        other => Value::text(&other.example()),
    })
}

/// The values to try for a field that has `value`, the nearest first.
fn alternatives(
    all: &Collection,
    kind: &Kind,
    def: &FieldDef,
    value: &Value,
) -> impl Iterator<Item = Value> + use<> {
    let bounds = Bounds::of_field(&all.game, kind, def);
    let near = |number: f64| {
        let steps = (0..=REACH).flat_map(|step| [step, -step]);
        steps.map(move |step| bounds.clamp(bounds.clamp(number) + f64::from(step)))
    };
    let others: Vec<Value> = match (&def.of, value) {
        (FieldType::Cost(_), _) => Vec::new(),
        (_, Value::Number(number)) => near(*number).map(Value::Number).collect(),
        (_, Value::Percent(number)) => near(*number).map(Value::Percent).collect(),
        (FieldType::OneOf(all), Value::Text(_)) => all.iter().map(|it| Value::text(it)).collect(),
        _ => Vec::new(),
    };
    let present = (!others.is_empty()).then(|| value.clone());
    present.into_iter().chain(others)
}

/// How badly a card breaks the rules about its kind: its errors, then its warnings.
fn penalty(all: &Collection, kind: &Kind, card: &Card) -> (usize, usize) {
    let root = Frame::root(all);
    let mut evaluator = Evaluator::new(all.game.vocabulary());
    let (mut errors, mut warnings) = (0, 0);
    for rule in all.game.rules.iter().filter(|rule| !rule.ignored) {
        for test in &rule.tests {
            let applies =
                test.subject.level == Level::Card && test.subject.kinds.contains(&kind.id);
            if applies && matches!(evaluator.holds(&test.require, &root.inner(card)), Ok(false)) {
                errors += usize::from(rule.severity == Severity::Error);
                warnings += 1;
            }
        }
    }
    (errors, warnings)
}
