//! The types of expressions.

use std::sync::Arc;

use super::Expr;
use super::{FieldType, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Length,
    Text,
    Flag,
    /// Also a gradient.
    Color,
    Picture,
    /// Not known before there is a card to ask.
    Any,
}

/// What would fit in some place.
#[derive(Clone, Copy, Debug)]
pub enum Want<'a> {
    Type(Type),
    /// A length, where 100% is this many millimetres.
    Length(f32),
    /// One of these words.
    Choice(&'a [String]),
}

/// An expression with its type.
#[derive(Clone, Debug)]
pub struct Typed {
    pub expr: Expr,
    pub of: Type,
    /// All the texts that it can be, if it is a `one of` field or `kind`.
    pub choices: Option<Arc<[String]>>,
}

impl Type {
    pub fn of_field(field: &FieldType) -> Self {
        match field {
            FieldType::WholeNumber
            | FieldType::Number
            | FieldType::Percent
            | FieldType::Cost(_) => Self::Number,
            FieldType::Text | FieldType::OneOf(_) | FieldType::Effect | FieldType::Phrase => {
                Self::Text
            }
            FieldType::Flag => Self::Flag,
            FieldType::Color => Self::Color,
            FieldType::Picture => Self::Picture,
            FieldType::Unknown => Self::Any,
        }
    }

    /// The type of something that is either this or `other`.
    pub fn or(self, other: Self) -> Self {
        if self == other { self } else { Self::Any }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Length => "a length",
            Self::Text => "text",
            Self::Flag => "yes or no",
            Self::Color => "a colour",
            Self::Picture => "a picture",
            Self::Any => "a value",
        }
    }
}

impl Want<'_> {
    pub const ANY: Self = Self::Type(Type::Any);

    pub fn of(self) -> Type {
        match self {
            Self::Type(of) => of,
            Self::Length(_) => Type::Length,
            Self::Choice(_) => Type::Text,
        }
    }
}

impl Typed {
    pub fn new(expr: Expr, of: Type) -> Self {
        Self {
            expr,
            of,
            choices: None,
        }
    }

    pub fn constant(value: Value, of: Type) -> Self {
        Self::new(Expr::Constant(value), of)
    }

    /// Whether this can stand where `wanted` should. A text can be asked whether it is given,
    /// a text may name a colour or a picture, and a bare 0 is a length.
    pub fn fits(&self, wanted: Type) -> bool {
        match (self.of, wanted) {
            (Type::Any, _) | (_, Type::Any) | (Type::Text, Type::Color | Type::Picture) => true,
            (Type::Number, Type::Length) => matches!(self.expr, Expr::Constant(Value::Number(0.0))),
            (Type::Text | Type::Picture | Type::Color, Type::Flag) => true,
            (of, wanted) => of == wanted,
        }
    }
}
