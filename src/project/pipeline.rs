//! The pipeline: reads a collection, checks its rules and draws its cards. Each stage runs once.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::compiled::{Compiled, Drawing};
use super::larger;
use super::leniency::{Excuses, Leniency};
use super::mount::Zips;
use super::owner::{Owner, owners};
use crate::collection::{DeckColumn, Request, gather};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::game::CardSize;
use crate::image::{ImageLoader, PictureCache};
use crate::layout::{Look, Needs, RenderPass, Templates};
use crate::print::{BoxPlan, LabelledCard, Options, PrintJob, PrintPlan};
use crate::progress::Progress;
use crate::rules::check_rules;
use crate::source::{Address, FileId, Files, Source, Span};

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
        request.language = self.options.language.clone().or(request.language);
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
            ownership: gathered.ownership,
        };
        let mut found = gathered.diagnostics;
        check_rules(&mut compiled.collection, &mut found);
        if request.deck_column == DeckColumn::Advisory && !request.all_meet {
            excuse_sheet_decks(&compiled, &mut found);
        }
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
            _ => (
                plan.setup.face_bleed(),
                plan.has_backs() || !plan.boxes.is_empty(),
            ),
        };
        let look = Look {
            size: plan.card_size(),
            bleed,
            low_ink: plan.low_ink,
            art_fit: plan.art_fit,
            backs,
        };
        let needs = Needs {
            backs,
            blank: plan.blanks > 0,
            size: look.size,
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
        let box_front = |plan: &BoxPlan| {
            let size = CardSize::new(plan.inside.width, plan.inside.height);
            let (face, problems) = pass.box_front(&plan.name, size)?;
            found.extend(problems);
            Some(face)
        };
        let box_fronts = plan.boxes.iter().filter_map(box_front).collect();
        for (card, (_, problems)) in drawn.iter_mut().enumerate() {
            larger::offer(problems, card, &pass, &plan.setup);
        }
        let labelled = (plan.rules && self.goal != Goal::Plan)
            .then(|| LabelledCard::choose(&pass, &plan.designs()));
        *pictures = images.into_cache();
        drop(mounted);

        let read = std::mem::take(&mut compiled.diagnostics);
        let owners = owners(&read, collection, sources);
        let mut owned = Vec::from_iter(read.into_iter().zip(owners));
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
        let Excuses {
            excused,
            is_skippable,
        } = leniency.apply(&mut owned, &mut plan, collection);
        (compiled.excused, compiled.is_skippable) = (excused, is_skippable);
        let mut found: Vec<Diagnostic> = owned.into_iter().map(|(it, _)| it).collect();
        let drawing = Drawing {
            plan,
            templates,
            sides,
            blank,
            box_fronts,
            labelled: labelled.flatten(),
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

/// Turns the errors of the decks in a spreadsheet into warnings. The decks stay illegal.
fn excuse_sheet_decks(run: &Compiled, found: &mut [Diagnostic]) {
    let is_cell = |span: &Span| {
        run.sources
            .get(span.file)
            .is_some_and(|it| it.grid.is_some())
    };
    let places = run.collection.decks.iter().map(|deck| deck.record.span);
    let places = BTreeSet::from_iter(places.filter(is_cell));
    for diagnostic in found.iter_mut().filter(|it| it.is_error()) {
        if diagnostic.span.is_some_and(|span| places.contains(&span)) {
            diagnostic.severity = Severity::Warning;
        }
    }
}
