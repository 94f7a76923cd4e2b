//! The name, kind and fields of one card, power, deck or match.

use std::sync::{Arc, LazyLock};

use super::{FieldId, KindId, Value};
use crate::language::{ENGLISH, nearest_twin};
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
    /// Its name and fields in other languages.
    pub twins: Vec<Twin>,
    /// The name that is printed, if a twin gives one.
    printed_name: Option<Arc<str>>,
    /// The values that twins have replaced.
    written: Vec<(FieldId, Value)>,
}

/// `text (es): "Hola"`.
#[derive(Clone, Debug)]
pub struct Twin {
    pub language: String,
    /// `None` for the name.
    pub field: Option<FieldId>,
    pub value: Value,
    pub span: Span,
}

impl Record {
    pub fn new(name: &str, kind: Option<KindId>, span: Span) -> Self {
        Self {
            name: name.into(),
            kind,
            span,
            ..Self::default()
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

    /// A field as it was written, whatever the card's language.
    pub fn written(&self, field: FieldId) -> &Value {
        let replaced = self.written.iter().find(|(id, _)| *id == field);
        replaced.map_or_else(|| self.get(field), |(_, value)| value)
    }

    /// The fields that twins have replaced.
    pub fn written_fields(&self) -> impl Iterator<Item = FieldId> {
        self.written.iter().map(|(id, _)| *id)
    }

    /// The name in the card's language. Decks, messages and files know it by [`Self::name`].
    pub fn printed_name(&self) -> &Arc<str> {
        self.printed_name.as_ref().unwrap_or(&self.name)
    }

    /// Its names in other languages.
    pub fn twin_names(&self) -> impl Iterator<Item = &str> {
        let names = self.twins.iter().filter(|twin| twin.field.is_none());
        names.filter_map(|twin| twin.value.as_str())
    }

    /// The code of the card's language, such as `es` or `pt-br`.
    pub fn language(&self) -> &str {
        self.get(FieldId::LANGUAGE).as_str().unwrap_or(ENGLISH)
    }

    /// Puts the record into a language: its twins in that language replace their fields.
    pub fn translate(&mut self, language: &Arc<str>) {
        if **language != *ENGLISH {
            self.set(FieldId::LANGUAGE, Value::Text(language.clone()), self.span);
        }
        let is_chosen = |twin: &&Twin| {
            let rivals = self.twins.iter().filter(|it| it.field == twin.field);
            let nearest = nearest_twin(rivals.map(|it| (&it.language, it)), language);
            nearest.is_some_and(|it| it.language == twin.language) && twin.value.holds()
        };
        let is_near = |twin: &&Twin| language.starts_with(&twin.language);
        for twin in Vec::from_iter(self.twins.iter().filter(is_near).filter(is_chosen).cloned()) {
            match twin.field {
                None => self.printed_name = twin.value.as_str().map(|it| it.trim().into()),
                Some(field) => {
                    self.written.push((field, self.get(field).clone()));
                    self.set(field, twin.value, twin.span);
                }
            }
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
