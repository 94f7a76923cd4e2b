//! The jobs that write a PDF: the cards, and the test sheet for a printer.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::compiled::Compiled;
use super::report::Output;
use super::sink::{Cancellable, Sink};
use crate::diagnostic::words::{quoted, strip_controls};
use crate::diagnostic::{Diagnostic, Wording};
use crate::export::pdf;
use crate::font::Fonts;
use crate::imposition::{self, Backs, Pen};
use crate::print::{PrintJob, Record};
use crate::progress::Progress;
use crate::scene::geometry::Size;
use crate::source::ReadError;

/// What a build did.
#[derive(Default)]
pub struct Built {
    /// `None` if only changed cards were wanted, and there are none.
    pub output: Option<Output>,
    /// Sentences about a print record that could not be read or written.
    pub notes: Vec<String>,
}

impl Compiled {
    /// Writes the PDF to `path`, and beside it the record of how each card looked. If only changed
    /// cards are wanted, the PDF's name ends in `-changed`. Gives `None` once an error is added.
    pub fn build(
        &mut self,
        path: &Path,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> Option<Built> {
        let built = build(self.print_job()?, path, sink, progress);
        built.map_err(|diagnostic| self.add(diagnostic)).ok()
    }
}

fn build(
    job: PrintJob<'_>,
    path: &Path,
    sink: &dyn Sink,
    progress: &dyn Progress,
) -> Result<Built, Diagnostic> {
    let (mut built, is_file) = (Built::default(), !sink.is_stream(path));
    let record_path = beside(path, ".printed");
    let earlier = || match sink.earlier(&record_path) {
        Ok(bytes) => Record::read(&bytes),
        Err(ReadError::NotFound) => Err("is missing"),
        Err(_) => Err("cannot be read"),
    };
    let before = job.plan.changed.then(earlier).transpose();
    let before = before.unwrap_or_else(|why| {
        let name = quoted(&record_path.to_string_lossy());
        let note =
            format!("The record of the last build ({name}) {why}, so every card is printed.");
        built.notes.push(note);
        None
    });
    let printout = job.print(before.as_ref());
    if printout.document.pages.is_empty() {
        return Ok(built);
    }
    let path = match job.plan.changed && is_file {
        true => beside(path, "-changed.pdf"),
        false => path.to_owned(),
    };
    let tell = |things, done, total| progress.stage(&format!("Writing {things}"), done, total);
    sink.write(&path, &mut |out| {
        printout.write_pdf(&mut Cancellable { out, progress }, &tell)
    })?;
    sink.commit()?;

    if is_file && !job.collection.cards.is_empty() {
        let before = before.or_else(|| printout.is_partial().then(earlier)?.ok());
        let record = printout.record(before.unwrap_or_default()).to_bytes();
        if !sink.earlier(&record_path).is_ok_and(|old| old == record)
            && let Err(failure) = sink
                .write_bytes(&record_path, &record)
                .and_then(|()| sink.commit())
        {
            let why = strip_controls(&failure.message);
            let note = format!("A print of the changed cards will not know of this build: {why}.");
            built.notes.push(note);
        }
    }
    built.output = Some(Output {
        pages: printout.document.pages.len(),
        ..Output::new(&path, printout.cards)
    });
    Ok(built)
}

/// The same path with another ending.
fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(ending);
    path.with_file_name(name)
}

/// Writes the two pages that show how far a printer's backs miss their fronts.
pub fn calibration(
    paper: Size,
    backs: Backs,
    back_offset: (f32, f32),
    wording: Wording,
    path: &Path,
    sink: &dyn Sink,
) -> Result<(), Diagnostic> {
    let fonts = Fonts::default();
    let document = imposition::calibration(paper, back_offset, wording, &mut Pen::plain(&fonts))?;
    let settings = pdf::Settings {
        title: "Printer test",
        dpi: f32::INFINITY,
        backs,
    };
    sink.write(path, &mut |out: &mut dyn Write| {
        pdf::write(&document, &settings, out, &|_, _, _| {})
    })?;
    sink.commit()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::*;
    use crate::collection::Request;
    use crate::project::{Goal, Job, MemorySink};
    use crate::source::MemoryFiles;

    /// Cancels the job once it has come to this stage.
    struct CancelAt(&'static str, AtomicBool);

    impl Progress for CancelAt {
        fn stage(&self, doing: &str, _: usize, _: usize) {
            self.1.fetch_or(doing.starts_with(self.0), Relaxed);
        }

        fn is_cancelled(&self) -> bool {
            self.1.load(Relaxed)
        }
    }

    #[test]
    fn a_cancelled_build_writes_nothing() {
        let cards = "card \"Pebble\" { hearts: 4, attack: 3, defense: 3 }";
        let files = MemoryFiles::default().with("a.cards", cards);
        let job = Job::new(Request::new(vec!["a.cards".into()]), Goal::Print);
        for (stage, written) in [("Drawing", 0), ("Writing", 0), ("Never", 2)] {
            let (progress, sink) = (CancelAt(stage, false.into()), MemorySink::default());
            let mut run = job.run(&files, &mut Default::default(), &progress);
            let built = run.build(Path::new("a.pdf"), &sink, &progress);
            assert_eq!(
                (built.is_some(), sink.into_files().len()),
                (written > 0, written)
            );
        }
    }
}
