//! What the pipeline gives: a collection, its problems and its drawn cards.

use rustc_hash::FxHashSet;

use super::mount::Zips;
use crate::collection::{Collection, Item, Ownership};
use crate::diagnostic::{Code, Diagnostic, Severity, Wording, finish};
use crate::layout::{Sides, Templates};
use crate::print::{LabelledCard, Options, PrintJob, PrintPlan};
use crate::rules::RuleBook;
use crate::scene::Face;
use crate::source::{Sources, Span};
use crate::syntax::Block;

/// A collection, with all that the pipeline found and drew.
pub struct Compiled {
    pub sources: Sources,
    /// In the order of their places, each once.
    pub diagnostics: Vec<Diagnostic>,
    pub collection: Collection,
    /// What was guessed about spreadsheets, a line each.
    pub guesses: Vec<String>,
    /// `None` if the goal is `Rules`, or if the collection could not be read at all.
    pub drawing: Option<Drawing>,
    /// Errors stop the print, and would not if the cards that have them were skipped.
    pub is_skippable: bool,
    /// Sides from an earlier run, by card. [`Job::draw`](super::Job::draw) does not draw those cards again.
    pub known: Vec<Option<Sides>>,
    /// How many errors the options have made into warnings.
    pub excused: usize,
    /// The game is known, and every file that the job names was read.
    pub(super) complete: bool,
    /// Layouts, parts, icons and fonts.
    pub(super) looks: Vec<Item>,
    /// The `print` blocks.
    pub prints: Vec<Block>,
    /// The first file that the job names, for problems with no better place.
    pub(super) file: Option<Span>,
    pub(super) wording: Wording,
    pub(super) zips: Zips,
    pub(super) ownership: Ownership,
}

/// The result of the drawing stage.
pub struct Drawing {
    pub plan: PrintPlan,
    pub templates: Templates,
    /// One for each card. They are empty if the goal is `Check`, or if an error stops a `Print`.
    pub sides: Vec<Sides>,
    /// A card to fill in by hand, if the plan prints any.
    pub blank: Option<Sides>,
    /// What the game's `layout box` drew for each of the plan's boxes.
    pub box_fronts: Vec<Face>,
    /// The card that the page of rules explains, if the plan prints that page.
    pub labelled: Option<LabelledCard>,
    /// The cards whose drawing gave a diagnostic, by index.
    pub with_diagnostics: Vec<usize>,
}

/// The problems of a job that makes no collection, and the texts that they point into.
#[derive(Default)]
pub struct Problems {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
}

impl From<Diagnostic> for Problems {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            sources: Sources::default(),
            diagnostics: vec![diagnostic],
        }
    }
}

impl From<Compiled> for Problems {
    fn from(run: Compiled) -> Self {
        Self {
            sources: run.sources,
            diagnostics: run.diagnostics,
        }
    }
}

impl Drawing {
    pub(super) fn print_job<'a>(&'a self, collection: &'a Collection) -> Option<PrintJob<'a>> {
        Some(PrintJob {
            collection,
            plan: &self.plan,
            grid: self.plan.grids.first()?,
            templates: &self.templates,
            labelled: self.labelled.as_ref(),
            sides: &self.sides,
            blank: self.blank.as_ref(),
            box_fronts: &self.box_fronts,
        })
    }
}

impl Compiled {
    /// What would be printed with these options. Its mistakes are not reported.
    pub fn plan(&self, options: &Options) -> PrintPlan {
        PrintPlan::new(
            &self.collection,
            &self.prints,
            options,
            self.file,
            &[],
            &mut Vec::new(),
        )
    }

    /// Adds a problem that came up after the pipeline, such as a failure to write.
    pub fn add(&mut self, mut diagnostic: Diagnostic) {
        diagnostic.reword(self.wording);
        diagnostic.reword_for_sheet(&self.sources);
        self.diagnostics.push(diagnostic);
    }

    /// Adds the problems that one stage found.
    pub(super) fn merge(&mut self, found: Vec<Diagnostic>) {
        found
            .into_iter()
            .for_each(|diagnostic| self.add(diagnostic));
        finish(&mut self.diagnostics, &self.sources);
        tidy(&mut self.diagnostics);
    }

    /// What makes the pages and the PDF, unless an error stops that.
    pub fn print_job(&self) -> Option<PrintJob<'_>> {
        let drawing = self.drawing.as_ref()?;
        drawing
            .print_job(&self.collection)
            .filter(|_| !self.is_stopped(false))
    }

    /// The rules in force in plain words. Cards that break them do not stop this, since their
    /// writer has the most need to read it. Any other error does.
    pub fn rule_book(mut self) -> Result<RuleBook, Problems> {
        self.diagnostics
            .retain(|diagnostic| stops(diagnostic, true));
        match self.diagnostics.is_empty() {
            true => Ok(RuleBook::new(&self.collection)),
            false => Err(self.into()),
        }
    }

    /// How many problems there are of this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.severity == severity)
            .count()
    }

    /// Whether an error stops the work. `force` passes over a game's broken rules, and only those.
    pub fn is_stopped(&self, force: bool) -> bool {
        self.diagnostics.iter().any(|it| stops(it, force))
    }

    /// Whether errors stop the work, and all are a game's broken rules.
    pub fn is_forcible(&self) -> bool {
        self.is_stopped(false) && !self.is_stopped(true)
    }
}

fn stops(diagnostic: &Diagnostic, force: bool) -> bool {
    diagnostic.is_error() && !(force && matches!(diagnostic.code, Code::Rule(_)))
}

/// Sorts problems by place, and drops those that a shared part or picture has brought up again.
fn tidy(diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    let mut seen = FxHashSet::default();
    let fresh: Vec<bool> = diagnostics
        .iter()
        .map(|diagnostic| {
            // One picture may be blurry at several sizes.
            let words = if diagnostic.code == Code::BlurryArt {
                ""
            } else {
                diagnostic.message.as_str()
            };
            seen.insert((
                diagnostic.span,
                diagnostic.severity,
                &diagnostic.code,
                words,
            ))
        })
        .collect();
    let mut fresh = fresh.into_iter();
    diagnostics.retain(|_| fresh.next().unwrap_or(true));
}
