//! Finds the card, deck or match in which a problem stands.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::collection::Collection;
use crate::diagnostic::Diagnostic;
use crate::game::Record;
use crate::source::{FileId, Sources};
use crate::syntax;

/// An item of a collection, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Card(usize),
    Deck(usize),
    Match,
}

/// For each error among these problems, the item in whose text or row it stands.
pub fn owners(
    diagnostics: &[Diagnostic],
    collection: &Collection,
    sources: &Sources,
) -> Vec<Option<Owner>> {
    let cards = collection.cards.iter().enumerate();
    let decks = collection.decks.iter().enumerate();
    let matches = collection.matches.iter();
    let mut items: Vec<_> = (cards.map(|(at, card)| (Owner::Card(at), &card.record)))
        .chain(decks.map(|(at, deck)| (Owner::Deck(at), &deck.record)))
        .chain(matches.map(|meeting| (Owner::Match, &meeting.record)))
        .collect();
    items.sort_by_key(|(_, record)| record.span);

    let mut outlines: FxHashMap<FileId, Vec<Range<usize>>> = FxHashMap::default();
    let owner = |diagnostic: &Diagnostic| {
        let span = diagnostic
            .span
            .filter(|span| diagnostic.is_error() && !span.is_whole())?;
        let (source, at) = (sources.get(span.file)?, span.range().start);
        let around = if source.grid.is_some() {
            source.line(at.min(source.text.len())).1
        } else {
            let outline = outlines
                .entry(span.file)
                .or_insert_with(|| syntax::items(&source.text));
            let after = outline.partition_point(|item| item.start <= at);
            outline.get(after.checked_sub(1)?)?.clone()
        };
        let start = |record: &Record| (record.span.file, record.span.range().start);
        let first = items.partition_point(|(_, record)| start(record) < (span.file, around.start));
        let is_inside =
            |record: &Record| start(record) <= (span.file, around.end.saturating_sub(1));
        // The cards of a `repeat` share their text, so a problem in it is none's alone.
        let next = items.get(first + 1).filter(|_| source.grid.is_none());
        if next.is_some_and(|(_, record)| is_inside(record)) {
            return None;
        }
        items
            .get(first)
            .filter(|(_, record)| is_inside(record) && at <= around.end)
            .map(|(owner, _)| *owner)
    };
    diagnostics.iter().map(owner).collect()
}
