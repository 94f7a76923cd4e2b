//! What is in a deck: how its fields are spread, and the odds of drawing some of its cards.

mod chart;
mod odds;
mod spread;
mod want;

use serde::Serialize;

pub use self::chart::{Bar, Chart};
pub use self::odds::{Odds, Question, percent};
pub use self::spread::{Sort, Spread, Tally};
use super::compiled::Compiled;
use super::pipeline::Job;
use crate::collection::{Collection, Deck};
use crate::print::{Options, PrintPlan, select};
use crate::source::{Address, Files, Source, Span};

/// The figures of one deck, or of all the cards. Every copy counts.
#[derive(Clone, Debug, Serialize)]
pub struct Stats {
    /// `None` for all the cards.
    pub deck: Option<String>,
    pub cards: u64,
    pub designs: usize,
    /// The same fields for every deck of a collection.
    pub fields: Vec<Spread>,
    #[serde(flatten)]
    pub odds: Option<Odds>,
}

/// A collection, and the figures of its decks.
pub struct Counted {
    pub run: Compiled,
    pub stats: Vec<Stats>,
}

/// The cards that are counted together.
pub struct Group {
    /// An index into the collection's decks.
    pub deck: Option<usize>,
    /// Each design once, as an index into the collection's cards, with its copies.
    pub cards: Vec<(usize, u64)>,
}

impl Group {
    pub fn deck(collection: &Collection, deck: usize) -> Self {
        let designs = collection.decks.get(deck).map(Deck::designs);
        let mut cards = designs.unwrap_or_default();
        cards.sort_unstable();
        Self {
            deck: Some(deck),
            cards,
        }
    }

    /// Every card, with as many copies as a print of all the cards has.
    pub fn all(collection: &Collection, plan: &PrintPlan) -> Self {
        let copies = collection.cards.iter().map(|card| plan.copies_of(card));
        Self {
            deck: None,
            cards: copies.enumerate().filter(|it| it.1 > 0).collect(),
        }
    }

    pub fn size(&self) -> u64 {
        self.cards.iter().map(|&(_, copies)| copies).sum()
    }

    pub fn name<'a>(&self, collection: &'a Collection) -> Option<&'a str> {
        Some(&collection.decks.get(self.deck?)?.record.name)
    }

    pub fn stats(&self, collection: &Collection) -> Stats {
        Stats {
            deck: self.name(collection).map(str::to_owned),
            cards: self.size(),
            designs: self.cards.len(),
            fields: spread::spreads(collection, &self.cards),
            odds: None,
        }
    }
}

impl Job {
    /// Counts the decks that the options name, else every deck, else (or with `all`) all the cards.
    /// A broken rule does not stop this, since a deck that is half built has the most use for it.
    pub fn stats(
        &self,
        files: &dyn Files,
        all: bool,
        question: Option<&Question>,
    ) -> Result<Counted, Box<Compiled>> {
        let mut run = self.read(files);
        if run.is_stopped(true) {
            return Err(run.into());
        }
        run.diagnostics.clear();
        let (collection, mut problems) = (&run.collection, Vec::new());
        let groups: Vec<Group> = if !self.options.decks.is_empty() {
            let piles = select(collection, &self.options, run.file, &mut problems);
            let decks = piles.iter().filter_map(|pile| pile.deck);
            decks.map(|deck| Group::deck(collection, deck)).collect()
        } else if all || collection.decks.is_empty() {
            vec![Group::all(collection, &run.plan(&Options::default()))]
        } else {
            let decks = 0..collection.decks.len();
            decks.map(|deck| Group::deck(collection, deck)).collect()
        };
        let mut stats = Vec::from_iter(groups.iter().map(|it| it.stats(collection)));
        if let Some(question) = question {
            let source = Source::new(Address::User("--want".into()), question.want.clone(), None);
            let span = Span::new(run.sources.add(source), 0..question.want.len());
            let answer = question.answer(collection, &groups, span);
            match answer {
                Ok(odds) => {
                    (stats.iter_mut().zip(odds)).for_each(|(it, odds)| it.odds = Some(odds))
                }
                Err(problem) => problems.push(problem),
            }
        }
        run.merge(problems);
        match run.is_stopped(false) {
            true => Err(run.into()),
            false => Ok(Counted { run, stats }),
        }
    }
}
