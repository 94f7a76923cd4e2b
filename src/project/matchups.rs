//! Reads a collection, and picks the decks that are to play.

use super::compiled::Compiled;
use super::pipeline::Job;
use super::players;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Play;
use crate::play::{Lineups, MatchRequest, Pairing};
use crate::print::Options;
use crate::source::Files;

/// A collection, and what is to be played with it.
pub struct Matchups {
    /// Its problems are only those that bear on play.
    pub run: Compiled,
    pub lineups: Lineups,
}

impl Job {
    /// The error holds the problems that keep the decks from playing. Several files, of whose decks
    /// none is picked, meet as on a game night.
    pub fn matchups(
        &self,
        files: &dyn Files,
        request: &MatchRequest,
    ) -> Result<Matchups, Box<Compiled>> {
        let is_open = request.decks.is_empty() && request.meeting.is_none() && !request.force;
        if is_open && self.request.files.len() > 1 {
            match self.evening(files, request).matchups {
                Err(run) if !run.is_stopped(false) => {}
                matchups => return matchups,
            }
        }
        let mut run = self.read(files);
        let names = players::names(&self.request.files);
        let files = Vec::from_iter(self.request.files.iter().cloned().zip(names));
        let players = players::players(&run, &files);
        if players.len() > 1 {
            players::tell_decks_apart(&mut run.collection, &players);
        }
        if run.is_stopped(true) {
            return Err(run.into());
        }
        run.diagnostics
            .retain(|diagnostic| diagnostic.code == Code::BadEffect);
        if run.collection.game.play == Some(Play::Bouts) {
            run.count_printed_copies(&self.options);
        }
        match Lineups::choose(&mut run.collection, request, &mut run.diagnostics) {
            Some(lineups) => Ok(Matchups { run, lineups }),
            None => Err(run.into()),
        }
    }
}

impl Compiled {
    /// A shared pile holds what is printed, on which the file's `print` block has a say.
    pub(super) fn count_printed_copies(&mut self, options: &Options) {
        let plan = self.plan(options);
        let cards = &mut self.collection.cards;
        cards.iter_mut().for_each(|card| card.copies = 0);
        for (design, copies) in plan.cards() {
            if let Some(card) = cards.get_mut(design) {
                card.copies += copies;
            }
        }
    }
}

impl Matchups {
    /// The pairings, each made when it is asked for.
    pub fn pairings(&self) -> impl Iterator<Item = Result<Pairing, Diagnostic>> {
        let Lineups { play, all, .. } = &self.lineups;
        all.iter()
            .map(|lineup| Pairing::new(&self.run.collection, *play, lineup))
    }
}
