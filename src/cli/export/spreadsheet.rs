//! The cards as a CSV file whose pictures are found from where it lies.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Export, written};
use crate::cli::disk::{Disk, path_from};
use crate::diagnostic::Diagnostic;
use crate::export::csv;
use crate::image::{ImageLoader, PictureCache};
use crate::project::Output;
use crate::source::{Files, Span};

impl Export<'_> {
    pub(super) fn spreadsheet(&self, disk: &Disk) -> Result<Vec<Output>, Diagnostic> {
        let collection = &self.run.collection;
        let (mut rows, mut places) = (Vec::new(), FxHashMap::default());
        for &(design, copies) in self.drawing.plan.piles.iter().flat_map(|pile| &pile.cards) {
            let place = *places.entry(design).or_insert(rows.len());
            match rows.get_mut(place) {
                Some((_, sum)) => *sum += copies,
                None => rows.extend(collection.cards.get(design).map(|card| (card, copies))),
            }
        }
        let art_folder = self.args.input.art.as_deref();
        let images = ImageLoader::new(disk, &self.run.sources, art_folder, PictureCache::default());
        self.outputs.stage(&self.path, |out| {
            let real = |folder: &Path| disk.identity(&Path::new(".").join(folder));
            let folder = real(self.path.parent().unwrap_or(Path::new("")));
            let relocated = |typed: &str, span: Span| {
                let holder = &self.run.sources.get(span.file)?.address;
                let path = images.locate(typed, span)?;
                let is_as_typed =
                    real(holder.folder()) == folder && holder.follow(typed)?.path() == path;
                (!is_as_typed).then(|| path_from(&folder, &path))
            };
            csv::write(
                &collection.game,
                &rows,
                &|typed, span| relocated(typed, span).unwrap_or_else(|| typed.to_owned()),
                out,
            )
        })?;
        Ok(vec![written(&self.path, rows.len())])
    }
}
