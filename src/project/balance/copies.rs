//! A folder with the players' files and all that they use, which works as it is.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::draft::Draft;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::image::PictureCache;
use crate::play::MatchRequest;
use crate::progress::Progress;
use crate::project::pack::{Places, Recorder, drawing_job, references};
use crate::project::{Job, Sink};
use crate::source::{FileMap, Files, common_folder, tidy};
use crate::syntax::name_key;

pub struct Copies {
    /// By the paths that they are written to.
    files: FileMap,
    /// The copy of each file that the job names.
    pub players: Vec<PathBuf>,
    /// Each spreadsheet whose copy has another format, and that copy's name.
    pub converted: Vec<(PathBuf, PathBuf)>,
}

impl Copies {
    /// Fails if a copy would replace one of the files that are read.
    pub(super) fn of(
        draft: &Draft<'_>,
        folder: &Path,
        progress: &dyn Progress,
    ) -> Result<Self, Diagnostic> {
        let job = Job {
            art_folder: draft.job.art_folder.clone(),
            ..drawing_job(draft.job.request.clone())
        };
        let recorder = Recorder::new(draft);
        let mut evening = job.evening(&recorder, &MatchRequest::default());
        evening.draw((&job, 0.0), &recorder, &mut PictureCache::quick(), progress);
        let references =
            references::find(&evening.run().sources, &recorder, job.art_folder.as_deref());
        let mut read = recorder.into_files();

        let named = Vec::from_iter(job.request.files.iter().map(|path| tidy(path)));
        let places = Places::within(draft, &tops(draft, &named, &read), None, read.keys());
        references::rewrite(&references, &places, &mut read);
        let place = |path: &PathBuf| Some(folder.join(places.of(path)?));
        let converted = draft.converted.iter().map(|(old, _)| old);
        let originals = read
            .keys()
            .chain(converted)
            .map(|path| draft.identity(path));
        let originals = FxHashSet::from_iter(originals);
        let is_original = |path: &PathBuf| originals.contains(&draft.identity(path));
        if let Some(path) = read.keys().filter_map(place).find(is_original) {
            let message = format!(
                "the copy would replace the original {}",
                quoted(&path.to_string_lossy())
            );
            let help = "name another folder, such as `-o fair`";
            return Err(Diagnostic::error(Code::WriteFailed, message).help(help));
        }
        let placed = |(path, bytes)| Some((place(&path)?, bytes));
        Ok(Self {
            players: named.iter().filter_map(place).collect(),
            files: read.into_iter().filter_map(placed).collect(),
            converted: draft.converted.clone(),
        })
    }

    pub(super) fn write(&self, sink: &dyn Sink) -> Result<(), Diagnostic> {
        let mut files = self.files.iter();
        files.try_for_each(|(path, bytes)| sink.write_bytes(path, bytes))?;
        sink.commit()
    }
}

/// The folders whose files go to the top of the copy: each player's own, unless two files would
/// then have one name.
fn tops(files: &dyn Files, named: &[PathBuf], read: &FileMap) -> Vec<PathBuf> {
    let parent = |path: &PathBuf| path.parent().unwrap_or(Path::new("")).to_owned();
    let own = Vec::from_iter(named.iter().map(parent));
    let name = |path: &PathBuf| Some(name_key(&path.file_name()?.to_string_lossy()));
    let names = FxHashSet::from_iter(read.keys().map(name));
    if names.len() == read.len() || own.iter().all(|folder| *folder == own[0]) {
        return own;
    }
    let real = Vec::from_iter(named.iter().map(|path| files.identity(path)));
    vec![common_folder(real.iter().map(PathBuf::as_path))]
}
