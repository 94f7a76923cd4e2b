//! Results go to standard output, and messages to standard error.

use std::env;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use serde::Serialize;

use super::Failed;
use crate::diagnostic::words::counted;
use crate::diagnostic::{Diagnostic, Renderer, Severity};
use crate::project::Compiled;
use crate::source::Sources;

/// Problems that are drawn before any of them is written.
const BATCH: usize = 4096;

/// How a word stands out on a terminal.
#[derive(Clone, Copy)]
pub enum Tone {
    Strong,
    Good,
    Bad,
    Changed,
}

pub struct Console {
    renderer: Renderer,
    colors: bool,
    /// Why standard output could not be written.
    error: Option<io::Error>,
}

impl Console {
    pub fn new() -> Self {
        let wanted = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let colors = |terminal: ::console::Term| {
            wanted && terminal.is_term() && terminal.features().colors_supported()
        };
        let width = io::stderr()
            .is_terminal()
            .then(|| usize::from(::console::Term::stderr().size().1));
        Self {
            renderer: Renderer::new(colors(::console::Term::stderr()), width),
            colors: colors(::console::Term::stdout()),
            error: None,
        }
    }

    /// Writes a result as it is: it brings its own line ends.
    pub fn say(&mut self, text: &str) {
        self.write(|out| out.write_all(text.as_bytes()));
    }

    pub fn json(&mut self, value: &impl Serialize) {
        self.write(|out| {
            serde_json::to_writer(&mut *out, value)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out))
        });
    }

    /// Writes a message as it is.
    pub fn tell(&self, text: &str) {
        // There is nowhere left to say that this failed.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    /// A word for [`say`](Self::say), in colour if that is wanted.
    pub fn toned(&self, text: &str, tone: Tone) -> String {
        let style = ::console::style(text).force_styling(self.colors);
        match tone {
            Tone::Strong => style.bold(),
            Tone::Good => style.green(),
            Tone::Bad => style.red().bold(),
            Tone::Changed => style.yellow(),
        }
        .to_string()
    }

    pub fn diagnostics(&self, diagnostics: &[Diagnostic], sources: &Sources) {
        for batch in diagnostics.chunks(BATCH) {
            let drawn: String = batch
                .par_iter()
                .with_min_len(64)
                .map(|diagnostic| self.renderer.render(diagnostic, sources) + "\n")
                .collect();
            self.tell(&drawn);
        }
    }

    /// Shows a problem that stands in no file.
    pub fn fail(&self, diagnostic: Diagnostic) -> Failed {
        self.diagnostics(&[diagnostic], &Sources::default());
        Failed
    }

    /// Shows a run's problems, how many there are, and where to learn more.
    pub fn report(&self, run: &Compiled) {
        self.diagnostics(&run.diagnostics, &run.sources);
        let worst = run
            .diagnostics
            .iter()
            .rev()
            .max_by_key(|diagnostic| diagnostic.severity);
        let Some(worst) = worst.filter(|worst| worst.severity > Severity::Note) else {
            return;
        };
        let tally = |severity: Severity| {
            Some(run.count(severity))
                .filter(|&n| n > 0)
                .map(|n| counted(n as u64, severity.as_str()))
        };
        let found: Vec<String> = [Severity::Error, Severity::Warning]
            .into_iter()
            .filter_map(tally)
            .collect();
        let more = match super::explain::find(worst.code.as_str()) {
            Some(_) => format!(" To learn more: deckpress explain {}", worst.code),
            None => String::new(),
        };
        self.tell(&format!("Found {}.{more}\n", found.join(" and ")));
    }

    /// Whether all results so far have reached a reader.
    pub fn is_read(&self) -> bool {
        self.error.is_none()
    }

    /// Fails if a result could not be written, unless its reader has simply gone.
    pub(super) fn close(mut self) -> Result<(), Failed> {
        let Some(error) = self
            .error
            .take()
            .filter(|error| error.kind() != ErrorKind::BrokenPipe)
        else {
            return Ok(());
        };
        self.tell(&format!("cannot write to standard output: {error}\n"));
        Err(Failed)
    }

    fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        if let Err(error) = write(&mut out).and_then(|()| out.flush()) {
            self.error = Some(error);
        }
    }
}
