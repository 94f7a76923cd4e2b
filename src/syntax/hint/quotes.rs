//! Strings whose quotes are missing, or of the wrong kind.

use super::{Hint, certain, syntax};
use crate::diagnostic::words::shortened;
use crate::diagnostic::{Diagnostic, Fix};
use crate::source::Span;
use crate::syntax::grammar::Rule;
use crate::syntax::lines::indent_before;
use crate::syntax::mistake::QUOTES;
use crate::syntax::{Quantity, quote};

impl Hint<'_> {
    pub(super) fn bad_string(&self, rule: Rule, span: Span) -> Diagnostic {
        let typed = self.at(span);
        let inner = typed.strip_prefix(QUOTES).unwrap_or(typed);
        if rule == Rule::single_quoted {
            let inner = inner.strip_suffix(QUOTES).unwrap_or(inner);
            let help = format!("write {}", shortened(&quote(inner)));
            let fix = Fix::new("Use double quotes", span, quote(inner));
            return syntax(span, "text needs double quotes", help)
                .fix(fix.certain_if(span.end() == self.mistake.span.end()));
        }
        if rule == Rule::wrapped_string {
            let help = "for text of several lines, put \"\"\" at both ends";
            return syntax(span, "this text goes on past the end of its line", help).fix(certain(
                "Use three quotes",
                span,
                format!("\"\"{typed}\"\""),
            ));
        }
        if inner.is_empty() && span != self.mistake.value {
            let value = self.mistake.value.start().to(span.start());
            let is_text =
                !self.at(value).contains(QUOTES[0]) && Quantity::parse(self.at(value)).is_none();
            let fix = Fix::new("Add the opening quote", value.start(), "\"");
            return syntax(
                span,
                "this quote is never opened",
                "start the text with a \"",
            )
            .fix(is_text.then(|| fix.certain_if(self.mistake.assign.is_some())));
        }
        let (help, fix) = if typed.starts_with("\"\"\"") {
            let fix = Fix::new("Add the closing quotes", span.end(), "\"\"\"");
            ("end the text with three quotes: \"\"\"", fix)
        } else {
            let help = if typed.contains("\\\"") {
                "end the text with a \" (a \\\" is a quote inside the text, and does not end it)"
            } else if typed.starts_with('“') {
                "end the text with a ”, or use plain \" quotes at both ends"
            } else {
                "end the text with a \" on the same line; for several lines, put \"\"\" at both ends"
            };
            let inner = inner.strip_suffix(['"', '“', '”']).unwrap_or(inner);
            // What follows on a line that this entry starts may be more of the text.
            let rest = self.after(span);
            let is_alone = indent_before(self.text, self.mistake.span.range().start).is_some();
            let may_go_on = rest.starts_with('{')
                || (is_alone && rest.starts_with(", ") && self.mistake.assign.is_some());
            let is_clear = !may_go_on
                && !inner.is_empty()
                && !inner.ends_with('\\')
                && !inner.contains("\\\"");
            let fix = Fix::new("Add the closing quote", span, format!("\"{inner}\""));
            (help, fix.certain_if(is_clear))
        };
        syntax(span, "this quote is never closed", help).fix(fix)
    }
}
