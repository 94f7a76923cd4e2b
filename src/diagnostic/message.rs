//! One problem, with its place and a way out.

use serde::{Deserialize, Serialize};
use std::fmt;

use super::words::quoted;
use super::{Code, Fix, Misspelling, Wording};
use crate::source::{ReadError, Sources, Span};

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Note,
    Warning,
    Error,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// Something that the user should know about their input.
///
/// A message says what was found and what is allowed; the help says what to type instead. Both
/// start in lower case, have no full stop, and use words that a twelve-year-old knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub help: Option<String>,
    /// The same help for the app, if it names a setting. [`Self::reword`] puts it in place.
    pub app_help: Option<Box<str>>,
    /// `None` for a problem with the command line's flags, which stand in no file.
    pub span: Option<Span>,
    /// Changes to the text that would mend it, the likeliest first.
    pub fixes: Vec<Fix>,
    /// Other places that have to do with it, such as the first of two cards with one name.
    pub related: Vec<Related>,
    /// The text that a syntax error spoils. [`finish`](super::finish) drops other problems in it.
    pub spoils: Option<Span>,
    /// A misspelt word at `span`. [`finish`](super::finish) turns it into a fix.
    pub misspelling: Option<Box<Misspelling>>,
}

/// A second place that a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Related {
    pub span: Span,
    pub label: &'static str,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// So that an `io::Error` can carry a problem that only comes out as a file is written.
impl std::error::Error for Diagnostic {}

impl Diagnostic {
    pub fn new(severity: Severity, code: Code, message: impl Into<String>) -> Self {
        Self {
            severity,
            code,
            message: message.into(),
            help: None,
            app_help: None,
            span: None,
            fixes: Vec::new(),
            related: Vec::new(),
            spoils: None,
            misspelling: None,
        }
    }

    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    pub fn note(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message)
    }

    /// The error for a name that no card, deck or match has.
    pub fn none_called(code: Code, noun: &str, name: &str) -> Self {
        Self::error(code, format!("there is no {noun} called {}", quoted(name)))
    }

    /// The error for a file that could not be read within `limit` bytes.
    pub fn unreadable(name: &str, error: &ReadError, limit: u64) -> Self {
        let name = quoted(name);
        let (code, message, help) = match error {
            ReadError::TooLarge => (
                Code::TooLarge,
                format!(
                    "{name} is larger than {} MB, the limit for such a file",
                    limit >> 20
                ),
                "make the file smaller, or split it into several",
            ),
            ReadError::NotFound => (
                Code::MissingFile,
                format!("cannot find the file {name}"),
                "check its spelling and its folder",
            ),
            _ => (
                Code::MissingFile,
                format!("cannot read {name}: {error}"),
                "name an ordinary file that you are allowed to open",
            ),
        };
        Self::error(code, message).help(help)
    }

    /// The error for a link or a network path.
    pub fn not_fetched(typed: &str) -> Self {
        let message = format!(
            "{} is a link or a network path, and deckpress never fetches those, so that a \
             friend's file is safe to open",
            quoted(typed)
        );
        Self::error(Code::MissingFile, message)
            .help("save the file next to your cards, and write its name here")
    }

    /// Adds to help that asks for a `font`, for which a spreadsheet has no place.
    pub fn reword_for_sheet(&mut self, sources: &Sources) {
        let source = self.span.and_then(|span| sources.get(span.file));
        let Some((sheet, help)) = source
            .filter(|it| it.grid.is_some())
            .zip(self.help.as_mut())
        else {
            return;
        };
        if self.code == Code::MissingGlyph {
            let file = sheet
                .address
                .path()
                .file_name()
                .unwrap_or_default()
                .display();
            *help += &format!(
                ". That goes in a card file beside the lines `game plain` (or your game) and `use \"{file}\"`"
            );
        }
    }

    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        (self.help, self.app_help) = (Some(help.into()), None);
        self
    }

    #[must_use]
    pub fn fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fixes.extend(fix.into());
        self
    }

    #[must_use]
    pub fn related(mut self, span: Span, label: &'static str) -> Self {
        self.related.push(Related { span, label });
        self
    }

    /// Sets help that names a setting or a command, which each face words in its own way.
    #[must_use]
    pub fn worded_help<T: Into<String>>(mut self, help: impl Fn(Wording) -> T) -> Self {
        self.help = Some(help(Wording::Flags).into());
        self.app_help = Some(help(Wording::Labels).into().into());
        self
    }

    /// Chooses the help that suits the reader.
    pub fn reword(&mut self, wording: Wording) {
        if let Some(help) = self.app_help.take().filter(|_| wording == Wording::Labels) {
            self.help = Some(help.into());
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
