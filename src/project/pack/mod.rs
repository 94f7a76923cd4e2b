//! Packs a file and all that it uses into a zip, with `main.cards` at the top.

mod places;
pub(super) mod references;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub(super) use self::places::Places;
use super::compiled::Compiled;
use super::folder::{self, MAIN};
use super::mount::Zips;
use super::pipeline::{Goal, Job};
use super::report::Output;
use super::sink::Sink;
use super::starter::use_sheet;
use crate::collection::Request;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::image::PictureCache;
use crate::lock::locked;
use crate::progress::Progress;
use crate::source::{self, FileMap, Files, FolderEntry, MemoryFiles, ReadError, portable, tidy};
use crate::{import, syntax};

impl Job {
    /// Writes the zip, once it is known to give the same cards. Cards that break a rule or overflow
    /// are packed all the same: a friend may help to mend them.
    pub fn pack(
        &self,
        files: &dyn Files,
        path: &Path,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> (Compiled, Option<Output>) {
        let (mut run, folder) = self.collect(files, progress);
        for diagnostic in &mut run.diagnostics {
            if matches!(
                diagnostic.code,
                Code::Rule(_) | Code::TextOverflow | Code::NoCards
            ) {
                diagnostic.severity = diagnostic.severity.min(Severity::Warning);
            }
        }
        if run.is_stopped(false) {
            return (run, None);
        }
        let write = || {
            source::check_sizes(folder.values().map(|bytes| bytes.len() as u64))
                .map_err(|error| folder::refusal(&path.to_string_lossy(), &error))?;
            compare(&run, &folder, progress)?;
            sink.write(path, &mut |out| {
                let files = folder.iter().map(|(path, bytes)| (&**path, &**bytes));
                out.write_all(&source::zip(files)?)
            })?;
            sink.commit()
        };
        let written = write().map_err(|diagnostic| run.add(diagnostic)).ok();
        let output = written.map(|()| Output::new(path, run.collection.cards.len() as u64));
        (run, output)
    }

    /// The job's file as `main.cards`, and all that it uses as files beside and below that.
    pub fn collect(&self, files: &dyn Files, progress: &dyn Progress) -> (Compiled, FileMap) {
        let mut job = drawing_job(self.request.clone());
        job.art_folder.clone_from(&self.art_folder);
        // A zip that cannot be opened stays in the request, and the run reports it.
        let zips = Zips::open(files, &mut job.request.files);
        let zips = zips.unwrap_or_default();
        let mounted = zips.over(files);
        let recorder = Recorder::new(&mounted);
        let run = job.run(&recorder, &mut PictureCache::quick(), progress);
        let references = references::find(&run.sources, &recorder, job.art_folder.as_deref());
        let mut read = recorder.into_files();

        let first = run.sources.get(Default::default());
        let first = first.map(|it| tidy(it.address.path())).unwrap_or_default();
        let bytes = read.get(&first).map_or(&[][..], Vec::as_slice);
        let is_sheet = import::is_spreadsheet(&first) && !import::is_misnamed(&first, bytes);
        let places = Places::new(&mounted, &first, is_sheet, read.keys());
        references::rewrite(&references, &places, &mut read);
        let placed = |(path, bytes): (PathBuf, _)| Some((places.of(&path)?.to_owned(), bytes));
        let mut folder: FileMap = read.into_iter().filter_map(placed).collect();

        let game = format!("game {}\n\n", run.collection.game.name);
        if let Some(sheet) = places.of(&first).filter(|_| is_sheet) {
            let cards = use_sheet(&portable(sheet), &job.request.choice);
            folder.insert(MAIN.into(), (game + &cards).into());
        } else if let Some(main) = folder.get_mut(Path::new(MAIN))
            && job.request.game.is_some()
        {
            let source::Decoded { text, encoding, .. } = source::decode(main.clone());
            let blocks = syntax::parse(&text, Default::default(), 0).blocks;
            if !blocks.iter().any(|block| block.keyword() == "game") {
                *main = encoding.encode(&(game + &text));
            }
        }
        (run, folder)
    }
}

/// A job that reads every picture and font, of fronts and backs alike.
pub(super) fn drawing_job(request: Request) -> Job {
    let mut job = Job::new(request, Goal::Cards { bleed: 0.0 });
    job.request.house_rules = true;
    (job.options.no_paper, job.options.every_design) = (true, true);
    job
}

/// Fails if a card would look different in the packed folder.
fn compare(run: &Compiled, folder: &FileMap, progress: &dyn Progress) -> Result<(), Diagnostic> {
    let job = drawing_job(Request::new(vec![MAIN.into()]));
    let packed = job.run(
        &MemoryFiles::of(folder.clone()),
        &mut PictureCache::quick(),
        progress,
    );
    progress.check()?;
    let look = |run: &Compiled, card: usize| {
        let sides = run.drawing.as_ref()?.sides.get(card)?;
        Some((sides.front.fingerprint(), sides.back.fingerprint()))
    };
    let mut cards = run.collection.cards.iter().enumerate();
    let Some((_, card)) = cards.find(|(at, _)| look(run, *at) != look(&packed, *at)) else {
        return Ok(());
    };
    let name = quoted(&card.record.name);
    let message =
        format!("{name} would look different in the zip, where a file of it is not found");
    let help = "move its pictures into the folder of the file that names them";
    Err(Diagnostic::error(Code::MissingFile, message)
        .at(card.record.span)
        .help(help))
}

/// Keeps each file that is read, by its tidied path.
pub(super) struct Recorder<'a> {
    files: &'a dyn Files,
    read: Mutex<FileMap>,
}

impl<'a> Recorder<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        let read = Mutex::default();
        Self { files, read }
    }

    pub fn into_files(self) -> FileMap {
        std::mem::take(&mut locked(&self.read))
    }
}

impl Files for Recorder<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        let bytes = self.files.read(path, limit)?;
        let mut read = locked(&self.read);
        read.entry(tidy(path)).or_insert_with(|| bytes.clone());
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        self.files.list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }
}
