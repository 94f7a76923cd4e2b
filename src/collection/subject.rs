//! A collection as expressions see it.

use super::{Card, Collection, Deck, Match};
use crate::expr::{Stop, Subject, Visit};
use crate::game::Record;

/// A deck, with the cards that its entries name.
pub struct DeckSubject<'a>(pub &'a Collection, pub &'a Deck);

/// A match, with the decks that it names.
pub struct MatchSubject<'a>(pub &'a Collection, pub &'a Match);

/// Stands in for a card or deck whose name is not known.
struct Unknown;

impl Subject for Unknown {
    fn record(&self) -> &Record {
        Record::unknown()
    }

    fn members(&self, _visit: &mut Visit) -> Result<(), Stop> {
        Err(Stop::Broken)
    }
}

fn readable(record: &Record) -> Result<(), Stop> {
    if record.unreadable {
        Err(Stop::Broken)
    } else {
        Ok(())
    }
}

impl Subject for Collection {
    fn record(&self) -> &Record {
        Record::unknown()
    }

    fn members(&self, visit: &mut Visit) -> Result<(), Stop> {
        self.cards.iter().try_for_each(|card| visit(card, 1))
    }
}

impl Subject for Card {
    fn record(&self) -> &Record {
        &self.record
    }

    fn members(&self, visit: &mut Visit) -> Result<(), Stop> {
        readable(&self.record)?;
        self.powers
            .iter()
            .try_for_each(|power| visit(&power.record, 1))
    }
}

impl Subject for DeckSubject<'_> {
    fn record(&self) -> &Record {
        &self.1.record
    }

    fn members(&self, visit: &mut Visit) -> Result<(), Stop> {
        let Self(collection, deck) = self;
        readable(&deck.record)?;
        deck.entries
            .iter()
            .filter(|entry| entry.count > 0)
            .try_for_each(
                |entry| match entry.card.and_then(|card| collection.cards.get(card)) {
                    Some(card) => visit(card, entry.count),
                    None => visit(&Unknown, entry.count),
                },
            )
    }
}

impl Subject for MatchSubject<'_> {
    fn record(&self) -> &Record {
        &self.1.record
    }

    fn members(&self, visit: &mut Visit) -> Result<(), Stop> {
        let Self(collection, game_match) = self;
        readable(&game_match.record)?;
        game_match.decks.iter().try_for_each(|deck| {
            match deck.and_then(|deck| collection.decks.get(deck)) {
                Some(deck) => visit(&DeckSubject(collection, deck), 1),
                None => visit(&Unknown, 1),
            }
        })
    }
}
