//! Passes a job's progress on to an editor.

use std::sync::Mutex;

use crate::lock::locked;
use crate::progress::Progress;

/// Hears what a long call is doing, how many steps are done, and how many there are.
pub type Listener<'a> = &'a (dyn Fn(&str, usize, usize) + Sync);

/// Tells a listener of each stage, and of each hundredth of its steps.
pub struct Reporter<'a> {
    listener: Listener<'a>,
    stage: Mutex<(String, usize, usize)>,
}

impl<'a> Reporter<'a> {
    pub fn new(listener: Listener<'a>) -> Self {
        let stage = Mutex::default();
        Self { listener, stage }
    }
}

impl Progress for Reporter<'_> {
    fn stage(&self, doing: &str, done: usize, total: usize) {
        *locked(&self.stage) = (doing.into(), done, total);
        (self.listener)(doing, done, total);
    }

    fn step(&self) {
        let (doing, done, total) = &mut *locked(&self.stage);
        *done += 1;
        if done.is_multiple_of(total.div_ceil(100).max(1)) {
            (self.listener)(doing, *done, *total);
        }
    }
}
