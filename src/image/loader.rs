//! Reads each picture once, whichever thread asks for it first.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::search::Index;
use super::svg;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::lock::locked;
use crate::raster::{Raster, Validation, split_fragment};
use crate::scene::geometry::Rect;
use crate::scene::{Image, Item, Symbol};
use crate::source::{Address, Files, ReadError, Sources, Span};

/// A picture that is ready to draw.
#[derive(Clone, Debug)]
pub enum Art {
    Raster(Arc<Raster>),
    Vector(Arc<Symbol>),
}

/// A picture if it could be read, and what there is to say about it.
type Outcome = (Option<Art>, Option<Diagnostic>);

/// A file that has been read.
#[derive(Clone)]
struct Entry {
    /// Changes whenever the file does.
    stamp: u128,
    outcome: Outcome,
}

/// Pictures from earlier runs, which are used again while their files stay the same.
///
/// The default cache decodes each picture to check it, and holds its bytes.
#[derive(Default)]
pub struct PictureCache {
    entries: FxHashMap<Address, Entry>,
    validation: Validation,
    /// Where to read pictures again, if their bytes are not held.
    files: Option<Arc<dyn Files + Send>>,
}

impl PictureCache {
    /// A cache that decodes only the pictures that look cut or odd.
    pub fn quick() -> Self {
        Self {
            validation: Validation::Quick,
            ..Self::default()
        }
    }

    /// As [`Self::quick`], but a picture is read from `files` again when it is written, so that
    /// memory does not grow with the pictures' total size.
    pub fn streaming(files: Arc<dyn Files + Send>) -> Self {
        Self {
            files: Some(files),
            ..Self::quick()
        }
    }

    /// `None` if there is no such file.
    fn load(&self, files: &dyn Files, address: &Address) -> Option<Entry> {
        let cached = |stamp| self.entries.get(address).filter(|old| old.stamp == stamp);
        let (file, fragment) = file_and_fragment(address);
        let stamp = match &file {
            Address::User(path) => files.stamp(path),
            _ => Some(0),
        };
        if let Some(entry) = stamp.and_then(cached) {
            return Some(entry.clone());
        }
        let bytes = match file.read(files, limits::ASSET_BYTES) {
            Ok(bytes) => bytes.into_owned(),
            Err(ReadError::NotFound) => return None,
            Err(error) => {
                let name = file.to_string();
                let diagnostic = Diagnostic::unreadable(&name, &error, limits::ASSET_BYTES);
                let outcome = (None, Some(diagnostic));
                return Some(Entry { stamp: 0, outcome });
            }
        };
        let stamp = stamp.unwrap_or_else(|| xxh3_128(&bytes));
        let outcome = match cached(stamp) {
            Some(entry) => entry.outcome.clone(),
            None => self
                .open(&file, &fragment, bytes)
                .unwrap_or_else(|diagnostic| (None, Some(diagnostic))),
        };
        Some(Entry { stamp, outcome })
    }

    fn open(
        &self,
        address: &Address,
        fragment: &str,
        bytes: Vec<u8>,
    ) -> Result<Outcome, Diagnostic> {
        let path = address.path().to_owned();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if image::guess_format(&bytes).is_err() && svg::is_svg(&bytes) {
            let drawing = svg::open(&format!("{name}{fragment}"), &bytes)?;
            return Ok((Some(Art::Vector(drawing.symbol)), drawing.warning));
        }
        let mut raster = Raster::read(&name, bytes, self.validation)?;
        if let Some(files) = self.files.clone().filter(|_| !address.is_builtin()) {
            raster.unload(move || files.read(&path, limits::ASSET_BYTES).ok());
        }
        Ok((Some(Art::Raster(Arc::new(raster))), None))
    }
}

/// The file that an address such as `icons.svg#sword` leads to, and its fragment.
fn file_and_fragment(address: &Address) -> (Address, String) {
    let (file, fragment) = split_fragment(address.path().to_str().unwrap_or_default());
    let file = match address {
        _ if fragment.is_empty() => address.clone(),
        Address::User(_) => Address::User(file.into()),
        Address::Builtin(_) => Address::Builtin(file.into()),
    };
    (file, fragment.to_owned())
}

impl Art {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Raster(raster) => Rect::new(0.0, 0.0, raster.width as f32, raster.height as f32),
            Self::Vector(symbol) => symbol.bounds,
        }
    }

    pub fn into_symbol(self) -> Arc<Symbol> {
        let rect = self.bounds();
        match self {
            Self::Raster(raster) => Symbol::new(
                rect,
                vec![Item::Image(Image {
                    raster,
                    rect,
                    pale: false,
                })],
            ),
            Self::Vector(symbol) => symbol,
        }
    }
}

pub struct ImageLoader<'a> {
    files: &'a dyn Files,
    pub sources: &'a Sources,
    /// `--art`.
    art_folder: Option<&'a Path>,
    cache: PictureCache,
    /// The files that this run has asked for. Each is filled in once, with `None` if it is missing.
    loaded: Mutex<FxHashMap<Address, Arc<OnceLock<Option<Entry>>>>>,
    indexes: Mutex<FxHashMap<PathBuf, Arc<Index>>>,
}

impl<'a> ImageLoader<'a> {
    pub fn new(
        files: &'a dyn Files,
        sources: &'a Sources,
        art_folder: Option<&'a Path>,
        cache: PictureCache,
    ) -> Self {
        Self {
            files,
            sources,
            art_folder,
            cache,
            loaded: Mutex::default(),
            indexes: Mutex::default(),
        }
    }

    /// The cache, with this run's pictures added. It keeps those that the run did not use: a
    /// half-typed edit may have hidden them for a moment.
    pub fn into_cache(mut self) -> PictureCache {
        let loaded = self.loaded.into_inner();
        for (address, slot) in loaded.unwrap_or_else(PoisonError::into_inner) {
            match slot.get().cloned().flatten() {
                Some(entry) => self.cache.entries.insert(address, entry),
                None => self.cache.entries.remove(&address),
            };
        }
        self.cache
    }

    /// The picture that a path typed at `span` names. Any diagnostic points there.
    pub fn open(&self, typed: &str, span: Span) -> Outcome {
        let (art, diagnostic) = self
            .find(typed, span)
            .unwrap_or_else(|diagnostic| (None, Some(diagnostic)));
        (art, diagnostic.map(|diagnostic| diagnostic.at(span)))
    }

    /// The user's file that [`open`](Self::open) would read.
    pub fn locate(&self, typed: &str, span: Span) -> Option<PathBuf> {
        let holder = &self.sources.get(span.file)?.address;
        let (typed, _) = split_fragment(typed);
        let Address::User(path) = holder.follow(typed)? else {
            return None;
        };
        match self.files.read(&path, 0) {
            Err(ReadError::NotFound) => self.index(holder.folder()).find(typed, self.files).ok(),
            _ => Some(path),
        }
    }

    fn find(&self, typed: &str, span: Span) -> Result<Outcome, Diagnostic> {
        let missing = || Diagnostic::unreadable(typed, &ReadError::NotFound, 0);
        let holder = &self.sources.get(span.file).ok_or_else(missing)?.address;
        let address = holder
            .follow(typed)
            .ok_or_else(|| Diagnostic::not_fetched(typed))?;
        match self.read(address) {
            Some(outcome) => Ok(outcome),
            None if holder.is_builtin() => Err(missing()),
            None => {
                let (file, fragment) = split_fragment(typed.trim());
                let mut found = self.index(holder.folder()).find(file, self.files)?;
                found.as_mut_os_string().push(fragment);
                self.read(Address::User(found)).ok_or_else(missing)
            }
        }
    }

    fn read(&self, address: Address) -> Option<Outcome> {
        let mut loaded = locked(&self.loaded);
        let slot = Arc::clone(loaded.entry(address.clone()).or_default());
        drop(loaded);
        let entry = slot.get_or_init(|| self.cache.load(self.files, &address));
        Some(entry.as_ref()?.outcome.clone())
    }

    fn index(&self, folder: &Path) -> Arc<Index> {
        let mut indexes = locked(&self.indexes);
        indexes
            .entry(folder.to_owned())
            .or_insert_with(|| Arc::new(Index::new(self.files, folder, self.art_folder)))
            .clone()
    }
}
