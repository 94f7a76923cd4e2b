//! Reads decks and matches.

use super::fields::FieldReader;
use super::model::DeckEntry;
use super::names::Names;
use super::{Deck, DeckColumn, Match, Ownership, Request};
use crate::diagnostic::words::{grouped, quoted, shortened};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Game, Record, Role, Value, keys};
use crate::limits;
use crate::source::Sources;
use crate::syntax::{Block, Entry, Listing, ValueKind};

/// A column `Deck` counts only for an owner who has written no deck.
pub fn drop_unwanted_sheet_decks(
    decks: &mut Vec<Block>,
    request: &Request,
    sources: &Sources,
    ownership: &Ownership,
) {
    let is_written = |file| sources.get(file).is_some_and(|it| it.grid.is_none());
    let files = decks.iter().map(|deck| deck.span.file);
    let writers = ownership.fellows(files.filter(|&file| is_written(file)));
    let is_wanted = request.deck_column != DeckColumn::Ignored;
    decks.retain(|it| is_written(it.span.file) || is_wanted && !writers.contains(&it.span.file));
}

pub fn read_deck(
    block: &Block,
    cards: &mut Names,
    decks: &mut Names,
    diagnostics: &mut Vec<Diagnostic>,
) -> Deck {
    let before = diagnostics.len();
    let name = keys::name(block, diagnostics).map_or("", |name| &name.text);
    let mut deck = Deck {
        record: Record::new(name, None, block.span),
        entries: Vec::new(),
        faulty: false,
    };
    diagnostics.extend(decks.add(&deck.record));
    deck.record.unreadable = block.has_mistake();
    let help = "a deck only lists its cards, like this: 3 x \"Name\"";
    for entry in block.entries.iter().filter(|_| !block.broken) {
        let listed = match entry {
            Entry::Listing(listing) => count(listing).map(|count| (listing, count)),
            Entry::Field(field) => Err(keys::unknown_field(field, "a deck", []).help(help)),
            Entry::Block(inner) => Err(keys::unknown_block(inner, "a deck", []).help(help)),
        };
        match listed {
            Ok((Listing { name, .. }, count)) => {
                let card = cards
                    .find(&name.text, name.span)
                    .map_err(|diagnostic| diagnostics.push(diagnostic))
                    .ok();
                let listed = name.text.clone();
                deck.entries.push(DeckEntry {
                    card,
                    count,
                    listed,
                });
            }
            Err(diagnostic) => {
                deck.record.unreadable = true;
                diagnostics.push(diagnostic);
            }
        }
    }
    if deck.size() > limits::DECK_CARDS {
        deck.record.unreadable = true;
        diagnostics.push(too_many(&format!("the deck {} has", quoted(name))).at(block.span));
    }
    deck.faulty = block.has_mistake() || diagnostics.len() > before;
    deck
}

fn count(listing: &Listing) -> Result<u64, Diagnostic> {
    match listing.count {
        None => Ok(1),
        Some((count, span)) if count > limits::DECK_CARDS as f64 => {
            Err(too_many("this is").at(span))
        }
        Some((count, _)) if count >= 0.0 && count.fract() == 0.0 => Ok(count as u64),
        Some((count, span)) => Err(Diagnostic::error(
            Code::WrongType,
            format!("a deck cannot hold {count} copies of a card"),
        )
        .at(span)
        .help(format!(
            "write a whole number, like this: 2 x {}",
            quoted(&listing.name.text)
        ))),
    }
}

fn too_many(subject: &str) -> Diagnostic {
    let message = format!(
        "{subject} more than {} cards, the most that any deck can hold",
        grouped(limits::DECK_CARDS)
    );
    Diagnostic::error(Code::TooLarge, message).help("write smaller numbers")
}

pub fn read_match(
    block: &Block,
    game: &Game,
    decks: &mut Names,
    matches: &mut Names,
    diagnostics: &mut Vec<Diagnostic>,
) -> Match {
    let before = diagnostics.len();
    let kind = game.kinds_of(Role::Match).next();
    let mut record = kind
        .map(|kind| FieldReader::read(block, &[], kind, game, diagnostics))
        .unwrap_or_default();
    diagnostics.extend(matches.add(&record));
    let help = "name them like this: decks: \"Mine\", \"Yours\"";
    let mut found = Vec::new();
    for entry in block.entries.iter().filter(|_| !block.broken) {
        match entry {
            Entry::Field(field) if field.key.text == "decks" => found.extend(
                field
                    .values
                    .iter()
                    .filter(|_| !field.is_broken())
                    .map(|value| match value.kind {
                        ValueKind::Text => decks.find(&value.text, value.span),
                        _ => Err(Diagnostic::error(
                            Code::WrongType,
                            format!(
                                "`{}` is not a deck's name in quotes",
                                shortened(&value.text)
                            ),
                        )
                        .at(value.span)
                        .help(help)),
                    }),
            ),
            Entry::Field(_) => {}
            Entry::Block(inner) => diagnostics.push(keys::unknown_block(inner, "a match", [])),
            Entry::Listing(listing) => {
                record.unreadable = true;
                diagnostics.push(keys::stray_listing(listing, "a match").help(help));
            }
        }
    }
    record.unreadable |= block.spoilt || *game.value(&record, "decks") == Value::Broken;
    if found.is_empty() && !record.unreadable {
        record.unreadable = true;
        let message = format!("the match {} has no `decks`", quoted(&record.name));
        diagnostics.push(
            Diagnostic::error(Code::MissingField, message)
                .at(block.span)
                .help(help),
        );
    }
    let decks = found
        .into_iter()
        .map(|deck| deck.map_err(|diagnostic| diagnostics.push(diagnostic)).ok())
        .collect();
    Match {
        record,
        decks,
        faulty: block.has_mistake() || diagnostics.len() > before,
    }
}
