//! Hearts to cut out, with which players keep count of what a card or a player has left.

use resvg::tiny_skia::PathBuilder;

use super::Night;
use super::sheet::{LINE, Sheet, Type, rgb};
use crate::game::{Color, Game, Play};
use crate::language::say;
use crate::scene::geometry::Rect;
use crate::scene::{Face, Path, Stroke};
use crate::text::Align;

/// The least side of a counter, which a child can still pick up.
const SIDE: f32 = 18.0;
/// What each player gets: a counter's worth, how many there are, and its colour.
type Set = [(u8, usize, Color); 4];
const COLORS: [Color; 4] = [rgb(0xe42a45), rgb(0xc4500a), rgb(0x7a3fc4), rgb(0x1f66d0)];
const HEARTS: Set = [
    (1, 11, COLORS[0]),
    (2, 4, COLORS[1]),
    (5, 4, COLORS[2]),
    (10, 1, COLORS[3]),
];
const PERCENTS: Set = [
    (1, 8, COLORS[0]),
    (5, 4, COLORS[1]),
    (10, 5, COLORS[2]),
    (25, 3, COLORS[3]),
];

pub fn pages(night: &Night, game: &Game, sheet: &mut Sheet<'_>) -> Vec<Face> {
    let set = match game.play {
        Some(Play::Duel) => HEARTS,
        Some(Play::Bouts) => PERCENTS,
        Some(Play::March) | None => return Vec::new(),
    };
    let start =
        |sheet: &mut Sheet<'_>| sheet.start(say("night-counters"), say("night-counters-about"));
    let room = start(sheet);
    let across = ((room.width / SIDE) as usize).max(1);
    let side = room.width / across as f32;
    let down = ((room.height / side) as usize).max(1);
    // Two play even if there is only one pile of cards.
    let marks = night.entrants.iter().map(|it| Some(&it.mark));
    let marks = match night.entrants.len() {
        0 | 1 => vec![None; 2],
        _ => marks.collect(),
    };
    let one_set = set.iter().flat_map(|it| std::iter::repeat_n(it, it.1));
    let all = marks
        .into_iter()
        .flat_map(|mark| one_set.clone().map(move |it| (mark, it)));
    for (index, (mark, &(worth, _, color))) in all.enumerate() {
        let (column, row) = (index % across, index / across % down);
        if index > 0 && (column, row) == (0, 0) {
            start(sheet);
        }
        let cell = Rect::new(
            room.x + column as f32 * side,
            room.y + row as f32 * side,
            side,
            side,
        );
        sheet.paint(cell.rounded(0.0), None, Some(Stroke::solid(LINE, 0.15)));
        let shape = cell.inset(side * 0.1, side * 0.13);
        let ink = sheet.ground(heart(shape), color);
        let number = Rect {
            height: shape.height * 0.88,
            ..shape
        };
        let set = Type::bold(side * 1.05, ink).aligned(Align::Center);
        sheet.words(&worth.to_string(), number, set);
        if let Some(mark) = mark {
            let corner = Rect::new(cell.right() - 4.6, cell.bottom() - 4.6, 3.6, 3.6);
            mark.badge(corner, corner.width, sheet);
        }
    }
    sheet.finish()
}

fn heart(room: Rect) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(0.5, 1.0);
    path.cubic_to(0.2, 0.77, 0.0, 0.56, 0.0, 0.31);
    path.cubic_to(0.0, -0.04, 0.38, -0.1, 0.5, 0.17);
    path.cubic_to(0.62, -0.1, 1.0, -0.04, 1.0, 0.31);
    path.cubic_to(1.0, 0.56, 0.8, 0.77, 0.5, 1.0);
    path.close();
    let Rect {
        x,
        y,
        width,
        height,
    } = room;
    let transform = crate::scene::Transform::from_row(width, 0.0, 0.0, height, x, y);
    path.finish()?.transform(transform)
}
