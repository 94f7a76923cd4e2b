//! What all the games of a run come to: a ranking of the decks, and the strength of the cards.

mod gauntlet;
mod ranking;
mod spoilers;
mod squads;
mod strength;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;

pub use self::ranking::{Rank, ranking};
pub use self::spoilers::Spoiler;
pub use self::strength::Strength;
use super::bots::Skill;
use super::pairing::{Pairing, Setup};
use super::report::Findings;
use super::simulate::{Call, Estimate, Figures, Options, Study, simulate};
use crate::progress::Progress;

/// The most games that `search` plays for one pairing, and for all. It is far slower.
const SECOND_OPINION: (u64, u64) = (48, 120);

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
pub struct Verdict {
    /// Who played the pairings: the first player's bot, if they differ.
    pub bot: Skill,
    /// From the best deck to the worst.
    pub ranking: Vec<Rank>,
    /// From the strongest card to the weakest.
    pub strength: Vec<Strength>,
    /// What strength is counted in: "hearts", "points" or "HP".
    pub unit: String,
    /// One for each pairing.
    pub matches: Vec<Meeting>,
    /// The cards that will spoil an evening, the worst first.
    pub spoilers: Vec<Spoiler>,
    /// What else a host should know, in sentences.
    pub notes: Vec<String>,
    #[serde(skip)]
    #[cfg_attr(feature = "app", ts(skip))]
    pub pairings: Vec<Figures>,
    /// What a card's strength means, as a sentence.
    #[serde(skip)]
    #[cfg_attr(feature = "app", ts(skip))]
    pub scale: &'static str,
    /// The cards that played, as indices into the collection's.
    #[serde(skip)]
    #[cfg_attr(feature = "app", ts(skip))]
    pub cards: BTreeSet<usize>,
}

/// One pairing in short.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
pub struct Meeting {
    pub decks: Vec<String>,
    /// Each deck's share of the games, with ties shared out.
    pub win_rates: Vec<Estimate>,
    pub verdict: Call,
    /// The verdict as a sentence.
    pub text: String,
}

impl Verdict {
    /// Plays every pairing, and writes the events of those games to `log`. If the work is
    /// cancelled, the verdict means nothing.
    pub fn reach(
        pairings: &[Pairing],
        options: &Options,
        mut log: Option<&mut dyn Write>,
        progress: &dyn Progress,
    ) -> io::Result<Self> {
        let (count, mut all) = (pairings.len(), Vec::new());
        progress.stage("Playing", 0, count.saturating_mul(options.games as usize));
        for (nth, pairing) in pairings.iter().enumerate() {
            let log = log.as_mut().map(|log| log as &mut dyn Write);
            all.push(simulate(pairing, (nth, count), options, log, progress)?);
        }
        progress.stage("Looking closer", 0, count);
        for (pairing, figures) in pairings.iter().zip(&mut all) {
            look_closer(pairing, figures, count, options, progress);
            progress.step();
        }
        let (strength, unit) = strength::measure(pairings, options, progress);
        let meeting = |figures: &Figures| Meeting {
            decks: figures.decks.clone(),
            win_rates: (0..figures.decks.len())
                .map(|seat| Estimate::share_among(figures.tally.points(seat), figures.games, count))
                .collect(),
            verdict: figures.judgement.verdict,
            text: Findings::new(figures).balance(),
        };
        let tallies = all.iter().map(|figures| &figures.tally);
        let seats = pairings.iter().flat_map(|pairing| &pairing.seats);
        Ok(Self {
            bot: options.bots.first().copied().unwrap_or_default(),
            ranking: ranking(&Vec::from_iter(pairings.iter().zip(tallies))),
            matches: all.iter().map(meeting).collect(),
            spoilers: spoilers::find(&strength, unit.name, &all),
            notes: super::report::notes(&all),
            strength,
            unit: unit.name.to_owned(),
            scale: unit.meaning,
            cards: seats.flat_map(|it| &it.designs).map(|it| it.0).collect(),
            pairings: all,
        })
    }
}

/// Studies the cards and powers of one of so many `pairings`, and asks `search` for its opinion.
fn look_closer(
    pairing: &Pairing,
    figures: &mut Figures,
    pairings: usize,
    options: &Options,
    progress: &dyn Progress,
) {
    if progress.is_cancelled() {
        return;
    }
    if let Setup::Duel(setup) = &pairing.setup {
        let place = (figures.seed, pairings);
        figures.study = Study::new(setup, &pairing.seats, place, options, progress);
    }
    let is_the_planners = figures.bots.iter().all(|&bot| bot == Skill::Planner);
    if is_the_planners && !figures.mirror && figures.decided() > 0 {
        let (for_one, for_all) = SECOND_OPINION;
        let games = options.games.min(options.study) / 12;
        let most = games.min(for_one).min(for_all / pairings as u64);
        figures
            .judgement
            .confirm(pairing, figures.seed, most, progress);
    }
}
