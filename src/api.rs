//! The typed door for other Rust programs: check cards, look at them, and print them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::collection::{self, Request};
use crate::diagnostic;
use crate::game::{Game, Value};
use crate::image::PictureCache;
use crate::limits::STACK_BYTES;
use crate::project::{Compiled, Goal, Job, MemorySink, Report};
use crate::source::{Files, Sources};

/// A card file, spreadsheet or zip, with all that it uses and the options for printing it.
///
/// Files are read anew for each job. The work is done on the library's own threads, so the caller's
/// thread needs no large stack.
///
/// ```
/// use deckpress::{MemoryFiles, Project};
///
/// let cards = r#"card "Pebble" { hearts: 4, attack: 3, defense: 3 }"#;
/// let files = MemoryFiles::default().with("a.cards", cards);
/// let project = Project::new(&files, "a.cards").option("paper", "letter")?;
///
/// let checked = project.check();
/// assert!(checked.is_ok());
/// assert_eq!(checked.cards()[0].number("hearts"), Some(4.0));
/// assert!(project.pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), deckpress::Error>(())
/// ```
#[derive(Clone)]
pub struct Project<'a> {
    files: &'a dyn Files,
    job: Job,
}

impl<'a> Project<'a> {
    /// The project that starts from the file at `path`.
    pub fn new(files: &'a dyn Files, path: impl Into<PathBuf>) -> Self {
        let job = Job::new(Request::new(vec![path.into()]), Goal::Check);
        Self { files, job }
    }

    /// Sets the game of a spreadsheet, or of a card file that names none.
    #[must_use]
    pub fn game(mut self, name: &str) -> Self {
        self.job.request.game = Some(name.to_owned());
        self
    }

    /// Sets an option of the `print` block, such as `"backs"` to `"duplex"`. It wins over the file.
    ///
    /// # Errors
    /// If there is no such option, or it cannot have this value.
    ///
    /// ```
    /// # let files = deckpress::MemoryFiles::default();
    /// let error = deckpress::Project::new(&files, "a.cards").option("paper", "leter").unwrap_err();
    /// assert_eq!(error.diagnostics()[0].help(), Some("did you mean `letter`?"));
    /// ```
    pub fn option(mut self, name: &str, value: &str) -> Result<Self, Error> {
        self.job.options.set(name, value).map_err(|help| {
            let message = format!("`{name}` cannot be `{value}`");
            let found = diagnostic::Diagnostic::error(diagnostic::Code::WrongType, message);
            Error(vec![Diagnostic::new(
                &found.help(help),
                &Sources::default(),
            )])
        })?;
        Ok(self)
    }

    /// Finds every problem that printing would.
    ///
    /// ```
    /// let cards = r#"legend "Sir Spoon" { hearts: 12, attack: 6, defense: 4 }"#;
    /// let files = deckpress::MemoryFiles::default().with("a.cards", cards);
    /// let checked = deckpress::Project::new(&files, "a.cards").check();
    /// assert!(!checked.is_ok());
    /// assert_eq!(checked.diagnostics()[0].code(), "legend-hearts");
    /// assert_eq!(checked.diagnostics()[0].line(), Some(1));
    /// ```
    pub fn check(&self) -> Checked {
        with_large_stack(|| {
            let run = self.job.run(self.files, &mut PictureCache::default(), &());
            let (is_ok, collection) = (!run.is_stopped(false), &run.collection);
            let report = Report::new(std::slice::from_ref(&run), is_ok);
            let cards = collection.cards.iter();
            Checked {
                is_ok,
                diagnostics: diagnostics(&run),
                cards: cards
                    .map(|card| Card::new(card, &collection.game))
                    .collect(),
                json: serde_json::to_string(&report).unwrap_or_default(),
            }
        })
    }

    /// The PDF that `deckpress build` writes. No print record is kept, so `changed` prints all.
    ///
    /// # Errors
    /// If the cards have an error that stops the print.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        with_large_stack(|| {
            let job = Job {
                goal: Goal::Print,
                ..self.job.clone()
            };
            let mut run = job.run(self.files, &mut PictureCache::quick(), &());
            let sink = MemorySink::default();
            let output = run.build(Path::new("cards.pdf"), &sink, &());
            let pdf = output.and_then(|it| sink.into_files().remove(Path::new(&it.output?.path)));
            pdf.ok_or_else(|| Error(diagnostics(&run)))
        })
    }
}

impl fmt::Debug for Project<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Project")
            .field(&self.job.request.files)
            .finish()
    }
}

/// Runs work where the deepest nesting that the limits allow has room. Where there are no threads,
/// as in WebAssembly, it runs in place.
fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
        ThreadPoolBuilder::new()
            .stack_size(STACK_BYTES)
            .build()
            .ok()
    });
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

fn diagnostics(run: &Compiled) -> Vec<Diagnostic> {
    let all = run.diagnostics.iter();
    all.map(|it| Diagnostic::new(it, &run.sources)).collect()
}

/// What [`Project::check`] found.
#[derive(Clone, Debug)]
pub struct Checked {
    is_ok: bool,
    diagnostics: Vec<Diagnostic>,
    cards: Vec<Card>,
    json: String,
}

impl Checked {
    /// Whether there is no error. There may be warnings.
    pub fn is_ok(&self) -> bool {
        self.is_ok
    }

    /// Every problem, in the order of their places.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Every design, in file order, also those with errors.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The object that `deckpress check --format json` prints. It also has powers, decks and fixes.
    pub fn json(&self) -> &str {
        &self.json
    }
}

/// One design.
#[derive(Clone, Debug)]
pub struct Card {
    name: String,
    kind: Option<String>,
    copies: u64,
    fields: Vec<(String, String, Option<f64>)>,
}

impl Card {
    fn new(card: &collection::Card, game: &Game) -> Self {
        let kind = card.record.kind.and_then(|kind| game.kind(kind));
        let fields = kind.into_iter().flat_map(|kind| kind.typed_fields());
        let fields = fields.filter_map(|field| match card.record.get(field.id) {
            Value::Missing | Value::Broken => None,
            value => Some((field.name.to_string(), value.to_string(), value.number())),
        });
        Self {
            name: card.record.name.to_string(),
            kind: kind.map(|kind| kind.name.to_string()),
            copies: card.copies,
            fields: fields.collect(),
        }
    }

    /// The name, as it is printed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind in lower case, such as `legend`, unless the game has no such kind.
    pub fn kind(&self) -> Option<&str> {
        self.kind.as_deref()
    }

    /// How many are printed when no deck is chosen.
    pub fn copies(&self) -> u64 {
        self.copies
    }

    /// The name and text of each field that has a value, in the game's order.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|(name, text, _)| (&**name, &**text))
    }

    /// The value of a field as text. Field names are in lower case.
    pub fn text(&self, field: &str) -> Option<&str> {
        Some(self.fields().find(|(name, _)| *name == field)?.1)
    }

    /// The value of a field that holds a number.
    pub fn number(&self, field: &str) -> Option<f64> {
        self.fields.iter().find(|(name, ..)| name == field)?.2
    }
}

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// The cards print, but perhaps not as they were meant.
    Warning,
    /// The cards do not print.
    Error,
}

/// One problem. It displays as `a.cards:1:9: message`.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    found: diagnostic::Diagnostic,
    file: Option<String>,
    position: Option<(usize, usize)>,
}

impl Diagnostic {
    fn new(found: &diagnostic::Diagnostic, sources: &Sources) -> Self {
        let source = found.span.and_then(|span| sources.get(span.file));
        let position = found.span.and_then(|span| sources.position(span));
        Self {
            found: found.clone(),
            file: source.map(|source| source.address.to_string()),
            position: position.map(|at| (at.line, at.column)),
        }
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        match self.found.severity {
            diagnostic::Severity::Note => Severity::Note,
            diagnostic::Severity::Warning => Severity::Warning,
            diagnostic::Severity::Error => Severity::Error,
        }
    }

    /// The name of this kind of problem, such as `missing-file`. It stays the same in every release.
    pub fn code(&self) -> &str {
        self.found.code.as_str()
    }

    /// What is wrong, for people. The words may change between releases.
    pub fn message(&self) -> &str {
        &self.found.message
    }

    /// How to fix it.
    pub fn help(&self) -> Option<&str> {
        self.found.help.as_deref()
    }

    /// The path of the file that has it.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line, or a spreadsheet's row, counted from 1.
    pub fn line(&self) -> Option<usize> {
        Some(self.position?.0)
    }

    /// The column, counted from 1.
    pub fn column(&self) -> Option<usize> {
        Some(self.position?.1)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position) {
            (Some(file), Some((line, column))) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        f.write_str(self.message())
    }
}

/// Why a job could not be done. It displays as its first error.
#[derive(Clone, Debug)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// Every problem that was found, of which at least one is an error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.0.iter().find(|it| it.severity() == Severity::Error);
        first.map_or(Ok(()), |first| first.fmt(f))
    }
}

impl std::error::Error for Error {}
