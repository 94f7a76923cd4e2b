//! Takes out of rules and layouts what reads a field or a kind that is gone.
//!
//! The checker finds those places: each is now an unknown name, or a word that means something else.

use super::references::formulas;
use crate::diagnostic::Code;
use crate::ide::edit::Created;
use crate::ide::place::Place;
use crate::ide::{Analysis, Refusal, Workspace};
use crate::source::Span;
use crate::syntax::{Block, Field, FormulaKind, TextEdit};

/// The most places that one edit repairs.
const MOST_REPAIRS: usize = 200;

impl Workspace {
    /// `before` is the project before something was removed from its game.
    pub(super) fn repair(&mut self, before: &Analysis) -> Created {
        for _ in 0..MOST_REPAIRS {
            let now = self.outline();
            let unknown = now.new_mistakes(before);
            let mut unknown = unknown.filter(|it| {
                matches!(
                    it.code,
                    Code::UnknownName | Code::UnknownKind | Code::WrongType
                )
            });
            let Some((span, place)) = unknown.find_map(|it| it.span.zip(now.place_at(it.span?)))
            else {
                break;
            };
            let item = now.block(&place.item()).map(Block::keyword);
            let block = now.block(&place).filter(|_| !now.is_builtin(&place));
            match (item, block) {
                (Some("define" | "house" | "layout" | "part"), Some(block)) => {
                    self.take_out(&place, block, span)?
                }
                _ => break,
            }
        }
        Ok(None)
    }

    /// Takes out as little as makes sense around an unknown name.
    fn take_out(&mut self, place: &Place, block: &Block, name: Span) -> Result<(), Refusal> {
        let Place { file, path } = place;
        let holds = |span: Span| span.range().contains(&name.range().start);
        let field = block.fields().find(|it| holds(it.span()));
        let key = field.map_or("", |it| &it.key.text);
        let simpler = field.and_then(|it| without_branch(it, &holds));
        let others = Vec::from_iter(block.subjects.iter().filter(|it| !holds(it.span)));
        match (block.keyword(), key, simpler, &block.subjects[..]) {
            ("rule", "", _, [first, .., last]) if !others.is_empty() => {
                let others = Vec::from_iter(others.iter().map(|it| it.text.as_str()));
                let edit = TextEdit::new(first.span.to(last.span).range(), others.join(", "));
                self.rewrite(file, |it| it.replace(&[edit]))
            }
            ("rule", "" | "require", ..) => self.remove_rule(place).map(drop),
            (.., Some(edit), _) => self.rewrite(file, |it| it.replace(&[edit])),
            (_, "" | "value" | "if" | "times" | "each", ..) if block.keyword() != "let" => {
                self.rewrite(file, |it| it.remove_block(path))
            }
            _ => self.rewrite(file, |it| it.remove_field(path, key)),
        }
    }
}

/// The edit that leaves only the `else` of the innermost `if` whose test holds a place.
fn without_branch(field: &Field, holds: &dyn Fn(Span) -> bool) -> Option<TextEdit> {
    let all = Vec::from_iter(field.values.iter().flat_map(formulas));
    all.into_iter()
        .rev()
        .find_map(|formula| match formula.kind {
            FormulaKind::If(three) if holds(three[0].span) => {
                let (start, end) = (formula.span.range().start, three[2].span.range().start);
                // Inside a string with escapes, all formulas have the place of the whole string.
                (start < end).then(|| TextEdit::new(start..end, ""))
            }
            _ => None,
        })
}
