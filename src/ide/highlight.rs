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
        style: kind.into(),
    });
    highlights.collect()
}

impl From<TokenKind> for Style {
    fn from(kind: TokenKind) -> Self {
        match kind {
            TokenKind::Comment => Self::Comment,
            TokenKind::Keyword => Self::Keyword,
            TokenKind::Key => Self::Key,
            TokenKind::String => Self::String,
            TokenKind::Number => Self::Number,
            TokenKind::Brace => Self::Punctuation,
        }
    }
}
