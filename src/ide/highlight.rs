//! The colours of a card file's text.

use super::model::{Highlight, Style};
use crate::syntax::{TokenKind, tokens};

/// The stretches of `text` that have a colour, in order. The text may be a part of a file.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let (mut byte, mut units) = (0, 0);
    let mut advance = |to: usize| {
        units += text
            .get(byte..to)
            .unwrap_or_default()
            .encode_utf16()
            .count();
        byte = to;
        units
    };
    let highlights = tokens(text).into_iter().map(|(bytes, kind)| Highlight {
        from: advance(bytes.start),
        to: advance(bytes.end),
        style: match kind {
            TokenKind::Comment => Style::Comment,
            TokenKind::Keyword => Style::Keyword,
            TokenKind::Key => Style::Key,
            TokenKind::String => Style::String,
            TokenKind::Number => Style::Number,
            TokenKind::Brace => Style::Punctuation,
        },
    });
    highlights.collect()
}
