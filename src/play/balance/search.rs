//! Proposes, plays and learns in turn, within a fixed number of games.

use rustc_hash::FxHashSet;

use super::games::{Games, Score, ranked};
use super::model::Model;
use super::propose::{Proposer, cost, predicted_rates};
use super::{Apply, Problem, Proposal, Solution, Sort, spread};
use crate::play::{Pairing, Rank};
use crate::progress::Progress;

/// Hundredths of the budget for the first look at the decks, for trying one proposal, for
/// confirming one, and at most for all the probes of powers.
const FIRST_LOOK: u64 = 8;
const TRIAL: u64 = 4;
const CONFIRMATION: u64 = 16;
const PROBES: u64 = 20;

/// A confirmed proposal ends the search if every deck is this near to a half. That is inside 40% to
/// 60%, so that other games find the decks fair too.
const SAFE: f64 = 0.08;
/// For so many rounds the search may start anew, and for so many it takes needless changes back.
const EARLY: usize = 3;
const PRUNING: usize = 5;
/// Early in the search, a proposal may get this many moves for the quick bot's sake alone.
const QUICK_MOVES: usize = 3;
/// The most proposals that are tried. Some cost no game.
const ROUNDS: usize = 40;

/// Looks for changes that make the decks of `pairings` fair, in about `budget` games at most. If the
/// work is cancelled, the result means nothing.
pub fn balance(
    problem: &Problem,
    pairings: &[Pairing],
    apply: Apply<'_>,
    (seed, budget): (u64, u64),
    progress: &dyn Progress,
) -> Solution {
    let mut games = Games::new(problem, seed, budget, progress);
    let mut tallies = games.afresh("Playing", (&[], pairings), games.each(FIRST_LOOK));
    if furthest(&ranked(pairings, &tallies)) <= 0.13 {
        tallies.extend(games.afresh("Playing", (&[], pairings), games.each(CONFIRMATION)));
    }
    let before = ranked(pairings, &tallies);
    let mut search = Search {
        model: Model::new(problem),
        proposer: Proposer {
            apply,
            progress,
            refused: FxHashSet::default(),
            quick_moves: 0,
            prunes: true,
        },
        games,
        printed: pairings,
        probed: FxHashSet::default(),
        spent_on_probes: 0,
        best: (Proposal::new(), before.clone()),
    };
    let ran_out = !before.iter().all(Rank::is_fair) && search.run();
    let (proposal, after) = search.best;
    Solution {
        proposal,
        before,
        after,
        games: search.games.spent,
        ran_out,
    }
}

struct Search<'a> {
    model: Model<'a>,
    proposer: Proposer<'a>,
    games: Games<'a>,
    printed: &'a [Pairing],
    /// The knobs of powers that have been tried, each turned up or down.
    probed: FxHashSet<(usize, bool)>,
    spent_on_probes: u64,
    /// The fairest proposal that has been played on fresh seeds.
    best: (Proposal, Vec<Rank>),
}

impl Search<'_> {
    /// Gives whether it stopped for lack of games.
    fn run(&mut self) -> bool {
        let (trial, confirmation) = (self.games.each(TRIAL), self.games.each(CONFIRMATION));
        let (mut proposal, mut tried) = (Proposal::new(), Vec::new());
        let mut confirmed = vec![Proposal::new()];
        for round in 0..ROUNDS {
            self.model.fit(&self.games.results);
            self.probe(&predicted_rates(&self.model, &proposal));
            if !self.games.can_play(trial + confirmation) {
                break;
            }
            proposal = self.next(&proposal, round);
            if confirmed.contains(&proposal) && !self.best.1.iter().all(Rank::is_fair) {
                // No single move helps here, but another road may have opened.
                proposal = self.proposer.improve(&self.model, &[]);
            }
            if confirmed.contains(&proposal) {
                return false;
            } else if tried.contains(&proposal) {
                if self.confirm(&proposal) <= SAFE {
                    return false;
                }
                confirmed.push(proposal.clone());
            } else if let Some(pairings) = (self.proposer.apply)(&proposal) {
                self.games.try_out(&proposal, &pairings, trial);
                tried.push(proposal.clone());
            }
        }
        self.model.fit(&self.games.results);
        let promise = |it: &Proposal| spread(&predicted_rates(&self.model, it));
        let last = tried
            .iter()
            .min_by(|a, b| promise(a).total_cmp(&promise(b)));
        let last = last.filter(|it| !confirmed.contains(it) && self.games.can_play(confirmation));
        if let Some(proposal) = last {
            self.confirm(proposal);
        }
        true
    }

    /// The last proposal mended, or a new one if what has been learnt shows a far smaller.
    fn next(&mut self, last: &[usize], round: usize) -> Proposal {
        // Each liberty makes for a smaller proposal, but also for one that has to be tried anew.

        let is_early = round < EARLY;
        self.proposer.prunes = round < PRUNING;
        let quick_moves = if is_early { QUICK_MOVES } else { 0 };
        self.proposer.quick_moves = quick_moves;
        let mended = self.proposer.improve(&self.model, last);
        if last.is_empty() || !is_early {
            return mended;
        }
        self.proposer.quick_moves = quick_moves;
        let new = self.proposer.improve(&self.model, &[]);
        let miss = |it: &Proposal| spread(&predicted_rates(&self.model, it)).max(0.07);
        let is_smaller = cost(&self.model, &new) < 0.75 * cost(&self.model, &mended);
        match is_smaller && miss(&new) <= miss(&mended) {
            true => new,
            false => mended,
        }
    }

    /// Plays a proposal on fresh seeds, and gives how far its furthest deck is from a half.
    fn confirm(&mut self, proposal: &[usize]) -> f64 {
        let Some(pairings) = (self.proposer.apply)(proposal) else {
            return 0.5;
        };
        let each = self.games.each(CONFIRMATION);
        let tallies = self.games.afresh("Confirming", (proposal, &pairings), each);
        let ranking = ranked(&pairings, &tallies);
        let miss = furthest(&ranking);
        if unfairness(&ranking) < unfairness(&self.best.1) {
            self.best = (proposal.to_vec(), ranking);
        }
        miss
    }

    /// The printed numbers say nothing about powers, so those of the uneven decks are tried: cuts
    /// in the strong decks, and help in the weak.
    fn probe(&mut self, rates: &[f64]) {
        let problem = self.model.problem;
        let mut decks =
            Vec::from_iter((0..rates.len()).filter(|&it| (rates[it] - 0.5).abs() > 0.1));
        decks.sort_by(|&a, &b| rates[b].total_cmp(&rates[a]));
        for deck in decks {
            let is_weak = rates[deck] < 0.5;
            let is_wanted = |&index: &usize| match problem.candidates[index].sort {
                Sort::Power { helps } => helps != Some(!is_weak) && problem.changes(index, deck),
                _ => false,
            };
            let wanted = Vec::from_iter((0..problem.candidates.len()).filter(is_wanted));
            let way = |&index: &usize| {
                let candidate = &problem.candidates[index];
                (candidate.knob, candidate.steps > 0)
            };
            for ladder in wanted.chunk_by(|a, b| way(a) == way(b)) {
                let has_games = self.spent_on_probes < self.games.budget * PROBES / 100;
                if has_games && self.probed.insert(way(&ladder[0])) {
                    let spent = self.games.spent;
                    self.probe_ladder(ladder, deck, is_weak);
                    self.spent_on_probes += self.games.spent - spent;
                }
            }
        }
    }

    /// Tries ever smaller turns of one knob, for as long as they clearly do what the deck needs.
    fn probe_ladder(&mut self, ladder: &[usize], deck: usize, is_weak: bool) {
        let problem = self.model.problem;
        let seat_in = |(pair, decks): (usize, &[usize; 2])| {
            Some((pair, decks.iter().position(|&it| it == deck)?))
        };
        let Some((pair, seat)) = problem.pairs.iter().enumerate().find_map(seat_in) else {
            return;
        };
        let batch = (self.games.budget / problem.decks.len() as u64 / 400).max(3) * 2;
        let reserve = self.games.each(TRIAL + CONFIRMATION) * 2;
        let mut most = f64::INFINITY;
        for &candidate in ladder.iter().rev() {
            if !self.games.can_play(reserve) {
                return;
            }
            let Some(changed) = (self.proposer.apply)(&[candidate]) else {
                continue;
            };
            let (pairings, mut score) = ([&changed[pair], &self.printed[pair]], Score::default());
            for (games, needed) in [(batch, 1.2), (2 * batch, 2.2)] {
                self.games.mirror(pairings, seat, &mut score, games);
                if score.surprise() < needed || (score.log_odds().0 > 0.0) != is_weak {
                    return;
                }
            }
            let log_odds = score.log_odds().0;
            most = most.min(log_odds.abs());
            self.model.probes[candidate] = most.copysign(log_odds);
        }
    }
}

fn furthest(ranking: &[Rank]) -> f64 {
    spread(&Vec::from_iter(ranking.iter().map(|it| it.win_rate.value)))
}

/// Any fair ranking has less than any other. Beyond that, every deck's distance counts.
fn unfairness(ranking: &[Rank]) -> f64 {
    let beyond = |rank: &Rank| ((rank.win_rate.value - 0.5).abs() - 0.1).max(0.0);
    ranking.iter().map(beyond).sum::<f64>() + furthest(ranking)
}
