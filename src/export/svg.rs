//! Display lists as SVG. Letters become outlines, so no font has to be installed.

use std::io::{self, Write};
use std::sync::Arc;

use resvg::tiny_skia::PathSegment;
use rustc_hash::FxHashMap;

use super::numbers::Precision;
use super::{INCH, glyphs, max_scale, picture};
use crate::game::{CardShape, Color};
use crate::imposition::{Document, Page};
use crate::raster::Raster;
use crate::scene::geometry::Rect;
use crate::scene::{
    Face, GlyphRun, Group, Image, Item, LineCap, LineJoin, Paint, Path, Shape, Stamp, Stroke,
    Transform,
};

/// Where a drawing's pictures are.
#[derive(Clone, Copy)]
pub enum Pictures<'a> {
    /// Inside it, scaled down to this many dots an inch. Drawings that share `urls` share that work.
    Embedded {
        dpi: f32,
        urls: &'a picture::DataUrls,
    },
    /// At the URL that this gives for a picture and whether it is pale, as [`picture::DataUrls`]
    /// does. The URL is written as it is, so it must not need escaping.
    Linked(&'a dyn Fn(&Arc<Raster>, bool) -> String),
}

/// One face with `bleed` around its cut. Every id inside starts with `name`, which must start with
/// a letter, hold only letters, digits and hyphens, and differ between drawings in one web page.
pub fn face(face: &Face, bleed: f32, name: &str, pictures: Pictures<'_>) -> io::Result<String> {
    let mut writer = Writer::new(name, pictures);
    let is_rectangle = face.shape == CardShape::Rectangle;
    let paper = face.outline().path(bleed).filter(|_| !is_rectangle);
    let paper = paper.map(|path| Shape {
        path,
        fill: Some(Paint::Solid(Color::WHITE)),
        even_odd: false,
        stroke: None,
    });
    writer.items(paper.map(Item::Shape).as_slice(), Space::PAPER)?;
    writer.items(&face.items, Space::PAPER)?;
    writer.finish(Rect::of(face.size).inset(-bleed, -bleed), is_rectangle)
}

/// One page of a document, with the same rules for `name`.
pub fn page(
    document: &Document,
    page: &Page,
    name: &str,
    pictures: Pictures<'_>,
) -> io::Result<String> {
    let mut writer = Writer::new(name, pictures);
    for place in &page.places {
        let Some(face) = document.faces.get(place.face) else {
            continue;
        };
        let id = writer.define(Key::Face(place.face), "g", |writer| {
            writer.out.push(b'>');
            writer.items(&face.items, Space::PAPER)
        })?;
        writer.out.extend(b"<use");
        writer.transform("transform", place.transform, Precision::PAPER);
        writer.clip(place.clip.rounded(0.0).as_ref(), Precision::PAPER)?;
        write!(writer.out, r##" href="#{id}"/>"##)?;
    }
    writer.finish(Rect::of(page.size), true)
}

/// What is defined once and used many times.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Face(usize),
    Symbol(u128, Option<u32>),
    Glyph(u128, u16),
    /// A picture, whether it is pale, and the pixels that it needs.
    Picture(u128, bool, (u32, u32)),
    /// A clip or a gradient, which is never shared. It has a serial number.
    Other(usize),
}

#[derive(Clone, Copy)]
struct Space {
    precision: Precision,
    /// Millimetres on paper for each unit.
    scale: f32,
}

impl Space {
    const PAPER: Self = Self {
        precision: Precision::PAPER,
        scale: 1.0,
    };
}

struct Writer<'a> {
    name: &'a str,
    pictures: Pictures<'a>,
    out: Vec<u8>,
    definitions: Vec<u8>,
    numbers: FxHashMap<Key, usize>,
}

impl<'a> Writer<'a> {
    fn new(name: &'a str, pictures: Pictures<'a>) -> Self {
        Self {
            name,
            pictures,
            out: Vec::new(),
            definitions: Vec::new(),
            numbers: FxHashMap::default(),
        }
    }

    fn finish(mut self, view: Rect, is_on_white: bool) -> io::Result<String> {
        let body = std::mem::take(&mut self.out);
        let Rect {
            x,
            y,
            width,
            height,
        } = view;
        write!(
            self.out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm""#
        )?;
        write!(
            self.out,
            r##" viewBox="{x} {y} {width} {height}" color="#000"><defs>"##
        )?;
        self.out.append(&mut self.definitions);
        self.out.extend(b"</defs>");
        if is_on_white {
            write!(
                self.out,
                r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff"/>"##
            )?;
        }
        self.out.extend(body);
        self.out.extend(b"</svg>\n");
        String::from_utf8(self.out).map_err(io::Error::other)
    }

    /// The id of an element among the definitions. If it is new, `rest` writes it from its
    /// attributes up to its closing tag.
    fn define(
        &mut self,
        key: Key,
        tag: &str,
        rest: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<String> {
        let next = self.numbers.len();
        let number = *self.numbers.entry(key).or_insert(next);
        let id = format!("{}_{number}", self.name);
        if number == next {
            let outer = std::mem::take(&mut self.out);
            write!(self.out, r#"<{tag} id="{id}""#)?;
            rest(self)?;
            write!(self.out, "</{tag}>")?;
            self.definitions
                .extend(std::mem::replace(&mut self.out, outer));
        }
        Ok(id)
    }

    fn items(&mut self, items: &[Item], space: Space) -> io::Result<()> {
        items.iter().try_for_each(|item| match item {
            Item::Shape(shape) => self.shape(shape, space.precision),
            Item::Text(run) => self.run(run, space.precision),
            Item::Image(image) => self.image(image, space),
            Item::Group(group) => self.group(group, space),
            Item::Stamp(stamp) => self.stamp(stamp, space),
        })
    }

    fn shape(&mut self, shape: &Shape, precision: Precision) -> io::Result<()> {
        self.out.extend(b"<path");
        self.outline(&shape.path, precision);
        match &shape.fill {
            Some(paint) => self.paint("fill", paint, precision)?,
            None => self.out.extend(br#" fill="none""#),
        }
        if shape.even_odd {
            self.out.extend(br#" fill-rule="evenodd""#);
        }
        if let Some(Stroke {
            paint,
            width,
            cap,
            join,
            dashes,
        }) = &shape.stroke
        {
            self.paint("stroke", paint, precision)?;
            self.attribute("stroke-width", &[*width], precision.finer(1));
            self.out.extend(
                match cap {
                    LineCap::Butt => "",
                    LineCap::Round => r#" stroke-linecap="round""#,
                    LineCap::Square => r#" stroke-linecap="square""#,
                }
                .bytes(),
            );
            self.out.extend(
                match join {
                    LineJoin::Miter | LineJoin::MiterClip => "",
                    LineJoin::Round => r#" stroke-linejoin="round""#,
                    LineJoin::Bevel => r#" stroke-linejoin="bevel""#,
                }
                .bytes(),
            );
            if !dashes.is_empty() {
                self.attribute("stroke-dasharray", dashes, precision.finer(1));
            }
        }
        write!(self.out, "/>")
    }

    fn run(&mut self, run: &GlyphRun, precision: Precision) -> io::Result<()> {
        write!(self.out, r#"<g aria-label="{}""#, escaped(&run.text))?;
        self.color("fill", run.color)?;
        self.transform("transform", glyphs::transform(run), precision);
        self.out.push(b'>');
        for (glyph, x, y) in glyphs::placed(run) {
            let id = self.define(Key::Glyph(run.font.id, glyph), "path", |writer| {
                if let Some(path) = glyphs::outline(&run.font, glyph) {
                    writer.outline(&path, Precision::WHOLE);
                }
                write!(writer.out, ">")
            })?;
            write!(self.out, r##"<use href="#{id}" x="{x}""##)?;
            if y != 0.0 {
                write!(self.out, r#" y="{y}""#)?;
            }
            self.out.extend(b"/>");
        }
        write!(self.out, "</g>")
    }

    fn image(&mut self, image: &Image, space: Space) -> io::Result<()> {
        let Image {
            ref raster,
            rect,
            pale,
        } = *image;
        let pictures = self.pictures;
        let dots = match pictures {
            Pictures::Embedded { dpi, .. } => space.scale * dpi / INCH,
            Pictures::Linked(_) => 0.0,
        };
        let size = raster.size_for(rect.width * dots, rect.height * dots);
        let id = self.define(Key::Picture(raster.id, pale, size), "image", |writer| {
            let url = match pictures {
                Pictures::Linked(url) => url(raster, pale).into(),
                Pictures::Embedded { urls, .. } => urls.sized(raster, size, pale, usize::MAX)?,
            };
            write!(
                writer.out,
                r#" width="100" height="100" preserveAspectRatio="none" href="{url}">"#
            )
        })?;
        write!(self.out, r##"<use href="#{id}""##)?;
        let transform = Transform::from_row(
            rect.width / 100.0,
            0.0,
            0.0,
            rect.height / 100.0,
            rect.x,
            rect.y,
        );
        self.transform("transform", transform, space.precision);
        write!(self.out, "/>")
    }

    fn group(&mut self, group: &Group, space: Space) -> io::Result<()> {
        let times = max_scale(group.transform);
        let inner = Space {
            precision: space.precision.scaled(times),
            scale: space.scale * times,
        };
        self.out.extend(b"<g");
        self.transform("transform", group.transform, space.precision);
        self.clip(group.clip.as_ref(), inner.precision)?;
        if group.opacity < 1.0 {
            self.attribute("opacity", &[group.opacity], Precision::SHARE);
        }
        self.out.push(b'>');
        self.items(&group.items, inner)?;
        write!(self.out, "</g>")
    }

    fn stamp(&mut self, stamp: &Stamp, space: Space) -> io::Result<()> {
        let symbol = &stamp.symbol;
        let inner = Space {
            precision: Precision::within(symbol.bounds),
            scale: space.scale * max_scale(stamp.transform),
        };
        // An embedded picture is scaled down for the size at which it is used.
        let has_pixels = matches!(symbol.items.as_slice(), [Item::Image(_)]);
        let size = has_pixels.then(|| inner.scale.to_bits());
        let id = self.define(Key::Symbol(symbol.id, size), "g", |writer| {
            if super::overflows(symbol) {
                writer.clip(symbol.bounds.rounded(0.0).as_ref(), inner.precision)?;
            }
            writer.out.push(b'>');
            writer.items(&symbol.items, inner)
        })?;
        write!(self.out, r##"<use href="#{id}""##)?;
        self.transform("transform", stamp.transform, space.precision);
        if let Some(tint) = stamp.tint {
            self.color("color", tint)?;
        }
        write!(self.out, "/>")
    }

    fn clip(&mut self, path: Option<&Path>, precision: Precision) -> io::Result<()> {
        let Some(path) = path else { return Ok(()) };
        let id = self.define(Key::Other(self.numbers.len()), "clipPath", |writer| {
            writer.out.extend(b"><path");
            writer.outline(path, precision);
            write!(writer.out, "/>")
        })?;
        write!(self.out, r#" clip-path="url(#{id})""#)
    }

    fn paint(&mut self, name: &str, paint: &Paint, precision: Precision) -> io::Result<()> {
        let gradient = match paint {
            Paint::Solid(color) => return self.color(name, *color),
            Paint::Tint => return write!(self.out, r#" {name}="currentColor""#),
            Paint::Gradient(gradient) => gradient,
        };
        let (tag, extent) = match gradient.radial {
            true => ("radialGradient", r#"cx="0" cy="0" r="1""#),
            false => ("linearGradient", r#"x1="0" y1="0" x2="1" y2="0""#),
        };
        let id = self.define(Key::Other(self.numbers.len()), tag, |writer| {
            write!(writer.out, r#" gradientUnits="userSpaceOnUse" {extent}"#)?;
            writer.transform("gradientTransform", gradient.transform, precision);
            writer.out.push(b'>');
            let mut stops = gradient.stops.iter();
            stops.try_for_each(|(offset, color)| {
                write!(writer.out, r#"<stop offset="{offset}""#)?;
                writer.faded_color("stop-color", "stop-opacity", *color)?;
                write!(writer.out, "/>")
            })
        })?;
        write!(self.out, r#" {name}="url(#{id})""#)
    }

    fn color(&mut self, name: &str, color: Color) -> io::Result<()> {
        self.faded_color(name, &format!("{name}-opacity"), color)
    }

    /// A colour as two attributes, since not every reader takes an alpha in the colour itself.
    fn faded_color(&mut self, name: &str, opacity_name: &str, color: Color) -> io::Result<()> {
        if color.alpha < u8::MAX {
            self.attribute(
                opacity_name,
                &[f32::from(color.alpha) / 255.0],
                Precision::SHARE,
            );
        }
        write!(
            self.out,
            r#" {name}="{}""#,
            Color {
                alpha: u8::MAX,
                ..color
            }
        )
    }

    fn outline(&mut self, path: &Path, precision: Precision) {
        self.out.extend(br#" d=""#);
        for segment in path.segments() {
            let (verb, numbers): (u8, &[f32]) = match segment {
                PathSegment::MoveTo(a) => (b'M', &[a.x, a.y]),
                PathSegment::LineTo(a) => (b'L', &[a.x, a.y]),
                PathSegment::QuadTo(a, b) => (b'Q', &[a.x, a.y, b.x, b.y]),
                PathSegment::CubicTo(a, b, c) => (b'C', &[a.x, a.y, b.x, b.y, c.x, c.y]),
                PathSegment::Close => (b'Z', &[]),
            };
            self.out.push(verb);
            precision.write_all(numbers, &mut self.out);
            self.end("");
        }
        self.out.push(b'"');
    }

    fn transform(&mut self, name: &str, transform: Transform, precision: Precision) {
        if !transform.is_identity() {
            self.out.extend([" ", name, "=\"matrix("].concat().bytes());
            precision.write_transform(transform, &mut self.out);
            self.end(")\"");
        }
    }

    fn attribute(&mut self, name: &str, numbers: &[f32], precision: Precision) {
        self.out.extend([" ", name, "=\""].concat().bytes());
        precision.write_all(numbers, &mut self.out);
        self.end("\"");
    }

    /// Puts `closing` in place of the space after the last number.
    fn end(&mut self, closing: &str) {
        self.out.pop_if(|last| *last == b' ');
        self.out.extend(closing.bytes());
    }
}

/// Text for an attribute, without the characters that XML forbids.
fn escaped(text: &str) -> String {
    let allowed: String = text
        .chars()
        .filter(|c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'))
        .collect();
    allowed
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
