//! The players' files as they are after some changes. The files themselves are only read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::change::Change;
use crate::import::{self, CellEdit, Rewritten};
use crate::limits;
use crate::project::{Compiled, Job};
use crate::raster::is_picture_name;
use crate::source::{
    self, Address, FileMap, Files, FolderEntry, ReadError, Source, decode, is_zip, tidy,
};
use crate::syntax::{self, TextEdit, apply, quote};

#[derive(Clone)]
pub struct Draft<'a> {
    files: &'a dyn Files,
    /// The job that reads this draft.
    pub job: Job,
    /// By their tidied paths. A zip is one file.
    pub changed: FileMap,
    /// Each spreadsheet that could not be written in its own format, and the one in its place.
    pub converted: Vec<(PathBuf, PathBuf)>,
    /// A folder that is never listed, by its identity.
    pub hidden: Option<PathBuf>,
}

/// The edits of one file.
#[derive(Default)]
struct Edits<'a> {
    text: Vec<TextEdit>,
    cells: Vec<(Option<&'a str>, CellEdit)>,
}

impl<'a> Draft<'a> {
    pub fn new(files: &'a dyn Files, job: &Job) -> Self {
        Self {
            files,
            job: job.clone(),
            changed: FileMap::new(),
            converted: Vec::new(),
            hidden: None,
        }
    }

    /// The search packs and unpacks a zip for every change that it tries, and needs no picture.
    pub fn without_zipped_pictures(files: &'a dyn Files, job: &Job) -> Self {
        let mut draft = Self::new(files, job);
        for zip in job.request.files.iter().filter(|path| is_zip(path)) {
            // One that cannot be opened is reported when it is read.
            let _ = draft.repack(zip, &mut |inner| {
                let is_picture = |path: &Path| is_picture_name(&path.to_string_lossy());
                let pictures = inner.iter_mut().filter(|(path, _)| is_picture(path));
                pictures.for_each(|(_, bytes)| bytes.clear());
            });
        }
        draft
    }

    /// With these changes to `run`, which was read from the same files. Gives `None` if one cannot be
    /// written, such as that of a cell with a formula.
    pub fn with(&self, run: &Compiled, changes: &[&Change]) -> Option<Self> {
        let mut all: BTreeMap<&Path, Edits<'_>> = BTreeMap::new();
        for patch in changes.iter().map(|change| &change.patch) {
            let source = run.sources.get(patch.file)?;
            let edits = all.entry(source.address.path()).or_default();
            match &source.grid {
                None => edits.text.extend(patch.edits.iter().cloned()),
                Some(grid) => {
                    let cells = patch.edits.iter().cloned().map(CellEdit::Text);
                    let cells = cells.chain(patch.fill.clone());
                    edits
                        .cells
                        .extend(cells.map(|it| (grid.sheet.as_deref(), it)));
                }
            }
        }
        let mut draft = self.clone();
        for (path, edits) in all.iter().filter(|(_, edits)| !edits.cells.is_empty()) {
            let cells = Vec::from_iter(edits.cells.iter().map(|(sheet, it)| (*sheet, it)));
            match import::rewrite(draft.bytes(path)?, path, &cells)? {
                Rewritten::Same(bytes) => draft.set(path, Some(bytes))?,
                Rewritten::Converted(bytes) => draft.convert(path, bytes)?,
            }
        }
        for (_, source) in run.sources.iter().filter(|(_, it)| it.grid.is_none()) {
            let path = source.address.path();
            let is_own = !source.address.is_builtin() && !source.text.is_empty();
            let Some(mut edits) = is_own.then(|| draft.renamed_uses(source)) else {
                continue;
            };
            edits.extend(all.remove(path).unwrap_or_default().text);
            if !edits.is_empty() {
                let bytes = draft.bytes(path)?;
                let encoding = decode(bytes.clone()).encoding;
                // Writing back a file with damaged letters would lose them.
                let is_whole = encoding.encode(&source.text) == bytes;
                let new = is_whole.then(|| encoding.encode(&apply(&source.text, &edits)))?;
                draft.set(path, Some(new))?;
            }
        }
        Some(draft)
    }

    /// Puts an XLSX workbook in the place of a spreadsheet.
    fn convert(&mut self, old: &Path, bytes: Vec<u8>) -> Option<()> {
        let (old, new) = (tidy(old), tidy(&old.with_extension("xlsx")));
        if old != new && self.bytes(&new).is_some() {
            return None;
        }
        self.set(&old, None)?;
        self.set(&new, Some(bytes))?;
        let named = self.job.request.files.iter_mut();
        named
            .filter(|it| tidy(it) == old)
            .for_each(|it| it.clone_from(&new));
        self.converted.push((old, new));
        Some(())
    }

    /// The edits that make a card file use the converted spreadsheets.
    fn renamed_uses(&self, source: &Source) -> Vec<TextEdit> {
        if self.converted.is_empty() {
            return Vec::new();
        }
        let blocks = syntax::parse(&source.text, Default::default(), 0).blocks;
        let uses = blocks.iter().filter(|block| block.keyword() == "use");
        let renamed = |name: &syntax::Name| {
            let used = source.address.follow(&name.text)?.respelled(self.files);
            let mut converted = self.converted.iter();
            converted.find(|(old, _)| matches!(&used, Address::User(it) if tidy(it) == *old))?;
            let (stem, _) = name.text.rsplit_once('.')?;
            Some(TextEdit::new(
                name.span.range(),
                quote(&format!("{stem}.xlsx")),
            ))
        };
        uses.filter_map(|block| renamed(block.name.as_ref()?))
            .collect()
    }

    /// The zip that a path leads into, and the rest of the path.
    fn zip_of(&self, path: &Path) -> Option<(PathBuf, PathBuf)> {
        let zips = self.job.request.files.iter().filter(|it| is_zip(it));
        zips.map(|zip| tidy(zip)).find_map(|zip| {
            let inner = tidy(path).strip_prefix(&zip).ok()?.to_owned();
            Some((zip, inner))
        })
    }

    fn bytes(&self, path: &Path) -> Option<Vec<u8>> {
        match self.zip_of(path) {
            Some((zip, inner)) => self.unzip(&zip)?.remove(&inner),
            None => self.read(path, limits::SHEET_BYTES).ok(),
        }
    }

    /// Replaces or removes a file, which may lie in a zip.
    fn set(&mut self, path: &Path, mut bytes: Option<Vec<u8>>) -> Option<()> {
        let mut set = |files: &mut FileMap, path: &Path| match bytes.take() {
            Some(bytes) => drop(files.insert(tidy(path), bytes)),
            None => drop(files.remove(&tidy(path))),
        };
        match self.zip_of(path) {
            Some((zip, inner)) => self.repack(&zip, &mut |files| set(files, &inner))?,
            None => set(&mut self.changed, path),
        }
        Some(())
    }

    fn unzip(&self, zip: &Path) -> Option<FileMap> {
        source::unzip(&self.read(zip, limits::ZIP_BYTES).ok()?).ok()
    }

    fn repack(&mut self, zip: &Path, change: &mut dyn FnMut(&mut FileMap)) -> Option<()> {
        let mut files = self.unzip(zip)?;
        change(&mut files);
        let bytes = source::zip(files.iter().map(|(path, bytes)| (&**path, &**bytes)));
        self.changed.insert(tidy(zip), bytes.ok()?);
        Some(())
    }
}

impl Files for Draft<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        match self.changed.get(&tidy(path)) {
            Some(bytes) if bytes.len() as u64 > limit => Err(ReadError::TooLarge),
            Some(bytes) => Ok(bytes.clone()),
            None => self.files.read(path, limit),
        }
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        let is_hidden = |entry: &FolderEntry| match (entry, &self.hidden) {
            (FolderEntry::Folder(path), Some(hidden)) => self.identity(path) == *hidden,
            _ => false,
        };
        let mut entries = self.files.list(folder);
        entries.retain(|entry| !is_hidden(entry));
        entries
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        (self.files.stamp(path)).filter(|_| !self.changed.contains_key(&tidy(path)))
    }
}
