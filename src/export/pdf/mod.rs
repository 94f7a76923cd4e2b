//! A document as a PDF file, written as it is made.
//!
//! Every face, symbol, picture and font is one object, to which each use refers. Work is spread
//! over threads, but objects are numbered and written in one order, so the bytes never vary.

mod book;
mod content;
mod file;
mod flate;
mod font;
mod form;
mod image;
mod store;
mod text;

use std::io::{self, Write};

use lopdf::dictionary;
use rayon::prelude::{IndexedParallelIterator, ParallelIterator, ParallelSlice};

use self::file::{File, Number, reference};
use self::store::Store;
use super::stretch;
use crate::imposition::{Backs, Document, Page};
use crate::scene::geometry::Rect;

/// How many faces or pages wait in memory to be written.
const ROUND: usize = 1024;
/// How many pages a thread makes in one go.
const BATCH: usize = 32;

pub struct Settings<'a> {
    pub title: &'a str,
    /// Pictures with more dots an inch are scaled down to this.
    pub dpi: f32,
    /// How the print dialog should offer to flip the sheets.
    pub backs: Backs,
}

/// What pages need to know of a face's form.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stored {
    /// 0 if no page shows it.
    number: Number,
    height: f32,
    /// All that any place shows of it, and its largest scale there.
    shown: Rect,
    scale: f32,
}

/// Writes the file. Now and then `progress` hears what is being written, how many of those are
/// done, and how many there are.
pub fn write(
    document: &Document,
    settings: &Settings<'_>,
    out: &mut dyn Write,
    progress: &dyn Fn(&'static str, usize, usize),
) -> io::Result<()> {
    let mut store = Store::new(File::start(out)?);
    let faces = number_faces(document, &mut store.file);
    let shown: Vec<_> = document
        .faces
        .iter()
        .zip(&faces)
        .filter(|(_, stored)| stored.number != 0)
        .collect();
    for (round, batch) in shown.chunks(ROUND).enumerate() {
        progress("cards", round * ROUND, shown.len());
        store.write_symbols()?;
        store.write_forms(batch, |encoder, (face, stored)| {
            Ok((stored.number, encoder.face(face, stored.shown)?))
        })?;
    }
    store.write_symbols_and_fonts()?;
    let scales = faces.iter().map(|face| (face.number, face.scale));
    store.write_pictures(scales, settings.dpi, |done, total| {
        progress("pictures", done, total)
    })?;
    let tree = write_pages(&document.pages, &faces, &mut store, progress)?;
    let (catalog, info) = book::covers(settings, tree)?;
    let trailer =
        dictionary! { "Root" => store.file.add(catalog)?, "Info" => store.file.add(info)? };
    store.file.finish(trailer)
}

fn number_faces(document: &Document, file: &mut File<'_>) -> Vec<Stored> {
    let mut faces = vec![Stored::default(); document.faces.len()];
    for place in document.pages.iter().flat_map(|page| &page.places) {
        let Some((stored, face)) = faces
            .get_mut(place.face)
            .zip(document.faces.get(place.face))
        else {
            continue;
        };
        if stored.number == 0 {
            *stored = Stored {
                number: file.reserve(),
                height: face.size.height,
                shown: place.clip,
                scale: 0.0,
            };
        }
        let (a, b) = (stored.shown, place.clip);
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        stored.shown = Rect::new(
            x,
            y,
            a.right().max(b.right()) - x,
            a.bottom().max(b.bottom()) - y,
        );
        stored.scale = stored.scale.max(stretch(place.transform));
    }
    faces
}

/// Gives the number of the page tree.
fn write_pages(
    pages: &[Page],
    faces: &[Stored],
    store: &mut Store<'_>,
    progress: &dyn Fn(&'static str, usize, usize),
) -> io::Result<Number> {
    let tree = store.file.reserve();
    let numbers: Vec<_> = pages
        .iter()
        .map(|_| [store.file.reserve(), store.file.reserve()])
        .collect();
    for (round, (batch, numbers)) in pages.chunks(ROUND).zip(numbers.chunks(ROUND)).enumerate() {
        progress("pages", round * ROUND, pages.len());
        let batches = batch.par_chunks(BATCH).zip(numbers.par_chunks(BATCH));
        let finished = batches.map(|(pages, numbers)| book::pages(pages, numbers, tree, faces));
        store.write_finished(finished.collect::<io::Result<_>>()?)?;
    }
    let kids: Vec<_> = numbers.iter().map(|[page, _]| reference(*page)).collect();
    store.file.write_object(
        tree,
        dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids },
    )?;
    Ok(tree)
}
