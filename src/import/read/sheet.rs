//! A sheet: its filled cells and nothing else, however far apart they lie.

use std::ops::Range;

use super::{Area, Error};
use crate::limits;
use crate::source::{Address, CellPlace, Encoding, Grid, Source};

/// What a spreadsheet shows in place of a value that it could not work out.
const ERRORS: &str = "#REF! #DIV/0! #N/A #NAME? #NULL! #NUM! #VALUE! #SPILL! #CALC! #ERROR! #BEZUG! \
    #WERT! #NV #VALEUR! #NOM? #¡REF! #¡VALOR! #¡DIV/0! #¿NOMBRE? #ССЫЛКА! #ЗНАЧ! #Н/Д";
/// The most empty cells in a row that a message's excerpt shows one by one.
const SHOWN_GAP: u32 = 12;

/// What lies behind the text of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Text,
    /// The stored number, which its format may have rounded or dressed up.
    Number(f64),
    Date,
    /// A stored yes or no, which may be shown in any language.
    Flag(bool),
    Error,
    /// A formula whose value was never stored.
    Unsaved,
}

/// A filled cell. Rows and columns count from 1.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
    pub content: Content,
    /// Whether it is merged with the cells to its right.
    pub wide: bool,
    start: u32,
    end: u32,
}

impl Cell {
    /// Where it stands in its sheet's [`Source`].
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.content, Content::Error | Content::Unsaved)
    }
}

/// The filled cells of one row, from the left. There is at least one.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a>(pub &'a [Cell]);

impl<'a> Row<'a> {
    pub fn number(self) -> u32 {
        self.0.first().map_or(0, |cell| cell.row)
    }

    /// Whether no empty row stands between it and the row above.
    pub fn follows(self, above: Self) -> bool {
        self.number().checked_sub(above.number()) == Some(1)
    }

    /// For each row, whether an empty one sets it apart. None does where most rows are spaced out.
    pub fn gaps(rows: &[Self]) -> Vec<bool> {
        let has_gap = |index: usize| index > 0 && !rows[index].follows(rows[index - 1]);
        let is_spaced = (0..rows.len()).filter(|&it| has_gap(it)).count() * 2 > rows.len();
        Vec::from_iter((0..rows.len()).map(|it| has_gap(it) && !is_spaced))
    }

    /// The cell in a column, unless it is empty or broken.
    pub fn get(self, column: u32) -> Option<&'a Cell> {
        let at = self.0.binary_search_by_key(&column, |cell| cell.column);
        self.0.get(at.ok()?).filter(|cell| !cell.is_broken())
    }

    /// The cells that are not broken.
    pub fn sound(self) -> impl Iterator<Item = &'a Cell> + Clone {
        self.0.iter().filter(|cell| !cell.is_broken())
    }
}

/// One tab of a workbook, or a whole text file.
#[derive(Debug, Default)]
pub struct Sheet {
    pub name: Option<String>,
    pub hidden: bool,
    /// Whether pictures or drawings were pasted into it.
    pub has_drawings: bool,
    /// Whether it was a list of records, whose keys are now its first row.
    pub has_keys: bool,
    /// The encoding that had to be guessed, and the first cell that depends on the guess.
    pub guessed: Option<(Encoding, (u32, u32))>,
    /// The row and column of each cell whose quote never closes.
    pub unclosed: Vec<(u32, u32)>,
    /// A row a line, with a bar between cells.
    text: String,
    /// By row, then by column.
    cells: Vec<Cell>,
}

impl Sheet {
    pub fn text(&self, cell: &Cell) -> &str {
        self.text.get(cell.range()).unwrap_or_default()
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The rows of an area that hold anything.
    pub fn rows(&self, area: Area) -> impl Iterator<Item = Row<'_>> + Clone {
        let cells = &self.cells[self.cells.partition_point(|it| it.row < area.top)..];
        let cells = &cells[..cells.partition_point(|it| it.row <= area.bottom)];
        cells
            .chunk_by(|a, b| a.row == b.row)
            .filter_map(move |row| {
                let row = &row[row.partition_point(|it| it.column < area.left)..];
                let row = &row[..row.partition_point(|it| it.column <= area.right)];
                (!row.is_empty()).then_some(Row(row))
            })
    }

    /// The row with this number, if it holds anything.
    pub fn row(&self, number: u32) -> Option<Row<'_>> {
        self.rows(Area::ALL.rows(number, number)).next()
    }

    /// The cell at a row and column, or else the next filled one.
    pub fn cell_from(&self, place: (u32, u32)) -> Option<&Cell> {
        let is_before = |cell: &Cell| (cell.row, cell.column) < place;
        self.cells.get(self.cells.partition_point(is_before))
    }

    /// The text that messages show, in which each cell keeps its [`Cell::range`].
    pub fn source(&self, address: Address) -> Source {
        let mut text = String::with_capacity(self.text.len());
        for cell in &self.cells {
            text += &self.text[text.len()..cell.start as usize];
            text += &self.text(cell).replace('\n', " ");
        }
        let place = |cell: &Cell| CellPlace {
            offset: cell.start,
            row: cell.row,
            column: cell.column,
        };
        let grid = Grid {
            sheet: self.name.clone(),
            cells: self.cells.iter().map(place).collect(),
        };
        Source::new(address, text, Some(grid))
    }
}

/// How much of the limits a workbook has used up.
#[derive(Debug, Default)]
pub(super) struct Budget {
    sheets: usize,
    cells: u64,
    text: u64,
}

impl Budget {
    pub fn spend(&mut self, cells: u64, text: u64) -> Result<(), Error> {
        self.cells = self.cells.saturating_add(cells);
        self.text = self.text.saturating_add(text);
        if self.cells > limits::SHEET_CELLS {
            Err(Error::TooManyCells)
        } else if self.text > limits::SHEET_TEXT_BYTES {
            Err(Error::TooMuchText)
        } else {
            Ok(())
        }
    }
}

/// A sheet that is being read, whose cells may come in any order.
#[derive(Debug, Default)]
pub(super) struct Draft {
    pub sheet: Sheet,
    merges: Vec<Area>,
}

impl Draft {
    pub fn new(name: Option<String>, hidden: bool, budget: &mut Budget) -> Result<Self, Error> {
        budget.sheets += 1;
        if budget.sheets > limits::FILES {
            return Err(Error::TooManySheets);
        }
        let mut draft = Self::default();
        (draft.sheet.name, draft.sheet.hidden) = (name, hidden);
        Ok(draft)
    }

    /// Adds a cell at a row and column, unless it shows nothing.
    pub fn push(
        &mut self,
        (row, column): (u32, u32),
        shown: &str,
        content: Content,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let length = shown.len() as u64;
        let shown = trimmed(shown);
        budget.spend(u64::from(!shown.is_empty()), length)?;
        if shown.is_empty() {
            return Ok(());
        }
        let Sheet { text, cells, .. } = &mut self.sheet;
        let start = text.len() as u32;
        if shown.contains(['\r', '\u{b}']) {
            *text += &shown.replace("\r\n", "\n").replace(['\r', '\u{b}'], "\n");
        } else {
            *text += shown;
        }
        let error = is_error(shown).then_some(Content::Error);
        cells.push(Cell {
            row,
            column,
            content: error.unwrap_or(content),
            wide: false,
            start,
            end: text.len() as u32,
        });
        Ok(())
    }

    pub fn merge(&mut self, merge: Area, budget: &mut Budget) -> Result<(), Error> {
        self.merges.push(merge);
        budget.spend(1, 0)
    }

    pub fn finish(mut self, budget: &mut Budget) -> Result<Sheet, Error> {
        self.sort();
        self.fill_merges(budget)?;
        self.sort();
        let Sheet { text, cells, .. } = &mut self.sheet;
        let mut laid = String::with_capacity(text.len() + 3 * cells.len());
        let mut last = (0, 1);
        for cell in cells {
            if cell.row != last.0 {
                laid += if laid.is_empty() { "" } else { "\n" };
                last.1 = 1;
            }
            match cell.column - last.1 {
                gap @ ..=SHOWN_GAP => (0..gap).for_each(|_| laid += " | "),
                _ => laid += " | … | ",
            }
            last = (cell.row, cell.column);
            let start = laid.len() as u32;
            laid += text.get(cell.range()).unwrap_or_default();
            (cell.start, cell.end) = (start, laid.len() as u32);
        }
        *text = laid;
        Ok(self.sheet)
    }

    /// Of two cells in one place, the later stays.
    fn sort(&mut self) {
        let place = |cell: &Cell| (cell.row, cell.column);
        self.sheet.cells.sort_by_key(place);
        self.sheet.cells.dedup_by(|later, kept| {
            let same = place(later) == place(kept);
            if same {
                *kept = *later;
            }
            same
        });
    }

    /// A cell that is merged down several rows belongs to each of them that holds anything.
    fn fill_merges(&mut self, budget: &mut Budget) -> Result<(), Error> {
        if self.merges.is_empty() {
            return Ok(());
        }
        let rows: Vec<u32> = self.sheet.rows(Area::ALL).map(Row::number).collect();
        let cells = &mut self.sheet.cells;
        let mut copies = Vec::new();
        for area in &self.merges {
            let (first, last) = ((area.top, area.left), (area.bottom, area.right));
            let found = cells.binary_search_by_key(&first, |cell| (cell.row, cell.column));
            let Some(cell) = found.ok().and_then(|at| cells.get_mut(at)) else {
                continue;
            };
            cell.wide = last.1 > first.1;
            let below = rows
                .iter()
                .skip(rows.partition_point(|&row| row <= first.0));
            for &row in below.take_while(|&&row| row <= last.0) {
                budget.spend(1, cell.range().len() as u64)?;
                copies.push(Cell { row, ..*cell });
            }
        }
        cells.append(&mut copies);
        Ok(())
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\0'))
}

/// Whether this is what a formula shows when it fails.
pub fn is_error(shown: &str) -> bool {
    let numbered = |code: &str| code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_digit());
    (shown.starts_with('#') && ERRORS.split(' ').any(|it| it == shown))
        || shown.strip_prefix("Err:").is_some_and(numbered)
}
