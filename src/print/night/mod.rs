//! The print for a game night: each deck with its owner's mark, and the sheets for the table.

mod counters;
mod lists;
mod mark;
mod schedule;
mod score;
mod sheet;

use std::sync::Arc;

pub use mark::Mark;

use self::sheet::Sheet;
use super::job::{Faces, PrintJob, Printout};
use crate::imposition::{self, Backs, Pen};
use crate::language::say;
use crate::layout::Sides;
use crate::scene::Face;

/// A deck or, in a game with no decks, all the cards of one player.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    /// Who brought it, unless its name says so.
    pub owner: Option<String>,
    pub mark: Mark,
    /// As listed: an index into the collection's cards, and its copies.
    pub cards: Vec<(usize, u64)>,
}

/// Who takes part in a game night.
pub struct Night {
    pub entrants: Vec<Entrant>,
    /// The pairs of entrants that may not meet, the earlier first.
    pub apart: Vec<[usize; 2]>,
}

impl Night {
    fn may_meet(&self, one: usize, other: usize) -> bool {
        one != other && !self.apart.contains(&[one.min(other), one.max(other)])
    }
}

impl<'a> PrintJob<'a> {
    /// The pages of a game night. The cards that are not `sound` are listed, but not printed.
    pub fn night(self, night: &Night, is_sound: &dyn Fn(usize) -> bool) -> Printout<'a> {
        let (mut faces, mut cards) = (Faces::default(), Vec::new());
        let mut sheet = Sheet::new(self);
        let mut add = |faces: &mut Faces, sides: &Sides, title: &str, copies: u64| {
            let back = self.plan.has_backs().then(|| sides.back.fingerprint());
            let sides = faces.add(sides, sides.front.fingerprint(), back);
            if !title.is_empty() {
                faces.bookmark(sides.front, title);
            }
            cards.extend(std::iter::repeat_n(sides, copies as usize));
        };
        for entrant in &night.entrants {
            let mut title = entrant.name.as_str();
            for &(card, copies) in entrant.cards.iter().filter(|it| is_sound(it.0)) {
                let Some(mut sides) = self.sides.get(card).cloned() else {
                    continue;
                };
                // Only the front is marked: a mark on the back would give the card away.
                if night.entrants.len() > 1 {
                    sides.front = Arc::new(entrant.mark.on_card(&sides.front, &mut sheet));
                }
                add(&mut faces, &sides, std::mem::take(&mut title), copies);
            }
        }
        if let Some(blank) = self.blank {
            add(&mut faces, blank, "Blank cards", self.plan.blanks);
        }
        let pen = &mut Pen::plain(&self.templates.fonts);
        imposition::impose(&self.plan.grids, &cards, pen, &mut faces.document);
        self.add_boxes(&mut faces);
        let parts = [
            ("Rules".to_owned(), self.rules().0),
            (
                sheet.say(say("night-scores")),
                score::pages(night, &mut sheet),
            ),
            (
                sheet.say(say("night-lists")),
                lists::pages(night, self.collection, &mut sheet),
            ),
        ];
        for (title, pages) in parts {
            faces.bookmark(faces.document.faces.len(), &title);
            pages
                .into_iter()
                .for_each(|page| faces.document.add_page(page));
        }
        let is_duplex = matches!(self.plan.setup.backs, Backs::Duplex | Backs::DuplexShort);
        let counters = counters::pages(night, &self.collection.game, &mut sheet);
        for (index, page) in counters.into_iter().enumerate() {
            // Nothing may print on the back of what is cut up.
            if is_duplex && faces.document.pages.len() % 2 == 1 {
                faces.document.add_page(Face::new(page.size, Vec::new()));
            }
            if index == 0 {
                faces.bookmark(
                    faces.document.faces.len(),
                    &sheet.say(say("night-counters")),
                );
            }
            faces.document.add_page(page);
        }
        Printout::new(self, faces.document, cards.len() as u64)
    }
}
