//! Suggests the changes that make an evening's decks fair, and takes them.

use super::edit::Created;
use super::listener::Reporter;
use super::model::{Advice, Edit, NightChoice, Suggestion};
use super::{Listener, Refusal, Workspace};
use crate::project::{Balance, Change};
use crate::source::portable;

/// Where the host sets the games of each pair of decks, the search may play so many times as many.
const EFFORT: u64 = 25;

impl Workspace {
    /// Changes nothing. `keep` has the names of cards to leave alone.
    pub fn balance(
        &mut self,
        choice: &NightChoice,
        keep: Vec<String>,
        listener: Listener<'_>,
    ) -> Result<Advice, Refusal> {
        let (job, request) = (self.night_job(), self.night_request(choice));
        let balance = Balance {
            job: &job,
            request: request.clone(),
            keep,
            seed: 0,
            games: choice.games.map(|it| u64::from(it) * EFFORT),
        };
        let (_, found) = balance.find(&self.files, &Reporter::new(listener));
        let found = found?;
        let mut changed = Self::default();
        changed.files = self.files.clone();
        changed.adjust(&found.changes)?;
        let old = self.fronts(&mut job.evening(&self.files, &request));
        let new = changed.fronts(&mut changed.night_job().evening(&changed.files, &request));
        let front = |workspace: &Self, fronts: &[String], card: usize| {
            workspace.face(fronts.get(card).ok_or_else(Refusal::gone)?)
        };
        let suggestion = |changes: &[Change]| {
            let first = &changes[0];
            Ok(Suggestion {
                card: first.card.clone(),
                decks: first.decks.clone(),
                changes: changes.to_vec(),
                before: front(self, &old, first.index)?,
                after: front(&changed, &new, first.replacement.unwrap_or(first.index))?,
                edit: Edit::Adjust {
                    changes: changes.to_vec(),
                },
            })
        };
        let cards = found.changes.chunk_by(Change::goes_with);
        Ok(Advice {
            suggestions: cards.map(suggestion).collect::<Result<_, Refusal>>()?,
            fair: found.fair,
            before: found.before,
            after: found.after,
            obstacles: found.obstacles,
            games: found.games as u32,
        })
    }

    pub(super) fn adjust(&mut self, changes: &[Change]) -> Created {
        let changed = self.night_job().changed_files(&self.files, changes);
        let stale = || Refusal::new("This card has changed since. Look for changes again.");
        let (files, replaced) = changed.ok_or_else(stale)?;
        for path in replaced {
            self.remove_file(&portable(&path));
        }
        for (path, bytes) in files {
            self.set_file(&portable(&path), bytes);
        }
        Ok(None)
    }
}
