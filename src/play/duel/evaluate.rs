//! What each card is worth against the enemies that are left, and so how a player stands.
//!
//! A card that deals 3 damage a turn and takes 1 trades each of its hearts for three. Its hearts
//! therefore count for three each. Its powers come in through what they did in [`Sparring`].

use super::Duel;
use super::fighter::{Fighter, Id, Zone, damage};
use super::sparring::{Form, Sparring};
use crate::game::effect::Modifier;
use crate::play::bots::tune::Params;

/// The most enemies against which a card is measured.
const RIVALS: usize = 16;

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
    pub hearts: f32,
    /// What each heart counts for.
    pub weight: f32,
}

/// The worth of the cards in one game, and in those that follow from it within a few turns.
pub struct Evaluator<'s> {
    player: usize,
    /// By [`Id`].
    cards: Vec<Valued<'s>>,
    /// The living cards of the enemies, and of the player.
    sides: [Vec<Valued<'s>>; 2],
    /// For each side, what brings its weights to a common scale.
    scales: [f32; 2],
    pub p: Params,
}

impl<'s> Evaluator<'s> {
    pub fn new(game: &Duel<'s>, player: usize) -> Self {
        let mut this = Self {
            player,
            cards: Vec::with_capacity(game.cards.len()),
            sides: [Vec::with_capacity(RIVALS), Vec::with_capacity(RIVALS)],
            scales: [1.0; 2],
            p: crate::play::bots::tune::params(player),
        };
        for (id, card) in game.cards.iter().enumerate() {
            let valued = Valued {
                profile: this.profile(game, id),
                hearts: card.now.hearts as f32,
                weight: 1.0,
            };
            this.cards.push(valued);
            let side = &mut this.sides[usize::from(valued.profile.ours)];
            if card.zone != Zone::Defeated && side.len() < RIVALS {
                side.push(valued);
            }
        }
        // Each side is measured against the other, which would count its lead twice.
        let mut means = [(0.01, 0.01); 2];
        for at in 0..this.cards.len() {
            if game.cards[at].zone != Zone::Defeated {
                let card = this.cards[at];
                let weight = this.weight(&card.profile);
                this.cards[at].weight = weight;
                let mean = &mut means[usize::from(card.profile.ours)];
                *mean = (mean.0 + weight * card.hearts, mean.1 + card.hearts);
            }
        }
        this.scales = means.map(|(sum, hearts): (f32, f32)| (sum / hearts).powf(-this.p[0]));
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
        let is_spent =
            card.seen && (0..design.powers.len()).any(|power| game.uses_left(id, power) == Some(0));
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

    /// The hearts that a card deals for each that it loses. Its best matchup counts extra, since
    /// its owner picks its fights, and so does its worst, since the enemy does too.
    fn weight(&self, card: &Profile) -> f32 {
        let p = &self.p;
        let (mut dealt, mut lost, mut hearts) = (0.0, 0.0, 0.01);
        let (mut most_dealt, mut most_lost) = (0.0_f32, 0.0_f32);
        for enemy in &self.sides[usize::from(!card.ours)] {
            let (out, back) = card.rates(&enemy.profile);
            let (out, back) = (out.min(enemy.hearts + p[1]), back.min(p[2]));
            let share = enemy.hearts + p[3];
            (dealt, lost, hearts) = (dealt + out * share, lost + back * share, hearts + share);
            (most_dealt, most_lost) = (most_dealt.max(out), most_lost.max(back));
        }
        (dealt / hearts + p[4] * most_dealt + p[5]) / (lost / hearts + p[6] * most_lost + p[7])
            * self.scales[usize::from(card.ours)]
    }

    /// A card of a game that has followed from the first.
    #[inline]
    pub fn card(&self, game: &Duel<'s>, id: Id) -> Valued<'s> {
        let fighter = &game.cards[id];
        let known = self.cards.get(id);
        if let Some(known) = known.filter(|_| !fighter.seen) {
            return *known;
        }
        let profile = self.profile(game, id);
        let weight = match known {
            Some(known) if known.profile.is_like(&profile) => known.weight,
            // A change seldom lasts to the card's end.
            Some(known) => known.weight + self.p[8] * (self.weight(&profile) - known.weight),
            None => self.weight(&profile),
        };
        Valued {
            profile,
            hearts: (fighter.now.hearts + fighter.shield) as f32,
            weight,
        }
    }

    /// A card gets in one more blow than its hearts pay for.
    #[inline]
    pub fn worth(&self, card: &Valued) -> f32 {
        card.weight * (card.hearts + self.p[9]) + self.p[10]
    }

    /// The worth of the enemies' living cards, and of the player's.
    pub fn material(&self, game: &Duel<'s>) -> [f32; 2] {
        let mut sums = [0.0; 2];
        for id in (0..game.cards.len()).filter(|&id| game.cards[id].zone != Zone::Defeated) {
            let card = self.card(game, id);
            sums[usize::from(card.profile.ours)] += self.worth(&card);
        }
        sums[0] /= (game.seats.len() - 1) as f32;
        sums
    }

    /// What `card` gains, less what it loses, if it trades blows with `enemy` until one falls.
    #[inline]
    pub fn fight(&self, card: &Valued, enemy: &Valued, strikes_first: bool) -> f32 {
        let (out, back) = card.profile.rates(&enemy.profile);
        let limit = self.p[11];
        let blows = |hearts: f32, rate: f32| ((hearts / rate.max(0.01) + 0.99) as i32) as f32;
        let (to_win, to_lose) = (blows(enemy.hearts, out), blows(card.hearts, back));
        let head_start = f32::from(strikes_first);
        if to_win.min(to_lose) > limit {
            limit * (out * enemy.weight - back * card.weight)
        } else if to_win < to_lose + head_start {
            self.worth(enemy) - (to_win - head_start) * back * card.weight
        } else {
            (to_lose - 1.0 + head_start) * out * enemy.weight - self.worth(card)
        }
    }
}
