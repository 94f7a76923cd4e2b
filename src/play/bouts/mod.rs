//! The way the Customizable Rules Game is played: one card attacks, one blocks, both face down.

mod describe;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;

use rand::RngExt;
use serde::{Serialize, Serializer};

use self::view::BoutsView;
use super::bots::GreedyPlayout;
use super::engine::{Deal, Effort, GameState, Log, Outcome, Playout, Rng, Status};

/// Luck drowns what a few samples can show, so the planner needs a large lead to leave its first choice.
/// It makes no slips, since luck varies the games enough.
const EFFORT: Effort = Effort {
    width: 2,
    samples: 4,
    hopeless: 0.4,
    blunder: 0.0,
};

/// The program gives up after this many bouts, or this many battles.
const BOUTS: u64 = 100;
const BATTLES: u64 = 20_000;

/// A level or HP, in millionths of a percent so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(i64);

impl Level {
    const ONE: i64 = 1_000_000;

    pub fn new(percent: f64) -> Self {
        Self((percent.clamp(-1e9, 1e9) * Self::ONE as f64).round() as i64)
    }

    fn percent(self) -> f64 {
        self.0 as f64 / Self::ONE as f64
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % Self::ONE {
            0 => serializer.serialize_i64(self.0 / Self::ONE),
            _ => serializer.serialize_f64(self.percent()),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.percent())
    }
}

/// What an attacker loses to a higher block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reflect {
    Full,
    Difference,
    None,
}

#[derive(Clone, Debug)]
pub struct Design {
    pub name: String,
    pub level: Level,
    pub copies: u32,
}

#[derive(Clone, Debug)]
pub struct Setup {
    /// From the lowest level to the highest; at least two cards.
    pub pile: Vec<Design>,
    pub start_hp: Level,
    /// At least 1.
    pub hand_size: usize,
    pub reflect: Reflect,
    pub sudden_death: bool,
    pub wins_needed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event {
    Start {
        pile: Vec<Level>,
    },
    Deal {
        hands: [Vec<Level>; 2],
    },
    Battle {
        attacker: usize,
        attack: Level,
        block: Level,
        hp: [Level; 2],
        sudden: bool,
    },
    Bout {
        winner: Option<usize>,
    },
}

/// A card is the position of its design in the pile.
type Card = usize;

/// A battle that has been fought.
#[derive(Clone, Copy, Debug)]
struct Battle {
    /// Each player's card, and HP afterwards.
    cards: [Card; 2],
    hp: [Level; 2],
    bout: u64,
}

#[derive(Clone, Debug)]
pub struct Bouts<'s> {
    setup: &'s Setup,
    /// How many of each design are still in the pile. It has no order: each card is drawn by lot.
    pile: Vec<u32>,
    left: u32,
    hands: [Vec<Card>; 2],
    /// The attack that lies face down.
    laid: Option<Card>,
    last: Option<Battle>,
    hp: [Level; 2],
    attacker: usize,
    /// Who attacked first in this bout.
    opener: usize,
    wins: [u64; 2],
    bouts: u64,
    battles: u64,
    outcome: Option<Outcome>,
    rng: Rng,
    log: Log<Event>,
}

impl Setup {
    /// The HP that the blocker loses in a battle, less what the attacker loses.
    pub fn swing(&self, attack: Level, block: Level) -> f64 {
        let [attackers, blockers] = self.losses(attack, block);
        Level(blockers - attackers).percent()
    }

    pub fn start(&self, deal: Deal) -> Bouts<'_> {
        let mut game = Bouts {
            setup: self,
            pile: Vec::new(),
            left: 0,
            hands: Default::default(),
            laid: None,
            last: None,
            hp: [self.start_hp; 2],
            attacker: deal.first,
            opener: deal.first,
            wins: [0; 2],
            bouts: 0,
            battles: 0,
            outcome: None,
            rng: deal.rng(),
            log: Log::new(deal.logged),
        };
        let levels = self
            .pile
            .iter()
            .flat_map(|design| (0..design.copies).map(|_| design.level));
        game.log.add(|| Event::Start {
            pile: levels.collect(),
        });
        game.begin_bout();
        game
    }

    /// What the attacker and the blocker lose.
    fn losses(&self, Level(attack): Level, Level(block): Level) -> [i64; 2] {
        match self.reflect {
            _ if attack >= block => [0, attack - block],
            Reflect::Full => [attack.max(0), 0],
            Reflect::Difference => [block - attack, 0],
            Reflect::None => [0, 0],
        }
    }
}

impl Bouts<'_> {
    fn level(&self, card: Card) -> Level {
        self.setup.pile[card].level
    }

    fn mover(&self) -> usize {
        if self.laid.is_some() {
            1 - self.attacker
        } else {
            self.attacker
        }
    }

    fn begin_bout(&mut self) {
        self.pile.clear();
        self.pile
            .extend(self.setup.pile.iter().map(|design| design.copies));
        self.left = self.pile.iter().sum();
        self.hp = [self.setup.start_hp; 2];
        self.attacker = self.opener;
        self.deal();
    }

    fn deal(&mut self) {
        let size = self.setup.hand_size.min(self.left as usize / 2);
        for player in 0..2 {
            self.hands[player].clear();
            self.fill(player, size);
        }
        let levels = |hand: &Vec<Card>| {
            hand.iter()
                .map(|&card| self.setup.pile[card].level)
                .collect()
        };
        self.log.add(|| Event::Deal {
            hands: self.hands.each_ref().map(levels),
        });
    }

    /// Draws until the player holds `size` cards, which the pile must have.
    fn fill(&mut self, player: usize, size: usize) {
        for _ in self.hands[player].len()..size {
            let card = self.draw();
            self.hands[player].push(card);
        }
        self.hands[player].sort_unstable();
    }

    fn draw(&mut self) -> Card {
        let mut lot = self.rng.random_range(0..self.left);
        let mut card = 0;
        while lot >= self.pile[card] {
            lot -= self.pile[card];
            card += 1;
        }
        self.pile[card] -= 1;
        self.left -= 1;
        card
    }

    fn fight(&mut self, attack: Level, block: Level, sudden: bool) {
        let attacker = self.attacker;
        for (player, loss) in [attacker, 1 - attacker]
            .into_iter()
            .zip(self.setup.losses(attack, block))
        {
            self.hp[player] = Level((self.hp[player].0 - loss).max(0));
        }
        self.log.add(|| Event::Battle {
            attacker,
            attack,
            block,
            hp: self.hp,
            sudden,
        });
        self.battles += 1;
        self.attacker = 1 - attacker;
    }

    /// Ends the bout whose last battle this was.
    fn end_bout(&mut self, attack: Level, block: Level) {
        if self.hp[0] == self.hp[1] && self.setup.sudden_death && attack != block {
            self.fight(block, attack, true);
            self.last = self.last.map(|last| Battle {
                hp: self.hp,
                ..last
            });
        }
        let winner = Outcome::of_higher(self.hp).winner();
        self.log.add(|| Event::Bout { winner });
        self.bouts += 1;
        if let Some(winner) = winner {
            self.wins[winner] += 1;
            if self.wins[winner] >= self.setup.wins_needed {
                self.outcome = Some(Outcome::Win(winner));
                return;
            }
        }
        if self.bouts >= BOUTS || self.battles >= BATTLES {
            self.outcome = Some(Outcome::Cutoff);
            return;
        }
        self.opener = 1 - self.opener;
        self.begin_bout();
    }
}

impl<'s> GameState for Bouts<'s> {
    type Move = Card;
    type Event = Event;
    type View<'a>
        = BoutsView<'a, 's>
    where
        Self: 'a;

    const UNIT: &'static str = "battle";

    fn status(&self) -> Status {
        self.outcome
            .map_or(Status::Waiting(self.mover()), Status::Over)
    }

    fn moves(&self, moves: &mut Vec<Card>) {
        moves.extend(
            self.hands[self.mover()]
                .chunk_by(|a, b| a == b)
                .filter_map(|alike| alike.first()),
        );
    }

    fn apply(&mut self, card: Card) {
        let hand = &mut self.hands[self.mover()];
        let Ok(at) = hand.binary_search(&card) else {
            return;
        };
        hand.remove(at);
        let Some(laid) = self.laid.take() else {
            self.laid = Some(card);
            return;
        };
        let (attack, block) = (self.level(laid), self.level(card));
        let mut cards = [card; 2];
        cards[self.attacker] = laid;
        self.fight(attack, block, false);
        let (hp, bout) = (self.hp, self.bouts);
        self.last = Some(Battle { cards, hp, bout });
        let empty = self.hands[0].is_empty();
        if self.hp.contains(&Level(0)) || empty && self.left < 2 {
            self.end_bout(attack, block);
        } else if empty {
            self.deal();
        }
    }

    fn view(&self, player: usize) -> BoutsView<'_, 's> {
        BoutsView::new(self, player)
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.log.take()
    }

    fn length(&self) -> u64 {
        self.battles
    }

    fn evaluate(&self, player: usize) -> f32 {
        let bouts = self.wins[player] as f32 - self.wins[1 - player] as f32;
        let hp = (self.hp[player].0 - self.hp[1 - player].0) as f32 / self.setup.start_hp.0 as f32;
        (0.5 + 0.25 * (bouts + if self.outcome.is_some() { 0.0 } else { hp })).clamp(0.0, 1.0)
    }

    fn playout(&self, player: usize) -> impl Playout<Self> {
        GreedyPlayout {
            start: self,
            player,
            effort: EFFORT,
            trust: 0.6,
        }
    }

    fn stage(&self) -> u64 {
        self.bouts
    }
}
