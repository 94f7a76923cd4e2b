//! Keeps an edit of a game or a look from breaking what depends on it.

use super::edit::Created;
use super::{Analysis, Caches, Refusal, Workspace};
use crate::diagnostic::{Code, Diagnostic};
use crate::project::Goal;

impl Workspace {
    /// The present files, read and checked, but with no card drawn.
    pub(super) fn outline(&self) -> Analysis {
        let mut caches = Caches::default();
        let mut job = Self::job(Goal::Plan);
        if let Some(main) = &self.main {
            job.request.files = vec![main.clone()];
        }
        Analysis::new(&job, &self.files, None, &mut caches)
    }

    /// Makes an edit, and refuses it if the project then has more mistakes. A card that breaks a
    /// rule of the game does not count.
    pub(super) fn without_new_mistakes(
        &mut self,
        edit: impl FnOnce(&mut Self, &Analysis) -> Created,
    ) -> Created {
        let before = self.outline();
        let created = edit(self, &before)?;
        let after = self.outline();
        match after.new_mistakes(&before).next() {
            Some(mistake) if after.mistakes().count() > before.mistakes().count() => Err(
                Refusal::new(format!("That would break something: {}.", mistake.message)),
            ),
            _ => Ok(created),
        }
    }
}

impl Analysis {
    fn mistakes(&self) -> impl Iterator<Item = &Diagnostic> {
        let errors = self.compiled.diagnostics.iter().filter(|it| it.is_error());
        errors.filter(|it| !matches!(it.code, Code::Rule(_) | Code::NoFit))
    }

    /// The mistakes that an earlier state of the project did not have.
    pub(super) fn new_mistakes<'a>(
        &'a self,
        before: &'a Self,
    ) -> impl Iterator<Item = &'a Diagnostic> {
        let old = rustc_hash::FxHashSet::from_iter(before.mistakes().map(|it| &it.message));
        self.mistakes().filter(move |it| !old.contains(&it.message))
    }
}
