//! A PDF for a print shop: one face on each page, with its bleed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Writer;
use crate::diagnostic::Diagnostic;
use crate::export::pdf;
use crate::imposition::{Backs, Document, Page, Place};
use crate::project::report::Output;
use crate::project::sink::Cancellable;
use crate::scene::geometry::Rect;
use crate::scene::{Face, Transform};

impl Writer<'_> {
    pub(super) fn shop_pdf(&self) -> Result<Vec<Output>, Diagnostic> {
        let (bleed, stacks) = (self.export.bleed(self.job), self.stacks());
        let mut document = Document {
            bleed: Some(bleed),
            ..Document::default()
        };
        let (mut known, mut pages) = (FxHashMap::default(), FxHashMap::default());
        for design in stacks.iter().flat_map(|stack| &stack.designs) {
            let mut page = |face: &Arc<Face>| {
                let add = || document.add_face(face.clone());
                let clip = Rect::of(face.size).inset(-bleed, -bleed);
                let place = Place {
                    face: *known.entry(face.fingerprint()).or_insert_with(add),
                    transform: Transform::from_translate(bleed, bleed),
                    clip,
                };
                Page {
                    size: clip.size(),
                    places: vec![place],
                }
            };
            let mut sides = vec![page(&design.sides.front)];
            sides.extend(self.export.backs.then(|| page(&design.sides.back)));
            let title = self.printed_name(design.index).to_owned();
            document.bookmarks.push((sides[0].places[0].face, title));
            pages.insert(design.index, sides);
        }
        let piles = self.table_piles(&stacks);
        let copies = piles.iter().flat_map(|pile| &pile.copies);
        let cards = Vec::from_iter(copies.filter_map(|design| pages.get(design)));
        document.pages = cards.iter().copied().flatten().cloned().collect();

        let settings = pdf::Settings {
            title: &self.run.collection.game.title,
            dpi: self.export.dpi,
            backs: Backs::None,
        };
        let (path, progress) = (&self.export.path, self.progress);
        let tell = |things, done, total| progress.stage(&format!("Writing {things}"), done, total);
        self.sink.write(path, &mut |out| {
            pdf::write(
                &document,
                &settings,
                &mut Cancellable { out, progress },
                &tell,
            )
        })?;
        Ok(vec![Output {
            pages: document.pages.len(),
            ..Output::new(path, cards.len() as u64)
        }])
    }
}
