//! What one player knows of a march: the table, their own cards, and what the enemy has played.

use rand::seq::SliceRandom;
use rand::{Rng as _, SeedableRng};

use super::{Action, Card, March, Move, Role, Row, Setup, Side, Troop, scores};
use crate::play::engine::{Log, Place, Rng, View};

/// Of the enemy's hand and army it gives only the sizes.
pub struct MarchView<'a, 's> {
    game: &'a March<'s>,
    player: usize,
}

impl<'a, 's> MarchView<'a, 's> {
    pub(super) fn new(game: &'a March<'s>, player: usize) -> Self {
        Self { game, player }
    }

    pub(super) fn player(&self) -> usize {
        self.player
    }

    pub(super) fn round(&self) -> u64 {
        self.game.rounds + 1
    }

    pub(super) fn table(&self, player: usize) -> &'a [Troop<'s>] {
        &self.game.sides[player].table
    }

    fn free(&self, player: usize, row: Row) -> usize {
        self.game.setup.free(self.table(player), row)
    }

    /// The tables of the round that the last move ended.
    pub(super) fn scored(&self) -> Option<&'a [Vec<Troop<'s>>; 2]> {
        self.game.scored.as_deref()
    }

    pub(super) fn setup(&self) -> &'s Setup {
        self.game.setup
    }

    /// A player's rounds won, cards in hand and cards left to draw.
    pub(super) fn counts(&self, player: usize) -> [u64; 3] {
        let side = &self.game.sides[player];
        [side.wins, side.hand.len() as u64, side.army.len() as u64]
    }

    pub(super) fn hand(&self) -> &'a [Card<'s>] {
        &self.ours().hand
    }

    /// The name of a card that is the player's own or has been played.
    pub(super) fn name(&self, Place(player, position): Place) -> &'s str {
        let Side { army, hand, .. } = &self.game.sides[player];
        let hidden =
            player != self.player && army.iter().chain(hand).any(|card| card.place.1 == position);
        self.game.setup.armies[player]
            .get(position)
            .filter(|_| !hidden)
            .map_or("a hidden card", |design| &design.name)
    }

    /// What a skill does under the settings in force.
    pub(super) fn explain(&self, action: Action) -> String {
        let Setup {
            phalanx_bonus,
            sabotage_penalty,
            refresh_size,
            ..
        } = self.game.setup;
        match action {
            Action::Phalanx => format!("{phalanx_bonus:+} defense in the front row"),
            Action::Sabotage => format!("{:+} value", -sabotage_penalty),
            Action::Demolish => "destroys it".to_owned(),
            Action::Refresh => format!("discard your hand and draw {refresh_size}"),
        }
    }

    pub(super) fn value(&self, card: &Card) -> Option<i64> {
        self.game.setup.value(card.design.role)
    }

    fn ours(&self) -> &'a Side<'s> {
        &self.game.sides[self.player]
    }

    /// What placing a card adds to the player's lead.
    fn placing(&self, card: Card<'s>, row: Row) -> i64 {
        let (ours, theirs) = (self.table(self.player), self.table(1 - self.player));
        let troop = Troop {
            card,
            row,
            value: self.value(&card).unwrap_or(0),
            guard: 0,
        };
        if matches!(card.design.role, Role::Soldier { .. }) {
            return weight(&troop);
        }
        let lead = |table: &[Troop]| {
            let [ours, theirs] = scores(table, theirs);
            ours - theirs
        };
        lead(&[ours, &[troop]].concat()) - lead(ours)
    }

    /// What a new hand is expected to add to the slots that are still free.
    fn refreshing(&self) -> f32 {
        let free = self.free(self.player, Row::Front) + self.free(self.player, Row::Back);
        let mut held: Vec<i64> = self
            .hand()
            .iter()
            .filter_map(|card| self.value(card))
            .collect();
        held.sort_unstable_by(|a, b| b.cmp(a));
        let army = &self.ours().army;
        let mean = army.iter().filter_map(|card| self.value(card)).sum::<i64>() as f32
            / army.len().max(1) as f32;
        let drawn = self.game.setup.refresh_size.min(army.len());
        // The best few of a new hand are better than its average card.
        let choice = 1.0 + 0.3 * drawn.saturating_sub(free) as f32 / drawn.max(1) as f32;
        mean * choice * free.min(drawn) as f32 - held.iter().take(free).sum::<i64>() as f32
    }
}

/// What a troop adds to its side's lead: in the front row it counts for attack and for defense.
fn weight(troop: &Troop) -> i64 {
    if troop.row == Row::Front {
        2 * troop.value + troop.guard
    } else {
        troop.value
    }
}

impl<'s> View for MarchView<'_, 's> {
    type State = March<'s>;

    fn heuristic(&self) -> impl Fn(Move) -> f32 {
        let setup = self.game.setup;
        let held = |card: usize| self.hand().iter().find(|held| held.place.1 == card);
        // A skill takes no slot, so before the last slot is filled it is pure gain.
        let last_call = self.free(self.player, Row::Front) + self.free(self.player, Row::Back) == 1;
        let rate = move |choice: Move| -> Option<f32> {
            let (skill, target) = match choice {
                Move::Pass => return None,
                Move::Place(card, row) => return Some(self.placing(*held(card)?, row) as f32),
                Move::Skill(skill, target) => (held(skill)?.design.role, target),
            };
            let troop = target.and_then(|target| {
                self.table(target.0)
                    .iter()
                    .find(|troop| troop.card.place == target)
            });
            let gain = match (skill, troop) {
                (Role::Skill(Action::Phalanx), Some(troop)) => {
                    (i64::from(troop.row == Row::Front) * setup.phalanx_bonus) as f32
                }
                (Role::Skill(Action::Sabotage), Some(troop)) => weight(&Troop {
                    value: setup.sabotage_penalty,
                    guard: 0,
                    ..*troop
                }) as f32,
                (_, Some(troop)) => weight(troop) as f32,
                (_, None) => self.refreshing() - 0.5,
            };
            Some(if last_call && gain > 0.0 {
                gain + 2.0 * setup.hero_value.max(20) as f32
            } else {
                gain
            })
        };
        move |choice| rate(choice).unwrap_or(0.0)
    }

    /// The enemy's army is guessed to be like the player's own, less what the enemy has played.
    fn determinize(&self, rng: &mut Rng) -> March<'s> {
        let mut game = March {
            log: Log::new(false),
            rng: Rng::seed_from_u64(rng.next_u64()),
            ..self.game.clone()
        };
        let enemy = 1 - self.player;
        let Side {
            army, hand, shown, ..
        } = &mut game.sides[enemy];
        let mut guesses: Vec<_> = self.game.setup.armies[self.player].iter().collect();
        for &role in shown.iter() {
            if let Some(at) = guesses
                .iter()
                .position(|guess| guess.role == role)
                .filter(|_| guesses.len() > 1)
            {
                guesses.swap_remove(at);
            }
        }
        guesses.shuffle(rng);
        let unused = self.game.setup.armies[enemy].len()..;
        for ((card, design), position) in hand
            .iter_mut()
            .chain(army)
            .zip(guesses.into_iter().cycle())
            .zip(unused)
        {
            *card = Card {
                design,
                place: Place(enemy, position),
            };
        }
        game
    }

    fn size(&self) -> usize {
        let [ours, theirs] = &self.game.sides;
        let out = ours.hand.len() + theirs.hand.len() + ours.table.len() + theirs.table.len();
        ours.army.len() + theirs.army.len() + out * out / 8
    }
}
