//! How long work reports its progress, and how it is cancelled.

use crate::diagnostic::{Code, Diagnostic};

/// Follows a job, which may call it from any thread. `&()` ignores everything.
pub trait Progress: Sync {
    /// The job is now `doing` something, such as "Drawing", and `done` of `total` steps are done.
    fn stage(&self, _doing: &str, _done: usize, _total: usize) {}

    /// One more step of the current stage is done.
    fn step(&self) {}

    /// Whether the job should stop as soon as it can.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Fails once the job is cancelled.
    fn check(&self) -> Result<(), Diagnostic> {
        if self.is_cancelled() {
            let message = "the work was cancelled before it was finished";
            return Err(Diagnostic::error(Code::WriteFailed, message));
        }
        Ok(())
    }
}

impl Progress for () {}
