//! Faces and pages as SVG, with their pictures inside.

use std::io;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::http::Response;
use super::locked;
use crate::export::picture::for_web;
use crate::export::svg::{self, Pictures};
use crate::imposition::{Document, Page};
use crate::raster::Raster;
use crate::scene::Face;

/// Pixels on a picture's shorter side: enough for a card that fills a window.
const PICTURE_PIXELS: f32 = 1000.0;
/// Bytes of pictures that are kept before all are forgotten.
const KEPT_BYTES: usize = 128 << 20;

/// Keeps pictures as the browser gets them, so that an edit does not scale a photo down again.
#[derive(Default)]
pub struct Drawings(Mutex<FxHashMap<(u128, bool), Arc<str>>>);

impl Drawings {
    pub fn face(&self, face: &Face, bleed: f32) -> Response {
        respond(svg::face(
            face,
            bleed,
            "f",
            Pictures::Linked(&|raster, pale| self.url(raster, pale)),
        ))
    }

    pub fn page(&self, document: &Document, page: &Page) -> Response {
        respond(svg::page(
            document,
            page,
            "p",
            Pictures::Linked(&|raster, pale| self.url(raster, pale)),
        ))
    }

    fn url(&self, raster: &Raster, pale: bool) -> String {
        if let Some(url) = locked(&self.0).get(&(raster.id, pale)) {
            return url.to_string();
        }
        // The picture was checked when it was read.
        let file = for_web(raster, PICTURE_PIXELS, PICTURE_PIXELS, pale);
        let url = file.map(|file| file.data_url()).unwrap_or_default();
        let mut kept = locked(&self.0);
        if kept.values().map(|url| url.len()).sum::<usize>() > KEPT_BYTES {
            kept.clear();
        }
        kept.insert((raster.id, pale), url.as_str().into());
        url
    }
}

fn respond(drawing: io::Result<String>) -> Response {
    drawing.map_or_else(Response::failure, |svg| {
        Response::new("image/svg+xml", svg.into_bytes()).lasting()
    })
}
