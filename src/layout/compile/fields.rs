//! What `repeat { each: fields }` tells its elements about one field.

use super::Slot;
use crate::expr::{Expr, Type, Typed};
use crate::game::bounds::Bounds;
use crate::game::{FieldDef, FieldId, FieldType, Game, Kind, Value};
use crate::language::say;
use crate::syntax::Operator;

pub fn locals(field: &FieldDef, game: &Game) -> impl Iterator<Item = (String, Typed)> {
    let is = |of: FieldType| Typed::constant(Value::Flag(field.of == of), Type::Flag);
    let label = Value::text(&field.name.replace('-', " "));
    let value = match &field.of {
        FieldType::Cost(things) => cost(field, things, game),
        _ => read(field.id),
    };
    [
        ("label", Typed::constant(label, Type::Text)),
        ("value", Typed::new(value, Type::Any)),
        ("is-text", is(FieldType::Text)),
        ("is-picture", is(FieldType::Picture)),
        ("is-tags", is(FieldType::Phrase)),
        ("is-color", is(FieldType::Color)),
    ]
    .into_iter()
    .map(|(name, typed)| (name.to_owned(), typed))
}

/// What `repeat { each: blanks }` adds: what the field may hold, in words, and its position.
pub fn of_blank(field: &FieldDef, position: u32, kind: &Kind, game: &Game) -> [(String, Typed); 2] {
    let language = game.language();
    let number = |number: f64| match field.of {
        FieldType::Percent => Value::Percent(number),
        _ => Value::Number(number),
    };
    let Bounds { min, max } = Bounds::of_field(game, kind, field);
    let any_of = |words: &[String]| {
        Vec::from_iter(words.iter().map(|it| language.translate(it))).join(" / ")
    };
    let words = match (&field.of, min.map(number), max.map(number)) {
        (FieldType::OneOf(words) | FieldType::Cost(words), ..) => any_of(words),
        (FieldType::Flag, ..) => language.write(&say("yes-or-no")),
        (_, Some(least), Some(most)) if least == most => least.to_string(),
        (_, Some(least), Some(most)) => {
            language.write(&say("range").with("least", least).with("most", most))
        }
        (_, Some(least), None) => language.write(&say("at-least").with("amount", least)),
        (_, None, Some(most)) => language.write(&say("at-most").with("amount", most)),
        (_, None, None) => String::new(),
    };
    let position = Typed::constant(Value::Number(position.into()), Type::Number);
    let limits = Typed::constant(Value::text(&words), Type::Text);
    [
        ("limits".to_owned(), limits),
        ("position".to_owned(), position),
    ]
}

/// 1 on a card to fill in by hand, else 0.
pub fn once_if_blank() -> Expr {
    once_if(Expr::Local(Slot::Blank as usize))
}

fn once_if(condition: Expr) -> Expr {
    let number = |number: f64| Expr::Constant(Value::Number(number));
    Expr::If(Box::new([condition, number(1.0), number(0.0)]))
}

/// 1 for a card that gives the field, else 0. A cost of nothing is not given.
pub fn once_if_given(field: &FieldDef) -> Expr {
    once_if(match field.of {
        FieldType::Cost(_) => is_positive(field.id),
        _ => read(field.id),
    })
}

/// A cost as its parts, such as `2 gold 1 wood`.
fn cost(field: &FieldDef, things: &[String], game: &Game) -> Expr {
    let part = |thing: &String| {
        let id = game.field_id(&format!("{}-{thing}", field.name))?;
        let words = Expr::Text(vec![read(id), Expr::text(&format!(" {thing} "))]);
        Some(Expr::If(Box::new([is_positive(id), words, Expr::text("")])))
    };
    Expr::Text(things.iter().filter_map(part).collect())
}

fn read(field: FieldId) -> Expr {
    Expr::Field { up: 0, field }
}

fn is_positive(field: FieldId) -> Expr {
    let zero = Expr::Constant(Value::Number(0.0));
    Expr::Chain(Box::new(read(field)), vec![(Operator::More, zero)])
}
