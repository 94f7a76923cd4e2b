//! Decides where the tables of a sheet lie: side by side, one below the other, or both.

use std::collections::BTreeSet;

use super::choice::{Choice, Key, is_none};
use super::header::{self, Header, Signs};
use super::label::{self, Topic};
use super::profile::{Profile, Shape};
use super::read::{Area, Row, Sheet};
use crate::limits;

/// The most groups of columns that are looked at as tables of their own.
const GROUPS: usize = 64;
/// How many rows show what a column holds.
const SAMPLE: usize = 40;

/// The place of one table, with the titles above it.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub area: Area,
    pub header: Header,
    /// Whether its header cuts off a table above it.
    pub is_stacked: bool,
    /// A column that may or may not start another table. It does if it is this one's first.
    pub unsure_column: Option<u32>,
    /// A row that is read as a card, but may be the header of another table.
    pub unsure_row: Option<u32>,
}

/// Cuts a sheet into columns of tables, and those into tables, unless the user has said where.
pub fn find(sheet: &Sheet, choice: &Choice) -> Vec<Region> {
    let typed = choice.on(sheet, Key::Header);
    let mut rows: Vec<u32> = typed.iter().filter_map(|it| it.parse().ok()).collect();
    rows.extend(sheet.has_keys.then_some(1));
    rows.sort_unstable();
    let has_none = typed.iter().any(|it| is_none(it));
    let cutter = Cutter {
        sheet,
        rows,
        has_none,
    };
    let ranges = choice.on(sheet, Key::Range).into_iter();
    let mut areas: Vec<Area> = ranges.filter_map(Area::parse).collect();
    areas.extend((sheet.has_keys && areas.is_empty()).then_some(Area::ALL));
    if !areas.is_empty() {
        return areas.into_iter().map(|it| cutter.region(it)).collect();
    }
    let mut regions = Vec::new();
    for column in cutter.side_by_side(cutter.region(Area::ALL)) {
        match cutter.stacked(column).as_slice() {
            [only] => regions.push(*only),
            bands => regions.extend(bands.iter().flat_map(|&it| cutter.side_by_side(it))),
        }
    }
    regions
}

struct Cutter<'a> {
    sheet: &'a Sheet,
    /// The rows that are known to be headers, in order.
    rows: Vec<u32>,
    /// The user says that there is no header.
    has_none: bool,
}

impl Cutter<'_> {
    fn region(&self, area: Area) -> Region {
        let inside = |row: &u32| (area.top..=area.bottom).contains(row);
        let header = match self.rows.iter().copied().find(inside) {
            None if !self.has_none => header::find(self.sheet, area),
            row => Header {
                row,
                sure: true,
                why: "",
            },
        };
        Region {
            area,
            header,
            is_stacked: false,
            unsure_column: None,
            unsure_row: None,
        }
    }

    fn headers(&self, region: Region) -> Vec<(u32, String)> {
        let cells = region.header.row.into_iter();
        let cells = cells.flat_map(|row| header::cells(self.sheet, region.area, row));
        Vec::from_iter(cells.map(|(cell, text)| (cell.column, label::squeezed(&text))))
    }

    fn side_by_side(&self, whole: Region) -> Vec<Region> {
        let rows = self.sheet.rows(whole.area).filter(|row| row.0.len() > 1);
        let used: BTreeSet<u32> = rows.flat_map(|row| row.0).map(|it| it.column).collect();
        let is_start = |column: &u32| !used.contains(&(column - 1));
        let mut starts: Vec<u32> = used.iter().copied().filter(is_start).skip(1).collect();
        let has_gaps = !starts.is_empty();
        if !has_gaps {
            starts = self.repeats(whole);
        }
        starts.truncate(GROUPS);
        let part = |left: u32, right: u32| {
            self.region(Area {
                left,
                right,
                ..whole.area
            })
        };
        let mut regions = vec![whole];
        for (index, &start) in starts.iter().enumerate() {
            let Some(last) = regions.last_mut() else {
                break;
            };
            let end = starts.get(index + 1).map_or(u32::MAX, |next| next - 1);
            let left = part(last.area.left, start - 1);
            let (is_cut, sure) = match has_gaps {
                true => self.stands_alone(left, part(start, end.min(whole.area.right))),
                false => (true, false),
            };
            let unsure_column = (!sure).then_some(start);
            if is_cut {
                (last.area, last.header) = (left.area, left.header);
                regions.push(Region {
                    unsure_column,
                    ..part(start, whole.area.right)
                });
            } else {
                last.unsure_column = last.unsure_column.or(unsure_column);
            }
        }
        regions
    }

    /// Where a header starts over with no gap, as in `Heron, Move, Text, Otter, Move, Text`.
    fn repeats(&self, region: Region) -> Vec<u32> {
        let headers = self.headers(region);
        let fits = |&width: &usize| {
            let pairs = headers.iter().zip(headers.iter().skip(width));
            let same = pairs.filter(|(a, b)| a.1 == b.1).count();
            headers.len().is_multiple_of(width) && same * 2 > headers.len() - width
        };
        let width = (2..=headers.len() / 2).find(fits).unwrap_or(usize::MAX);
        headers
            .iter()
            .step_by(width)
            .skip(1)
            .map(|it| it.0)
            .collect()
    }

    /// Whether the columns after a gap are a table of their own, and whether that is sure.
    fn stands_alone(&self, left: Region, right: Region) -> (bool, bool) {
        let (ours, theirs) = (self.headers(left), self.headers(right));
        let Some(row) = left.header.row.filter(|_| ours.len() > 1) else {
            return (
                ours.is_empty() && theirs.len() > 1 && right.header.sure,
                true,
            );
        };
        if right.header.row != Some(row) {
            let first = self.sheet.rows(right.area.below(row - 1)).next();
            let is_beside = first.is_some_and(|first| first.number() == row);
            return (is_beside || theirs.len() > 1 && right.header.sure, true);
        }
        let body = |region: Region| self.sheet.rows(region.area.below(row));
        let columns = theirs.iter().map(|(column, header)| {
            let cells = body(right).take(SAMPLE).filter_map(|it| it.get(*column));
            (header, Profile::of(self.sheet, cells))
        });
        let mut lists = columns.filter(|it| it.1.is(Shape::Label) && it.1.mostly_differs());
        let Some((lead, _)) = lists.next().filter(|_| theirs.len() > 1) else {
            return (false, true);
        };
        let [our_rows, their_rows] =
            [left, right].map(|it| Vec::from_iter(body(it).map(Row::number)));
        let is_counts =
            |(_, it): &(u32, String)| Topic::Copies.is_in(it) || Topic::Amount.is_in(it);
        let is_tally = theirs.len() == 2 && theirs.iter().any(is_counts);
        let is_named = label::is_name(lead) && ours.iter().any(|it| label::is_name(&it.1));
        match () {
            () if their_rows
                .iter()
                .any(|it| our_rows.binary_search(it).is_err()) =>
            {
                (true, true)
            }
            () if Topic::Text.is(lead) || Topic::Flavor.is(lead) => (false, true),
            () if is_named || theirs.iter().any(|it| ours.iter().any(|own| own.1 == it.1)) => {
                (true, true)
            }
            // Only some cards have these cells, or all have.
            () if !our_rows.starts_with(&their_rows) => (false, theirs.len() == 2 && !is_tally),
            () if our_rows == their_rows && !is_tally => (false, label::is_common(lead)),
            () => (true, is_tally || Topic::Bookkeeping.is(lead)),
        }
    }

    fn stacked(&self, whole: Region) -> Vec<Region> {
        let Some(first) = whole.header.row else {
            return vec![whole];
        };
        let rows: Vec<Row<'_>> = self.sheet.rows(whole.area.below(first)).collect();
        let gaps = rows.windows(2).filter(|it| !it[1].follows(it[0])).count();
        let is_spaced = gaps * 2 > rows.len();
        let (mut regions, mut headers) = (vec![whole], self.headers(whole));
        let mut start = 0;
        for (index, &row) in rows.iter().enumerate().skip(1) {
            let is_full = regions.len() > limits::FILES;
            let Some(last) = regions.last_mut().filter(|_| !is_full && index > start) else {
                continue;
            };
            // A title goes with the table below it.
            let has_title = rows[index - 1].0.len() == 1 && index > start + 1;
            let has_title = has_title && !rows[index - 1].follows(rows[index - 2]);
            let is_apart = !is_spaced && (has_title || !row.follows(rows[index - 1]));
            let (is_cut, sure) = match self.starts_table(
                last.area,
                &headers,
                [rows[index - 1 - usize::from(has_title)], row],
                is_apart,
            ) {
                _ if self.rows.contains(&row.number()) => (true, true),
                (is_cut, sure) if !self.rows.is_empty() => (is_cut && sure, true),
                verdict => verdict,
            };
            if is_cut {
                let top = rows[index - usize::from(has_title)].number();
                last.area.bottom = top - 1;
                let why = if self.rows.contains(&row.number()) {
                    ""
                } else {
                    "it is unlike the cards around it"
                };
                let row = Some(row.number());
                let (area, header) = (Area { top, ..whole.area }, Header { row, sure, why });
                let next = Region {
                    area,
                    header,
                    is_stacked: true,
                    unsure_column: None,
                    unsure_row: None,
                };
                (headers, start) = (self.headers(next), index + 1);
                regions.push(next);
            } else if !sure {
                last.unsure_row.get_or_insert(row.number());
            }
        }
        // What stands above the clearest header may be a table too.
        let above = Area {
            bottom: first - 1,
            ..whole.area
        };
        let upper = self.region(above);
        let body = self
            .sheet
            .rows(above.below(upper.header.row.unwrap_or(first)));
        if let Some(last) = body.clone().filter(|it| it.0.len() > 1).last()
            && self.rows.is_empty()
            && upper.header.sure
            && (last.number() + 1 < first || body.count() > 2)
        {
            regions[0].area.top = last.number() + 1;
            let area = Area {
                bottom: last.number(),
                ..above
            };
            regions.splice(0..0, self.stacked(Region { area, ..upper }));
        }
        regions
    }

    /// Whether a row among cards is the header of another table, and whether that is sure.
    fn starts_table(
        &self,
        area: Area,
        headers: &[(u32, String)],
        [above, row]: [Row<'_>; 2],
        is_apart: bool,
    ) -> (bool, bool) {
        let is_word = |cell| Shape::of(self.sheet, cell) == Shape::Label;
        if row.0.len() < 2 || !row.0.iter().all(is_word) {
            return (false, true);
        }
        let words = row
            .0
            .iter()
            .map(|it| (it.column, label::squeezed(self.sheet.text(it))));
        let words: Vec<(u32, String)> = words.collect();
        let shared = words
            .iter()
            .filter(|it| headers.binary_search(it).is_ok())
            .count() as i32;
        let next = self
            .sheet
            .rows(area.below(row.number()))
            .find(|it| it.0.len() > 1);
        let Some(next) = next.filter(|_| words != headers) else {
            return (false, true);
        };
        // In a new table, numbers and pictures mostly stand in other columns than before.
        let figures = |row: Row<'_>| {
            let shapes = row.sound().map(|it| (it.column, Shape::of(self.sheet, it)));
            Vec::from_iter(shapes.filter(|it| matches!(it.1, Shape::Number | Shape::Picture)))
        };
        let (before, after) = (figures(above), figures(next));
        if !is_apart && shared == 0 && before.is_empty() && after.is_empty() {
            return (false, true);
        }
        let (signs, width) = (Signs::of(self.sheet, area, row), words.len() as i32);
        let (known, is_unlike) = (signs.common.max(shared), signs.header > 2 * signs.common);
        let is_clear = signs.header + 2 * shared >= width;
        match () {
            () if signs.card > 0 => (false, !is_clear || signs.header <= signs.card),
            () if known * 2 >= width && known > 1 => (true, true),
            () if is_clear && before != after && !before.is_empty() && !after.is_empty() => {
                (true, known > 0 || is_apart)
            }
            () if is_clear && known > 0 && (is_apart || shared > 0) => (true, is_unlike),
            () => (
                false,
                !(is_unlike && (is_apart || is_clear && width > 2) || shared > 0),
            ),
        }
    }
}
