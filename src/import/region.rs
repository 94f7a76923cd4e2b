//! Decides where the tables of a sheet lie: side by side, one below the other, or both.

use std::collections::BTreeSet;

use super::choice::{Choice, Key, is_none};
use super::header::{self, Header, Signs};
use super::label::{self, Topic};
use super::profile::{Profile, Shape};
use super::read::{Area, Cell, Row, Sheet};
use crate::limits;
use Likelihood::*;

/// The most groups of columns that are looked at as tables of their own.
const GROUPS: usize = 64;
/// How many rows show what a column holds.
const SAMPLE: usize = 40;

/// The place of one table, with the titles above it.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub area: Area,
    pub header: Header,
    /// A column that may or may not start another table. It does if it is this one's first.
    pub unsure_column: Option<u32>,
    /// A row that is read as a card, but may be the header of another table.
    pub unsure_row: Option<u32>,
}

impl Region {
    fn new(area: Area, header: Header) -> Self {
        Self {
            area,
            header,
            unsure_column: None,
            unsure_row: None,
        }
    }
}

/// Whether another table starts at some row or column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    No,
    Unlikely,
    Likely,
    Yes,
}

/// Cuts a sheet into columns of tables, and those into tables, unless the user has said where.
pub fn find(sheet: &Sheet, choice: &Choice) -> Vec<Region> {
    let typed = choice.on(sheet, Key::Header);
    let rows = typed.iter().filter_map(|it| it.parse().ok());
    let cutter = Cutter {
        sheet,
        rows: rows.chain(sheet.has_keys.then_some(1)).collect(),
        has_none: typed.iter().any(|it| is_none(it)),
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
    /// The rows that are known to be headers.
    rows: BTreeSet<u32>,
    /// The user says that there is no header.
    has_none: bool,
}

/// The columns of a header, each with its words as [`label::squeezed`] spells them.
type Headers = Vec<(u32, String)>;

impl Cutter<'_> {
    fn region(&self, area: Area) -> Region {
        let mut inside = self.rows.range(area.top..).copied();
        match inside.next().filter(|&row| row <= area.bottom) {
            None if !self.has_none => Region::new(area, header::find(self.sheet, area)),
            row => Region::new(area, Header::new(row, true, "")),
        }
    }

    fn headers(&self, region: Region) -> Headers {
        let cells = region.header.row.into_iter();
        let cells = cells.flat_map(|row| header::cells(self.sheet, region.area, row));
        Vec::from_iter(cells.map(|(cell, text)| (cell.column, label::squeezed(&text))))
    }

    fn side_by_side(&self, whole: Region) -> Vec<Region> {
        let rows = self.sheet.rows(whole.area).filter(|row| row.0.len() > 1);
        let used: BTreeSet<u32> = rows.flat_map(|row| row.0).map(|it| it.column).collect();
        let is_start = |column: &u32| !used.contains(&(column - 1));
        let gaps: Vec<u32> = used.iter().copied().filter(is_start).skip(1).collect();
        let has_gaps = !gaps.is_empty();
        let starts = if has_gaps { gaps } else { self.repeats(whole) };
        let part = |left: u32, right: u32| self.region(whole.area.columns(left, right));
        let (mut regions, mut last) = (Vec::new(), whole);
        for (index, &start) in starts.iter().enumerate().take(GROUPS) {
            let end = starts.get(index + 1).map_or(whole.area.right, |it| it - 1);
            let left = part(last.area.left, start - 1);
            let likelihood = match has_gaps {
                true => self.stands_alone(left, part(start, end)),
                false => Likely,
            };
            if likelihood >= Likely {
                (last.area, last.header) = (left.area, left.header);
                regions.push(std::mem::replace(&mut last, part(start, whole.area.right)));
            }
            if matches!(likelihood, Likely | Unlikely) {
                last.unsure_column.get_or_insert(start);
            }
        }
        regions.push(last);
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
        Vec::from_iter(headers.iter().step_by(width).skip(1).map(|it| it.0))
    }

    /// Whether the columns after a gap are a table of their own.
    fn stands_alone(&self, left: Region, right: Region) -> Likelihood {
        let (ours, theirs) = (self.headers(left), self.headers(right));
        let is_table = theirs.len() > 1 && right.header.sure;
        let Some(row) = left.header.row.filter(|_| ours.len() > 1) else {
            return if ours.is_empty() && is_table { Yes } else { No };
        };
        if right.header.row != Some(row) {
            let is_beside = self.sheet.rows(right.area.rows(row, row)).count() > 0;
            return if is_beside || is_table { Yes } else { No };
        }
        let body = |region: Region| self.sheet.rows(region.area.below(row));
        let columns = Vec::from_iter(theirs.iter().map(|(column, header)| {
            let cells = body(right).take(SAMPLE).filter_map(|it| it.get(*column));
            (header, Profile::of(self.sheet, cells))
        }));
        let is_list = |it: &&(_, Profile)| it.1.is(Shape::Label) && it.1.mostly_differs();
        let Some((lead, _)) = columns.iter().find(is_list).filter(|_| theirs.len() > 1) else {
            return No;
        };
        let numbers = |region| Vec::from_iter(body(region).map(Row::number));
        let (our_rows, their_rows) = (numbers(left), numbers(right));
        let is_extra = |row: &u32| our_rows.binary_search(row).is_err();
        let is_tally = matches!(&columns[..], [_, (_, it)] if it.is(Shape::Number));
        let is_named = label::is_name(lead) && ours.iter().any(|it| label::is_name(&it.1));
        let is_shared = |it: &(u32, String)| ours.iter().any(|own| own.1 == it.1);
        let only_some_have_them = !our_rows.starts_with(&their_rows);
        match () {
            () if their_rows.iter().any(is_extra) => Yes,
            () if Topic::Text.is(lead) || Topic::Flavor.is(lead) => No,
            () if is_named || theirs.iter().any(is_shared) => Yes,
            () if only_some_have_them && theirs.len() == 2 && !is_tally => No,
            () if only_some_have_them => Unlikely,
            () if our_rows == their_rows && !is_tally && label::is_common(lead) => No,
            () if our_rows == their_rows && is_tally && Topic::Category.is(lead) => Likely,
            () if our_rows == their_rows => Unlikely,
            () if is_tally || Topic::Bookkeeping.is(lead) => Yes,
            () => Likely,
        }
    }

    fn stacked(&self, whole: Region) -> Vec<Region> {
        let Some(first) = whole.header.row else {
            return vec![whole];
        };
        let (mut regions, mut last) = (self.above(whole.area, first), whole);
        last.area.top = regions
            .last()
            .map_or(last.area.top, |it| it.area.bottom + 1);
        let rows: Vec<Row<'_>> = self.sheet.rows(whole.area.below(first)).collect();
        let (gaps, mut headers, mut start) = (Row::gaps(&rows), self.headers(whole), 0);
        for (index, &row) in rows.iter().enumerate() {
            if index <= start || regions.len() > limits::FILES {
                continue;
            }
            // A title goes with the table below it.
            let has_title = index > start + 1 && rows[index - 1].0.len() == 1 && gaps[index - 1];
            let (top, number) = (index - usize::from(has_title), row.number());
            let is_known = self.rows.contains(&number);
            let likelihood =
                match self.starts_table(last, &headers, [rows[top - 1], row], gaps[top]) {
                    _ if is_known => Yes,
                    Likely | Unlikely if !self.rows.is_empty() => No,
                    likelihood => likelihood,
                };
            if likelihood >= Likely {
                let why = ["it is unlike the cards around it", ""][usize::from(is_known)];
                let header = Header::new(Some(number), likelihood == Yes, why);
                let area = whole.area.below(rows[top].number() - 1);
                last.area.bottom = area.top - 1;
                // This row is no longer a rival to the first header.
                last.header.sure |= start == 0 && self.region(last.area).header.sure;
                regions.push(std::mem::replace(&mut last, Region::new(area, header)));
                (headers, start) = (self.headers(last), index + 1);
            } else if likelihood == Unlikely {
                last.unsure_row.get_or_insert(number);
            }
        }
        regions.push(last);
        regions
    }

    /// The tables that stand above the clearest header, if there are any.
    fn above(&self, area: Area, header: u32) -> Vec<Region> {
        let mut upper = self.region(area.rows(area.top, header - 1));
        let body = upper.area.below(upper.header.row.unwrap_or(header));
        let body = self.sheet.rows(body);
        if let Some(last) = body.clone().filter(|it| it.0.len() > 1).last()
            && self.rows.is_empty()
            && upper.header.sure
            && (last.number() + 1 < header || body.count() > 2)
        {
            upper.area.bottom = last.number();
            return self.stacked(upper);
        }
        Vec::new()
    }

    /// Whether a row among the cards of a table is the header of another one.
    fn starts_table(
        &self,
        Region { area, .. }: Region,
        headers: &Headers,
        [above, row]: [Row<'_>; 2],
        is_apart: bool,
    ) -> Likelihood {
        let shape = |cell: &Cell| (cell.column, Shape::of(self.sheet, cell));
        if row.0.len() < 2 || row.0.iter().any(|it| shape(it).1 != Shape::Label) {
            return No;
        }
        let word = |cell: &Cell| (cell.column, label::squeezed(self.sheet.text(cell)));
        let words: Headers = row.0.iter().map(word).collect();
        let mut below = self.sheet.rows(area.below(row.number()));
        let Some(next) = below.find(|it| it.0.len() > 1 && words != *headers) else {
            return No;
        };
        // In a new table, numbers and pictures mostly stand in other columns than before.
        let is_figure = |it: &(u32, Shape)| matches!(it.1, Shape::Number | Shape::Picture);
        let figures = |row: Row<'_>| Vec::from_iter(row.sound().map(shape).filter(is_figure));
        let (before, after) = (figures(above), figures(next));
        let is_shared = |it: &&(u32, String)| match is_apart || before != after {
            true => headers.iter().any(|own| own.1 == it.1),
            false => headers.binary_search(it).is_ok(),
        };
        let shared = words.iter().filter(is_shared).count() as i32;
        if !is_apart && shared == 0 && before.is_empty() && after.is_empty() {
            return No;
        }
        let (signs, width) = (Signs::of(self.sheet, area, row), words.len() as i32);
        let (known, is_unlike) = (signs.common.max(shared), signs.header > 2 * signs.common);
        let is_clear = signs.header + 2 * shared >= width;
        let has_moved = before != after && !before.is_empty() && !after.is_empty();
        let is_backed = known > 0 && (is_apart || shared > 0);
        match () {
            () if signs.card > 0 && is_clear && signs.header > signs.card => Unlikely,
            () if signs.card > 0 => No,
            () if known * 2 >= width && known > 1 => Yes,
            () if is_clear && has_moved && (known > 0 || is_apart) => Yes,
            () if is_clear && is_backed && is_unlike => Yes,
            () if is_clear && (has_moved || is_backed) => Likely,
            () if is_unlike && (is_apart || is_clear && width > 2) => Unlikely,
            () if shared > 0 || has_moved && (known > 0 || is_apart) => Unlikely,
            () => No,
        }
    }
}
