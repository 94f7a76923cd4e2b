//! SVG files as display lists: vectors where those are faithful, and pixels where not.

mod css;
mod fonts;
mod fragment;
mod guard;
mod pale;
mod parse;
mod pixels;
mod simplify;
mod tint;
mod value;
mod vector;

use std::collections::BTreeSet;
use std::panic::catch_unwind;
use std::sync::Arc;

pub use pale::pale;
pub use tint::{takes_tint, with_gradient};

use crate::diagnostic::words::{listed, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::raster::split_fragment;
use crate::scene::geometry::Rect;
use crate::scene::{Symbol, Transform};
use crate::source::decode;

/// How many bytes at its start tell what a file is.
const SNIFFED_BYTES: usize = 4096;
/// The longer side of a drawing whose own numbers are too large or small to write exactly.
const NORMALIZED_SIDE: f32 = 1000.0;

/// How many of the things that are left out a warning names.
const NAMED: usize = 5;

/// Why a file cannot be drawn.
#[derive(Clone, Debug)]
enum Error {
    Broken(String),
    TooLarge(String),
    /// It has no element of the name that was asked for, but it has these.
    NoElement(Vec<String>),
    /// That element draws nothing.
    EmptyElement,
}

/// Something in a file that is not drawn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum LeftOut {
    /// Another file that it links to.
    File(String),
    /// It draws nothing, and only holds symbols. This is the id of the first.
    Symbols(String),
    Feature(&'static str),
    /// A letter that no built-in font has.
    Letter(char),
    /// A selector or a declaration.
    Style(String),
}

impl LeftOut {
    const ANIMATION: Self = Self::Feature("its animation");
}

/// An SVG file, read.
pub struct Drawing {
    pub symbol: Arc<Symbol>,
    /// Says what is left out, if anything is. It has no place yet.
    pub warning: Option<Diagnostic>,
}

/// Whether these bytes are meant as SVG.
pub fn is_svg(bytes: &[u8]) -> bool {
    let start = decode(bytes[..bytes.len().min(SNIFFED_BYTES)].to_vec()).text;
    start.trim_start().starts_with('<')
}

/// Reads an SVG file. The symbol's bounds are its view box, with the corner at the origin, and
/// `currentColor` becomes the tint. A `name` such as `icons.svg#sword` gives only that element.
/// The error calls the picture `name`, and has no place yet.
pub fn open(name: &str, bytes: &[u8]) -> Result<Drawing, Diagnostic> {
    let (file, fragment) = split_fragment(name);
    let element = fragment.strip_prefix('#').filter(|id| !id.is_empty());
    // The renderer asserts things about its numbers that a strange file can make false.
    let result = catch_unwind(|| draw(bytes, element));
    let result = result.unwrap_or_else(|_| Err(Error::Broken("it cannot be drawn".to_owned())));
    let name = quoted(name);
    match result {
        Ok((symbol, left_out)) => Ok(Drawing {
            symbol,
            warning: warning(&name, &left_out),
        }),
        Err(Error::Broken(why)) => Err(Diagnostic::error(
            Code::BadArt,
            format!("{name} is not a whole SVG picture: {why}"),
        )
        .help("open it in a drawing program and save it again, as plain SVG or as PNG")),
        Err(Error::TooLarge(why)) => Err(Diagnostic::error(
            Code::TooLarge,
            format!("{name} is too large to draw: {why}"),
        )
        .help("make the drawing simpler, or save it as PNG")),
        Err(Error::NoElement(known)) => {
            let element = element.unwrap_or_default();
            let message = format!("{} has no element called {}", quoted(file), quoted(element));
            let error = Diagnostic::error(Code::UnknownName, message);
            Err(match known.is_empty() {
                true => error.help("give the element an id in your drawing program"),
                false => error.suggest(element, known.iter().map(String::as_str)),
            })
        }
        Err(Error::EmptyElement) => Err(Diagnostic::error(
            Code::BadArt,
            format!("{name} has nothing to draw"),
        )
        .help("name a shape, a group or a symbol of the file")),
    }
}

fn warning(name: &str, left_out: &BTreeSet<LeftOut>) -> Option<Diagnostic> {
    if let LeftOut::File(link) = left_out.first()?
        && left_out.len() == 1
    {
        let link = quoted(link);
        let message = format!("{name} links to another file, {link}, which is left out");
        let help = "an SVG cannot pull in other files; embed the picture in it, or save it as PNG";
        return Some(Diagnostic::warning(Code::MissingFile, message).help(help));
    }
    let named = left_out.iter().take(NAMED).map(|thing| match thing {
        LeftOut::File(link) => format!("the linked file {}", quoted(link)),
        LeftOut::Symbols(_) => "its symbols".to_owned(),
        LeftOut::Feature(feature) => (*feature).to_owned(),
        LeftOut::Letter(letter) => format!("the letter {letter}"),
        LeftOut::Style(style) => format!("the style {}", quoted(style)),
    });
    let more = (left_out.len() > NAMED).then(|| format!("{} more", left_out.len() - NAMED));
    let message = format!(
        "{name} is drawn without {}",
        listed(named.chain(more), "and")
    );
    let code = match left_out.first()? {
        LeftOut::File(_) => Code::MissingFile,
        _ => Code::IncompleteArt,
    };
    let help = match left_out.first()? {
        LeftOut::Symbols(id) => format!("name one of them after the file's name, such as #{id}"),
        _ => "save it as PNG from the program that made it, or turn its text into paths there"
            .to_owned(),
    };
    Some(Diagnostic::warning(code, message).help(help))
}

fn draw(bytes: &[u8], element: Option<&str>) -> Result<(Arc<Symbol>, BTreeSet<LeftOut>), Error> {
    let parsed = parse::parse(bytes, element)?;
    let area = parsed.area;
    let longer = area.width.max(area.height);
    let scale = if (10.0..=10.0 * NORMALIZED_SIDE).contains(&longer) {
        1.0
    } else {
        NORMALIZED_SIDE / longer
    };
    let bounds = Rect::new(0.0, 0.0, area.width * scale, area.height * scale);
    if !(bounds.width.min(bounds.height) >= 0.01 && scale.is_finite()) {
        return Err(Error::Broken("it is too thin to see".to_owned()));
    }
    let transform = Transform::from_scale(scale, scale).pre_translate(-area.x, -area.y);
    let items = match vector::items(parsed.tree.root(), transform) {
        Some(items) => items,
        None => vec![pixels::image(&parsed, bounds)?],
    };
    Ok((Symbol::new(bounds, items), parsed.left_out))
}

#[cfg(test)]
mod tests;
