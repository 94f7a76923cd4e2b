//! The pipeline: reads a collection, checks its rules and draws its cards. Each stage runs once.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustc_hash::FxHashSet;

use super::larger;
use super::leniency::{Leniency, Owned};
use super::mount::Zips;
use super::owner::{Owner, owners};
use crate::collection::{Collection, Item, Request, gather};
use crate::diagnostic::{Code, Diagnostic, Severity, Wording};
use crate::image::{ImageLoader, PictureCache};
use crate::layout::{Look, Needs, RenderPass, Sides, Templates};
use crate::print::{Options, PrintJob, PrintPlan};
use crate::progress::Progress;
use crate::rules::{RuleBook, check_rules};
use crate::source::{Address, FileId, Files, Source, Sources, Span};
use crate::syntax::Block;

/// What to read, and how far to take it.
#[derive(Clone, Debug)]
pub struct Job {
    pub request: Request,
    /// One more folder in which to look for pictures.
    pub art_folder: Option<PathBuf>,
    /// These win over the file's `print` block.
    pub options: Options,
    pub goal: Goal,
}

/// How far the pipeline goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Reads cards and decks, and checks the rules.
    Rules,
    /// Also plans the print and compiles the layouts, but draws no card.
    Plan,
    /// Finds every problem that `Print` would, but keeps no faces.
    Check,
    /// Draws the faces for printing on paper.
    Print,
    /// Draws single cards with this much bleed, and their backs.
    Cards { bleed: f32 },
}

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
    /// Sides from an earlier run, by card. [`Job::draw`] does not draw those cards again.
    pub known: Vec<Option<Sides>>,
    /// How many errors the options have made into warnings.
    pub excused: usize,
    /// The game is known, and every file that the job names was read.
    complete: bool,
    /// Layouts, parts, icons and fonts.
    looks: Vec<Item>,
    /// The `print` blocks.
    pub prints: Vec<Block>,
    /// The first file that the job names, for problems with no better place.
    file: Option<Span>,
    wording: Wording,
    zips: Zips,
}

/// The result of the drawing stage.
pub struct Drawing {
    pub plan: PrintPlan,
    pub templates: Templates,
    /// One for each card. They are empty if the goal is `Check`, or if an error stops a `Print`.
    pub sides: Vec<Sides>,
    /// A card to fill in by hand, if the plan prints any.
    pub blank: Option<Sides>,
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

impl Job {
    pub fn new(request: Request, goal: Goal) -> Self {
        Self {
            request,
            art_folder: None,
            options: Options::default(),
            goal,
        }
    }

    /// Runs every stage up to the goal. `pictures` holds those of an earlier run, and afterwards
    /// those of this one.
    pub fn run(
        &self,
        files: &dyn Files,
        pictures: &mut PictureCache,
        progress: &dyn Progress,
    ) -> Compiled {
        let mut compiled = self.read(files);
        self.draw(&mut compiled, files, pictures, progress);
        compiled
    }

    /// The first stage: reads the cards and decks, and checks the rules.
    pub fn read(&self, files: &dyn Files) -> Compiled {
        let mut request = self.request.clone();
        let (zips, failure) = match Zips::open(files, &mut request.files) {
            Ok(zips) => (zips, None),
            Err(failure) => (Zips::default(), Some(failure)),
        };
        request.files.retain(|_| failure.is_none());
        let mut gathered = gather(&zips.over(files), &request);
        if let Some((path, diagnostic)) = failure {
            let zip = Source::new(Address::User(path), String::new(), None);
            gathered.diagnostics = vec![diagnostic.at(Span::whole(gathered.sources.add(zip)))];
            gathered.complete = false;
        }
        let mut compiled = Compiled {
            sources: gathered.sources,
            diagnostics: Vec::new(),
            collection: gathered.collection,
            guesses: gathered.guesses,
            drawing: None,
            is_skippable: false,
            excused: 0,
            known: Vec::new(),
            complete: gathered.complete,
            looks: gathered.looks,
            prints: gathered.prints,
            file: (!self.request.files.is_empty()).then(|| Span::whole(FileId::default())),
            wording: self.request.wording,
            zips,
        };
        let mut found = gathered.diagnostics;
        check_rules(&mut compiled.collection, &mut found);
        compiled.merge(found);
        compiled
    }

    /// The second stage: plans the print and draws the cards, as far as the goal asks.
    pub fn draw(
        &self,
        compiled: &mut Compiled,
        files: &dyn Files,
        pictures: &mut PictureCache,
        progress: &dyn Progress,
    ) {
        if !compiled.complete || self.goal == Goal::Rules {
            return;
        }
        let Compiled {
            sources,
            collection,
            file,
            zips,
            ..
        } = compiled;
        let mounted = zips.over(files);
        let files: &dyn Files = &mounted;
        let mut found = Vec::new();
        let art_folder = self.art_folder.as_deref();
        let mut plan = PrintPlan::new(
            collection,
            &compiled.prints,
            &self.options,
            *file,
            &compiled.diagnostics,
            &mut found,
        );
        let (bleed, backs) = match self.goal {
            Goal::Cards { bleed } => (bleed, true),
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
            &compiled.looks,
            collection,
            needs,
            files,
            sources,
            art_folder,
            &mut found,
        );
        let images = ImageLoader::new(files, sources, art_folder, std::mem::take(pictures));
        let pass = RenderPass {
            templates: &templates,
            collection,
            images: &images,
            look,
        };

        let leniency = match self.goal {
            Goal::Print => Leniency::of_plan(&plan),
            _ => Leniency::of_options(&self.options),
        };
        // Faces that will not be printed are dropped at once, to save memory.
        let spoils = |found: &[Diagnostic]| self.goal == Goal::Print && leniency.is_hopeless(found);
        let is_spoilt = spoils(&compiled.diagnostics) || spoils(&found);
        let unwanted = AtomicBool::new(self.goal == Goal::Check || is_spoilt);
        let keep = |found: &[Diagnostic]| {
            unwanted.fetch_or(spoils(found), Relaxed);
            !unwanted.load(Relaxed)
        };
        let mut drawn = match self.goal {
            Goal::Plan => vec![Default::default(); collection.cards.len()],
            _ => pass.all(&compiled.known, progress, &keep),
        };
        let blank = needs.blank.then(|| pass.blank()).map(|(sides, problems)| {
            found.extend(problems);
            sides
        });
        for (card, (_, problems)) in drawn.iter_mut().enumerate() {
            larger::offer(problems, card, &pass, &plan.setup);
        }
        *pictures = images.into_cache();
        drop(mounted);

        let read = std::mem::take(&mut compiled.diagnostics);
        let owners = owners(&read, collection, sources).into_iter();
        let owners = owners.map(|owner| owner.map(|(owner, _)| owner));
        let mut owned: Vec<Owned> = read.into_iter().zip(owners).collect();
        owned.extend(found.into_iter().map(|diagnostic| (diagnostic, None)));
        let (mut sides, mut with_diagnostics) = (Vec::with_capacity(drawn.len()), Vec::new());
        for (at, (card, (drawn, problems))) in collection.cards.iter_mut().zip(drawn).enumerate() {
            card.faulty |= problems.iter().any(Diagnostic::is_error);
            card.copies = plan.copies_of(card);
            with_diagnostics.extend((!problems.is_empty()).then_some(at));
            for diagnostic in problems {
                // Past a limit on steps the later cards are not drawn, so it is not this card's alone.
                let owner = (diagnostic.code != Code::TooLarge).then_some(Owner::Card(at));
                owned.push((diagnostic, owner));
            }
            sides.push(drawn);
        }
        let errors = |owned: &[Owned]| owned.iter().filter(|(it, _)| it.is_error()).count();
        let before = errors(&owned);
        compiled.is_skippable = leniency.apply(&mut owned, &mut plan, collection);
        compiled.excused = before - errors(&owned);
        let mut found: Vec<Diagnostic> = owned.into_iter().map(|(it, _)| it).collect();
        let drawing = Drawing {
            plan,
            templates,
            sides,
            blank,
            with_diagnostics,
        };
        let print_job = drawing.print_job(collection);
        found.extend(
            print_job
                .and_then(PrintJob::check_rules)
                .map(|diagnostic| Diagnostic {
                    span: *file,
                    ..diagnostic
                }),
        );
        found.extend(progress.check().err());
        compiled.drawing = Some(drawing);
        compiled.merge(found);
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
    fn merge(&mut self, found: Vec<Diagnostic>) {
        found
            .into_iter()
            .for_each(|diagnostic| self.add(diagnostic));
        crate::diagnostic::finish(&mut self.diagnostics, &self.sources);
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
