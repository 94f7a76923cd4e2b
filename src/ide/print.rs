//! The sheets of a print, its options as a form, and its PDF.

use std::path::Path;
use std::sync::Arc;

use super::edit::PRINT;
use super::listener::Reporter;
use super::model::{Bytes, Field, File, Form, Page, Printed, Sheets};
use super::{Analysis, Caches, Faces, Listener, Refusal, Workspace, form};
use crate::diagnostic::{Code, Diagnostic, Wording};
use crate::export::names::allowed_on_windows;
use crate::game::schema;
use crate::imposition::{Backs, Document};
use crate::print::Record;
use crate::project::{self, Compiled, Goal, Job, MemorySink, Sink};
use crate::source::Files;

/// Where the command line writes the PDF and its record, when it is run in the project's folder.
const PDF: &str = "out/main.pdf";
pub(super) const RECORD: &str = "out/main.printed";
/// The options that most people need, in order. The rest are advanced.
const USUAL: [&str; 9] = [
    "paper",
    "copies",
    "deck",
    "backs",
    "marks",
    "low-ink",
    "box",
    "thickness",
    "language",
];

impl Workspace {
    pub fn sheets(&mut self) -> Sheets {
        let (analysis, job) = (self.analysis(), Self::job(Goal::Print));
        let record = self.files.get(RECORD);
        analysis.sheets(&job, &self.files, record, &mut self.caches, &mut self.faces)
    }

    /// The same bytes as the command line builds, under this name.
    pub fn pdf(&mut self, name: &str, listener: Listener<'_>) -> Result<Printed, Refusal> {
        let (sink, progress) = (MemorySink::default(), Reporter::new(listener));
        if let Some(record) = self.files.get(RECORD) {
            sink.write_bytes(Path::new(RECORD), record)?;
        }
        let mut run = Self::job(Goal::Print).run(&self.files, &mut self.caches.pictures, &progress);
        let built = run.build(Path::new(PDF), &sink, &progress);
        let output = built.ok_or_else(|| Refusal::stopped(&run))?.output;
        let path = output.ok_or_else(|| Refusal::new(UNCHANGED))?.path;
        let mut files = sink.into_files();
        let mut take = |path: &str| files.remove(Path::new(path));
        let ending = if path == PDF { ".pdf" } else { "-changed.pdf" };
        Ok(Printed {
            pdf: File::download(name, ending, take(&path).unwrap_or_default()),
            record: take(RECORD).map(|bytes| File {
                path: RECORD.to_owned(),
                bytes: Bytes(bytes),
            }),
        })
    }

    /// The two-sided test sheet, on the paper of the print and around its back offset.
    pub fn calibration(&mut self) -> Result<File, Refusal> {
        let setup = self.analysis().compiled.plan(&Default::default()).setup;
        let backs = match setup.backs {
            Backs::DuplexShort => Backs::DuplexShort,
            _ => Backs::Duplex,
        };
        let (sink, path) = (MemorySink::default(), Path::new(PDF));
        project::calibration(
            setup.paper,
            backs,
            setup.back_offset,
            Wording::Labels,
            path,
            &sink,
        )?;
        let bytes = sink.into_files().remove(path).unwrap_or_default();
        Ok(File::download("Printer test", ".pdf", bytes))
    }
}

const UNCHANGED: &str = "No card looks different since the last print.";

impl Analysis {
    /// The pages that a job on the same files prints. Each is drawn only when `faces` is asked for
    /// it. `record` is that of the last print.
    pub fn sheets(
        &self,
        job: &Job,
        files: &dyn Files,
        record: Option<&[u8]>,
        caches: &mut Caches,
        faces: &mut Faces,
    ) -> Sheets {
        let run = job.run(files, &mut caches.pictures, &());
        let (none, errors): (Vec<Diagnostic>, Vec<_>) = (run.diagnostics.iter())
            .filter(|diagnostic| diagnostic.is_error())
            .cloned()
            .partition(|diagnostic| diagnostic.code == Code::NoCards);
        let (document, cards, advice) = match run.print_job() {
            Some(print) => {
                let record = record.filter(|_| print.plan.changed);
                let printout = print.print(record.and_then(|it| Record::read(it).ok()).as_ref());
                let advice = match printout.document.pages.is_empty() {
                    true => UNCHANGED.to_owned(),
                    false => print.plan.advice(job.request.wording),
                };
                (printout.document, printout.cards, advice)
            }
            None => {
                let why = none
                    .into_iter()
                    .next()
                    .filter(|_| !run.collection.cards.is_empty());
                let why = why.map(|why| Refusal::from(why).to_string());
                (Document::default(), 0, why.unwrap_or_default())
            }
        };
        let document = Arc::new(document);
        let pages = faces.add_pages(&document).into_iter().zip(&document.pages);
        let pages = pages.map(|(face, page)| Page {
            face,
            width: page.size.width,
            height: page.size.height,
        });
        Sheets {
            form: self.print_form(),
            pages: pages.collect(),
            cards: cards as u32,
            errors: self.diagnostic_views(&errors),
            forcible: run.is_forcible(),
            skippable: run.is_skippable,
            advice,
        }
    }

    fn print_form(&self) -> Form {
        let field = |key: &schema::Key| Field {
            advanced: !USUAL.contains(&key.name),
            ..self.key_field(key)
        };
        let mut fields: Vec<Field> = schema::PRINT.keys().map(field).collect();
        fields.sort_by_key(|field| {
            USUAL
                .iter()
                .position(|key| *key == field.key)
                .unwrap_or(USUAL.len())
        });
        let blocks = self.compiled.prints.iter().rev();
        let values = blocks.flat_map(|block| form::values(&fields, block, |key| key));
        Form {
            id: PRINT.to_owned(),
            values: values.collect(),
            fields,
            formulas: Vec::new(),
        }
    }
}

impl File {
    /// A file to download, named after the project.
    pub(super) fn download(name: &str, ending: &str, bytes: Vec<u8>) -> Self {
        Self {
            path: file_stem(name) + ending,
            bytes: Bytes(bytes),
        }
    }
}

/// A project's name as a file can have it.
pub(super) fn file_stem(name: &str) -> String {
    match name.trim_matches([' ', '.']) {
        "" => "cards".to_owned(),
        name => allowed_on_windows(&name[..name.floor_char_boundary(120)]),
    }
}

impl Refusal {
    /// For a job that an error has stopped.
    pub(super) fn stopped(run: &Compiled) -> Self {
        let first = run.diagnostics.iter().find(|it| it.is_error());
        first.cloned().map_or_else(Self::unsuitable, Self::from)
    }

    pub(super) fn failed(error: std::io::Error) -> Self {
        Self::new(format!("This cannot be made: {error}."))
    }
}
