//! From a plan and the drawn cards to pages and PDF bytes.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Arc;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use rustc_hash::FxHashMap;

use super::box_page::BoxArt;
use super::record::Look;
use super::{LabelledCard, PrintPlan, Record, rules_page};
use crate::collection::Collection;
use crate::diagnostic::words::listed;
use crate::diagnostic::{Code, Diagnostic};
use crate::export::pdf;
use crate::game::{FieldId, Value};
use crate::imposition::{self, Backs, Document, Grid, Pen};
use crate::layout::{Sides, Templates};
use crate::rules::RuleBook;
use crate::scene::Face;
use crate::text::Keyword;

/// All that a print is made from.
#[derive(Clone, Copy)]
pub struct PrintJob<'a> {
    pub collection: &'a Collection,
    pub plan: &'a PrintPlan,
    /// The first of the plan's grids.
    pub grid: &'a Grid,
    pub templates: &'a Templates,
    /// The card that the page of rules explains.
    pub labelled: Option<&'a LabelledCard>,
    /// One for each of the collection's cards.
    pub sides: &'a [Sides],
    pub blank: Option<&'a Sides>,
    /// One for each of the plan's boxes, if the game has a layout for them.
    pub box_fronts: &'a [Face],
}

/// Pages that are ready to be written.
pub struct Printout<'a> {
    print_job: PrintJob<'a>,
    pub document: Document,
    /// With every copy and blank card counted.
    pub cards: u64,
    /// The designs on the pages, and how they look.
    looks: Vec<(usize, Look)>,
}

impl<'a> PrintJob<'a> {
    /// The pages of the plan. With a `record`, the cards that still look as it says are left out,
    /// and if all do, there are no pages.
    pub fn print(self, record: Option<&Record>) -> Printout<'a> {
        let prints: Vec<_> = self
            .plan
            .designs()
            .into_par_iter()
            .filter_map(|design| self.fingerprinted(design))
            .collect();
        let mut faces = Faces::default();
        let (mut looks, mut chosen) = (Vec::with_capacity(prints.len()), FxHashMap::default());
        for (design, sides, front, back) in prints {
            let look = Look::new(front, back, self.plan.setup.scale);
            if !record.is_some_and(|record| record.holds(self.name(design), &look)) {
                let sides = faces.add(sides, front, back);
                faces.bookmark(sides.front, self.name(design));
                chosen.insert(design, sides);
            }
            looks.push((design, look));
        }
        let mut cards = Vec::new();
        for (design, copies) in self.plan.cards() {
            cards.extend(
                chosen
                    .get(&design)
                    .into_iter()
                    .flat_map(|&sides| std::iter::repeat_n(sides, copies as usize)),
            );
        }
        if record.is_none() || !cards.is_empty() || !self.plan.boxes.is_empty() {
            if let Some(blank) = self.blank {
                let sides = faces.add(
                    blank,
                    blank.front.fingerprint(),
                    Some(blank.back.fingerprint()),
                );
                faces.bookmark(sides.front, "Blank cards");
                cards.extend(std::iter::repeat_n(sides, self.plan.blanks as usize));
            }
            let pen = &mut Pen::plain(&self.templates.fonts);
            imposition::impose(&self.plan.grids, &cards, pen, &mut faces.document);
            self.add_boxes(&mut faces);
            faces.bookmark(faces.document.faces.len(), "Rules");
            // They come last, so that they cannot part a front from its back.
            self.rules()
                .0
                .into_iter()
                .for_each(|page| faces.document.add_page(page));
        }
        Printout {
            print_job: self,
            document: faces.document,
            cards: cards.len() as u64,
            looks,
        }
    }

    pub(super) fn add_boxes(self, faces: &mut Faces) {
        let (Collection { game, cards, .. }, setup) = (self.collection, &self.plan.setup);
        for (index, plan) in self.plan.boxes.iter().enumerate() {
            let sides = |design: &usize| self.sides.get(*design);
            let has = |design: &usize, field| {
                cards
                    .get(*design)
                    .is_some_and(|it| it.record.get(field).holds())
            };
            let mut designs = Vec::from_iter(
                plan.designs
                    .iter()
                    .filter(|&&it| cards.get(it).is_some_and(|it| !it.faulty)),
            );
            let usual = designs.iter().find(|it| !has(it, FieldId::BACK));
            let back = usual.or(designs.first()).and_then(|it| sides(it));
            // Upright cards with a picture of their own look best.
            designs.sort_by_key(|it| (sides(it).map(Sides::is_wide), !has(it, FieldId::ART)));
            let mut shown = Vec::from_iter(designs.into_iter().filter_map(sides).take(3));
            let size = shown.first().map(|it| it.front.size);
            shown.retain(|it| Some(it.front.size) == size);
            let is_upright = plan.inside.width < plan.inside.height;
            let back = back
                .or(self.blank)
                .map(|it| match it.is_wide() && is_upright {
                    true => it.turned().back,
                    false => it.back.clone(),
                });
            let art = BoxArt {
                plan,
                title: &game.title,
                by: game.by.as_deref(),
                language: &game.language(),
                front: self.box_fronts.get(index),
                back: back.as_deref(),
                shown: shown.iter().map(|it| &*it.front).collect(),
                low_ink: self.plan.low_ink,
            };
            faces.bookmark(faces.document.faces.len(), "Box");
            for page in art.pages(&self.templates.fonts, setup.margin) {
                let size = page.size;
                faces.document.add_page(page);
                if matches!(setup.backs, Backs::Duplex | Backs::DuplexShort) {
                    // Nothing may print on the inside of the box.
                    faces.document.add_page(Face::new(size, Vec::new()));
                }
            }
        }
    }

    /// The warning for letters on the rules pages that no font has.
    pub fn check_rules(self) -> Option<Diagnostic> {
        let missing: BTreeSet<char> = self.rules().1.into_iter().collect();
        let letters = listed(missing.iter().map(|letter| format!("`{letter}`")), "or");
        let diagnostic = Diagnostic::warning(
            Code::MissingGlyph,
            format!("no font has {letters}, so the rules page shows a box there"),
        );
        (!missing.is_empty()).then(|| {
            diagnostic.help("add a font that has it: font \"Mine\" { file: \"mine.ttf\" }")
        })
    }

    pub(super) fn rules(self) -> (Vec<Face>, Vec<char>) {
        if !self.plan.rules {
            return Default::default();
        }
        let all = &self.collection.cards;
        let printed = self.plan.designs().into_iter().filter_map(|it| all.get(it));
        let mut cards = Vec::from_iter(printed);
        if cards.is_empty() {
            cards.extend(all);
        }
        let is_used = |keyword: &&Keyword| {
            let powers = cards
                .iter()
                .flat_map(|card| &card.powers)
                .map(|it| &it.record);
            let records = cards.iter().map(|card| &card.record).chain(powers);
            let mut texts = records.flat_map(|it| it.values()).filter_map(Value::as_str);
            !keyword.reminder.is_empty() && texts.any(|text| keyword.is_in(text))
        };
        let keywords = self.templates.keywords().iter().filter(is_used);
        let keywords = keywords
            .map(|it| (it.heading(), it.explanation()))
            .collect();
        let book = RuleBook::for_cards(self.collection, &cards, keywords);
        let mut pen = Pen::new(self.templates.typesetter());
        let paper = (self.grid.page, self.plan.setup.margin);
        rules_page::pages(&book, self.labelled, paper, &mut pen)
    }

    fn fingerprinted(self, design: usize) -> Option<(usize, &'a Sides, u128, Option<u128>)> {
        let sides = self.sides.get(design)?;
        Some((
            design,
            sides,
            sides.front.fingerprint(),
            self.plan.has_backs().then(|| sides.back.fingerprint()),
        ))
    }

    fn name(self, design: usize) -> &'a str {
        self.collection
            .cards
            .get(design)
            .map_or("", |card| &card.record.name)
    }
}

impl<'a> Printout<'a> {
    /// Pages of which no record is kept.
    pub(super) fn new(print_job: PrintJob<'a>, document: Document, cards: u64) -> Self {
        Self {
            print_job,
            document,
            cards,
            looks: Vec::new(),
        }
    }

    /// See [`pdf::write`] for `progress`.
    pub fn write_pdf(
        &self,
        out: &mut dyn Write,
        progress: &dyn Fn(&'static str, usize, usize),
    ) -> io::Result<()> {
        let PrintJob {
            collection, plan, ..
        } = self.print_job;
        let settings = pdf::Settings {
            title: &collection.game.title,
            dpi: plan.dpi,
            backs: plan.setup.backs,
        };
        pdf::write(&self.document, &settings, out, progress)
    }

    /// Whether the plan leaves out some of the collection's designs.
    pub fn is_partial(&self) -> bool {
        self.looks.len() < self.print_job.sides.len()
    }

    /// The record once these pages are printed, given the one before.
    pub fn record(&self, before: Record) -> Record {
        before.after(
            self.looks
                .iter()
                .map(|(design, look)| (self.print_job.name(*design), look.clone())),
        )
    }
}

/// A document in which faces that look the same are one.
#[derive(Default)]
pub(super) struct Faces {
    pub document: Document,
    places: FxHashMap<u128, usize>,
}

impl Faces {
    /// Names a face in the PDF's outline, if any page comes to show it.
    pub fn bookmark(&mut self, face: usize, title: &str) {
        self.document.bookmarks.push((face, title.to_owned()));
    }

    pub fn add(&mut self, sides: &Sides, front: u128, back: Option<u128>) -> imposition::Sides {
        let mut place = |print, face: &Arc<Face>| {
            *self
                .places
                .entry(print)
                .or_insert_with(|| self.document.add_face(face.clone()))
        };
        let front = place(front, &sides.front);
        imposition::Sides {
            front,
            back: back.map_or(front, |back| place(back, &sides.back)),
        }
    }
}
