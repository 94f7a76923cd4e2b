//! A change to the text that mends a problem.

use crate::source::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    /// For a button: "Add the colon".
    pub title: String,
    /// Each place with its new text. They do not overlap.
    pub edits: Vec<(Span, String)>,
    /// The mistake has only this one reading, so `check --fix` applies it without asking.
    pub certain: bool,
}

impl Fix {
    /// A fix of one edit, which is only offered.
    pub fn new(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            edits: vec![(span, text.into())],
            certain: false,
        }
    }

    /// From the start of its first edit to the end of its last.
    pub fn extent(&self) -> Option<Span> {
        let spans = || self.edits.iter().map(|&(span, _)| span);
        Some(spans().min()?.to(spans().max()?))
    }

    #[must_use]
    pub fn certain_if(self, certain: bool) -> Self {
        Self { certain, ..self }
    }
}
