//! How small a game's text may be, and how near the cut.

use std::ops::RangeInclusive;

use super::keys;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::Block;

/// Millimetres in a point.
const POINT: f64 = 25.4 / 72.0;

/// In printed millimetres. `None` where the game leaves the usual limit in force.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextLimits {
    pub min_font_size: Option<f32>,
    pub safe_margin: Option<f32>,
}

impl TextLimits {
    /// Takes the limits that a `define game` gives.
    pub(super) fn read(&mut self, block: &Block, diagnostics: &mut Vec<Diagnostic>) {
        let mut length = |key: &str, range: RangeInclusive<f64>, span: &str, example: &str| {
            let field = block.field(key).filter(|field| !field.is_broken())?;
            let value = keys::single(field)
                .map_err(|error| diagnostics.push(error))
                .ok()?;
            let length = value.quantity().and_then(|it| it.length());
            let length = length.filter(|length| range.contains(length));
            if length.is_none() {
                let message = format!("`{key}` must be a length from {span}");
                let error = Diagnostic::error(Code::WrongType, message).at(value.span);
                diagnostics.push(error.help(format!("write it with its unit: `{key}: {example}`")));
            }
            length.map(|length| length as f32)
        };
        let size = length(
            "min-font-size",
            2.0 * POINT..=72.0 * POINT,
            "2pt to 72pt",
            "4.5pt",
        );
        let margin = length("safe-margin", 0.0..=15.0, "0mm to 15mm", "1.5mm");
        self.min_font_size = size.or(self.min_font_size);
        self.safe_margin = margin.or(self.safe_margin);
    }
}
