//! Faces and pages as SVG, with their pictures inside.

use std::io;

use super::http::Response;
use crate::export::picture::DataUrls;
use crate::export::svg::{self, Pictures};
use crate::imposition::{Document, Page};
use crate::scene::Face;

#[derive(Default)]
pub struct Drawings(DataUrls);

impl Drawings {
    pub fn face(&self, face: &Face, bleed: f32) -> Response {
        respond(svg::face(
            face,
            bleed,
            "f",
            Pictures::Linked(&|raster, pale| self.0.get(raster, pale)),
        ))
    }

    pub fn page(&self, document: &Document, page: &Page) -> Response {
        respond(svg::page(
            document,
            page,
            "p",
            Pictures::Linked(&|raster, pale| self.0.get(raster, pale)),
        ))
    }
}

fn respond(drawing: io::Result<String>) -> Response {
    drawing.map_or_else(Response::failure, |svg| {
        Response::new("image/svg+xml", svg.into_bytes()).lasting()
    })
}
