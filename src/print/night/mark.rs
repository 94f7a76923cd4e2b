//! The colour, sign and name by which a deck's cards find their way back to their owner.

use resvg::tiny_skia::PathBuilder;

use super::sheet::{Sheet, Type, rgb};
use crate::game::{CardShape, Color};
use crate::scene::geometry::{Rect, sin_cos};
use crate::scene::{Face, Path};
use crate::text::Align;

/// White letters can be read on each. A player who is called after one gets it.
const COLORS: [(&str, Color); 10] = [
    ("red", rgb(0xd42a3c)),
    ("blue", rgb(0x1f66d0)),
    ("green", rgb(0x14803f)),
    ("purple", rgb(0x7a3fc4)),
    ("orange", rgb(0xc4500a)),
    ("teal", rgb(0x0a7d85)),
    ("pink", rgb(0xc92a86)),
    ("brown", rgb(0x7a4a24)),
    ("black", rgb(0x2b2135)),
    ("yellow", rgb(0x946c00)),
];
/// Each sign's corners, and how far out every second one lies. They differ in grey too.
const SIGNS: [(u8, f32); 7] = [
    (10, 0.48),
    (3, 1.0),
    (24, 1.0),
    (4, 1.0),
    (8, 0.42),
    (6, 1.0),
    (16, 0.62),
];
/// The height of the mark on a card, and how far it stays from the cut.
const HEIGHT: f32 = 2.7;
const RIM: f32 = 0.8;

#[derive(Clone, Debug)]
pub struct Mark {
    pub label: String,
    pub color: Color,
    /// An index into the signs.
    sign: usize,
}

impl Mark {
    /// A mark for each label.
    pub fn for_all(labels: Vec<String>) -> Vec<Self> {
        let mut free = Vec::from(COLORS);
        let mut called_after = |label: &String| {
            let words = || label.split(|it: char| !it.is_alphabetic());
            let is_its =
                |(name, _): &(&str, Color)| words().any(|it| it.eq_ignore_ascii_case(name));
            Some(free.remove(free.iter().position(is_its)?).1)
        };
        let own = Vec::from_iter(labels.iter().map(&mut called_after));
        let mut others = free.into_iter().chain(COLORS.into_iter().cycle());
        let mark = |((label, own), sign): ((String, Option<Color>), usize)| Self {
            label,
            color: own
                .or_else(|| Some(others.next()?.1))
                .unwrap_or(Color::BLACK),
            sign: sign % SIGNS.len(),
        };
        labels.into_iter().zip(own).zip(0..).map(mark).collect()
    }

    /// The corners of the sign, in a square from 0 to 1.
    pub fn corners(&self) -> Vec<[f32; 2]> {
        let (corners, inner) = SIGNS[self.sign];
        let radius = if inner == 1.0 && corners > 4 {
            0.42
        } else {
            0.5
        };
        // A triangle looks too high if it stands in the middle of its circle.
        let middle = if corners == 3 { 0.56 } else { 0.5 };
        let corner = |corner: u8| {
            let (sin, cos) = sin_cos(360.0 * f32::from(corner) / f32::from(corners));
            let reach = radius * if corner % 2 == 1 { inner } else { 1.0 };
            [0.5 + sin * reach, middle - cos * reach]
        };
        (0..corners).map(corner).collect()
    }

    /// The sign in a square.
    pub(super) fn sign(&self, room: Rect) -> Option<Path> {
        let mut path = PathBuilder::new();
        for [x, y] in self.corners() {
            let (x, y) = (room.x + x * room.width, room.y + y * room.height);
            match path.is_empty() {
                true => path.move_to(x, y),
                false => path.line_to(x, y),
            }
        }
        path.close();
        path.finish()
    }

    /// The sign on a disc of the colour, at the left of a box. It gives the rest of the box.
    pub(super) fn badge(&self, room: Rect, side: f32, sheet: &mut Sheet<'_>) -> Rect {
        let disc = Rect::new(room.x, room.center().1 - side / 2.0, side, side);
        let ink = sheet.ground(disc.ellipse(), self.color);
        sheet.fill(self.sign(disc.inset(side * 0.17, side * 0.17)), ink);
        let taken = side * 1.25;
        Rect::new(room.x + taken, room.y, room.width - taken, room.height)
    }

    /// A card's front with the mark at its foot, where most cards have only their border.
    pub(super) fn on_card(&self, front: &Face, sheet: &mut Sheet<'_>) -> Face {
        let set = Type::bold(5.8, Color::WHITE).aligned(Align::Center);
        let is_round = matches!(front.shape, CardShape::Circle | CardShape::Hex);
        let most = front.size.width * if is_round { 0.35 } else { 0.55 };
        let words = (sheet.width(&self.label, set) + 0.3).min(most - HEIGHT - 1.6);
        let width = HEIGHT + words.max(0.0) + 1.6;
        let x = (front.size.width - width) / 2.0;
        let steps = (0..100u8).map(|step| front.size.height - RIM - f32::from(step) * 0.25);
        let mut feet = steps.filter(|&y| front.outline().distance(x, y) < 0.01 - RIM);
        let foot = feet.next().unwrap_or(front.size.height / 2.0);
        let pill = Rect::new(x, foot - HEIGHT, width, HEIGHT);
        sheet.fill(pill.inset(-0.25, -0.25).rounded(HEIGHT), Color::WHITE);
        let color = sheet.ground(pill.rounded(HEIGHT / 2.0), self.color);
        let square = Rect::new(x + 0.4, pill.y, HEIGHT, HEIGHT);
        sheet.fill(self.sign(square.inset(0.35, 0.35)), color);
        let room = Rect::new(square.right(), pill.y, words, HEIGHT);
        sheet.words(&self.label, room, Type { color, ..set });
        let mut marked = front.clone();
        marked.items.append(&mut sheet.items);
        marked
    }
}
