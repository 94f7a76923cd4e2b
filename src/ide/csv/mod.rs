//! Edits of the cards that live in a CSV file. Each changes as few cells as it can.

mod copy;
mod reading;
mod rows;
mod twins;

use reading::Reading;
use rows::RowEditor;

use super::analysis::{Node, path_of};
use super::edit::Created;
use super::model::Edit;
use super::{Analysis, Refusal, Workspace};
use crate::import::{CsvText, Key};

/// A row and a column, counted from 1.
type At = (u32, u32);

impl Analysis {
    /// The file, the sheet and the cell in which a card or power has its name.
    fn cell_of(&self, node: Node) -> Option<(String, Option<&str>, At)> {
        let span = self.record(node).span;
        let source = self.source(span)?;
        let (sheet, at) = (
            &source.grid.as_ref()?.sheet,
            source.position(span.range().start),
        );
        Some((
            path_of(source),
            sheet.as_deref(),
            (at.line as u32, at.column as u32),
        ))
    }

    /// The cards of one sheet, each with the cell of its name.
    pub(super) fn row_cards(&self, path: &str, sheet: Option<&str>) -> Vec<(Node, At)> {
        let cards = self.siblings(Node::Card(0)).into_iter().filter_map(|node| {
            let (file, name, at) = self.cell_of(node)?;
            (file == path && name == sheet).then_some((node, at))
        });
        cards.collect()
    }
}

impl Workspace {
    /// Changes a card or power in a spreadsheet. A new card goes below `node`.
    pub(super) fn edit_row(&mut self, analysis: &Analysis, node: Node, edit: Edit) -> Created {
        let (path, _, at) = analysis.cell_of(node).ok_or_else(Refusal::unsuitable)?;
        if let Edit::TakeCopy { .. } = edit {
            self.copy_workbook(analysis, &path)?;
            return Ok(Some(self.analysis().id(node)));
        }
        for place in analysis.uses_of(&path) {
            let (game, choice) = (analysis.game(), self.choice(&place)?);
            let book = self.workbook(&path, &choice, game)?;
            let plans = book.plans(game);
            let Some(table) = plans.iter().position(|it| it.table.region.area.holds(at)) else {
                continue;
            };
            let before = Reading::of(&book, &plans);
            let csv = CsvText::new(&self.decoded(&path)?.text);
            let mut editor = RowEditor::new(
                analysis,
                &plans[table],
                &choice,
                csv,
                before.clone(),
                table,
                at.0,
            );
            let created = editor.apply(node, at.1, edit)?;
            self.write(&path, &editor.csv.text());
            if !editor.shown.is_empty() && !choice.get(Key::Columns).is_empty() {
                self.set_key(
                    &place,
                    Key::Columns,
                    &[choice.get(Key::Columns), &editor.shown].concat(),
                )?;
            }
            self.keep_reading(&place, &path, game, &before, &editor.reading)?;
            let Some(created) = created else {
                return Ok(None);
            };
            let analysis = self.analysis();
            let cards = analysis
                .row_cards(&path, None)
                .into_iter()
                .filter(|it| it.1.0 == created.0);
            let mut nodes = cards.flat_map(|(card, _)| match card {
                Node::Card(index) => {
                    [vec![card], analysis.siblings(Node::Power(index, 0))].concat()
                }
                _ => Vec::new(),
            });
            let found = nodes.find(|&it| analysis.cell_of(it).is_some_and(|it| it.2 == created));
            return Ok(found.map(|node| analysis.id(node)));
        }
        Err(Refusal::gone())
    }
}
