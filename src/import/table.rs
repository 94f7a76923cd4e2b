//! A sheet with a header: its columns, and which of its rows are cards.

use rustc_hash::FxHashSet;

use super::number::Reading;
use super::profile::Profile;
use super::read::{Cell, Row, Sheet};
use super::{label, number};
use crate::diagnostic::column_letters;
use crate::diagnostic::words::quoted;
use crate::source::{FileId, Span};
use crate::syntax::name_key;

/// What a row that adds up the others is called.
const TOTALS: [&str; 8] = [
    "total",
    "totals",
    "totalcards",
    "sum",
    "summe",
    "gesamt",
    "totale",
    "итого",
];

pub struct Table {
    pub sheet: Sheet,
    pub file: FileId,
    pub header_row: u32,
    /// From the left.
    pub columns: Vec<Column>,
}

/// A column that has a header.
pub struct Column {
    /// Counted from 1.
    pub number: u32,
    /// On one line.
    pub header: String,
    /// The header as a field's name, different for each column.
    pub key: String,
    pub span: Span,
    pub profile: Profile,
}

/// Why a filled row is not a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    /// It holds only what formulas and tick boxes show in an unused row, or a code fence.
    Unused,
    Nameless,
    Heading,
    Header,
    OtherHeader,
    Total,
}

impl Column {
    /// `"Cost" (column C)`.
    pub fn described(&self) -> String {
        format!("{} (column {})", quoted(&self.header), self.letters())
    }

    pub fn letters(&self) -> String {
        column_letters(self.number as usize)
    }
}

impl Table {
    pub fn new(sheet: Sheet, file: FileId, header: &[Cell]) -> Self {
        let header_row = header.iter().map(|cell| cell.row).max().unwrap_or(0);
        let mut keys = FxHashSet::default();
        let column = |(cell, header): (&Cell, String)| {
            let first = label::key(&header, cell.column);
            let numbered = (2..).map(|ordinal: u32| format!("{first}-{ordinal}"));
            let key = std::iter::once(first.clone())
                .chain(numbered)
                .find(|key| keys.insert(key.clone()));
            let span = Span::new(file, cell.range());
            Column {
                number: cell.column,
                header,
                key: key.unwrap_or(first),
                span,
                profile: Profile::default(),
            }
        };
        let columns = header
            .iter()
            .zip(super::header::texts(&sheet, header))
            .map(column)
            .collect();
        let mut table = Self {
            sheet,
            file,
            header_row,
            columns,
        };
        let mut cells: Vec<Vec<&Cell>> = vec![Vec::new(); header.len()];
        for cell in table
            .rows()
            .filter(|&row| !table.repeats_header(row))
            .flat_map(Row::sound)
        {
            if let Some(cells) = table.index_of(cell).and_then(|index| cells.get_mut(index)) {
                cells.push(cell);
            }
        }
        let profiles: Vec<Profile> = cells
            .into_iter()
            .map(|cells| Profile::of(&table.sheet, cells.into_iter()))
            .collect();
        table
            .columns
            .iter_mut()
            .zip(profiles)
            .for_each(|(column, profile)| column.profile = profile);
        table
    }

    /// The filled rows below the header.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.sheet.rows(self.header_row)
    }

    pub fn text(&self, cell: &Cell) -> &str {
        self.sheet.text(cell)
    }

    pub fn span(&self, cell: &Cell) -> Span {
        Span::new(self.file, cell.range())
    }

    /// Which of the columns a cell is in, unless it has no header.
    pub fn index_of(&self, cell: &Cell) -> Option<usize> {
        self.columns
            .binary_search_by_key(&cell.column, |column| column.number)
            .ok()
    }

    /// The column that the user means by a header or by letters.
    pub fn column(&self, typed: &str) -> Option<&Column> {
        let (exact, loose) = (name_key(typed), label::squeezed(typed));
        let find = |fits: &dyn Fn(&Column) -> bool| self.columns.iter().find(|column| fits(column));
        find(&|column| name_key(&column.header) == exact)
            .or_else(|| {
                find(&|column| !loose.is_empty() && label::squeezed(&column.header) == loose)
            })
            .or_else(|| find(&|column| column.letters().eq_ignore_ascii_case(typed.trim())))
    }

    /// Tells whether a column is among those that the user asks for. To ask for none is to ask for all.
    pub fn chosen(&self, typed: &[String]) -> impl Fn(&Column) -> bool + use<> {
        let numbers: Vec<u32> = typed
            .iter()
            .filter_map(|it| self.column(it))
            .map(|it| it.number)
            .collect();
        let all = typed.is_empty();
        move |column| all || numbers.contains(&column.number)
    }

    /// `the sheet "Heroes"`, or `the sheet`.
    pub fn described(&self) -> String {
        self.sheet
            .name
            .as_ref()
            .map_or("the sheet".to_owned(), |name| {
                format!("the sheet {}", quoted(name))
            })
    }

    /// The cell with the name of a row's card, given the columns of names and of copies.
    pub fn card<'a>(&self, row: Row<'a>, name: u32, copies: Option<u32>) -> Result<&'a Cell, Skip> {
        let filled = || row.sound().filter(|cell| self.index_of(cell).is_some());
        let is_off = |cell: &Cell| number::flag(self.text(cell)) == Some(false);
        let Some(cell) = row.get(name) else {
            return Err(if filled().all(is_off) {
                Skip::Unused
            } else {
                Skip::Nameless
            });
        };
        let is_alone = filled().count() == 1;
        if is_alone && self.text(cell).starts_with("```") {
            Err(Skip::Unused)
        } else if self.repeats_header(row) {
            Err(Skip::Header)
        } else if self.starts_other_table(row) {
            Err(Skip::OtherHeader)
        } else if is_alone && (copies.is_some() || (cell.wide && self.is_merged_across(cell))) {
            Err(Skip::Heading)
        } else if self.is_total(row, cell, copies.is_some()) {
            Err(Skip::Total)
        } else {
            Ok(cell)
        }
    }

    /// Whether a merged cell reaches under another header.
    fn is_merged_across(&self, cell: &Cell) -> bool {
        self.columns
            .iter()
            .any(|column| column.number - 1 == cell.column)
    }

    /// Whether a row is called Total, ends a block of rows, and holds only numbers. Under a column
    /// of copies that is enough; elsewhere one of them must be its column's sum.
    fn is_total(&self, row: Row<'_>, name: &Cell, has_copies: bool) -> bool {
        let text = self.text(name);
        let is_last = || {
            self.sheet
                .rows(name.row)
                .next()
                .is_none_or(|next| next.number() - 1 > name.row)
        };
        if text.len() > 16 || !is_last() || !TOTALS.contains(&label::squeezed(text).as_str()) {
            return false;
        }
        let amount = |cell: &Cell| match number::number(self.text(cell), cell.content) {
            Reading::Number(amount) => Some(amount),
            _ => None,
        };
        let is_sum = |cell: &Cell| {
            let column = self
                .index_of(cell)
                .and_then(|index| self.columns.get(index));
            // The column's sum holds this cell too.
            column
                .zip(amount(cell))
                .is_some_and(|(column, total)| (column.profile.sum - 2.0 * total).abs() < 1e-6)
        };
        let mut others = row.sound().filter(|cell| cell.column != name.column);
        others.clone().all(|cell| amount(cell).is_some()) && (has_copies || others.any(is_sum))
    }

    /// Whether a row that is set apart from those above holds common headers, one of them where
    /// the cards have numbers.
    fn starts_other_table(&self, row: Row<'_>) -> bool {
        let is_among_numbers = |cell: &Cell| {
            let below = self
                .sheet
                .rows(self.header_row)
                .next()
                .and_then(|first| first.get(cell.column));
            below.is_some_and(|it| {
                matches!(
                    number::number(self.text(it), it.content),
                    Reading::Number(_)
                )
            })
        };
        let is_set_apart = || {
            let above = self.sheet.rows(row.number().saturating_sub(2)).next();
            above.is_none_or(|above| above.number() == row.number() || above.0.len() == 1)
        };
        let is_word =
            |cell: &Cell| self.text(cell).len() < 24 && !self.text(cell).contains(char::is_numeric);
        row.0.iter().all(is_word)
            && is_set_apart()
            && row.0.iter().any(is_among_numbers)
            && row
                .0
                .iter()
                .filter(|cell| label::is_common(self.text(cell)))
                .count()
                > 1
    }

    /// Long sheets repeat their header now and then.
    fn repeats_header(&self, row: Row<'_>) -> bool {
        let header = |cell: &Cell| {
            self.columns
                .get(self.index_of(cell)?)
                .map(|column| &column.header)
        };
        row.0.len() > 1
            && row
                .0
                .iter()
                .all(|cell| header(cell).is_some_and(|it| it.eq_ignore_ascii_case(self.text(cell))))
    }
}
