//! Text with no icons, and text with no markup at all.

use std::sync::Arc;

use super::font::{Fonts, Variant};
use super::{IconSet, markup};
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
    markup::read(typed, Variant::default(), &NoIcons, &Fonts::default()).text
}
