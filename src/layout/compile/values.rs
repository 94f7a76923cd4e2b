//! Compiles the value of one key of an element.

use super::{Element, LayoutCompiler};
use crate::diagnostic::words::{listed, quoted, shortened};
use crate::diagnostic::{Code, Diagnostic, Misspelling, suggestion};
use crate::expr::{Expr, Type, Want};
use crate::game::schema::{Axis, CLIP_SHAPES, Key, KeyType, Named, WEIGHTS};
use crate::game::{Value, keys};
use crate::layout::assets::Icons;
use crate::layout::outline;
use crate::scene::geometry::Rect;
use crate::source::Span;
use crate::syntax::{self, Field, ValueKind, canonical};
use crate::text::{VERBATIM_END, VERBATIM_START};

/// Where one of these words is a choice, the others mean the same.
const MIDDLE: [&str; 3] = ["center", "centre", "middle"];

impl LayoutCompiler<'_> {
    pub(super) fn property(
        &mut self,
        element: &mut Element,
        field: &Field,
        key: &Key,
    ) -> Result<(), Diagnostic> {
        let size = self.size;
        let (across, down) = (Want::Length(size.width), Want::Length(size.height));
        let mut compiled = |value: &syntax::Value, want: Want| {
            self.compiler.value(value, want).map(|typed| typed.expr)
        };
        let exprs = match (key.of, field.values.as_slice()) {
            (KeyType::Pair | KeyType::Padding, [x, y]) | (KeyType::Padding, [x @ y]) => {
                vec![compiled(x, across)?, compiled(y, down)?]
            }
            (KeyType::Pair | KeyType::Padding, all) => {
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
            (of, _) => {
                let value = keys::single(field)?;
                vec![match of {
                    KeyType::Length(Axis::Across) => compiled(value, across),
                    KeyType::Length(Axis::Down) => compiled(value, down),
                    KeyType::Flag | KeyType::Condition => compiled(value, Want::Type(Type::Flag)),
                    KeyType::Number | KeyType::WholeNumber | KeyType::Percent => {
                        compiled(value, Want::Type(Type::Number))
                    }
                    KeyType::Color | KeyType::Paint => compiled(value, Want::Type(Type::Color)),
                    KeyType::Picture => compiled(value, Want::Type(Type::Picture)),
                    KeyType::Choice(choices) => self.choice(field, choices),
                    KeyType::Outline => self.outline(value),
                    KeyType::Weight => self.weight(value),
                    KeyType::Clip => self.clip(value),
                    KeyType::Name(Named::Icon) => self.icon_name(value),
                    KeyType::Name(Named::Font) => self.font_name(value),
                    _ => self.words(value),
                }?]
            }
        };
        if key
            .sets
            .last()
            .is_some_and(|&property| element.get(property).is_some())
        {
            let message = format!(
                "`{}` says again what another key of this element has said",
                field.key.text
            );
            return Err(Diagnostic::error(Code::DuplicateField, message)
                .at(field.key.span)
                .help("keep one of the two"));
        }
        for (&property, expr) in key.sets.iter().zip(exprs) {
            element.set(property, expr);
        }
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
            ))
            .misspelt(Misspelling::of_name(name, fonts.names()))),
            None => Ok(expr),
        }
    }

    fn choice(&mut self, field: &Field, choices: &[&str]) -> Result<Expr, Diagnostic> {
        let value = keys::single(field)?;
        let usual = choices.iter().copied();
        let synonyms = MIDDLE
            .iter()
            .filter(|_| usual.clone().any(|choice| MIDDLE.contains(&choice)));
        let owned: Vec<String> = choices
            .iter()
            .chain(synonyms)
            .map(|&choice| choice.to_owned())
            .collect();
        let refusal = || {
            let message = format!(
                "`{}` must be {}, but it is `{}`",
                field.key.text,
                listed(usual.clone(), "or"),
                shortened(&value.typed())
            );
            Diagnostic::error(Code::WrongType, message)
                .at(value.span)
                .suggest(&value.text, usual.clone())
        };
        let is_word = !value.text.contains([' ', '(']);
        match self.compiler.value(value, Want::Choice(&owned)) {
            Err(_) if is_word => Err(refusal()),
            Ok(typed)
                if constant_text(&typed.expr)
                    .is_some_and(|word| !owned.contains(&canonical(word))) =>
            {
                Err(refusal())
            }
            other => Ok(other?.expr),
        }
    }

    /// A number, or the name of one.
    fn weight(&mut self, value: &syntax::Value) -> Result<Expr, Diagnostic> {
        let names = WEIGHTS.map(|(name, _)| name.to_owned());
        let number = self.compiler.value(value, Want::Type(Type::Number));
        let expr = match (number, weight_of(&Value::text(&value.text))) {
            (Ok(typed), _) => return Ok(typed.expr),
            (_, Some(weight)) if self.compiler.lookup(&value.words()).is_none() => {
                return Ok(Expr::Constant(Value::Number(weight.into())));
            }
            _ => self
                .compiler
                .value(value, Want::Choice(&names))
                .map(|typed| typed.expr),
        };
        expr.ok()
            .filter(|expr| !matches!(expr, Expr::Constant(it) if weight_of(it).is_none()))
            .ok_or_else(|| {
                let message = format!("`{}` is not a weight", shortened(&value.typed()));
                let names = suggestion(&value.text, WEIGHTS.map(|(name, _)| name));
                Diagnostic::error(Code::WrongType, message)
                    .at(value.span)
                    .help(format!("{names}; or write a number from 100 to 900"))
            })
    }

    /// A condition, a shape's name or a path.
    fn clip(&mut self, value: &syntax::Value) -> Result<Expr, Diagnostic> {
        let shapes = CLIP_SHAPES.map(str::to_owned);
        let help = |typed: &str| {
            let known = ["yes", "no"].into_iter().chain(CLIP_SHAPES);
            format!(
                "{}; or write a path, such as \"M0 0 L40 40 L0 40 Z\"",
                suggestion(typed, known)
            )
        };
        let expr = match self.compiler.value(value, Want::Type(Type::Flag)) {
            Ok(typed) => typed.expr,
            Err(error) => match self.compiler.value(value, Want::Choice(&shapes)) {
                Ok(typed) => typed.expr,
                Err(_) if value.text.contains([' ', '(']) => return Err(error),
                Err(_) => return Err(error.help(help(&value.text))),
            },
        };
        let Some(typed) = constant_text(&expr).filter(|typed| !typed.is_empty()) else {
            return Ok(expr);
        };
        let warning = match outline::of_clip(typed, Rect::new(0.0, 0.0, 1.0, 1.0)) {
            Ok(Some(_)) => return Ok(expr),
            Ok(None) if canonical(typed) == "yes" => return Ok(expr),
            Ok(None) => {
                let message = format!(
                    "{} is not a shape, so this is cut to its box",
                    quoted(typed)
                );
                Diagnostic::warning(Code::WrongType, message).help(help(typed))
            }
            Err(warning) => warning,
        };
        self.diagnostics.push(warning.at(value.span));
        Ok(Expr::Constant(Value::Flag(true)))
    }

    fn outline(&mut self, value: &syntax::Value) -> Result<Expr, Diagnostic> {
        let expr = self.compiler.value(value, Want::Type(Type::Text))?.expr;
        match constant_text(&expr).map(outline::parse) {
            Some(Err(diagnostic)) => Err(diagnostic.at(value.span)),
            _ => Ok(expr),
        }
    }
}

/// The weight that a number or a name stands for, however the name is spaced.
pub fn weight_of(value: &Value) -> Option<u16> {
    let Some(typed) = value.as_str() else {
        return value.number().map(|number| number.round() as u16);
    };
    let letters = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
    let mut names = WEIGHTS.into_iter().chain([("normal", 400)]);
    let named = names.find(|(name, _)| letters(name) == letters(typed));
    named
        .map(|(_, weight)| weight)
        .or(typed.trim().parse().ok())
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
    .suggest(name, names.iter().map(String::as_str))
}
