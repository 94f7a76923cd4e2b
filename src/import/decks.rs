//! The decks that a column `Deck` lists.

use super::cells;
use super::plan::{Meaning, Plan};
use super::read::Row;
use crate::syntax::{Block, Entry, Listing, Name, Word, name_key};
use rustc_hash::FxHashMap;

/// The decks of one workbook, as the blocks that a card file would hold.
#[derive(Default)]
pub struct Decks {
    pub blocks: Vec<Block>,
    places: FxHashMap<String, usize>,
}

impl Decks {
    /// Puts a row's card into each deck that the row names: as many as its copies, or else one.
    pub fn add(&mut self, plan: &Plan<'_, '_>, row: Row<'_>, card: &Block) {
        let table = plan.table;
        let column = plan.column(|it| matches!(it, Meaning::Deck));
        let cell = column.and_then(|it| row.sound().find(|cell| cell.column == it.number));
        let (Some(cell), Some(listed)) = (cell, &card.name) else {
            return;
        };
        let copies = card.field("copies").and_then(|it| it.values.first());
        let count = copies.and_then(|it| Some((it.text.parse().ok()?, it.span)));
        let names = table.text(cell).split([',', ';', '\n']).map(str::trim);
        for name in names.filter(|it| !it.is_empty() && !cells::is_off(it)) {
            let span = table.span(cell);
            let place = *self.places.entry(name_key(name)).or_insert_with(|| {
                let (word, text) = ("deck".to_owned(), name.to_owned());
                self.blocks.push(Block {
                    words: vec![Word { text: word, span }],
                    name: Some(Name { text, span }),
                    span,
                    ..Block::default()
                });
                self.blocks.len() - 1
            });
            let name = listed.clone();
            let listing = Entry::Listing(Listing { count, name });
            self.blocks[place].entries.push(listing);
        }
    }
}
