//! What `repeat { each: fields }` tells its elements about one field.

use crate::expr::{Expr, Type, Typed};
use crate::game::{FieldDef, FieldId, FieldType, Game, Value};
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
        ("is-color", is(FieldType::Color)),
    ]
    .into_iter()
    .map(|(name, typed)| (name.to_owned(), typed))
}

/// 1 for a card that gives the field, else 0. A cost of nothing is not given.
pub fn once_if_given(field: &FieldDef) -> Expr {
    let given = match field.of {
        FieldType::Cost(_) => is_positive(field.id),
        _ => read(field.id),
    };
    let number = |number: f64| Expr::Constant(Value::Number(number));
    Expr::If(Box::new([given, number(1.0), number(0.0)]))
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
