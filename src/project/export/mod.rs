//! Exports: a picture of each card, a PDF for a print shop, a deck to play online, or a spreadsheet.

mod pictures;
mod room;
mod shop_pdf;
mod spreadsheet;
mod table;
mod tabletop;

use std::path::PathBuf;

use super::compiled::{Compiled, Drawing};
use super::pipeline::{Goal, Job};
use super::report::Output;
use super::sink::Sink;
use crate::collection::Collection;
use crate::diagnostic::Diagnostic;
use crate::export::shop::{Preset, SHOP_DPI};
use crate::image::PictureCache;
use crate::layout::Sides;
use crate::progress::Progress;
use crate::source::Files;

/// What an export makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Png,
    Svg,
    Tts,
    Csv,
    /// For a print shop.
    Pdf,
    /// For virtualtabletop.io.
    Vtt,
}

impl Target {
    /// How the name of its file ends, if it is one file and not a folder.
    pub fn ending(self) -> Option<&'static str> {
        match self {
            Self::Csv => Some(".csv"),
            // `build` writes NAME.pdf.
            Self::Pdf => Some("-shop.pdf"),
            Self::Vtt => Some(".vtt"),
            Self::Png | Self::Svg | Self::Tts => None,
        }
    }

    /// The dots an inch, unless an option gives them. A room's pictures go to every player.
    pub fn usual_dpi(self) -> f32 {
        match self {
            Self::Vtt => 150.0,
            Self::Pdf => 600.0,
            _ => SHOP_DPI,
        }
    }
}

/// The settings of an export, beside those of its [`Job`].
pub struct Export {
    pub target: Target,
    /// The folder, or the file if the target has an [ending](Target::ending).
    pub path: PathBuf,
    /// What a Tabletop Simulator deck and its files are called.
    pub name: String,
    pub dpi: f32,
    /// A print shop's size, for PNG.
    pub preset: Option<Preset>,
    /// Also writes each different back, for PNG and SVG, or for a PDF each card's back.
    pub backs: bool,
    /// Where Tabletop Simulator will find the pictures, if not where they are written.
    pub base_url: Option<String>,
}

/// One export under way.
struct Writer<'a> {
    export: &'a Export,
    job: &'a Job,
    run: &'a Compiled,
    drawing: &'a Drawing,
    files: &'a dyn Files,
    sink: &'a dyn Sink,
    progress: &'a dyn Progress,
}

impl Export {
    /// Runs the job as far as this export needs, and writes the files unless an error stops that.
    pub fn run(
        &self,
        mut job: Job,
        files: &dyn Files,
        pictures: &mut PictureCache,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> (Compiled, Option<Vec<Output>>) {
        job.options.no_paper = true;
        job.options.every_design = matches!(self.target, Target::Png | Target::Svg);
        job.options.every_design |= self.target == Target::Pdf && job.options.copies.is_none();
        job.options.copies = job.options.copies.or(job.options.every_design.then_some(1));
        job.goal = match self.target {
            // A spreadsheet holds any text, also one that would overflow its card.
            Target::Csv => Goal::Plan,
            _ => Goal::Cards {
                bleed: self.bleed(&job),
            },
        };
        let mut run = job.run(files, pictures, progress);
        let Some(drawing) = run.drawing.as_ref().filter(|_| !run.is_stopped(false)) else {
            return (run, None);
        };
        let writer = Writer {
            export: self,
            job: &job,
            run: &run,
            drawing,
            files,
            sink,
            progress,
        };
        let written = match self.target {
            Target::Png | Target::Svg => writer.pictures(),
            Target::Tts => writer.tabletop(),
            Target::Csv => writer.spreadsheet(),
            Target::Pdf => writer.shop_pdf(),
            Target::Vtt => writer.room(),
        };
        let written = written.and_then(|written| sink.commit().map(|()| written));
        let written = written.map_err(|diagnostic| run.add(diagnostic)).ok();
        (run, written)
    }

    fn bleed(&self, job: &Job) -> f32 {
        let preset = self.preset.map(|_| Preset::BLEED);
        preset.or(job.options.bleed).unwrap_or(0.0)
    }
}

impl Writer<'_> {
    fn sides(&self, design: usize) -> Option<Sides> {
        self.drawing.sides.get(design).cloned()
    }

    /// Places a problem where this design gets its size, if its kind gives it one.
    fn at_size(&self, design: usize, diagnostic: Diagnostic) -> Diagnostic {
        let Collection { game, cards, .. } = &self.run.collection;
        let span = cards
            .get(design)
            .and_then(|it| game.size_span(it.record.kind));
        Diagnostic { span, ..diagnostic }
    }

    /// The name that players see, which is in the card's language.
    fn printed_name(&self, design: usize) -> &str {
        let card = self.run.collection.cards.get(design);
        card.map_or("", |card| card.record.printed_name())
    }

    fn name(&self, design: usize) -> &str {
        let card = self.run.collection.cards.get(design);
        card.map_or("", |card| &card.record.name)
    }
}
