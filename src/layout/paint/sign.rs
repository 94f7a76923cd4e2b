//! Emoji and icons as a card's picture, the ground that they stand on, and the empty frame.

use std::sync::Arc;

use resvg::tiny_skia::PathBuilder;
use xxhash_rust::xxh3::xxh3_64;

use super::art::stamp;
use crate::game::Color;
use crate::image::emoji;
use crate::layout::assets::Icons;
use crate::scene::geometry::{self, Rect};
use crate::scene::{Gradient, Item, Paint, Path, Shape, Stroke, Symbol, Transform};
use crate::text::IconSet;

/// The most emoji in one picture.
const MOST: usize = 12;
/// The share of its frame's width or height that a sign takes.
const FILLS: f32 = 0.72;
/// The colours that a ground's rim may have.
#[rustfmt::skip]
const GROUNDS: [[u8; 3]; 7] = [
    [0x4a, 0xa8, 0xe8], [0x2f, 0xb8, 0xa8], [0x6c, 0xbf, 0x55], [0xf7, 0xb2, 0x2e],
    [0xf4, 0x7c, 0x50], [0xea, 0x6c, 0xa8], [0x8d, 0x72, 0xe0],
];
const RAYS: u8 = 16;
/// Where each sparkle is, in shares of the frame, and its radius in shares of the shorter side.
#[rustfmt::skip]
const SPARKLES: [(f32, f32, f32); 6] = [
    (0.11, 0.2, 0.075), (0.2, 0.09, 0.035), (0.07, 0.6, 0.04),
    (0.87, 0.15, 0.055), (0.94, 0.31, 0.03), (0.9, 0.62, 0.06),
];

/// One drawing of the icon or the emoji that `typed` names, if that is all it does.
pub fn named(typed: &str, icons: &Icons) -> Option<Arc<Symbol>> {
    if let Some(icon) = icons.named(typed) {
        return Some(icon);
    }
    let (mut rest, mut all) = (typed.trim(), Vec::new());
    while !rest.is_empty() && all.len() < MOST {
        let usual = || emoji::leading(rest).map(|(typed, symbol)| (symbol, typed.len()));
        let (symbol, length) = icons.emoji(rest).or_else(usual)?;
        all.push(symbol);
        rest = rest.get(length..)?.trim_start();
    }
    match &all[..] {
        [] => None,
        _ if !rest.is_empty() => None,
        [one] => Some(one.clone()),
        _ => Some(in_rows(&all)),
    }
}

fn in_rows(all: &[Arc<Symbol>]) -> Arc<Symbol> {
    let rows = all.len().div_ceil(3).min(3);
    let columns = all.len().div_ceil(rows);
    let mut items = Vec::new();
    for (row, symbols) in all.chunks(columns).enumerate() {
        let indent = (columns - symbols.len()) as f32 / 2.0;
        for (column, symbol) in symbols.iter().enumerate() {
            let cell = Rect::new(indent + column as f32, row as f32, 1.0, 1.0).inset(0.03, 0.03);
            items.push(stamp(symbol.clone(), cell, None));
        }
    }
    Symbol::new(Rect::new(0.0, 0.0, columns as f32, rows as f32), items)
}

/// The part of a frame that a sign is fitted into. It is a little high, since looks often lay
/// badges over the foot of a picture.
pub fn room(frame: Rect) -> Rect {
    let margin = (1.0 - FILLS) / 2.0;
    let room = frame.inset(frame.width * margin, frame.height * margin);
    Rect {
        y: room.y - frame.height * 0.03,
        ..room
    }
}

/// The colour of a sign's ground: one of those that are least like the sign itself.
pub fn ground_color(sign: &Symbol, name: &str) -> Color {
    let mut sum = [0.0; 3];
    add_hues(&sign.items, 1.0, &mut sum);
    let mut grounds = GROUNDS.map(|[red, green, blue]| Color {
        red,
        green,
        blue,
        alpha: 255,
    });
    let likeness = |color: &Color| -> f32 { hue(*color).iter().zip(sum).map(|(a, b)| a * b).sum() };
    grounds.sort_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    grounds[(xxh3_64(name.as_bytes()) % 4) as usize]
}

/// A colour without its grey.
fn hue(color: Color) -> [f32; 3] {
    let levels = [color.red, color.green, color.blue].map(f32::from);
    levels.map(|level| level - levels.iter().sum::<f32>() / 3.0)
}

/// Sums the hues of a drawing's fills, each by the area of its box.
fn add_hues(items: &[Item], scale: f32, sum: &mut [f32; 3]) {
    let scaled = |by: Transform| scale * (by.sx * by.sy - by.kx * by.ky).abs();
    for item in items {
        match item {
            Item::Shape(shape) => {
                if let Some(Paint::Solid(color)) = shape.fill {
                    let bounds = Rect::around(&shape.path);
                    for (sum, part) in sum.iter_mut().zip(hue(color)) {
                        *sum += part * bounds.width * bounds.height * scale;
                    }
                }
            }
            Item::Group(group) => add_hues(&group.items, scaled(group.transform), sum),
            Item::Stamp(it) => add_hues(&it.symbol.items, scaled(it.transform), sum),
            _ => {}
        }
    }
}

/// A glow with rays and sparkles. It fills `bled`, and must be clipped to it.
pub fn ground(color: Color, frame: Rect, bled: Rect) -> Vec<Item> {
    let (x, y) = room(frame).center();
    let side = frame.width.min(frame.height);
    let reach = geometry::length(frame.width, frame.height) * 0.55;
    let glow = |rim: f32| {
        let light = |share: f32| color.mix(Color::WHITE, share);
        Paint::Gradient(Arc::new(Gradient {
            radial: true,
            transform: Transform::from_row(reach, 0.0, 0.0, reach, x, y),
            stops: vec![
                (0.0, light(0.86)),
                (0.25, light(0.74)),
                (0.6, light(0.3 + rim)),
                (1.0, light(rim)),
            ],
        }))
    };
    let mut rays = PathBuilder::new();
    let far = geometry::length(bled.width, bled.height);
    for ray in 0..RAYS {
        rays.move_to(x, y);
        for edge in [-0.25, 0.25] {
            let (sin, cos) = geometry::sin_cos((f32::from(ray) + edge) * 360.0 / f32::from(RAYS));
            rays.line_to(x + far * sin, y + far * cos);
        }
        rays.close();
    }
    let mut sparkles = PathBuilder::new();
    for (across, down, radius) in SPARKLES {
        let (x, y) = (
            frame.x + across * frame.width,
            frame.y + down * frame.height,
        );
        let radius = radius * side;
        sparkles.move_to(x, y - radius);
        for (dx, dy) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
            sparkles.quad_to(x, y, x + dx * radius, y + dy * radius);
        }
        sparkles.close();
    }
    let shapes = [
        filled(bled.rounded(0.0), glow(0.0)),
        filled(rays.finish(), glow(0.2)),
        filled(sparkles.finish(), Paint::Solid(Color::WHITE)),
    ];
    shapes.into_iter().flatten().collect()
}

/// White paper over a box.
pub fn paper(bled: Rect) -> Option<Item> {
    filled(bled.rounded(0.0), Paint::Solid(Color::WHITE))
}

/// A faint line just inside a frame, which shows where to draw.
pub fn drawing_guide(frame: Rect) -> Option<Item> {
    let stroke = Stroke {
        dashes: vec![0.9, 0.9],
        ..Stroke::solid(Color::grey(200), 0.15)
    };
    Some(Item::Shape(Shape {
        path: frame.inset(1.4, 1.4).rounded(1.2)?,
        fill: None,
        even_odd: false,
        stroke: Some(stroke),
    }))
}

fn filled(path: Option<Path>, paint: Paint) -> Option<Item> {
    Some(Item::Shape(Shape {
        path: path?,
        fill: Some(paint),
        even_odd: false,
        stroke: None,
    }))
}
