//! Reads each picture once, whichever thread asks for it first.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::search::Index;
use super::{Raster, Scrutiny, svg};
use crate::diagnostic::Diagnostic;
use crate::limits;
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
/// `None` once it is known that there is no such file.
type Slot = Arc<OnceLock<Option<Outcome>>>;

/// The pictures of one run, which the next can use again if their files have not changed.
#[derive(Default)]
pub struct PictureCache {
    slots: FxHashMap<Address, (Option<u128>, Slot)>,
    /// Where to read them again, if their checks are deferred and their bytes not held.
    later: Option<Arc<dyn Files + Send>>,
}

impl PictureCache {
    /// For pictures that are checked late, and read from `files` for each use, so that any number
    /// fit in memory. Nothing made of them may be kept or reported until [`Self::are_whole`].
    pub fn deferred(files: Arc<dyn Files + Send>) -> Self {
        Self {
            slots: FxHashMap::default(),
            later: Some(files),
        }
    }

    fn open(&self, address: &Address, bytes: Vec<u8>) -> Outcome {
        let path = address.path().to_owned();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(files) = self.later.clone().filter(|_| !address.is_builtin()) else {
            return Art::read(&name, bytes, Scrutiny::Full);
        };
        let (mut art, diagnostic) = Art::read(&name, bytes, Scrutiny::Deferred);
        if let Some(Art::Raster(raster)) = &mut art
            && let Some(raster) = Arc::get_mut(raster)
        {
            raster.let_go(Box::new(move || {
                files.read(&path, limits::ASSET_BYTES).ok()
            }));
        }
        (art, diagnostic)
    }

    /// Does `work` on this thread, while the others finish the deferred checks.
    pub fn check_beside<T>(&self, work: impl FnOnce() -> T) -> T {
        let waiting = Mutex::new(self.rasters());
        let next = || {
            waiting
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .next()
        };
        let check = || while next().is_some_and(Raster::is_whole) {};
        rayon::in_place_scope(|scope| {
            for _ in self.rasters().take(rayon::current_num_threads() - 1) {
                scope.spawn(|_| check());
            }
            let done = work();
            check();
            done
        })
    }

    /// Whether no picture that was taken for whole has turned out damaged or changed.
    pub fn are_whole(&self) -> bool {
        self.check_beside(|| ());
        self.rasters().all(Raster::is_whole)
    }

    fn rasters(&self) -> impl Iterator<Item = &Raster> {
        self.slots
            .values()
            .filter_map(|(_, slot)| match slot.get() {
                Some(Some((Some(Art::Raster(raster)), _))) => Some(raster.as_ref()),
                _ => None,
            })
    }
}

impl Art {
    pub fn read(name: &str, bytes: Vec<u8>, scrutiny: Scrutiny) -> Outcome {
        let read = match image::guess_format(&bytes).is_err() && svg::is_svg(&bytes) {
            true => svg::open(name, &bytes)
                .map(|drawing| (Self::Vector(drawing.symbol), drawing.warning)),
            false => Raster::read(name, bytes, scrutiny)
                .map(|raster| (Self::Raster(Arc::new(raster)), None)),
        };
        read.map_or_else(
            |diagnostic| (None, Some(diagnostic)),
            |(art, warning)| (Some(art), warning),
        )
    }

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
    sources: &'a Sources,
    /// `--art`.
    art_folder: Option<&'a Path>,
    earlier: PictureCache,
    pictures: Mutex<PictureCache>,
    indexes: Mutex<FxHashMap<PathBuf, Arc<Index>>>,
}

impl<'a> ImageLoader<'a> {
    pub fn new(
        files: &'a dyn Files,
        sources: &'a Sources,
        art_folder: Option<&'a Path>,
        earlier: PictureCache,
    ) -> Self {
        Self {
            files,
            sources,
            art_folder,
            pictures: Mutex::new(PictureCache {
                slots: FxHashMap::default(),
                later: earlier.later.clone(),
            }),
            earlier,
            indexes: Mutex::default(),
        }
    }

    pub fn into_cache(self) -> PictureCache {
        self.pictures
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// The picture that a path typed at `span` names. The problem is placed there.
    pub fn open(&self, typed: &str, span: Span) -> Outcome {
        let (art, diagnostic) = self
            .find(typed, span)
            .unwrap_or_else(|diagnostic| (None, Some(diagnostic)));
        (art, diagnostic.map(|diagnostic| diagnostic.at(span)))
    }

    /// The user's file that [`open`](Self::open) would read.
    pub fn locate(&self, typed: &str, span: Span) -> Option<PathBuf> {
        let holder = &self.sources.get(span.file)?.address;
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
            None => self
                .read(Address::User(
                    self.index(holder.folder()).find(typed, self.files)?,
                ))
                .ok_or_else(missing),
        }
    }

    fn read(&self, address: Address) -> Option<Outcome> {
        let slot = {
            let mut pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);
            let fresh = || {
                let stamp = if address.is_builtin() {
                    Some(0)
                } else {
                    self.files.stamp(address.path())
                };
                let kept = self
                    .earlier
                    .slots
                    .get(&address)
                    .filter(|(old, _)| stamp.is_some() && *old == stamp);
                (
                    stamp,
                    kept.map(|(_, slot)| slot.clone()).unwrap_or_default(),
                )
            };
            pictures
                .slots
                .entry(address.clone())
                .or_insert_with(fresh)
                .1
                .clone()
        };
        let read = || match address.read(self.files, limits::ASSET_BYTES) {
            Ok(bytes) => Some(self.earlier.open(&address, bytes.into_owned())),
            Err(ReadError::NotFound) => None,
            Err(error) => Some((
                None,
                Some(Diagnostic::unreadable(
                    &address.to_string(),
                    &error,
                    limits::ASSET_BYTES,
                )),
            )),
        };
        slot.get_or_init(read).clone()
    }

    fn index(&self, folder: &Path) -> Arc<Index> {
        let mut indexes = self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        let roots: Vec<&Path> = [folder].into_iter().chain(self.art_folder).collect();
        indexes
            .entry(folder.to_owned())
            .or_insert_with(|| Arc::new(Index::new(self.files, &roots)))
            .clone()
    }
}
