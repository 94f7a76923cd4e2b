//! Problems as the page shows them: each with its line, and the card or deck that has it.

use std::ops::Range;

use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic, Excerpt};
use crate::project::{Compiled, Owner};
use crate::source::{Sources, Span};

/// The most problems in one list on the page.
pub const LISTED: usize = 300;

#[derive(Clone, Serialize)]
pub struct Problem {
    severity: &'static str,
    code: String,
    message: String,
    help: Option<String>,
    place: Option<String>,
    line: Option<Line>,
    pub card: Option<String>,
    pub subject: Option<String>,
}

#[derive(Clone, Serialize)]
struct Line {
    number: usize,
    before: String,
    marked: String,
    after: String,
}

impl Problem {
    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        let excerpt = diagnostic.span.and_then(|span| Excerpt::new(sources, span));
        let line = excerpt.and_then(
            |Excerpt {
                 position,
                 line,
                 marked,
                 ..
             }| {
                let part = |range: Range<usize>| line.get(range).map(str::to_owned);
                let (before, after) = (part(0..marked.start)?, part(marked.end..line.len())?);
                Some(Line {
                    number: position.line,
                    before,
                    marked: part(marked)?,
                    after,
                })
            },
        );
        Self {
            severity: diagnostic.severity.as_str(),
            code: diagnostic.code.to_string(),
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
            place: diagnostic.span.and_then(|span| place(span, sources)),
            line,
            card: None,
            subject: None,
        }
    }
}

/// "a.cards, line 3", or the like for a spreadsheet.
pub fn place(span: Span, sources: &Sources) -> Option<String> {
    let Some(Excerpt {
        title,
        position,
        cell,
        ..
    }) = Excerpt::new(sources, span)
    else {
        return Some(sources.get(span.file)?.address.to_string());
    };
    Some(format!(
        "{title}, {}",
        cell.unwrap_or_else(|| format!("line {}", position.line))
    ))
}

/// Whether this problem keeps the cards from being drawn as they are meant.
///
/// A card that breaks a rule, overflows or lacks its picture is drawn: seeing it helps to mend it.
pub fn spoils_cards(diagnostic: &Diagnostic, owner: Option<Owner>, run: &Compiled) -> bool {
    match (&diagnostic.code, owner) {
        _ if !diagnostic.is_error() => false,
        (Code::Syntax, _) => true,
        (Code::Rule(_) | Code::TextOverflow, _) | (_, Some(Owner::Deck(_) | Owner::Match)) => false,
        (Code::BadArt | Code::MissingFile, Some(Owner::Card(_))) => false,
        (Code::NoCards, _) => run.collection.cards.is_empty(),
        _ => true,
    }
}
