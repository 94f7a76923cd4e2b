//! Colours and gradients that are written out in full, as the control for a paint shows them.

use crate::expr::Color;
use crate::syntax::{Formula, FormulaKind, Unit, Value};

/// `#ffd700` or `gradient(#00000000, #000000)`, unless the value reads something of the card.
pub(super) fn plain_paint(value: &Value) -> Option<String> {
    if let Some(color) = Color::parse(value.text.trim()) {
        return Some(color.to_string());
    }
    let formula = Formula::parse(value).ok()?;
    match &formula.kind {
        FormulaKind::Call(name, stops) if ["gradient", "glow"].contains(&&*name.text) => {
            let stops = stops
                .iter()
                .map(|stop| Some(color(&stop.value)?.to_string()));
            let stops = stops.collect::<Option<Vec<String>>>()?;
            (stops.len() > 1).then(|| format!("{}({})", name.text, stops.join(", ")))
        }
        _ => Some(color(&formula)?.to_string()),
    }
}

fn color(formula: &Formula) -> Option<Color> {
    match &formula.kind {
        FormulaKind::Hex(typed) | FormulaKind::Name(typed) => Color::parse(typed),
        FormulaKind::Call(name, arguments) if name.text == "fade" => {
            let [inner, share] = &arguments[..] else {
                return None;
            };
            let FormulaKind::Quantity(share) = share.value.kind else {
                return None;
            };
            let faded = color(&inner.value)?.faded(share.amount as f32 / 100.0);
            (share.unit == Unit::Percent).then_some(faded)
        }
        _ => None,
    }
}
