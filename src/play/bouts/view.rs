//! What one player knows of a bout: their hand, and which cards have not yet been turned over.

use rand::{Rng as _, SeedableRng};

use super::{Bouts, Card, Event, Level, Reflect};
use crate::diagnostic::words::counted;
use crate::play::engine::{Describe, Log, Rng, View};
use crate::play::scene::{Area, Pile, Scene, SeenCard, SeenSide};

pub struct BoutsView<'a, 's> {
    game: &'a Bouts<'s>,
    player: usize,
}

impl<'a, 's> BoutsView<'a, 's> {
    pub(super) fn new(game: &'a Bouts<'s>, player: usize) -> Self {
        Self { game, player }
    }

    fn attacks(&self) -> bool {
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

impl Describe for BoutsView<'_, '_> {
    fn scene(&self, _players: usize) -> Scene {
        let game = self.game;
        let seen = |&card: &Card| {
            let design = &game.setup.pile[card];
            SeenCard::new(&design.name, design.level.to_string())
        };
        let side = |player: usize| {
            let hand = (player == self.player).then_some(&game.hands[player]);
            let (hp, wins) = (game.hp[player], game.wins[player]);
            SeenSide {
                player,
                status: format!("{hp} HP, {} won", counted(wins, "bout")),
                piles: Vec::from_iter(hand.map(|it| Pile::new(Area::Hand, it.iter().map(seen)))),
            }
        };
        let pile = counted(game.left.into(), "card");
        let question = if self.attacks() {
            "Pick a card to attack with."
        } else {
            "An attack lies face down. Pick a card to block with."
        };
        Scene {
            title: Some(format!("Bout {}, with {pile} in the pile", game.bouts + 1)),
            sides: vec![side(1 - self.player), side(self.player)],
            question: question.to_owned(),
        }
    }

    fn label(&self, card: Card) -> String {
        let design = &self.game.setup.pile[card];
        format!("{} ({})", design.name, design.level)
    }

    fn tell(&self, event: &Event, names: &[String]) -> Option<String> {
        Some(match *event {
            Event::Start { .. } => return None,
            Event::Deal { .. } => "  New hands are dealt.".to_owned(),
            Event::Battle {
                attacker,
                attack,
                block,
                sudden,
                ..
            } => {
                let [ours, theirs] = self.game.setup.losses(attack, block).map(Level);
                let (attacker, blocker) = (names.get(attacker)?, names.get(1 - attacker)?);
                let result = match (ours, theirs) {
                    (Level(0), Level(0)) => "Nobody is hurt".to_owned(),
                    (Level(0), _) => format!("{blocker} loses {theirs}"),
                    _ => format!("{attacker} loses {ours}"),
                };
                let opening = if sudden { "Sudden death! " } else { "" };
                format!(
                    "  {opening}{attacker} attacks with {attack}, {blocker} blocks with {block}. {result}."
                )
            }
            Event::Bout {
                winner: Some(winner),
            } => format!("{} wins the bout.", names.get(winner)?),
            Event::Bout { winner: None } => "The bout is drawn.".to_owned(),
        })
    }
}
