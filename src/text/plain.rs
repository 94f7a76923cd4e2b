//! Text with no icons, and text with no markup at all.

use std::sync::Arc;

use super::markup::{self, Content};
use super::{IconSet, Style};
use crate::font::Fonts;
use crate::scene::Symbol;

pub struct NoIcons;

impl IconSet for NoIcons {
    fn named(&self, _: &str) -> Option<Arc<Symbol>> {
        None
    }

    fn emoji(&self, _: &str) -> Option<(Arc<Symbol>, usize)> {
        None
    }
}

/// The words alone. An icon keeps its name, such as `:heart:`.
pub fn without_markup(typed: &str) -> String {
    let styled = markup::read(typed, Style::default(), &NoIcons, &Fonts::default());
    let mut start = 0;
    let words = styled.spans.iter().map(|span| {
        let letters = &styled.text[std::mem::replace(&mut start, span.end)..span.end];
        match &span.content {
            Content::Emoji(_, emoji) => emoji,
            _ => letters,
        }
    });
    words.collect()
}
