//! A document as a PDF file, written as it is made.
//!
//! printpdf makes the pages (see [`pages`]). Every face, symbol, picture and font is one object
//! of ours, to which each use refers. Work is spread over threads, but objects are numbered and
//! written in one order, so the bytes never vary.

mod batches;
mod compress;
mod content;
mod file;
mod font;
mod form;
mod gradient;
mod guides;
mod image;
mod instance;
mod pages;
mod store;
mod text;

use std::io::{self, Write};

use self::file::File;
use self::guides::Guides;
use self::pages::Pages;
use self::store::Store;
use super::max_scale;
use crate::imposition::{Backs, Document};
use crate::scene::geometry::Rect;

/// How many faces wait in memory to be written.
const FACES_AT_ONCE: usize = 1024;

pub struct Settings<'a> {
    pub title: &'a str,
    /// Pictures with more dots an inch are scaled down to this.
    pub dpi: f32,
    /// How the print dialog should offer to flip the sheets.
    pub backs: Backs,
}

/// How the pages use a face.
#[derive(Clone, Copy)]
struct FaceUse {
    first_page: usize,
    /// All that any page shows of it, and its largest scale there.
    shown: Rect,
    scale: f32,
}

/// Writes the file. Now and then `progress` is told what is being written, how many of those are
/// done, and how many there are.
pub fn write(
    document: &Document,
    settings: &Settings<'_>,
    out: &mut dyn Write,
    progress: &dyn Fn(&'static str, usize, usize),
) -> io::Result<()> {
    let guides = Guides::new(document);
    let uses = face_uses(document, &guides);
    let pages = Pages::new(document, &uses, &guides, settings)?;
    let file = File::start(out, pages.last_number())?;
    let mut store = Store::new(file, guides.glyphs.clone());

    let (mut numbers, mut faces) = (vec![0; uses.len()], Vec::new());
    for ((face, used), number) in document.faces.iter().zip(&uses).zip(&mut numbers) {
        if let Some(used) = used {
            *number = store.file.reserve();
            faces.push((*number, face, used));
        }
    }
    for (index, batch) in faces.chunks(FACES_AT_ONCE).enumerate() {
        progress("cards", index * FACES_AT_ONCE, faces.len());
        store.write_forms(batch, |encoder, (number, face, used)| {
            Ok((*number, encoder.face(face, used.shown)?))
        })?;
        store.write_symbols()?;
    }
    let fonts = store.dictionary(guides.fonts.iter().enumerate())?;
    let fonts = store.file.add(fonts)?;
    store.write_fonts()?;
    let scales = faces.iter().map(|(number, _, used)| (*number, used.scale));
    store.write_pictures(scales, settings.dpi, |done, total| {
        progress("pictures", done, total)
    })?;
    let trailer = pages.write(&numbers, &fonts, &mut store.file, |done| {
        progress("pages", done, document.pages.len())
    })?;
    store.file.finish(trailer)
}

/// For each face, how it is used if it needs a form.
fn face_uses(document: &Document, guides: &Guides) -> Vec<Option<FaceUse>> {
    let mut uses = vec![None; document.faces.len()];
    for (first_page, page) in document.pages.iter().enumerate() {
        for place in &page.places {
            if let (Some(used), None) = (uses.get_mut(place.face), guides.ops(place.face)) {
                let used = used.get_or_insert(FaceUse {
                    first_page,
                    shown: place.clip,
                    scale: 0.0,
                });
                used.shown = used.shown.union(place.clip);
                used.scale = used.scale.max(max_scale(place.transform));
            }
        }
    }
    uses
}
