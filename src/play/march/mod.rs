//! The way Battlemarch is played: squads are laid out in two rows, and the totals are compared.

mod describe;
#[cfg(test)]
mod tests;
mod view;

use rand::RngExt;
use serde::Serialize;

use self::view::MarchView;
use super::bots::GreedyPlayout;
use super::engine::{Deal, Effort, GameState, Log, Outcome, Place, Playout, Rng, Status};

/// The enemy's hand is a guess, so the planner tries a few moves against many hands. The
/// shuffle varies the games enough, so it makes no slips.
const EFFORT: Effort = Effort {
    width: 6,
    samples: 16,
    hopeless: 0.3,
    blunder: 0.0,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Phalanx,
    Sabotage,
    Demolish,
    Refresh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Soldier { value: i64 },
    Hero { tier: i64 },
    Skill(Action),
}

#[derive(Clone, Debug)]
pub struct Design {
    pub name: String,
    pub role: Role,
}

#[derive(Clone, Debug)]
pub struct Setup {
    /// Neither is empty.
    pub armies: [Vec<Design>; 2],
    /// At least 1.
    pub squad_size: usize,
    pub wins_needed: u64,
    pub front_slots: usize,
    pub back_slots: usize,
    pub hero_value: i64,
    pub phalanx_bonus: i64,
    pub sabotage_penalty: i64,
    pub refresh_size: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Row {
    Front,
    Back,
}

/// A card and where it came from.
#[derive(Clone, Copy, Debug)]
struct Card<'s> {
    design: &'s Design,
    place: Place,
}

/// A soldier or a hero on the table.
#[derive(Clone, Copy, Debug)]
struct Troop<'s> {
    card: Card<'s>,
    row: Row,
    value: i64,
    /// What a Phalanx adds to its defense.
    guard: i64,
}

/// Cards are named by their positions in their armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Place(usize, Row),
    Skill(usize, Option<Place>),
    Pass,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event<'s> {
    Start {
        decks: [Vec<&'s str>; 2],
    },
    Draw {
        player: usize,
        cards: Vec<Place>,
    },
    Place {
        card: Place,
        row: Row,
    },
    Skill {
        card: Place,
        target: Option<Place>,
    },
    Pass {
        player: usize,
    },
    Round {
        scores: [i64; 2],
        winner: Option<usize>,
    },
}

#[derive(Clone, Debug, Default)]
struct Side<'s> {
    /// It has no order: each card is drawn by lot.
    army: Vec<Card<'s>>,
    hand: Vec<Card<'s>>,
    table: Vec<Troop<'s>>,
    /// The roles of the cards that have been played face up.
    shown: Vec<Role>,
    wins: u64,
}

#[derive(Clone, Debug)]
pub struct March<'s> {
    setup: &'s Setup,
    sides: [Side<'s>; 2],
    leader: usize,
    mover: usize,
    passes: u8,
    rounds: u64,
    turns: u64,
    /// By how much the first player's score led in the last round.
    last_lead: i64,
    /// The tables of the round that the last move ended. Only a logged game keeps them.
    scored: Option<Box<[Vec<Troop<'s>>; 2]>>,
    outcome: Option<Outcome>,
    rng: Rng,
    log: Log<Event<'s>>,
}

impl Setup {
    pub fn start(&self, deal: Deal) -> March<'_> {
        let side = |player: usize| {
            let cards = self.armies[player].iter().enumerate();
            Side {
                army: cards
                    .map(|(at, design)| Card {
                        design,
                        place: Place(player, at),
                    })
                    .collect(),
                ..Side::default()
            }
        };
        let mut game = March {
            setup: self,
            sides: [side(0), side(1)],
            leader: deal.first,
            mover: deal.first,
            passes: 0,
            rounds: 0,
            turns: 0,
            last_lead: 0,
            scored: None,
            outcome: None,
            rng: deal.rng(),
            log: Log::new(deal.logged),
        };
        game.log.add(|| Event::Start {
            decks: self
                .armies
                .each_ref()
                .map(|army| army.iter().map(|card| card.name.as_str()).collect()),
        });
        game.begin_round();
        game.settle();
        game
    }

    /// What a card is worth on the table, unless it is a skill.
    fn value(&self, role: Role) -> Option<i64> {
        match role {
            Role::Soldier { value } => Some(value),
            Role::Hero { .. } => Some(self.hero_value),
            Role::Skill(_) => None,
        }
    }

    /// How many more cards a table has room for in a row.
    fn free(&self, table: &[Troop], row: Row) -> usize {
        let slots = if row == Row::Front {
            self.front_slots
        } else {
            self.back_slots
        };
        slots.saturating_sub(table.iter().filter(|troop| troop.row == row).count())
    }
}

/// Visits each troop of a table that is left once its heroes and those on `facing` have cancelled.
fn count_troops(table: &[Troop], facing: &[Troop], mut count: impl FnMut(&Troop)) {
    let mut rivals: Vec<Role> = facing
        .iter()
        .map(|troop| troop.card.design.role)
        .filter(|role| matches!(role, Role::Hero { .. }))
        .collect();
    for row in [Row::Front, Row::Back] {
        for troop in table.iter().filter(|troop| troop.row == row) {
            if let Some(at) = rivals
                .iter()
                .position(|&role| role == troop.card.design.role)
            {
                rivals.swap_remove(at);
                continue;
            }
            count(troop);
        }
    }
}

/// The attack and the defense of a table.
fn totals(table: &[Troop], facing: &[Troop]) -> (i64, i64) {
    let (mut attack, mut defense) = (0, 0);
    count_troops(table, facing, |troop| {
        attack += troop.value;
        if troop.row == Row::Front {
            defense += troop.value + troop.guard;
        }
    });
    (attack, defense)
}

/// Each table's attack less the other's defense.
fn scores(one: &[Troop], other: &[Troop]) -> [i64; 2] {
    let ((attack, defense), (other_attack, other_defense)) =
        (totals(one, other), totals(other, one));
    [attack - other_defense, other_attack - defense]
}

impl March<'_> {
    fn begin_round(&mut self) {
        (self.mover, self.passes) = (self.leader, 0);
        for player in 0..2 {
            self.sides[player].table.clear();
            self.draw(player, self.setup.squad_size);
        }
    }

    /// Discards a hand and draws a new one.
    fn draw(&mut self, player: usize, size: usize) {
        let Side { army, hand, .. } = &mut self.sides[player];
        hand.clear();
        for _ in 0..size.min(army.len()) {
            hand.push(army.swap_remove(self.rng.random_range(0..army.len())));
        }
        hand.sort_unstable_by_key(|card| card.place.1);
        self.log.add(|| Event::Draw {
            player,
            cards: hand.iter().map(|card| card.place).collect(),
        });
    }

    fn is_full(&self, player: usize) -> bool {
        self.sides[player].table.len() >= self.setup.front_slots + self.setup.back_slots
    }

    /// Scores the round if laying has ended, and begins the next.
    fn settle(&mut self) {
        while self.passes >= 2
            || self.is_full(0) && self.is_full(1)
            || self.sides.iter().all(|side| side.hand.is_empty())
        {
            let scores = scores(&self.sides[0].table, &self.sides[1].table);
            let winner = Outcome::of_higher(scores).winner();
            self.log.add(|| Event::Round { scores, winner });
            if self.log.is_kept() {
                self.scored = Some(Box::new(self.sides.each_ref().map(|it| it.table.clone())));
            }
            (self.rounds, self.last_lead) = (self.rounds + 1, scores[0] - scores[1]);
            if let Some(winner) = winner {
                self.sides[winner].wins += 1;
            }
            let wins = self.sides.each_ref().map(|side| side.wins);
            if wins[0].max(wins[1]) >= self.setup.wins_needed
                || self.sides.iter().all(|side| side.army.is_empty())
            {
                self.outcome = Some(Outcome::of_higher(wins));
                return;
            }
            self.leader = 1 - self.leader;
            self.begin_round();
        }
    }

    fn use_skill(&mut self, action: Action, target: Option<Place>) {
        let Some(target) = target else {
            return self.draw(self.mover, self.setup.refresh_size);
        };
        let table = &mut self.sides[target.0].table;
        let Some(at) = table.iter().position(|troop| troop.card.place == target) else {
            return;
        };
        match action {
            Action::Phalanx => table[at].guard += self.setup.phalanx_bonus,
            Action::Sabotage => table[at].value -= self.setup.sabotage_penalty,
            Action::Demolish | Action::Refresh => drop(table.remove(at)),
        }
    }
}

impl<'s> GameState for March<'s> {
    type Move = Move;
    type Event = Event<'s>;
    type View<'a>
        = MarchView<'a, 's>
    where
        Self: 'a;

    const UNIT: &'static str = "turn";

    fn status(&self) -> Status {
        self.outcome
            .map_or(Status::Waiting(self.mover), Status::Over)
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        let side = &self.sides[self.mover];
        let rows = [Row::Front, Row::Back]
            .map(|row| (self.setup.free(&side.table, row) > 0).then_some(row));
        let mut can_place = false;
        for &Card {
            design,
            place: Place(_, card),
        } in &side.hand
        {
            match design.role {
                Role::Skill(Action::Refresh) => moves.push(Move::Skill(card, None)),
                Role::Skill(action) => {
                    let table = &self.sides[if action == Action::Phalanx {
                        self.mover
                    } else {
                        1 - self.mover
                    }]
                    .table;
                    let soldiers = table
                        .iter()
                        .filter(|troop| matches!(troop.card.design.role, Role::Soldier { .. }));
                    moves.extend(soldiers.map(|troop| Move::Skill(card, Some(troop.card.place))));
                }
                _ => {
                    moves.extend(rows.into_iter().flatten().map(|row| Move::Place(card, row)));
                    can_place |= rows != [None, None];
                }
            }
        }
        if !can_place {
            moves.push(Move::Pass);
        }
    }

    fn apply(&mut self, choice: Move) {
        let player = self.mover;
        self.scored = None;
        if let Move::Place(card, _) | Move::Skill(card, _) = choice {
            let side = &mut self.sides[player];
            let Some(at) = side.hand.iter().position(|held| held.place.1 == card) else {
                return;
            };
            let card = side.hand.remove(at);
            side.shown.push(card.design.role);
            self.passes = 0;
            match (choice, card.design.role) {
                (Move::Skill(_, target), Role::Skill(action)) => {
                    self.log.add(|| Event::Skill {
                        card: card.place,
                        target,
                    });
                    self.use_skill(action, target);
                }
                (Move::Place(_, row), role) => {
                    self.log.add(|| Event::Place {
                        card: card.place,
                        row,
                    });
                    side.table.push(Troop {
                        card,
                        row,
                        value: self.setup.value(role).unwrap_or(0),
                        guard: 0,
                    });
                }
                _ => {}
            }
        } else {
            self.log.add(|| Event::Pass { player });
            self.passes += 1;
        }
        self.turns += 1;
        self.mover = 1 - player;
        self.settle();
    }

    fn view(&self, player: usize) -> MarchView<'_, 's> {
        MarchView::new(self, player)
    }

    fn take_events(&mut self) -> Vec<Event<'s>> {
        self.log.take()
    }

    fn length(&self) -> u64 {
        self.turns
    }

    fn evaluate(&self, player: usize) -> f32 {
        let rounds = self.sides[player].wins as f32 - self.sides[1 - player].wins as f32;
        let lead = if player == 0 {
            self.last_lead
        } else {
            -self.last_lead
        } as f32;
        (0.5 + 0.2 * rounds + 0.1 * lead / (lead.abs() + 10.0)).clamp(0.0, 1.0)
    }

    fn playout(&self, player: usize) -> impl Playout<Self> {
        GreedyPlayout {
            start: self,
            player,
            effort: EFFORT,
            trust: 0.03,
        }
    }

    fn stage(&self) -> u64 {
        self.rounds
    }
}
