//! Decides which rows of a table are cards, and which are headings, totals or notes.

use super::choice::{Choice, Key, is_none, row_range};
use super::key_columns::KeyColumns;
use super::label::Topic;
use super::number;
use super::profile::Shape;
use super::read::{Cell, Row};
use super::table::Table;
use {Other::*, Reading::*};

/// What a row may be in place of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Other {
    Nameless,
    Heading,
    Header,
    Total,
    Note,
    /// The user has named it among the rows to skip.
    Skipped,
}

/// What a row is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Card,
    /// A card, but it may be something else.
    Perhaps(Other),
    /// No card, but that is not sure.
    Likely(Other),
    Is(Other),
}

/// A filled row, and what it was taken for.
#[derive(Clone, Copy)]
pub struct Line<'t> {
    pub row: Row<'t>,
    /// The cell that names its card, if it gives one.
    pub name: Option<&'t Cell>,
    pub reading: Reading,
}

/// With `lenient`, a row with a count is a card even if it has no name.
pub fn read<'t>(
    table: &'t Table,
    keys: &KeyColumns<'_>,
    choice: &Choice,
    lenient: bool,
) -> Vec<Line<'t>> {
    let typed = choice.on(&table.sheet, Key::SkipRows);
    let skipped: Vec<_> = typed.iter().filter_map(|it| row_range(it)).collect();
    let is_settled = !skipped.is_empty() || typed.iter().any(|it| is_none(it));
    let rows: Vec<Row<'t>> = table.rows().collect();
    let gaps = Row::gaps(&rows);
    let mut widths: Vec<usize> = rows.iter().map(|row| row.0.len()).collect();
    widths.sort_unstable();
    let usual_width = widths.get(widths.len() / 2).copied().unwrap_or(0);
    let mut judge = Judge {
        table,
        keys,
        usual_width,
        rows: rows.len(),
        is_apart: table.region.header.row.is_none(),
    };
    let mut lines = Vec::with_capacity(rows.len());
    for (index, &row) in rows.iter().enumerate() {
        // Several short rows after an empty one are all set apart.
        judge.is_apart &= index == 0 || rows[index - 1].0.len() < usual_width;
        judge.is_apart |= gaps[index];
        let is_last = rows.get(index + 1).is_none_or(|next| !next.follows(row));
        let filled = || row.sound().filter(|cell| table.index_of(cell).is_some());
        let own = keys.name.and_then(|column| row.get(column.number));
        let is_off = |cell: &Cell| number::flag(table.text(cell)) == Some(false);
        // What formulas and tick boxes show in an unused row, and a code fence around the table.
        if own.is_none() && filled().all(is_off)
            || matches!(row.0, [only] if table.text(only).starts_with("```"))
        {
            continue;
        }
        let count = keys.copies.and_then(|column| row.get(column.number));
        let has_count =
            count.is_some_and(|it| number::count(table.text(it), it.content) > Some(0.0));
        let stand_in =
            || filled().find(|it| !matches!(judge.shape(it), Shape::Number | Shape::Flag));
        let name = own.or_else(|| stand_in().filter(|_| lenient && has_count));
        let is_full = filled().count() > 1 && filled().count() + 1 >= usual_width;
        let has_words = || stand_in().is_some_and(|it| !Topic::Total.is_in(table.text(it)));
        let reading = match name {
            _ if skipped.iter().any(|it| it.contains(&row.number())) => Is(Skipped),
            _ if table.repeats_header(row) => Is(Header),
            Some(_) if is_settled || table.sheet.has_keys => Card,
            Some(name) => judge.named(row, name, is_last),
            None if is_full && lenient && !is_settled && has_words() => Likely(Nameless),
            None => Is(Nameless),
        };
        let name = name.filter(|_| matches!(reading, Card | Perhaps(_)));
        lines.push(Line { row, name, reading });
    }
    lines
}

struct Judge<'a> {
    table: &'a Table,
    keys: &'a KeyColumns<'a>,
    /// How many cells the middling row fills.
    usual_width: usize,
    rows: usize,
    /// Whether an empty row stands between the present row and the cards above it.
    is_apart: bool,
}

impl Judge<'_> {
    fn shape(&self, cell: &Cell) -> Shape {
        Shape::of(&self.table.sheet, cell)
    }

    fn named(&self, row: Row<'_>, name: &Cell, is_last: bool) -> Reading {
        let (table, text) = (self.table, self.table.text(name));
        let is_other = |cell: &&Cell| cell.column != name.column && table.index_of(cell).is_some();
        let others = || row.sound().filter(is_other);
        let is_thin = others().count() + 1 < self.usual_width;
        let column = table.column_of(name).map(|it| &it.profile);
        let is_prose =
            self.shape(name) == Shape::Sentence && column.is_some_and(|it| it.is(Shape::Label));
        if others().next().is_none() {
            let is_merged =
                name.wide && table.columns.iter().any(|it| it.number - 1 == name.column);
            let is_capitals = |it: &str| it.len() > 2 && !it.contains(char::is_lowercase);
            let is_loud = text.ends_with(':')
                || is_capitals(text) && !column.is_some_and(|it| it.all(is_capitals));
            let stands_out = self.is_apart || is_loud;
            let lacks_count = self.keys.copies.is_some();
            return match () {
                () if is_merged || lacks_count && (stands_out || is_prose) => Is(Heading),
                () if lacks_count => Likely(Heading),
                () if !is_thin => Card,
                () if is_prose && (self.is_apart || is_last) => Is(Note),
                () if stands_out && self.usual_width > 2 && !is_last => Is(Heading),
                () if stands_out => Likely(Heading),
                () if self.usual_width < 3 => Card,
                () => Perhaps(Heading),
            };
        }
        if !others().all(|it| self.shape(it) == Shape::Number) {
            return Card;
        }
        // A column's sum holds this cell too.
        let is_sum = |cell: &Cell| {
            let total = number::amount(table.text(cell), cell.content).unwrap_or(0.0);
            let sum = table.column_of(cell).map_or(0.0, |it| it.profile.sum);
            total > 0.0 && (sum - 2.0 * total).abs() < 1e-6
        };
        let is_misplaced =
            |cell: &Cell| table.column_of(cell).is_some_and(|it| it.profile.is_text());
        let at_end = is_last || self.is_apart;
        let is_called = (at_end || is_thin) && text.len() < 32 && Topic::Total.is_in(text);
        let adds_up = at_end && self.rows > 2 && others().any(is_sum);
        let has_copies = self.keys.copies.is_some() && Topic::Total.is(text);
        let all_add_up = adds_up && self.rows > 4 && others().all(is_sum);
        match () {
            () if is_called && (adds_up || has_copies || is_thin) => Is(Total),
            () if adds_up && is_thin && self.rows > 3 => Is(Total),
            () if all_add_up && self.is_apart => Likely(Total),
            () if is_thin && self.is_apart && others().any(is_misplaced) => Likely(Note),
            () if all_add_up || is_thin && self.is_apart && is_last || is_called => Perhaps(Total),
            () => Card,
        }
    }
}

impl Other {
    /// Words that follow "this row".
    pub fn described(self) -> &'static str {
        match self {
            Self::Nameless => "has no name",
            Self::Heading => "looks like a heading",
            Self::Header => "repeats the header",
            Self::Total => "looks like a total",
            Self::Note => "looks like a note",
            Self::Skipped => "is to be skipped",
        }
    }
}
