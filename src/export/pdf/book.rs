//! The document, its pages and its XObjects, as printpdf makes them.
//!
//! printpdf holds a whole document in memory several times over. So it gets one batch of forms or
//! pages at a time, and their objects are then finished in lopdf under the file's own numbers.

use std::collections::BTreeMap;
use std::io;

use lopdf::{Dictionary, Object, Stream, dictionary};
use printpdf::{
    CurTransMat, DictItem, ExternalStream, ExternalXObject, Mm, Op, PaintMode, PdfDocument,
    PdfPage, PdfSaveOptions, Pt, XObject, XObjectId, XObjectTransform,
};
use rustc_hash::FxHashMap;

use super::file::{Number, reference, spelled};
use super::form::{self, Form};
use super::{Settings, Stored, flate};
use crate::imposition::{Backs, Page, Place};
use crate::scene::Transform;
use crate::scene::geometry::{POINT, Rect, Size};

/// An object's number and spelling.
pub type Finished = (Number, Vec<u8>);

/// A form with the numbers of its own object and of its resources.
pub struct Numbered {
    pub form: Form,
    pub number: Number,
    pub resources: Number,
}

pub fn forms(forms: Vec<Numbered>) -> io::Result<Vec<Finished>> {
    let mut book = PdfDocument::new("");
    let mut numbers = Vec::with_capacity(forms.len());
    for (
        index,
        Numbered {
            form,
            number,
            resources,
        },
    ) in forms.into_iter().enumerate()
    {
        numbers.push(number);
        // printpdf writes XObjects in the order of their names.
        book.resources
            .xobjects
            .map
            .insert(XObjectId(format!("{index:06}")), xobject(form, resources));
    }
    let objects = finish(&book)
        .objects
        .into_values()
        .filter(|object| matches!(object, Object::Stream(_)));
    numbers
        .into_iter()
        .zip(objects)
        .map(|(number, object)| Ok((number, spelled(object)?)))
        .collect()
}

/// printpdf's own forms have no box, so ours go in as external XObjects.
fn xobject(form: Form, resources: Number) -> XObject {
    let name = |name: &str| DictItem::Name(name.into());
    let Rect {
        x,
        y,
        width,
        height,
    } = form.bounds;
    let corners = [x, y, x + width, y + height].map(|length| DictItem::Real(rounded(length)));
    let mut dict = BTreeMap::from([
        ("Type".into(), name("XObject")),
        ("Subtype".into(), name("Form")),
        ("BBox".into(), DictItem::Array(corners.into())),
        (
            "Resources".into(),
            DictItem::Ref {
                obj: resources,
                r#gen: 0,
            },
        ),
    ]);
    if form.is_packed {
        dict.insert("Filter".into(), name("FlateDecode"));
    }
    if form.is_layer {
        dict.insert(
            "Group".into(),
            DictItem::Dict {
                map: [("S".into(), name("Transparency"))].into(),
            },
        );
    }
    let stream = ExternalStream {
        dict,
        content: form.operators,
        compress: false,
    };
    XObject::External(ExternalXObject {
        stream,
        width: None,
        height: None,
        dpi: None,
    })
}

/// The objects of these pages. Each page has two numbers, its own and then that of its content.
pub fn pages(
    pages: &[Page],
    numbers: &[[Number; 2]],
    parent: Number,
    faces: &[Stored],
) -> io::Result<Vec<Finished>> {
    let mut book = PdfDocument::new("");
    // Most pages differ only in what their names stand for, and so share one model.
    let (mut outlines, mut uses) = (Vec::new(), Vec::with_capacity(pages.len()));
    for page in pages {
        let (outline, names) = Outline::new(page, faces);
        let known = outlines.iter().position(|known| *known == outline);
        uses.push((known.unwrap_or(outlines.len()), names));
        outlines.extend(known.is_none().then_some(outline));
    }
    book.pages = outlines.iter().map(Outline::page).collect();
    let book = finish(&book);
    let models = book.page_iter().map(|id| {
        let mut page = book.get_dictionary(id).map_err(io::Error::other)?.clone();
        let operators = page
            .get_deref(b"Contents", &book)
            .and_then(Object::as_stream)
            .map_err(io::Error::other)?;
        let packed = flate::pack(&operators.content)?;
        let content = spelled(Stream::new(
            dictionary! { "Filter" => "FlateDecode" },
            packed,
        ))?;
        for unneeded in ["TrimBox", "CropBox", "Annots"] {
            page.remove(unneeded.as_bytes());
        }
        page.set("Parent", reference(parent));
        Ok((page, content))
    });
    let models = models.collect::<io::Result<Vec<_>>>()?;
    let mut finished = Vec::with_capacity(pages.len() * 2);
    for ((place, names), &[number, content]) in uses.into_iter().zip(numbers) {
        let (mut page, spelling) = models
            .get(place)
            .cloned()
            .ok_or(io::ErrorKind::InvalidData)?;
        page.set("Resources", dictionary! { "XObject" => names });
        page.set("Contents", reference(content));
        finished.extend([(content, spelling), (number, spelled(page)?)]);
    }
    Ok(finished)
}

/// A page whose faces are numbered in the order in which they first come.
#[derive(PartialEq)]
struct Outline {
    size: Size,
    places: Vec<(Place, Stored)>,
}

impl Outline {
    /// Also gives the faces that the names of those numbers stand for.
    fn new(page: &Page, faces: &[Stored]) -> (Self, Dictionary) {
        let (mut names, mut seen) = (Dictionary::new(), FxHashMap::default());
        let places = page.places.iter().filter_map(|place| {
            let (stored, next) = (faces.get(place.face)?, seen.len());
            let face = *seen.entry(place.face).or_insert(next);
            names.set(Vec::from_iter(form::name(face)), reference(stored.number));
            Some((
                Place { face, ..*place },
                Stored {
                    number: 0,
                    ..*stored
                },
            ))
        });
        let (size, places) = (page.size, places.collect());
        (Self { size, places }, names)
    }

    fn page(&self) -> PdfPage {
        let mut ops = Vec::with_capacity(self.places.len());
        for (place, face) in &self.places {
            let name = form::name(place.face).map(char::from).collect();
            show(place, face, XObjectId(name), self.size.height, &mut ops);
        }
        PdfPage::new(Mm(self.size.width), Mm(self.size.height), ops)
    }
}

/// Adds the operations that put a face in its place.
fn show(place: &Place, face: &Stored, id: XObjectId, page_height: f32, ops: &mut Vec<Op>) {
    let Transform {
        sx,
        kx,
        ky,
        sy,
        tx,
        ty,
    } = place.transform;
    let x = rounded((tx + kx * face.height) / POINT);
    let y = rounded((page_height - ty - sy * face.height) / POINT);
    let clipped = face.shown.width - place.clip.width > 0.001
        || face.shown.height - place.clip.height > 0.001;
    if !clipped && !place.transform.has_scale() && !place.transform.has_skew() {
        let transform = XObjectTransform {
            translate_x: Some(Pt(x)),
            translate_y: Some(Pt(y)),
            ..Default::default()
        };
        return ops.push(Op::UseXobject { id, transform });
    }
    let clip = form::in_points(place.clip, face.height);
    let [left, bottom, width, height] =
        [clip.x, clip.y, clip.width, clip.height].map(|length| Pt(rounded(length)));
    let rectangle = printpdf::Rect {
        x: left,
        y: bottom,
        width,
        height,
        mode: Some(PaintMode::Clip),
        winding_order: None,
    };
    ops.extend([
        Op::SaveGraphicsState,
        Op::SetTransformationMatrix {
            matrix: CurTransMat::Raw([sx, 0.0 - ky, 0.0 - kx, sy, x, y]),
        },
        Op::DrawRectangle { rectangle },
        Op::UseXobject {
            id,
            transform: XObjectTransform::default(),
        },
        Op::RestoreGraphicsState,
    ]);
}

/// The catalog and the information dictionary.
pub fn covers(settings: &Settings<'_>, pages: Number) -> io::Result<(Dictionary, Dictionary)> {
    let mut book = PdfDocument::new(settings.title);
    book.metadata.info.creator = env!("CARGO_PKG_NAME").into();
    let book = finish(&book);
    let part = |key: &[u8]| {
        book.trailer
            .get_deref(key, &book)
            .and_then(Object::as_dict)
            .map_err(io::Error::other)
    };
    let mut preferences = dictionary! { "PrintScaling" => "None" };
    match settings.backs {
        Backs::Duplex => preferences.set("Duplex", "DuplexFlipLongEdge"),
        Backs::DuplexShort => preferences.set("Duplex", "DuplexFlipShortEdge"),
        Backs::None | Backs::Fold | Backs::Separate => {}
    }
    let mut catalog = part(b"Root")?.clone();
    catalog.set("Pages", reference(pages));
    catalog.set("ViewerPreferences", preferences);
    // Its other entries are empty, or dates.
    let info = part(b"Info")?
        .iter()
        .filter(|(key, _)| matches!(&key[..], b"Title" | b"Creator"));
    Ok((
        catalog,
        info.map(|(key, value)| (key.clone(), value.clone()))
            .collect(),
    ))
}

fn finish(book: &PdfDocument) -> lopdf::Document {
    let options = PdfSaveOptions {
        optimize: false,
        image_optimization: None,
        ..Default::default()
    };
    book.to_lopdf_document(&options, &mut Vec::new())
}

/// To a thousandth, and within what a reader takes.
fn rounded(length: f32) -> f32 {
    (length * 1000.0).round() as i32 as f32 / 1000.0
}
