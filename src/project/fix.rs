//! Applies the fixes that have only one reading.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::compiled::Compiled;
use super::pipeline::Job;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::image::PictureCache;
use crate::limits;
use crate::progress::Progress;
use crate::source::{FileId, Files, FolderEntry, ReadError, decode};
use crate::syntax::{TextEdit, apply};

/// A fix can uncover another mistake, but not for ever.
const ROUNDS: usize = 20;

/// A card file after its fixes.
#[derive(Debug, Default)]
pub struct Fixed {
    /// In the file's own encoding.
    pub bytes: Vec<u8>,
    /// For each fix, its line and what it did.
    pub changes: Vec<(usize, String)>,
}

/// Fixes the card files of a collection until no certain fix is left, and gives those that change.
/// A file with damaged letters is left alone, since writing it back would lose them.
pub fn fix(job: &Job, files: &dyn Files, progress: &dyn Progress) -> BTreeMap<PathBuf, Fixed> {
    let mut draft = Draft {
        files,
        fixed: BTreeMap::new(),
    };
    let mut pictures = PictureCache::default();
    for _ in 0..ROUNDS {
        let run = job.run(&draft, &mut pictures, progress);
        // The game and the kinds say which keys there are, and so which colons are missing. A syntax
        // error in turn may hide the very name that another word seems to be a slip for.
        let changed = draft.apply(&run, |it| {
            matches!(it.code, Code::UnknownGame | Code::UnknownKind)
        }) || draft.apply(&run, |it| it.code == Code::Syntax)
            || draft.apply(&run, |_| true);
        if !changed {
            break;
        }
    }
    draft.fixed
}

/// The files as they are with the fixes so far.
struct Draft<'a> {
    files: &'a dyn Files,
    fixed: BTreeMap<PathBuf, Fixed>,
}

impl Draft<'_> {
    /// Applies the certain fixes of some diagnostics, and says whether that changed anything.
    fn apply(&mut self, run: &Compiled, wanted: impl Fn(&Diagnostic) -> bool) -> bool {
        let mut by_file: BTreeMap<FileId, Vec<&Fix>> = BTreeMap::new();
        for diagnostic in run.diagnostics.iter().filter(|it| wanted(it)) {
            let fix = diagnostic.fixes.iter().find(|fix| fix.certain);
            if let Some((fix, span)) = fix.and_then(|fix| Some((fix, fix.extent()?))) {
                by_file.entry(span.file).or_default().push(fix);
            }
        }
        let changed = by_file.into_iter();
        changed
            .filter_map(|(file, fixes)| self.apply_to(run, file, fixes))
            .count()
            > 0
    }

    fn apply_to(&mut self, run: &Compiled, file: FileId, mut fixes: Vec<&Fix>) -> Option<()> {
        let source = run.sources.get(file)?;
        let path = source.address.path();
        let bytes = self.read(path, limits::CARD_FILE_BYTES).ok()?;
        let encoding = decode(bytes.clone()).encoding;
        if encoding.encode(&source.text) != bytes {
            return None;
        }
        let fixed = self.fixed.entry(path.to_owned()).or_default();
        let (mut edits, mut done) = (Vec::new(), None);
        fixes.sort_by_key(|fix| fix.extent());
        for fix in fixes {
            let extent = fix.extent()?.range();
            // A fix that touches the one before it waits for the next round.
            if done < Some(extent.start) {
                done = Some(extent.end);
                edits.extend(
                    (fix.edits.iter()).map(|(span, text)| TextEdit::new(span.range(), text)),
                );
                (fixed.changes).push((source.position(extent.start).line, fix.title.clone()));
            }
        }
        fixed.changes.sort_by_key(|&(line, _)| line);
        fixed.bytes = encoding.encode(&apply(&source.text, &edits));
        Some(())
    }
}

impl Files for Draft<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        match self.fixed.get(path) {
            Some(fixed) => Ok(fixed.bytes.clone()),
            None => self.files.read(path, limit),
        }
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        self.files.list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        (self.files.stamp(path)).filter(|_| !self.fixed.contains_key(path))
    }
}
