//! Lets every deck meet every other that the rules allow.

use super::duel::Mode;
use super::lineup::{Lineup, Lineups, check_mode, pairs};
use super::pairing::Pairing;
use crate::collection::Collection;
use crate::diagnostic::{Diagnostic, Severity};
use crate::game::Play;
use crate::rules::check_rules;

/// Two decks that may not meet.
#[derive(Clone, Debug)]
pub struct Apart {
    /// Indices into the collection's decks.
    pub decks: [usize; 2],
    /// The error of the rule that keeps them apart.
    pub reason: Option<Diagnostic>,
}

impl Lineups {
    /// The pairs among these legal decks that may meet, unless there is nothing to play, and those
    /// that may not. A deck that cannot be played is reported, and taken out of `decks`.
    pub fn round_robin(
        collection: &mut Collection,
        decks: &mut Vec<usize>,
        mode: Option<Mode>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Option<Self>, Vec<Apart>) {
        diagnostics.extend(check_mode(&collection.game, mode).err());
        let play = collection.game.play;
        let mode = mode.filter(|_| play == Some(Play::Duel));
        let lineup = |decks: &[usize]| Lineup {
            decks: decks.to_vec(),
            mode: mode.unwrap_or_default(),
        };
        let mut plays = |collection: &Collection, decks: &[usize]| {
            let failure = play.and_then(|it| Pairing::new(collection, it, &lineup(decks)).err());
            diagnostics.extend(failure.clone());
            failure.is_none()
        };
        decks.retain(|&deck| {
            let is_playable = plays(collection, &[deck, deck]);
            collection.decks[deck].faulty |= !is_playable;
            is_playable
        });
        let (mut all, mut apart) = (Vec::new(), Vec::new());
        if play != Some(Play::Bouts) {
            let meetings = pairs(collection, decks).unwrap_or_else(|diagnostic| {
                diagnostics.push(diagnostic);
                Vec::new()
            });
            let written = std::mem::replace(&mut collection.matches, meetings);
            let mut broken = Vec::new();
            check_rules(collection, &mut broken);
            broken.retain(Diagnostic::is_error);
            for meeting in std::mem::replace(&mut collection.matches, written) {
                let [Some(one), Some(other)] = meeting.decks[..] else {
                    continue;
                };
                // The errors of one rule come in the order of the matches.
                let is_its = |it: &Diagnostic| it.span == Some(meeting.record.span);
                match meeting.faulty {
                    false => all.push(lineup(&[one, other])),
                    true => apart.push(Apart {
                        decks: [one, other],
                        reason: broken.iter().position(is_its).map(|at| broken.remove(at)),
                    }),
                }
            }
        } else if !collection.decks.is_empty() {
            // Both players draw from one pile, so each deck is a game by itself.
            all.extend(decks.iter().map(|&deck| lineup(&[deck, deck])));
        } else if collection.cards.iter().any(|card| !card.faulty) {
            let faulty = collection.cards.iter_mut().filter(|card| card.faulty);
            faulty.for_each(|card| card.copies = 0);
            all.extend(plays(collection, &[]).then(|| lineup(&[])));
        }
        let severity = match all.is_empty() {
            true => Severity::Error,
            false => Severity::Warning,
        };
        let reasons = apart.iter().filter_map(|it| it.reason.clone());
        diagnostics.extend(reasons.map(|reason| Diagnostic { severity, ..reason }));
        let skipped = apart.len();
        let play = play.filter(|_| !all.is_empty());
        (play.map(|play| Self { play, all, skipped }), apart)
    }
}
