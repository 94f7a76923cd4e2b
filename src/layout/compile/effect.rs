//! Reports keys that cannot have an effect where they stand.

use std::ops::RangeInclusive;

use super::{Element, ElementKind, LayoutCompiler, Property as P, weight_of};
use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::expr::Expr;
use crate::font::{BOLD_WEIGHT, USUAL_WEIGHTS};
use crate::game::Value;
use crate::game::schema::{BlockSchema, Key, KeyType};
use crate::image::svg;
use crate::scene::geometry::POINT;
use crate::syntax::{Block, Field, canonical};
use crate::text::IconSet;

/// Version 0.1.0 took these wherever they stood. Its layouts must still build, so they get a
/// warning where any other key gets an error.
#[rustfmt::skip]
const TOLERATED: &[P] = &[
    P::Width, P::Height, P::Grow, P::Opacity, P::StrokeWidth, P::Dash, P::Angle, P::Radius,
    P::WrapBelow, P::Bold, P::Color, P::Align, P::Valign, P::LineHeight, P::LetterSpacing, P::Lines,
    P::PaddingX, P::PaddingY,
];

/// Why a key has no effect, and what would give it one.
type Reason = (String, String);

fn reason(why: &str, help: &str) -> Option<Reason> {
    Some((why.to_owned(), help.to_owned()))
}

impl LayoutCompiler<'_> {
    pub(super) fn check_effect(
        &mut self,
        element: &Element,
        block: &Block,
        schema: &BlockSchema,
        field: &Field,
        key: &Key,
    ) {
        let Some(&property) = key.sets.first() else {
            return;
        };
        let lacking = schema.lacking(block, key);
        let found = if !lacking.is_empty() {
            let keys = listed(lacking.iter().map(|it| format!("`{}`", it.name)), "or");
            reason(&format!("without {keys}"), &format!("add {keys}"))
        } else if key.of == KeyType::Color
            && matches!(constant(element, property), Some(Value::Blend(_)))
        {
            reason("as a gradient", "give it one colour")
        } else if self.compiler.any_kind && TOLERATED.contains(&property) {
            // In a part, a value that does nothing this time may matter when it is drawn again.
            self.misplaced(element, property)
        } else {
            (self.misplaced(element, property))
                .or_else(|| self.overruled(element, schema, property))
                .or_else(|| key.sets.iter().find_map(|&it| out_of_range(element, it)))
        };
        let severity = match TOLERATED.contains(&property) {
            true => Severity::Warning,
            false => Severity::Error,
        };
        self.diagnostics
            .extend(found.map(|it| no_effect(severity, field, it)));
    }

    pub(super) fn check_except(&mut self, repeat: &Block) {
        let each = repeat.field("each").map(|each| canonical(&each.typed()));
        let idle = repeat
            .field("except")
            .filter(|_| each.as_deref() != Some("fields"));
        let why = reason("without `each: fields`", "choose among powers with `where`");
        self.diagnostics.extend(
            idle.zip(why)
                .map(|(it, why)| no_effect(Severity::Warning, it, why)),
        );
    }

    /// What the element's sort and place leave no use for.
    fn misplaced(&self, element: &Element, property: P) -> Option<Reason> {
        match (property, &element.kind) {
            // A part may be drawn anywhere.
            (P::Fit, _) if self.in_flow && !self.compiler.any_kind => {
                reason("as `hide` in a row or column", "write `fit: shrink`")
                    .filter(|_| constant(element, P::Fit).and_then(Value::as_str) == Some("hide"))
            }
            _ if self.in_flow => None,
            (P::Grow, _) => reason("outside a row or column", "put the element in one"),
            (P::Width | P::Height, ElementKind::Path) => reason(
                "on a path, which is as large as its outline",
                "change the numbers in its `value`",
            ),
            (P::Width | P::Height, ElementKind::Line) if element.get(P::FromX).is_some() => {
                reason("on a line that has its own ends", "change `from` and `to`")
            }
            _ => None,
        }
    }

    /// What the values of the element's other keys leave no use for.
    fn overruled(&self, element: &Element, schema: &BlockSchema, property: P) -> Option<Reason> {
        let word = |property| Some(canonical(constant(element, property)?.as_str()?));
        let is_fit = |fit: &str| word(P::Fit).as_deref() == Some(fit);
        let weight = constant(element, P::Weight).and_then(weight_of);
        let size = match element.get(P::FontSize) {
            None => Some(f64::from(9.0 * POINT)),
            Some(_) => constant(element, P::FontSize).and_then(Value::number),
        };
        let own = constant(element, property).and_then(Value::number);
        match property {
            P::MaxFontSize if own? <= size? => {
                reason("unless it is above the `font-size`", "make it larger")
            }
            P::WrapBelow
                if own.zip(size).is_some_and(|(own, size)| own >= size)
                    && element.get(P::MaxFontSize).is_none() =>
            {
                reason("unless it is below the `font-size`", "make it smaller")
            }
            P::Angle => {
                let paints = schema.keys().filter(|key| key.of == KeyType::Paint);
                let mut paints = paints.filter_map(|key| element.get(*key.sets.first()?));
                let may_turn = |paint: &Expr| match paint {
                    Expr::Constant(value) => matches!(value, Value::Blend(it) if !it.radial),
                    _ => true,
                };
                let help = "paint with `gradient(…)`, or turn the element itself with `rotate`";
                reason("without a gradient", help).filter(|_| !paints.any(may_turn))
            }
            P::Radius if word(P::Clip).is_some_and(|clip| clip != "yes") => {
                reason("on an element that is cut to a shape", "write `clip: yes`")
            }
            P::Align | P::Valign if is_fit("stretch") || is_fit("card") => reason(
                "on a picture that has no room to move",
                "write `fit: contain` or `fit: cover`",
            ),
            P::WrapBelow if is_fit("none") => {
                reason("on a text that does not shrink", "write `fit: shrink`")
            }
            P::Color if matches!(element.kind, ElementKind::Icon) => {
                let icon = self
                    .library
                    .icons
                    .named(constant(element, P::Value)?.as_str()?)?;
                let help = "choose an icon whose SVG paints with `currentColor`";
                reason("on an icon that has its own colours", help)
                    .filter(|_| !svg::takes_tint(&icon.items))
            }
            P::Bold if weight.is_some_and(|weight| weight >= BOLD_WEIGHT) => reason(
                "beside a `weight` that is bold already",
                "change the `weight`",
            ),
            P::Weight
                if constant(element, P::Bold).is_some_and(Value::holds)
                    && weight? < BOLD_WEIGHT =>
            {
                reason("beside `bold`", "choose a heavier one")
            }
            P::Weight => self.lacking_weight(element, weight?),
            _ => None,
        }
    }

    fn lacking_weight(&self, element: &Element, weight: u16) -> Option<Reason> {
        let name = match element.get(P::Font) {
            None => "sans",
            Some(_) => constant(element, P::Font)?.as_str()?,
        };
        let fonts = self.library.fonts;
        let (weights, help) = match fonts.weights(fonts.family(name)?) {
            Some(all) if all.contains(&weight) => return None,
            None if USUAL_WEIGHTS.contains(&weight) => return None,
            Some(all) => (
                format!("{} to {}", all.start(), all.end()),
                "choose one of those",
            ),
            None => (
                "400 and 700".to_owned(),
                "use a variable font, or add this weight's file as a font of its own",
            ),
        };
        reason(
            &format!(
                "with the font {}, which has only the weights {weights}",
                quoted(name)
            ),
            help,
        )
    }
}

fn no_effect(severity: Severity, field: &Field, (why, help): Reason) -> Diagnostic {
    let key = &field.key.text;
    Diagnostic::new(
        severity,
        Code::NoEffect,
        format!("`{key}` has no effect {why}"),
    )
    .at(field.key.span)
    .help(format!("{help}, or take `{key}` out"))
}

fn constant(element: &Element, property: P) -> Option<&Value> {
    match element.get(property)? {
        Expr::Constant(value) => Some(value),
        _ => None,
    }
}

/// A number that the painter would have to bring into its range.
fn out_of_range(element: &Element, property: P) -> Option<Reason> {
    let value = constant(element, property)?;
    let (number, is_percent) = (value.number()?, matches!(value, Value::Percent(_)));
    let in_ems = if is_percent { number / 100.0 } else { number };
    let (number, range, [least, most]): (f64, RangeInclusive<f64>, _) = match property {
        P::Opacity => (number, 0.0..=100.0, ["0%", "100%"]),
        P::LineHeight => (in_ems, 0.5..=10.0, ["0.5", "10"]),
        P::LetterSpacing => (in_ems, -0.2..=5.0, ["-0.2", "5"]),
        P::Lines => (number, 1.0..=f64::MAX, ["1", ""]),
        P::Dash if number != 0.0 => (number, 0.05..=f64::MAX, ["0.05mm", ""]),
        P::Width
        | P::Height
        | P::StrokeWidth
        | P::Radius
        | P::PaddingX
        | P::PaddingY
        | P::OutlineWidth
        | P::WrapBelow => (number, 0.0..=f64::MAX, ["0mm", ""]),
        _ => return None,
    };
    match number {
        _ if number < *range.start() => reason(&format!("below {least}"), "make it larger"),
        _ if number > *range.end() => reason(&format!("above {most}"), "make it smaller"),
        _ => None,
    }
}
