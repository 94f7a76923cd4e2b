//! Takes a power's phrases out of its block, and reports those that cannot be read.

use super::phrase::{self, LINES};
use super::script::Placed;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;
use crate::syntax::{Block, Field, ValueKind};

pub struct BlockReader<'a> {
    pub block: &'a Block,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    /// Every phrase so far could be read.
    pub sound: bool,
}

impl BlockReader<'_> {
    pub fn accept<T>(&mut self, read: Result<T, Diagnostic>, span: Span) -> Option<T> {
        self.sound &= read.is_ok();
        read.map_err(|diagnostic| self.diagnostics.push(diagnostic.at(span)))
            .ok()
    }

    /// A field's values as one text, unless a mistake in it has been reported.
    fn text(&mut self, field: &Field) -> Option<String> {
        let broken = field.values.iter().any(|it| it.kind == ValueKind::Broken);
        self.sound &= !broken;
        let texts = Vec::from_iter(field.values.iter().map(|it| it.text.as_str()));
        (!broken).then(|| texts.join(", "))
    }

    pub fn companion<T>(
        &mut self,
        key: &str,
        read: fn(&str) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let field = self.block.field(key)?;
        let text = self.text(field)?;
        self.accept(read(&text), field.span())
    }

    /// The effects under a key. Semicolons and line breaks part them as fields do.
    pub fn effects(&mut self, key: &str) -> Vec<Placed> {
        let (mut lines, mut count, mut start) = (Vec::<Placed>::new(), 0, 0);
        for field in self.block.fields().filter(|field| field.key.text == key) {
            let (text, span) = (self.text(field).unwrap_or_default(), field.span());
            for part in text
                .split([';', '\n'])
                .filter(|it| !it.trim_matches([' ', '\t', '\r', ',']).is_empty())
            {
                let steps = self.accept(phrase::effects(part), span).unwrap_or_default();
                count += steps.len().max(1);
                if count > LINES {
                    let message = format!("a power has {LINES} `{key}` lines at most");
                    let diagnostic = Diagnostic::error(Code::TooLarge, message);
                    self.accept::<()>(Err(diagnostic.help("take some out")), span);
                    return lines;
                }
                if steps.first().is_some_and(|(_, is_option)| !is_option) {
                    start = lines.len();
                }
                for (mut line, is_option) in steps {
                    let earlier = lines.get_mut(start..).unwrap_or_default();
                    for (first, _) in earlier.iter_mut().filter(|_| is_option) {
                        first.effect.option = first.effect.option.max(1);
                    }
                    let option = earlier
                        .last()
                        .map(|(line, _)| line.effect.option + u8::from(is_option));
                    line.effect.option = option.unwrap_or(0);
                    lines.push((line, span));
                }
            }
        }
        lines
    }
}
