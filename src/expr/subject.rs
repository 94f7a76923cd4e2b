//! What an expression is about.

use super::Record;
use super::Stop;

/// Called with each member of a subject, and how many copies of it there are.
pub type Visit<'a> = dyn FnMut(&dyn Subject, u64) -> Result<(), Stop> + 'a;

/// A match, a deck, a card or a power.
pub trait Subject {
    fn record(&self) -> &Record;

    /// Visits what it holds, one level down.
    fn members(&self, _visit: &mut Visit) -> Result<(), Stop> {
        Ok(())
    }
}

impl Subject for Record {
    fn record(&self) -> &Record {
        self
    }
}

/// A subject, and the subjects around it.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub subject: &'a dyn Subject,
    pub outer: Option<&'a Frame<'a>>,
}

impl<'a> Frame<'a> {
    /// The outermost frame, whose subject is the collection.
    pub fn root(subject: &'a dyn Subject) -> Self {
        Self {
            subject,
            outer: None,
        }
    }

    pub fn inner(&'a self, subject: &'a dyn Subject) -> Self {
        Self {
            subject,
            outer: Some(self),
        }
    }

    /// How many frames outward the collection is.
    pub(super) fn depth(&self) -> usize {
        std::iter::successors(self.outer, |frame| frame.outer).count()
    }

    pub(super) fn up(&self, frames: usize) -> Result<&'a dyn Subject, Stop> {
        let frame = std::iter::successors(Some(self), |frame| frame.outer).nth(frames);
        frame.map(|frame| frame.subject).ok_or(Stop::Absent)
    }
}
