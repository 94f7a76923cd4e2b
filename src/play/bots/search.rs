//! Information-set Monte Carlo tree search, with greedy play beyond the tree.
//!
//! Two things make it strong on few playouts. The first moves are compared on the same
//! imagined games, so that luck cancels; and the worse half of them is dropped again and again
//! (sequential halving), so that the playouts go to the close calls.

use rand::{Rng as _, SeedableRng};

use super::greedy;
use crate::play::engine::{GameState, Move, Outcome, Rng, Status, View};

/// The moves that are imagined for one choice. Work is counted, never timed, so a seed repeats.
const BUDGET: usize = 4_000;
/// After this many choices the budget shrinks, so that a stalled game ends soon.
const FULL_SEARCHES: usize = 40;
/// The most first moves that are tried: those that look best.
const WIDTH: usize = 10;
/// A playout stops after this many moves.
const HORIZON: usize = 90;
/// A node is played greedily until it has had this many visits.
const EXPAND_AFTER: f32 = 24.0;
/// The lead, in rewards after one playout, that a move needs over the one that looks best.
const TRUST: f32 = 0.1;
const EXPLORATION: f32 = 0.35;
/// How much of a finished game's reward is for winning, and not for the margin.
const VICTORY: f32 = 0.5;

/// A move and all that has followed it, in whichever imagined game.
struct Node<M> {
    choice: M,
    mover: usize,
    visits: f32,
    /// The sum of the rewards of the player who made the move.
    rewards: f32,
    children: Vec<Node<M>>,
}

impl<M> Node<M> {
    fn new(choice: M, mover: usize) -> Self {
        Self {
            choice,
            mover,
            visits: 0.0,
            rewards: 0.0,
            children: Vec::new(),
        }
    }

    fn mean(&self) -> f32 {
        self.rewards / self.visits.max(1.0)
    }
}

/// Picks a move for `player`, whose `nth` search in this game it is.
pub fn choose<V: View>(
    view: &V,
    moves: &[Move<V>],
    player: usize,
    nth: usize,
    rng: &mut Rng,
) -> Option<Move<V>> {
    let heuristic = view.heuristic();
    let mut rated: Vec<(f32, u32, Move<V>)> = moves
        .iter()
        .map(|&choice| (heuristic(choice), rng.next_u32(), choice))
        .collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let mut roots: Vec<Node<Move<V>>> = rated
        .iter()
        .take(WIDTH)
        .map(|&(.., choice)| Node::new(choice, player))
        .collect();

    let greedy_move = roots.first().map(|root| root.choice);
    let late = nth.max(FULL_SEARCHES);
    let budget = BUDGET * FULL_SEARCHES / late * FULL_SEARCHES / late / (1 + view.size() / 64);
    if budget < HORIZON * roots.len() {
        return roots.first().map(|root| root.choice);
    }
    let rounds = roots.len().next_power_of_two().ilog2().max(1) as usize;
    let mut playout = Rollout {
        moves: Vec::new(),
        rng: rng.clone(),
        steps: 0,
        horizon: 0,
        stage: 0,
    };
    for round in 1..=rounds {
        while playout.steps < budget * round / rounds {
            let (imagined, seed) = (view.determinize(rng), rng.next_u64());
            playout.stage = imagined.stage();
            for root in &mut roots {
                playout.rng = Rng::seed_from_u64(seed);
                playout.steps += 4;
                playout.horizon = playout.steps + HORIZON;
                let mut game = imagined.clone();
                playout.visit(root, &mut game);
                playout.steps += (game.work() - imagined.work()) as usize;
            }
        }
        let trust = |root: &Node<Move<V>>| {
            root.mean()
                + if Some(root.choice) == greedy_move {
                    TRUST / root.visits.max(1.0).sqrt()
                } else {
                    0.0
                }
        };
        roots.sort_by(|a, b| trust(b).total_cmp(&trust(a)));
        roots.truncate(roots.len().div_ceil(2));
    }
    roots.first().map(|root| root.choice)
}

struct Rollout<M> {
    moves: Vec<M>,
    rng: Rng,
    steps: usize,
    /// The step at which this playout stops.
    horizon: usize,
    /// It also stops when this bout or round is over.
    stage: u64,
}

impl<M: Copy + PartialEq> Rollout<M> {
    /// Makes the node's move, plays on from there, and notes how it went.
    fn visit<G: GameState<Move = M>>(&mut self, node: &mut Node<M>, game: &mut G) {
        game.apply(node.choice);
        self.steps += 1;
        while let Some((mover, greedy_move)) = self.greedy_move(game) {
            if node.visits >= EXPAND_AFTER && self.moves.len() > 1 {
                if let Some(child) = self.select(node, mover, greedy_move) {
                    self.visit(child, game);
                }
                break;
            }
            game.apply(greedy_move);
            self.steps += 1;
        }
        node.visits += 1.0;
        node.rewards += reward(game, node.mover);
    }

    /// Who is to move and what the greedy bot would do, unless the playout is over.
    fn greedy_move<G: GameState<Move = M>>(&mut self, game: &G) -> Option<(usize, M)> {
        let Status::Waiting(mover) = game.status() else {
            return None;
        };
        if self.steps >= self.horizon || game.stage() > self.stage {
            return None;
        }
        self.moves.clear();
        game.moves(&mut self.moves);
        greedy(&game.view(mover), &self.moves, &mut self.rng).map(|choice| (mover, choice))
    }

    /// The child with the highest bound (PUCT) among those that are legal in this imagined game.
    fn select<'n>(
        &self,
        node: &'n mut Node<M>,
        mover: usize,
        greedy_move: M,
    ) -> Option<&'n mut Node<M>> {
        let find = |node: &Node<M>, choice: M| {
            node.children
                .iter()
                .position(|child| child.choice == choice && child.mover == mover)
        };
        let untried = if mover == node.mover {
            node.mean()
        } else {
            1.0 - node.mean()
        } - 0.15;
        let bound = |choice: M| {
            let child = find(node, choice).and_then(|at| node.children.get(at));
            let (mean, visits) = child.map_or((untried, 0.0), |child| (child.mean(), child.visits));
            let prior = if choice == greedy_move {
                0.9
            } else {
                0.1 / self.moves.len() as f32
            };
            mean + EXPLORATION * prior * node.visits.sqrt() / (1.0 + visits)
        };
        let bounds = self.moves.iter().map(|&choice| (bound(choice), choice));
        let (_, choice) = bounds.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let at = find(node, choice).unwrap_or_else(|| {
            node.children.push(Node::new(choice, mover));
            node.children.len() - 1
        });
        node.children.get_mut(at)
    }
}

fn reward<G: GameState>(game: &G, player: usize) -> f32 {
    let margin = game.evaluate(player);
    let victory = match game.status() {
        Status::Over(Outcome::Win(winner)) => f32::from(winner == player),
        Status::Over(Outcome::Tie | Outcome::Cutoff) => return 0.5,
        Status::Waiting(_) => margin,
    };
    VICTORY * victory + (1.0 - VICTORY) * margin
}
