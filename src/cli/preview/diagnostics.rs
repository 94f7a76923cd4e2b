//! Problems as the page shows them: each with its line, and the card or deck that has it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic, Excerpt};
use crate::game::Record;
use crate::project::Compiled;
use crate::source::{FileId, Sources, Span};
use crate::syntax;

/// The most problems in one list on the page.
pub const LISTED: usize = 300;

/// The item in which a problem stands, by its index in the collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Card(usize),
    Deck(usize),
    Match,
}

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

/// For each problem of the run, the card, deck or match in which it stands.
pub fn owners(run: &Compiled) -> Vec<Option<(Owner, &Record)>> {
    let collection = &run.collection;
    let cards = collection
        .cards
        .iter()
        .enumerate()
        .map(|(at, card)| (Owner::Card(at), &card.record));
    let decks = collection
        .decks
        .iter()
        .enumerate()
        .map(|(at, deck)| (Owner::Deck(at), &deck.record));
    let matches = collection
        .matches
        .iter()
        .map(|meeting| (Owner::Match, &meeting.record));
    let mut items: Vec<_> = cards.chain(decks).chain(matches).collect();
    items.sort_by_key(|(_, record)| record.span);

    let mut outlines: FxHashMap<FileId, Vec<Range<usize>>> = FxHashMap::default();
    let owner = |diagnostic: &Diagnostic| {
        let span = diagnostic.span.filter(|span| !span.is_whole())?;
        let (source, at) = (run.sources.get(span.file)?, span.range().start);
        let around = if source.grid.is_some() {
            source.line(at.min(source.text.len())).1
        } else {
            let outline = outlines
                .entry(span.file)
                .or_insert_with(|| syntax::items(&source.text));
            outline
                .get(
                    outline
                        .partition_point(|item| item.start <= at)
                        .checked_sub(1)?,
                )?
                .clone()
        };
        let start = |record: &Record| (record.span.file, record.span.range().start);
        let first = items.partition_point(|(_, record)| start(record) < (span.file, around.start));
        let is_inside =
            |record: &Record| start(record) <= (span.file, around.end.saturating_sub(1));
        items
            .get(first)
            .filter(|(_, record)| is_inside(record) && at <= around.end)
            .copied()
    };
    run.diagnostics.iter().map(owner).collect()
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
