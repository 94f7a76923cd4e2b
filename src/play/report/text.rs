//! The findings as lines for the terminal.

use super::{Findings, percent, points, range};
use crate::diagnostic::table;
use crate::diagnostic::words::{counted, grouped, strip_controls};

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
        lines.extend(tabled(
            ["Result", "Games", "Share", "95% interval"],
            rows,
            &[0],
        ));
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
            lines.extend(tabled(
                ["Card", "Deck", "Worth", "95% interval"],
                rows,
                &[0, 1],
            ));
        } else if study.too_long {
            lines.extend([String::new(), Self::TOO_LONG.to_owned()]);
        }
        for (heading, members) in self.lists() {
            lines.extend([String::new(), heading.to_owned()]);
            lines.extend(members.iter().map(|member| format!("  {member}")));
        }
        lines
            .iter()
            .map(|line| strip_controls(line).into_owned() + "\n")
            .collect()
    }
}

fn tabled(
    head: [&str; 4],
    rows: impl Iterator<Item = [String; 4]>,
    words: &[usize],
) -> Vec<String> {
    let rows = std::iter::once(head.map(str::to_owned)).chain(rows);
    let rows = rows.map(|row| row.iter().map(|text| table::cell(text)).collect());
    table::lines(&rows.collect::<Vec<_>>(), words)
}
