//! Tables for the terminal.

use console::{Alignment, measure_text_width, pad_str};

use crate::diagnostic::words::{harmless, shortened};

/// A user's text, made fit for a cell.
pub fn cell(text: &str) -> String {
    harmless(&shortened(text)).into_owned()
}

/// Rows as lines. The first and last column stand at the left, those between at the right.
pub fn draw(rows: &[Vec<String>]) -> String {
    let columns = rows.first().map_or(0, Vec::len);
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| measure_text_width(cell))
            .max()
    };
    let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, &width))| {
                let side = if column == 0 || column + 1 == columns {
                    Alignment::Left
                } else {
                    Alignment::Right
                };
                format!("  {}", pad_str(cell, width, side, None))
            });
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}
