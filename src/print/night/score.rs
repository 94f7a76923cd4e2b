//! The score sheet: a table of everyone against everyone, and who plays whom in each round.

use super::sheet::{INK, LINE, SOFT, Sheet, TINT, Type, rgb};
use super::{Entrant, Night, schedule};
use crate::game::Color;
use crate::language::say;
use crate::scene::geometry::Rect;
use crate::scene::{Face, Stroke};
use crate::text::Align;

/// With one deck or pile for all, the table has this many lines for players to write their names on.
const BLANK_LINES: usize = 6;
/// The height of a game in a round, the least width of a round, and the room between rounds.
const GAME: f32 = 9.0;
const ROUND: f32 = 85.0;
const GUTTER: f32 = 6.0;
/// The height of the box for the winner's name.
const WINNER: f32 = 24.0;

pub fn pages(night: &Night, sheet: &mut Sheet<'_>) -> Vec<Face> {
    let mut room = sheet.start(say("night-scores"), say("night-scores-about"));
    let named = &night.entrants[..if night.entrants.len() > 1 {
        night.entrants.len()
    } else {
        0
    }];
    let mut y = table(night, named, room, sheet) + 8.0;
    let columns = ((room.width + GUTTER) / (ROUND + GUTTER)).floor().max(1.0);
    let width = (room.width + GUTTER) / columns - GUTTER;
    let rounds = schedule::rounds(named.len(), &|one, other| night.may_meet(one, other));
    let rounds = Vec::from_iter((1..).zip(&rounds));
    for row in rounds.chunks(columns as usize) {
        let games = row.iter().map(|(_, games)| games.len()).max().unwrap_or(0) as f32;
        let line = GAME.min(room.height / (games + 1.0));
        if y + line * (games + 1.0) > room.bottom() {
            room = sheet.start(say("night-scores"), say("night-scores-about"));
            y = room.y;
        }
        for (column, (number, games)) in (0u8..).zip(row) {
            let x = room.x + f32::from(column) * (width + GUTTER);
            let title = sheet.say(say("night-round").with("n", number));
            sheet.words(&title, Rect::new(x, y, width, line), Type::bold(11.0, INK));
            let rests = |(at, _): &(usize, &Entrant)| {
                let has_rival = (0..named.len()).any(|other| night.may_meet(*at, other));
                has_rival && !games.as_flattened().contains(at)
            };
            if let [(_, only)] = Vec::from_iter(named.iter().enumerate().filter(rests))[..] {
                let words = sheet.say(say("night-rests").with("who", &only.name));
                let beside = Rect::new(x + width * 0.3, y, width * 0.7 - 1.0, line);
                sheet.words(&words, beside, Type::plain(8.5, SOFT).aligned(Align::Right));
            }
            for (index, pair) in (1u16..).zip(*games) {
                let place = Rect::new(x, y + line * f32::from(index), width, line);
                game(pair.map(|at| &named[at]), place.inset(0.0, 0.4), sheet);
            }
        }
        y += line * (games + 1.0) + 3.0;
    }
    if y + WINNER + 3.0 <= room.bottom() {
        let top = (y + 6.0).min(room.bottom() - WINNER);
        winner(Rect::new(room.x, top, room.width, WINNER), sheet);
    }
    sheet.finish()
}

/// A box with a line for the winner's name.
fn winner(place: Rect, sheet: &mut Sheet<'_>) {
    let ground = (!sheet.low_ink).then_some(rgb(0xfff4d1));
    sheet.paint(
        place.rounded(4.0),
        ground,
        Some(Stroke::solid(rgb(0xc98f06), 0.5)),
    );
    let crown = Rect::new(place.x + 4.0, place.y, 18.0, WINNER);
    sheet.markup(
        ":crown:",
        crown,
        Type::plain(34.0, INK).aligned(Align::Center),
    );
    let (words, set) = (sheet.say(say("night-winner")), Type::bold(15.0, INK));
    let width = (sheet.width(&words, set) + 1.0).min(place.width * 0.4);
    let label = Rect::new(crown.right() + 3.0, place.y, width, WINNER);
    sheet.words(&words, label, set);
    let start = label.right() + 4.0;
    let line = Rect::new(
        start,
        place.y + WINNER * 0.66,
        place.right() - 8.0 - start,
        0.3,
    );
    sheet.fill(line.rounded(0.0), SOFT);
}

/// Two decks, each with a box for its points.
fn game(pair: [&Entrant; 2], place: Rect, sheet: &mut Sheet<'_>) {
    sheet.outline(place.rounded(1.8), LINE, 0.25);
    let (half, side) = (place.width / 2.0, place.height - 1.8);
    for (entrant, x) in pair.into_iter().zip([place.x, place.x + half]) {
        let room = Rect::new(x + 1.5, place.y, half - side - 4.0, place.height);
        let name = entrant.mark.badge(room, side - 0.8, sheet);
        sheet.words(&entrant.name, name, Type::plain(9.5, INK));
        let points = Rect::new(x + half - side - 1.5, place.y + 0.9, side, side);
        sheet.outline(points.rounded(1.0), SOFT, 0.25);
    }
}

/// Draws the table at the top of the room, and gives where it ends.
fn table(night: &Night, named: &[Entrant], room: Rect, sheet: &mut Sheet<'_>) -> f32 {
    let count = if named.is_empty() {
        BLANK_LINES
    } else {
        named.len()
    };
    let cells = count as f32;
    let total = room.width * 0.085;
    let across = ((room.width * 0.74 - 2.0 * total) / cells).min(24.0);
    let down = (room.height / (cells + 1.0)).min(across).min(15.0);
    let names = room.width - 2.0 * total - across * cells;
    let whole = Rect::new(room.x, room.y + down, room.width, down * cells);
    let line = |row: usize| Rect::new(room.x, whole.y + row as f32 * down, room.width, down);
    let cell = |row: Rect, column: usize| Rect {
        x: room.x + names + column as f32 * across,
        width: across,
        ..row
    };
    let head = Rect {
        y: room.y,
        ..line(0)
    };
    let disc = (down * 0.6).max(down.min(4.0) - 0.4);
    for at in 0..count {
        let (row, top) = (line(at), cell(head, at));
        for other in
            (0..count).filter(|&it| it == at || !named.is_empty() && !night.may_meet(at, it))
        {
            let cell = cell(row, other);
            match sheet.low_ink {
                true => sheet.outline(
                    cell.inset(across * 0.4, down * 0.49).rounded(0.0),
                    LINE,
                    0.3,
                ),
                false => sheet.fill(cell.rounded(0.0), TINT.mix(LINE, 0.35)),
            }
        }
        let left = Rect {
            width: names,
            ..row
        }
        .inset(2.5, 0.0);
        let Some(entrant) = named.get(at) else {
            let (number, set) = ((at + 1).to_string(), Type::bold(12.0, SOFT));
            sheet.words(&number, left, set);
            sheet.words(&number, top, set.aligned(Align::Center));
            continue;
        };
        entrant
            .mark
            .badge(top.inset((across - disc) / 2.0, 0.0), disc, sheet);
        let name = entrant.mark.badge(left, disc, sheet);
        let part = |from: f32, share: f32| {
            Rect::new(name.x, name.y + down * from, name.width, down * share)
        };
        match entrant.owner.as_ref().filter(|_| down > 9.0) {
            Some(owner) => {
                sheet.words(&entrant.name, part(0.12, 0.45), Type::bold(12.0, INK));
                sheet.words(owner, part(0.55, 0.3), Type::plain(9.0, SOFT));
            }
            None => sheet.words(&entrant.name, name, Type::bold(12.0, INK)),
        }
    }
    let mut rule = |rect: Rect, color: Color| sheet.fill(rect.rounded(0.0), color);
    for at in 1..count {
        rule(
            Rect {
                height: 0.2,
                ..line(at)
            },
            LINE,
        );
    }
    for at in 0..count {
        rule(
            Rect {
                width: 0.2,
                ..cell(whole, at)
            },
            LINE,
        );
    }
    let sums = cell(whole, count).x;
    rule(
        Rect {
            x: sums,
            width: 0.5,
            ..whole
        },
        INK,
    );
    rule(
        Rect {
            x: sums + total,
            width: 0.2,
            ..whole
        },
        LINE,
    );
    sheet.outline(whole.rounded(2.5_f32.min(down / 4.0)), INK, 0.5);
    for (key, x) in [("night-points", sums), ("night-place", sums + total)] {
        let (words, place) = (
            sheet.say(say(key)),
            Rect {
                x,
                width: total,
                ..head
            },
        );
        sheet.words(&words, place, Type::bold(9.5, INK).aligned(Align::Center));
    }
    whole.bottom()
}
