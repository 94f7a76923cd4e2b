//! The document as printpdf makes it: the catalog, the pages and what is drawn on them, the
//! outline and the document's details.
//!
//! A page refers to its cards by slot: the first card is the form named `a`, the second `b`, and
//! so on. Pages with the same arrangement then differ only in their resources, so printpdf draws
//! each arrangement once, and the other pages share that content stream.

use std::collections::BTreeMap;
use std::io;

use lopdf::{Dictionary, Object, ObjectId, dictionary};
use printpdf::{
    Mm, Op, PaintMode, PdfDocument, PdfPage, PdfSaveOptions, Pt, XObjectId, XObjectTransform,
};

use super::compress::compress;
use super::file::{File, Number, reference};
use super::guides::{Guides, transform};
use super::{FaceUse, Settings, form};
use crate::diagnostic::words::shortened;
use crate::imposition::{Backs, Document, Page, Place};
use crate::scene::Transform;
use crate::scene::geometry::POINT;

/// The most entries in the outline. Of more cards than this, it names every second, third or nth.
const BOOKMARKS: usize = 200;

pub struct Pages<'a> {
    document: &'a Document,
    guides: &'a Guides,
    /// printpdf's objects, which keep their numbers in the file.
    pdf: lopdf::Document,
    sources: Vec<Source>,
}

/// Where a page of the file comes from, as indices into printpdf's pages.
#[derive(Clone, Copy)]
struct Source {
    /// The first page with the same arrangement.
    drawn: usize,
    /// The page itself, if it is that first one or the outline leads to it.
    own: Option<usize>,
}

impl<'a> Pages<'a> {
    pub fn new(
        document: &'a Document,
        uses: &[Option<FaceUse>],
        guides: &'a Guides,
        settings: &Settings<'_>,
    ) -> io::Result<Self> {
        let mut pdf = PdfDocument::new(settings.title);
        pdf.metadata.info.creator = env!("CARGO_PKG_NAME").into();
        // A form is cut to all that any page shows of it. That is enough if every page shows all.
        let places = || document.pages.iter().flat_map(|page| &page.places);
        let clips = places().any(|place| {
            let shown = uses.get(place.face).copied().flatten();
            shown.is_some_and(|FaceUse { shown, .. }| {
                shown.width - place.clip.width > 0.001 || shown.height - place.clip.height > 0.001
            })
        });
        let mut bookmarks = bookmarks(document, uses);
        let mut arrangements: Vec<(&Page, usize)> = Vec::new();
        let mut sources = Vec::with_capacity(document.pages.len());
        for (index, page) in document.pages.iter().enumerate() {
            let is_alike = |(other, _): &&(&Page, _)| is_alike(page, other, document, guides);
            let drawn = arrangements.iter().find(is_alike).map(|(_, drawn)| *drawn);
            let titles = bookmarks.remove(&index).unwrap_or_default();
            let next = pdf.pages.len();
            let own = (drawn.is_none() || !titles.is_empty()).then_some(next);
            if own.is_some() {
                let mut ops = Vec::new();
                if drawn.is_none() {
                    arrangements.push((page, next));
                    ops = draw(page, document, guides, clips);
                }
                let (width, height) = (Mm(page.size.width), Mm(page.size.height));
                pdf.pages.push(PdfPage::new(width, height, ops));
            }
            for title in titles {
                pdf.add_bookmark(&shortened(title), next + 1);
            }
            let drawn = drawn.unwrap_or(next);
            sources.push(Source { drawn, own });
        }
        let options = PdfSaveOptions {
            optimize: false,
            ..Default::default()
        };
        let mut pdf = pdf.to_lopdf_document(&options, &mut Vec::new());
        adjust(&mut pdf, settings.backs).map_err(io::Error::other)?;
        Ok(Self {
            document,
            guides,
            pdf,
            sources,
        })
    }

    /// The highest number among printpdf's objects.
    pub fn last_number(&self) -> Number {
        self.pdf.max_id
    }

    /// Writes all the objects, and returns the file's trailer. `forms` has the number of each
    /// face's form, and `fonts` names the fonts of the guides.
    pub fn write(
        mut self,
        forms: &[Number],
        fonts: &Object,
        file: &mut File<'_>,
        progress: impl Fn(usize),
    ) -> io::Result<Dictionary> {
        let ids: Vec<ObjectId> = self.pdf.page_iter().collect();
        let mut kids = Vec::with_capacity(self.sources.len());
        for (page, source) in self.document.pages.iter().zip(&self.sources) {
            if kids.len().is_multiple_of(1024) {
                progress(kids.len());
            }
            let mut xobjects = Dictionary::new();
            for (slot, place) in page.places.iter().enumerate() {
                if self.guides.ops(place.face).is_none() {
                    let form = forms.get(place.face).copied().unwrap_or_default();
                    xobjects.set(form::name(slot), reference(form));
                }
            }
            let drawn = self.pdf.get_dictionary(ids[source.drawn]);
            let mut entries = drawn.map_err(io::Error::other)?.clone();
            let resources = dictionary! { "XObject" => xobjects, "Font" => fonts.clone() };
            entries.set("Resources", resources);
            if let Some(bleed) = self.document.bleed {
                set_boxes(&mut entries, page, bleed);
            }
            let number = source.own.map_or_else(|| file.reserve(), |own| ids[own].0);
            file.write_object(number, entries)?;
            kids.push(reference(number));
        }

        for source in &self.sources {
            let unused = source.own.filter(|own| *own != source.drawn);
            self.pdf
                .objects
                .extend(unused.map(|own| (ids[own], Object::Null)));
        }
        self.pdf.prune_objects();
        for (id, mut object) in self.pdf.objects {
            match &mut object {
                _ if ids.contains(&id) => continue,
                Object::Stream(content) => {
                    file.write_compressed(id.0, Dictionary::new(), &compress(&content.content)?)?;
                    continue;
                }
                Object::Dictionary(tree) if tree.has_type(b"Pages") => {
                    tree.set("Count", kids.len() as i64);
                    tree.set("Kids", std::mem::take(&mut kids));
                }
                _ => {}
            }
            file.write_object(id.0, object)?;
        }
        Ok(self.pdf.trailer)
    }
}

/// Tells a print shop where to cut the page.
fn set_boxes(entries: &mut Dictionary, page: &Page, bleed: f32) {
    let inset = |by: f32| {
        let corners = [by, by, page.size.width - by, page.size.height - by];
        Object::Array(corners.map(|length| Object::Real(length / POINT)).into())
    };
    for key in ["MediaBox", "CropBox", "BleedBox"] {
        entries.set(key, inset(0.0));
    }
    entries.set("TrimBox", inset(bleed));
}

/// The titles that the outline has for each page.
fn bookmarks<'a>(
    document: &'a Document,
    uses: &[Option<FaceUse>],
) -> BTreeMap<usize, Vec<&'a str>> {
    let step = document.bookmarks.len().div_ceil(BOOKMARKS).max(1);
    let mut pages = BTreeMap::<_, Vec<_>>::new();
    for (face, title) in document.bookmarks.iter().step_by(step) {
        if let Some(Some(FaceUse { first_page, .. })) = uses.get(*face) {
            pages.entry(*first_page).or_default().push(title.as_str());
        }
    }
    pages
}

/// Whether two pages differ only in which cards they show.
fn is_alike(a: &Page, b: &Page, document: &Document, guides: &Guides) -> bool {
    let slot = |place: &Place| {
        let size = document.faces.get(place.face).map(|face| face.size);
        let guides = guides.ops(place.face).map(|_| place.face);
        (place.transform, place.clip, size, guides)
    };
    a.size == b.size && a.places.iter().map(slot).eq(b.places.iter().map(slot))
}

/// The operations that put each face of a page in its place.
fn draw(page: &Page, document: &Document, guides: &Guides, clips: bool) -> Vec<Op> {
    let mut ops = Vec::new();
    for (slot, place) in page.places.iter().enumerate() {
        let Some(face) = document.faces.get(place.face) else {
            continue;
        };
        ops.push(Op::SaveGraphicsState);
        if let Some(guides) = guides.ops(place.face) {
            let to_page = form::to_points(page.size.height);
            ops.push(transform(to_page.pre_concat(place.transform)));
            ops.extend_from_slice(guides);
        } else {
            // A form counts in points, upward from its bottom left corner, and so does the page.
            let (t, height) = (place.transform, face.size.height);
            let x = (t.tx + t.kx * height) / POINT;
            let y = (page.size.height - t.ty - t.sy * height) / POINT;
            ops.push(transform(Transform::from_row(
                t.sx, -t.ky, -t.kx, t.sy, x, y,
            )));
            let clip = form::in_points(place.clip, height);
            let rectangle = printpdf::Rect {
                x: Pt(clip.x),
                y: Pt(clip.y),
                width: Pt(clip.width),
                height: Pt(clip.height),
                mode: Some(PaintMode::Clip),
                winding_order: None,
            };
            ops.extend(clips.then_some(Op::DrawRectangle { rectangle }));
            ops.push(Op::UseXobject {
                id: XObjectId(form::name(slot)),
                transform: XObjectTransform::default(),
            });
        }
        ops.push(Op::RestoreGraphicsState);
    }
    ops
}

/// Sets what printpdf has no option for.
fn adjust(pdf: &mut lopdf::Document, backs: Backs) -> lopdf::Result<()> {
    let mut preferences = dictionary! { "PrintScaling" => "None" };
    match backs {
        Backs::Duplex => preferences.set("Duplex", "DuplexFlipLongEdge"),
        Backs::DuplexShort => preferences.set("Duplex", "DuplexFlipShortEdge"),
        Backs::None | Backs::Fold | Backs::Separate => {}
    }
    let catalog = pdf.catalog_mut()?;
    catalog.set("ViewerPreferences", preferences);
    catalog.set("PageMode", "UseNone");
    // The same cards always give the same bytes: there is no date and no random id.
    pdf.trailer.remove(b"ID");
    let info = pdf.get_dictionary_mut(pdf.trailer.get(b"Info")?.as_reference()?)?;
    info.as_hashmap_mut()
        .retain(|key, _| matches!(&key[..], b"Title" | b"Creator"));
    // Each page gets its own resources as it is written.
    for page in pdf.get_pages().into_values() {
        pdf.get_dictionary_mut(page)?.remove(b"Resources");
    }
    Ok(())
}
