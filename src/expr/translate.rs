//! `translate(…)`: a text in the language of the card that is drawn.

use super::function::Function;
use super::{Compiler, Expr, FieldId, Level, Type, Typed, Value, Want};
use crate::diagnostic::Diagnostic;
use crate::language::{ENGLISH, Language};
use crate::source::Span;
use crate::syntax::{self, Argument, Operator, ValueKind};

impl Compiler<'_> {
    /// The code of the card's language. Outside a card, that of the collection's.
    pub(super) fn language(&self) -> Expr {
        let languages = self.game.languages;
        let card = self
            .scopes
            .iter()
            .rev()
            .position(|it| it.level == Level::Card);
        match card.filter(|_| languages.iter().any(|it| *it.code != *ENGLISH)) {
            Some(up) => {
                let field = FieldId::LANGUAGE;
                Expr::Call(
                    Function::Given,
                    vec![Expr::Field { up, field }, Expr::text(ENGLISH)],
                )
            }
            None => Expr::text(languages.first().map_or(ENGLISH, |it| &it.code)),
        }
    }

    /// A value that is printed. If it is one text, a phrase may translate it.
    pub fn phrase(&mut self, value: &syntax::Value) -> Result<Expr, Diagnostic> {
        let written = self.value(value, Want::ANY)?.expr;
        match value.kind {
            ValueKind::Text => self.translated(written, &value.text, value.span),
            _ => Ok(written),
        }
    }

    pub(super) fn translate(&mut self, argument: &Argument) -> Result<Typed, Diagnostic> {
        let written = self.compile(&argument.value, Want::ANY)?;
        let expr = match &argument.literal {
            Some(english) => self.translated(written.expr, english, argument.value.span)?,
            None if !self.game.languages.iter().any(|it| it.has_phrases()) => written.expr,
            None => Expr::Call(Function::Translate, vec![written.expr, self.language()]),
        };
        let is_text = argument.literal.is_some() || written.of == Type::Text;
        Ok(Typed::new(
            expr,
            if is_text { Type::Text } else { Type::Any },
        ))
    }

    /// Chooses among the translations of a text, each of which may read what the text can.
    fn translated(&mut self, written: Expr, english: &str, at: Span) -> Result<Expr, Diagnostic> {
        let mut expr = written;
        for language in self.game.languages {
            let Some(translation) = self.translation(language, english, at)? else {
                continue;
            };
            let code = Value::Text(language.code.clone());
            expr = match self.language() {
                Expr::Constant(known) if known == code => translation,
                Expr::Constant(_) => expr,
                of_card => {
                    let is_its = vec![(Operator::Equal, Expr::Constant(code))];
                    let is_its = Expr::Chain(Box::new(of_card), is_its);
                    Expr::If(Box::new([is_its, translation, expr]))
                }
            };
        }
        Ok(expr)
    }

    fn translation(
        &mut self,
        language: &Language,
        english: &str,
        at: Span,
    ) -> Result<Option<Expr>, Diagnostic> {
        let Some(phrase) = language.phrase(english) else {
            return Ok(None);
        };
        let span = if phrase.is_builtin {
            at
        } else {
            phrase.text.span
        };
        let text = syntax::Value::new(ValueKind::Text, phrase.text.text.clone(), span);
        // A translation that asks for translations could go on for ever.
        let languages = std::mem::take(&mut self.game.languages);
        let compiled = self.value(&text, Want::ANY);
        self.game.languages = languages;
        match compiled {
            // It was written for a built-in game, and reads something that this game lacks.
            Err(_) if phrase.is_builtin => Ok(None),
            compiled => Ok(Some(compiled?.expr)),
        }
    }
}
