//! A progress bar that shows on a terminal once work has taken a second.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::project::Progress;

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Drop it before writing to the terminal: that takes the bar away.
pub struct Bar(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    stop: Sender<()>,
    ticker: JoinHandle<()>,
}

impl Bar {
    /// Starts work of unknown length. `doing` reads like "Checking".
    pub fn start(doing: &'static str) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let bar = ProgressBar::hidden()
            .with_style(style("{spinner} {msg}"))
            .with_message(doing);
        let (stop, stopped) = mpsc::channel();
        let ticking = bar.clone();
        let ticker = thread::Builder::new().spawn(move || {
            let goes_on = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if goes_on(PATIENCE) {
                ticking.set_draw_target(ProgressDrawTarget::stderr());
                ticking.tick();
                while goes_on(TICK) {
                    ticking.tick();
                }
                ticking.finish_and_clear();
            }
        });
        Self(ticker.ok().map(|ticker| Shown { bar, stop, ticker }))
    }
}

impl Progress for Bar {
    fn stage(&self, doing: &str, done: usize, total: usize) {
        if let Some(Shown { bar, .. }) = &self.0 {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.set_style(style("{spinner} {msg} [{bar:30}] {human_pos}/{human_len}"));
            bar.set_message(doing.to_owned());
        }
    }

    fn step(&self) {
        if let Some(Shown { bar, .. }) = &self.0 {
            bar.inc(1);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(Shown { stop, ticker, .. }) = self.0.take() {
            drop(stop);
            let _ = ticker.join();
        }
    }
}

/// In ASCII, which every console can show.
fn style(template: &str) -> ProgressStyle {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    style.tick_chars(r"-\|/ ").progress_chars("=> ")
}
