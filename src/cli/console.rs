//! Results go to standard output, and messages to standard error.

use std::env;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::Mutex;

use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use serde::Serialize;

use crate::diagnostic::words::{counted, strip_controls};
use crate::diagnostic::{Diagnostic, Renderer, Severity, grouped};
use crate::project::{Compiled, Output, Report, explain};
use crate::rules::departures;
use crate::source::Sources;

/// Problems that are drawn before any of them is written.
const BATCH: usize = 4096;

/// The work could not be done, and the reason has been shown.
pub struct Failed;

/// `--format`.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One object, for programs
    Json,
}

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
    /// Why the command line is wrong, if that showed only after it was parsed.
    pub refusal: Option<String>,
    /// An output file goes to standard output, so results go to standard error.
    pub is_piping: bool,
    /// If this is set, messages are gathered in it and not shown.
    pub kept: Option<Mutex<String>>,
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
            refusal: None,
            is_piping: false,
            kept: None,
        }
    }

    /// From now on, gathers messages as plain text in [`kept`](Self::kept).
    pub fn keep_messages(&mut self) {
        self.renderer = Renderer::new(false, None);
        self.kept = Some(Mutex::default());
    }

    /// Writes a result as it is: it brings its own line ends.
    pub fn say(&mut self, text: &str) {
        match self.is_piping {
            true => self.tell(text),
            false => self.write(|out| out.write_all(text.as_bytes())),
        }
    }

    /// The start of the sentence that says what was written.
    pub fn wrote(&self, path: &str) -> String {
        let path = if path == "-" {
            "to standard output"
        } else {
            path
        };
        let path = self.toned(&strip_controls(path), Tone::Strong);
        format!("{} {path}", self.toned("Wrote", Tone::Good))
    }

    /// The JSON of a command that writes files.
    pub fn outputs(&mut self, runs: &[Compiled], ok: bool, outputs: Vec<Output>) {
        let mut report = Report::new(runs, ok);
        report.outputs = Some(outputs);
        self.json(&report);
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
        if let Some(Ok(mut kept)) = self.kept.as_ref().map(Mutex::lock) {
            return kept.push_str(text);
        }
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
        for batch in grouped(diagnostics).chunks(BATCH) {
            let drawn: String = batch
                .par_iter()
                .with_min_len(64)
                .map(|group| self.renderer.render_group(group, sources) + "\n")
                .collect();
            self.tell(&drawn);
        }
    }

    /// Shows a problem that stands in no file.
    pub fn fail(&self, diagnostic: Diagnostic) -> Failed {
        self.diagnostics(&[diagnostic], &Sources::default());
        Failed
    }

    /// Refuses flags that do not go together.
    pub fn refuse(&mut self, reason: impl Into<String>) -> Failed {
        self.refusal = Some(reason.into());
        Failed
    }

    /// What was guessed, which house rules are in force and which rules are waived.
    pub fn notices(&self, run: &Compiled) -> String {
        let (house_rules, waived) = departures(&run.collection);
        let line = |start: &str, text: &String| format!("{start}{}\n", strip_controls(text));
        let mut text: String = run.guesses.iter().map(|guess| line("  ", guess)).collect();
        for (heading, lines) in [
            ("House rules in force:", house_rules),
            ("Rules that cards break:", waived),
        ] {
            if !lines.is_empty() {
                text += &format!("  {}\n", self.toned(heading, Tone::Changed));
                text.extend(lines.iter().map(|text| line("    - ", text)));
            }
        }
        text
    }

    /// After a run that wrote nothing, names the flag that would let it go on.
    pub fn offer_way_on(&self, run: &Compiled) {
        if run.is_forcible() {
            self.tell("Nothing was written. To have the cards as they are, add --force.\n");
        } else if run.is_skippable {
            self.tell(
                "Nothing was written. To have the cards that have no mistake, add --skip-broken.\n",
            );
        }
    }

    /// Shows a run's problems, how many there are, and where to learn more.
    pub fn report(&self, run: &Compiled) {
        self.report_all(&run.diagnostics, &run.sources);
    }

    pub fn report_all(&self, diagnostics: &[Diagnostic], sources: &Sources) {
        self.diagnostics(diagnostics, sources);
        let worst = diagnostics.iter().rev().max_by_key(|it| it.severity);
        let Some(worst) = worst.filter(|worst| worst.severity > Severity::Note) else {
            return;
        };
        let tally = |severity: Severity| {
            Some(
                diagnostics
                    .iter()
                    .filter(|it| it.severity == severity)
                    .count(),
            )
            .filter(|&n| n > 0)
            .map(|n| counted(n as u64, severity.as_str()))
        };
        let found: Vec<String> = [Severity::Error, Severity::Warning]
            .into_iter()
            .filter_map(tally)
            .collect();
        let more = match explain::explain(worst.code.as_str()) {
            Ok(_) => format!(" To learn more: deckpress explain {}", worst.code),
            Err(_) => String::new(),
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
