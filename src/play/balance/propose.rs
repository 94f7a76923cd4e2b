//! Picks changes by the model alone: adds the one that does most for its size until the decks are
//! even, then takes back those that turn out needless.

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashSet;

use super::model::Model;
use super::{Apply, ByBot, Proposal, Sort, spread};
use crate::progress::Progress;

/// Changes are added once a deck is further than this from a half, and until all are within `AIM`.
/// Both leave room for what the model has wrong.
const TOLERANCE: f64 = 0.065;
const AIM: f64 = 0.05;
/// To weaken a card costs as much as this many changes that help one.
const CUT: f64 = 4.0;
/// Help gets dearer as it piles up. After this many steps a deck, it costs as much as a cut.
const AMPLE_HELP: f64 = 9.0;
/// A change that leaves a card unhurt by half its rivals, or unable to hurt them, costs half this many
/// times more. Such cards even out the wins by making ties and long games, which are no fun.
const STALL: f64 = 12.0;
/// The quick bot's decks should be this near to a half. It has this much say in the choice of changes.
const QUICK_TOLERANCE: f64 = 0.2;
const QUICK_SAY: f64 = 0.25;

/// The most moves in one proposal.
const MOVES: usize = 200;

/// A proposal, and the log-odds that the model gives each pairing under it.
struct Forecast {
    proposal: Proposal,
    log_odds: Vec<ByBot<f64>>,
    rates: ByBot<Vec<f64>>,
}

pub struct Proposer<'a> {
    pub apply: Apply<'a>,
    pub progress: &'a dyn Progress,
    /// The changes of one card that the rules have refused together.
    pub refused: FxHashSet<Proposal>,
    /// How many more moves may be made for the quick bot's sake alone.
    pub quick_moves: usize,
    /// Whether it takes back what seems needless.
    pub prunes: bool,
}

impl Proposer<'_> {
    /// A better proposal than this one, or the same if the model sees none.
    pub fn improve(&mut self, model: &Model<'_>, proposal: &[usize]) -> Proposal {
        let mut now = Forecast::new(model, proposal.to_vec(), None);
        let mut aim = TOLERANCE;
        for _ in 0..MOVES {
            if spread(&now.rates[0]) > aim {
                aim = AIM;
            } else if now.excess()[1] > 0.0 && self.quick_moves > 0 {
                self.quick_moves -= 1;
            } else {
                break;
            }
            let (loss, cost) = (now.loss(), cost(model, &now.proposal));
            let gain = |next: &Forecast| {
                let price = (self::cost(model, &next.proposal) - cost).max(1.0);
                (loss - next.loss()) / price - 0.002 * loss
            };
            match self.best(model, &now, neighbours(model, &now.proposal), &gain) {
                Some(next) => now = next,
                None => break,
            }
        }
        if !self.prunes {
            return now.proposal;
        }
        let allowed = now
            .excess()
            .map(|it| if it > 0.0 { it + 0.01 } else { 0.0 });
        let is_allowed = |it: &Forecast| {
            it.excess()
                .iter()
                .zip(allowed)
                .all(|(it, most)| *it <= most)
        };
        loop {
            let cost = cost(model, &now.proposal);
            let saving = |next: &Forecast| match is_allowed(next) {
                true => (cost - self::cost(model, &next.proposal)) / (0.05 + next.loss()),
                false => 0.0,
            };
            match self.best(model, &now, smaller(model, &now.proposal), &saving) {
                Some(next) => now = next,
                None => return now.proposal,
            }
        }
    }

    /// Of these proposals, the legal one with the highest worth, if that is above 0.
    fn best(
        &mut self,
        model: &Model<'_>,
        now: &Forecast,
        mut proposals: Vec<Proposal>,
        worth: &(dyn Fn(&Forecast) -> f64 + Sync),
    ) -> Option<Forecast> {
        let on_card = |next: &[usize]| {
            let card = |&candidate: &usize| model.problem.candidates[candidate].card;
            let changed = difference(&now.proposal, next).next().map(card);
            Vec::from_iter(next.iter().filter(|it| Some(card(it)) == changed).copied())
        };
        proposals
            .retain(|next| !self.refused.contains(&on_card(next)) && !takes_twice(model, next));
        let rate = |next: &Proposal| {
            let next = Forecast::new(model, next.clone(), Some(now));
            Some((worth(&next), next)).filter(|(worth, _)| *worth > 0.0)
        };
        let mut rated: Vec<(f64, Forecast)> = proposals.par_iter().filter_map(rate).collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        let rated = rated.into_iter().map(|(_, next)| next);
        let mut rated = rated.take_while(|_| !self.progress.is_cancelled());
        rated.find(|next| {
            let is_legal = (self.apply)(&next.proposal).is_some();
            let refused = Some(on_card(&next.proposal)).filter(|it| !is_legal && !it.is_empty());
            self.refused.extend(refused);
            is_legal
        })
    }
}

/// Each deck's win rate after these changes, as the model has it.
pub fn predicted_rates(model: &Model<'_>, proposal: &[usize]) -> Vec<f64> {
    let [rates, _] = Forecast::new(model, proposal.to_vec(), None).rates;
    rates
}

impl Forecast {
    /// Pairings that are as they were in `near` are not predicted again.
    fn new(model: &Model<'_>, proposal: Proposal, near: Option<&Self>) -> Self {
        let problem = model.problem;
        let changed =
            near.map(|near| Vec::from_iter(difference(&near.proposal, &proposal).copied()));
        let predict = |pair: usize| match near.zip(changed.as_ref()) {
            Some((near, changed)) if problem.within(changed, pair).is_empty() => {
                near.log_odds[pair]
            }
            _ => model
                .predict(&proposal, pair)
                .map(|it| it.clamp(-30.0, 30.0)),
        };
        let log_odds = Vec::from_iter((0..problem.pairs.len()).map(predict));
        Self {
            rates: std::array::from_fn(|bot| {
                problem.rates(log_odds.iter().map(|it| 1.0 / (1.0 + (-it[bot]).exp())))
            }),
            log_odds,
            proposal,
        }
    }

    /// In log-odds, which still show progress in a deck that wins no game at all. Uneven pairings
    /// count a little too: a deck that always beats one and never another is fair only on paper.
    fn loss(&self) -> f64 {
        let mean = |squares: f64, count: usize| squares / count as f64;
        let decks = |bot: usize| {
            let squares = self.rates[bot]
                .iter()
                .map(|it| (it / (1.0 - it)).ln().powi(2));
            mean(squares.sum(), self.rates[bot].len())
        };
        let pairs = self.log_odds.iter().map(|it| it[0].powi(2));
        // Where the quick bot is far off, it has mostly failed to understand a power.
        let quick = (1.0 + decks(1)).sqrt() - 1.0;
        decks(0) + QUICK_SAY * quick + 0.08 * mean(pairs.sum(), self.log_odds.len())
    }

    /// By how much the decks together miss what is tolerated.
    fn excess(&self) -> ByBot<f64> {
        let limits = [(AIM + TOLERANCE) / 2.0, QUICK_TOLERANCE];
        std::array::from_fn(|bot| {
            let beyond = |rate: &f64| ((rate - 0.5).abs() - limits[bot]).max(0.0);
            self.rates[bot].iter().map(beyond).sum()
        })
    }
}

/// How much a proposal asks of the players. The first step of help for a card costs about 1.
pub fn cost(model: &Model<'_>, proposal: &[usize]) -> f64 {
    let (mut help, mut rest) = (0.0, 0.0);
    for &index in proposal {
        let candidate = &model.problem.candidates[index];
        let per_step = match candidate.sort {
            Sort::Stat(..) => 0.7,
            Sort::Power { .. } => 0.3,
            Sort::Swap { .. } => 0.05,
        };
        let size = 1.0 + per_step * f64::from(candidate.steps.abs() - 1);
        rest += size * STALL * model.stalls[index];
        match model.cuts(index) {
            true => rest += size * CUT,
            false => help += size,
        }
    }
    let ample = AMPLE_HELP * model.problem.decks.len() as f64;
    help + (CUT - 1.0) * help * help / (2.0 * ample) + rest
}

/// Whether an army would take the same card twice, though a set has it once.
fn takes_twice(model: &Model<'_>, proposal: &[usize]) -> bool {
    let sorts = proposal.iter().map(|&it| model.problem.candidates[it].sort);
    let swaps = Vec::from_iter(sorts.filter(|it| matches!(it, Sort::Swap { .. })));
    (1..swaps.len()).any(|at| swaps[..at].contains(&swaps[at]))
}

fn difference<'a>(one: &'a [usize], other: &'a [usize]) -> impl Iterator<Item = &'a usize> {
    let only = |all: &'a [usize], not: &'a [usize]| {
        all.iter().filter(move |it| not.binary_search(it).is_err())
    };
    only(one, other).chain(only(other, one))
}

/// The proposal with a knob set to a candidate, or as it is printed.
fn turned(model: &Model<'_>, proposal: &[usize], knob: usize, to: Option<usize>) -> Proposal {
    let is_other = |&index: &usize| model.problem.candidates[index].knob != knob;
    let mut next = Vec::from_iter(proposal.iter().copied().filter(is_other).chain(to));
    next.sort_unstable();
    next
}

/// The proposals that are one move away.
fn neighbours(model: &Model<'_>, proposal: &[usize]) -> Vec<Proposal> {
    let candidates = &model.problem.candidates;
    let chosen = || proposal.iter().map(|&index| &candidates[index]);
    let steps = |knob: usize| chosen().find(|it| it.knob == knob).map_or(0, |it| it.steps);
    let mut next = Vec::from_iter(chosen().map(|it| turned(model, proposal, it.knob, None)));
    for (index, candidate) in candidates.iter().enumerate() {
        let by = candidate.steps - steps(candidate.knob);
        let is_near = match candidate.sort {
            Sort::Stat(..) => (1..=2).contains(&by.abs()),
            Sort::Power { .. } => by != 0 && model.probes[index] != 0.0,
            Sort::Swap { .. } => true,
        };
        if !is_near {
            continue;
        }
        let one = turned(model, proposal, candidate.knob, Some(index));
        // Where attack and defense must keep their sum, one can rise only as the other falls.
        if let (Sort::Stat(stat @ 1..=2, _), 1) = (candidate.sort, by) {
            let falls = |it: &super::Candidate| {
                it.card == candidate.card
                    && matches!(it.sort, Sort::Stat(other, _) if other == 3 - stat)
                    && it.steps == steps(it.knob) - 1
            };
            let other = candidates.iter().position(falls);
            next.extend(other.map(|it| turned(model, &one, candidates[it].knob, Some(it))));
        }
        next.push(one);
    }
    next
}

/// The proposals in which one change is smaller or gone, or one card is as it is printed.
fn smaller(model: &Model<'_>, proposal: &[usize]) -> Vec<Proposal> {
    let candidates = &model.problem.candidates;
    let mut next = Vec::new();
    for chosen in proposal.iter().map(|&index| &candidates[index]) {
        let is_less = |it: &super::Candidate| {
            it.knob == chosen.knob && it.steps == chosen.steps - chosen.steps.signum()
        };
        let less = candidates.iter().position(is_less).map(Some);
        let settings = [None].into_iter().chain(less);
        next.extend(settings.map(|to| turned(model, proposal, chosen.knob, to)));
        let others = proposal
            .iter()
            .filter(|&&it| candidates[it].card != chosen.card);
        next.push(others.copied().collect());
    }
    next.sort();
    next.dedup();
    next
}
