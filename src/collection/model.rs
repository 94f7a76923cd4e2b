//! What a collection holds.

use std::collections::BTreeMap;

use crate::game::effect::{Name, Script};
use crate::game::{FieldId, Game, Record, Role};

#[derive(Debug)]
pub struct Collection {
    pub game: Game,
    /// The designs, in file order. A used file's stand where its `use` does.
    pub cards: Vec<Card>,
    pub decks: Vec<Deck>,
    pub matches: Vec<Match>,
    /// The languages that the user's files have twins or words in: each code with its name.
    pub translations: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default)]
pub struct Card {
    pub record: Record,
    pub powers: Vec<Power>,
    /// How many to print, unless a flag or a deck says otherwise.
    pub copies: u64,
    /// An error has been reported for it.
    pub faulty: bool,
}

#[derive(Clone, Debug)]
pub struct Power {
    pub record: Record,
    pub script: Option<Script>,
    /// Its `text` was written from its effect, not typed.
    pub worded: bool,
    /// The rules that it breaks, as indices into the game's.
    pub breaks: Vec<usize>,
}

#[derive(Debug)]
pub struct Deck {
    pub record: Record,
    /// As listed.
    pub entries: Vec<DeckEntry>,
    /// An error has been reported for the deck itself.
    pub faulty: bool,
}

#[derive(Debug)]
pub struct DeckEntry {
    /// An index into the collection's cards; `None` once the name is reported as unknown.
    pub card: Option<usize>,
    pub count: u64,
    /// The name as the deck spells it.
    pub listed: String,
}

#[derive(Debug)]
pub struct Match {
    pub record: Record,
    /// Indices into the collection's decks; `None` once the name is reported as unknown.
    pub decks: Vec<Option<usize>>,
    /// An error has been reported for the match itself.
    pub faulty: bool,
}

impl Card {
    /// The copies that the card itself asks for.
    pub fn own_copies(&self) -> Option<u64> {
        self.record
            .get(FieldId::COPIES)
            .number()
            .map(|copies| copies as u64)
    }

    /// Its tags. Its kind counts as one, and so does each word of that.
    pub fn tags(&self, game: &Game) -> Vec<Name> {
        let typed = game.value(&self.record, "tags").as_str();
        let kind = self
            .record
            .kind
            .and_then(|id| game.kind(id))
            .map_or("", |kind| &kind.name);
        let mut tags = Name::list(typed.unwrap_or_default());
        tags.extend(kind.split(' ').chain([kind]).map(Name::new));
        tags
    }

    /// Whether one of its powers breaks the game's rule at this index.
    pub fn breaks(&self, rule: usize) -> bool {
        self.powers.iter().any(|power| power.breaks.contains(&rule))
    }
}

impl Deck {
    /// Its cards, with every copy counted.
    pub fn size(&self) -> u64 {
        self.entries.iter().map(|entry| entry.count).sum()
    }

    /// Each of its known cards once, in the order of the list, with all its copies.
    pub fn designs(&self) -> Vec<(usize, u64)> {
        let (mut designs, mut places) = (Vec::<(usize, u64)>::new(), BTreeMap::new());
        for entry in self.entries.iter().filter(|it| it.count > 0) {
            let Some(card) = entry.card else { continue };
            let place = *places.entry(card).or_insert(designs.len());
            match designs.get_mut(place) {
                Some((_, copies)) => *copies += entry.count,
                None => designs.push((card, entry.count)),
            }
        }
        designs
    }
}

impl Collection {
    /// A deck's known cards as listed, each with its number of copies.
    pub fn cards_in<'a>(&'a self, deck: &'a Deck) -> impl Iterator<Item = (&'a Card, u64)> {
        let listed = deck.entries.iter().filter(|entry| entry.count > 0);
        listed.filter_map(|entry| Some((self.cards.get(entry.card?)?, entry.count)))
    }

    /// A match's known decks.
    pub fn decks_in<'a>(&'a self, game_match: &'a Match) -> impl Iterator<Item = &'a Deck> {
        game_match
            .decks
            .iter()
            .filter_map(|&deck| self.decks.get(deck?))
    }

    /// Whether neither the deck nor a card in it has an error.
    pub fn is_legal(&self, deck: &Deck) -> bool {
        !deck.faulty && self.cards_in(deck).all(|(card, _)| !card.faulty)
    }

    /// A match that nobody wrote, whose problems are shown at its last deck.
    pub fn match_of(&self, decks: &[usize]) -> Match {
        let records = || {
            decks
                .iter()
                .filter_map(|&deck| self.decks.get(deck))
                .map(|deck| &deck.record)
        };
        let name = records()
            .map(|record| &*record.name)
            .collect::<Vec<&str>>()
            .join(" against ");
        let kind = self.game.kinds_of(Role::Match).next().map(|kind| kind.id);
        let span = records()
            .next_back()
            .map(|record| record.span)
            .unwrap_or_default();
        Match {
            record: Record::new(if name.is_empty() { "this one" } else { &name }, kind, span),
            decks: decks.iter().copied().map(Some).collect(),
            faulty: false,
        }
    }
}
