//! The text of a CSV file, cut into cells so that what is not changed stays as it was typed.

use crate::import::read::split_cells;
use crate::syntax::line_break;

pub struct CsvText {
    /// A first line such as `sep=;`.
    start: String,
    separator: char,
    line_end: &'static str,
    /// Each row's cells with their quotes, and what ends it.
    rows: Vec<(Vec<String>, String)>,
    /// Whether every filled cell stands in quotes, as some programs write them.
    quotes_all: bool,
}

impl CsvText {
    pub fn new(text: &str) -> Self {
        let (separator, spans) = split_cells(text);
        let start =
            |row: Option<&Vec<std::ops::Range<usize>>>| row.map_or(text.len(), |it| it[0].start);
        let row = |(index, row): (usize, &Vec<std::ops::Range<usize>>)| {
            let end = row.last().map_or(0, |it| it.end)..start(spans.get(index + 1));
            (
                Vec::from_iter(row.iter().map(|it| text[it.clone()].to_owned())),
                text[end].to_owned(),
            )
        };
        let rows: Vec<(Vec<String>, String)> = spans.iter().enumerate().map(row).collect();
        let mut filled = rows
            .iter()
            .flat_map(|row| &row.0)
            .filter(|it| !it.is_empty());
        Self {
            start: text[..start(spans.first())].to_owned(),
            quotes_all: filled.all(|it| it.starts_with('"')),
            separator: separator.into(),
            line_end: line_break(text),
            rows,
        }
    }

    pub fn text(&self) -> String {
        let separator = self.separator.to_string();
        let rows = self
            .rows
            .iter()
            .map(|(cells, end)| cells.join(&separator) + end);
        self.start.clone() + &String::from_iter(rows)
    }

    /// A cell as it is typed. Rows and columns count from 1.
    pub fn raw(&self, row: u32, column: u32) -> String {
        let row = self.rows.get(row as usize - 1);
        row.and_then(|it| it.0.get(column as usize - 1))
            .cloned()
            .unwrap_or_default()
    }

    pub fn set(&mut self, row: u32, column: u32, text: &str) {
        let is_quoted = self.quotes_all || self.raw(row, column).starts_with('"');
        // In a single column, any separator could be taken for the start of a second.
        let is_mark = |c: char| {
            c == self.separator
                || "\"\n".contains(c)
                || self.separator == '\n' && ",;|\t".contains(c)
        };
        match !text.is_empty() && (is_quoted || text.contains(is_mark)) {
            true => self.set_raw(row, column, quoted(text)),
            false => self.set_raw(row, column, text.to_owned()),
        }
    }

    pub fn set_raw(&mut self, row: u32, column: u32, raw: String) {
        let column = column as usize;
        if self.separator == '\n' && column > 1 {
            self.separator = ',';
            let cells = self.rows.iter_mut().flat_map(|row| &mut row.0);
            for cell in cells.filter(|it| it.contains(',') && !it.starts_with('"')) {
                *cell = quoted(cell);
            }
        }
        // Rows that were equally long stay so.
        let width = self.rows.get(row as usize - 1).map_or(0, |it| it.0.len());
        for (index, (cells, _)) in self.rows.iter_mut().enumerate() {
            let is_alike = cells.len() == width && cells.iter().any(|it| !it.is_empty());
            if cells.len() < column && (is_alike || index + 1 == row as usize) {
                cells.resize(column, String::new());
            }
        }
        if let Some((cells, _)) = self.rows.get_mut(row as usize - 1) {
            cells[column - 1] = raw;
        }
    }

    /// Adds an empty row below this one.
    pub fn insert_row(&mut self, above: u32) {
        if let Some((cells, end)) = self.rows.get_mut(above as usize - 1) {
            let new = (vec![String::new(); cells.len()], end.clone());
            if !end.starts_with(['\r', '\n']) {
                *end = self.line_end.to_owned();
            }
            self.rows.insert(above as usize, new);
        }
    }

    pub fn remove_row(&mut self, row: u32) {
        self.rows.remove(row as usize - 1);
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
