//! Plays all the pairings of a collection.

use super::matchups::Matchups;
use crate::diagnostic::{Code, Diagnostic};
use crate::play::{Options, Pairing, Verdict};
use crate::progress::Progress;

impl Matchups {
    /// The ranking of the decks, the strength of their cards, and what else the games show.
    pub fn verdict(
        &self,
        options: &Options,
        progress: &dyn Progress,
    ) -> Result<Verdict, Diagnostic> {
        let pairings: Vec<Pairing> = self.pairings().collect::<Result<_, _>>()?;
        let verdict = Verdict::reach(&pairings, options, None, progress)
            .map_err(|error| Diagnostic::error(Code::WriteFailed, error.to_string()))?;
        progress.check()?;
        Ok(verdict)
    }
}
