//! One table of a sheet: its columns, and the evidence that it holds cards.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::profile::Profile;
use super::read::{Area, Cell, Row, Sheet};
use super::region::Region;
use super::select::Evidence;
use super::translations::Twin;
use super::{Choice, Key, header, label};
use crate::diagnostic::column_letters;
use crate::diagnostic::words::quoted;
use crate::source::{FileId, Span};
use crate::syntax::name_key;

pub struct Table {
    pub sheet: Arc<Sheet>,
    pub file: FileId,
    pub region: Region,
    /// From the left. Cells under no header are in none of them, unless the table has no header.
    pub columns: Vec<Column>,
    pub evidence: Evidence,
}

pub struct Column {
    /// Counted from 1.
    pub number: u32,
    /// On one line. Empty in a table with no header.
    pub header: String,
    /// The header as a field's name, different for each column.
    pub key: String,
    pub span: Span,
    pub profile: Profile,
    /// What it translates, if its header is like `Text (es)`.
    pub twin: Option<Twin>,
}

impl Column {
    /// `"Cost" (column C)`.
    pub fn described(&self) -> String {
        match self.header.as_str() {
            "" => format!("column {}", self.letters()),
            header => format!("{} (column {})", quoted(header), self.letters()),
        }
    }

    pub fn letters(&self) -> String {
        column_letters(self.number as usize)
    }

    pub fn is(&self, other: Option<&Self>) -> bool {
        other.is_some_and(|other| other.number == self.number)
    }
}

impl Table {
    pub fn new(sheet: &Arc<Sheet>, file: FileId, region: Region) -> Self {
        let headers = match region.header.row {
            Some(row) => header::cells(sheet, region.area, row),
            None => {
                let mut tops = BTreeMap::new();
                for cell in sheet.rows(region.area).flat_map(Row::sound) {
                    tops.entry(cell.column).or_insert((*cell, String::new()));
                }
                tops.into_values().collect()
            }
        };
        let mut keys = FxHashSet::default();
        let column = |(cell, header): (Cell, String)| {
            let first = label::key(&header, cell.column);
            let numbered = (2..).map(|ordinal: u32| format!("{first}-{ordinal}"));
            let mut names = std::iter::once(first.clone()).chain(numbered);
            Column {
                number: cell.column,
                header,
                key: names
                    .find(|key| keys.insert(key.clone()))
                    .unwrap_or_default(),
                span: Span::new(file, cell.range()),
                profile: Profile::default(),
                twin: None,
            }
        };
        let headers = headers.into_iter().take(crate::limits::SHEET_COLUMNS + 1);
        let (columns, evidence) = (headers.map(column).collect(), Evidence::default());
        let mut table = Self {
            sheet: Arc::clone(sheet),
            file,
            region,
            columns,
            evidence,
        };
        for row in sheet.rows(table.body()) {
            let is_header = table.repeats_header(row);
            for cell in row.sound().filter(|_| !is_header) {
                if let Some(index) = table.index_of(cell) {
                    let profile = &mut table.columns[index].profile;
                    profile.add(sheet.text(cell), cell.content);
                }
            }
        }
        table
    }

    fn body(&self) -> Area {
        self.region.area.below(self.region.header.row.unwrap_or(0))
    }

    /// The filled rows below the header.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.sheet.rows(self.body())
    }

    /// The filled rows above the header.
    pub fn titles(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        let rows = self.sheet.rows(self.region.area);
        rows.take_while(|row| Some(row.number()) < self.region.header.row)
    }

    /// What it is called: by the nearest title above it, and by its sheet's name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let title = self.titles().filter(|row| row.0.len() == 1).last();
        let title = title
            .map(|row| self.text(&row.0[0]))
            .filter(|it| it.len() < 40);
        title.into_iter().chain(self.sheet.name.as_deref())
    }

    pub fn text(&self, cell: &Cell) -> &str {
        self.sheet.text(cell)
    }

    pub fn span(&self, cell: &Cell) -> Span {
        Span::new(self.file, cell.range())
    }

    /// Where its first header stands.
    pub fn start(&self) -> Span {
        let first = self.columns.first();
        first.map_or(Span::whole(self.file), |column| column.span)
    }

    /// Where its part of a row starts.
    pub fn row_start(&self, number: u32) -> Span {
        let cell = self.sheet.cell_from((number, self.region.area.left));
        cell.map_or(self.start(), |cell| self.span(cell))
    }

    /// Which of the columns a cell is in, unless it has no header.
    pub fn index_of(&self, cell: &Cell) -> Option<usize> {
        let number = |column: &Column| column.number;
        self.columns.binary_search_by_key(&cell.column, number).ok()
    }

    pub fn column_of(&self, cell: &Cell) -> Option<&Column> {
        self.columns.get(self.index_of(cell)?)
    }

    /// The column that the user means by a header or by letters.
    pub fn column(&self, typed: &str) -> Option<&Column> {
        let (exact, loose) = (name_key(typed), label::squeezed(typed));
        let find = |fits: &dyn Fn(&Column) -> bool| self.columns.iter().find(|column| fits(column));
        find(&|it| !exact.is_empty() && name_key(&it.header) == exact)
            .or_else(|| find(&|it| !loose.is_empty() && label::squeezed(&it.header) == loose))
            .or_else(|| find(&|it| loose.len() > 3 && label::squeezed(&it.key) == loose))
            .or_else(|| find(&|it| it.letters().eq_ignore_ascii_case(typed.trim())))
    }

    /// Tells whether the user asks for a column. To ask for none is to ask for all.
    pub fn chosen(&self, choice: &Choice) -> impl Fn(&Column) -> bool + use<> {
        let typed = choice.on(&self.sheet, Key::Columns);
        let columns = typed.iter().filter_map(|it| Some(self.column(it)?.number));
        let (numbers, all) = (Vec::from_iter(columns), typed.is_empty());
        move |column| all || numbers.contains(&column.number)
    }

    /// What to type for a column: its header, or its letters if the header would not find it.
    pub fn typed(&self, column: &Column) -> String {
        match column.is(self.column(&column.header)) {
            true => column.header.clone(),
            false => column.letters(),
        }
    }

    /// `the sheet "Heroes"`, or `the sheet`.
    pub fn described(&self) -> String {
        match &self.sheet.name {
            Some(name) => format!("the sheet {}", quoted(name)),
            None => "the sheet".to_owned(),
        }
    }

    /// Its cells, from its first column to its last.
    pub fn area(&self) -> Area {
        let number = |column: Option<&Column>| column.map_or(1, |it| it.number);
        let (left, right) = (number(self.columns.first()), number(self.columns.last()));
        self.region.area.columns(left, right)
    }

    /// Long sheets repeat their header now and then.
    pub fn repeats_header(&self, row: Row<'_>) -> bool {
        let is_header = |cell: &Cell| {
            let column = self.column_of(cell);
            column.is_some_and(|it| it.header.eq_ignore_ascii_case(self.text(cell)))
        };
        row.0.len() > 1 && row.0.iter().all(is_header)
    }
}
