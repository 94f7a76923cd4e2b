//! Which cards print, and how many of each.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Named, Options};
use crate::collection::{Card, Collection, LooseNames};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Misspelling, choice};
use crate::game::Record;
use crate::source::Span;
use crate::syntax::name_key;

/// Unknown names past this many get no suggestion: each one is compared with every name.
const SUGGESTIONS: usize = 10;

/// A deck, or the cards that were chosen one by one.
#[derive(Debug)]
pub struct Pile {
    /// An index into the collection's decks.
    pub deck: Option<usize>,
    /// In order, each design as an index into the collection's cards, with its copies.
    pub cards: Vec<(usize, u64)>,
}

/// The chosen decks as listed, then the chosen cards in file order; with no choice, every card.
pub fn select(
    collection: &Collection,
    options: &Options,
    file: Option<Span>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Pile> {
    let mut piles = Vec::new();
    let decks: Vec<&Record> = collection.decks.iter().map(|deck| &deck.record).collect();
    for (named, found) in
        options
            .decks
            .iter()
            .zip(find(&options.decks, &decks, "deck", file, diagnostics))
    {
        match found[..] {
            [] => {}
            [index] => {
                let deck = &collection.decks[index];
                let cards = deck
                    .entries
                    .iter()
                    .filter_map(|entry| Some((entry.card?, entry.count)));
                piles.push(Pile {
                    deck: Some(index),
                    cards: cards.collect(),
                });
            }
            _ => {
                let diagnostic = Diagnostic::error(
                    Code::DuplicateName,
                    format!("several decks are called {}", quoted(&named.name)),
                );
                diagnostics.push(Diagnostic {
                    span: named.span,
                    ..diagnostic.help("give each of them a name of its own")
                });
            }
        }
    }
    let with_copies = |index: usize| {
        let card = &collection.cards[index];
        match options.cards.is_empty() {
            _ if options.every_design => (index, 1),
            true => (index, copies(card, options.copies)),
            false => (index, options.copies.unwrap_or(card.copies)),
        }
    };
    if !options.cards.is_empty() {
        let cards: Vec<&Record> = collection.cards.iter().map(|card| &card.record).collect();
        let chosen: BTreeSet<usize> = find(&options.cards, &cards, "card", file, diagnostics)
            .into_iter()
            .flatten()
            .collect();
        piles.push(Pile {
            deck: None,
            cards: chosen.into_iter().map(with_copies).collect(),
        });
    } else if options.decks.is_empty() {
        piles.push(Pile {
            deck: None,
            cards: (0..collection.cards.len()).map(with_copies).collect(),
        });
    }
    piles
}

/// How many of a card print if `all` is asked of every card. One whose own count is 0 stays out.
pub fn copies(card: &Card, all: Option<u64>) -> u64 {
    all.filter(|_| card.own_copies() != Some(0))
        .unwrap_or(card.copies)
}

/// For each name, the records that have it: those in `file` itself, if there are any.
fn find(
    names: &[Named],
    records: &[&Record],
    noun: &str,
    file: Option<Span>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Vec<usize>> {
    let mut holders: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (index, record) in records.iter().enumerate().filter(|_| !names.is_empty()) {
        holders
            .entry(name_key(&record.name))
            .or_default()
            .push(index);
    }
    let is_own = |index: &usize| file.is_some_and(|file| file.file == records[*index].span.file);
    for holders in holders
        .values_mut()
        .filter(|holders| holders.iter().any(is_own))
    {
        holders.retain(is_own);
        // Two decks of one name in one file have been reported.
        holders.truncate(if noun == "deck" { 1 } else { usize::MAX });
    }
    let code = match noun {
        "deck" => Code::UnknownDeck,
        _ => Code::UnknownCard,
    };
    let mut loose = None;
    for named in names {
        let std::collections::hash_map::Entry::Vacant(entry) = holders.entry(name_key(&named.name))
        else {
            continue;
        };
        let loose = loose.get_or_insert_with(|| LooseNames::of(records));
        let holder = |index: usize| records.get(index).map(|it| (&*it.name, it.span.file));
        match loose.find(&named.name, file.unwrap_or_default().file, holder) {
            Ok(found) if found.is_empty() => {}
            Ok(found) => _ = entry.insert(found),
            Err(ambiguous) => {
                let diagnostic = ambiguous.diagnostic(code.clone(), &named.name);
                diagnostics.push(Diagnostic {
                    span: named.span,
                    ..diagnostic
                });
                entry.insert(Vec::new());
            }
        }
    }
    let unknown = names
        .iter()
        .filter(|named| !holders.contains_key(&name_key(&named.name)));
    for (number, named) in unknown.enumerate() {
        let known = records.iter().map(|record| record.name.as_ref());
        let slip =
            Misspelling::of_name(&named.name, known.clone().filter(|_| number < SUGGESTIONS));
        let help = choice(noun, slip.as_ref().map(|slip| slip.meant.as_str()), known);
        let diagnostic = Diagnostic::none_called(code.clone(), noun, &named.name);
        diagnostics.push(Diagnostic {
            span: named.span,
            ..diagnostic.help(help).misspelt(slip)
        });
    }
    names
        .iter()
        .map(|named| {
            holders
                .get(&name_key(&named.name))
                .cloned()
                .unwrap_or_default()
        })
        .collect()
}
