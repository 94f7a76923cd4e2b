//! The cards as a CSV file whose pictures are found from where it lies.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::Writer;
use crate::diagnostic::Diagnostic;
use crate::export::csv;
use crate::image::{ImageLoader, PictureCache};
use crate::project::report::Output;
use crate::raster::split_fragment;
use crate::source::{Span, is_zip, path_from};

impl Writer<'_> {
    pub(super) fn spreadsheet(&self) -> Result<Vec<Output>, Diagnostic> {
        let collection = &self.run.collection;
        let (mut rows, mut places) = (Vec::new(), FxHashMap::default());
        for &(design, copies) in self.drawing.plan.piles.iter().flat_map(|pile| &pile.cards) {
            let place = *places.entry(design).or_insert(rows.len());
            match rows.get_mut(place) {
                Some((_, sum)) => *sum += copies,
                None => rows.extend(collection.cards.get(design).map(|card| (card, copies))),
            }
        }
        let (files, sources, path) = (self.files, &self.run.sources, &self.export.path);
        let art_folder = self.job.art_folder.as_deref();
        let images = ImageLoader::new(files, sources, art_folder, PictureCache::default());
        let folder = files.identity(path.parent().unwrap_or(Path::new("")));
        let relocated = |typed: &str, span: Span| {
            let holder = &sources.get(span.file)?.address;
            let picture = images.locate(typed, span)?;
            let (typed, fragment) = split_fragment(typed);
            let is_as_typed = files.identity(holder.folder()) == folder
                && holder.follow(typed)?.path() == picture;
            // No path leads into a zip.
            let is_zipped = picture.ancestors().any(is_zip);
            (!is_as_typed && !is_zipped).then(|| path_from(files, &folder, &picture) + fragment)
        };
        let spelled =
            |typed: &str, span| relocated(typed, span).unwrap_or_else(|| typed.to_owned());
        self.sink.write(path, &mut |out| {
            csv::write(&collection.game, &rows, &spelled, out)
        })?;
        Ok(vec![Output::new(path, rows.len() as u64)])
    }
}
