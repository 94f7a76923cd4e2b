//! Diagnostics at their places in the card files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::checked::Checked;
use super::mentions::Symbol;
use super::position::{Edit, FileEdits, Location, Range};
use crate::diagnostic::{Diagnostic, Severity};
use crate::ide::view::place;
use crate::source::Span;

#[derive(PartialEq)]
pub struct Problem {
    pub range: Range,
    pub severity: Severity,
    pub code: String,
    /// With its help on a second line.
    pub message: String,
    pub related: Vec<(Location, &'static str)>,
    pub fixes: Vec<Fix>,
}

#[derive(PartialEq)]
pub struct Fix {
    pub title: String,
    /// The mistake has only this one reading.
    pub certain: bool,
    pub edits: FileEdits,
}

/// The problems by file. One that several collections share is listed once.
pub fn of_all<'a>(all: impl Iterator<Item = &'a Checked>) -> BTreeMap<PathBuf, Vec<Problem>> {
    let (mut found, mut seen) = (BTreeMap::<_, Vec<_>>::new(), FxHashSet::default());
    for checked in all {
        for diagnostic in &checked.analysis.compiled.diagnostics {
            let (path, problem) = checked.problem(diagnostic);
            if seen.insert((path.clone(), problem.range, problem.message.clone())) {
                found.entry(path).or_default().push(problem);
            }
        }
    }
    found
}

impl Checked {
    fn problem(&self, diagnostic: &Diagnostic) -> (PathBuf, Problem) {
        let mut message = diagnostic.message.clone();
        let own = diagnostic.span.and_then(|span| self.location(span));
        let Location { path, range } = own.unwrap_or_else(|| {
            let sources = &self.analysis.compiled.sources;
            if let Some(place) = diagnostic.span.and_then(|span| place(span, sources)) {
                message = format!("{place}: {message}");
            }
            let start = Location {
                path: self.main.clone(),
                range: Range::default(),
            };
            diagnostic
                .span
                .and_then(|it| self.use_of(it))
                .unwrap_or(start)
        });
        message.extend(diagnostic.help.iter().map(|help| format!("\nhelp: {help}")));
        let related = diagnostic.related.iter();
        let problem = Problem {
            range,
            severity: diagnostic.severity,
            code: diagnostic.code.to_string(),
            message,
            related: Vec::from_iter(
                related.filter_map(|it| Some((self.location(it.span)?, it.label))),
            ),
            fixes: diagnostic
                .fixes
                .iter()
                .filter_map(|it| self.fix(it))
                .collect(),
        };
        (path, problem)
    }

    /// A problem in a spreadsheet is shown at the `use` that reads it.
    fn use_of(&self, span: Span) -> Option<Location> {
        let identity = &self.files.get(&span.file)?.identity;
        let (first, _) = self.files.iter().find(|(_, it)| it.identity == *identity)?;
        self.location(self.mentions_of(&Symbol::File(*first)).next()?.span)
    }

    fn fix(&self, fix: &crate::diagnostic::Fix) -> Option<Fix> {
        let mut edits = FileEdits::new();
        for (span, text) in &fix.edits {
            let (Location { path, range }, new_text) = (self.location(*span)?, text.clone());
            edits
                .entry(path)
                .or_default()
                .push(Edit { range, new_text });
        }
        Some(Fix {
            title: fix.title.clone(),
            certain: fix.certain,
            edits,
        })
    }
}
