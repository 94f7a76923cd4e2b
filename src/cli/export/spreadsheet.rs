//! The cards as a CSV file whose pictures are found from where it lies.

use std::ffi::OsStr;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Export, written};
use crate::cli::disk::{Disk, path_from};
use crate::diagnostic::Diagnostic;
use crate::export::csv;
use crate::report::Output;
use crate::source::{Address, Files, Span};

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
        // A picture that was not where its path says was found by its name.
        let read = disk.inputs().into_iter().filter(|path| path.is_file());
        let by_name: FxHashMap<_, _> = read.map(|path| (lower_name(&path), path)).collect();
        self.outputs.stage(&self.path, |out| {
            let real = |folder: &Path| disk.identity(&Path::new(".").join(folder));
            let folder = real(self.path.parent().unwrap_or(Path::new("")));
            let relocated = |typed: &str, span: Span| {
                let holder = &self.run.sources.get(span.file)?.address;
                let Address::User(path) = holder
                    .follow(typed)
                    .filter(|_| real(holder.folder()) != folder)?
                else {
                    return None;
                };
                let path = if path.is_file() {
                    &path
                } else {
                    by_name.get(&lower_name(&path))?
                };
                Some(path_from(&folder, path))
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

fn lower_name(path: &Path) -> Option<String> {
    path.file_name()
        .map(OsStr::to_string_lossy)
        .map(|name| name.to_lowercase())
}
