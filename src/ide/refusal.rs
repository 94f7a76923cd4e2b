//! Why an editor's request cannot be met.

use std::fmt;

use crate::diagnostic::words::capitalized;
use crate::diagnostic::{Diagnostic, Wording};
use crate::syntax::EditError;

/// One or two plain sentences for the user. The project is as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(String);

impl Refusal {
    pub(super) fn new(sentences: impl Into<String>) -> Self {
        Self(sentences.into())
    }

    /// For an id that no longer names anything.
    pub(super) fn gone() -> Self {
        Self::new("That is no longer in the project.")
    }

    /// For an edit that does not suit its target.
    pub(super) fn unsuitable() -> Self {
        Self::new("That cannot be changed here.")
    }
}

impl From<Diagnostic> for Refusal {
    fn from(mut diagnostic: Diagnostic) -> Self {
        diagnostic.reword(Wording::Labels);
        let parts = [diagnostic.message].into_iter().chain(diagnostic.help);
        Self(Vec::from_iter(parts.map(|part| sentence(&part))).join(" "))
    }
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        Self(sentence(&error.to_string()))
    }
}

fn sentence(words: &str) -> String {
    let stop = if words.ends_with(['.', '?']) { "" } else { "." };
    capitalized(words) + stop
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}
