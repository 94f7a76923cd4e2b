//! Tables for the terminal.

use console::{Alignment, measure_text_width, pad_str};

use super::words::{shortened, strip_controls};

/// A user's text, made fit for a cell.
pub fn cell(text: &str) -> String {
    strip_controls(&shortened(text)).into_owned()
}

/// Rows as lines. Columns stand to the right, but for those that hold `words`.
pub fn lines(rows: &[Vec<String>], words: &[usize]) -> Vec<String> {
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
                let side = if words.contains(&column) {
                    Alignment::Left
                } else {
                    Alignment::Right
                };
                format!("  {}", pad_str(cell, width, side, None))
            });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
