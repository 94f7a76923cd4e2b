//! Drawings in pale grey, to save ink.

use std::sync::Arc;

use crate::game::Color;
use crate::raster::PALE_INK;
use crate::scene::{Gradient, Item, Paint, Symbol};

/// The same drawing in pale greys, to save ink.
pub fn pale(symbol: &Arc<Symbol>) -> Arc<Symbol> {
    let mut items = symbol.items.clone();
    items.iter_mut().for_each(pale_item);
    Symbol::new(symbol.bounds, items)
}

fn pale_item(item: &mut Item) {
    match item {
        Item::Shape(shape) => {
            let stroke = shape.stroke.as_mut().map(|stroke| &mut stroke.paint);
            shape.fill.iter_mut().chain(stroke).for_each(pale_paint);
        }
        Item::Text(run) => run.color = pale_color(run.color),
        Item::Image(image) => image.pale = true,
        Item::Group(group) => group.items.iter_mut().for_each(pale_item),
        Item::Stamp(stamp) => stamp.symbol = pale(&stamp.symbol),
    }
}

fn pale_paint(paint: &mut Paint) {
    *paint = match &*paint {
        Paint::Solid(color) => Paint::Solid(pale_color(*color)),
        Paint::Tint => Paint::Solid(pale_color(Color::BLACK)),
        Paint::Gradient(gradient) => {
            let stops = gradient
                .stops
                .iter()
                .map(|&(at, color)| (at, pale_color(color)))
                .collect();
            Paint::Gradient(Arc::new(Gradient {
                stops,
                ..**gradient
            }))
        }
    };
}

fn pale_color(color: Color) -> Color {
    let grey = Color::WHITE.mix(Color::BLACK, (1.0 - color.lightness()) * PALE_INK);
    Color {
        alpha: color.alpha,
        ..grey
    }
}
