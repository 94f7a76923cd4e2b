//! The tags that format a part of a sentence, such as `<u>` and `<span color="red">`.

use crate::game::Color;

/// Bytes in the longest tag.
const TAG_BYTES: usize = 80;

#[derive(Clone, Copy, PartialEq)]
pub enum Tag {
    Span,
    Underline,
    Strike,
    Superscript,
    Subscript,
}

/// One end of a pair of tags.
#[derive(Clone, Copy)]
pub struct TagEnd {
    pub tag: Tag,
    pub closes: bool,
    /// What an opening `span` gives.
    pub color: Option<Color>,
}

const NAMES: [(&str, Tag); 5] = [
    ("span", Tag::Span),
    ("u", Tag::Underline),
    ("s", Tag::Strike),
    ("sup", Tag::Superscript),
    ("sub", Tag::Subscript),
];

/// The tag that `text` starts with, and its length in bytes.
pub fn leading(text: &str) -> Option<(TagEnd, usize)> {
    let end = text.bytes().take(TAG_BYTES).position(|byte| byte == b'>')?;
    let inside = text.get(1..end)?.trim_end().to_ascii_lowercase();
    let named = inside.strip_prefix('/');
    let (closes, inside) = (named.is_some(), named.unwrap_or(&inside));
    let (name, attribute) = inside.split_once(' ').unwrap_or((inside, ""));
    let &(_, tag) = NAMES.iter().find(|(known, _)| *known == name)?;
    let color = match (tag, closes) {
        (Tag::Span, false) => Some(color(attribute)?),
        _ if attribute.is_empty() => None,
        _ => return None,
    };
    Some((TagEnd { tag, closes, color }, end + 1))
}

/// Reads `color="red"` or `style="color: red"`, with any quotes or none.
fn color(attribute: &str) -> Option<Color> {
    let bare = attribute.replace([' ', '"', '\'', '“', '”', '„', '‘', '’', ';'], "");
    let bare = bare.strip_prefix("style=").unwrap_or(&bare);
    let (key, value) = bare.split_once(['=', ':'])?;
    Color::parse(value).filter(|_| matches!(key, "color" | "colour"))
}
