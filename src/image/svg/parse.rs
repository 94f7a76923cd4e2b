//! An SVG file's bytes as a tree, without reading any other file.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::fonts::BuiltinFonts;
use super::guard::{self, Complexity};
use super::vector::TINT_RULE;
use super::{Error, css};
use crate::limits::{CARD_FILE_BYTES, NESTING, STEPS};
use crate::source::decode;

/// How deep SVG pictures may be embedded in each other.
const EMBEDDINGS: usize = 2;

pub struct Parsed {
    pub tree: Tree,
    /// The work for each pixel under the file's heaviest filter.
    pub filter_work: u64,
    /// The first other file that it asked for.
    pub link: Option<String>,
}

/// What a file and the files embedded in it have in common.
#[derive(Default)]
struct Reader {
    total: Mutex<Complexity>,
    link: OnceLock<String>,
    /// The first error of an embedded picture.
    error: OnceLock<Error>,
}

pub fn parse(bytes: &[u8]) -> Result<Parsed, Error> {
    let reader = Reader::default();
    let tree = reader.tree(bytes, 0)?;
    let Complexity { filter_work, .. } = reader.add(Complexity::default());
    match reader.error.into_inner() {
        Some(error) => Err(error),
        None => Ok(Parsed {
            tree,
            filter_work,
            link: reader.link.into_inner(),
        }),
    }
}

impl Reader {
    fn tree(&self, bytes: &[u8], depth: usize) -> Result<Tree, Error> {
        if bytes.len() as u64 > CARD_FILE_BYTES {
            return Err(Error::TooLarge(format!(
                "the limit is {} MB",
                CARD_FILE_BYTES >> 20
            )));
        }
        let text = css::with_plain_colors(decode(bytes.to_vec()).text);
        guard::check_text(&text)?;
        let limits = roxmltree::ParsingOptions {
            allow_dtd: true,
            nodes_limit: STEPS as u32,
            ..Default::default()
        };
        let xml = roxmltree::Document::parse_with_options(text.trim_start(), limits)
            .map_err(xml_error)?;
        if xml.root_element().tag_name().name() != "svg" {
            return Err(Error::Broken("it has no <svg> tag around it".to_owned()));
        }
        if self.add(guard::complexity(&xml)?).steps > STEPS {
            return Err(guard::too_many_steps());
        }
        let tinted = text.contains("currentColor") && !xml.root_element().has_attribute("color");
        let options = Options {
            font_family: "sans".to_owned(),
            style_sheet: tinted.then(|| TINT_RULE.to_owned()),
            max_depth: 2 * NESTING as u32,
            ..Options::default()
        };
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| self.embedded(data, depth + 1)),
            resolve_string: Box::new(|link, _, _| {
                self.link.get_or_init(|| link.to_owned());
                None
            }),
        };
        let resolvers = Resolvers {
            image_href,
            font: &BuiltinFonts::default(),
        };
        Tree::from_xmltree(&xml, &options, &resolvers).map_err(|error| match error {
            usvg::Error::ParsingFailed(error) => xml_error(error),
            usvg::Error::ElementsLimitReached => guard::too_many_steps(),
            _ => Error::Broken("its width or height is not a size".to_owned()),
        })
    }

    fn add(&self, more: Complexity) -> Complexity {
        let mut total = self.total.lock().unwrap_or_else(PoisonError::into_inner);
        total.steps = total.steps.saturating_add(more.steps);
        total.filter_work = total.filter_work.max(more.filter_work);
        *total
    }

    fn embedded(&self, data: Arc<Vec<u8>>, depth: usize) -> Option<ImageKind> {
        use image::ImageFormat::{Gif, Jpeg, Png, WebP};
        let kind = match image::guess_format(&data) {
            _ if self.error.get().is_some() => return None,
            Ok(Png) => Ok(ImageKind::PNG(data)),
            Ok(Jpeg) => Ok(ImageKind::JPEG(data)),
            Ok(Gif) => Ok(ImageKind::GIF(data)),
            Ok(WebP) => Ok(ImageKind::WEBP(data)),
            _ if depth > EMBEDDINGS => Err(Error::TooLarge(format!(
                "it holds pictures more than {EMBEDDINGS} deep"
            ))),
            _ if super::is_svg(&data) => self.tree(&data, depth).map(ImageKind::SVG),
            _ => Err(Error::Broken("a picture inside it is damaged".to_owned())),
        };
        kind.map_err(|error| self.error.set(error)).ok()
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
