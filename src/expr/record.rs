//! The name, kind and fields of one card, power, deck or match.

use std::sync::{Arc, LazyLock};

use super::{FieldId, KindId, Value};
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub name: Arc<str>,
    /// `None` for a deck, and for a card whose kind is not known.
    pub kind: Option<KindId>,
    /// Its words and name.
    pub span: Span,
    /// A syntax error or an unknown kind hides all its fields.
    pub unreadable: bool,
    fields: Vec<(FieldId, Value, Span)>,
}

impl Record {
    pub fn new(name: &str, kind: Option<KindId>, span: Span) -> Self {
        Self {
            name: name.into(),
            kind,
            span,
            unreadable: false,
            fields: Vec::new(),
        }
    }

    /// A record of which nothing is known, not even the name.
    pub fn unknown() -> &'static Self {
        static UNKNOWN: LazyLock<Record> = LazyLock::new(|| Record {
            unreadable: true,
            ..Record::default()
        });
        &UNKNOWN
    }

    pub fn get(&self, field: FieldId) -> &Value {
        match self.fields.iter().find(|(id, ..)| *id == field) {
            Some((_, value, _)) => value,
            None if self.unreadable => &Value::Broken,
            None => &Value::Missing,
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.fields.iter().map(|(_, value, _)| value)
    }

    pub fn fields(&self) -> impl Iterator<Item = (FieldId, &Value)> {
        self.fields.iter().map(|(id, value, _)| (*id, value))
    }

    /// Where a field's value stands, if it was given.
    pub fn place(&self, field: FieldId) -> Option<Span> {
        self.fields
            .iter()
            .find(|(id, ..)| *id == field)
            .map(|&(.., span)| span)
    }

    pub fn set(&mut self, field: FieldId, value: Value, span: Span) {
        self.fields.retain(|(id, ..)| *id != field);
        self.fields.push((field, value, span));
    }
}
