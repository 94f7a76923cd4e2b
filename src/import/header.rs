//! Decides which row is a table's header.

use rustc_hash::FxHashMap;

use super::label::{self, Topic};
use super::profile::{Profile, Shape};
use super::read::{Area, Cell, Row, Sheet};

/// How many rows show which columns a table has.
const SAMPLE: usize = 120;
/// How many rows are tried as the header, and how many below each it is compared with.
const TRIED: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// The lower row, if the header has two. `None` if the first row is a card.
    pub row: Option<u32>,
    pub sure: bool,
    /// The evidence, as words that follow "since". Empty if the user has named the row.
    pub why: &'static str,
}

impl Header {
    pub fn new(row: Option<u32>, sure: bool, why: &'static str) -> Self {
        Self { row, sure, why }
    }
}

/// How a row compares with the rows below it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Signs {
    /// 2 for each cell that is a common header or a word above numbers, 1 for a weaker sign.
    pub header: i32,
    /// 2 for each cell that is like those below it.
    pub card: i32,
    /// How many cells are common headers.
    pub common: i32,
    pub has_name: bool,
}

impl Signs {
    pub fn of(sheet: &Sheet, area: Area, row: Row<'_>) -> Self {
        let is_same = |a: &Cell, b: &Cell| sheet.text(a) == sheet.text(b);
        // The same header again, or one much like it, says nothing about the cards.
        let is_echo = |other: &Row<'_>| {
            let same = |cell: &&Cell| row.get(cell.column).is_some_and(|it| is_same(it, cell));
            other.sound().filter(same).count() * 2 >= row.0.len().max(3)
                && other.sound().all(|it| Shape::of(sheet, it) == Shape::Label)
        };
        let mut below: Vec<Row<'_>> = Vec::new();
        for other in sheet.rows(area.below(row.number())).take(TRIED) {
            if below.len() > 1 && below.last().is_some_and(|last| !other.follows(*last)) {
                break;
            }
            below.extend(Some(other).filter(|it| !is_echo(it)));
        }
        let mut signs = Self::default();
        for cell in row.sound() {
            let (text, shape) = (sheet.text(cell), Shape::of(sheet, cell));
            let cells = below.iter().filter_map(|other| other.get(cell.column));
            let column = Profile::of(sheet, cells.clone());
            let is_word = shape == Shape::Label && text.chars().nth(1).is_some();
            let is_unlike = is_word && column.count(shape) * 4 < column.said();
            if shape != Shape::Label && column.is(shape) && !Topic::Id.is(text)
                || is_word && cells.clone().any(|it| is_same(it, cell)) && !is_unlike
            {
                signs.card += 2;
            } else if is_word && label::is_common(text) {
                signs.header += 2;
                signs.common += 1;
                signs.has_name |= Topic::Name.is(text);
            } else if is_unlike && !column.is_text() {
                signs.header += 2;
            } else if is_word && text.split_whitespace().count() < 4 {
                signs.header += i32::from(is_unlike || label::is_name(text));
            }
        }
        // `English, Spanish` stands out above `dog, perro`.
        let case = |cell: &Cell| sheet.text(cell).starts_with(char::is_uppercase);
        let differs = |cell: &Cell| {
            let mut cells = below.iter().map(|other| other.get(cell.column));
            cells.all(|it| it.is_none_or(|it| case(it) != case(cell)))
        };
        signs.header += i32::from(below.len() > 2 && row.sound().all(differs));
        signs
    }

    fn balance(self) -> i32 {
        (self.header - self.card).max(if self.has_name { 2 } else { i32::MIN })
    }
}

/// Picks the row that best combines the signs of a header, width, and a place near the top.
pub fn find(sheet: &Sheet, area: Area) -> Header {
    let rows: Vec<Row<'_>> = sheet.rows(area).take(SAMPLE).collect();
    let busy = busy_columns(&rows);
    let covered = |row: Row<'_>| busy.iter().filter(|&&it| row.get(it).is_some()).count() as i32;
    let mut tried: Vec<(i32, Row<'_>, Signs)> = Vec::new();
    for (index, &row) in rows.iter().enumerate() {
        let is_title = matches!(row.0, [only] if only.wide);
        let is_wide = covered(row) * 2 > busy.len() as i32 && !is_title;
        let has_name = row.0.len() > 1 && row.sound().any(|it| Topic::Name.is(sheet.text(it)));
        // With nothing below it, the last card would seem unlike the others.
        let is_last = index + 1 == rows.len() && !tried.is_empty() && !has_name;
        if tried.len() == TRIED || !is_wide && !has_name || is_last {
            continue;
        }
        let signs = Signs::of(sheet, area, row);
        let is_apart = index > 0 && !row.follows(rows[index - 1]) && signs.card == 0;
        let as_wide = tried.iter().filter(|it| covered(it.1) >= covered(row));
        let place = match tried.is_empty() {
            true => 0,
            false if signs.balance() > 0 && signs.header > 1 || is_apart => {
                2 * i32::from(is_apart) - 2 - as_wide.count() as i32
            }
            false => i32::MIN / 2,
        };
        tried.push((3 * covered(row) + signs.balance() + place, row, signs));
    }
    let best = tried.iter().rev().max_by_key(|it| it.0);
    let Some(&(score, mut row, signs)) = best.filter(|it| it.2.balance() >= 0) else {
        return Header::new(None, false, "its first row is like the rows below it");
    };
    // A header names more than the name. `name, nombre` is a card of a word list.
    let is_all_names = |row: Row<'_>| row.sound().all(|it| Topic::Name.is(sheet.text(it)));
    let is_close = |&(other, it, signs): &(i32, Row<'_>, Signs)| {
        it.number().abs_diff(row.number()) > 1
            && signs.common > 1
            && other + 1 >= score
            && !is_all_names(it)
    };
    let (sure, why) = match () {
        () if tried.iter().any(is_close) => (false, "it fits a little better than another row"),
        () if signs.balance() == 0 => (false, "it comes first, though it may be a card"),
        () if signs.common > 0 => (true, "it holds common headers"),
        () => (true, "it is unlike the rows below it"),
    };
    // The second row of a header has words in the gaps of the first.
    if let Some(&lower) = rows.iter().find(|it| it.follows(row))
        && lower.sound().any(|it| row.get(it.column).is_none())
        && row.sound().any(|it| lower.get(it.column).is_none())
        && Signs::of(sheet, area, lower).balance() >= 2 * lower.0.len().max(2) as i32
    {
        row = lower;
    }
    Header::new(Some(row.number()), sure, why)
}

/// The columns that are at least half as full as the fullest.
fn busy_columns(rows: &[Row<'_>]) -> Vec<u32> {
    let mut fills: FxHashMap<u32, usize> = FxHashMap::default();
    for cell in rows.iter().flat_map(|row| row.sound()) {
        *fills.entry(cell.column).or_default() += 1;
    }
    let fullest = fills.values().copied().max().unwrap_or(0);
    fills.retain(|_, fill| *fill * 2 > fullest);
    fills.into_keys().collect()
}

/// The cells of the header in row `number`, from the left, each with its words on one line.
///
/// The row above fills its gaps, and tells apart a word that it repeats: `Cost Wood`, `Gain Wood`.
pub fn cells(sheet: &Sheet, area: Area, number: u32) -> Vec<(Cell, String)> {
    let row = |number: u32| sheet.rows(area.rows(number, number)).next();
    let text = |cell: &Cell| Vec::from_iter(sheet.text(cell).split_whitespace()).join(" ");
    let lower = row(number).unwrap_or(Row(&[]));
    let upper = row(number - 1).filter(|row| row.0.len() > 1 && number > area.top);
    let groups: Vec<&Cell> = upper.into_iter().flat_map(Row::sound).collect();
    let busy = busy_columns(&Vec::from_iter(sheet.rows(area).take(SAMPLE)));
    let fills_gap = |cell: &&Cell| lower.get(cell.column).is_none() && busy.contains(&cell.column);
    let mut cells: Vec<&Cell> = groups.iter().copied().filter(fills_gap).collect();
    let has_two_rows = !cells.is_empty();
    cells.extend(lower.sound());
    cells.sort_by_key(|cell| cell.column);
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for cell in &cells {
        *counts.entry(text(cell)).or_default() += 1;
    }
    let whole = |cell: &Cell| {
        let own = text(cell);
        let at = groups.partition_point(|it| it.column <= cell.column);
        let is_repeated = cell.row == number && counts.get(&own) > Some(&1);
        match groups.get(at.wrapping_sub(1)) {
            Some(group) if is_repeated && (group.wide || has_two_rows) => {
                (*cell, format!("{} {own}", text(group)))
            }
            _ => (*cell, own),
        }
    };
    cells.into_iter().map(whole).collect()
}
