//! OpenDocument spreadsheets, which store the shown text beside each value.

use rustc_hash::FxHashSet;

use super::formats::general;
use super::sheet::{Budget, Draft};
use super::xml::{Attributes, Node, Visit};
use super::{Area, Content, Error, Sheet};
use crate::limits;

/// The most spaces that one tag may stand for.
const SPACES: usize = 8;

pub fn read(
    walk: impl FnOnce(Visit<'_>) -> Result<(), Error>,
    budget: &mut Budget,
) -> Result<Vec<Sheet>, Error> {
    let mut reader = Reader::default();
    walk(&mut |node| reader.step(node, budget))?;
    if reader.is_spreadsheet {
        Ok(reader.sheets)
    } else {
        Err(Error::Foreign("a text document or a drawing"))
    }
}

/// A cell, which may stand for many that are alike.
struct Run {
    column: u32,
    repeats: u32,
    /// How many rows and columns it is merged over.
    spans: (u32, u32),
    content: Content,
    /// What to show if the file has no paragraph for it.
    fallback: String,
    text: Option<String>,
}

#[derive(Default)]
struct Reader {
    is_spreadsheet: bool,
    sheets: Vec<Sheet>,
    style: String,
    hiding_styles: FxHashSet<String>,
    draft: Option<Draft>,
    /// How many rows and columns lie before the present ones.
    passed: (u32, u32),
    row_repeats: u32,
    row: Vec<Run>,
    cell: Option<Run>,
    in_paragraph: bool,
    /// How deep the reader is inside a comment or a drawing.
    aside: usize,
}

impl Reader {
    fn step(&mut self, node: Node<'_>, budget: &mut Budget) -> Result<(), Error> {
        match node {
            Node::Open(..) if self.aside > 0 => self.aside += 1,
            Node::Close(_) if self.aside > 0 => self.aside -= 1,
            Node::Text(_) if self.aside > 0 => {}
            Node::Open("annotation" | "tracked-changes" | "dde-links", _) => self.aside = 1,
            Node::Open("frame" | "shapes" | "custom-shape" | "g", _) => {
                self.aside = 1;
                self.draft
                    .iter_mut()
                    .for_each(|draft| draft.sheet.has_drawings = true);
            }
            Node::Open("spreadsheet", _) => self.is_spreadsheet = true,
            Node::Open("style", tag) => self.style = tag.owned("name"),
            Node::Open("table-properties", tag) if hides(tag) => {
                if self.hiding_styles.len() < limits::FILES {
                    self.hiding_styles.insert(std::mem::take(&mut self.style));
                }
            }
            Node::Open("table", tag) => {
                let hidden = hides(tag) || self.hiding_styles.contains(&tag.owned("style-name"));
                self.draft = Some(Draft::new(Some(tag.owned("name")), hidden, budget)?);
                self.passed = (0, 0);
            }
            Node::Close("table") => {
                self.sheets
                    .extend(self.draft.take().map(|it| it.finish(budget)).transpose()?);
            }
            Node::Open("table-row", tag) => self.row_repeats = count(tag, "number-rows-repeated"),
            Node::Close("table-row") => self.end_row(budget)?,
            Node::Open(name @ ("table-cell" | "covered-table-cell"), tag) => {
                let repeats = count(tag, "number-columns-repeated");
                let column = self.passed.1.saturating_add(1);
                self.cell = (name == "table-cell").then(|| Run::new(tag, column, repeats));
                self.passed.1 = self.passed.1.saturating_add(repeats);
            }
            Node::Close("table-cell") => {
                let is_filled = |run: &Run| !run.shown().trim().is_empty();
                self.row.extend(self.cell.take().filter(is_filled));
                if self.row.len() as u64 > limits::SHEET_CELLS {
                    return Err(Error::TooManyCells);
                }
            }
            _ => self.gather(node),
        }
        Ok(())
    }

    fn gather(&mut self, node: Node<'_>) {
        let Some(Run { text, .. }) = &mut self.cell else {
            return;
        };
        match (node, text) {
            (Node::Open("p" | "h", _), text) => {
                self.in_paragraph = true;
                text.iter_mut().for_each(|text| text.push('\n'));
                text.get_or_insert_default();
            }
            (Node::Close("p" | "h"), _) => self.in_paragraph = false,
            (Node::Text(more), Some(text)) if self.in_paragraph => *text += more,
            (Node::Open("line-break", _), Some(text)) => text.push('\n'),
            (Node::Open("tab", _), Some(text)) => text.push('\t'),
            (Node::Open("s", tag), Some(text)) => {
                *text += &" ".repeat(SPACES.min(count(tag, "c") as usize));
            }
            _ => {}
        }
    }

    fn end_row(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let first = self.passed.0.saturating_add(1);
        self.passed = (self.passed.0.saturating_add(self.row_repeats), 0);
        let runs = std::mem::take(&mut self.row);
        let Some(draft) = self.draft.as_mut().filter(|_| !runs.is_empty()) else {
            return Ok(());
        };
        let width: u64 = runs.iter().map(|run| u64::from(run.repeats)).sum();
        if width.saturating_mul(self.row_repeats.into()) > limits::SHEET_CELLS {
            return Err(Error::TooManyCells);
        }
        for row in first..=self.passed.0 {
            for run in &runs {
                let content = match run.content {
                    Content::Unsaved if run.text.is_some() => Content::Text,
                    content => content,
                };
                for column in run.column..run.column.saturating_add(run.repeats) {
                    draft.push((row, column), run.shown(), content, budget)?;
                }
                if run.spans != (1, 1) {
                    let bottom = row.saturating_add(run.spans.0 - 1);
                    let right = run.column.saturating_add(run.spans.1 - 1);
                    draft.merge(Area::new((row, run.column), (bottom, right)), budget)?;
                }
            }
        }
        Ok(())
    }
}

impl Run {
    fn new(tag: Attributes<'_>, column: u32, repeats: u32) -> Self {
        let number = tag
            .parsed::<f64>("value")
            .filter(|number| number.is_finite());
        let (content, fallback) = match (tag.all("value-type").last().as_deref(), number) {
            (Some("error"), _) => (Content::Error, "#VALUE!".into()),
            (Some("percentage"), Some(it)) => (Content::Number(it), general(it * 100.0) + "%"),
            (Some("date"), _) => (Content::Date, tag.owned("date-value")),
            (Some("time"), _) => (Content::Date, tag.owned("time-value")),
            (Some("boolean"), _) => {
                let stored = tag.owned("boolean-value").to_uppercase();
                (Content::Flag(stored == "TRUE"), stored)
            }
            (Some("string"), _) => (Content::Text, tag.owned("string-value")),
            (_, Some(number)) => (Content::Number(number), general(number)),
            _ if tag.get("formula").is_some() => (Content::Unsaved, "=…".into()),
            _ => (Content::Text, String::new()),
        };
        let spans = (
            count(tag, "number-rows-spanned"),
            count(tag, "number-columns-spanned"),
        );
        Self {
            column,
            repeats,
            spans,
            content,
            fallback,
            text: None,
        }
    }

    fn shown(&self) -> &str {
        self.text.as_deref().unwrap_or(&self.fallback)
    }
}

fn hides(tag: Attributes<'_>) -> bool {
    tag.get("display").as_deref() == Some("false")
}

/// An attribute that counts from 1.
fn count(tag: Attributes<'_>, name: &str) -> u32 {
    tag.parsed::<u128>(name)
        .map_or(1, |count| u32::try_from(count).unwrap_or(u32::MAX).max(1))
}
