//! What a card's powers come to, found by playing it against plain cards.
//!
//! This is how the planner values an effect of which it knows nothing. It tries a few routines, such
//! as "use the first power at once, and then attack", and compares the best with the card's bare stats.

use super::design::{Deck, Design};
use super::fighter::Id;
use super::{Duel, Mode, Move, Setup};
use crate::game::effect::{Stats, Timing};
use crate::play::engine::{Deal, GameState, Status};

/// The damage that the card's own attack does to each kind of partner.
const BLOWS: [i64; 4] = [0, 1, 2, 4];
/// The damage that a partner's attack does to the card.
const INTAKE: i64 = 2;
const PARTNER_HEARTS: i64 = 6;
const PARTNERS: usize = 6;
/// A fight stops after this many turns, of both sides together.
const TURNS: u64 = 12;
/// Fights with each routine. The two sides take turns at going first.
const FIGHTS: u64 = 8;

/// When a card uses a power. On its other turns it attacks.
#[derive(Clone, Copy, Debug)]
enum Rhythm {
    AtFirst,
    /// Whenever nothing lingers on the table, such as a stun or a poison.
    WhenWornOff,
    Always,
}

#[derive(Clone, Copy, Debug)]
pub struct Routine {
    power: usize,
    rhythm: Rhythm,
}

impl Routine {
    /// Whether the routine has `card` use this power now.
    #[inline]
    pub fn calls_for(self, game: &Duel, card: Id, power: usize) -> bool {
        let lingers = || {
            let is_under = |&card: &Id| game.cards[card].stun + game.cards[card].shield > 0;
            game.table.iter().any(is_under)
                || !game.marks.is_empty()
                || game.repeats.iter().any(|it| it.cast.card == card)
        };
        power == self.power
            && match self.rhythm {
                Rhythm::AtFirst => game.turn <= game.cards[card].entered + game.seats.len() as u64,
                Rhythm::WhenWornOff => !lingers(),
                Rhythm::Always => true,
            }
    }
}

/// How a card fares against one kind of partner.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The damage in a turn that its powers add to its attack.
    pub extra: f32,
    /// The hearts that it loses for each heart that it would lose without its powers.
    pub exposure: f32,
    pub routine: Option<Routine>,
}

#[derive(Clone, Debug)]
pub struct Sparring([Form; BLOWS.len()]);

impl Sparring {
    /// That of a card without powers.
    pub const PLAIN: Self = Self(
        [Form {
            extra: 0.0,
            exposure: 1.0,
            routine: None,
        }; BLOWS.len()],
    );

    /// How the card fares against an enemy to which its attack does so much damage.
    #[inline]
    pub fn against(&self, blow: i64) -> &Form {
        &self.0[blow.clamp(0, 3) as usize]
    }
}

impl Design {
    #[inline]
    pub(super) fn sparring(&self) -> &Sparring {
        self.sparring.get_or_init(|| match self.powers.is_empty() {
            true => Sparring::PLAIN,
            false => Sparring(BLOWS.map(|blow| form(self, blow))),
        })
    }
}

/// Hearts in a turn, on average.
#[derive(Clone, Copy)]
struct Rates {
    dealt: f32,
    lost: f32,
}

impl Rates {
    fn exchange(self) -> f32 {
        (self.dealt + 0.3) / (self.lost + 0.3)
    }
}

fn form(design: &Design, blow: i64) -> Form {
    let stats = Stats {
        hearts: design.stats.hearts,
        attack: (design.stats.attack + design.innate.attack).max(0),
        defense: (design.stats.defense + design.innate.defense).max(0),
    };
    let partner = Stats {
        hearts: PARTNER_HEARTS.max(stats.hearts / 2),
        attack: stats.defense + INTAKE,
        defense: (stats.attack - if blow == 0 { -2 } else { blow }).max(0),
    };
    let plain = |stats: Stats| Design::new(String::new(), stats, Vec::new());
    let ring = |card: Design| Setup {
        mode: Mode::Single,
        decks: vec![
            Deck {
                designs: vec![card],
                cards: vec![0],
            },
            Deck {
                designs: vec![plain(partner)],
                cards: vec![0; PARTNERS],
            },
        ],
        people: 0,
    };
    let (bare, ring) = (rates(&ring(plain(stats)), None), ring(design.clone()));
    let mut best = (rates(&ring, None), None);
    for (power, _) in design.timed(Timing::Action) {
        for rhythm in [Rhythm::AtFirst, Rhythm::WhenWornOff, Rhythm::Always] {
            let routine = Some(Routine { power, rhythm });
            let rates = rates(&ring, routine);
            if rates.exchange() > best.0.exchange() {
                best = (rates, routine);
            }
        }
    }
    Form {
        extra: best.0.dealt - bare.dealt,
        exposure: (best.0.lost / bare.lost.max(0.1)).clamp(0.1, 4.0),
        routine: best.1,
    }
}

fn rates(ring: &Setup, routine: Option<Routine>) -> Rates {
    let (mut dealt, mut lost, mut turns, mut moves) = (0.0, 0.0, 0.0, Vec::new());
    for seed in 0..FIGHTS {
        let first = (seed % 2) as usize;
        let mut game = ring.start(Deal {
            first,
            seed,
            logged: false,
        });
        let before = [0, 1].map(|player| game.hearts(player));
        while matches!(game.status(), Status::Waiting(_)) && game.turn <= TURNS {
            moves.clear();
            game.moves(&mut moves);
            let Some(choice) = follow(&game, routine, &moves) else {
                break;
            };
            game.apply(choice);
        }
        lost += (before[0] - game.hearts(0)) as f32;
        dealt += (before[1] - game.hearts(1)) as f32;
        turns += game.turn.clamp(1, TURNS) as f32 / 2.0;
    }
    Rates {
        dealt: dealt / turns,
        lost: (lost / turns).max(0.0),
    }
}

/// The routine's move, else an attack or a pass, else the first there is.
fn follow(game: &Duel, routine: Option<Routine>, moves: &[Move]) -> Option<Move> {
    let is_due = |choice: &&Move| match (**choice, routine) {
        (Move::Use { card, power, .. }, Some(routine)) => routine.calls_for(game, card, power),
        _ => false,
    };
    let is_plain = |choice: &&Move| matches!(choice, Move::Attack { .. } | Move::Pass(_));
    let choice = moves.iter().find(is_due);
    let choice = choice.or_else(|| moves.iter().find(is_plain));
    choice.or(moves.first()).copied()
}
