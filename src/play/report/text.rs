//! The findings as lines for the terminal.

use console::{Alignment, measure_text_width, pad_str};

use super::{Findings, percent, points, range};
use crate::diagnostic::words::{counted, grouped, harmless, shortened};

impl Findings<'_> {
    pub fn text(&self) -> String {
        let mut lines = self.verdict();
        lines.extend([
            String::new(),
            format!("{}: {}", self.title(), self.method()),
        ]);
        let endings = self.endings().into_iter();
        let rows = endings.map(|(name, count, share)| {
            [
                name,
                grouped(count),
                percent(share.value),
                range(share, percent),
            ]
        });
        table(
            ["Result", "Games", "Share", "95% interval"],
            1,
            rows,
            &mut lines,
        );
        lines.extend([
            format!("  {}", self.first_player()),
            format!("  {}", self.length()),
        ]);
        let study = &self.figures.study;
        if !study.worth.is_empty() {
            lines.extend([
                String::new(),
                format!(
                    "Each card's worth, in points of its deck's win rate over {}",
                    counted(study.study_games, "greedy game")
                ),
            ]);
            let rows = study.worth.iter().map(|worth| {
                let copies = if worth.copies > 1 {
                    format!(" x{}", worth.copies)
                } else {
                    String::new()
                };
                [
                    format!("{}{copies}", worth.card),
                    self.figures.decks[worth.player].clone(),
                    points(worth.gain.value),
                    range(worth.gain, points),
                ]
            });
            table(
                ["Card", "Deck", "Worth", "95% interval"],
                2,
                rows,
                &mut lines,
            );
        } else if study.too_long {
            lines.extend([String::new(), Self::TOO_LONG.to_owned()]);
        }
        for (heading, members) in self.lists() {
            lines.extend([String::new(), heading.to_owned()]);
            lines.extend(members.iter().map(|member| format!("  {member}")));
        }
        lines
            .iter()
            .map(|line| harmless(line).into_owned() + "\n")
            .collect()
    }
}

/// Adds a table whose first `names` columns stand to the left, and the others to the right.
fn table(
    head: [&str; 4],
    names: usize,
    rows: impl Iterator<Item = [String; 4]>,
    lines: &mut Vec<String>,
) {
    let rows: Vec<[String; 4]> = std::iter::once(head.map(str::to_owned))
        .chain(rows.map(|row| row.map(|cell| shortened(&cell).into_owned())))
        .collect();
    let widths: [usize; 4] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| measure_text_width(&row[column]))
            .max()
            .unwrap_or(0)
    });
    for row in rows {
        let cell = |(column, (cell, width)): (usize, (&String, usize))| {
            let side = if column < names {
                Alignment::Left
            } else {
                Alignment::Right
            };
            format!("  {}", pad_str(cell, width, side, None))
        };
        lines.push(row.iter().zip(widths).enumerate().map(cell).collect());
    }
}
