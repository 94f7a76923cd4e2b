//! The way Thingamabobers is played: cards in play attack, switch and use powers.

mod actions;
mod agenda;
mod by_hand;
mod cards;
mod damage;
mod describe;
mod design;
mod evaluate;
mod event;
mod fighter;
mod harm;
mod heuristic;
mod means;
mod playout;
mod powers;
mod reckon;
mod seen;
mod sparring;
mod stall;
mod standing;
mod steps;
#[cfg(test)]
mod tests;
mod threat;
mod turn;
mod view;

use std::collections::VecDeque;
use std::ops::Range;

use serde::Serialize;

use self::agenda::Task;
use self::cards::Counter;
use self::damage::Scaling;
use self::design::Traits;
pub use self::design::{Deck, Design, Power, Stock};
pub use self::event::Event;
use self::fighter::{Fighter, Id, Zone};
use self::powers::{Aim, Repeat};
use self::standing::Mark;
use self::view::DuelView;
use super::engine::{Deal, GameState, Log, Place, Playout, Rng, Status};

/// How many cards each player has in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// One card in play for each player
    #[default]
    Single,
    /// Two cards in play for each player
    Double,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Double => "double",
        }
    }

    fn width(self) -> usize {
        match self {
            Self::Single => 1,
            Self::Double => 2,
        }
    }
}

/// The decks that meet.
#[derive(Clone, Debug)]
pub struct Setup {
    pub mode: Mode,
    pub decks: Vec<Deck>,
    /// The players before this one are people, who can use powers that have only a text.
    pub people: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Attack {
        card: Id,
        target: Id,
    },
    Switch {
        card: Id,
        with: Id,
    },
    Pass(Id),
    Use {
        card: Id,
        power: usize,
        aim: Aim,
    },
    /// The card that opens, replaces another, or is revived.
    Pick(Id),
    /// The targets of an automatic ability.
    Aim(Aim),
    /// A power has been applied by hand.
    Done,
}

#[derive(Clone, Debug)]
struct Seat {
    /// Those that the player was dealt.
    cards: Range<Id>,
    /// How many of the player's cards are not defeated.
    left: usize,
    /// The most hearts that those dealt have lacked at a count of the wounds.
    wounds: i64,
    /// The turns that the player has had, and the extra ones that are due.
    turns: u32,
    extra: u32,
}

#[derive(Clone, Debug)]
pub struct Duel<'s> {
    mode: Mode,
    people: usize,
    seats: Vec<Seat>,
    cards: Vec<Fighter<'s>>,
    /// The cards in play, in the order in which they entered.
    table: Vec<Id>,
    marks: Vec<Mark<'s>>,
    repeats: Vec<Repeat<'s>>,
    /// Lines that are put off, each on the card whose power it is.
    delays: Vec<Repeat<'s>>,
    /// Lines that last until something happens.
    watches: Vec<Repeat<'s>>,
    counters: Vec<Counter<'s>>,
    scalings: Vec<Scaling<'s>>,
    /// The cards that powers can make.
    stock: Vec<&'s Stock>,
    traits: Traits,
    /// A card has been made or has changed sides, so a player's cards are not those that were dealt.
    mixed: bool,
    /// How often each card has used each power whose uses are limited.
    used: Vec<(Id, &'s Power, i64)>,
    /// What has to happen before the next action.
    agenda: VecDeque<Task<'s>>,
    status: Status,
    /// Whose turn it is, or was last.
    active: usize,
    /// The turn is open for actions.
    acting: bool,
    turn: u64,
    /// Counts turns, those of players who are out included.
    clock: u64,
    /// The turns in which a card was last hurt, and last defeated.
    last_hurt: u64,
    last_defeat: u64,
    /// The abilities that have gone off since the last action or the start of the turn.
    chain: Vec<(&'s Design, &'s Power)>,
    /// The extra turns that the active player has had in a row.
    streak: u32,
    /// The powers that have made very many cards or turns, and whether those are too many.
    excess: Vec<(&'s Design, &'s Power)>,
    overflows: bool,
    /// All the tasks done so far.
    work: u64,
    /// The last two cards of which the first was found able to harm the second.
    threat: (Id, Id),
    /// The decks are too large to search for a tie.
    harm_is_unknown: bool,
    stall: stall::Stall,
    rng: Rng,
    log: Log<Event<'s>>,
}

impl Setup {
    pub fn start(&self, deal: Deal) -> Duel<'_> {
        let mut seats = Vec::with_capacity(self.decks.len());
        let mut cards = Vec::with_capacity(self.decks.iter().map(|deck| deck.cards.len()).sum());
        let mut agenda = VecDeque::new();
        for (player, deck) in self.decks.iter().enumerate() {
            let first = cards.len();
            cards.extend(
                deck.iter()
                    .enumerate()
                    .map(|(at, design)| Fighter::new(design, Place(player, at))),
            );
            seats.push(Seat {
                cards: first..cards.len(),
                left: cards.len() - first,
                wounds: 0,
                turns: 0,
                extra: 0,
            });
            agenda.extend(std::iter::repeat_n(Task::Open(player), self.mode.width()));
        }
        agenda.push_back(Task::Reveal);
        let (mut stock, mut traits) = (Vec::<&Stock>::new(), Traits::default());
        for design in self.decks.iter().flat_map(|deck| &deck.designs) {
            traits = traits.with(design.traits);
            for more in design
                .powers
                .iter()
                .filter_map(|power| power.stock.as_deref())
            {
                if !stock.iter().any(|known| std::ptr::eq(*known, more)) {
                    traits = more
                        .iter()
                        .fold(traits, |all, (_, made)| all.with(made.traits));
                    stock.push(more);
                }
            }
        }
        let mut duel = Duel {
            mode: self.mode,
            people: self.people,
            active: (deal.first + seats.len() - 1) % seats.len(),
            seats,
            cards,
            table: Vec::new(),
            marks: Vec::new(),
            repeats: Vec::new(),
            delays: Vec::new(),
            watches: Vec::new(),
            counters: Vec::new(),
            scalings: Vec::new(),
            stock,
            traits,
            mixed: false,
            used: Vec::new(),
            agenda,
            status: Status::Waiting(0),
            acting: false,
            turn: 0,
            clock: 0,
            last_hurt: 0,
            last_defeat: 0,
            chain: Vec::new(),
            streak: 0,
            excess: Vec::new(),
            overflows: false,
            work: 0,
            harm_is_unknown: false,
            threat: (0, 0),
            stall: stall::Stall::default(),
            rng: deal.rng(),
            log: Log::new(deal.logged),
        };
        duel.log.add(|| Event::Start {
            mode: self.mode,
            decks: self
                .decks
                .iter()
                .map(|deck| deck.iter().map(|design| design.name.as_str()).collect())
                .collect(),
        });
        duel.advance();
        duel
    }
}

impl<'s> Duel<'s> {
    /// All the cards that a player has now.
    #[inline]
    fn held(&self, player: usize) -> impl Iterator<Item = Id> {
        let all = if self.mixed {
            0..self.cards.len()
        } else {
            self.seats[player].cards.clone()
        };
        all.filter(move |&card| self.cards[card].owner() == player)
    }

    /// A player's cards in one zone.
    fn zone(&self, player: usize, zone: Zone) -> impl Iterator<Item = Id> {
        self.held(player)
            .filter(move |&card| self.cards[card].zone == zone)
    }

    /// The same, without a card that is just like the one before it.
    fn distinct(&self, player: usize, zone: Zone) -> impl Iterator<Item = Id> {
        let mut last: Option<&Fighter> = None;
        self.zone(player, zone).filter(move |&card| {
            let card = &self.cards[card];
            last.replace(card).is_none_or(|last| !last.is_twin_of(card))
        })
    }

    /// The hearts of all a player's living cards.
    pub fn hearts(&self, player: usize) -> i64 {
        let living = self.cards.iter().filter(|card| card.zone != Zone::Defeated);
        let own = living.filter(|card| card.owner() == player);
        own.map(|card| card.now.hearts).sum()
    }

    fn in_play(&self, card: Id) -> bool {
        self.cards[card].zone == Zone::Table
    }

    fn are_enemies(&self, one: Id, other: Id) -> bool {
        self.cards[one].owner() != self.cards[other].owner()
    }

    /// The card and the position of the power that a move uses, if the card was dealt with it.
    pub fn power_in(&self, choice: Move) -> Option<(Place, usize)> {
        match choice {
            Move::Use { card, power, .. } => {
                let card = &self.cards[card];
                card.was_dealt_with(power, card.power(power)?)
                    .then_some((card.place, power))
            }
            _ => None,
        }
    }
}

impl<'s> GameState for Duel<'s> {
    type Move = Move;
    type Event = Event<'s>;
    type View<'a>
        = DuelView<'a, 's>
    where
        Self: 'a;

    const UNIT: &'static str = "turn";
    const BY_HAND: Option<&'static str> = Some(by_hand::HOW);

    fn status(&self) -> Status {
        self.status
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        match self.agenda.front() {
            Some(task) => self.answers(task, moves),
            None => self.actions(moves),
        }
    }

    fn apply(&mut self, choice: Move) {
        match self.agenda.pop_front() {
            Some(task) => self.answer(task, choice),
            None => self.act(choice),
        }
        self.advance();
    }

    fn view(&self, player: usize) -> DuelView<'_, 's> {
        DuelView::new(self, player)
    }

    fn take_events(&mut self) -> Vec<Event<'s>> {
        self.log.take()
    }

    fn length(&self) -> u64 {
        self.turn
    }

    fn evaluate(&self, player: usize) -> f32 {
        let strength = |card: &Fighter, hearts: i64| {
            (hearts.max(0) + 1) as f32 * (2.0 + (card.now.attack + card.now.defense) as f32).powi(2)
        };
        let (mut ours, mut theirs, mut all) = (0.0, 0.0, 1.0);
        for card in &self.cards {
            all += strength(card, card.design.stats.hearts);
            if card.zone != Zone::Defeated {
                *(if card.owner() == player {
                    &mut ours
                } else {
                    &mut theirs
                }) += strength(card, card.now.hearts);
            }
        }
        let players = self.seats.len() as f32;
        (0.5 + 0.5 * (ours - theirs / (players - 1.0).max(1.0)) * players / all).clamp(0.0, 1.0)
    }

    fn playout(&self, player: usize) -> impl Playout<Self> {
        playout::DuelPlayout::new(self, player)
    }

    fn work(&self) -> u64 {
        self.work / 8
    }

    fn endless(&self) -> Vec<String> {
        self.endless_powers()
    }

    fn adjust(&mut self, typed: &str, player: usize) -> Result<(), Option<String>> {
        self.adjust_by_hand(typed, player)
    }
}
