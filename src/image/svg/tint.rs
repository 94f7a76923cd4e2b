//! The parts of a drawing that are painted with `currentColor`.

use std::sync::Arc;

use crate::scene::{Gradient, Item, Paint, Symbol, Transform};

/// Whether a tint would change these items.
pub fn takes_tint(items: &[Item]) -> bool {
    items.iter().any(|item| match item {
        Item::Shape(shape) => {
            let stroke = shape.stroke.iter().map(|stroke| &stroke.paint);
            shape
                .fill
                .iter()
                .chain(stroke)
                .any(|it| matches!(it, Paint::Tint))
        }
        Item::Group(group) => takes_tint(&group.items),
        Item::Stamp(stamp) => stamp.tint.is_none() && takes_tint(&stamp.symbol.items),
        Item::Text(_) | Item::Image(_) => false,
    })
}

/// The same drawing with a gradient, which is given in the symbol's space, in place of its tint.
pub fn with_gradient(symbol: &Symbol, gradient: &Gradient) -> Arc<Symbol> {
    let mut items = symbol.items.clone();
    repaint(&mut items, gradient);
    Symbol::new(symbol.bounds, items)
}

fn repaint(items: &mut [Item], gradient: &Gradient) {
    let inside = |transform: Transform| Gradient {
        transform: gradient
            .transform
            .post_concat(transform.invert().unwrap_or_default()),
        ..gradient.clone()
    };
    for item in items {
        match item {
            Item::Shape(shape) => {
                let stroke = shape.stroke.as_mut().map(|stroke| &mut stroke.paint);
                let paints = shape.fill.iter_mut().chain(stroke);
                for paint in paints.filter(|it| matches!(it, Paint::Tint)) {
                    *paint = Paint::Gradient(Arc::new(gradient.clone()));
                }
            }
            Item::Group(group) => repaint(&mut group.items, &inside(group.transform)),
            Item::Stamp(stamp) if stamp.tint.is_none() => {
                stamp.symbol = with_gradient(&stamp.symbol, &inside(stamp.transform));
            }
            _ => {}
        }
    }
}
