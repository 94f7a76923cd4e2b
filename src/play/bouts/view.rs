//! What one player knows of a bout: their hand, and which cards have not yet been turned over.

use rand::{Rng as _, SeedableRng};

use super::{Bouts, Card, Reflect};
use crate::play::engine::{Log, Rng, View};

pub struct BoutsView<'a, 's> {
    pub(super) game: &'a Bouts<'s>,
    pub(super) player: usize,
}

impl<'a, 's> BoutsView<'a, 's> {
    pub(super) fn new(game: &'a Bouts<'s>, player: usize) -> Self {
        Self { game, player }
    }

    pub(super) fn attacks(&self) -> bool {
        self.game.attacker == self.player
    }

    /// How many of each design are in the pile, in the other hand or face down, all in one.
    fn unseen(&self) -> Vec<u32> {
        let mut unseen = self.game.pile.clone();
        for &card in self.game.hands[1 - self.player]
            .iter()
            .chain(self.game.laid.iter().filter(|_| !self.attacks()))
        {
            unseen[card] += 1;
        }
        unseen
    }
}

impl<'s> View for BoutsView<'_, 's> {
    type State = Bouts<'s>;

    /// What the card gains against an unseen one, less what it would gain in the other role.
    fn heuristic(&self) -> impl Fn(Card) -> f32 {
        let pile = &self.game.setup.pile;
        // For each design, the number and the summed levels of the unseen cards before it.
        let mut below = vec![(0.0, 0.0)];
        let (mut count, mut sum) = (0.0, 0.0);
        for (design, copies) in pile.iter().zip(self.unseen()) {
            count += f64::from(copies);
            sum += f64::from(copies) * design.level.percent();
            below.push((count, sum));
        }
        move |card| {
            let (level, percent) = (pile[card].level, pile[card].level.percent());
            let (lower, lower_sum) = below[pile.partition_point(|design| design.level < level)];
            let (rest, rest_sum) = below[pile.partition_point(|design| design.level <= level)];
            let (higher, higher_sum) = (count - rest, sum - rest_sum);
            let (beats_by, beaten_by) =
                (percent * lower - lower_sum, higher_sum - percent * higher);
            let (reflected_on_us, reflected_on_them) = match self.game.setup.reflect {
                Reflect::Full => (percent * higher, lower_sum),
                Reflect::Difference => (beaten_by, beats_by),
                Reflect::None => (0.0, 0.0),
            };
            let (attacking, blocking) = (beats_by - reflected_on_us, reflected_on_them - beaten_by);
            let better_now = if self.attacks() {
                attacking - blocking
            } else {
                blocking - attacking
            };
            (better_now / count.max(1.0)) as f32
        }
    }

    fn determinize(&self, rng: &mut Rng) -> Bouts<'s> {
        let mut game = Bouts {
            pile: self.unseen(),
            log: Log::new(false),
            ..self.game.clone()
        };
        game.rng = Rng::seed_from_u64(rng.next_u64());
        game.left = game.pile.iter().sum();
        let size = std::mem::take(&mut game.hands[1 - self.player]).len();
        game.fill(1 - self.player, size);
        if game.laid.is_some() && !self.attacks() {
            game.laid = Some(game.draw());
        }
        game
    }

    fn size(&self) -> usize {
        self.game.pile.len() + self.game.hands[self.player].len()
    }
}
