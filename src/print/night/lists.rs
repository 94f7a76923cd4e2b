//! The deck lists, by which each player checks that they have all their cards.

use super::sheet::{INK, LINE, SOFT, Sheet, TINT, Type, verbatim};
use super::{Entrant, Night};
use crate::collection::{Card, Collection};
use crate::game::{FieldId, FieldType};
use crate::language::say;
use crate::scene::Face;
use crate::scene::geometry::Rect;
use crate::text::Align;

/// The heights of a list's head and of a line, the least width of a column, and the room between.
const HEAD: f32 = 10.0;
const ROW: f32 = 5.4;
const COLUMN: f32 = 80.0;
const GUTTER: f32 = 7.0;
/// The most numbers beside a card's name, and the width of each.
const NUMBERS: usize = 3;
const NUMBER: f32 = 10.0;

pub fn pages(night: &Night, collection: &Collection, sheet: &mut Sheet<'_>) -> Vec<Face> {
    let start = |sheet: &mut Sheet<'_>| sheet.start(say("night-lists"), say("night-lists-about"));
    let room = start(sheet);
    let columns = ((room.width + GUTTER) / (COLUMN + GUTTER)).floor().max(1.0);
    let width = (room.width + GUTTER) / columns - GUTTER;
    let most = (((room.height - HEAD - 3.0) / ROW) as usize).max(1);
    let parts = night.entrants.iter();
    let parts =
        Vec::from_iter(parts.flat_map(|it| it.cards.chunks(most).map(move |part| (it, part))));
    let height = |part: &[(usize, u64)]| HEAD + 3.0 + ROW * part.len() as f32;
    // Each list goes under the shortest column.
    let mut ends = vec![room.y; columns as usize];
    for (entrant, part) in parts {
        let shortest = |ends: &[f32]| (0..ends.len()).min_by(|&a, &b| ends[a].total_cmp(&ends[b]));
        let mut column = shortest(&ends).unwrap_or(0);
        if ends[column] > room.y && ends[column] + height(part) > room.bottom() {
            start(sheet);
            ends.fill(room.y);
            column = 0;
        }
        let x = room.x + column as f32 * (width + GUTTER);
        let panel = Rect::new(x, ends[column], width, height(part));
        list(entrant, part, collection, panel, sheet);
        ends[column] = panel.bottom() + GUTTER - 2.0;
    }
    sheet.finish()
}

fn list(
    entrant: &Entrant,
    part: &[(usize, u64)],
    collection: &Collection,
    panel: Rect,
    sheet: &mut Sheet<'_>,
) {
    let (mark, head) = (
        &entrant.mark,
        Rect {
            height: HEAD,
            ..panel
        },
    );
    sheet.outline(panel.rounded(2.5), mark.color, 0.35);
    let ink = sheet.ground(head.rounded(2.5), mark.color);
    sheet.fill(
        mark.sign(Rect::new(head.x + 2.5, head.y + 2.2, 5.6, 5.6)),
        ink,
    );
    let size: u64 = entrant.cards.iter().map(|(_, copies)| copies).sum();
    let size = sheet.say(say("box-cards").with("n", size));
    let about = entrant
        .owner
        .as_ref()
        .map_or(size.clone(), |it| format!("{it} · {size}"));
    let small = Type::plain(9.0, ink).aligned(Align::Right);
    let taken = (sheet.width(&about, small) + 1.0).min(head.width * 0.4);
    sheet.words(
        &about,
        Rect::new(head.right() - 3.0 - taken, head.y, taken, HEAD),
        small,
    );
    let name = Rect::new(head.x + 10.0, head.y, head.width - 15.0 - taken, HEAD);
    sheet.words(&entrant.name, name, Type::bold(13.0, ink));

    for (index, &(card, copies)) in part.iter().enumerate() {
        let Some(card) = collection.cards.get(card) else {
            continue;
        };
        let y = head.bottom() + 1.5 + ROW * index as f32;
        let row = Rect::new(panel.x + 1.5, y, panel.width - 3.0, ROW);
        if index % 2 == 1 && !sheet.low_ink {
            sheet.fill(row.rounded(1.0), TINT);
        }
        sheet.outline(
            Rect::new(row.x + 1.5, y + 1.2, 3.0, 3.0).rounded(0.6),
            LINE,
            0.25,
        );
        let count = Rect::new(row.x + 5.0, y, 7.0, ROW);
        sheet.words(
            &format!("{copies} ×"),
            count,
            Type::bold(9.5, INK).aligned(Align::Right),
        );
        let numbers = numbers(card, collection, sheet.icons);
        let mut x = row.right() - numbers.iter().map(|it| it.1).sum::<f32>();
        let name = Rect::new(count.right() + 1.5, y, x - count.right() - 2.5, ROW);
        sheet.words(card.record.printed_name(), name, Type::plain(9.5, INK));
        for (number, width) in numbers {
            let place = Rect::new(x, y, width - 0.5, ROW);
            sheet.markup(&number, place, Type::plain(9.0, SOFT));
            x += width;
        }
    }
}

/// A card's first numbers as markup, with their widths. Each follows the icon that is called like
/// its field, or else the field's name, for which there is room only once.
fn numbers(card: &Card, collection: &Collection, icons: &[String]) -> Vec<(String, f32)> {
    let (game, record) = (&collection.game, &card.record);
    let kind = record.kind.and_then(|id| game.kind(id));
    let fields = kind.into_iter().flat_map(|kind| kind.typed_fields());
    let (mut numbers, mut has_word) = (Vec::new(), false);
    for def in fields.filter(|def| def.id != FieldId::COPIES && !def.id.is_common()) {
        let value = record.get(def.id);
        let is_number = matches!(
            def.of,
            FieldType::WholeNumber | FieldType::Number | FieldType::Percent
        );
        if !is_number || value.number().is_none() {
            continue;
        }
        let is_its =
            |icon: &&String| def.name == **icon || def.name.strip_suffix('s') == Some(icon);
        match icons.iter().find(is_its) {
            Some(icon) => {
                numbers.push((format!(":{icon}: {}", verbatim(&value.to_string())), NUMBER))
            }
            None if std::mem::replace(&mut has_word, true) => {}
            None => {
                let words = format!("{} {value}", game.language().translate(&def.name));
                numbers.push((verbatim(&words), NUMBER * 1.8));
            }
        }
    }
    numbers.truncate(NUMBERS);
    numbers
}
