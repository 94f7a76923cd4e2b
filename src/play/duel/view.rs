//! What one player knows of a duel: the table, their own cards, and every card that has been in play.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng as _, RngExt, SeedableRng};

use super::agenda::Task;
use super::cards::Counter;
use super::design::Design;
use super::fighter::{Fighter, Id, Zone};
use super::heuristic::Heuristic;
use super::powers::{Cast, Repeat};
use super::standing::Mark;
use super::{Duel, Mode, Move};
use crate::game::effect::{Amount, Area, Effect, Piece};
use crate::play::engine::{Log, Place, Rng, View};

/// How fast the planner comes to believe that an enemy's hidden cards are like those it has shown.
const LIKENESS: f64 = 0.4;

/// The only way from here to a card is [`card`](Self::card), which gives no hidden one.
#[derive(Clone, Copy)]
pub struct DuelView<'a, 's> {
    duel: &'a Duel<'s>,
    player: usize,
}

impl<'a, 's> DuelView<'a, 's> {
    pub(super) fn new(duel: &'a Duel<'s>, player: usize) -> Self {
        Self { duel, player }
    }

    pub(super) fn player(self) -> usize {
        self.player
    }

    pub(super) fn mode(self) -> Mode {
        self.duel.mode
    }

    pub(super) fn card(self, card: Id) -> Option<&'a Fighter<'s>> {
        self.duel
            .cards
            .get(card)
            .filter(|card| card.seen || card.owner() == self.player)
    }

    pub(super) fn id(self, place: Place) -> Option<Id> {
        let dealt = self.duel.seats.get(place.0)?.cards.clone().nth(place.1);
        dealt.or_else(|| self.duel.cards.iter().position(|card| card.place == place))
    }

    pub(super) fn table(self) -> impl Iterator<Item = (Id, &'a Fighter<'s>)> {
        self.duel
            .table
            .iter()
            .filter_map(move |&card| Some((card, self.card(card)?)))
    }

    /// A player's cards, with `None` for each hidden one.
    pub(super) fn cards_of(
        self,
        player: usize,
    ) -> impl Iterator<Item = Option<(Id, &'a Fighter<'s>)>> {
        self.duel
            .held(player)
            .map(move |card| Some((card, self.card(card)?)))
    }

    /// What the waiting player is asked, unless it is for an action.
    pub(super) fn question(self) -> Option<Task<'s>> {
        self.duel.agenda.front().copied()
    }

    pub(super) fn marks(self) -> &'a [Mark<'s>] {
        &self.duel.marks
    }

    pub(super) fn repeats(self) -> &'a [Repeat<'s>] {
        &self.duel.repeats
    }

    pub(super) fn uses_left(self, card: Id, power: usize) -> Option<i64> {
        self.card(card)
            .and_then(|_| self.duel.uses_left(card, power))
    }

    pub(super) fn is_available(self, cast: &Cast<'s>) -> bool {
        self.card(cast.card).is_some() && self.duel.is_available(cast)
    }

    pub(super) fn delays(self) -> &'a [Repeat<'s>] {
        &self.duel.delays
    }

    pub(super) fn counters(self) -> &'a [Counter<'s>] {
        &self.duel.counters
    }

    /// The damage of an attack on a card in play.
    pub(super) fn blow(self, card: Id, target: Id) -> i64 {
        self.duel.blow(card, target, false)
    }

    /// Whether a line reaches a card in play.
    #[inline]
    pub(super) fn reaches(self, cast: &Cast<'s>, effect: &Effect, card: Id) -> bool {
        self.duel.scope(cast, None).reaches(effect, card)
    }

    /// What a line's amount comes to for a card in play, unless that takes dice or hidden cards.
    pub(super) fn amount(self, cast: &Cast<'s>, effect: &Effect, card: Id) -> Option<i64> {
        let is_unknown = |piece: Piece| match piece {
            Piece::Target(target) => target.is_hostile() && target.row().area == Area::Deck,
            Piece::Amount(amount) => amount.dice().is_some() || *amount == Amount::Roll,
            _ => false,
        };
        (!effect.has(is_unknown)).then(|| self.duel.scope(cast, Some(card)).size(effect))
    }

    /// The turns since the start, since a card was last hurt, and since one was last defeated.
    pub(super) fn ages(self) -> [u64; 3] {
        [0, self.duel.last_hurt, self.duel.last_defeat].map(|then| self.duel.turn - then)
    }

    /// Guesses at an opponent's hidden cards: a deck like the player's own, less what has been seen.
    /// With some `likeness`, each card that shows it to be another deck brings in more of its own.
    fn guesses(self, opponent: usize, rng: &mut Rng, likeness: f64) -> Vec<&'s Design> {
        let designs = |player: usize| {
            let dealt = self.duel.seats[player].cards.clone();
            dealt.filter_map(move |card| self.card(card)?.dealt)
        };
        let mut guesses: Vec<&Design> = designs(self.player).collect();
        for seen in designs(opponent) {
            if let Some(at) = guesses
                .iter()
                .position(|guess| guess.name == seen.name)
                .filter(|_| guesses.len() > 1)
            {
                guesses.swap_remove(at);
            }
        }
        guesses.shuffle(rng);
        if likeness > 0.0 {
            let seen = Vec::from_iter(designs(opponent));
            let is_strange = |it: &&&Design| designs(self.player).all(|own| own.name != it.name);
            let share =
                1.0 - 1.0 / (1.0 + likeness * seen.iter().filter(is_strange).count() as f64);
            for guess in &mut guesses {
                if rng.random_bool(share) {
                    *guess = seen.choose(rng).unwrap_or(guess);
                }
            }
        }
        guesses
    }

    fn imagine(self, rng: &mut Rng, likeness: f64) -> Duel<'s> {
        let mut duel = self.duel.clone();
        (duel.log, duel.people, duel.threat) = (Log::new(false), 0, (0, 0));
        duel.rng = Rng::seed_from_u64(rng.next_u64());
        for opponent in (0..duel.seats.len()).filter(|&seat| seat != self.player) {
            let chosen = self.duel.zone(opponent, Zone::Chosen).count();
            let hidden = duel.seats[opponent]
                .cards
                .clone()
                .filter(|&card| self.card(card).is_none());
            for (nth, (card, design)) in hidden
                .zip(self.guesses(opponent, rng, likeness).into_iter().cycle())
                .enumerate()
            {
                let zone = if nth < chosen {
                    Zone::Chosen
                } else {
                    Zone::Deck
                };
                duel.cards[card] = Fighter {
                    zone,
                    ..Fighter::new(design, duel.cards[card].place)
                };
            }
        }
        duel
    }
}

impl<'s> View for DuelView<'_, 's> {
    type State = Duel<'s>;

    fn heuristic(&self) -> impl Fn(Move) -> f32 {
        let heuristic = Heuristic::new(*self);
        move |choice| heuristic.rate(choice)
    }

    fn determinize(&self, rng: &mut Rng) -> Duel<'s> {
        self.imagine(rng, 0.0)
    }

    fn guess(&self, rng: &mut Rng) -> Duel<'s> {
        self.imagine(rng, LIKENESS)
    }

    fn size(&self) -> usize {
        self.duel.cards.len() + self.duel.marks.len()
    }
}
