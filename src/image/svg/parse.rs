//! An SVG file's bytes as a tree, without reading any other file.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use image::ImageFormat;
use image::codecs::png::PngEncoder;
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Resolvers, Tree};
use roxmltree::Document;

use super::fonts::BuiltinFonts;
use super::fragment::Fragment;
use super::guard::{self, Complexity};
use super::vector::TINT_RULE;
use super::{Error, LeftOut, simplify};
use crate::limits::{CARD_FILE_BYTES, NESTING, STEPS};
use crate::lock::locked;
use crate::raster::{Raster, Validation};
use crate::scene::geometry::Rect;
use crate::source::decode;

/// How deep SVG pictures may be embedded in each other.
const EMBEDDINGS: usize = 2;

pub struct Parsed {
    pub tree: Tree,
    /// The part of the tree that is the picture.
    pub area: Rect,
    /// The work for each pixel under the file's heaviest filter.
    pub filter_work: u64,
    pub left_out: BTreeSet<LeftOut>,
}

/// What a file and the files embedded in it have in common.
#[derive(Default)]
struct Reader {
    total: Mutex<Complexity>,
    left_out: Mutex<BTreeSet<LeftOut>>,
    /// The first error of an embedded picture.
    error: OnceLock<Error>,
}

/// Reads a whole file, or only the element with this name.
pub fn parse(bytes: &[u8], element: Option<&str>) -> Result<Parsed, Error> {
    let reader = Reader::default();
    let (tree, area) = reader.tree(bytes, element, 0)?;
    let Complexity { filter_work, .. } = reader.add(Complexity::default());
    let left_out = reader.left_out().clone();
    match reader.error.into_inner() {
        Some(error) => Err(error),
        None => Ok(Parsed {
            tree,
            area,
            filter_work,
            left_out,
        }),
    }
}

impl Reader {
    fn tree(
        &self,
        bytes: &[u8],
        element: Option<&str>,
        depth: usize,
    ) -> Result<(Tree, Rect), Error> {
        if bytes.len() as u64 > CARD_FILE_BYTES {
            return Err(Error::TooLarge(format!(
                "the limit is {} MB",
                CARD_FILE_BYTES >> 20
            )));
        }
        let text = decode(bytes.to_vec()).text;
        guard::check_text(&text)?;
        let (text, is_cropped) = {
            let xml = document(&text)?;
            if guard::complexity(&xml)?.steps > STEPS {
                return Err(guard::too_many_steps());
            }
            let root = xml.root_element();
            let fragment = element.map(|name| Fragment::find(root, name)).transpose()?;
            (
                simplify::simplified(root, fragment, &mut self.left_out())?,
                fragment.is_some_and(|fragment| fragment.view_box().is_none()),
            )
        };
        // Variables may have brought in references that the first check did not see.
        let xml = document(&text)?;
        if self.add(guard::complexity(&xml)?).steps > STEPS {
            return Err(guard::too_many_steps());
        }
        let tinted = text.contains("currentColor") && !xml.root_element().has_attribute("color");
        let options = Options {
            font_family: "sans".to_owned(),
            font_size: 16.0,
            style_sheet: tinted.then(|| TINT_RULE.to_owned()),
            max_depth: 2 * NESTING as u32,
            ..Options::default()
        };
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| self.embedded(data, depth + 1)),
            resolve_string: Box::new(|link, _, _| {
                self.left_out().insert(LeftOut::File(link.to_owned()));
                None
            }),
        };
        let fonts = BuiltinFonts::default();
        let texts = xml.descendants().filter(|node| node.has_tag_name("text"));
        let texts = texts.flat_map(|text| text.descendants().filter(|node| node.is_text()));
        let letters = texts.filter_map(|node| node.text()).flat_map(str::chars);
        let missing = letters.filter(|letter| fonts.lacks(*letter));
        self.left_out().extend(missing.map(LeftOut::Letter));
        let resolvers = Resolvers {
            image_href,
            font: &fonts,
        };
        let tree = Tree::from_xmltree(&xml, &options, &resolvers).map_err(|error| match error {
            usvg::Error::ParsingFailed(error) => xml_error(error),
            usvg::Error::ElementsLimitReached => guard::too_many_steps(),
            _ => Error::Broken("its width or height is not a size".to_owned()),
        })?;
        let ink = tree.root().layer_bounding_box();
        if ink.is_none() && element.is_none() {
            let symbol = xml.descendants().find(|node| node.has_tag_name("symbol"));
            let id = symbol.and_then(|symbol| symbol.attribute("id"));
            self.left_out()
                .extend(id.map(|id| LeftOut::Symbols(id.to_owned())));
        }
        let area = match ink {
            _ if !is_cropped => Rect::new(0.0, 0.0, tree.size().width(), tree.size().height()),
            Some(ink) => Rect::new(ink.x(), ink.y(), ink.width(), ink.height()),
            None => return Err(Error::EmptyElement),
        };
        Ok((tree, area))
    }

    fn left_out(&self) -> MutexGuard<'_, BTreeSet<LeftOut>> {
        locked(&self.left_out)
    }

    fn add(&self, more: Complexity) -> Complexity {
        let mut total = locked(&self.total);
        total.steps = total.steps.saturating_add(more.steps);
        total.filter_work = total.filter_work.max(more.filter_work);
        *total
    }

    fn embedded(&self, data: Arc<Vec<u8>>, depth: usize) -> Option<ImageKind> {
        let kind = match super::is_svg(&data) {
            _ if self.error.get().is_some() => return None,
            true if depth > EMBEDDINGS => Err(Error::TooLarge(format!(
                "it holds pictures more than {EMBEDDINGS} deep"
            ))),
            true => self
                .tree(&data, None, depth)
                .map(|(tree, _)| ImageKind::SVG(tree)),
            false => pixels(data)
                .ok_or_else(|| Error::Broken("a picture inside it cannot be read".to_owned())),
        };
        kind.map_err(|error| self.error.set(error)).ok()
    }
}

/// An embedded picture, upright and in sRGB: the renderer knows nothing of either.
fn pixels(data: Arc<Vec<u8>>) -> Option<ImageKind> {
    let raster = Raster::read("", data.to_vec(), Validation::Quick).ok()?;
    match image::guess_format(&data)
        .ok()
        .filter(|_| raster.needs_no_conversion())
    {
        Some(ImageFormat::Png) => return Some(ImageKind::PNG(data)),
        Some(ImageFormat::Jpeg) => return Some(ImageKind::JPEG(data)),
        Some(ImageFormat::Gif) => return Some(ImageKind::GIF(data)),
        Some(ImageFormat::WebP) => return Some(ImageKind::WEBP(data)),
        _ => {}
    }
    let mut file = Vec::new();
    let written = raster.with_pixels(raster.stored_size(), false, |mut pixels| {
        pixels.apply_orientation(raster.orientation());
        Ok(pixels.write_with_encoder(PngEncoder::new(&mut file)))
    });
    written.ok()?.ok()?;
    Some(ImageKind::PNG(Arc::new(file)))
}

fn document(text: &str) -> Result<Document<'_>, Error> {
    let limits = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: STEPS as u32,
        ..Default::default()
    };
    let xml = Document::parse_with_options(text.trim_start(), limits).map_err(xml_error)?;
    match xml.root_element().tag_name().name() {
        "svg" => Ok(xml),
        _ => Err(Error::Broken("it has no <svg> tag around it".to_owned())),
    }
}

fn xml_error(error: roxmltree::Error) -> Error {
    match error {
        roxmltree::Error::NodesLimitReached => guard::too_many_steps(),
        error => {
            Error::Broken(crate::diagnostic::words::shortened(&error.to_string()).into_owned())
        }
    }
}
