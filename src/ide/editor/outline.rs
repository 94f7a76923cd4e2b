//! The blocks of a file, as a table of contents.

use std::path::Path;

use super::position::Lines;
use super::{Editor, Range};
use crate::game::{Game, Role, schema};
use crate::ide::scope::Scope;
use crate::syntax::{Block, Document};

pub struct Heading {
    /// A block's name, or its words if it has none.
    pub name: String,
    /// The words before its name.
    pub detail: String,
    pub sort: Sort,
    pub whole: Range,
    pub head: Range,
    pub children: Vec<Heading>,
}

#[derive(Clone, Copy)]
pub enum Sort {
    Card,
    Power,
    Deck,
    Other,
}

impl Editor<'_> {
    pub fn outline(&mut self, path: &Path) -> Option<Vec<Heading>> {
        let document = Document::new(self.buffers.text(path)?);
        let outliner = Outliner {
            text: document.text(),
            lines: Lines::new(document.text()),
            game: self.collection_of(path)?.analysis.game(),
        };
        Some(outliner.inside(document.root(), Some(Scope::root(&document))))
    }
}

struct Outliner<'a> {
    text: &'a str,
    lines: Lines,
    game: &'a Game,
}

impl<'a> Outliner<'a> {
    /// A block that may not stand where it does has no scope, but is still listed.
    fn inside(&self, block: &'a Block, scope: Option<Scope<'a>>) -> Vec<Heading> {
        let blocks = block.blocks().filter(|it| it.body.is_some());
        let heading = |block| self.heading(block, scope.and_then(|it| it.inner(block, self.game)));
        blocks.filter_map(heading).collect()
    }

    fn heading(&self, block: &'a Block, scope: Option<Scope<'a>>) -> Option<Heading> {
        let words = self.text.get(block.words_from(0)?.span.range())?.to_owned();
        let (name, detail) = match block.name.as_ref().filter(|it| !it.text.is_empty()) {
            Some(name) => (name.text.clone(), words),
            None => (words, String::new()),
        };
        Some(Heading {
            name,
            detail,
            sort: match scope.and_then(|it| it.kind).map(|kind| kind.role) {
                Some(Role::Card) => Sort::Card,
                Some(Role::Power) => Sort::Power,
                _ if scope.is_some_and(|it| it.is(&schema::DECK)) => Sort::Deck,
                _ => Sort::Other,
            },
            whole: self.lines.range(block.whole.to(block.span).range()),
            head: self.lines.range(block.span.range()),
            children: self.inside(block, scope),
        })
    }
}
