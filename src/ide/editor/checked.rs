//! One collection as it was last checked, and where its files are.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::buffers::Buffers;
use super::mentions::{self, Mention, Symbol};
use super::position::{Lines, Location, Position, Range};
use crate::collection::Request;
use crate::ide::model::Origin;
use crate::ide::{Analysis, Caches};
use crate::lock::locked;
use crate::project::{Goal, Job};
use crate::source::{FileId, Files, FolderEntry, ReadError, Span, tidy};

pub struct Checked {
    pub main: PathBuf,
    /// Its paths start in the folder of `main`, so messages name files as people do.
    pub analysis: Analysis,
    pub caches: Caches,
    /// The user's card files and spreadsheets.
    pub files: BTreeMap<FileId, File>,
    /// All that was asked of the disk, found or not.
    stamps: BTreeMap<PathBuf, Option<u128>>,
    mentions: OnceCell<Vec<Mention>>,
}

pub struct File {
    pub path: PathBuf,
    pub identity: PathBuf,
    /// A spreadsheet has none.
    pub lines: Option<Lines>,
}

impl Checked {
    pub fn new(main: &Path, buffers: &Buffers, mut caches: Caches) -> Self {
        let reading = Reading {
            buffers,
            folder: main.parent().unwrap_or(main),
            stamps: Mutex::default(),
        };
        let name = main.file_name().unwrap_or_default();
        let job = Job::new(Request::new(vec![name.into()]), Goal::Check);
        let analysis = Analysis::new(&job, &reading, None, &mut caches);
        let sources = analysis.compiled.sources.iter();
        let own = sources.filter(|(_, source)| !source.address.is_builtin());
        let files = own.map(|(id, source)| {
            let path = reading.folder.join(source.address.path());
            let is_cards = source.grid.is_none()
                && !(source.text.is_empty() && crate::import::is_spreadsheet(&path));
            let file = File {
                identity: buffers.identity(&path),
                lines: is_cards.then(|| Lines::new(&source.text)),
                path: buffers.spelled(tidy(&path)),
            };
            (id, file)
        });
        Self {
            main: main.to_owned(),
            files: files.collect(),
            analysis,
            caches,
            stamps: reading.stamps.into_inner().unwrap_or_default(),
            mentions: OnceCell::new(),
        }
    }

    pub fn is_stale(&self, buffers: &Buffers) -> bool {
        let mut stamps = self.stamps.iter();
        stamps.any(|(path, stamp)| buffers.stamp(path) != *stamp)
    }

    /// Where a span is, if it is in one of the user's card files.
    pub fn location(&self, span: Span) -> Option<Location> {
        let file = self.files.get(&span.file)?;
        let bytes = if span.is_whole() { 0..0 } else { span.range() };
        Some(Location {
            path: file.path.clone(),
            range: file.lines.as_ref()?.range(bytes),
        })
    }

    /// The empty span at a place in the card file with this identity.
    pub fn span_at(&self, identity: &Path, at: Position) -> Option<Span> {
        // The first file is also listed once without its text, before it is read.
        let (&id, file) = self.files.iter().rfind(|(_, it)| it.identity == identity)?;
        let text = &self.analysis.compiled.sources.get(id)?.text;
        let byte = file.lines.as_ref()?.offset(text, at);
        Some(Span::new(id, byte..byte))
    }

    pub fn mentions(&self) -> &[Mention] {
        self.mentions.get_or_init(|| mentions::find(self))
    }

    pub fn mentions_of<'a>(&'a self, symbol: &'a Symbol) -> impl Iterator<Item = &'a Mention> {
        self.mentions()
            .iter()
            .filter(move |it| it.symbol == *symbol)
    }

    /// The shortest mention that a place is in, or at the end of.
    pub fn mention_at(&self, identity: &Path, at: Position) -> Option<&Mention> {
        let place = self.span_at(identity, at)?;
        let around = self.mentions().iter().filter(|it| touches(it.span, place));
        around.min_by_key(|it| it.span.range().len())
    }

    /// Where a thing is written. What is built in has no place that an editor could open.
    pub fn definitions(&self, symbol: &Symbol) -> Vec<Location> {
        let line_of = |file: &FileId, line: usize| {
            let start = Position { line, character: 0 };
            let path = self.files.get(file)?.path.clone();
            let range = Range { start, end: start };
            Some(Location { path, range })
        };
        match symbol {
            Symbol::File(file) => Vec::from_iter(line_of(file, 0)),
            Symbol::Node(node) if self.analysis.origin(*node) == Origin::Csv => {
                let span = self.analysis.record(*node).span;
                let row = self.analysis.compiled.sources.position(span);
                Vec::from_iter(row.and_then(|row| line_of(&span.file, row.line.saturating_sub(1))))
            }
            Symbol::Node(node) if self.analysis.origin(*node) == Origin::Repeat => {
                Vec::from_iter(self.location(self.analysis.record(*node).span))
            }
            _ => {
                let own = self.mentions_of(symbol).filter(|it| it.defines);
                own.filter_map(|it| self.location(it.span)).collect()
            }
        }
    }
}

/// Whether an empty span is inside another, or at either end of it.
pub fn touches(span: Span, place: Span) -> bool {
    let (around, at) = (span.range(), place.range().start);
    span.file == place.file && around.start <= at && at <= around.end
}

/// The files as seen from one folder. It notes the stamp of all that it is asked for.
struct Reading<'a> {
    buffers: &'a Buffers<'a>,
    folder: &'a Path,
    stamps: Mutex<BTreeMap<PathBuf, Option<u128>>>,
}

impl Files for Reading<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        self.stamp(path);
        self.buffers.read(&self.folder.join(path), limit)
    }

    fn list(&self, folder: &Path) -> Vec<FolderEntry> {
        self.stamp(folder);
        let inside = |path: PathBuf| folder.join(path.file_name().unwrap_or_default());
        let entry = |entry| match entry {
            FolderEntry::File(path) => FolderEntry::File(inside(path)),
            FolderEntry::Folder(path) => FolderEntry::Folder(inside(path)),
        };
        let entries = self.buffers.list(&self.folder.join(folder));
        entries.into_iter().map(entry).collect()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.buffers.identity(&self.folder.join(path))
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        let path = self.folder.join(path);
        let stamp = self.buffers.stamp(&path);
        locked(&self.stamps).entry(path).or_insert(stamp);
        stamp
    }
}
