//! The faces and pages that an editor may ask for by id, as SVG with their pictures inside.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Analysis, Refusal};
use crate::export::picture::DataUrls;
use crate::export::svg::{self, Pictures};
use crate::imposition::Document;
use crate::raster::Raster;
use crate::scene::Face;

/// An id stays good for this many views, since an editor asks for faces while its user types on.
const VIEWS_KEPT: u64 = 8;

enum Drawing {
    Face(Arc<Face>),
    Page(Arc<Document>, usize),
}

#[derive(Default)]
pub struct Faces {
    /// By id, each with the number of the last view that named it.
    drawings: FxHashMap<String, (Drawing, u64)>,
    views: u64,
    urls: DataUrls,
}

/// An id that changes only when the face looks different.
pub fn face_id(face: &Face) -> String {
    format!("{:x}", face.fingerprint())
}

impl Faces {
    /// Takes the cards of a new view, and forgets what no late view has named.
    pub fn add_cards(&mut self, analysis: &Analysis) {
        self.views += 1;
        for card in &analysis.faces {
            self.keep(&card.front, Drawing::Face(card.sides.front.clone()));
            self.keep(&card.back, Drawing::Face(card.sides.back.clone()));
        }
        self.drawings
            .retain(|_, (_, view)| *view + VIEWS_KEPT > self.views);
    }

    /// Takes one more face, and gives its id.
    pub fn add(&mut self, face: Arc<Face>) -> String {
        let id = face_id(&face);
        self.keep(&id, Drawing::Face(face));
        id
    }

    /// Takes the pages of a document, and gives their ids.
    pub fn add_pages(&mut self, document: &Arc<Document>) -> Vec<String> {
        let faces = Vec::from_iter(document.faces.iter().map(|face| face.fingerprint()));
        let mut ids = Vec::new();
        for (index, page) in document.pages.iter().enumerate() {
            let places = page.places.iter();
            let places = places.map(|it| (faces.get(it.face), it.transform, it.clip));
            let all = format!("{:?} {:?}", page.size, Vec::from_iter(places));
            let id = format!("{:x}", xxhash_rust::xxh3::xxh3_128(all.as_bytes()));
            self.keep(&id, Drawing::Page(document.clone(), index));
            ids.push(id);
        }
        ids
    }

    fn keep(&mut self, id: &str, drawing: Drawing) {
        self.drawings.insert(id.to_owned(), (drawing, self.views));
    }

    /// A page, or a face with this much bleed.
    pub fn svg(&self, id: &str, bleed: f32) -> Result<String, Refusal> {
        let url = |raster: &Arc<Raster>, pale: bool| self.urls.get(raster, pale);
        let pictures = Pictures::Linked(&url);
        let drawn = match &self.drawings.get(id).ok_or_else(Refusal::gone)?.0 {
            Drawing::Face(face) => svg::face(face, bleed, "f", pictures),
            Drawing::Page(document, index) => {
                let page = document.pages.get(*index).ok_or_else(Refusal::gone)?;
                svg::page(document, page, "p", pictures)
            }
        };
        drawn.map_err(|error| Refusal::new(format!("This cannot be drawn: {error}.")))
    }
}
