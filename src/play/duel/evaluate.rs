//! What each card is worth against the enemies that are left, and so how a player stands.
//!
//! A card that deals 3 damage a turn and takes 1 trades each of its hearts for three. Its hearts
//! therefore count for three each. Its powers come in through what they did in [`Sparring`].
//!
//! The constants here and in `playout.rs` were fitted by letting the planner play itself with
//! random decks. `cargo bench --bench games` shows what a change to them does.

use super::Duel;
use super::fighter::{Fighter, Id, Zone, damage};
use super::sparring::{Form, Sparring};
use crate::game::effect::Modifier;

/// The most enemies against which a card is measured.
const RIVALS: usize = 16;
/// Added to the damage that a card deals in a turn, and to what it takes, before one is divided by
/// the other. So a harmless card is still worth something, and a safe one not everything.
const PADDING: (f32, f32) = (0.9, 0.1);
/// How much a card's worst enemy counts beside its average one, since the enemy picks its fights.
const WORST_ENEMY: f32 = 0.25;
/// More damage in a turn than this is no worse for a card's weight.
const OVERKILL: f32 = 6.0;
/// How much of a change in a card's stats counts. A change seldom lasts to the card's end.
const LASTING: f32 = 0.5;
/// What any living card is worth beside its hearts: it can take a blow that was meant for another.
const BODY: f32 = 1.5;
/// A fight is followed for this many turns at most.
const FIGHT: f32 = 5.0;

/// All that decides how fast a card deals and takes damage.
#[derive(Clone, Copy)]
pub struct Profile<'s> {
    ours: bool,
    attack: i64,
    defense: i64,
    pierces: bool,
    sparring: &'s Sparring,
}

impl<'s> Profile<'s> {
    /// How it fares against `enemy`, and the damage of its plain attack.
    #[inline]
    pub fn form(&self, enemy: &Self) -> (&'s Form, i64) {
        let blow = damage(self.attack, if self.pierces { 0 } else { enemy.defense });
        (self.sparring.against(blow), blow)
    }

    /// The hearts that it takes from `enemy` in a turn, and those that it loses.
    #[inline]
    fn rates(&self, enemy: &Self) -> (f32, f32) {
        let ((ours, out), (theirs, back)) = (self.form(enemy), enemy.form(self));
        (
            (out as f32 + ours.extra).max(0.0) * theirs.exposure,
            (back as f32 + theirs.extra).max(0.0) * ours.exposure,
        )
    }

    #[inline]
    fn is_like(&self, other: &Self) -> bool {
        (self.ours, self.attack, self.defense) == (other.ours, other.attack, other.defense)
            && std::ptr::eq(self.sparring, other.sparring)
    }
}

/// A card as it stands.
#[derive(Clone, Copy)]
pub struct Valued<'s> {
    pub profile: Profile<'s>,
    hearts: f32,
    stun: f32,
    /// What each heart counts for.
    weight: f32,
}

impl Valued<'_> {
    /// The last blow that a card takes is half wasted, as if it had half a heart more.
    #[inline]
    pub fn worth(&self) -> f32 {
        self.weight * (self.hearts + 0.5) + BODY
    }

    /// What it gains, less what it loses, if it trades blows with `enemy` until one falls.
    #[inline]
    pub fn fight(&self, enemy: &Self, strikes_first: bool) -> f32 {
        let (out, back) = self.profile.rates(&enemy.profile);
        let blows = |hearts: f32, rate: f32| ((hearts / rate.max(0.01) + 0.99) as i32) as f32;
        let (to_win, to_lose) = (blows(enemy.hearts, out), blows(self.hearts, back));
        let head_start = f32::from(strikes_first) + enemy.stun - self.stun;
        if to_win.min(to_lose) > FIGHT {
            FIGHT * (out * enemy.weight - back * self.weight)
        } else if to_win < to_lose + head_start {
            enemy.worth() - (to_win - head_start).max(0.0) * back * self.weight
        } else {
            (to_lose - 1.0 + head_start).max(0.0) * out * enemy.weight - self.worth()
        }
    }
}

/// The worth of the cards in one game, and in those that follow from it within a few turns.
pub struct Evaluator<'g, 's> {
    start: &'g Duel<'s>,
    player: usize,
    /// By [`Id`].
    cards: Vec<Valued<'s>>,
    /// The living cards of the enemies, and of the player.
    sides: [Vec<Valued<'s>>; 2],
    /// For each side, what brings its weights to a common scale.
    scales: [f32; 2],
}

impl<'g, 's> Evaluator<'g, 's> {
    pub fn new(game: &'g Duel<'s>, player: usize) -> Self {
        let mut this = Self {
            start: game,
            player,
            cards: Vec::with_capacity(game.cards.len()),
            sides: [Vec::with_capacity(RIVALS), Vec::with_capacity(RIVALS)],
            scales: [1.0; 2],
        };
        for (id, card) in game.cards.iter().enumerate() {
            let valued = Valued {
                profile: this.profile(game, id),
                hearts: card.now.hearts as f32,
                stun: 0.0,
                weight: 1.0,
            };
            this.cards.push(valued);
            let side = &mut this.sides[usize::from(valued.profile.ours)];
            if card.zone != Zone::Defeated && side.len() < RIVALS {
                side.push(valued);
            }
        }
        let mut sums = [(0.01_f32, 0.01_f32); 2];
        for at in (0..this.cards.len()).filter(|&at| game.cards[at].zone != Zone::Defeated) {
            let card = this.cards[at];
            let weight = this.weight(&card.profile);
            this.cards[at].weight = weight;
            let sum = &mut sums[usize::from(card.profile.ours)];
            *sum = (sum.0 + weight * card.hearts, sum.1 + card.hearts);
        }
        // Each side is measured against the other, which would count its lead twice.
        this.scales = sums.map(|(weights, hearts)| (hearts / weights).sqrt());
        for card in &mut this.cards {
            card.weight *= this.scales[usize::from(card.profile.ours)];
        }
        this
    }

    #[inline]
    fn profile(&self, game: &Duel<'s>, id: Id) -> Profile<'s> {
        let card: &Fighter<'s> = &game.cards[id];
        let design = card.design;
        let (attack, defense, modifiers) = match card.zone {
            Zone::Table => (card.now.attack, card.now.defense, card.modifiers),
            _ => (
                card.now.attack + design.innate.attack,
                card.now.defense + design.innate.defense,
                design.innate_modifiers,
            ),
        };
        let mut used = game.used.iter();
        let is_spent =
            used.any(|&(user, power, times)| user == id && power.script.uses == Some(times));
        Profile {
            ours: card.owner() == self.player,
            attack,
            defense: defense.max(0),
            pierces: modifiers.has(Modifier::IgnoresDefense),
            sparring: if is_spent {
                &Sparring::PLAIN
            } else {
                design.sparring()
            },
        }
    }

    /// The hearts that a card deals for each that it loses. Enemies with more hearts count more.
    fn weight(&self, card: &Profile) -> f32 {
        let (mut dealt, mut lost, mut worst, mut all) = (0.0, 0.0, 0.0_f32, 0.01);
        for enemy in &self.sides[usize::from(!card.ours)] {
            let (out, back) = card.rates(&enemy.profile);
            let (out, back) = (out.min(enemy.hearts + 1.0), back.min(OVERKILL));
            let share = enemy.hearts + 2.0;
            (dealt, lost, all) = (dealt + out * share, lost + back * share, all + share);
            worst = worst.max(back);
        }
        (dealt / all + PADDING.0) / (lost / all + WORST_ENEMY * worst + PADDING.1)
            * self.scales[usize::from(card.ours)]
    }

    /// A card of a game that has followed from the first.
    #[inline]
    pub fn card(&self, game: &Duel<'s>, id: Id) -> Valued<'s> {
        let (fighter, known) = (&game.cards[id], self.cards.get(id));
        let hearts = (fighter.now.hearts + fighter.shield) as f32;
        let is_as_it_was = |before: &Fighter| {
            (before.zone, fighter.zone) == (Zone::Deck, Zone::Deck)
                && (before.entered, before.owner()) == (fighter.entered, fighter.owner())
                && std::ptr::eq(before.design, fighter.design)
        };
        if let Some(known) = known.filter(|_| is_as_it_was(&self.start.cards[id])) {
            return Valued { hearts, ..*known };
        }
        let profile = self.profile(game, id);
        let weight = match known {
            Some(known) if known.profile.is_like(&profile) => known.weight,
            Some(known) => known.weight + LASTING * (self.weight(&profile) - known.weight),
            None => self.weight(&profile),
        };
        Valued {
            profile,
            hearts,
            stun: fighter.stun as f32,
            weight,
        }
    }

    /// The worth of the enemies' living cards, and of the player's.
    pub fn material(&self, game: &Duel<'s>) -> [f32; 2] {
        let mut sums = [0.0; 2];
        for id in (0..game.cards.len()).filter(|&id| game.cards[id].zone != Zone::Defeated) {
            let card = self.card(game, id);
            sums[usize::from(card.profile.ours)] += card.worth();
        }
        sums[0] /= (game.seats.len() - 1) as f32;
        sums
    }
}
