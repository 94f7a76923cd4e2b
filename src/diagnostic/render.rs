//! Diagnostics as people see them, drawn by miette.

use std::fmt::{self, Display};
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use super::group::summary;
use super::words::strip_controls;
use super::{Diagnostic, Severity};
use crate::source::{Position, Sources, Span};

/// Bytes of a long line that are shown on each side of a place, and of the place itself.
const WINDOW: usize = 70;

/// The line on which a problem stands, cut down if it is long.
#[derive(Debug)]
pub struct Excerpt {
    /// The file, and for a spreadsheet the sheet.
    pub title: String,
    pub position: Position,
    pub line: String,
    /// The bytes of `line` to underline.
    pub marked: Range<usize>,
    /// For a spreadsheet, "row 4, column C".
    pub cell: Option<String>,
}

impl Excerpt {
    /// The excerpt for a span, unless that is a whole file.
    pub fn new(sources: &Sources, span: Span) -> Option<Self> {
        let (source, position) = (sources.get(span.file)?, sources.position(span)?);
        let text = source.text.as_str();
        let (_, whole) = source.line(span.range().start.min(text.len()));
        let inside = |offset: usize| text.floor_char_boundary(offset.clamp(whole.start, whole.end));
        let start = inside(span.range().start);
        let end = inside(span.range().end.clamp(start, start + WINDOW));
        let (from, to) = (inside(start.saturating_sub(WINDOW)), inside(end + WINDOW));

        let mut line = String::from(if from > whole.start { "…" } else { "" });
        line += &strip_controls(text.get(from..start)?);
        let first = line.len();
        line += &strip_controls(text.get(start..end)?);
        let marked = first..line.len();
        line += &strip_controls(text.get(end..to)?);
        line += if to < whole.end { "…" } else { "" };

        let grid = source.grid.as_ref();
        let cell = grid.map(|_| {
            format!(
                "row {}, column {}",
                position.line,
                column_letters(position.column)
            )
        });
        Some(Self {
            title: strip_controls(&source.title()).into_owned(),
            position,
            line,
            marked,
            cell,
        })
    }
}

/// A spreadsheet's name for a column, counted from 1: A, B, … Z, AA.
pub fn column_letters(column: usize) -> String {
    match column.checked_sub(1) {
        None => String::new(),
        Some(index) => {
            format!(
                "{}{}",
                column_letters(index / 26),
                char::from(b'A' + (index % 26) as u8)
            )
        }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        Ok(Box::new(MietteSpanContents::new_named(
            self.title.clone(),
            self.line.as_bytes(),
            (0..self.line.len()).into(),
            self.position.line.saturating_sub(1),
            self.position.column.saturating_sub(1),
            1,
        )))
    }
}

/// Draws diagnostics for a terminal or a log.
pub struct Renderer(GraphicalReportHandler);

impl Renderer {
    /// Lines wrap at `width` columns, if there is one.
    pub fn new(color: bool, width: Option<usize>) -> Self {
        let theme = if color {
            GraphicalTheme::unicode()
        } else {
            GraphicalTheme::unicode_nocolor()
        };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_links(false)
            .with_context_lines(0)
            .with_break_words(false)
            .with_wrap_lines(width.is_some())
            .with_width(width.unwrap_or(80).max(40));
        Self(handler)
    }

    /// Draws the first of some like messages in full, and the others in short.
    pub fn render_group(&self, group: &[&Diagnostic], sources: &Sources) -> String {
        match group {
            [] => String::new(),
            [only] => self.render(only, sources),
            [first, others @ ..] => self.render(first, sources) + &summary(first, others, sources),
        }
    }

    pub fn render(&self, diagnostic: &Diagnostic, sources: &Sources) -> String {
        let excerpt = diagnostic.span.and_then(|span| Excerpt::new(sources, span));
        let shown = Shown {
            diagnostic,
            excerpt,
        };
        let mut text = String::new();
        if self.0.render_report(&mut text, &shown).is_err() {
            text = format!("{}: {shown}\n", diagnostic.code);
        }
        text
    }
}

#[derive(Debug)]
struct Shown<'a> {
    diagnostic: &'a Diagnostic,
    excerpt: Option<Excerpt>,
}

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&strip_controls(&self.diagnostic.message))
    }
}

impl std::error::Error for Shown<'_> {}

impl miette::Diagnostic for Shown<'_> {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        let Diagnostic { severity, code, .. } = self.diagnostic;
        Some(Box::new(format!(
            "{}: {}",
            severity.as_str(),
            strip_controls(code.as_str())
        )))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.severity {
            Severity::Note => miette::Severity::Advice,
            Severity::Warning => miette::Severity::Warning,
            Severity::Error => miette::Severity::Error,
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(strip_controls(self.diagnostic.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let excerpt = self.excerpt.as_ref()?;
        let label =
            LabeledSpan::new_primary_with_span(excerpt.cell.clone(), excerpt.marked.clone());
        Some(Box::new(std::iter::once(label)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Code;
    use crate::source::{Address, Source};

    #[test]
    fn a_message_shows_its_place_its_line_and_the_way_out() {
        let mut sources = Sources::default();
        let text = "card \"É\" {\n\thearts: 12\n}".to_owned();
        let file = sources.add(Source::new(Address::User("a.cards".into()), text, None));
        let diagnostic = Diagnostic::error(Code::WrongType, "too many")
            .at(Span::new(file, 21..23))
            .help("write 8");
        let expected = "error: wrong-type\n\n  × too many\n   ╭─[a.cards:2:10]\n 2 │  hearts: 12\n   \
                        ·          ──\n   ╰────\n  help: write 8\n";
        assert_eq!(
            Renderer::new(false, None).render(&diagnostic, &sources),
            expected
        );
    }

    #[test]
    fn columns_have_their_spreadsheet_names() {
        assert_eq!(
            [1, 26, 27, 703].map(column_letters),
            ["A", "Z", "AA", "AAA"]
        );
    }
}
