//! The texts of a run, and lines and columns in them.

use std::ops::Range;
use std::sync::OnceLock;

use super::{Address, FileId, Span};

/// Characters are counted ahead for blocks of this many bytes, so that finding a column is quick
/// even when a whole file stands on one line.
const BLOCK: usize = 512;

/// The text of one card file, or of one sheet of a spreadsheet.
#[derive(Debug)]
pub struct Source {
    pub address: Address,
    pub text: String,
    /// For a spreadsheet, `text` shows one row a line and this says where its cells are.
    pub grid: Option<Grid>,
    index: OnceLock<Index>,
}

/// Leads from a sheet's text back to its rows and columns.
#[derive(Debug, Default)]
pub struct Grid {
    /// The name on the sheet's tab, if it has one.
    pub sheet: Option<String>,
    /// In the order of their offsets.
    pub cells: Vec<CellPlace>,
}

/// Where a cell starts in its sheet's text. Rows and columns count from 1.
#[derive(Clone, Copy, Debug)]
pub struct CellPlace {
    pub offset: u32,
    pub row: u32,
    pub column: u32,
}

/// A line and a column, or a row and a column, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug)]
struct Index {
    line_starts: Vec<u32>,
    chars_before_block: Vec<u32>,
}

impl Source {
    pub fn new(address: Address, text: String, grid: Option<Grid>) -> Self {
        Self {
            address,
            text,
            grid,
            index: OnceLock::new(),
        }
    }

    /// The file's name, and for a spreadsheet the sheet's.
    pub fn title(&self) -> String {
        match self.grid.as_ref().and_then(|grid| grid.sheet.as_ref()) {
            Some(sheet) => format!("{}, sheet \"{sheet}\"", self.address),
            None => self.address.to_string(),
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        if let Some(grid) = &self.grid {
            let after = grid
                .cells
                .partition_point(|cell| cell.offset as usize <= offset);
            let cell = grid.cells.get(after.saturating_sub(1));
            let (row, column) = cell.map_or((1, 1), |cell| (cell.row, cell.column));
            return Position {
                line: row as usize,
                column: column as usize,
            };
        }
        let offset = offset.min(self.text.len());
        let (line, range) = self.line(offset);
        let column = self.chars_before(offset) - self.chars_before(range.start) + 1;
        Position { line, column }
    }

    /// The number of the text's line that holds `offset`, and its bytes without the line end.
    pub fn line(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = &self.index().line_starts;
        let number = starts.partition_point(|&start| start as usize <= offset);
        let start = starts
            .get(number.saturating_sub(1))
            .map_or(0, |&at| at as usize);
        let end = starts
            .get(number)
            .map_or(self.text.len(), |&at| at as usize);
        let line = self.text.get(start..end).unwrap_or_default();
        (
            number,
            start..start + line.trim_end_matches(['\r', '\n']).len(),
        )
    }

    /// The lines of the text, without their line ends.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let starts = self.index().line_starts.iter();
        starts.filter_map(|&start| self.text.get(self.line(start as usize).1))
    }

    fn chars_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        let before = self.index().chars_before_block.get(block).copied();
        let rest = self.text.as_bytes().get(block * BLOCK..offset);
        before.unwrap_or(0) as usize + count_chars(rest.unwrap_or_default())
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let mut line_starts = vec![0];
            for (at, &byte) in bytes.iter().enumerate() {
                if byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
                    line_starts.push(at as u32 + 1);
                }
            }
            let mut chars_before_block = vec![0];
            let mut total = 0;
            for block in bytes.chunks(BLOCK) {
                total += count_chars(block) as u32;
                chars_before_block.push(total);
            }
            Index {
                line_starts,
                chars_before_block,
            }
        })
    }
}

fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

/// Every text that a run has read.
#[derive(Debug, Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    /// The id that the next [`add`](Self::add) gives, for spans made while a text is put together.
    pub fn next_id(&self) -> FileId {
        FileId(self.0.len() as u32)
    }

    pub fn add(&mut self, source: Source) -> FileId {
        let id = self.next_id();
        self.0.push(source);
        id
    }

    pub fn get(&self, file: FileId) -> Option<&Source> {
        self.0.get(file.0 as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = (FileId, &Source)> {
        (0..).map(FileId).zip(&self.0)
    }

    pub fn is_builtin(&self, file: FileId) -> bool {
        self.get(file)
            .is_some_and(|source| source.address.is_builtin())
    }

    /// Where a span starts, unless it is a whole file.
    pub fn position(&self, span: Span) -> Option<Position> {
        let source = self.get(span.file).filter(|_| !span.is_whole())?;
        Some(source.position(span.range().start))
    }

    /// A place in words for a message about `from`: "line 3", or "line 3 of ana.cards".
    pub fn describe(&self, span: Span, from: Span) -> String {
        let Some(source) = self.get(span.file) else {
            return String::new();
        };
        let unit = if source.grid.is_some() { "row" } else { "line" };
        match self.position(span) {
            None => source.address.to_string(),
            Some(at) if span.file == from.file => format!("{unit} {}", at.line),
            Some(at) => format!("{unit} {} of {}", at.line, source.address),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_counts_once_and_columns_count_letters() {
        let text = format!("a\r\nb\rc\n{}x", "é".repeat(1000));
        let source = Source::new(Address::User("a".into()), text.clone(), None);
        assert_eq!(
            source.position(text.len() - 1),
            Position {
                line: 4,
                column: 1001
            }
        );
        assert_eq!(source.line(3), (2, 3..4));
    }
}
