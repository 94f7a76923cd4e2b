//! The one way from files to faces. `check` is `build` without the export.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustc_hash::FxHashSet;

use crate::collection::{Collection, Gathered, Request, gather};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::image::{ImageLoader, PictureCache};
use crate::layout::{Look, Needs, RenderPass, Sides, Templates};
use crate::print::{Options, Plan, PrintJob};
use crate::rules::check_rules;
use crate::source::{FileId, Files, Sources, Span};

/// What to read, and how far to take it.
#[derive(Clone, Debug)]
pub struct Job {
    pub request: Request,
    /// `--art`.
    pub art_folder: Option<PathBuf>,
    /// The flags of `build`.
    pub flags: Options,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Cards, decks and rules. Nothing is drawn.
    Rules,
    /// Every problem that `Print` would find, but the faces are not kept.
    Check,
    /// The faces as the plan prints them.
    Print,
    /// Single cards with this much bleed and their backs, so the paper does not matter.
    Cards { bleed: f32 },
}

/// All that a job found and drew.
pub struct Run {
    pub sources: Sources,
    /// In the order of their places, each once.
    pub diagnostics: Vec<Diagnostic>,
    pub collection: Collection,
    /// What was guessed about spreadsheets, a line each.
    pub guesses: Vec<String>,
    /// `None` if the goal is `Rules`, or if the collection could not be read at all.
    pub drawing: Option<Drawing>,
}

pub struct Drawing {
    pub plan: Plan,
    pub templates: Templates,
    /// One for each card; empty faces if the goal is `Check`, or an error stops a `Print`.
    pub sides: Vec<Sides>,
    /// A card to fill in by hand, if the plan prints any.
    pub blank: Option<Sides>,
}

/// Hears how far the drawing has come.
pub trait Listener: Sync {
    fn drawing(&self, _cards: usize) {}
    fn drew_one(&self) {}
}

impl Listener for () {}

impl Job {
    pub fn new(request: Request, goal: Goal) -> Self {
        Self {
            request,
            art_folder: None,
            flags: Options::default(),
            goal,
        }
    }

    /// Runs the job. `pictures` holds those of an earlier run, and afterwards those of this one.
    pub fn run(
        &self,
        files: &dyn Files,
        pictures: &mut PictureCache,
        listener: &dyn Listener,
    ) -> Run {
        let mut gathered = gather(files, &self.request);
        check_rules(&mut gathered.collection, &mut gathered.diagnostics);
        let drawn = gathered.complete && self.goal != Goal::Rules;
        let drawing = drawn.then(|| self.draw(&mut gathered, files, pictures, listener));
        let Gathered {
            sources,
            mut diagnostics,
            collection,
            guesses,
            ..
        } = gathered;
        tidy(&mut diagnostics);
        diagnostics
            .iter_mut()
            .for_each(|diagnostic| diagnostic.reword_for_sheet(&sources));
        Run {
            sources,
            diagnostics,
            collection,
            guesses,
            drawing,
        }
    }

    fn draw(
        &self,
        gathered: &mut Gathered,
        files: &dyn Files,
        pictures: &mut PictureCache,
        listener: &dyn Listener,
    ) -> Drawing {
        let Gathered {
            sources,
            diagnostics,
            collection,
            looks,
            prints,
            ..
        } = gathered;
        let art_folder = self.art_folder.as_deref();
        let file = (!self.request.files.is_empty()).then(|| Span::whole(FileId::default()));
        let plan = Plan::new(collection, prints, &self.flags, file, diagnostics);
        let (bleed, backs) = match self.goal {
            Goal::Cards { bleed } => {
                diagnostics.retain(|diagnostic| diagnostic.code != Code::NoFit);
                (bleed, true)
            }
            _ => (plan.setup.face_bleed(), plan.has_backs()),
        };
        let look = Look {
            size: plan.card_size(),
            bleed,
            low_ink: plan.low_ink,
            backs,
        };

        let needs = Needs {
            backs,
            blank: plan.blanks > 0,
        };
        let templates = Templates::new(
            looks,
            collection,
            needs,
            files,
            sources,
            art_folder,
            diagnostics,
        );
        let images = ImageLoader::new(files, sources, art_folder, std::mem::take(pictures));
        let pass = RenderPass {
            templates: &templates,
            collection,
            images: &images,
            look,
        };
        listener.drawing(collection.cards.len());
        let spoils = |found: &[Diagnostic]| self.goal == Goal::Print && stops(found, plan.force);
        let unwanted = AtomicBool::new(self.goal == Goal::Check || spoils(diagnostics));
        let drawn = pass.all(&|found| {
            listener.drew_one();
            if spoils(found) {
                unwanted.store(true, Relaxed);
            }
            !unwanted.load(Relaxed)
        });
        let blank = needs.blank.then(|| pass.blank()).map(|(sides, found)| {
            diagnostics.extend(found);
            sides
        });
        *pictures = images.into_cache();

        let mut sides = Vec::with_capacity(drawn.len());
        for (card, (drawn, found)) in collection.cards.iter_mut().zip(drawn) {
            card.faulty |= found.iter().any(Diagnostic::is_error);
            card.copies = plan.copies.unwrap_or(card.copies);
            diagnostics.extend(found);
            sides.push(drawn);
        }
        let drawing = Drawing {
            plan,
            templates,
            sides,
            blank,
        };
        let in_rules = drawing
            .print_job(collection)
            .and_then(PrintJob::check_rules);
        diagnostics.extend(in_rules.map(|diagnostic| Diagnostic {
            span: file,
            ..diagnostic
        }));
        drawing
    }
}

impl Drawing {
    fn print_job<'a>(&'a self, collection: &'a Collection) -> Option<PrintJob<'a>> {
        Some(PrintJob {
            collection,
            plan: &self.plan,
            grid: self.plan.grid.as_ref()?,
            fonts: &self.templates.fonts,
            sides: &self.sides,
            blank: self.blank.as_ref(),
        })
    }
}

impl Run {
    /// What makes the pages and the PDF, unless an error stops that.
    pub fn print_job(&self) -> Option<PrintJob<'_>> {
        let drawing = self.drawing.as_ref()?;
        drawing
            .print_job(&self.collection)
            .filter(|_| !self.is_stopped(drawing.plan.force))
    }

    /// Makes warnings of a game's broken rules, if the options say to print all the same.
    pub fn apply_force(&mut self) {
        if self
            .drawing
            .as_ref()
            .is_some_and(|drawing| drawing.plan.force)
        {
            let broken = self
                .diagnostics
                .iter_mut()
                .filter(|diagnostic| matches!(diagnostic.code, Code::Rule(_)));
            broken.for_each(|diagnostic| {
                diagnostic.severity = diagnostic.severity.min(Severity::Warning)
            });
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
        stops(&self.diagnostics, force)
    }
}

fn stops(diagnostics: &[Diagnostic], force: bool) -> bool {
    diagnostics.iter().any(|diagnostic| {
        diagnostic.is_error() && !(force && matches!(diagnostic.code, Code::Rule(_)))
    })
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
            seen.insert((diagnostic.span, &diagnostic.code, words))
        })
        .collect();
    let mut fresh = fresh.into_iter();
    diagnostics.retain(|_| fresh.next().unwrap_or(true));
}
