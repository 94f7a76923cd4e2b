//! Compiles the value of one key of an element.

use super::property::Takes;
use super::{Element, Planner, Property};
use crate::diagnostic::words::{listed, quoted, shortened};
use crate::diagnostic::{Code, Diagnostic, suggestion};
use crate::expr::{Expr, Type, Want};
use crate::game::{Value, keys};
use crate::layout::assets::Icons;
use crate::layout::outline;
use crate::source::Span;
use crate::syntax::{self, Field, ValueKind, canonical};
use crate::text::{VERBATIM_END, VERBATIM_START};

impl Planner<'_> {
    pub(super) fn property(
        &mut self,
        element: &mut Element,
        field: &Field,
        takes: Takes,
    ) -> Result<(), Diagnostic> {
        let size = self.library.game.size;
        let (across, down) = (Want::Length(size.width), Want::Length(size.height));
        let mut compiled = |value: &syntax::Value, want: Want| {
            self.compiler.value(value, want).map(|typed| typed.expr)
        };
        let (property, expr) = match (takes, field.values.as_slice()) {
            (Takes::Pair(first, second), [x, y] | [x @ y])
                if field.values.len() == 2 || first == Property::PaddingX =>
            {
                element.set(first, compiled(x, across)?);
                (second, compiled(y, down)?)
            }
            (Takes::Pair(..), all) => {
                let key = &field.key.text;
                return Err(Diagnostic::error(
                    Code::WrongType,
                    format!("`{key}` takes two lengths, but has {}", all.len()),
                )
                .at(field.span())
                .help(format!(
                    "write one across and one down: `{key}: 10mm, 20mm`"
                )));
            }
            (Takes::Typed(property, of), _) => {
                (property, compiled(keys::single(field)?, Want::Type(of))?)
            }
            (Takes::Across(property), _) => (property, compiled(keys::single(field)?, across)?),
            (Takes::Down(property), _) => (property, compiled(keys::single(field)?, down)?),
            (Takes::Choice(property, choices), _) => (property, self.choice(field, choices)?),
            (Takes::Words, _) => (Property::Value, self.words(keys::single(field)?)?),
            (Takes::Outline, _) => (Property::Value, self.outline(keys::single(field)?)?),
            (Takes::IconName, _) => (Property::Value, self.icon_name(keys::single(field)?)?),
            (Takes::FontName, _) => (Property::Font, self.font_name(keys::single(field)?)?),
        };
        if element.get(property).is_some() {
            let message = format!(
                "`{}` says again what another key of this element has said",
                field.key.text
            );
            return Err(Diagnostic::error(Code::DuplicateField, message)
                .at(field.key.span)
                .help("keep one of the two"));
        }
        element.set(property, expr);
        Ok(())
    }

    /// Text to print, in which a name stays as typed.
    pub(super) fn words(&mut self, value: &syntax::Value) -> Result<Expr, Diagnostic> {
        let mut expr = self.compiler.value(value, Want::ANY)?.expr;
        expr.guard_names(
            &|part| self.is_name(part),
            &VERBATIM_START.to_string(),
            &VERBATIM_END.to_string(),
        );
        Ok(expr)
    }

    pub(super) fn icon_name(&mut self, value: &syntax::Value) -> Result<Expr, Diagnostic> {
        let icons = self.library.icons;
        let bare = if value.kind == ValueKind::Phrase {
            icons.names()
        } else {
            &[]
        };
        let expr = self.compiler.value(value, Want::Choice(bare))?.expr;
        match constant_text(&expr).filter(|name| !name.is_empty() && !icons.has(&Icons::key(name)))
        {
            Some(name) => Err(unknown_icon(name, icons, value.span)),
            None => Ok(expr),
        }
    }

    fn font_name(&mut self, value: &syntax::Value) -> Result<Expr, Diagnostic> {
        let fonts = self.library.fonts;
        let names: Vec<String> = self
            .library
            .font_names
            .iter()
            .cloned()
            .chain(fonts.names().into_iter().map(str::to_owned))
            .collect();
        let expr = self.compiler.value(value, Want::Choice(&names))?.expr;
        let is_known = |name: &str| {
            fonts.family(name).is_some()
                || names
                    .iter()
                    .any(|known| canonical(known) == canonical(name))
        };
        match constant_text(&expr).filter(|name| !is_known(name)) {
            Some(name) => Err(Diagnostic::error(
                Code::UnknownName,
                format!("there is no font called {}", quoted(name)),
            )
            .at(value.span)
            .help(format!(
                "{}; or add it with font {} {{ file: \"….ttf\" }}",
                suggestion(name, fonts.names()),
                quoted(name)
            ))),
            None => Ok(expr),
        }
    }

    fn choice(&mut self, field: &Field, choices: &[&str]) -> Result<Expr, Diagnostic> {
        let value = keys::single(field)?;
        let owned: Vec<String> = choices.iter().map(|&choice| choice.to_owned()).collect();
        let usual = choices.iter().copied().take(3);
        let refusal = || {
            let message = format!(
                "`{}` must be {}, but it is `{}`",
                field.key.text,
                listed(usual.clone(), "or"),
                shortened(&value.typed())
            );
            Diagnostic::error(Code::WrongType, message)
                .at(value.span)
                .help(suggestion(&value.text, usual.clone()))
        };
        let is_word = !value.text.contains([' ', '(']);
        match self.compiler.value(value, Want::Choice(&owned)) {
            Err(_) if is_word => Err(refusal()),
            Ok(typed)
                if constant_text(&typed.expr)
                    .is_some_and(|word| !choices.contains(&canonical(word).as_str())) =>
            {
                Err(refusal())
            }
            other => Ok(other?.expr),
        }
    }

    fn outline(&mut self, value: &syntax::Value) -> Result<Expr, Diagnostic> {
        let expr = self.compiler.value(value, Want::Type(Type::Text))?.expr;
        match constant_text(&expr).map(outline::parse) {
            Some(Err(diagnostic)) => Err(diagnostic.at(value.span)),
            _ => Ok(expr),
        }
    }
}

fn constant_text(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Constant(Value::Text(text)) => Some(text),
        _ => None,
    }
}

pub fn unknown_icon(name: &str, icons: &Icons, span: Span) -> Diagnostic {
    let names = icons.names();
    Diagnostic::error(
        Code::UnknownName,
        format!("there is no icon called {}", quoted(name)),
    )
    .at(span)
    .help(suggestion(name, names.iter().map(String::as_str)))
}
